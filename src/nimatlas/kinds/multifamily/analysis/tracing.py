"""Write a trace for the members near a sample: its table gives the lengths, and they are turned into forms.

Nothing here is trusted. A wrong form only makes the region thin, or has the trace rejected.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations_with_replacement

import numpy as np
from numpy.typing import NDArray

from nimatlas.algebra.verdict import Budget, Undecided
from nimatlas.kinds.multifamily.analysis.samples import Sample
from nimatlas.kinds.multifamily.claims.certificate import MOST_PROBES, Form, Trace, TraceLayout
from nimatlas.kinds.multifamily.prove.traces.blocks import Block
from nimatlas.kinds.multifamily.prove.traces.checker import Tracer
from nimatlas.kinds.multifamily.prove.traces.radix import Number

_NEAR = 8  # heaps, or two grains: probes within that distance are tried first
_FEW_BLOCKS = 2
_MOST_CORNERS = 60  # that vote on a period's form

Symbols = NDArray[np.uint16]


class Tracing(Tracer):
    """Its table grows only where a length or a probe is no sum of moves, and must be read off the runs."""

    def __init__(self, sample: Sample, layout: TraceLayout, budget: Budget) -> None:
        members = sample.members
        super().__init__(layout, members.moves, members.divisor, sample.cap, budget)
        self._sample, self._layout, self._steps, self._sizes = sample, layout, budget.steps, self.radix.sizes

    def trace(self) -> Trace:
        assert self._sample.lengths
        preperiod, length = self._sample.lengths
        return Trace(
            layout=self._layout,
            steps=self._steps,
            preperiod=preperiod,
            period=self._written(self._period(preperiod, length)),
            probes=tuple((self._written(gap), symbol) for gap, symbol in self._probes(preperiod, length)),
        )

    def _period(self, preperiod: int, length: int) -> Number:
        """A small number, a sum of two moves, or else the gap between two corners of the table."""
        for one, other in combinations_with_replacement(range(len(self.moves)), 2):
            if self._sample.moves[one] + self._sample.moves[other] == length:
                return self.radix.plus(self.moves[one], self.moves[other])
        if self._is_constant(length, max(2 * self._layout.grain, _NEAR)):
            return self._constant(length)
        votes = Counter[Number]()
        last = preperiod + self._sample.moves[-1] + self._sizes[0]
        self.grow(last + length)
        corners = list(self._corners(self.table, 0, 0, preperiod, last))
        for heap in corners[:: 1 + len(corners) // _MOST_CORNERS]:
            (here, off), (there, away) = self._anchored(heap), self._anchored(heap + length)
            votes[tuple(b - a for a, b in zip(here, there, strict=True))] += 10**6 // (1 + off + away) ** 2
        return self.radix.normal(votes.most_common(1)[0][0]) if votes else self._constant(length)

    def _probes(self, preperiod: int, length: int) -> Iterator[tuple[Number, int]]:
        """Distances are added until they tell some heap of a period from all others. The few needed are kept.

        Near ones come first, and then those near a move or a block: they compare nothing that is new.
        """
        cycle, grain = self._sample.table[preperiod : preperiod + length], self._layout.grain
        walls = np.flatnonzero(cycle != np.roll(cycle, -grain))
        heaps = walls if len(walls) else np.arange(length)
        lags = [self.zero, *self.moves, *(self.zero[: -len(unit)] + unit for unit in self.radix.units[:-1])]
        near = [(lag, k) for lag in sorted(lags, key=self.radix.value) for k in range(max(2 * grain, _NEAR))]
        waiting, found = (
            [(self.zero, 0), (self.zero, grain), *near][::-1],
            list[tuple[Number, int, Symbols]](),
        )
        classes, sizes = np.zeros(len(heaps), np.int64), np.array([len(heaps)])
        while sizes.min() > 1 or len(found) < 2:
            lag, k = (
                waiting.pop() if waiting else self._far(preperiod, cycle, heaps[classes == sizes.argmin()])
            )
            seen = cycle[(heaps + self.radix.value(lag) + k) % length]
            _, classes, finer = np.unique(classes << 8 | seen, return_inverse=True, return_counts=True)
            if len(finer) > len(sizes) or len(found) < 2:
                found.append((lag, k, seen))
            if len(found) > MOST_PROBES:
                raise Undecided("no few probes rule out a shorter period")
            sizes = finer
        chosen = int(np.argmax(classes == sizes.argmin()))
        alike = np.ones(len(heaps), bool)
        for place in range(len(found)):
            rest = found if place > 1 else [found[place]]  # the first two say that the heap is at a wall
            lag, k, seen = min(
                rest, key=lambda probe: np.count_nonzero(alike & (probe[2] == probe[2][chosen]))
            )
            alike &= seen == seen[chosen]
            yield self.radix.plus(lag, self._constant(k)), int(seen[chosen])
            if place and np.count_nonzero(alike) == 1:
                return

    def _far(self, preperiod: int, cycle: Symbols, heaps: NDArray[np.int64]) -> tuple[Number, int]:
        """The first distance at which two heaps differ."""
        one, other = heaps[:2].tolist()
        distance = int(np.argmax(np.roll(cycle, -one) != np.roll(cycle, -other)))
        if self._is_constant(distance, _NEAR * self._layout.grain):
            return self.zero, distance
        self.grow(preperiod + len(cycle) + distance + 1)
        ends = [[self._anchored(preperiod + heap + k) for k in (0, distance)] for heap in (one, other)]
        (here, _), (there, _) = min(ends, key=lambda pair: pair[0][1] + pair[1][1])
        return self.radix.minus(there, here), 0

    def _is_constant(self, distance: int, small: int) -> bool:
        """A guess. Where the ties fix a block's length, a few blocks are a small distance too."""
        blocks = [unit for unit in self.radix.units if not any(digit & self.forms.variable for digit in unit)]
        return distance <= max(small, _FEW_BLOCKS * self.radix.value(blocks[0]) * (len(blocks) > 1))

    def _anchored(self, heap: int) -> tuple[Number, int]:
        """A heap's digits, each a constant from the nearest end of a run, and the sum of those constants."""
        forms, block, digits, off = self.forms, self.table, [], 0
        for level, size in enumerate(self._sizes[:-1]):
            digit, heap = divmod(heap, size)
            last = self.radix.units[level - 1][0] if level else self.end
            ends = [*block[0][not level :], *([] if last is None else [last])]
            digits.append(forms.near(digit, ends))
            off += min(abs(2 * (digit - forms.value(end)) + 1) for end in ends) // 2
            block = self.blocks.at(level, block, digits[-1])
        return (*digits, heap * forms.one), off

    def _corners(self, block: Block, level: int, start: int, low: int, high: int) -> Iterator[int]:
        """The heaps from `low` to `high` that start a run of cells, in blocks at the ends of their runs."""
        value, size = self.forms.value, self._sizes[level]
        if level == len(self._sizes) - 2:
            yield from (heap for form in block[0][1:] if low <= (heap := start + value(form) * size) < high)
            return
        digits = (
            {value(form) + gap for form in block[0] for gap in (-1, 0)} if level else range(high // size + 1)
        )
        for digit in sorted(digits):
            if digit >= 0 and low - size < start + digit * size < high:
                inner = self.blocks.at(level, block, digit * self.forms.one)
                yield from self._corners(inner, level + 1, start + digit * size, low, high)

    def _constant(self, number: int) -> Number:
        cells, rest = divmod(number, self._layout.grain)
        return self.radix.normal((*self.zero[2:], cells * self.forms.one, rest * self.forms.one))

    def _written(self, number: Number) -> tuple[Form, ...]:
        return tuple(Form(*self.forms.written(digit)) for digit in number)
