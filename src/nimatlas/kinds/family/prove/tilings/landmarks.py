"""The proof that a tiling's quadratic period is least: something happens just once in each cycle.

A *landmark* is the symbols on a small box of points, round the tiling's `wall`. Take P heaps, from the first
whose box lies wholly in the cycle. The least period divides P. If it were less, two of those heaps would have
the landmark. Each heap's box lies in one patch, so it is enough to look for the landmark in the tables.
"""

from collections.abc import Sequence

import numpy as np

from nimatlas.algebra.verdict import require
from nimatlas.kinds.family.claims.patches import Patch, Ray
from nimatlas.kinds.family.claims.tilings import Tiling
from nimatlas.kinds.family.prove.tilings import overlaps
from nimatlas.kinds.family.prove.tilings.rays import Reader


def check_landmark(
    tiling: Tiling,
    patches: Sequence[Patch],
    shown: Sequence[overlaps.Piece],
    stencil: Sequence[Ray],
    reader: Reader,
) -> None:
    """Given that the period holds from `settled` on. The box is the least that holds the stencil."""
    rows, columns = max(back.q for back in stencil), [back.r for back in stencil]
    earliest, latest = Ray(rows, max(columns)), Ray(0, min(columns))
    size = (rows + 1) * (earliest.r - latest.r + 1)
    reader.budget.spend(size * sum(2 + patch.table.size // overlaps.CELLS_A_STEP for patch in patches))
    box = [Ray(q, r) for q in range(rows + 1) for r in range(latest.r, earliest.r + 1)]
    overlaps.check_cover(shown, reader.zone, box, reader.budget)

    mark, start = Ray(*tiling.wall), Ray(*tiling.settled).plus(earliest)
    stop = start.plus(Ray(*tiling.period))
    require(reader.shows(stop.plus(latest, -1)), "the rows do not hold a whole cycle of boxes")
    require(
        reader.in_order(start, mark) and reader.in_order(mark.plus(Ray(0, 1)), stop),
        "a hint is not in the cycle",
    )
    landmark = [reader.symbol(mark.plus(back, -1)) for back in box]
    require(None not in landmark, "the landmark is not the same for every n")
    for patch in patches:
        _, q, r = patch.cells()
        matches = np.ones(patch.table.shape, bool)
        for c, _, down, across in (overlaps.inner_bound(bound, box) for bound in patch.frame):
            matches &= c + down * q + across * r >= 0
        for back, symbol in zip(box, landmark, strict=True):
            matches &= patch.symbol((0, q - back.q, r - back.r)) == symbol
        # A point of the region is one of these cells, moved by symmetries. A core's only one is its drift.
        require(not (matches.any() and (patch.tall or patch.wide)), "the period is not shown to be least")
        for y, x in np.argwhere(matches):
            reader.budget.spend(3)
            other = Ray(int(q[y, 0]), int(r[y, x]), *patch.corner[2:])
            is_mark = reader.in_order(mark, other) and reader.in_order(other, mark)
            require(
                is_mark or reader.in_order(other.plus(Ray(0, 1)), start) or reader.in_order(stop, other),
                "the period is not shown to be least",
            )
