"""The checker of traces, run on one member whose moves may have any size.

Its forms have no coordinates, so each note is a true inequality between numbers, and the table is the
member's. A loop is still proved for all its turns at once. Past the table's end, a heap is read by a period,
which holds if as many heaps as the largest move have the symbols of those a period later.

>>> a, b = 10**100, 10**150 + 7
>>> table = MemberTable([a, b], [2 * a, 1], 2, Budget())
>>> table.grow(3 * b)
>>> table.try_period(2 * a), table.try_period(a + b), table.symbol(10**50 * (a + b) + b)
(False, True, 2)
"""

from collections.abc import Sequence
from itertools import pairwise

from nimatlas.algebra.verdict import Budget, require
from nimatlas.claims.terms import Periodicity
from nimatlas.kinds.multifamily.prove.traces.blocks import Blocks
from nimatlas.kinds.multifamily.prove.traces.checker import Tracer
from nimatlas.kinds.multifamily.prove.traces.forms import LOOPS, Forms
from nimatlas.kinds.multifamily.prove.traces.radix import Number, Radix
from nimatlas.kinds.multifamily.prove.traces.reading import reader

MOST_UNITS = LOOPS + 1


class MemberTable(Tracer):
    """`units` are the sizes of a heap's digits, from the top. The last is the grain."""

    def __init__(self, moves: Sequence[int], units: Sequence[int], cap: int, budget: Budget) -> None:
        require(all(low < high for low, high in pairwise([0, *moves])), "the moves do not increase")
        require(0 < len(units) <= MOST_UNITS and min(units) > 0, "the units are no radix")
        self.forms = Forms(())
        self.radix = Radix(self.forms, units[-1])
        self.blocks = Blocks(self.radix, budget)
        for unit in reversed(units[:-1]):
            self.radix.add_digit(self._digits(unit))
        self.moves = list(map(self._digits, moves))
        self._begin(units[-1], cap)
        self._read = reader(self, ())
        self.repeats: Periodicity | None = None  # neither number need be the least

    @property
    def reach(self) -> int | None:
        """The table holds the heaps before this one, or else all."""
        return None if self.end is None else self.forms.value(self.end) * self.radix.sizes[0]

    def holds(self, heap: int) -> bool:
        return bool(self.repeats) or (reach := self.reach) is None or heap < reach

    def symbol(self, heap: int) -> int:
        require(heap >= 0 and self.holds(heap), "the table does not hold the heap")
        start, period = self.repeats or (heap, 1)
        return self._read(min(heap, start + (heap - start) % period))

    def try_period(self, period: int) -> bool:
        """On the last heaps of the table. If it holds there, it is kept."""
        size, largest = self.radix.sizes[0], self.radix.value(self.moves[-1])
        if period < 1 or (reach := self.reach) is None or (first := (reach - period - largest) // size) < 0:
            return False
        if self.last_difference(*map(self._digits, (first * size, period, first * size + largest))):
            return False
        self.repeats = Periodicity(first * size, period)
        return True

    def _digits(self, number: int) -> Number:
        digits = []
        for size in self.radix.sizes:
            digit, number = divmod(number, size)
            digits.append(digit * self.forms.one)
        return tuple(digits)
