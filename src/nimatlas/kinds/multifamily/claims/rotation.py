"""One member's sequence, read off rows with a phase. Its numbers may have any size."""

from collections.abc import Sequence

from nimatlas.algebra.rows import Row, added, value_at
from nimatlas.kinds.multifamily.claims.certificate import Power, RegionPhases


def at_phase(number: Sequence[Row], coordinates: int, phase: Row) -> list[Row]:
    """The number with a form in place of the phase."""
    return [added(row[: coordinates + 1], phase, sum(row[coordinates + 1 :])) for row in number]


class Member:
    """The point meets the entry's condition, and the checker has accepted the entry."""

    def __init__(self, entry: RegionPhases, point: Sequence[int]) -> None:
        self._entry, self._point = entry, tuple(point)
        self._unit = value_at(entry.unit or (), point)
        self.modulus, self.step, self.first = (
            value_at(row, point) for row in (entry.modulus, entry.step, entry.first)
        )
        self._short, self._long = map(self.value, entry.lengths)
        self.start = sum(self._length(power, 0) for power in entry.prefix)

    def value(self, number: Sequence[Row], phase: int = 0) -> int:
        *top, low = (value_at(row, (*self._point, phase)) for row in number)
        return sum(top) * self._unit + low

    def symbol(self, heap: int) -> int:
        if heap < self.start:
            return self._within(self._entry.prefix, 0, heap)
        return self.at(self.first, heap - self.start)

    def at(self, phase: int, distance: int) -> int:
        """The rows' symbol at any distance from the start of one row."""
        low, high = -abs(distance) - 1, abs(distance) + 1
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (middle, high) if self._reach(phase, middle) <= distance else (low, middle)
        there = (phase + low * self.step) % self.modulus
        return self._within(self.word(there), there, distance - self._reach(phase, low))

    def word(self, phase: int) -> Sequence[Power]:
        first, *others = self._entry.rows
        begun = [row for row in others if value_at(row.start, self._point) <= phase * row.over]
        return [first, *begun][-1].word

    def _reach(self, phase: int, rows: int) -> int:
        """The length of so many rows."""
        return rows * self._short + (phase + rows * self.step) // self.modulus * (self._long - self._short)

    def _length(self, power: Power, phase: int) -> int:
        return self.value(power.exponent, phase) * (1 if isinstance(power.base, int) else self._unit)

    def _within(self, word: Sequence[Power], phase: int, offset: int) -> int:
        for power in word:
            if offset < (length := self._length(power, phase)):
                base = power.base
                return base if isinstance(base, int) else self._within(base, phase, offset % self._unit)
            offset -= length
        raise ValueError("the point is outside the rows' region")
