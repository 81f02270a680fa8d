"""A true word in several parameters, laid out for a strategy: its cells, and the heaps that stand for all.

Let P be the period, and E the word's end. Any heap x may be *folded* to one that has its symbol and its
options' symbols: to min(x, s + (x - s) % P), where s = E - P. If the word has no preperiod, a move that wins
within the first period wins in each, so x % P will do.
"""

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import islpy as isl

from nimatlas.algebra.merging import coalesced
from nimatlas.algebra.multivariate import RING, MultiPolynomial
from nimatlas.algebra.polyhedra import affine_map, polyhedra, polyhedron
from nimatlas.algebra.rows import Row, added, unit_row
from nimatlas.algebra.verdict import Undecided
from nimatlas.kinds.multifamily.claims.certificate import RegionWord
from nimatlas.kinds.multifamily.prove.checker import Members
from nimatlas.kinds.multifamily.prove.explicit import TrueWord
from nimatlas.kinds.multifamily.prove.mixed_radix import Number, minus
from nimatlas.kinds.multifamily.prove.words import Lengths, bounds, cells_of


class Cell(NamedTuple):
    symbol: int
    rows: list[Row]  # each at least 0


class Layout:
    """Its points are (v, x), as in the word."""

    def __init__(self, members: Members, word: RegionWord, cap: int) -> None:
        system = members.system
        self.members, self.word, self.count = members, word, system.size
        self.where = system.points(word.when, system.space) & members.wide
        self.check = TrueWord(word, members.moves, cap, self.where)
        self.radix = radix = self.check.radix
        lattice = list(zip(word.sample, word.steps, strict=True))
        scaled = [added((start,), unit_row(k), step) for k, (start, step) in enumerate(lattice)]
        self.to_coordinates = affine_map(radix.size, [*scaled, *radix.heap])
        self.variables = [(v - start) / step for v, (start, step) in zip(RING.gens, lattice, strict=False)]
        self.variables += RING.gens[self.count : radix.size]
        self.end = [word.end, *[(0,)] * (radix.length - 1)]

    def value(self, number: Number) -> MultiPolynomial:
        return self.radix.value(number, self.variables)

    @cached_property
    def wraps(self) -> bool:
        """Whether the top digit only counts periods, all alike. The cells then do not bound it."""
        unit = [(1,), *[(0,)] * (self.radix.length - 1)]
        if len(self.word.runs) > 1 or not self.word.radices or any(map(any, minus(self.word.period, unit))):
            return False
        cells = cells_of(self.word.runs[0].then, self.radix.heap[1:], [])
        return not any(any(row[self.count + 1 : self.count + 2]) for _, rows in cells for row in rows)

    @cached_property
    def lengths(self) -> Lengths:
        return self.check.lengths()

    def require_true(self, known: bool = False) -> None:
        """Of every member that meets the word's condition. A `known` word is an accepted certificate's."""
        region = self.check.in_coordinates(self.check.region) if known else self.lengths.region
        if not self.members.within(self.where, region):
            raise Undecided("a word's condition holds for members that are not the word's")

    @cached_property
    def is_pure(self) -> bool:
        return self.wraps or bool(self.lengths.late.is_empty())

    @cached_property
    def cells(self) -> list[Cell]:
        top, *lower = self.radix.heap
        starts = [((0,), 1), *((run.start, run.over) for run in self.word.runs[1:]), (self.word.end, 1)]
        return [
            Cell(*cell)
            for run, ends in zip(self.word.runs, pairwise(starts), strict=True)
            for cell in cells_of(run.then, lower, [] if self.wraps else bounds(top, *ends))
        ]

    def below(self, limit: Number) -> isl.Set:
        """The heaps from 0 up to a normal number."""
        radix = self.radix
        heaps = radix.normal(radix.heap) & self.check.points & polyhedron(radix.size, radix.heap[:1])
        return coalesced(heaps & radix.before(radix.heap, limit))

    @cached_property
    def folded(self) -> isl.Set:
        """The heaps to which all others fold."""
        return self.below(self.word.period if self.is_pure else self.end)

    def back(self, distance: Number, points: isl.Set) -> Iterator[tuple[isl.Set, isl.MultiAff]]:
        """Parts of the points, each with the map to the heap that lies so far before."""
        for part, digits in self.radix.carried(minus(self.radix.heap, distance), points):
            yield part, affine_map(self.radix.size, [*map(unit_row, range(self.count)), *digits])

    @cached_property
    def losing(self) -> isl.Set:
        """Among the heaps below the end."""
        top = self.radix.heap[0]
        return polyhedra(self.radix.size, ([top, *rows] for symbol, rows in self.cells if not symbol))

    def winning(self, move: Number) -> isl.Set:
        """The folded heaps from which the move leads to a P-position."""
        found = polyhedra(self.radix.size, [])
        for part, to in self.back(move, self.folded):
            found |= part & self.losing.preimage_multi_aff(to)
        return coalesced(found)
