"""The studies of learning players: the paper's experiment, and the choice of a training partner."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import product
from pathlib import Path
from typing import Annotated

import numpy as np
import pyarrow as pa
from pydantic import Field, model_validator

from nimatlas.claims.findings import Json
from nimatlas.claims.terms import Convention
from nimatlas.errors import InputError, TooLarge
from nimatlas.learn.arenas import Arena
from nimatlas.learn.conclusions import conclusions, standings
from nimatlas.learn.estimates import SEEDS
from nimatlas.learn.paper import Experiment
from nimatlas.learn.questions import answers
from nimatlas.learn.sparring import Sparring
from nimatlas.learn.strategies import READINGS, Reading, Strategy
from nimatlas.store.schemas import table_of
from nimatlas.store.writing import finding_rows, rows
from nimatlas.studies.jobs import Job, Output, Task
from nimatlas.studies.learning.settings import ArenaSettings, Percent, Percents, Readings, Strategies
from nimatlas.studies.settings import GameText, Keyword, Listed, Settings

_Games = Annotated[int, Field(ge=1, le=10**6)]

MOST_NUMBERS = 2**25  # in one array, of 8 bytes each
_TENS = [str(percent) for percent in range(0, 101, 10)]


def _require_room(what: str, *sizes: int) -> None:
    if (count := max(sizes)) > MOST_NUMBERS:
        raise TooLarge(
            f"This needs {count:,} numbers at once, and the limit is {MOST_NUMBERS:,}: lower {what}."
        )


class PaperSettings(ArenaSettings):
    game: GameText = "1,2,3"
    starts: Listed[str] = ["10..16"]
    convention: Keyword[Convention] = "misere"
    tests: int = Field(default=500, ge=2)
    games: int = Field(default=500, ge=1, le=100_000)
    strategies: Strategies = list("ABCDEFGHIJK")  # type: ignore[arg-type]
    opponents: dict[str, Percent] = Field({"random": "0", "suboptimal": "60", "optimal": "100"}, min_length=1)
    readings: Readings = list(READINGS)  # type: ignore[arg-type]

    @model_validator(mode="after")
    def _within_limits(self) -> "PaperSettings":
        _require_room("tests or games", self.tests * self.games, self.tests * self.arena.options.size)
        return self


class TrainingSettings(Settings):
    games: Annotated[Listed[ArenaSettings], Field(min_length=1)]
    strategies: Strategies = list("QBDFH")  # type: ignore[arg-type]
    x: Percents = _TENS
    y: Percents = _TENS
    after: Annotated[Listed[_Games], Field(min_length=1, max_length=12)] = [10, 30, 100, 300]
    runs: int = Field(default=200, ge=2)

    @model_validator(mode="after")
    def _within_limits(self) -> "TrainingSettings":
        names = [(entry.arena.game, entry.convention) for entry in self.games]
        if twice := next((name for name in names if names.count(name) > 1), None):
            raise InputError(f"{twice[0]} is listed twice: put all its starts in one entry.")
        cases = len(SEEDS) * len(self.after) * len(self.x) * len(self.y)
        widest = max(
            max(entry.arena.options.size, len(entry.arena.names) * len(self.y)) for entry in self.games
        )
        _require_room("runs", self.runs * max(cases, widest, max(self.after) // 8))
        return self


class LearningSettings(Settings):
    seed: int = Field(default=0, ge=0)
    paper: PaperSettings | None = None
    training: TrainingSettings | None = None

    def jobs(self) -> Iterator[Job]:
        if paper := self.paper:
            settings = paper.model_dump(exclude=set(paper.place))
            yield PAPER.job("the learning-automata paper", place=paper.place, seed=self.seed, **settings)
        if training := self.training:
            settings = training.model_dump(exclude={"games"})
            jobs = [
                TRAINING.job(f"training on {entry.arena.game}", place=entry.place, seed=self.seed, **settings)
                for entry in training.games
            ]
            files = [job.files[0] for job in jobs]
            yield ANSWER.job("the best training partner", files, shards=files, seed=self.seed)
            yield from jobs


def replicate(
    results: Path,
    place: Json,
    strategies: list[Json],
    opponents: dict[str, str],
    readings: list[Json],
    tests: int,
    games: int,
    seed: int,
) -> Output:
    experiment = Experiment(
        Arena.of(**place),
        {keys["name"]: Strategy(**keys) for keys in strategies},
        {name: Fraction(percent) for name, percent in opponents.items()},
        {keys["name"]: Reading(**keys) for keys in readings},
        tests,
        games,
        seed,
    )
    batches, key = [], {"game": place["game"], "convention": place["convention"]}
    for reading, strategy, opponent in product(experiment.readings, experiment.strategies, opponents):
        rates, errors = experiment.curve(experiment.readings[reading], strategy, opponent)
        curve = {"games": np.arange(games) + 1, "win_rate": rates, "standard_error": errors}
        batches.append(
            table_of("learning", curve, **key, reading=reading, strategy=strategy, opponent=opponent)
        )
    yield "learning", pa.concat_tables(batches)
    found = [*standings(experiment), *conclusions(experiment), *answers(experiment)]
    yield "findings", finding_rows(results, "learning", found)


def spar(
    results: Path,
    place: Json,
    strategies: list[Json],
    x: list[str],
    y: list[str],
    after: list[int],
    runs: int,
    seed: int,
) -> Output:
    sparring = Sparring(
        Arena.of(**place), list(map(Fraction, x)), list(map(Fraction, y)), sorted(after), runs, seed
    )
    for strategy in (Strategy(**keys) for keys in strategies):
        regrets = sparring.regrets(strategy)
        yield "training", rows("training", sparring.rows(strategy, regrets))
        yield "findings", finding_rows(results, "training", [sparring.finding(strategy, regrets)])


def answer(results: Path, shards: list[str], seed: int) -> Output:
    import polars as pl

    from nimatlas.learn.summary import summary

    table = pl.concat(pl.read_parquet(results / name, glob=False) for name in shards)
    yield "findings", finding_rows(results, "training", [summary(table, seed)])


PAPER = Task("paper", replicate, ("learning", "findings"), minutes=30)
TRAINING = Task("training", spar, ("training", "findings"), minutes=30)
ANSWER = Task("partner", answer, ("findings",))
