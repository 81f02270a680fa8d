"""The jobs that follow each one with findings: the proofs to read, and on request Lean's verdicts.

Lean has a job for each theorem. Which theorems there are is known only once the findings are written, so
those jobs are not in the plan: each is named after its certificate, and leaves a row for `gather_verdicts`.
"""

import json
import traceback
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.resources import files
from pathlib import Path

import pyarrow.parquet as pq

from nimatlas.errors import shortened
from nimatlas.store.integrity import certificates_of
from nimatlas.store.writing import CERTIFICATES, LEAN_JOB, STATE, digest, rows, shard_name, write_text
from nimatlas.studies.jobs import Job, Output, Task
from nimatlas.studies.sources import hash_of, source_hash


def followers(jobs: Iterable[Job], lean: bool) -> Iterator[Job]:
    for job in jobs:
        if "findings" in job.task.tables:
            shard = shard_name("findings", job.shard)
            yield ARGUMENTS.job(f"proofs to read: {job.label}", [shard], shard=shard)
            if lean:
                yield VERDICTS.job(f"Lean's verdicts: {job.label}", [shard], shard=shard, maker=maker())


def write_arguments(results: Path, shard: str) -> Output:
    """No status depends on an argument, so a failure to write one is logged, and does not cost the run."""
    from nimatlas.registry.arguments import argument
    from nimatlas.registry.certificates import load

    for row in pq.ParquetFile((results / shard).absolute()).read().to_pylist():
        if not row["certificate"]:
            continue
        certificate, topic = (
            load(results / row["certificate"]),
            row["id"].rpartition("/{convention}/".format(**row))[2],
        )
        try:
            written = argument(certificate, topic, results / CERTIFICATES)
        except Exception as error:
            traceback.print_exc()
            print(f"  No proof to read was written for {shortened(row['id'])}: {shortened(repr(error))}")
        else:
            yield (
                "arguments",
                rows("arguments", [row | {"argument": written.model_dump_json()}] if written else []),
            )


@cache
def maker() -> str:
    """A hash of all that writes a Lean file, the library too."""
    return digest([source_hash(__name__), hash_of(Path(str(files("nimatlas.lean"))).glob("library/*.lean"))])


def verdict_file(theorem: str, made_by: str) -> str:
    """Where a theorem's job leaves its row. `theorem` is the stem of its certificate's name."""
    return f"{STATE}/lean/{LEAN_JOB}-{theorem}.{made_by}"


def theorems_of(shard: Path) -> list[str]:
    return sorted(Path(name).stem for name in certificates_of(shard))


def ask_lean(results: Path, theorem: str, made_by: str) -> None:
    from nimatlas.registry.certificates import load
    from nimatlas.registry.checking import check
    from nimatlas.registry.lean import Asked

    file = results / (name := f"{CERTIFICATES}/{theorem}.json")
    asked = Asked.of(check(load(file), folder=file.parent), name, file.parent)
    if (verdict := asked.verdict()).status == "rejected":
        print(f"  {verdict}")
    write_text(results, verdict_file(theorem, made_by), json.dumps(vars(verdict) | {"file": asked.text}))


def gather_verdicts(results: Path, shard: str, maker: str) -> Output:
    for theorem in theorems_of(results / shard):
        yield "lean", rows("lean", [json.loads((results / verdict_file(theorem, maker)).read_bytes())])


ARGUMENTS = Task("arguments", write_arguments, ("arguments",))
VERDICTS = Task("verdicts", gather_verdicts, ("lean",))
