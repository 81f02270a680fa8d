"""The options of `solve`, `check`, `table` and `plot`, as a kind's analysis receives them."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from nimatlas.claims.terms import Convention, SequenceName
from nimatlas.errors import InputError
from nimatlas.progress import Progress, silent

if TYPE_CHECKING:
    from nimatlas.algebra.formulas.formula import Formula


@dataclass(frozen=True)
class Question:
    convention: Convention = "normal"
    sequence: SequenceName | None = None  # None: whatever is usual for the kind of game
    progress: Progress = silent
    given: str | None = None  # a condition that narrows the claim
    to: int | None = None  # the last heap, or the largest side of a board, that a search may reach

    def __post_init__(self) -> None:
        if self.misere and self.sequence == "values":
            raise InputError("Misère play has no nim-values: ask for outcomes, or for normal play.")

    @property
    def misere(self) -> bool:
        return self.convention == "misere"

    def condition(self, variables: str) -> "Formula | None":
        from nimatlas.algebra.formulas.reading import read_condition

        return None if self.given is None else read_condition(self.given, variables)

    def conjectured(self, text: str, variables: str) -> "Formula":
        """A user's formula: a number for the nim-values, and else a condition."""
        from nimatlas.algebra.formulas.reading import read_condition, read_number

        return (read_number if self.sequence == "values" else read_condition)(text, variables)
