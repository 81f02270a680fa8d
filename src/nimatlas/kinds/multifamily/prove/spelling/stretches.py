"""A stretch of a word in a mixed radix, as powers and products whose counts are polynomials.

Each digit's runs are cut to the range that the digit has. That takes comparisons, and each must come out
alike at all the points. Where one does not, a `Cut` is raised: a loop then splits its range, or the caller
its members. So no count is negative, and the stretch is spelled exactly.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import islpy as isl

from nimatlas.algebra.multivariate import RING, MultiPolynomial, of_row, reduced, substitutions, variables_of
from nimatlas.algebra.verdict import Budget, Undecided
from nimatlas.kinds.multifamily.claims.certificate import RegionWord, Run
from nimatlas.kinds.multifamily.prove.mixed_radix import MixedRadix
from nimatlas.kinds.multifamily.prove.quotients import Arithmetic

Digits = Sequence[MultiPolynomial]


class Item(NamedTuple):
    """A symbol or some items, so many times. The variable at the place `loop` counts the passes, from 0."""

    body: "int | tuple[Item, ...]"
    times: MultiPolynomial
    loop: int | None = None


class Cut(Exception):
    """The points of `part` need other items than the rest. Any `sign` is at least 0 just there."""

    def __init__(self, part: isl.Set, sign: MultiPolynomial | None = None) -> None:
        self.part, self.sign = part, sign


class Speller:
    """Its points are the word's variables, and then an index for each digit."""

    def __init__(self, word: RegionWord, budget: Budget) -> None:
        self._word, self._count, self._budget = word, len(word.sample), budget
        self.radix = MixedRadix(self._count, word.radices)
        self._arithmetic = Arithmetic(self.radix.size, [], budget)
        self._radices = [list(map(of_row, radix)) for radix in word.radices]
        self._units = [*(self.radix.value(radix, RING.gens) for radix in word.radices), RING.one]

    def between(self, low: Digits, high: Digits, points: isl.Set) -> tuple[Item, ...]:
        """For normal numbers with 0 <= low <= high <= the word's end."""
        return _merged(self._stretch(self._word.runs, [], low, high, points), substitutions(points))

    def _stretch(
        self, block: int | Sequence[Run], above: Digits, low: Digits, high: Digits, points: isl.Set
    ) -> list[Item]:
        level, items = len(above), list[Item]()
        if isinstance(block, int):
            gaps = zip(low, high, self._units[level:], strict=True)
            return [Item(block, sum((stop - start) * unit for start, stop, unit in gaps))]
        first, last = low[0], high[0]
        if any(low[1:]):
            if not self._holds(last - first - 1, points):
                return self._one(block, above, first, low[1:], high[1:], points)
            items += self._one(block, above, first, low[1:], self._radices[level], points)
            first += 1
        for run, after in self._runs(block, above, points):
            stop = last if after is None else self._least(after, last, points)
            if self._least(stop, first, points) is not stop:
                items += self._passes(run, above, first, stop, points)
                first = stop
            if stop is last:
                break
        if any(high[1:]):
            items += self._one(block, above, last, [RING.zero] * len(high[1:]), high[1:], points)
        return items

    def _one(
        self,
        block: Sequence[Run],
        above: Digits,
        digit: MultiPolynomial,
        low: Digits,
        high: Digits,
        points: isl.Set,
    ) -> list[Item]:
        runs = self._runs(block, above, points)
        run = next(run for run, after in runs if after is None or not self._holds(digit - after, points))
        return self._stretch(run.then, [*above, digit], low, high, points)

    def _runs(
        self, block: Sequence[Run], above: Digits, points: isl.Set
    ) -> Iterator[tuple[Run, MultiPolynomial | None]]:
        """Each with the digit at which the next one starts."""
        for run, after in pairwise(block):
            start = of_row(after.start, [*RING.gens[: self._count], *above])
            yield run, self._floor((start + after.over - 1) / after.over, points) if after.over > 1 else start
        yield block[-1], None

    def _passes(
        self, run: Run, above: Digits, first: MultiPolynomial, stop: MultiPolynomial, points: isl.Set
    ) -> list[Item]:
        level, count = len(above), stop - first
        if isinstance(run.then, int):
            return [Item(run.then, count * self._units[level])]
        place, whole = self._count + level, self._radices[level]
        zero, index = [RING.zero] * len(whole), RING.gens[place]
        if self._arithmetic.signs(count - 1, points)[0].is_empty():
            return []
        if count == 1 or not _reads(run.then, place):
            return [Item(tuple(self._stretch(run.then, [*above, first], zero, whole, points)), count)]
        inside = self._arithmetic.signs(index - count, self._arithmetic.signs(index, points)[0])[1]
        try:
            body = self._stretch(run.then, [*above, first + index], zero, whole, inside)
            return [Item(tuple(body), count, place)]
        except Cut as cut:
            if cut.sign is None or not (slope := cut.sign.coeff(index)):
                raise
            root = index - cut.sign / slope
        turn = -self._floor(-root, points) if slope > 0 else self._floor(root, points) + 1
        middle = self._least(first + turn, stop, points)
        middle = first if self._least(middle, first, points) is middle else middle
        if middle in (first, stop):
            raise Undecided("a loop of the word does not split")
        return self._passes(run, above, first, middle, points) + self._passes(
            run, above, middle, stop, points
        )

    def _holds(self, sign: MultiPolynomial, points: isl.Set) -> bool:
        """Whether it is at least 0."""
        above, below = self._arithmetic.signs(sign, points)
        if above.is_empty() or below.is_empty():
            return bool(below.is_empty())
        raise Cut(above, sign)

    def _least(self, one: MultiPolynomial, other: MultiPolynomial, points: isl.Set) -> MultiPolynomial:
        if self._arithmetic.signs(other - one, points)[1].is_empty():
            return one
        return other if self._holds(one - other, points) else one

    def _floor(self, value: MultiPolynomial, points: isl.Set) -> MultiPolynomial:
        (part, floor), *others = self._arithmetic.floors(value, points)
        if others and max(variables_of(value)) >= self._count:
            raise Undecided("a run's start is a fraction that changes from one pass to the next")
        if others:
            raise Cut(part)
        return floor


def _reads(block: int | Sequence[Run], place: int) -> bool:
    """Whether some run starts at a digit that depends on the variable at this place."""
    runs = () if isinstance(block, int) else block
    return any(any(run.start[place + 1 : place + 2]) or _reads(run.then, place) for run in runs)


def _merged(
    items: Sequence[Item], known: Sequence[tuple[MultiPolynomial, MultiPolynomial]]
) -> tuple[Item, ...]:
    """Without what is empty or done once, and with like neighbours as one."""
    found: list[Item] = []
    for body, count, index in items:
        count, parts = reduced(count, known), list[Item]()
        if isinstance(body, int):
            parts = [Item(body, count)]
        elif inner := _merged(body, known):
            if index is None and count == 1:
                parts = list(inner)
            elif index is None and len(inner) == 1 and inner[0].loop is None:
                parts = [Item(inner[0].body, inner[0].times * count)]
            else:
                parts = [Item(inner, count, index)]
        for part in parts:
            if found and found[-1].body == part.body and found[-1].loop is part.loop is None:
                part = part._replace(times=found.pop().times + part.times)
            found += [part] * bool(part.times)
    return tuple(found)
