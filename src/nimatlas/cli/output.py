"""How results reach standard output, and progress standard error."""

import csv
import json
import shutil
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from decimal import Decimal
from itertools import chain, islice
from math import isfinite
from typing import TYPE_CHECKING, Any

from nimatlas.progress import Progress

if TYPE_CHECKING:
    from nimatlas.algebra.printing.grids import Grid

Row = Sequence[Any]
_ALIGNED_ROWS = 10_000  # a table's columns are as wide as these first rows need
_QUIET_SECONDS = 2.0  # work that ends sooner shows no progress; a stage is announced in half that time
_DRAW_SECONDS = 0.1
_LOG_SECONDS = 5.0  # between lines, where standard error is not a terminal


def print_answer(answer: Any, as_json: bool) -> None:
    print(json.dumps(answer.as_json()) if as_json else answer)


def rows_of(columns: Mapping[str, Any]) -> Iterator[Row]:
    """From lists or arrays, as plain values, of which few are held at once."""
    for start in range(0, min(map(len, columns.values())), _ALIGNED_ROWS):
        parts = (column[start : start + _ALIGNED_ROWS] for column in columns.values())
        yield from zip(*(part.tolist() if hasattr(part, "tolist") else part for part in parts), strict=True)


def print_rows(names: Sequence[str], rows: Iterable[Row], style: str) -> None:
    if style == "json":
        print("[", end="")
        for number, row in enumerate(rows):
            record = json.dumps(dict(zip(names, _plain(row), strict=True)), default=str)
            print(",\n" if number else "", record, sep="", end="")
        print("]")
    elif style == "csv":
        csv.writer(sys.stdout, lineterminator="\n").writerows(
            chain([names], (map(_spreadsheet_cell, row) for row in rows))
        )
    elif style == "latex":
        from nimatlas.reporting.exports.latex.tabulars import tabulars

        sys.stdout.writelines(tabulars(names, rows))
    else:
        _print_aligned(names, iter(rows))


def print_grid(grid: "Grid", style: str) -> None:
    if style == "latex":
        from nimatlas.reporting.exports.latex.tabulars import grid_tabulars

        sys.stdout.writelines(grid_tabulars(grid))
    else:
        print(*grid.lines(shutil.get_terminal_size().columns if sys.stdout.isatty() else None), sep="\n")


def _print_aligned(names: Sequence[str], rows: Iterator[Row]) -> None:
    first = list(islice(rows, _ALIGNED_ROWS))
    columns = list(zip(names, *first, strict=True))
    widths = [max(len(line) for value in column for line in _cell(value).split("\n")) for column in columns]
    numeric = [any(isinstance(value, int | float | Decimal) for value in column) for column in columns]
    for row in chain([names], first, rows):
        cells = zip(map(_cell, row), widths, numeric, strict=True)
        padded = (text.rjust(width) if right else text.ljust(width) for text, width, right in cells)
        print("  ".join(padded).rstrip())


def _plain(value: Any) -> Any:
    """JSON has no decimals, and no infinity."""
    if isinstance(value, dict):
        return {name: _plain(item) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if isinstance(value, Decimal):
        return int(value) if value == int(value) else float(value)
    return None if isinstance(value, float) and not isfinite(value) else value


def _cell(value: Any) -> str:
    if isinstance(value, list | dict) and "Decimal(" in repr(value):
        value = _plain(value)
    return "" if value is None else f"{value:f}" if isinstance(value, Decimal) else str(value)


def _spreadsheet_cell(value: Any) -> str:
    """An apostrophe keeps a spreadsheet from running text as a formula."""
    risky = isinstance(value, str) and value.startswith(("=", "+", "-", "@")) and not value[1:].isdigit()
    return "'" + value if risky else _cell(value)


@contextmanager
def shown_progress() -> Iterator[Progress]:
    """A bar on a terminal, and otherwise a line now and then."""
    with _bar() if sys.stderr.isatty() else nullcontext(_lines()) as counted, _stages() as announce:
        yield lambda task, done, total: counted(task, done, total) if total else announce(task)


@contextmanager
def _stages() -> Iterator[Callable[[str], None]]:
    """Each gets one line. A timer writes it, since the work may make no report for a while."""
    due, timers = time.monotonic() + _QUIET_SECONDS / 2, dict[str, threading.Timer]()

    def say(stage: str) -> None:
        print(f"{stage}\n", end="", file=sys.stderr, flush=True)

    def announce(stage: str) -> None:
        if stage not in timers:
            timers[stage] = threading.Timer(wait := due - time.monotonic(), say, [stage])
            if wait > 0:
                timers[stage].start()
            else:
                say(stage)

    try:
        yield announce
    finally:
        for timer in filter(threading.Timer.is_alive, timers.values()):
            timer.cancel()
            timer.join()


def _lines() -> Progress:
    due = time.monotonic() + _QUIET_SECONDS

    def show(task: str, done: int, total: int) -> None:
        nonlocal due
        if time.monotonic() >= due:
            print(f"{task}: {done:,} of {total:,}", file=sys.stderr, flush=True)
            due = time.monotonic() + _LOG_SECONDS

    return show


@contextmanager
def _bar() -> Iterator[Progress]:
    """A thread draws the latest report, so the bar appears on time even in a long stage of work."""
    latest, over = ("working", 0, 0), threading.Event()

    def note(task: str, done: int, total: int) -> None:
        nonlocal latest
        latest = task, done, total

    def draw() -> None:
        if over.wait(_QUIET_SECONDS):
            return
        from rich.console import Console
        from rich.progress import Progress as Bar

        with Bar(console=Console(stderr=True), transient=True, auto_refresh=False) as bar:
            bar.console.show_cursor()  # Ctrl-C would leave it hidden
            line = bar.add_task("", visible=False)
            while True:
                task, done, total = latest
                bar.update(
                    line, description=task, completed=done, total=total or None, visible=True, refresh=True
                )
                if over.wait(_DRAW_SECONDS):
                    return

    (painter := threading.Thread(target=draw, daemon=True)).start()
    try:
        yield note
    finally:
        over.set()
        painter.join()
