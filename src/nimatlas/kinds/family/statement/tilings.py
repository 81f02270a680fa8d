"""An accepted tiling in print: a line for each patch, which says where it lies and what letters it has.

The checker has shown that a patch is right at each of its points whose heap lies before the end of the
first cycle, and that each such heap has a point in some patch. So each line is true by itself.

>>> from nimatlas.kinds.family.claims.patches import Ray
>>> table = np.array([[0, 1, 1]], np.uint8)
>>> domain = Patch(table, 1, Ray(0, 0), tall=True, wide=True, cuts=((0, 0, 1, 0), (4, 1, -2, -1)))
>>> print(_Printer(10, 2, "n", "PN").line(domain))
  If 0 <= q and r <= (n - 4*q - 2)//2: letter (r - q) % 3 of PNN
"""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache

import numpy as np

from nimatlas.algebra.polynomial import Polynomial, sum_formula
from nimatlas.algebra.printing.words import compressed, written
from nimatlas.kinds.family.claims.patches import Patch
from nimatlas.kinds.family.claims.tilings import Tiling

_Sum = tuple[Fraction, Fraction, Fraction]  # a constant, and the coefficients of t and q


def tiling_lines(tiling: Tiling, when: str, parameter: str, lead: str, letters: str) -> Iterator[str]:
    """The large domains come first, and the junctions last. The sequence follows `lead` heaps that are N."""
    printer = _Printer(tiling.first, tiling.step, parameter, letters)
    ends = [(tiling.first + tiling.step * t, sum(tiling.lengths(t))) for t in range(3)]
    heap, end = f"{printer.q}*{parameter} + {printer.r}", Polynomial.through(ends).formula(parameter)
    yield f"For {when}: heap {heap if lead == '0' else f'{lead} + {heap}'}, where 0 <= {heap} < {end}, has"
    patches = sorted((chart.unpacked() for chart in tiling.charts), key=_prominence)
    yield from dict.fromkeys(map(printer.line, patches))


def _prominence(patch: Patch) -> tuple[int, bool]:
    """By the number of directions in which the region grows with t, roughly."""
    above = [Fraction(-t, q) for _, t, q, r in patch.bounds if q > 0 and not r]
    below = [Fraction(-t, q) for _, t, q, r in patch.bounds if q < 0 and not r]
    is_long = not above or not below or max(above) < min(below)
    return -(patch.tall and is_long) * (1 + patch.wide), not patch.wide


@lru_cache(maxsize=2**14)
def _short(letters: str) -> str:
    return written(compressed(letters))


class _Printer:
    def __init__(self, first: int, step: int, parameter: str, letters: str) -> None:
        self._first, self._step, self._parameter = first, step, parameter
        self.q, self.r = ("q", "r") if parameter not in "qr" else ("u", "v")
        # No line speaks of a negative heap, so any letter will do for it.
        self._letters = letters.ljust(256, letters[1]).encode()

    def line(self, patch: Patch) -> str:
        return f"  If {self._region(patch)}: {self._pattern(patch)}"

    def _floor(self, constant: Fraction | int, t: Fraction | int, q: Fraction | int = 0) -> str:
        """constant + t*(n - first)/step + q*row, rounded down."""
        slope = Fraction(t, self._step)
        return sum_formula([(slope, self._parameter), (q, self.q), (constant - slope * self._first, "")])

    def _minus(self, name: str, constant: Fraction | int, t: Fraction | int, q: Fraction | int = 0) -> str:
        """A coordinate, less such a sum rounded down."""
        if q and q.denominator == 1:
            name, q = sum_formula([(1, name), (-q, self.q)]), 0
        if (text := self._floor(constant, t, q)) == "0":
            return name
        if "//" in text:
            return f"{name} - ({text})" if text[0] == "-" else f"{name} - {text}"
        negative = self._floor(-constant, -t, -q)
        return f"{name} - {negative[1:]}" if negative[0] == "-" else f"{name} + {negative}"

    def _region(self, patch: Patch) -> str:
        limits, tests = defaultdict[tuple[str, bool], set[_Sum]](set), list[str]()
        for c, t, q, r in patch.bounds:
            name, own, q = (self.r, r, q) if r else (self.q, q, 0)
            if own:  # own * name >= -(c + t*t + q*q), where a lower limit is rounded up
                constant = Fraction(own - 1 - c, own) if own > 0 else Fraction(c, -own)
                limits[name, own > 0].add((constant, Fraction(-t, own), Fraction(-q, own)))
            else:
                tests.append(f"{self._floor(c, t)} >= 0")
        for name in (self.q, self.r):
            low, high = (self._tightest(limits[name, is_low], is_low) for is_low in (True, False))
            tests += [" <= ".join(filter(None, (low, name, high)))] if low or high else []
        return " and ".join(tests) or "True"

    def _tightest(self, limits: set[_Sum], is_low: bool) -> str:
        """A limit is left out if a parallel one is as tight for every t."""
        sign = 1 if is_low else -1

        def implies(one: _Sum, other: _Sum) -> bool:
            gaps = [sign * (a - b) for a, b in zip(one, other, strict=True)]
            return one != other and not gaps[2] and min(gaps) >= 0

        texts = [self._floor(*one) for one in sorted(limits) if not any(implies(o, one) for o in limits)]
        return f"{'max' if is_low else 'min'}({', '.join(texts)})" if texts[1:] else "".join(texts)

    def _pattern(self, patch: Patch) -> str:
        """The symbol is table[y % h, (x - floor(y*s / h)) % w], for y and x from the corner."""
        table, slant, (height, width) = patch.table, patch.slant, patch.table.shape
        top, left, down, across = patch.corner
        if patch.wide and not (patch.tall and slant % width):  # each row is turned to start at column 0
            turns = left + np.arange(height)[:, None] * slant // height
            table, slant, left = np.take_along_axis(table, (np.arange(width) - turns) % width, 1), 0, 0
        start = [left * height - top * slant, across * height - down * slant, slant]  # times the height
        if patch.wide:
            whole = height * width
            start = [(term + whole // 2) % whole - whole // 2 for term in start]
        column = self._minus(self.r, *(Fraction(term, height) for term in start))
        column = _modulo(column, width) if patch.wide else column
        if patch.tall:
            table, row = np.roll(table, top, 0), _modulo(self._minus(self.q, 0, down % height), height)
        else:
            row = self._minus(self.q, top, down)
        if height == 1 or width == 1:
            return f"letter {column if height == 1 else row} of {self._word(table.tobytes())}"
        return f"letter {column} of word {row} of " + ", ".join(self._word(one.tobytes()) for one in table)

    def _word(self, symbols: bytes) -> str:
        return _short(symbols.translate(self._letters).decode())


def _modulo(formula: str, modulus: int) -> str:
    return f"{formula if formula.isalpha() else f'({formula})'} % {modulus}"
