"""Turn a picture's walls and junctions into the patches of a tiling.

Each wall and each core fills the space on its right, up to the nearest other one, with trapezoids
of its domain. Neighbouring patches overlap by a stencil's width and height, as the checker demands.
"""

from collections.abc import Iterator
from fractions import Fraction
from itertools import groupby, pairwise
from math import floor, lcm
from typing import NamedTuple

import numpy as np

from nimatlas.algebra.affine import Form
from nimatlas.kinds.family.claims import tilings
from nimatlas.kinds.family.claims.patches import Patch, Ray, box, row_shift
from nimatlas.kinds.family.claims.tilings import MOST_ROW_SHIFTS, WALL_COLUMNS, StoredPatch, Tiling
from nimatlas.kinds.family.discover.samples import Reach
from nimatlas.kinds.family.discover.tilings.cycles import landmark
from nimatlas.kinds.family.discover.tilings.junctions import Drift, Junction, drifts, nearest
from nimatlas.kinds.family.discover.tilings.walls import NoTiling, Picture, Wall, edge

_LARGEST_STEP = 400
_LOOK_BACK = 200  # columns, for where a wall breaks the pattern on its right
_LANDMARK = 1000  # the work of seeking it, for each cell
_EARLY, _LATE = 0.001, 1000.0  # values of t at which neighbours are sought

_Level = tuple[int, int]  # a row, and how it grows with t


class _Solid(NamedTuple):
    """A wall or a core, the rows from `top` to `bottom` that it covers, and the domain on its right."""

    patch: Patch
    top: _Level
    bottom: _Level
    right: Patch
    is_endless: bool = False

    def middle(self, t: float, q: float) -> float:
        top, left, down, across = self.patch.corner
        slope = self.patch.slant / self.patch.height
        return left + across * t + (q - top - down * t) * slope + self.patch.width / 2


