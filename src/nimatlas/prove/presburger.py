"""A formula as an isl set of points (t, x), where the parameter n is affine in t.

isl decides Presburger arithmetic: sums, constant multiples, constant divisors and comparisons.
One thing more is translated: e // d and e % d where d grows with t, if on the points in question
the quotient takes only a few values. They are listed, and shown to leave no point out. Any other
part raises `Undecided`, unless no point depends on it. The formula must have a value everywhere,
for parts may be skipped or taken in another order than Python's.
"""

import ast
from collections.abc import Callable
from functools import lru_cache, reduce
from itertools import count

import islpy as isl

from nimatlas.algebra.affine import ZERO, Form, form, is_constant
from nimatlas.algebra.formula import members, mentions
from nimatlas.prove.drift import Drift, as_division
from nimatlas.prove.scenes import coordinates, isl_form
from nimatlas.prove.verdict import Undecided

_MOST_QUOTIENTS = 200
_MOST_DIVISIONS = 6  # in one conjunction; isl's time grows exponentially with them
_RELATIONS: dict[type[ast.AST], Callable[[isl.PwAff, isl.PwAff], isl.Set]] = {
    ast.Eq: isl.PwAff.eq_set,
    ast.NotEq: isl.PwAff.ne_set,
    ast.Lt: isl.PwAff.lt_set,
    ast.LtE: isl.PwAff.le_set,
    ast.Gt: isl.PwAff.gt_set,
    ast.GtE: isl.PwAff.ge_set,
}


@lru_cache(maxsize=4096)
def _term(text: str, unknown: str = "") -> isl.PwAff:
    return isl.PwAff(f"[{unknown}] -> {{ [t, i, j, x] -> [{text}] }}")


def _form(f: Form) -> isl.PwAff:
    return _term(isl_form(f))


class Translator:
    """With `abstract`, each part that has x and repeats with the period becomes an unknown of isl's."""

    def __init__(self, drift: Drift, abstract: bool = False) -> None:
        self.drift, self.abstract = drift, abstract
        self._unknowns: dict[str, str] = {}

    def holds(self, node: ast.expr, where: isl.Set) -> isl.Set:
        """The points of `where` at which the part is not zero."""
        points = self._holds(node, where)
        if any(piece.dim(isl.dim_type.div) > _MOST_DIVISIONS for piece in points.get_basic_sets()):
            raise Undecided(f"one condition of the formula has more than {_MOST_DIVISIONS} divisions")
        return points

    def _holds(self, node: ast.expr, where: isl.Set) -> isl.Set:
        if where.is_empty():
            return where
        if (constant := self.drift.affine(node)) and is_constant(constant):
            return where if constant[0] else where.subtract(where)
        if unknown := self._unknown(node):
            return unknown.ge_set(_form(form(1))).intersect(where)
        match node:
            case ast.BoolOp(op=ast.And()):
                parts = sorted(
                    node.values, key=lambda part: mentions(part, "x")
                )  # tests of n alone may end it
                return reduce(lambda rest, part: self.holds(part, rest), parts, where)
            case ast.BoolOp():
                return reduce(isl.Set.union, [self.holds(part, where) for part in node.values])
            case ast.UnaryOp(op=ast.Not()):
                return where.subtract(self.holds(node.operand, where))
            case ast.IfExp():
                chosen = self.holds(node.test, where)
                return self.holds(node.body, chosen).union(self.holds(node.orelse, where.subtract(chosen)))
            case ast.Compare(ops=[ast.In() | ast.NotIn() as op]):
                left = self.number(node.left, where)
                equal = [left.eq_set(self.number(part, where)) for part in members(node)]
                among = reduce(isl.Set.union, equal, where.subtract(where)).coalesce()
                return among if isinstance(op, ast.In) else where.subtract(among)
            case ast.Compare():
                terms = [self.number(part, where) for part in (node.left, *node.comparators)]
                links = [_RELATIONS[type(op)](*terms[k : k + 2]) for k, op in enumerate(node.ops)]
                return reduce(isl.Set.intersect, links)
        return self.number(node, where).non_zero_set()

    def number(self, node: ast.expr, where: isl.Set) -> isl.PwAff:
        """The value of the part, at exactly the points of `where`."""
        if (known := self.drift.affine(node)) or where.is_empty():
            return _form(known or ZERO).intersect_domain(where)
        if isinstance(node, ast.Compare) or (isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not)):
            return self.holds(node, where).indicator_function().intersect_domain(where)
        if unknown := self._unknown(node, "number"):
            return unknown.intersect_domain(where)
        if (division := as_division(node)) and (divisor := self.drift.divisor(division[1])):
            quotient, remainder = _divide(self.number(division[0], where), divisor)
            return remainder if division[2] else quotient
        match node:
            case ast.Name(id="x"):
                return _term("x").intersect_domain(where)
            case ast.UnaryOp(op=ast.USub() | ast.UAdd() as sign):
                operand = self.number(node.operand, where)
                return operand.neg() if isinstance(sign, ast.USub) else operand
            case ast.BinOp(op=ast.Add() | ast.Sub() | ast.Mult() as op):
                left, right = self.number(node.left, where), self.number(node.right, where)
                if not isinstance(op, ast.Mult):
                    return left.add(right) if isinstance(op, ast.Add) else left.sub(right)
                if left.is_cst() or right.is_cst():
                    return left.mul(right)
            case ast.Call(func=ast.Name(id="min" | "max" as name)):
                terms = [self.number(part, where) for part in node.args]
                return reduce(isl.PwAff.min if name == "min" else isl.PwAff.max, terms)
            case ast.Call(func=ast.Name(id="abs")):
                operand = self.number(node.args[0], where)
                return operand.max(operand.neg())
            case ast.IfExp():
                chosen = self.holds(node.test, where)
                return self.number(node.body, chosen).union_add(
                    self.number(node.orelse, where.subtract(chosen))
                )
        raise Undecided(f"the part {ast.unparse(node)[:60]} is not linear, so no procedure here decides it")

    def _unknown(self, node: ast.expr, role: str = "truth") -> isl.PwAff | None:
        if not (self.abstract and mentions(node, "x") and self.drift.of(node) == ZERO):
            return None
        name = self._unknowns.setdefault(role + ast.dump(node), f"u{len(self._unknowns)}")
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
    t, _, _, x = coordinates(points.lexmin())
    return t, x
