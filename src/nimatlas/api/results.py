"""The functions that make and read a results folder."""

import os
from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from nimatlas.api.reading import (
    PathText,
    open_store,
    read_cores,
    read_question,
)
from nimatlas.errors import InputError, quoted
from nimatlas.outputs import require_room, write_whole
from nimatlas.progress import Progress, silent
from nimatlas.runner.shipped import DEFAULT_CONFIG, DEFAULT_RESULTS, config_file, shipped_config

if TYPE_CHECKING:
    import polars as pl

    from nimatlas.kinds.subtraction.analysis.sweeps import SweepResult
    from nimatlas.registry.verification import Verification
    from nimatlas.store.aside import Cleaned
    from nimatlas.store.diff import Difference
    from nimatlas.store.selections import Selection


def sweep(
    moves: int | str,
    max: int,
    *,
    sequence: str = "outcome",
    misere: bool = False,
    cores: int | None = None,
    out: PathText | None = None,
    keep: str = "rows",
    progress: Progress = silent,
) -> "SweepResult":
    """Solve every set of so many moves (or "all") within 1..max.

    With `out`, add records, a histogram and checksums there, and with `keep` "rows" a row for each game.
    """
    from nimatlas.kinds.subtraction.analysis import sweeps

    sets, question = (
        sweeps.Sweep(sweeps.number_of_moves(moves), max),
        read_question(misere, sequence, progress),
    )
    name, kept = question.sequence or "outcome", keep.strip().lower()
    if kept not in ("rows", "totals"):
        raise InputError(f"A sweep keeps rows or totals, not {quoted(keep)}.")
    if out is None:
        return sweeps.solve(sets, question.convention, name, read_cores(cores), progress)
    from nimatlas.studies.sweeps.folder import add_sweep
    from nimatlas.studies.sweeps.jobs import SweepSettings

    entry = SweepSettings.model_validate({"moves": moves, "max": max, "sequences": name, "keep": kept})
    return add_sweep(Path(out), entry, question.convention, read_cores(cores), progress)


def run(
    config: PathText | None = None,
    *,
    results: PathText = DEFAULT_RESULTS,
    cores: int | None = None,
    only: str | None = None,
    profile: PathText | None = None,
    lean: bool = False,
) -> Path:
    """Run the whole workflow, and return the path of the report. `config` is a file, or a shipped name.

    `profile` is "slurm", or a folder with a Snakemake profile. `cores` is then the most jobs at once.
    With `lean`, or the config's key of that name, Lean checks each theorem.
    """
    from nimatlas.runner.launch import launch
    from nimatlas.runner.profiles import profile_options

    file = config_file(None if config is None else Path(config))
    if profile is None:
        options = ["--cores", str(read_cores(cores))]
    else:
        options = profile_options(profile, None if cores is None else read_cores(cores), Path(results))
    launch(file, Path(results), only and only.lower(), lean, options)
    return Path(results) / "report" / "index.html"


def init(folder: PathText = ".", *, config: str | None = None) -> Path:
    """Write a commented config.yaml, and return its path. `config` names a shipped one, such as "deep"."""
    source = DEFAULT_CONFIG if config is None else shipped_config(config)
    file = Path(folder) / "config.yaml"
    if os.path.lexists(file):
        raise InputError(f"{file} exists already, and was left as it is. Move it away to get a fresh one.")
    require_room(file)
    write_whole(file, source.read_bytes())
    return file


def report(results: PathText = DEFAULT_RESULTS, *, cores: int | None = None) -> Path:
    """Rebuild the report from the stored tables, and return the path of its first page."""
    from nimatlas.reporting.build import build
    from nimatlas.store.publishing import held

    with held(Path(results)) as store:
        return build(store, read_cores(cores))


def diff(
    before: PathText | None = None, after: PathText | None = None, *, results: PathText = DEFAULT_RESULTS
) -> "Difference":
    """The findings that were added, removed or changed from one results folder to another.

    With one folder, or with none and so in `results`, they are those of its last two runs.
    """
    from nimatlas.store.diff import difference

    if before is not None and after is not None:
        return difference(open_store(before), open_store(after))
    last = open_store(before or after or results)
    return difference(last.previous(), last)


def clean(results: PathText = DEFAULT_RESULTS) -> "Cleaned":
    """Delete the shards and certificates that runs have set aside."""
    from nimatlas.store import publishing

    return publishing.clean(Path(results))


def verify(
    path: PathText = DEFAULT_RESULTS,
    *,
    all_rows: bool = False,
    lean: bool = False,
    cores: int | None = None,
    progress: Progress = silent,
) -> "Verification":
    """Re-check a certificate or a results folder. A very large sweep is sampled, unless `all_rows`.

    With `lean`, each theorem is then exported, and checked by Lean. Both steps use so many `cores`.
    """
    ask_lean = None
    if lean:
        from nimatlas.lean import kernel
        from nimatlas.registry.lean import verdicts

        kernel.version()  # which says how to install Lean
        ask_lean = partial(verdicts, cores=read_cores(cores), progress=progress)
    if Path(path).is_file():
        from nimatlas.registry.verification import verify_file

        return verify_file(Path(path), progress, ask_lean)
    if not Path(path).exists() and Path(path).suffix:
        raise InputError(f"There is no file {path}. `nimatlas solve GAME --certificate FILE` writes one.")
    from nimatlas.store.audit.folder import verify_store

    return verify_store(open_store(path), all_rows, progress, ask_lean, read_cores(cores))


def scan(table: str, results: PathText = DEFAULT_RESULTS) -> "pl.LazyFrame":
    """One of the stored tables, for polars."""
    return open_store(results).scan(table.lower())


def query(sql: str, results: PathText = DEFAULT_RESULTS) -> "pl.DataFrame":
    """The rows of one SELECT over the stored tables."""
    import polars as pl

    with stream(sql, results) as selection:
        return pl.DataFrame(selection.table())


def stream(sql: str, results: PathText) -> "AbstractContextManager[Selection]":
    _require_duckdb()
    from nimatlas.store.query import select

    return select(open_store(results), sql)


def overview(results: PathText) -> str:
    _require_duckdb()
    from nimatlas.store import query

    return query.overview(open_store(results))


def _require_duckdb() -> None:
    """On an older x86-64 processor, importing it ends the process with an illegal instruction."""
    from llvmlite.binding import get_host_cpu_features

    if not get_host_cpu_features().get("avx2", True):
        raise InputError(
            "SQL needs DuckDB, which needs a processor with AVX2. "
            "On this one, open the tables in Python with nimatlas.scan."
        )
