"""Guess a tiling for a whole residue class of n, from the picture of one member.

Walls are found first, then the junctions where they end, then the domains between them. A symbol
that a domain gets wrong enlarges the nearest junction's core, and the domains are laid out again.
"""

from typing import NamedTuple

import numpy as np

from nimatlas.kinds.family.claims.patches import Ray
from nimatlas.kinds.family.claims.tilings import Tiling
from nimatlas.kinds.family.discover.samples import FamilySamples, Reach
from nimatlas.kinds.family.discover.tilings.cycles import period_ray
from nimatlas.kinds.family.discover.tilings.junctions import Junction, find_junctions, fit_cores, nearest
from nimatlas.kinds.family.discover.tilings.layout import Layout
from nimatlas.kinds.family.discover.tilings.walls import LONGEST_CYCLE, NoTiling, Picture, find_walls

_MOST_ROWS = 8  # times n, in a long cycle
_WIDER = 16  # columns
_TRIES = 6  # at enlarging cores
_JUNCTION = 500_000  # the work of laying out one junction beside another


class TilingGuess(NamedTuple):
    """The junctions of one picture. They give a tiling for the class n + step * t, from any t on."""

    picture: Picture
    junctions: list[Junction]
    step: int
    reach: Reach
    period: Ray | None  # of a long cycle

    def starting_at(self, t: int) -> Tiling:
        """For t <= 0. It can be right only if no two cores or walls have run into each other by then."""
        return Layout(self.picture, self.junctions, t, self.period).tiling(self.reach).starting_at(t)


def guess_tiling(samples: FamilySamples, n: int, long_cycle: bool = False) -> TilingGuess:
    """Raises NoTiling unless patches fit the picture at n, and its cycle is long or short as was asked."""
    lengths, reach = samples.lengths(n), samples.reach
    if (
        not lengths
        or (lengths.period > LONGEST_CYCLE * n) != long_cycle
        or lengths.period > _MOST_ROWS * n * n
    ):
        raise NoTiling
    if not (tables := samples.tables(n)):
        raise NoTiling
    try:
        picture, junctions, step = _fitted(Picture(*tables, n, reach, samples.work))
    except NoTiling:  # a narrow strip can outlast its wall, and so hide the wall that takes over
        wider = reach._replace(columns=reach.columns + _WIDER)
        picture, junctions, step = _fitted(Picture(*tables, n, wider, samples.work))
    return TilingGuess(picture, junctions, step, reach, period_ray(samples, n, step) if long_cycle else None)


def _fitted(picture: Picture) -> tuple[Picture, list[Junction], int]:
    n, junctions = picture.n, find_junctions(picture, find_walls(picture))
    for _ in range(_TRIES):
        picture.spend(2 * picture.rows * n + _JUNCTION * len(junctions) ** 2)
        fit_cores(picture, junctions)
        layout = Layout(picture, junctions, 0)
        misfits = np.concatenate([picture.misfits(patch) for patch in (layout.start, *layout.domains)])
        if not len(misfits):
            return picture, junctions, layout.step
        homes, spots, gaps = nearest(picture, junctions, misfits)
        if len(far := spots[gaps > n // 4]):  # the first rows may take a while to settle, all across
            if far[:, 0].max() > n // 4:
                break
            junctions[0].spots.append((int(far[:, 0].max()), 0))
            continue
        for home, (q, r) in zip(homes.tolist(), spots.tolist(), strict=True):
            junctions[home].spots.append((q, r))
    raise NoTiling
