"""Numbers whose digits are forms, and where a heap at a fixed distance lies in their mixed radix.

`units[l]` is one unit of digit l, written in the digits below it. The last digit is a constant below the
*grain*. A number is *normal* if the digits below each l are at least 0 and come before `units[l]` in
dictionary order; its top digit is any integer. Dictionary order is then the order of the integers.

A *block* of level l is the heaps that share the digits above l. As x runs through a block, x + offset runs
through a few other blocks, its *sources*. A `Plan` cuts the block's digit into zones, and says for each
which blocks of the next level are read, and how. It depends on the offsets and the units alone.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import pairwise
from operator import add, mul, sub
from typing import NamedTuple

from nimatlas.algebra.multivariate import RING, MultiPolynomial
from nimatlas.algebra.verdict import Budget, Undecided, require
from nimatlas.kinds.multifamily.prove.traces.forms import Forms

OWN = -1  # the source that is the block itself, as far as it is written
_MOST_CARRIES = 200
_MOST_READS, _PIECE_READS = 2_000_000, 10  # in the cells of a plan and those below it; what a piece counts as

Number = tuple[int, ...]
Rule = Callable[[Sequence[int]], int]
"""A heap's symbol, from the symbols at the offsets."""


class Piece(NamedTuple):
    """From the place `first` in a block up to the next piece, x reads a source at x + offset."""

    first: Number
    source: int
    offset: Number


Tracks = tuple[tuple[Piece, ...], ...]  # one for each offset


class Cells(dict[tuple[bytes, ...], bytes]):
    """A *cell* is a grain's symbols. For the cells that are read, this has the one that is written."""

    def __init__(self, rule: Rule, reads: tuple[tuple[tuple[int, int], ...], ...]) -> None:
        self._rule, self._reads = rule, reads  # for each heap and offset: a source, and a place in it

    def __missing__(self, sources: tuple[bytes, ...]) -> bytes:
        every = [*sources, cell := bytearray()]
        for reads in self._reads:
            cell.append(self._rule([every[source][place] for source, place in reads]))
        return self.setdefault(sources, bytes(cell))


_cells = lru_cache(maxsize=2000)(Cells)


class Zone(NamedTuple):
    end: int | None  # of the digit; the zone starts where the last one ends
    reads: tuple[tuple[int, int], ...]  # each source below: a source here, and the change of the digit
    below: "Plan | Cells"


@dataclass(frozen=True, eq=False)
class Plan:
    level: int
    begin: int
    zones: tuple[Zone, ...]


