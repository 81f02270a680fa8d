"""Outcomes and nim-values of a pile game over a box, from its rules alone.

Moves only lower piles, so the box holds all its own options, and in C order they come first. The
sieve is fast because P-positions are rare: a position that nothing has marked is P, and only then
is any work done, to mark the positions that can move to it.
"""

import numpy as np
from numba import njit
from numpy.typing import NDArray

from nimatlas.games.piles import PileGame

Integers = NDArray[np.int64]


def losing(game: PileGame, largest: int, misere: bool) -> NDArray[np.bool_]:
    """Which positions with no pile above `largest` are P, with one axis for each pile."""
    return _sieve(np.array(game.rays), largest + 1, misere).reshape((largest + 1,) * game.piles)


def nim_values(game: PileGame, largest: int) -> Integers:
    return _values(np.array(game.rays), largest + 1).reshape((largest + 1,) * game.piles)


@njit(cache=True)
def _along(ray: Integers, cell: int, side: int, upward: bool) -> tuple[int, int]:
    """How many steps along a ray stay in the box, and how many cells one step is."""
    steps, stride, weight = side, 0, 1
    for taken in ray[::-1]:
        pile = cell // weight % side
        if taken:
            steps = min(steps, (side - 1 - pile if upward else pile) // taken)
        stride, weight = stride + taken * weight, weight * side
    return steps, stride


@njit(cache=True)
def _sieve(rays: Integers, side: int, misere: bool) -> NDArray[np.bool_]:
    lost = np.ones(side ** rays.shape[1], np.bool_)
    for cell in range(len(lost)):
        if lost[cell] and misere:
            lost[cell] = max([_along(ray, cell, side, False)[0] for ray in rays]) > 0
        if lost[cell]:
            for ray in rays:
                steps, stride = _along(ray, cell, side, True)
                lost[cell + stride : cell + stride * steps + 1 : stride] = False
    return lost


@njit(cache=True)
def _values(rays: Integers, side: int) -> Integers:
    values = np.zeros(side ** rays.shape[1], np.int64)
    last_seen_from = np.full(len(rays) * side + 1, -1)
    for cell in range(len(values)):
        for ray in rays:
            steps, stride = _along(ray, cell, side, False)
            for step in range(1, steps + 1):
                last_seen_from[values[cell - step * stride]] = cell
        while last_seen_from[values[cell]] == cell:
            values[cell] += 1
    return values
