"""Cover the members near a ray at which infinitely many sectors gather.

With the division A // E = n, large n get a fan of rays and a fan of cones for each residue class of the
model's tilings. Each fan is then begun as low as its formulas hold. The members below are cut into sectors,
always at a mediant, until the lengths on each are linear.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import product

import numpy as np

from nimatlas.algebra.verdict import Budget, NotProved
from nimatlas.claims.terms import Periodicity
from nimatlas.kinds.family.analysis.classes import find_tilings
from nimatlas.kinds.family.claims.tilings import Tiling
from nimatlas.kinds.multifamily.analysis.samples import LONGEST_TABLE
from nimatlas.kinds.multifamily.analysis.search import RegionSearch
from nimatlas.kinds.multifamily.claims.certificate import LARGEST_BOX, LATEST_FAN, Fan, Pair, Sector
from nimatlas.kinds.multifamily.prove.fans.checker import Frame, aligned, check_large, check_small
from nimatlas.kinds.multifamily.prove.fans.sectors import MOST_HEAPS, at, check_sector, total
from nimatlas.kinds.multifamily.prove.members import Members
from nimatlas.kinds.multifamily.prove.proofs import Proof, lengths_of
from nimatlas.kinds.multifamily.rules import MultiFamily
from nimatlas.kinds.subtraction.solvers import tables as solver
from nimatlas.progress import Progress

_HEAPS_A_STEP = 4000
_SECTOR_STEPS = 60  # that stating and checking a sector is worth, whatever its size
_FAN_STEPS = 500  # and one try of a fan
_MOST_COLUMNS, _MOST_LANDMARKS = 6, 24  # of a box; and that are tried
_LARGEST_DIVISOR = 400  # at the side of a sector


class FanSearch(RegionSearch):
    """For members with 0 < E < A."""

    def __init__(self, family: MultiFamily, members: Members, cap: int, budget: Budget) -> None:
        super().__init__(family, members, cap, budget)
        self._frame = Frame(members)

    def run(self, progress: Progress) -> None:
        whole = self.budget.steps
        for _ in self._cover():
            progress(f"sectors ({len(self.proofs)} proved)", whole - max(self.budget.steps, 0), whole)
            if self.budget.steps <= 0:
                return

    def fan_at(self, n: int, of_rays: bool) -> Fan | None:
        """For the residue class of n."""
        tilings = self._tilings
        sides = tuple(tilings[k % len(tilings)] for k in range(n, n + 2 - of_rays) if tilings)
        return self._fan(sides) if sides else None

    @cached_property
    def _tilings(self) -> list[Tiling]:
        """One for each residue of one step, or none."""
        found = find_tilings(self._frame.model, self._cap, self.budget).tilings
        is_whole = all(tiling.step == len(found) for tiling in found)
        return sorted(found, key=lambda tiling: tiling.first % tiling.step) if is_whole else []

    def _cover(self) -> Iterator[None]:
        yield
        if not (step := len(self._tilings)):
            return
        starts = {}
        for count, residue in product((2, 1), range(step)):
            if not (fan := self.fan_at(residue, of_rays=count == 1)):
                return
            starts[count, residue] = fan.start
            self._add(fan)
            yield
        is_whole = True
        for n, count in product(range(max(starts.values()), 0, -1), (2, 1)):
            waiting = [((n, 1), (n + 1, 1))[:count]] * (n < starts[count, n % step])
            while waiting:
                if not self._settles(sides := waiting.pop()):
                    middle = total(*sides)
                    if len(sides) == 2 and middle[1] <= _LARGEST_DIVISOR:
                        waiting += [(middle,), (sides[0], middle), (middle, sides[1])]
                    else:
                        is_whole = False
                yield
        self.complete = is_whole

    def _add(self, entry: Fan | Sector) -> None:
        self.proofs.append(Proof(entry, lengths_of(entry, self.members, self._cap)))

    def _fan(self, tilings: tuple[Tiling, ...]) -> Fan | None:
        frame, step = self._frame, tilings[0].step
        least = max(tiling.first - k for k, tiling in enumerate(tilings))
        least += (tilings[0].first - least) % step
        for first in (n for n in (least, least + least // step * step) if n <= LATEST_FAN):
            bare = Fan(start=first, first=first, preperiod=(0, 0, 0, 0), tilings=tilings)
            for fan in self._drafts(bare):
                self.budget.steps -= _FAN_STEPS
                with suppress(NotProved):
                    check_large(fan, frame.model, frame.moves, self._cap)
                    return self._lowered(fan)
        return None

    def _drafts(self, bare: Fan) -> Iterator[Fan]:
        with suppress(NotProved, ValueError):
            side, *others = aligned(bare)
            if not others:
                yield bare.model_copy(update={"preperiod": side.settled})
                return
            forms = [self._forms(((n, 1), (n + 1, 1))) for n in (side.first, side.first + side.step)]
            if forms[0] and forms[1]:
                (p, t), (later_p, later_t) = forms[0][0], forms[1][0]
                for landmark in _landmarks(side, self._frame.moves[-1][0] + 1):
                    update = {"preperiod": (p, t, later_p - p, later_t - t), "landmark": landmark}
                    yield Fan(**{**dict(bare), **update})

    def _lowered(self, fan: Fan) -> Fan:
        start, step, heaps = fan.first, fan.tilings[0].step, Budget(MOST_HEAPS)
        with suppress(NotProved):
            while start > step:
                heaps.spend(check_small(fan, self._frame.moves, self._cap, start - step))
                start -= step
        self.budget.steps -= (MOST_HEAPS - heaps.steps) // _HEAPS_A_STEP
        return fan.model_copy(update={"start": start})

    def _settles(self, sides: tuple[Pair, ...]) -> bool:
        """Whether the sector has no member, or now has a proof."""
        if not self.members.some_in(self._frame.sector(sides)):
            return True
        self.budget.steps -= _SECTOR_STEPS
        with suppress(NotProved):
            if forms := self._forms(sides):
                self.budget.steps -= (
                    check_sector(self._frame.moves, self._cap, sides, *forms) // _HEAPS_A_STEP
                )
                self._add(Sector(sides=sides, preperiod=forms[0], period=forms[1]))
                return True
        return False

    def _forms(self, sides: tuple[Pair, ...]) -> tuple[Pair, Pair] | None:
        """The preperiod and the period, as forms that are right at one member of a ray, or two of a cone."""
        middle = total(*sides)
        if len(sides) == 2:
            other = total(middle, sides[0])
        else:  # any neighbour will do, with any values
            below = pow(middle[0], -1, middle[1])
            other = (middle[0] * below - 1) // middle[1], below
        here = self._lengths(middle)
        there = self._lengths(other) if len(sides) == 2 else (0, 0)
        if not (here and there):
            return None
        sign = middle[0] * other[1] - middle[1] * other[0]
        start, period = (
            (sign * (x * other[1] - y * middle[1]), sign * (y * middle[0] - x * other[0]))
            for x, y in zip(here, there, strict=True)
        )
        return start, period

    def _lengths(self, point: Pair) -> Periodicity | None:
        moves = [at(move, point) for move in self._frame.moves]
        if moves != sorted(set(moves)) or moves[0] < 1:
            return None
        found = solver.periodicity(moves, self._cap, budget=LONGEST_TABLE * point[1])
        self.budget.steps -= sum(found or [LONGEST_TABLE]) // _HEAPS_A_STEP
        return found


def _landmarks(tiling: Tiling, rows: int) -> list[tuple[tuple[int, ...], ...]]:
    """Boxes that come just once in the cycle at t = 0, the narrowest first."""
    cycle, found = np.array([int(symbol) for symbol in tiling.symbols(0)[1]]), []
    for columns in range(2, _MOST_COLUMNS + 1) if rows <= LARGEST_BOX else ():
        backs = np.array([[q * tiling.first + r for r in range(columns)] for q in range(rows)])
        boxes = cycle[(np.arange(len(cycle))[:, None, None] - backs) % len(cycle)].tolist()
        counts = Counter(tuple(map(tuple, box)) for box in boxes)
        found += [box for box, count in counts.items() if count == 1]
    return found[:_MOST_LANDMARKS]
