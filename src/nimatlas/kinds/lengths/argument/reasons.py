"""Why a condition holds on some members of a family, in a few words.

Its sides are multiplied out. A linear condition then speaks for itself. A polynomial is shown to be positive
by writing it in quantities that are not negative there, so that it has no negative coefficient.

>>> from nimatlas.kinds.lengths.rules import Sets
>>> frame = Frame(Sets.read("a,b"))
>>> print(Reasoner(frame, frame.members).why(as_condition(tree_of("a*(a + 1) <= b*b"))).text)
a**2 + a <= b**2 (expand in a - 1 and b - a - 1)
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import reduce
from itertools import permutations, product
from typing import NamedTuple

import islpy as isl

from nimatlas.algebra.formulas import tree
from nimatlas.algebra.formulas.evaluation import value_of
from nimatlas.algebra.formulas.parser import tree_of
from nimatlas.algebra.formulas.printer import printed
from nimatlas.algebra.formulas.shapes import respelled
from nimatlas.algebra.formulas.tree import (
    Comparison,
    Condition,
    Node,
    Operation,
    as_condition,
    as_number,
    walk,
)
from nimatlas.algebra.multivariate import (
    RING,
    MultiPolynomial,
    denominator,
    reduced,
    substitutions,
    variables_of,
)
from nimatlas.algebra.polynomial import sum_formula
from nimatlas.algebra.presburger import axis
from nimatlas.algebra.verdict import Undecided
from nimatlas.claims.prose import Prose, join, marked, say
from nimatlas.kinds.lengths.argument.frame import Frame, listed

_OPPOSITE = {
    "==": "!=",
    "!=": "==",
    "<": ">=",
    ">=": "<",
    ">": "<=",
    "<=": ">",
    "in": "not in",
    "not in": "in",
}
_LINEAR = ("+", "-", "-x", "+x", "min", "max", "abs")
EXPAND = "expand in"
_LONGEST_REPEATED = 20  # characters of a length's formula, past which a reason gives its name
_MOST_SHIFTED = 4  # coordinates


class Reason(NamedTuple):
    text: Prose
    is_plain: bool  # if not, only the checker has seen that it is so


def spelled(node: Node) -> str:
    return printed(node, tight=("*", "**"))


def written(f: MultiPolynomial, names: Sequence[str]) -> str:
    """A formula that is exact wherever the polynomial is a whole number."""

    def monomial(powers: Sequence[int]) -> str:
        return "*".join(name + f"**{k}" * (k > 1) for name, k in zip(names, powers, strict=False) if k)

    terms = ((Fraction(int(c.numerator), int(c.denominator)), monomial(powers)) for powers, c in f.terms())
    return spelled(tree_of(sum_formula(terms)))


def is_linear(node: Node) -> bool:
    """Remainders and quotients by numbers count as linear."""
    return all(
        part.operator in _LINEAR
        or (part.operator in ("*", "//", "%") and not part.parts[1].variables)
        or (part.operator == "*" and not part.parts[0].variables)
        for part in walk(node)
        if isinstance(part, Operation) and part.variables
    )


def negated(node: Condition) -> Condition:
    match node:
        case Comparison([sign]):
            return replace(node, signs=(_OPPOSITE[sign],))
        case tree.Membership(sign):
            return replace(node, sign="in" if sign == "not in" else "not in")
        case tree.Junction(word, parts):
            return tree.Junction("or" if word == "and" else "and", tuple(map(negated, parts)))
        case tree.Not((test,)):
            return test
    return tree.Not((node,))


@dataclass
class Reasoner:
    """On the `points`, for any unknown lengths that meet what it is `assuming`."""

    frame: Frame
    points: isl.Set
    assuming: Sequence[Condition] = ()
    lengths: Mapping[str, tree.Number] = field(default_factory=dict)  # that have been put in
    _names: list[str] = field(default_factory=list)  # of the polynomials' variables: letters, and other parts

    def __post_init__(self) -> None:
        self._names += dict.fromkeys([*self.frame.sets.parameters, *self.frame.letters])

    def holds(self, test: str | Condition) -> bool:
        return self.frame.holds(test, self.points, self.assuming)

    def text(self, node: Node) -> str:
        """Multiplied out, and with each choice made that a linear condition decides for all the points."""
        return spelled(self._tidied(node))

    def why(self, node: Condition, is_whole: bool = True) -> Reason:
        """For a condition that holds."""
        if isinstance(node, tree.Junction):
            parts = node.parts if node.connective == "and" else [*filter(self.holds, node.parts)][:1]
            if reasons := [self.why(part, False) for part in parts]:
                return Reason(join("; and ", (r.text for r in reasons)), all(r.is_plain for r in reasons))
        if isinstance(node, Comparison) and node.signs[1:]:
            links = (Comparison((sign,), node.parts[k : k + 2]) for k, sign in enumerate(node.signs))
            return self.why(tree.Junction("and", tuple(links)))
        tidy = self._tidied(node)
        if isinstance(tidy, Comparison) and tidy.signs == ("==",) and tidy.parts[0] == tidy.parts[1]:
            sides = say("both sides are ${}$", spelled(tidy.parts[0]))
            return Reason(sides if is_whole else marked("formula", spelled(node)), True)
        texts = {name: self.text(length) for name, length in self.lengths.items()}
        long = {tree_of(text): name for name, text in texts.items() if len(text) > _LONGEST_REPEATED}
        said = marked("formula", respelled(spelled(tidy), long))
        if is_linear(tidy) or not isinstance(node, Comparison):
            return Reason(said, is_linear(tidy))
        difference = self._polynomial(node.parts[0]) - self._polynomial(node.parts[1])
        if difference.is_ground or is_linear(tree_of(written(difference, self._names))):
            return Reason(said, True)
        grounds = self._sign(difference, node.signs[0])
        return Reason(said + (grounds or ""), grounds is not None)

    def _tidied(self, node: Node) -> Node:
        if isinstance(node, tree.Number):
            return tree_of(written(self._polynomial(node), self._names))
        return self._with_tidied_parts(node)

    def _with_tidied_parts(self, node: Node) -> Node:
        parts = tuple(
            (as_number if isinstance(p, tree.Number) else as_condition)(self._tidied(p)) for p in node.parts
        )
        return replace(node, parts=parts) if parts else node  # type: ignore[call-arg]

    def _plainly(self, test: str | Condition) -> bool:
        tidy = self._tidied(tree_of(test) if isinstance(test, str) else test)
        return is_linear(tidy) and self.holds(as_condition(tidy))

    def _polynomial(self, node: tree.Number) -> MultiPolynomial:
        match node:
            case _ if not node.variables:
                return RING(value_of(node, {}))
            case tree.Variable(name):
                return self._variable(name)
            case tree.Choice((test, then, otherwise)):
                for way, arm in ((test, then), (negated(test), otherwise)):
                    if self._plainly(way):
                        return self._polynomial(arm)
            case tree.Indicator((test,)):
                for way, number in ((test, 1), (negated(test), 0)):
                    if self._plainly(way):
                        return RING(number)
            case Operation(name, parts):
                if (value := self._applied(name, list(map(self._polynomial, parts)))) is not None:
                    return value
        tidy = as_number(self._with_tidied_parts(node))
        return self._variable(f"({spelled(tidy)})") if tidy.variables else self._polynomial(tidy)

    def _applied(self, name: str, fs: list[MultiPolynomial]) -> MultiPolynomial | None:
        system, texts = self.frame.system, [written(f, self._names) for f in fs]
        match name, fs:
            case "+" | "-" | "*", [f, g]:
                return f + g if name == "+" else f - g if name == "-" else f * g
            case "-x", [f]:
                return -f
            case "**", [f, g] if g.is_ground and 0 < g.LC <= _MOST_SHIFTED:
                return f ** int(g.LC)
            case "//", [f, g] if g.is_ground and g and self.holds(f"({texts[0]}) % {texts[1]} == 0"):
                return f / g.LC
            case "//" | "%", _ if texts[0] in set(system.divided) and texts[1] == spelled(
                tree_of(system.divisor)
            ):
                return self._variable(self.frame.short[f"({texts[0]} {name} ({system.divisor}))"])
            case "max" | "min", _:
                for f, best in zip(fs, texts, strict=True):
                    sign = ">=" if name == "max" else "<="
                    if all(self._plainly(f"({best}) {sign} ({other})") for other in texts):
                        return f
        return None

    def _variable(self, name: str) -> MultiPolynomial:
        self._names += [name] * (name not in self._names)
        if len(self._names) > len(RING.gens):
            raise Undecided("the statement has too many parts that are no polynomials")
        return RING.gens[self._names.index(name)]

    def _sign(self, difference: MultiPolynomial, sign: str) -> Prose | None:
        """The end of a sentence that says why the difference stands so to 0."""
        frame, used = self.frame, variables_of(difference)
        if any(self._names[k] not in frame.values for k in used):
            return None
        f = difference.compose([(RING.gens[k], frame.values[self._names[k]]) for k in used])
        f = reduced(f, substitutions(self.points))
        if f.is_ground:
            return say(", since the difference is {} here", written(f, []))
        strict = sign in ("<", ">", "!=")
        for way in {"<": [-1], "<=": [-1], "!=": [1, -1], "==": []}.get(sign, [1]):
            for forms, shifted in self._shifts(way * f * denominator(f)):
                if all(c > 0 for c in shifted.values()) and (shifted.coeff(1) or not strict):
                    quantities = [marked("formula", written(form, frame.letters)) for form in forms]
                    return say(" ({} {})", EXPAND, listed(quantities))
        return None

    def _shifts(self, f: MultiPolynomial) -> Iterator[tuple[list[MultiPolynomial], MultiPolynomial]]:
        """Forms that are not negative at the points, each a coordinate less a bound, and f in them."""
        used, size = variables_of(f), self.frame.system.size
        for chained in product((False, True), repeat=len(used) - 1) if len(used) <= _MOST_SHIFTED else ():
            for order in permutations(used) if any(chained) else [tuple(used)]:
                bounds = []
                for k, before, is_chained in zip(order, (0, *order), (False, *chained), strict=False):
                    form = axis(k, size) - axis(before, size) if is_chained else axis(k, size)
                    if (least := self.points.min_val(form.as_aff())).is_int():
                        bounds.append((RING.gens[k], RING.gens[before] * int(is_chained) + least.to_python()))
                if len(bounds) == len(used):
                    shifted = reduce(lambda g, pair: g.compose(pair[0], pair[0] + pair[1]), bounds[::-1], f)
                    yield [variable - bound for variable, bound in bounds], shifted
