"""The checker for one subtraction game: a repeated window proves a period.

A heap's symbol, min(nim-value, cap), depends only on the max(S) symbols before it. So if the
max(S) symbols from heap q on recur p heaps later, then everything after them does. Under misère
play the first min(S) heaps are N, and from heap max(S) on the rule is the same as in normal play.

The preperiod q is least if q = 0 or if heaps q - 1 and q - 1 + p differ. The least period divides
every period, so p is least if p / d is no period, for each prime d that divides p.

A short claim is checked on a whole table. A long one is checked in one pass of the same loop,
which keeps only the last max(S) symbols and the window at q.

>>> check_periodicity((2, 4, 7), 3, False, Periodicity(8, 3)).tolist()
[0, 0, 1, 1, 2, 2, 0, 3, 1, 0, 2]
"""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from nimatlas.algebra.verdict import Undecided, require
from nimatlas.claims.terms import MOST_HEAPS, MOST_LOOKUPS, Periodicity, streamed_heaps
from nimatlas.compiling import interpretable, jit
from nimatlas.kinds.subtraction.rules import LARGEST_MOVE, MOST_MOVES
from nimatlas.progress import Progress, silent

BATCH = 2**22  # heaps that are held at once, beside a window, where no table is asked for

Table = NDArray[np.uint16]
Integers = NDArray[np.int64]

_FAULTS = (
    "",
    "no window repeats at that preperiod and period",
    "the preperiod is not least",
    "the period is not least",
    "moves must be positive and increase, a preperiod is at least 0, and a period at least 1",
    "the claim needs a longer table than the limit",
    "a window of the first heaps repeats already, so the preperiod or the period is not least",
)
_NO_REPEAT, _LATE_START, _LONG_PERIOD, _MALFORMED, _TOO_LONG, _EARLY_REPEAT = range(1, 7)
_GLANCE = 2**18  # heaps that are searched for a repeat before a far longer claim is followed to its end


def check_periodicity(moves: Sequence[int], cap: int, misere: bool, claim: Periodicity) -> Table:
    """If the claim is true, return the symbols of its prefix and one cycle."""
    if sum(claim) > MOST_HEAPS:
        raise Undecided(_FAULTS[_TOO_LONG])
    check_without_table(moves, cap, misere, claim)
    return plain_symbols(moves, cap, misere, sum(claim))


def check_without_table(
    moves: Sequence[int], cap: int, misere: bool, claim: Periodicity, progress: Progress = silent
) -> None:
    """Return if the claim is true. Memory depends on max(S), and not on the claim."""
    require_checkable(moves, claim)
    array = np.array(moves, np.int64)
    fault = _check(array, cap, misere, *claim, BATCH)[0]
    if fault == _TOO_LONG:
        fault = _fault_in_one_pass(array, cap, misere, claim, progress)
    require(not fault, _FAULTS[fault])


def require_checkable(moves: Sequence[int], claim: Periodicity) -> None:
    """Refuse a claim past the limits, before any work."""
    require(moves and claim.preperiod >= 0 and claim.period >= 1, _FAULTS[_MALFORMED])
    if sum(claim) + max(moves) > (most := streamed_heaps(len(moves))):
        raise Undecided(f"{_FAULTS[_TOO_LONG]} of {most:,} heaps")


def faults_of_rows(
    sets: Integers, cap: int, misere: bool, claims: Integers, progress: Progress = silent
) -> list[tuple[int, str]]:
    """The same check for many games of one size: each row that fails, with the reason."""
    sets, claims = np.array(sets, np.int64, order="C"), np.array(claims, np.int64, order="C")
    _require_notation(sets)
    faults = _check_each(sets, cap, misere, claims, BATCH)
    for row in np.flatnonzero(faults == _TOO_LONG):
        faults[row] = _fault_in_one_pass(sets[row], cap, misere, Periodicity(*claims[row].tolist()), progress)
    return [(row, _FAULTS[faults[row]]) for row in np.flatnonzero(faults).tolist()]


def plain_symbols(moves: Sequence[int], cap: int, misere: bool, heaps: int) -> Table:
    _require_notation(np.array([moves], np.int64))
    require((np.diff([0, *moves]) > 0).all() and 0 <= heaps <= MOST_HEAPS, "the table is not one of a game")
    return _table(np.array(moves, np.int64), cap, misere, np.empty(0, np.uint16), heaps)


def _require_notation(sets: Integers) -> None:
    within = 0 < sets.shape[1] <= MOST_MOVES and sets.max(initial=0) <= LARGEST_MOVE
    require(within, "a set of moves is empty, or past the limits of the notation")


