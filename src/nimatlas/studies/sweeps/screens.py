"""Conjectures on long sweeps. Each shard solves its sets once, tries them all, and keeps no rows."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import pyarrow.parquet as pq

from nimatlas.errors import RunError
from nimatlas.kinds.subtraction.analysis.sweeps import Sweep, in_order
from nimatlas.kinds.subtraction.solvers import sweeps as solver
from nimatlas.kinds.subtraction.solvers.sweeps import Ranks
from nimatlas.mining.sets.grammar import kinds_of
from nimatlas.mining.sets.stated import statement_of
from nimatlas.mining.sets.variables import KINDS
from nimatlas.store.writing import rows
from nimatlas.studies.jobs import Job, Output, Task
from nimatlas.studies.sweeps import shards

if TYPE_CHECKING:
    from nimatlas.mining.sets.screening import Screened

Asked = tuple[Sweep, list[str]]
"""A conjecture's sweep, and the names of its premises and its conclusion."""

_SHORT = 10  # so many sweeps would fit in a shard, of those that are left to their conjectures' own jobs
_TESTING = 10  # nanoseconds, for a set and a conjecture
_SMALL_SETS = 20_000


def screen_jobs(asked: Sequence[Asked]) -> list[list[Job]]:
    """The shards of each conjecture's sweep: none if it is short. Sweeps that overlap share theirs."""
    jobs: list[list[Job]] = [[] for _ in asked]
    costs = [shards.cost_of(sweep.ranges, _price([names])) for sweep, names in asked]
    long = [k for k, cost in enumerate(costs) if _SHORT * cost > shards.SHARD_COST]
    for places, ranges in shards.shared_ranges([asked[k][0] for k in long]).items():
        owners = [long[place] for place in places]
        conjectures, sweep = sorted(asked[k][1] for k in owners), asked[owners[0]][0]
        parts = shards.packed(in_order(ranges), _price(conjectures))
        for label, shard in shards.numbered(f"conjectures on {sweep}", parts):
            job = SCREEN.job(label, minutes=shard.minutes, ranges=shard.ranges, conjectures=conjectures)
            for k in owners:
                jobs[k].append(job)
    return jobs


def _price(conjectures: list[list[str]]) -> shards.Price:
    kinds = kinds_of(*(part for names in conjectures for part in statement_of(names).parts))

    def price(moves: int, largest: int) -> int:
        solving = sum(solver.cost(moves, largest, KINDS[kind][1]) for kind in kinds)
        return solving + _TESTING * (moves + len(conjectures))

    return price


def screen_shard(results: Path, ranges: list[list[int]], conjectures: list[list[str]]) -> Output:
    """A conjecture that fails on a small set before the shard is not taken further."""
    from nimatlas.mining.sets.screening import screened

    parts, statements = [Ranks(*ranks) for ranks in ranges], list(map(statement_of, conjectures))
    found = screened(statements, [Ranks(parts[0].moves, 0, min(parts[0].start, _SMALL_SETS))])
    standing = [k for k, early in enumerate(found) if not early.failure]
    for k, shown in zip(standing, screened([statements[k] for k in standing], parts), strict=True):
        found[k] = shown
    sets = sum(ranks.games for ranks in parts)
    named = zip(conjectures, found, strict=True)
    yield _TABLE, rows(_TABLE, ({"conjecture": names, "sets": sets, **vars(one)} for names, one in named))


def read_total(results: Path, files: Iterable[str], sweep: Sweep, names: list[str]) -> "Screened":
    from nimatlas.mining.sets.screening import Screened

    whole, sets = Screened(), 0
    for file in files:
        with pq.ParquetFile((results / file).absolute()) as opened:
            row = next(row for row in opened.read().to_pylist() if row.pop("conjecture") == names)
        sets += row.pop("sets")
        whole += Screened(**row)
    if sets != sweep.games:
        raise RunError(f"its shards hold {sets:,} of the {sweep.games:,} sets.")
    return whole


_TABLE = "conjecture_shards"
SCREEN = Task("screen", screen_shard, (_TABLE,))
