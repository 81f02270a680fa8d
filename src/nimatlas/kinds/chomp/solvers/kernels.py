"""The compiled loops behind `solvers.tables`. A staircase's rank is the sum of `weights[row, length]`.

The sieve is fast because it works only at P-positions, which are rare: 1 in 180 inside 16×16. In the
order of ranks, a staircase that nothing has marked is P, and marks all that can move to it. Those
are found without search: a bite leaves a *notch*, a rectangle beside a run of rows of one length, and
the staircase before the bite was the same but for a smaller staircase that fills part of the notch.
Ranks are sums, so the fillings of a notch lie at the same offsets wherever it occurs: those of a small
notch are kept as a *stencil*, which marks up to 64 ranks at a stroke, and a large notch is cut into
small ones. The sieve is exact because a bite lowers the rank, so each position has had all its marks
when the scan comes to it.
"""

from itertools import product
from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nimatlas.compiling import interpretable, jit
from nimatlas.solvers.decorators import trailing_zeros

Integers = NDArray[np.int64]
Bits = NDArray[np.uint64]

_ONE, _ALL = np.uint64(1), np.uint64(2**64 - 1)
_SIX, _LOW = np.uint64(6), np.uint64(63)
_MOST_FILLINGS = 4096  # of a notch that has a stencil
_MOST_STROKES = 2**23  # room for every stencil; only what is used takes memory


class Stencils(NamedTuple):
    """Each is made when it is first needed. A notch with none is filled row by row."""

    widest: Integers  # by a notch's height less 1: the greatest width that has a stencil
    spans: NDArray[np.int32]  # by last row, floor, height less 1, and width: where its strokes start and stop
    strokes: Bits  # an offset and a mask each; the first row counts the rows in use

    @classmethod
    def blank(cls, rows: int, columns: int) -> "Stencils":
        heights, widest, room = min(rows, 16), np.zeros(rows, np.int64), 1
        for width, height in product(range(1, min(columns, 64) + 1), range(1, heights + 1)):
            fillings = comb(height + width, width)
            if fillings <= _MOST_FILLINGS and room + rows * columns * fillings <= _MOST_STROKES:
                widest[height - 1], room = width, room + rows * columns * fillings
        spans = np.zeros((rows, columns, np.count_nonzero(widest), widest[0] + 1, 2), np.int32)
        strokes = np.zeros((room, 2), np.uint64)
        strokes[0, 0] = 1
        return cls(widest, spans, strokes)


@jit(cache=True)
def _cut_stencil(
    shape: Integers, weights: Integers, strokes: Bits, top: int, bottom: int, floor: int, ceiling: int
) -> None:
    """Append the strokes of a notch. Its fillings are counted through like an odometer, so offsets rise."""
    filled = np.empty(bottom + 1, np.int64)
    for row in range(top, bottom + 1):
        filled[row] = floor
    used, offset, opened, row = np.int64(strokes[0, 0]), 0, -64, bottom
    while row >= top:
        if filled[row] == min(shape[row], filled[row - 1] if row > top else ceiling):
            offset -= weights[row, filled[row]] - weights[row, floor]
            filled[row] = floor
            row -= 1
            continue
        offset += weights[row, filled[row] + 1] - weights[row, filled[row]]
        filled[row] += 1
        row = bottom
        if offset - opened >= 64:
            strokes[used, 0] = opened = offset
            used += 1
        strokes[used - 1, 1] |= _ONE << np.uint64(offset - opened)
    strokes[0, 0] = used


