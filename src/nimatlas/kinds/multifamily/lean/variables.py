"""Formulas as the linear conditions of `library/Conditions.lean`. Each part that is not linear is a variable.

A `Cond` has the shape of the formula's own Lean text, so Lean sees that they are the same by unfolding.

>>> variables = Variables()
>>> variables.cond(as_condition(tree_of("b % a < 2*a"))).text
'(.lt (.var 0) (.times 2 (.var 1)))'
>>> variables.point
'[b % a, a]'
"""

from collections.abc import Iterable, Sequence
from functools import reduce
from typing import NamedTuple

from nimatlas.algebra.formulas import tree
from nimatlas.algebra.formulas.evaluation import value_of
from nimatlas.algebra.formulas.parser import tree_of  # noqa: F401
from nimatlas.algebra.formulas.printer import printed
from nimatlas.algebra.formulas.tree import Condition, Constant, Node, Number, Operation, as_condition  # noqa: F401
from nimatlas.algebra.rows import Row, added, unit_row
from nimatlas.kinds.multifamily.lean.hints import Cond
from nimatlas.lean.files import NotExportable
from nimatlas.lean.formulas import Terms

MOST_VARIABLES = 27
TERMS = Terms(is_natural=lambda _: True)  # for letters of the type Int, and divisors that are positive


class Form(NamedTuple):
    text: str
    row: Row


def term(node: Node) -> str:
    """A number's Lean text, which has the type Int only where something beside it has."""
    text = TERMS.number(node)
    return text[1 : -len(" : Int)")] if TERMS.is_signed(node) else text


def constant(value: int) -> Number:
    return Constant(value) if value >= 0 else Operation("-x", (Constant(-value),))


def sum_of(row: Row, names: Sequence[Number]) -> Number:
    """The terms that are added come first."""
    terms = [
        (
            c < 0,
            Constant(abs(c))
            if name is None
            else name
            if abs(c) == 1
            else Operation("*", (Constant(abs(c)), name)),
        )
        for c, name in [*zip(row[1:], names, strict=False), (row[0], None)]
        if c
    ]
    terms.sort(key=lambda term: term[0])
    total = terms.pop(0)[1] if terms and not terms[0][0] else Constant(0)
    return reduce(lambda total, term: Operation("+-"[term[0]], (total, term[1])), terms, total)


def compared(row: Row, names: Sequence[Number], sign: str) -> Condition:
    """That the row is at least 0, for "<=", or that it is 0, for "=="."""
    sides = (sum_of(tuple(max(c * side, 0) for c in row), names) for side in (-1, 1))
    return tree.Comparison((sign,), tuple(sides))


def every(parts: Iterable[Condition]) -> Condition:
    listed = tuple(parts)
    return tree.Junction("and", listed) if listed[1:] else listed[0] if listed else tree.Truth(True)


def some(parts: Iterable[Condition]) -> Condition:
    listed = tuple(parts)
    return tree.Junction("or", listed) if listed[1:] else listed[0] if listed else tree.Truth(False)


def joined(kind: str, parts: Sequence[Cond]) -> Cond:
    """By "and" or "or". Each alternative may be settled as a whole."""
    if not parts:
        return Cond("and", text=".true") if kind == "and" else Cond("or", text="(.not .true)")
    text = reduce(lambda rest, part: f"(.{kind} {part.text} {rest})", reversed(parts[:-1]), parts[-1].text)
    return Cond("and" if kind == "and" else "or", tuple(parts), text=text)


def whole(cond: Cond) -> Cond:
    return Cond("whole", (cond,), text=f"(.whole {cond.text})")


def choice(*parts: Cond) -> Cond:
    return Cond("ite", parts, text=f"(.ite {' '.join(part.text for part in parts)})")


def negation(cond: Cond) -> Cond:
    return Cond("not", (cond,), text=f"(.not {cond.text})")


class Variables:
    def __init__(self, nodes: Iterable[Number] = ()) -> None:
        self.nodes = list(nodes)

    @property
    def point(self) -> str:
        if len(self.nodes) > MOST_VARIABLES:
            raise NotExportable(
                f"its conditions have more than {MOST_VARIABLES} letters, quotients and residues"
            )
        return f"[{', '.join(map(term, self.nodes))}]"

    def form(self, node: Number) -> Form:
        match node:
            case _ if node in self.nodes:
                place = self.nodes.index(node)
                return Form(f"(.var {place})", unit_row(place))
            case _ if not node.variables:
                value = int(value_of(node, {}))
                return Form(f"(.num {value})" if value >= 0 else f"(.times ({value}) (.num 1))", (value,))
            case Operation("+x", (part,)):
                return self.form(part)
            case Operation("+" | "-" as sign, parts):
                left, right = map(self.form, parts)
                name, times = ("add", 1) if sign == "+" else ("sub", -1)
                return Form(f"(.{name} {left.text} {right.text})", added(left.row, right.row, times))
            case Operation("*", (Constant(times), part)):
                inner = self.form(part)
                return Form(f"(.times {int(times)} {inner.text})", added((), inner.row, int(times)))
            case Operation("*", (Operation("-x", (Constant(times),)), part)):
                inner = self.form(part)
                return Form(f"(.times (-{int(times)}) {inner.text})", added((), inner.row, -int(times)))
        self.nodes.append(node)
        return self.form(node)

    def cond(self, node: Condition) -> Cond:
        match node:
            case tree.Truth(value):
                return joined("and", []) if value else joined("or", [])
            case tree.NonZero((part,)):
                return self._compared("!=", part, Constant(0))
            case tree.Comparison(signs, parts):
                return joined("and", list(map(self._compared, signs, parts, parts[1:])))
            case tree.Membership(sign, _, (element, *members)):
                each, kind = ("==", "or") if sign == "in" else ("!=", "and")
                return joined(kind, [self._compared(each, element, member) for member in members])
            case tree.Not((part,)):
                return negation(self.cond(part))
            case tree.Junction(kind, parts):
                inner = joined(
                    kind, [self.cond(part) if kind == "and" else self._alternative(part) for part in parts]
                )
                return inner if kind == "and" else whole(inner)
        raise NotExportable(f"the library cannot choose between conditions, as in {printed(node)}")

    def _alternative(self, node: Condition) -> Cond:
        return whole(self.cond(node)) if isinstance(node, tree.Junction) else self.cond(node)

    def _compared(self, sign: str, left: Number, right: Number) -> Cond:
        low, high = map(self.form, (right, left) if sign in (">", ">=") else (left, right))
        name = "eq" if sign in ("==", "!=") else "le" if "=" in sign else "lt"
        row = added(added(high.row, low.row, -1), (-(name == "lt"),))
        cond = Cond("eq" if name == "eq" else "le", row=row, text=f"(.{name} {low.text} {high.text})")
        return negation(cond) if sign == "!=" else cond
