"""The user's own conjectures: a formula for a game, or a condition on a sweep's rows."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import Annotated

from pydantic import BeforeValidator, Field, RootModel, model_validator

from nimatlas.claims.findings import Finding
from nimatlas.claims.questions import Question
from nimatlas.claims.terms import Convention
from nimatlas.errors import InputError, shortened
from nimatlas.kinds.subtraction.analysis.sweeps import Sweep, number_of_moves
from nimatlas.mining import conjectures
from nimatlas.mining.sets import stated
from nimatlas.registry.analyses import analysis_of
from nimatlas.registry.kinds import takes
from nimatlas.registry.notation import parse_game
from nimatlas.store.pictures import picture_rows
from nimatlas.store.writing import finding_rows
from nimatlas.studies.jobs import Job, Output, Task
from nimatlas.studies.mined import mined_rows, theorems_in
from nimatlas.studies.settings import GameText, Keyword, Piles, Settings, as_list
from nimatlas.studies.sweeps import screens

LONGEST_NAME = 200  # characters


class SetsSettings(Settings):
    moves: Annotated[int | None, BeforeValidator(number_of_moves)]
    max: int


class ConjectureSettings(Settings):
    name: str | None = Field(default=None, max_length=LONGEST_NAME)
    game: GameText | None = None
    piles: Piles = None
    convention: Keyword[Convention] = "normal"
    formula: str | None = None
    sweep: SetsSettings | None = None
    condition: str | None = None
    given: str | None = None

    @model_validator(mode="after")
    def _has_a_meaning(self) -> "ConjectureSettings":
        keys = self.model_fields_set
        if (self.game is None) == (self.sweep is None):
            raise InputError("Give either a game with its formula, or a sweep with its condition.")
        if self.sweep and (odd := keys & {"piles", "convention", "formula"}):
            raise InputError(
                f"A sweep takes no {min(odd)}. It takes a condition, such as misere_period == outcome_period."
            )
        if self.game is not None and "condition" in keys:
            raise InputError("A game takes no condition. It takes a formula, which `given` may narrow.")
        self.job  # noqa: B018
        return self

    @cached_property
    def job(self) -> Job:
        name = " ".join((self.name or "").split()) or None
        if self.sweep:
            if self.condition is None:
                raise InputError("The condition is missing: add one, such as outcome_preperiod == 0.")
            sweep = Sweep(self.sweep.moves, self.sweep.max)
            condition, given = stated.read(sweep, self.condition, self.given)
            return SWEEP.job(
                f"a conjecture on {sweep}: {shortened(name or stated.written(condition), 70)}",
                name=name,
                moves=sweep.moves,
                largest=sweep.largest,
                condition=stated.written(condition),
                given=given and given.text,
            )
        if self.formula is None:
            raise InputError(
                "The formula is missing: add one that holds at the P-positions, such as x % 4 == 0."
            )
        game = parse_game(self.game or "", self.piles)
        formula, given = conjectures.read(game, self.formula, self.given, self.convention)
        return GAME.job(
            f"a conjecture on {game}",
            name=name,
            game=str(game),
            piles=getattr(game, "piles", None),
            convention=self.convention,
            formula=formula.text,
            given=given and given.text,
        )


class Conjectures(RootModel[Annotated[list[ConjectureSettings], BeforeValidator(as_list)]]):
    @model_validator(mode="after")
    def _each_once(self) -> "Conjectures":
        """A finding's id says what is conjectured, so neither a name nor a range sets two apart."""
        places: dict[str, int] = {}
        for place, job in enumerate((entry.job for entry in self.root), 1):
            said = repr(job.settings | {"name": None, "largest": None})
            if (first := places.setdefault(said, place)) != place:
                raise InputError(f"Entries {first} and {place} state the same conjecture: keep one.")
        return self

    def jobs(self, theorems: Sequence[Job] = ()) -> Iterator[Job]:
        """A condition on sets is tried on the atlas's `theorems`, so this study lists those jobs too."""
        jobs, proved = [entry.job for entry in self.root], [job.files[0] for job in theorems]
        asked = {k: _question(**job.settings) for k, job in enumerate(jobs) if job.task is SWEEP}
        yield from theorems if asked else ()
        shards = dict(zip(asked, screens.screen_jobs(list(asked.values())), strict=True))
        for k, job in enumerate(jobs):
            if k in asked:
                needs = {"theorems": proved, "shards": [shard.files[0] for shard in shards[k]]}
                settings = job.settings | {key: files for key, files in needs.items() if files}
                minutes = job.minutes + 10 * len(proved)
                job = replace(job, settings=settings, needs=(*proved, *needs["shards"]), minutes=minutes)
            yield job
        yield from {shard.shard: shard for listed in shards.values() for shard in listed}.values()


def _question(
    moves: int | None, largest: int, condition: str, given: str | None, name: str | None
) -> screens.Asked:
    sweep = Sweep(moves, largest)
    return sweep, stated.names_of(moves, *stated.read(sweep, condition, given))


def judge_formula(
    results: Path,
    name: str | None,
    game: str,
    piles: int | str | None,
    convention: Convention,
    formula: str,
    given: str | None,
) -> Output:
    parsed = parse_game(game, piles)
    finding = conjectures.judged(parsed, convention, formula, given)
    yield "findings", finding_rows(results, "conjectures", [_named(name, finding)])
    question = Question(convention, given=given if takes(parsed.kind, "plot --given") else None)
    yield "pictures", picture_rows(finding.id, partial(analysis_of(parsed).picture, parsed, question))


def judge_condition(
    results: Path,
    name: str | None,
    moves: int | None,
    largest: int,
    condition: str,
    given: str | None,
    theorems: Sequence[str] = (),
    shards: Sequence[str] = (),
) -> Output:
    from nimatlas.mining.sets.conditions import judged_on

    sweep = Sweep(moves, largest)
    formulas = stated.read(sweep, condition, given)
    found = screens.read_total(results, shards, sweep, stated.names_of(moves, *formulas)) if shards else None
    mined = judged_on(sweep, *formulas, theorems_in(results, theorems), found=found)
    return mined_rows(results, "conjectures", [mined._replace(finding=_named(name, mined.finding))])


def _named(name: str | None, finding: Finding) -> Finding:
    return replace(finding, claim=finding.claim | {"name": name}) if name else finding


GAME = Task("formula", judge_formula, ("findings", "pictures"), megabytes=2000, minutes=30)
SWEEP = Task("condition", judge_condition, GAME.tables, megabytes=2000)
