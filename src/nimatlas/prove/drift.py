"""How the parts of a formula change when the heap x grows by a period. It is read off the syntax.

The parameter is n = c + a*t, for every t >= 0. A part's *drift* is the amount, affine in t, by
which it grows whenever x grows by the period. A part with drift 0 repeats with that period.

>>> from nimatlas.algebra.formula import Formula
>>> Drift("n", form(3, 2), form(6, 4)).of(Formula.parse("x // n + x % 2", "nx").tree)
(2, 0, 0, 0)
"""

import ast
from dataclasses import dataclass

from nimatlas.algebra.affine import ZERO, Form, add, form, is_constant, subtract
from nimatlas.algebra.formula import members, mentions, value_of


def as_division(node: ast.expr) -> tuple[ast.expr, ast.expr, bool] | None:
    """(numerator, divisor, whether the remainder is meant) of e // d, e % d or e & (2**k - 1)."""
    match node:
        case ast.BinOp(op=ast.FloorDiv() | ast.Mod()):
            return node.left, node.right, isinstance(node.op, ast.Mod)
        case ast.BinOp(op=ast.BitAnd(), right=ast.Constant(value=int(mask))) if not mask & (mask + 1):
            return node.left, ast.Constant(mask + 1), True
    return None


def exact_quotient(f: Form, divisor: Form) -> Form | None:
    """The form q with f = q * divisor, if there is one. The divisor is positive for all t."""
    if is_constant(divisor):
        return (
            None if f[0] % divisor[0] or f[1] % divisor[0] else form(f[0] // divisor[0], f[1] // divisor[0])
        )
    times = f[1] // divisor[1]
    return form(times) if add(ZERO, divisor, times) == f else None


def _product(f: Form | None, g: Form | None) -> Form | None:
    if f is None or g is None or not (is_constant(f) or is_constant(g)):
        return None
    return add(ZERO, g, f[0]) if is_constant(f) else add(ZERO, f, g[0])


@dataclass(frozen=True)
class Drift:
    letter: str  # the parameter's
    n: Form
    period: Form

    def affine(self, node: ast.expr) -> Form | None:
        """The value of a part without x, if it is affine in t."""
        if mentions(node, "x"):
            return None
        if is_constant(self.n) or not mentions(node, self.letter):
            return form(value_of(node, {self.letter: self.n[0]}))
        match node:
            case ast.Name():
                return self.n
            case ast.UnaryOp(op=ast.USub()):
                return _product(form(-1), self.affine(node.operand))
            case ast.BinOp(op=op) if (left := self.affine(node.left)) and (right := self.affine(node.right)):
                if isinstance(op, ast.Add | ast.Sub):
                    return add(left, right, 1 if isinstance(op, ast.Add) else -1)
                if isinstance(op, ast.Mult):
                    return _product(left, right)
                if is_constant(right) and right[0] > 0 and not left[1] % right[0]:
                    if isinstance(op, ast.FloorDiv):
                        return form(left[0] // right[0], left[1] // right[0])
                    if isinstance(op, ast.Mod):
                        return form(left[0] % right[0])
        return None

    def divisor(self, node: ast.expr) -> Form | None:
        """The value of a divisor, if it is affine in t and always positive."""
        found = self.affine(node)
        return found if found and found[0] > 0 and found[1] >= 0 else None

    def of(self, node: ast.expr) -> Form | None:
        """The part's drift, or None if the syntax does not show one."""
        if not mentions(node, "x"):
            return ZERO
        if isinstance(node, ast.Name):
            return self.period
        parts = _parts(node)
        drifts = [self.of(part) for part in parts]
        if all(drift == ZERO for drift in drifts):
            return ZERO
        known = [drift for drift in drifts if drift]
        if len(known) < len(drifts):
            return None
        if division := as_division(node):
            divisor = self.divisor(division[1])
            quotient = divisor and exact_quotient(known[0], divisor)
            return ZERO if quotient and division[2] else quotient
        match node:
            case ast.BinOp(op=ast.Add()):
                return add(known[0], known[1])
            case ast.BinOp(op=ast.Sub()):
                return subtract(*known)
            case ast.BinOp(op=ast.Mult()):
                return _product(self.affine(parts[0]), known[1]) or _product(self.affine(parts[1]), known[0])
            case ast.UnaryOp(op=ast.USub()):
                return subtract(ZERO, known[0])
            case ast.Compare() if len(set(known)) == 1:
                return ZERO
        return None


def _parts(node: ast.expr) -> list[ast.expr]:
    match node:
        case ast.Compare(ops=[ast.In() | ast.NotIn()]):
            return [node.left, *members(node)]
        case ast.Call():
            return node.args
    return [part for part in ast.iter_child_nodes(node) if isinstance(part, ast.expr)]
