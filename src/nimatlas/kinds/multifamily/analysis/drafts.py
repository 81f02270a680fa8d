"""Drafts of a word for the members near one sample: choose a radix from its table, and solve on forms."""

from collections.abc import Sequence
from functools import cached_property
from itertools import combinations_with_replacement, pairwise
from math import gcd, lcm
from operator import mul
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nimatlas.algebra.multivariate import as_row
from nimatlas.algebra.rows import Row, added, value_at
from nimatlas.algebra.verdict import Budget, Undecided
from nimatlas.kinds.multifamily.claims.certificate import RegionWord, Run
from nimatlas.kinds.multifamily.discover import best_lags, mismatch
from nimatlas.kinds.multifamily.prove.checker import Members
from nimatlas.kinds.multifamily.prove.mixed_radix import Number, minus
from nimatlas.kinds.multifamily.rules import MultiFamily
from nimatlas.kinds.multifamily.solvers import SymbolicTable
from nimatlas.kinds.subtraction.solvers import tables as solver

LONGEST_TABLE = 2**24  # heaps
_LARGEST_GRAIN = 12
_SMALL_PERIOD = 4  # is taken for a constant
_LEAST_EFFORT = 300  # steps
_FEW_ROWS = 4  # of the largest move's length; a shorter table is tried without rows first


class Layout(NamedTuple):
    """The units of a heap's digits, from the top: a row if any, the family's divisor if any, `grain`, 1."""

    row: tuple[int, ...] = ()  # the places of the moves whose sum is a row
    grain: int = 1


