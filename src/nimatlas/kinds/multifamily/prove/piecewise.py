"""A formula on a set of integer points at which each of its variables is a polynomial.

A number becomes parts of the set, each with a polynomial. A condition becomes the part where it holds and the
part where it does not. A part of the formula is read only at the points where Python would reach it, and
must have a value there. So a formula that is read has a value everywhere.

A linear form over a large number is given a spare coordinate, which lasts until its comparison is made.

>>> from nimatlas.algebra.formulas.formula import Formula
>>> from nimatlas.algebra.verdict import Budget
>>> a, k, y = RING.gens[:3]
>>> reading = Reading(Arithmetic(3, [a], Budget()), {"a": a, "x": 2*a*k + y}, 3)
>>> heaps = isl.Set("{ [a, k, y] : 0 <= y < 2a }")
>>> yes, _ = reading.split(Formula.parse("x // a % 2", "ax").condition, heaps)
>>> yes == isl.Set("{ [a, k, y] : a <= y < 2a }")
True
"""

from collections.abc import Mapping, Sequence
from itertools import pairwise

import islpy as isl

from nimatlas.algebra.formulas import tree
from nimatlas.algebra.formulas.evaluation import value_of
from nimatlas.algebra.formulas.printer import printed
from nimatlas.algebra.formulas.tree import Comparison, Condition, Constant, Junction, Number, Operation
from nimatlas.algebra.merging import coalesced
from nimatlas.algebra.multivariate import RING, MultiPolynomial, degree, denominator, reduced, substitutions
from nimatlas.algebra.polyhedra import padded, pieces_of, shadow, union
from nimatlas.algebra.verdict import Undecided
from nimatlas.errors import InputError
from nimatlas.kinds.multifamily.prove.quotients import Arithmetic, Signs, Values
from nimatlas.prove.drift import as_division

_LARGEST_DEGREE = 6
_SMALL_DIVISOR = 6  # splits a set by residues, and needs no coordinate


