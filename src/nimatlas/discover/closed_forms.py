"""Guess a closed form for a table of counts: a binomial times a ratio, all of small linear forms.

>>> closed_form({(n,): count for n, count in enumerate([1, 1, 2, 5, 14, 42, 132]) if n}, "n")
'comb(2*n, n) // (n + 1)'
"""

from collections.abc import Mapping
from fractions import Fraction
from itertools import product
from math import comb

from nimatlas.algebra.polynomial import sum_formula

Point = tuple[int, ...]
Linear = tuple[int, ...]  # a coefficient for each variable, then a constant

FEWEST_COUNTS = 5  # fewer would fit some candidate by chance
_COEFFICIENTS = range(5)
_CONSTANTS = range(-2, 5)
_PROBES = 6  # points by which candidates are looked up


def closed_form(counts: Mapping[Point, int], letters: str) -> str | None:
    """The simplest comb(A, B) * C // D that gives every count exactly."""
    if len(counts) < FEWEST_COUNTS:
        return None
    points = sorted(counts, key=sum, reverse=True)
    forms = list(product(*[_COEFFICIENTS] * len(letters), _CONSTANTS))
    at = {f: [sum(map(int.__mul__, f, (*point, 1))) for point in points] for f in forms}
    positive = [f for f in forms if min(at[f]) > 0]
    ratios: dict[tuple[Fraction, ...], tuple[Linear, Linear]] = {}
    for c, d in sorted(product(positive, positive), key=lambda pair: _cost(*pair)):
        ratios.setdefault(tuple(map(Fraction, at[c][:_PROBES], at[d])), (c, d))
    found = []
    for a, b in product(forms, forms):
        if all(0 <= low <= high for high, low in zip(at[a], at[b], strict=True)):
            left = (
                Fraction(counts[p], comb(high, low))
                for p, high, low in zip(points[:_PROBES], at[a], at[b], strict=False)
            )
            if ratio := ratios.get(tuple(left)):
                c, d = ratio
                columns = zip(points, at[a], at[b], at[c], at[d], strict=True)
                if all(comb(high, low) * up == counts[p] * down for p, high, low, up, down in columns):
                    found.append((a, b, c, d))
    return _written(min(found, key=_preference), letters) if found else None


def _cost(*forms: Linear) -> int:
    return sum(3 * sum(f[:-1]) + abs(f[-1]) for f in forms)


def _preference(forms: tuple[Linear, ...]) -> tuple[int, ...]:
    """Fewest factors first. Then a central binomial, as people write it, and then small numbers."""
    a, b, c, d = forms
    return (_cost(c) > 1) + (_cost(d) > 1), a != tuple(2 * k for k in b), _cost(*forms)


def _written(forms: tuple[Linear, ...], letters: str) -> str:
    a, b, c, d = (sum_formula(zip(f, [*letters, ""], strict=True)) for f in forms)
    text = f"comb({a}, {b})"
    for sign, factor in (("*", c), ("//", d)):
        if factor != "1":
            text += f" {sign} {factor}" if factor.isalnum() else f" {sign} ({factor})"
    return text
