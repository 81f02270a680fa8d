"""Linear facts about integers, and why some cannot all hold: a sum that is negative, or a split (Farkas).

>>> facts = Facts.none(2).including((-1, 1, 0)).including((0, -1, 1))  # 1 <= x <= y
>>> facts.including((0, 0, -2))  # twice each, and -2*y >= 0, make -2 >= 0
Sum(multipliers={2: 1, 0: 2, 1: 2})
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import permutations
from math import gcd, lcm
from operator import mul
from typing import NamedTuple, cast

from nimatlas.algebra.polyhedra import equalities, polyhedron
from nimatlas.algebra.presburger import point_of
from nimatlas.algebra.rows import Row, added, unit_row


class Sum(NamedTuple):
    multipliers: dict[int, int]  # by the facts' places


def dot(row: Row, point: Row) -> int:
    """A point starts with its denominator, and a direction with 0."""
    return sum(map(mul, row, point))


def opposite(row: Row) -> Row:
    """The row that is at least 0 exactly where this one is not."""
    return (-1 - row[0], *(-c for c in row[1:]))


@dataclass(frozen=True)
class Facts:
    """Rows that are at least 0, with a rational solution: the state of the simplex method.

    Along each edge from the `vertex`, one `tight` row grows and the others stay 0. An edge with none is free.
    """

    rows: tuple[Row, ...]
    vertex: Row
    edges: tuple[Row, ...]
    tight: tuple[int | None, ...]

    @classmethod
    def none(cls, size: int) -> "Facts":
        origin = (0,) * (size + 1)
        edges = tuple(added(origin, unit_row(k)) for k in range(size))
        return cls((), added(origin, (1,)), edges, (None,) * size)

    def including(self, row: Row) -> "Facts | Sum":
        """Each step takes the first row that fails and the first edge that mends it, so it ends (Bland)."""
        rows, vertex, edges, tight = (*self.rows, row), self.vertex, list(self.edges), list(self.tight)
        failing = len(self.rows) if dot(row, vertex) < 0 else None
        while failing is not None:
            slopes = [dot(rows[failing], edge) for edge in edges]
            usable = [
                (-1 if place is None else place, k)
                for k, (place, slope) in enumerate(zip(tight, slopes, strict=True))
                if slope > 0 or (slope and place is None)
            ]
            if not usable:
                parts = [
                    (p, -s, dot(rows[p], e))
                    for p, s, e in zip(tight, slopes, edges, strict=True)
                    if s and p is not None
                ]
                scale = lcm(*(rate // gcd(rate, slope) for _, slope, rate in parts))
                return Sum({failing: scale} | {place: slope * scale // rate for place, slope, rate in parts})
            k = min(usable)[1]
            along = edges[k] if slopes[k] > 0 else added((), edges[k], -1)
            vertex = _levelled(vertex, dot(rows[failing], vertex), along, abs(slopes[k]))
            edges = [
                along if j == k else _levelled(edge, slope, along, abs(slopes[k])) if slope else edge
                for j, (edge, slope) in enumerate(zip(edges, slopes, strict=True))
            ]
            tight[k] = failing
            failing = next((place for place, row in enumerate(rows) if sum(map(mul, row, vertex)) < 0), None)
        return Facts(rows, vertex, tuple(edges), tuple(tight))

    @cached_property
    def point(self) -> Row | None:
        """An integer solution, after a 1."""
        if self.vertex[0] == 1:
            return self.vertex
        if all(dot(row, scaled := (1, *self.vertex[1:])) >= 0 for row in self.rows):
            return scaled
        points = polyhedron(len(self.edges), self.rows)
        return None if points.is_empty() else (1, *point_of(points))

    def core(self) -> "Facts":
        """If there is no integer solution: the same, with 0 for each row that is not needed to say so."""
        rows, size = list(self.rows), len(self.edges)
        for place in range(len(rows)):
            if polyhedron(size, rows[:place] + rows[place + 1 :]).is_empty():
                rows[place] = (0,)
        facts: Facts | Sum = Facts.none(size)
        for row in rows:
            facts = cast(Facts, facts).including(row)
        return cast(Facts, facts)

    def cut(self) -> Row:
        """If there is no integer solution: a row such that neither it nor its opposite holds at the vertex.

        It is bounded on the solutions, so that splitting on such rows comes to an end.
        """
        cone = polyhedron(len(self.edges), [(0, *row[1:]) for row in self.rows])
        row = next(
            row for row in _shortened(_basis(equalities(cone))) if dot(row, self.vertex) % self.vertex[0]
        )
        return added(row, (-1 - dot(row, self.vertex) // self.vertex[0],))


def _levelled(vector: Row, value: int, along: Row, slope: int) -> Row:
    moved = [slope * a - value * b for a, b in zip(vector, along, strict=True)]
    common = gcd(*moved)
    return tuple(moved) if common == 1 else tuple(a // common for a in moved)


def _shortened(basis: list[Row]) -> list[Row]:
    """A basis of the same rows in which none is shortened by another, the shortest first."""
    for one, two in permutations(range(len(basis)), 2):
        length = dot(basis[two], basis[two])
        if 2 * abs(along := dot(basis[one], basis[two])) > length:
            basis[one] = added(basis[one], basis[two], -((2 * along + length) // (2 * length)))
            return _shortened(basis)
    return sorted(basis, key=lambda row: dot(row, row))


def _basis(rows: list[Row]) -> list[Row]:
    """Of all the integer rows in the span of these independent ones, by Euclid's steps on the columns.

    >>> _basis([(0, 2, 4)])
    [(0, 1, 2)]
    """
    columns = list(zip(*rows, strict=True))
    units = [added((0,) * len(columns), unit_row(k - 1)) for k in range(len(columns))]
    for k in range(len(rows)):
        for j in range(k + 1, len(columns)):
            while columns[j][k]:
                times = columns[k][k] // columns[j][k]
                columns[k], columns[j] = columns[j], added(columns[k], columns[j], -times)
                units[k], units[j] = added(units[j], units[k], times), units[k]
    return units[: len(rows)]
