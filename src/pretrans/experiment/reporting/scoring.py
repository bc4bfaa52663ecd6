"""The finished runs of one size, scored and compared on each held-out set."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from pretrans.batch.parallel import in_batches, map_batches
from pretrans.errors import PretransError
from pretrans.evaluation import metrics
from pretrans.evaluation.comparison import Comparison, Run, compare
from pretrans.evaluation.metrics import Array, Metric
from pretrans.experiment.plan import Plan
from pretrans.experiment.reporting.accuracy import frequency_metrics, item_metrics, words
from pretrans.experiment.reporting.selection import FinishedRun
from pretrans.experiment.store import Store
from pretrans.experiment.text.literal import by_literalness, scores_of
from pretrans.experiment.text.sample import PairFiles
from pretrans.files.lines import read_lines

THIRDS = ("most literal third", "middle third", "freest third")
SCORED_AT_ONCE = 25  # sentences


@dataclass(frozen=True)
class StoredMetric:
    """A metric whose statistics are kept in the work folder.

    TER's take seconds for each run, and are worked out on every core.
    """

    metric: Metric
    store: Store

    @property
    def name(self) -> str:
        return self.metric.name

    @property
    def signature(self) -> str:
        return self.metric.signature

    @property
    def higher_is_better(self) -> bool:
        return self.metric.higher_is_better

    def statistics(
        self, hypotheses: Sequence[str], references: Sequence[str], sources: Sequence[str]
    ) -> Array:
        def make(folder: Path) -> None:
            batches = in_batches(zip(hypotheses, references, strict=True), SCORED_AT_ONCE)
            parts = map_batches(partial(_statistics, self.metric), batches)
            np.save(folder / "rows.npy", np.concatenate(list(parts)))

        inputs = [self.name, self.signature, hypotheses, references]
        rows: Array = np.load(self.store.step("scores", inputs, make) / "rows.npy")
        return rows

    def scores(self, totals: Array) -> Array:
        return self.metric.scores(totals)


def _statistics(metric: Metric, pairs: list[tuple[str, str]]) -> Array:
    hypotheses, references = zip(*pairs, strict=True)
    return metric.statistics(hypotheses, references, ())


def comparisons(plan: Plan, runs: Sequence[FinishedRun]) -> list[Comparison]:
    """Return every metric for every arm on each held-out set, the dev set last."""
    seen = Counter(word for line in read_lines(plan.sample.train.target) for word in words(line))
    language = plan.configuration.top.target
    usual = metrics.bleu(language), metrics.chrf(), metrics.ter(language)
    stored = [StoredMetric(each, plan.store) for each in (*usual, metrics.tokenised_bleu(language))]
    found = []
    for corpus in plan.held_out:
        references = list(read_lines(corpus.target))
        shares = [*item_metrics(references), *frequency_metrics(references, seen)]
        found.append(
            compare(
                corpus.name,
                references,
                _translations(plan, corpus, runs),
                [*stored, metrics.length_ratio(language), *shares],
                plan.baseline,
                also=[(name, arm.like) for name, arm in plan.settings.arms.items() if arm.like],
                primary=plan.configuration.primary,
            )
        )
    return found


def comparisons_by_literalness(
    plan: Plan, corpus: PairFiles, runs: Sequence[FinishedRun]
) -> list[Comparison]:
    """Return BLEU on each third of a held-out set by literalness, if its pairs have scores."""
    files = plan.configuration.scores
    ranked = by_literalness((files and scores_of(corpus, files)) or [])
    if len(ranked) < len(THIRDS):
        return []
    references, whole = list(read_lines(corpus.target)), _translations(plan, corpus, runs)
    bleu = metrics.bleu(plan.configuration.top.target)
    return [
        compare(
            f"{corpus.name}, {name}",
            [references[number] for number in third],
            [Run(run.arm, run.seed, [run.hypotheses[number] for number in third]) for run in whole],
            [bleu],
            plan.baseline,
        )
        for name, third in zip(THIRDS, np.array_split(ranked, len(THIRDS)), strict=True)
    ]


def _translations(plan: Plan, corpus: PairFiles, runs: Sequence[FinishedRun]) -> list[Run]:
    """The runs' translations of a held-out set, then those that were made elsewhere."""
    found = [Run(run.arm, run.seed, list(read_lines(run.hypotheses[corpus.name]))) for run in runs]
    for system, tests in plan.configuration.translations.items():
        for seed, path in enumerate(tests.get(corpus.name, ()), 1):
            found.append(Run(system, seed, list(read_lines(path))))
    return found


def check_outside_translations(plan: Plan) -> None:
    """Raise PretransError if a translation made elsewhere has not a line for each sentence."""
    lengths = {corpus.name: sum(1 for _ in corpus.read()) for corpus in plan.held_out}
    for tests in plan.configuration.translations.values():
        for test, paths in tests.items():
            for path in paths:
                if (lines := sum(1 for _ in read_lines(path))) != lengths[test]:
                    message = f"this has {lines} lines, but {test} has {lengths[test]}"
                    raise PretransError(message, path)
