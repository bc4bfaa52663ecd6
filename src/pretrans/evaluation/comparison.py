"""Arms, each trained with several seeds, compared on one test set."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from pretrans.errors import PretransError
from pretrans.evaluation.metrics import Array, Metric
from pretrans.evaluation.significance import RESAMPLES, Resampled, resample, significance


@dataclass(frozen=True)
class Run:
    arm: str
    seed: int
    hypotheses: Sequence[str]


@dataclass(frozen=True)
class ArmScore:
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


@dataclass(frozen=True)
class MetricResult:
    metric: str
    signature: str
    higher_is_better: bool
    arms: list[ArmScore]
    differences: list[Difference]


@dataclass(frozen=True)
class Comparison:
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
    resamples: int = RESAMPLES,
) -> Comparison:
    """Score every run, then test each arm against the baseline, and each pair in `also`."""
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
    wanted = dict.fromkeys([*((arm, baseline) for arm in by_arm), *also])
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
        differences = [_difference(b, a, arms, len(pairs)) for b, a in pairs]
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


def _difference(arm: str, against: str, arms: dict[str, Resampled], count: int) -> Difference:
    base = float(arms[against].scores.mean())
    absolute = float(arms[arm].scores.mean()) - base
    test = significance(arms[arm], arms[against], count)
    low, high, p = (test.low, test.high, test.p) if test else (None, None, None)
    return Difference(arm, against, absolute, absolute / abs(base) if base else None, low, high, p)
