"""From figures to the report's PNG files. `savefig` would draw each twice, and make larger files slowly."""

import pickle
from io import BytesIO
from typing import Any

import numpy as np
from matplotlib import rc_context, rcParams
from matplotlib.backends.backend_agg import FigureCanvasAgg, RendererAgg
from matplotlib.figure import Figure
from PIL import Image

from nimatlas.reporting.charts import phones

_MOST_RENDERERS = 6  # of about 3 MB each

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