class Radix:
    def __init__(self, forms: Forms, grain: int) -> None:
        self.forms = forms
        self.units: list[Number] = [(grain * forms.one,)]
        self.sizes = [grain, 1]  # of each digit's unit, at the sample
        self._plans: dict[tuple[Rule, Tracks, Number], Plan | Cells] = {}
        self._room = Budget(_MOST_READS)
        self.normal, self.before = cache(self._normal), cache(self._before)  # their notes are made once

    def add_digit(self, unit: Number) -> None:
        """On top."""
        require(self.before(self.zero(unit), unit := self.normal(unit)), "a unit is not positive")
        self.units.insert(0, unit)
        self.sizes.insert(0, self.value(unit))

    def value(self, number: Number) -> int:
        """At the sample."""
        return sum(map(mul, map(self.forms.value, number), self.sizes[-len(number) :]))

    def zero(self, like: Number) -> Number:
        return (0,) * len(like)

    def _normal(self, number: Number) -> Number:
        """A shorter number stands for the lowest digits."""
        top, lower = self.forms.kept(number[0]), number[1:]
        if not lower:
            return (top,)
        unit = self.units[-len(lower)]
        for _ in range(_MOST_CARRIES):
            lower = self.normal(lower)
            carry = -1 if self.forms.less(lower[0], 0) else int(not self.before(lower, unit))
            if not carry:
                return top, *lower
            top, lower = top + carry * self.forms.one, tuple(map(sub if carry > 0 else add, lower, unit))
        raise Undecided("a sum of digits has too many carries")

    def plus(self, number: Number, other: Number) -> Number:
        return self.normal(tuple(map(add, number, other)))

    def minus(self, number: Number, other: Number) -> Number:
        return self.normal(tuple(map(sub, number, other)))

    def _before(self, number: Number, other: Number) -> bool:
        """For normal numbers. Where the lower digits' order is plain, it is not asked whether two tie."""
        less, one = self.forms.less, self.forms.one
        if len(number) == 1:
            return less(number[0], other[0])
        if not any((a - b) & self.forms.variable for a, b in zip(number[1:], other[1:], strict=True)):
            return less(number[0], other[0] + one * self.before(number[1:], other[1:]))
        if less(number[0], other[0]):
            return True
        return not less(other[0], number[0]) and self.before(number[1:], other[1:])

    def polynomial(self, number: Number) -> MultiPolynomial:
        total = RING.zero
        for place, digit in enumerate(number):
            if digit:
                below = len(number) - 1 - place
                total += self.forms.polynomial(digit) * (self.polynomial(self.units[-below]) if below else 1)
        return total

    def unnoted(self) -> "Radix":
        """The same radix, for work whose notes are thrown away."""
        other = Radix(Forms(self.forms.sample), 1)
        other.units, other.sizes = self.units, self.sizes
        return other

    def plan(self, rule: Rule, tracks: Tracks, begin: int, limit: Number | None) -> Plan:
        """For the heaps from the digit `begin` on, up to a limit if there is one."""
        level = len(self.units) + 1 - len(tracks[0][0].offset)
        zones, unit, digit = list[Zone](), self.units[level], begin
        if not level:
            self._room = Budget(_MOST_READS)
        while not limit or self.before((digit, *self.zero(unit)), limit):
            self._room.spend(_PIECE_READS * sum(map(len, tracks)))
            ends: list[int] = []
            reads: dict[tuple[int, int], int] = {}
            inner = self._within(digit, limit, ends) if limit else unit
            below = []
            for track in tracks:
                firsts = [*(self._within(digit, piece.first, ends) for piece in track), inner]
                spans = zip(track, pairwise(firsts), strict=True)
                below.append(
                    tuple(part for piece, span in spans for part in self._parts(piece, *span, inner, reads))
                )
            end = min(ends, default=None)
            zones.append(Zone(end, tuple(reads), self._below(rule, tuple(below), inner)))
            if end is None:
                break
            self.forms.note(*(other - end for other in ends))
            digit = end
        return Plan(level, begin, tuple(zones))

    def _within(self, digit: int, place: Number, ends: list[int]) -> Number:
        """A place, as seen from each block of a zone that starts at this digit. That may end the zone."""
        unit = self.units[-(len(place) - 1)]
        if not self.before((digit, *self.zero(unit)), place):
            return self.zero(unit)
        if self.forms.less(digit, place[0]):
            ends.append(place[0])
            return unit
        ends.append(digit + self.forms.one)
        return place[1:]

    def _parts(
        self, piece: Piece, low: Number, high: Number, limit: Number, reads: dict[tuple[int, int], int]
    ) -> list[Piece]:
        """The pieces of the next level, from `low` up to `high`: before a carry, and after it."""
        unit, parts = self.units[-len(low)], list[Piece]()
        if not (self.before(low, high) and self.before(low, limit)):
            return parts
        change, offset = piece.offset[0], piece.offset[1:]
        turn = self.minus(unit, offset)
        if early := self.before(low, turn):
            parts.append(Piece(low, self._source(piece.source, change, reads), offset))
        if not early or (self.before(turn, high) and self.before(turn, limit)):
            source = self._source(piece.source, change + self.forms.one, reads)
            parts.append(Piece(turn if early else low, source, self.minus(offset, unit)))
        return parts

    def _source(self, source: int, change: int, reads: dict[tuple[int, int], int]) -> int:
        """A block that reads itself does so backwards, so a change that is not negative is 0."""
        if source == OWN and not self.forms.less(change, 0):
            return OWN
        return reads.setdefault((source, change), len(reads))

    def _below(self, rule: Rule, tracks: Tracks, limit: Number) -> Plan | Cells:
        if (key := (rule, tracks, limit)) not in self._plans:
            self._plans[key] = self.plan(rule, tracks, 0, limit) if limit[1:] else self._cell(*key)
        return self._plans[key]

    def _cell(self, rule: Rule, tracks: Tracks, limit: Number) -> Cells:
        value = self.forms.value
        self._room.spend(len(tracks) * value(limit[0]))
        plain = [[(value(first[0]), source, value(offset[0])) for first, source, offset in t] for t in tracks]
        heaps = []
        for x in range(value(limit[0])):
            pieces = (next(piece for piece in reversed(track) if piece[0] <= x) for track in plain)
            heaps.append(tuple((source, x + offset) for _, source, offset in pieces))
        return _cells(rule, tuple(heaps))
