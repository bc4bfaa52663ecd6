"""Divide the TED corpora for ted.yaml, and make the untrained model that its base model starts as.

python eval/literalness/base_model.py ted-train.tsv.gz ted.tsv FOLDER

FOLDER gets test.tsv, fine-tuning.tsv, base-pairs/ (a split for `train`) and untrained/ (the model).
"""

import random
import sys
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

import torch
from tokenizers import Tokenizer, decoders, models, pre_tokenizers, processors, trainers
from transformers import M2M100Config, M2M100ForConditionalGeneration, PreTrainedTokenizerFast

from pretrans.literalness.corpus.bitext import BitextRow, open_bitext, tsv_line
from pretrans.literalness.splitting.holdout import sentence_key

TEST_TALKS, DEV_TALKS = ("tst2016", "tst2017"), ("dev2010",)
FINE_TUNING_PAIRS = 15_300
MEAN_WORDS = 20  # at most, in a fine-tuning talk; longer rows are mostly several sentences
VOCABULARY = 14_000


def write(path: Path, rows: Iterable[BitextRow]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    cells = [("doc", "source", "target"), *((row.doc, row.source, row.target) for row in rows)]
    path.write_text("".join(map(tsv_line, cells)), "utf-8")


def divide(training: str, held_out: str, folder: Path) -> list[BitextRow]:
    """Write the sets, and return the base model's pairs."""
    talks = defaultdict(list)
    with open_bitext(training) as bitext:
        for row in bitext:
            talks[row.doc].append(row)
    with open_bitext(held_out) as bitext:
        test = [row for row in bitext if row.doc.startswith(TEST_TALKS)]
        dev = [row for row in bitext if row.doc.startswith(DEV_TALKS)]
    short = [
        name
        for name, rows in talks.items()
        if sum(len(row.source.split()) for row in rows) <= MEAN_WORDS * len(rows)
    ]
    random.Random(1).shuffle(short)
    fine_tuning: list[BitextRow] = []
    for name in short:
        if len(fine_tuning) + len(talks[name]) > FINE_TUNING_PAIRS:
            break
        fine_tuning += talks.pop(name)
    seen = {sentence_key(text) for row in test + dev for text in (row.source, row.target)}
    base = [
        row
        for rows in talks.values()
        for row in rows
        if seen.isdisjoint(map(sentence_key, (row.source, row.target)))
    ]
    write(folder / "test.tsv", test)
    write(folder / "fine-tuning.tsv", fine_tuning)
    for name, rows in (("literal", base), ("non-literal", []), ("dev", dev)):
        write(folder / "base-pairs" / f"{name}.tsv", rows)
    return base


def save_tokeniser(rows: list[BitextRow], folder: Path) -> None:
    """Learn one BPE vocabulary for both languages, from every third pair."""
    special = {"pad_token": "<pad>", "eos_token": "</s>", "unk_token": "<unk>"}
    pieces = Tokenizer(models.BPE(unk_token="<unk>"))
    pieces.pre_tokenizer = pre_tokenizers.Sequence(
        [pre_tokenizers.Metaspace(), pre_tokenizers.Punctuation()]
    )
    pieces.decoder = decoders.Metaspace()
    pieces.post_processor = processors.TemplateProcessing("$A </s>", special_tokens=[("</s>", 1)])
    trainer = trainers.BpeTrainer(
        vocab_size=VOCABULARY - 2,  # with room for the style tokens
        limit_alphabet=4000,
        special_tokens=[*special.values()],
    )
    pieces.train_from_iterator((t for row in rows[::3] for t in (row.source, row.target)), trainer)
    PreTrainedTokenizerFast(tokenizer_object=pieces, **special).save_pretrained(folder)


def save_model(folder: Path, width: int = 512) -> None:
    """Save a Transformer with pre-normalisation, which M2M100's class is, and random weights."""
    torch.manual_seed(0)
    config = M2M100Config(
        vocab_size=VOCABULARY,
        d_model=width,
        encoder_layers=4,
        decoder_layers=3,
        encoder_attention_heads=8,
        decoder_attention_heads=8,
        encoder_ffn_dim=4 * width,
        decoder_ffn_dim=4 * width,
        encoder_layerdrop=0.0,
        decoder_layerdrop=0.0,
        attention_dropout=0.0,
        pad_token_id=0,
        bos_token_id=1,
        eos_token_id=1,
        decoder_start_token_id=1,
    )
    config.update({"tokenizer_class": "PreTrainedTokenizerFast"})
    M2M100ForConditionalGeneration(config).save_pretrained(folder)


if __name__ == "__main__":
    output = Path(sys.argv[3])
    save_tokeniser(divide(sys.argv[1], sys.argv[2], output), output / "untrained")
    save_model(output / "untrained")
