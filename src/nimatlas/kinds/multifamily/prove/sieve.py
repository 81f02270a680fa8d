"""The mex recurrence on runs whose ends are affine forms, one symbol after another.

The heaps with the symbol g are those that have no smaller symbol and no option with g. So the runs of g
avoid some *blocks*: the runs of each smaller symbol, and those of g moved on by each move. Comparisons
are decided at a sample. What the argument needs of them is noted, and it holds wherever the notes do:

1. Order. A symbol's ends never decrease. A run may be empty, and so may a gap.
2. Runs. In each list of blocks, one block ends at or before the run's start and the next starts at or
   after its end. The run is no longer than the smallest move, and ends where the smaller symbols are known.
3. Gaps. A chain of blocks leads from each run to the next. Each starts at or before the last one's end.

By induction on the symbol and then on the heap, the runs are exactly the heaps with their symbol, below
the end of the last chain. A wrong decision could only make a note false: it cannot make this wrong.

A form is one integer: its value at the sample, and below that a signed field for each coefficient. Every end
is 0, or an earlier end plus a move, and costs a step. So the limit on steps keeps the fields apart.

>>> sieve = Sieve([(0, 1, 0), (0, 0, 1)], (10, 17), cap=1, heaps=30, budget=Budget())
>>> [sieve.row(end) for end in sieve.ends[0]]  # in a - 10 and b - 17
[(0, 0, 0), (10, 1, 0), (27, 1, 1), (37, 2, 1)]
"""

from bisect import bisect_right
from collections.abc import Sequence
from operator import sub

from nimatlas.algebra.rows import Row, value_at
from nimatlas.algebra.verdict import Budget, require

MOST_STEPS = 100_000  # runs and links of chains, in one sieve
MOST_TERMS = 16  # ends and moves, that a form may be a sum or difference of


class Sieve:
    """The sample's moves are positive and increase. Each symbol below `cap` is sieved past `heaps`."""

    def __init__(
        self, moves: Sequence[Row], sample: Sequence[int], cap: int, heaps: int, budget: Budget
    ) -> None:
        largest = max(abs(c) for move in moves for c in move[1:])
        self._width = width = (largest * MOST_STEPS * MOST_TERMS).bit_length() + 1
        self._shifts, self._top = range(0, width * len(sample), width), width * len(sample)
        self._bias = sum(1 << shift + width - 1 for shift in self._shifts)
        self.one, self._half = 1 << self._top, 1 << self._top - 1
        self.moves = [
            value_at(move, sample) * self.one + sum(map(int.__lshift__, move[1:], self._shifts))
            for move in moves
        ]
        self.notes: set[int] = set()  # forms that must be at least 0
        self.ends: list[list[int]] = []  # for each symbol, each run's first heap and the heap after its last
        self.known: list[int] = []  # for each symbol, the heap below which its runs are all listed
        self._steps, self._limit = 0, min(budget.steps, MOST_STEPS)
        try:
            for later in reversed(range(cap)):  # a larger symbol stops earlier, so its runs end in the known
                self._add_symbol(heaps * self.one + 2 * later * self.moves[0])
        finally:
            budget.steps -= self._steps

    def value(self, form: int) -> int:
        """At the sample."""
        return form + self._half >> self._top

    def row(self, form: int) -> Row:
        """In the variables that are 0 at the sample."""
        form, half = form + self._bias, 1 << self._width - 1
        return (form >> self._top, *[(form >> shift & 2 * half - 1) - half for shift in self._shifts])

    def passed(self, ends: Sequence[int], heap: int) -> int:
        """How many ends are at or before a heap of the sample. It is in a run if they are odd in number."""
        return bisect_right(ends, heap * self.one + self._half)

    def _add_symbol(self, stop: int) -> None:
        note, half, least = self.notes.add, self._half, self.moves[0]
        moved: list[list[int]] = [[] for _ in self.moves]
        lists = [*self.ends, *moved]
        places, ends, heap = [0] * len(lists), list[int](), 0  # each list's first block that is not passed
        while heap < stop:
            self._steps += 1
            require(self._steps <= self._limit, "a cone has too many runs")
            here, link, reach, end = heap + half, 0, 0, heap + least
            for k, blocks in enumerate(lists):
                at, count = places[k], len(blocks)
                while at < count and blocks[at + 1] < here:
                    at += 2
                places[k] = at
                if at < count:
                    if (start := blocks[at]) < here:
                        if blocks[at + 1] > reach:
                            link, reach = start, blocks[at + 1]
                    elif start < end:
                        end = start
            if reach:
                note(heap - link)
                heap = reach
                continue
            for blocks, at in zip(lists, places, strict=True):
                if at:
                    note(heap - blocks[at - 1])
                if at < len(blocks):
                    note(blocks[at] - end)
            note(heap + least - end)
            ends += heap, end
            for blocks, move in zip(moved, self.moves, strict=True):
                blocks += heap + move, end + move
            heap = end
        self.notes.update(map(sub, [*ends, heap], [0, *ends]))
        self.notes.update(known - ends[-1] for known in self.known if ends)
        self.ends.append(ends)
        self.known.append(heap)
