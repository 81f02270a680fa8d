"""Thousands of cells at once: which of them meet, what they leave out, and where points lie.

A set of cells is a number, with a bit for each. Space is split by one test at a time, and each part keeps
only the cells that may meet it. So no union is ever built, and none is subtracted.

>>> line = Cell.everything(1)
>>> index = Index([line.meeting([(0, 1)]), line.meeting([(-1, -1), Residue(0, 2, 0)])])
>>> list(index.overlaps()), [cell.tests for cell in index.outside(line)]
([], [[(-1, -1), Residue(place=0, modulus=2, residue=1)]])
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from math import gcd

import numpy as np
from numpy.typing import NDArray

from nimatlas.algebra.cells import Cell, Residue, Test, dot
from nimatlas.algebra.polyhedra import exact_type
from nimatlas.algebra.verdict import Budget

_STEPS = 3000  # of splitting, for each cell
_LEAST_STEPS = 200_000


class Index:
    """Earlier cells are used first, so the widest should come first."""

    def __init__(self, cells: Sequence[Cell], asked: int = 0) -> None:
        """The budget allows for so many cells to be `asked` about."""
        self.cells, self.all = cells, (1 << len(cells)) - 1
        places: dict[tuple[int, ...], int] = {}
        listed = [places.setdefault(ray, len(places)) for cell in cells for ray in cell.generators]
        self._listed, self._rays = np.array(listed, np.intp), list(places)
        self._starts = np.cumsum([0, *(len(cell.generators) for cell in cells)])[:-1]
        self._largest = max((abs(c) for ray in places for c in ray), default=0)
        self._rows: dict[Test, int] = {}
        self._residues: dict[Test, int] = {}
        self._budget = Budget(_LEAST_STEPS + _STEPS * (len(cells) + asked))

    def passing(self, test: Test) -> int:
        """Among these are all the cells in which some point passes the test."""
        known = self._residues if isinstance(test, Residue) else self._rows
        if test not in known:
            known[test] = _bits(self._may_pass(test)) if self.cells else 0
        return known[test]

    def near(self, cell: Cell) -> int:
        """Among these are all the cells that meet it."""
        among = self.all
        for test in cell.tests:
            among &= self.passing(test)
        return among

    def overlaps(self) -> Iterator[tuple[int, int]]:
        """Pairs of places, among which are all the pairs of cells that meet."""
        near: list[int] = []
        for k, cell in enumerate(self.cells):
            near.append(self.near(cell))
            yield from ((j, k) for j in places_in(near[k] & ((1 << k) - 1)) if near[j] >> k & 1)

    def outside(self, whole: Cell, among: int = -1) -> Iterator[Cell]:
        """Disjoint cells, perhaps empty, that make up the points of `whole` in none of the chosen cells."""
        waiting = [(whole, among & self.near(whole))]
        while waiting:
            cell, among = waiting.pop()
            while among:
                self._budget.spend(1)
                first = among & -among
                among ^= first
                if (tests := _splitting(cell, self.cells[first.bit_length() - 1])) is not None:
                    break
            else:
                yield cell
                continue
            for test in tests:
                self._budget.spend(test.modulus if isinstance(test, Residue) else 1)
                for other in cell.failing(test):
                    if part := cell.cut(other):
                        waiting.append((part, among & self.passing(other)))
                if not (inside := cell.cut(test)):
                    break
                cell, among = inside, among & self.passing(test)

    def places(self, points: NDArray[np.int64]) -> NDArray[np.intp]:
        """For each point, the first cell that holds it, or -1."""
        found, reach = np.full(len(points), -1), int(np.abs(points).max(initial=0))
        waiting = [(np.arange(len(points)), self.all)]
        while waiting:
            left, among = waiting.pop()
            if not among:
                continue
            place = (among & -among).bit_length() - 1
            among ^= 1 << place
            for test in self.cells[place].tests:
                if isinstance(test, Residue):
                    residues = points[left, test.place].astype(exact_type(test, 0)) % test.modulus
                    for other in set(residues.tolist()) - {test.residue}:
                        cells = among & self.passing(test._replace(residue=other))
                        waiting.append((left[residues == other], cells))
                    passes = residues == test.residue
                else:
                    passes = points[left] @ np.array(test[1:], exact_type(test, reach)) + test[0] >= 0
                    if not passes.all():
                        [other] = self.cells[place].failing(test)
                        waiting.append((left[~passes], among & self.passing(other)))
                if not len(left := left[passes]):
                    break
                among &= self.passing(test)
            found[left] = place
        return found

    def _may_pass(self, test: Test) -> NDArray[np.bool_]:
        if isinstance(test, Residue):
            kinds, listed = self._classes[test.place]
            return np.array([(r - test.residue) % gcd(m, test.modulus) == 0 for m, r in kinds])[listed]
        dtype = exact_type(test, self._largest)
        rays = self._small_rays if dtype is np.int64 else np.array(self._rays, object)
        passes = rays @ np.array(test, dtype) >= (
            rays[:, 0] == 0
        )  # a corner that passes, or a ray that rises
        some: NDArray[np.bool_] = np.logical_or.reduceat(passes[self._listed], self._starts)
        return some

    @cached_property
    def _small_rays(self) -> NDArray[np.int64]:
        return np.array(self._rays, np.int64)

    @cached_property
    def _classes(self) -> list[tuple[list[tuple[int, int]], NDArray[np.intp]]]:
        """For each coordinate, its distinct residue classes, and which of them each cell has."""
        found = []
        for column in zip(*(cell.classes for cell in self.cells), strict=True):
            kinds: dict[tuple[int, int], int] = {}
            listed = np.array([kinds.setdefault(kind, len(kinds)) for kind in column])
            found.append((list(kinds), listed))
        return found


def places_in(bits: int) -> Iterator[int]:
    while bits:
        yield (bits & -bits).bit_length() - 1
        bits &= bits - 1


def _splitting(cell: Cell, other: Cell) -> list[Test] | None:
    """The other's tests that cut the cell, those that cut most away first. None if the two lie apart."""
    ranked, rays = list[tuple[int, Test]](), cell.generators
    for row in other.rows:
        values = [dot(row, ray) for ray in rays]
        if all(value < 0 or not (value or ray[0]) for value, ray in zip(values, rays, strict=True)):
            return None
        if min(values) < 0:
            ranked.append((sum((value > 0) - (value < 0) for value in values), row))
    tests = [
        *(row for _, row in sorted(ranked)),
        *(test for test in other.residues if not cell.implies(test)),
    ]
    return tests if cell.meeting(tests) else None


def _bits(truths: NDArray[np.bool_]) -> int:
    return int.from_bytes(np.packbits(truths, bitorder="little").tobytes(), "little")
