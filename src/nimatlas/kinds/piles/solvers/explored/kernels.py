"""The compiled loops behind `explored.positions`: a hash table of positions, and a walk that solves them."""

import numpy as np
from numpy.typing import NDArray

from nimatlas.compiling import interpretable, jit
from nimatlas.kinds.piles.solvers.nests import Integers

Numbers = NDArray[np.int32]

UNSOLVED, ON_THE_WAY = -1, -2  # in place of a nim-value


@interpretable(price=3, wraps=True)
@jit(cache=True)
def number(rows: Integers, slots: Numbers, positions: Integers, count: int, numbers: Numbers) -> int:
    """Fill in each row's place among the first `count` positions, adding it if new. Returns the new count.

    `slots` is an open hash table of those places, with -1 where it is empty. Both must have room.
    """
    mask = np.uint64(len(slots) - 1)
    for row in range(len(rows)):
        code = np.uint64(0)
        for pile in range(rows.shape[1]):
            code = (code + np.uint64(rows[row, pile])) * np.uint64(0x9E3779B97F4A7C15)
            code ^= code >> np.uint64(32)
        while True:
            place = slots[code & mask]
            if place < 0:
                place = slots[code & mask] = count
                positions[count] = rows[row]
                count += 1
            same = True
            for pile in range(rows.shape[1]):
                same &= positions[place, pile] == rows[row, pile]
            if same:
                break
            code += np.uint64(1)
        numbers[row] = place
    return count


@interpretable()
@jit(cache=True)
def grouped(sources: Numbers, count: int) -> tuple[Integers, Numbers]:
    """Where each source's moves start, and the moves in the order of their sources: a counting sort."""
    starts, order = np.zeros(count + 2, np.int64), np.empty(len(sources), np.int32)
    for source in sources:
        starts[source + 2] += 1
    starts = np.cumsum(starts)
    for move in range(len(sources)):
        order[starts[sources[move] + 1]] = move
        starts[sources[move] + 1] += 1
    return starts[:-1], order


@interpretable(price=3)
@jit(cache=True)
def solve(
    listed: Numbers,
    local: Numbers,
    starts: Integers,
    targets: Numbers,
    nim_values: Numbers,
    misere_p: NDArray[np.bool_],
) -> Numbers:
    """Solve the listed positions, depth first. Returns the positions of a cycle, if it meets one.

    The moves of `listed[k]` are the rows of `targets` from `starts[k]`, and `local` inverts `listed`. A
    row has the parts of a sum. Misère outcomes are right only if that is one part.
    """
    width, following = targets.shape[1], starts[:-1] * targets.shape[1]
    flat, path = targets.ravel(), np.empty(len(listed), np.int32)
    seen_from = np.full(np.max(starts[1:] - starts[:-1]) + 2, -1, np.int32)
    for root in listed:
        if nim_values[root] != UNSOLVED:
            continue
        path[0], nim_values[root], depth = root, ON_THE_WAY, 1
        while depth:
            at = local[path[depth - 1]]
            while following[at] < starts[at + 1] * width and nim_values[flat[following[at]]] >= 0:
                following[at] += 1
            if following[at] < starts[at + 1] * width:
                option = flat[following[at]]
                if nim_values[option] == ON_THE_WAY:
                    return path[np.argmax(path[:depth] == option) : depth]
                path[depth], nim_values[option], depth = option, ON_THE_WAY, depth + 1
                continue
            is_p, mex = starts[at] < starts[at + 1], 0
            for move in range(starts[at], starts[at + 1]):
                total = 0
                for part in range(width):
                    total ^= nim_values[targets[move, part]]
                if total < len(seen_from):
                    seen_from[total] = at
                is_p &= not misere_p[targets[move, 0]]
            while seen_from[mex] == at:
                mex += 1
            depth -= 1
            nim_values[path[depth]], misere_p[path[depth]] = mex, is_p
    return path[:0]
