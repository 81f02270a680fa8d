"""Sets of moves as cases, with the lengths of some of their sequences.

>>> rows = Rows(np.array([[1, 3, 4], [2, 4, 7]]), {}).solved(["values"])
>>> rows["values_period"].tolist(), rows.tested([Condition("c == a + b", "")])[0].holds.tolist()
([7, 3], [True, False])
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from nimatlas.algebra.formulas.arrays import values as values_of
from nimatlas.algebra.verdict import Rejected
from nimatlas.claims.prose import moves
from nimatlas.claims.terms import cap_of
from nimatlas.kinds.lengths.rules import MOVES
from nimatlas.kinds.subtraction.prove.periodicity import faults_of_rows
from nimatlas.kinds.subtraction.solvers.tables import solve_each
from nimatlas.mining.cases import Cases, Integers, Sides, Test, Truths, Witness
from nimatlas.mining.grammar import Condition, Scope, Statement
from nimatlas.mining.sets.grammar import ExtraMove, Fact, kinds_of
from nimatlas.mining.sets.sequences import Sequences
from nimatlas.mining.sets.variables import KINDS, LENGTHS, MEASURES, Lengths, names_in, order

HEAPS = 2**16  # in which a period is sought, for a set beyond the sweeps
_LONGEST_SPAN = 2**16  # of the sequences that are compared whole
_LONGEST_TERM = 4  # times the largest move, or else a period and a move: what a fact may look ahead


def lettered(taken: Sequence[int]) -> dict[str, int]:
    """The moves by their names in a counterexample."""
    return {MOVES[k] if k < len(MOVES) else f"move_{k + 1}": move for k, move in enumerate(taken)}


@dataclass(frozen=True)
class Rows(Cases):
    """Sets of one size."""

    sets: Integers
    lengths: Mapping[str, Lengths]
    whole: bool = True  # whether their sequences may be compared
    _columns: dict[str, Integers] = field(default_factory=dict)

    @property
    def sizes(self) -> Integers:
        return self.sets[:, -1]

    def __getitem__(self, variable: str) -> Integers:
        if variable in LENGTHS:
            kind, part = LENGTHS[variable]
            return self.lengths[kind][part]
        if variable not in self._columns:
            self._columns[variable] = MEASURES[variable].of(self.sets)
        return self._columns[variable]

    def only(self, rows: Truths | Integers) -> "Rows":
        return Rows(self.sets[rows], {kind: (q[rows], p[rows]) for kind, (q, p) in self.lengths.items()})

    def solved(self, kinds: Iterable[str], heaps: int = HEAPS) -> "Rows":
        """With these sequences' lengths too, where a period shows within so many heaps."""
        lengths = dict(self.lengths)
        for kind in (kind for kind in kinds if kind not in lengths):
            cap, none = cap_of(KINDS[kind][1], self.sets.shape[1]), np.zeros(0, np.int64)
            q, p = solve_each(np.ascontiguousarray(self.sets), cap, heaps) if len(self) else (none, none)
            lengths[kind] = (q + self.sets[:, 0] * (q > 0) if kind == "misere" else q), p
        return Rows(self.sets, lengths).confirmed((lengths.keys() - self.lengths.keys()) & {"misere"})

    def confirmed(self, kinds: Iterable[str]) -> "Rows":
        """The same rows, once the checker's plain loop has found these lengths too.

        The solver derives misère lengths by Ferguson's shift, so without this they are no evidence for it.
        """
        for kind in kinds:
            if len(found := self.only(self._solved([kind]))):
                cap, claims = cap_of(KINDS[kind][1], self.sets.shape[1]), np.transpose(found.lengths[kind])
                for row, fault in faults_of_rows(found.sets, cap, kind == "misere", claims):
                    raise Rejected(f"{found.sets[row].tolist()}: {fault}")
        return self

    def known(self, variables: Iterable[str]) -> Truths:
        return self._solved(LENGTHS[name][0] for name in variables if name in LENGTHS)

    def _solved(self, kinds: Iterable[str]) -> Truths:
        found = np.ones(len(self), bool)
        for kind in kinds:
            found &= kind in self.lengths and self.lengths[kind][1] > 0
        return found

    def tested(self, conditions: Sequence[Condition]) -> list[Test]:
        return [self._compared(c) if isinstance(c, Fact) else self._tested(c) for c in conditions]

    def sides(self, condition: Condition, among: Truths) -> Sides | None:
        if not isinstance(condition, Fact):
            return super().sides(condition, among)
        clashes = self._sequences.clashes(condition, self.terms(condition))[among]
        return Sides("==", ("heaps that break it, in one period", "0"), clashes, 0 * clashes)

    def witness(self, row: int, statement: Statement) -> Witness:
        taken, formulas = (
            self.sets[row].tolist(),
            [c.formula for c in statement.parts if not isinstance(c, Scope)],
        )
        named = [name for name in names_in(*formulas) if len(name) > 1 and self.known([name])[row]]
        values = {name: int(self[name][row]) for name in named}
        point = lettered(taken) | values
        lengths = {name: value for name, value in values.items() if name in LENGTHS}
        return Witness(order(taken), moves(",".join(map(str, taken))), point, lengths)

    def _compared(self, fact: Fact) -> Test:
        asked = self._solved(kinds_of(fact)) & self.whole
        if not asked.any():
            return Test(asked, asked)
        asked, terms = asked & (self._spans > 0), self.terms(fact)
        asked &= (terms >= 0) & (terms <= self._ahead)
        if isinstance(fact, ExtraMove):
            asked &= (terms > 0) & (self.sets != terms[:, None]).all(axis=1)
        return Test(asked, asked & (self._sequences.clashes(fact, terms) == 0))

    def terms(self, fact: Fact) -> Integers:
        columns = {name: self[name] for name in names_in(fact.formula)}
        return np.broadcast_to(values_of(fact.formula.number, columns), len(self))

    @cached_property
    def _spans(self) -> Integers:
        """The heaps up to the end of one period of all the sequences, or 0 where that is too far."""
        starts = np.max([preperiods for preperiods, _ in self.lengths.values()], axis=0)
        spans = starts + np.lcm.reduce([np.maximum(periods, 1) for _, periods in self.lengths.values()])
        return np.where(spans <= _LONGEST_SPAN, spans, 0)

    @cached_property
    def _ahead(self) -> Integers:
        return np.asarray(np.maximum(_LONGEST_TERM * self.sizes, self._spans + self.sizes))

    @cached_property
    def _sequences(self) -> Sequences:
        return Sequences(self.sets, self._spans, (self._spans + self._ahead) * (self._spans > 0))
