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

Small work is left to `plain`. The kernels share this file because numba's cache does not notice a change
in another one.

>>> periodicity((2, 4, 7), cap=3), periodicity((2, 4, 7), cap=1)
(Periodicity(preperiod=8, period=3), Periodicity(preperiod=4, period=3))
"""

from collections.abc import Sequence
from math import isqrt

import numpy as np
from numpy import uint64
from numpy.typing import NDArray

from nimatlas.claims.terms import MOST_HEAPS, MOST_LOOKUPS, Periodicity
from nimatlas.kinds.subtraction.solvers import plain
from nimatlas.solvers.decorators import kernel, leading_zeros, part

Planes = NDArray[np.uint64]
Integers = NDArray[np.int64]

_ALL = uint64(2**64 - 1)
_ONE = uint64(1)
_WIDE = 2048  # heaps in a window
_PROBES = 12  # places that are remembered for having ruled out starts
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
    _solve_each(planes, origin, sets, preperiods, periods, np.empty((_PROBES, 3), np.int64))
    return preperiods, periods


def _least_factors(count: int) -> NDArray[np.int16]:
    factors = np.arange(count, dtype=np.int16)
    for divisor in range(isqrt(count), 1, -1):
        factors[divisor * divisor :: divisor] = divisor
    return factors


_LEAST_FACTORS = _least_factors(2**13)


def _blank(largest: int, cap: int, heaps: int) -> tuple[Planes, int]:
    """Planes to fill, and the word that holds heap 0. Negative heaps lie in no plane."""
    origin = largest // 64 + 2
    planes = np.empty((cap, origin + -(-heaps // 64) + 1), np.uint64)
    planes[:, :origin] = 0
    return planes, origin


@part
def _bits(planes: Planes, symbol: int, start: int) -> np.uint64:
    """The 64 bits of a plane from bit `start` on."""
    word, shift = uint64(start >> 6), uint64(start & 63)
    low, high = planes[uint64(symbol), word], planes[uint64(symbol), word + _ONE]
    bits: np.uint64 = (low >> shift) | ((high << _ONE) << (uint64(63) - shift))
    return bits


@part
def _zeros_above(bits: np.uint64) -> int:
    return int(np.int64(leading_zeros(bits)))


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
def _extend(planes: Planes, origin: int, moves: Integers, start: int, stop: int) -> None:
    """Fill the words from `start` to `stop`, given all earlier ones."""
    least, small = moves[0], 1
    while small < len(moves) and moves[small] < 64:
        small += 1
    for word in range(start, stop):
        undecided = _ALL
        for symbol in range(len(planes)):
            if symbol == 1:
                found = _bits(planes, 0, 64 * word - least)
            else:
                planes[uint64(symbol), uint64(word)] = 0
                free = undecided
                for k in range(len(moves) if free else 0):
                    free &= ~_bits(planes, symbol, 64 * word - moves[k])
                found = _spread(free, least)
                for _ in range(63 // moves[1] if small > 1 else 0):  # each round settles moves[1] more heaps
                    struck = uint64(0)
                    for k in range(1, small):
                        struck |= found << uint64(moves[k])
                    found = _spread(free & ~struck, least)
            planes[uint64(symbol), uint64(word)] = found
            undecided &= ~found


@kernel
def _fill(planes: Planes, origin: int, moves: Integers) -> None:
    _extend(planes, origin, moves, origin, planes.shape[1] - 1)


@part
def _last_difference(planes: Planes, one: int, other: int, length: int) -> int:
    """The greatest k < length at which the symbols at bits one + k and other + k differ, or -1."""
    while length > 0:
        length -= 64
        differs = uint64(0)
        for symbol in range(len(planes)):
            differs |= _bits(planes, symbol, one + length) ^ _bits(planes, symbol, other + length)
        if differs:
            return max(length + 63 - _zeros_above(differs), -1)
    return -1


@part
def _last_copy(planes: Planes, first: int, window: int, width: int, probes: Integers) -> int:
    """The start of the nearest copy of the window that lies at or after bit `first`, or -1.

    It tries 64 starts at a time: the place where one fails rules out all that fail there too, and is
    kept in `probes` for the next 64.
    In a wide window it looks first where the last start failed, in the window and in the table.
    """
    top, place, culprit, used = window, 0, 0, 0
    while top > first:
        base = max(top - 64, first)
        alive = _ALL >> uint64(64 - (top - base))
        for k in range(min(used, _PROBES)):
            alive &= _bits(planes, probes[k, 0], base + probes[k, 1]) ^ uint64(probes[k, 2])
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
                return int(start)
            culprit, symbol, k = start + place, 0, used % _PROBES
            while not (_bits(planes, symbol, culprit) ^ _bits(planes, symbol, window + place)) & _ONE:
                symbol += 1
            unmarked = (_bits(planes, symbol, window + place) & _ONE) - _ONE
            probes[k, 0], probes[k, 1], probes[k, 2], used = symbol, place, np.int64(unmarked), used + 1
            alive &= _bits(planes, symbol, base + place) ^ unmarked
        top = base
    return -1


@part
def _least_period(planes: Planes, start: int, width: int, period: int) -> int:
    """It divides every period, so take out each prime for as long as the window still recurs."""
    rest = period
    while rest > 1:
        prime = _LEAST_FACTORS[rest]
        rest //= prime
        if _last_difference(planes, start, start + period // prime, width) < 0:
            period //= prime
    return period


@part
def _patience(moves: Integers) -> int:
    """How many windows to wait before searching for any period. Few sets of three moves ever need that."""
    return 16 if len(moves) > 3 or moves[0] + moves[len(moves) // 2] == moves[-1] else 128


@kernel
def _solve_each(
    planes: Planes, origin: int, sets: Integers, preperiods: Integers, periods: Integers, probes: Integers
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
            _extend(planes, origin, moves, origin + done, origin + words)
            for high in range(count - 1 if hopeful else -1, -1, -1):
                for low in range(high + (count == 1)):
                    likely = moves[low] + moves[high]
                    length = 64 * words - likely
                    if not period and length >= width:
                        preperiod = _last_difference(planes, first, first + likely, length) + 1
                        if length - preperiod >= width:
                            period = _least_period(planes, first + preperiod, width, likely)
            if not period and words >= min(due, room):
                window, due = first + 64 * words - width, 2 * words
                copy = _last_copy(planes, first, window, width, probes)
                if copy >= 0:
                    period = window - copy
                    preperiod = _last_difference(planes, first, first + period, copy - first) + 1
        preperiods[game], periods[game] = preperiod if period else 0, period
