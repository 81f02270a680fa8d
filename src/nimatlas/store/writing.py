"""Files appear in a results folder by rename, whole or not at all."""

import errno
import hashlib
import json
import os
import re
import shutil
import uuid
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from importlib.metadata import version
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from nimatlas.claims.findings import PROSE, Finding
from nimatlas.errors import InputError
from nimatlas.kinds.family.claims.answers import FamilySolution
from nimatlas.store.schemas import FORMAT, SCHEMAS

STATE = ".state"  # the locks, the plan, and files that are still being written
LOGS, BENCHMARKS = f"{STATE}/logs", f"{STATE}/benchmarks"  # one of each for a job
CERTIFICATES = "certificates"
LEAN_JOB = "lean_theorem"  # starts the name of the job that checks one certificate in Lean
REPORT = "report"
FIRST_PAGE = "index.html"
NO_ROOM = {code: os.strerror(code) for code in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)}
UNFINISHED = re.compile(r"unfinished-[0-9a-f]{32}")


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:12]


def in_the_way(file: Path) -> InputError:
    return InputError(
        f"{file} is in the way, and nimatlas did not write it. Move it, or use another results folder."
    )


def require_folder(results: Path, name: str, inner: Iterable[str] = ()) -> None:
    """Refuse unless files can be renamed into `results/name` and these folders in it, once they are made."""
    top = results / name
    for folder in filter(os.path.lexists, (top, *(top / part for part in inner))):
        if not folder.is_dir() or (folder != top and folder.is_symlink()):
            raise in_the_way(folder)
        if folder.stat().st_dev != results.stat().st_dev:
            raise InputError(f"{folder} is on another disk than {results}: keep the whole folder on one.")


def scratch(results: Path) -> Path:
    """A fresh name for something unfinished, on the same disk as its final place."""
    (results / STATE).mkdir(parents=True, exist_ok=True)
    return results / STATE / f"unfinished-{uuid.uuid4().hex}"


@contextmanager
def appearing(results: Path, name: str) -> Iterator[Path]:
    """Write to the path given. If the block ends well, the file takes its name."""
    draft, final = scratch(results), results / name
    try:
        yield draft
        with draft.open("rb") as written:
            os.fsync(written.fileno())
        final.parent.mkdir(exist_ok=True)
        draft.replace(final)
    except OSError as error:
        if error.errno not in NO_ROOM:
            raise
        raise OSError(f"Cannot write to {results}: {NO_ROOM[error.errno]}. Make room for it.") from error
    finally:
        draft.unlink(missing_ok=True)


def remove(path: Path) -> None:
    shutil.rmtree(path) if path.is_dir() and not path.is_symlink() else path.unlink(missing_ok=True)


def write_text(results: Path, name: str, text: str) -> None:
    with appearing(results, name) as draft:
        draft.write_text(text, encoding="utf-8")


def shard_name(table: str, shard: str) -> str:
    return f"{table}/{shard}.parquet"


@contextmanager
def shard_writer(results: Path, table: str, shard: str) -> Iterator[pq.ParquetWriter]:
    """A shard's name ends in the hash of the settings and the source that made it."""
    notes = {
        "nimatlas.format": str(FORMAT),
        "nimatlas.version": version("nimatlas"),
        "nimatlas.settings": shard[-12:],
    }
    schema = SCHEMAS[table].with_metadata(notes)
    with (
        appearing(results, shard_name(table, shard)) as draft,
        pq.ParquetWriter(draft.absolute(), schema, compression="zstd", write_page_checksum=True) as writer,
    ):
        yield writer


def write_shards(
    results: Path, shard: str, tables: Iterable[str], output: Iterable[tuple[str, pa.Table]]
) -> None:
    """One shard of each table, from batches of rows that name their tables."""
    with ExitStack() as stack:
        writers = {table: stack.enter_context(shard_writer(results, table, shard)) for table in tables}
        for table, batch in output:
            writers[table].write_table(batch)


def rows(table: str, records: Iterable[dict[str, Any]]) -> pa.Table:
    """A column that a record lacks is null."""
    return pa.Table.from_pylist(list(records), SCHEMAS[table])


def case_rows(solution: FamilySolution) -> pa.Table:
    key = {"game": solution.game, "convention": solution.convention, "sequence": solution.sequence}
    return rows("family_cases", ({**key, "condition": case.when, **vars(case)} for case in solution.cases))


def finding_rows(results: Path, study: str, findings: Iterable[Finding]) -> pa.Table:
    """The rows for some findings. Their certificates are written first, named after their content."""
    records = []
    for finding in findings:
        name = finding.certificate and _write_certificate(results, finding.game, finding.certificate.text())
        counterexample = finding.counterexample and json.dumps(finding.counterexample)
        spans = {name: text.spans for name in PROSE if (text := getattr(finding, name)) and text.spans}
        columns = {"id": finding.id, "study": study, "counterexample": counterexample, "certificate": name}
        columns |= {"claim": json.dumps(finding.claim), "spans": json.dumps(spans)}
        records.append(vars(finding) | columns)
    return rows("findings", records)


def _write_certificate(results: Path, game: str, text: str) -> str:
    """Return its name, as `certificates/1_2-7b63f09e2f75.json`. An edited file is not replaced."""
    stem = re.sub(r"[^a-z0-9]", "_", game)[:60]
    while os.path.lexists(file := results / (name := f"{CERTIFICATES}/{stem}-{digest(text)}.json")):
        if file.is_file() and file.read_bytes() == text.encode():
            return name
        stem += "_"
    write_text(results, name, text)
    return name
