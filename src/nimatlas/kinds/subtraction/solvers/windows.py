"""Windows of heaps in bit planes: where two differ, and where one recurs. These are parts of kernels."""

from typing import Any

import numpy as np
from numpy import uint64
from numpy.typing import NDArray

from nimatlas.solvers.decorators import leading_zeros, part, trailing_zeros

Planes = NDArray[np.uint64]
Room = tuple[NDArray[np.int64], Planes]  # for probes, and for a sieve, which is all 0 between searches

SIEVED = 127  # heaps; a narrower window is searched for more slowly
_SLOT_BITS, _MIXER = 10, uint64(0x9E3779B97F4A7C15)
_ALL = uint64(2**64 - 1)
_ONE = uint64(1)
_WIDE = 2048  # heaps in a window
_PROBES = 12  # places that are remembered for having ruled out starts


def room_to_search() -> Room:
    return np.empty((_PROBES, 3), np.int64), np.zeros(1 << _SLOT_BITS, uint64)


@part
def word_at(planes: Planes, symbol: int, start: int) -> np.uint64:
    """The 64 bits of a plane from bit `start` on."""
    word, shift = uint64(start >> 6), uint64(start & 63)
    low, high = planes[uint64(symbol), word], planes[uint64(symbol), word + _ONE]
    bits: np.uint64 = (low >> shift) | ((high << _ONE) << (uint64(63) - shift))
    return bits


@part
def signed(number: Any) -> int:
    return int(np.int64(number))


@part
def zeros_above(bits: np.uint64) -> int:
    return signed(leading_zeros(bits))


@part
def lowest_bit(bits: Any) -> int:
    return signed(trailing_zeros(bits))


@part
def last_difference(planes: Planes, one: int, other: int, length: int) -> int:
    """The greatest k < length at which the symbols at bits one + k and other + k differ, or -1."""
    while length > 0:
        length -= 64
        differs = uint64(0)
        for symbol in range(len(planes)):
            differs |= word_at(planes, symbol, one + length) ^ word_at(planes, symbol, other + length)
        if differs:
            return max(length + 63 - zeros_above(differs), -1)
    return -1


@part
def _slot(planes: Planes, start: int) -> np.uint64:
    return word_at(planes, 0, start) * _MIXER >> uint64(64 - _SLOT_BITS)


@part
def last_copy(planes: Planes, first: int, window: int, width: int, room: Room) -> int:
    """The start of the nearest copy of the window that lies at or after bit `first`, or -1.

    It tries 64 starts at a time. The sieve says, for one word of the table, at which of them it may be
    a part of the copy. That part is around a change of symbol, since the middle of a run is like any other.
    """
    probes, sieve = room
    middle = -1
    if width >= SIEVED:
        middle = min(max(last_difference(planes[:1], window, window + 1, width - 1), 63), width - 64)
        for k in range(64):
            sieve[_slot(planes, window + middle - k)] |= _ONE << uint64(k)
    copy = _sought(planes, first, window, width, probes, sieve, middle)
    for k in range(64 if middle >= 0 else 0):
        sieve[_slot(planes, window + middle - k)] = 0
    return copy


@part
def _sought(
    planes: Planes, first: int, window: int, width: int, probes: NDArray[np.int64], sieve: Planes, middle: int
) -> int:
    """The place where one start fails rules out all that fail there too, and is kept for the next 64.

    In a wide window it looks first where the last start failed, in the window and in the table.
    """
    top, place, culprit, used = window, 0, 0, 0
    while top > first:
        base = max(top - 64, first)
        alive = _ALL >> uint64(64 - (top - base))
        if middle >= 0:
            alive &= sieve[_slot(planes, base + middle)]
        for k in range(min(used, _PROBES) if alive else 0):
            alive &= word_at(planes, probes[k, 0], base + probes[k, 1]) ^ uint64(probes[k, 2])
        while alive:
            start = base + 63 - zeros_above(alive)
            likely, place = (place, culprit - start), -1
            for near in likely:
                if width > _WIDE and place < 0 and 0 <= near < width:
                    low = max(near - _WIDE // 16, 0)
                    place = last_difference(planes, start + low, window + low, min(_WIDE // 8, width - low))
                    place += low if place >= 0 else 0
            if place < 0:
                place = last_difference(planes, start, window, width)
            if place < 0:
                return int(start)
            culprit, symbol, k = start + place, 0, used % _PROBES
            while not (word_at(planes, symbol, culprit) ^ word_at(planes, symbol, window + place)) & _ONE:
                symbol += 1
            unmarked = (word_at(planes, symbol, window + place) & _ONE) - _ONE
            probes[k, 0], probes[k, 1], probes[k, 2], used = symbol, place, np.int64(unmarked), used + 1
            alive &= word_at(planes, symbol, base + place) ^ unmarked
        top = base
    return -1
