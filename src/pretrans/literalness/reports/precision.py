"""Drawing pairs to label, and measuring rankings against the labels."""

import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, takewhile

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter
from scipy.stats import binomtest, rankdata

from pretrans.errors import PretransError
from pretrans.files.access import FilePath
from pretrans.literalness.corpus.bitext import Bitext
from pretrans.literalness.corpus.labels import LABEL, RANKED_ROW, ROW, PairLabels
from pretrans.literalness.corpus.ranking import Ranking

DEPTHS = (10, 50, 100, 200, 500)


@dataclass(frozen=True)
class HitRate:
    """How many of some pairs are non-literal. As text, it has its Wilson interval."""

    hits: int
    size: int

    @property
    def share(self) -> float:
        return self.hits / self.size

    def __str__(self) -> str:
        low, high = binomtest(self.hits, self.size).proportion_ci(method="wilson")
        return (
            f"{self.share:.1%} ({self.hits} of {self.size}; 95% interval {low:.1%} to {high:.1%})"
        )


@dataclass(frozen=True)
class RankingPrecision:
    """How well one ranking agrees with the labels."""

    hits: list[int]
    """Non-literal pairs among the top 1, 2, 3..., as far down as the labels go."""
    auc: float | None
    """Over all labelled pairs, flagged ones included."""
    random_auc: float | None
    """Over the labelled pairs that were drawn at random."""


@dataclass(frozen=True)
class PrecisionFindings:
    """Each ranking's precision, beside the rate of non-literal pairs in a random sample."""

    rankings: dict[str, RankingPrecision]
    random: HitRate
    labelled: int
    unmatched: int

    def draw(self, axes: Axes) -> None:
        """Draw each ranking's top-N precision, and the random sample's rate."""
        lines = {}
        for name, result in self.rankings.items():
            depths = np.arange(1, len(result.hits) + 1)
            (lines[name],) = axes.plot(depths, np.array(result.hits) / depths)
        if self.random.size:
            lines["random pairs"] = axes.axhline(self.random.share, color="black", linestyle=":")
        axes.set(xlabel="N", ylabel="non-literal among the top N", ylim=(0, 1.02))
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.legend(lines.values(), lines, frameon=False)

    def lines(self) -> Iterator[str]:
        """Yield the findings as lines of text."""
        for name, result in self.rankings.items():
            yield name
            deepest = len(result.hits)
            for depth in [*(one for one in DEPTHS if one < deepest), deepest]:
                if depth:
                    yield f"  top {depth}: {HitRate(result.hits[depth - 1], depth)}"
                else:
                    yield "  no top-N precision: its first pair is not labelled"
            if result.auc is not None:
                yield f"  AUC: {result.auc:.3f} on all {self.labelled} labelled pairs"
            if result.random_auc is not None and self.random.size < self.labelled:
                yield f"  AUC: {result.random_auc:.3f} on the {self.random.size} random pairs"
        if self.random.size:
            yield f"random pairs: {self.random}"
        else:
            yield "no random baseline: the pairs that this --seed draws are not labelled"
        if self.unmatched:
            yield f"{self.unmatched} labelled pairs are not in the corpus, and were left out"


def _random_order(size: int, seed: int) -> list[int]:
    """The random sample is the head of this order, so a sheet need not show which pairs it is."""
    keys = random.Random(seed)
    return np.argsort([keys.random() for _ in range(size)]).tolist()  # type: ignore[no-any-return]


def draw_sample(
    bitext: Bitext, rankings: Sequence[Ranking], top: int, at_random: int, seed: int
) -> list[list[str]]:
    """Return a header and rows to label: each ranking's top pairs mixed with random ones."""
    chosen = {int(at) for ranking in rankings for at in ranking.order()[:top]}
    chosen.update(_random_order(len(bitext), seed)[:at_random])
    rows = bitext.rows_at(chosen)
    mixed = random.Random(f"mix {seed}").sample(sorted(chosen), len(chosen))
    body = ([str(at + 1), rows[at].source, rows[at].target, ""] for at in mixed)
    return [[RANKED_ROW if top else ROW, "source", "target", LABEL], *body]


def _labelled_head(order: Iterable[int], labels: PairLabels) -> list[int]:
    """The rows of `order` up to the first that the labels lack, less those left blank."""
    head = takewhile(labels.values.__contains__, order)
    return [at for at in head if labels.values[at] is not None]


def measure_precision(
    rankings: Mapping[str, Ranking], labels: PairLabels, seed: int, path: FilePath
) -> PrecisionFindings:
    """Compare rankings with the labels from the file `path`. `seed` drew the random sample."""
    labelled = [at for at, label in labels.values.items() if label is not None]
    if not labelled:
        raise PretransError("no pair of the corpus has a label here", path)
    size = len(next(iter(rankings.values())).scores)
    random_rows = _labelled_head(_random_order(size, seed), labels)

    def marks(rows: Sequence[int]) -> list[bool]:
        return [bool(labels.values[at]) for at in rows]

    results = {
        name: RankingPrecision(
            list(accumulate(map(int, marks(_labelled_head(ranking.order().tolist(), labels))))),
            auc(ranking.scores[labelled].tolist(), marks(labelled)),
            auc(ranking.scores[random_rows].tolist(), marks(random_rows)),
        )
        for name, ranking in rankings.items()
    }
    at_random = HitRate(sum(marks(random_rows)), len(random_rows))
    return PrecisionFindings(results, at_random, len(labelled), labels.unmatched)


def auc(scores: Sequence[float], labels: Sequence[bool]) -> float | None:
    """Return the chance that a non-literal pair outscores a literal one; a tie counts half."""
    positives = sum(labels)
    if positives in (0, len(labels)):
        return None
    beaten = rankdata(scores)[np.array(labels)].sum() - positives * (positives + 1) / 2
    return float(beaten / (positives * (len(labels) - positives)))
