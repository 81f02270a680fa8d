"""Coordinates in which the quotient and the remainder by a *parameter* are linear.

With the divisor u = 2a + 1, the parameters (a, c) become the coordinates (a, q, r), where c = q*u + r and
0 <= r < u. Wherever the divisor is positive, values of the parameters and points correspond one to one. A
formula in the parameters is then a polynomial in the coordinates, and a condition is an isl set.

>>> system = Coordinates("ac", divided="c", divisor="2*a + 1")
>>> system.names
['a', '(c // (2*a + 1))', '(c % (2*a + 1))']
>>> print(system.points("c > a*(2*a + 1) and c % 2 == 0 and a > 2", system.space).lexmin())
{ [3, 3, 1] }
"""

from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from itertools import combinations, product
from typing import Any

import islpy as isl

from nimatlas.algebra import multivariate
from nimatlas.algebra.formulas.evaluation import value_of
from nimatlas.algebra.formulas.formula import Formula
from nimatlas.algebra.formulas.tree import Comparison, Condition, NonZero, Not, Number, Operation
from nimatlas.algebra.merging import coalesced
from nimatlas.algebra.multivariate import RING, MultiPolynomial, at_least_zero, degree, denominator, value_at
from nimatlas.algebra.polyhedra import polyhedron, union
from nimatlas.algebra.presburger import Translator, axis, linear
from nimatlas.algebra.verdict import Undecided, require

_MOST_QUOTIENTS = 130  # values that a quotient may take, where it is no coordinate
_MOST_RESIDUES = 300


class Coordinates:
    def __init__(self, parameters: str, divided: str = "", divisor: str = "1") -> None:
        """The divisor is linear. If it has a divided letter, it is a coordinate in the place of another."""
        self.parameters, self.divided, self.divisor = parameters, divided, divisor
        letters = dict(zip(parameters, RING.gens, strict=False))
        plain = multivariate.of_formula(Formula.parse(divisor, parameters).number, letters) or RING.zero
        require(plain and degree(plain) <= 1, f"the divisor {divisor} is not linear")
        self.divisor_row = multivariate.as_row(plain, len(parameters))
        weights = dict(zip(parameters, self.divisor_row[1:], strict=True))
        self.replaced = ""  # that other letter
        if any(weights.get(name) for name in divided):
            self.replaced = "".join(x for x in parameters if abs(weights[x]) == 1 and x not in divided)[-1:]
            require(self.replaced, f"the divisor {divisor} determines no parameter")
        self.names: list[str] = []  # of the coordinates, as formulas that are fit to be factors
        self.digits: dict[str, Sequence[MultiPolynomial]] = {}  # a parameter's coordinates
        for name in parameters:
            parts = [f"({name} {sign} ({divisor}))" for sign in ("//", "%")] if name in divided else [name]
            self.digits[name] = RING.gens[len(self.names) :][: len(parts)]
            self.names += [f"({divisor})"] if name == self.replaced else parts
        self.size = len(self.names)
        self.quotient_places = [k for k, name in enumerate(self.names) if "//" in name]
        self.values = {parameter: digits[-1] for parameter, digits in self.digits.items()}
        self.divisions: dict[tuple[MultiPolynomial, MultiPolynomial], Sequence[MultiPolynomial]] = {}
        self.unit = self.values[self.replaced] if self.replaced else self._of(self.divisor_row)
        self.space = polyhedron(self.size, [])
        for parameter in (name for name in parameters if name in divided):
            quotient, remainder = self.digits[parameter]
            below_unit = at_least_zero(self.unit - 1 - remainder, self.size)
            self.space &= at_least_zero(remainder, self.size) & below_unit
            self.values[parameter] = quotient * self.unit + remainder
            self.divisions[self.values[parameter], self.unit] = quotient, remainder
        if self.replaced:
            others = self._of(self.divisor_row) - weights[self.replaced] * self.unit
            self.values[self.replaced] = (self.unit - others) * weights[self.replaced]

    def _of(self, row: Sequence[int]) -> MultiPolynomial:
        return multivariate.of_row(row, list(self.values.values()))

    def parameters_at(self, point: Sequence[int]) -> tuple[int, ...]:
        return tuple(int(value_at(self.values[parameter], point)) for parameter in self.parameters)

    def points(self, condition: str, where: isl.Set) -> isl.Set:
        return self.holds(Formula.parse(condition, self.parameters).condition, where)

    def holds(self, node: Condition, where: isl.Set) -> isl.Set:
        """The points of `where`, a part of `space`, that meet a condition."""
        return _InCoordinates(self).holds(node, where)

    def polynomial(self, node: Number) -> MultiPolynomial | None:
        """A part of a formula as a polynomial with whole coefficients, if it is one."""
        return multivariate.of_formula(node, self.values, self.divisions)

    def residue(self, value: MultiPolynomial, modulus: int, where: isl.Set) -> isl.PwAff:
        """Of a polynomial with whole coefficients."""
        return _InCoordinates(self).residue(value, modulus, where)

    def not_negative(self, value: MultiPolynomial, where: isl.Set) -> isl.Set:
        """With value = times*u + rest and k = rest // u, value >= 0 exactly when times + k >= 0."""
        if degree(value) <= 1:
            return where & at_least_zero(value, self.size)
        times, rest = divmod(value, self.unit)
        if max(degree(times), degree(rest)) > 1:
            raise Undecided(
                "it has a product of parameters that is not near a multiple of the smaller moves' period"
            )
        scale = denominator(times)
        parts = self.quotients(rest * scale, self.unit, where)
        kept = (part & at_least_zero(times * scale + k, self.size) for k, part in parts)
        return coalesced(union(self.size, kept))

    def quotients(
        self, value: MultiPolynomial, divisor: MultiPolynomial, where: isl.Set
    ) -> Iterator[tuple[int, isl.Set]]:
        """Each k, with the points at which k*divisor <= value < (k + 1)*divisor. They make up `where`."""
        above = self.not_negative(value, where)
        below = where - above
        for k in range(_MOST_QUOTIENTS):
            if above.is_empty() and below.is_empty():
                return
            further = self.not_negative(value - (k + 1) * divisor, above)
            yield k, above - further
            reached = self.not_negative(value + (k + 1) * divisor, below)
            yield -k - 1, reached
            above, below = coalesced(further), coalesced(below - reached)
        raise Undecided(f"a quotient by a parameter takes more than {_MOST_QUOTIENTS} values")


