"""The sequences that a theorem's words give to the members of one case: a prefix, and then a cycle.

The case has been accepted, so its preperiod is true. The cycle starts at the first run of the top digit
that is seen to lie past it, or else one period before the word's end.
"""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import combinations_with_replacement
from typing import NamedTuple

import islpy as isl

from nimatlas.algebra.formulas.formula import Formula
from nimatlas.algebra.merging import coalesced
from nimatlas.algebra.multivariate import RING, MultiPolynomial, of_row, reduced, substitutions
from nimatlas.algebra.polyhedra import affine_map, padded, pieces_of, shadow
from nimatlas.algebra.polynomial import sum_formula
from nimatlas.algebra.rows import added, unit_row
from nimatlas.algebra.verdict import Budget, Undecided
from nimatlas.kinds.multifamily.claims.certificate import RegionWord
from nimatlas.kinds.multifamily.prove.checker import choices
from nimatlas.kinds.multifamily.prove.members import Members
from nimatlas.kinds.multifamily.prove.mixed_radix import Number, minus
from nimatlas.kinds.multifamily.prove.quotients import Arithmetic
from nimatlas.kinds.multifamily.prove.spelling.stretches import Cut, Item, Speller
from nimatlas.kinds.multifamily.rules import MultiFamily

_STEPS = 6000  # comparisons, for one word
_MOST_CUTS = 24


class Spelled(NamedTuple):
    """Under normal play. The counts are in the coordinates, and then the loops' indices."""

    members: isl.Set
    prefix: tuple[Item, ...]
    cycle: tuple[Item, ...]


class WordSequences:
    """For a word that is true on `region`."""

    def __init__(self, members: Members, word: RegionWord, region: isl.Set, misere: bool) -> None:
        self._members, self._word, self._region, self._budget = members, word, region, Budget(_STEPS)
        self._speller, size = Speller(word, self._budget), members.system.size
        lattice = list(zip(RING.gens, word.sample, word.steps, strict=False))
        rows = [added((start,), unit_row(k), step) for k, (_, start, step) in enumerate(lattice)]
        self._to_coordinates, self._lead = affine_map(size, rows), members.moves[0] if misere else RING.zero
        self._scaled = [(v, start + step * v) for v, start, step in lattice]
        self._unscaled = [(v, (v - start) / step) for v, start, step in lattice]

    def on(self, case: isl.Set, preperiod: str) -> Iterator[Spelled]:
        """Raises `Undecided` if some members are left."""
        system, size = self._members.system, self._speller.radix.size
        for part, length in choices(system, Formula.parse(preperiod, system.parameters).number, case):
            if self._members.some_in(part := part & self._region):
                waiting, cuts = [padded(coalesced(part.preimage_multi_aff(self._to_coordinates)), size)], 0
                while waiting:
                    points = waiting.pop()
                    try:
                        yield from self._spelled(points, (length - self._lead).compose(self._scaled))
                    except Cut as cut:
                        if (cuts := cuts + 1) > _MOST_CUTS:
                            raise Undecided("the word has too many forms") from None
                        inside = points & padded(shadow(cut.part, system.size), size)
                        parts = [inside, points - inside]
                        if parts[1].is_empty():
                            raise Undecided("the word does not split by its members") from None
                        waiting += [coalesced(each) for each in parts[::-1]]

    def _spelled(self, points: isl.Set, preperiod: MultiPolynomial) -> Iterator[Spelled]:
        members = shadow(points, len(self._scaled)).apply(isl.Map.from_multi_aff(self._to_coordinates))
        if self._members.some_in(members):
            start = self._start(points, preperiod)
            zero, low, high = (
                list(map(of_row, self._normal(number, points)))
                for number in (minus(start, start), start, minus(start, self._word.period, -1))
            )
            parts = self._speller.between(zero, low, points), self._speller.between(low, high, points)
            yield Spelled(coalesced(members), *map(self._in_coordinates, parts))

    def _normal(self, number: Number, points: isl.Set) -> Number:
        (part, digits), *others = self._speller.radix.carried(number, points)
        if others:
            raise Cut(part)
        return digits

    def _start(self, points: isl.Set, preperiod: MultiPolynomial) -> Number:
        word, radix = self._word, self._speller.radix
        units = [radix.value(unit, RING.gens) for unit in word.radices]
        lower, arithmetic = [(0,)] * len(units), Arithmetic(radix.size, units, self._budget)
        last = minus([word.end, *lower], word.period)
        for top in [(0,), *(run.start for run in word.runs[1:] if run.over == 1)]:
            heap = radix.value([top, *lower], RING.gens)
            with suppress(Undecided):
                tests = heap - preperiod, radix.value(last, RING.gens) - heap
                if all(arithmetic.signs(test, points)[1].is_empty() for test in tests):
                    return [top, *lower]
        return last

    def _in_coordinates(self, items: tuple[Item, ...]) -> tuple[Item, ...]:
        return tuple(
            Item(b if isinstance(b, int) else self._in_coordinates(b), count.compose(self._unscaled), index)
            for b, count, index in items
        )


class Counts:
    """Writes polynomials in the coordinates, and then in indices, as formulas. For some of the members."""

    def __init__(self, family: MultiFamily, members: Members, points: isl.Set) -> None:
        system = members.system
        self._known = substitutions(points) if pieces_of(points) else []
        self.indices = [letter for letter in "ijlhw" if letter not in family.parameters][:4]
        self._names, self._size, self._sums = [*system.names, *self.indices], system.size, dict[object, str]()
        for count in (3, 2, 1):
            for places in combinations_with_replacement(range(len(family.moves)), count):
                total = reduced(sum(members.moves[k] for k in places), self._known)
                self._sums[total] = family.formula(family.total(places))

    def index(self, place: int) -> str:
        return self._names[place]

    def formula(self, value: MultiPolynomial) -> str:
        texts = [self._terms(value), self._terms(value := reduced(value, self._known))]
        for shift in (0, 1, -1):
            if total := self._sums.get(value - shift):
                texts.append(total + ("", " + 1", " - 1")[shift])
        return min(texts, key=len)

    def count(self, value: MultiPolynomial) -> str:
        """For a place where it gets brackets of its own."""
        text = self.formula(value)
        return text[1:-1] if text in self._names and not text.isalpha() else text

    def _terms(self, value: MultiPolynomial) -> str:
        terms = []
        for powers, c in value.terms():
            factors = (name for name, k in zip(self._names, powers, strict=False) for _ in range(k))
            terms.append((Fraction(int(c.numerator), int(c.denominator)), "*".join(factors)))
        return sum_formula(terms)
