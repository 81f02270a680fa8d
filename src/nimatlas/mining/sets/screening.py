"""Try several statements on every set of some ranges, and keep only what each finding needs.

Sets are solved once for all the statements, and only for the sequences that one of them comes to ask for.
They are tested in parts that fit the cache. A condition sees only the sets that meet those before it, and
statements that open alike share that work.

>>> from nimatlas.mining.sets.stated import statement_of
>>> [found] = screened([statement_of(["a == 2", "outcome_preperiod == 0"])], [Ranks(3, 0, 1000)])
>>> found.failure
[2, 4, 7]
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nimatlas.algebra.formulas.arrays import values
from nimatlas.algebra.formulas.operations import COMPARISONS
from nimatlas.algebra.formulas.tree import Comparison, Node
from nimatlas.errors import InputError
from nimatlas.kinds.subtraction.analysis.sweeps import in_order
from nimatlas.kinds.subtraction.solvers.sweeps import Ranks, solve_ranks
from nimatlas.mining.cases import Integers, Sides, Truths
from nimatlas.mining.evidence import INEQUALITIES, tightness
from nimatlas.mining.grammar import Condition, Statement
from nimatlas.mining.sets import planes
from nimatlas.mining.sets.grammar import ExtraMove, Fact, kinds_of
from nimatlas.mining.sets.variables import KINDS, LENGTHS, MEASURES, Lengths, order

LONGEST_TABLE = 2**26  # heaps, of a sequence that is compared whole
_SOLVED = 2**19  # sets at once
_TESTED = 2**15

Moves = list[int]


@dataclass(frozen=True)
class Screened:
    """What some sets show of one statement. Once it has failed, the rest says nothing."""

    met: int = 0  # sets that meet the hypothesis, and were tested
    largest: int = 0  # move, among those
    untested: int = 0  # sets that may meet it, whose lengths were not found or are too long to compare
    first_untested: Moves | None = None
    closest: Moves | None = None  # to the bound of an inequality
    closeness: float = 0
    failure: Moves | None = None  # the least set that breaks it, or at which it has no value
    fault: str | None = None  # why it has none there

    def __add__(self, other: "Screened") -> "Screened":
        """The sum does not depend on how the sets were divided, nor on the order of its terms."""
        if other is NOTHING or self is NOTHING:
            return self if other is NOTHING else other
        both = self, other
        if failed := [one for one in both if one.failure]:
            least = min(failed, key=lambda one: order(one.failure or ()))
            return Screened(failure=least.failure, fault=least.fault)
        near = [one for one in both if one.closest]
        closest = min(near, key=lambda one: (-one.closeness, order(one.closest or ())), default=self)
        return Screened(
            self.met + other.met,
            max(self.largest, other.largest),
            self.untested + other.untested,
            min(filter(None, (one.first_untested for one in both)), key=order, default=None),
            closest.closest,
            closest.closeness,
        )


NOTHING = Screened()


def screened(statements: Sequence[Statement], ranges: Iterable[Ranks]) -> list[Screened]:
    found = [NOTHING] * len(statements)
    for sets in _parts(ranges):
        for k, statement in enumerate(statements):
            if not found[k].failure:
                found[k] += _screened(statement, sets)
        sets.forget()
        if all(one.failure for one in found):
            break
    return found


def lengths_of(ranks: Ranks, kind: str) -> Lengths:
    play, sequence = KINDS[kind]
    batches = list(solve_ranks([ranks], sequence, play == "misere", 1, lambda batch: batch))
    return np.concatenate([b.preperiods for b in batches]), np.concatenate([b.periods for b in batches])


class _Sets:
    """Sets of one size and one largest move, in order. A variable's column is made when it is first read."""

    def __init__(self, size: int, count: int, source: Callable[[str | int], Integers]) -> None:
        """`source` gives the column of a length by its name, and that of a move by its place."""
        self.size, self.count, self._source = size, count, source
        self._columns: dict[str | int, Integers] = {}
        self.narrowed: dict[str, _Sets] = {}  # by the text of a condition

    def __getitem__(self, name: str | int) -> Integers:
        if name not in self._columns:
            if isinstance(name, int) or name in LENGTHS:
                self._columns[name] = self._source(name)
            elif (place := MEASURES[name].place) is not None and place < self.size:
                return self[place % self.size]
            elif name == "size":
                return np.array(self.size)
            else:
                self._columns[name] = MEASURES[name].of(self.moves())
        return self._columns[name]

    def moves(self) -> Integers:
        return np.array([self[place] for place in range(self.size)]).T

    def at(self, row: int) -> Moves:
        return [int(self[place][row]) for place in range(self.size)]

    def only(self, chosen: Truths) -> "_Sets":
        if chosen.all():
            return self
        rows = np.flatnonzero(chosen)
        return _Sets(self.size, len(rows), lambda name: self[name].take(rows))

    def value(self, node: Node) -> NDArray[Any]:
        return np.broadcast_to(values(node, {name: self[name] for name in node.variables}), self.count)

    def meeting(self, condition: Condition) -> "_Sets":
        if condition.text not in self.narrowed:
            self.narrowed[condition.text] = self.only(self.value(condition.formula.condition))
        return self.narrowed[condition.text]

    def forget(self) -> None:
        """Free the narrower sets, which refer back to these, without waiting for the garbage collector."""
        while self.narrowed:
            self.narrowed.popitem()[1].forget()

    def solved(self, kinds: Iterable[str]) -> tuple["_Sets", Screened]:
        """Those whose periods were found, and a count of the others."""
        known, left = self, NOTHING
        for kind in kinds:
            if known.count and not (periods := known[f"{kind}_period"]).all():
                known, left = known.only(periods > 0), left + known.untested(periods == 0)
        return known, left

    def untested(self, chosen: Truths) -> Screened:
        count = int(chosen.sum())
        return Screened(untested=count, first_untested=self.at(int(chosen.argmax()))) if count else NOTHING


