"""The study of octal games and other one-heap games: listed games in full, and a census of codes."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import pyarrow.parquet as pq
from pydantic import BeforeValidator, Field

from nimatlas.claims.questions import Question
from nimatlas.claims.terms import Convention
from nimatlas.errors import InputError, quoted
from nimatlas.kinds.heap.analysis import questions as analysis
from nimatlas.kinds.heap.analysis.census import CensusRow, census_row, codes, summary
from nimatlas.kinds.heap.notation import parse_heap_game
from nimatlas.kinds.heap.rules import LAST_HEAP, HeapGame
from nimatlas.store.schemas import table_of
from nimatlas.store.writing import finding_rows, rows
from nimatlas.studies.jobs import Job, Output, Task
from nimatlas.studies.mined import mined_rows
from nimatlas.studies.settings import Conventions, Settings, as_list

_GAMES_IN_JOB = 6  # most games take less time than starting a process
_HEAPS_IN_SHARD = 2**23  # codes times the heap reached
_LAST_STORED, _LAST_STORED_MISERE = 100_000, 40  # what `verify` can re-check from the definitions


def _heap_game(text: Any) -> HeapGame:
    if not (game := parse_heap_game(text) if isinstance(text, str) else None):
        raise InputError(
            f'{quoted(text)} does not belong in this study, whose games look like "0.77", "grundy" or '
            '"all but 2,3" (in quotes, since YAML parts a list at each comma).'
        )
    return game


def _names(value: Any) -> list[str]:
    return list(dict.fromkeys(str(_heap_game(text)) for text in as_list(value)))


class CensusSettings(Settings):
    digits: int = Field(default=3, ge=1, le=4)
    to: int = Field(default=2**14, ge=16, le=LAST_HEAP)


class HeapSettings(Settings):
    games: Annotated[list[str], BeforeValidator(_names)] = []
    heaps: int = Field(default=1000, ge=0, le=_LAST_STORED)
    misere_heaps: int = Field(default=24, ge=0, le=_LAST_STORED_MISERE)
    to: int | None = Field(default=None, ge=1, le=LAST_HEAP)
    conventions: Conventions = ["normal", "misere"]
    census: CensusSettings | None = None

    def jobs(self) -> Iterator[Job]:
        for start in range(0, len(self.games), _GAMES_IN_JOB):
            games = self.games[start : start + _GAMES_IN_JOB]
            yield GAMES.job(
                "; ".join(games),
                games=games,
                heaps=self.heaps,
                misere_heaps=self.misere_heaps,
                to=self.to,
                conventions=self.conventions,
            )
        if self.census:
            digits, to = self.census.digits, self.census.to
            total = len(codes(digits))
            count = min(total, -(-total * to // _HEAPS_IN_SHARD))
            shards = [
                CENSUS.job(f"octal codes, part {i + 1} of {count}", digits=digits, to=to, part=i, parts=count)
                for i in range(count)
            ]
            files = [shard.files[0] for shard in shards]
            yield from shards
            yield SUMMARY.job("the census of octal codes", files, digits=digits, to=to, shards=files)
            yield MINE.job("conjectures on octal codes", digits=digits)


def solve_games(
    results: Path,
    games: list[str],
    heaps: int,
    misere_heaps: int,
    to: int | None,
    conventions: list[Convention],
) -> Output:
    for game in map(_heap_game, games):
        for convention in conventions:
            misere = convention == "misere"
            question = Question(convention, to=misere_heaps if misere else to)
            yield "findings", finding_rows(results, "heaps", analysis.solve(game, question).findings)
            columns = analysis.table(game, 0, min(heaps, misere_heaps) if misere else heaps, question)
            yield "heaps", table_of("heaps", columns, game=str(game), convention=convention)


def solve_codes(results: Path, digits: int, to: int, part: int, parts: int) -> Output:
    games = codes(digits)
    games = games[part * len(games) // parts : (part + 1) * len(games) // parts]
    records = [census_row(game, to)._asdict() | {"convention": "normal"} for game in games]
    yield "octal", rows("octal", records)


def sum_up(results: Path, digits: int, to: int, shards: list[str]) -> Output:
    tables = (pq.ParquetFile(results / shard).read(list(CensusRow._fields)) for shard in shards)
    found = sorted(CensusRow(**row) for table in tables for row in table.to_pylist())
    yield "findings", finding_rows(results, "heaps", [summary(found, digits, to)])


def mine_codes(results: Path, digits: int) -> Output:
    from nimatlas.mining.loop import mine
    from nimatlas.mining.tables.octal import Octal

    return mined_rows(results, "mined", mine(Octal(digits)))


GAMES = Task("heaps", solve_games, ("findings", "heaps"), minutes=30)
CENSUS = Task("octal", solve_codes, ("octal",), minutes=30)
SUMMARY = Task("octal_totals", sum_up, ("findings",))
MINE = Task("edits", mine_codes, ("findings", "pictures"))
