"""Translating with a Hugging Face model, freely or forced to a style by that style's token."""

import logging
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pretrans.batch.lengths import groups_within
from pretrans.errors import PretransError
from pretrans.files.tables.delimited import one_cell
from pretrans.literalness.models import hub
from pretrans.literalness.models.cache import ResultCache, cache_key
from pretrans.literalness.models.record import RECORD_FILE, read_record

if TYPE_CHECKING:
    from pretrans.literalness.models.seq2seq import Seq2Seq

MAX_TOKENS = 1024  # of a source, and of its translation
BATCH_TOKENS = 1024  # source tokens times beams; a GPU takes one for each megabyte that it has


class StyleTranslator:
    """Translates with the model `name`, which is loaded only for what `cache` does not hold.

    `prefix` goes before each source, and `languages` (source, target) are for a multilingual
    model. For a folder that `train` made, both default to what it was trained with.
    """

    def __init__(
        self,
        name: str,
        cache: ResultCache | None = None,
        *,
        prefix: str = "",
        beams: int = 1,
        languages: tuple[str, str] = ("", ""),
    ) -> None:
        self._languages: tuple[str, ...] = languages
        if Path(name, RECORD_FILE).is_file():
            record = read_record(Path(name))
            prefix = prefix or record.settings.prefix
            both = zip(languages, record.languages, strict=False)  # none, if it was given none
            self._languages = tuple(given or trained for given, trained in both)
        self._name, self._cache, self._prefix, self._beams = name, cache, prefix, beams

    @cached_property
    def _seq2seq(self) -> "Seq2Seq":
        from pretrans.literalness.models.seq2seq import Seq2Seq

        seq2seq = Seq2Seq(self._name)
        if self._languages:
            seq2seq.set_languages(*self._languages)
        return seq2seq

    @cached_property
    def _identity(self) -> str:
        return hub.identity(self._name)

    def translate(self, sources: Sequence[str], style: str = "free") -> list[str]:
        """Return one line for each source, in one of STYLES. A blank source stays blank."""
        if self._cache is None:
            return self._translate(sources, style)
        how = (self._identity, self._prefix, str(self._beams), style, *self._languages)
        values = self._cache.get_or_compute(
            [cache_key("translation", *how, source) for source in sources],
            lambda new: [one.encode() for one in self._translate([sources[i] for i in new], style)],
        )
        return [value.decode() for value in values]

    def _translate(self, sources: Sequence[str], style: str) -> list[str]:
        import torch

        seq2seq = self._seq2seq
        if style != "free" and style not in seq2seq.styles:
            raise PretransError(
                f"{self._name} cannot be forced to a style: only a model trained with"
                " --method mdl has the tokens"
            )
        result = [""] * len(sources)
        written = [at for at, source in enumerate(sources) if source.strip()]
        if not written:
            return result
        ids = seq2seq.source_ids([self._prefix + sources[at] for at in written], MAX_TOKENS)
        lengths, budget = [len(one) for one in ids], BATCH_TOKENS
        if (limit := seq2seq.length_limit(MAX_TOKENS)) in lengths:
            logging.getLogger(__name__).warning(
                "A line is longer than the model's %d tokens; the rest is not translated.", limit
            )
        if seq2seq.device == "cuda":
            budget = torch.cuda.get_device_properties(0).total_memory >> 20
        for group in groups_within(lengths, budget // self._beams):
            with torch.no_grad(), seq2seq.fast_arithmetic():
                outputs = self._decode([ids[at] for at in group], style)
            for at, output in zip(group, outputs, strict=True):
                result[written[at]] = output
        return result

    def _decode(self, sources: list[list[int]], style: str) -> list[str]:
        import torch

        from pretrans.literalness.models.seq2seq import without_style_tokens

        seq2seq, tokenizer = self._seq2seq, self._seq2seq.tokenizer
        inputs = seq2seq.encoder_inputs(sources)
        opening = self._opening(inputs, style)
        # Each line has its own limit, so that one that loops ends alike in any batch.
        limits = [seq2seq.length_limit(min(3 * len(ids) + 20, MAX_TOKENS)) for ids in sources]
        ends = torch.tensor(limits, device=seq2seq.device)

        def too_long(written: torch.Tensor, _scores: object, **_: object) -> torch.Tensor:
            return ends.repeat_interleave(len(written) // len(ends)) <= written.shape[1]

        # The unknown token is never printed, so a model that chose it would seem to say nothing.
        banned = {*seq2seq.styles.values(), tokenizer.unk_token_id} - {None, tokenizer.eos_token_id}
        ids = seq2seq.model.generate(
            **inputs,
            decoder_input_ids=opening,
            decoder_start_token_id=seq2seq.opening[0],
            suppress_tokens=sorted(banned) or None,
            stopping_criteria=[too_long],
            num_beams=self._beams,
            do_sample=False,
            max_new_tokens=max(limits) - opening.shape[1],
        )
        texts = tokenizer.batch_decode(ids[:, opening.shape[1] :].cpu(), skip_special_tokens=True)
        return [one_cell(without_style_tokens(text)) for text in texts]

    def _opening(self, inputs: dict[str, Any], style: str) -> Any:
        """The model's usual opening, then the style's token or, if free, the likelier token."""
        import torch

        seq2seq, styles = self._seq2seq, self._seq2seq.styles
        start = seq2seq.padded([seq2seq.opening] * len(inputs["input_ids"]))
        if not styles:
            return start
        if style == "free":
            tokens = torch.tensor(list(styles.values()), device=start.device)
            logits = seq2seq.model(**inputs, decoder_input_ids=start).logits
            chosen = tokens[logits[:, -1:, tokens].argmax(2)]
        else:
            chosen = torch.full_like(start[:, :1], styles[style])
        return torch.cat([start, chosen], dim=1)
