"""A formula as a fact about its variables, whose text Lean reads as the printed formula.

A comparison is taken apart until it is linear. A part such as `a ^ b` or `a % 3` is given a hidden track, or
a choice such as `max(a, b)` is split into its cases. Lean's own arithmetic checks each such rewriting.

>>> from nimatlas.algebra.formulas.parser import tree_of
>>> from nimatlas.algebra.numerations import NUMERATIONS
>>> from nimatlas.lean.automata.facts import Facts
>>> fact = Formulas(Facts(NUMERATIONS["base-2"])).holds(tree_of("(a ^ b) % 2 == 1"))
>>> fact.said(), fact.table.moves
('(a ^^^ b : Nat) % 2 = 1', ((0, 1, 1, 0), (0, 1, 1, 0)))
"""

from typing import cast

from nimatlas.algebra.formulas import tree
from nimatlas.algebra.formulas.printer import printed
from nimatlas.algebra.formulas.tree import Condition, Constant, Number, Operation, Variable, walk
from nimatlas.lean.automata import functions
from nimatlas.lean.automata.facts import Fact
from nimatlas.lean.automata.forms import (
    ONE,
    as_choice,
    compared,
    constant_of,
    form_of,
    is_count,
    is_opaque,
    number_of,
    replaced,
    surface,
)
from nimatlas.lean.automata.rewriting import Rewriter
from nimatlas.lean.files import NotExportable

_LARGE = 64  # a larger constant has its own track, and is built up from its digits in this base


