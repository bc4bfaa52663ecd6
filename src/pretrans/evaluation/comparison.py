"""Arms, each trained with several seeds, compared on one test set."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from pretrans.errors import PretransError
from pretrans.evaluation.metrics import Array, Metric
from pretrans.evaluation.significance import RESAMPLES, Resampled, resample, significance


@dataclass(frozen=True)
class Run:
    """The translations of a test set by one model of an arm."""

    arm: str
    seed: int
    hypotheses: Sequence[str]


@dataclass(frozen=True)
class ArmScore:
    """One metric for one arm: its mean and standard deviation over seeds, and each seed's."""

    arm: str
    mean: float
    deviation: float | None
    seeds: dict[int, float]


@dataclass(frozen=True)
class Difference:
    """`arm` (B) minus `against` (A). The interval and p need two seeds on each side."""

    arm: str
    against: str
    absolute: float
    relative: float | None
    """(B - A) / A."""
    low: float | None
    high: float | None
    p: float | None
    """Corrected for the other comparisons of its table, as the interval is, unless `primary`."""
    uncorrected_p: float | None
    primary: bool
    """Whether this is the comparison that was named beforehand, and so needs no correction."""


@dataclass(frozen=True)
class MetricResult:
    """One metric on one test set: every arm's score, and the differences that were tested."""

    metric: str
    signature: str
    higher_is_better: bool
    arms: list[ArmScore]
    differences: list[Difference]


@dataclass(frozen=True)
class Comparison:
    """Every metric on one test set."""

    name: str
    sentences: int
    baseline: str
    results: list[MetricResult]
    """A metric with nothing to measure in these references is left out."""


def compare(
    name: str,
    references: Sequence[str],
    runs: Sequence[Run],
    metrics: Sequence[Metric],
    baseline: str,
    *,
    sources: Sequence[str] = (),
    also: Sequence[tuple[str, str]] = (),
    primary: tuple[str, str] | None = None,
    resamples: int = RESAMPLES,
) -> Comparison:
    """Score every run, then test each arm against the baseline, and each pair in `also`.

    A pair is (arm, against). The `primary` pair is tested on its own, with no correction.
    """
    if not references:
        raise PretransError(f"{name} has no sentences to score")
    by_arm: dict[str, list[Run]] = {}
    for run in runs:
        if len(run.hypotheses) != len(references):
            raise PretransError(
                f"{run.arm}, seed {run.seed}, has {len(run.hypotheses)} translations"
                f" but {name} has {len(references)} references"
            )
        by_arm.setdefault(run.arm, []).append(run)
    wanted = dict.fromkeys([*((arm, baseline) for arm in by_arm), *also, *filter(None, [primary])])
    pairs = [(b, a) for b, a in wanted if a != b and a in by_arm and b in by_arm]
    results = []
    for metric in metrics:
        arms: dict[str, Resampled] = {}
        for arm, own in by_arm.items():
            statistics: list[Array] = [
                metric.statistics(run.hypotheses, references, sources) for run in own
            ]
            arms[arm] = resample(metric, statistics, resamples if pairs else 1)
        if not arms or any(math.isnan(arm.scores.sum()) for arm in arms.values()):
            continue
        scores = [_score(arm, by_arm[arm], arms[arm].scores) for arm in arms]
        differences = [_difference(*pair, arms, len(pairs), pair == primary) for pair in pairs]
        results.append(
            MetricResult(
                metric.name, metric.signature, metric.higher_is_better, scores, differences
            )
        )
    return Comparison(name, len(references), baseline, results)


def _score(arm: str, runs: list[Run], scores: Array) -> ArmScore:
    deviation = float(scores.std(ddof=1)) if len(scores) > 1 else None
    seeds = {run.seed: float(score) for run, score in zip(runs, scores, strict=True)}
    return ArmScore(arm, float(scores.mean()), deviation, seeds)


def _difference(
    arm: str, against: str, arms: dict[str, Resampled], count: int, primary: bool
) -> Difference:
    base = float(arms[against].scores.mean())
    absolute = float(arms[arm].scores.mean()) - base
    alone = significance(arms[arm], arms[against])
    test = alone if primary else significance(arms[arm], arms[against], count)
    low, high, p = (test.low, test.high, test.p) if test else (None, None, None)
    relative = absolute / abs(base) if base else None
    return Difference(
        arm, against, absolute, relative, low, high, p, alone.p if alone else None, primary
    )
