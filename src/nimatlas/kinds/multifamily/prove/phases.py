"""The checker for rows with a phase: on the whole region they are the sequence, with least lengths.

A *place* is a phase u with 0 <= u < m, and a heap's distance from the start of that phase's row. The row
after u has the phase (u + d) % m, so each place has one place at any distance before or after it. For a
bounded number of rows that is Presburger, however long the phase takes to return. Let B be the rows that
follow one another, without end in either direction, through the first row.

1. Rows. No exponent is negative, a loop's pass is one unit long, and a row is as long as `lengths` says.
   So each place has exactly one symbol.
2. Recurrence. It holds at every place, and so in B. With the prefix in place of all that comes before the
   first row, it holds up to the largest move into the rows. So the sequence is the prefix and then B.
3. Period. With g = gcd(m, d), the phase takes each value of one class modulo g, and returns after m/g rows.
   Of those, d/g have u + d >= m. So with the lengths R and S, ((m - d)*R + d*S)/g is a period of B.
4. Preperiod. It is 0, or one more than the last heap of the prefix that differs from B.
5. Least period. A period leads from the first row's start to a place that has the same symbol at each
   probe's distance. No other place has, so the period is made of whole rows, after which the phase is back.

The outcomes of {a,b,a+b} rotate if 2a < b < 3a. At b = 3a + 1 the rows are wrong:

>>> import nimatlas
>>> [phases] = nimatlas.solve("a,b,a+b", given="2*a < b < 3*a").certificate.phases
>>> a, b = RING.gens[:2]
>>> PhaseCheck(phases, [a, b, a + b], 1, isl.Set("{ [a, b] : 0 < 2a < b < 3a }")).lengths().period
-2*v0**2 + 3*v0*v1
>>> wider = isl.Set("{ [a, b] : 0 < 2a < b <= 3a + 1 }")
>>> PhaseCheck(phases, [a, b, a + b], 1, wider).lengths()  # doctest: +ELLIPSIS
Traceback (most recent call last):
nimatlas.algebra.verdict.Rejected: ...
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import islpy as isl

from nimatlas.algebra.merging import coalesced
from nimatlas.algebra.multivariate import RING, MultiPolynomial, of_row
from nimatlas.algebra.polyhedra import SET, polyhedron, shadow, union
from nimatlas.algebra.rows import Row, added
from nimatlas.algebra.verdict import require
from nimatlas.kinds.multifamily.claims.certificate import Power, RegionPhases
from nimatlas.kinds.multifamily.prove.mixed_radix import Number, minus
from nimatlas.kinds.multifamily.prove.places import Places, Symbols, extent
from nimatlas.kinds.multifamily.prove.words import Lengths, bounds

MOST_POWERS = 600
MOST_PROBES = 60


class PhaseCheck(Places):
    """`where` holds only members of the family, whose moves are the increasing polynomials `moves`."""

    def __init__(
        self, entry: RegionPhases, moves: Sequence[MultiPolynomial], cap: int, where: isl.Set
    ) -> None:
        _require_shape(entry, where.dim(SET), cap)
        super().__init__(entry, cap, where)
        stated = [self.radix.value(move, RING.gens) for move in entry.moves]
        require(stated == list(moves), "the rows' moves are not the family's")

    def probes(self) -> Iterator[Number]:
        yield from self.entry.probes

    def lengths(self) -> Lengths:
        """Return only if the entry is right on all of `region`."""
        entry, radix = self.entry, self.radix
        self._check_rows()
        for places, symbols in self._cells:
            self._check_recurrence(symbols, [self.back(move, places & self.points) for move in entry.moves])
        late = self._check_start()
        self._check_least_period()
        late = coalesced((late & self.points).project_out(SET, self.count, 1))
        short, long, start = (radix.value(number, RING.gens) for number in (*entry.lengths, self.start))
        modulus, step = of_row(entry.modulus), of_row(entry.step)
        heap = radix.value(radix.heap, [*RING.gens[: self.count], RING.zero, *RING.gens[self.count :]])
        pure = self.region - shadow(late, self.count)
        period = (modulus - step) * short + step * long
        return Lengths(self.region, period, pure, late, heap - start + 1, (modulus, step))

    def _check_rows(self) -> None:
        entry, radix = self.entry, self.radix
        self._require_all(
            [added(entry.step, (-1,)), added(self._ending, (-1,))],
            "the step is not between 0 and the modulus",
        )
        self._require_all(
            bounds(entry.first, ((0,), 1), (entry.modulus, 1)), "the first phase is out of range"
        )
        self.fault(radix.sound().complement(), "the unit is not positive")
        ends = [((0,), 1), *((row.start, row.over) for row in entry.rows[1:]), (entry.modulus, 1)]
        for (low, over), (high, under) in pairwise(ends):
            self._require_all([added(added((), high, over), low, -under)], "the rows are out of order")
        for each in entry.lengths:
            self.fault(self.points - self.negative(minus(self.zero, each), self.points), "a row is empty")
        self._cells = []
        for row, pair in zip(entry.rows, pairwise(ends), strict=True):
            phases = polyhedron(radix.size, bounds(self.phase, *pair))
            total = self._length(row.word, phases)
            for points, length, _ in self.turns(self.phase, phases & self.points):
                for gap in (minus(total, length), minus(length, total)):
                    self.fault(self.negative(gap, points), "a row has the wrong length")
            symbols = self.spelled(row.word, self.zero, phases)
            self._cells.append((coalesced(union(radix.size, symbols)), symbols))

    def _check_recurrence(self, symbols: Symbols, options: Sequence[Symbols]) -> None:
        for symbol in range(self._cap):
            reach = union(self.radix.size, (each[symbol] for each in options))
            self.fault(symbols[symbol] & reach, "a heap has the symbol of one of its options")
            larger = union(self.radix.size, symbols[symbol + 1 :])
            self.fault((larger & self.points) - reach, "a heap has no option with some smaller symbol")

    def _check_start(self) -> isl.Set:
        """For each v that has one, the last place of the prefix at which the rows have another symbol."""
        entry, radix, size = self.entry, self.radix, self.radix.size
        first = self.equal(self.phase, entry.first)
        self.start = minus(self.zero, self._length(entry.prefix, first))
        prefix = self.spelled(entry.prefix, self.start, first)
        heaps = self.between(self.start, entry.moves[-1], first & self.points)
        early = self.negative(radix.heap, heaps)

        def back(distance: Number) -> Symbols:
            found: list[Symbols] = []
            for part, digits in radix.carried(minus(radix.heap, distance), heaps & self.points):
                before = part - polyhedron(size, digits[:1])
                found.append(
                    [before & cell.preimage_multi_aff(self.map_to(self.phase, digits)) for cell in prefix]
                )
                found.append(self.symbols(self.phase, digits, part - before))
            return [union(size, (each[symbol] for each in found)) for symbol in range(self._cap + 1)]

        self._check_recurrence(back(self.zero), [back(move) for move in entry.moves])
        rows = self.symbols(self.phase, radix.heap, early & self.points)
        differ = union(size, ((cell & self.points) - same for cell, same in zip(prefix, rows, strict=True)))
        by_v = isl.Map.from_range(differ).move_dims(isl.dim_type.in_, 0, SET, 0, self.count)
        return coalesced(by_v.lexmax()).wrap().flatten()

    def _check_least_period(self) -> None:
        """`rivals` are the places that no probe has yet told from the first row's start."""
        radix, first = self.radix, self.entry.first
        start = self.equal(self.phase, first)
        for digit in radix.heap:
            start &= self.equal(digit, (0,))
        self.rivals = union(radix.size, (places for places, _ in self._cells)) - start
        for probe in self.probes():
            there = self.symbols(first, probe, self.points)
            here = self.back(minus(self.zero, probe), self.rivals & self.points)
            self.rivals = coalesced(union(radix.size, map(isl.Set.intersect, here, there)))
        self.fault(self.rivals, "the probes leave a shorter period possible")

    def _length(self, word: Sequence[Power], points: isl.Set) -> Number:
        """Of a word, whose exponents and loops must be sound at these points."""
        total: Number = self.zero
        for power in word:
            if not isinstance(power.base, int):
                gap = added((), self.entry.unit or (), -1)
                for _, (length,) in power.base:
                    self.fault(points - polyhedron(self.radix.size, [length]), "an exponent is negative")
                    gap = added(gap, length)
                self.fault(points - self.equal(gap, (0,)), "a loop's pass is not one unit long")
            self.fault(self.negative(extent(power), points & self.points), "an exponent is negative")
            total = minus(total, extent(power), -1)
        return total

    def _require_all(self, rows: Sequence[Row], reason: str) -> None:
        self.fault(polyhedron(self.radix.size, rows).complement(), reason)


