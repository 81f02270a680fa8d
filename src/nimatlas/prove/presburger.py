"""A formula as an isl set of points (t, x), where the parameter n is affine in t.

Beyond `algebra/presburger`, one thing is translated: e // d and e % d where d grows with t, if on
the points in question the quotient takes only a few values. They are listed, and shown to leave no
point out. The formula must have a value everywhere, for parts are taken in another order than Python's.
"""

from functools import lru_cache
from itertools import count

import islpy as isl

from nimatlas.algebra import presburger
from nimatlas.algebra.affine import EVERY_T, ZERO, Domain, Form, form, is_constant
from nimatlas.algebra.formulas.formula import Formula
from nimatlas.algebra.formulas.tree import Condition, Indicator, Junction, Node, Number
from nimatlas.algebra.verdict import Undecided
from nimatlas.prove.drift import Drift, as_division

_MOST_QUOTIENTS = 200


def isl_form(f: Form) -> str:
    return f"({f[0]}{f[1]:+}t{f[2]:+}i{f[3]:+}j)"


@lru_cache(maxsize=1024)
def isl_points(domain: Domain, condition: str) -> isl.Set:
    """The points (t, i, j, x) of a domain that meet a condition."""
    box = f"t >= 0 and 0 <= i <= {isl_form(domain.last_i)} and 0 <= j <= {isl_form(domain.last_j)}"
    return isl.Set(f"{{ [t, i, j, x] : {box} and ({condition}) }}")


@lru_cache(maxsize=4096)
def _term(text: str, unknown: str = "") -> isl.PwAff:
    return isl.PwAff(f"[{unknown}] -> {{ [t, i, j, x] -> [{text}] }}")


def _form(f: Form) -> isl.PwAff:
    return _term(isl_form(f))


class Translator(presburger.Translator):
    """With `abstract`, each part that has x and repeats with the period becomes an unknown of isl's."""

    def __init__(self, drift: Drift, abstract: bool = False) -> None:
        super().__init__({"x": _term("x")})
        self.drift, self.abstract = drift, abstract
        self._unknowns: dict[Node, str] = {}

    def _holds(self, node: Condition, where: isl.Set) -> isl.Set:
        if (constant := self.drift.affine(node)) and is_constant(constant):
            return where if constant[0] else where.subtract(where)
        if unknown := self._unknown(node):
            return unknown.ge_set(_form(form(1))).intersect(where)
        if isinstance(node, Junction) and node.connective == "and":  # tests of n alone may end it
            node = Junction("and", tuple(sorted(node.parts, key=lambda part: "x" in part.variables)))
        return super()._holds(node, where)

    def number(self, node: Number, where: isl.Set) -> isl.PwAff:
        if (known := self.drift.affine(node)) or where.is_empty():
            return _form(known or ZERO).intersect_domain(where)
        if not isinstance(node, Indicator) and (unknown := self._unknown(node)):
            return unknown.intersect_domain(where)
        if (division := as_division(node)) and (divisor := self.drift.divisor(division[1])):
            quotient, remainder = _divide(self.number(division[0], where), divisor)
            return remainder if division[2] else quotient
        return super().number(node, where)

    def _unknown(self, node: Node) -> isl.PwAff | None:
        if not (self.abstract and "x" in node.variables and self.drift.of(node) == ZERO):
            return None
        name = self._unknowns.setdefault(node, f"u{len(self._unknowns)}")
        return _term(name, name)


def _divide(numerator: isl.PwAff, divisor: Form) -> tuple[isl.PwAff, isl.PwAff]:
    """Python's quotient and remainder, for a positive divisor."""
    d = _form(divisor)
    if is_constant(divisor):
        quotient = numerator.div(d).floor()
        return quotient, numerator.sub(quotient.mul(d))
    left, far = numerator.domain(), d.mul(_form(form(_MOST_QUOTIENTS)))
    if not numerator.max(numerator.neg()).ge_set(far).is_empty():
        raise Undecided("the formula divides by something that grows with n and does not go with the period")
    quotient = remainder = _form(ZERO).intersect_domain(left.subtract(left))
    for k in (k for size in count() for k in (size, -size - 1)):
        if left.is_empty():
            break
        rest = numerator.sub(d.mul(_form(form(k))))
        points = rest.nonneg_set().intersect(rest.lt_set(d))
        quotient = quotient.union_add(_form(form(k)).intersect_domain(points))
        remainder = remainder.union_add(rest.intersect_domain(points))
        left = left.subtract(points)
    return quotient, remainder


def least_point(points: isl.Set) -> tuple[int, int] | None:
    """The least (t, x), whatever the unknowns are."""
    points = points.project_out(isl.dim_type.param, 0, points.dim(isl.dim_type.param))
    if points.is_empty():
        return None
    t, _, _, x = presburger.point_of(points.lexmin())
    return t, x


def changes(formula: Formula, drift: Drift, start: Form, abstract: bool) -> isl.Set:
    """The points with x >= start where the formula's truth differs from that at x + period."""
    later = isl_points(EVERY_T, f"x >= {isl_form(start)}" + (" and t = 0" if is_constant(drift.n) else ""))
    here = Translator(drift, abstract).holds(formula.condition, later)
    back = isl.Map(f"{{ [t, i, j, y] -> [t, i, j, x] : x = y - {isl_form(drift.period)} }}")
    return differences(here, here.apply(back).intersect(later))


def first_change(formula: Formula, drift: Drift, start: Form) -> int | None:
    """For one n: the least heap whose truth differs from that a period before."""
    change = least_point(changes(formula, drift, start, abstract=False))
    return None if change is None else change[1] + drift.period[0]


def differences(one: isl.Set, other: isl.Set) -> isl.Set:
    return one.subtract(other).union(other.subtract(one))
