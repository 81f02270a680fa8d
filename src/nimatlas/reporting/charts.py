"""Charts of P-positions. Figures are made without pyplot, so no window or global state is involved."""

from itertools import permutations
from pathlib import Path

import numpy as np
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.image import imsave
from matplotlib.ticker import MaxNLocator
from numpy.typing import NDArray

from nimatlas.claims.pictures import FamilyPicture, Picture, PilePicture, Strips

INK, PAPER, WIDTH = "#1d3f6e", "#f1eee6", 10
_TWO_TONES = ListedColormap([PAPER, INK])
_UNDATED: dict[str, dict[str, None]] = {".svg": {"Date": None}, ".pdf": {"CreationDate": None}}


def new_figure(height: float) -> Figure:
    return Figure(figsize=(WIDTH, height), dpi=130, layout="constrained")


def save(figure: Figure, file: Path) -> None:
    figure.savefig(file, metadata=_UNDATED.get(file.suffix.lower()))


def draw(picture: Picture) -> Figure:
    match picture:
        case Strips():
            return _strips(picture)
        case FamilyPicture():
            return _family(picture)
        case PilePicture():
            return _piles(picture)


def save_thumbnail(picture: FamilyPicture, file: Path) -> None:
    """The bare picture, one pixel for each heap of each member."""
    imsave(file, _marks(picture.rows), cmap=_TWO_TONES, vmin=0, vmax=1, origin="lower")


def _marks(rows: tuple[str, ...]) -> NDArray[np.bool_]:
    return np.array([np.frombuffer(row.encode(), np.uint8) == ord("P") for row in rows])


def _shortened(title: str) -> str:
    return title if len(title) <= 110 else f"{title[:50]} … {title[-50:]}"


def _strips(picture: Strips) -> Figure:
    figure = new_figure(0.3 + 0.72 * len(picture.rows))
    for axes, strip in zip(figure.subplots(len(picture.rows), squeeze=False).flat, picture.rows, strict=True):
        axes.imshow(_marks((strip.outcomes,)), cmap=_TWO_TONES, vmin=0, vmax=1, aspect="auto")
        for heap, outcome in enumerate(strip.outcomes):
            label = "P" if outcome == "P" else str(strip.values[heap]) if strip.values else ""
            axes.text(
                heap, 0, label, ha="center", va="center", size=8, color="white" if outcome == "P" else "black"
            )
            axes.axvline(heap + 0.5, color="white", linewidth=1)
        axes.set(yticks=[], xticks=range(0, len(strip.outcomes), 5), frame_on=False)
        axes.tick_params(length=0, labelsize=8)
        axes.set_title(_shortened(strip.title), loc="left", size=10, pad=3)
    figure.supxlabel("heap (an N-position shows its nim-value, in normal play)", size=9)
    return figure


def _family(picture: FamilyPicture) -> Figure:
    figure, marks = new_figure(3.8), _marks(picture.rows)
    axes = figure.subplots()
    edges = (-0.5, marks.shape[1] - 0.5, picture.first - 0.5, picture.first + len(marks) - 0.5)
    axes.imshow(
        marks,
        cmap=_TWO_TONES,
        vmin=0,
        vmax=1,
        origin="lower",
        extent=edges,
        aspect="auto",
        interpolation="nearest",
    )
    axes.set(xlabel="heap", ylabel=picture.letter)
    axes.yaxis.set_major_locator(MaxNLocator(integer=True))
    axes.set_title(f"{_shortened(picture.title)}: P-positions in dark", loc="left", size=11)
    return figure


def _piles(picture: PilePicture) -> Figure:
    figure = new_figure(4.8)
    figure.suptitle(f"{picture.title}: P-positions", x=0.01, ha="left", size=11)
    points = np.array(sorted({order for position in picture.positions for order in permutations(position)}))
    side = points.max() + 1
    if points.shape[1] == 2:
        axes = figure.subplots()
        axes.scatter(points[:, 0], points[:, 1], s=14, color=INK, marker="s")
        axes.set(xlabel="a", ylabel="b", aspect="equal")
        return figure
    space = figure.add_subplot(1, 2, 1, projection="3d")
    space.scatter(*points.T, s=3, c=points[:, 2], cmap="viridis", linewidths=0, depthshade=False)
    space.set(xlabel="a", ylabel="b", zlabel="c", box_aspect=(1, 1, 1))
    space.locator_params(nbins=4)
    space.view_init(elev=16, azim=-62)
    third = np.full((side, side), np.nan)
    third[points[:, 1], points[:, 0]] = points[:, 2]
    plane = figure.add_subplot(1, 2, 2, xlabel="a", ylabel="b")
    figure.colorbar(
        plane.imshow(third, origin="lower", cmap="viridis"), label="the c that makes a, b, c a P-position"
    )
    return figure
