"""Compare whole sequences on the solver's bit planes, for sweeps. `sequences` is the plain twin.

>>> from nimatlas.mining.sets.grammar import ExtraMove
>>> sets, spans = np.array([[1, 3, 4]] * 2), np.array([7, 7])
>>> holds(ExtraMove("", "", "values"), sets, spans, np.array([6, 5])).tolist()
[True, False]
"""

import numpy as np
from numpy import uint64

from nimatlas.kinds.subtraction.solvers.tables import Integers, Planes, planes_of
from nimatlas.mining.cases import Truths
from nimatlas.mining.sets.grammar import Fact, Shift
from nimatlas.solvers.decorators import kernel, part


def holds(fact: Fact, sets: Integers, spans: Integers, terms: Integers) -> Truths:
    """For each set, whether the fact holds on the heaps of its span. `terms` are the values of its text."""
    size, found = sets.shape[1], []
    games = zip(np.ascontiguousarray(sets), spans.tolist(), terms.tolist(), sets[:, 0].tolist(), strict=True)
    if isinstance(fact, Shift):
        earlier, later = fact.earlier, fact.later
        cap = min(size, max(earlier.symbol, later.symbol) + 1)
        for moves, span, term, least in games:  # misère outcomes are the normal ones, min(S) heaps later
            one, other = -least * (earlier.kind == "misere"), term - least * (later.kind == "misere")
            planes, origin = planes_of(moves, cap, span + term + 64)
            found.append(_agree(planes, 64 * origin, span, earlier.symbol, one, later.symbol, other))
    else:
        cap, symbols = (1, 1) if fact.kind == "outcome" else (size, size + 1)
        for moves, span, term, _ in games:
            planes, origin = planes_of(moves, cap, span + term + 64)
            found.append(_apart(planes, 64 * origin, span, symbols, term))
    return np.array(found, bool)


@part
def _bits(planes: Planes, symbol: int, start: int) -> np.uint64:
    word, shift = uint64(start >> 6), uint64(start & 63)
    low, high = planes[uint64(symbol), word], planes[uint64(symbol), word + uint64(1)]
    bits: np.uint64 = (low >> shift) | ((high << uint64(1)) << (uint64(63) - shift))
    return bits


@part
def _having(planes: Planes, symbol: int, start: int) -> np.uint64:
    """Which of 64 heaps have a symbol. The highest has no plane, and is asked of no negative heap."""
    if symbol != len(planes):
        return _bits(planes, symbol, start) if symbol < len(planes) else uint64(0)
    lower = uint64(0)
    for plane in range(len(planes)):
        lower |= _bits(planes, plane, start)
    return ~lower


@part
def _first(count: int) -> np.uint64:
    """A mask of so many heaps, or of all 64."""
    return ~uint64(0) >> uint64(max(64 - count, 0))


@kernel
def _agree(planes: Planes, zero: int, span: int, symbol: int, shift: int, other: int, later: int) -> bool:
    """Whether heap x + shift has the symbol just where heap x + later has the other. Heap 0 is bit `zero`."""
    for x in range(0, span, 64):
        differs = _having(planes, symbol, zero + x + shift) ^ _having(planes, other, zero + x + later)
        if differs & _first(span - x):
            return False
    return True


@kernel
def _apart(planes: Planes, zero: int, span: int, symbols: int, move: int) -> bool:
    """Whether the move joins no two heaps that have the same one of the first `symbols`."""
    for x in range(0, span, 64):
        joined = uint64(0)
        for symbol in range(symbols):
            joined |= _having(planes, symbol, zero + x) & _having(planes, symbol, zero + x + move)
        if joined & _first(span - x):
            return False
    return True
