"""One member's table, and the radices in which it nearly repeats."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nimatlas.kinds.multifamily.discover import best_lags, mismatch
from nimatlas.kinds.multifamily.prove.members import Members
from nimatlas.kinds.multifamily.rules import MultiFamily
from nimatlas.kinds.subtraction.solvers import tables as solver

LONGEST_TABLE = 2**24  # heaps
_LARGEST_GRAIN = 12
_LEAST_EFFORT = 300  # steps
_FEW_ROWS = 2  # of the largest move's length; a shorter table is tried without rows first


class Layout(NamedTuple):
    """The units of a heap's digits, from the top: a row if any, the family's divisor if any, `grain`, 1."""

    row: tuple[int, ...] = ()  # the places of the moves whose sum is a row
    grain: int = 1


class Sample:
    def __init__(self, family: MultiFamily, members: Members, cap: int, point: Sequence[int]) -> None:
        self.members, self.cap, self.point = members, cap, tuple(point)
        self.moves = family.member(members.system.parameters_at(point)).moves
        fits = self.moves[-1] <= LONGEST_TABLE // 4
        self.lengths = solver.periodicity(self.moves, cap, budget=LONGEST_TABLE) if fits else None

    @cached_property
    def table(self) -> NDArray[np.uint16]:
        assert self.lengths
        return solver.symbols(self.moves, self.cap, sum(self.lengths) + 2 * self.moves[-1])

    def plans(self, thorough: bool) -> list[tuple[Layout, int]]:
        """Layouts, each with the steps that its draft may take. The cheap and the promising come first."""
        assert self.lengths
        top, moves = len(self.moves) - 1, self.moves
        room = max(moves[-1] // 4, 2) if len(moves) < 3 else max(moves[-2] // 2, 2)
        grains = best_lags(self.table, range(1, min(_LARGEST_GRAIN, max(room, 2 * moves[0])) + 1))
        rows = {moves[top] + moves[k]: (k, top) for k in range(top + 1)}
        best, second, *_ = (rows[lag] for lag in sorted(rows, key=lambda lag: mismatch(self.table, lag)))
        short = self.lengths.period <= moves[-1] and self.lengths.preperiod < _FEW_ROWS * moves[-1]
        grain, other = grains[:2]
        plans = [((), grain, 1)] * short + [(best, grain, 1), (best, other, 1), ((), grain, 1)]
        plans += [(best, grain, 90 if thorough else 22)]
        plans += [(second, grain, 20), (best * 2, grain, 20), ((), grain, 10), (best, other, 10)] * thorough
        return [(Layout(row, size), effort * _LEAST_EFFORT) for row, size, effort in dict.fromkeys(plans)]

    def layouts(self) -> list[Layout]:
        return list(dict.fromkeys(layout for layout, _ in self.plans(thorough=True)))[:4]
