"""One sequence of one subtraction game: its period, and its symbols at any heap.

A game is tried first in a whole table, which is quickest. One that outgrows the table is streamed.
"""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from nimatlas.claims.terms import Periodicity
from nimatlas.errors import TooLarge
from nimatlas.kinds.subtraction.prove.periodicity import check_periodicity, check_without_table
from nimatlas.kinds.subtraction.rules import Subtraction
from nimatlas.kinds.subtraction.solvers import long_games
from nimatlas.kinds.subtraction.solvers import tables as solver
from nimatlas.progress import Progress, silent

TABLE_HEAPS = 2**24  # the most that are held at once


class Symbols:
    """The sequence of min(nim-value, cap), indexed by heap. Nothing is computed before it is needed."""

    def __init__(
        self,
        game: Subtraction,
        cap: int,
        misere: bool,
        progress: Progress = silent,
        given: Periodicity | None = None,
    ) -> None:
        """A period that is `given` must be a theorem's: it is neither sought nor checked again."""
        self._given = given
        self._game, self._cap, self._misere, self._progress = game, cap, misere, progress
        self._held = min(TABLE_HEAPS, solver.heap_budget(len(game.moves), cap))
        self.reach = long_games.heap_budget(len(game.moves), cap)  # the heaps that are searched
        self._streamed: dict[int, int] = {}

    @cached_property
    def short(self) -> Periodicity | None:
        """The period, if a whole table shows it. No checker has seen it."""
        return solver.periodicity(self._game.moves, self._cap, self._misere, self._held)

    @cached_property
    def found(self) -> Periodicity | None:
        """The period, if it is within reach. No checker has seen it."""
        moves, cap = self._game.moves, self._cap
        return (
            self._given
            or self.short
            or long_games.periodicity(moves, cap, self._misere, self.reach, self._progress)
        )

    def reaches(self, heap: int) -> bool:
        return heap < self.reach or self.found is not None

    def __getitem__(self, heap: int) -> int:
        if self.short:
            return int(self._table[self._alike(heap)])
        if heap not in self._streamed:  # its options are asked for next, and come in the same pass
            start = max(heap - self._game.moves[-1], 0)
            symbols = self.span(range(start, heap + 1))
            self._streamed |= {near: int(symbols[near - start]) for near in (heap, *self._game.options(heap))}
        return self._streamed[heap]

    def span(self, heaps: range) -> NDArray[np.uint16]:
        """The symbols of consecutive heaps. Those that are far out are read off the proved period."""
        moves = self._game.moves
        if heaps.stop <= self._held:
            return solver.symbols(moves, self._cap, heaps.stop, self._misere)[heaps.start :]
        start = self._alike(heaps.start) if self._period_for(heaps[-1]) else heaps.start
        if self.short:
            near, (preperiod, period) = np.arange(start, start + len(heaps)), self.short
            return self._table[np.minimum(near, preperiod + (near - preperiod) % period)]
        near_heaps = range(start, start + len(heaps))
        return long_games.symbols(moves, self._cap, near_heaps, self._misere, self._progress)

    def why(self, heap: int) -> str:
        known = self._period_for(heap)
        if not known or self._alike(heap) == heap:
            return "from the table"
        since = f" from heap {known.preperiod} on" if known.preperiod else ""
        return f"from heap {self._alike(heap)}, by the period {known.period}{since}"

    def _period_for(self, heap: int) -> Periodicity | None:
        """None for a heap of a long game that is quicker to reach than the period is to prove."""
        return self.short or (self._proved if self._given or heap >= self.reach else None)

    def _alike(self, heap: int) -> int:
        """The heap, reduced modulo the proved period to below preperiod + period."""
        preperiod, period = self.short or self._proved
        return min(heap, preperiod + (heap - preperiod) % period)

    @cached_property
    def _table(self) -> NDArray[np.uint16]:
        assert self.short
        return check_periodicity(self._game.moves, self._cap, self._misere, self.short)

    @cached_property
    def _proved(self) -> Periodicity:
        if self._given:
            return self._given
        if not self.found:
            raise TooLarge(
                f"No period of {{{self._game}}} was found, so its heaps end at {self.reach - 1:,}."
            )
        check_without_table(self._game.moves, self._cap, self._misere, self.found, self._progress)
        return self.found
