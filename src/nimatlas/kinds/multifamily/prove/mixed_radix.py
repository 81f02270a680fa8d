"""Numbers in a mixed radix whose units depend on variables, so that adding a move is linear in pieces.

A number is a list of digits, and each digit is a row in the variables v and the digits x of a heap.
`radices[l]` is one unit of digit l, written in the digits below it. A number is *normal* if, for each
l, the digit l + 1 is at least 0 and the digits from there on come before `radices[l]` in dictionary
order. The top digit is any integer. Where the radices are normal and positive, each integer has one
normal form, and dictionary order is the order of the integers.
"""

from collections.abc import Iterator, Sequence

import islpy as isl

from nimatlas.algebra.merging import coalesced
from nimatlas.algebra.multivariate import RING, MultiPolynomial, of_row
from nimatlas.algebra.polyhedra import polyhedra, polyhedron
from nimatlas.algebra.rows import Row, added, unit_row
from nimatlas.algebra.verdict import Undecided

Number = Sequence[Row]

_MOST_CARRIES = 12  # in a row, out of one digit


def minus(number: Number, other: Number, times: int = 1) -> list[Row]:
    """Digit by digit, with no carry."""
    return [added(one, two, -times) for one, two in zip(number, other, strict=True)]


class MixedRadix:
    def __init__(self, variables: int, radices: Sequence[Number]) -> None:
        self._radices, self.length = radices, len(radices) + 1
        self.size = variables + self.length  # of a point (v, x)
        self.heap = [unit_row(variables + place) for place in range(self.length)]

    def before(self, number: Number, other: Number) -> isl.Set:
        """Where the first comes before the second in dictionary order."""
        gaps = minus(other, number)
        ties = [row for gap in gaps for row in (gap, added((), gap, -1))]
        return polyhedra(self.size, ([*ties[: 2 * k], added(gap, (-1,))] for k, gap in enumerate(gaps)))

    def normal(self, number: Number) -> isl.Set:
        """Where a number is normal. A shorter one stands for the lowest digits."""
        points = polyhedron(self.size, number[1:])
        for radix in self._radices[self.length - len(number) :]:
            points &= self.before(number[-len(radix) :], radix)
        return coalesced(points)

    def sound(self) -> isl.Set:
        """Where every radix is normal and positive."""
        points = polyhedron(self.size, [])
        for radix in self._radices:
            points &= self.normal(radix) & self.before([(0,)] * len(radix), radix)
        return coalesced(points)

    def carried(self, number: Number, points: isl.Set, place: int = 0) -> Iterator[tuple[isl.Set, Number]]:
        """Parts that make up `points`, each with a number of the same value, normal below `place`."""
        if place == self.length - 1:
            yield points, number
            return
        radix = self._radices[place]
        one = [*[(0,)] * place, (-1,), *radix]  # worth 0
        waiting = [(points, number, 0)]
        while waiting:
            points, number, carries = waiting.pop()
            if carries > _MOST_CARRIES:
                raise Undecided("a sum of digits has too many carries")
            for part, digits in self.carried(number, points, place + 1):
                low = part - polyhedron(self.size, [digits[place + 1]])
                within = self.before(digits[place + 1 :], radix)
                for out, times in ((low, -1), (part - low - within, 1)):
                    if not out.is_empty():
                        waiting.append((coalesced(out), minus(digits, one, times), carries + 1))
                if not (settled := (part - low) & within).is_empty():
                    yield coalesced(settled), digits

    def value(self, number: Number, variables: Sequence[MultiPolynomial]) -> MultiPolynomial:
        """The number as a polynomial, given one for each of v and x."""
        units = [self.value(radix, variables) for radix in self._radices[self.length - len(number) :]]
        digits = [of_row(digit, variables) for digit in number]
        return sum((digit * unit for digit, unit in zip(digits, [*units, 1], strict=True)), RING.zero)
