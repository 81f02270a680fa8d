"""Cones for the commonest shapes of table among the small members that no region holds yet.

A table's *shape* is the symbols of its runs, up to the end of the first cycle. The members of one shape
mostly fill one cone, so shapes are taken by their number of members for the work that they cost. They are
counted in a sample that doubles, until it is all that is left.

Many small members lie on a face, where some run is empty. If the lengths just off the face continue theirs,
then the cone from there holds them too. So larger members near them are tried first.
"""

import heapq
import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain
from typing import NamedTuple

import islpy as isl
import numpy as np
from numpy.typing import NDArray

from nimatlas.algebra.polyhedra import directions, pieces_of, single
from nimatlas.algebra.rows import Row, value_at
from nimatlas.algebra.verdict import Budget, NotProved
from nimatlas.kinds.multifamily.claims.certificate import Cone
from nimatlas.kinds.multifamily.prove.cones import ConeCheck
from nimatlas.kinds.multifamily.prove.sieve import MOST_STEPS
from nimatlas.kinds.multifamily.rules import MultiFamily
from nimatlas.kinds.subtraction.solvers import tables as solver

_CONE_STEPS = 190  # that finding, stating and checking a cone is worth, whatever its size
_LOOKS_A_STEP = 400  # at a list of blocks. For each run or link, the sieve looks at every list
_SHAPES_A_STEP = 4
_CONE_RUNS = 500  # that take as long to sieve as all else takes for one cone
_FIRST_SAMPLE = 2000
_COMMON = 5  # members of one shape, in a sample that is not all that is left
_LONGEST_TABLE = 400  # times the largest move
_MOST_RUNS = MOST_STEPS // 10  # of a shape
_SUMMED = 8  # members, whose sum lies well inside their cone or their face
_NEAR_MOVE, _NEAR_TRIES, _NUDGE = 30_000, 4, 3  # a larger member's largest move; how far it is moved

Points = NDArray[np.int64]


class Found(NamedTuple):
    cone: Cone
    check: ConeCheck
    runs: int  # of its sample's shape


class _Shape(NamedTuple):
    runs: bytes
    preperiod: int
    period: int


