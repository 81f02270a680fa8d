"""The compiled loops of the guessers: over all atoms of a `sample`, and all cells of a table."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from nimatlas.solvers.decorators import kernel

Words = NDArray[np.uint64]
Counts = NDArray[np.int64]
Scores = NDArray[np.float64]


@kernel
def fill_slots(values: NDArray[np.int16], zero: Counts, slots: Words) -> None:
    """Each position sets its bit in the slot of its value, for each term."""
    for term in range(len(values)):
        for position in range(values.shape[1]):
            slot = np.uint64(zero[term] + values[term, position])
            slots[position >> 6, slot] |= np.uint64(1) << np.uint64(position & 63)


@kernel
def count(words: Words, chosen: Words, counts: Counts) -> None:
    """Add up the bits that each column shares with `chosen`. The compiler knows this sum as a popcount."""
    for row in range(len(chosen)):
        mask = chosen[row]
        if mask:
            for atom in range(len(counts)):
                x = words[row, atom] & mask
                x -= (x >> np.uint64(1)) & np.uint64(0x5555555555555555)
                pairs = np.uint64(0x3333333333333333)
                x = (x & pairs) + ((x >> np.uint64(2)) & pairs)
                x = (x + (x >> np.uint64(4))) & np.uint64(0x0F0F0F0F0F0F0F0F)
                counts[atom] += np.int64((x * np.uint64(0x0101010101010101)) >> np.uint64(56))


@kernel
def score(
    p: Counts,
    q: Counts,
    good: int,
    bad: int,
    spent: int,
    costs: Scores,
    discount: Scores,
    logs: Scores,
    scores: Scores,
) -> None:
    """Each atom keeps `p` of the `good` positions and `q` of the `bad`.

    If it keeps no bad one, `scores[0]` gets what it covers for its cost. Otherwise `scores[1]` gets its gain.
    """
    for atom in range(len(p)):
        scores[0, atom] = p[atom] / (spent + costs[atom]) * (q[atom] == 0)
    before, total = logs[good], logs[good + bad]
    for atom in range(len(p)):
        purity = logs[np.uint64(p[atom])] - logs[np.uint64(p[atom] + q[atom])]
        scores[1, atom] = p[atom] * (purity - before + total) * discount[atom] * (q[atom] > 0)


@kernel
def highest(scores: Scores, leaders: Counts) -> int:
    """Fills `leaders` with the places of the highest scores, the earlier of equal ones first.

    Returns how many there are. A score counts if it is positive, and above a third of the highest.
    """
    found, floor = 0, 1e-12
    for place in range(len(scores)):
        if scores[place] > floor:
            found = min(found + 1, len(leaders))
            at = found - 1
            while at and scores[leaders[at - 1]] < scores[place]:
                leaders[at], at = leaders[at - 1], at - 1
            leaders[at] = place
            floor = max(floor, scores[place] / 3, scores[leaders[-1]] if found == len(leaders) else 0.0)
    while found and scores[leaders[found - 1]] <= scores[leaders[0]] / 3:
        found -= 1
    return found


@kernel
def add_to_parents(
    hashes: NDArray[Any],
    stride: int,
    side: int,
    parents: NDArray[np.intp],
    weights: NDArray[np.uint64],
    sums: NDArray[np.uint64],
    size: int,
) -> None:
    """Add the hashes in the corner `side` of a cube of side `stride` to the `sums` in a cube of side `size`.

    Each is mixed, and multiplied by `weights[pile, number]` for each of its piles.
    """
    last = len(weights) - 1
    for row in range(side**last):
        left, source, target, near, far = row, 0, 0, stride, size
        weight = np.uint64(1)
        for pile in range(last - 1, -1, -1):
            left, prefix = left // side, left % side
            source, target = source + prefix * near, target + parents[prefix] * far
            near, far = near * stride, far * size
            weight *= weights[pile, prefix]
        line, above = hashes[source : source + side], sums[target : target + size]
        for number in range(side):
            if line[number]:
                held = np.uint64(line[number])
                mixed = held ^ (held >> np.uint64(29))
                above[np.uint64(parents[number])] += mixed * weight * weights[last, number]


@kernel
def step_to_children(
    states: NDArray[np.int32],
    size: int,
    side: int,
    parents: NDArray[np.intp],
    shares: Counts,
    moves: NDArray[Any],
    reached: NDArray[Any],
) -> None:
    """From an automaton's `states` on a cube of side `size`, read one more digit, for a cube of side `side`.

    The symbol is the sum of `shares[pile, number]` over the piles.
    """
    last = len(shares) - 1
    for row in range(side**last):
        left, source, symbol, stride = row, 0, 0, size
        for pile in range(last - 1, -1, -1):
            left, prefix = left // side, left % side
            source, symbol, stride = (
                source + parents[prefix] * stride,
                symbol + shares[pile, prefix],
                stride * size,
            )
        for number in range(side):
            state = np.uint64(states[np.uint64(source + parents[number])])
            reached[np.uint64(row * side + number)] = moves[state, np.uint64(symbol + shares[last, number])]
