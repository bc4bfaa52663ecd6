"""Corpus metrics as sums of per-sentence statistics, so that a test set can be resampled."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, TypeAlias

import numpy as np
import sacrebleu
from numpy.typing import NDArray

Array: TypeAlias = NDArray[np.float64]


class Metric(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def signature(self) -> str: ...

    @property
    def higher_is_better(self) -> bool: ...

    def statistics(
        self, hypotheses: Sequence[str], references: Sequence[str], sources: Sequence[str]
    ) -> Array:
        """One row of numbers for each sentence."""

    def scores(self, totals: Array) -> Array:
        """A score for each row of summed statistics; NaN where there is nothing to score."""


@dataclass(frozen=True)
class Sacrebleu:
    name: str
    scorer: Any
    higher_is_better: bool = True

    @property
    def signature(self) -> str:
        self.scorer.num_refs = 1
        return str(self.scorer.get_signature())

    # These are the two methods on which sacrebleu builds its own significance tests.
    def statistics(
        self, hypotheses: Sequence[str], references: Sequence[str], sources: Sequence[str]
    ) -> Array:
        return np.array(self.scorer._extract_corpus_statistics(hypotheses, [references]), float)

    def scores(self, totals: Array) -> Array:
        return np.array([self.scorer._compute_score_from_stats(t).score for t in totals.tolist()])


def bleu(tokenize: str = "13a") -> Metric:
    """sacrebleu's default BLEU. Chinese needs `tokenize="zh"`."""
    return Sacrebleu("BLEU", sacrebleu.BLEU(tokenize=tokenize, force=True))


def tokenised_bleu() -> Metric:
    """BLEU as multi-bleu.perl gives it, unsmoothed, once all punctuation is split off."""
    scorer = sacrebleu.BLEU(tokenize="intl", smooth_method="none", force=True)
    return Sacrebleu("tokenised BLEU", scorer)


def chrf() -> Metric:
    return Sacrebleu("chrF", sacrebleu.CHRF())


def ter() -> Metric:
    return Sacrebleu("TER", sacrebleu.TER(), higher_is_better=False)


@dataclass(frozen=True)
class SentenceMean:
    """The mean of a score given to each sentence, as COMET's is."""

    name: str
    signature: str
    score: Callable[[Sequence[str], Sequence[str], Sequence[str]], Sequence[float]]
    """Takes hypotheses, references and sources."""
    higher_is_better: bool = True

    def statistics(
        self, hypotheses: Sequence[str], references: Sequence[str], sources: Sequence[str]
    ) -> Array:
        return np.array([(value, 1) for value in self.score(hypotheses, references, sources)])

    def scores(self, totals: Array) -> Array:
        return totals[:, 0] / totals[:, 1]


@dataclass(frozen=True)
class Share:
    """The percentage of some kind of item in the references that the translations have too."""

    name: str
    signature: str
    count: Callable[[str, str], tuple[int, int]]
    """Takes a hypothesis and its reference; gives the items found and the items to find."""
    higher_is_better: bool = True

    def statistics(
        self, hypotheses: Sequence[str], references: Sequence[str], sources: Sequence[str]
    ) -> Array:
        return np.array(list(map(self.count, hypotheses, references)), float)

    def scores(self, totals: Array) -> Array:
        wanted: Array = np.where(totals[:, 1] > 0, totals[:, 1], np.nan)
        return 100 * totals[:, 0] / wanted
