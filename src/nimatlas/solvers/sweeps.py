"""Every subtraction set of a given size, addressed by rank and solved on several cores.

Sets of k moves are ranked in colexicographic order. The sets within 1..M are then the first
C(M, k), whatever M is, so sweeps with different bounds share their ranks.

>>> [set_of_rank(3, rank) for rank in range(5)]
[(1, 2, 3), (1, 2, 4), (1, 3, 4), (2, 3, 4), (1, 2, 5)]
"""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from math import comb
from typing import NamedTuple

from nimatlas.claims.terms import SequenceName, cap_of
from nimatlas.games.subtraction import LARGEST_MOVE
from nimatlas.solvers.subtraction import Integers, consecutive

_BATCH = 20_000  # games for one call of the kernel


class Ranks(NamedTuple):
    """The sets of `moves` moves with start <= rank < stop."""

    moves: int
    start: int
    stop: int


class Batch(NamedTuple):
    sets: Integers  # one row a game
    preperiods: Integers
    periods: Integers  # 0 where none was found within the budget


def set_of_rank(moves: int, rank: int) -> tuple[int, ...]:
    if not moves:
        return ()
    largest = bisect_right(range(LARGEST_MOVE + 1), rank, key=lambda m: comb(m, moves))
    return (*set_of_rank(moves - 1, rank - comb(largest - 1, moves)), largest)


def packed(ranges: Iterable[Ranks], games: int) -> Iterator[list[Ranks]]:
    """The same sets in groups of so many games; the last group may be smaller."""
    group: list[Ranks] = []
    room = games
    for moves, start, stop in ranges:
        while start < stop:
            taken = min(room, stop - start)
            group.append(Ranks(moves, start, start + taken))
            start, room = start + taken, room - taken
            if not room:
                yield group
                group, room = [], games
    if group:
        yield group


def solve_ranks(ranges: Iterable[Ranks], sequence: SequenceName, misere: bool, cores: int) -> Iterator[Batch]:
    """Batches in order of rank. The kernel releases the interpreter's lock, so threads use all the cores."""

    def solve(ranks: Ranks) -> Batch:
        first, last = (set_of_rank(ranks.moves, rank) for rank in (ranks.start, ranks.stop - 1))
        return Batch(
            *consecutive(first, ranks.stop - ranks.start, cap_of(sequence, ranks.moves), misere, last[-1])
        )

    pieces = (piece for group in packed(ranges, _BATCH) for piece in group)
    with ThreadPoolExecutor(cores) as pool:
        running = [pool.submit(solve, piece) for piece in islice(pieces, 2 * cores)]
        while running:
            yield running.pop(0).result()
            running += [pool.submit(solve, piece) for piece in islice(pieces, 1)]
