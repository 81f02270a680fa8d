"""The checker for one word: on its whole region it is the sequence, and its period is the least.

The word gives *cells*: polyhedra of points (v, x), each with a symbol min(nim-value, cap), where x is a
heap below E, the heap whose top digit is `end`. Within a run of the top digit, the first run of each lower
digit has no lower end and the last no upper end, so every heap lies in some cell.

1. Recurrence. No heap of a cell with the symbol u < cap has an option in a cell with that symbol, and a
   heap of a cell with a larger symbol has one. By induction on the heap, each cell's symbol is true.
2. Period. With P the period and M the largest move, E >= M + P, and none of the last M heaps differs
   from the heap P before it. A symbol depends on M symbols, so P is a period from E - M - P on.
3. Preperiod. It is 0, or one more than the last heap that differs from the heap P after it.
4. Least period. If some d with 0 < d < P were a period, each z among the last M heaps would have the
   symbol of z - d. Each probe is such a z. It strikes out the d that fail, until none is left.

A symbol is looked up only in the runs that are near at the sample. That is a hint and no assumption:
the checker sees that the heap does lie in them, on the whole region.

If a < b <= 2a, the outcomes of {a,b} are P^a N^b for ever. Heap 2a is P once b > 2a, so the word fails:

>>> import nimatlas
>>> [word] = nimatlas.solve("a,b", given="b <= 2*a").certificate.words
>>> a, b = RING.gens[:2]
>>> WordCheck(word, [a, b], 1, isl.Set("{ [a, b] : 0 < a < b <= 2a }")).lengths().period == a + b
True
>>> WordCheck(word, [a, b], 1, isl.Set("{ [a, b] : 0 < a < b <= 2a + 1 }")).lengths()
Traceback (most recent call last):
nimatlas.algebra.verdict.Rejected: a heap has no option with some smaller symbol
"""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import islpy as isl

from nimatlas.algebra.merging import coalesced
from nimatlas.algebra.multivariate import RING, MultiPolynomial
from nimatlas.algebra.polyhedra import SET, affine_map, padded, polyhedra, polyhedron, shadow, union
from nimatlas.algebra.rows import Row, added, unit_row
from nimatlas.algebra.verdict import require
from nimatlas.kinds.multifamily.claims.certificate import RegionWord, Run
from nimatlas.kinds.multifamily.prove.mixed_radix import MixedRadix, Number, minus

MOST_CELLS = 5000
OPERATIONS = 30_000_000  # of isl, for one word
_MOST_PROBES = 100
_NEAR = 2  # runs, on each side of those that the sample needs

Moved = list[tuple[isl.Set, isl.MultiAff, int]]
"""Parts, each with its map from heaps to normal digits, and the top digit's change at v = 0."""


@dataclass(frozen=True)
class Lengths:
    """What a word proves, in the family's coordinates, under normal play."""

    region: isl.Set
    period: MultiPolynomial
    pure: isl.Set  # where the preperiod is 0
    late: isl.Set  # each other point of the region, followed by the digits of one heap
    preperiod: MultiPolynomial  # on `late`
    gcd_of: tuple[MultiPolynomial, ...] = ()  # if any, the period is `period` over the gcd of these forms

    @classmethod
    def plain(cls, region: isl.Set, preperiod: MultiPolynomial, period: MultiPolynomial) -> "Lengths":
        """For a preperiod that is the polynomial 0, or else is positive on all of the region."""
        nothing = union(region.dim(SET), [])
        return cls(region, period, *((nothing, region) if preperiod else (region, nothing)), preperiod)


