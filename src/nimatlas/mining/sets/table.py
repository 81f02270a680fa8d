"""Subtraction sets as a table for the loop.

The *near* sets, a few tens of thousands, are held in memory, and their whole sequences are compared.
The smallest of them are the sample on which statements are fitted. All other sets pass by in pieces.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import permutations
from typing import Any

import numpy as np

from nimatlas.algebra.formulas.formula import Formula
from nimatlas.claims.prose import Prose
from nimatlas.claims.subject import Subject
from nimatlas.claims.theorem import Theorem
from nimatlas.kinds.lengths.analysis.all_sets import Cache, on_all_sets
from nimatlas.kinds.subtraction.analysis.sweeps import Sweep
from nimatlas.kinds.subtraction.solvers.sweeps import Ranks
from nimatlas.mining.cases import Cases, Truths, Witness
from nimatlas.mining.entailment import Lemma, grounds
from nimatlas.mining.findings import topic_of
from nimatlas.mining.grammar import Condition, Scope, Statement, conditions_of, given
from nimatlas.mining.sets import classical, grammar
from nimatlas.mining.sets.attack import SIZES, Attack
from nimatlas.mining.sets.grammar import THREE_MOVES, WARD, ExtraMove, Fact, Mark, Shift, kinds_of
from nimatlas.mining.sets.rows import Rows, lettered
from nimatlas.mining.sets.sql import counterexamples_sql
from nimatlas.mining.sets.variables import LENGTHS, VARIABLES, Lengths, names_in, order, pieces, typeset
from nimatlas.mining.table import Effort, Proof, Table

Reader = Callable[[Ranks], Mapping[str, Lengths]]
"""The stored lengths of some sets, for each sequence."""

_FITTED_SETS, _FITTED_MOVE = 1000, 32  # at most, of one sweep; and no more than a quarter of it
_NEAR_SETS, _NEAR_MOVE = 20_000, 64
_LEAST_EFFORT, _SETS_A_PERCENT = 10, 2000


class Sets(Table):
    """`sweeps` has the number of moves, the largest move and the sequences of each sweep that is stored."""

    module, noun, size = "sets.table", "sets", "largest move"
    every, brief, breadth = "subtraction game", "Subtraction games", 1
    words = {
        name: f"the {name.partition('_')[2]} of the {grammar.SEQUENCES[kind]}"
        for name, (kind, _) in LENGTHS.items()
    } | {grammar.WARD_GCD: "the gcd of the sums that it divides"}

    def __init__(
        self,
        sweeps: Sequence[tuple[int | None, int, Collection[str]]],
        read: Reader | None = None,
        theorems: Mapping[str, Theorem[Any, Any]] = {},
    ) -> None:
        self.settings = {"sweeps": [(moves, largest, list(kinds)) for moves, largest, kinds in sweeps]}
        self._kinds = {Sweep(moves, largest): set(kinds) for moves, largest, kinds in sweeps}
        self._fitted = {s: _corner(s, min(_FITTED_SETS, s.games // 4), _FITTED_MOVE) for s in self._kinds}
        self._near = {sweep: _corner(sweep, _NEAR_SETS, _NEAR_MOVE) for sweep in self._kinds}
        self._read, self._theorems = read or self._solve, theorems
        self._solved: Cache = {}
        self._sizes: Sequence[int] = SIZES

    @property
    def effort(self) -> Effort:
        """A small table is for a quick look, so its statements get a shorter attack."""
        return Effort(min(100, _LEAST_EFFORT + sum(sweep.games for sweep in self._kinds) // _SETS_A_PERCENT))

    def hypotheses(self) -> Sequence[tuple[Condition, ...]]:
        return grammar.hypotheses()

    def conclusions(self) -> Sequence[Condition]:
        return grammar.conclusions()

    def statement(self, premises: Sequence[str], conclusion: str) -> Statement | None:
        return WARD if conclusion == WARD.conclusion.name else super().statement(premises, conclusion)

    def allows(self, statement: Statement) -> bool:
        """Whole sequences are compared on few sets, which bear out one condition and no more."""
        if isinstance(statement.conclusion, Fact):
            return len(conditions_of(statement)) <= 1
        pairs = ((premise.text, statement.conclusion.text) for premise in statement.premises)
        return super().allows(statement) and _BY_DEFINITION.isdisjoint(pairs)

    def turn(self, statement: Statement) -> int:
        """Lengths are explained by the moves first, and whole sequences by the lengths first."""
        whole = isinstance(statement.conclusion, Fact)
        return 2 * whole + (bool(kinds_of(*statement.premises)) != whole)

    def held(self) -> Sequence[tuple[Rows, Truths]]:
        return self._held

    @cached_property
    def _held(self) -> list[tuple[Rows, Truths]]:
        small, held = _stops(self._fitted.values()), []
        for size, stop in _stops(self._near.values()).items():
            rows = Rows((ranks := Ranks(size, 0, stop)).sets(), self._read(ranks))
            held.append((rows.confirmed(rows.lengths.keys() & {"misere"}), np.arange(stop) < small[size]))
        return held

    def passing(self) -> Iterator[Rows]:
        """With no tables and no misère lengths, so that neither kind of statement is asked of them."""
        near = _stops(self._near.values())
        for size, stop in _stops(self._kinds).items():
            for ranks in pieces(Ranks(size, near[size], stop)):
                lengths = {kind: pair for kind, pair in self._read(ranks).items() if kind != "misere"}
                yield Rows(ranks.sets(), lengths, whole=False)

    def _solve(self, ranks: Ranks) -> Mapping[str, Lengths]:
        kinds = (kinds for sweep, kinds in self._kinds.items() if sweep.moves in (None, ranks.moves))
        return Rows(ranks.sets(), {}).solved(sorted(set[str]().union(*kinds))).lengths

    def beyond(self, statement: Statement, effort: Effort) -> Iterator[Rows]:
        if grounds(statement, classical.lemmas()) is not None:  # only a fault of ours could refute it
            effort = effort._replace(percent=effort.percent // 10 + 1)
        attack = Attack(statement, self._sizes, effort, self._tested(statement))
        attack.seed(rows for rows, _ in self.held())
        return attack.generations()

    def shrunk(self, statement: Statement, counterexample: Witness) -> tuple[Witness, Cases | None]:
        rows = Attack(statement, self._sizes, Effort()).shrunk(counterexample.order[2][::-1])
        return rows.witness(0, statement), rows.solved(("outcome", "values", "misere"))

    def lemmas(self, statement: Statement) -> Iterable[Lemma]:
        yield from classical.lemmas()
        if scaled := classical.scaled_down(statement):
            simpler = scaled.statement
            if (
                grounds(simpler, classical.lemmas()) is not None
                or self.prove(simpler, topic_of(simpler)).finding
            ):
                yield scaled._replace(
                    statement=statement, reason=f"the sets with the move 1, by {scaled.reason}"
                )

    def prove(self, statement: Statement, topic: str) -> Proof:
        if isinstance(statement.conclusion, Fact):
            return Proof(Prose("Nothing is proved of it: the provers read lengths, and not whole sequences."))
        if "rauzy" in names_in(*(part.formula for part in statement.parts)):
            return Proof(Prose("Nothing is proved of it: the provers read formulas, and not algorithms."))
        hypothesis = Formula.parse(text, VARIABLES) if (text := given(statement)) else None
        found = on_all_sets(topic, hypothesis, statement.conclusion.formula, self._theorems, self._solved)
        if far := found.counterexample:
            values = {name: value for name, value in far.values.items() if name in LENGTHS}
            formulas = [part.formula for part in statement.parts if not isinstance(part, Scope)]
            asked = [name for name in names_in(*formulas) if len(name) > 1 or not far.moves]
            point = lettered(far.moves) | {k: v for k, v in far.values.items() if k in asked}
            case = Witness(order(far.moves or [far.largest]), far.name, point, values)
            return Proof(Prose(far.source + " A lesser counterexample is not ruled out."), contradiction=case)
        where = found.where or Prose("It follows on no proved case yet.")
        return Proof(where, found.finding, found.theorem, {"proved_on": found.proved_on})

    def subject(self, statement: Statement) -> Subject:
        hypothesis, conclusion = given(statement), statement.conclusion
        condition = f"not ({hypothesis}) or {conclusion.text}" if hypothesis else conclusion.text
        sql = counterexamples_sql(statement.premises, conclusion, self._tested(statement))
        claim = {"condition": None if isinstance(conclusion, Fact) else condition, "sql": sql}
        return replace(all_sets(statement), claim=claim)

    def ranges(self, statement: Statement) -> tuple[str, str]:
        fitted = self._sweeps(statement, self._fitted)
        return " and ".join(map(str, fitted)), " and ".join(map(str, self._tested(statement)))

    def reached(self, statement: Statement, largest: int) -> str:
        sizes = Attack(statement, self._sizes, Effort()).sizes
        span = f"{sizes[0]} to {sizes[-1]} moves" if sizes[1:] else f"{sizes[0]} move{'s' * (sizes[0] > 1)}"
        return f"with {span} up to {largest:,}"

    def latex(self, statement: Statement) -> str:
        hypothesis = given(statement)
        return (rf"{typeset(hypothesis)} \implies " if hypothesis else "") + latex_of(statement.conclusion)

    def _tested(self, statement: Statement) -> list[Sweep]:
        is_near_only = isinstance(statement.conclusion, Fact) or "misere" in kinds_of(*statement.parts)
        return self._sweeps(
            statement, self._near if is_near_only else {sweep: sweep for sweep in self._kinds}
        )

    def _sweeps(self, statement: Statement, parts: Mapping[Sweep, Sweep | None]) -> list[Sweep]:
        """The parts of the sweeps that can test it, within its scope, less those that lie within another."""
        kinds, size = set(kinds_of(*statement.parts)), 3 if THREE_MOVES in statement.premises else None
        found = {
            Sweep(size or part.moves, part.largest)
            for sweep, part in parts.items()
            if part and kinds <= self._kinds[sweep]
            if size is None or (part.moves in (None, size) and part.largest >= size)
        }
        inner = {
            s for s, o in permutations(found, 2) if o.moves in (None, s.moves) and o.largest >= s.largest
        }
        return sorted(found - inner, key=lambda sweep: sweep.moves or 0)


TABLE = Sets
_BY_DEFINITION = {
    ("values_preperiod == 0", "outcome_preperiod == 0"),
    ("outcome_preperiod > 0", "values_preperiod > 0"),
}


def all_sets(statement: Statement) -> Subject:
    misere = "misere" in kinds_of(*statement.parts)
    return Subject("all-sets", "subtraction", "misere" if misere else "normal", Sets.brief)


def _corner(sweep: Sweep, most_sets: int, largest_move: int) -> Sweep | None:
    """The largest sweep with the same number of moves that lies within both limits."""
    tops = range(min(sweep.largest, largest_move), (sweep.moves or 1) - 1, -1)
    return next((part for top in tops if (part := Sweep(sweep.moves, top)).games <= most_sets), None)


def _stops(sweeps: Iterable[Sweep | None]) -> Counter[int]:
    """For each size, how many sets these sweeps have: they are the first in order of rank."""
    stops = Counter[int]()
    for sweep in filter(None, sweeps):
        stops |= {ranks.moves: ranks.stop for ranks in sweep.ranges}
    return stops


def latex_of(conclusion: Condition) -> str:
    term = typeset(conclusion.text)
    if isinstance(conclusion, Shift):
        later = "x" if conclusion.text == "0" else f"x + {term}"
        return rf"\left({_marked(conclusion.earlier, 'x')} \iff {_marked(conclusion.later, later)}\right)"
    if isinstance(conclusion, ExtraMove):
        name = r"\mathcal{P}" if conclusion.kind == "outcome" else r"\mathcal{G}"
        return rf"{name}_{{S \cup \{{{term}\}}}} = {name}_S"
    return term


def _marked(mark: Mark, heap: str) -> str:
    if mark.kind == "values":
        return rf"\mathcal{{G}}({heap}) = {mark.symbol}"
    return rf"{heap} \in \mathcal{{P}}" + (r"_{\mathrm{misere}}" if mark.kind == "misere" else "")