@interpretable(price=6)
@jit(cache=True)
def sieve(shape: Integers, weights: Integers, stencils: Stencils, is_n: Bits, first: int, last: int) -> int:
    """Settle the words of `is_n` from `first` to before `last`, and count the P-positions in them.

    The earlier words must be settled. `is_n` ends in a spare word, which a stroke may touch.
    """
    widest, spans, strokes = stencils
    rows, found = len(shape), 0
    lengths, filled, bases = np.zeros(rows, np.int64), np.zeros(rows, np.int64), np.zeros(rows, np.int64)
    for word in range(first, last):
        unseen = _ALL
        while ~is_n[word] & unseen:
            bit = np.uint64(trailing_zeros(~is_n[word] & unseen))
            unseen = (_ALL << bit) << _ONE
            rank = rest = 64 * word + np.int64(bit)
            found += 1

            # The first rows are those of the P-position before.
            row = 0
            while row < rows - 1 and rest < weights[row, lengths[row] + 1]:
                rest -= weights[row, lengths[row]]
                row += 1
            length = lengths[row - 1] if row else shape[0]
            for below in range(row, rows):
                length = min(length, shape[below])
                while weights[below, length] > rest:
                    length -= 1
                lengths[below] = length
                rest -= weights[below, length]

            for top in range(rows):
                floor = lengths[top]
                ceiling = min(shape[top], lengths[top - 1]) if top else shape[0]
                if floor == ceiling:
                    continue
                if floor == 0:  # all that fills the last notch comes next in rank
                    end = np.uint64(rank + weights[top, ceiling + 1] - 1)
                    mask = unseen
                    for whole in range(word, np.int64(end >> _SIX)):
                        is_n[whole] |= mask
                        mask = _ALL
                    is_n[end >> _SIX] |= mask & (_ALL >> (_LOW - (end & _LOW)))
                    break
                bottom = top
                while bottom + 1 < rows and lengths[bottom + 1] == floor and shape[bottom + 1] > floor:
                    bottom += 1

                # Depth first: from `row` down, mark what is at most `filled[row]` long, on `bases[row]`.
                row = top
                filled[top], bases[top] = ceiling, rank
                while row >= top:
                    length, base, height = filled[row], bases[row], bottom - row
                    width = length - floor
                    if width > widest[height]:
                        base += weights[row, length] - weights[row, floor]
                        is_n[np.uint64(base) >> _SIX] |= _ONE << (np.uint64(base) & _LOW)
                        filled[row] = length - 1
                        if height:
                            row += 1
                            filled[row], bases[row] = min(length, shape[row]), base
                        continue
                    if width:
                        if not spans[bottom, floor, height, width, 0]:
                            spans[bottom, floor, height, width, 0] = strokes[0, 0]
                            _cut_stencil(shape, weights, strokes, row, bottom, floor, length)
                            spans[bottom, floor, height, width, 1] = strokes[0, 0]
                        start = np.uint64(spans[bottom, floor, height, width, 0])
                        for stroke in range(start, np.uint64(spans[bottom, floor, height, width, 1])):
                            at, mask = np.uint64(base) + strokes[stroke, 0], strokes[stroke, 1]
                            is_n[at >> _SIX] |= mask << (at & _LOW)
                            is_n[(at >> _SIX) + _ONE] |= (mask >> _ONE) >> (_LOW - (at & _LOW))
                    row -= 1
    return found


@interpretable()
@jit(cache=True)
def nim_values(
    shape: Integers, weights: Integers, values: NDArray[np.int32], lengths: Integers, first: int, stop: int
) -> None:
    """Fill in the nim-values of these ranks. `lengths` holds the rank before the first, and then the last.

    A bite's rank is found from that of the bite below it.
    """
    rows, after = len(shape), np.zeros(shape[0], np.int64)
    seen_at = np.zeros(shape.sum() + 1, np.int64)
    for rank in range(first, stop):
        row = rows - 1
        while row and lengths[row] == min(shape[row], lengths[row - 1]):
            lengths[row] = 0
            row -= 1
        lengths[row] += 1
        for kept in range(lengths[0]):
            after[kept] = rank
        for row in range(rows - 1, -1, -1):
            for kept in range(0 if row else 1, lengths[row]):
                after[kept] -= weights[row, lengths[row]] - weights[row, kept]
                seen_at[values[after[kept]]] = rank
        value = 0
        while seen_at[value] == rank:
            value += 1
        values[rank] = value
