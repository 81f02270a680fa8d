"""Tables and periods of subtraction games, 64 heaps at a time.

The *letter* of a heap is min(nim-value, cap): cap 1 gives outcomes (0 is P), and a cap of |S|
gives nim-values. Plane v is a bit array that marks the heaps with letter v, for v < cap.

Why it is fast: a heap has letter v when it has no lower letter and no option in plane v. One
shift for each move strikes out, from a word of 64 heaps, those with such an option in an earlier
word. The lowest heap that is left then has letter v, and one multiplication strikes out the heaps
of the same word that can move to it.

Why it is exact: the last max(S) letters decide all later ones. So the distance back to the
nearest earlier copy of that window is the least period, and the preperiod is one past the last
heap that differs from the heap a period later. Windows are compared in full, never by a hash.

The kernels share this file because numba's cache does not notice a change in another one.

>>> periodicity((2, 4, 7), cap=3), periodicity((2, 4, 7), cap=1)
(Periodicity(preperiod=8, period=3), Periodicity(preperiod=4, period=3))
"""

from collections.abc import Sequence

import numpy as np
from numba import njit
from numba.cpython.unsafe.numbers import leading_zeros
from numpy import uint64
from numpy.typing import NDArray

from nimatlas.claims.terms import MOST_HEAPS, MOST_LOOKUPS, Periodicity

Planes = NDArray[np.uint64]
Integers = NDArray[np.int64]

_ALL = uint64(2**64 - 1)
_ONE = uint64(1)
_WIDE = 2048  # heaps in a window


