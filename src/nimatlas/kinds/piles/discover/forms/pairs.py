"""Guess the P-positions of two piles as a sequence of pairs (A, B), where B is linear in A and its number.

A is the least number that no earlier pair has, as in Wythoff's game, or else a quadratic in that number.

>>> a, b = np.indices((80, 80))
>>> pair_rule(PileTable("ab", (a - b) ** 2 == a + b, a >= 0))
Pairs(first=(), quadratic=(1, 0, 0), times=1, step=1, plus=0)
>>> next(pair_formulas(Pairs(times=1, step=5, plus=0), "ab"))
'min(a, b) == (isqrt(29 * (a - b)**2) - 3*abs(a - b)) // 10 and abs(a - b) % 5 == 0'
"""

from collections.abc import Iterator

import numpy as np

from nimatlas.algebra.polynomial import sum_formula
from nimatlas.kinds.piles.claims.pairs import LARGEST_ENTRY, MOST_FIRST, Pairs
from nimatlas.kinds.piles.claims.sequences import is_beatty, pairs_below
from nimatlas.kinds.piles.discover.forms.spelling import Terms, symmetric_relation
from nimatlas.kinds.piles.discover.table import PileTable, Positions, Truths
from nimatlas.kinds.piles.discover.terms import operand

_FEWEST = 6  # pairs that follow the rule
_LARGEST_TIMES = 30


def pair_rule(table: PileTable) -> Pairs | None:
    """The rule with the fewest pairs listed before it, if one gives just the table's P-positions."""
    if table.piles != 2 or np.count_nonzero(table.is_p) > 2 * table.side:
        return None
    points = np.transpose(np.divmod(np.flatnonzero(table.is_p), table.side))
    points = points[points[:, 0] <= points[:, 1]]
    for listed in range(min(MOST_FIRST, (len(points) - _FEWEST) // 2) + 1):
        for guess in _fitted(points, listed):
            if np.array_equal(pair_table(guess, table.side) & table.asked, table.is_p):
                return guess if table.symmetric else None
    return None


def pair_table(pairs: Pairs, side: int) -> Truths:
    table = np.zeros((side, side), bool)
    for low, high in pairs_below(pairs, side):
        table[low, high] = table[high, low] = True
    return table


def _fitted(points: Positions, listed: int) -> Iterator[Pairs]:
    (low, high), numbers = points[listed:].T, np.arange(listed, len(points))
    first = tuple((a, b) for a, b in points[:listed].tolist())
    quadratic = None
    if len(bends := np.unique(np.diff(low, 2))) == 1 and (u := int(bends[0])) > 0:
        v = int(low[1] - low[0]) - u * listed
        quadratic = (u, v, int(low[0]) - u * listed * (listed - 1) // 2 - v * listed)
    for times in range(1, _LARGEST_TIMES + 1):
        rest = high - times * low
        step = int(rest[1] - rest[0])
        if times + step >= 2 and not np.ptp(pluses := rest - step * numbers):
            plus = int(pluses[0])
            if max(map(abs, (step, plus, *(quadratic or ()), *points[:listed].flat))) <= LARGEST_ENTRY:
                yield Pairs(first=first, quadratic=quadratic, times=times, step=step, plus=plus)


def pair_formulas(pairs: Pairs, variables: str) -> Iterator[str]:
    """Formulas for just these pairs, simplest first. Most sequences of mexes have none."""
    if is_beatty(pairs):
        yield _beatty(pairs, *variables)
    elif pairs.quadratic and pairs.times == 1:
        yield _parabola(pairs, *variables)


def _beatty(pairs: Pairs, a: str, b: str) -> str:
    """Its numbers are never cancelled, so the formulas of all steps have one shape."""
    m, c, difference = pairs.step, pairs.plus, f"abs({a} - {b})"
    terms = [
        (2 - m, difference),
        (1, f"isqrt({m * m + 4} * ({a} - {b})**2)"),
        (2 * m - 4 * c if c else 0, ""),
    ]
    spacing = f" and {difference} % {m} == {c % m}" if m > 1 else ""
    return f"min({a}, {b}) == {operand(sum_formula(terms))} // {2 * m}{spacing}"


def _parabola(pairs: Pairs, a: str, b: str) -> str:
    """A is a quadratic in the difference d = step·t + plus. The rest says which d occur."""
    (u, v, w), m, c = pairs.quadratic or (0, 0, 0), pairs.step, pairs.plus
    slope = m * (2 * v - u)
    curve: Terms = {
        (0, 2): u,
        (0, 1): slope - 2 * c * u,
        (0, 0): u * c * c - slope * c + 2 * m * m * w,
        (1, 0): -2 * m * m,
    }
    difference, least = f"abs({a} - {b})", m * len(pairs.first) + c
    tests = [symmetric_relation(curve, "==", a + b)] + [f"{difference} % {m} == {c % m}"] * (m > 1)
    early = [(t, u * t * (t - 1) // 2 + v * t + w) for t in range(-(c // m), len(pairs.first))]
    on_curve = {(low, pairs.larger(t, low)) for t, low in early if low >= 0}
    if not on_curve <= set(pairs.first):
        tests, on_curve = [*tests, f"{difference} >= {least}"], set()
    extra = [
        f"{a} == {b} == {low}" if low == high else f"(min({a}, {b}) == {low} and max({a}, {b}) == {high})"
        for low, high in pairs.first
        if (low, high) not in on_curve
    ]
    main = " and ".join(tests)
    return " or ".join([*extra, f"({main})" if extra and len(tests) > 1 else main])
