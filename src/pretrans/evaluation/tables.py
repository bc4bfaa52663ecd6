"""A comparison, as the tables and plot of a report."""

from pretrans.evaluation.comparison import Comparison, Difference, MetricResult
from pretrans.evaluation.document import Block, Plot, Table
from pretrans.evaluation.plots import seed_plot
from pretrans.evaluation.significance import ALPHA

NOTHING = "–"
TEST_COLUMNS = ["Against", "B - A", "(B - A) / A", "95% interval", "p", "Corrected p"]
METHOD = (
    "Scores are means over seeds, ± their standard deviation. A difference is B - A, where A is"
    " the arm named under Against. Its 95% interval and p-value come from resampling both seeds"
    " and sentences. The interval and the corrected p have Bonferroni's correction for the number"
    " of rows compared in their table, except in a comparison marked as primary, which was named"
    " before the runs. * marks a corrected p under 0.05. The test needs two seeds on each side."
    " Nothing corrects for reading many tables."
)


def comparison_blocks(comparison: Comparison) -> list[Block]:
    """Return a table of all the means, then one for each metric, and a plot of the first metric."""
    if not comparison.results:
        return []
    first, *others = comparison.results
    return [
        overview(comparison),
        metric_table(first),
        Plot(f"{first.metric}: a dot for each seed, and a bar at their mean", seed_plot(first)),
        *(metric_table(result, folded=True) for result in others),
    ]


def overview(comparison: Comparison) -> Table:
    """Return a table with each arm's mean on every metric."""
    results = comparison.results
    rows = [
        [score.arm, str(len(score.seeds)), *(figure(r.arms[row].mean) for r in results)]
        for row, score in enumerate(results[0].arms)
    ]
    header = ["Arm", "Seeds", *(result.metric for result in results)]
    return Table(f"Means on {comparison.name} ({comparison.sentences:,} sentences)", header, rows)


def metric_table(result: MetricResult, folded: bool = False) -> Table:
    """Return a table of one metric, with each seed's score and each tested difference."""
    seeds = sorted({seed for score in result.arms for seed in score.seeds})
    header = ["Arm", "Mean", *(f"Seed {seed}" for seed in seeds)]
    tests = TEST_COLUMNS if result.differences else []
    rows = []
    for score in result.arms:
        spread = "" if score.deviation is None else f" ± {figure(score.deviation)}"
        cells = [score.arm, figure(score.mean) + spread]
        cells += [figure(score.seeds.get(seed)) for seed in seeds]
        own = [_cells(each) for each in result.differences if each.arm == score.arm]
        rows += [cells + each for each in own or [[""] * len(tests)]]
    direction = "" if result.higher_is_better else ", lower is better"
    caption = f"{result.metric}{direction} ({result.signature})"
    return Table(caption, header + tests, rows, folded=folded)


def headline(comparison: Comparison, arm: str) -> str:
    """Return an arm's mean on the first metric with its gain, as in "5.71 (+68.93%*)", or ""."""
    first = comparison.results[0]
    cell = next((figure(score.mean) for score in first.arms if score.arm == arm), "")
    for difference in first.differences:
        if (difference.arm, difference.against) == (arm, comparison.baseline):
            cell += f" ({percentage(difference.relative)}{star(difference)})"
    return cell


def figure(value: float | None) -> str:
    """Write a score with two decimals, or a dash if there is none."""
    return NOTHING if value is None else f"{value:.2f}"


def percentage(share: float | None) -> str:
    """Write a relative change such as 0.114 as +11.40%, or a dash if there is none."""
    return NOTHING if share is None else f"{share:+.2%}"


def star(difference: Difference) -> str:
    """Return "*" if the difference is significant, and otherwise ""."""
    return "*" if difference.p is not None and difference.p < ALPHA else ""


def _cells(difference: Difference) -> list[str]:
    against = difference.against + " (primary)" * difference.primary
    cells = [against, f"{difference.absolute:+.2f}", percentage(difference.relative)]
    if difference.p is None or difference.uncorrected_p is None:
        return [*cells, NOTHING, NOTHING, NOTHING]
    interval = f"{difference.low:+.2f} to {difference.high:+.2f}"
    return [*cells, interval, _p(difference.uncorrected_p), _p(difference.p) + star(difference)]


def _p(p: float) -> str:
    return "<0.001" if p < 0.001 else f"{p:.3f}"
