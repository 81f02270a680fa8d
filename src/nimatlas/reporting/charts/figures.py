"""What all charts share. Figures are made without pyplot, so no window or global state is involved."""

from io import BytesIO
from typing import Any

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

INK, PAPER, WIDTH = "#1d3f6e", "#f1eee6", 10
TWO_TONES: dict[str, Any] = {"cmap": ListedColormap([PAPER, INK]), "vmin": 0, "vmax": 1}  # P is dark
_UNDATED: dict[str, dict[str, None]] = {".svg": {"Date": None}, ".pdf": {"CreationDate": None}}


def new_figure(height: float) -> Figure:
    return Figure(figsize=(WIDTH, height), dpi=130, layout="constrained")


def encoded(figure: Figure, suffix: str) -> bytes:
    """As a .png, .svg or .pdf file."""
    with rc_context({"pdf.fonttype": 42}), BytesIO() as file:  # TrueType: many journals refuse Type 3
        figure.savefig(file, format=suffix[1:], metadata=_UNDATED.get(suffix))
        return file.getvalue()


def heading(title: str) -> str:
    """A user's text as a title: short enough to fit, and never read as mathematics."""
    return (title if len(title) <= 110 else f"{title[:50]} … {title[-50:]}").replace("$", r"\$")


def set_title(axes: Axes, title: str) -> None:
    axes.set_title(heading(title), loc="left", size=11)


def whole_ticks(axis: Axis) -> None:
    axis.set_major_locator(MaxNLocator(integer=True))
