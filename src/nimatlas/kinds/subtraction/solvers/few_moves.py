"""Periods of many games of a few moves: one game in each lane of a vector, 64 heaps at a time.

The planes are those of `tables`, and a *row* holds a word of each lane's plane. Plane 1 is not stored, since
it is plane 0 moved on by min(S).

Why it is fast: games whose moves look back equally many words read the same rows, and differ only in their
shifts. All lanes advance by a *stretch* of rows. Then each sum of two moves is tried as a period of plane 0,
and a lane that is done starts the next game. Only a game that lasts is searched for another period.

Why it is exact: the last max(S) bits of the stored planes decide all later ones, if negative heaps lie in no
plane. These windows are compared in full. Each prime is taken out of a sum for as long as they still recur,
and the preperiod follows the last difference. If that is in a row that is no longer kept, the game is left.
"""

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
    load,
    lowered,
    shifted,
    store,
    without,
    zero_lanes,
)
from nimatlas.kinds.subtraction.solvers.tables import least_factors
from nimatlas.kinds.subtraction.solvers.windows import (
    SIEVED,
    Room,
    last_copy,
    lowest_bit,
    room_to_search,
    signed,
    zeros_above,
)
from nimatlas.solvers.decorators import kernel, part

Words = NDArray[np.uint64]
Integers = NDArray[np.int64]
Reaches = tuple[int, ...]  # how many whole words each move looks back

LARGEST_MOVE = 2**14
_LANES = LANES[64]
_PATIENCE = 2**16  # rows, after which a game is left
_FIRST_SEARCH = 16  # windows
_STRETCHES = 6  # at least, between two returns to the first rows
_GAME, _ORIGIN, _DUE = range(3)  # of a lane: the row of its heap 0, and the age for its next search


