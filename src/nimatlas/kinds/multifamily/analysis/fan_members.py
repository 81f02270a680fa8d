"""The symbols of one member of a fan, however large its moves are.

Let the member be (A, E), with n = A // E. Up to the end of its first cycle, the sums of its moves are forms
p*A + t*E whose t takes at most 2n + 1 values. All the forms with those t have one order on the cone, and from
each to the next is one heap of just one of its sides. `prove.fans` says why the symbols are that side's.
"""

from collections.abc import Callable, Sequence
from functools import partial
from math import gcd

from nimatlas.algebra import rows
from nimatlas.algebra.multivariate import value_at
from nimatlas.algebra.polyhedra import single
from nimatlas.algebra.verdict import Budget
from nimatlas.kinds.family.claims.patches import Patch
from nimatlas.kinds.family.claims.tilings import MOST_ROW_SHIFTS, Tiling
from nimatlas.kinds.multifamily.analysis.fans import FanSearch
from nimatlas.kinds.multifamily.analysis.search import STEPS
from nimatlas.kinds.multifamily.analysis.splitting import sides_of
from nimatlas.kinds.multifamily.prove.fans.checker import Frame, fan_lengths
from nimatlas.kinds.multifamily.prove.fans.sectors import Pair, at
from nimatlas.kinds.multifamily.rules import MultiFamily
from nimatlas.kinds.subtraction.prove.periodicity import plain_symbols

_LARGEST_TIMES = 32  # of the common factor of all moves but the last, in one of them

Symbols = Callable[[int], int]


def fan_symbols(moves: Sequence[int], cap: int) -> tuple[MultiFamily, Symbols] | None:
    """If all moves but the last are small multiples of one number, and their family has a fan there."""
    if len(moves) < 3 or moves[-2] > _LARGEST_TIMES * (factor := gcd(*moves[:-1])):
        return None
    family = MultiFamily("ac", (*((0, move // factor, 0) for move in moves[:-1]), (0, 0, 1)))
    for _, members in sides_of(family, None, cap):
        divisor = rows.value_at(members.system.divisor_row, (factor, moves[-1]))
        if members.system.divided != "a" or divisor < 1:
            continue
        n, rest = divmod(factor, divisor)
        if not single(point := (n, rest, divisor)) <= members.points:
            continue
        fan = FanSearch(family, members, cap, Budget(STEPS)).fan_at(n, of_rays=not rest)
        if not fan or not single(point) <= (lengths := fan_lengths(fan, members, cap)).region:
            return None
        start, period = (int(value_at(length, point)) for length in (lengths.preperiod, lengths.period))
        forms = Frame(members).moves
        if abs(forms[-1][1]) != 1 or (rest and start + period > 2 * n * moves[-1]):
            return None
        sides = [
            _side(tiling, forms, cap, n + k, (start + period) // divisor)
            for k, tiling in enumerate(fan.tilings)
        ]
        lowest = min(2 * n * forms[-1][1], 0)
        return family, partial(_symbol, sides, (factor, divisor), lowest, start, period)
    return None


def _symbol(sides: Sequence[Symbols], member: Pair, lowest: int, start: int, period: int, heap: int) -> int:
    """`lowest` is the least t."""
    heap, (size, divisor) = min(heap, start + (heap - start) % period), member
    if len(sides) == 1:
        return sides[0](heap // divisor)
    n, last = size // divisor, (heap - lowest * divisor) // size
    forms = ((p, min((heap - p * size) // divisor, lowest + 2 * n)) for p in range(last - 2, last + 1))
    p, t = max(forms, key=lambda form: at(form, member))
    side = int(t >= lowest + n)  # the next form has t + n + 1 if that is allowed, and else t - n
    return sides[side](p * (n + side) + t)


def _side(tiling: Tiling, forms: Sequence[Pair], cap: int, n: int, heaps: int) -> Symbols:
    """The member (n, 1). Below the tiling's first n, a table holds all that is asked for."""
    if n < tiling.first:
        table = plain_symbols([at(form, (n, 1)) for form in forms], cap, False, 2 * heaps + 2 * n)
        return lambda heap: int(table[heap])
    patches = [patch.unpacked() for patch in tiling.charts]
    return partial(_tiled, tiling, patches, n)


def _tiled(tiling: Tiling, patches: Sequence[Patch], n: int, heap: int) -> int:
    start, period = tiling.lengths(t := (n - tiling.first) // tiling.step)
    row, column = divmod(min(heap, start + (heap - start) % period), n)
    shifts = sorted(range(-MOST_ROW_SHIFTS, MOST_ROW_SHIFTS + 1), key=abs)
    points = ((t, row + shift, column - shift * n) for shift in shifts)
    return next(int(patch.symbol(point)) for point in points for patch in patches if patch.holds(point))
