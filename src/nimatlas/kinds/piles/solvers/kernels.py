"""The compiled loops behind `solvers.tables`. Each returns the steps left of a budget, negative if spent.

The sieve is fast because it works only at P-positions: a position that nothing has marked is P, and
marks all that can move to it, one ray at a time. Where moves are many, P-positions are few.

`_walk` runs the loops of `nests`, and each kernel gives it a *visitor* for the cells that they reach.
An unsigned index spares numba its test for a negative one.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from nimatlas.compiling import interpretable, jit
from nimatlas.kinds.piles.solvers.nests import Integers, Loops
from nimatlas.solvers.decorators import kernel, part

Truths = NDArray[np.bool_]
Cells = NDArray[np.int32]
_FAR = 2**62
_LOOP = 8  # steps, for finding the bounds of an unknown


def sieve(backward: Loops, shape: Integers, order: Cells, is_p: Truths, budget: int) -> int:
    """In order, each cell that is still `is_p` is P, and so none that can move to it is."""
    return _sieve(_flat(backward, shape), _values(backward), shape, order, is_p, budget)


def mexes(
    forward: Loops, shape: Integers, order: Cells, nim_values: Cells, last_seen_from: Cells, budget: int
) -> int:
    """`last_seen_from` has room for each value, and starts at -1."""
    return _mexes(_flat(forward, shape), _values(forward), shape, order, nim_values, last_seen_from, budget)


def rehearse(forward: Loops, shape: Integers, cells: Cells, budget: int) -> int:
    """Spends what `mexes` would on these cells, and needs no table."""
    return _rehearse(forward, _values(forward), shape, cells, budget)


def split_mexes(forward: Loops, first: int, nim_values: Integers, spent: Integers, budget: int) -> int:
    """Fills in the heaps from `first`, and the steps `spent` so far. Returns the first heap not done.

    An option is a sum of smaller heaps. No nim-sum of values below a power of 2 reaches that power.
    """
    values, corners = _values(forward), np.zeros((forward.bases.shape[1], 3), np.int64)
    while first < len(nim_values) and spent[first - 1] <= budget:
        last_seen_from = np.zeros(4 << int(nim_values[:first].max()).bit_length(), np.int64)
        first = _split_mexes(forward, values, corners, first, nim_values, last_seen_from, spent, budget)
    return first


def list_options(forward: Loops, positions: Integers, out: Integers, most: int) -> int:
    """Fills `out`, as far as it goes, with a row number and an option. Returns the rows needed."""
    return _list_options(forward, _values(forward), positions, out, np.zeros(1, np.int64), most)


def _values(loops: Loops) -> tuple[Integers, Integers]:
    """Room for the values of the loops, and for the last value of each unknown."""
    values, last = np.zeros((2, loops.bases.shape[2]), np.int64)
    values[0] = 1
    return values, last


def _flat(loops: Loops, shape: Integers) -> Loops:
    """The first row of each basis gives the number of a cell, and no longer its first pile."""
    bases = loops.bases.copy()
    bases[:, 0] = np.cumprod([1, *shape[:0:-1]])[::-1] @ bases
    return loops._replace(bases=bases)


@part
def _bounds(loops: Loops, nest: int, level: int, values: Integers) -> tuple[int, int]:
    rows, terms, starts = loops.rows, loops.terms, loops.starts[nest]
    low, high = -_FAR, _FAR
    for row in range(np.uint64(starts[np.uint64(level)]), np.uint64(starts[np.uint64(level + 1)])):
        rest, weight = rows[row, 0], rows[row, 1]
        for term in range(np.uint64(rows[row, 2]), np.uint64(rows[row, 3])):
            rest += terms[term, 1] * values[np.uint64(terms[term, 0])]
        if weight > 0:
            low = max(low, -rest if weight == 1 else -(rest // weight))
        elif weight < 0:
            high = min(high, rest if weight == -1 else rest // -weight)
        elif rest < 0:
            high = -_FAR
    return low, high


@jit(inline="always")
def _walk(loops: Loops, room: tuple[Integers, Integers], visit: Any, work: Any) -> int:
    """Run the loops from the origin that the values hold. Returns the steps taken.

    A visit is to `count` cells along the last unknown, for each of `rays` values of the one before it.
    """
    (values, last), first, steps = room, 1 + loops.bases.shape[1], 0
    for nest in range(len(loops.depths)):
        place, innermost = first, first + loops.depths[nest] - 1
        while place >= first:
            low, high = _bounds(loops, nest, place - first, values)
            values[np.uint64(place)], last[np.uint64(place)] = low, high
            if low <= high and place == first:
                steps += _LOOP * loops.solved[nest]
            if low <= high and place < innermost:
                place, steps = place + 1, steps + _LOOP
                continue
            rays = 1
            if place == innermost and loops.parallel[nest]:
                rays += last[np.uint64(place - 1)] - values[np.uint64(place - 1)]
            steps += rays * _LOOP
            if low <= high:
                visit(work, loops.bases[nest], values, place, high - low + 1, rays)
                steps += rays * (high - low + 1)
            place -= 1 + (rays > 1)
            while place >= first and values[np.uint64(place)] == last[np.uint64(place)]:
                place -= 1
            if place >= first:
                values[np.uint64(place)] += 1
                place += 1
    return steps


@part
def _corner(form: Integers, values: Integers, place: int) -> tuple[int, int, int]:
    """One coordinate of a visit's first cell, and its steps along a ray and from one ray to the next."""
    start = 0
    for k in range(place + 1):
        start += form[k] * values[k]
    return start, form[np.uint64(place)], form[np.uint64(place - 1)]


