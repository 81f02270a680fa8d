"""Tables and periods of subtraction games, 64 heaps at a time.

The *symbol* of a heap is min(nim-value, cap): cap 1 gives outcomes (0 is P), and a cap of |S|
gives nim-values. Plane v is a bit array that marks the heaps with symbol v, for v < cap.

Why it is fast: a heap has symbol v when it has no lower symbol and no option in plane v. One shift
for each move strikes out, from a word of 64 heaps, those with such an option in an earlier word, and
a few doubling rounds do so within the word. Plane 1 is plane 0 moved on by min(S) (Ferguson). The
sums of two moves are tried as periods first, which usually spares the search.

Why it is exact: the last max(S) symbols decide all later ones. So a distance at which that window
recurs is a period, and the preperiod is one past the last heap that differs from the heap a period
later. The least period is the distance to the nearest copy, and it divides every other. Windows are
compared in full, never by a hash.

Small work is left to `plain`.

>>> periodicity((2, 4, 7), cap=3), periodicity((2, 4, 7), cap=1)
(Periodicity(preperiod=8, period=3), Periodicity(preperiod=4, period=3))
"""

from collections.abc import Sequence
from functools import cache
from math import isqrt

import numpy as np
from numpy import uint64
from numpy.typing import NDArray

from nimatlas.claims.terms import MOST_HEAPS, MOST_LOOKUPS, Periodicity
from nimatlas.kinds.subtraction.solvers import plain
from nimatlas.kinds.subtraction.solvers.windows import (
    Room,
    last_copy,
    last_difference,
    room_to_search,
    word_at,
)
from nimatlas.solvers.decorators import kernel, part

Planes = NDArray[np.uint64]
Integers = NDArray[np.int64]

_ALL = uint64(2**64 - 1)
_MOST_ROUNDS = 16  # for a word, in all planes; beyond, its heaps are taken one by one
_FEW_MOVES = 4  # with more, the sums of two moves are too many to be worth trying


