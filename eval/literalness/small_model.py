"""Make an untrained model of mT5's architecture, small enough to train on one core.

python eval/literalness/small_model.py CORPUS FOLDER

Its tokeniser is fitted only to the documents that `split --holdout` keeps for training.
"""

import sys

import torch
from tokenizers import Tokenizer, decoders, models, pre_tokenizers, processors, trainers
from transformers import MT5Config, MT5ForConditionalGeneration, PreTrainedTokenizerFast

from pretrans.literalness.bitext import open_bitext
from pretrans.literalness.holdout import hold_out

corpus, folder = sys.argv[1:]
with open_bitext(corpus) as bitext:
    parts = hold_out([row.doc for row in bitext], seed=1)
    rows = [row for row, part in zip(bitext, parts, strict=True) if part == "train"]

special = {"pad_token": "<pad>", "eos_token": "</s>", "unk_token": "<unk>"}
pieces = Tokenizer(models.BPE(unk_token="<unk>"))
pieces.pre_tokenizer = pre_tokenizers.Sequence(
    [pre_tokenizers.Metaspace(), pre_tokenizers.Punctuation()]
)
pieces.decoder = decoders.Metaspace()
pieces.post_processor = processors.TemplateProcessing("$A </s>", special_tokens=[("</s>", 1)])
pieces.train_from_iterator(
    (text for row in rows for text in (row.source, row.target)),
    trainers.BpeTrainer(vocab_size=4000, limit_alphabet=1800, special_tokens=[*special.values()]),
)
PreTrainedTokenizerFast(tokenizer_object=pieces, **special).save_pretrained(folder)

torch.manual_seed(0)
config = MT5Config(
    vocab_size=4002,  # with room for the style tokens, so that every arm starts from one model
    d_model=96,
    d_kv=24,
    d_ff=192,
    num_layers=2,
    num_heads=4,
    dropout_rate=0.0,
    tokenizer_class="PreTrainedTokenizerFast",
)
model = MT5ForConditionalGeneration(config)
for table in {model.get_input_embeddings().weight, model.get_output_embeddings().weight}:
    torch.nn.init.normal_(table, std=config.d_model**-0.5)
for name, weights in model.named_parameters():
    if name.endswith((".o.weight", ".wo.weight")):  # or each layer's output drowns the tokens
        weights.data *= 0.1
model.save_pretrained(folder)
print(f"{model.num_parameters():,} parameters")
