r"""Formulas typeset for LaTeX's math mode.

>>> print(latex("x % (2*n) < n and x % 2 == 0"))
x \bmod (2 n) < n \text{ and } x \bmod 2 = 0
>>> print(running("a(n) == (n + 1) // 2 * a(n - 1)"))
a(n) = \lfloor (n + 1) / 2 \rfloor a(n - 1)
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from string import ascii_letters

from nimatlas.algebra.formulas import tree
from nimatlas.algebra.formulas.parser import tree_of
from nimatlas.algebra.formulas.tree import Node, Operation
from nimatlas.algebra.printing.bits import needs_brackets

_CHOICE, _OR, _AND, _NOT, _RELATION, _BITS, _SUM, _PRODUCT, _POWER, _ATOM = range(10)
# operator: (sign, how tightly it binds, what its left side needs, what its right side needs)
_INFIX: dict[str, tuple[str, int, int, int]] = {
    "+": ("+", _SUM, _SUM, _PRODUCT),
    "-": ("-", _SUM, _SUM, _PRODUCT),
    "/": ("/", _PRODUCT, _PRODUCT, _POWER),
    "%": (r"\bmod", _BITS, _POWER, _POWER),
    "^": (r"\oplus", _BITS, _POWER, _POWER),
    # A bar would say "divides", and a word or a wedge would join statements. These always get brackets.
    "&": (r"\operatorname{bitand}", _CHOICE, _POWER, _POWER),
    "|": (r"\operatorname{bitor}", _CHOICE, _POWER, _POWER),
}
_RELATIONS = {"==": "=", "!=": r"\ne", "<=": r"\le", ">=": r"\ge", "in": r"\in", "not in": r"\notin"}
_FUNCTIONS = {
    "abs": r"\left|{}\right|",
    "isqrt": r"\left\lfloor\sqrt{{{}}}\right\rfloor",
    "sqrt": r"\sqrt{{{}}}",  # in running text only
    "floor": r"\left\lfloor {} \right\rfloor",  # the same
    "v2": r"v_2({})",
    "popcount": r"\operatorname{{popcount}}({})",
    "comb": r"\binom{{{}}}{{{}}}",
}
_SHORT_LIST = 4  # commas
_TALL = re.compile(r"\\(frac|binom|begin)")


def latex(formula: str, symbols: Mapping[str, str] | None = None) -> str:
    """As a display, with fractions and braces for choices. `symbols` has the LaTeX of some variables."""
    return _Typesetter(True, symbols or {}).within(tree_of(formula), _CHOICE)


@lru_cache(maxsize=4096)
def running(text: str) -> str | None:
    """For a paragraph, which may break it between lines. None if the text is not a formula.

    It may also have longer names, exact divisions with /, tuples, and terms of a sequence such as a(n - 1).
    """
    try:
        typeset = _Typesetter(display=False).within(tree_of(text, printed_only=True), _CHOICE)
    except ValueError:
        return None
    return re.sub(r"(\\text\{[^{}]*) \} ", r"\1}\\allowbreak\\ ", breakable(typeset))


def breakable(typeset: str) -> str:
    """TeX breaks no line at a comma in a formula. A long list needs that."""
    return typeset.replace(", ", r",\allowbreak ") if typeset.count(", ") > _SHORT_LIST else typeset


@dataclass(frozen=True)
class _Typesetter:
    display: bool
    symbols: Mapping[str, str] = field(default_factory=dict)

    def within(self, node: Node, needed: int) -> str:
        text, binding = self._typeset(node)
        if binding >= needed:
            return text
        return rf"\left({text}\right)" if self.display and _TALL.search(text) else f"({text})"

    def _listed(self, nodes: Sequence[Node], needed: int = _CHOICE) -> str:
        return ", ".join(self.within(node, needed) for node in nodes)

    def _typeset(self, node: Node) -> tuple[str, int]:
        match node:
            case Operation():
                return self._operation(node)
            case tree.NonZero((part,)) | tree.Indicator((part,)):
                return self._typeset(part)
            case tree.Not((test,)):
                return rf"\text{{not }} {self.within(test, _BITS)}", _NOT
            case tree.Junction(word) | tree.Selection(word):
                texts = [self.within(part, _NOT) for part in node.parts]
                return rf" \text{{ {word} }} ".join(texts), _AND if word == "and" else _OR
            case tree.Choice() | tree.Branch():
                return self._choice(node), _CHOICE
            case tree.Comparison(signs, parts):
                first, *others = [self.within(p, _ATOM if needs_brackets(node, p) else _BITS) for p in parts]
                links = (f" {_RELATIONS.get(s, s)} {other}" for s, other in zip(signs, others, strict=True))
                return first + "".join(links), _RELATION
            case tree.Membership(sign, _, (element, *members)):
                listed = self._listed(members, _BITS)
                return rf"{self.within(element, _BITS)} {_RELATIONS[sign]} \{{{listed}\}}", _RELATION
            case tree.Constant(value) | tree.Truth(value):
                return rf"\text{{{str(value).lower()}}}" if isinstance(value, bool) else str(value), _ATOM
            case tree.Variable("β" | "φ" as name):
                return r"\beta" if name == "β" else r"\varphi", _ATOM
            case tree.Variable(name) if name.isascii():
                upright = name if len(name) == 1 else rf"\mathrm{{{name}}}".replace("_", r"\_")
                if len(name) == 2 and name[1].isdigit():
                    upright = "_".join(name)
                return self.symbols.get(name, upright), _ATOM
        raise ValueError("not a formula")

    def _operation(self, node: Operation) -> tuple[str, int]:
        match node.operator, node.parts:
            case "-x" | "+x", (part,):
                return node.operator[0] + self.within(part, _PRODUCT), _SUM
            case "**", (left, right):
                return f"{self.within(left, _ATOM)}^{{{self.within(right, _CHOICE)}}}", _POWER
            case "//", (left, right) if self.display:
                fraction = rf"\frac{{{self.within(left, _CHOICE)}}}{{{self.within(right, _CHOICE)}}}"
                return rf"\left\lfloor {fraction} \right\rfloor", _ATOM
            case "//", (left, right):
                return rf"\lfloor {self.within(left, _PRODUCT)} / {self.within(right, _POWER)} \rfloor", _ATOM
            case "*", (left, right):
                factor = self.within(right, _POWER)
                sign = r" \cdot " if factor[0].isdigit() else " "
                return self.within(left, _PRODUCT) + sign + factor, _PRODUCT
            case operator, (left, right) if operator in _INFIX:
                sign, binding, before, after = _INFIX[operator]
                if isinstance(left, Operation) and left.operator == operator:
                    before = binding
                return f"{self.within(left, before)} {sign} {self.within(right, after)}", binding
            case ".count", (value, *members):
                return rf"\#\{{i : ({self._listed(members)})_i = {self.within(value, _BITS)}\}}", _ATOM
            case ".sorted", (tree.Constant(place), *members):
                return rf"\operatorname{{sorted}}({self._listed(members)})_{{{place + 1}}}", _POWER
            case "factorial", (part,):
                return f"{self.within(part, _ATOM)}!", _POWER
            case name, parts if name in _FUNCTIONS and len(parts) == _FUNCTIONS[name].count("{}"):
                return _FUNCTIONS[name].format(*(self.within(part, _CHOICE) for part in parts)), _ATOM
            case "min" | "max" | "gcd" as name, parts:
                return rf"\{name}({self._listed(parts)})", _ATOM
            case "G", parts:  # the nim-value
                return rf"\mathcal{{G}}({self._listed(parts)})", _ATOM
            case name, parts if name in ("", *ascii_letters):  # a tuple, or a term of a sequence
                return f"{name}({self._listed(parts)})", _ATOM
        raise ValueError("not a formula")

    def _choice(self, node: Node) -> str:
        choices = []
        while isinstance(node, tree.Choice | tree.Branch):
            choices.append((self.within(node.parts[1], _OR), self.within(node.parts[0], _OR)))
            node = node.parts[2]
        last = self.within(node, _OR)
        if not self.display:
            return "".join(rf"{then} \text{{ if }} {test} \text{{; else }} " for then, test in choices) + last
        rows = [rf"{then} & \text{{{'else ' * bool(k)}if }} {test}" for k, (then, test) in enumerate(choices)]
        rows.append(rf"{last} & \text{{otherwise}}")
        return r"\begin{cases} " + r" \\ ".join(rows) + r" \end{cases}"
