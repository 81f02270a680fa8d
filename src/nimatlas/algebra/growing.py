"""Fewer and wider cells with the same union: a cell grows over a neighbour while the others fill the gap.

>>> line = Cell.everything(1)
>>> odd, even = line.meeting([(-3, 1), Residue(0, 2, 1)]), line.meeting([(-2, 1), Residue(0, 2, 0)])
>>> [cell.tests for cell in grown([odd, even], line, lambda cell: not cell.points.is_empty())]
[[(-2, 1)]]
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from math import gcd

from nimatlas.algebra.cells import Cell, Residue, Test, dot, tightened
from nimatlas.algebra.partitions import Index, places_in
from nimatlas.algebra.printing.descriptions import faces
from nimatlas.algebra.rows import Row, added
from nimatlas.algebra.verdict import Undecided

_MOST_GAPS = 40  # without a point that matters, before a wider cell is given up


def grown(
    cells: Sequence[Cell], context: Cell, matters: Callable[[Cell], bool], tries: int = 4
) -> list[Cell]:
    """The cells lie in `context`, and the widest come first. The new ones may overlap.

    They have no further point that `matters`. A cell stops growing after so many `tries` in vain.
    """
    if len(cells) == 1:
        return list(cells)
    index, found = Index(cells), list[Cell]()
    left = index.all
    while left:
        cell, tried, failures = cells[next(places_in(left))], left & -left, 0
        left ^= tried
        near = _neighbours(index, cell, context)
        while failures < tries and (
            options := next(filter(None, (some & left & ~tried for some in near)), 0)
        ):
            tried |= options & -options
            wider = _around(cell, cells[next(places_in(options))], context)
            if is_filled(index, wider, matters):
                cell, failures = context.meeting(faces(wider, context)) or wider, 0
                near, inside = _neighbours(index, cell, context), places_in(index.near(cell) & left)
                left ^= sum(1 << k for k in inside if all(map(cells[k].implies, cell.tests)))
            else:
                failures += 1
        found.append(cell)
    return sorted(found, key=lambda cell: cell.thinness)


def _neighbours(index: Index, cell: Cell, context: Cell) -> list[int]:
    """The cells close by that go far beyond none of the cell's faces, beyond one at most, and beyond two."""
    close, beyond = index.all, [index.all] * 3
    for row in (test for test in faces(cell, context) if not isinstance(test, Residue)):
        loose = added(row, (2 * sum(abs(c) * m for c, (m, _) in zip(row[1:], cell.classes, strict=True)),))
        close &= index.passing(loose)
        within = ~index.passing(added((-1,), loose, -1))
        beyond = [beyond[0] & within, beyond[1] & within | beyond[0], beyond[2] & within | beyond[1]]
    return [close & some for some in beyond]


def _around(one: Cell, other: Cell, context: Cell) -> Cell:
    tests: list[Test] = [*_shared_rows(one, other), *_shared_rows(other, one)]
    for place, ((m, r), (n, s)) in enumerate(zip(one.classes, other.classes, strict=True)):
        if (modulus := gcd(m, n, r - s)) > 1:
            tests.insert(0, Residue(place, modulus, r % modulus))
    return context.meeting(tests) or context


def _shared_rows(one: Cell, other: Cell) -> Iterator[Row]:
    """The one's rows, each moved as far as the other needs, if that is enough."""
    for row in (tightened(row, one.classes) for row in one.rows):
        values = [(dot(row, ray), ray[0]) for ray in other.generators]
        if all(value >= 0 or t for value, t in values):
            yield added(row, (max(0, *(-value // t for value, t in values if t)),))


def is_filled(index: Index, cell: Cell, matters: Callable[[Cell], bool], among: int = -1) -> bool:
    """True only if the chosen cells hold each point of the cell that matters."""
    with suppress(Undecided):
        gaps = index.outside(cell, among)
        return not any(map(matters, islice(gaps, _MOST_GAPS))) and next(gaps, None) is None
    return False
