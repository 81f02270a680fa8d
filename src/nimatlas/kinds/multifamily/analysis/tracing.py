"""Write a trace for the members near a sample: its table gives the lengths, and they are turned into forms.

Nothing here is trusted. A wrong form only makes the region thin, or has the trace rejected.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement

import numpy as np
from numpy.typing import NDArray

from nimatlas.algebra.verdict import Budget, Undecided
from nimatlas.kinds.multifamily.analysis.drafts import Sample
from nimatlas.kinds.multifamily.claims.certificate import MOST_PROBES, Form, Trace, TraceLayout
from nimatlas.kinds.multifamily.prove.traces.blocks import Block
from nimatlas.kinds.multifamily.prove.traces.checker import Tracer
from nimatlas.kinds.multifamily.prove.traces.radix import Number

_NEAR = 8  # heaps, or two grains: probes within that distance are tried first
_MOST_CORNERS = 60  # that vote on a period's form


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
        if length <= max(2 * self._layout.grain, _NEAR):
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
        """Greedily, the rarest symbol at some distance, until the probes match at one heap of a period."""
        cycle = self._sample.table[preperiod : preperiod + length]
        grain = self._layout.grain
        near = np.arange(max(2 * grain, _NEAR) + 1)
        lags = [self.zero, *self.moves, *(self.zero[: -len(unit)] + unit for unit in self.radix.units[:-1])]
        lags.sort(key=self.radix.value)
        heaps = np.flatnonzero(cycle != np.roll(cycle, -grain))
        if len(heaps):  # the walls between stretches that repeat
            for distance in (0, grain):
                _, symbol, heaps = _rarest(cycle, heaps, np.array([distance]))
                yield self._constant(distance), symbol
        else:
            heaps = np.arange(length)
        for _ in range(MOST_PROBES - 2):
            if len(heaps) == 1 < length:
                return
            for lag in lags:
                distance, symbol, left = _rarest(cycle, heaps, self.radix.value(lag) + near)
                if len(left) < len(heaps):
                    yield self.radix.plus(lag, self._constant(distance - self.radix.value(lag))), symbol
                    break
            else:
                one, other = (np.roll(cycle, -heap) for heap in heaps[:2])
                distance, symbol, left = _rarest(cycle, heaps, np.flatnonzero(one != other)[:1])
                self.grow(preperiod + length + distance + 1)
                ends = [
                    (self._anchored(preperiod + heap), self._anchored(preperiod + heap + distance))
                    for heap in heaps[:2].tolist()
                ]
                (here, _), (there, _) = min(ends, key=lambda pair: pair[0][1] + pair[1][1])
                yield self.radix.normal(tuple(b - a for a, b in zip(here, there, strict=True))), symbol
            heaps = left
        raise Undecided("no few probes rule out a shorter period")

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


def _rarest(
    cycle: NDArray[np.uint16], heaps: NDArray[np.int64], distances: Sequence[int] | NDArray[np.int64]
) -> tuple[int, int, NDArray[np.int64]]:
    """The distance and the symbol that the fewest of these heaps have, if any has, and those heaps."""
    seen = cycle[(heaps[:, None] + distances) % len(cycle)]
    counts = np.array([(seen == symbol).sum(axis=0) for symbol in range(int(seen.max()) + 1)]).T
    place, symbol = divmod(int(np.where(counts, counts, len(heaps) + 1).argmin()), counts.shape[1])
    return int(distances[place]), symbol, heaps[seen[:, place] == symbol]
