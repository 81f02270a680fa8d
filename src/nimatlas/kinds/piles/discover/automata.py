"""Learn an automaton for the P-positions from a table.

A prefix is the leading digits of each pile. Its j-th *block* is the part of the table that j more digits
reach. Going breadth first, a prefix joins the first state whose blocks equal all of its blocks that the
table shows. If a new state is needed where the table shows no more, the box is too small. Blocks are
compared by hashes: a collision could only spoil a guess.

>>> a, b, c = np.indices((16, 16, 16))
>>> learn(NUMERATIONS["base-2"], a ^ b ^ c == 0).moves
((0, 1, 1, 0, 1, 0, 0, 1), (1, 1, 1, 1, 1, 1, 1, 1))
"""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nimatlas.algebra.automata import Automaton, Digits, Truths, columns
from nimatlas.algebra.numerations import NUMERATIONS, Numeration
from nimatlas.algebra.verdict import Undecided
from nimatlas.claims.automata import MOST_STATES, DigitAutomaton
from nimatlas.kinds.piles.discover.kernels import add_to_parents, step_to_children

Indices = NDArray[np.intp]

_MOST_TRANSITIONS = 60_000
_MOST_SYMBOLS = 256
_DEAD = -1


def learn(numeration: Numeration, is_p: Truths) -> DigitAutomaton | None:
    if not (sizes := sizes_of(numeration, piles := is_p.ndim, len(is_p))):
        return None
    hashes = _block_hashes(numeration, is_p, sizes)
    return learned(numeration, piles, sizes, hashes)


def sizes_of(numeration: Numeration, tracks: int, side: int) -> list[int]:
    """The places' weights up to the side of a cube. There are none if nothing can be learned from it."""
    sizes = [size for size in numeration.weights(40) if size <= side]
    return sizes if numeration.radix**tracks <= _MOST_SYMBOLS and len(sizes) >= 3 else []


def learned(
    numeration: Numeration, piles: int, sizes: list[int], hashes: Sequence[Any]
) -> DigitAutomaton | None:
    """`hashes[j][prefixes]` are those of the j-th blocks, and 0 for an empty one."""
    children, symbols = children_of(numeration, sizes[-1]), columns(numeration.radix, piles)
    origin = tuple(int(level[(0,) * piles]) for level in hashes)
    states, accepting = {origin[: k + 1]: 0 for k in range(len(origin))}, [bool(origin[0])]
    prefixes, rows = np.zeros((1, piles), np.intp), []  # the first of each state that the last digit found
    for shown in range(len(sizes) - 1, 0, -1):
        longer = children[prefixes[:, None], symbols].reshape(-1, piles)
        spelled = np.flatnonzero((longer >= 0).all(axis=1))
        blocks = np.array([level[tuple(longer[spelled].T)] for level in hashes[:shown]])
        alive, reached, new = blocks.any(axis=0), list[int](), list[int]()
        for seen in zip(*blocks[:, alive].tolist(), strict=True):
            if seen not in states:
                if shown == 1 or (len(accepting) + 1) * len(symbols) > _MOST_TRANSITIONS:
                    return None
                for k in range(shown):
                    states.setdefault(seen[: k + 1], len(accepting))
                accepting.append(bool(seen[0]))
                new.append(len(reached))
            reached.append(states[seen])
        rows.append(np.full(len(longer), _DEAD))
        rows[-1][spelled[alive]] = reached
        if not len(prefixes := longer[spelled[alive][new]]):
            break
    accepting.append(False)
    moves = np.concatenate([*rows, [_DEAD] * len(symbols)]).reshape(-1, len(symbols)) % len(accepting)
    moves[0, 0] = 0
    with suppress(Undecided):
        return record_of(Digits(numeration).automaton(list(map(str, range(piles))), moves, accepting))
    return None


def record_of(automaton: Automaton) -> DigitAutomaton:
    """Its tracks are the piles, in order."""
    if len(automaton) > MOST_STATES:
        raise Undecided(f"an automaton has more than {MOST_STATES:,} states")
    return DigitAutomaton(
        numeration=automaton.digits.numeration.name,
        moves=tuple(map(tuple, automaton.moves.tolist())),
        accepting=tuple(np.flatnonzero(automaton.accepting).tolist()),
    )


def table_of(automaton: DigitAutomaton, piles: int, side: int) -> Truths:
    """What the automaton says of a box."""
    numeration, moves = NUMERATIONS[automaton.numeration], np.array(automaton.moves, np.int32)
    parents, digits = np.nonzero(children_of(numeration, side) >= 0)
    shares = np.outer(numeration.radix ** np.arange(piles)[::-1], digits)

    def reached(side: int, named: NDArray[Any]) -> NDArray[Any]:
        """The state after each position, by the name that it has in this table of moves."""
        size = int(parents[side - 1]) + 1
        before = reached(size, moves) if size > 1 else np.zeros(1, np.int32)
        found = np.empty(side**piles, named.dtype)
        step_to_children(before, size, side, np.ascontiguousarray(parents), shares, named, found)
        return found

    return reached(side, np.isin(moves, automaton.accepting)).reshape((side,) * piles)


def accepts(automaton: DigitAutomaton, positions: Indices, side: int) -> Truths:
    """What the automaton says of some rows of piles below `side`."""
    numeration, moves = NUMERATIONS[automaton.numeration], np.array(automaton.moves, np.int32)
    parents, digits = np.nonzero(children_of(numeration, side) >= 0)
    places = numeration.radix ** np.arange(positions.shape[1])[::-1]

    def states(rows: Indices) -> NDArray[np.int32]:
        if not rows.any():
            return np.zeros(len(rows), np.int32)
        return np.asarray(moves[states(parents[rows]), digits[rows] @ places])

    return np.isin(states(positions), automaton.accepting)


@cache
def children_of(numeration: Numeration, side: int) -> Indices:
    """[number, digit]: the number with that digit appended, or -1 if that is misspelled or too large.

    Spellings are in the order of their numbers, so the children are numbered in turn.
    """
    children = np.full((side, numeration.radix), -1)
    last: list[int] = []  # each number's last digit
    for parent in range(side):
        full = parent and numeration.q and last[parent] == numeration.p
        count = min(1 if full else numeration.radix, side - len(last))
        children[parent, :count] = range(len(last), len(last) + count)
        last += range(count)
    return children


def _block_hashes(numeration: Numeration, is_p: Truths, sizes: list[int]) -> list[NDArray[np.uint64]]:
    """[j][prefix]: a hash of the block that j more digits reach. A block with no P-position has 0."""
    piles, random = is_p.ndim, np.random.default_rng(0)
    parents, digits = np.nonzero(children_of(numeration, sizes[-1]) >= 0)
    factors = random.integers(2**63, size=(piles, numeration.radix), dtype=np.uint64) * 2 + 1
    weights, parents = np.ascontiguousarray(factors[:, digits]), np.ascontiguousarray(parents)
    levels: list[NDArray[Any]] = [np.ascontiguousarray(is_p).view(np.uint8)]
    for side, size in pairwise(sizes[::-1]):
        levels.append(np.zeros((size,) * piles, np.uint64))
        add_to_parents(levels[-2].ravel(), len(levels[-2]), side, parents, weights, levels[-1].ravel(), size)
    return levels
