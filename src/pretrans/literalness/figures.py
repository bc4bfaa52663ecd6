"""The plot of a split's scores, and that of top-N precision."""

import io
from collections.abc import Mapping, Sequence

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from pretrans.literalness.arrays import Doubles

FORMATS = ("png", "svg", "pdf")
COLOURS = {"literal": "C0", "non-literal": "C1", "noisy": "0.6"}


def histogram(scores: Mapping[str, Doubles]) -> Figure:
    """The sets stacked. The outermost bars take in the few scores that lie far out."""
    figure, axes = _figure("score (higher is less literal)", "pairs")
    everything = np.concatenate([scores[name] for name in COLOURS])
    low, high = np.quantile(everything, [0.001, 0.995])
    axes.hist(
        [scores[name].clip(low, high) for name in COLOURS],
        bins=60,
        stacked=True,
        color=list(COLOURS.values()),
        label=[f"{name} ({len(scores[name]):,})" for name in COLOURS],
    )
    axes.legend(frameon=False)
    return figure


def precision_plot(curves: Mapping[str, Sequence[float]], random: float | None) -> Figure:
    figure, axes = _figure("N", "non-literal among the top N")
    lines = {name: axes.plot(range(1, len(one) + 1), one)[0] for name, one in curves.items()}
    if random is not None:
        lines["random pairs"] = axes.axhline(random, color="black", linestyle=":")
    axes.set_ylim(0, 1.02)
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    with matplotlib.rc_context({"text.parse_math": False}):
        axes.legend(lines.values(), lines, frameon=False)
    return figure


def image(figure: Figure, kind: str) -> bytes:
    data = io.BytesIO()
    figure.savefig(data, format=kind, dpi=150)
    return data.getvalue()


def _figure(x_label: str, y_label: str) -> tuple[Figure, Axes]:
    figure = Figure(figsize=(7, 3.6), layout="constrained")
    axes = figure.subplots()
    axes.spines[["top", "right"]].set_visible(False)
    axes.set(xlabel=x_label, ylabel=y_label)
    return figure, axes
