r"""Formulas typeset for LaTeX's math mode.

>>> print(latex("x % (2*n) < n and x % 2 == 0"))
x \bmod \left(2 n\right) < n \text{ and } x \bmod 2 = 0
"""

import ast
from string import ascii_lowercase

from nimatlas.algebra.formula import Formula, members

_CHOICE, _OR, _AND, _NOT, _RELATION, _BITS, _SUM, _PRODUCT, _POWER, _ATOM = range(10)
# operator: (sign, how tightly it binds, what its left side needs, what its right side needs)
_INFIX: dict[type[ast.AST], tuple[str, int, int, int]] = {
    ast.Add: ("+", _SUM, _SUM, _PRODUCT),
    ast.Sub: ("-", _SUM, _SUM, _PRODUCT),
    ast.Mult: (r"\cdot", _PRODUCT, _PRODUCT, _POWER),
    ast.Mod: (r"\bmod", _BITS, _POWER, _POWER),
    ast.BitXor: (r"\oplus", _BITS, _POWER, _POWER),
    ast.BitAnd: (r"\mathbin{\&}", _BITS, _POWER, _POWER),
    ast.BitOr: (r"\mathbin{|}", _BITS, _POWER, _POWER),
}
_RELATIONS: dict[type[ast.AST], str] = {
    ast.Eq: "=",
    ast.NotEq: r"\ne",
    ast.Lt: "<",
    ast.LtE: r"\le",
    ast.Gt: ">",
    ast.GtE: r"\ge",
    ast.In: r"\in",
    ast.NotIn: r"\notin",
}
_FUNCTIONS = {
    "abs": r"\left|{}\right|",
    "isqrt": r"\left\lfloor\sqrt{{{}}}\right\rfloor",
    "comb": r"\binom{{{}}}{{{}}}",
    "factorial": r"\left({}\right)!",
}


def latex(formula: str) -> str:
    return _within(Formula.parse(formula, ascii_lowercase).tree, _CHOICE)


def _within(node: ast.expr, needed: int) -> str:
    text, binding = _typeset(node)
    return text if binding >= needed else rf"\left({text}\right)"


def _typeset(node: ast.expr) -> tuple[str, int]:
    match node:
        case ast.BinOp(op=ast.Pow()):
            return f"{_within(node.left, _ATOM)}^{{{_within(node.right, _CHOICE)}}}", _POWER
        case ast.BinOp(op=ast.FloorDiv()):
            fraction = rf"\frac{{{_within(node.left, _CHOICE)}}}{{{_within(node.right, _CHOICE)}}}"
            return rf"\left\lfloor {fraction} \right\rfloor", _ATOM
        case ast.BinOp(op=ast.Mult(), left=ast.Constant(), right=ast.Name() | ast.BinOp(left=ast.Name())):
            return f"{_within(node.left, _ATOM)} {_within(node.right, _POWER)}", _PRODUCT
        case ast.BinOp():
            sign, binding, left, right = _INFIX[type(node.op)]
            if isinstance(node.left, ast.BinOp) and type(node.left.op) is type(node.op):
                left = binding
            return f"{_within(node.left, left)} {sign} {_within(node.right, right)}", binding
        case ast.UnaryOp(op=ast.Not()):
            return rf"\text{{not }} {_within(node.operand, _RELATION)}", _NOT
        case ast.UnaryOp():
            return ("-" if isinstance(node.op, ast.USub) else "+") + _within(node.operand, _PRODUCT), _SUM
        case ast.BoolOp():
            word, binding = ("and", _AND) if isinstance(node.op, ast.And) else ("or", _OR)
            return rf" \text{{ {word} }} ".join(_within(part, _NOT) for part in node.values), binding
        case ast.IfExp():
            body, test, other = (_within(part, _OR) for part in (node.body, node.test, node.orelse))
            rows = rf"{body} & \text{{if }} {test} \\ {other} & \text{{otherwise}}"
            return rf"\begin{{cases}} {rows} \end{{cases}}", _CHOICE
        case ast.Compare():
            text = _within(node.left, _BITS)
            for op, part in zip(node.ops, node.comparators, strict=True):
                if isinstance(op, ast.In | ast.NotIn):
                    listed = ", ".join(_within(member, _BITS) for member in members(node))
                    text += rf" {_RELATIONS[type(op)]} \{{{listed}\}}"
                else:
                    text += f" {_RELATIONS[type(op)]} {_within(part, _BITS)}"
            return text, _RELATION
        case ast.Call(func=ast.Name(id=name)):
            arguments = [_within(part, _CHOICE) for part in node.args]
            if name in _FUNCTIONS:
                return _FUNCTIONS[name].format(*arguments), _ATOM
            return rf"\{name}({', '.join(arguments)})", _ATOM
        case ast.Constant(value=bool(truth)):
            return rf"\text{{{str(truth).lower()}}}", _ATOM
    return ast.unparse(node), _ATOM
