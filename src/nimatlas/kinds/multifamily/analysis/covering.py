"""Cover a family's members with traces.

What is left is kept as conjunctions. A piece is sampled away from its faces until a trace's region is
unbounded in as many directions as the piece. The region's tests then cut the piece, one after another, and
each leaves a new piece. Pieces with small members come first, and of those the wide ones: thin pieces are
the many, and wide ones far out may never end.
"""

import heapq
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial
from itertools import count, product, starmap
from math import prod
from typing import NamedTuple

import islpy as isl
import numpy as np
from numpy.typing import NDArray

from nimatlas.algebra.cells import passing
from nimatlas.algebra.lattices import Conjunction, multiples
from nimatlas.algebra.multivariate import RING, as_row, denominator, reduced, substitutions
from nimatlas.algebra.polyhedra import SET, contains, directions
from nimatlas.algebra.rows import added
from nimatlas.algebra.verdict import Budget, NotProved, Undecided
from nimatlas.kinds.multifamily.analysis.members import members_in, roomy_point
from nimatlas.kinds.multifamily.analysis.samples import LONGEST_TABLE, Layout, Sample
from nimatlas.kinds.multifamily.analysis.tracing import Tracing
from nimatlas.kinds.multifamily.claims.certificate import Form, Single, Trace, TraceLayout
from nimatlas.kinds.multifamily.prove.members import Members
from nimatlas.kinds.multifamily.prove.proofs import Proof, lengths_of, trace_result
from nimatlas.kinds.multifamily.rules import MultiFamily

_TRACE_STEPS = 25_000  # at most, for one trace
_TO_A_STEP = 16  # steps of a trace, that are worth one of the search
_REGION_STEPS = 60  # that stating, checking and attacking a region is worth
_HEAPS_A_STEP = 40_000  # of a sample's table
# Of a coordinate, and of a quotient. A small sample of a wide piece often lies where two events coincide.
_SPANS = ((400, 30), (700, 40), (250, 25), (80, 8), (30, 4), (120, 16))
_THIN_SPANS = ((200, 16), (400, 30), (80, 8), (300, 40), (30, 4), (120, 16))
_HABITS = 2  # tries, in which only a layout that has served is used
_LARGEST_SAMPLE = 120_000  # move, unless a piece has no smaller one
_WIDER = 5  # how much more a piece is worth for each further direction
_MOST_SINGLES, _MOST_IN_A_BOX = 12, 20_000  # members of a bounded piece, and points around them
_BATCH = 100  # regions, that are looked up together

Points = NDArray[np.int64]
_multiples = lru_cache(maxsize=10_000)(multiples)


class _Region(NamedTuple):
    trace: Trace
    tests: Conjunction
    directions: int


@dataclass(order=True)
class _Piece:
    rank: tuple[float, int]
    points: isl.Set = field(compare=False)
    directions: int = field(compare=False)
    marks: Points = field(compare=False)
    habit: Layout | None = field(compare=False)  # the layout of the region that left it
    hard: bool = field(compare=False)  # no roomy sample has a trace