def _parts(ranges: Iterable[Ranks]) -> Iterator[_Sets]:
    for (size, start, stop), _ in in_order(ranges):
        for first in range(start, stop, _SOLVED):
            ranks = Ranks(size, first, min(first + _SOLVED, stop))
            lengths = cache(partial(lengths_of, ranks))
            for k in range(0, ranks.games, _TESTED):
                rows = slice(k, min(k + _TESTED, ranks.games))
                sets = Ranks(size, first + rows.start, first + rows.stop).sets()
                yield _Sets(size, len(sets), partial(_column, sets, lengths, rows))


def _column(sets: Integers, lengths: Callable[[str], Lengths], rows: slice, name: str | int) -> Integers:
    if isinstance(name, int):
        return sets[:, name].copy()
    kind, part = LENGTHS[name]
    return lengths(kind)[part][rows]


def _screened(statement: Statement, sets: _Sets) -> Screened:
    """Where a formula has no value, the sets are halved until the first to fail is found."""
    try:
        return _tested(statement, sets)
    except InputError as fault:
        if sets.count == 1:
            return Screened(failure=sets.at(0), fault=str(fault))
    early = np.arange(sets.count) < sets.count // 2
    found = _screened(statement, sets.only(early))
    return found if found.failure else found + _screened(statement, sets.only(~early))


def _tested(statement: Statement, sets: _Sets) -> Screened:
    found = NOTHING
    for place, condition in enumerate(statement.parts):
        sets, left = sets.solved(_kinds(condition))
        found += left
        if sets.count and place < len(statement.premises):
            sets = sets.meeting(condition)
        if not sets.count:
            return found
    conclusion = statement.conclusion
    if isinstance(conclusion, Fact):
        sets, holds, left = _compared(conclusion, sets)
    else:
        holds, left = _evaluated(conclusion.formula.condition, sets)
    if not holds.all():
        return Screened(failure=sets.at(int(holds.argmin())))
    return found + left + Screened(sets.count, sets.at(0)[-1] if sets.count else 0)


def _evaluated(condition: Node, sets: _Sets) -> tuple[Truths, Screened]:
    match condition:
        case Comparison((sign,), parts) if sign in INEQUALITIES:
            left, right = map(sets.value, parts)
            holds = np.asarray(COMPARISONS[sign](left, right), bool)
            if (tight := tightness(Sides(sign, ("", ""), left, right))) is not None:
                best = int(tight.argmax())
                return holds, Screened(closest=sets.at(best), closeness=float(tight[best]))
    return sets.value(condition), NOTHING


def _compared(fact: Fact, sets: _Sets) -> tuple[_Sets, Truths, Screened]:
    """The sets of which it is asked, whether it holds of each, and a count of those too long to compare."""
    terms, moves, kind = sets.value(fact.formula.number), sets.moves(), _kinds(fact)[0]
    asked = terms >= 0
    if isinstance(fact, ExtraMove):
        asked &= (terms > 0) & (moves != terms[:, None]).all(axis=1)
    spans = sets[f"{kind}_preperiod"] + sets[f"{kind}_period"] + sets[0]  # misère play is so much later
    fits = terms <= LONGEST_TABLE - spans
    left, asked = sets.untested(asked & ~fits), asked & fits
    return sets.only(asked), planes.holds(fact, moves[asked], spans[asked], terms[asked]), left


@cache
def _kinds(condition: Condition) -> list[str]:
    """The sequences that must be solved. For a fact, the first repeats only when all that it names do."""
    kinds = kinds_of(Condition(condition.text, ""))
    if isinstance(condition, Fact):
        return ["values" if "values" in kinds_of(condition) else "outcome", *kinds]
    return kinds
