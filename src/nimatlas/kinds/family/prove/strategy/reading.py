"""A row on one stretch, as tests that are linear in the offset y, or ask for a remainder by a number.

A row may read x only to ask which stretch it is in, or to find its pass and its offset.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from nimatlas.algebra.affine import ONE, OUTER, ZERO, Form, add, form, variable
from nimatlas.algebra.formulas.degrees import degree_bound
from nimatlas.algebra.formulas.evaluation import evaluate, value_of
from nimatlas.algebra.formulas.tree import (
    Comparison,
    Condition,
    Constant,
    Membership,
    Number,
    Operation,
    Variable,
)
from nimatlas.algebra.verdict import Undecided
from nimatlas.kinds.family.prove.strategy.stretches import NOUGHT, Cubic, Stretch, values
from nimatlas.kinds.subtraction.prove.strategy import X

_LARGEST_MODULUS = 1000


class Linear(NamedTuple):
    """slope * y + rest"""

    slope: int
    rest: Form

    def plus(self, other: "Linear", times: int = 1) -> "Linear":
        return Linear(self.slope + times * other.slope, add(self.rest, other.rest, times))


class Remainder(NamedTuple):
    """The term's remainder by the length of the `pattern` is the place of a 0 in it."""

    term: Linear
    pattern: str


Y, NOTHING, UNIT = Linear(1, ZERO), Linear(0, ZERO), Linear(0, ONE)
Bounds = list[list[Linear]]
"""In one of the lists, every term is at least 0."""
_BOUNDS = {">=": [(1, 0)], ">": [(1, 1)], "<=": [(-1, 0)], "<": [(-1, 1)], "==": [(1, 0), (-1, 0)]}


class Reader:
    """With `wrapped`, a lead and a period, the rows have (x - lead) % period in place of x."""

    def __init__(
        self,
        name: str,
        n: Form,
        stretches: Sequence[Stretch],
        place: int,
        wrapped: tuple[Cubic, Cubic] | None,
    ) -> None:
        self._name, self._n, self._wrapped = name, n, wrapped
        self._ends, self._place, self._stretch = [each.end for each in stretches], place, stretches[place]
        self._cubic, self.linear = cache(self._cubic_of), cache(self._linear)

    def _cubic_of(self, node: Number) -> tuple[int | None, ...] | None:
        """Of a cubic in n, or one over a number. Cubics that agree at four values of t are equal."""
        over = 1
        match node:
            case Operation("//", (above, Constant(divisor))) if divisor:
                node, over = above, divisor
        if "x" in node.variables or degree_bound(node) > 3:
            return None
        found = evaluate(node, {self._name: values(self._n)}).tolist()
        return tuple(None if value % over else value // over for value in found)

    def _counts_from(self, node: Number, origin: Cubic, wrapped: tuple[Cubic, Cubic] | None) -> bool:
        """Whether the node is x - origin."""
        match node:
            case Operation("-", (left, right)) if "x" in left.variables:
                return self._cubic(right) == origin and self._counts_from(left, NOUGHT, wrapped)
            case Operation("%", (left, right)) if wrapped and origin == NOUGHT:
                return self._cubic(right) == wrapped[1] and self._counts_from(left, wrapped[0], None)
        return node == X and origin == NOUGHT and not wrapped

    def _linear(self, node: Number) -> Linear:
        origin, step, end = self._stretch[:3]
        if not step and self._counts_from(node, origin, self._wrapped):
            return Y
        match node:
            case _ if not node.variables:
                return Linear(0, form(value_of(node, {})))
            case Variable(self._name):
                return Linear(0, self._n)
            case Variable() if not (step or self._place or self._wrapped):
                return Linear(1, form(origin[0], origin[1] - origin[0]))
            case Operation("%" | "//" as sign, (left, right)) if step and self._cubic(right) == step:
                if (end or sign == "%") and self._counts_from(left, origin, self._wrapped):
                    return Y if sign == "%" else Linear(0, add(variable(OUTER), ONE))
            case Operation("+" | "-" as sign, (left, right)):
                return self.linear(left).plus(self.linear(right), 1 if sign == "+" else -1)
            case Operation("-x", (part,)):
                return NOTHING.plus(self.linear(part), -1)
            case Operation("*", (left, right)) if not left.variables:
                return NOTHING.plus(self.linear(right), value_of(left, {}))
            case Operation("//", (left, Constant(divisor))) if divisor:
                slope, rest = self.linear(left)
                if not any(weight % divisor for weight in (slope, *rest)):
                    return Linear(slope // divisor, form(*(weight // divisor for weight in rest)))
        raise Undecided("a row is not linear on some stretch")

    def speaks(self, tests: Sequence[Condition]) -> list[Bounds | Remainder] | None:
        """What the tests ask on this stretch. None if they ask for an earlier one."""
        found: list[Bounds | Remainder] = []
        for test in tests:
            match test:
                case Comparison(("<",), (left, end)) if self._counts_from(left, NOUGHT, self._wrapped):
                    if (bound := self._cubic(end)) and bound in self._ends:
                        if self._place > [end == bound for end in self._ends].index(True):
                            return None
                        continue
            found += self._atoms(test)
        return found

    def _atoms(self, test: Condition) -> Iterator[Bounds | Remainder]:
        if not isinstance(test, Comparison | Membership):
            raise Undecided("a row has a test that is no comparison")
        match [part for part in test.parts if part.variables]:
            case [Operation("%", (term, Constant(modulus))) as part] if 0 < modulus <= _LARGEST_MODULUS:
                named = replace(test, parts=tuple(X if each == part else each for each in test.parts))
                yield Remainder(
                    self.linear(term),
                    "".join("10"[met] for met in evaluate(named, {"x": range(modulus)}).tolist()),
                )
                return
        first, *others = terms = [self.linear(part) for part in test.parts]
        if isinstance(test, Membership) and test.sign == "in":
            yield [[first.plus(other, -1), other.plus(first, -1)] for other in others]
        elif isinstance(test, Comparison) and "!=" not in test.signs:
            gaps = (
                (left.plus(right, -1), sign)
                for (left, right), sign in zip(pairwise(terms), test.signs, strict=True)
            )
            yield [
                [
                    Linear(0, form(-spare)).plus(gap, times)
                    for gap, sign in gaps
                    for times, spare in _BOUNDS[sign]
                ]
            ]
        else:
            raise Undecided("a row says that two numbers differ")
