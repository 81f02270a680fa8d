"""Drafts of a word for the members near one sample: a trace's table, spelled out in runs of each digit."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby, pairwise
from math import lcm
from operator import mul

from nimatlas.algebra.rows import Row, added, value_at
from nimatlas.algebra.verdict import Budget, Undecided
from nimatlas.kinds.multifamily.analysis.samples import Layout, Sample
from nimatlas.kinds.multifamily.analysis.tracing import Tracing
from nimatlas.kinds.multifamily.claims.certificate import RegionWord, Run, TraceLayout
from nimatlas.kinds.multifamily.prove.mixed_radix import Number
from nimatlas.kinds.multifamily.prove.traces import radix as traces
from nimatlas.kinds.multifamily.prove.traces.blocks import Block
from nimatlas.kinds.multifamily.prove.traces.forms import LOOPS


class Draft(Tracing):
    def __init__(self, sample: Sample, layout: Layout, budget: Budget) -> None:
        super().__init__(sample, TraceLayout(sample=sample.point, ties=(), **layout._asdict()), budget)
        slopes = (self.forms.coefficients(digit)[0] for move in self.moves for digit in move)
        self._lattice = tuple(lcm(*(c.denominator for c in column)) for column in zip(*slopes, strict=True))

    def word(self) -> RegionWord:
        """With no condition and no probes yet. Raises `Undecided`."""
        assert self._sample.lengths
        self.grow(sum(self._sample.lengths) + self._sample.moves[-1])
        starts, cycles, end = self.table[0][1:], self.table[1][1:], self.end
        period = self._period(*self._sample.lengths)
        if end is None:
            end = starts[-1] + 2 * self.forms.one + period[0] + self.moves[-1][0]
        return RegionWord(
            when="True",
            sample=self._sample.point,
            steps=self._lattice,
            radices=tuple(filter(None, map(self._digits, self.radix.units))),
            moves=tuple(map(self._digits, self.moves)),
            period=self._digits(period),
            end=self._whole(end),
            runs=self._runs((starts, cycles), 0),
            probes=(),
        )

    def _runs(self, block: Block, level: int) -> tuple[Run, ...]:
        """A drift's turns become the digit itself."""
        runs = []
        for start, cycle in zip(*block, strict=True):
            if len(cycle) > 1:
                raise Undecided("a word has no loop of several blocks")
            if isinstance(inner := cycle[0], bytes):
                runs.append(Run(*self._row(start), _symbols(inner) if self._layout.grain > 1 else inner[0]))
            else:
                inner = self.blocks.put(inner, LOOPS + level, self.forms.unit(LOOPS + level) - start)
                runs.append(Run(*self._row(start), self._runs(inner, level + 1)))
        return tuple(runs)

    def _row(self, form: int) -> tuple[Row, int]:
        slopes, turns = self.forms.coefficients(form)
        row = [Fraction(self.forms.value(form)), *map(mul, slopes, self._lattice), *turns]
        while len(row) > 1 and not row[-1]:
            row.pop()
        over = lcm(*(c.denominator for c in row))
        return tuple(int(c * over) for c in row), over

    def _whole(self, form: int) -> Row:
        row, over = self._row(form)
        if over > 1:
            raise Undecided("a digit is a fraction")
        return row

    def _digits(self, number: traces.Number) -> tuple[Row, ...]:
        """A grain of one heap has no digit."""
        return tuple(map(self._whole, number[: len(number) - (self._layout.grain == 1)]))


def _symbols(cell: bytes) -> tuple[Run, ...]:
    groups = groupby(range(len(cell)), cell.__getitem__)
    return tuple(Run((next(places),), 1, symbol) for symbol, places in groups)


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