def _fault_in_one_pass(
    moves: Integers, cap: int, misere: bool, claim: Periodicity, progress: Progress
) -> int:
    """An index into `_FAULTS`, for moves and a claim that are well formed."""
    (preperiod, period), width = claim, int(moves[-1])
    if preperiod + period + width > streamed_heaps(len(moves)):
        return _TOO_LONG
    if preperiod + period > 8 * _GLANCE > 16 * width and _repeats_early(moves, cap, misere):
        return _EARLY_REPEAT
    shorter = [period // prime for prime in _primes_of(period)[::-1].tolist()]
    starts = [preperiod + later for later in (0, *shorter, period)]
    windows = _windows(moves, cap, misere, starts, progress)
    first = next(windows)
    for later, window in zip((*shorter, period), windows, strict=True):
        if np.array_equal(first[-width:], window[-width:]) != (later == period):
            return _NO_REPEAT if later == period else _LONG_PERIOD
    return _LATE_START if preperiod and first[0] == window[0] else 0


def _repeats_early(moves: Integers, cap: int, misere: bool) -> bool:
    symbols = _table(moves, cap, misere, np.empty(0, np.uint16), _GLANCE).tobytes().decode("utf-16-le")
    return symbols[-moves[-1] :] in symbols[:-1]


def _windows(
    moves: Integers, cap: int, misere: bool, starts: list[int], progress: Progress
) -> Iterator[Table]:
    """The window at each of some increasing heaps, after the symbol before it if there is one."""
    last, done, width = np.empty(0, np.uint16), 0, int(moves[-1])
    for start in starts:
        while done < start + width:
            progress("checking the period", done, starts[-1] + width)
            count = min(start + width - done, max(BATCH // -(-len(moves) // 16), 1))
            last, done = _table(moves, cap, misere, last, count)[-width - 1 :], done + count
        yield last


@interpretable(price=2)
@jit(cache=True, nogil=True)
def _check(
    moves: Integers, cap: int, misere: bool, preperiod: int, period: int, most: int
) -> tuple[int, Table]:
    """An index into `_FAULTS`, and the table, if that has at most `most` heaps."""
    nothing = np.empty(0, np.uint16)
    if preperiod < 0 or period < 1 or not len(moves) or moves[0] < 1 or (moves[1:] <= moves[:-1]).any():
        return _MALFORMED, nothing
    heaps = preperiod + period + moves[-1]
    if max(preperiod, period, moves[-1], heaps) > min(most, MOST_LOOKUPS // len(moves)):
        return _TOO_LONG, nothing
    table = _table(moves, cap, misere, nothing, heaps)
    return _fault(table, preperiod, period, moves[-1]), table


@jit(cache=True, nogil=True)
def _check_each(sets: Integers, cap: int, misere: bool, claims: Integers, most: int) -> Integers:
    faults = np.empty(len(sets), np.int64)
    for row in range(len(sets)):
        faults[row] = _check(sets[row], cap, misere, claims[row, 0], claims[row, 1], most)[0]
    return faults


@interpretable(price=2)
@jit(cache=True, nogil=True)
def _table(moves: Integers, cap: int, misere: bool, before: Table, heaps: int) -> Table:
    """`before`, and the symbols of `heaps` more heaps. `before` starts at heap 0, or is a window or more."""
    table = np.empty(len(before) + heaps, np.uint16)
    for heap in range(len(before)):
        table[heap] = before[heap]
    last_seen_from = np.full(cap + 1, -1)  # the last heap that had an option with this symbol
    for heap in range(len(before), len(table)):
        for k in range(len(moves)):
            if moves[k] <= heap:  # unsigned indices spare numba its test for negative ones
                last_seen_from[table[np.uint64(heap - moves[k])]] = heap
        symbol = 0
        while symbol < cap and last_seen_from[np.uint64(symbol)] == heap:
            symbol += 1
        table[np.uint64(heap)] = cap if misere and heap < moves[0] else symbol
    return table


@jit(cache=True, nogil=True)
def _fault(table: Table, preperiod: int, period: int, window: int) -> int:
    if not _recurs(table, preperiod, period, window):
        return _NO_REPEAT
    if preperiod and _recurs(table, preperiod - 1, period, 1):
        return _LATE_START
    for prime in _primes_of(period):
        if _recurs(table, preperiod, period // prime, window):
            return _LONG_PERIOD
    return 0


@jit(cache=True, nogil=True)
def _primes_of(number: int) -> Integers:
    """The primes that divide it, once each and in increasing order."""
    primes, count, divisor = np.empty(16, np.int64), 0, 2  # 16 primes multiply to more than 2**63
    while number > 1:
        if number % divisor == 0:
            primes[count], count = divisor, count + 1
        while number % divisor == 0:
            number //= divisor
        divisor = divisor + 1 if divisor * divisor < number else number
    return primes[:count]


@jit(cache=True, nogil=True)
def _recurs(table: Table, start: int, later: int, width: int) -> bool:
    return np.array_equal(table[start : start + width], table[start + later : start + later + width])
