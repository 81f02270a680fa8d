"""Where a condition on polynomials may be true, or may be false. No such point is ever left out.

A number is read as a list of sets, each with a polynomial. Every point lies in a set whose polynomial
has the number's value there. The sets may overlap, since `signs` may keep too much.

A number that has no such form, like an unknown length or a quotient that grows, becomes a spare coordinate,
with what bounds are known. So does a divided parameter. A member is then the point that has the true values
there. A part that may have no value raises `Undecided`.

The gcd G by which a length is divided is such a coordinate. So is U = g/G, for a factor g of the dividend
that G divides. The length is then a polynomial, and U*G is read as g. Each such factor has its turn.

>>> from nimatlas.algebra.formulas.formula import Formula
>>> system = Coordinates("n")
>>> claim = Formula.parse("period % n == 0 and period < 1000*n", ["n", "period"]).condition
>>> lengths = {"period": 4 * RING.gens[0] ** 2 + 3 * RING.gens[0]}
>>> print(possible(system, lengths, [(claim, False)], system.points("n >= 1", system.space)).coalesce())
{ [i0] : i0 >= 250 }
"""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import count

import islpy as isl

from nimatlas.algebra.formulas import tree
from nimatlas.algebra.formulas.evaluation import value_of
from nimatlas.algebra.formulas.printer import printed
from nimatlas.algebra.formulas.tree import Comparison, Condition, Constant, Number, Operation
from nimatlas.algebra.multivariate import (
    RING,
    MultiPolynomial,
    degree,
    denominator,
    reduced,
    substitutions,
    variables_of,
)
from nimatlas.algebra.polyhedra import padded, pieces_of, shadow, union
from nimatlas.algebra.presburger import linear
from nimatlas.algebra.verdict import Undecided
from nimatlas.kinds.lengths.prove.quotients import Forms, Length, OverGcd, multiples_in, normal
from nimatlas.kinds.lengths.prove.signs import not_negative
from nimatlas.kinds.multifamily.prove.coordinates import Coordinates

Values = list[tuple[isl.Set, MultiPolynomial]]

_SPARE = "WXYZ"
_LARGEST_DEGREE = 8
_LARGEST_MODULUS = 2000
_QUOTIENTS = 8  # that are tried on each side of the polynomials' own quotient
_EUCLID = 8  # steps in one variable. In more there is one
_OPPOSITE = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}

_widened = lru_cache(maxsize=64)(Coordinates)


def possible(
    system: Coordinates,
    lengths: Mapping[str, Length],
    tests: Sequence[tuple[Condition, bool]],
    where: isl.Set,
) -> isl.Set:
    """The points of `where` at which each condition may have the truth that stands beside it."""
    wide = _widened(system.parameters + _SPARE, system.divided, system.divisor)
    for turn in count():
        reader, where = _Reader(wide, {**system.values, **lengths}, turn), padded(where, wide.size)
        for test, truth in tests:
            where = reader.may_be(truth, test, where)
        where = shadow(where, system.size)
        if turn + 1 >= reader.turns or where.is_empty():
            break
    return where


