"""The checker for a cone: from one sample, it finds a region on which two affine forms are the least lengths.

`sieve` lists each symbol's runs, and notes the inequalities under which they are right. This module adds
notes for the lengths, and the region is where all notes hold. T and P are read off the runs' ends, as forms
whose values at the sample are the cone's `preperiod` and `period`. M is the largest move.

1. Period. Each symbol is known below T + P + M. From some place on in its list of ends, the end 2n places
   later is P larger. The ends before those two places are at most T and T + P, and the last 2n ends are at
   least T + M. So the M heaps from T on have the symbols of those from T + P on, and P is a period from T.
2. Preperiod. T is 0, or else heap T - 1 and heap T - 1 + P lie one in a run and one in a gap of a symbol.
3. Least period. On the inside of each face of the notes' cone, the same runs and gaps are empty. Without
   them a symbol has a fixed number r of runs in a cycle. If P/k is a period for a prime k, then k divides
   each r, and each run or gap is as long as the one r/k runs later. So two such lengths must differ on all
   of the face's inside. Where none are seen to, a further note leaves the face out, or makes two differ.

Only 2 and 3 note strict inequalities, so a cone keeps most of its faces. For the nim-values of {a,b,c}:

>>> moves = [(0, 1, 0, 0), (0, 0, 1, 0), (0, 0, 0, 1)]
>>> cone = ConeCheck(Cone(sample=(20, 23, 31), preperiod=0, period=51), moves, cap=3)
>>> cone.preperiod, cone.period
((0, 0, 0, 0), (0, 1, 0, 1))
>>> polyhedron(3, cone.rows).is_equal(isl.Set("{ [a, b, c] : 0 < a < b < c <= 2a }"))
True
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import gcd
from operator import mul, sub

import islpy as isl

from nimatlas.algebra.multivariate import of_row
from nimatlas.algebra.polyhedra import polyhedron
from nimatlas.algebra.rays import Rays, dot
from nimatlas.algebra.rows import Row, value_at
from nimatlas.algebra.verdict import Budget, Rejected, require
from nimatlas.kinds.multifamily.claims.certificate import Cone
from nimatlas.kinds.multifamily.prove.sieve import Sieve
from nimatlas.kinds.multifamily.prove.words import Lengths


class ConeCheck:
    """It is made only if, wherever `rows` are all at least 0, the rows `preperiod` and `period` are least.

    These rows and `moves` are in the family's parameters. `cycles` has each symbol's last 2n ends.
    """

    def __init__(self, cone: Cone, moves: Sequence[Row], cap: int, budget: Budget | None = None) -> None:
        self._cone, self.sample, size = cone, cone.sample, len(cone.sample)
        require(all(len(move) == 1 + size for move in moves), "a cone has the wrong number of coordinates")
        sizes = [value_at(move, cone.sample) for move in moves]
        require(all(low < high for low, high in pairwise([0, *sizes])), "a cone's sample is no member")
        require(cone.preperiod >= 0 and cone.period > 0, "a cone's lengths are out of range")
        heaps = cone.preperiod + cone.period + 2 * sizes[-1]
        self.sieve = sieve = Sieve(moves, cone.sample, cap, heaps, budget or Budget())
        self._positive = list(map(sub, sieve.moves, [0, *sieve.moves]))  # forms that must be at least 1
        self.period_form = period = self._period()
        first = self._preperiod(period) if cone.preperiod else 0
        self.cycles = [self._cycle(ends, first, period) for ends in sieve.ends]
        sieve.notes.update(known - first - period - sieve.moves[-1] for known in sieve.known)
        notes = [*self._positive, *sorted(sieve.notes)]
        self._rays = Rays(1 + size, [sieve.row(sieve.one), *map(sieve.row, notes)])
        strict = [sieve.row(form) for form in self._positive]
        for face in self._rays.faces():
            if all(any(dot(row, ray) > 0 for ray in face) for row in [sieve.row(sieve.one), *strict]):
                strict += self._least_period(face, period)
        rows = [*self._rays.rows, *((row[0] - 1, *row[1:]) for row in strict)]
        require(all(row[0] >= 0 for row in rows), "a cone's lengths are not those of its sample")
        self.rows = list(map(self._in_parameters, rows))
        self.preperiod, self.period = (self._in_parameters(sieve.row(form)) for form in (first, period))

    def lengths(self, where: isl.Set) -> Lengths:
        region = (polyhedron(len(self.sample), self.rows) & where).remove_redundancies()
        return Lengths.plain(region, of_row(self.preperiod), of_row(self.period))

    def _period(self) -> int:
        """The distance to the start of the last run of zeros, from the start a period before it."""
        sieve, zeros = self.sieve, self.sieve.ends[0]
        before = zeros[sieve.passed(zeros, sieve.value(zeros[-2]) - self._cone.period) - 1]
        require(sieve.value(zeros[-2] - before) == self._cone.period, "a cone's runs do not repeat")
        self._positive.append(zeros[-2] - before)
        return zeros[-2] - before

    def _preperiod(self, period: int) -> int:
        """An end of a symbol that only one of the heaps T - 1 and T - 1 + P has."""
        sieve, last = self.sieve, self._cone.preperiod - 1
        for ends in sieve.ends:
            places = [(sieve.passed(ends, last + sieve.value(shift)), shift) for shift in (0, period)]
            after = [ends[at] - shift for at, shift in places if at < len(ends)]
            if (places[0][0] - places[1][0]) % 2 and after and sieve.value(first := min(after)) == last + 1:
                sieve.notes.update(end - first for end in after)
                self._positive += [first, *(first + shift - ends[at - 1] for at, shift in places if at)]
                return first
        raise Rejected("a cone's preperiod is not the least")

    def _cycle(self, ends: list[int], first: int, period: int) -> list[int]:
        sieve, (preperiod, length) = self.sieve, map(self.sieve.value, (first, period))
        count = sieve.passed(ends, preperiod + length) - (settled := sieve.passed(ends, preperiod))
        require(count % 2 == 0, "a cone's runs do not repeat")
        at = len(ends) - count
        while at and (not (drift := ends[at - 1 + count] - ends[at - 1] - period) or at > settled):
            sieve.notes.update((drift, -drift))
            at -= 1
        sieve.notes.update(heap - ends[k - 1] for k, heap in ((at, first), (at + count, first + period)) if k)
        if cycle := ends[len(ends) - count :]:
            sieve.notes.update((cycle[0] - first - sieve.moves[-1], cycle[0] + period - cycle[-1]))
        return cycle

    def _least_period(self, face: list[Row], period: int) -> list[Row]:
        """Rows that are 0 or less wherever a period inside this face could be shorter. Mostly, none."""
        sieve, inside = self.sieve, tuple(map(sum, zip(*face, strict=True)))
        cycles = [self._stretches(cycle, period, inside) for cycle in self.cycles if cycle]
        runs = gcd(*(len(stretches) // 2 for stretches in cycles))
        flat = [row for row in self._rays.rows if not dot(row, inside)]
        outside = [tuple(map(sum, zip(*flat, strict=True)))] if any(row[0] for row in flat) else []
        require(runs or outside, "a cone's period is not the least")
        needed = []
        for prime in _prime_factors(runs):
            changes = [sieve.row(change) for change in _changes(cycles, prime)]
            if not any(min(signs := [dot(row, ray) for ray in face]) >= 0 < max(signs) for row in changes):
                needed += outside or [row for row in changes if row[0] > 0][-1:]
                require(outside or any(row[0] > 0 for row in changes), "a cone's period is not the least")
        return needed if runs else outside

    def _stretches(self, cycle: list[int], period: int, inside: Row) -> list[int]:
        """The lengths of a symbol's runs and gaps, in turn, after the empty ones are left out."""
        lengths = list(map(sub, [*cycle[1:], cycle[0] + period], cycle))
        empty = {length for length in set(lengths) if not dot(self.sieve.row(length), inside)}
        if not empty:
            return lengths
        filled = [k for k, length in enumerate(lengths) if length not in empty]
        turns = [cycle[k] for before, k in pairwise([*filled[-1:], *filled]) if (k - before) % 2]
        return list(map(sub, [*turns[1:], turns[0] + period], turns)) if turns else []

    def _in_parameters(self, row: Row) -> Row:
        return (row[0] - sum(map(mul, row[1:], self.sample)), *row[1:])


def _changes(cycles: list[list[int]], prime: int) -> list[int]:
    """What a turn by one part in `prime` adds to a length, or takes from it."""
    found: set[int] = set()
    for lengths in cycles:
        turn = len(lengths) // prime
        found.update(map(sub, lengths, lengths[turn:] + lengths[:turn]))
    return sorted(found | {-change for change in found})


def _prime_factors(number: int) -> Iterator[int]:
    prime = 2
    while number > 1:
        if number % prime == 0:
            yield prime
        while number % prime == 0:
            number //= prime
        prime += 1
