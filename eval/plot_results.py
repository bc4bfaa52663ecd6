"""Draw the README's plot: BLEU by arm, from the results of some experiments.

python eval/plot_results.py docs/results.png TITLE RESULTS.json TEST [TITLE RESULTS.json TEST ...]
"""

import json
import sys
from pathlib import Path
from statistics import mean

from matplotlib.axes import Axes

from pretrans.evaluation.plots import plot

ARMS = {
    "C0": ("no pretranslation (C0)", "#9aa3ad"),
    "C4": ("nouns, names and numbers (C4)", "#7fb2dc"),
    "best": ("all content words, with slots (best)", "#1f5fa8"),
}
BAR_WIDTH = 0.27

Scores = dict[str, list[float]]
"""Each arm's BLEU with each seed."""


def read_groups(title: str, results: str, test: str) -> dict[str, Scores]:
    """Return the scores on `test` at each size of one experiment, under a label for the axis."""
    groups: dict[str, Scores] = {}
    for run in json.loads(Path(results).read_bytes())["runs"]:
        if run["test"] == test and run["arm"] in ARMS:
            scores = groups.setdefault(f"{title}\n{run['size']:,} pairs", {})
            scores.setdefault(run["arm"], []).append(run["bleu"])
    return groups


def draw(axes: Axes, groups: dict[str, Scores]) -> None:
    """Draw a bar for each arm's mean and a dot for each seed, with the gain over C0 above."""
    bars = {}
    for place, scores in enumerate(groups.values()):
        for number, (arm, seeds) in enumerate(scores.items()):
            label, colour = ARMS[arm]
            x = place + (number - (len(scores) - 1) / 2) * BAR_WIDTH
            bars[label] = axes.bar(x, mean(seeds), BAR_WIDTH * 0.92, color=colour)
            axes.plot([x] * len(seeds), seeds, ".", color="black", markersize=3)
            if arm != "C0":
                gain = f"{mean(seeds) / mean(scores['C0']) - 1:+.0%}"
                top = x, max(seeds)
                axes.annotate(gain, top, (0, 3), textcoords="offset points", ha="center", size=8)
    axes.set_xticks(range(len(groups)), groups)
    axes.set_ylabel("BLEU")
    axes.margins(y=0.1)
    axes.grid(False, axis="x")
    axes.legend(bars.values(), bars, frameon=False, loc="lower left", bbox_to_anchor=(0, 1))


if __name__ == "__main__":
    output, *given = sys.argv[1:]
    found: dict[str, Scores] = {}
    for at in range(0, len(given), 3):
        found |= read_groups(*given[at : at + 3])
    Path(output).write_bytes(plot(lambda axes: draw(axes, found), "png"))