class _Reader:
    def __init__(self, system: Coordinates, known: Mapping[str, Length], turn: int) -> None:
        self._system, self._known, self._spares = system, known, dict[Hashable, MultiPolynomial]()
        self._gcds = [normal(length.forms) for length in known.values() if isinstance(length, OverGcd)]
        self._zeros: list[MultiPolynomial] = []  # U*G - g
        self._turn, self.turns = turn, 1

    def may_be(self, truth: bool, node: Condition, where: isl.Set) -> isl.Set:
        if where.is_empty():
            return where
        match node:
            case tree.Truth(value):
                return self._union([where] * (value == truth))
            case tree.Not((test,)):
                return self.may_be(not truth, test, where)
            case tree.NonZero((number,)):
                return self.may_be(truth, Comparison(("!=",), (number, Constant(0))), where)
            case tree.Branch((test, then, otherwise)):
                arms = ((then, True), (otherwise, False))
                return self._union(
                    self.may_be(truth, arm, self.may_be(way, test, where)) for arm, way in arms
                )
            case tree.Junction(connective, tests):
                goes_on, settled = connective == "and", []
                for test in tests:
                    settled += [] if truth == goes_on else [self.may_be(truth, test, where)]
                    where = self.may_be(goes_on, test, where)
                return where if truth == goes_on else self._union(settled)
            case tree.Membership(sign, _, parts):
                self._joint(parts, where)  # each must have a value
                equal = tuple(Comparison(("==",), (parts[0], member)) for member in parts[1:])
                return self.may_be(truth == (sign == "in"), tree.Junction("or", equal), where)
            case Comparison([sign], parts):
                sign = sign if truth else _OPPOSITE[sign]
                return self._union(
                    self._compared(f - g, sign, part) for part, (f, g) in self._joint(parts, where)
                )
        assert isinstance(node, Comparison)
        links = (Comparison((sign,), node.parts[k : k + 2]) for k, sign in enumerate(node.signs))
        return self.may_be(truth, tree.Junction("and", tuple(links)), where)

    def _compared(self, f: MultiPolynomial, sign: str, where: isl.Set) -> isl.Set:
        """Where the whole number f may stand so to 0."""
        if sign == "==":
            return self._compared(f, "<=", self._compared(f, ">=", where))
        if sign == "!=":
            return self._compared(f, "<", where) | self._compared(f, ">", where)
        f = {">=": f, ">": f - 1, "<=": -f, "<": -f - 1}[sign]
        if degree(f) > 1 and (divided := self._system.divided):  # c > 1000 is linear in c, if not in q and r
            plain = f.rem([self._known[name] - self._spare(tree.Variable(name)) for name in divided])
            where = not_negative(self._system, plain, where) if degree(plain) <= 1 else where
        return not_negative(self._system, f, where)

    def _union(self, parts: Iterable[isl.Set]) -> isl.Set:
        return union(self._system.size, parts)

    def _joint(self, nodes: Sequence[Number], where: isl.Set) -> list[tuple[isl.Set, list[MultiPolynomial]]]:
        found: list[tuple[isl.Set, list[MultiPolynomial]]] = [(where, [])]
        for node in nodes:
            found = [(part, [*fs, f]) for points, fs in found for part, f in self._values(node, points)]
            found = [(part, fs) for part, fs in found if not part.is_empty()]
        return found

    def _values(self, node: Number, where: isl.Set) -> Values:
        match node:
            case _ if where.is_empty():
                return []
            case _ if not node.variables:
                return [(where, RING(value_of(node, {})))]
            case tree.Variable(name) if isinstance(length := self._known.get(name), OverGcd):
                whole, divisors = Operation("//", (node, Constant(1))), self._gcd(normal(length.forms), where)
                return [
                    value for part, g in divisors for value in self._applied(whole, [length.above, g], part)
                ]
            case tree.Variable(name):
                return [(where, self._known[name] if name in self._known else self._spare(node))]
            case tree.Indicator((test,)):
                return [(self.may_be(truth, test, where), RING(int(truth))) for truth in (True, False)]
            case tree.Choice((test, then, otherwise)):
                arms = ((then, True), (otherwise, False))
                return [
                    value for arm, way in arms for value in self._values(arm, self.may_be(way, test, where))
                ]
            case Operation("gcd", (*earlier, last)) if earlier[1:]:
                return self._values(Operation("gcd", (Operation("gcd", tuple(earlier)), last)), where)
            case Operation(name, parts):
                parts = tuple(Operation("abs", (part,)) for part in parts) if name == "gcd" else parts
                return [
                    value for part, fs in self._joint(parts, where) for value in self._applied(node, fs, part)
                ]
        raise Undecided(f"no procedure here decides the part {printed(node)[:60]}")

    def _applied(
        self, node: Operation, fs: list[MultiPolynomial], where: isl.Set
    ) -> Iterator[tuple[isl.Set, MultiPolynomial]]:
        match node.operator, fs:
            case "+x" | "-x" as sign, [f]:
                yield where, f if sign == "+x" else -f
            case "+" | "-" as sign, [f, g]:
                yield where, f + g if sign == "+" else f - g
            case "*", [f, g] if degree(f) + degree(g) <= _LARGEST_DEGREE:
                yield where, (f * g).rem(self._zeros) if self._zeros else f * g
            case "**", [f, g] if (
                not node.parts[1].variables and 0 < g.LC * max(degree(f), 1) <= _LARGEST_DEGREE
            ):
                yield where, f ** int(g.LC)
            case "min" | "max" | "abs" as name, _:
                fs = [fs[0], -fs[0]] if name == "abs" else fs
                for place, f in enumerate(fs):  # the first of the best
                    part = where
                    for k, g in enumerate(fs):
                        part = self._compared(
                            g - f if name == "min" else f - g, ">" if k < place else ">=", part
                        )
                    yield part, f
            case "//" | "%" as sign, [f, g] if exact := self._over_gcd(f, g, where):
                yield exact if sign == "//" else (where, RING.zero)
            case "//" | "%" as sign, [f, g] if self._is_positive(g, where):
                for part, quotient in self._quotients(f, g, where):
                    if quotient is not None:
                        yield part, quotient if sign == "//" else f - quotient * g
                    else:
                        yield self._within(node, 0, g - 1, part) if sign == "%" else (part, self._spare(node))
            case "gcd", [f, g] if self._gcds and (forms := normal([f, g])) in self._gcds:
                yield from self._gcd(forms, where)
            case "gcd", [f, g]:
                low, high = sorted(fs, key=degree)
                yield from self._euclid(node, high, low, where, _EUCLID)
            case "^" | "&" | "|", _:
                yield where, self._spare(node)
            case _:
                raise Undecided(f"no procedure here decides the part {printed(node)[:60]}")

    def _quotients(
        self, f: MultiPolynomial, g: MultiPolynomial, where: isl.Set
    ) -> Iterator[tuple[isl.Set, MultiPolynomial | None]]:
        """For g > 0. A whole multiple of g is taken off. Where what is left is not small, None."""
        for piece in pieces_of(where):
            top, bottom = (reduced(term, substitutions(piece)) for term in (f, g))
            for points, near in self._floors(top // bottom if bottom else RING.zero, piece):
                for way in (1, -1):
                    k, left = near - (way < 0), self._compared(f - near * g, ">=" if way > 0 else "<", points)
                    for _ in range(_QUOTIENTS):
                        if not left.is_empty():
                            edge, (inside, beyond) = f - (k + (way > 0)) * g, ("<", ">=")[::way]
                            yield self._compared(edge, inside, left), k
                            k, left = k + way, self._compared(edge, beyond, left)
                    if not left.is_empty():
                        yield left, None

    def _floors(self, f: MultiPolynomial, where: isl.Set) -> Values:
        """The floor of f, on each residue class of its numerator."""
        over = denominator(f)
        if over == 1 or f.is_ground:
            return [(where, f if over == 1 else RING(int(f.LC.numerator) // over))]
        if over > _LARGEST_MODULUS:
            raise Undecided(f"a division by a number above {_LARGEST_MODULUS:,} is not decided")
        residue, flat = self._system.residue(f * over, over, where), [0] * self._system.size
        parts = ((where & residue.eq_set(linear(flat, k)), (f * over - k) / over) for k in range(over))
        return [(part, value) for part, value in parts if not part.is_empty()]

    def _euclid(
        self, node: Number, f: MultiPolynomial, g: MultiPolynomial, where: isl.Set, steps: int
    ) -> Iterator[tuple[isl.Set, MultiPolynomial]]:
        """For f, g >= 0."""
        yield self._compared(g, "==", where), f
        for piece in pieces_of(self._compared(g, ">", where)):
            top, bottom = (reduced(term, substitutions(piece)) for term in (f, g))
            cost = 0 if bottom.is_ground else 1 if len(variables_of(top, bottom)) == 1 else _EUCLID
            for part, k in self._quotients(f, g, piece) if cost <= steps else [(piece, None)]:
                if k is None:
                    yield self._within(node, 1, g, part)
                else:
                    yield from self._euclid(node, g, f - k * g, part, steps - cost)

    def _gcd(self, forms: Forms, where: isl.Set) -> Iterator[tuple[isl.Set, MultiPolynomial]]:
        """One by which a length is divided, so it is not 0."""
        for piece in pieces_of(where):
            known = substitutions(piece)
            first, *others = normal([reduced(form, known) for form in forms]) or [RING.zero]
            if not others and self._is_positive(first, piece):
                yield piece, first
                continue
            value = self._spare(forms)
            for form in (form for form in forms if self._is_positive(form, piece)):
                piece = self._compared(form - value, ">=", piece)
            yield self._compared(value, ">", piece), value

    def _over_gcd(
        self, f: MultiPolynomial, g: MultiPolynomial, where: isl.Set
    ) -> tuple[isl.Set, MultiPolynomial] | None:
        """The whole quotient, if g is the coordinate of a gcd that divides a positive factor of f."""
        for forms in (forms for forms in self._gcds if forms in self._spares and self._spares[forms] == g):
            if factors := [one for one in multiples_in(f, forms) if self._is_positive(one, where)]:
                factor, self.turns = factors[self._turn % len(factors)], max(self.turns, len(factors))
                where, share = self._within((factor, forms), 1, factor, where)
                self._zeros.append(share * g - factor)
                return where, f.exquo(factor) * share
        return None

    def _is_positive(self, f: MultiPolynomial, where: isl.Set) -> bool:
        return bool(self._compared(f, "<=", where).is_empty())

    def _within(
        self, node: Hashable, low: int, high: MultiPolynomial, where: isl.Set
    ) -> tuple[isl.Set, MultiPolynomial]:
        value = self._spare(node)
        return self._compared(value - low, ">=", self._compared(high - value, ">=", where)), value

    def _spare(self, node: Hashable) -> MultiPolynomial:
        if node not in self._spares:
            if len(self._spares) == len(_SPARE):
                raise Undecided(f"the statement has more than {len(_SPARE)} parts that are no polynomials")
            self._spares[node] = self._system.values[_SPARE[len(self._spares)]]
        return self._spares[node]
