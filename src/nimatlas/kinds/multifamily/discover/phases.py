"""Find rows with a rotating phase in one table, whose moves are so large that nothing is equal by chance.

The table is cut wherever a *marker* ends: a run of a symbol, or a gap between two such runs, of one length.
Rows with the same symbols differ in some exponent. If that is the phase, then the pairs (rows apart,
difference) span the lattice of (1, step) and (0, modulus). In the order of their phases the rows then fall
into arcs, along each of which every exponent is linear. An arc ends where some exponent reaches 0.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import accumulate, groupby, pairwise
from math import gcd
from typing import NamedTuple

Runs = Sequence[tuple[int, int]]
"""Symbols, each with its length."""
Shape = tuple[int | tuple[int, ...], ...]
"""A row's symbols, with those of each loop in a tuple."""

_FEWEST_ROWS, _MOST_ROWS = 40, 240  # that are fitted
_FEWEST_PASSES = 3  # of a loop
_LONGEST_PASS = 24  # runs
_MOST_ARCS = 16


class Arc(NamedTuple):
    """From the phase `start` on, each exponent is its constant plus its slope times the phase."""

    start: Fraction
    shape: Shape
    constants: tuple[int, ...]  # a loop's count comes before the exponents in it
    slopes: tuple[int, ...]

    def exponents(self, phase: int) -> list[int]:
        return [constant + slope * phase for constant, slope in zip(self.constants, self.slopes, strict=True)]

    def shifted(self, by: int) -> "Arc":
        """The same rows, where the phase `by` is called 0."""
        return self._replace(start=self.start - by, constants=tuple(self.exponents(by)))


class Rotation(NamedTuple):
    modulus: int
    step: int
    first: int
    lengths: tuple[int, int]
    prefix: Arc
    arcs: tuple[Arc, ...]

    @property
    def size(self) -> int:
        return sum(len(arc.constants) for arc in (self.prefix, *self.arcs))


class Choice(NamedTuple):
    """What was chosen in one table. It means the same in the table of a neighbour."""

    marker: int  # in the order in which they first occur
    rows: range
    direction: int