class ConeSearch:
    """`members` has a row of the parameters' values for each small member, in a random order. Samples
    are taken from `where`, which holds them, and only members of the family."""

    def __init__(
        self, family: MultiFamily, cap: int, where: isl.Set, members: Points, budget: Budget
    ) -> None:
        self._moves, self._cap, self._where, self._budget = family.moves, cap, where, budget
        self._members, self._matrix = members, np.array(family.moves)
        self._is_left = np.ones(len(members), bool)
        self._places = np.arange(len(members))  # of the members that are left, and of a few that are not
        self._columns = np.ascontiguousarray(members.T)  # at those places
        self._struck = 0  # at least as many as those few
        self._shapes: dict[int, _Shape] = {}
        self._interned: dict[bytes, bytes] = {}
        self._chance = random.Random(0)

    @property
    def left(self) -> Points:
        """The members that are in no cone so far."""
        return self._members[self._is_left]

    def cones(self) -> Iterator[Found]:
        size, is_all = _FIRST_SAMPLE, False
        while not is_all and self._budget.steps > 0:
            is_all = size >= len(left := np.flatnonzero(self._is_left))
            yield from self._commonest(left[:size], 1 if is_all else _COMMON)
            size *= 2

    def _commonest(self, sample: Points, fewest: int) -> Iterator[Found]:
        groups: dict[bytes, list[int]] = defaultdict(list)
        if fresh := [place for place in sample.tolist() if place not in self._shapes]:
            self._add_shapes(np.array(fresh))
        for place in sample.tolist():
            groups[self._shapes[place].runs].append(place)
        waiting = [
            (-len(places) / (_CONE_RUNS + len(shape)), places[0], len(shape), np.array(places))
            for shape, places in groups.items()
            if shape and len(places) >= fewest
        ]
        heapq.heapify(waiting)
        while waiting and self._budget.steps > 0:
            _, first, runs, places = heapq.heappop(waiting)
            if self._is_left[places].all():
                if not (found := self._cone_for(places, runs)):
                    continue
                self._strike(found.check.rows)
                yield found
            if len(places := places[self._is_left[places]]) >= fewest:
                heapq.heappush(waiting, (-len(places) / (_CONE_RUNS + runs), first, runs, places))

    def _add_shapes(self, places: Points) -> None:
        """A shape is empty if its runs are too many."""
        games = np.insert(self._members[places], 0, 1, axis=1) @ self._matrix.T
        self._budget.steps -= len(places) // _SHAPES_A_STEP
        found = solver.solve_each(games, self._cap, _LONGEST_TABLE * int(games.max()))
        for place, preperiod, period, *moves in np.column_stack([places, *found, games]).tolist():
            table = solver.symbols(moves, self._cap, preperiod + period if period else 1)
            runs = table[:-1][table[1:] != table[:-1]].astype(np.uint8).tobytes()
            shape = runs if len(runs) < _MOST_RUNS else b""
            self._shapes[place] = _Shape(self._interned.setdefault(shape, shape), preperiod, period)

    def _cone_for(self, places: Points, runs: int) -> Found | None:
        """A cone that holds most of these members, or else one that holds the largest."""
        columns, lists = self._members[places].T, len(self._moves) + self._cap
        largest = int(places[columns.sum(axis=0).argmax()])
        _, preperiod, period = self._shapes[largest]
        own = Cone(sample=tuple(self._members[largest].tolist()), preperiod=preperiod, period=period)
        for cone in chain(self._larger(places[:_SUMMED].tolist()), [own]):
            sieving = Budget(MOST_STEPS)
            with suppress(NotProved):
                try:
                    check = ConeCheck(cone, self._moves, self._cap, sieving)
                finally:
                    self._budget.steps -= (MOST_STEPS - sieving.steps) * lists // _LOOKS_A_STEP
                if cone is own or 2 * len(_inside(check.rows, columns)) > len(places):
                    self._budget.steps -= _CONE_STEPS
                    return Found(cone, check, runs)
        return None

    def _larger(self, places: list[int]) -> Iterator[Cone]:
        """Members whose moves and lengths are about a multiple of the sum of these members'. The last one
        is not nudged, so it stays on their face."""
        total = np.sum([self._moves_at(self._members[place].tolist()) for place in places], axis=0)
        times = -(-_NEAR_MOVE // int(total[-1]))
        aims = (times * np.sum([self._shapes[place][1:] for place in places], axis=0)).tolist()
        nearest = np.linalg.lstsq(self._matrix[:, 1:], times * total - self._matrix[:, 0])[0]
        for nudge in [*[_NUDGE] * _NEAR_TRIES, 0]:
            sample = tuple(round(value) + self._chance.randint(-nudge, nudge) for value in nearest.tolist())
            if single(sample) <= self._where:
                moves = self._moves_at(sample)
                lengths = solver.periodicity(moves, self._cap, budget=3 * (sum(aims) + 2 * moves[-1]))
                if lengths and all(4 * abs(a - b) < moves[0] for a, b in zip(lengths, aims, strict=True)):
                    yield Cone(sample=sample, preperiod=lengths.preperiod, period=lengths.period)

    def _strike(self, rows: Sequence[Row]) -> None:
        inside = _inside(rows, self._columns)
        self._is_left[self._places[inside]] = False
        self._struck += len(inside)
        if 8 * self._struck > len(self._places):
            kept = np.flatnonzero(self._is_left[self._places])
            self._places, self._columns, self._struck = self._places[kept], self._columns.take(kept, 1), 0

    def _moves_at(self, values: Sequence[int]) -> list[int]:
        return [value_at(move, values) for move in self._moves]


def scales(family: MultiFamily, where: isl.Set, members: Points) -> bool:
    """Whether no sum or difference of moves is a constant other than 0, so that no run need be short."""
    moves = np.insert(members[:_FIRST_SAMPLE], 0, 1, axis=1) @ np.array(family.moves).T
    return bool(np.linalg.matrix_rank(moves) <= max(map(directions, pieces_of(where))))


def _inside(rows: Sequence[Row], columns: Points) -> Points:
    """The places of the columns at which every row is at least 0. The last rows tend to cut most."""
    places = np.arange(columns.shape[1])
    for constant, *slopes in reversed(rows):
        kept = np.flatnonzero(sum(map(np.multiply, slopes, columns)) >= -constant)
        if len(kept) < len(places):
            places, columns = places[kept], columns.take(kept, 1)
    return places
