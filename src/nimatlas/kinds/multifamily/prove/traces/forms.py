"""Affine forms, and the notes under which a computation on them is right.

A form's variables are the coordinates less those of a sample, and the counters of loops. All are 0 at the
sample, where each comparison is decided. Its outcome is *noted*: as a form that must be at least 0, or as
one that must be a whole number. The computation then holds at every point that meets the notes, as long as
each form is whole there: one that was made under other notes must pass `note_whole`.

A form is one integer, with a signed field for each coefficient and the constant on top, all times `_SCALE`.
So a sum is one operation, and forms are ordered as their values at the sample are. No field overflows:
each form that is stored or multiplied has passed `kept`, and a field has room for a product of two such.

>>> forms = Forms([10])
>>> half, rest = forms.divided(forms.coordinates[0] + forms.one, 2)
>>> forms.value(half), rest, forms.less(half, 7 * forms.one)
(5, 1, True)
>>> forms.region().is_equal(isl.Set("{ [n] : n <= 12 and n % 2 = 0 }"))
True
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import gcd, lcm
from operator import mul, sub

import islpy as isl
from sympy import QQ

from nimatlas.algebra.lattices import Conjunction, congruences
from nimatlas.algebra.multivariate import MultiPolynomial, of_row
from nimatlas.algebra.rows import Row
from nimatlas.algebra.verdict import Undecided, require

LOOPS = 2  # within one another
_SCALE = 2**8 * 3**5 * 5**2 * 7**2 * 11 * 13  # below 2**34
_KEPT, _FACTOR, _WIDTH = 54, 20, 80  # bits of a kept field, of what may multiply it, and of any field
_HALF, _FIELD = 1 << _WIDTH - 1, (1 << _WIDTH) - 1
_STEPS, _COUNTERS = (1 << _WIDTH * LOOPS) - 1, (1 << _WIDTH * 2 * LOOPS) - 1  # the lowest fields

Notes = tuple[set[int], set[int]]
"""Forms that are at least 0, and forms that are whole."""


class Forms:
    """The first LOOPS fields count a loop's *steps* as it is checked, and the next its stored *turns*."""

    def __init__(self, sample: Sequence[int]) -> None:
        self.sample, fields = tuple(sample), range(2 * LOOPS + len(sample))
        self._top, self._places = _WIDTH * len(fields), fields[2 * LOOPS :]
        self.one, self.half = _SCALE << self._top, 1 << self._top - 1
        self.variable = (1 << self._top) - 1  # the bits that are 0 in a constant
        self._bias = sum(_HALF << _WIDTH * field for field in fields)
        self._middle = sum(1 << _KEPT << _WIDTH * field for field in fields)
        self._spare = sum(_FIELD >> _KEPT + 1 << _KEPT + 1 << _WIDTH * field for field in fields)
        self._divisible: set[tuple[int, int]] = set()
        self.noted: Notes = set(), set()
        self.pending: Notes = set(), set()  # those with a loop's steps in them
        self.coordinates = [x * self.one + self.unit(k) for x, k in zip(sample, self._places, strict=True)]

    def unit(self, field: int) -> int:
        return _SCALE << _WIDTH * field

    def value(self, form: int) -> int:
        """At the sample."""
        return (form + self.half >> self._top) // _SCALE

    def near(self, number: int, forms: Iterable[int]) -> int:
        """The number at the sample, as a constant from the nearest form. Each starts or ends a run."""
        nearest = min(forms, key=lambda form: abs(2 * (number - self.value(form)) + 1))
        return nearest + (number - self.value(nearest)) * self.one

    def kept(self, form: int) -> int:
        if form + self._middle & self._spare:
            raise Undecided("a form's coefficients are too large")
        return form

    def note(self, *forms: int) -> None:
        for form in forms:
            if form & _STEPS:
                self.pending[0].add(form)
            else:
                self.noted[0].add(form)

    def note_whole(self, form: int) -> None:
        (self.pending if form & _STEPS else self.noted)[1].add(form - self.value(form) * self.one)

    def less(self, form: int, other: int) -> bool:
        holds = (gap := other - form) > self.half
        (self.pending if gap & _STEPS else self.noted)[0].add(gap - self.one if holds else -gap)
        return holds

    def divided(self, form: int, by: int) -> tuple[int, int]:
        """The quotient and the remainder by a positive number. The remainder is that at the sample."""
        if by == 1:
            return form, 0
        if (key := (self.kept(form) & self.variable, by)) not in self._divisible:
            if any(self._slope(form, field) % by for field in range(self._places.stop)):
                raise Undecided("a form is divided too finely")
            self._divisible.add(key)
        rest = self.value(form) % by
        quotient = (form - rest * self.one) // by
        self.note_whole(quotient)
        return quotient, rest

    def put(self, forms: tuple[int, ...], field: int, value: int) -> tuple[int, ...]:
        """With a kept form in the place of one variable."""
        bias, shift, change = self._bias, _WIDTH * field, value - self.unit(field)
        slopes = [(form + bias >> shift & _FIELD) - _HALF for form in forms]
        if not any(slopes):
            return forms
        return tuple(
            [self.kept(f + _rate(s) * change) if s else f for f, s in zip(forms, slopes, strict=True)]
        )

    def close(self, loop: int, outer: Notes, leap: bool) -> tuple[int | None, int]:
        """Take a loop's steps out of the pending notes, and add those to the `outer` ones.

        Gives the number of steps, from 0 on, for which the notes then hold: None for all, and 1 unless they
        may `leap`. They cannot if a residue changes from step to step. The second number says how many times
        longer a step should then be.
        """
        (signs, wholes), self.pending, longer = self.pending, outer, 1
        bias, shift = self._bias, _WIDTH * loop
        for form in wholes:
            slope = self._slope(form, loop)
            longer = lcm(longer, _SCALE // gcd(_SCALE, slope))
            self.note_whole(form - (slope << shift))
        firsts, falling = [], []
        for form in signs:
            slope = (form + bias >> shift & _FIELD) - _HALF
            if slope < 0 and leap and longer == 1:
                falling.append((form - (slope << shift), _rate(-slope)))
            else:
                firsts.append(form - (slope << shift))
        self.note(*firsts)
        if not falling:
            return None if leap and longer == 1 else self.one, longer
        *_, rate, form = min([(self.value(form) // rate, rate, form) for form, rate in falling])
        last = self.kept(self.divided(form, rate)[0])
        self.note(last + self.one, *[form - rate * last for form, rate in falling])
        return last + self.one, 1

    def read(self, row: Sequence[int], over: int = 1) -> int:
        """The form of a row in the coordinates, over a number."""
        require(over > 0 and len(row) <= 1 + len(self.sample), "a form is not a row over a positive number")
        form, rest = self.divided(self.combined(row, self.coordinates), over)
        require(not rest, "a form is not whole at its sample")
        return form

    def combined(self, row: Sequence[int], forms: Sequence[int]) -> int:
        """A row's value where its few variables are these kept forms."""
        if any(abs(times) >> _FACTOR for times in row[1:]):
            raise Undecided("a form's coefficients are too large")
        return self.kept(sum(map(mul, row, (self.one, *forms))))

    def written(self, form: int) -> tuple[Row, int]:
        """The inverse of `read`."""
        require(not form & _COUNTERS, "a form is left with a loop's counter in it")
        slopes = [self._slope(form, field) for field in self._places]
        row = (self.value(form) * _SCALE - sum(map(mul, slopes, self.sample)), *slopes)
        common = gcd(_SCALE, *row)
        return tuple(c // common for c in row), _SCALE // common

    def coefficients(self, form: int) -> tuple[list[Fraction], list[Fraction]]:
        """Of the coordinates, and of the loops' turns."""
        every = [Fraction(self._slope(form, field), _SCALE) for field in range(self._places.stop)]
        return every[2 * LOOPS :], every[LOOPS : 2 * LOOPS]

    def at(self, form: int, point: Sequence[int], turns: Sequence[int] = ()) -> int:
        """The value at a point of the region, in these turns of the loops."""
        offsets = zip(self._places, map(sub, point, self.sample), strict=True)
        change = sum(
            self._slope(form, field) * times for field, times in (*enumerate(turns, LOOPS), *offsets)
        )
        return self.value(form) + change // _SCALE

    def polynomial(self, form: int) -> MultiPolynomial:
        row, over = self.written(form)
        return of_row(row) * QQ(1, over)

    def conjunction(self) -> Conjunction:
        """The notes, once every loop is closed."""
        signs, wholes = self.noted
        require(not any(self.pending), "a loop is left open")
        sharpest = {form & self.variable: form for form in sorted(signs, reverse=True)}
        require(self.value(sharpest.pop(0, 0)) >= 0, "a note is false")
        rows = (self.written(form)[0] for form in sharpest.values())
        return Conjunction.of(len(self.sample), rows, congruences(self._written(wholes), self.sample))

    def region(self) -> isl.Set:
        return self.conjunction().points

    def _written(self, forms: Iterable[int]) -> list[tuple[Row, int]]:
        return [self.written(form) for form in sorted(forms)]

    def _slope(self, form: int, field: int) -> int:
        return (form + self._bias >> _WIDTH * field & _FIELD) - _HALF


def _rate(slope: int) -> int:
    rate, rest = divmod(slope, _SCALE)
    if rest or abs(rate) >> _FACTOR:
        raise Undecided("a form changes at a rate that is too large, or a fraction")
    return rate
