"""Zones: sets of values of t and of the loops' indices, on which affine forms are compared.

Where a question has not one answer throughout a zone, the zone *forks*, and each part is asked again.

>>> Zone().ordered((1, 0, 0, 0), (1, 2, 0, 0))
True
>>> try:
...     Zone().ordered((5, 0, 0, 0), (1, 2, 0, 0))
... except Fork as fork:
...     print([zone.ordered((5, 0, 0, 0), (1, 2, 0, 0)) for zone in fork.zones])
[True, False]
"""

from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from math import inf
from typing import NamedTuple

import islpy as isl

from nimatlas.algebra.affine import EVERY_T, ONE, ZERO, Domain, Form, T, add, is_constant, subtract
from nimatlas.algebra.presburger import point_of
from nimatlas.prove.presburger import isl_form, isl_points


class Restriction(NamedTuple):
    """The form is at least 0, or with a `modulus`, a multiple of it."""

    form: Form
    modulus: int = 0


class Fork(Exception):
    """The question has one answer in each of these zones, which make up the zone that was asked."""

    def __init__(self, zone: "Zone", tests: list[Restriction]) -> None:
        parts = (Zone(zone.domain, (*zone.tests, test)) for test in tests)
        self.zones = [part for part in parts if not part.is_empty]


@dataclass(eq=False)
class Zone:
    domain: Domain = EVERY_T
    tests: tuple[Restriction, ...] = ()
    _known: dict[Form, float] = field(default_factory=dict, init=False, repr=False)

    @cached_property
    def points(self) -> isl.Set:
        tests = [f"{isl_form(f)} mod {m} = 0" if m else f"{isl_form(f)} >= 0" for f, m in self.tests]
        return isl_points(self.domain, " and ".join(["x = 0", *tests]))

    @cached_property
    def _range(self) -> tuple[int, float] | None:
        """The first and last t, if that is all there is to the zone. Most are so, and need no isl."""
        if self.domain != EVERY_T or any(m or f[2] or f[3] or not f[T] for f, m in self.tests):
            return None
        first = max([0, *(-(f[0] // f[T]) for f, _ in self.tests if f[T] > 0)])
        return first, min([inf, *(f[0] // -f[T] for f, _ in self.tests if f[T] < 0)])

    @property
    def is_empty(self) -> bool:
        return self._range[0] > self._range[1] if self._range else self.points.is_empty()

    def _least(self, f: Form) -> float:
        if self._range:
            return f[0] + f[T] * self._range[f[T] < 0]
        if f not in self._known:
            least = self.points.min_val(_affine(f))
            self._known[f] = least.to_python() if least.is_int() else -inf if least.is_neg() else inf
        return self._known[f]

    def ordered(self, f: Form, g: Form) -> bool:
        """True if f <= g throughout, and else False if g <= f throughout."""
        for answer, (low, high) in ((True, (f, g)), (False, (g, f))):
            if self.domain.surely_at_most(low, high):
                return answer
        for answer, gap in ((True, subtract(g, f)), (False, subtract(f, g))):
            if self._least(gap) >= 0:
                return answer
        raise Fork(self, [Restriction(subtract(g, f)), Restriction(subtract(f, add(g, ONE)))])

    def is_negative(self, f: Form) -> bool:
        below = subtract(ZERO, add(f, ONE))
        for answer, gap in ((False, f), (True, below)):
            if self.domain.surely_at_most(ZERO, gap) or self._least(gap) >= 0:
                return answer
        raise Fork(self, [Restriction(f), Restriction(below)])

    def remainder(self, f: Form, modulus: int) -> int:
        if not (f[1] % modulus or f[2] % modulus or f[3] % modulus):
            return f[0] % modulus
        if self._range and self._range[0] == self._range[1]:
            return (f[0] + f[T] * self._range[0]) % modulus
        fork = Fork(self, [Restriction(add(f, ONE, -k), modulus) for k in range(modulus)])
        if len(fork.zones) > 1:
            raise fork
        return (f[0] + sum(c * v for c, v in zip(f[1:], point_of(self.points), strict=False))) % modulus

    def at_most(self, length: Form, limit: int) -> int:
        """The greatest value of a length, or the limit if that is less."""
        if is_constant(length):
            return min(length[0], limit)
        if not self.tests and length[T] > 0 and min(length[2:]) >= 0:
            return limit
        return int(max(0, min(-self._least(subtract(ZERO, length)), limit)))


@lru_cache(maxsize=4096)
def _affine(f: Form) -> isl.Aff:
    return isl.Aff(f"{{ [t, i, j, x] -> [{isl_form(f)}] }}")
