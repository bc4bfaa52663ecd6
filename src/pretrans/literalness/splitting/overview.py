"""What a split looks like: a plot of its scores, and a page of examples."""

import random
from collections import Counter
from functools import partial
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes

from pretrans.evaluation.document import Block, Plot, Report, Section, Table
from pretrans.evaluation.plots import plot
from pretrans.evaluation.writers import html
from pretrans.files.access import writing, writing_text
from pretrans.literalness.arrays import Doubles
from pretrans.literalness.corpus.bitext import Bitext
from pretrans.literalness.corpus.ranking import Ranking

PAGE, PLOT = "examples.html", "scores.png"
SHOWN = 12  # pairs in each group
COLOURS = {"literal": "C0", "non-literal": "C1", "noisy": "0.6"}
LONGEST = 1000  # characters of a sentence


def write_overview(
    bitext: Bitext, ranking: Ranking, sets: list[str], sizes: dict[str, int], folder: Path
) -> None:
    """Write the plot and the page to `folder`. `sets` names the set of each row."""
    masks = {name: np.array([one == name for one in sets]) for name in COLOURS}
    histogram = partial(_draw_histogram, {name: ranking.scores[masks[name]] for name in COLOURS})
    with writing(folder / PLOT) as image:
        image.write(plot(histogram, "png"))

    def some(rows: list[int]) -> list[int]:
        return sorted(random.Random(0).sample(rows, min(SHOWN, len(rows))))

    free, literal = (ranking.order(masks[name]).tolist() for name in ("non-literal", "literal"))
    reasons = Counter(filter(None, ranking.noise))
    groups = {
        "Non-literal": {"The highest scores": free[:SHOWN], "At random": some(free[SHOWN:])},
        "Literal": {
            "Just under the cut": literal[:SHOWN],
            "At random": some(literal[SHOWN:]),
        },
        "Noisy": {
            f"{reason}, at random": some(
                [i for i, one in enumerate(ranking.noise) if one == reason]
            )
            for reason, _ in reasons.most_common(SHOWN)
        },
    }
    rows = bitext.rows_at(
        at for group in groups.values() for shown in group.values() for at in shown
    )

    def examples(caption: str, shown: list[int]) -> Table:
        cells = [
            [str(row.line), f"{ranking.scores[at]:.3f}", row.source[:LONGEST], row.target[:LONGEST]]
            for at in shown
            for row in [rows[at]]
        ]
        return Table(caption, ["Line", "Score", "Source", "Target"], cells, text_columns=4)

    counts = sizes | {f"noisy: {reason}": count for reason, count in reasons.most_common()}
    table = [[name, f"{count:,}", f"{count / len(sets):.1%}"] for name, count in counts.items()]
    summary: list[Block] = [
        Table(f"{len(sets):,} pairs", ["Set", "Pairs", "Share"], table),
        Plot("Scores", plot(histogram).decode()),
    ]
    sections = [Section("Sets", summary)]
    for title, group in groups.items():
        if blocks := [examples(name, shown) for name, shown in group.items() if shown]:
            sections.append(Section(title, blocks))
    with writing_text(folder / PAGE) as page:
        page.write(html(Report(f"Literalness of {Path(bitext.name).name}", sections)))


def _draw_histogram(scores: dict[str, Doubles], axes: Axes) -> None:
    """The sets stacked. The outermost bars take in the few scores that lie far out."""
    low, high = np.quantile(np.concatenate(list(scores.values())), [0.001, 0.995])
    axes.hist(
        [own.clip(low, high) for own in scores.values()],
        bins=60,
        stacked=True,
        color=[COLOURS[name] for name in scores],
        label=[f"{name} ({len(own):,})" for name, own in scores.items()],
    )
    axes.set(xlabel="score (higher is less literal)", ylabel="pairs")
    axes.legend(frameon=False)
