"""The extreme rays of a cone in a few dimensions, by Motzkin's double description, in exact integers.

A row is a linear form, and the cone is where every row is at least 0. Rows are added one by one, and one
that is at least 0 on every ray is implied by those before it. So thousands of rows come down to a few.

>>> cone = Rays(2, [(1, 0), (0, 1), (1, 1), (2, -1)])
>>> cone.rays, cone.rows
([(1, 0), (1, 2)], [(1, 0), (0, 1), (2, -1)])
"""

from collections.abc import Iterable
from math import gcd
from operator import mul

from nimatlas.algebra.rows import Row
from nimatlas.algebra.verdict import require

MOST_RAYS = 100


class Rays:
    """The rows must leave no whole line in the cone. `rows` keeps those that cut something off."""

    def __init__(self, size: int, rows: Iterable[Row]) -> None:
        self.rows: list[Row] = []
        self.rays: list[Row] = []
        self._tight: list[int] = []  # for each ray, a bit for each row that is 0 on it
        self._lines = [tuple(int(j == k) for j in range(size)) for k in range(size)]
        for row in rows:
            if line := next((line for line in self._lines if dot(row, line)), None):
                self._halve(row, line)
            elif min(values := [sum(map(mul, row, ray)) for ray in self.rays], default=0) < 0:
                self._cut(row, values)
        require(not self._lines, "a cone holds a line")

    def faces(self) -> list[list[Row]]:
        """The rays of each face, the largest first. A point is a positive sum of all the rays of one face."""
        found = {frozenset(range(len(self.rays)))}
        for k in range(len(self.rows)):
            flat = {j for j, tight in enumerate(self._tight) if tight >> k & 1}
            found |= {face & flat for face in found}
        ordered = sorted(map(sorted, found), key=lambda face: (-len(face), face))
        return [[self.rays[j] for j in face] for face in ordered if face]

    def _halve(self, row: Row, line: Row) -> None:
        """The line becomes a ray, along which all else slides until the row is 0 on it."""
        self._lines.remove(line)
        ray = line if dot(row, line) > 0 else tuple(-c for c in line)
        self._lines = [_level(row, ray, other) for other in self._lines]
        self.rays = [*(_level(row, ray, other) for other in self.rays), ray]
        bit = 1 << len(self.rows)
        self._tight = [*(tight | bit for tight in self._tight), bit - 1]
        self.rows.append(row)

    def _cut(self, row: Row, values: list[int]) -> None:
        """Two rays span an edge unless a third is 0 on all the rows that both are 0 on."""
        bit, old = 1 << len(self.rows), list(zip(self.rays, self._tight, values, strict=True))
        kept = [(ray, tight if value else tight | bit) for ray, tight, value in old if value >= 0]
        for inside, one, _ in (each for each in old if each[2] > 0):
            for outside, other, _ in (each for each in old if each[2] < 0):
                if sum(not one & other & ~tight for tight in self._tight) == 2:
                    kept.append((_level(row, inside, outside), one & other | bit))
        require(len(kept) <= MOST_RAYS, "a cone has too many edges")
        self.rays, self._tight = [ray for ray, _ in kept], [tight for _, tight in kept]
        self.rows.append(row)


def dot(row: Row, ray: Row) -> int:
    return sum(map(mul, row, ray))


def _level(row: Row, rising: Row, other: Row) -> Row:
    """A positive multiple of `other`, plus the multiple of `rising` that makes the row 0 on it."""
    up, down = dot(row, rising), dot(row, other)
    total = [up * theirs - down * ours for ours, theirs in zip(rising, other, strict=True)]
    common = gcd(*total)
    return tuple(c // common for c in total)
