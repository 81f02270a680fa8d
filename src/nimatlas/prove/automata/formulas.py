"""A formula as the automaton of the piles at which it holds.

A number in the formula becomes a list of *cases* that cover every position once. In each it is a
linear form in the piles and in hidden tracks, which the case's conditions determine. Translated are:
Presburger arithmetic; in base 2, `^ & |`, 2**v2(e), and v2 and popcount as far as `counts` goes; and
isqrt(D·e²) where D suits the numeration. Anything else raises `Undecided`, as does a part with no value.

>>> from nimatlas.algebra.formulas.formula import Formula
>>> from nimatlas.algebra.numerations import NUMERATIONS
>>> compiler = Compiler(Digits(NUMERATIONS["fibonacci"]))
>>> golden = Formula.parse("b == (a + isqrt(5 * a**2)) // 2 and a == 102334155", "ab")
>>> compiler.holds(golden.condition).least("ab")
(102334155, 165580140)
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from itertools import count, product
from math import gcd, isqrt, prod
from typing import NamedTuple

from nimatlas.algebra.automata import Automaton, Digits, exists
from nimatlas.algebra.formulas import tree
from nimatlas.algebra.formulas.evaluation import value_of
from nimatlas.algebra.formulas.operations import OPERATORS
from nimatlas.algebra.formulas.printer import printed
from nimatlas.algebra.formulas.tree import Condition, Constant, Number, Operation, as_condition, walk
from nimatlas.algebra.verdict import Undecided
from nimatlas.prove.automata.counts import at_least_zero, divisible, is_count, mask, zero
from nimatlas.prove.automata.relations import Form, columnwise, combined, shifted

_ONE: Form = {"": 1}
_MOST_CASES = 2000
_COUNTS = {"v2": "==", "popcount": "<"}  # each has no value at a number that compares so with 0


class _Case(NamedTuple):
    conditions: tuple[Automaton, ...]
    form: Form

    def where(self, *conditions: Automaton, form: Form | None = None) -> "_Case":
        return _Case(self.conditions + conditions, self.form if form is None else form)


class Compiler:
    def __init__(self, digits: Digits) -> None:
        self._digits = digits
        self._fresh = (f"_{number}" for number in count())
        self._moduli: dict[str, int] = {}  # of the tracks that hold a remainder

    def holds(self, node: Condition, among: Automaton | None = None) -> Automaton:
        """The points `among` these at which the condition holds. It must have a value at each of them."""
        among = self._digits.everything(()) if among is None else among
        self._require_value(node, among)
        return among & self._holds(node)

    def _require_value(self, node: tree.Node, reached: Automaton) -> None:
        """v2 must not be reached at 0, nor popcount below 0. What Python skips is not reached."""
        if not any(isinstance(part, Operation) and part.operator in _COUNTS for part in walk(node)):
            return
        for k, part in enumerate(node.parts):
            here = reached
            match node:
                case tree.Junction(word) | tree.Selection(word) if k:
                    held = self._holds(as_condition(node.parts[k - 1]))
                    here = reached = reached & held if word == "and" else reached - held
                case tree.Comparison(signs, terms) if k > 1:
                    here = reached = reached & self._compared(terms[k - 2], signs[k - 2], terms[k - 1])
                case tree.Choice((test, _, _)) | tree.Branch((test, _, _)) if k:
                    here = reached & self._holds(test) if k == 1 else reached - self._holds(test)
            self._require_value(part, here)
        if isinstance(node, Operation) and node.operator in _COUNTS:
            outside = self._compared(node.parts[0], _COUNTS[node.operator], Constant(0))
            if not (reached & outside).is_empty():
                raise Undecided(f"the part {printed(node)[:60]} has no value at some position")

    def _holds(self, node: Condition) -> Automaton:
        match node:
            case tree.Junction(connective, tests):
                join = Automaton.__and__ if connective == "and" else Automaton.__or__
                return reduce(join, map(self._holds, tests))
            case tree.Not((test,)):
                return ~self._holds(test)
            case tree.Branch((test, then, otherwise)):
                chosen = self._holds(test)
                return (chosen & self._holds(then)) | (self._holds(otherwise) - chosen)
            case tree.Membership(sign, _, (element, *members)):
                list(self._cases(element))  # it must have a value, even if the list is empty
                equal = (self._compared(element, "==", member) for member in members)
                among = reduce(Automaton.__or__, equal, zero(self._digits, _ONE))
                return among if sign == "in" else ~among
            case tree.Comparison(signs, parts):
                return reduce(Automaton.__and__, map(self._compared, parts, signs, parts[1:]))
            case tree.Truth(value):
                return self._compared(Constant(value), "!=", Constant(0))
        assert isinstance(node, tree.NonZero)
        return self._compared(node.parts[0], "!=", Constant(0))

    def _compared(self, left: Number, comparison: str, right: Number) -> Automaton:
        if comparison == "!=":
            return ~self._compared(left, "==", right)
        sign, strict = -1 if comparison in ("<", "<=") else 1, comparison in ("<", ">")
        relation = zero if comparison == "==" else at_least_zero
        found = zero(self._digits, _ONE)
        for conditions, (f, g) in self._jointly(left, right):
            for case in self._settled(_Case(conditions, combined((sign, f), (-sign, g), (-strict, _ONE)))):
                found |= _unhidden([*case.conditions, relation(self._digits, case.form)])
        return found

    def _settled(self, case: _Case) -> Iterator[_Case]:
        """Beside a count, a remainder becomes a case for each of its values."""
        rest = next((track for track in case.form if track in self._moduli), None)
        if rest is None or not any(map(is_count, case.form)):
            yield case
            return
        for value in range(self._moduli[rest]):
            is_value: Form = {rest: 1, "": -value}
            form = combined((1, case.form), (-case.form[rest], is_value))
            yield from self._settled(case.where(zero(self._digits, is_value), form=form))

    def _jointly(self, *nodes: Number) -> Iterator[tuple[tuple[Automaton, ...], list[Form]]]:
        each = [list(self._cases(node)) for node in nodes]
        if prod(map(len, each)) > _MOST_CASES:
            raise Undecided(f"a part of the formula splits into more than {_MOST_CASES:,} cases")
        for cases in product(*each):
            yield sum((case.conditions for case in cases), ()), [case.form for case in cases]

    def _cases(self, node: Number) -> Iterator[_Case]:
        self._digits.budget.spend(2)
        match node:
            case _ if (value := _constant(node)) is not None:
                yield _Case((), {"": value})
            case tree.Variable(name):
                yield _Case((), {name: 1})
            case tree.Indicator((test,)):
                yield from self._cases(tree.Choice((test, Constant(1), Constant(0))))
            case tree.Selection(connective, (*earlier, last)):
                going = self._digits.everything(())
                for part in earlier:
                    held = self._holds(as_condition(part))
                    stops = ~held if connective == "and" else held
                    yield from (case.where(going, stops) for case in self._cases(part))
                    going -= stops
                yield from (case.where(going) for case in self._cases(last))
            case tree.Choice((test, then, otherwise)):
                chosen = self._holds(test)
                yield from (case.where(chosen) for case in self._cases(then))
                yield from (case.where(~chosen) for case in self._cases(otherwise))
            case Operation("-x" | "+x" as sign, (part,)):
                yield from self._multiples(-1 if sign == "-x" else 1, part)
            case Operation("+" | "-" as sign, parts):
                for conditions, (f, g) in self._jointly(*parts):
                    yield _Case(conditions, combined((1, f), (1 if sign == "+" else -1, g)))
            case Operation("*", (left, right)) if (factor := _constant(left)) is not None:
                yield from self._multiples(factor, right)
            case Operation("*", (left, right)) if (factor := _constant(right)) is not None:
                yield from self._multiples(factor, left)
            case Operation("//" | "%" as sign, (left, right)) if (size := _constant(right) or 0) > 0:
                divide = self._remainder if sign == "%" else self._quotient
                yield from (divide(case, size) for case in self._cases(left))
            case Operation("^" | "&" | "|"):
                yield from self._bitwise(node)
            case Operation("min" | "max" as name, parts):
                yield from self._extreme(1 if name == "max" else -1, parts)
            case Operation(".count", (value, *members)):
                exactly = self._tally(self._compared(member, "==", value) for member in members)
                yield from (_Case((part,), {"": number}) for number, part in enumerate(exactly))
            case Operation(".sorted", (Constant(place), *members)):
                for k, member in enumerate(members):  # of two that are equal, the earlier comes first
                    before = (
                        self._compared(other, "<=" if j < k else "<", member)
                        for j, other in enumerate(members)
                    )
                    ranked = self._tally(before)[place]
                    yield from (case.where(ranked) for case in self._cases(member))
            case Operation("abs", (part,)):
                yield from self._extreme(1, [part, Operation("-x", (part,))])
            case Operation("v2" | "popcount" as name, (part,)):
                for _, track, conditions in self._operands(part, 0):
                    yield _Case(conditions, {f"{name} {track}": 1})
            case Operation("**", (Constant(2), Operation("v2", (part,)))):
                for _, track, conditions in self._operands(part, 0):
                    zeros = next(self._fresh)
                    yield _Case((*conditions, mask(self._digits, track, zeros)), {zeros: 1, "": 1})
            case Operation("isqrt", (part,)):
                yield from self._root(part)
            case _:
                raise Undecided(f"the part {printed(node)[:60]} is not linear, so no procedure decides it")

    def _tally(self, tests: Iterable[Automaton]) -> list[Automaton]:
        """Where exactly 0, 1, 2, ... of the tests hold."""
        exactly = [self._digits.everything(())]
        for test in tests:
            kept, gained = [part - test for part in exactly], [part & test for part in exactly]
            exactly = [kept[0], *map(Automaton.__or__, kept[1:], gained), gained[-1]]
        return exactly

    def _multiples(self, factor: int, node: Number) -> Iterator[_Case]:
        return (case.where(form=combined((factor, case.form))) for case in self._cases(node))

    def _named(self, form: Form) -> tuple[str, tuple[Automaton, ...]]:
        """A track that equals the form. Its condition fails where the form is negative."""
        if list(form.values()) == [1] and "" not in form and not any(map(is_count, form)):
            return next(iter(form)), ()
        track = next(self._fresh)
        return track, (zero(self._digits, {**form, track: -1}),)

    def _remainder(self, case: _Case, divisor: int) -> _Case:
        self._moduli[rest := next(self._fresh)] = divisor
        small = at_least_zero(self._digits, {"": divisor - 1, rest: -1})
        return case.where(small & divisible(self._digits, {**case.form, rest: -1}, divisor), form={rest: 1})

    def _quotient(self, case: _Case, divisor: int) -> _Case:
        """Whole multiples of the divisor come out first, so that what is left to divide is not negative."""
        whole = {track: weight // divisor for track, weight in case.form.items()}
        rest = next(self._fresh)
        remainder = combined((1, case.form), (-divisor, whole), (-divisor, {rest: 1}))
        room = combined((-1, remainder), (divisor - 1, _ONE))
        bounds = at_least_zero(self._digits, remainder) & at_least_zero(self._digits, room)
        return case.where(bounds, form={**whole, rest: 1})

    def _extreme(self, sign: int, nodes: Sequence[Number]) -> Iterator[_Case]:
        """The first of the largest, or with sign -1 of the smallest."""
        for conditions, forms in self._jointly(*nodes):
            for k, best in enumerate(forms):
                leads = [
                    combined((sign, best), (-sign, other), (-(j < k), _ONE)) for j, other in enumerate(forms)
                ]
                yield _Case(conditions, best).where(*(at_least_zero(self._digits, lead) for lead in leads))

    def _bitwise(self, node: Operation) -> Iterator[_Case]:
        """As in Python, the bits of a negative number f are those of -f - 1, all flipped."""
        operation, each = OPERATORS[node.operator], [list(self._operands(part, 1)) for part in node.parts]
        for (s, x, is_x), (t, y, is_y) in product(*each):
            z, sign = next(self._fresh), operation(s, t)
            table = {(u, v, operation(u ^ s, v ^ t) ^ sign) for u, v in product((0, 1), repeat=2)}
            bits = columnwise(self._digits, [x, y, z], lambda *column, table=table: column in table)
            yield _Case((*is_x, *is_y, bits), combined((1 - 2 * sign, {z: 1}), (-sign, _ONE)))

    def _operands(self, node: Number, less: int) -> Iterator[tuple[int, str, tuple[Automaton, ...]]]:
        """0 and a track that holds the number f, where f >= 0; then 1 and one with -f - `less`, where f < 0.

        The cases of one sign are merged, or a long nim-sum would have the product of their numbers.
        """
        if self._digits.numeration.name != "base-2":
            raise Undecided("^, &, |, v2 and popcount are decided only in base 2")
        cases = list(self._cases(node))
        signed = [case for case in cases if any(weight < 0 for weight in case.form.values())]
        below = [
            case.where(
                at_least_zero(self._digits, combined((-1, case.form), (-1, _ONE))),
                form=combined((-1, case.form), (-less, _ONE)),
            )
            for case in signed
        ]
        for sign, alike in enumerate((cases, below)):
            if len(alike) == 1 and not signed:
                track, is_track = self._named(alike[0].form)
                yield sign, track, (*alike[0].conditions, *is_track)
            elif alike:
                track = next(self._fresh)
                parts = ([*c.conditions, zero(self._digits, {**c.form, track: -1})] for c in alike)
                merged = reduce(Automaton.__or__, (_unhidden(part, track) for part in parts))
                if not merged.is_empty():
                    yield sign, track, (merged,)

    def _root(self, square: Number) -> Iterator[_Case]:
        """floor(n·√D) for n = |e|, where √D = t/√Δ and Δ = p² + 4.

        Let θ = (p + √Δ)/2 and r = (θ - 1)/p, and let u' be u with a 0 appended. U[j+1] - θ·U[j] is
        (1 - 1/θ)(-1/θ)^j, so summing over digits, u' - θ·u lies strictly between 1/θ - 1 and θ - 1.
        Hence floor((u + 1)·r) = (u' - u)/p, which is whole. And √D = t·(2·p·r - p + 2)/Δ.
        """
        factors, p = list(factors_of(square)), self._digits.numeration.p
        constants = [_constant(factor) for factor in factors]
        varying = [factor for factor, value in zip(factors, constants, strict=True) if value is None]
        delta, d = p * p + 4, prod(value for value in constants if value is not None)
        if len(varying) != 2 or varying[0] != varying[1] or d <= 0:
            raise Undecided("isqrt is decided only of a positive number times the square of a linear term")
        if not self._digits.numeration.q or (t := isqrt(d * delta)) ** 2 != d * delta:
            raise Undecided(f"the square root of {d} does not go with {self._digits.numeration.title}")
        common = gcd(2 * p * t, (p - 2) * t, delta)
        times, less, divisor = 2 * p * t // common, (p - 2) * t // common, delta // common
        for case in self._extreme(1, [varying[0], Operation("-x", (varying[0],))]):
            yield case.where(zero(self._digits, case.form), form={})
            (u, is_u), longer = self._named(combined((times, case.form), (-1, _ONE))), next(self._fresh)
            multiple = combined((1, {longer: 1, u: -1}), (-p * less, case.form))
            yield self._quotient(
                case.where(*is_u, shifted(self._digits, u, longer), form=multiple), p * divisor
            )


def _unhidden(conditions: Sequence[Automaton], kept: str = "") -> Automaton:
    tracks = [track for condition in conditions for track in condition.tracks]
    return exists((track for track in tracks if track.startswith("_") and track != kept), conditions)


def _constant(node: Number) -> int | None:
    return None if node.variables else value_of(node, {})


def factors_of(node: Number) -> Iterator[Number]:
    match node:
        case Operation("*", (left, right)):
            yield from (*factors_of(left), *factors_of(right))
        case Operation("**", (base, Constant(2))):
            yield from (base, base)
        case _:
            yield node
