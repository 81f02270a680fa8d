"""From figures to the report's PNG files. `savefig` would draw each twice, and make larger files slowly."""

import pickle
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from io import BytesIO
from typing import Any

import numpy as np
from matplotlib import rc_context, rcParams
from matplotlib.backends.backend_agg import FigureCanvasAgg, RendererAgg
from matplotlib.figure import Figure
from PIL import Image

from nimatlas.reporting.charts import phones

_MOST_RENDERERS = 6  # of about 3 MB each
_OF_TICKS = ("_update_ticks", "_get_ticklabel_bboxes")

Renderers = dict[tuple[float, ...], RendererAgg]  # by their size and resolution, the last used last


class Painter:
    """In any process, it paints with the settings that matplotlib had where it was made."""

    def __init__(self) -> None:
        self._style: dict[Any, Any] = {key: rcParams[key] for key in rcParams if key != "backend"}
        self._renderers: Renderers = {}

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_renderers": {}}

    def __call__(self, pickled: bytes, is_also_narrow: bool) -> list[bytes]:
        with rc_context(self._style):
            images = [self._png(figure := pickle.loads(pickled))]
            if is_also_narrow:
                phones.narrow(figure)
                images.append(self._png(figure))
            return images

    def _png(self, figure: Figure) -> bytes:
        canvas: Any = _Canvas(figure, self._renderers)
        with _ticks_remembered(figure):
            canvas.draw()
        with BytesIO() as file:
            image = Image.fromarray(np.asarray(canvas.buffer_rgba()))
            image.convert("RGB").save(file, "png", compress_level=3)
            return file.getvalue()


class _Canvas(FigureCanvasAgg):
    """matplotlib remembers the size of a text only for one renderer, so charts of one size share theirs."""

    def __init__(self, figure: Figure, renderers: Renderers) -> None:
        super().__init__(figure)
        self._renderers = renderers

    def get_renderer(self) -> RendererAgg:
        size, known = (*self.get_width_height(physical=True), self.figure.dpi), self._renderers
        known[size] = renderer = known.pop(size, None) or RendererAgg(*size)  # type: ignore[no-untyped-call]
        if len(known) > _MOST_RENDERERS:
            del known[next(iter(known))]
        return renderer


@contextmanager
def _ticks_remembered(figure: Figure) -> Iterator[None]:
    """One drawing lays out each axis about ten times, in three places. Here it does so once in each.

    The methods are matplotlib's private ones. In a release without them, drawing is only slower.
    """
    axes = [axis for panel in figure.axes for axis in (panel.xaxis, panel.yaxis)]
    methods = [(axis, name) for axis in axes for name in _OF_TICKS if hasattr(axis, name)]
    for axis, name in methods:
        setattr(axis, name, _until_moved(getattr(axis, name), axis))
    yield
    for axis, name in methods:
        delattr(axis, name)


def _until_moved(method: Callable[..., Any], axis: Any) -> Callable[..., Any]:
    """Panels that share a scale have their ticks chosen for just one of them, so its place counts too."""
    panels, last = {axis.axes, getattr(axis.major.locator.axis, "axes", axis.axes)}, list[Any]()

    def remembering(*arguments: Any, **options: Any) -> Any:
        state = [
            arguments,
            options,
            *(box.get_points().tobytes() for one in panels for box in (one.bbox, one.viewLim)),
        ]
        if last[:1] != [state]:
            last[:] = state, method(*arguments, **options)
        return last[1]

    return remembering
