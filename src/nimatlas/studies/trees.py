"""The study of the sizes of Nim's game trees."""

from collections.abc import Iterator
from math import comb
from pathlib import Path

from pydantic import Field, model_validator

from nimatlas.analysis.trees import Shape, findings
from nimatlas.errors import InputError
from nimatlas.games.piles import PileGame
from nimatlas.solvers.trees import GameGraph
from nimatlas.store.writing import finding_rows, rows
from nimatlas.studies.jobs import Job, Output, Task
from nimatlas.studies.settings import Settings

MOST_POSITIONS = 250_000


class EqualPileSettings(Settings):
    piles: int = Field(ge=1, le=12)
    max: int = Field(ge=1, le=30)

    @model_validator(mode="after")
    def _within_limits(self) -> "EqualPileSettings":
        if comb(self.piles + self.max, self.piles) > MOST_POSITIONS:
            raise InputError(
                f"{self.piles} piles of {self.max} pass the limit of {MOST_POSITIONS:,} positions: lower one."
            )
        return self


class TreeSettings(Settings):
    equal_piles: EqualPileSettings | None = None
    staircases: int = Field(default=0, ge=0, le=11)

    def jobs(self) -> Iterator[Job]:
        if self.equal_piles or self.staircases:
            equal = self.equal_piles and [self.equal_piles.piles, self.equal_piles.max]
            yield SIZES.job("sizes of Nim's game trees", equal_piles=equal, staircases=self.staircases)


def measure_trees(results: Path, equal_piles: list[int] | None, staircases: int) -> Output:
    shapes = [Shape.equal_piles(*equal_piles)] if equal_piles else []
    shapes += [Shape.staircases(staircases)] if staircases else []
    starts = sorted({start for shape in shapes for start in shape.starts.values()}, key=lambda s: (len(s), s))
    game = PileGame.nim(len(starts[-1]))
    graph = GameGraph(game)
    sizes = {start: graph.size(start) for start in starts}
    records = [
        {
            "game": str(game),
            "start": start,
            "positions": str(size.positions),
            "tree_nodes": str(size.tree_nodes),
        }
        for start, size in sizes.items()
    ]
    yield "tree_sizes", rows("tree_sizes", records)
    yield (
        "findings",
        finding_rows(results, "trees", [f for shape in shapes for f in findings(str(game), shape, sizes)]),
    )


SIZES = Task("sizes", measure_trees, ("findings", "tree_sizes"))
