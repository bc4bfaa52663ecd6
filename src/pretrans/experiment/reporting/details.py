"""The parts of a report that go beyond the scores: set-up, curves, insertions and samples."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from random import Random
from typing import Any

from pretrans.evaluation.comparison import Comparison
from pretrans.evaluation.document import Block, Plot, Samples, Table
from pretrans.evaluation.plots import Curve, curve_plot
from pretrans.evaluation.tables import NOTHING, figure, headline
from pretrans.experiment.plan import Plan
from pretrans.experiment.reporting.insertions import EXPLANATION, MEASURES
from pretrans.experiment.reporting.results import text_options
from pretrans.experiment.reporting.selection import FinishedRun
from pretrans.files.lines import read_lines

SAMPLES = 8


def set_up(plan: Plan, runs: Sequence[FinishedRun]) -> Iterator[Block]:
    """Yield the data and settings of one size, and a table of its arms."""
    counts, model, decoding = plan.sample.counts, plan.settings.model, plan.settings.decoding
    yield (
        f"Of {counts['read']:,} training pairs, {counts['held_out']:,} were dropped for repeating a"
        f" dev or test sentence, {counts['empty']:,} for an empty side and {counts['long']:,} for"
        f" length. All arms draw on the same {plan.size:,} of the rest."
    )
    if plan.backend:
        yield f"Back end: {_listed(plan.backend)}."
    yield f"Model: {_listed(asdict(model))}."
    yield f"Training: {_listed(asdict(plan.training))}."
    yield f"Decoding: {_listed(asdict(decoding))}."
    yield f"Made with: {' and '.join(dict.fromkeys(_listed(r.record['software']) for r in runs))}."
    first = {run.arm: run for run in reversed(runs)}
    rows = []
    for name in dict.fromkeys(run.arm for run in runs):
        arm, owner = plan.settings.arms[name], first[name].record["arm"]
        options = text_options(arm)
        del options["level"]
        options |= asdict(arm.model).items() - asdict(model).items()
        options |= asdict(arm.decoding).items() - asdict(decoding).items()
        options |= {"same training text and models as": owner} if owner != name else {}
        cells = [arm.level, first[name].pack, _listed(asdict(arm.vocabulary))]
        rows.append([name, *cells, _listed(dict(sorted(options.items())))])
    yield Table("Arms", ["Arm", "Level", "Pack", "Vocabulary", "Options"], rows, 5)


def curves(runs: Sequence[FinishedRun]) -> Iterator[Block]:
    """Yield plots of dev BLEU and of the loss, if the back end reports them."""
    for field, label in (("dev_bleu", "Dev BLEU, with a beam of 1"), ("loss", "Training loss")):
        lines: dict[str, list[Curve]] = {}
        for run in runs:
            if points := [(point["update"], point[field]) for point in run.record["history"]]:
                lines.setdefault(run.arm, []).append(points)
        if lines:
            yield Plot(f"{label}: a line for each seed", curve_plot(lines, "Updates", label))


def insertions(runs: Sequence[FinishedRun], test: str) -> Iterator[Block]:
    """Yield a table of how much of what the rules inserted comes out, over all seeds."""
    by_arm: dict[str, list[dict[str, list[int]]]] = {}
    for run in runs:
        if counts := run.about(test).get("insertions"):
            by_arm.setdefault(run.arm, []).append(counts)
    rows = [[arm, *(_share([c[m] for c in own]) for m in MEASURES)] for arm, own in by_arm.items()]
    if rows:
        caption = f"What the rules inserted, and how much of it comes out. {EXPLANATION}"
        yield Table(caption, ["Arm", *MEASURES.values()], rows)


def literalness(thirds: Sequence[Comparison]) -> Iterator[Block]:
    """Yield a table of each arm's gain on the literal, the middle and the free pairs."""
    if thirds:
        arms = [score.arm for score in thirds[0].results[0].arms]
        yield Table(
            f"BLEU by the literalness of the pairs, and (B - A) / A against {thirds[0].baseline}",
            ["Arm", *(third.name.rpartition(", ")[2] for third in thirds)],
            [[arm, *(headline(third, arm) for third in thirds)] for arm in arms],
        )


def samples(plan: Plan, runs: Sequence[FinishedRun], number: int) -> Samples:
    """Return some sentences of the held-out set `number`, as each arm reads and translates them."""
    corpus = plan.held_out[number]
    columns = {"Source": corpus.source, "Reference": corpus.target}
    for run in runs:
        if run.planned:
            columns.setdefault(f"{run.arm} reads", run.planned.text.held_out[number].source)
        columns.setdefault(f"{run.arm} writes", run.hypotheses[corpus.name])
    rows = list(zip(*map(read_lines, columns.values()), strict=True))
    chosen = Random(0).sample(rows, min(SAMPLES, len(rows)))
    items = [list(zip(columns, row, strict=True)) for row in chosen]
    return Samples("Sample translations, drawn at random, from each arm's first seed", items)


def _share(counts: list[list[int]]) -> str:
    found, total = map(sum, zip(*counts, strict=True))
    return f"{figure(100 * found / total)} of {total // len(counts):,}" if total else NOTHING


def _listed(values: Mapping[str, Any]) -> str:
    def shown(value: Any) -> str:
        if isinstance(value, dict):
            return f"({_listed(value)})"
        return " + ".join(value) if isinstance(value, list) else str(value)

    return ", ".join(
        name if value is True else f"{name} {shown(value)}"
        for name, value in values.items()
        if value is not None and value is not False
    )