class Reading:
    """The coordinates from `spare` on are free, in the sets that are asked about."""

    def __init__(self, arithmetic: Arithmetic, variables: Mapping[str, MultiPolynomial], spare: int) -> None:
        self._arithmetic, self._variables, self._spare = arithmetic, variables, spare
        self._size = arithmetic.size

    def split(self, node: Condition, where: isl.Set) -> Signs:
        """The points of `where` at which the condition holds, and the others."""
        nothing, joined = union(self._size, []), self._arithmetic.joined
        match node:
            case _ if where.is_empty():
                return nothing, nothing
            case tree.Truth(value):
                return (where, nothing) if value else (nothing, where)
            case tree.Not((test,)):
                return self.split(test, where)[::-1]
            case Junction(connective, tests):
                step, settled = 1 if connective == "and" else -1, nothing
                for test in tests:
                    where, more = self.split(test, where)[::step]
                    settled = coalesced(settled | more)
                return (where, settled) if connective == "and" else (settled, where)
            case tree.Branch((test, *ways)):
                return joined(map(self.split, ways, self.split(test, where)))
            case tree.NonZero((number,)):
                return self._compared("!=", number, Constant(0), where)
            case tree.Membership(sign, _, (left, *members)):
                for number in (left, *members):  # Python reaches them all
                    self._compared("<", number, number, where)
                among = Junction("or", tuple(Comparison(("==",), (left, member)) for member in members))
                yes, no = self.split(among, where)
                return (yes, no) if sign == "in" else (no, yes)
            case Comparison([sign], (left, right)):
                return self._compared(sign, left, right, where)
        assert isinstance(node, Comparison)
        links = (
            Comparison((sign,), ends) for sign, ends in zip(node.signs, pairwise(node.parts), strict=True)
        )
        return self.split(Junction("and", tuple(links)), where)

    def _compared(self, sign: str, left: Number, right: Number, where: isl.Set) -> Signs:
        spare, signs, found = self._spare, self._arithmetic.signs, []
        for part, (one, other) in self._each([left, right], where):
            excess = one - other if sign in (">=", "<") else other - one
            yes, no = signs(excess, part)
            if sign in ("==", "!="):
                yes, more = signs(-excess, yes)
                no |= more
            found.append((yes, no) if sign in (">=", "<=", "==") else (no, yes))
        yes, no = self._arithmetic.joined(found)
        if self._spare > spare:
            self._spare, yes, no = spare, *(padded(shadow(part, spare), self._size) for part in (yes, no))
        return coalesced(yes), coalesced(no)

    def _each(self, nodes: Sequence[Number], where: isl.Set) -> list[tuple[isl.Set, list[MultiPolynomial]]]:
        found: list[tuple[isl.Set, list[MultiPolynomial]]] = [(where, [])]
        for node in nodes:
            spare, most, earlier, found = self._spare, self._spare, found, []
            for points, known in earlier:  # each part has the spare coordinates to itself
                self._spare = spare
                found += [(part, [*known, value]) for part, value in self.values(node, points)]
                most = max(most, self._spare)
            self._spare = most
        return found

    def values(self, node: Number, where: isl.Set) -> Values:
        match node:
            case _ if where.is_empty():
                return []
            case _ if not node.variables:
                return [(where, _constant(node))]
            case tree.Variable(name):
                return [(where, self._variables[name])]
            case tree.Indicator((test,)):
                return self.values(tree.Choice((test, Constant(1), Constant(0))), where)
            case tree.Choice((test, then, otherwise)):
                yes, no = self.split(test, where)
                return self.values(then, yes) + self.values(otherwise, no)
            case tree.Selection(connective, (*earlier, last)):
                step, settled = 1 if connective == "and" else -1, Values()
                for number in earlier:
                    where, stops = self.split(tree.as_condition(number), where)[::step]
                    settled += self.values(number, stops)
                return settled + self.values(last, where)
        if division := as_division(node):
            node = Operation("%" if division[2] else "//", division[:2])
        assert isinstance(node, Operation)
        parts, found = self._each(node.parts, where), []
        spare = most = self._spare
        for part, terms in parts:
            self._spare = spare
            found += [item for item in self._applied(node, terms, part) if not item[0].is_empty()]
            most = max(most, self._spare)
        self._spare = most
        return found

    def _applied(self, node: Operation, terms: list[MultiPolynomial], where: isl.Set) -> Values:
        match node.operator, terms:
            case "+x" | "-x" as sign, [f]:
                return [(where, f if sign == "+x" else -f)]
            case "+" | "-" as sign, [f, g]:
                return [(where, f + g if sign == "+" else f - g)]
            case "*", [f, g] if degree(f) + degree(g) <= _LARGEST_DEGREE:
                return [(where, f * g)]
            case "**", [f, g] if degree(f) and g in range(1, _LARGEST_DEGREE // degree(f) + 1):
                return [(where, f ** int(g.coeff(1)))]
            case "//" | "%" as sign, [f, g]:
                return [(part, f - q * g if sign == "%" else q) for part, q in self._divided(f, g, where)]
            case "abs", [f]:
                return list(zip(self._arithmetic.signs(f, where), (f, -f), strict=True))
            case "min" | "max" as name, [f, *others]:
                best = [(where, f)]
                for g in others:
                    ways = (
                        (self._arithmetic.signs(g - f if name == "min" else f - g, at), f) for at, f in best
                    )
                    best = [way for parts, f in ways for way in zip(parts, (f, g), strict=True)]
                    best = [(part, value) for part, value in best if not part.is_empty()]
                return best
        found = []
        for piece in pieces_of(where):
            numbers = [reduced(term, substitutions(piece)) for term in terms]
            if any(degree(number) or denominator(number) > 1 for number in numbers):
                raise Undecided(
                    f"the part {printed(node)[:60]} is not linear, so no procedure here decides it"
                )
            names = {f"v{k}": int(number.coeff(1)) for k, number in enumerate(numbers)}
            found.append(
                (piece, _constant(Operation(node.operator, tuple(map(tree.Variable, names))), names))
            )
        return found

    def _divided(self, value: MultiPolynomial, divisor: MultiPolynomial, where: isl.Set) -> Values:
        signs = self._arithmetic.signs
        if not signs(-divisor, where)[0].is_empty():
            raise Undecided("the formula divides by something that is not always positive")
        found: Values = []
        spare = self._spare
        for piece in pieces_of(where):
            known = substitutions(piece)
            above, by = reduced(value, known), reduced(divisor, known)
            if degree(by) or degree(above) != 1 or denominator(above / by.coeff(1)) <= _SMALL_DIVISOR:
                found += self._arithmetic.quotients(above, by, piece)
                continue
            if spare == self._size:
                raise Undecided("one comparison of the formula has too many divisions")
            rest, self._spare = above - RING.gens[spare] * by, spare + 1
            found.append((signs(rest - by, signs(rest, piece)[0])[1], RING.gens[spare]))
        return found


def _constant(node: Number, values: Mapping[str, int] | None = None) -> MultiPolynomial:
    try:
        return RING(int(value_of(node, dict(values or {}))))
    except InputError:
        raise Undecided(f"the part {printed(node)[:60]} may have no value") from None
