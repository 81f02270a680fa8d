"""Periods of many subtraction games at once, one in each lane of a vector. No move is above 48.

A set is a bit mask, with bit m - 1 for the move m. All games of a block get the same number of heaps.
Most show their period within three windows, and the rest are packed into new blocks and get twice as many.

Why it is fast: for outcomes a lane holds the last heaps as bits, so a heap costs an and, a comparison and a
shift. For nim-values a lane holds 2^value, so the options' values are or-ed together and the least missing
one is the lowest zero bit. Neighbouring sets share most of their moves, which then need no mask, and the
moves above 3 are read for four heaps at once. Only a game with a value above 14 gets wider lanes.

Why it is exact: the nearest earlier copy of the last window gives the least period, and the last heap that
differs from the one a period later gives the preperiod. For nim-values a hash only proposes the copy.
Equal windows have equal hashes, so no nearer copy is missed, and the scan for the preperiod confirms it.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy import uint64
from numpy.typing import NDArray

from nimatlas.kinds.subtraction.solvers.lanes import (
    LANES,
    Vector,
    aligned,
    chosen,
    equal,
    filled,
    larger,
    load,
    lowered,
    shape,
    shifted,
    store,
    without,
    zero_lanes,
)
from nimatlas.kinds.subtraction.solvers.windows import lowest_bit, signed
from nimatlas.solvers.decorators import kernel, part

Integers = NDArray[np.int64]
Table = NDArray[Any]  # a row of unsigned lanes for each heap

LARGEST_MOVE = 48
_MOST_HEAPS, _FEWEST = 40_000, 4  # games that need more heaps, or would leave most lanes idle, are left
_HASH = 0x9E37
_DE_BRUIJN = {16: 0x09AF, 32: 0x077CB531}  # times a power of 2, each has other top bits
_TOO_HIGH = -1  # in the place of a preperiod


def masks_from(first: Sequence[int], games: int) -> Integers:
    """The masks of `games` consecutive sets in colexicographic order, starting with `first`."""
    masks = np.empty(games, np.int64)
    _following(sum(1 << move - 1 for move in first), masks)
    return masks


def sets_of(masks: Integers) -> Integers:
    """One row of moves for each mask. All must have the same number of moves."""
    bits = np.unpackbits(masks.astype("<u8").view(np.uint8), bitorder="little")
    return (np.flatnonzero(bits) % 64 + 1).reshape(len(masks), -1)


def solve_each(masks: Integers, values: bool) -> tuple[Integers, Integers]:
    """Preperiods and periods under normal play. A period of 0 is unsolved, as with any nim-value above 30."""
    width, found = int(masks.max()).bit_length(), np.zeros((2, len(masks)), np.int64)
    waiting = np.arange(len(masks))
    for bits in (16, 32) if values else (32 if width <= 32 else 64,):
        heaps, kind = (3 * width + 3) // 4 * 4, np.dtype(f"uint{bits}").type
        while len(waiting) >= _FEWEST and heaps <= _MOST_HEAPS:
            work = masks, waiting, width, heaps
            if values:
                table = aligned((3 * (heaps + LARGEST_MOVE), LANES[bits]), kind)
                left = _values(*work, table, np.empty(LARGEST_MOVE, np.int64), _DE_BRUIJN[bits], *found)
            else:
                left = _outcomes(*work, aligned((heaps + 1, LANES[bits]), kind), *found)
            waiting, heaps = waiting[:left], 2 * heaps
        if values:
            waiting = np.flatnonzero(found[0] == _TOO_HIGH)
            found[0, waiting] = 0
    return found[0], found[1]


@kernel
def _following(mask: int, masks: Integers) -> None:
    """Sets of one size are in colexicographic order when their masks are in numerical order."""
    for game in range(len(masks)):
        masks[game] = mask
        carried = mask + (mask & -mask)
        mask = carried | (mask ^ carried) >> 2 + lowest_bit(mask)


@part
def _last_change(table: Table, first: int, lane: int, heap: int, period: int, bits: int) -> int:
    """The last heap up to this one that differs from the one a period later, or a negative one.

    From the row `first` on, each lane holds its last few heaps, with `bits` for each and the newest lowest.
    """
    column, step = uint64(lane), shape(table)[1] // bits
    while heap >= 0:
        differs = table[uint64(first + heap), column] ^ table[uint64(first + heap + period), column]
        if differs:
            return heap - lowest_bit(differs) // bits
        heap -= step
    return -1


@part
def _leave(waiting: Integers, left: int, block: int, lanes: int) -> int:
    """Append the games of these lanes to the first `left`."""
    while lanes:
        waiting[uint64(left)] = waiting[uint64(block + lowest_bit(lanes))]
        left, lanes = left + 1, lanes & lanes - 1
    return left


@kernel
def _outcomes(
    masks: Integers,
    waiting: Integers,
    width: int,
    heaps: int,
    table: Table,
    preperiods: Integers,
    periods: Integers,
) -> int:
    """Row x of the table has a 1 in bit j if heap x - j is P. The unsolved stay in `waiting`."""
    lanes, left = shape(table)[0], 0
    zero, one, window = filled(table, 0), filled(table, 1), filled(table, (1 << width) - 1)
    for block in range(0, len(waiting), lanes):
        count = min(lanes, len(waiting) - block)
        for lane in range(count):
            table[uint64(heaps), lane] = masks[uint64(waiting[uint64(block + lane)])]
        moves, state = load(table, heaps * lanes), zero
        for heap in range(heaps):
            state = state + state - equal(state & moves, zero)
            store(table, heap * lanes, state)
        copy, number = zero, filled(table, width)  # the number of heaps up to the end of the nearest copy
        for heap in range(width - 1, heaps - 1):
            copy = chosen(equal(load(table, heap * lanes) & window, state & window), number, copy)
            number = number + one
        store(table, heaps * lanes, copy)
        unsolved = zero_lanes(copy) & (1 << count) - 1
        solved = unsolved ^ (1 << count) - 1
        while solved:
            lane, solved = lowest_bit(solved), solved & solved - 1
            game, end = uint64(waiting[uint64(block + lane)]), signed(table[uint64(heaps), uint64(lane)])
            preperiods[game] = max(_last_change(table, 0, lane, end - 1, heaps - end, 1) + 1, 0)
            periods[game] = heaps - end
        left = _leave(waiting, left, block, unsolved)
    return left


@part
def _list_moves(
    table: Table, owners: int, spare: int, union: int, shared: int, back: Integers
) -> tuple[int, int]:
    """Note how far each move looks: first 1, 2, 3 and those that some lanes lack, each with its owners.

    Gives their number, and that of all. The rows from `spare` on hold the masks, 16 bits to a row.
    """
    lanes, moves, some = shape(table)[0], 0, union ^ shared | 7
    while some:
        bit, some = lowest_bit(some), some & some - 1
        flag, masks = filled(table, 1 << (bit & 15)), load(table, (spare + (bit >> 4)) * lanes)
        store(table, (owners + moves) * lanes, equal(masks & flag, flag))
        back[uint64(moves)], moves = (bit + 1) * lanes, moves + 1
    varied, some = moves, shared & ~7
    while some:
        back[uint64(moves)], moves, some = (lowest_bit(some) + 1) * lanes, moves + 1, some & some - 1
    return varied, moves


@part
def _fill(table: Table, heaps: int, owners: int, back: Integers, varied: int, moves: int) -> None:
    lanes = shape(table)[0]
    for here in range(LARGEST_MOVE * lanes, (LARGEST_MOVE + heaps) * lanes, 4 * lanes):
        s0 = s1 = s2 = s3 = filled(table, 0)
        for move in range(moves - 1, varied - 1, -1):
            at = here - back[uint64(move)]
            s0, s1 = s0 | load(table, at), s1 | load(table, at + lanes)
            s2, s3 = s2 | load(table, at + 2 * lanes), s3 | load(table, at + 3 * lanes)
        for move in range(varied - 1, 2, -1):
            at, has = here - back[uint64(move)], load(table, (owners + move) * lanes)
            s0, s1 = s0 | load(table, at) & has, s1 | load(table, at + lanes) & has
            s2, s3 = s2 | load(table, at + 2 * lanes) & has, s3 | load(table, at + 3 * lanes) & has
        at = here
        for seen in (s0, s1, s2, s3):
            for move in (2, 1, 0):
                seen = seen | load(table, at - (move + 1) * lanes) & load(table, (owners + move) * lanes)
            store(table, at, without(seen + filled(table, 1), seen))
            at += lanes


@part
def _propose(table: Table, heaps: int, width: int, oldest: Vector, de_bruijn: int) -> tuple[Vector, int]:
    """Write the packs and hashes. Gives the heaps up to the nearest equal hash, and the full lanes."""
    (lanes, bits), packs, hashes = shape(table), LARGEST_MOVE + heaps, LARGEST_MOVE + 2 * heaps
    rolling = pack = taken = copy = filled(table, 0)
    one, number = filled(table, 1), filled(table, width)
    for heap in range(heaps):
        value, old = (
            load(table, (LARGEST_MOVE + heap) * lanes),
            load(table, (LARGEST_MOVE + heap - width) * lanes),
        )
        taken, rolling = taken | value, rolling * filled(table, _HASH) + value - old * oldest
        code = lowered(value * filled(table, de_bruijn), filled(table, bits - bits // 4))
        pack = shifted(pack, filled(table, bits // 4)) | code
        store(table, (packs + heap) * lanes, pack)
        store(table, (hashes + heap) * lanes, rolling)
    for heap in range(width - 1, heaps - 1):
        copy = larger(copy, equal(load(table, (hashes + heap) * lanes), rolling) & number)
        number = number + one
    return copy, zero_lanes(taken + one)


@kernel
def _values(
    masks: Integers,
    waiting: Integers,
    width: int,
    heaps: int,
    table: Table,
    back: Integers,
    de_bruijn: int,
    preperiods: Integers,
    periods: Integers,
) -> int:
    """The table's rows: negative heaps, which are 0; 2^value; packs of the last four values; hashes; which
    lanes have each move; and spare ones.
    """
    (lanes, bits), left = shape(table), 0
    packs, owners, spare = LARGEST_MOVE + heaps, LARGEST_MOVE + 3 * heaps, 2 * LARGEST_MOVE + 3 * heaps
    oldest = filled(table, 1)
    for row in range(LARGEST_MOVE):
        store(table, row * lanes, filled(table, 0))
        oldest = oldest * filled(table, _HASH if row < width else 1)
    for block in range(0, len(waiting), lanes):
        count, union, shared = min(lanes, len(waiting) - block), 0, -1
        for lane in range(count):
            mask = masks[uint64(waiting[uint64(block + lane)])]
            for piece in range(LARGEST_MOVE // 16):
                table[uint64(spare + piece), lane] = mask >> 16 * piece
            union, shared = union | mask, shared & mask
        varied, moves = _list_moves(table, owners, spare, union, shared, back)
        _fill(table, heaps, owners, back, varied, moves)
        copy, full = _propose(table, heaps, width, oldest, de_bruijn)
        store(table, spare * lanes, copy)
        full &= (1 << count) - 1
        unsolved = zero_lanes(copy) & (1 << count) - 1 & ~full
        likely = (1 << count) - 1 ^ full ^ unsolved
        while full:
            preperiods[waiting[block + lowest_bit(full)]], full = _TOO_HIGH, full & full - 1
        while likely:
            lane, likely = lowest_bit(likely), likely & likely - 1
            game, end = uint64(waiting[uint64(block + lane)]), signed(table[uint64(spare), uint64(lane)])
            start = max(_last_change(table, packs, lane, end - 1, heaps - end, bits // 4) + 1, 0)
            if end - start >= width:
                preperiods[game], periods[game] = start, heaps - end
            else:
                unsolved |= 1 << lane
        left = _leave(waiting, left, block, unsolved)
    return left
