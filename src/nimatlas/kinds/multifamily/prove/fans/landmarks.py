"""Where a *landmark*, the symbols on a small box of points, lies in the cycle of an accepted tiling.

The landmark's entry [q][r] is the symbol q rows up and r columns left of a heap. The zone holds a whole
period of heaps whose boxes are in the cycle. Each of its boxes lies in one patch, and each point of a patch
is a cell of its table, moved by symmetries. So the tables show every heap that may have the landmark.
"""

from collections.abc import Iterable, Sequence

import islpy as isl
import numpy as np

from nimatlas.algebra.polyhedra import affine_map, polyhedron, union
from nimatlas.algebra.presburger import point_of
from nimatlas.algebra.verdict import Budget, bounded_work, require
from nimatlas.kinds.family.claims.patches import Ray, row_shift
from nimatlas.kinds.family.claims.tilings import Tiling
from nimatlas.kinds.family.prove.tilings import overlaps
from nimatlas.kinds.family.prove.tilings.rays import Reader

_MOST_MATCHES = 500  # in one table
_TWICE = "a landmark is not shown to come just once in a cycle"


@bounded_work()
def place_of(tiling: Tiling, landmark: Sequence[Sequence[int]], needed: bool) -> Ray | None:
    """A ray such that each heap of the cycle that has the landmark is a whole number of periods from it.

    None if no heap has it. If it is `needed`, the ray's heap is in the cycle and has it, for every t.
    """
    box = {Ray(q, r): symbol for q, row in enumerate(landmark) for r, symbol in enumerate(row)}
    budget, period, first, step = Budget(), Ray(*tiling.period), tiling.first, tiling.step
    start = Ray(*tiling.settled).plus(Ray(len(landmark) - 1, max(map(len, landmark)) - 1))
    zone = overlaps.Zone(start, (period.q + (period.r > 0), 0), first, step)
    found = overlaps.pieces((patch.unpacked() for patch in tiling.charts), zone, budget)
    rows = overlaps.Zone(Ray(0, 0), tiling.rows, first, step)
    reader = Reader([piece.patch for piece in found], rows, budget)
    require(
        abs(period.r) < first and reader.shows(start.plus(Ray(zone.rows[0], -1))),
        "the rows do not hold a whole cycle of boxes",
    )
    overlaps.check_cover(found, zone, list(box), budget)
    places = union(3, (part for piece in found for part in _places(piece, box, budget)))
    if places.is_empty():
        require(not needed, "a landmark is not in the cycle")
        return None
    ends = [places & polyhedron(3, [(t, -1), (-t, 1)]) for t in (0, 1)]
    require(not any(end.is_empty() for end in ends), "a landmark is not the same for every n")
    (_, q, r), (_, down, across) = (point_of(end.lexmin()) for end in ends)
    mark, once = Ray(q, r, down - q, across - r), row_shift(first, step)
    alike = (mark.plus(period, turns).plus(once, shifts) for turns in (-1, 0, 1) for shifts in (-1, 0, 1))
    require(places <= union(3, (_moving(ray, []) for ray in alike)), _TWICE)
    if needed:
        shown = all(reader.symbol(mark.plus(back, -1)) == symbol for back, symbol in box.items())
        require(shown and reader.in_order(start, mark), "a landmark is not the same for every n")
    return mark


def _places(piece: overlaps.Piece, box: dict[Ray, int], budget: Budget) -> Iterable[isl.Set]:
    """The points of the zone whose box lies in the piece's patch, and has the landmark."""
    patch, backs = piece.patch, list(box)
    budget.spend(len(box) * (2 + patch.table.size // overlaps.CELLS_A_STEP))
    (_, q, r), matches = patch.cells(), np.ones(patch.table.shape, bool)
    for c, _, down, across in (overlaps.inner_bound(bound, backs) for bound in patch.frame):
        matches &= c + down * q + across * r >= 0
    for back, symbol in box.items():
        matches &= patch.symbol((0, q - back.q, r - back.r)) == symbol
    inner = polyhedron(3, [overlaps.inner_bound(bound, backs) for bound in patch.bounds])
    if matches.any() and not (inner := inner & piece.points.to_set()).is_empty():
        require(matches.sum() <= _MOST_MATCHES, _TWICE)
        for y, x in np.argwhere(matches):
            cell = Ray(int(q[y, 0]), int(r[y, x]), *patch.corner[2:])
            yield inner & _moving(cell, [step[1:] for step in patch.symmetries[1:]])


def _moving(ray: Ray, steps: Sequence[Sequence[int]]) -> isl.Set:
    """The ray's points (t, q, r), moved by any multiples of the steps."""
    rows = [(0, 1), *((ray[k], ray[k + 2], *(step[k] for step in steps)) for k in (0, 1))]
    return isl.Map.from_multi_aff(affine_map(1 + len(steps), rows)).range()
