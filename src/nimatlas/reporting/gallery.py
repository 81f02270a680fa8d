"""The report's folder, as a place for charts. Other cores paint them while the pages are written."""

import hashlib
import pickle
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from matplotlib.figure import Figure

from nimatlas.reporting.charts.painting import Painter
from nimatlas.workers import Call, Workers

_SECONDS = 0.08  # of painting, for each finding
_MOST_WAITING = 200  # charts, of about 300 kB each


class Gallery:
    def __init__(self, folder: Path, workers: Workers[list[bytes]]) -> None:
        self.folder, self._workers = folder, workers
        self._waiting = deque[tuple[Call, tuple[str, ...]]]()

    def name(self, key: str) -> str:
        """A path within the folder, for the image that `key` tells from all others."""
        (self.folder / "charts").mkdir(exist_ok=True)
        return f"charts/{hashlib.sha256(key.encode()).hexdigest()[:12]}.png"

    def hang(self, figure: Figure, name: str, narrow: str | None = None) -> None:
        """Its image, and perhaps that for a phone. The figure is pickled, so it cannot hold a lambda."""
        call = self._workers.submit(pickle.dumps(figure), bool(narrow))
        self._waiting.append((call, (name, narrow) if narrow else (name,)))
        self.finish(but=_MOST_WAITING)

    def finish(self, but: int = 0) -> None:
        while len(self._waiting) > but:
            call, names = self._waiting.popleft()
            for name, image in zip(names, self._workers.result(call), strict=True):
                (self.folder / name).write_bytes(image)


@contextmanager
def opened(folder: Path, cores: int = 1, findings: int = 0) -> Iterator[Gallery]:
    """Each image is in its file once the block has ended."""
    with Workers(Painter(), cores, findings * _SECONDS) as workers:
        yield (gallery := Gallery(folder, workers))
        gallery.finish()
