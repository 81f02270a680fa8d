"""What is kept of a sweep's games when their rows are not: checksums, a histogram and records.

Ward's conjecture is tested on the way. For a < b < c with c ≠ a + b, it says that the nim-value period
divides at least one of a + b, a + c and b + c, and equals the gcd of those that it divides.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import groupby, islice
from math import gcd
from typing import NamedTuple

import numpy as np

from nimatlas.claims.terms import SequenceName
from nimatlas.kinds.subtraction.solvers.sweeps import Batch, Ranks, set_of_rank
from nimatlas.kinds.subtraction.solvers.tables import Integers
from nimatlas.solvers.decorators import kernel

MOST_OPEN = 100  # games that are named, for each largest move
_DENSE = 2**14  # periods below this are counted in an array


class Record(NamedTuple):
    moves: list[int]
    preperiod: int
    period: int

    @property
    def order(self) -> tuple[int, int, list[int]]:
        """The longest first. Of equals, the one with the fewest moves, then the smallest from the top."""
        return -self.period, len(self.moves), self.moves[::-1]


@dataclass
class Tally:
    games: int = 0
    preperiod_sum: int = 0
    histogram: Counter[int] = field(default_factory=Counter)  # games by period; 0 for the open ones
    records: dict[tuple[int, int], Record] = field(default_factory=dict)  # by size and largest move
    ward_tested: int = 0
    ward_failure: Record | None = None  # the first in order of rank
    open: list[list[int]] = field(default_factory=list)  # the least games whose period was not found

    @classmethod
    def of(cls, batch: Batch, sequence: SequenceName) -> "Tally":
        ranks, preperiods, periods = batch

        def record(game: int) -> Record:
            moves = list(set_of_rank(ranks.moves, ranks.start + game))
            return Record(moves, int(preperiods[game]), int(periods[game]))

        counts, long = np.zeros(_DENSE, np.int64), np.empty_like(periods)
        others, best = _count(periods, counts, long)
        seen = np.flatnonzero(counts > 0)
        histogram = Counter(dict(zip(seen.tolist(), counts[seen].tolist(), strict=True)))
        histogram.update(long[:others].tolist())
        tally = cls(ranks.games, int(preperiods.sum()), histogram)
        tally.keep([record(best)] if periods[best] else [])
        if counts[0]:
            tally.open = [record(game).moves for game in np.flatnonzero(periods == 0)[:MOST_OPEN].tolist()]
        if ranks.moves == 3 and sequence == "values":
            tally.ward_tested, failure = against_ward(ranks, periods)
            tally.ward_failure = None if failure is None else record(failure)
        return tally

    def add(self, other: "Tally") -> None:
        self.games += other.games
        self.preperiod_sum += other.preperiod_sum
        self.histogram.update(other.histogram)
        self.keep(other.records.values())
        self.ward_tested += other.ward_tested
        failures = filter(None, (self.ward_failure, other.ward_failure))
        self.ward_failure = min(failures, key=lambda record: record.moves[::-1], default=None)
        if other.open:
            games = sorted(self.open + other.open, key=lambda moves: (moves[-1], len(moves), moves[::-1]))
            alike = groupby(games, key=lambda moves: moves[-1])
            self.open = [moves for _, group in alike for moves in islice(group, MOST_OPEN)]

    def keep(self, records: Iterable[Record]) -> None:
        for record in records:
            cell = len(record.moves), record.moves[-1]
            self.records[cell] = min(record, self.records.get(cell, record), key=lambda best: best.order)

    def by_largest_move(self) -> list[Record]:
        """The record for each largest move, whatever the size."""
        best: dict[int, Record] = {}
        for record in sorted(self.records.values(), key=lambda record: record.order):
            best.setdefault(record.moves[-1], record)
        return [best[largest] for largest in sorted(best)]


def against_ward(ranks: Ranks, periods: Integers) -> tuple[int, int | None]:
    """How many of these sets of three moves the conjecture speaks of, and the row of the first to break it.

    >>> against_ward(Ranks(3, 0, 4), np.array([4, 3, 99, 4]))
    (2, 3)
    """
    a, b, c = set_of_rank(3, ranks.start)
    tested, failure = _against_ward(a, b, c, periods)
    return tested, None if failure < 0 else failure


@kernel
def _count(periods: Integers, counts: Integers, long: Integers) -> tuple[int, int]:
    """Count the short periods, and list the others. Return how many those are, and the longest's row."""
    others = best = longest = 0
    for game in range(len(periods)):
        period = periods[game]
        if period < len(counts):
            counts[np.uint64(period)] += 1
        else:
            long[others] = period
            others += 1
        if period > longest:
            best, longest = game, period
    return others, best


@kernel
def _against_ward(a: int, b: int, c: int, periods: Integers) -> tuple[int, int]:
    """The sets run in order of rank from {a,b,c}. A period that is one of the sums is that gcd."""
    tested, failure = 0, -1
    for game in range(len(periods)):
        period = periods[game]
        if period > 0 and c != a + b:
            tested += 1
            if (period != a + b) & (period != a + c) & (period != b + c) and failure < 0:
                divided = 0  # the gcd of the quotients
                for total in (a + b, a + c, b + c):
                    divided = divided if total % period else gcd(divided, total // period)
                failure = -1 if divided == 1 else game
        a += 1
        if a == b:
            a, b = 1, b + 1
            if b == c:
                b, c = 2, c + 1
    return tested, failure