class Table:
    def __init__(self, runs: Runs, unit: int | None) -> None:
        """A loop's pass is `unit` heaps long."""
        self._runs, self._unit = runs, unit
        self._starts = [0, *accumulate(length for _, length in runs)]
        places: dict[tuple[int, int], list[int]] = defaultdict(list)
        ended: dict[int, int] = {}
        for k, (symbol, length) in enumerate(runs):
            if symbol in ended:
                places[symbol, ended[symbol] - self._starts[k]].append(k)
            places[symbol, length].append(k + 1)
            ended[symbol] = self._starts[k + 1]
        self._markers = list(places.values())

    def choices(self) -> Iterator[tuple[list[int], Choice]]:
        """The markers that cut the later part of the table into rows of at most two lengths, with those."""
        seen = set()
        for marker, cuts in enumerate(self._markers):
            if len(cuts) > _FEWEST_ROWS * 4 // 3 and cuts[-1] > len(self._runs) * 0.9:
                last = min(len(cuts) - 1, _MOST_ROWS * 4 // 3)
                rows = range(last // 4, last)
                lengths = {self._starts[cuts[n + 1]] - self._starts[cuts[n]] for n in rows}
                if len(lengths) <= 2 and (key := tuple(cuts[-_FEWEST_ROWS:])) not in seen:
                    seen.add(key)
                    yield from ((sorted(lengths), Choice(marker, rows, direction)) for direction in (1, -1))

    def rotation(self, choice: Choice) -> Rotation | None:
        cuts = self._markers[choice.marker] if choice.marker < len(self._markers) else []
        if len(cuts := cuts[choice.rows.start : choice.rows.stop + 1]) <= len(choice.rows):
            return None
        rows = [folded(self._runs[start:stop], self._unit) for start, stop in pairwise(cuts)]
        if not (turn := _turn(rows)):
            return None
        modulus, step = turn[0], choice.direction * turn[1] % turn[0]
        arcs = _arcs({n * step % modulus: row for n, row in enumerate(rows)}, modulus, step)
        heaps = [self._starts[cut] for cut in cuts]
        for origin in (int(arc.start) for arc in arcs if arc.start.denominator == 1):
            phases = ((n * step - origin) % modulus for n in range(len(rows)))
            lengths = {
                (u + step >= modulus, y - x) for u, (x, y) in zip(phases, pairwise(heaps), strict=True)
            }
            if len(lengths) == len(dict(lengths)) == 2:
                (_, short), (_, long) = sorted(lengths)
                moved = (arc.shifted(origin - modulus * (arc.start < origin)) for arc in arcs)
                found = Rotation(
                    modulus, step, -origin % modulus, (short, long), arcs[0], tuple(sorted(moved))
                )
                return self._started(found, heaps[0])
        return None

    def _started(self, found: Rotation, heap: int) -> Rotation:
        """The rotation from its earliest row, given one that starts at this heap."""
        first = found.first
        while True:
            phase = (first - found.step) % found.modulus
            start = heap - found.lengths[phase > first]
            arc = max(arc for arc in found.arcs if arc.start <= phase)
            if start < 0 or self._between(start, heap) != unfolded(arc.shape, arc.exponents(phase)):
                shape, exponents = folded(self._between(0, heap), self._unit)
                return found._replace(
                    first=first, prefix=Arc(Fraction(0), shape, exponents, (0,) * len(exponents))
                )
            first, heap = phase, start

    def _between(self, start: int, stop: int) -> Runs:
        starts = self._starts
        places = range(bisect_right(starts, start) - 1, bisect_left(starts, stop))
        return [(self._runs[k][0], min(starts[k + 1], stop) - max(starts[k], start)) for k in places]


def repeats(runs: Runs) -> bool:
    """Whether the last fifth of the runs has occurred before."""
    size = len(runs) // 5
    stops = (stop for stop in range(size, len(runs)) if runs[stop - 1] == runs[-1])
    return any(runs[stop - size : stop] == runs[-size:] for stop in stops)


def folded(runs: Runs, unit: int | None) -> tuple[Shape, tuple[int, ...]]:
    """The shape and the exponents.

    >>> folded([(0, 1), *[(1, 2), (0, 3)] * 4, (1, 9)], 5)
    ((0, (1, 0), 1), (1, 4, 2, 3, 9))
    """
    shape, exponents, place = list[int | tuple[int, ...]](), list[int](), 0
    while place < len(runs):
        size = total = passes = 0
        while unit and total < unit and size < _LONGEST_PASS and place + size < len(runs):
            total, size = total + runs[place + size][1], size + 1
        body = runs[place : place + size]
        while total == unit and runs[place + passes * size : place + (passes + 1) * size] == body:
            passes += 1
        if passes >= _FEWEST_PASSES:
            shape.append(tuple(symbol for symbol, _ in body))
            exponents += [passes, *(length for _, length in body)]
            place += passes * size
        else:
            shape.append(runs[place][0])
            exponents.append(runs[place][1])
            place += 1
    return tuple(shape), tuple(exponents)


def unfolded(shape: Shape, exponents: Sequence[int]) -> Runs:
    runs, left = list[tuple[int, int]](), iter(exponents)
    for base in shape:
        exponent = next(left)
        runs += [(base, exponent)] if isinstance(base, int) else [(k, next(left)) for k in base] * exponent
    alike = groupby((run for run in runs if run[1]), key=lambda run: run[0])
    return [(symbol, sum(length for _, length in group)) for symbol, group in alike]


def _turn(rows: Sequence[tuple[Shape, tuple[int, ...]]]) -> tuple[int, int] | None:
    """The modulus and a step, from the exponent that changes most slowly."""
    alike: dict[Shape, list[int]] = defaultdict(list)
    for n, (shape, _) in enumerate(rows):
        alike[shape].append(n)
    found = []
    for places in alike.values():
        for column in zip(*(rows[n][1] for n in places), strict=True):
            apart = step = modulus = 0
            for (n, one), (later, other) in pairwise(zip(places, column, strict=True)):
                far, change = later - n, other - one
                while far:  # Euclid's steps on the first entries
                    times = apart // far
                    apart, step, far, change = far, change, apart - times * far, step - times * change
                modulus = gcd(modulus, change)
            if apart == 1 and len(set(column)) > 3 and modulus > max(column) - min(column):
                found.append((modulus, min(step % modulus, -step % modulus)))
    return min(found, default=None)


def _arcs(rows: dict[int, tuple[Shape, tuple[int, ...]]], modulus: int, step: int) -> list[Arc]:
    """The arcs of the circle of phases, or none."""
    phases = sorted(rows)
    links: list[Arc | None] = []  # from each phase to the next
    for low, high in pairwise([*phases, phases[0] + modulus]):
        (shape, one), (same, other) = rows[low], rows[high % modulus]
        slopes = [divmod(y - x, high - low) for x, y in zip(one, other, strict=False)]
        arc = Arc(Fraction(0), shape, one, tuple(slope for slope, _ in slopes))
        links.append(arc.shifted(-low) if shape == same and not any(rest for _, rest in slopes) else None)
    gaps = [k for k, link in enumerate(links) if link is None]
    after = [links[k + 1] if k + 1 < len(links) else links[0] and links[0].shifted(-modulus) for k in gaps]
    arcs = [arc for arc in after if arc]
    if not gaps or len(arcs) < len(gaps) or len(arcs) > _MOST_ARCS:
        return []
    pairs = list(pairwise([arcs[-1].shifted(modulus), *arcs]))
    corners = [list(_corners(*pair)) for pair in pairs]
    far = [corner + turn for each in corners for corner in each for turn in (step, -step, 0)]
    found = []
    for k, arc, near in zip(gaps, arcs, corners, strict=True):
        low, high = phases[k], [*phases, phases[0] + modulus][k + 1]
        starts = (low + (corner - low) % modulus for corner in (*near, *far))
        if (start := next((start for start in starts if start <= high), None)) is None:
            return []
        found.append(arc._replace(start=start).shifted(modulus * (start >= modulus)))
    return sorted(found)


def _corners(before: Arc, after: Arc) -> Iterator[Fraction]:
    """The phases at which an exponent of either arc is 0, or at which their exponents cross."""
    lines = [line for arc in (after, before) for line in zip(arc.constants, arc.slopes, strict=True)]
    if before.shape == after.shape:
        pairs = zip(lines, lines[len(after.slopes) :], strict=False)
        lines += [(constant - other, slope - less) for (constant, slope), (other, less) in pairs]
    return (Fraction(-constant, slope) for constant, slope in lines if slope)
