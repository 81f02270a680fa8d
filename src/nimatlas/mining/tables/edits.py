"""Edits of octal codes, and whether one leaves the nim-values as they were, or shifted.

Codes are rows of digits, from the place 0 before the point. An edit takes each bit 1, 2 and 4 of every
digit somewhere, or else flips one bit. What lands on no place, or on place 0 and is not a 4, is lost.

>>> dawson = np.array([[0, 0, 7]])
>>> edit = Edit("", "", copies=((1, 1, -1), (2, 3, 0), (4, 7, 1)), shift=1)
>>> edit.applied(dawson).tolist(), edit.clashes(dawson, nim_values(dawson, 100)).tolist()
([[0, 1, 3, 7, 0, 0]], [0])
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import product

import numpy as np

from nimatlas.claims.prose import say
from nimatlas.compiling import jit
from nimatlas.mining.cases import Integers
from nimatlas.mining.grammar import Condition

BITS = (1, 2, 4)
PLACES = range(4)  # that conditions and flips name
_FURTHEST = 3  # places that a bit is copied on
_KEPT = tuple((bit, bit, 0) for bit in BITS)
_WHERE = {-1: "one place earlier", 0: "in the same place", 1: "one place later"}
_WHERE |= {2: "two places later", 3: "three places later"}


@dataclass(frozen=True)
class Edit(Condition):
    """That heap x of the edited code has the nim-value of heap x + `shift` of the code, for every x."""

    copies: tuple[tuple[int, int, int], ...] = _KEPT  # each bit gives these bits, so many places later
    flip: tuple[int, int] | None = None  # a place and a bit
    shift: int = 0

    @property
    def name(self) -> str:
        return f"copies {list(self.copies)} flip {self.flip} shift {self.shift}"

    @property
    def added(self) -> tuple[int, int, int] | None:
        """Its one copy, if it also keeps every bit."""
        return self.copies[-1] if self.copies[:-1] == _KEPT else None

    def applied(self, codes: Integers) -> Integers:
        codes = padded(codes)
        edited = np.zeros_like(codes)
        for bit, bits, later in self.copies:
            moved = np.roll((codes & bit > 0) * bits, later, axis=1)
            moved[:, moved.shape[1] + min(later, 0) :] = 0
            edited |= moved
        if self.flip:
            edited[:, self.flip[0]] ^= self.flip[1]
        edited[:, 0] &= 4
        return edited

    def clashes(self, codes: Integers, values: Integers) -> Integers:
        """For each code, given its nim-values, the first heap of those that the edit breaks; or 0 if none."""
        return _play(self.applied(codes), values, self.shift, True)

    def idle(self, starts: Integers, values: Integers) -> str | None:
        """Why the rules make it idle in every code that begins with one of these rows of digits, if they do.

        `values` are those of the heaps up to the last place of `starts`, which no later digit affects.
        """
        twin = "each move that comes or goes has the nim-value of another move from the same heap"
        if self.flip:
            place, bit = self.flip
            if bit == 1 and not self.clashes(starts, values).any():
                return f"that move is open only to heap {place}, whose nim-value the first digits fix"
            has_twin = (starts[:, :place] & 4 > 0) & (values[:, place:0:-1] == 0)
            return twin if bit == 2 and has_twin.any(axis=1).all() else None
        match self.added:
            case (2, 1, later) | (4, 2, later) if later > 0:  # a heap of `later` is left as well
                return twin if not values[:, later].any() else None
            case (4, 1, later) if later > 1:  # two heaps with `later` in all are left
                has_twin = values[:, 1:later] == values[:, later - 1 : 0 : -1]
                return twin if has_twin.any(axis=1).all() else None
        return None


def padded(codes: Integers) -> Integers:
    return np.pad(codes, ((0, 0), (0, _FURTHEST)))


def nim_values(codes: Integers, heaps: int) -> Integers:
    values = np.zeros((len(codes), heaps), np.int64)
    _play(codes, values, 0, False)
    return values


@cache
def edits() -> list[Edit]:
    return [*_additions(), *_slides(), *_flips()]


def _additions() -> Iterator[Edit]:
    for later, bit, new in product((1, 2, 3, 0, -1), BITS, BITS):
        if later or new != bit:
            words = f"no nim-value changes if each bit {bit} brings a bit {new} {_WHERE[later]}"
            yield Edit("True", words, (*_KEPT, (bit, new, later)))


def _slides() -> Iterator[Edit]:
    """Each bit slides by its own distance, alone or with all the lower bits."""
    for filled, distances in product((True, False), product((0, 1, -1), repeat=3)):
        copies = tuple((b, 2 * b - 1 if filled else b, k) for b, k in zip(BITS, distances, strict=True))
        steps = [f"each bit {b} by a {new} {_WHERE[k]}" for b, new, k in copies if (new, k) != (b, 0)]
        for shift, effect in ((0, "changes no nim-value"), (1, "brings each nim-value one heap earlier")):
            if steps:
                yield Edit(
                    "True",
                    say(
                        "replacing {} {}",
                        " and ".join(filter(None, [", ".join(steps[:-1]), *steps[-1:]])),
                        effect,
                    ),
                    copies,
                    shift=shift,
                )


def _flips() -> Iterator[Edit]:
    for place, bit in product(PLACES, BITS):
        if place or bit == 4:
            yield Edit(
                "True", say("no nim-value depends on the bit {} of $d{}$", bit, place), flip=(place, bit)
            )


@jit(cache=True)
def _play(codes: Integers, values: Integers, shift: int, compare: bool) -> Integers:
    """Fill `values`, or compare with them and stop at the first clash, which for most edits comes at once."""
    heaps, clashes = values.shape[1] - shift, np.zeros(len(codes), np.int64)
    own, seen = np.zeros(heaps, np.int64), np.zeros(2 * heaps + 1, np.int64)
    for row in range(len(codes)):
        for heap in range(heaps):
            stamp = row * heaps + heap + 1
            for take in range(min(heap + 1, codes.shape[1])):
                digit, rest = codes[row, take], heap - take
                if take and digit & (2 if rest else 1):
                    seen[own[rest]] = stamp
                for part in range(1, rest // 2 + 1 if digit & 4 else 0):
                    seen[own[part] ^ own[rest - part]] = stamp
            value = 0
            while seen[value] == stamp:
                value += 1
            own[heap] = value
            if not compare:
                values[row, heap] = value
            elif value != values[row, heap + shift]:
                clashes[row] = heap + shift
                break
    return clashes