def solve_each(sets: Integers, cap: int) -> tuple[Integers, Integers]:
    """Preperiods and periods under normal play, of sets with one largest move. A period of 0 is unsolved."""
    count, window = sets.shape[1], -(-int(sets[0, -1]) // 64)
    recent, found = 6 * window + 4, np.zeros((2, len(sets)), np.int64)
    planes = aligned((max(cap - 1, 1), 2 * _PATIENCE + (_STRETCHES + 3) * recent, _LANES), uint64)
    work = planes, aligned((3 * count, _LANES), uint64), np.empty((3, _LANES), np.int64), room_to_search()
    factors = least_factors(2 * LARGEST_MOVE)
    for games in _alike(sets):
        moves = sets[games[0]].tolist()
        is_usual = count == 3 and moves[0] + moves[1] != moves[2]  # Ward's conjecture says that a sum will do
        kept, search = (recent, _PATIENCE) if is_usual else (recent + _PATIENCE, _FIRST_SEARCH * window)
        reaches = tuple(move // 64 for move in moves)
        _solve_alike(*work, factors, reaches, sets, games, cap, kept, search, found[0], found[1])
    return found[0], found[1]


def _alike(sets: Integers) -> list[Integers]:
    """The rows, in groups with equal reaches. Small moves take more rounds, and so come together, last."""
    keys = np.empty(len(sets), np.int64)
    _keys(sets, keys)
    keys -= keys.min() // 8 * 8
    order = np.argsort(keys.astype(np.min_scalar_type(keys.max())), kind="stable")
    return np.split(order, np.flatnonzero(np.diff(keys[order] >> 3)) + 1)


@kernel
def _keys(sets: Integers, keys: Integers) -> None:
    for game in range(len(sets)):
        key, words = 0, (sets[game, -1] >> 6) + 1
        for k in range(sets.shape[1] - 2, -1, -1):
            key = key * words + (sets[game, k] >> 6)
        key = 2 * key + (sets[game, 0] + sets[game, 1] == sets[game, 2] and sets.shape[1] == 3)
        keys[game] = 8 * key + max(zeros_above(uint64(sets[game, 0])) - 57, 0)


@part
def _back(planes: Words, at: int, moves: Words, reaches: Reaches, k: int) -> Vector:
    """The bits that lie the k-th move before those of the row at this index."""
    at, up = at - reaches[k] * _LANES, (len(reaches) + 2 * k) * _LANES
    return shifted(load(planes, at), load(moves, up)) | lowered(
        load(planes, at - _LANES), load(moves, up + _LANES)
    )


@part
def _spread(free: Vector, move: Vector, least: int) -> Vector:
    """As in `tables`. No lane's move is below `least`."""
    kept = chain = free
    while least < 64:
        kept = kept ^ (chain & shifted(kept, move))
        chain = chain & shifted(chain, move)
        move, least = move + move, 2 * least
    return kept


@part
def _word(
    planes: Words, at: int, undecided: Vector, moves: Words, reaches: Reaches, least: int, rounds: int
) -> Vector:
    """Fill one row of a plane: the undecided heaps with no option in it."""
    free, zero = undecided, filled(planes, 0)
    if not reaches[0]:
        store(planes, at, zero)
    for k in range(len(reaches)):
        free = without(free, _back(planes, at, moves, reaches, k))
    found = _spread(free, load(moves, 0), least)
    for _ in range(rounds):
        struck = zero
        for k in range(1, len(reaches)):
            struck = struck | shifted(found, load(moves, k * _LANES))
        found = _spread(without(free, struck), load(moves, 0), least)
    store(planes, at, found)
    return found


@part
def _extend(
    planes: Words, start: int, stop: int, moves: Words, reaches: Reaches, least: int, rounds: int
) -> None:
    size, every = planes.shape[1] * _LANES, filled(planes, -1)
    for row in range(start, stop):
        at = row * _LANES
        undecided = without(every, _word(planes, at, every, moves, reaches, least, rounds))
        if len(planes) > 1:
            undecided = without(undecided, _back(planes, at, moves, reaches, 0))
            for plane in range(1, len(planes)):
                found = _word(planes, at + plane * size, undecided, moves, reaches, least, rounds)
                undecided = without(undecided, found)


@part
def _recurring(planes: Words, end: int, width: int, lag: Vector, reach: int) -> int:
    """The lanes whose last window of plane 0 is the one a lag before. That is `reach` words, or one more."""
    near = equal(lag & filled(planes, -64), filled(planes, 64 * reach))
    up = lag & filled(planes, 63)
    down = filled(planes, 64) - up
    at, back = (end - (width + 63) // 64) * _LANES, reach * _LANES
    low = chosen(near, load(planes, at - back - _LANES), load(planes, at - back - 2 * _LANES))
    high = chosen(near, load(planes, at - back), load(planes, at - back - _LANES))
    differs = ((shifted(high, up) | lowered(low, down)) ^ load(planes, at)) & filled(
        planes, -1 << (-width & 63)
    )
    for _ in range((width - 1) // 64):
        at += _LANES
        low, high = high, chosen(near, load(planes, at - back), load(planes, at - back - _LANES))
        differs = differs | (shifted(high, up) | lowered(low, down)) ^ load(planes, at)
    return zero_lanes(differs)


@part
def _last_difference(planes: Words, plane: int, lane: int, end: int, lag: int, first: int) -> int:
    """The last bit before the row `end` that is not the one a lag before, if it is at least `first`."""
    p, j, reach, shift = uint64(plane), uint64(lane), lag >> 6, uint64(lag & 63)
    high = planes[p, uint64(end - 1 - reach), j]
    for row in range(end - 1, (first >> 6) - 1, -1):
        low = planes[p, uint64(row - reach - 1), j]
        differs = planes[p, uint64(row), j] ^ (high << shift | low >> uint64(1) >> (uint64(63) - shift))
        if differs:
            return max(64 * row + 63 - zeros_above(differs), first - 1)
        high = low
    return first - 1


@part
def _least_period(
    planes: Words, lane: int, end: int, width: int, period: int, factors: NDArray[np.uint16]
) -> int:
    rest, window = np.uint32(period), 64 * end - width
    while rest > 1:
        prime = np.uint32(factors[rest])
        rest, shorter, plane = np.uint32(rest // prime), signed(np.uint32(period) // prime), 0
        while plane < len(planes) and _last_difference(planes, plane, lane, end, shorter, window) < window:
            plane += 1
        period = shorter if plane == len(planes) else period
    return period


@part
def _start(planes: Words, lane: int, end: int, origin: int, width: int, delay: int, lag: int) -> int:
    """The first heap from which the lag is a period, or -1 if the rows do not show one.

    Heap 0 is in the row `origin`, and the last window of plane 0 recurs. Plane 1 has each difference of
    plane 0, `delay` heaps later.
    """
    window, zero, oldest = 64 * end - width, 64 * origin + lag, 128 + lag
    last = _last_difference(planes, 0, lane, end - width // 64, lag, max(zero - delay, oldest))
    known, last = last >= oldest or zero - delay >= oldest, last + delay
    for plane in range(1, len(planes)):
        other = _last_difference(planes, plane, lane, end, lag, max(min(last + 1, window), oldest))
        if other >= window:
            return -1
        last = max(last, other)
    return max(last + 1 - zero, 0) if known else -1


@part
def _rewind(planes: Words, lanes: Integers, end: int, needed: int) -> None:
    """Move the last rows to the start."""
    for plane in range(len(planes)):
        first = plane * planes.shape[1]
        for row in range(first, first + needed):
            store(planes, row * _LANES, load(planes, (row + end - needed) * _LANES))
    for lane in range(_LANES):
        lanes[_ORIGIN, lane] -= end - needed


@part
def _advance(planes: Words, start: int, stop: int, moves: Words, reaches: Reaches) -> None:
    """After the rows of the moves come, for each, the shifts of the two words that it reads."""
    for k in range(len(reaches)):
        up, at = load(moves, k * _LANES) & filled(moves, 63), (len(reaches) + 2 * k) * _LANES
        store(moves, at, up)
        store(moves, at + _LANES, filled(moves, 64) - up)
    if reaches[0]:
        _extend(planes, start, stop, moves, reaches, 64, 0)
    else:
        least, second = 64, 64
        for lane in range(_LANES):
            least, second = min(least, signed(moves[0, lane])), min(second, signed(moves[1, lane]))
        _extend(planes, start, stop, moves, reaches, least, 63 // second)


@kernel
def _solve_alike(
    planes: Words,
    moves: Words,
    lanes: Integers,
    room: Room,
    factors: NDArray[np.uint16],
    reaches: Reaches,
    sets: Integers,
    games: Integers,
    cap: int,
    kept: int,
    search: int,
    preperiods: Integers,
    periods: Integers,
) -> None:
    """At most `kept` rows outlast a return to the first. `busy` and its like have a bit for each lane."""
    count, width = len(reaches), sets[games[0], -1]
    window = (width + 63) // 64
    stretch = min((2 * width + 63) // 64 + reaches[-2] + 1, 3 * window)  # holds a window and any sum
    end, waiting, busy = window + 2, 0, 0
    for k in range(count):
        store(moves, k * _LANES, filled(moves, sets[games[0], k]))
    while busy or waiting < len(games):
        free, oldest, due = busy ^ (1 << _LANES) - 1, end, 0
        while free and waiting < len(games):
            lane, game = lowest_bit(free), games[waiting]
            free, busy, waiting = free & free - 1, busy | 1 << lane, waiting + 1
            lanes[_GAME, lane], lanes[_ORIGIN, lane], lanes[_DUE, lane] = game, end, search
            for k in range(count):
                moves[k, lane] = sets[uint64(game), k]
            for plane in range(len(planes)):
                for row in range(end - window, end):
                    planes[uint64(plane), uint64(row), uint64(lane)] = 0
        for lane in range(_LANES):
            oldest = min(oldest, lanes[_ORIGIN, lane] if busy >> lane & 1 else end)
            due |= (end + stretch - lanes[_ORIGIN, lane] >= lanes[_DUE, lane]) << lane
        needed = min(end - oldest + window + 2, kept)
        if end > 2 * needed + _STRETCHES * stretch:
            _rewind(planes, lanes, end, needed)
            end = needed
        _advance(planes, end, end + stretch, moves, reaches)
        end += stretch
        for high in range(count - 1, 0, -1):
            for low in range(high):
                sums = load(moves, low * _LANES) + load(moves, high * _LANES)
                likely = busy & _recurring(planes, end, width, sums, reaches[low] + reaches[high])
                while likely:
                    lane, likely = lowest_bit(likely), likely & likely - 1
                    game, lag = uint64(lanes[_GAME, lane]), signed(moves[low, lane] + moves[high, lane])
                    delay = signed(moves[0, lane]) * (cap > 1)
                    start = _start(planes, lane, end, lanes[_ORIGIN, lane], width, delay, lag)
                    if start >= 0:
                        period = _least_period(planes, lane, end, width, lag, factors)
                        preperiods[game], periods[game], busy = start, period, busy ^ 1 << lane
        due &= busy
        while due:
            lane, due = lowest_bit(due), due & due - 1
            origin, last = lanes[_ORIGIN, lane], 64 * end - max(width, SIEVED)
            copy = last_copy(planes[:, :, lane], 64 * max(origin, 2), last, max(width, SIEVED), room)
            delay = signed(moves[0, lane]) * (cap > 1)
            start = _start(planes, lane, end, origin, width, delay, last - copy) if copy >= 0 else -1
            if start >= 0:
                preperiods[lanes[_GAME, lane]], periods[lanes[_GAME, lane]] = start, last - copy
            busy ^= (start >= 0 or end - origin >= _PATIENCE) << lane
            lanes[_DUE, lane] = min(2 * (end - origin), _PATIENCE)
