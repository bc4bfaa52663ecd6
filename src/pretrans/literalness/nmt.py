"""The paper's NMT score: a free translation shares a machine's meaning but not its wording."""

import struct
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
import sacrebleu
from tqdm import tqdm

from pretrans.literalness import hub
from pretrans.literalness.arrays import Doubles, Floats
from pretrans.literalness.bitext import Bitext, Row, chunks
from pretrans.literalness.cache import Cache, key
from pretrans.literalness.settings import Scoring

if TYPE_CHECKING:
    from pretrans.literalness.encoder import Encoder

CHUNK = 128
# The encoder and layer that BERTScore's authors chose for each language.
ENCODERS = {
    "zh": ("google-bert/bert-base-chinese", 8),
    "en": ("FacebookAI/roberta-large", 17),
}
MULTILINGUAL = ("google-bert/bert-base-multilingual-cased", 9)


class BertScore:
    """F1, with no idf and no rescaling."""

    def __init__(self, name: str, layer: int | None, cache: Cache, arithmetic: str) -> None:
        self._name, self._layer, self._cache, self._arithmetic = name, layer, cache, arithmetic
        self._identity = f"{hub.identity(name)} {layer} {arithmetic}"

    @cached_property
    def _encoder(self) -> "Encoder":
        from pretrans.literalness.encoder import Encoder

        return Encoder(self._name, self._arithmetic, self._layer, pooled=False)

    def __call__(self, pairs: Sequence[tuple[str, str]]) -> list[float]:
        def compute(missing: list[int]) -> list[bytes]:
            encoded = self._encoder.encode([text.strip() for at in missing for text in pairs[at]])
            both = zip(encoded[::2], encoded[1::2], strict=True)
            return [struct.pack("<f", _f1(one.similarities(other))) for one, other in both]

        keys = [key("bertscore", self._identity, *pair) for pair in pairs]
        return [struct.unpack("<f", value)[0] for value in self._cache.fill(keys, compute)]


def _f1(cosines: Floats) -> float:
    """The opening and closing marks can be matched, but are not themselves counted."""
    if min(cosines.shape) <= 2:
        return 0.0
    recall, precision = cosines[1:-1].max(axis=1).mean(), cosines[:, 1:-1].max(axis=0).mean()
    return float(2 * precision * recall / (precision + recall))


def score(chrf: float, bertscore: float) -> float:
    """One minus chrF / BERTScore, both from 0 to 1, so that higher means less literal.

    Where chrF is 0 the ratio would tie, so a trace of chrF lets the closer meaning come first.
    """
    return 1 - max(chrf, 1e-3) / max(bertscore, 1e-3)


def scores(bitext: Bitext, settings: Scoring, cache: Cache, language: str | None) -> Doubles:
    if settings.mt_model:
        from pretrans.literalness.translation import Translator

        translator = Translator(settings.mt_model, cache, prefix=settings.mt_prefix)

        def machine(rows: list[Row]) -> list[str]:
            return translator.translate([row.source for row in rows])
    else:
        column = mt_column(bitext, settings)

        def machine(rows: list[Row]) -> list[str]:
            return [row.cells[column] for row in rows]

    name, layer = ENCODERS.get(language or "", MULTILINGUAL)
    bertscore = BertScore(
        settings.bertscore_model or name,
        settings.bertscore_layer or (None if settings.bertscore_model else layer),
        cache,
        settings.arithmetic,
    )
    chrf = sacrebleu.CHRF()
    result: list[float] = []
    progress = tqdm(bitext, desc="Comparing with the machine", unit=" pairs", mininterval=2)
    for rows in chunks(progress, CHUNK):
        pairs = list(zip((row.target for row in rows), machine(rows), strict=True))
        for (human, output), meaning in zip(pairs, bertscore(pairs), strict=True):
            result.append(score(chrf.sentence_score(output, [human]).score / 100, meaning))
    return np.array(result)


def mt_column(bitext: Bitext, settings: Scoring) -> int:
    return bitext.column(
        settings.mt_column,
        "The NMT score needs a machine translation: name its column with --mt-column,"
        " or a model with --mt-model",
    )
