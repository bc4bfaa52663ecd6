"""Whether two arms differ, given that both the seeds and the test sentences are samples.

Sentences are resampled in the same way for every run, and seeds within each arm. The percentiles
of such a bootstrap are far too narrow with three seeds, so only its two variances are kept, and
each is scaled by its own quantile: the normal's for sentences, and Student's t for seeds.
(Satterthwaite's single t raises twice too many false alarms here, since three seeds that happen
to agree then count as certain.) Intervals and p-values have the same Bonferroni correction, so
they always agree.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import optimize, special

from pretrans.evaluation.metrics import Array, Metric

ALPHA = 0.05
LEAST_P = 1e-6
RESAMPLES = 1000
DRAWS_AT_ONCE = 2**22  # bounds memory on large test sets


@dataclass(frozen=True)
class Resampled:
    """An arm's score for each seed, and their mean under each kind of resampling."""

    scores: Array
    over_sentences: Array
    over_seeds: Array


@dataclass(frozen=True)
class Significance:
    low: float
    high: float
    p: float


def resample(
    metric: Metric, statistics: Sequence[Array], resamples: int = RESAMPLES, seed: int = 12345
) -> Resampled:
    """Resample an arm, given each seed's statistics. Equal `seed`s draw the same sentences."""
    random = np.random.default_rng(seed)
    size = len(statistics[0])
    step = max(1, DRAWS_AT_ONCE // size)
    over_sentences = []
    for start in range(0, resamples, step):
        draws = random.integers(size, size=(min(step, resamples - start), size))
        weights = np.array([np.bincount(draw, minlength=size) for draw in draws], float)
        over_sentences.append(np.mean([metric.scores(weights @ run) for run in statistics], 0))
    scores = metric.scores(np.array([run.sum(0) for run in statistics]))
    # Drawing one seed fewer than there are makes the variance unbiased.
    seeds = random.choice(scores, (resamples, max(1, len(scores) - 1)))
    return Resampled(scores, np.concatenate(over_sentences), seeds.mean(1))


def significance(arm: Resampled, other: Resampled, comparisons: int = 1) -> Significance | None:
    """Test `arm` minus `other`, as one of several comparisons. One seed allows no test."""
    differences = arm.over_sentences - other.over_sentences
    differences = differences[~np.isnan(differences)]
    if min(len(arm.scores), len(other.scores), len(differences)) < 2:
        return None
    difference = float(arm.scores.mean() - other.scores.mean())
    of_sentences = differences.var(ddof=1)
    sizes = np.array([len(arm.scores), len(other.scores)])
    freedom = sizes.sum() - 2
    squares = np.array([arm.over_seeds.var(), other.over_seeds.var()]) * sizes * (sizes - 1)
    of_seeds = squares.sum() / freedom * (1 / sizes).sum()  # pooled over the two arms
    if of_sentences + of_seeds < 1e-18:  # the arms are the same, or one sentence decides
        return Significance(0.0, 0.0, 1.0) if abs(difference) < 1e-9 else None

    def margin(p: float) -> float:
        tail = p / comparisons / 2
        normal, student = special.ndtri(tail), special.stdtrit(freedom, tail)
        return float(np.sqrt(normal**2 * of_sentences + student**2 * of_seeds))

    gap = np.clip(abs(difference), margin(1), margin(LEAST_P))
    p = optimize.brentq(lambda p: margin(p) - gap, LEAST_P, 1)
    return Significance(difference - margin(ALPHA), difference + margin(ALPHA), float(p))
