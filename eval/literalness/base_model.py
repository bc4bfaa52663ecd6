"""Divide the TED corpora for ted.yaml, and train its base model. Run it again to resume.

python eval/literalness/base_model.py ted-train.tsv.gz ted.tsv FOLDER

FOLDER gets test.tsv, fine-tuning.tsv and the model base/, which is untrained/ after training on
base-pairs/.
"""

import random
import sys
from collections import defaultdict
from collections.abc import Iterable
from functools import partial
from pathlib import Path

import torch
from tokenizers import Tokenizer, decoders, models, pre_tokenizers, processors, trainers
from transformers import M2M100Config, M2M100ForConditionalGeneration, PreTrainedTokenizerFast

from pretrans.experiment.training.muon import Muon
from pretrans.literalness.corpus.bitext import BitextRow, open_bitext, tsv_line
from pretrans.literalness.settings import FineTuningSettings
from pretrans.literalness.splitting.holdout import sentence_key
from pretrans.literalness.training.folder import train
from pretrans.literalness.training.plan import plan_training

TEST_TALKS, DEV_TALKS = ("tst2016", "tst2017"), ("dev2010",)
FINE_TUNING_PAIRS = 15_300
MEAN_WORDS = 20  # at most, in a fine-tuning talk; longer rows are mostly several sentences
MOST_WORDS = 30  # in a base pair, since short pairs teach more for their cost
VOCABULARY, WIDTH, FEED_FORWARD = 8_000, 192, 512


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
        if len(row.source.split()) <= MOST_WORDS
        and seen.isdisjoint(map(sentence_key, (row.source, row.target)))
    ]
    write(folder / "test.tsv", test)
    write(folder / "fine-tuning.tsv", fine_tuning)
    for name, rows in (("literal", base), ("non-literal", []), ("dev", dev)):
        write(folder / "base-pairs" / f"{name}.tsv", rows)
    return base


def save_tokeniser(rows: list[BitextRow], folder: Path) -> None:
    """Learn one BPE vocabulary for both languages."""
    special = {"pad_token": "<pad>", "eos_token": "</s>", "unk_token": "<unk>"}
    pieces = Tokenizer(models.BPE(unk_token="<unk>"))
    pieces.pre_tokenizer = pre_tokenizers.Sequence(
        [pre_tokenizers.Metaspace(), pre_tokenizers.Punctuation()]
    )
    pieces.decoder = decoders.Metaspace()
    pieces.post_processor = processors.TemplateProcessing("$A </s>", special_tokens=[("</s>", 1)])
    trainer = trainers.BpeTrainer(
        vocab_size=VOCABULARY - 2,  # with room for the style tokens
        limit_alphabet=3000,
        special_tokens=[*special.values()],
    )
    pieces.train_from_iterator((t for row in rows for t in (row.source, row.target)), trainer)
    PreTrainedTokenizerFast(tokenizer_object=pieces, **special).save_pretrained(folder)


def save_model(folder: Path) -> None:
    """Save a Transformer with pre-normalisation, which M2M100's class is, and random weights."""
    torch.manual_seed(0)
    config = M2M100Config(
        vocab_size=VOCABULARY,
        d_model=WIDTH,
        encoder_layers=3,
        decoder_layers=2,
        encoder_attention_heads=4,
        decoder_attention_heads=4,
        encoder_ffn_dim=FEED_FORWARD,
        decoder_ffn_dim=FEED_FORWARD,
        encoder_layerdrop=0.0,
        decoder_layerdrop=0.0,
        attention_dropout=0.0,
        init_std=WIDTH**-0.5,  # from the default 0.02, attention takes far longer to find words
        pad_token_id=0,
        bos_token_id=1,
        eos_token_id=1,
        decoder_start_token_id=1,
    )
    config.update({"tokenizer_class": "PreTrainedTokenizerFast"})
    M2M100ForConditionalGeneration(config).save_pretrained(folder)


def train_base(folder: Path) -> None:
    settings = FineTuningSettings(
        method="baseline",
        model=str(folder / "untrained"),
        epochs=5,
        batch_size=128,
        learning_rate=5e-3,
        warmup=0.05,
        label_smoothing=0.1,
        max_length=96,
        keep="last",
    )
    plan = plan_training(folder / "base-pairs", settings)
    record = train(plan, folder / "base", "base", partial(Muon, betas=(0.9, 0.98)))
    print("Dev loss after each epoch:", *(f"{loss:.3f}" for loss in record.losses))


if __name__ == "__main__":
    output = Path(sys.argv[3])
    if not (output / "base").is_dir():
        save_tokeniser(divide(sys.argv[1], sys.argv[2], output), output / "untrained")
        save_model(output / "untrained")
    train_base(output)
