"""Find the walls in one member's picture: its sequence, written in rows of n symbols.

Most of a picture is *domains*, which repeat in two directions. Between two domains runs a *wall*,
which repeats in one. Some rows are probed. In each, the long periodic runs are domains, and what
lies between two of them is a wall if it comes again further down.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from math import lcm
from typing import NamedTuple

import numpy as np

from nimatlas.algebra.verdict import Budget
from nimatlas.compiling import jit
from nimatlas.discover.runs import periodic_runs
from nimatlas.kinds.family.claims.patches import VOID, Integers, Patch, Ray, Table, row_shift
from nimatlas.kinds.family.discover.samples import Reach

LONGEST_CYCLE = 64  # rows; a longer cycle is taken to grow like n**2
_LONGEST_PERIOD = 256  # of a domain, along a row
_SHORTEST_RUN = 32
_TALLEST = 1200  # rows in one period of a wall or a domain
_PROBE_EVERY = 24  # rows
_MOST_MISFITS = 50_000
_MOST_WALLS = 60
_MOST_WORK = 10_000_000  # in seeking one period
_PROBE, _DOMAIN, _WALL = 60_000, 120_000, 400_000  # work: for a row, a run and a gap


class NoTiling(Exception):
    """The picture does not fall into a few domains, walls and cores."""


class Picture:
    """Rows of symbols, with VOID before heap 0. The column of a point may be any number."""

    def __init__(self, prefix: Table, cycle: Table, n: int, reach: Reach, work: Budget) -> None:
        self.spend, self.row_shift = work.spend, row_shift(n, 0)
        self.n, self.reach, self.is_long = n, reach, len(cycle) > LONGEST_CYCLE * n
        self.period_rows = 0 if self.is_long else round(len(cycle) / n)  # of a cycle without collisions
        self.preperiod, self.period = len(prefix), len(cycle)
        self.rows = rows = (len(prefix) + self.is_long * len(cycle)) // n + 8 * self.period_rows + 200
        self.depth = max(16, reach.rows + 1)  # rows that surely decide the next ones
        self._zero = (3 * self.depth + 8) * n
        rest = np.tile(cycle, (rows * n - len(prefix)) // len(cycle) + 1)[: rows * n - len(prefix)]
        self.symbols = np.concatenate((np.full(self._zero, VOID, np.uint8), prefix, rest))

    def place(self, q: int, r: int) -> int:
        return self._zero + q * self.n + r

    def block(self, q: int, r: int, height: int, width: int, slant: int = 0) -> Table:
        y = np.arange(height)[:, None]
        return self.symbols.take(
            self.place(q, r) + y * self.n + y * slant // height + np.arange(width), mode="clip"
        )

    def margin(self, slant: int, height: int) -> int:
        """How many columns a stencil spans, measured across a line of that slope."""
        return self.reach.columns - (-self.reach.rows * abs(slant) // height) + 1

    def next_copy(self, q: int, r: int, width: int, steps: "_Steps") -> tuple[int, int]:
        down, across, work = _next_copy(self.symbols, self.place(q, r), self.n, self.depth, width, steps)
        self.spend(work)
        return down, across

    def misfits(self, patch: Patch) -> Integers:
        """Points (q, r) of the patch's region at t = 0 where the picture has another symbol."""
        q, start, stop = patch.rows_at(0, range(-100, self.rows + 100), 100 * self.n)
        y = q - patch.corner.q
        phases = (start - patch.corner.r - y * patch.slant // patch.height) % patch.width
        copies = np.tile(patch.table, 2 + 2 * self.n // patch.width)
        places = self._zero + q * self.n
        found = _misfits(self.symbols, places + start, places + stop, copies, y % patch.height, phases)
        return np.stack((q[found[:, 0]], start[found[:, 0]] + found[:, 1]), axis=1)


@dataclass(frozen=True, eq=False)
class Wall:
    """A strip that the picture follows in the rows from `top` to `bottom`, and the domain on its right."""

    patch: Patch
    top: int
    bottom: int
    is_endless: bool
    right: Patch


class _Run(NamedTuple):
    start: int
    end: int
    period: int


class _Steps(NamedTuple):
    """Sums of (rows, slant) and (0, period) that go at most slack + speed * down sideways."""

    rows: int
    slant: int
    period: int
    speed: int
    slack: int


def edge(patch: Patch, q: int) -> int:
    """The column at which a patch's table starts in row q, at t = 0."""
    return patch.corner.r + (q - patch.corner.q) * patch.slant // patch.height


def find_walls(picture: Picture) -> list[Wall]:
    walls: list[Wall] = []
    for q in _probed_rows(picture):
        columns = _columns(picture.symbols, picture.place(q, 0), picture.n, picture.depth)
        runs = [_Run(*run) for run in periodic_runs(columns, _LONGEST_PERIOD, _SHORTEST_RUN, 2).tolist()]
        unrepeated = len(columns) - sum(run.end - run.start for run in runs)
        picture.spend(_PROBE + 16 * len(columns) + 2 * _LONGEST_PERIOD * unrepeated)
        if all(_is_known(picture, walls, q, *pair) for pair in pairwise(runs)):
            continue
        picture.spend(_DOMAIN * len(runs))
        domains = [(run, domain) for run in runs if (domain := _domain(picture, q, run))]
        for (before, left), (after, right) in pairwise(domains):
            if not _is_known(picture, walls, q, before, after):
                picture.spend(_WALL)
                walls += filter(None, [_wall(picture, q, before, left, after, right)])
        if len(walls) > _MOST_WALLS:
            raise NoTiling
    return walls


def _probed_rows(picture: Picture) -> Iterator[int]:
    """Evenly spaced rows, the coarsest first: a wall is best seen far from its ends."""
    count = (picture.rows - picture.depth) // _PROBE_EVERY
    for k in sorted(range(1, count), key=lambda k: -(k & -k)):
        yield k * _PROBE_EVERY + picture.depth // 2


def _is_known(picture: Picture, walls: list[Wall], q: int, before: _Run, after: _Run) -> bool:
    """Whether the gap between two runs holds a known wall, or is better seen after a row shift."""
    n = picture.n
    if not n // 2 <= before.end < 3 * n // 2 + _SHORTEST_RUN:
        return True
    for wall in walls:
        shifts = round((before.end - edge(wall.patch, q)) / n)
        if wall.top <= q + shifts < wall.bottom:
            left = edge(wall.patch, q + shifts) + shifts * n
            if left <= after.start and before.end <= left + wall.patch.width:
                return True
    return False


def _domain(picture: Picture, q: int, run: _Run) -> Patch | None:
    width = max(2 * run.period, _SHORTEST_RUN)
    r = (run.start + run.end - width) // 2
    steps = _Steps(rows=1, slant=0, period=1, speed=0, slack=run.period // 2)
    height, slant = picture.next_copy(q, r, width, steps)
    if not height:
        return None
    table = picture.block(q, r + (width - run.period) // 2, height, run.period, slant)
    domain = Patch(table, slant, Ray(q, r + (width - run.period) // 2), tall=True, wide=True)
    seen = Patch(picture.block(q, r, 2 * height, width, 2 * slant), 2 * slant, Ray(q, r))
    return _simplest(domain) if np.array_equal(seen.table, domain.symbol(seen.cells())) else None


def _simplest(domain: Patch) -> Patch:
    """The same pattern with the fewest rows. A wall nearby can hide the least step down from a probe."""
    cells, width = domain.cells(), domain.width
    for height in (rows for rows in range(1, domain.height) if domain.height % rows == 0):
        for slant in range(-(width // 2), width - width // 2):
            if (domain.height // height * slant - domain.slant) % width == 0 and np.array_equal(
                domain.table, domain.symbol((0, cells[1] + height, cells[2] + slant))
            ):
                short = replace(domain, table=domain.table[:height], slant=slant)
                return replace(short, table=domain.symbol(short.cells()))
    return domain


def _wall(picture: Picture, q: int, before: _Run, left: Patch, after: _Run, right: Patch) -> Wall | None:
    """The strip between two domains, with a stencil's width of each, followed as far as it repeats."""
    r, width = before.end - _SHORTEST_RUN // 2, after.start - before.end + _SHORTEST_RUN
    rows, sparser = lcm(left.height, right.height), max(left, right, key=lambda domain: domain.width)
    slant = rows // sparser.height * sparser.slant
    steps = _Steps(rows, slant, sparser.width, picture.reach.columns + 2, _SHORTEST_RUN)
    height, slant = picture.next_copy(q, r, width, steps)
    if not height or not all(domain.repeats_along((0, height, slant)) for domain in (left, right)):
        return None
    r = before.end - min((before.end - before.start) // 2, 100)
    stop = after.start + min((after.end - after.start) // 2, 100)
    seen = Patch(picture.block(q, r, height, stop - r, slant), slant, Ray(q, r))
    not_left, not_right = (
        np.flatnonzero(np.any(seen.table != domain.symbol(seen.cells()), axis=0)) for domain in (left, right)
    )
    if not len(not_left) and not len(not_right):
        return None
    start = int(not_left[0]) if len(not_left) else int(not_right[-1]) + 1
    stop = int(not_right[-1]) + 1 if len(not_right) else start
    if start > stop:  # the domains agree in between
        start = stop = (start + stop) // 2
    margin = picture.margin(slant, height)
    r += start - margin
    patch = Patch(picture.block(q, r, height, stop - start + 2 * margin, slant), slant, Ray(q, r), tall=True)
    (up, _), (down, is_endless) = (
        _follow(picture.symbols, picture.place(q, r), picture.n, patch.table, slant, way) for way in (-1, 1)
    )
    if down - up <= max(2 * height, picture.depth) + picture.depth:
        return None
    return Wall(patch, q + up + 1, q + down, is_endless, right)


@jit(cache=True)
def _columns(symbols: Table, place: int, n: int, depth: int) -> Integers:
    """For 2n columns of a row, a hash of each symbol with those above it."""
    hashes = np.zeros(2 * n, np.int64)
    for up in range(depth):
        row = symbols[place - up * n : place - up * n + 2 * n]
        for r in range(len(row)):
            hashes[r] = hashes[r] * 37 + row[r]
    return hashes


@jit(cache=True)
def _next_copy(
    symbols: Table, place: int, n: int, depth: int, width: int, steps: _Steps
) -> tuple[int, int, int]:
    """The least step down that repeats the `depth` rows of `width` symbols up from `place`, or zeros.

    The third number is the work done.
    """
    work = 0
    for down in range(steps.rows, _TALLEST, steps.rows):
        most = min(steps.slack + steps.speed * down, n // 2)
        for across in range(
            (down // steps.rows * steps.slant + most) % steps.period - most, most + 1, steps.period
        ):
            copy = place + down * n + across
            if copy + width > len(symbols) or work > _MOST_WORK:
                return 0, 0, work
            up = r = 0
            while up < depth and symbols[place - up * n + r] == symbols[copy - up * n + r]:
                up, r = (up, r + 1) if r + 1 < width else (up + 1, 0)
            if up == depth:
                return down, across, work
            work += 6 + 2 * (up * width + r)
    return 0, 0, work


@jit(cache=True)
def _follow(symbols: Table, place: int, n: int, table: Table, slant: int, way: int) -> tuple[int, bool]:
    """The first row, going one way, that leaves a strip's pattern; and whether the picture ended there."""
    height, width = table.shape
    y = 0
    while True:
        start = place + y * n + y * slant // height
        if start < 0 or start + width > len(symbols):
            return y, True
        for r in range(width):
            if symbols[start + r] != table[y % height, r]:
                return y, False
        y += way


@jit(cache=True)
def _misfits(
    symbols: Table, starts: Integers, stops: Integers, copies: Table, rows: Integers, phases: Integers
) -> Integers:
    """Pairs (k, place in it) at which segment k of the symbols differs from its row of `copies`."""
    found, count = np.empty((_MOST_MISFITS, 2), np.int64), 0
    for k in range(len(starts)):
        if starts[k] < 0:
            continue
        seen, wanted = symbols[starts[k] : stops[k]], copies[rows[k], phases[k] :]
        size, differs = min(len(seen), len(wanted)), 0
        for r in range(size):
            differs |= seen[r] ^ wanted[r]
        for r in range(size if differs else 0):
            if seen[r] != wanted[r] and count < _MOST_MISFITS:
                found[count, 0], found[count, 1] = k, r
                count += 1
    return found[:count]
