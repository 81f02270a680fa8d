"""How the affine forms of a class are written, in the family's own letter.

>>> frame = Frame("n", first=2, step=2)
>>> frame.text((1, 1, 0, 0)), frame.plus("r", (-3, -2, 0, 0)), frame.heaps("r", (0, 0, 0, 0), (2, 2, 0, 0))
('n//2', 'r - n - 1', '0 <= r < n')
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import gcd, lcm

from nimatlas.algebra.affine import ZERO, Form, subtract
from nimatlas.algebra.polynomial import Polynomial, sum_formula
from nimatlas.algebra.printing.conditions import among
from nimatlas.argument.heaps.blocks import Symbols, is_endless
from nimatlas.prove.zones import Restriction

Cubic = tuple[int, ...]  # its values at t = 0, 1, 2, 3
Terms = list[tuple[Fraction | int, str]]


@dataclass(frozen=True)
class Frame:
    """The class parameter = first + step * t. One game has step 0."""

    parameter: str = ""
    first: int = 0
    step: int = 0
    indices: tuple[str, str] = ("i", "j")
    later: bool = False  # whether the forms' indices are one less than those that are written

    def letter(self, wanted: str) -> str:
        """The first of these letters that is not the parameter."""
        return next(letter for letter in wanted if letter != self.parameter)

    def terms(self, f: Form) -> Terms:
        slope = f[1] // self.step if self.step and not f[1] % self.step else Fraction(f[1], self.step or 1)
        constant = f[0] - slope * self.first - (f[2] + f[3]) * self.later
        return [(slope, self.parameter), (f[2], self.indices[0]), (f[3], self.indices[1]), (constant, "")]

    def text(self, f: Form) -> str:
        return sum_formula(self.terms(f)) if f[1] or f[2] or f[3] else str(f[0])

    def cubic(self, values: Cubic) -> str:
        if len(set(values)) == 1:
            return str(values[0])
        points = [(self.first + self.step * t, value) for t, value in enumerate(values)]
        return Polynomial.through(points).formula(self.parameter)

    def plus(self, term: str, f: Form) -> str:
        terms = self.terms(f)
        if all(weight.denominator == 1 for weight, _ in terms):
            return sum_formula([(1, term), *terms])
        return f"{term} - {self.text(subtract(ZERO, f))}" if terms[0][0] < 0 else f"{term} + {self.text(f)}"

    def test(self, test: Restriction) -> str:
        if test.modulus:
            return f"{bracketed(self.text(test.form))} % {test.modulus} == 0"
        return inequality(self.terms(test.form))

    def heaps(self, term: str, start: Form | None, end: Form | None) -> str:
        """That the term lies in a range. It is "" if that has no end at all."""
        if end is None or is_endless(end):
            return "" if start is None else f"{term} >= {self.text(start)}"
        if start is not None and subtract(end, start) == (1, 0, 0, 0):
            return f"{term} == {self.text(start)}"
        return f"{'' if start is None else self.text(start) + ' <= '}{term} < {self.text(end)}"


def cubic(f: Form, start: Cubic = (0, 0, 0, 0)) -> Cubic:
    return tuple(value + f[0] + f[1] * t for t, value in enumerate(start))


def bracketed(formula: str) -> str:
    return formula if formula.isalnum() else f"({formula})"


def less(term: str, formula: str) -> str:
    """term - formula"""
    is_sum = " + " in formula or "-" in formula
    return term if formula == "0" else f"{term} - ({formula})" if is_sum else f"{term} - {formula}"


def remainder(term: str, divisor: str, sign: str = "%") -> str:
    return f"{bracketed(term)} {sign} {bracketed(divisor)}"


def inequality(terms: Terms, sign: str = ">=") -> str:
    """That a sum, whose last term is its constant, is at least 0. Each side has positive letters.

    >>> inequality([(Fraction(1, 2), "n"), (-1, "i"), (-2, "")])
    'n >= 2*i + 4'
    """
    scale = lcm(*(weight.denominator for weight, _ in terms))
    *letters, (constant, _) = [(int(weight * scale), name) for weight, name in terms]
    common = gcd(*(weight for weight, _ in letters)) or 1
    letters, constant = [(weight // common, name) for weight, name in letters], constant // common
    above, below = [term for term in letters if term[0] > 0], [(-w, name) for w, name in letters if w < 0]
    if not above:
        return f"{sum_formula(below)} {sign.replace('>', '<')} {constant}"
    if constant == -1 and below and sign == ">=":
        return f"{sum_formula(above)} > {sum_formula(below)}"
    return f"{sum_formula(above)} {sign} {sum_formula([*below, (-constant, '')])}"


def reduced(modulus: int, residues: Collection[int]) -> tuple[int, list[int]]:
    """The same set of numbers, by its least modulus."""
    divisors = (d for d in range(1, modulus + 1) if modulus % d == 0)
    least = next(d for d in divisors if all((r + d) % modulus in residues for r in residues))
    return least, sorted({residue % least for residue in residues})


def congruence(term: str, modulus: int, residues: Collection[int]) -> str:
    """It is "" if every number meets it. The term is fit to stand before a %."""
    modulus, inside = reduced(modulus, residues)
    outside = [residue for residue in range(modulus) if residue not in inside]
    if not outside:
        return ""
    if len(inside) > 3 and len(inside) == inside[-1] - inside[0] + 1:
        low = f"{inside[0]} <= " if inside[0] else ""
        return f"{low}{term} % {modulus} < {inside[-1] + 1}"
    negated = len(outside) + 1 < len(inside)
    return among(f"{term} % {modulus}", outside if negated else inside, negated)


def alternatives(numbers: Sequence[int]) -> str:
    """
    >>> alternatives([4]), alternatives([0, 1, 4]), alternatives([2, 3, 4, 5])
    ('4', '0, 1 or 4', '2 to 5')
    """
    *some, last = numbers
    if len(some) > 2 and some == list(range(some[0], last)):
        return f"{some[0]} to {last}"
    return f"{', '.join(map(str, some))} or {last}" if some else str(last)


def conjunction(tests: Iterable[str | None]) -> str:
    return " and ".join(filter(None, tests))


def spelled(symbols: Sequence[int] | Symbols, outcomes: bool, wide: bool = False) -> str:
    """P and N, or nim-values. A heap that does not exist is a dash."""
    each = ["-" if symbol < 0 else "PN"[symbol > 0] if outcomes else str(symbol) for symbol in symbols]
    return (" " if not outcomes and (wide or max(symbols, default=0) > 9) else "").join(each)
