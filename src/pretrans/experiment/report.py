"""What an experiment's report says."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from random import Random
from typing import Any

from pretrans.errors import PretransError
from pretrans.evaluation.comparison import Comparison
from pretrans.evaluation.document import Block, Plot, Report, Samples, Section, Table
from pretrans.evaluation.plots import Curve, curve_plot
from pretrans.evaluation.tables import (
    METHOD,
    NOTHING,
    comparison_blocks,
    figure,
    percentage,
    star,
)
from pretrans.experiment.plan import Plan, PlannedRun
from pretrans.experiment.results import Results
from pretrans.experiment.scheduler import failure
from pretrans.experiment.scoring import comparisons
from pretrans.experiment.versions import installed
from pretrans.files.lines import read_lines

SAMPLES = 8
FIELDS = {"BLEU": "bleu", "chrF": "chrf", "TER": "ter", "tokenised BLEU": "tokenised_bleu"}
OPTIONS = ("fit", "rare", "shuffle", "lexicon_pairs", "hints", "swaps", "swap_alike")


@dataclass(frozen=True)
class Outcome:
    plan: Plan
    finished: list[PlannedRun]
    missing: list[dict[str, Any]]
    comparisons: list[Comparison]
    """The dev set's comes last."""


def build_report(plans: Sequence[Plan], results: Results) -> Report:
    """Only runs made from the configuration's present text and settings count."""
    outcomes = [_outcome(plan, results) for plan in plans]
    scored = [outcome for outcome in outcomes if outcome.finished]
    if not scored:
        raise PretransError(
            f"{results.output} has no finished run with the present text and settings,"
            " so no report was written"
        )
    sections = [Section("Summary", [*_summary(outcomes), METHOD])]
    for outcome in scored:
        size = f"{outcome.plan.size:,} pairs"
        for number, comparison in enumerate(outcome.comparisons):
            blocks = [*comparison_blocks(comparison), _samples(outcome, number, results)]
            role = " (chose the checkpoints)" * (comparison is outcome.comparisons[-1])
            sections.append(Section(f"{comparison.name}{role}, {size}", blocks))
        training = [*_set_up(outcome), *_curves(outcome, results)]
        sections.append(Section(f"Training on {size}", training))
    title = f"Pretranslation experiment: {plans[0].configuration.name}"
    return Report(title, sections, _data(outcomes, results))


def _outcome(plan: Plan, results: Results) -> Outcome:
    finished, missing = [], []
    begun = plan.begun or plan.size in results.sizes()  # or its text need not be prepared
    for name in plan.setting.arms:
        for number, seed in enumerate(plan.configuration.outline.seeds):
            run = plan.runs(name)[number] if begun else None
            if run and results.finished(run):
                finished.append(run)
            else:
                reason = failure(plan.folder(run)) if run else None
                missing.append({"arm": name, "size": plan.size, "seed": seed, "failure": reason})
    found = comparisons(plan, finished, results) if finished else []
    return Outcome(plan, finished, missing, found)


def _summary(outcomes: Sequence[Outcome]) -> Iterator[Block]:
    missing = [entry for outcome in outcomes for entry in outcome.missing]
    done = sum(len(outcome.finished) for outcome in outcomes)
    yield f"{done} of {done + len(missing)} runs are finished."
    if missing:
        seeds: dict[tuple[str, str, str], list[str]] = {}
        for entry in missing:
            state = f"failed: {entry['failure']}" if entry["failure"] else "not run"
            seeds.setdefault((entry["arm"], f"{entry['size']:,}", state), []).append(
                str(entry["seed"])
            )
        rows = [[arm, size, ", ".join(own), state] for (arm, size, state), own in seeds.items()]
        yield Table("Runs that are in no mean", ["Arm", "Pairs", "Seeds", "State"], rows, 4)
    scored = [outcome for outcome in outcomes if outcome.finished]
    arms = dict.fromkeys(run.text.name for outcome in scored for run in outcome.finished)
    names = [comparison.name for comparison in scored[0].comparisons]
    for number, name in enumerate(names[:-1] or names):
        yield Table(
            f"BLEU on {name}, and (B - A) / A against {scored[0].plan.baseline}",
            ["Arm", *(f"{outcome.plan.size:,} pairs" for outcome in scored)],
            [[arm, *(_headline(o.comparisons[number], arm) for o in scored)] for arm in arms],
        )


