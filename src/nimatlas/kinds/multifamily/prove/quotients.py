"""Signs and quotients of polynomials on a set of integer points, by cutting the set into linear parts.

An answer is exact, or else `Undecided` is raised. It rests on these facts, where u is positive:

1. On a piece, a polynomial may be reduced by the piece's equalities. isl knows the sign of a linear one.
2. f >= 0 exactly when f // u >= 0.
3. f // u = t + (f - t*u) // u for any whole t. If the second quotient takes few values, signs tell which.
4. With a variable w >= m, f = g + (w - m)*h. If g and h have one sign throughout, f has it too.
5. Where w has the residue r modulo n, a polynomial with whole coefficients is congruent to its value at r.
6. A form that takes few values cuts a piece into slices, each with one more equality.

Which t, u, w or form is tried has no bearing on the answer.

>>> a, k, y = RING.gens[:3]
>>> points = isl.Set("{ [a, k, y] : 0 <= y < 2a }")
>>> [(str(q), part.is_empty()) for part, q in Arithmetic(3, [], Budget()).quotients(2*a*k + y, a, points)]
[('2*v1', False), ('2*v1 + 1', False)]
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import count

import islpy as isl

from nimatlas.algebra.merging import coalesced
from nimatlas.algebra.multivariate import (
    RING,
    MultiPolynomial,
    as_row,
    degree,
    denominator,
    reduced,
    substitutions,
)
from nimatlas.algebra.polyhedra import conjunctions, pieces_of, polyhedron, row_of, union
from nimatlas.algebra.presburger import linear
from nimatlas.algebra.rows import added, unit_row
from nimatlas.algebra.verdict import Budget, Undecided

Signs = tuple[isl.Set, isl.Set]  # where something holds, and where it does not
Values = list[tuple[isl.Set, MultiPolynomial]]  # parts that make up a set, each with a polynomial

_FEW_QUOTIENTS, _MOST_QUOTIENTS = 5, 60
_MOST_RESIDUES = 60
_MOST_SLICES = 12


class Arithmetic:
    """The `units` are positive at every point that is asked about."""

    def __init__(self, size: int, units: Sequence[MultiPolynomial], budget: Budget) -> None:
        self.size, self._units, self._budget = size, units, budget

    def joined(self, answers: Iterable[Signs]) -> Signs:
        listed = list(answers)
        yes, no = (union(self.size, (answer[k] for answer in listed)) for k in (0, 1))
        return yes, no

    def signs(self, value: MultiPolynomial, where: isl.Set) -> Signs:
        """Where the value is at least 0, and where it is negative."""
        if where.is_empty():
            return where, where
        self._budget.spend(1)
        if degree(value) > 1:
            return self.joined(self._signs(value, piece) for piece in pieces_of(where))
        above, below = _halves(value, self.size)
        return where & above, where & below

    def _signs(self, value: MultiPolynomial, piece: isl.Set) -> Signs:
        known = substitutions(piece)
        if degree(value := reduced(value, known)) <= 1:
            return self.signs(value, piece)
        for unit in self._units:
            if degree(by := reduced(unit, known)) and degree(value // by):
                lower = Arithmetic(self.size, [other for other in self._units if other != unit], self._budget)
                with suppress(Undecided):
                    parts = lower._near_a_multiple(value, by, piece)
                    return self.joined(lower.signs(quotient, part) for part, quotient in parts)
        with suppress(Undecided):
            if found := self._one_sign(value, piece):
                return found
        return self.joined(self.signs(value, part) for part in self._slices(piece, value))

    def _one_sign(self, value: MultiPolynomial, piece: isl.Set) -> Signs | None:
        place = _in_products(value)[-1]
        if not (least := piece.dim_min_val(place)).is_int():
            return None
        start = value.subs(RING.gens[place], least.to_python())
        slope = (value - start) // (RING.gens[place] - least.to_python())
        above, below = self.signs(start, piece)
        if not (below.is_empty() or above.is_empty()):
            return None
        against = self.signs(slope if below.is_empty() else -slope, piece)[1]
        return (above, below) if against.is_empty() else None

    def quotients(self, value: MultiPolynomial, divisor: MultiPolynomial, where: isl.Set) -> Values:
        """The floor of value / divisor. The divisor is positive on `where`."""
        found: Values = []
        for piece in pieces_of(where):
            known = substitutions(piece)
            above, by = reduced(value, known), reduced(divisor, known)
            try:
                found += self._near_a_multiple(above, by, piece)
            except Undecided:
                for part in self._slices(piece, above * by):
                    found += self.quotients(above, by, part)
        return found

    def _near_a_multiple(self, value: MultiPolynomial, divisor: MultiPolynomial, piece: isl.Set) -> Values:
        times = value // divisor
        if not degree(divisor):
            return self.floors(times, piece)
        with suppress(Undecided):
            return [
                (part, whole + k)
                for points, whole in self.floors(times, piece)
                for part, k in self._few(value - whole * divisor, divisor, points)
            ]
        return [(part, RING(k)) for part, k in self._few(value, divisor, piece)]

    def _few(
        self, value: MultiPolynomial, divisor: MultiPolynomial, where: isl.Set
    ) -> Iterator[tuple[isl.Set, int]]:
        above, below = self.signs(value, where)
        for k in count():
            if above.is_empty() and below.is_empty():
                return
            if k == _FEW_QUOTIENTS:
                far = _MOST_QUOTIENTS * divisor
                if not (self.signs(value - far, above)[0] | self.signs(value + far, below)[1]).is_empty():
                    raise Undecided("a quotient does not go with the period, or takes too many values")
            above, here = self.signs(value - (k + 1) * divisor, coalesced(above))
            there, below = self.signs(value + (k + 1) * divisor, coalesced(below))
            yield from (
                (coalesced(part), q) for part, q in ((here, k), (there, -k - 1)) if not part.is_empty()
            )

    def floors(self, value: MultiPolynomial, where: isl.Set) -> Values:
        over = denominator(value)
        return [(part, value - RING(r) / over) for part, r in self._residues(value * over, over, where)]

    def _residues(
        self, value: MultiPolynomial, modulus: int, where: isl.Set
    ) -> Iterator[tuple[isl.Set, int]]:
        """Of a polynomial with whole coefficients."""
        self._budget.spend(1)
        value = RING({powers: int(c) % modulus for powers, c in value.items()})
        if not degree(value):
            yield where, int(value.coeff(1))
            return
        if modulus > _MOST_RESIDUES:
            raise Undecided(f"a product of parameters is divided by a number above {_MOST_RESIDUES}")
        fixed = RING.gens[_in_products(value)[0]] if degree(value) > 1 else value
        constant, *weights = as_row(fixed, self.size)
        for residue in range(modulus):
            form = linear(weights, constant - residue).mod_val(isl.Val(modulus))
            if not (part := where & form.zero_set()).is_empty():
                rest = value.subs(fixed, residue) if degree(value) > 1 else RING(residue)
                yield from self._residues(rest, modulus, part)

    def _slices(self, piece: isl.Set, product: MultiPolynomial) -> list[isl.Set]:
        """Cut by the form with the fewest values, of those that have a variable of the product."""
        self._budget.spend(10)
        places, cuts = _in_products(product), []
        bounds = (row_of(form)[0] for tests in conjunctions(piece.remove_divs()) for form, _ in tests)
        for row in [*map(unit_row, places), *bounds]:
            weights = added(row, (0,) * (self.size + 1))[1:]
            if any(weights[k] for k in places):
                form = linear(weights).intersect_domain(piece)
                low, high = form.min_val(), form.max_val()
                if low.is_int() and high.is_int() and 0 < high.to_python() - low.to_python() < _MOST_SLICES:
                    cuts.append([(weights, k) for k in range(low.to_python(), high.to_python() + 1)])
        if not cuts:
            raise Undecided("a product or a quotient in the formula does not go with the word's lengths")
        return [piece & linear(weights, -k).zero_set() for weights, k in min(cuts, key=len)]


@lru_cache(maxsize=4096)
def _halves(affine: MultiPolynomial, size: int) -> Signs:
    above = polyhedron(size, [as_row(affine, size)])
    return above, above.complement()


def _in_products(value: MultiPolynomial) -> list[int]:
    """The places of the variables in its terms of degree above 1."""
    return sorted({k for powers in value if sum(powers) > 1 for k, power in enumerate(powers) if power})
