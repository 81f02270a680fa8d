"""Every subtraction set of a given size, addressed by rank and solved on several cores.

Sets of k moves are ranked in colexicographic order. The sets within 1..M are then the first
C(M, k), whatever M is, so sweeps with different bounds share their ranks.

>>> [set_of_rank(3, rank) for rank in range(5)]
[(1, 2, 3), (1, 2, 4), (1, 3, 4), (2, 3, 4), (1, 2, 5)]
"""

from bisect import bisect_right
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from math import comb
from typing import NamedTuple, TypeVar

import numpy as np

from nimatlas.claims.terms import SequenceName, cap_of
from nimatlas.kinds.subtraction.rules import LARGEST_MOVE
from nimatlas.kinds.subtraction.solvers import few_moves, long_games, small_sets, tables
from nimatlas.kinds.subtraction.solvers.tables import Integers
from nimatlas.solvers.decorators import kernel

T = TypeVar("T")

MOST_HEAPS = 2**31  # that one game of a sweep may take; it is then left open
_TABLE_HEAPS = 2**23  # beyond which a game goes on in constant memory
MOST_GAMES_AT_ONCE = 2**19
_MOST_MASKS = 2**16  # games of a batch with small moves, which then stays in the cache
_BATCH_COST = 500_000_000  # of one call of a kernel
_FEWEST_FOR_LANES = 2000  # games; fewer do not repay loading that kernel
_FEW_MOVES_AFTER = {3: 100, 4: 60, 5: 48, 6: 48}  # largest moves, by size; each size is compiled by itself


class Ranks(NamedTuple):
    """The sets of `moves` moves with start <= rank < stop."""

    moves: int
    start: int
    stop: int

    @property
    def games(self) -> int:
        return self.stop - self.start

    def sets(self) -> Integers:
        """One row of moves for each set."""
        sets = np.empty((self.games, self.moves), np.int64)
        _list_sets(np.array(set_of_rank(self.moves, self.start)), sets)
        return sets


class Batch(NamedTuple):
    ranks: Ranks  # of sets with one largest move
    preperiods: Integers
    periods: Integers  # 0 where none was found within the budget


def set_of_rank(moves: int, rank: int) -> tuple[int, ...]:
    chosen, top = [], LARGEST_MOVE
    for size in range(moves, 0, -1):
        top = bisect_right(range(top), rank, key=lambda move: comb(move, size))
        chosen.append(top)
        rank -= comb(top - 1, size)
    return tuple(chosen[::-1])


def cost(moves: int, largest: int, sequence: SequenceName) -> int:
    """The rough time to solve one game, in nanoseconds. It balances shards, and does not affect results."""
    values = sequence == "values"
    if _suits_few_moves(moves, largest):
        return (40 + largest // 4 + largest**2 // 30_000) * (moves - 2) ** 2 * (2 + values) // 2
    if largest <= small_sets.LARGEST_MOVE:
        return 20 + largest**4 // 4000 if values else largest * (1 if largest <= 32 else 2)
    return (50 + largest) * (1 if moves <= 3 else moves) * (max(2, moves // 2) if values else 1)


def _suits_few_moves(moves: int, largest: int) -> bool:
    return _FEW_MOVES_AFTER.get(moves, LARGEST_MOVE) < largest <= few_moves.LARGEST_MOVE


def by_largest_move(ranges: Iterable[Ranks]) -> Iterator[tuple[Ranks, int]]:
    for moves, start, stop in ranges:
        largest = set_of_rank(moves, start)[-1]
        while start < stop:
            end = min(stop, comb(largest, moves))
            yield Ranks(moves, start, end), largest
            start, largest = end, largest + 1


def solve_ranks(
    ranges: Iterable[Ranks],
    sequence: SequenceName,
    misere: bool,
    cores: int,
    then: Callable[[Batch], T],
    most: int = MOST_GAMES_AT_ONCE,
) -> Iterator[T]:
    """What `then` makes of each batch of at most `most` games, in order of rank."""
    # Kernels release the interpreter's lock, and large batches keep the share of Python small.
    running: deque[Future[T]] = deque()
    pool = ThreadPoolExecutor(cores)
    try:
        for (moves, start, stop), largest in by_largest_move(ranges):
            size = max(1, min(most, _BATCH_COST // cost(moves, largest, sequence)))
            size = min(size, _MOST_MASKS) if largest <= small_sets.LARGEST_MOVE else size
            for first in range(start, stop, size):
                ranks = Ranks(moves, first, min(first + size, stop))
                running.append(pool.submit(lambda part: then(solve_batch(part, sequence, misere)), ranks))
                if len(running) > 8 * cores:  # enough that one slow batch leaves no core idle
                    yield running.popleft().result()
        while running:
            yield running.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


def solve_batch(ranks: Ranks, sequence: SequenceName, misere: bool) -> Batch:
    """Each game goes to the quickest kernel that can finish it."""
    first, cap = set_of_rank(ranks.moves, ranks.start), cap_of(sequence, ranks.moves)
    is_many = ranks.games >= _FEWEST_FOR_LANES
    if is_many and first[-1] <= small_sets.LARGEST_MOVE:
        masks = small_sets.masks_from(first, ranks.games)
        preperiods, periods = small_sets.solve_each(masks, sequence == "values")
        if len(left := np.flatnonzero(periods == 0)):
            preperiods[left], periods[left] = _solve_sets(small_sets.sets_of(masks[left]), cap)
        smallest = np.bitwise_count(masks ^ (masks - 1)) if misere else np.zeros(0, int)
    elif is_many and _suits_few_moves(ranks.moves, first[-1]):
        (preperiods, periods), smallest = few_moves.solve_each(sets := ranks.sets(), cap), sets[:, 0]
        if len(left := np.flatnonzero(periods == 0)):
            preperiods[left], periods[left] = _solve_sets(sets[left], cap)
    else:
        (preperiods, periods), smallest = _solve_sets(sets := ranks.sets(), cap), sets[:, 0]
    if misere:
        preperiods += smallest * (preperiods > 0)  # as in `Periodicity.under_misere`
    return Batch(ranks, preperiods, periods)


def _solve_sets(sets: Integers, cap: int) -> tuple[Integers, Integers]:
    preperiods, periods = tables.solve_each(sets, cap, _TABLE_HEAPS)
    for game in np.flatnonzero(periods == 0):
        budget = min(MOST_HEAPS, long_games.heap_budget(sets.shape[1], cap))
        found = long_games.periodicity(sets[game].tolist(), cap, budget=budget)
        preperiods[game], periods[game] = found or (0, 0)
    return preperiods, periods


@kernel
def _list_sets(moves: Integers, sets: Integers) -> None:
    """The next set raises the lowest move that can rise, and resets those below it."""
    for game in range(len(sets)):
        for k in range(len(moves)):
            sets[game, k] = moves[k]
        k = 0
        while k + 1 < len(moves) and moves[k] + 1 == moves[k + 1]:
            moves[k] = k + 1
            k += 1
        moves[k] += 1
