"""A cell: the integer points that pass some tests, each an inequality or a residue of one coordinate.

A cell knows the corners and rays of a rational polyhedron around its points, by Motzkin's double description.
So most questions about it are a few exact dot products. They answer "surely" or "perhaps not", and isl
decides the rest.

>>> cone = Cell.everything(2).meeting([(0, 0, 1), (0, 1, -1), Residue(0, 2, 1)])
>>> cone.implies((0, 1, 0)), cone.implies((-1, 0, 1)), cone.cut((0, -1, 0))
(True, False, None)
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache, reduce
from math import gcd, lcm, prod
from operator import mul
from typing import NamedTuple

import islpy as isl

from nimatlas.algebra.polyhedra import SET, pieces_of, polyhedron, row_of
from nimatlas.algebra.rows import Row


class Residue(NamedTuple):
    place: int
    modulus: int
    residue: int


Test = Residue | Row
"""A row is at least 0. It has a coefficient for each coordinate."""


class _Cone(NamedTuple):
    """The vectors (t, t*point) with t >= 0: any multiples of `lines`, and positive ones of `rays`.

    A ray with t > 0 is a corner. It has a bit for each of the `used` rows so far that is 0 on it.
    """

    lines: tuple[Row, ...]
    rays: tuple[tuple[Row, int], ...]
    used: int

    def cut(self, row: Row) -> "_Cone":
        bit = 1 << self.used
        for pivot in self.lines:
            if slope := dot(row, pivot):
                up, slope = (pivot, slope) if slope > 0 else (tuple(-c for c in pivot), -slope)
                lines = (_mixed(one, slope, up, -dot(row, one)) for one in self.lines if one is not pivot)
                level = ((_mixed(ray, slope, up, -dot(row, ray)), zeros | bit) for ray, zeros in self.rays)
                return _Cone(tuple(lines), (*level, (up, bit - 1)), self.used + 1)
        valued = [(sum(map(mul, row, ray)), ray, zeros) for ray, zeros in self.rays]
        if not (below := [one for one in valued if one[0] < 0]):
            return self
        rays = [(ray, zeros if value else zeros | bit) for value, ray, zeros in valued if value >= 0]
        for high, upper, zeros in (one for one in valued if one[0] > 0):
            for low, lower, others in below:
                shared = zeros & others
                if len([1 for _, third in self.rays if third & shared == shared]) == 2:  # they span an edge
                    rays.append((_mixed(upper, -low, lower, high), shared | bit))
        return _Cone(self.lines, tuple(rays), self.used + 1)


@dataclass(frozen=True, eq=False)
class Cell:
    rows: tuple[Row, ...]
    classes: tuple[tuple[int, int], ...]  # each coordinate's modulus and residue
    _cone: _Cone

    @staticmethod
    @cache
    def everything(size: int) -> "Cell":
        corner, *lines = (tuple(int(j == k) for j in range(size + 1)) for k in range(size + 1))
        return Cell((), ((1, 0),) * size, _Cone(tuple(lines), ((corner, 0),), 1))

    @cached_property
    def generators(self) -> list[Row]:
        """For each point, (1, *point) is a sum of these, with weights that are not negative."""
        lines = self._cone.lines
        return [*(ray for ray, _ in self._cone.rays), *lines, *(tuple(-c for c in line) for line in lines)]

    @cached_property
    def residues(self) -> list[Residue]:
        return [Residue(k, *pair) for k, pair in enumerate(self.classes) if pair[0] > 1]

    @property
    def tests(self) -> list[Test]:
        return [*self.rows, *self.residues]

    @cached_property
    def thinness(self) -> tuple[int, int, int]:
        """Less for a cell that has more dimensions, is unbounded in more, and has smaller moduli."""
        rays = [ray for ray in self.generators if not ray[0]]
        return -_rank(self.generators), -_rank(rays), prod(modulus for modulus, _ in self.classes)

    @property
    def points(self) -> isl.Set:
        size = len(self.classes)
        return reduce(isl.Set.intersect, (passing(test, size) for test in self.tests), passing((), size))

    def implies(self, test: Test) -> bool:
        """True only if every point passes. A whole value that is above -1 is at least 0."""
        if isinstance(test, Residue):
            modulus, residue = self.classes[test.place]
            return modulus % test.modulus == 0 and residue % test.modulus == test.residue
        return all(sum(map(mul, test, ray)) >= min(1 - ray[0], 0) for ray in self.generators)

    def cut(self, test: Test) -> "Cell | None":
        """The points that pass the test too. None only if there are none."""
        if self.implies(test):
            return self
        if isinstance(test, Residue):
            (modulus, residue), rows, classes = self.classes[test.place], self.rows, list(self.classes)
            common = gcd(modulus, test.modulus)
            if (test.residue - residue) % common:
                return None
            times = (test.residue - residue) // common * pow(modulus // common, -1, test.modulus // common)
            whole = lcm(modulus, test.modulus)
            classes[test.place] = whole, (residue + modulus * times) % whole
            changed = [row for row in rows if row[test.place + 1]]
        else:
            rows, classes, changed = (*self.rows, test), list(self.classes), [test]
        cone = reduce(_Cone.cut, (tightened(row, classes) for row in changed), self._cone)
        return Cell(rows, tuple(classes), cone) if any(ray[0] for ray, _ in cone.rays) else None

    def meeting(self, tests: Iterable[Test]) -> "Cell | None":
        cell: Cell | None = self
        for test in tests:
            if not (cell := cell and cell.cut(test)):
                break
        return cell

    def failing(self, test: Test) -> Iterator[Test]:
        """Tests, of which a point of the cell passes one if it fails this test, and else none."""
        if not isinstance(test, Residue):
            yield (-test[0] - 1, *(-c for c in test[1:]))
            return
        modulus = 1
        while modulus < test.modulus:
            prime = next(p for p in range(2, test.modulus + 1) if test.modulus // modulus % p == 0)
            for k in range(1, prime):
                yield Residue(test.place, modulus * prime, (test.residue + k * modulus) % (modulus * prime))
            modulus *= prime


def tightened(row: Row, classes: Iterable[tuple[int, int]]) -> Row:
    """The row, less its least value that is not negative on the residue classes."""
    step, value = 0, row[0]
    for c, (modulus, residue) in zip(row[1:], classes, strict=True):
        step, value = gcd(step, c * modulus), value + c * residue
    return (row[0] - value % step, *row[1:]) if step > 1 else row


def dot(row: Row, vector: Row) -> int:
    return sum(map(mul, row, vector))


def _mixed(one: Row, times: int, other: Row, other_times: int) -> Row:
    vector = [times * a + other_times * b for a, b in zip(one, other, strict=True)]
    return tuple(vector) if (common := gcd(*vector)) == 1 else tuple([c // common for c in vector])


def _rank(vectors: list[Row]) -> int:
    rank = 0
    while vectors := [vector for vector in vectors if any(vector)]:
        pivot, rank = vectors.pop(), rank + 1
        k = next(k for k, c in enumerate(pivot) if c)
        vectors = [tuple([pivot[k] * a - v[k] * b for a, b in zip(v, pivot, strict=True)]) for v in vectors]
    return rank


@lru_cache(maxsize=50_000, typed=True)
def passing(test: Test, size: int) -> isl.Set:
    """isl notes a point in a set when it first needs one. Here it does at once, so no earlier use shows."""
    if isinstance(test, Residue):
        names = ", ".join(f"v{k}" for k in range(size))
        points = isl.Set(f"{{ [{names}] : v{test.place} mod {test.modulus} = {test.residue} }}")
    else:
        points = polyhedron(size, [test])
    points.is_empty()
    return points


def bounds_of(piece: isl.Set) -> list[Test]:
    """Tests that each point of a conjunction passes. They say all, unless it has an unusual floor."""
    [conjunction] = piece.get_basic_sets()
    rows: list[Row] = []
    for test in conjunction.remove_divs().get_constraints():
        row = row_of(test.get_aff())[0]
        rows += [row, tuple(-c for c in row)] if test.is_equality() else [row]
    tests: list[Test] = sorted(rows, key=lambda row: (sum(map(abs, row[1:])), row))
    for place in range(piece.dim(SET)) if conjunction.dim(isl.dim_type.div) else ():
        modulus, residue = (value.to_python() for value in piece.dim_residue_class_val(place))
        tests += [Residue(place, modulus, residue % modulus)] if modulus > 1 else []
    return tests


def around(points: isl.Set) -> list[Cell]:
    """Cells that hold all the points, one for each conjunction."""
    everything = Cell.everything(points.dim(SET))
    return [cell for piece in pieces_of(points) if (cell := everything.meeting(bounds_of(piece)))]
