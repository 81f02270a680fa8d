"""One conjunction of inequalities and congruences, as plain rows.

>>> odd = Conjunction.of(1, [(0, 1), (-3, 2), (9, -1)], congruences([((0, 3), 6), ((0, 1), 2)], (5,)))
>>> odd.rows, odd.congruences, [n for n in range(12) if odd.holds((n,))]
(((-2, 1), (9, -1)), (((1, 1), 2),), [3, 5, 7, 9])
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import gcd, lcm

import islpy as isl

from nimatlas.algebra.polyhedra import polyhedron
from nimatlas.algebra.rows import Row, added, value_at

Congruence = tuple[Row, int]
"""A row, and a number that divides it."""


@dataclass(frozen=True)
class Conjunction:
    size: int
    rows: tuple[Row, ...]  # each at least 0
    congruences: tuple[Congruence, ...]

    @classmethod
    def of(cls, size: int, rows: Iterable[Row], congruences: Iterable[Congruence]) -> "Conjunction":
        """Without the rows that follow from the others."""
        sharpest: dict[Row, int] = {}
        for constant, *slopes in rows:
            common = gcd(*slopes) or 1
            direction, constant = tuple(slope // common for slope in slopes), constant // common
            sharpest[direction] = min(constant, sharpest.get(direction, constant))
        points = _basic_set(size, sorted((constant, *slopes) for slopes, constant in sharpest.items()))
        return cls(size, rows_of(points.detect_equalities().remove_redundancies()), tuple(congruences))

    @cached_property
    def points(self) -> isl.Set:
        points = _basic_set(self.size, self.rows).to_set()
        for congruence in self.congruences:
            points &= multiples(self.size, congruence)
        return points

    def holds(self, point: Sequence[int]) -> bool:
        return all(value_at(row, point) >= 0 for row in self.rows) and not any(
            value_at(row, point) % modulus for row, modulus in self.congruences
        )


def congruences(fractions: Iterable[tuple[Row, int]], point: Sequence[int]) -> list[Congruence]:
    """At most one for each coordinate. They say that each fraction differs by a whole from that at the point.

    The fractions' slopes and the whole vectors span a lattice, and Euclid's algorithm finds its basis.
    """
    fractions, size = list(fractions), len(point)
    over = lcm(*(denominator for _, denominator in fractions))
    left = {
        tuple(c * (over // by) % over for c in added(row, (0,) * (size + 1))[1:]) for row, by in fractions
    }
    found = []
    for place in reversed(range(size)):
        pivot, rest = tuple(over * (k == place) for k in range(size)), set()
        for row in sorted(left):
            while row[place]:
                pivot, row = row, added(pivot, row, -(pivot[place] // row[place]))
            rest.add(tuple(c % over for c in row))
        left, common = rest, gcd(over, *pivot)
        if (modulus := over // common) > 1:
            slopes = [c // common % modulus for c in pivot]
            found.append(((-value_at((0, *slopes), point) % modulus, *slopes), modulus))
    return found[::-1]


def multiples(size: int, congruence: Congruence) -> isl.Set:
    row, modulus = congruence
    whole = (*added(row, (0,) * (size + 1)), -modulus)
    return polyhedron(size + 1, [whole, added((), whole, -1)]).project_out(isl.dim_type.set, size, 1)


def rows_of(points: isl.BasicSet) -> tuple[Row, ...]:
    """For a set with no floors. An equality gives two rows."""
    rows, kinds = set(), (isl.dim_type.cst, isl.dim_type.set, isl.dim_type.div, isl.dim_type.param)
    for matrix, signs in (
        (points.equalities_matrix(*kinds), (1, -1)),
        (points.inequalities_matrix(*kinds), (1,)),
    ):
        for k in range(matrix.rows()):
            row = [matrix.get_element_val(k, j).to_python() for j in range(matrix.cols())]
            rows |= {added((), row, sign) for sign in signs}
    return tuple(sorted(rows))


def _basic_set(size: int, rows: Iterable[Row]) -> isl.BasicSet:
    pieces = polyhedron(size, rows).get_basic_sets()
    return pieces[0] if pieces else isl.BasicSet.empty(polyhedron(size, []).get_space())