class Formulas(Rewriter):
    def _holds(self, node: Condition) -> Fact:
        facts = self.facts
        match node:
            case tree.Truth(value):
                return facts.truth() if value else self.through(node, compared(ONE, "<", ONE), "by decide")
            case tree.NonZero((number,)):
                return self.holds(compared(number, "!=", Constant(0)))
            case tree.Not((test,)):
                return facts.denied(self.holds(test))
            case tree.Junction(connective, tests):
                return facts.chain("∧" if connective == "and" else "∨", list(map(self.holds, tests)))
            case tree.Branch((test, then, otherwise)):
                return self.through(node, _either((test, then), (tree.Not((test,)), otherwise)), "branch")
            case tree.Membership(sign, _, (element, *members)):
                each = tuple(compared(element, "==" if sign == "in" else "!=", one) for one in members)
                listed = tree.Junction("or" if sign == "in" else "and", each)
                return self.holds(listed if members else tree.Truth(sign != "in"))
            case tree.Comparison(("!=",), (left, right)):
                return self.holds(tree.Not((compared(left, "==", right),)))
            case tree.Comparison((_,), _):
                return self._compared(node)
        assert isinstance(node, tree.Comparison)
        return self.holds(tree.Junction("and", tuple(map(compared, node.parts, node.signs, node.parts[1:]))))

    def _compared(self, node: tree.Comparison) -> Fact:
        parts = list(dict.fromkeys(part for side in node.parts for part in surface(side)))
        for part in parts:
            if choice := as_choice(part):
                test, *sides = choice.parts
                cases = tree.Branch((test, *(replaced(node, part, side) for side in sides)))  # type: ignore[arg-type]
                rewrite = "repeat rw [if_{} h]"
                proof = f"by\n    by_cases h : {self.text(test)}\n    all_goals ({rewrite.format('pos')})"
                proof += f"; ({rewrite.format('neg')})\n    all_goals first | omega | grind"
                return self.through(node, cases, proof)
        for part in parts:
            is_root = isinstance(part, Operation) and part.operator == "isqrt"
            if is_root and (named := functions.named_side(self, node, cast(Operation, part))):
                return named
        if known := functions.graph(self, node):
            return known
        if apart := self._apart(node, parts):
            return self.hidden(node, apart)
        for part in filter(is_opaque, parts):
            if not is_count(part):
                return self.hidden(node, part)
            if not isinstance(part.parts[0], Variable):
                return functions.named_argument(self, node, part, 0)
        pieces = [part for part in parts if not is_opaque(part)]
        if pieces:
            return self._simpler(node, pieces[0], len(pieces) == 1, any(map(is_count, parts)))
        return functions.counted(self, node) if parts else self._linear(node)

    def _apart(self, node: tree.Comparison, parts: list[Number]) -> Number | None:
        """A side that is best worked out alone, on its few variables."""
        if (
            len(parts) < 2
            or any(map(is_count, parts))
            or any(isinstance(side, Variable) for side in node.parts)
        ):
            return None
        sides = (
            side for side in node.parts if side in parts and len(side.variables) + 1 < len(node.variables)
        )
        return next((side for side in sides if not self.terms.is_signed(side)), None)

    def _simpler(self, node: tree.Comparison, part: Number, alone: bool, counts: bool) -> Fact:
        """The part is a minimum, maximum, size, quotient or remainder of linear forms."""
        match part:
            case Operation("min" | "max" as name, (first, second, *others)):
                if others:
                    return self.through(node, replaced(node, part, _paired(name, part.parts)))
                test = compared(first, "<=" if name == "min" else ">=", second)
            case Operation("abs", (first,)):
                second, test = Operation("-x", (first,)), compared(first, ">=", Constant(0))
            case Operation("//" | "%", (_, right)) if (constant_of(right) or 0) > 0:
                return self._divided(node, part, constant_of(right) or 0)
            case _:
                raise NotExportable(f"no automaton reads the part {printed(part)[:60]}")
        if alone or counts or self.terms.is_signed(part):
            cases = (test, replaced(node, part, first)), (tree.Not((test,)), replaced(node, part, second))
            return self.through(node, _either(*cases))
        return self.hidden(node, part)

    def _divided(self, node: tree.Comparison, part: Operation, size: int) -> Fact:
        """Multiples of the divisor come out first, so that what is divided is not negative."""
        form, track = form_of(part.parts[0]), Variable(f"_{len(node.variables)}")
        if counts := list(filter(is_count, form)):
            if part.operator == "//":
                raise NotExportable(f"no automaton reads the part {printed(part)[:60]}")
            rest = Operation("%", (counts[0], Constant(size)))
            if part != rest:
                inner = Operation("%", (replaced(part.parts[0], counts[0], rest), Constant(size)))
                return self.through(node, replaced(node, part, inner))
        if part.operator == "%" and any(map(is_count, walk(replaced(node, part, ONE)))):
            values = map(Constant, range(min(size, 10**4)))  # beside a count, a track would not do
            return self.through(
                node, _either(*((compared(part, "==", r), replaced(node, part, r)) for r in values))
            )
        if counts:
            return self.hidden(node, part)
        whole = {key: weight // size for key, weight in form.items() if weight < 0}
        natural = number_of({key: weight - size * whole.get(key, 0) for key, weight in form.items()})
        if self.terms.is_signed(part):
            plain, whole = (
                Operation(part.operator, (natural, Constant(size))),
                whole if part.operator == "//" else {},
            )
            return self.hidden(
                node, plain, lambda track: replaced(node, part, number_of({track: 1, **whole}))
            )
        left, right = node.parts
        if node.signs != ("==",) or right != part or not isinstance(left, Variable):
            return self.hidden(node, part)
        if part.operator == "//":
            low = Operation("*", (Constant(size), left))
            high = Operation("+", (low, Constant(size)))
            return self.through(node, tree.Comparison(("<=", "<"), (low, part.parts[0], high)))
        total = Operation("+", (Operation("*", (Constant(size), track)), left))
        tests = [compared(total, "==", part.parts[0]), compared(left, "<", Constant(size))]
        found = self.facts.exists(track.name, *map(self.holds, tests))
        proof = f"⟨fun ⟨_, _⟩ => by omega, fun _ => ⟨({self.text(part.parts[0])}) / {size}, by omega⟩⟩"
        return self.facts.restated(found, self.text(node), proof)

    def _linear(self, node: tree.Comparison) -> Fact:
        (sign,), (left, right) = node.signs, node.parts
        form = form_of(Operation("-", (right, left) if sign in ("<", "<=") else (left, right)))
        if abs(constant := form.pop(ONE, 0)) > _LARGE:
            high, low = divmod(abs(constant), _LARGE // 8)
            low, factor = (low, _LARGE // 8) if constant > 0 else (-low, -_LARGE // 8)
            sign = {"<": ">", "<=": ">="}.get(sign, sign)
            return self.hidden(
                node,
                Constant(high),
                lambda track: compared(number_of({**form, track: factor, ONE: low}), sign, Constant(0)),
            )
        weights = {name: form.get(Variable(name), 0) for name in sorted(node.variables)}
        return self.facts.linear(self.text(node), sign == "==", weights, constant - (sign in ("<", ">")))


def _either(*cases: tuple[Condition, Condition]) -> Condition:
    return tree.Junction("or", tuple(tree.Junction("and", case) for case in cases))


def _paired(name: str, parts: tuple[Number, ...]) -> Number:
    return Operation(name, (_paired(name, parts[:-1]), parts[-1])) if parts[1:] else parts[0]
