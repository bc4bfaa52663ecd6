"""An experiment's report: what each size's runs scored, as sections and as results.json."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from pretrans.errors import PretransError
from pretrans.evaluation.comparison import Comparison
from pretrans.evaluation.document import Block, Report, Section, Table
from pretrans.evaluation.tables import METHOD, NOTHING, comparison_blocks, headline
from pretrans.experiment.plan import Plan
from pretrans.experiment.reporting import details
from pretrans.experiment.reporting.results import Results
from pretrans.experiment.reporting.scoring import comparisons, comparisons_by_literalness
from pretrans.experiment.reporting.selection import FinishedRun, finished_runs
from pretrans.experiment.training.scheduler import failure
from pretrans.experiment.versions import installed

FIELDS = {
    "BLEU": "bleu",
    "chrF": "chrf",
    "TER": "ter",
    "tokenised BLEU": "tokenised_bleu",
    "length ratio": "length_ratio",
}


@dataclass(frozen=True)
class ScoredSize:
    """The runs of one size, and how they compare."""

    plan: Plan
    finished: list[FinishedRun]
    missing: list[dict[str, Any]]
    comparisons: list[Comparison]
    """The dev set's comes last."""
    by_literalness: list[list[Comparison]]
    """For each held-out set, its thirds, if its pairs have scores."""


def build_report(plans: Sequence[Plan], results: Results) -> Report:
    """Return the report of the finished runs. Raises PretransError if there is none."""
    sizes = [_scored(plan, results) for plan in plans]
    if not (scored := [size for size in sizes if size.finished]):
        raise PretransError(
            f"{results.output} has no finished run with these corpora and settings,"
            " so no report was written"
        )
    sections = [Section("Summary", [*_progress(sizes), *_headlines(scored), METHOD])]
    for size in scored:
        plan, pairs = size.plan, f"{size.plan.size:,} pairs"
        for number, comparison in enumerate(size.comparisons):
            blocks = [
                *comparison_blocks(comparison),
                *details.insertions(size.finished, comparison.name),
                *details.literalness(size.by_literalness[number]),
                details.samples(plan, size.finished, number),
            ]
            role = " (chose the checkpoints)" * (comparison is size.comparisons[-1])
            sections.append(Section(f"{comparison.name}{role}, {pairs}", blocks))
        training = [*details.set_up(plan, size.finished), *details.curves(size.finished)]
        sections.append(Section(f"Training on {pairs}", training))
    title = f"Pretranslation experiment: {plans[0].configuration.name}"
    return Report(title, sections, _data(sizes, results))


def _scored(plan: Plan, results: Results) -> ScoredSize:
    finished, missing = [], []
    begun = plan.begun or plan.size in results.sizes()  # or its text need not be prepared
    for name in plan.settings.arms:
        own = finished_runs(plan, name, results) if begun else []
        finished += own
        for number, seed in enumerate(plan.configuration.top.seeds):
            if all(run.seed != seed for run in own):
                reason = failure(plan.folder(plan.runs(name)[number])) if begun else None
                missing.append({"arm": name, "size": plan.size, "seed": seed, "failure": reason})
    if not finished:
        return ScoredSize(plan, [], missing, [], [])
    thirds = [comparisons_by_literalness(plan, corpus, finished) for corpus in plan.held_out]
    return ScoredSize(plan, finished, missing, comparisons(plan, finished), thirds)


def _progress(sizes: Sequence[ScoredSize]) -> list[Block]:
    missing = [entry for size in sizes for entry in size.missing]
    finished = [run for size in sizes for run in size.finished]
    packs = ", ".join(dict.fromkeys(run.pack for run in finished))
    blocks: list[Block] = [
        f"{len(finished)} of {len(finished) + len(missing)} runs are finished. Packs: {packs}."
    ]
    earlier = [(size.plan.size, run) for size in sizes for run in size.finished if not run.planned]
    if earlier:
        caption = "Runs of an earlier pack or version of pretrans, which `run` would train again"
        made = dict.fromkeys((run.arm, f"{size:,}", run.pack) for size, run in earlier)
        blocks.append(Table(caption, ["Arm", "Pairs", "Made with"], list(made), 3))
    if missing:
        seeds: dict[tuple[str, str, str], list[str]] = {}
        for entry in missing:
            state = f"failed: {entry['failure']}" if entry["failure"] else "not run"
            key = entry["arm"], f"{entry['size']:,}", state
            seeds.setdefault(key, []).append(str(entry["seed"]))
        rows = [[arm, size, ", ".join(own), state] for (arm, size, state), own in seeds.items()]
        blocks.append(
            Table("Runs that are in no mean", ["Arm", "Pairs", "Seeds", "State"], rows, 4)
        )
    return blocks


def _headlines(sizes: Sequence[ScoredSize]) -> list[Block]:
    """BLEU on each test set, or on the dev set if there is no other."""
    names = [comparison.name for comparison in sizes[0].comparisons]
    blocks: list[Block] = []
    for number, name in enumerate(names[:-1] or names):
        compared = [size.comparisons[number] for size in sizes]
        arms = dict.fromkeys(score.arm for each in compared for score in each.results[0].arms)
        blocks.append(
            Table(
                f"BLEU on {name}, and (B - A) / A against {sizes[0].plan.baseline}",
                ["Arm", *(f"{size.plan.size:,} pairs" for size in sizes)],
                [[arm, *(headline(each, arm) or NOTHING for each in compared)] for arm in arms],
            )
        )
    return blocks


def _data(sizes: Sequence[ScoredSize], results: Results) -> dict[str, Any]:
    data: dict[str, Any] = {"runs": [], "dev_runs": [], "missing": [], "sizes": []}
    for size in sizes:
        for comparison in size.comparisons:
            kind = "dev_runs" if comparison is size.comparisons[-1] else "runs"
            data[kind] += [_row(run, comparison, results) for run in size.finished]
        data["missing"] += size.missing
        data["sizes"].append(
            {
                "size": size.plan.size,
                "pairs": size.plan.sample.counts,
                "comparisons": [asdict(comparison) for comparison in size.comparisons],
                "by_literalness": [asdict(one) for each in size.by_literalness for one in each],
            }
        )
    return data | {"software": installed("pretrans", "sacrebleu")}


def _row(run: FinishedRun, comparison: Comparison, results: Results) -> dict[str, Any]:
    scores = {
        FIELDS[result.metric]: score.seeds[run.seed]
        for result in comparison.results
        for score in result.arms
        if result.metric in FIELDS and score.arm == run.arm
    }
    return {
        "arm": run.arm,
        "size": run.record["size"],
        "seed": run.seed,
        "test": comparison.name,
        **scores,
        "hypotheses": run.hypotheses[comparison.name].relative_to(results.output).as_posix(),
        "pack": run.pack,
        "update": run.record["chosen_update"],
        "insertions": run.about(comparison.name).get("insertions"),
    }
