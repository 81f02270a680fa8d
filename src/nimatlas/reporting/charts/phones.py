"""A chart laid out again for a phone, at a size at which its words can be read."""

from textwrap import fill

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.text import Annotation, Text

PIXELS_AN_INCH = 92  # of the page. Text of 8 points is then 10 pixels high
_WIDTH, _DPI = 3.9, 184
_PANEL, _SQUARE, _LINE = 2.7, 3.3, 0.19  # heights, in inches
_LONGEST_LINE, _LONGEST_KEY = 42, 54  # characters of a title, and of a legend


def can_narrow(figure: Figure) -> bool:
    """A chart with words in its cells, or with parts of its own, must keep its width."""
    panels, labels = _panels_and_labels(figure)
    is_dense = not all(isinstance(text, Annotation) for text in labels) or 1 < len(panels) < len(figure.axes)
    return bool(panels and figure.get_constrained_layout() and not is_dense and not figure.subfigs)


def narrow(figure: Figure) -> None:
    """Stack the panels unless they share a scale, wrap the titles and put the legends below, in place."""
    panels, labels = _panels_and_labels(figure)
    for label in labels:  # of bars
        label.set(rotation=90, verticalalignment="bottom")
    if labels:
        panels[0].margins(y=0.2)
    for axes in panels:
        axes.tick_params(labelsize=8.5)
    stacked = 1 if panels[0].get_shared_y_axes().joined(panels[0], panels[-1]) else len(panels)
    if stacked > 1:
        grid = figure.add_gridspec(stacked, 1)
        for place, axes in enumerate(panels):
            axes.set_subplotspec(grid[place])
    lines = _wrap_titles(figure, panels) + _move_legends(figure, panels)
    panel = _SQUARE if panels[0].get_aspect() != "auto" else min(_PANEL, figure.get_figheight())
    figure.set_dpi(_DPI)
    figure.set_size_inches(_WIDTH, panel * stacked + _LINE * lines)


def _panels_and_labels(figure: Figure) -> tuple[list[Axes], list[Text]]:
    panels = [axes for axes in figure.axes if axes.get_label() != "<colorbar>"]
    return panels, [text for axes in panels for text in axes.texts]


def _wrap_titles(figure: Figure, panels: list[Axes]) -> int:
    """Returns their number of lines."""
    titles = [part for axes in panels for part in axes.get_children() if type(part) is Text] + figure.texts
    for title in titles:
        lines = (fill(line, _LONGEST_LINE) for line in title.get_text().splitlines())
        title.set(text="\n".join(lines), fontsize=10)
    return sum(len(title.get_text().splitlines()) for title in titles)


def _move_legends(figure: Figure, panels: list[Axes]) -> int:
    """Into one legend. Returns its number of lines."""
    keys: dict[str, Artist] = {}
    for legend in filter(None, [*figure.legends, *(axes.get_legend() for axes in panels)]):
        for text, key in zip(legend.get_texts(), filter(None, legend.legend_handles), strict=True):
            keys[fill(text.get_text(), _LONGEST_KEY)] = key
        legend.remove()
    if not keys:
        return 0
    columns = 2 if max(map(len, keys)) < _LONGEST_LINE // 2 else 1
    figure.legend(
        keys.values(), list(keys), loc="outside lower center", ncols=columns, frameon=False, fontsize=8.5
    )
    return -(-len(keys) // columns)
