"""The chart of a conjecture: where its cases lie, beside the cases that its hypothesis leaves out."""

import numpy as np
from matplotlib.figure import Figure

from nimatlas.claims.pictures import ScatterPicture
from nimatlas.reporting.charts.figures import INK, heading, whole_ticks

_WIDE_RANGE = 200  # beyond which an axis is logarithmic
_LONGEST_SPELLED = 20_000  # beyond which its ticks are powers of ten


def draw_scatter(picture: ScatterPicture) -> Figure:
    """Small, with large type, for it stands beside the conjecture's text and on a phone."""
    figure = Figure(figsize=(4.6, 3.7), dpi=150, layout="constrained")
    axes = figure.subplots()
    groups = (
        (picture.holding, "outside it, and the conclusion holds", "#b9b4a6", "."),
        (picture.failing, "outside it, and the conclusion fails", "#d1651f", "x"),
        (picture.met, "the hypothesis is met", INK, "."),
        (picture.refuting, "counterexamples", "#a32525", "D"),
    )
    for points, label, colour, marker in groups:
        if points:
            axes.plot(*np.transpose(points), marker, color=colour, label=label, ms=3.5, mew=0.6, alpha=0.8)
    every = np.array([point for points, *_ in groups for point in points])
    for column, axis, scale in ((0, axes.xaxis, axes.set_xscale), (1, axes.yaxis, axes.set_yscale)):
        numbers = every if picture.diagonal else every[:, column]
        if np.ptp(numbers) <= _WIDE_RANGE:
            whole_ticks(axis)
        else:
            scale("log") if numbers.min() > 0 else scale("symlog", linthresh=1, linscale=0.5)
            if numbers.max() < _LONGEST_SPELLED:
                axis.set_major_formatter("{x:,.0f}")
    axes.autoscale_view()
    if picture.diagonal:
        ends = every[:, 0].min(), every[:, 0].max()
        axes.plot(ends, ends, color="black", linewidth=0.5, zorder=0, scalex=False, scaley=False)
    axes.set(xlabel=_label(picture.across), ylabel=_label(picture.up))
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside upper left", frameon=False, markerscale=2, reverse=True, labelspacing=0.2)
    return figure


def _label(text: str) -> str:
    shown = heading(text if len(text) <= 44 else text[:42] + "…")
    return shown.replace("_", " ").replace(" ** 2", "²").replace("*", "·").replace("··", "**")
