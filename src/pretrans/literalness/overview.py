"""What a split looks like: a plot of its scores, and a page of examples."""

import random
from collections import Counter
from pathlib import Path

import numpy as np

from pretrans.evaluation.document import Block, Plot, Report, Section, Table
from pretrans.evaluation.writers import html
from pretrans.files.access import writing, writing_text
from pretrans.literalness import figures
from pretrans.literalness.bitext import Bitext
from pretrans.literalness.ranking import Ranking

PAGE, PLOT = "examples.html", "scores.png"
SHOWN = 12  # pairs in each group
LONGEST = 1000  # characters of a sentence


def write_overview(
    bitext: Bitext, ranking: Ranking, sets: list[str], sizes: dict[str, int], folder: Path
) -> None:
    masks = {name: np.array([one == name for one in sets]) for name in figures.COLOURS}
    figure = figures.histogram({name: ranking.scores[mask] for name, mask in masks.items()})
    with writing(folder / PLOT) as image:
        image.write(figures.image(figure, "png"))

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
    rows = bitext.pick(at for group in groups.values() for shown in group.values() for at in shown)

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
        Plot("Scores", figures.image(figure, "svg").decode()),
    ]
    sections = [Section("Sets", summary)]
    for title, group in groups.items():
        if blocks := [examples(name, shown) for name, shown in group.items() if shown]:
            sections.append(Section(title, blocks))
    with writing_text(folder / PAGE) as page:
        page.write(html(Report(f"Literalness of {Path(bitext.name).name}", sections)))