def _headline(comparison: Comparison, arm: str) -> str:
    bleu = comparison.results[0]
    cell = next((figure(score.mean) for score in bleu.arms if score.arm == arm), NOTHING)
    for difference in bleu.differences:
        if (difference.arm, difference.against) == (arm, comparison.baseline):
            cell += f" ({percentage(difference.relative)}{star(difference)})"
    return cell


def _set_up(outcome: Outcome) -> Iterator[Block]:
    plan = outcome.plan
    counts = plan.sample.counts
    yield (
        f"Of {counts['read']:,} training pairs, {counts['held_out']:,} were dropped for repeating a"
        f" dev or test sentence, {counts['empty']:,} for an empty side and {counts['long']:,} for"
        f" length. All arms share the same {plan.size:,} of the rest."
    )
    yield f"Model: {_listed(asdict(plan.setting.model))}."
    yield f"Training: {_listed(asdict(plan.training))}."
    yield f"Decoding: {_listed(asdict(plan.configuration.outline.decoding))}."
    rows = []
    texts = {run.text.name: run.text for run in outcome.finished}
    for name, text in texts.items():
        arm = text.arm
        options = {option: getattr(arm, option) for option in OPTIONS if getattr(arm, option)}
        options["glossary"] = " + ".join(Path(path).name for path in arm.glossary) or None
        key = plan.runs(name)[0].key
        twin = next(other for other in texts if plan.runs(other)[0].key == key)
        options |= {"same training text and models as": twin} if twin != name else {}
        vocabulary = _listed(asdict(arm.vocabulary))
        rows.append([name, arm.level, text.pack_version, arm.mode, vocabulary, _listed(options)])
    yield Table("Arms", ["Arm", "Level", "Pack", "Mode", "Vocabulary", "Options"], rows, 6)


def _listed(values: dict[str, Any]) -> str:
    return ", ".join(
        name if value is True else f"{name} {value}"
        for name, value in values.items()
        if value is not None and value is not False
    )


def _curves(outcome: Outcome, results: Results) -> Iterator[Block]:
    for field, label in (("dev_bleu", "Dev BLEU, with a beam of 1"), ("loss", "Training loss")):
        curves: dict[str, list[Curve]] = {}
        for run in outcome.finished:
            points = [(point["update"], point[field]) for point in results.record(run)["history"]]
            curves.setdefault(run.text.name, []).append(points)
        yield Plot(f"{label}: a line for each seed", curve_plot(curves, "Updates", label))


def _samples(outcome: Outcome, number: int, results: Results) -> Samples:
    corpus = outcome.plan.held_out[number]
    columns = {"Source": corpus.source, "Reference": corpus.target}
    for run in outcome.finished:
        if (label := f"{run.text.name} reads") not in columns:
            columns[label] = run.text.held_out[number].source
            columns[f"{run.text.name} writes"] = results.hypotheses(run, corpus.name)
    rows = list(zip(*map(read_lines, columns.values()), strict=True))
    chosen = Random(0).sample(rows, min(SAMPLES, len(rows)))
    items = [list(zip(columns, row, strict=True)) for row in chosen]
    return Samples("Sample translations, drawn at random, from each arm's first seed", items)


def _data(outcomes: Sequence[Outcome], results: Results) -> dict[str, Any]:
    data: dict[str, Any] = {"runs": [], "dev_runs": [], "missing": [], "sizes": []}
    for outcome in outcomes:
        for comparison in outcome.comparisons:
            kind = "dev_runs" if comparison is outcome.comparisons[-1] else "runs"
            data[kind] += [_entry(run, comparison, results) for run in outcome.finished]
        data["missing"] += outcome.missing
        compared = [asdict(comparison) for comparison in outcome.comparisons]
        size = {"size": outcome.plan.size, "pairs": outcome.plan.sample.counts}
        data["sizes"].append(size | {"comparisons": compared})
    return data | {"software": installed("pretrans", "sacrebleu")}


def _entry(run: PlannedRun, comparison: Comparison, results: Results) -> dict[str, Any]:
    scores = {
        FIELDS[result.metric]: score.seeds[run.seed]
        for result in comparison.results
        for score in result.arms
        if result.metric in FIELDS and score.arm == run.text.name
    }
    path = results.hypotheses(run, comparison.name).relative_to(results.output)
    return {
        "arm": run.text.name,
        "size": run.size,
        "seed": run.seed,
        "test": comparison.name,
        **scores,
        "hypotheses": path.as_posix(),
        "pack": run.text.pack_version,
        "update": results.record(run)["chosen_update"],
    }
