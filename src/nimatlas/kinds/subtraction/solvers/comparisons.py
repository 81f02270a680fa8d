"""Compare the tables of many games with themselves, some heaps later, on the bit planes of `tables`.

Each table is filled once for all that is asked of it. The plain twin is `mining/sets/sequences`.

>>> sets, spans = np.array([[1, 3, 4]] * 2), np.array([7, 7])
>>> compared(sets, spans, [Apart(3)], np.array([[6, 5]])).tolist()
[[True, False]]
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy import uint64
from numpy.typing import NDArray

from nimatlas.kinds.subtraction.solvers.tables import Integers, Planes, extend
from nimatlas.solvers.decorators import kernel, part


class Apart(NamedTuple):
    """No two heaps a lag apart have the same symbol, if that is at most `last`."""

    last: int


class Alike(NamedTuple):
    """Heap x has one symbol exactly when the heap a lag later has the other. In misère play 0 is P."""

    symbol: int
    misere: bool
    other: int
    other_misere: bool


def compared(
    sets: Integers, spans: Integers, tests: Sequence[Apart | Alike], lags: Integers
) -> NDArray[np.bool_]:
    """For each test and set, whether it holds for all x below the set's span. Where a lag is -1, it does."""
    holds = np.ones(lags.shape, bool)
    if len(sets):
        coded = np.array([(1, *test) if isinstance(test, Alike) else (0, 0, 0, *test, 0) for test in tests])
        cap = min(sets.shape[1], int(coded[:, [1, 3]].max()) + 1)
        origin, heaps = int(sets.max()) // 64 + 2, spans + lags.max(axis=0)
        planes = np.empty((cap + 2, origin + int(heaps.max()) // 64 + 4), uint64)
        planes[:, :origin] = planes[-1] = 0
        _compare(planes, origin, np.ascontiguousarray(sets), spans, heaps, coded, lags, holds)
    return holds


@part
def _clash(one: Planes, start: int, other: Planes, later: int, count: int, apart: bool) -> bool:
    """Whether two planes share a bit, or if not `apart` differ in one, among `count` from these on."""
    i, j, left, right = uint64(start >> 6), uint64(later >> 6), uint64(start & 63), uint64(later & 63)
    found = bits = uint64(0)
    for k in range(uint64((count + 63) // 64)):
        found |= bits
        x = one[i + k] >> left | one[i + k + uint64(1)] << uint64(1) << (uint64(63) - left)
        y = other[j + k] >> right | other[j + k + uint64(1)] << uint64(1) << (uint64(63) - right)
        bits = x & y if apart else x ^ y
    return bool(found | bits << uint64(-count & 63))


@kernel
def _compare(
    planes: Planes,
    origin: int,
    sets: Integers,
    spans: Integers,
    heaps: Integers,
    tests: Integers,
    lags: Integers,
    holds: NDArray[np.bool_],
) -> None:
    """After the solver's planes come one of the heaps that lie in none of them, and an empty one."""
    cap, zero = len(planes) - 2, 64 * origin
    for game in range(len(sets)):
        span, least, stop = spans[game], sets[game, 0], origin + heaps[game] // 64 + 3
        extend(planes[:cap], sets[game], origin, stop, 0)
        if cap == sets.shape[1]:
            for plane in range(cap):
                rest, lower = planes[cap, origin:stop], planes[plane, origin:stop]
                for word in range(len(rest)):
                    rest[word] = rest[word] & ~lower[word] if plane else ~lower[word]
        for test in range(len(tests)):
            symbol, other, lag = min(tests[test, 1], cap + 1), min(tests[test, 3], cap + 1), lags[test, game]
            if lag >= 0 and tests[test, 0]:  # misère outcomes are the normal ones, min(S) heaps later
                start, later = zero - least * tests[test, 2], zero + lag - least * tests[test, 4]
                holds[test, game] = not _clash(planes[symbol], start, planes[other], later, span, False)
            elif lag >= 0:
                for plane in range(other + 1):
                    holds[test, game] &= not _clash(
                        planes[plane], zero, planes[plane], zero + lag, span, True
                    )
