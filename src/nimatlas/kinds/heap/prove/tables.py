"""The checker's own tables for one-heap games.

A heap's nim-value is the least number that is no option's value, and two heaps have the nim-sum of
their values. Trying every split takes quadratic time. One lemma saves most of it.

Fix any mask, and a number c of the same parity as everything that a splitting move takes (if the
mask is even, any c). Call the value v *common at heap x* if (2v + (x + c) % 2) & mask has an odd number
of bits set, and a heap common if its own value is. If x splits into two common heaps a and b, then
a + b and x + c have the same parity, so the two keys XOR to the key of the split's value at x, which
therefore is not common. So once the splits that hold a heap that is not common have been tried, a
common value that has not been seen is no option. With mask 0 nothing is common, and all are tried.

>>> nim_values(HeapGame("octal", (0, 7, 7)), 12).tolist()
[0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6]
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from nimatlas.algebra.verdict import Undecided, require
from nimatlas.compiling import interpretable, jit
from nimatlas.kinds.heap.rules import LAST_HEAP, NOTHING, ONE_HEAP, TWO_HEAPS, HeapGame
from nimatlas.progress import Progress, silent

Integers = NDArray[np.int64]
Table = NDArray[np.int32]

MOST_STEPS = 2**36  # options looked at
MOST_MISERE_HEAPS = {True: 41, False: 2001}  # by whether the game splits heaps
_VALUES = 2**16  # a power of two, so the nim-sum of smaller values is smaller too
_STAGE = 2**15  # heaps between two reports of progress


def nim_values(
    game: HeapGame, heaps: int, mask: int = 0, steps: int = MOST_STEPS, progress: Progress = silent
) -> Table:
    """Of the first `heaps` heaps."""
    require(heaps > 0 and 0 <= mask < 2 * _VALUES, "the table or the mask is out of range")
    if heaps > LAST_HEAP + 1:
        raise Undecided(f"the claim needs a table past the limit, heap {LAST_HEAP:,}")
    if game.rule == "all but":
        if heaps * game.numbers[-1] > steps:
            raise Undecided("the checker's budget of steps ran out")
        table, left_out = np.zeros(heaps, np.int32), np.isin(np.arange(game.numbers[-1] + 1), game.numbers)
        _all_but(table, left_out, np.zeros(heaps + 1, np.bool_), np.full(heaps + 1, -1, np.int32))
        return table
    whole, takes, splits = (np.array(game.takes(k, heaps), np.int64) for k in (NOTHING, ONE_HEAP, TWO_HEAPS))
    require(mask % 2 == 0 or len(set(splits % 2)) <= 1, "an odd mask needs splitting moves of one parity")
    common = np.bitwise_count(np.arange(2 * _VALUES + 2, dtype=np.int32) & mask) % 2 == 1
    table, ends = np.zeros(heaps, np.int32), np.zeros(heaps + 1, np.bool_)
    ends[whole] = True
    rare = np.zeros(heaps + 1, np.int32)  # how many, and then the heaps; none are kept for mask 0
    for start in range(1, heaps, _STAGE):
        if heaps > _STAGE:
            progress("heaps checked", start, heaps)
        part = table[: start + _STAGE]
        steps = _fill(part, start, ends, takes, splits, int(game.unequal), common, mask > 0, rare, steps)
        if steps < 0:
            raise Undecided("the checker's budget of steps ran out, or a nim-value passed its limit")
    return table


@interpretable(price=4)
@jit(cache=True, nogil=True)
def _fill(
    table: Table,
    start: int,
    ends: NDArray[np.bool_],
    takes: Integers,
    splits: Integers,
    unequal: int,
    common: NDArray[np.bool_],
    sparse: bool,
    rare: Table,
    steps: int,
) -> int:
    """Fill the table from heap `start`. Return the steps left, which are negative if it is unfinished."""
    seen_from = np.zeros(_VALUES + 1, np.int32)  # the last heap that had an option of this value
    shift = splits[0] if len(splits) else 0
    for heap in range(start, len(table)):
        if ends[heap]:
            seen_from[0] = heap
        for take in takes:
            if take < heap:
                seen_from[table[heap - take]] = heap
        for take in splits:
            for index in range(1, rare[0] + 1):
                one, other = rare[index], heap - take - rare[index]
                if other > 0 and not (unequal and one == other):
                    seen_from[np.uint32(table[np.uint32(one)] ^ table[np.uint32(other)])] = heap
        side, value, tried = (heap + shift) % 2, 0, 0  # splits with a heap of at most `tried` are all seen
        while True:
            while seen_from[value] == heap:
                value += 1
            if common[2 * value + side] or 2 * tried >= heap or not len(splits):
                break
            for take in splits:
                for one in range(tried + 1, min(tried + 64, (heap - take - unequal) // 2) + 1):
                    seen_from[np.uint32(table[np.uint32(one)] ^ table[np.uint32(heap - take - one)])] = heap
            tried += 64
        steps -= 1 + value + len(takes) + (int(rare[0]) + tried) * len(splits)
        if steps < 0 or value >= _VALUES:
            return -1
        table[heap] = value
        if sparse and not common[2 * value + side]:
            rare[0] += 1
            rare[rare[0]] = heap
    return steps


@interpretable(price=2)
@jit(cache=True, nogil=True)
def _all_but(
    table: Table, left_out: NDArray[np.bool_], for_good: NDArray[np.bool_], seen_from: Table
) -> None:
    """A heap that is at least len(left_out) back is an option of this heap and of all later ones."""
    floor = 0  # every smaller value is an option for good
    for heap in range(len(table)):
        if heap >= len(left_out):
            for_good[table[heap - len(left_out)]] = True
        for take in range(1, min(heap + 1, len(left_out))):
            if not left_out[take]:
                seen_from[table[heap - take]] = heap
        while for_good[floor]:
            floor += 1
        value = floor
        while for_good[value] or seen_from[value] == heap:
            value += 1
        table[heap] = value


def misere_losing(game: HeapGame, heaps: int) -> list[bool]:
    """Whether each of the first heaps is P under misère play, from the definition."""
    if heaps > MOST_MISERE_HEAPS[game.splits]:
        raise Undecided("the misère table is past the checker's limit")

    @cache
    def is_p(position: tuple[int, ...]) -> bool:
        stuck = True
        for index, heap in enumerate(position):
            for option in game.options(heap):
                stuck = False
                if is_p(tuple(sorted(position[:index] + option + position[index + 1 :]))):
                    return False
        return not stuck

    return [is_p((heap,)) for heap in range(heaps)]
