"""Sweeps as shards of the table `subtraction`, in which overlapping sweeps share their rows."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from pydantic import BeforeValidator, model_validator

from nimatlas.analysis.sweeps import Sweep, number_of_moves, totals
from nimatlas.claims.terms import Convention, SequenceName, play_name, sequence_name, sequences_of
from nimatlas.solvers.sweeps import Batch, Ranks, packed, solve_ranks
from nimatlas.store.folder import publish, require_writable, take
from nimatlas.store.schemas import SCHEMAS
from nimatlas.store.writing import digest, finding_rows, shard_name, shard_writer
from nimatlas.studies.jobs import Job, Output, Task
from nimatlas.studies.settings import Sequences, Settings

SHARD_GAMES = 2_000_000


class SweepSettings(Settings):
    moves: Annotated[int | None, BeforeValidator(number_of_moves)]
    max: int
    sequences: Sequences = ["outcome", "values"]

    @property
    def sweep(self) -> Sweep:
        return Sweep(self.moves, self.max)

    @model_validator(mode="after")
    def _within_limits(self) -> "SweepSettings":
        Sweep(self.moves, self.max)
        return self

    def __hash__(self) -> int:
        return hash(self.sweep)


def sweep_jobs(entries: Iterable[SweepSettings], convention: Convention) -> Iterator[Job]:
    """A sweep solves the ranks that no earlier one reached, and is totalled over all that it spans."""
    for sequence in sequences_of(convention):
        reached: dict[int, int] = {}
        shards: list[Job] = []
        key = {"convention": convention, "sequence": sequence}
        for sweep in dict.fromkeys(entry.sweep for entry in entries if sequence in entry.sequences):
            label = f"{sweep}, {play_name(convention)}, {sequence_name(sequence)}"
            ends = {ranks.moves: ranks.stop for ranks in sweep.ranges}
            new = [Ranks(moves, reached.get(moves, 0), stop) for moves, stop in ends.items()]
            reached |= {moves: max(stop, reached.get(moves, 0)) for moves, stop in ends.items()}
            shards += [SHARD.job(label, ranges=group, **key) for group in packed(new, SHARD_GAMES)]
            spanned = [
                job for job in shards if any(r.start < ends.get(r.moves, 0) for r in job.settings["ranges"])
            ]
            needs = [job.files[0] for job in spanned]
            yield TOTALS.job(
                f"totals of {label}", needs, moves=sweep.moves, largest=sweep.largest, shards=needs, **key
            )
        yield from shards


def batch_rows(batch: Batch, convention: Convention, sequence: SequenceName) -> pa.Table:
    games, size = batch.sets.shape
    moves = pa.ListArray.from_arrays(np.arange(games + 1, dtype=np.int32) * size, batch.sets.ravel())
    columns = {
        "game": pc.binary_join(moves.cast(pa.list_(pa.string())), ","),
        "convention": pa.repeat(convention, games),
        "sequence": pa.repeat(sequence, games),
        "moves": moves,
        "preperiod": pa.array(batch.preperiods, mask=batch.periods == 0),
        "period": pa.array(batch.periods, mask=batch.periods == 0),
    }
    return pa.table(columns, SCHEMAS["subtraction"])


def stored(
    results: Path, sweep: Sweep, convention: Convention, sequence: SequenceName, batches: Iterable[Batch]
) -> Iterator[Batch]:
    """Pass the batches on, and make their rows a results folder of its own."""
    require_writable(results, "sweep")
    shard = f"{SHARD.name}-{digest([str(sweep), convention, sequence])}"
    lock = take(results)
    try:
        with shard_writer(results, "subtraction", shard) as writer:
            for batch in batches:
                writer.write_table(batch_rows(batch, convention, sequence))
                yield batch
        publish(results, "sweep", [shard_name("subtraction", shard)])
    finally:
        lock.release()


def solve_shard(
    results: Path, ranges: list[list[int]], convention: Convention, sequence: SequenceName
) -> Output:
    for batch in solve_ranks([Ranks(*ranks) for ranks in ranges], sequence, convention == "misere", cores=1):
        yield "subtraction", batch_rows(batch, convention, sequence)


def total_sweep(
    results: Path,
    moves: int | None,
    largest: int,
    shards: list[str],
    convention: Convention,
    sequence: SequenceName,
) -> Output:
    def batches() -> Iterator[Batch]:
        for shard in shards:
            file = pq.ParquetFile(results / shard)
            for group in range(file.num_row_groups):  # each was one batch, so its sets have one size
                table = file.read_row_group(group, ["moves", "preperiod", "period"])
                sets = pc.list_flatten(table["moves"]).to_numpy().reshape(len(table), -1)
                inside = (sets[:, -1] <= largest) & (moves in (None, sets.shape[1]))
                yield Batch(
                    sets[inside],
                    *(table[name].fill_null(0).to_numpy()[inside] for name in ("preperiod", "period")),
                )

    result = totals(Sweep(moves, largest), convention, sequence, batches())
    yield "findings", finding_rows(results, "subtraction", [result.finding()])


SHARD = Task("sweep", solve_shard, ("subtraction",))
TOTALS = Task("totals", total_sweep, ("findings",))
