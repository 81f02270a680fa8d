"""The inner loops for one-heap games. `rules.reference` is their plain twin.

Why `extend` is fast. A mask colours each value *common*, if an odd number of its masked bits are set,
or else *rare*. The nim-sum of two common values is rare. In many games nearly every heap is common,
so the few splits that hold a rare heap give all the common options (the sparse-space method of
Berlekamp, Conway and Guy). What is left is to find each rare value below the first missing common
one. Most turn up among the first splits, which are marked without a branch. Each straggler is then
sought on its own, by comparing the table with its mirror image, sixteen or more splits at a time.
Options are listed before they are marked, and read back 32 at a time, so that few loads wait on a
store whose address is not yet known. The loops allocate nothing, and count no references.

Why it is exact. A value is passed over only when a move to it has been seen, and is returned only
when every split that could give it has been tried. So the mask changes the work and never the answer.
Its bit 0 adds the heap's parity to the colour, which needs all splitting moves to take numbers of
one parity.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nimatlas.compiling import interpretable, twin
from nimatlas.kinds.heap.solvers import twins
from nimatlas.kinds.heap.solvers.twins import NO_OPTION
from nimatlas.solvers.decorators import kernel, part

Values = NDArray[np.uint16]
Integers = NDArray[np.int64]

VALUE_LIMIT = NO_OPTION - 1  # a table ends before a value this large
_MARKED = 128  # splits that are marked between two looks at what is missing
_MARKED_PER_VALUE = 4  # before stragglers are sought
_SOUGHT = 1024  # splits that are compared between two branches
_LANES = 16  # comparisons that count as one step


class Moves(NamedTuple):
    """What may be taken, rising, to leave no heap, one and two; and 1 if the two must differ."""

    whole: Integers
    takes: Integers
    splits: Integers
    unequal: int


def extend(values: Values, start: int, moves: Moves, mask: int, steps: int) -> tuple[int, int]:
    """Fill `values` from heap `start` >= 1, in about `steps`. Return the heaps known and the steps spent."""
    size, words = len(values), np.empty(len(values) // 4 + _MARKED, np.uint64)
    seen, common = np.zeros(VALUE_LIMIT + 2, np.uint8), np.zeros(2 * VALUE_LIMIT + 2, np.uint8)
    heaps, theirs = np.empty(size, np.uint32), np.empty(size, np.uint16)
    mirror, options = np.zeros(size, np.uint16), words.view(np.uint16)
    return _extend(values, start, *moves, mask, steps, seen, common, heaps, theirs, mirror, options, words)


@interpretable(price=6)
@kernel
def _extend(
    values: Values,
    start: int,
    whole: Integers,
    takes: Integers,
    splits: Integers,
    unequal: int,
    mask: int,
    steps: int,
    seen: NDArray[np.uint8],
    common: NDArray[np.uint8],
    rare_heaps: NDArray[np.uint32],
    rare_values: Values,
    mirror: Values,
    options: Values,
    words: NDArray[np.uint64],
) -> tuple[int, int]:
    size, shift = len(values), splits[0] if len(splits) else 0
    rares = spent = next_whole = usable = coloured = size - size  # not a literal, or callees compile twice
    bound = 1  # a power of two above every value so far, and so above every nim-sum
    for heap in range(1, size):
        while coloured < 2 * bound + 2:
            common[coloured] = _parity(coloured & mask)
            coloured += 1
        side = (heap + shift) & 1
        if heap >= start:
            if spent > steps:
                return heap, spent
            _clear(seen, bound)
            while next_whole < len(whole) and whole[next_whole] <= heap:
                seen[0] |= whole[next_whole] == heap
                next_whole += 1
            while usable < len(takes) and takes[usable] < heap:
                usable += 1
            _left_by(options, values, heap, takes, usable)
            _mark(seen, options, words, usable)
            for move in range(len(splits)):
                rest = heap - splits[move]
                count = _rare_splits(options, values, rare_heaps, rare_values, rares, rest, unequal)
                _mark(seen, options, words, count)
            spent += 64 + usable + rares * len(splits)
            value = marked = size - size
            while True:
                while seen[np.uint64(value)]:
                    value += 1
                if value >= bound or common[2 * value + side] or 2 * marked >= heap or not len(splits):
                    break
                if marked < _MARKED_PER_VALUE * bound:
                    for move in range(len(splits)):
                        rest = heap - splits[move]
                        count = min(_MARKED, (rest - unequal) // 2 - marked)
                        left, right = marked + 1, size - rest + marked
                        _nim_sums(options, values, left, mirror, right, count)
                        _mark(seen, options, words, count)
                    marked += _MARKED
                    spent += _MARKED * len(splits)
                else:
                    found, compared = _seek(values, mirror, heap, splits, unequal, marked, value)
                    spent += 16 + compared // _LANES
                    if not found:
                        break
                    value += 1
            if value >= VALUE_LIMIT:
                return heap, spent
            values[heap] = value
        known = values[heap]
        mirror[size - 1 - heap] = known
        if mask and not common[2 * known + side]:
            rare_heaps[rares], rare_values[rares] = heap, known
            rares += 1
        if known >= bound:
            bound *= 2
    return size, spent


@kernel
def _parity(bits: int) -> int:
    for width in (16, 8, 4, 2, 1):
        bits ^= bits >> width
    return bits & 1


@twin(twins.rare_splits)
@kernel
def _rare_splits(
    options: Values,
    values: Values,
    heaps: NDArray[np.uint32],
    theirs: Values,
    count: int,
    rest: int,
    unequal: int,
) -> int:
    """List the values of the splits of `rest` that hold one of `count` rare heaps, and say how many."""
    while count and heaps[count - 1] >= rest:
        count -= 1
    for at in range(count):
        options[at] = values[np.uint64(rest - heaps[at])] ^ theirs[at]
    if unequal and count and 2 * heaps[count - 1] >= rest:
        for at in range(count):
            options[at] = NO_OPTION if 2 * heaps[at] == rest else options[at]
    return count


@twin(twins.nim_sums)
@part
def _nim_sums(options: Values, values: Values, left: int, mirror: Values, right: int, count: int) -> None:
    for at in range(count):
        options[at] = values[np.uint64(left + at)] ^ mirror[np.uint64(right + at)]


@twin(twins.mark)
@kernel
def _mark(seen: NDArray[np.uint8], options: Values, words: NDArray[np.uint64], count: int) -> None:
    """Mark the first `count` options. `words` is the same memory, with four options in each."""
    count = max(count, 0)
    for at in range(count // 32):
        w = 8 * at
        batch = (
            words[w], words[w + 1], words[w + 2], words[w + 3],
            words[w + 4], words[w + 5], words[w + 6], words[w + 7],
        )  # fmt: skip
        for word in batch:
            seen[np.uint16(word)] = seen[np.uint16(word >> 16)] = 1
            seen[np.uint16(word >> 32)] = seen[np.uint16(word >> 48)] = 1
    for at in range(count // 32 * 32, count):
        seen[options[np.uint64(at)]] = 1


@kernel
def _seek(
    values: Values, mirror: Values, heap: int, splits: Integers, unequal: int, marked: int, value: int
) -> tuple[bool, int]:
    """Whether a split whose smaller heap exceeds `marked` has this value, and how many were compared."""
    compared, wanted = 0, np.uint16(value)
    for done in range(marked, heap // 2, _SOUGHT):
        for move in range(len(splits)):
            rest = heap - splits[move]
            left, right = done + 1, len(values) - rest + done
            compared += _SOUGHT
            if _occurs(wanted, values, left, mirror, right, min(_SOUGHT, (rest - unequal) // 2 - done)):
                return True, compared
    return False, compared


@twin(twins.occurs)
@part
def _occurs(wanted: np.uint16, values: Values, left: int, mirror: Values, right: int, count: int) -> bool:
    least = np.uint16(1)
    for at in range(count):
        total = values[np.uint64(left + at)] ^ mirror[np.uint64(right + at)]
        least = min(least, np.uint16(total ^ wanted))
    return bool(least == 0)


@twin(twins.left_by)
@part
def _left_by(options: Values, values: Values, heap: int, takes: Integers, count: int) -> None:
    for move in range(count):
        options[move] = values[np.uint64(heap - takes[move])]


@twin(twins.clear)
@part
def _clear(seen: NDArray[np.uint8], count: int) -> None:
    for value in range(count):
        seen[value] = 0


@interpretable(price=3)
@kernel
def all_but(left_out: Integers, values: Integers, earlier: Integers) -> None:
    """Fill in the nim-values when any number but those `left_out` may be taken.

    `earlier` starts as zeros. It counts the smaller heaps of each value, less those that no move reaches.
    A value more than max(left_out) heaps back is an option for good, and so is every smaller value.
    """
    floor = 0
    for heap in range(len(values)):
        if heap > left_out[-1]:
            floor = max(floor, values[heap - left_out[-1] - 1] + 1)
        for k in range(len(left_out)):
            if left_out[k] <= heap:
                earlier[values[heap - left_out[k]]] -= 1
        value = floor
        while earlier[value]:
            value += 1
        values[heap] = value
        earlier[value] += 1
        for take in left_out:
            if take <= heap:
                earlier[values[heap - take]] += 1


def least_period(symbols: Values, times: int, margin: int) -> tuple[int, int]:
    """The least period p, with its preperiod q, such that times * (max(q, 1) + p) + margin symbols show it.

    The period is 0 if there is none. One pass of the Z-algorithm, from the end, gives q for every p.
    """
    return _least_period(symbols, times, margin, np.empty(len(symbols) // times + 1, np.int32))


@interpretable(price=2)
@kernel
def _least_period(symbols: Values, times: int, margin: int, agree: NDArray[np.int32]) -> tuple[int, int]:
    """`agree` says how many of the last symbols recur p earlier."""
    size = len(symbols)
    left = right = 0
    for period in range(1, len(agree)):
        length = min(right - period, agree[period - left]) if period < right else 0
        while period + length < size and symbols[size - 1 - length] == symbols[size - 1 - period - length]:
            length += 1
        agree[period] = length
        if period + length > right:
            left, right = period, period + length
        preperiod = size - period - length
        if times * (max(preperiod, 1) + period) + margin <= size:
            return preperiod, period
    return 0, 0
