"""The report on trained models: their quality, and what the style token does to their output."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from statistics import mean
from typing import Any

from pretrans.errors import PretransError
from pretrans.evaluation.comparison import Comparison, Run, compare
from pretrans.evaluation.document import Block, Plot, Report, Samples, Section, Table
from pretrans.evaluation.metrics import Metric, bleu, chrf
from pretrans.evaluation.plots import curve_plot
from pretrans.evaluation.tables import METHOD, comparison_blocks, overview, star
from pretrans.literalness.corpus.languages import main_language
from pretrans.literalness.models.record import TrainingRecord
from pretrans.literalness.reports.rewording import LearntDictionary, rewording_metrics
from pretrans.literalness.reports.systems import StyleTestSet, arm_name

SAMPLES = 8  # test sentences on the HTML page


def text_metrics(
    test: StyleTestSet, training: Iterable[tuple[str, str]], tokenize: str | None = None
) -> list[Metric]:
    """Return BLEU and chrF and, if there are `training` pairs to learn from, the rewording rates.

    `tokenize` names BLEU's tokeniser; by default it suits the references' language.
    """
    dictionary = LearntDictionary(training)
    quality = [bleu(main_language(test.references) or "", tokenize), chrf()]
    return quality + (rewording_metrics(dictionary) if dictionary.size else [])


def style_report(
    test: StyleTestSet,
    runs: Sequence[Run],
    records: Sequence[TrainingRecord],
    metrics: Sequence[Metric],
    baseline: str | None = None,
) -> Report:
    """Compare each arm with `baseline`, and each model's two forced styles with each other.

    The default baseline is the first model trained by that method, or else the first run.
    """
    arms = list(dict.fromkeys(run.arm for run in runs))
    plain = [record.name for record in records if record.settings.method == "baseline"]
    baseline = baseline or [*plain, *arms][0]
    if baseline not in arms:
        raise PretransError(f"--baseline {baseline} is none of: {'; '.join(arms)}")
    forced = {arm: (arm_name(arm, "non-literal"), arm_name(arm, "literal")) for arm in arms}
    forced = {arm: both for arm, both in forced.items() if set(both) <= set(arms)}
    changed = {arm: _changed_share(runs, *both) for arm, both in forced.items()}
    subsets: dict[str, Sequence[int]] = {"the whole test set": range(len(test.sources))}
    if test.non_literal:
        subsets["the pairs labelled non-literal"] = test.non_literal
    half = len(test.references) // 2
    trivial = [
        Run("a copy of the source", 1, test.sources),
        Run("another sentence's reference", 1, test.references[half:] + test.references[:half]),
        Run("the reference itself", 1, test.references),
    ]
    sections = []
    data: dict[str, Any] = {"comparisons": [], "trivial": [], "changed_by_style": changed}
    for name, rows in subsets.items():
        real, bounds = (
            compare(
                name,
                [test.references[at] for at in rows],
                [Run(run.arm, run.seed, [run.hypotheses[at] for at in rows]) for run in group],
                metrics,
                baseline,
                sources=[test.sources[at] for at in rows],
                also=list(forced.values()),
            )
            for group in (runs, trivial)
        )
        means, *details = comparison_blocks(real)
        table = overview(bounds)
        beside = [Table("For scale", table.header, table.rows), *_token_effect(real, forced)]
        sections.append(Section(f"On {name}", [means, *beside, *details]))
        data["comparisons"].append(asdict(real))
        data["trivial"].append(asdict(bounds))
    if changed:
        shares = [[name, f"{share:.1%}"] for name, share in changed.items()]
        table = Table("Translations that differ between the two styles", ["Arm", "Share"], shares)
        sections.append(Section("How often the token matters", [table]))
    data["losses"] = [
        {"arm": record.name, "seed": record.settings.seed, "losses": record.losses}
        for record in records
    ]
    first_seeds = [next(run for run in runs if run.arm == arm) for arm in arms]
    if test.examples:
        sections.append(Section("Examples, by each arm's first seed", _examples(test, first_seeds)))
    sections.append(
        Section("Training and samples", [*_curves(records), _samples(test, first_seeds)])
    )
    return Report("Training on literalness", [*sections, Section("Method", [METHOD])], data)


def _token_effect(comparison: Comparison, forced: dict[str, tuple[str, str]]) -> list[Table]:
    def cell(differences: Iterable[Any], both: tuple[str, str]) -> str:
        one = next(each for each in differences if (each.arm, each.against) == both)
        interval = "" if one.low is None else f" ({one.low:+.2f} to {one.high:+.2f}){star(one)}"
        return f"{one.absolute:+.2f}{interval}"

    results = comparison.results
    rows = [[arm, *(cell(r.differences, both) for r in results)] for arm, both in forced.items()]
    caption = "Forced non-literal minus forced literal, with 95% intervals"
    return [Table(caption, ["Arm", *(result.metric for result in results)], rows)] if rows else []


def _changed_share(runs: Sequence[Run], one: str, other: str) -> float:
    outputs = [
        [line for run in runs if run.arm == arm for line in run.hypotheses] for arm in (one, other)
    ]
    return float(mean(map(str.__ne__, *outputs)))


def _curves(records: Sequence[TrainingRecord]) -> list[Block]:
    curves: dict[str, list[list[tuple[float, float]]]] = {}
    for record in records:
        curves.setdefault(record.name, []).append([*enumerate(record.losses, 1)])
    caption = "Loss after each epoch, on the dev set if one was used"
    return [Plot(caption, curve_plot(curves, "epoch", "loss per token"))] if curves else []


def _examples(test: StyleTestSet, runs: Sequence[Run]) -> list[Block]:
    tables: list[Block] = []
    for at, source in enumerate(test.examples, len(test.sources)):
        rows = [[run.arm, run.hypotheses[at]] for run in runs if at < len(run.hypotheses)]
        tables.append(Table(source, ["Arm", "Translation"], rows, text_columns=2))
    return tables


def _samples(test: StyleTestSet, runs: Sequence[Run]) -> Samples:
    rows = test.non_literal or range(len(test.sources))
    outputs: dict[str, Sequence[str]] = {"source": test.sources, "reference": test.references}
    outputs |= {run.arm: run.hypotheses for run in runs}
    shown = rows[:: max(1, len(rows) // SAMPLES)][:SAMPLES]
    items = [[(name, lines[at]) for name, lines in outputs.items()] for at in shown]
    return Samples("Translations by each arm's first seed", items)
