"""The study of Nim on several piles: its P-positions, their rule, and the guesses that died."""

from collections.abc import Iterator
from pathlib import Path

from pydantic import Field, model_validator

from nimatlas.analysis.piles import MOST_CELLS, SMALLEST_BOX, Box, solve_box
from nimatlas.claims.terms import Convention, play_name
from nimatlas.errors import InputError
from nimatlas.games.notation import MOST_PILES
from nimatlas.games.piles import PileGame
from nimatlas.store.writing import finding_rows, rows
from nimatlas.studies.jobs import Job, Output, Task
from nimatlas.studies.settings import Conventions, Listed, Settings


class BoxSettings(Settings):
    piles: int = Field(ge=1, le=MOST_PILES)
    max: int = Field(ge=SMALLEST_BOX, le=1023)

    @model_validator(mode="after")
    def _within_limits(self) -> "BoxSettings":
        if (self.max + 1) ** self.piles > MOST_CELLS:
            raise InputError(
                f"{self.piles} piles up to {self.max} pass the limit of {MOST_CELLS:,} positions: lower max."
            )
        return self


class PileSettings(Settings):
    boxes: Listed[BoxSettings] = []
    conventions: Conventions = ["normal", "misere"]

    @model_validator(mode="after")
    def _one_box_each(self) -> "PileSettings":
        if len({box.piles for box in self.boxes}) < len(self.boxes):
            raise InputError("Two boxes have the same number of piles: keep the larger one.")
        return self

    def jobs(self) -> Iterator[Job]:
        for box in self.boxes:
            for convention in self.conventions:
                label = f"Nim on {box.piles} piles, {play_name(convention)}"
                yield BOX.job(label, piles=box.piles, largest=box.max, convention=convention)


def solve_piles(results: Path, piles: int, largest: int, convention: Convention) -> Output:
    box = Box(PileGame.nim(piles), convention, largest)
    yield "findings", finding_rows(results, "piles", solve_box(box, with_dead_guesses=True).findings)
    key = {"game": str(box.game), "convention": convention}
    yield (
        "p_positions",
        rows("p_positions", ({**key, "piles": row} for row in box.positions[box.lost].tolist())),
    )


BOX = Task("box", solve_piles, ("findings", "p_positions"))
