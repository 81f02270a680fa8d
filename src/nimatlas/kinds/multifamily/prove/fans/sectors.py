"""The checker for a sector: a ray or an open cone, on which two linear forms are the least lengths.

Each move is a linear form with no constant, in two whole numbers (A, E). The sequence at k*w is that at w
with each symbol written k times, so one table settles a ray.

A cone has sides u and v with determinant 1 or -1. Its members are w = i*u + j*v with i, j >= 1, and its
*mediant* is m = u + v. T and P are the two forms, f is the first move and M the last.

1. Symbols. Sums of moves cut the heaps into *stretches*. A sum plus a move is a sum, so the options of a
   stretch by one move lie in one stretch. By induction each stretch has one symbol, which depends only on the
   order of the sums up to there. That holds on the sides too, where some stretches are empty.
2. Order. A form x has the *turn* x(u)*f(v) - x(v)*f(u). If x is positive on one side and negative on the
   other, its turn is at least f(m) in size. So forms whose turns differ by less than f(m) have one order on
   all of the cone. `turns` bounds those of the sums up to a horizon, of those sums less P, and of T and
   T + M. Each later sum is at least a sum that lies within one move after the horizon.
3. Lengths. That P is a period from T on, and not from T - 1 on, depends only on that order. So both carry
   over from the table of m.
4. Least period. Let d = P(w)/k be a period at w, with i and j coprime. The heaps at which the symbol
   changes are forms of that list, and each lies d before another. Two such distances differ by a form
   that is 0 at w. Its turn is a multiple of f(w), and at most twice the range of the list. If f(w) is larger,
   the form is 0, and P(m)/k is a period at m. The finitely many other w each get a table.

A cone that is too wide for 2 is cut at its mediant. The nim-values of {A, 4A, 5A + E}:

>>> moves = ((1, 0), (4, 0), (5, 1))
>>> check_sector(moves, 3, ((32, 1), (33, 1)), (300, 0), (6, 1)) > 0
True
>>> check_sector(moves, 3, ((32, 1), (33, 1)), (299, 32), (6, 1))
Traceback (most recent call last):
nimatlas.algebra.verdict.Rejected: ...
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from math import gcd
from typing import Any

from nimatlas.algebra.verdict import Budget, require
from nimatlas.claims.terms import Periodicity
from nimatlas.kinds.subtraction.prove.periodicity import check_without_table
from nimatlas.kinds.subtraction.rules import LARGEST_MOVE

MOST_HEAPS = 2_000_000_000  # in the tables of one entry of a certificate
_A_TABLE = 20_000  # heaps, that a table is worth whatever its length

Pair = tuple[Any, Any]  # a point (A, E), or a form's two coefficients: numbers, or polynomials


def at(form: Pair, point: Pair) -> Any:
    return form[0] * point[0] + form[1] * point[1]


def total(*pairs: Pair) -> Pair:
    return sum(pair[0] for pair in pairs), sum(pair[1] for pair in pairs)


def turn(form: Pair, first: Pair) -> Any:
    """For sides in the order of A/E. The other order changes only the sign."""
    return form[1] * first[0] - form[0] * first[1]


def turns(
    moves: Sequence[Pair], uses: Sequence[Any], period: Pair, shifts: Sequence[Pair], others: Sequence[Pair]
) -> list[Any]:
    """Numbers that span the turns of `others`, and of each sum: as it is, less the period, or plus a shift.

    No sum is larger, at the mediant, than any one move taken `uses` times. So its turn is a weighted mean of
    the turns of those multiples and of 0, which is the first move's.
    """
    first = moves[0]
    sums = [count * turn(move, first) for move, count in zip(moves, uses, strict=True)]
    offsets = [0, -turn(period, first), *(turn(shift, first) for shift in shifts)]
    return [*(one + offset for one in sums for offset in offsets), *(turn(form, first) for form in others)]


@lru_cache(maxsize=4096)  # a search asks about each sector, and again about the whole theorem
def check_sector(
    moves: tuple[Pair, ...], cap: int, sides: tuple[Pair, ...], start: Pair, period: Pair
) -> int:
    """Return only if the preperiod `start` and the period are least on the sector: the heaps that it took."""
    budget, middle = Budget(MOST_HEAPS), total(*sides)

    def check_table(member: Pair) -> None:
        claim, sizes = Periodicity(at(start, member), at(period, member)), [at(m, member) for m in moves]
        require(sizes[-1] <= LARGEST_MOVE, "a member's move is past the limit")
        budget.spend(_A_TABLE + max(sum(claim), 0) + sizes[-1])
        check_without_table(sizes, cap, False, claim)

    for point in (*sides, middle):
        gaps = [high - low for low, high in pairwise([0, *(at(move, point) for move in moves)])]
        require(min(gaps) >= (point == middle), "a sector's moves do not increase")
    require(at(start, middle) or not any(start), "a preperiod of 0 is not written as 0")
    if len(sides) == 1:
        require(gcd(*middle) == 1, "a ray does not begin at its first member")
        check_table(middle)
        return MOST_HEAPS - budget.steps
    require(abs(turn(*sides)) == 1, "a sector's sides are no neighbours")
    waiting: list[tuple[Pair, Pair, int | None]] = [(sides[0], sides[1], None)]
    while waiting:
        u, v, reach = waiting.pop()  # `reach` is the range of the turns, once the order is known to be one
        size = at(moves[0], middle := total(u, v))
        if reach is None or size <= 2 * reach:
            check_table(middle)
            if reach is None and (found := _reach(moves, middle, start, period)) < size:
                reach = found
            waiting += [(u, middle, reach), (middle, v, reach)]
    return MOST_HEAPS - budget.steps


def _reach(moves: Sequence[Pair], middle: Pair, start: Pair, period: Pair) -> int:
    horizon = total(start, period, moves[-1])
    uses = [Fraction(at(total(horizon, moves[-1]), middle), at(move, middle)) for move in moves]
    found = turns(moves, uses, period, [], [start, total(start, moves[-1]), total(start, period), horizon])
    return int(max(found) - min(found))