class WordCheck:
    """`where` holds only members of the family, whose moves are the increasing polynomials `moves`."""

    def __init__(self, word: RegionWord, moves: Sequence[MultiPolynomial], cap: int, where: isl.Set) -> None:
        self._word, self._cap, self._count = word, cap, where.dim(SET)
        _require_shape(word, self._count, len(moves), cap)
        self.radix = radix = MixedRadix(self._count, word.radices)
        lattice = list(zip(word.sample, word.steps, strict=True))
        self._scaled = [added((start,), unit_row(k), step) for k, (start, step) in enumerate(lattice)]
        self._variables = [(v - start) / step for v, (start, step) in zip(RING.gens, lattice, strict=False)]
        self._variables += RING.gens[self._count : radix.size]
        stated = [radix.value(move, self._variables) for move in word.moves]
        require(stated == list(moves), "a word's moves are not the family's")
        self.region = where.preimage_multi_aff(affine_map(self._count, self._scaled))
        self._end = [word.end, *[(0,)] * (radix.length - 1)]
        self._starts = [((0,), 1), *((run.start, run.over) for run in word.runs[1:]), (word.end, 1)]
        self._hints = [start[0] // over for start, over in self._starts]
        self._from = [polyhedron(radix.size, bounds(radix.heap[0], start, None)) for start in self._starts]
        self._below = [points.complement() for points in self._from]

    def fault(self, points: isl.Set, reason: str) -> None:
        """Reject the word if there are such points. A search takes their v out of the region instead."""
        require((points & self.points).is_empty(), reason)

    def probes(self) -> Iterator[Number]:
        yield from self._word.probes

    @property
    def points(self) -> isl.Set:
        return padded(self.region, self.radix.size)

    def lengths(self) -> Lengths:
        """Return only if the word is right on all of `region`."""
        word, radix = self._word, self.radix
        for below, after in zip(self._below, self._from[1:], strict=False):
            self.fault(below & after, "the top digit's runs are out of order")
        self.fault(radix.sound().complement(), "a radix is not normal and positive")
        for number in (*word.moves, word.period):
            self.fault(radix.normal(number).complement(), "a move or the period is not normal")
        positive = radix.before([(0,)] * radix.length, word.period)
        self.fault(positive.complement(), "the period is not positive")
        self._heaps = coalesced(radix.normal(radix.heap) & self.points)
        self._check_recurrence()
        late = self._last_differences()
        self._check_least_period()
        late &= self.points
        period = radix.value(word.period, self._variables)
        return Lengths(
            self.in_coordinates(self.region),
            period,
            self.in_coordinates(self.region - shadow(late, self._count)),
            self.in_coordinates(late),
            radix.value(radix.heap, self._variables) - period + 1,
        )

    def in_coordinates(self, points: isl.Set) -> isl.Set:
        rows = [*self._scaled, *self.radix.heap][: points.dim(SET)]
        return coalesced(points.apply(isl.Map.from_multi_aff(affine_map(len(rows), rows))))

    def _check_recurrence(self) -> None:
        backs = [self._back(move, self._heaps) for move in self._word.moves]
        for run, cells in enumerate(self._cells):
            heaps = self._from[run] & self._below[run + 1] & self._heaps & self.points
            found = [self._symbols(heaps, back, run, run + 1) for back in backs]
            cells = [cell & heaps for cell in cells]
            for symbol in range(self._cap):
                reach = union(self.radix.size, (each[symbol] for each in found))
                self.fault(cells[symbol] & reach, "a heap has the symbol of one of its options")
                larger = union(self.radix.size, cells[symbol + 1 :])
                self.fault(larger - reach, "a heap has no option with some smaller symbol")

    def _last_differences(self) -> isl.Set:
        """For each v that has one, the last heap whose symbol is not that of the heap a period before."""
        size, back, found = self.radix.size, self._back(self._word.period, self._heaps), []
        unsettled = self.region
        a_period_on = self._heaps - self.radix.before(self.radix.heap, self._word.period)
        for run, cells in reversed(list(enumerate(self._cells))):
            heaps = self._from[run] & self._below[run + 1] & a_period_on
            heaps &= padded(unsettled & self.region, size)
            earlier = self._symbols(heaps, back, run, run + 1)
            differ = union(size, ((cell & heaps) - same for cell, same in zip(cells, earlier, strict=True)))
            if not differ.is_empty():
                by_v = isl.Map.from_range(differ).move_dims(isl.dim_type.in_, 0, SET, 0, self._count)
                found.append(coalesced(by_v.lexmax()).wrap().flatten())
                if (unsettled := coalesced(unsettled - shadow(differ, self._count))).is_empty():
                    break
        late = union(size, found)
        self.fault(late & self._window, "the last window does not repeat")
        self.fault(self._window - a_period_on, "the word is shorter than a period and the largest move")
        return late

    def _check_least_period(self) -> None:
        """A point (v, x) stands for the shift d = E - x."""
        radix, runs = self.radix, len(self._cells)
        self.shifts = self._last(self._word.period, strictly=True) & self.points
        first = bisect_right(self._hints, self._word.end[0] - self._word.period[0][0] - 2) - 1
        for probe in self.probes():
            at = self._map_to(probe)
            usable = self._window.preimage_multi_aff(at) & self.points
            shifts = self.shifts & usable
            moved = self._back(minus(self._end, probe), shifts)
            kept = [self.shifts - usable]
            for symbol, same in enumerate(self._symbols(shifts, moved, max(first, 0), runs)):
                kept.append(same & self._near_end[symbol].preimage_multi_aff(at))
            self.shifts = coalesced(union(radix.size, kept))
        self.fault(self.shifts, "the probes leave a shorter period possible")

    @cached_property
    def _near_end(self) -> list[isl.Set]:
        """The last window, by symbol."""
        every = [union(self.radix.size, cells) for cells in zip(*self._cells, strict=True)]
        return [coalesced(cell & self._window & self.points) for cell in every]

    @cached_property
    def _window(self) -> isl.Set:
        return self._last(self._word.moves[-1], strictly=False)

    def _last(self, length: Number, strictly: bool) -> isl.Set:
        """The normal x < E with E - x at most `length`, or less than it."""
        radix, parts = self.radix, []
        for part, first in radix.carried(minus(self._end, length), self.points):
            parts.append(
                part & radix.before(first, radix.heap) if strictly else part - radix.before(radix.heap, first)
            )
        return coalesced(union(radix.size, parts) & self._heaps & radix.before(radix.heap, self._end))

    def _back(self, distance: Number, points: isl.Set) -> Moved:
        parts = self.radix.carried(minus(self.radix.heap, distance), points)
        return [(part, self._map_to(digits), digits[0][0]) for part, digits in parts]

    def _map_to(self, heap: Number) -> isl.MultiAff:
        return affine_map(self.radix.size, [*map(unit_row, range(self._count)), *heap])

    def _symbols(self, points: isl.Set, heap: Moved, first: int, stop: int) -> list[isl.Set]:
        """For each symbol, the points at which `heap` has it. Their x lie near the runs first..stop."""
        size, found = self.radix.size, []
        for part, to, change in heap:
            if (here := part & points).is_empty():
                continue
            high = min(bisect_right(self._hints, self._hints[stop] + change) + _NEAR, len(self._cells))
            low = min(max(bisect_right(self._hints, self._hints[first] + change) - 1 - _NEAR, 0), high)
            missed = (self._from[0] & self._below[low]) | self._from[high]
            self.fault(here & missed.preimage_multi_aff(to), "a heap lies far from its place at the sample")
            runs = [
                self._cells[k]
                for k in range(low, high)
                if self.radix.length == 1
                or not here.is_disjoint((self._from[k] & self._below[k + 1]).preimage_multi_aff(to))
            ]
            near = [union(size, (cells[symbol] for cells in runs)) for symbol in range(self._cap + 1)]
            found.append([c if c.plain_is_empty() else here & c.preimage_multi_aff(to) for c in near])
        return [union(size, (each[symbol] for each in found)) for symbol in range(self._cap + 1)]

    @cached_property
    def _cells(self) -> list[list[isl.Set]]:
        """For each run of the top digit, its cells by symbol."""
        found = []
        for run, ends in zip(self._word.runs, pairwise(self._starts), strict=True):
            cells = list(cells_of(run.then, self.radix.heap[1:], bounds(self.radix.heap[0], *ends)))
            by_symbol = ([rows for symbol, rows in cells if symbol == u] for u in range(self._cap + 1))
            found.append([polyhedra(self.radix.size, each) for each in by_symbol])
        return found


def bounds(digit: Row, low: tuple[Row, int] | None, high: tuple[Row, int] | None) -> list[Row]:
    """Rows that say low <= digit < high, where each end is a row over a number."""
    rows = [added(added((), digit, low[1]), low[0], -1)] if low else []
    return rows + ([added(added(high[0], (-1,)), digit, -high[1])] if high else [])


def cells_of(then: int | Sequence[Run], digits: Number, rows: list[Row]) -> Iterator[tuple[int, list[Row]]]:
    if isinstance(then, int):
        yield then, rows
        return
    ends = [None, *((run.start, run.over) for run in then[1:]), None]
    for run, (low, high) in zip(then, pairwise(ends), strict=True):
        yield from cells_of(run.then, digits[1:], rows + bounds(digits[0], low, high))


def _require_shape(word: RegionWord, variables: int, moves: int, cap: int) -> None:
    length = len(word.radices) + 1

    def cells(then: int | Sequence[Run], place: int) -> int:
        if isinstance(then, int):
            require(0 <= then <= cap, "a symbol is out of range")
            return 1
        require(then and place < length, "runs are missing, or nested deeper than there are digits")
        positive = all(run.over > 0 for run in then)
        require(positive, "a run starts at a fraction that is not over a positive number")
        longest = max(len(run.start) for run in then)
        require(longest <= 1 + variables + place, "a run's start has a lower digit")
        return sum(cells(run.then, place + 1) for run in then)

    numbers = [*word.moves, word.period, *word.probes]
    require(len(word.sample) == len(word.steps) == variables, "a word has the wrong number of coordinates")
    require(all(step > 0 for step in word.steps), "a step is not positive")
    require(len(word.moves) == moves and all(len(n) == length for n in numbers), "digits are missing")
    require(list(map(len, word.radices)) == list(range(length - 1, 0, -1)), "a radix lacks digits")
    rows = [word.end, *(row for number in (*numbers, *word.radices) for row in number)]
    require(all(len(row) <= 1 + variables for row in rows), "a number depends on a heap's digits")
    require(cells(word.runs, 0) <= MOST_CELLS and len(word.probes) <= _MOST_PROBES, "a word is too large")