class _InCoordinates(Translator):
    """Adds comparisons of polynomials, their residues, and quotients by parameters."""

    merged: Callable[[Any], Any] = staticmethod(coalesced)

    def __init__(self, system: Coordinates) -> None:
        super().__init__({f"v{k}": axis(k, system.size) for k in range(system.size)})
        self._system = system

    def _holds(self, node: Condition, where: isl.Set) -> isl.Set:
        match node:
            case Comparison(signs, parts):
                terms = [self._system.polynomial(part) for part in parts]
                if all(term is not None for term in terms):
                    for sign, left, right in zip(signs, terms, terms[1:], strict=False):
                        where = self._compared(sign, left - right, where)  # type: ignore[operator]
                    return where
            case Not((NonZero((Operation() as number,)),)):  # a complement would gather each residue's floors
                return self.number(number, where).zero_set()
        return super()._holds(node, where)

    def _compared(self, sign: str, excess: MultiPolynomial, where: isl.Set) -> isl.Set:
        if sign in ("==", "!="):
            equal = self._system.not_negative(-excess, self._system.not_negative(excess, where))
            return equal if sign == "==" else where - equal
        signed = excess if sign in (">", ">=") else -excess
        return self._system.not_negative(signed - int(sign in (">", "<")), where)

    def number(self, node: Number, where: isl.Set) -> isl.PwAff:
        value = self._system.polynomial(node)
        if value is not None and degree(value) <= 1:
            return self._affine(value, where)
        if isinstance(node, Operation) and node.operator in ("//", "%"):
            left, right = map(self._system.polynomial, node.parts)
            if left is not None and right is not None and not where.is_empty():
                if degree(right):
                    return self._divided(left, right, node.operator == "%", where)
                if node.operator == "%" and degree(left) > 1 and not node.parts[1].variables:
                    return self.residue(left, value_of(node.parts[1], {}), where)
        return super().number(node, where)

    def _affine(self, value: MultiPolynomial, where: isl.Set) -> isl.PwAff:
        if degree(value) > 1:
            raise Undecided("a product of parameters can only be compared, or taken modulo a number")
        constant, *weights = multivariate.as_row(value, self._system.size)
        return linear(weights, constant).intersect_domain(where)

    def _divided(
        self, value: MultiPolynomial, divisor: MultiPolynomial, rest: bool, where: isl.Set
    ) -> isl.PwAff:
        times = value // divisor
        times = times if denominator(times) == 1 else RING.zero
        parts = [
            self._affine(value - (times + k) * divisor if rest else times + k, part)
            for k, part in self._system.quotients(value - times * divisor, divisor, where)
            if not part.is_empty()
        ]
        return reduce(isl.PwAff.union_add, parts)

    def residue(self, value: MultiPolynomial, modulus: int, where: isl.Set) -> isl.PwAff:
        """Fix the residues of a few variables, so that no product has more than one other factor."""
        size = self._system.size
        products = [powers for powers, c in value.items() if modulus and int(c) % modulus]
        choices = (places for count in range(size + 1) for places in combinations(range(size), count))
        places = next(ks for ks in choices if all(sum(p) - sum(p[k] for k in ks) <= 1 for p in products))
        if modulus < 1 or modulus ** len(places) > _MOST_RESIDUES:
            raise Undecided("a product of parameters is taken modulo too large a number")
        self._admit(modulus)
        parts, divisor = [], isl.Val(str(modulus))
        for residues in product(range(modulus), repeat=len(places)):
            part, fixed = where, value
            for k, residue in zip(places, residues, strict=True):
                part &= axis(k, size).mod_val(divisor).eq_set(linear([0] * size, residue))
                fixed = fixed.subs(RING.gens[k], residue)
            low = RING({powers: c for powers, c in fixed.items() if sum(powers) <= 1})
            parts.append(self._affine(low, part).mod_val(divisor))
        return coalesced(reduce(isl.PwAff.union_add, parts))
