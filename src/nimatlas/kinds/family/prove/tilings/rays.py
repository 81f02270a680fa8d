"""A tiling's symbols along rays, and the proof from them that its preperiod and period are least.

A ray is one point for each t >= 0. It stays in a patch if no bound starts negative or falls along
it. If the patch also repeats along it, the ray has one symbol for all t.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import isqrt

from nimatlas.algebra.affine import Point
from nimatlas.algebra.verdict import Budget, require
from nimatlas.kinds.family.claims.patches import Patch, Ray, row_shift
from nimatlas.kinds.family.claims.tilings import WALL_COLUMNS, Tiling
from nimatlas.kinds.family.prove.tilings.overlaps import Zone

_LARGEST_FACTOR = 2000  # by which a period might be too long
_MOST_TRIES = 24  # rows of a wall, and multiples of a shift
_LONGEST_FIXED_PERIOD = 10_000


@dataclass(frozen=True)
class Reader:
    """Reads patches that are known to be right on the heaps of a zone, at t = start + stride * u, u >= 0.

    Its rays are given in terms of u.
    """

    patches: Sequence[Patch]
    zone: Zone
    budget: Budget
    start: int = 0
    stride: int = 1
    _symbols: dict[Ray, int | None] = field(default_factory=dict)

    def on_class(self, ray: Ray) -> Ray:
        """A ray in terms of t, put in terms of u."""
        return Ray(*ray.at(self.start)[1:], ray.dq * self.stride, ray.dr * self.stride)

    def in_order(self, one: Ray, other: Ray) -> bool:
        """True only if heap(other) - heap(one), a quadratic in u, has no negative coefficient."""
        gap, row = other.plus(one, -1), self.on_class(Ray(0, self.zone.first, 0, self.zone.step))
        middle = gap.q * row.dr + gap.dq * row.r + gap.dr
        return min(gap.q * row.r + gap.r, middle, gap.dq * row.dr) >= 0

    def shows(self, ray: Ray) -> bool:
        """True only if the ray's heap is always in the zone."""
        corner, (rows, growth) = self.zone.corner, self.zone.rows
        last = corner.plus(Ray(rows, -1, growth, 0))
        return self.in_order(self.on_class(corner), ray) and self.in_order(ray, self.on_class(last))

    def holders(self, one: Ray, other: Ray) -> Iterator[tuple[Patch, Point, Point]]:
        """Patches that hold both rays after some row shifts, with the first ray's point and direction."""
        self.budget.spend(5 + len(self.patches) // 2)
        if not (self.shows(one) and self.shows(other)):
            return
        once = self.on_class(row_shift(self.zone.first, self.zone.step))
        for count in (0, -1, 1):
            rays = {ray: ray.plus(once, one.dr // -once.dr + count) for ray in (one, other)}
            lines = [((self.start, q, r), (self.stride, dq, dr)) for q, r, dq, dr in rays.values()]
            for patch in self.patches:
                if all(_stays(patch, *line) for line in lines):
                    yield patch, *lines[0]

    def symbol(self, ray: Ray) -> int | None:
        """The symbol that the ray always has. None means "not shown"."""
        if ray not in self._symbols:
            steady = (
                patch.symbol(at) for patch, at, way in self.holders(ray, ray) if patch.repeats_along(way)
            )
            self._symbols[ray] = next(map(int, steady), None)
        return self._symbols[ray]

    def differ(self, one: Ray, other: Ray) -> bool:
        """True only if the two rays always have different symbols."""
        first, second = self.symbol(one), self.symbol(other)
        return first is not None and second is not None and first != second


def _stays(patch: Patch, at: Point, way: Point) -> bool:
    for c, t, q, r in patch.bounds:
        if c + t * at[0] + q * at[1] + r * at[2] < 0 or t * way[0] + q * way[1] + r * way[2] < 0:
            return False
    return True


def check_preperiod(tiling: Tiling, reader: Reader) -> None:
    """Given that the period holds from `settled` on, no period holds from an earlier heap."""
    before = Ray(*tiling.settled).plus(Ray(0, -1))  # heap -1 differs from all that follow, so 0 passes
    require(reader.differ(before, before.plus(Ray(*tiling.period))), "the preperiod is not shown to be least")


def check_linear_period(tiling: Tiling, reader: Reader) -> None:
    """Given that a period of so many rows and columns holds from `settled` on, it is least."""
    settled, period = Ray(*tiling.settled), Ray(*tiling.period)
    if period.q:
        _growing_period_is_least(tiling, reader)
        return
    require(period.r <= _LONGEST_FIXED_PERIOD, "a cycle of fixed length is too long")
    symbols = [reader.symbol(settled.plus(Ray(0, place))) for place in range(period.r)]
    cycle = bytes(symbol for symbol in symbols if symbol is not None)
    require(len(cycle) == period.r == (2 * cycle).find(cycle, 1), "the period is not shown to be least")


def _growing_period_is_least(tiling: Tiling, reader: Reader) -> None:
    """The least period p divides the period P. If p < P, then P / f is a period for a prime f <= P / p.

    A wide patch, of width w, holds a run of L + 1 symbols, and somewhere two symbols w apart differ.
    So p > L + 1 - w: or else the run would show a whole period of symbols that equal those w later.
    The patch is convex and holds both ends of the run, so it holds all of it.

    P / (L + 1 - w) is a ratio of linear functions of t, so it is at most its value at 0 or its limit.
    That leaves finitely many primes f. Each divides P on one class of t modulo f or, if it divides
    the rate at which P grows, for all t or for none.
    """
    settled, wall, run = Ray(*tiling.settled), Ray(*tiling.wall), Ray(*tiling.run)
    (rows, extra), (length, growth) = tiling.period[:2], tiling.run_length
    require(reader.in_order(settled, wall) and reader.in_order(settled, run), "a hint is not in the cycle")
    end = run.plus(Ray(0, length, 0, growth))
    width = next((patch.width for patch, _, _ in reader.holders(run, end) if patch.wide), 0)
    require(
        1 <= width <= length
        and growth >= 1
        and any(reader.differ(ray, ray.plus(Ray(0, width))) for ray in _near(wall, rows)),
        "the cycle has no long run that a wall breaks",
    )
    period, rate = rows * tiling.first + extra, rows * tiling.step
    largest = max(period // (length + 1 - width), rate // growth)
    require(largest <= _LARGEST_FACTOR, "the run is too short beside the period")
    for factor in range(2, largest + 1):
        if all(factor % divisor for divisor in range(2, isqrt(factor) + 1)):
            stride = factor if rate % factor else 1
            for start in (t for t in range(stride) if (period + rate * t) % factor == 0):
                # Two walls can slide past each other as t grows. They are in step again after `rows`.
                finer = range(start, start + stride * rows, stride)
                require(
                    _is_no_period(tiling, reader, factor, start, stride)
                    or all(_is_no_period(tiling, reader, factor, t, stride * rows) for t in finer),
                    "the period is not shown to be least",
                )


def _is_no_period(tiling: Tiling, reader: Reader, factor: int, start: int, stride: int) -> bool:
    """True only if period / factor, a whole number at each t = start + stride * u, is never a period.

    A multiple of a period is one too, so any multiple may serve to show it.
    """
    some, rows = Reader(reader.patches, reader.zone, reader.budget, start, stride), tiling.period[0]
    shift = Ray(0, tiling.lengths(start).period // factor, 0, rows * tiling.step * stride // factor)
    rays = _near(some.on_class(Ray(*tiling.wall)), rows)
    multiples = range(1, min(factor, _MOST_TRIES))
    return any(_breaks(some, ray, ray.plus(shift, times)) for ray in rays for times in multiples)


def _near(wall: Ray, rows: int) -> Iterator[Ray]:
    return (wall.plus(Ray(q, r)) for r in range(WALL_COLUMNS) for q in range(min(rows, _MOST_TRIES)))


def _breaks(reader: Reader, one: Ray, other: Ray) -> bool:
    """True only if what follows one ray always differs from what follows the other.

    Either their symbols differ, or a wide patch makes the second equal to the symbol one width on,
    and the first is not. Both are in the cycle: the wall is, and they lie after it.
    """
    if reader.differ(one, other):
        return True
    widths = {patch.width for patch, _, _ in reader.holders(other, other) if patch.wide}
    return any(
        reader.differ(one, one.plus(Ray(0, width)))
        and any(
            patch.wide and patch.width == width
            for patch, _, _ in reader.holders(other, other.plus(Ray(0, width)))
        )
        for width in widths
    )
