"""Try several statements on every set of some ranges, and keep only what each finding needs.

Sets are solved once for all the statements, and only for the sequences that one of them comes to ask for.
They are tested in parts that stay in the cache. A condition sees only the sets that meet those before it, and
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
from nimatlas.kinds.subtraction.solvers.comparisons import Alike, Apart, compared
from nimatlas.kinds.subtraction.solvers.sweeps import Ranks, solve_ranks
from nimatlas.mining.cases import Integers, Sides, Truths
from nimatlas.mining.evidence import INEQUALITIES, tightness
from nimatlas.mining.grammar import Condition, Statement
from nimatlas.mining.sets.grammar import ExtraMove, Fact, Shift, kinds_of
from nimatlas.mining.sets.variables import KINDS, LENGTHS, MEASURES, Lengths, order

LONGEST_TABLE = 2**26  # heaps, of a sequence that is compared whole
_SOLVED = 2**19  # sets at once
_TESTED = 3 * 2**17  # sets times moves
_HEAP = 30 * 2**20  # bytes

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
    found = dict.fromkeys(statements, NOTHING)
    groups: dict[object, list[Statement]] = {}  # facts about the same tables are compared together
    for statement in found:
        alike = statement.premises, *_kinds(statement.conclusion)
        groups.setdefault(alike if isinstance(statement.conclusion, Fact) else statement, []).append(
            statement
        )
    for sets in _parts(ranges):
        for group in filter(None, ([s for s in group if not found[s].failure] for group in groups.values())):
            for statement, shown in zip(group, _screened(group, sets), strict=True):
                found[statement] += shown
        sets.forget()
        if all(one.failure for one in found.values()):
            break
    return [found[statement] for statement in statements]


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

    def verdict(self, holds: Truths, met: int) -> Screened:
        if not holds.all():
            return Screened(failure=self.at(int(holds.argmin())))
        return Screened(met, self.at(0)[-1]) if met else NOTHING

    def untested(self, chosen: Truths) -> Screened:
        count = int(chosen.sum())
        return Screened(untested=count, first_untested=self.at(int(chosen.argmax()))) if count else NOTHING


def _parts(ranges: Iterable[Ranks]) -> Iterator[_Sets]:
    np.empty(_HEAP, np.uint8)  # once glibc has freed this, it stops giving each part's pages back
    for (size, start, stop), _ in in_order(ranges):
        step = _TESTED // size
        for first in range(start, stop, _SOLVED):
            ranks = Ranks(size, first, min(first + _SOLVED, stop))
            lengths = cache(partial(lengths_of, ranks))
            for k in range(0, ranks.games, step):
                rows = slice(k, min(k + step, ranks.games))
                sets = Ranks(size, first + rows.start, first + rows.stop).sets()
                yield _Sets(size, len(sets), partial(_column, sets, lengths, rows))


def _column(sets: Integers, lengths: Callable[[str], Lengths], rows: slice, name: str | int) -> Integers:
    if isinstance(name, int):
        return sets[:, name].copy()
    kind, part = LENGTHS[name]
    return lengths(kind)[part][rows]


def _screened(group: list[Statement], sets: _Sets) -> list[Screened]:
    """Where a formula has no value, the sets are halved until the first to fail is found."""
    try:
        return _tested(group, sets)
    except InputError as fault:
        if sets.count == len(group) == 1:
            return [Screened(failure=sets.at(0), fault=str(fault))]
    if len(group) > 1:
        return [_screened([statement], sets)[0] for statement in group]
    early = np.arange(sets.count) < sets.count // 2
    [found] = _screened(group, sets.only(early))
    return [found if found.failure else found + _screened(group, sets.only(~early))[0]]


def _tested(group: list[Statement], sets: _Sets) -> list[Screened]:
    """The statements have the same premises, and their conclusions ask for the same sequences."""
    unsolved, first = NOTHING, group[0]
    for place, condition in enumerate(first.parts):
        sets, left = sets.solved(_kinds(condition))
        unsolved += left
        if sets.count and place < len(first.premises):
            sets = sets.meeting(condition)
        if not sets.count:
            return [unsolved] * len(group)
    if facts := [statement.conclusion for statement in group if isinstance(statement.conclusion, Fact)]:
        return [unsolved + found for found in _compared(facts, sets)]
    holds, closest = _evaluated(first.conclusion.formula.condition, sets)
    return [unsolved + closest + sets.verdict(holds, sets.count)]


def _evaluated(condition: Node, sets: _Sets) -> tuple[Truths, Screened]:
    match condition:
        case Comparison((sign,), parts) if sign in INEQUALITIES:
            left, right = map(sets.value, parts)
            holds = np.asarray(COMPARISONS[sign](left, right), bool)
            if (tight := tightness(Sides(sign, ("", ""), left, right))) is not None:
                best = int(tight.argmax())
                return holds, Screened(closest=sets.at(best), closeness=float(tight[best]))
    return sets.value(condition), NOTHING


def _compared(facts: list[Fact], sets: _Sets) -> list[Screened]:
    moves, kind = sets.moves(), _kinds(facts[0])[0]
    spans = sets[f"{kind}_preperiod"] + sets[f"{kind}_period"] + sets[0]  # misère play is so much later
    lags, too_long = np.full((len(facts), sets.count), -1), []
    for fact, row in zip(facts, lags, strict=True):
        terms = sets.value(fact.formula.number)
        is_new = (terms > 0) & (terms != moves.T).all(axis=0)
        asked, fits = is_new if isinstance(fact, ExtraMove) else terms >= 0, terms <= LONGEST_TABLE - spans
        row[asked & fits] = terms[asked & fits]
        too_long.append(sets.untested(asked & ~fits))
    tests = [_test(fact, sets.size) for fact in facts]
    holds = compared(moves, spans * (lags >= 0).any(axis=0), tests, lags)
    found = map(sets.verdict, holds, (lags >= 0).sum(axis=1).tolist())
    return [one + left for one, left in zip(found, too_long, strict=True)]


def _test(fact: Fact, size: int) -> Alike | Apart:
    if isinstance(fact, Shift):
        one, other = fact.earlier, fact.later
        return Alike(one.symbol, one.kind == "misere", other.symbol, other.kind == "misere")
    return Apart(size if fact.kind == "values" else 0)


@cache
def _kinds(condition: Condition) -> list[str]:
    """The sequences that must be solved. For a fact, the first repeats only when all that it names do."""
    kinds = kinds_of(Condition(condition.text, ""))
    if isinstance(condition, Fact):
        return ["values" if "values" in kinds_of(condition) else "outcome", *kinds]
    return kinds
