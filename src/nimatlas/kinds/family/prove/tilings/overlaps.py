"""Where patches meet: do they cover a zone, and do they agree there? Both for every t >= 0.

isl decides all that concerns regions. Symbols are compared on one table's worth of points.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import islpy as isl
import numpy as np

from nimatlas.algebra.affine import Form, Point
from nimatlas.algebra.verdict import Budget, bounded_work, require
from nimatlas.kinds.family.claims.patches import Patch, Ray, box, rise, row_shift
from nimatlas.kinds.family.claims.tilings import MOST_ROW_SHIFTS

CELLS_A_STEP = 1000
_MOST_GAPS = 60  # convex parts still uncovered; isl's time grows with their square
_ISL_STEPS = 4  # what it costs to state one region
_SPACE = isl.BasicSet("{ [t, q, r] }").get_space()


class Zone(NamedTuple):
    """A rectangle of `rows` rows and n columns from a corner. It holds each heap of an interval once."""

    corner: Ray
    rows: tuple[int, int]  # how many, and how that grows with t
    first: int
    step: int

    @property
    def bounds(self) -> tuple[Form, ...]:
        return box(self.corner, Ray(self.rows[0], self.first, self.rows[1], self.step))


class Piece(NamedTuple):
    """A patch moved by some row shifts, and the points that it has in a zone."""

    patch: Patch
    points: isl.BasicSet


def pieces(patches: Iterable[Patch], zone: Zone, budget: Budget) -> list[Piece]:
    """Every row-shifted copy of every patch that meets the zone, in the order of the patches.

    A row shift moves a patch n columns left. Once a copy is wholly left of the zone, so are all later ones.
    """
    bounds, once = zone.bounds, row_shift(zone.first, zone.step)
    whole, not_left, not_right = (_region(part, budget) for part in (bounds, bounds[2:3], bounds[3:]))
    undo = {way: _undo_row_shift(zone, way) for way in (1, -1)}
    found = []
    for patch in patches:
        unmoved = _region(patch.bounds, budget)
        for side, shifts in (
            (not_left, range(MOST_ROW_SHIFTS)),
            (not_right, range(-1, -MOST_ROW_SHIFTS, -1)),
        ):
            region = unmoved
            for count in shifts:
                budget.spend(_ISL_STEPS)
                region = region.preimage_multi_aff(undo[shifts.step]) if count else region
                if region.intersect(side).is_empty():
                    break
                if not (points := region.intersect(whole)).is_empty():
                    found.append(Piece(patch.moved(once, count), points))
            else:
                require(False, "a patch reaches too far sideways")
    return found


@bounded_work()
def check_cover(found: Sequence[Piece], zone: Zone, stencil: Sequence[Ray], budget: Budget) -> None:
    """For each point p of the zone, some one patch holds p - s for every s in `stencil`."""
    rest = isl.Set.from_basic_set(_region(zone.bounds, budget))
    for patch in sorted((piece.patch for piece in found), key=_top):  # from the top down, few gaps are open
        inner = _region([inner_bound(bound, stencil) for bound in patch.bounds], budget)
        rest = rest.coalesce() if rest.n_basic_set() > _MOST_GAPS // 3 else rest
        require(rest.n_basic_set() <= _MOST_GAPS, "the patches cut the rows into too many parts")
        budget.spend(_ISL_STEPS * rest.n_basic_set() // 2)
        rest = rest.subtract(isl.Set.from_basic_set(inner))
    require(rest.is_empty(), "the patches leave a gap")


def _top(patch: Patch) -> int:
    """Its first row at a middling t. Only speed depends on this."""
    return max((-(c + 20 * t) // q for c, t, q, r in patch.bounds if q > 0 and not r), default=0)


def inner_bound(bound: Form, stencil: Sequence[Ray]) -> Form:
    """The bound that holds at p exactly when `bound` holds at p - s for each fixed s in `stencil`."""
    c, t, q, r = bound
    return c - max(q * back.q + r * back.r for back in stencil), t, q, r


def check_agreement(ones: Sequence[Piece], others: Sequence[Piece], zone: Zone, budget: Budget) -> None:
    """Each of `ones` has the same symbols as each of `others`, wherever both meet in the zone.

    The two lists are the same, or each is known to agree with itself. A pair that meets only inside
    an earlier piece of either list then needs no check, by induction on the places in the lists.
    """
    for k, one in enumerate(ones):
        for m, other in enumerate(others[:k] if ones is others else others):
            budget.spend(1)
            if (shared := one.points.intersect(other.points)).is_empty():
                continue
            if _alike(one.patch, other.patch, zone, budget):
                continue
            earlier = others[:m] if ones is others else [*ones[:k], *others[:m]]
            budget.spend(5 * len(earlier))
            require(any(shared.is_subset(piece.points) for piece in earlier), "two patches disagree")


def _alike(one: Patch, other: Patch, zone: Zone, budget: Budget) -> bool:
    """True only if the patches agree wherever both meet in the zone.

    The symmetries of the first take any such point to a cell of its table. If they change no symbol
    of the second either, it is enough to compare the two at those cells. A bound that the symmetries
    leave unchanged still holds there, and only such bounds may excuse a cell.
    """
    one, other = sorted((one, other), key=lambda patch: len(patch.symmetries))
    symmetries = one.symmetries
    if not all(map(other.repeats_along, symmetries)):
        return False
    excuses = list(_unchanged((*one.cuts, *other.bounds, *zone.bounds), symmetries))
    (_, q, r), kept = one.cells(), np.ones(one.height, bool)
    for c, _, down, _ in (bound for bound in excuses if not bound[3]):  # these excuse whole rows
        kept &= c + down * q[:, 0] >= 0
    q, r = q[kept], r[kept]
    budget.spend(8 + one.table.size // (4 * CELLS_A_STEP) + r.size // CELLS_A_STEP)
    differs = one.table[kept] != other.symbol((0, q, r))
    for c, _, down, across in (bound for bound in excuses if bound[3]):
        if not differs.any():
            break
        budget.spend(r.size // CELLS_A_STEP)
        differs &= c + down * q + across * r >= 0
    return not differs.any()


def _unchanged(bounds: Iterable[Form], symmetries: Sequence[Point]) -> Iterator[Form]:
    return (bound for bound in bounds if not any(rise(bound, step) for step in symmetries))


def _undo_row_shift(zone: Zone, way: int) -> isl.MultiAff:
    return isl.MultiAff(f"{{ [t, q, r] -> [t, q{-way:+}, r{way * zone.first:+}{way * zone.step:+}t] }}")


def _region(bounds: Iterable[Form], budget: Budget) -> isl.BasicSet:
    """The points with t >= 0 that meet the bounds. isl reads a matrix ten times as fast as a text."""
    budget.spend(_ISL_STEPS)
    rows, sort = [(0, 1, 0, 0), *bounds], isl.dim_type
    matrix, no_equations = (isl.Mat.alloc(isl.DEFAULT_CONTEXT, count, 4) for count in (len(rows), 0))
    for row, bound in enumerate(rows):
        for column, number in enumerate(bound):
            matrix = matrix.set_element_val(row, column, _number(number))
    columns = sort.cst, sort.set, sort.param, sort.div
    return isl.BasicSet.from_constraint_matrices(_SPACE, no_equations, matrix, *columns)


@lru_cache(maxsize=2**14)
def _number(number: int) -> isl.Val:
    return isl.Val(str(number))
