"""All that a guesser may know of a family: its tables, and how far back a move can reach."""

from typing import NamedTuple, Protocol

from nimatlas.algebra.verdict import Budget
from nimatlas.claims.terms import Periodicity
from nimatlas.kinds.family.claims.patches import Table


class Reach(NamedTuple):
    """Bounds on the moves a*n + b: `rows` = max a, and `columns` = max b - min b, with 0 and 1 among the b.

    In rows of n symbols, a heap, its left neighbour and its options fit in rows + 1 by columns + 1 cells.
    """

    rows: int
    columns: int
    right: int = 0  # of those columns, how many lie right of the heap: -min b


class FamilySamples(Protocol):
    work: Budget  # of sampling and guessing, in units of about a nanosecond

    @property
    def reach(self) -> Reach: ...

    def window(self, n: int) -> int:
        """How many earlier symbols decide the next one."""

    def lengths(self, n: int) -> Periodicity | None:
        """The least preperiod and period, or None if they are too long to find."""

    def tables(self, n: int) -> tuple[Table, Table] | None:
        """The prefix and the cycle, one number a heap."""

    def symbols(self, n: int) -> tuple[bytes, bytes] | None:
        """The prefix and the cycle, one ASCII symbol a heap."""
