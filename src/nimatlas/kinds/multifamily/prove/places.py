"""The places of rows with a phase, as isl sets, and the symbols at any distance from them. See `phases`."""

from collections.abc import Iterator, Sequence

import islpy as isl

from nimatlas.algebra.merging import coalesced
from nimatlas.algebra.polyhedra import SET, affine_map, padded, polyhedron, union
from nimatlas.algebra.rows import Row, added, unit_row
from nimatlas.algebra.verdict import require
from nimatlas.kinds.multifamily.claims.certificate import Power, RegionPhases
from nimatlas.kinds.multifamily.prove.mixed_radix import MixedRadix, Number, minus
from nimatlas.kinds.multifamily.prove.words import bounds

_MOST_ROWS = 12  # between a place and one that it is compared with

Symbols = list[isl.Set]
"""For each symbol, the points that have it."""


class Places:
    """A point is (v, u, x): the coordinates, a phase, and the digits of a distance from that row's start."""

    def __init__(self, entry: RegionPhases, cap: int, where: isl.Set) -> None:
        self.entry, self._cap, self.count, self.region = entry, cap, where.dim(SET), where
        self.radix = MixedRadix(self.count + 1, [[entry.unit]] if entry.unit else [])
        self.phase, self.zero = unit_row(self.count), [(0,)] * self.radix.length
        self._ending = added(entry.modulus, entry.step, -1)  # the least phase whose row has the second length
        self._cells: list[tuple[isl.Set, Symbols]] = []  # of each row, once it is checked: all, and by symbol

    def fault(self, points: isl.Set, reason: str) -> None:
        """Reject the entry if there are such points. A search takes their v out of the region instead."""
        require((points & self.points).is_empty(), reason)

    @property
    def points(self) -> isl.Set:
        return padded(self.region, self.radix.size)

    def back(self, distance: Number, points: isl.Set) -> Symbols:
        """The symbols of the places that lie so far before these."""
        return self.symbols(self.phase, minus(self.radix.heap, distance), points)

    def symbols(self, phase: Row, heap: Number, points: isl.Set) -> Symbols:
        """For each symbol, the points at which it stands at this distance from the start of this row."""
        found: list[list[isl.Set]] = [[] for _ in range(self._cap + 1)]
        for part, to in self.located(phase, heap, points):
            for places, symbols in self._cells:
                if not (here := part & places.preimage_multi_aff(to)).is_empty():
                    for sets, cell in zip(found, symbols, strict=True):
                        sets.append(here & cell.preimage_multi_aff(to))
        return [union(self.radix.size, sets) for sets in found]

    def located(
        self, phase: Row, heap: Number, points: isl.Set, rows: int = _MOST_ROWS
    ) -> Iterator[tuple[isl.Set, isl.MultiAff]]:
        """Parts that make up the points, each with the map to a place that lies within its own row."""
        if points.is_empty():
            return
        if not rows:
            self.fault(points, "a move or a probe reaches across too many rows")
            return
        before = self.negative(heap, points)
        for part, length, earlier in self.turns(phase, before, backwards=True):
            yield from self.located(earlier, minus(heap, length, -1), part, rows - 1)
        for part, length, later in self.turns(phase, points - before):
            within = self.negative(minus(heap, length), part)
            for inside, digits in self.radix.carried(heap, within):
                yield inside, self.map_to(phase, digits)
            yield from self.located(later, minus(heap, length), part - within, rows - 1)

    def turns(
        self, phase: Row, points: isl.Set, backwards: bool = False
    ) -> Iterator[tuple[isl.Set, Number, Row]]:
        """The two parts, each with the next phase or the one before, and the earlier row's length."""
        entry, sign = self.entry, -1 if backwards else 1
        for length, change in zip(entry.lengths, (entry.step, added((), self._ending, -1)), strict=True):
            other = added(phase, change, sign)
            part = points & polyhedron(self.radix.size, bounds(other, ((0,), 1), (entry.modulus, 1)))
            if not part.is_empty():
                yield coalesced(part), length, other

    def spelled(self, word: Sequence[Power], start: Number, points: isl.Set) -> Symbols:
        """The places of a word that begins at `start`."""
        radix, found = self.radix, [list[isl.Set]() for _ in range(self._cap + 1)]
        for power in word:
            base, end = power.base, minus(start, extent(power), -1)
            places = self.between(start, end, points & self.points)
            if isinstance(base, int):
                found[base].append(places)
            else:
                for part, (_, offset) in radix.carried(minus(radix.heap, start), places):
                    for symbol, (length,) in base:
                        assert isinstance(symbol, int)
                        found[symbol].append(
                            part & polyhedron(radix.size, bounds(offset, ((0,), 1), (length, 1)))
                        )
                        offset = added(offset, length, -1)
            start = end
        return [coalesced(union(radix.size, sets)) for sets in found]

    def between(self, start: Number, end: Number, points: isl.Set) -> isl.Set:
        radix = self.radix
        below = self.negative(minus(radix.heap, end), points & radix.normal(radix.heap))
        return coalesced(below - self.negative(minus(radix.heap, start), below))

    def negative(self, number: Number, points: isl.Set) -> isl.Set:
        size, parts = self.radix.size, self.radix.carried(number, points)
        return coalesced(
            union(size, (part & polyhedron(size, [added((-1,), top, -1)]) for part, (top, *_) in parts))
        )

    def equal(self, row: Row, other: Row) -> isl.Set:
        return polyhedron(self.radix.size, [added(row, other, -1), added(other, row, -1)])

    def map_to(self, phase: Row, heap: Number) -> isl.MultiAff:
        return affine_map(self.radix.size, [*map(unit_row, range(self.count)), phase, *heap])


def extent(power: Power) -> Number:
    """Its number of heaps."""
    return power.exponent if isinstance(power.base, int) else (*power.exponent, (0,))