@part
def _place(cell: int, shape: Integers, values: Integers) -> None:
    left = np.uint32(cell)
    for pile in range(len(shape) - 1, 0, -1):
        side = np.uint32(shape[pile])
        left, values[1 + pile] = np.uint32(left // side), left % side
    values[1] = left


@part
def _mark(is_p: Truths, basis: Integers, values: Integers, place: int, count: int, rays: int) -> None:
    start, step, shift = _corner(basis[0], values, place)
    for ray in range(rays):
        for k in range(count):
            is_p[np.uint64(start + ray * shift + k * step)] = False


@interpretable(price=2)
@kernel
def _sieve(backward: Loops, room: Any, shape: Integers, order: Cells, is_p: Truths, budget: int) -> int:
    for cell in order:
        if is_p[np.uint64(cell)] and budget >= 0:
            _place(int(cell), shape, room[0])
            budget -= _walk(backward, room, _mark, is_p)
    return budget


@part
def _see(work: Any, basis: Integers, values: Integers, place: int, count: int, rays: int) -> None:
    nim_values, last_seen_from, cell = work
    start, step, shift = _corner(basis[0], values, place)
    for ray in range(rays):
        for k in range(count):
            last_seen_from[np.uint32(nim_values[np.uint64(start + ray * shift + k * step)])] = cell


@interpretable(price=2)
@kernel
def _mexes(
    forward: Loops,
    room: Any,
    shape: Integers,
    order: Cells,
    nim_values: Cells,
    last_seen_from: Cells,
    budget: int,
) -> int:
    for cell in order:
        if budget >= 0:
            _place(int(cell), shape, room[0])
            budget -= _walk(forward, room, _see, (nim_values, last_seen_from, cell))
            while last_seen_from[nim_values[cell]] == cell:
                nim_values[cell] += 1
    return budget


@part
def _pass(work: None, basis: Integers, values: Integers, place: int, count: int, rays: int) -> None:
    pass


@interpretable(price=2)
@kernel
def _rehearse(forward: Loops, room: Any, shape: Integers, cells: Cells, budget: int) -> int:
    for cell in cells:
        if budget >= 0:
            _place(int(cell), shape, room[0])
            budget -= _walk(forward, room, _pass, None)
    return budget


@part
def _see_sums(work: Any, basis: Integers, values: Integers, place: int, count: int, rays: int) -> None:
    nim_values, last_seen_from, corners = work
    heap = values[1]
    for pile in range(len(basis)):
        corners[pile, 0], corners[pile, 1], corners[pile, 2] = _corner(basis[pile], values, place)
    for _ in range(rays):
        for k in range(count):
            total = 0
            for pile in range(len(basis)):
                total ^= nim_values[np.uint64(corners[pile, 0] + k * corners[pile, 1])]
            last_seen_from[np.uint64(total)] = heap
        for pile in range(len(basis)):
            corners[pile, 0] += corners[pile, 2]


@interpretable(price=2)
@kernel
def _split_mexes(
    forward: Loops,
    room: Any,
    corners: Integers,
    first: int,
    nim_values: Integers,
    last_seen_from: Integers,
    spent: Integers,
    budget: int,
) -> int:
    """It also stops after a value for which `last_seen_from` is too short."""
    for heap in range(first, len(nim_values)):
        if spent[heap - 1] > budget or nim_values[heap - 1] >= len(last_seen_from) // 2:
            return heap
        room[0][1] = heap
        steps = _walk(forward, room, _see_sums, (nim_values, last_seen_from, corners))
        mex = 0
        while last_seen_from[mex] == heap:
            mex += 1
        nim_values[heap], spent[heap] = mex, spent[heap - 1] + steps
    return len(nim_values)


@part
def _list(work: Any, basis: Integers, values: Integers, place: int, count: int, rays: int) -> None:
    out, total, source = work
    for pile in range(len(basis) if total[0] < len(out) else 0):
        start, step, shift = _corner(basis[pile], values, place)
        for ray in range(rays):
            row = total[0] + ray * count
            for k in range(min(count, len(out) - row)):
                out[row + k, 0], out[row + k, 1 + pile] = source, start + ray * shift + k * step
    total[0] += rays * count


@interpretable(price=2)
@kernel
def _list_options(
    forward: Loops, room: Any, positions: Integers, out: Integers, total: Integers, most: int
) -> int:
    for source in range(len(positions)):
        if total[0] <= most:
            for pile in range(positions.shape[1]):
                room[0][1 + pile] = positions[source, pile]
            _walk(forward, room, _list, (out, total, source))
    return int(total[0])
