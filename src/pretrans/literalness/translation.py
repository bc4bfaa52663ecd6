"""Decoding, freely or with the style's token given as the start of the output."""

import logging
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pretrans.errors import PretransError
from pretrans.literalness import hub
from pretrans.literalness.bitext import chunks
from pretrans.literalness.cache import Cache, key
from pretrans.literalness.record import RECORD, read_record
from pretrans.literalness.table import one_cell

if TYPE_CHECKING:
    from pretrans.literalness.seq2seq import Seq2Seq

BATCH = 32  # sentences times beams
LONGEST = 1024  # tokens


class Translator:
    def __init__(
        self, name: str, cache: Cache | None = None, *, prefix: str = "", beams: int = 1
    ) -> None:
        if Path(name, RECORD).is_file():
            prefix = prefix or read_record(Path(name)).settings.prefix
        self._name, self._cache, self._prefix, self._beams = name, cache, prefix, beams

    @cached_property
    def _loaded(self) -> "Seq2Seq":
        from pretrans.literalness.seq2seq import Seq2Seq

        return Seq2Seq(self._name)

    @cached_property
    def _identity(self) -> str:
        return hub.identity(self._name)

    def translate(self, sources: Sequence[str], style: str = "free") -> list[str]:
        """One line for each source; a blank one stays blank."""
        if self._cache is None:
            return self._translate(sources, style)
        how = (self._identity, self._prefix, str(self._beams), style)
        values = self._cache.fill(
            [key("decoded", *how, source) for source in sources],
            lambda new: [one.encode() for one in self._translate([sources[i] for i in new], style)],
        )
        return [value.decode() for value in values]

    def _translate(self, sources: Sequence[str], style: str) -> list[str]:
        if style != "free" and style not in self._loaded.styles:
            raise PretransError(
                f"{self._name} cannot be forced to a style: only a model trained with"
                " --method mdl has the tokens"
            )
        result = [""] * len(sources)
        written = (at for at, source in enumerate(sources) if source.strip())
        order = sorted(written, key=lambda at: len(sources[at]))
        for batch in chunks(order, max(1, BATCH // self._beams)):
            outputs = self._decode([self._prefix + sources[at] for at in batch], style)
            for at, output in zip(batch, outputs, strict=True):
                result[at] = output
        return result

    def _decode(self, sources: list[str], style: str) -> list[str]:
        import torch

        from pretrans.literalness.seq2seq import without_tokens

        loaded = self._loaded
        inputs = loaded.inputs(sources, LONGEST)
        length = inputs["input_ids"].shape[1]
        if length == loaded.longest(LONGEST):
            logging.getLogger(__name__).warning(
                "A line is longer than the model's %d tokens; the rest is not translated.", length
            )
        # The unknown token is never printed, so a model that chose it would seem to say nothing.
        banned = [*loaded.styles.values(), loaded.tokenizer.unk_token_id]
        banned = [token for token in banned if token not in (None, loaded.tokenizer.eos_token_id)]
        options: dict[str, Any] = {"suppress_tokens": banned or None}
        with torch.inference_mode():
            if loaded.styles:
                options["decoder_input_ids"] = self._opening(inputs, style)
            ids = loaded.model.generate(
                **inputs,
                **options,
                num_beams=self._beams,
                do_sample=False,
                max_new_tokens=loaded.longest(min(3 * length + 20, LONGEST)) - 2,
            )
        texts = loaded.tokenizer.batch_decode(
            ids[:, 2 if loaded.styles else 1 :], skip_special_tokens=True
        )
        return [one_cell(without_tokens(text)) for text in texts]

    def _opening(self, inputs: dict[str, Any], style: str) -> Any:
        """The decoder's start, then the style's token or, if free, the likelier of the two."""
        import torch

        model, styles = self._loaded.model, self._loaded.styles
        start = torch.full_like(inputs["input_ids"][:, :1], model.config.decoder_start_token_id)
        if style == "free":
            tokens = torch.tensor(list(styles.values()), device=start.device)
            chosen = tokens[model(**inputs, decoder_input_ids=start).logits[:, :, tokens].argmax(2)]
        else:
            chosen = torch.full_like(start, styles[style])
        return torch.cat([start, chosen], dim=1)