def heap_budget(count: int, cap: int) -> int:
    """How far a game of `count` moves is searched. Many moves or planes make a heap dearer."""
    return min(MOST_HEAPS, MOST_LOOKUPS // (count * -(-cap // 16)))


def letters(moves: Sequence[int], cap: int, heaps: int, misere: bool = False) -> NDArray[np.uint16]:
    """The letters of the first `heaps` heaps."""
    planes, origin = _blank(moves[-1], cap, heaps)
    _extend(planes, origin, np.array(moves, np.int64), misere, origin, origin + -(-heaps // 64))
    table = np.zeros(heaps, np.uint16)
    undecided = np.full(planes.shape[1] - origin, _ALL)
    for plane in planes:  # a heap's letter is the number of planes that come before its own
        undecided &= ~plane[origin:]
        table += np.unpackbits(undecided.view(np.uint8), count=heaps, bitorder="little")
    return table


def periodicity(
    moves: Sequence[int], cap: int, misere: bool = False, budget: int | None = None
) -> Periodicity | None:
    """The least preperiod and period, or None if no window repeats within `budget` heaps."""
    _, preperiods, periods = consecutive(moves, 1, cap, misere, moves[-1], budget)
    return Periodicity(int(preperiods[0]), int(periods[0])) if periods[0] else None


def consecutive(
    first: Sequence[int], games: int, cap: int, misere: bool, largest: int, budget: int | None = None
) -> tuple[Integers, Integers, Integers]:
    """The moves, preperiods and periods of `games` sets in colexicographic order, from `first`.

    No move of theirs is above `largest`. A period of 0 means that none was found in the budget.
    """
    planes, origin = _blank(largest, cap, budget or heap_budget(len(first), cap))
    sets = np.empty((games, len(first)), np.int64)
    preperiods, periods = np.empty(games, np.int64), np.empty(games, np.int64)
    _solve_each(planes, origin, np.array(first, np.int64), misere, sets, preperiods, periods)
    return sets, preperiods, periods


def _blank(largest: int, cap: int, heaps: int) -> tuple[Planes, int]:
    """Planes to fill, and the word that holds heap 0. Negative heaps lie in no plane."""
    origin = largest // 64 + 2
    planes = np.empty((cap, origin + -(-heaps // 64) + 1), np.uint64)
    planes[:, :origin] = 0
    return planes, origin


@njit(inline="always")
def _bits(planes: Planes, letter: int, start: int) -> np.uint64:
    """The 64 bits of a plane from bit `start` on."""
    word, shift = uint64(start >> 6), uint64(start & 63)
    low, high = planes[uint64(letter), word], planes[uint64(letter), word + _ONE]
    bits: np.uint64 = (low >> shift) | ((high << _ONE) << (uint64(63) - shift))
    return bits


@njit(inline="always")
def _zeros_above(bits: np.uint64) -> int:
    return int(np.int64(leading_zeros(bits)))  # type: ignore[call-arg]  # numba supplies the typing context


@njit(cache=True, nogil=True)
def _extend(planes: Planes, origin: int, moves: Integers, misere: bool, start: int, stop: int) -> None:
    """Fill the words from `start` to `stop`, given all earlier ones."""
    struck = _ONE  # a heap, and the heaps of its word that move to it
    for move in moves:
        if move < 64:
            struck |= _ONE << uint64(move)
    for word in range(start, stop):
        undecided = _ALL
        ended = moves[0] - 64 * (word - origin)  # under misère play, a heap with no move is N
        if misere and ended > 0:
            undecided = _ALL << uint64(ended) if ended < 64 else uint64(0)
        for letter in range(len(planes)):
            planes[letter, word] = 0
            free = undecided
            if free:
                for move in moves:
                    free &= ~_bits(planes, letter, 64 * word - move)
            found = free
            if struck != _ONE:
                found = uint64(0)
                while free:
                    lowest = free & (~free + _ONE)
                    found |= lowest
                    free &= ~(lowest * struck)
            planes[letter, word] = found
            undecided &= ~found


@njit(inline="always")
def _last_difference(planes: Planes, one: int, other: int, length: int) -> int:
    """The greatest k < length at which the letters at bits one + k and other + k differ, or -1."""
    while length > 0:
        length -= 64
        differs = uint64(0)
        for letter in range(len(planes)):
            differs |= _bits(planes, letter, one + length) ^ _bits(planes, letter, other + length)
        if differs:
            return max(length + 63 - _zeros_above(differs), -1)
    return -1


@njit(inline="always")
def _last_copy(planes: Planes, first: int, window: int, width: int) -> int:
    """The start of the nearest copy of the window that lies at or after bit `first`, or -1.

    It tries 64 starts at a time: the place where one fails rules out all that fail there too.
    In a wide window it looks first where the last start failed, in the window and in the table.
    """
    top, place, culprit = window, 0, 0
    while top > first:
        base = max(top - 64, first)
        alive = _ALL >> uint64(64 - (top - base))
        while alive:
            start = base + 63 - _zeros_above(alive)
            likely, place = (place, culprit - start), -1
            for near in likely:
                if width > _WIDE and place < 0 and 0 <= near < width:
                    low = max(near - _WIDE // 16, 0)
                    place = _last_difference(planes, start + low, window + low, min(_WIDE // 8, width - low))
                    place += low if place >= 0 else 0
            if place < 0:
                place = _last_difference(planes, start, window, width)
            if place < 0:
                return start
            culprit = start + place
            for letter in range(len(planes)):
                unmarked = (_bits(planes, letter, window + place) & _ONE) - _ONE
                alive &= _bits(planes, letter, base + place) ^ unmarked
        top = base
    return -1


@njit(cache=True, nogil=True)
def _solve_each(
    planes: Planes,
    origin: int,
    moves: Integers,
    misere: bool,
    sets: Integers,
    preperiods: Integers,
    periods: Integers,
) -> None:
    first, room = 64 * origin, planes.shape[1] - 1 - origin
    for game in range(len(sets)):
        width, words = moves[-1], 0
        preperiods[game] = periods[game] = 0
        while words < room:
            done, words = words, min(max(2 * words, width // 16 + 2), room)
            _extend(planes, origin, moves, misere, origin + done, origin + words)
            window = first + 64 * words - width
            copy = _last_copy(planes, first, window, width)
            if copy >= 0:
                periods[game] = window - copy
                preperiods[game] = _last_difference(planes, first, first + window - copy, copy - first) + 1
                break
        for k in range(len(moves)):
            sets[game, k] = moves[k]
        k = 0  # the next set: raise the lowest move that can rise, and reset those below it
        while k + 1 < len(moves) and moves[k] + 1 == moves[k + 1]:
            moves[k] = k + 1
            k += 1
        moves[k] += 1