def heap_budget(count: int, cap: int) -> int:
    """How far a game of `count` moves is searched. Many moves or planes make a heap dearer."""
    return min(MOST_HEAPS, MOST_LOOKUPS // (count * -(-cap // 16)))


def symbols(moves: Sequence[int], cap: int, heaps: int, misere: bool = False) -> NDArray[np.uint16]:
    """The symbols of the first `heaps` heaps. Misère outcomes are the normal ones, min(S) heaps later."""
    if (table := plain.symbols(moves, cap, heaps)) is None:
        planes, origin = _blank(moves[-1], cap, heaps)
        _fill(planes, origin, np.array(moves, np.int64))
        table = np.zeros(heaps, np.uint16)
        undecided = np.full(planes.shape[1] - origin, _ALL)
        for plane in planes:  # a heap's symbol is the number of planes that come before its own
            undecided &= ~plane[origin:]
            table += np.unpackbits(undecided.view(np.uint8), count=heaps, bitorder="little")
    return np.concatenate([np.ones(min(moves[0], heaps), np.uint16), table])[:heaps] if misere else table


def periodicity(
    moves: Sequence[int], cap: int, misere: bool = False, budget: int | None = None
) -> Periodicity | None:
    """The least preperiod and period, or None if no window repeats within `budget` heaps."""
    budget = budget or heap_budget(len(moves), cap)
    if not (found := plain.periodicity(moves, cap, budget)):
        [preperiod], [period] = solve_each(np.array([moves], np.int64), cap, budget)
        found = Periodicity(int(preperiod), int(period))
    return None if not found.period else found.under_misere(moves[0]) if misere else found


def solve_each(sets: Integers, cap: int, budget: int | None = None) -> tuple[Integers, Integers]:
    """The preperiod and period of each row, under normal play. A period of 0 is none within the budget."""
    planes, origin = _blank(int(sets[:, -1].max()), cap, budget or heap_budget(sets.shape[1], cap))
    preperiods, periods = np.empty(len(sets), np.int64), np.empty(len(sets), np.int64)
    _solve_each(planes, origin, sets, preperiods, periods, room_to_search())
    return preperiods, periods


@cache
def least_factors(count: int) -> NDArray[np.uint16]:
    factors = np.arange(count, dtype=np.uint16)
    for divisor in range(isqrt(count), 1, -1):
        factors[divisor * divisor :: divisor] = divisor
    return factors


_LEAST_FACTORS = least_factors(2**13)


def _blank(largest: int, cap: int, heaps: int) -> tuple[Planes, int]:
    """Planes to fill, and the word that holds heap 0. Negative heaps lie in no plane."""
    origin = largest // 64 + 2
    planes = np.empty((cap, origin + -(-heaps // 64) + 1), np.uint64)
    planes[:, :origin] = 0
    return planes, origin


@part
def _spread(free: np.uint64, move: int) -> np.uint64:
    """The heaps of `free` that are left if each one that is left strikes out the heap `move` above it.

    Along a run of free heaps they alternate. Each round doubles the length of run that is accounted for.
    """
    kept = chain = free
    while move < 64:
        kept ^= chain & (kept << uint64(move))
        chain &= chain << uint64(move)
        move *= 2
    return kept


@part
def _one_by_one(free: np.uint64, struck: np.uint64) -> np.uint64:
    """As `_spread`, for all the moves that `struck` has a bit for, beside bit 0."""
    kept = uint64(0)
    while free:
        lowest = free & (~free + uint64(1))
        kept |= lowest
        free &= ~(lowest * struck)
    return kept


@part
def extend(planes: Planes, moves: Integers, start: int, stop: int, ended: int) -> None:
    """Fill the words from `start` to `stop`, given the earlier ones. `ended` heaps of them get no plane."""
    least, small, every = moves[0], 0, uint64(1)
    while small < len(moves) and moves[small] < 64:
        small, every = small + 1, every | uint64(1) << uint64(moves[small])
    rounds = 63 // moves[1] if small > 1 else 0  # each settles moves[1] more heaps
    is_dense = rounds * max(len(planes) - 1, 2) > _MOST_ROUNDS
    for word in range(start, stop):
        undecided = _ALL
        if ended > 0:
            undecided, ended = _ALL << uint64(ended) if ended < 64 else uint64(0), ended - 64
        for symbol in range(len(planes)):
            if symbol == 1:
                found = word_at(planes, 0, 64 * word - least)
            else:
                planes[uint64(symbol), uint64(word)] = 0
                free = undecided
                for k in range(len(moves) if free else 0):
                    free &= ~word_at(planes, symbol, 64 * word - moves[k])
                found = _one_by_one(free, every) if is_dense else _spread(free, least)
                for _ in range(0 if is_dense else rounds):
                    struck = uint64(0)
                    for k in range(1, small):
                        struck |= found << uint64(moves[k])
                    found = _spread(free & ~struck, least)
            planes[uint64(symbol), uint64(word)] = found
            undecided &= ~found


@kernel
def _fill(planes: Planes, origin: int, moves: Integers) -> None:
    extend(planes, moves, origin, planes.shape[1] - 1, 0)


@part
def _least_period(planes: Planes, start: int, width: int, period: int) -> int:
    """It divides every period, so take out each prime for as long as the window still recurs."""
    rest = period
    while rest > 1:
        prime = _LEAST_FACTORS[rest]
        rest //= prime
        if last_difference(planes, start, start + period // prime, width) < 0:
            period //= prime
    return period


@part
def _patience(moves: Integers) -> int:
    """How many windows to wait before searching for any period. Few sets of three moves ever need that."""
    return 16 if len(moves) > 3 or moves[0] + moves[len(moves) // 2] == moves[-1] else 128


@kernel
def _solve_each(
    planes: Planes, origin: int, sets: Integers, preperiods: Integers, periods: Integers, search: Room
) -> None:
    first, room, count = 64 * origin, planes.shape[1] - 1 - origin, sets.shape[1]
    for game in range(len(sets)):
        moves = sets[game]
        width = moves[-1]
        hopeful = count <= _FEW_MOVES and 2 * width < len(_LEAST_FACTORS)
        stride = width // 64 + 1
        words, due, period, preperiod = 0, stride * (_patience(moves) if hopeful else 4), 0, 0
        while words < room and not period:
            done, words = words, min(words + max(2 * stride, words // 8) if hopeful else due, room)
            extend(planes, moves, origin + done, origin + words, 0)
            for high in range(count - 1 if hopeful else -1, -1, -1):
                for low in range(high + (count == 1)):
                    likely = moves[low] + moves[high]
                    length = 64 * words - likely
                    if not period and length >= width:
                        preperiod = last_difference(planes, first, first + likely, length) + 1
                        if length - preperiod >= width:
                            period = _least_period(planes, first + preperiod, width, likely)
            if not period and words >= min(due, room):
                window, due = first + 64 * words - width, 2 * words
                copy = last_copy(planes, first, window, width, search)
                if copy >= 0:
                    period = window - copy
                    preperiod = last_difference(planes, first, first + period, copy - first) + 1
        preperiods[game], periods[game] = preperiod if period else 0, period
