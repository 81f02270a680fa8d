"""Outcomes on any directed graph, by backward propagation: each edge is looked at once.

Decided nodes wait in a queue, nearest to the end first. A node with an edge to a P-node is N. A node
whose last undecided option turns out N is P. A drawn end never joins the queue, so nothing that can
move to it is ever P. What is left undecided is a draw: by such an end, or by endless play.

>>> solved = solve(4, np.array([0, 1, 1, 2]), np.array([1, 0, 2, 3]), {}, misere=False)
>>> solved.outcomes, solved.distances.tolist(), solved.values.tolist()
(['draw', 'draw', 'N', 'P'], [-1, -1, 1, 0], [-1, -1, 1, 0])
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nimatlas.claims.terms import Outcome
from nimatlas.compiling import interpretable, jit

Integers = NDArray[np.int64]

_OUTCOMES: tuple[Outcome, ...] = ("P", "N", "draw")
_P, _N, _DRAW = range(3)


class Solved(NamedTuple):
    outcomes: list[Outcome]
    distances: Integers  # to the end, if the winner hurries and the loser stalls; -1 for a draw
    values: Integers  # nim-values; -1 under misère play, or if a cycle or an end that is not P can be reached


def solve(
    count: int, sources: Integers, targets: Integers, ends: Mapping[int, Outcome], misere: bool
) -> Solved:
    """The edges are in the order of their sources. `ends` overrides the convention at some ends."""
    degrees = np.bincount(sources, minlength=count)
    codes = np.where(degrees == 0, _N if misere else _P, _DRAW)
    codes[list(ends)] = [_OUTCOMES.index(outcome) for outcome in ends.values()]
    before = sources[np.argsort(targets, kind="stable")]
    firsts, entries = _firsts(degrees), _firsts(np.bincount(targets, minlength=count))
    values = np.full(count, -1) if misere else _values(codes, firsts, targets, entries, before)
    distances = _propagate(codes, degrees, entries, before)
    return Solved([_OUTCOMES[code] for code in codes.tolist()], distances, values)


def _firsts(counts: Integers) -> Integers:
    return np.concatenate([[0], np.cumsum(counts)])


@interpretable()
@jit(cache=True)
def _propagate(codes: Integers, undecided: Integers, entries: Integers, before: Integers) -> Integers:
    distances, queue, last = np.full(len(codes), -1), np.empty(len(codes), np.int64), 0
    for node in range(len(codes)):
        if codes[node] != _DRAW:
            distances[node], queue[last], last = 0, node, last + 1
    first = 0
    while first < last:
        node, first = queue[first], first + 1
        for edge in range(entries[node], entries[node + 1]):
            parent = before[edge]
            undecided[parent] -= 1
            if codes[parent] == _DRAW and (codes[node] == _P or undecided[parent] == 0):
                codes[parent] = _N if codes[node] == _P else _P
                distances[parent], queue[last], last = distances[node] + 1, parent, last + 1
    return distances


@interpretable()
@jit(cache=True)
def _values(
    codes: Integers, firsts: Integers, targets: Integers, entries: Integers, before: Integers
) -> Integers:
    """A node joins the queue once all its options have values."""
    count = len(codes)
    values, queue, last = np.full(count, -1), np.empty(count, np.int64), 0
    waiting, last_seen_from = np.empty(count, np.int64), np.full(count + 1, -1)
    for node in range(count):
        waiting[node] = firsts[node + 1] - firsts[node]
        if codes[node] == _P:
            queue[last], last = node, last + 1
    first = 0
    while first < last:
        node, first = queue[first], first + 1
        for edge in range(firsts[node], firsts[node + 1]):
            last_seen_from[values[targets[edge]]] = node
        values[node] = 0
        while last_seen_from[values[node]] == node:
            values[node] += 1
        for edge in range(entries[node], entries[node + 1]):
            waiting[before[edge]] -= 1
            if waiting[before[edge]] == 0:
                queue[last], last = before[edge], last + 1
    return values
