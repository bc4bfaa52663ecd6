"""Plots, as SVG text."""

import io
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from pretrans.evaluation.comparison import MetricResult

Curve = Sequence[tuple[float, float]]


def seed_plot(result: MetricResult) -> str:
    with _drawing(height=1 + 0.3 * len(result.arms)) as (axes, svg):
        for row, score in enumerate(result.arms):
            seeds = list(score.seeds.values())
            axes.plot(seeds, [row] * len(seeds), "o", color=f"C{row}", alpha=0.7)
            axes.plot([score.mean], [row], "|", color="black", markersize=16)
        axes.set_yticks(range(len(result.arms)), [score.arm for score in result.arms])
        axes.set(xlabel=result.metric, ylim=(len(result.arms) - 0.5, -0.5))
    return svg.getvalue()


def curve_plot(curves: Mapping[str, Sequence[Curve]], x_label: str, y_label: str) -> str:
    """Lines of (x, y) points: a colour for each arm, and a line for each of its seeds."""
    with _drawing(height=3.4) as (axes, svg):
        legend = {}
        for number, (arm, lines) in enumerate(curves.items()):
            for line in filter(None, lines):
                x, y = zip(*line, strict=True)
                (legend[arm],) = axes.plot(x, y, ".-", color=f"C{number}", linewidth=1, alpha=0.8)
        axes.legend(legend.values(), legend, frameon=False, loc="upper left", bbox_to_anchor=(1, 1))
        axes.set(xlabel=x_label, ylabel=y_label)
    return svg.getvalue()


@contextmanager
def _drawing(height: float) -> Iterator[tuple[Axes, io.StringIO]]:
    # Labels stay text, set by the browser, which has the fonts for Japanese that matplotlib lacks.
    style = {"svg.fonttype": "none", "svg.hashsalt": "pretrans", "text.parse_math": False}
    with matplotlib.rc_context(style), warnings.catch_warnings():  # type: ignore[arg-type]
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = Figure(figsize=(7, height), layout="constrained")
        axes, svg = figure.subplots(), io.StringIO()
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(alpha=0.25)
        yield axes, svg
        figure.savefig(svg, format="svg", metadata={"Date": None})
