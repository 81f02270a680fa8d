"""The atlas: theorems in several parameters, {a,b,n} for fixed pairs, their share, and Ward's conjecture."""

from collections.abc import Collection, Iterator
from functools import cached_property, partial
from itertools import combinations
from pathlib import Path
from typing import Annotated, Any

import pyarrow.parquet as pq
from pydantic import BeforeValidator, Field, model_validator

from nimatlas.algebra.formulas.reading import read_condition
from nimatlas.claims.questions import Question
from nimatlas.kinds.multifamily.rules import MultiFamily
from nimatlas.store.pictures import picture_rows
from nimatlas.store.writing import case_rows, finding_rows
from nimatlas.studies.jobs import Job, Output, Task
from nimatlas.studies.mined import theorems_in
from nimatlas.studies.settings import GameText, Settings, as_entries, game_of

LARGEST_PAIR = 100
_SHARD_WORK = 700  # the sum of a + b over a shard's pairs: about as many residue classes


class TheoremSettings(Settings):
    game: GameText
    given: str | None = None
    effort: int = Field(default=100, ge=1, le=1000)  # percent of the steps that `solve` takes at most

    @cached_property
    def family(self) -> MultiFamily:
        return game_of(MultiFamily, self.game, like="a,2a,c")

    @cached_property
    def condition(self) -> str | None:
        return read_condition(self.given, self.family.parameters).text if self.given else None

    @model_validator(mode="after")
    def _is_readable(self) -> "TheoremSettings":
        self.family, self.condition  # noqa: B018
        return self


class AtlasSettings(Settings):
    games: Annotated[list[TheoremSettings], BeforeValidator(as_entries)] = []
    pairs: int = Field(default=0, ge=0, le=LARGEST_PAIR)

    @property
    def pair_families(self) -> list[str]:
        return list(map(_family, combinations(range(1, self.pairs + 1), 2)))

    def pair_jobs(self, games: Collection[str]) -> dict[str, Job]:
        """For each of these games that is among the pairs, the job that proves its nim-values alone."""
        pairs = combinations(range(1, self.pairs + 1), 2)
        return {_family(pair): _pairs_job([pair]) for pair in pairs if _family(pair) in games}

    def theorem_jobs(self) -> dict[str, Job]:
        """The job for each of the `games`, by the id of its finding."""
        jobs = {}
        for entry in self.games:
            game, given = str(entry.family), entry.condition
            label = f"{{{game}}}" + f" given {given}" * bool(given)
            job = THEOREM.job(label, game=game, given=given, effort=entry.effort)
            jobs[f"{game}/normal/values" + f"/given {given}" * bool(given)] = job
        return jobs

    def jobs(self, shared: Collection[str] = ()) -> Iterator[Job]:
        """A pair that is `shared` with another study has a job to itself, which that study lists too."""
        yield from (theorems := self.theorem_jobs().values())
        threes = [job for job in theorems if job.settings["game"].count(",") == 2]  # for Ward's conjecture
        shards: list[list[tuple[int, int]]] = [[]]
        for pair in sorted(combinations(range(1, self.pairs + 1), 2), key=lambda pair: pair[::-1]):
            shards += [[]] * (sum(map(sum, shards[-1])) > _SHARD_WORK)
            shards[-1].append(pair)
        for shard in shards:
            alone = [pair for pair in shard if _family(pair) in shared]
            rest = [pair for pair in shard if pair not in alone]
            for pairs in filter(None, [rest, *([pair] for pair in alone)]):
                yield (job := _pairs_job(pairs))
                threes.append(job)
        if shown := [job.files[0] for job in threes]:
            yield WARD.job("Ward's conjecture on the atlas", needs=shown, shards=shown)
            yield COVERAGE.job("the atlas's share of the three-move sets", needs=shown, shards=shown)


def _family(pair: tuple[int, int]) -> str:
    return f"{pair[0]},{pair[1]},n"


def _pairs_job(pairs: list[tuple[int, int]]) -> Job:
    label = f"{{a,b,n}}, from {pairs[0]} to {pairs[-1]}" if pairs[1:] else f"{{a,b,n}}, at {pairs[0]}"
    return PAIRS.job(label, pairs=pairs)


def solve_theorem(results: Path, game: str, given: str | None, effort: int) -> Output:
    from nimatlas.kinds.multifamily.analysis import questions as multifamily
    from nimatlas.kinds.multifamily.analysis.search import STEPS

    family = game_of(MultiFamily, game)
    solution = multifamily.solve(family, Question(sequence="values", given=given), STEPS * effort // 100)
    yield "findings", finding_rows(results, "atlas", solution.findings)
    yield "family_cases", case_rows(solution)
    picture = partial(multifamily.picture, family, Question(given=given))
    yield "pictures", picture_rows(solution.findings[0].id, picture)


def solve_pairs(results: Path, pairs: list[tuple[int, int]]) -> Output:
    from nimatlas.kinds.family.analysis import questions as analysis
    from nimatlas.kinds.family.rules import Family

    for pair in pairs:
        family = game_of(Family, _family(pair))
        solution = analysis.solve(family, Question(sequence="values"))
        yield "findings", finding_rows(results, "pairs", solution.findings)
        yield "family_cases", case_rows(solution)
        yield "pictures", picture_rows(solution.findings[0].id, partial(analysis.picture, family, Question()))


def derive_ward(results: Path, shards: list[str]) -> Output:
    from nimatlas.kinds.lengths.analysis import ward

    yield "findings", finding_rows(results, "atlas", ward.findings(theorems_in(results, shards)))


def count_covered(results: Path, shards: list[str]) -> Output:
    from nimatlas.kinds.lengths.analysis import coverage
    from nimatlas.registry.certificates import load

    def certificates(study: str) -> Iterator[Any]:
        for table in (pq.read_table(results / shard, columns=["study", "certificate"]) for shard in shards):
            named = (row["certificate"] for row in table.to_pylist() if row["study"] == study)
            yield from (load(results / name) for name in named if name)

    found = coverage.finding(certificates("atlas"), certificates("pairs"))
    yield "findings", finding_rows(results, "atlas", [found])


THEOREM = Task("theorem", solve_theorem, ("findings", "family_cases", "pictures"), megabytes=2000, minutes=60)
PAIRS = Task("pairs", solve_pairs, THEOREM.tables, minutes=60)
WARD = Task("ward", derive_ward, ("findings",), megabytes=2000, minutes=120)
COVERAGE = Task("coverage", count_covered, ("findings",), megabytes=2000, minutes=30)
