"""The checker for a fan: infinitely many sectors, one for each n of a residue class.

The division has the divisor E and the divided letter A, and n = A // E. A fan of rays has the members with
A = n*E, and a fan of cones those with n*E < A < (n + 1)*E. The members with E = 1 are a family in one
parameter, the *model*, for which `tilings` are checked. They give the rays. Below the tilings' first n, each
sector is checked by itself.

A cone has the sides u = (n, 1) and v = (n + 1, 1), and the preperiod T and period P are forms. Parts 1 and 2
of `sectors` hold as they stand, with polynomials in t for numbers, and the list of forms takes in each sum
plus each point of the landmark's box. Each stretch between those forms has some heaps at u or at v, and the
same symbol there. The mediant has no table, so the rest is read off the two sides.

3. Lengths. P is the period of both tilings, and T is at least the preperiod of each. So P is a period from T
   on. T is least if it is the preperiod of a side at which the stretch before T is not empty. That stretch is
   empty at u only if its start's turn is f(u) or more above that of T; at v, only if f(v) or more below.
4. Least period. The heaps that have the landmark are whole stretches. In a period there is one such heap at
   u, and at most one at v. So at i*u + j*v they make up one interval, or two of the lengths i and j. A
   shorter period would need i = j, and two intervals that are half a period apart at the mediant. A form's
   value at a side and its turn give its value at the mediant, so bounds on the turns can rule that out.

Each inequality is between polynomials in t, and is shown by the signs of their coefficients.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product

import islpy as isl

from nimatlas.algebra.multivariate import RING, MultiPolynomial, at_least_zero, degree
from nimatlas.algebra.presburger import axis, linear
from nimatlas.algebra.verdict import Budget, Undecided, require
from nimatlas.kinds.family.claims.patches import Ray
from nimatlas.kinds.family.claims.tilings import Tiling
from nimatlas.kinds.family.prove.tilings.checker import check_tiling
from nimatlas.kinds.family.rules import Family
from nimatlas.kinds.multifamily.claims.certificate import Fan, Sector
from nimatlas.kinds.multifamily.prove.fans.landmarks import place_of
from nimatlas.kinds.multifamily.prove.fans.sectors import (
    MOST_HEAPS,
    Pair,
    at,
    check_sector,
    total,
    turn,
    turns,
)
from nimatlas.kinds.multifamily.prove.members import Members
from nimatlas.kinds.multifamily.prove.words import Lengths

_T = RING.gens[-1]


class Frame:
    """The members as points (A, E), and the moves as forms in those."""

    def __init__(self, members: Members) -> None:
        system, self._members = members.system, members
        require(len(system.parameters) == 2 and len(system.divided) == 1, "a sector needs one divided letter")
        self.quotient, self._rest = system.digits[system.divided]
        self.point = system.values[system.divided], system.unit
        require(system.unit in RING.gens, "a sector's divisor is no coordinate")
        self.moves = tuple(
            (int(move.coeff(self._rest)), int(move.coeff(system.unit))) for move in members.moves
        )
        require([at(form, self.point) for form in self.moves] == members.moves, "a move has a constant")

    @property
    def model(self) -> Family:
        require(all(slope > 0 for slope, _ in self.moves), "a move does not grow along the fan")
        return Family.of([((offset, slope), (offset, slope)) for slope, offset in self.moves], "n")

    def sector(self, sides: Sequence[Pair]) -> isl.Set:
        require(all(below > 0 for _, below in sides), "a sector's divisor is not positive")
        n = min(above // below for above, below in sides)
        require(all(above <= (n + 1) * below for above, below in sides), "a sector has two quotients")
        past = [below * self._rest - (above - n * below) * self.point[1] for above, below in sides]
        bounds = [past[0], -past[0]] if len(sides) == 1 else [past[0] - 1, -past[1] - 1]
        return self._where(self.quotient - n, n - self.quotient, *bounds)

    def fan(self, start: int, step: int, of_rays: bool) -> isl.Set:
        size = self._members.system.size
        residue = axis(RING.gens.index(self.quotient), size).mod_val(isl.Val(step))
        inside = self._where(self.quotient - start, -self._rest if of_rays else self._rest - 1)
        return inside & residue.eq_set(linear([0] * size, start % step))

    def _where(self, *bounds: MultiPolynomial) -> isl.Set:
        points = self._members.wide
        for bound in bounds:
            points &= at_least_zero(bound, self._members.system.size)
        return points


def sector_lengths(sector: Sector, members: Members, cap: int) -> Lengths:
    frame = Frame(members)
    region = frame.sector(sector.sides)
    check_sector(frame.moves, cap, sector.sides, sector.preperiod, sector.period)
    return Lengths.plain(region, at(sector.preperiod, frame.point), at(sector.period, frame.point))


def fan_lengths(fan: Fan, members: Members, cap: int) -> Lengths:
    frame, step = Frame(members), fan.tilings[0].step
    check_large(fan, frame.model, frame.moves, cap)
    require(0 < fan.start <= fan.first and (fan.first - fan.start) % step == 0, "a fan starts off its class")
    budget = Budget(MOST_HEAPS)
    for n in range(fan.start, fan.first, step):
        budget.spend(check_small(fan, frame.moves, cap, n))
    start = at(_form(fan.preperiod, (frame.quotient - fan.first) / step), frame.point)
    region = frame.fan(fan.start, step, len(fan.tilings) == 1)
    return Lengths.plain(region, start, at(fan.tilings[0].period[:2], frame.point))


def check_small(fan: Fan, moves: tuple[Pair, ...], cap: int, n: int) -> int:
    """For one n of the class. Returns the heaps that it took."""
    sides = tuple((n + k, 1) for k in range(len(fan.tilings)))
    start = _form(fan.preperiod, (n - fan.first) // fan.tilings[0].step)
    require(at(start, total(*sides)) > 0, "a fan's preperiod is not positive")
    return check_sector(moves, cap, sides, start, fan.tilings[0].period[:2])


def aligned(fan: Fan) -> list[Tiling]:
    """The tilings of the sides, for n = first + step * t."""
    found, (step, period) = [], (fan.tilings[0].step, fan.tilings[0].period)
    for n, tiling in enumerate(fan.tilings, fan.first):
        require((tiling.step, tiling.period) == (step, period) and len(period) == 2, "a fan's tilings differ")
        require(n >= tiling.first and (n - tiling.first) % step == 0, "a tiling does not hold a fan's side")
        try:
            found.append(tiling.starting_at((n - tiling.first) // step))
        except ValueError:
            raise Undecided("a fan's tiling lies too far out") from None
    return found


@lru_cache(maxsize=64)  # a search asks about each fan, and again about the whole theorem
def check_large(fan: Fan, model: Family, moves: tuple[Pair, ...], cap: int) -> None:
    """For each n of the class from `first` on."""
    for tiling in fan.tilings:
        check_tiling(model, cap, tiling, Budget())
    tilings, start = aligned(fan), _form(fan.preperiod, _T)
    sides = [(tiling.first + tiling.step * _T, 1) for tiling in tilings]
    late = [
        at(start, side) - at(_form(one.settled, _T), side) for one, side in zip(tilings, sides, strict=True)
    ]
    require(all(_positive(at(start, side)) for side in sides), "a fan's preperiod is not positive")
    if len(sides) == 1:
        require(not late[0] and not fan.landmark, "a fan's preperiod is not that of its tiling")
        return
    require(fan.landmark and len(set(map(len, fan.landmark))) == 1, "a fan's landmark is no box")
    (u, v), middle, first, period = sides, total(*sides), moves[0], tilings[0].period[:2]
    require(
        all(_positive(at(high, side) - at(low, side)) for low, high in _steps(moves) for side in sides),
        "a fan's moves do not increase",
    )
    box = list(product((0, len(fan.landmark) - 1), (0, len(fan.landmark[0]) - 1)))
    marked = total(start, box[-1])  # from here on, a heap's box is in the cycle
    horizon = total(marked, period, period, moves[-1])
    uses = [_above(at(total(horizon, moves[-1]), middle), at(move, middle)) for move in moves]
    others = [start, total(start, moves[-1]), marked, total(marked, period), total(marked, period, period)]
    spread = list(dict.fromkeys(map(RING, turns(moves, uses, period, box, [*others, horizon]))))
    require(
        all(_positive(at(first, middle) - high + low) for high, low in product(spread, repeat=2)),
        "the order of the sums of moves is not shown to be the same on each cone",
    )

    require(all(not gap or _positive(gap) for gap in late), "a fan's preperiod is below that of a side")
    own = turn(start, first)
    require(
        not any(late)
        or (not late[0] and all(_positive(own + at(first, u) - other) for other in spread))
        or (not late[1] and all(_positive(other + at(first, v) - own) for other in spread)),
        "a fan's preperiod is not shown to be least",
    )

    places = [place_of(tiling, fan.landmark, needed=not k) for k, tiling in enumerate(tilings)]
    if places[0] and places[1]:
        x, y = (_heap(ray, side, marked, period) for ray, side in zip(places, sides, strict=True) if ray)
        fu, fv, fm = (at(first, point) for point in (u, v, middle))
        # Twice the distance between the two at the mediant, and the period, both times f(u) * f(v).
        gaps = [2 * ((x * fm - one) * fv - (y * fm + other) * fu) for one, other in product(spread, repeat=2)]
        whole = at(period, middle) * fu * fv
        odd = (_times(gaps[0], whole) - 1) | 1
        require(
            all(_positive(gap - odd * whole) and _positive((odd + 2) * whole - gap) for gap in gaps),
            "a fan's period is not shown to be least",
        )


def _heap(mark: Ray, side: Pair, marked: Pair, period: Pair) -> MultiPolynomial:
    """The mark's heap, moved by whole periods into the first two from `marked` on."""
    length, past = at(period, side), at(_form(mark, _T), side) - at(marked, side)
    past -= _times(past, length) * length
    past += length * (not _positive(past))
    require(_positive(past) and _positive(2 * length - past), "a landmark is not near the start of the cycle")
    return past + at(marked, side)


def _steps(moves: Sequence[Pair]) -> list[tuple[Pair, Pair]]:
    return list(zip([(0, 0), *moves], moves, strict=False))


def _form(ray: Sequence[int], t: MultiPolynomial) -> Pair:
    return ray[0] + ray[2] * t, ray[1] + ray[3] * t


def _above(value: MultiPolynomial, divisor: MultiPolynomial) -> MultiPolynomial:
    """At least their ratio for each t >= 0. The divisor is linear, and positive there."""
    times, rest = divmod(value, divisor)
    require(not degree(rest), "a move does not grow along the fan")
    return times + max(rest.coeff(1), 0) / divisor.coeff(1)


def _times(value: MultiPolynomial, divisor: MultiPolynomial) -> int:
    """The floor of their ratio at t = 0."""
    ratio = value.coeff(1) / divisor.coeff(1)
    return int(ratio.numerator // ratio.denominator)


def _positive(polynomial: MultiPolynomial) -> bool:
    """True only if it is so for each t >= 0."""
    return bool(polynomial.coeff(1) > 0 and min(polynomial.values()) >= 0)
