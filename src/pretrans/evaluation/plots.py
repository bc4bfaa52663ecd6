"""Plots, in the one style that all reports share."""

import io
import warnings
from collections.abc import Callable, Mapping, Sequence

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from pretrans.evaluation.comparison import MetricResult

Curve = Sequence[tuple[float, float]]
# In SVG, labels stay text, set by the browser, which has the Japanese fonts that matplotlib lacks.
STYLE = {"svg.fonttype": "none", "svg.hashsalt": "pretrans", "text.parse_math": False}


def plot(draw: Callable[[Axes], object], kind: str = "svg", height: float = 3.4) -> bytes:
    """Call `draw` on empty axes, and return the picture as a file of this `kind`: svg, png or pdf.

    The picture is 7 inches wide and `height` inches high.
    """
    with matplotlib.rc_context(STYLE), warnings.catch_warnings():  # type: ignore[arg-type]
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = Figure(figsize=(7, height), layout="constrained")
        axes, data = figure.subplots(), io.BytesIO()
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(alpha=0.25)
        axes.set_axisbelow(True)
        draw(axes)
        figure.savefig(data, format=kind, dpi=150, metadata={"Date": None} if kind == "svg" else {})
    return data.getvalue()


def seed_plot(result: MetricResult) -> str:
    """Return SVG with a row for each arm: a dot for each seed's score, and a bar at their mean."""

    def draw(axes: Axes) -> None:
        for row, score in enumerate(result.arms):
            seeds = list(score.seeds.values())
            axes.plot(seeds, [row] * len(seeds), "o", color=f"C{row}", alpha=0.7)
            axes.plot([score.mean], [row], "|", color="black", markersize=16)
        axes.set_yticks(range(len(result.arms)), [score.arm for score in result.arms])
        axes.set(xlabel=result.metric, ylim=(len(result.arms) - 0.5, -0.5))

    return plot(draw, height=1 + 0.3 * len(result.arms)).decode()


def curve_plot(curves: Mapping[str, Sequence[Curve]], x_label: str, y_label: str) -> str:
    """Return SVG with lines of (x, y) points: a colour for each arm, and a line for each seed."""

    def draw(axes: Axes) -> None:
        legend = {}
        for number, (arm, lines) in enumerate(curves.items()):
            for line in filter(None, lines):
                x, y = zip(*line, strict=True)
                (legend[arm],) = axes.plot(x, y, ".-", color=f"C{number}", linewidth=1, alpha=0.8)
        axes.legend(legend.values(), legend, frameon=False, loc="upper left", bbox_to_anchor=(1, 1))
        axes.set(xlabel=x_label, ylabel=y_label)

    return plot(draw).decode()