class TraceSearch:
    """`marks` are small members."""

    def __init__(
        self, family: MultiFamily, members: Members, cap: int, marks: Points, budget: Budget
    ) -> None:
        self._family, self._members, self._cap = family, members, cap
        self._marks, self._budget = marks, budget
        self._chance, self._order, self._known = random.Random(0), count(), _Known()
        self._waiting: list[_Piece] = []
        self._habits = Counter[Layout]()
        self.stuck: list[isl.Set] = []

    @property
    def complete(self) -> bool:
        return not (self._waiting or self.stuck)

    def proofs(self, pieces: Sequence[isl.Set]) -> Iterator[Proof | None]:
        """The new proofs for each piece that is looked at, and then None."""
        used: set[Trace | Single] = set()
        for points in pieces:
            self._wait(points, self._marks[contains(points, self._marks)])
        while self._waiting:
            for entry in self._entries(heapq.heappop(self._waiting)):
                if entry not in used:
                    used.add(entry)
                    self._budget.steps -= _REGION_STEPS
                    yield Proof(entry, lengths_of(entry, self._members, self._cap))
            yield None

    def _entries(self, piece: _Piece) -> Sequence[Trace | Single]:
        """Those that cover the piece, or a part of it. The rest then waits."""
        if not piece.directions and (entries := self._one_by_one(piece.points)):
            return entries
        if not (region := self._widest(piece)):
            self.stuck.append(piece.points)
            return []
        self._cut(piece, region)
        return [region.trace]

    def _one_by_one(self, piece: isl.Set) -> list[Trace | Single]:
        """Nothing, unless the members are few and their tables short."""
        size, entries = piece.dim(SET), list[Trace | Single]()
        ends = [(piece.dim_min_val(k).to_python(), piece.dim_max_val(k).to_python() + 1) for k in range(size)]
        if prod(high - low for low, high in ends) > _MOST_IN_A_BOX:
            return []
        box = np.array(list(product(*starmap(range, ends))))
        if len(points := box[contains(piece & self._members.points, box)].tolist()) > _MOST_SINGLES:
            return []
        for point in map(tuple, points):
            if known := self._known.at(point):
                entries.append(known.trace)
            elif lengths := self._solved(point).lengths:
                entries.append(Single(point=point, preperiod=lengths.preperiod, period=lengths.period))
            else:
                return []
        return entries

    def _solved(self, point: tuple[int, ...]) -> Sample:
        sample = Sample(self._family, self._members, self._cap, point)
        self._budget.steps -= 10 + sum(sample.lengths or [LONGEST_TABLE]) // _HEAPS_A_STEP
        return sample

    def _wait(
        self, points: isl.Set, marks: Points, habit: Layout | None = None, hard: int | None = None
    ) -> None:
        """What is left of a hard piece is hard too, if it has as many directions."""
        if not points.is_empty() and self._members.some_in(points):
            unbounded = directions(points := points.remove_redundancies())
            rank = -(len(marks) or _WIDER**-4) * _WIDER**unbounded, next(self._order)
            heapq.heappush(self._waiting, _Piece(rank, points, unbounded, marks, habit, hard == unbounded))
            self._budget.steps -= 5

    def _cut(self, piece: _Piece, region: _Region) -> None:
        """Equalities and short rows go first: they leave whole slabs, for later regions to cut."""
        points, marks, tests, size = piece.points, piece.marks, region.tests, region.tests.size
        wait = partial(self._wait, habit=_layout(region), hard=piece.directions if piece.hard else None)
        for row, modulus in tests.congruences:
            if not points <= (own := _multiples(size, (row, modulus))):
                residues = (marks @ row[1:] + row[0]) % modulus
                for k in range(1, modulus):
                    other = _multiples(size, (added(row, (-k,)), modulus))
                    wait(points & other, marks[residues == k])
                points, marks = points & own, marks[residues == 0]
        for row in sorted(
            tests.rows, key=lambda r: (added((), r, -1) not in tests.rows, sum(map(bool, r[1:])))
        ):
            inside = marks @ row[1:] + row[0] >= 0
            wait(points & passing(added((-1,), row, -1), size), marks[~inside])
            points, marks = points & passing(row, size), marks[inside]

    def _widest(self, piece: _Piece) -> _Region | None:
        """If no roomy sample has a trace, one with a small member's quotients may: it has fewer rows."""
        best, within, ties = None, members_in(piece.points, self._members)[0], _ties(piece.points)
        tried: set[tuple[tuple[int, ...], Layout]] = set()
        spans = _SPANS if piece.directions > 1 else _THIN_SPANS
        for tries in range(len(_SPANS) * piece.hard, len(_SPANS) + 1):
            if at_a_mark := tries == len(_SPANS):
                if best or not len(piece.marks):
                    break
                piece.hard, within = True, piece.points
                for place in self._members.system.quotient_places:
                    within = within.fix_val(SET, place, isl.Val(int(piece.marks[0, place])))
                within, ties = members_in(within, self._members)[0], _ties(within)
            point = self._sample(within, spans[0 if at_a_mark else tries])
            known = self._known.at(point)
            for region in [known] if known else self._traced(point, ties, piece, tries >= _HABITS, tried):
                unbounded = piece.directions and directions(region.tests.points & piece.points)
                if unbounded == piece.directions or at_a_mark:
                    self._habits[_layout(region)] += 1
                    return region
                best = best if best and best[0] >= unbounded else (unbounded, region)
        return best[1] if best else None

    def _sample(self, points: isl.Set, spans: tuple[int, int]) -> tuple[int, ...]:
        system = self._members.system
        for less in (1, 2, 4, 8, 16):
            each = [spans[k in system.quotient_places] // less + 1 for k in range(system.size)]
            point = roomy_point(points, each, self._chance)
            if self._family.member(system.parameters_at(point)).moves[-1] <= _LARGEST_SAMPLE:
                break
        return point

    def _traced(
        self,
        point: tuple[int, ...],
        ties: tuple[Form, ...],
        piece: _Piece,
        thorough: bool,
        tried: set[tuple[tuple[int, ...], Layout]],
    ) -> Iterator[_Region]:
        if not (sample := self._solved(point)).lengths:
            return
        layouts = [*filter(None, [piece.habit]), *(layout for layout, _ in self._habits.most_common(1))]
        served = None  # once a grain has, only other rows may give a wider region
        for layout in sample.layouts() if thorough or not layouts else layouts:
            is_worse = served and (layout.grain != served or not layout.row)
            if is_worse or self._budget.steps <= 0 or (point, layout) in tried:
                continue
            tried.add((point, layout))
            steps, whole = Budget(_TRACE_STEPS), TraceLayout(sample=point, ties=ties, **layout._asdict())
            try:
                trace = Tracing(sample, whole, steps).trace()
                found = trace_result(trace, self._members, self._cap)
            except NotProved as fault:
                self._budget.steps -= _TRACE_STEPS // _TO_A_STEP // (1 if isinstance(fault, Undecided) else 8)
                continue
            self._budget.steps -= 30 + (_TRACE_STEPS - steps.steps + found.steps) // _TO_A_STEP
            served = layout.grain
            yield self._known.add(_Region(trace, found.region, directions(found.region.points)))


class _Known:
    """The regions so far, to look a point up in."""

    def __init__(self) -> None:
        self._regions: list[_Region] = []
        self._listed, self._owners = 0, np.zeros(0, np.int64)
        self._rows: Points | None = None  # the inequalities of the first `_listed`

    def add(self, region: _Region) -> _Region:
        self._regions.append(region)
        if len(fresh := self._regions[self._listed :]) == _BATCH:
            rows = np.array([row for each in fresh for row in each.tests.rows])
            owners = np.repeat(np.arange(_BATCH) + self._listed, [len(each.tests.rows) for each in fresh])
            self._rows = rows if self._rows is None else np.concatenate([self._rows, rows])
            self._owners, self._listed = np.concatenate([self._owners, owners]), len(self._regions)
        return region

    def at(self, point: Sequence[int]) -> _Region | None:
        """The widest that holds it."""
        open_ = np.ones(len(self._regions), bool)
        if self._rows is not None:
            open_[self._owners[self._rows @ (1, *point) < 0]] = False
        regions = (self._regions[k] for k in np.flatnonzero(open_))
        return max((r for r in regions if r.tests.holds(point)), key=lambda r: r.directions, default=None)


def _layout(region: _Region) -> Layout:
    return Layout(region.trace.layout.row, region.trace.layout.grain)


def _ties(piece: isl.Set) -> tuple[Form, ...]:
    size, known = piece.dim(SET), substitutions(piece)
    forms = (reduced(coordinate, known) for coordinate in RING.gens[: size * bool(known)])
    return tuple(Form(as_row(form, size), denominator(form)) for form in forms)