class Sample:
    def __init__(self, family: MultiFamily, members: Members, cap: int, point: Sequence[int]) -> None:
        self._family, self.members, self.cap, self.point = family, members, cap, tuple(point)
        self.moves = family.member(members.system.parameters_at(point)).moves
        fits = self.moves[-1] <= LONGEST_TABLE // 4
        self.lengths = solver.periodicity(self.moves, cap, budget=LONGEST_TABLE) if fits else None

    @cached_property
    def table(self) -> NDArray[np.uint16]:
        assert self.lengths
        return solver.symbols(self.moves, self.cap, sum(self.lengths) + 2 * self.moves[-1])

    def plans(self, thorough: bool) -> list[tuple[Layout, int]]:
        """Layouts, each with the steps that its draft may take. The cheap and the promising come first."""
        assert self.lengths
        top, moves = len(self.moves) - 1, self.moves
        room = max(moves[-1] // 4, 2) if len(moves) < 3 else max(moves[-2] // 2, 2)
        grains = best_lags(self.table, range(1, min(_LARGEST_GRAIN, max(room, 2 * moves[0])) + 1))
        rows = {moves[top] + moves[k]: (k, top) for k in range(top + 1)}
        best, second, *_ = (rows[lag] for lag in sorted(rows, key=lambda lag: mismatch(self.table, lag)))
        short = self.lengths.period <= moves[-1] and self.lengths.preperiod < _FEW_ROWS * moves[-1]
        grain, other = grains[:2]
        plans = [((), grain, 1)] * short + [(best, grain, 1), (best, other, 1), ((), grain, 1)]
        plans += [(best, grain, 90 if thorough else 22)]
        plans += [(second, grain, 20), (best * 2, grain, 20), ((), grain, 10), (best, other, 10)] * thorough
        return [(Layout(row, size), effort * _LEAST_EFFORT) for row, size, effort in dict.fromkeys(plans)]

    def layouts(self) -> list[Layout]:
        return list(dict.fromkeys(layout for layout, _ in self.plans(thorough=True)))[:4]

    def draft(self, layout: Layout, budget: Budget) -> RegionWord:
        """A word with no condition and no probes yet. Raises `Undecided`."""
        assert self.lengths
        steps, radices, moves = self._digits(layout)
        table = SymbolicTable(len(steps), radices, self.cap)
        moves, unit = [table.normal(move) for move in moves], units_at(table.radices, ())[0]
        stop = -(-(sum(self.lengths) + self.moves[-1]) // unit)
        runs, (end, over), endless = table.solve(moves, stop, budget)
        if over > 1 and not endless:
            raise Undecided("the runs end at a fraction")
        word = RegionWord(
            when="True",
            sample=self.point,
            steps=steps,
            radices=table.radices,
            moves=tuple(map(tuple, moves)),
            period=((0,),),
            end=added(end, (2 * endless,)),  # if that was a fraction, its numerator lies further on
            runs=runs,
            probes=(),
        )
        period = table.normal(self._period(word))
        end = added(added(word.end, period[0]), moves[-1][0]) if endless else end
        return word.model_copy(update={"period": period, "end": end})

    def _digits(self, layout: Layout) -> tuple[tuple[int, ...], list[Number], list[Number]]:
        """The steps of the lattice point + steps * v, and the radices and moves with digits affine in v."""
        system, size, grain = self.members.system, len(self.point), layout.grain
        length = 2 if self.members.division else 1

        def in_coordinates(move: Row) -> list[Row]:
            number: list[Row] = [*[(0,)] * (length - 1), move[:1]]
            for times, digits in zip(move[1:], system.digits.values(), strict=True):
                rows = [*[(0,)] * (length - len(digits)), *(as_row(digit, size) for digit in digits)]
                number = minus(number, rows, -times)
            return number

        whole = [in_coordinates(move) for move in self._family.moves]
        steps = tuple(lcm(*(grain // gcd(grain, move[-1][k + 1]) for move in whole)) for k in range(size))

        def at_lattice(number: Number) -> Number:
            rows = []
            for digit in number:
                slopes = map(mul, added(digit, (0,) * (size + 1))[1:], steps)
                rows.append((value_at(digit, self.point), *slopes))
            if grain > 1:
                rows[-1:] = [tuple(c // grain for c in rows[-1]), (rows[-1][0] % grain,)]
            return rows

        moves = [at_lattice(move) for move in whole]
        radices: list[Number] = [[(grain,)]] * (grain > 1)
        if self.members.division:
            radices.insert(0, _total(moves, self.members.division.moves)[1:])
        if layout.row:
            return steps, [_total(moves, layout.row), *radices], [[(0,), *move] for move in moves]
        return steps, radices, moves

    def _period(self, word: RegionWord) -> Number:
        """A form with the period's value: a small number, a signed sum of moves, or a gap between corners."""
        assert self.lengths
        preperiod, period = self.lengths
        constant = [*[(0,)] * len(word.radices), (period,)]
        signed = [(sign, place) for sign in (1, -1) for place in range(len(self.moves))]
        for count in (2, 3, 4):
            for terms in combinations_with_replacement(signed, count):
                if sum(sign * self.moves[k] for sign, k in terms) == period and (
                    period > _SMALL_PERIOD or terms[-1][0] > 0
                ):
                    total: Number = [(0,)] * len(constant)
                    for sign, k in terms:
                        total = minus(total, word.moves[k], -sign)
                    return total
            if period <= _SMALL_PERIOD:
                return constant
        corners = corners_of(word)
        for heap in sorted(corners, key=lambda heap: (heap < preperiod, heap)):
            if heap + period in corners:
                return minus(corners[heap + period], corners[heap])
        return constant


def units_at(radices: Sequence[Number], v: Sequence[int]) -> list[int]:
    """The value of one unit of each digit. The sample's v is ()."""
    units = [1]
    for radix in reversed(radices):
        units.insert(0, value_of(radix, units, v))
    return units


def value_of(number: Number, units: Sequence[int], v: Sequence[int]) -> int:
    return sum(value_at(digit, v) * unit for digit, unit in zip(number, units, strict=True))


def corners_of(word: RegionWord, least: int = 0) -> dict[int, Number]:
    """The heaps from `least` on whose digits all lie at an end of a run, by their values at the sample."""
    count, units, found = len(word.sample), units_at(word.radices, ()), dict[int, Number]()

    def visit(runs: Sequence[Run], above: list[Row], stop: Row, value: int, limit: int) -> None:
        starts: list[Row | None] = []
        for written, over, _ in runs:
            row = written[: count + 1]
            for times, higher in zip(written[count + 1 :], above, strict=False):
                row = added(row, higher, times)
            starts.append(None if any(c % over for c in row) else tuple(c // over for c in row))
        unit = units[len(above)]
        for run, (start, after) in zip(runs, pairwise([*starts, stop]), strict=True):
            for digit in (start, after and added(after, (-1,)), after and added(after, (-2,))):
                if not digit or digit[0] < (start or (0,))[0] or (after and digit[0] >= after[0]):
                    continue
                if (heap := value + digit[0] * unit) >= limit or heap + unit <= least:
                    continue
                if isinstance(run.then, int):
                    found.setdefault(heap, [*above, digit])
                else:
                    top = added(word.radices[len(above)][0], (1,))
                    visit(run.then, [*above, digit], top, heap, min(limit, heap + unit))

    visit(word.runs, [], word.end, 0, word.end[0] * units[0])
    return found


def _total(moves: Sequence[Number], places: Sequence[int]) -> Number:
    total = moves[places[0]]
    for place in places[1:]:
        total = minus(total, moves[place], -1)
    return total
