"""Games on one heap that no finite subtraction set describes: octal games, and a few more.

In the octal game d0.d1d2d3…, the digit dk says what may be left after taking k tokens: it is the sum
of 1 (nothing), 2 (one heap) and 4 (two heaps). A heap that is left is never empty. Grundy's game
splits a heap into two unequal ones. The other games subtract any member of an infinite set.

>>> kayles = HeapGame.read("0.77")
>>> str(kayles), kayles.title, list(kayles.options(4))
('0.77', 'Kayles (0.77)', [(3,), (1, 2), (2,), (1, 1)])
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import compress, count, takewhile
from math import isqrt
from typing import ClassVar, Literal, cast

from nimatlas.errors import InputError, quoted

MOST_DIGITS = 64  # of a code, after the point
LARGEST_PARAMETER = 1000  # a base, or a move that is left out
LAST_HEAP = 2**25  # that is searched, or re-checked
NOTHING, ONE_HEAP, TWO_HEAPS = 1, 2, 4  # what a digit lets a move leave

Rule = Literal["octal", "grundy", "squares", "primes", "fibonacci", "powers", "all but"]

CODES = {"kayles": "0.77", "dawsons chess": "0.137", "dawsons kayles": "0.07"}
_TITLES = {"0.77": "Kayles", "0.137": "Dawson's chess", "0.07": "Dawson's Kayles"}


@dataclass(frozen=True)
class HeapGame:
    kind: ClassVar[str] = "heap"

    rule: Rule
    numbers: tuple[int, ...] = ()  # the digits from d0 to the last nonzero one, the base, or what is left out

    @classmethod
    def read(cls, text: str) -> "HeapGame":
        """The inverse of `str`."""
        numbers = tuple(sorted(set(map(int, re.findall("[1-9][0-9]{0,8}", text)))))
        if re.fullmatch(rf"[04]\.[0-7]{{1,{MOST_DIGITS}}}", text):
            return cls("octal", tuple(map(int, text[0] + text[2:].rstrip("0"))))
        if text in ("grundy", "squares", "primes", "fibonacci"):
            return cls(cast(Rule, text))
        if numbers and numbers[-1] <= LARGEST_PARAMETER:
            if text.startswith("all but"):
                return cls("all but", numbers)
            if text == f"powers of {numbers[0]}" and numbers[0] >= 2:
                return cls("powers", numbers)
        raise InputError(f"{quoted(text)} is not the canonical spelling of a one-heap game")

    def __str__(self) -> str:
        if self.rule == "octal":
            return f"{self.numbers[0]}.{''.join(map(str, self.numbers[1:])) or 0}"
        listed = ",".join(map(str, self.numbers))
        return {"powers": f"powers of {listed}", "all but": f"all but {listed}"}.get(self.rule, self.rule)

    @property
    def name(self) -> str:
        """As people type it: `kayles` where the canonical text is `0.77`."""
        return next((name.replace(" ", "-") for name, code in CODES.items() if code == str(self)), str(self))

    @property
    def title(self) -> str:
        if self.rule == "octal":
            return f"{_TITLES[str(self)]} ({self})" if str(self) in _TITLES else f"The octal game {self}"
        if self.rule == "grundy":
            return "Grundy's game"
        return f"Subtracting {'Fibonacci numbers' if self.rule == 'fibonacci' else self}"

    @property
    def splits(self) -> bool:
        return any(digit & TWO_HEAPS for _, digit in self.digits(MOST_DIGITS))

    @property
    def unequal(self) -> bool:
        """Whether the two heaps that a move leaves must differ."""
        return self.rule == "grundy"

    def digits(self, largest: int) -> Iterator[tuple[int, int]]:
        """Each number up to `largest` that a move may take, rising, with its octal digit."""
        if self.rule in ("octal", "grundy"):
            code = self.numbers or (TWO_HEAPS,)
            return ((take, digit) for take, digit in enumerate(code) if digit and take <= largest)
        takes = takewhile(lambda take: take <= largest, self._subtracted(largest))
        return ((take, NOTHING + ONE_HEAP) for take in takes)

    def takes(self, leaving: int, largest: int) -> list[int]:
        """The numbers up to `largest` that may be taken, leaving `NOTHING`, `ONE_HEAP` or `TWO_HEAPS`."""
        return [take for take, digit in self.digits(largest) if digit & leaving]

    def options(self, heap: int) -> Iterator[tuple[int, ...]]:
        """What each move leaves, the smaller heap first. Moves that leave the most come first."""
        for take, digit in self.digits(heap):
            rest = heap - take
            if digit & (ONE_HEAP if rest else NOTHING):
                yield (rest,) if rest else ()
            if digit & TWO_HEAPS:
                yield from ((part, rest - part) for part in range(1, (rest - self.unequal) // 2 + 1))

    def _subtracted(self, largest: int) -> Iterator[int]:
        match self.rule:
            case "squares":
                yield from (root * root for root in count(1))
            case "powers":
                yield from (self.numbers[0] ** exponent for exponent in count())
            case "all but":
                left_out = set(self.numbers)
                yield from (take for take in count(1) if take not in left_out)
            case "fibonacci":
                take, following = 1, 2
                while True:
                    yield take
                    take, following = following, take + following
            case _:
                prime = bytearray([0, 0]) + bytearray([1]) * (largest - 1)
                for factor in range(2, isqrt(largest) + 1):
                    prime[factor * factor :: factor] = bytes(largest // factor - factor + 1)
                yield from compress(count(), prime)
