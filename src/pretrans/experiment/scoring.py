"""The finished runs of one size, scored and compared on each held-out set."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pretrans.evaluation.comparison import Comparison, Run, compare
from pretrans.evaluation.metrics import Array, Metric, bleu, chrf, ter, tokenised_bleu
from pretrans.experiment.accuracy import frequency_metrics, item_metrics, words
from pretrans.experiment.plan import Plan, PlannedRun
from pretrans.experiment.results import Results
from pretrans.experiment.store import Store
from pretrans.files.lines import read_lines


@dataclass(frozen=True)
class Stored:
    """A metric whose statistics are kept in the work folder. TER's take seconds for each run."""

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
        folder = self.store.step(
            "scores",
            [self.name, self.signature, hypotheses, references],
            lambda to: np.save(to / "rows.npy", self.metric.statistics(hypotheses, references, ())),
        )
        rows: Array = np.load(folder / "rows.npy")
        return rows

    def scores(self, totals: Array) -> Array:
        return self.metric.scores(totals)


def comparisons(plan: Plan, runs: Sequence[PlannedRun], results: Results) -> list[Comparison]:
    seen = Counter(word for line in read_lines(plan.sample.train.target) for word in words(line))
    also = [(name, arm.like) for name, arm in plan.setting.arms.items() if arm.like]
    language = plan.configuration.outline.target
    usual = bleu(language), chrf(), ter(language), tokenised_bleu(language)
    standard = [Stored(each, plan.store) for each in usual]
    found = []
    for corpus in plan.held_out:
        references = list(read_lines(corpus.target))
        metrics = [*standard, *item_metrics(references), *frequency_metrics(references, seen)]
        translated = [
            Run(run.text.name, run.seed, list(read_lines(results.hypotheses(run, corpus.name))))
            for run in runs
        ]
        found.append(
            compare(corpus.name, references, translated, metrics, plan.baseline, also=also)
        )
    return found
