"""Corpus metrics as sums of per-sentence statistics, so that a test set can be resampled."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, TypeAlias

import numpy as np
import sacrebleu
from numpy.typing import NDArray

from pretrans.files.languages import code_of

Array: TypeAlias = NDArray[np.float64]
# For languages written without spaces, where the usual tokeniser takes a whole clause for a word.
TOKENISERS = {"zh": "zh", "yue": "zh"} | dict.fromkeys(("ja", "th", "lo", "km", "my", "bo"), "char")


class Metric(Protocol):
    """A way of scoring translations against references."""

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
    """One of sacrebleu's scorers, as a Metric."""

    name: str
    scorer: Any
    higher_is_better: bool = True

    @property
    def signature(self) -> str:
        self.scorer.num_refs = 1
        return str(self.scorer.get_signature())

    # These are the two methods on which sacrebleu builds its own significance tests. They are
    # private, so setup.cfg caps its version.
    def statistics(
        self, hypotheses: Sequence[str], references: Sequence[str], sources: Sequence[str]
    ) -> Array:
        return np.array(self.scorer._extract_corpus_statistics(hypotheses, [references]), float)

    def scores(self, totals: Array) -> Array:
        return np.array([self.scorer._compute_score_from_stats(t).score for t in totals.tolist()])


def bleu(language: str, tokeniser: str | None = None) -> Metric:
    """Return sacrebleu's BLEU, with the `tokeniser` named or the one that suits `language`."""
    tokeniser = tokeniser or bleu_tokeniser(language)
    return Sacrebleu("BLEU", sacrebleu.BLEU(tokenize=tokeniser, force=True))


def corpus_bleu(hypotheses: Sequence[str], references: Sequence[str], language: str) -> float:
    """Return the BLEU score of some translations into `language`."""
    metric = bleu(language)
    totals = metric.statistics(hypotheses, references, ()).sum(0, keepdims=True)
    return float(metric.scores(totals)[0])


def bleu_tokeniser(language: str) -> str:
    """Return the name of sacrebleu's tokeniser for a language tag such as `fr` or `zh-TW`."""
    return TOKENISERS.get(code_of(language), "13a")


def tokenised_bleu(language: str) -> Metric:
    """Return BLEU as multi-bleu.perl gives it, unsmoothed, once all punctuation is split off."""
    tokeniser = TOKENISERS.get(code_of(language), "intl")
    scorer = sacrebleu.BLEU(tokenize=tokeniser, smooth_method="none", force=True)
    return Sacrebleu("tokenised BLEU", scorer)


def chrf() -> Metric:
    """Return sacrebleu's chrF, which compares characters and suits any language."""
    return Sacrebleu("chrF", sacrebleu.CHRF())


def ter(language: str) -> Metric:
    """Return sacrebleu's translation edit rate, by character where `language` has no spaces."""
    unspaced = code_of(language) in TOKENISERS
    scorer = sacrebleu.TER(normalized=unspaced, asian_support=unspaced)
    return Sacrebleu("TER", scorer, higher_is_better=False)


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
    scale: float = 100

    def statistics(
        self, hypotheses: Sequence[str], references: Sequence[str], sources: Sequence[str]
    ) -> Array:
        return np.array(list(map(self.count, hypotheses, references)), float)

    def scores(self, totals: Array) -> Array:
        wanted: Array = np.where(totals[:, 1] > 0, totals[:, 1], np.nan)
        return self.scale * totals[:, 0] / wanted


def length_ratio(language: str) -> Metric:
    """Return the length of the translations over that of the references, in BLEU's tokens."""
    name = bleu_tokeniser(language)
    tokenise = sacrebleu.BLEU(tokenize=name).tokenizer

    def lengths(hypothesis: str, reference: str) -> tuple[int, int]:
        return len(tokenise(hypothesis).split()), len(tokenise(reference).split())

    return Share("length ratio", f"translations over references, tok:{name}", lengths, scale=1)
