"""All that a guesser may know of a family: its tables, and how far back a letter can look."""

from typing import Protocol

from nimatlas.claims.terms import Periodicity


class OutOfBudget(Exception):
    """No more samples may be taken."""


class FamilySamples(Protocol):
    def window(self, n: int) -> int:
        """How many earlier letters decide the next one."""

    def lengths(self, n: int) -> Periodicity | None:
        """The least preperiod and period, or None if they are too long to find."""

    def letters(self, n: int) -> tuple[bytes, bytes] | None:
        """The prefix and the cycle, one ASCII letter a heap."""