def _require_shape(entry: RegionPhases, coordinates: int, cap: int) -> None:
    digits = 2 if entry.unit else 1

    def powers(word: Sequence[Power], variables: int, in_loop: bool = False) -> int:
        for base, exponent in word:
            is_loop = not isinstance(base, int)
            require(not is_loop or (entry.unit and not in_loop), "a loop has no unit, or lies in another")
            require(not isinstance(base, int) or 0 <= base <= cap, "a symbol is out of range")
            require(len(exponent) == (1 if is_loop or in_loop else digits), "digits are missing")
            require(all(len(row) <= 1 + variables for row in exponent), "an exponent has too many variables")
        return sum(1 if isinstance(base, int) else 1 + powers(base, variables, True) for base, _ in word)

    numbers = [*entry.moves, *entry.lengths, *entry.probes]
    require(all(len(number) == digits for number in numbers), "digits are missing")
    forms = [entry.unit or (), entry.modulus, entry.step, entry.first, *(row.start for row in entry.rows)]
    forms += [row for number in numbers for row in number]
    require(all(len(row) <= 1 + coordinates for row in forms), "a number depends on the phase")
    require(entry.rows and all(row.over > 0 for row in entry.rows), "rows are missing, or start at no number")
    size = powers(entry.prefix, coordinates) + sum(
        1 + powers(row.word, coordinates + 1) for row in entry.rows
    )
    require(size <= MOST_POWERS and len(entry.probes) <= MOST_PROBES, "there are too many powers or probes")
