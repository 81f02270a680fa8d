"""A radix in which the sequence of a game with huge moves has few runs.

Where a move dwarfs the smaller ones, their period becomes the unit of a digit. Several radices are then tried
side by side, with and without rows of a sum of two moves, until one table holds the heap or shows a period.
Nothing here is trusted: each symbol is read off what a checker has worked out.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import combinations_with_replacement, islice, takewhile

from nimatlas.algebra.verdict import Budget, NotProved
from nimatlas.kinds.multifamily.prove.traces.blocks import Block
from nimatlas.kinds.multifamily.prove.traces.member import MOST_UNITS, MemberTable
from nimatlas.kinds.subtraction.solvers import tables as solver
from nimatlas.progress import Progress, silent

STEPS = 250_000  # of the tables, for one sequence
_QUIET = 20_000  # of those, before progress is reported
_FAR = 6  # times the move before it
_LARGEST_GRAIN = 2000
_PROBES, _MOST_CORNERS = 16, 1500


@dataclass
class _Attempt:
    table: MemberTable
    budget: Budget
    tested: int = 0  # the steps that were spent when periods were last tried
    searched: int = 0  # and when they were last read off the corners


class Tables:
    def __init__(
        self, moves: Sequence[int], cap: int, steps: int = STEPS, progress: Progress = silent
    ) -> None:
        self._moves, self._cap, self._steps, self._left, self._progress = moves, cap, steps, steps, progress
        self._attempts: list[_Attempt] = []
        for units in _radices(moves, cap):
            with suppress(NotProved):
                self._attempts.append(
                    _Attempt(MemberTable(moves, units, cap, budget := Budget(steps)), budget)
                )
        self._periods, self._plain = _sums(moves), next(iter(self._attempts), None)  # which has no rows

    def holding(self, heap: int, steps: int = STEPS) -> MemberTable | None:
        """The attempt that has spent least goes on, until `steps` are spent in all."""
        while not (found := next((one.table for one in self._attempts if one.table.holds(heap)), None)):
            if not self._attempts or self._steps - self._left >= min(steps, self._steps):
                return None
            if (spent := self._steps - self._left) > _QUIET:
                self._progress("runs of heaps", spent, self._steps)
            attempt = max(self._attempts, key=lambda one: one.budget.steps)
            before = attempt.budget.steps
            try:
                self._advance(attempt)
            except NotProved:
                self._attempts.remove(attempt)
            self._left -= before - attempt.budget.steps + 1
        return found

    def _advance(self, attempt: _Attempt) -> None:
        table = attempt.table
        table.grow((table.reach or 0) + 1)
        spent, reach = self._steps - attempt.budget.steps, table.reach
        if reach is None or 4 * spent < 5 * attempt.tested:
            return
        attempt.tested, largest = spent, self._moves[-1]
        probes = [reach - 1 - largest * k**2 // _PROBES**2 for k in range(_PROBES)]
        periods = self._periods
        if attempt is self._plain and spent >= 2 * attempt.searched:
            corners = list(islice(_corners(table, table.table, 0, reach), _MOST_CORNERS))
            walls = [
                heap
                for heap in corners[: 2 * _PROBES]
                if heap and table.symbol(heap) != table.symbol(heap - 1)
            ]
            probes = [*(heap - back for heap in walls for back in (0, 1)), *probes]
            periods = sorted(
                {wall - heap for wall in walls[::4] for heap in corners if heap < wall}.union(periods)
            )
            attempt.searched = spent
        symbols = [(heap, table.symbol(heap)) for heap in probes if heap >= 0]
        for period in takewhile(lambda period: period + largest <= reach, periods):
            alike = (heap < period or table.symbol(heap - period) == symbol for heap, symbol in symbols)
            if all(alike) and table.try_period(period):
                return


def _corners(table: MemberTable, block: Block, level: int, limit: int) -> Iterator[int]:
    """Down from a limit, the heaps that start a run of cells, in the blocks at the ends of their runs."""
    forms, size = table.forms, table.radix.sizes[level]
    stop = -(-limit // size)
    for start in map(forms.value, reversed(block[0])):
        if not 0 <= start < stop:
            continue
        if level == len(table.radix.units) - 1:
            yield start * size
        else:
            for digit in dict.fromkeys([stop - 1, start]):
                inner = table.blocks.at(level, block, digit * forms.one)
                within = _corners(table, inner, level + 1, min(size, limit - digit * size))
                yield from (digit * size + heap for heap in within)
        stop = start


def _radices(moves: Sequence[int], cap: int) -> Iterator[list[int]]:
    units = [1]
    for count in range(1, len(moves)):
        if moves[count] >= _FAR * moves[count - 1] and (unit := _period(moves[:count], cap)):
            units = [unit] if unit <= _LARGEST_GRAIN else [unit, *units]
    if len(units) > MOST_UNITS:
        units = [*units[: MOST_UNITS - 1], units[-1]]
    yield units
    if len(units) < MOST_UNITS:
        yield from ([moves[-1] + move, *units] for move in dict.fromkeys([*moves[:2], *moves[-2:]]))


def _period(moves: Sequence[int], cap: int) -> int | None:
    """Some period of a game with fewer moves."""
    if moves[-1] <= _LARGEST_GRAIN:
        found = solver.periodicity(moves, min(cap, len(moves)), budget=100 * _LARGEST_GRAIN)
        return found.period if found else None
    for units in list(_radices(moves, cap))[:1]:
        with suppress(NotProved):
            table = MemberTable(moves, units, cap, Budget(STEPS // 50))
            for times in (5, 25):
                table.grow(times * moves[-1])
                if table.reach is None:
                    return units[0] * len(table.table[1][-1])
                if period := next(filter(table.try_period, _sums(moves)), None):
                    return period
    return None


def _sums(moves: Sequence[int]) -> list[int]:
    """Of two moves, among the least and the largest."""
    return sorted(set(map(sum, combinations_with_replacement([*moves[:2], *moves[2:][-2:]], 2))))
