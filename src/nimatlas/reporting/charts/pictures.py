"""Charts of P-positions."""

from functools import partial
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator
from numpy.typing import NDArray
from PIL import Image

from nimatlas.claims import pictures
from nimatlas.reporting.charts.chomp import draw_chomp
from nimatlas.reporting.charts.figures import INK, PAPER, TWO_TONES, heading, new_figure
from nimatlas.reporting.charts.graphs import draw_distances, draw_graph
from nimatlas.reporting.charts.heap import draw_heaps
from nimatlas.reporting.charts.piles import draw_piles
from nimatlas.reporting.charts.scatter import draw_scatter

_LONGEST_LINE = 105  # characters of a title


def draw(picture: pictures.Picture) -> Figure:
    match picture:
        case pictures.Strips():
            return _strips(picture)
        case pictures.FamilyPicture():
            return _family(picture)
        case pictures.PilePicture():
            return draw_piles(picture)
        case pictures.HeapPicture():
            return draw_heaps(picture)
        case pictures.ChompPicture():
            return draw_chomp(picture)
        case pictures.GraphPicture():
            return draw_graph(picture)
        case pictures.DistancePicture():
            return draw_distances(picture)
        case pictures.ScatterPicture():
            return draw_scatter(picture)


def save_thumbnail(picture: pictures.FamilyPicture, file: Path) -> None:
    """The outcome map with no axes: one pixel for each heap of each member."""
    image = Image.fromarray(_marks(picture.rows)[::-1].astype(np.uint8))
    image.putpalette(bytes.fromhex(PAPER[1:] + INK[1:]))
    image.save(file)


def _marks(rows: tuple[str, ...]) -> NDArray[np.bool_]:
    return np.array([np.frombuffer(row.encode(), np.uint8) == ord("P") for row in rows])


def _strips(picture: pictures.Strips) -> Figure:
    figure = new_figure(0.3 + 0.72 * len(picture.rows))
    for axes, strip in zip(figure.subplots(len(picture.rows), squeeze=False).flat, picture.rows, strict=True):
        axes.imshow(_marks((strip.outcomes,)), **TWO_TONES, aspect="auto")
        for heap, outcome in enumerate(strip.outcomes):
            label = "P" if outcome == "P" else str(strip.values[heap]) if strip.values else ""
            ink = "white" if outcome == "P" else "black"
            axes.text(heap, 0, label, ha="center", va="center", size=8, color=ink, in_layout=False)
        axes.vlines(np.arange(len(strip.outcomes)) + 0.5, -0.5, 0.5, color="white", linewidth=1)
        axes.set(yticks=[], xticks=range(0, len(strip.outcomes), 5), frame_on=False)
        axes.tick_params(length=0, labelsize=8)
        axes.set_title(heading(strip.title), loc="left", size=10, pad=3, y=1)
    figure.supxlabel("heap (an N-position shows its nim-value, in normal play)", size=9)
    return figure


def _family(picture: pictures.FamilyPicture) -> Figure:
    figure, marks = new_figure(3.8), _marks(picture.rows)
    axes = figure.subplots()
    first = picture.numbers[0]
    labels = {first + row: str(number) for row, number in enumerate(picture.numbers)}
    edges = (-0.5, marks.shape[1] - 0.5, first - 0.5, first + len(marks) - 0.5)
    axes.imshow(marks, **TWO_TONES, origin="lower", extent=edges, aspect="auto", interpolation="nearest")
    axes.set(xlabel="heap", ylabel=picture.letter)
    axes.yaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.yaxis.set_major_formatter(FuncFormatter(partial(_label, labels)))
    title, key = heading(picture.title), "P-positions in dark" + f", at {picture.where}" * bool(picture.where)
    joint = ": " if len(title + key) < _LONGEST_LINE else "\n"
    axes.set_title(title + joint + key, loc="left", size=11)
    return figure


def _label(labels: dict[int, str], height: float, _: object) -> str:
    return labels.get(round(height), "")
