"""The paper's NMT score: a free translation shares a machine's meaning but not its wording."""

import struct
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
import sacrebleu
from tqdm import tqdm

from pretrans.batch.parallel import in_batches
from pretrans.files.languages import code_of
from pretrans.literalness.arrays import Doubles, Floats
from pretrans.literalness.corpus.bitext import Bitext, BitextRow
from pretrans.literalness.models import hub
from pretrans.literalness.models.cache import ResultCache, cache_key
from pretrans.literalness.settings import ScoringSettings

if TYPE_CHECKING:
    from pretrans.literalness.models.encoder import TextEncoder

CHUNK = 128
# The encoder and layer that BERTScore's authors chose for each language.
ENCODERS = {
    "zh": ("google-bert/bert-base-chinese", 8),
    "en": ("FacebookAI/roberta-large", 17),
}
MULTILINGUAL = ("google-bert/bert-base-multilingual-cased", 9)


class BertScore:
    """BERTScore's F1 for pairs of texts, with no idf and no rescaling."""

    def __init__(self, name: str, layer: int | None, cache: ResultCache, arithmetic: str) -> None:
        self._name, self._layer, self._cache, self._arithmetic = name, layer, cache, arithmetic
        self._identity = f"{hub.identity(name)} {layer} {arithmetic}"

    @cached_property
    def _encoder(self) -> "TextEncoder":
        from pretrans.literalness.models.encoder import TextEncoder

        return TextEncoder(self._name, self._arithmetic, self._layer, pooled=False)

    def __call__(self, pairs: Sequence[tuple[str, str]]) -> list[float]:
        def compute(missing: list[int]) -> list[bytes]:
            encoded = self._encoder.encode([text.strip() for at in missing for text in pairs[at]])
            both = zip(encoded[::2], encoded[1::2], strict=True)
            return [struct.pack("<f", _f1(one.similarities(other)[0])) for one, other in both]

        keys = [cache_key("bertscore", self._identity, *pair) for pair in pairs]
        return [
            struct.unpack("<f", value)[0] for value in self._cache.get_or_compute(keys, compute)
        ]


def _f1(cosines: Floats) -> float:
    """The opening and closing marks can be matched, but are not themselves counted."""
    if min(cosines.shape) <= 2:
        return 0.0
    recall, precision = cosines[1:-1].max(axis=1).mean(), cosines[:, 1:-1].max(axis=0).mean()
    return float(2 * precision * recall / (precision + recall))


def score(chrf: float, bertscore: float) -> float:
    """Return one minus chrF / BERTScore, both from 0 to 1, so that higher means less literal.

    Where chrF is 0 the ratio would tie, so a trace of chrF lets the closer meaning come first.
    """
    return 1 - max(chrf, 1e-3) / max(bertscore, 1e-3)


def scores(
    bitext: Bitext, settings: ScoringSettings, cache: ResultCache, languages: tuple[str, str]
) -> Doubles:
    """Return each pair's score. `languages` are those of the two sides, or "" where unknown."""
    if settings.mt_model:
        from pretrans.literalness.models.translator import StyleTranslator

        translator = StyleTranslator(
            settings.mt_model, cache, prefix=settings.mt_prefix, languages=languages
        )

        def machine(rows: list[BitextRow]) -> list[str]:
            return translator.translate([row.source for row in rows])
    else:
        column = _mt_column(bitext, settings)

        def machine(rows: list[BitextRow]) -> list[str]:
            return [row.cells[column] for row in rows]

    name, layer = ENCODERS.get(code_of(languages[1]), MULTILINGUAL)
    bertscore = BertScore(
        settings.bertscore_model or name,
        settings.bertscore_layer or (None if settings.bertscore_model else layer),
        cache,
        settings.arithmetic,
    )
    chrf = sacrebleu.CHRF()
    result: list[float] = []
    progress = tqdm(bitext, desc="Comparing with the machine", unit=" pairs", mininterval=2)
    for rows in in_batches(progress, CHUNK):
        pairs = list(zip((row.target for row in rows), machine(rows), strict=True))
        for (human, output), meaning in zip(pairs, bertscore(pairs), strict=True):
            result.append(score(chrf.sentence_score(output, [human]).score / 100, meaning))
    return np.array(result)


def _mt_column(bitext: Bitext, settings: ScoringSettings) -> int:
    return bitext.require_column(
        settings.mt_column,
        "The NMT score needs a machine translation: name its column with --mt-column,"
        " or a model with --mt-model",
    )
