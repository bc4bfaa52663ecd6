"""A Hugging Face sequence-to-sequence model, and the style tokens that may open its output."""

import re
from collections.abc import Sequence
from typing import Any

import torch

from pretrans.literalness import hub
from pretrans.literalness.settings import STYLE_TOKENS

IGNORED = -100  # a label that takes no part in the loss
TOKEN_TEXT = re.compile("|".join(STYLE_TOKENS.values()))


def without_tokens(text: str) -> str:
    return TOKEN_TEXT.sub(" ", text).strip()


class Seq2Seq:
    def __init__(self, name: str) -> None:
        self.device = hub.best_device()
        self.tokenizer, self.model = hub.load(name, "AutoModelForSeq2SeqLM")
        self.model.to(self.device)

    @property
    def styles(self) -> dict[str, int]:
        """Each style's token, if the model has them."""
        added = self.tokenizer.get_added_vocab()
        return {style: added[token] for style, token in STYLE_TOKENS.items() if token in added}

    def add_styles(self) -> None:
        """T5's spare vectors are all alike, so the new tokens get fresh ones like the rest."""
        if self.styles:
            return
        self.tokenizer.add_tokens(list(STYLE_TOKENS.values()), special_tokens=True)
        if len(self.tokenizer) > self.model.get_input_embeddings().num_embeddings:
            self.model.resize_token_embeddings(len(self.tokenizer), mean_resizing=False)
        new = list(self.styles.values())
        output, table = self.model.get_output_embeddings(), self.model.get_input_embeddings()
        with torch.no_grad():
            output.weight[new] = output.weight.mean(0)
            deviation, mean = torch.std_mean(table.weight, 0)
            table.weight[new] = mean + deviation * torch.randn_like(table.weight[new])

    def longest(self, wanted: int) -> int:
        """`wanted` tokens, or fewer if the model has fewer positions."""
        return min(wanted, getattr(self.model.config, "max_position_embeddings", None) or wanted)

    def inputs(self, sources: Sequence[str], max_length: int) -> dict[str, Any]:
        batch = self.tokenizer(
            list(sources),
            padding=True,
            truncation=True,
            max_length=self.longest(max_length),
            return_tensors="pt",
        )
        return {name: batch[name].to(self.device) for name in ("input_ids", "attention_mask")}

    def labels(
        self, targets: Sequence[str], styles: Sequence[str | None], max_length: int
    ) -> torch.Tensor:
        """Each target's tokens, after that of its style where it has one."""
        texts, known = [without_tokens(target) for target in targets], self.styles
        limit = self.longest(max_length) - 1
        cut = self.tokenizer(text_target=texts, truncation=True, max_length=limit)["input_ids"]
        rows = [
            torch.tensor([known[style], *ids] if style else ids)
            for ids, style in zip(cut, styles, strict=True)
        ]
        padded = torch.nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=IGNORED)
        return padded.to(self.device)
