"""Sweeps as shards of equal cost, each a range of ranks of sets. Sweeps that overlap share their shards."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Annotated, Any, Literal

import pyarrow as pa
from pydantic import BeforeValidator, Field, model_validator

from nimatlas.claims.terms import Convention, SequenceName, play_name, sequence_name, sequences_of
from nimatlas.kinds.subtraction.analysis.sweeps import (
    Sweep,
    SweepResult,
    in_order,
    number_of_moves,
    ward_findings,
)
from nimatlas.kinds.subtraction.analysis.tallies import Tally
from nimatlas.kinds.subtraction.solvers import sweeps as solver
from nimatlas.kinds.subtraction.solvers.sweeps import Batch, Ranks, by_largest_move
from nimatlas.progress import Progress, silent
from nimatlas.store.writing import finding_rows
from nimatlas.studies.jobs import Job, Output, Task
from nimatlas.studies.settings import Conventions, Keyword, Sequences, Settings
from nimatlas.studies.sweeps.shards import cost_of, numbered, packed, shared_ranges
from nimatlas.studies.sweeps.tables import batch_rows, read_tally, tally_row, total_rows

_ROW_GROUP = 2**16  # games; several batches of rows wait in memory for the writer
MOST_SHARDS = 10_000  # that one sweep may ask for


class SweepSettings(Settings):
    moves: Annotated[int | None, BeforeValidator(number_of_moves)]
    max: int
    sequences: Sequences = ["outcome", "values"]
    conventions: Conventions | None = None  # those of the study, unless given
    keep: Keyword[Literal["rows", "totals"]] = "rows"
    shards: int | None = Field(default=None, ge=1, le=MOST_SHARDS)

    @property
    def sweep(self) -> Sweep:
        return Sweep(self.moves, self.max)

    @model_validator(mode="after")
    def _within_limits(self) -> "SweepSettings":
        Sweep(self.moves, self.max)
        return self


def sweep_jobs(
    entries: Sequence[SweepSettings], convention: Convention, listed: Sequence[Sweep] = ()
) -> Iterator[Job]:
    """The sets of the sweeps `listed` have their rows already, so for them only totals are kept."""
    for sequence in sequences_of(convention):
        asked = [entry for entry in entries if sequence in entry.sequences]
        shards = {}
        for owners, ranges in shared_ranges([*(entry.sweep for entry in asked), *listed]).items():
            if sharing := [asked[k] for k in owners if k < len(asked)]:
                keep_rows = len(sharing) == len(owners) and any(entry.keep == "rows" for entry in sharing)
                shards[owners] = list(_shards(ranges, sharing, convention, sequence, keep_rows))
        for sweep, k in {entry.sweep: k for k, entry in enumerate(asked)}.items():
            needs = [job.files[0] for owners, jobs in shards.items() if k in owners for job in jobs]
            label = f"totals of {_label(sweep, convention, sequence)}"
            key: dict[str, Any] = {"convention": convention, "sequence": sequence}
            yield TOTALS.job(label, needs, shards=needs, moves=sweep.moves, largest=sweep.largest, **key)
        yield from (job for jobs in shards.values() for job in jobs)


def _shards(
    ranges: list[Ranks],
    owners: list[SweepSettings],
    convention: Convention,
    sequence: SequenceName,
    keep_rows: bool,
) -> Iterator[Job]:
    def price(moves: int, largest: int) -> int:
        return solver.cost(moves, largest, sequence) + keep_rows * (300 + 100 * moves)

    asked = [cost_of(entry.sweep.ranges, price) // entry.shards + 1 for entry in owners if entry.shards]
    parts = by_largest_move(ranges) if keep_rows else in_order(ranges)
    shards = packed(parts, price, min(asked, default=None))
    for label, shard in numbered(_label(owners[0].sweep, convention, sequence), shards):
        yield (SHARD if keep_rows else TALLY).job(
            label,
            minutes=shard.minutes,
            ranges=shard.ranges,
            convention=convention,
            sequence=sequence,
            keep_rows=keep_rows,
        )


def _label(sweep: Sweep, convention: Convention, sequence: SequenceName) -> str:
    return f"{sweep}, {play_name(convention)}, {sequence_name(sequence)}"


def solve_shard(
    results: Path,
    ranges: list[list[int]],
    convention: Convention,
    sequence: SequenceName,
    keep_rows: bool,
    cores: int = 1,
    progress: Progress = silent,
) -> Output:
    def digested(batch: Batch) -> tuple[Tally, pa.Table | None]:
        return Tally.of(batch, sequence), batch_rows(batch, convention, sequence) if keep_rows else None

    most = _ROW_GROUP if keep_rows else solver.MOST_GAMES_AT_ONCE
    whole, parts = Tally(), [Ranks(*ranks) for ranks in ranges]
    for tally, table in solver.solve_ranks(parts, sequence, convention == "misere", cores, digested, most):
        whole.add(tally)
        progress("games", whole.games, sum(ranks.games for ranks in parts))
        if table is not None:
            yield "subtraction", table
    yield "sweep_shards", tally_row(whole, convention, sequence)


def total_sweep(
    results: Path,
    moves: int | None,
    largest: int,
    shards: list[str],
    convention: Convention,
    sequence: SequenceName,
) -> Output:
    sweep, tally = Sweep(moves, largest), read_total(results, shards)
    found = [SweepResult.of(sweep, convention, sequence, tally).finding(), *ward_findings(sweep, tally)]
    yield "findings", finding_rows(results, "subtraction", found)
    yield from total_rows(tally, str(sweep), convention, sequence)


def read_total(results: Path, shards: Iterable[str]) -> Tally:
    whole = Tally()
    for shard in shards:
        whole.add(read_tally(results / shard))
    return whole


SHARD = Task("sweep", solve_shard, ("sweep_shards", "subtraction"))
TALLY = Task("tally", solve_shard, ("sweep_shards",))
TOTALS = Task("totals", total_sweep, ("findings", "sweep_records", "sweep_periods"))
