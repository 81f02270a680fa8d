"""Compare whole sequences, for what a sweep's lengths cannot tell: equal periods are not equal games.

The tables come from the checker's plain loop, which assumes neither Ferguson's pairing nor his shift.
A table is held as one integer for each symbol, with a bit for each heap that has it.

An extra move t changes a sequence exactly when it joins two heaps with one nim-value (for outcomes,
two P-positions): the first such heap loses its symbol, and if there is none, every mex stays. Both
that and a shift need only be tried on a preperiod and one period.
"""

import numpy as np
from numpy.typing import NDArray

from nimatlas.kinds.subtraction.prove.periodicity import Integers, Table, plain_symbols
from nimatlas.mining.sets.grammar import Fact, Mark, Shift

Planes = NDArray[np.object_]


class Sequences:
    """The tables of some sets of one size, up to the `heaps` of each, of which `spans` are compared."""

    def __init__(self, sets: Integers, spans: Integers, heaps: Integers) -> None:
        size, games = sets.shape[1], list(zip(sets.tolist(), heaps.tolist(), strict=True))
        self._values = _planes([plain_symbols(s, size, False, n) for s, n in games], max(size, 2))
        self._misere = _planes([plain_symbols(s, 1, True, n) for s, n in games], 0)
        self._span = (1 << spans.astype(object)) - 1

    def clashes(self, fact: Fact, terms: Integers) -> Integers:
        """For each set, at how many heaps of its span the fact fails. `terms` are the values of its text."""
        t = np.maximum(terms, 0).astype(object)
        if isinstance(fact, Shift):
            wrong = self._plane(fact.later) >> t ^ self._plane(fact.earlier)
        else:
            planes = self._values[: 1 if fact.kind == "outcome" else None]
            wrong = np.bitwise_or.reduce(planes & planes >> t)
        return np.array([heaps.bit_count() for heaps in wrong & self._span], np.int64)

    def _plane(self, mark: Mark) -> Planes:
        planes = self._misere if mark.kind == "misere" else self._values
        return np.asarray(planes[mark.symbol] if mark.symbol < len(planes) else 0 * planes[0])


def _planes(tables: list[Table], last: int) -> Planes:
    """One row for each symbol up to `last`, and one column for each table."""
    planes = np.empty((last + 1, len(tables)), object)
    symbols = np.arange(last + 1)[:, None]
    for column, table in enumerate(tables):
        packed = np.packbits(table == symbols, axis=1, bitorder="little")
        planes[:, column] = [int.from_bytes(row, "little") for row in packed]
    return planes
