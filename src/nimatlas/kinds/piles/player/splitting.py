"""Perfect play of a game that splits heaps: from a table if a heap is small, and else from the theorem.

A state is one heap. Under misère play the heaps are searched together, and no nim-value is used.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property

import islpy as isl
import numpy as np

from nimatlas.algebra.automata import Automaton
from nimatlas.algebra.formulas.formula import Formula
from nimatlas.algebra.presburger import linear
from nimatlas.algebra.verdict import Budget, Undecided
from nimatlas.analysis.player import Move, PerfectPlayer, Verdict, sizes
from nimatlas.analysis.theorems import Theorems, seeking
from nimatlas.claims.questions import Question
from nimatlas.errors import InputError, TooLarge
from nimatlas.kinds.heap.player import HeapPlayer, leaving, listing
from nimatlas.kinds.heap.player import player as heap_player
from nimatlas.kinds.heap.solvers.misere import MisereSearch
from nimatlas.kinds.heap.solvers.tables import ArithmeticPeriodicity
from nimatlas.kinds.piles.analysis.splitting.heaps import MOST_MISERE
from nimatlas.kinds.piles.analysis.splitting.questions import solve
from nimatlas.kinds.piles.analysis.splitting.search import FIRST_TABLE, SplitSearch
from nimatlas.kinds.piles.claims.splitting import SplitCertificate
from nimatlas.kinds.piles.player.refusals import unproved
from nimatlas.kinds.piles.player.theorems import completions
from nimatlas.kinds.piles.prove.graphs import Graphs
from nimatlas.kinds.piles.prove.splitting import Step, graph_of, steps
from nimatlas.kinds.piles.rules.codes import code_of
from nimatlas.kinds.piles.rules.game import PileGame
from nimatlas.kinds.piles.rules.splits import Heaps, heaps_of, splits_of
from nimatlas.kinds.piles.solvers.nests import Integers
from nimatlas.kinds.piles.solvers.splits import distinct, tables_of
from nimatlas.progress import Progress

_MANY = 20  # heaps past the table


def splitting_player(game: PileGame, progress: Progress, theorems: Theorems) -> PerfectPlayer:
    code, given = code_of(game), theorems.about(game, "splitting")
    if not code or (given and not given.periods):
        return _SplitPlayer(game, progress, given)
    if not given:
        return heap_player(code, progress, theorems)
    periods = given.periods
    return HeapPlayer(
        code, progress, ArithmeticPeriodicity(periods.preperiod, periods.period, periods.saltus)
    )


class _SplitPlayer(PerfectPlayer):
    def __init__(self, game: PileGame, progress: Progress, given: SplitCertificate | None) -> None:
        self._game, self._progress, self._tables, self._given = game, progress, tables_of(game), given
        self._values: dict[int, int] = {}  # from the theorem

    def read(self, text: str) -> list[int]:
        heaps, where = sizes(text), self._game.where
        if where and (heap := next((h for h in heaps if not self._tables.is_legal(h)), None)):
            raise InputError(f"A heap of {heap} is illegal: heaps must have {where.text}.")
        return heaps

    def moves(self, state: int) -> Iterator[Move]:
        return (self._move(state, left) for left in self._tables.options(state))

    def options(self, state: int) -> Iterator[Heaps]:
        return iter(self._tables.options(state))

    def can_move(self, state: int) -> bool:
        return self._tables.can_move(state)

    def value(self, state: int) -> int:
        if (table := self._table(state)) is not None:
            return int(table[state])
        if state not in self._values and len(self._values) >= _MANY and self._formula:
            self._values[state] = self._formula(**{self._game.variables: state})
        if state not in self._values:
            with self._asking() as (graphs, graph, _):
                found = completions({self._game.variables: state}, [graphs.letter], [graphs.letter], [graph])
                [self._values[state]] = next(found)
        return self._values[state]

    def why(self, state: int) -> str:
        return "from the nim-values that `solve` proves" if self._table(state) is None else "from the table"

    def moves_to(self, state: int, value: int) -> Iterator[Move]:
        if (table := self._table(state)) is None:
            return (self._move(state, left) for left in self._by_theorem(state, value))
        rows = self._tables.rows(state)
        wanted = np.bitwise_xor.reduce(table[rows], axis=1) == (value if value < 2**62 else -1)
        return (self._move(state, left) for left in distinct(rows[wanted]))

    def verdict(self, parts: Sequence[int], misere: bool) -> Verdict | None:
        if not misere:
            return None
        is_p = self._misere.is_p
        self._misere.moves = MOST_MISERE
        winning = (
            (index, move)
            for index, heap in enumerate(parts)
            for move in self.moves(heap)
            if is_p([*parts[:index], *move.to, *parts[index + 1 :]])
        )
        return Verdict("P" if is_p(parts) else "N", winning, "Found by an exact search of misère play.")

    @cached_property
    def _misere(self) -> MisereSearch:
        return MisereSearch(self._tables, self._progress)

    def _table(self, heap: int) -> Integers | None:
        """The nim-values up to this heap's, or None if the theorem is to be asked instead."""
        if heap < FIRST_TABLE[0] and heap < len(near := self._tables.within(heap + 1, FIRST_TABLE[1])):
            return near
        if self._theorem:
            return None
        try:
            return self._tables.nim_values(heap + 1, progress=self._progress)
        except TooLarge as limit:
            if not self._game.linear:
                raise TooLarge(f"No rule was proved for this game, so it needs a table. {limit}") from None
            raise unproved(self._game, limit) from None

    @cached_property
    def _theorem(self) -> tuple[Graphs, Automaton, list[Step]] | None:
        if not (theorem := self._given):
            if not self._game.linear or not (basis := SplitSearch(self._game, seeking(self._progress)).basis):
                return None
            theorem = basis.certificate
        graphs, graph = graph_of(self._game, theorem)
        return graphs, graph, list(steps(self._game, graphs, graph))

    @cached_property
    def _formula(self) -> Formula | None:
        """It takes a search to find, and is then far quicker than the automaton."""
        if given := self._given:  # whose formula for some heaps alone will not do
            stated = given.solution if given.given else given.stated
        else:
            theorem = solve(self._game, Question(sequence="values", progress=seeking(self._progress))).theorem
            stated = theorem.certificate.stated if theorem else None
        return Formula.parse(stated, self._game.variables) if stated else None

    @contextmanager
    def _asking(self) -> Iterator[tuple[Graphs, Automaton, list[Step]]]:
        assert self._theorem
        self._theorem[1].digits.budget = Budget()
        try:
            yield self._theorem
        except Undecided as reason:
            raise TooLarge(f"This heap is past what the game's theorem can be asked: {reason}.") from None

    def _by_theorem(self, heap: int, value: int) -> Iterator[Heaps]:
        seen: set[Heaps] = set()
        with self._asking() as (graphs, _, moves):
            for step in moves:
                for left in map(
                    heaps_of, completions({self._game.variables: heap, graphs.letter: value}, *step)
                ):
                    if left not in seen:
                        seen.add(left)
                        yield left

    def _move(self, heap: int, left: Heaps) -> Move:
        if self._keeps_tokens and sum(left) <= heap:
            return leaving(heap, left)
        say = f"replace the heap of {heap} by {listing(left)}" if left else f"remove the heap of {heap}"
        return Move(say, " ".join(map(str, (heap, *(left or [0])))), left)

    @cached_property
    def _keeps_tokens(self) -> bool:
        """Whether no move is known to add tokens, so that each can be told as taking some."""
        moves = [move.wrap().flatten() for move in splits_of(self._game).maps] if self._game.linear else []
        taken = (linear([1] + [-1] * (move.dim(isl.dim_type.set) - 1)).nonneg_set() for move in moves)
        return all(map(isl.Set.is_subset, moves, taken))