class Layout:
    """The patches that some junctions give, with their drifts, and with enough rows from t = `lowest` on."""

    def __init__(
        self, picture: Picture, junctions: list[Junction], lowest: int, period: Ray | None = None
    ) -> None:
        self.lowest, self.period = lowest, period
        self.picture, n, self.above = picture, picture.n, picture.reach.rows
        if not junctions[0].leaving or junctions[0].arriving:
            raise NoTiling
        start = _first_rows(picture, junctions[0].core)
        self.rates, step = drifts(junctions, n)
        self.step = lcm(step, start.width)
        if self.step > _LARGEST_STEP:
            raise NoTiling
        self.row_shift = row_shift(n, self.step)
        self.cores = [self._core(junction) for junction in junctions]
        homes, spots, _ = nearest(picture, junctions, np.array([divmod(picture.preperiod, n)]))
        last = self.cores[homes[0]]
        self.settled = Ray(*spots[0].tolist(), *last.patch.corner[2:])
        # From this row on, counted with no row shift, nothing is left but the cycle.
        self.calm = max(one.bottom[0] + edge(one.patch, one.bottom[0]) // n for one in self.cores) + 5
        # The rows grow by a period more than they must, to leave room for the hints.
        self.rows = (
            self.calm + (4 - lowest) * picture.period_rows + 2 * self.above + 8,
            self.settled.dq + picture.period_rows,
        )
        if picture.is_long:
            self.rows = self._rows_of_a_long_cycle()
        self.walls = list(self._walls(junctions))

        origin = self.cores[0]
        last_row = origin.bottom[0] - 1, 0
        self.start = start.cut(self._sides(origin, origin, -1))
        solids = self.cores + self.walls
        self.spaces = [
            (solid, *space)
            for solid in (origin._replace(top=last_row), *solids[1:])
            for space in dict.fromkeys(x for t in (_EARLY, _LATE) for x in self._spaces(solid, solids, t))
        ]
        self.domains = [solid.right.cut(sorted(cuts)) for solid, _, _, cuts in self.spaces]
        if not any(wall.is_endless for wall in self.walls):
            self.domains.append(self._last_domain(last))

    def tiling(self, reach: Reach) -> Tiling:
        rows, wall, run, run_length = 0, self.settled, self.settled, (0, 0)
        endless = [space for space in self.spaces if space[0].is_endless and space[1].is_endless]
        if endless and not self.period:
            rows = self.picture.period_rows
            hints = (
                self._hints(one, other.patch.moved(self.row_shift, shifts))
                for one, other, shifts, _ in endless
            )
            run_length, wall, run = max(hints)
        patches = [*(one.patch for one in self.cores), self.start, *(one.patch for one in self.walls)]
        patches += self.domains
        if (
            len(patches) > tilings.MOST_PATCHES
            or sum(patch.table.size for patch in patches) > tilings.MOST_CELLS
        ):
            raise NoTiling
        if self.period:
            start = self.settled.plus(Ray(reach.rows, reach.columns - reach.right))
            self.picture.spend(_LANDMARK * sum(patch.table.size for patch in patches))
            wall = landmark(patches, reach, start, start.plus(self.period), self.picture.n)
        return Tiling(
            first=self.picture.n,
            step=self.step,
            charts=tuple(map(StoredPatch.of, patches)),
            rows=self.rows,
            settled=(*self.settled,),
            period=(*self.period,) if self.period else (rows, self.picture.period - rows * self.picture.n),
            wall=(*wall,),
            run=(*run,),
            run_length=run_length,
        )

    def _rows_of_a_long_cycle(self) -> _Level:
        """Just past the first cycle and every core. Not far beyond, the last walls collide again."""
        ends = [
            Ray(one.bottom[0], edge(one.patch, one.bottom[0]), *one.patch.corner[2:]) for one in self.cores
        ]
        ends += [self.settled.plus(self.period)] if self.period else []
        rate = max(end.dq for end in ends)
        rows = (
            end.q + max(end.r // self.picture.n, end.dr // self.step) + (end.dq - rate) * self.lowest
            for end in ends
        )
        return max(rows) + 2 * self.above + 8, rate

    def _hints(self, wall: _Solid, other: Patch) -> tuple[_Level, Ray, Ray]:
        """The run between two endless walls: its length, a point in the first wall, and its start."""
        one = wall.patch
        q = self.calm - edge(one, self.calm) // self.picture.n
        periods = -((one.corner.dq - self.settled.dq) // one.height)
        down, across = one.corner.dq + periods * one.height, one.corner.dr + periods * one.slant
        run = Ray(q, edge(one, q) + one.width, down, across)
        rate = other.corner.dr + Fraction((down - other.corner.dq) * other.slant, other.height) - across
        before = self.picture.block(q, run.r - _LOOK_BACK, one.height, _LOOK_BACK)
        seen = Patch(before, 0, Ray(q, run.r - _LOOK_BACK))
        broken = np.flatnonzero(np.any(before != wall.right.symbol(seen.cells()), axis=0))
        mark = Ray(0, int(broken.max(initial=0)) - _LOOK_BACK - WALL_COLUMNS // 3)
        length = edge(other, q) - run.r + floor(rate % 1 * self.lowest), floor(rate)
        # The run's row may grow faster than the cycle's start, and must not be above it at the lowest t.
        run = run.plus(Ray(one.height, one.slant), -(self.lowest * (down - self.settled.dq) // one.height))
        return length, run.plus(mark), run

    def _drifting(self, patch: Patch, drift: Drift) -> Patch:
        return patch.moved(Ray(0, 0, int(drift[0] * self.step), int(drift[1] * self.step)))

    def _right(self, wall: Wall, shifts: int, drift: Drift) -> Patch:
        return self._drifting(wall.right.moved(self.picture.row_shift, shifts), drift)

    def _margin(self, patch: Patch) -> int:
        return self.picture.margin(patch.slant, patch.height)

    def _core(self, junction: Junction) -> _Solid:
        patch = self._drifting(junction.core, self.rates[junction])
        top, _, down, _ = patch.corner
        q = top + patch.height if junction.leaving else top
        end = max(junction.leaving or junction.arriving, key=lambda end: edge(end.strip, q))
        right = self._right(end.wall, end.shifts, self.rates[junction])
        return _Solid(patch, (top + self.above, down), (top + patch.height, down), right)

    def _walls(self, junctions: list[Junction]) -> Iterator[_Solid]:
        """Each wall, in the coordinates of the junction that it leaves."""
        stops = {
            end.wall: (core.top[0] - end.shifts, core.top[1])
            for junction, core in zip(junctions, self.cores, strict=True)
            for end in junction.arriving
        }
        for junction, core in zip(junctions, self.cores, strict=True):
            for wall, shifts, strip in junction.leaving:
                if wall.is_endless:  # past the last row, however far sideways the wall has then gone
                    last = self.rows[0] - edge(strip, self.rows[0]) // self.picture.n
                    slack = int(not self.picture.is_long)
                    bottom = last + 5 - slack * self.lowest, self.rows[1] + slack
                else:
                    bottom = stops[wall][0] + shifts, stops[wall][1]
                rate = self.rates[junction]
                patch, right = self._drifting(strip, rate), self._right(wall, shifts, rate)
                patch = patch.cut(self._between(core.bottom, bottom))
                yield _Solid(patch, core.bottom, bottom, right, wall.is_endless)

    def _last_domain(self, last: _Solid) -> Patch:
        """The domain that fills every row below the last core, when no wall leaves it."""
        margin, bottom = self._margin(last.patch), last.bottom[0]
        corner = Ray(bottom - self.above, edge(last.patch, bottom) - margin, *last.patch.corner[2:])
        rows = self.rows[0] + MOST_ROW_SHIFTS - corner.q, self.rows[1] - corner.dq
        return last.right.cut(box(corner, Ray(rows[0], self.picture.n + 2 * margin, rows[1], self.step)))

    def _between(self, top: _Level, bottom: _Level) -> tuple[Form, Form]:
        """The rows from top to bottom, and those that their stencils reach."""
        return (self.above - top[0], -top[1], 1, 0), (bottom[0] - 1, bottom[1], -1, 0)

    def _sides(self, one: _Solid, other: _Solid, shifts: int) -> tuple[Form, Form]:
        """The columns between two solids, with the margin of each."""
        left, right = one.patch, other.patch.moved(self.row_shift, shifts)
        return left.from_column(left.width - self._margin(left)), right.before_column(self._margin(right))

    def _spaces(
        self, one: _Solid, solids: list[_Solid], t: float
    ) -> Iterator[tuple[_Solid, int, frozenset[Form]]]:
        """The trapezoids right of a solid at t: the solid that ends each, its row shifts, and the bounds."""

        def at(row: _Level) -> float:
            return row[0] + row[1] * t

        n, near = self.picture.n + self.step * t, []
        for other in solids:
            low, high = max(at(one.top), at(other.top)), min(at(one.bottom), at(other.bottom))
            if low < high + MOST_ROW_SHIFTS:
                most = int((other.middle(t, (low + high) / 2) - one.middle(t, (low + high) / 2)) // n)
                for shifts in (most - 1, most, most + 1):
                    top, bottom = ((row[0] + shifts, row[1]) for row in (other.top, other.bottom))
                    near.append((other, shifts, top, one.bottom if other.is_endless else bottom))
        events = {
            row for *_, top, bottom in near for row in (top, bottom) if at(one.top) < at(row) < at(one.bottom)
        }

        def neighbour(band: tuple[_Level, _Level]) -> int:
            q = (at(band[0]) + at(band[1])) / 2
            gaps = [
                (other.middle(t, q - shifts) - shifts * n - one.middle(t, q), k)
                for k, (other, shifts, top, bottom) in enumerate(near)
                if at(top) < q < at(bottom)
            ]
            return min((gap for gap in gaps if 0.5 < gap[0] < 1.5 * n), default=(0, -1))[1]

        for k, group in groupby(pairwise([one.top, *sorted(events, key=at), one.bottom]), key=neighbour):
            bands = list(group)
            cuts = {*self._between(bands[0][0], bands[-1][1]), *self._between(one.top, one.bottom)}
            other, shifts = near[k][:2] if k >= 0 else (one, -1)  # itself, a row shift to the right
            if k >= 0:
                cuts |= {*self._between(*near[k][2:])}
            yield other, shifts, frozenset({*cuts, *self._sides(one, other, shifts)})


def _first_rows(picture: Picture, core: Patch) -> Patch:
    """The rows beside the core at heap 0, which repeat from it to its copy n columns on."""
    top, rows = core.corner.q, core.height - 1
    start, width = edge(core, top) + core.width, picture.n - core.width
    corner, slant = Ray(top, start + width // 8), core.slant * rows // core.height
    seen = picture.block(top, corner.r, rows, 3 * width // 4, slant)
    for period in range(1, seen.shape[1] // 2):
        if np.array_equal(seen[:, period:], seen[:, :-period]):
            return Patch(seen[:, :period], slant, corner, wide=True)
    raise NoTiling
