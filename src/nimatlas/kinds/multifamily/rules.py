"""Families of subtraction games in two or three parameters, whose moves increase as they are written.

>>> family = MultiFamily.read("a,2a+1,c-a")
>>> str(family), family.domain, str(family.member((2, 9)))
('a,2a+1,c-a', '0 < a < 2*a + 1 < c - a', '2,5,7')
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from nimatlas.algebra.polynomial import row_formula
from nimatlas.algebra.rows import Row, value_at
from nimatlas.errors import InputError
from nimatlas.kinds.family.rules import LARGEST_COEFFICIENT, parameters_in, row_of
from nimatlas.kinds.subtraction.rules import Subtraction

MOST_PARAMETERS = 3
MOST_MULTIFAMILY_MOVES = 8
MOST_MOVE_DIGITS = 1000  # in a position


@dataclass(frozen=True)
class MultiFamily:
    kind: ClassVar[str] = "multifamily"
    parameters: str  # in alphabetical order
    moves: tuple[Row, ...]

    @classmethod
    def of(cls, moves: Iterable[Row], parameters: str) -> "MultiFamily":
        if len(parameters) > MOST_PARAMETERS:
            raise InputError(
                f"A family may have {MOST_PARAMETERS} parameters, and this one has {len(parameters)}: "
                f"{', '.join(parameters)}. Put numbers for some of them."
            )
        rows = dict.fromkeys(moves)
        family = cls(parameters, tuple(rows))
        if len(rows) > MOST_MULTIFAMILY_MOVES:
            raise InputError(f"A family in several parameters may have {MOST_MULTIFAMILY_MOVES} moves.")
        if any(abs(number) > LARGEST_COEFFICIENT for row in rows for number in row):
            raise InputError(f"A move of {family} has a number past the limit of {LARGEST_COEFFICIENT}.")
        if np.linalg.matrix_rank([row[1:] for row in rows]) < len(parameters):
            raise InputError(
                f"The moves {family} do not determine {' and '.join(parameters)}: use fewer parameters."
            )
        return family

    @classmethod
    def read(cls, text: str) -> "MultiFamily":
        """The inverse of `str`."""
        parameters = parameters_in(text, range(2, MOST_PARAMETERS + 1))
        return cls.of([row_of(move, parameters) for move in text.split(",")], parameters)

    def __str__(self) -> str:
        return ",".join(self.formulas).replace("*", "").replace(" ", "")

    def total(self, places: Iterable[int]) -> Row:
        """The sum of the moves at these places."""
        return tuple(map(sum, zip(*(self.moves[k] for k in places), strict=True)))

    def formula(self, row: Sequence[int]) -> str:
        return row_formula(row, self.parameters)

    @property
    def formulas(self) -> list[str]:
        return [self.formula(move) for move in self.moves]

    @property
    def domain(self) -> str:
        """The condition that the moves are positive and increase."""
        is_number = not any(self.moves[0][1:]) and self.moves[0][0] > 0
        return " < ".join(["0"] * (not is_number) + self.formulas)

    def member(self, values: Sequence[int]) -> Subtraction:
        """For values of the parameters that meet `domain`."""
        return Subtraction(tuple(value_at(move, values) for move in self.moves))


@dataclass(frozen=True)
class LargeSet:
    """A subtraction game with a move too large for a table. It can only be played."""

    kind: ClassVar[str] = "multifamily"
    played_as: ClassVar[str] = Subtraction.kind
    moves: tuple[int, ...]  # positive and increasing

    def __str__(self) -> str:
        return ",".join(map(str, self.moves))
