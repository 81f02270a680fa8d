"""Decide whether some whole numbers, each at least 0, meet a list of conditions.

isl decides linear conditions. Automata decide those with ^, &, | and v2 in base 2, and square roots in the
numeration that suits them. A pile that is divided by a parameter is first written as a quotient and a rest.

>>> from nimatlas.algebra.formulas.parser import tree_of
>>> from nimatlas.kinds.piles.rules.text import read_rules
>>> logic = Logic(read_rules("a,b -> a-k,b; symmetric"))
>>> logic.never(tree_of("a ^ b == 0"), tree_of("a != b")), logic.example(tree_of("a ^ b == 5 and a > b > 0"))
(True, {'a': 4, 'b': 1})
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice, product
from typing import Any, NamedTuple

import islpy as isl

from nimatlas.algebra.automata import Automaton, Digits
from nimatlas.algebra.formulas.formula import Formula
from nimatlas.algebra.formulas.parser import tree_of
from nimatlas.algebra.formulas.tree import (
    Condition,
    Constant,
    Node,
    Number,
    Operation,
    Variable,
    as_condition,
    substitute,
    walk,
)
from nimatlas.algebra.numerations import NUMERATIONS, Numeration
from nimatlas.algebra.presburger import Translator, naturals, point_of
from nimatlas.algebra.verdict import Budget, Undecided, bounded_work
from nimatlas.kinds.piles.claims.parameters import Case
from nimatlas.kinds.piles.prove.division.coordinates import Coordinates, every
from nimatlas.kinds.piles.prove.division.games import DividedGame, domain_of
from nimatlas.kinds.piles.rules.game import PileGame
from nimatlas.kinds.piles.rules.ranges import parameter_range
from nimatlas.prove.automata.formulas import Compiler

BINARY = frozenset({"^", "&", "|", "v2", "popcount"})
_BASE, _ROOT = Variable("base"), Variable("root")
_MOST_READINGS = 8
_MOST_OPERATIONS = 300_000  # of isl, before automata are tried


class Reading(NamedTuple):
    """Conditions on some coordinates. A letter x with a unit is X·unit + x."""

    names: tuple[str, ...]
    conditions: tuple[Condition, ...]
    units: dict[str, Number]


class _Remembering(Compiler):
    def __init__(self, digits: Digits) -> None:
        super().__init__(digits)
        self._known: dict[Condition, Automaton] = {}

    def _holds(self, node: Condition) -> Automaton:
        if node not in self._known:
            self._known[node] = super()._holds(node)
        return self._known[node]

    def _root(self, square: Number) -> Iterator[Any]:
        """The automaton for v == isqrt(d·u²) is made once, and then only renamed."""
        match square:
            case Operation("*", (Constant(d), Operation("**", (base, Constant(2))))) if base != _BASE:
                plain = substitute(tree_of(f"v == isqrt({d} * u**2)"), {"u": _BASE, "v": _ROOT})
                graph = self._holds(as_condition(plain))
                for case in self._cases(Operation("abs", (base,))):
                    (track, is_track), root = self._named(case.form), next(self._fresh)
                    renamed = graph.renamed([track if name == _BASE.name else root for name in graph.tracks])
                    yield case.where(*is_track, renamed, form={root: 1})
            case _:
                yield from super()._root(square)


def operators(*nodes: Node) -> set[str]:
    return {part.operator for node in nodes for part in walk(node) if isinstance(part, Operation)}


class Logic:
    """For a game with parameters, it speaks of the members in the `cases`. `roots` reads square roots."""

    def __init__(
        self,
        game: PileGame,
        roots: Numeration | None = None,
        cases: Sequence[Case] = (),
        budget: Budget | None = None,
    ) -> None:
        self._game, self._roots, self._cases, self.budget = game, roots, cases, budget or Budget()
        self._compilers: dict[Numeration, Compiler] = {}
        self._known: dict[tuple[object, ...], Any] = {}

    def never(self, *conditions: Node) -> bool:
        """Each need have a value only where the earlier ones hold. Raises `Undecided` if it cannot tell."""
        return all(points.is_empty() for _, points in self._decided(conditions))

    def example(self, *conditions: Node) -> dict[str, int] | None:
        for (names, _, units), points in self._decided(conditions):
            if not points.is_empty():
                least = point_of(points.lexmin()) if isinstance(points, isl.Set) else points.least(names)
                at = dict(zip(names, least, strict=True))
                wholes = {x: at[x.upper()] * Formula.of(u)(**at) for x, u in units.items() if x.upper() in at}
                return {x: at[x] + wholes.get(x, 0) for x in names if x.islower()}
        return None

    def _decided(self, nodes: Sequence[Node]) -> Iterator[tuple[Reading, Any]]:
        return map(self._first, self.readings(nodes))

    def _first(self, readings: Iterator[Reading]) -> tuple[Reading, Any]:
        for reading in readings:
            for by_digits in (False, True):
                most = _MOST_OPERATIONS * (10 if reading.units else 1)
                try:
                    with bounded_work(most):
                        return reading, self.points(reading, by_digits)
                except Undecided as reason:
                    self.budget.spend(most // 20 if reason.__cause__ else 0)  # if isl has done all that work
        raise Undecided("no procedure here decides the conditions")

    def readings(self, nodes: Sequence[Node]) -> list[Iterator[Reading]]:
        """For each case, some ways to write the conditions. Any one of them will do."""
        game, conditions = self._game, tuple(map(as_condition, nodes))
        own = game.parameters + game.variables
        others = sorted({letter for node in nodes for letter in node.variables}.difference(own))
        if not self._cases:
            return [iter([Reading((*own, *others), conditions, {})])]
        return [self._divided(case, others, conditions) for case in self._cases]

    def _divided(self, case: Case, others: list[str], conditions: tuple[Condition, ...]) -> Iterator[Reading]:
        """A further letter may have any of the units, or none, and a pile may do without its own."""
        game, letters = self._game, self._game.parameters
        when = Formula.parse(case.when or "True", letters).condition
        members = every([parameter_range(game).condition, when])
        yield Reading((*letters, *game.variables, *others), (members, *conditions), {})
        units = {x: Formula.parse(one.unit, letters).number for one in case.units for x in one.letters}
        choices = product([*dict.fromkeys(units.values()), None], repeat=len(others))
        kept = [
            units,
            *({x: units[x] for x in units if x != pile} for pile in game.variables if pile in units),
        ]
        for own, chosen in product(kept, islice(choices, _MOST_READINGS)):
            wider = own | {x: unit for x, unit in zip(others, chosen, strict=True) if unit}
            reading = None
            with suppress(Undecided), bounded_work():
                coordinates = Coordinates(letters, domain_of(game, when), wider, self.budget)
                divided = DividedGame(replace(game, where=None), coordinates, members)
                ranges = (divided.legal, coordinates.ranges(more := coordinates.names(others)))
                rewritten = (*ranges, *map(coordinates.condition, conditions))
                reading = Reading((*divided.names, *more), rewritten, wider)
            yield from [reading] if reading else []

    def points(self, reading: Reading, by_digits: bool = False) -> Any:
        """An isl set, or an automaton. Lists that start alike share the work on their start."""
        names, conditions, _ = reading
        used = operators(*conditions)
        numeration = NUMERATIONS["base-2"] if by_digits or used & BINARY else None
        numeration = self._roots if "isqrt" in used else numeration
        if numeration and numeration not in self._compilers:
            self._compilers[numeration] = _Remembering(Digits(numeration, self.budget))
        points: Any = None if numeration else naturals(names)
        for count, condition in enumerate(conditions, 1):
            if (key := (numeration or names, *conditions[:count])) not in self._known:
                self.budget.spend(20)
                if numeration:
                    self._known[key] = self._compilers[numeration].holds(condition, points)
                else:
                    self._known[key] = Translator.over(names).holds(condition, points).coalesce()
            points = self._known[key]
        return points
