"""A cycle in which walls go on colliding: its length is quadratic in n, and a collision is its landmark."""

import numpy as np
from numpy.typing import NDArray

from nimatlas.kinds.family.claims.patches import Patch, Ray
from nimatlas.kinds.family.discover.samples import FamilySamples, Reach
from nimatlas.kinds.family.discover.tilings.walls import NoTiling


def period_ray(samples: FamilySamples, n: int, step: int) -> Ray:
    """The period on the class n + step * t, as rows and columns, from that of three members."""
    found = [samples.lengths(n + step * t) for t in range(3)]
    periods = [lengths.period for lengths in found if lengths]
    if len(periods) < 3:
        raise NoTiling
    (q, r), rise = divmod(periods[0], n), periods[1] - periods[0]
    dq, rest = divmod(periods[2] - periods[1] - rise, 2 * step)
    dr = rise - q * step - dq * (n + step)
    if rest or dq <= 0 or abs(dr) > 4 * step:
        raise NoTiling
    return Ray(q, r, dq, dr)


def landmark(patches: list[Patch], reach: Reach, start: Ray, stop: Ray, n: int) -> Ray:
    """A point of a core, from `start` and before `stop`, whose box of symbols is nowhere else in between."""
    heaps = range(start.q * n + start.r, stop.q * n + stop.r)
    seen, cores = [], []
    for patch in patches:
        codes, (_, q, r) = _boxes(patch, reach), patch.cells()
        if patch.tall or patch.wide:
            seen += 2 * [codes[codes > 0]]
        else:
            inside = (codes > 0) & (q * n + r >= heaps.start) & (q * n + r < heaps.stop)
            seen.append(codes[inside])
            cores.append((patch, np.where(inside, codes, 0)))
    values, counts = np.unique(np.concatenate(seen), return_counts=True)
    for patch, codes in cores:
        if len(places := np.argwhere(np.isin(codes, values[counts == 1]))):
            (y, x), (_, q, r) = places[len(places) // 2], patch.cells()
            return Ray(int(q[y, 0]), int(r[y, x]), *patch.corner[2:])
    raise NoTiling


def _boxes(patch: Patch, reach: Reach) -> NDArray[np.uint64]:
    """For each cell a hash of its box, or 0 if that leaves the frame."""
    (_, q, r), codes = patch.cells(), np.ones(patch.table.shape, np.uint64)
    fits = np.ones(patch.table.shape, bool)
    for up in range(reach.rows + 1):
        for right in range(reach.right - reach.columns, reach.right + 1):
            codes = codes * np.uint64(1_000_003) + patch.symbol((0, q - up, r + right))
            for c, _, down, across in patch.frame:
                fits &= c + down * (q - up) + across * (r + right) >= 0
    return np.where(fits, codes, np.uint64(0))
