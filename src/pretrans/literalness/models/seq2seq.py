"""A Hugging Face translation model, with the tokens that open its output: language, then style."""

import re
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import Any

import numpy as np
import torch

from pretrans.errors import PretransError
from pretrans.literalness.models import hub
from pretrans.literalness.models.language_codes import known_codes, model_code
from pretrans.literalness.settings import STYLE_TOKENS

IGNORED = -100  # a label that takes no part in the loss
STYLE_TOKEN_TEXT = re.compile("|".join(STYLE_TOKENS.values()))


def without_style_tokens(text: str) -> str:
    """Return `text` with a space in place of each <LT> or <NLT>."""
    return STYLE_TOKEN_TEXT.sub(" ", text).strip()


class Seq2Seq:
    """A model and its tokeniser, loaded by Hugging Face name or from a folder."""

    def __init__(self, name: str) -> None:
        self.name, self.device = name, hub.best_device()
        self.tokenizer, self.model = hub.load(name, "AutoModelForSeq2SeqLM")
        self.model.to(self.device)
        self.language_codes = known_codes(self.tokenizer)
        self.opening: list[int] = [self.model.generation_config.decoder_start_token_id]
        """What the decoder is given before a style's token or the first word."""
        if self.opening[0] is None:
            self.opening = [self.model.config.decoder_start_token_id]
        # transformers 5 calls every T5 tied, and would overwrite a separate output layer.
        if self.model.get_output_embeddings().weight is not self._input_table().weight:
            self.model.config.tie_word_embeddings = False
        # cuDNN's attention, in newer torch, plans anew for each shape of batch, which is slow.
        if self.device == "cuda" and hasattr(torch.backends.cuda, "enable_cudnn_sdp"):
            torch.backends.cuda.enable_cudnn_sdp(False)

    def set_languages(self, source: str, target: str) -> list[str]:
        """Tell a multilingual model its languages, given as tags or as the model's own codes.

        Returns the model's two codes, or [] if it needs none.
        """
        if not self.language_codes:
            return []
        tokenizer = self.tokenizer
        if getattr(tokenizer, "legacy_behaviour", False):  # not how NLLB was trained
            tokenizer.legacy_behaviour = False
        tokenizer.src_lang = model_code(source, self.language_codes, "--source-lang")
        tokenizer.tgt_lang = model_code(target, self.language_codes, "--target-lang")
        first, last = tokenizer(text_target="")["input_ids"]
        # The first mBART starts from the code. The others start as usual, and then write it.
        self.opening = [last] if first == tokenizer.eos_token_id else [self.opening[0], first]
        return [tokenizer.src_lang, tokenizer.tgt_lang]

    @property
    def styles(self) -> dict[str, int]:
        """The id of each style's token, or {} if the model has none."""
        added = self.tokenizer.get_added_vocab()
        return {style: added[token] for style, token in STYLE_TOKENS.items() if token in added}

    def add_styles(self) -> None:
        """Add the style tokens to the vocabulary, leaving every other token's vectors alone."""
        if self.styles:
            return
        # M2M100 may number its languages outside the vocabulary, where new tokens would land.
        languages = getattr(self.tokenizer, "lang_token_to_id", {})
        self.tokenizer.add_tokens([*languages, *STYLE_TOKENS.values()], special_tokens=True)
        new = list(self.styles.values())
        if max(new) >= self._input_table().num_embeddings:
            self.model.resize_token_embeddings(max(new) + 1, mean_resizing=False)
        output, table = self.model.get_output_embeddings(), self._input_table()
        with torch.no_grad():  # T5's spare vectors are all alike, so draw fresh ones
            output.weight[new] = output.weight.mean(0)
            deviation, mean = torch.std_mean(table.weight, 0)
            table.weight[new] = mean + deviation * torch.randn_like(table.weight[new])

    def length_limit(self, wanted: int) -> int:
        """Return `wanted` tokens, or fewer if the model has fewer positions."""
        return min(wanted, getattr(self.model.config, "max_position_embeddings", None) or wanted)

    def source_ids(self, sources: Sequence[str], max_length: int) -> list[list[int]]:
        """Return the token ids of each source, cut to `max_length`."""
        limit = self.length_limit(max_length)
        return list(self.tokenizer(list(sources), truncation=True, max_length=limit)["input_ids"])

    def target_ids(
        self, targets: Sequence[str], styles: Sequence[str | None], max_length: int
    ) -> list[list[int]]:
        """Return the ids that the decoder should write for each target, with its style's token."""
        texts = [without_style_tokens(target) for target in targets]
        limit, tokens, at = self.length_limit(max_length) - 1, self.styles, len(self.opening) - 1
        rows = self.tokenizer(text_target=texts, truncation=True, max_length=limit)["input_ids"]
        return [
            [*ids[:at], tokens[style], *ids[at:]] if style else ids
            for ids, style in zip(rows, styles, strict=True)
        ]

    def encoder_inputs(self, sources: Sequence[Sequence[int]]) -> dict[str, torch.Tensor]:
        """Return the model's arguments for a batch of `source_ids`."""
        ids = self.padded(sources)
        mask = ids != IGNORED
        return {"input_ids": ids.where(mask, self._padding()), "attention_mask": mask.long()}

    def logits(self, sources: Sequence[Sequence[int]], labels: torch.Tensor) -> torch.Tensor:
        """Return the model's prediction at each position of `labels`, given those before it."""
        if self.opening[0] is None:
            raise PretransError(f"{self.name} does not say with which token its output starts")
        previous = labels.where(labels != IGNORED, self._padding()).roll(1, dims=1)
        previous[:, 0] = self.opening[0]
        inputs = self.encoder_inputs(sources)
        with self.fast_arithmetic():
            output = self.model(**inputs, decoder_input_ids=previous, use_cache=False)
        logits: torch.Tensor = output.logits.float()
        return logits

    def padded(self, rows: Sequence[Sequence[int]]) -> torch.Tensor:
        """Return rows of ids as one tensor on the model's device, filled up with IGNORED."""
        table = np.full((len(rows), max(map(len, rows))), IGNORED, np.int64)
        for at, row in enumerate(rows):
            table[at, : len(row)] = row
        return torch.from_numpy(table).to(self.device)

    def fast_arithmetic(self) -> AbstractContextManager[Any]:
        """Return a context that multiplies in bfloat16, on a GPU that has instructions for it."""
        if self.device == "cuda" and torch.cuda.get_device_capability()[0] >= 8:
            return torch.autocast("cuda", torch.bfloat16)
        return nullcontext()

    def _input_table(self) -> Any:
        return self.model.get_input_embeddings()

    def _padding(self) -> int:
        return int(self.tokenizer.pad_token_id)
