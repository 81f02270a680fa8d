"""A results folder. Its manifest names the shards of the last finished run, and readers see only those."""

import shutil
import sys
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import pyarrow as pa
import pyarrow.parquet as pq
from filelock import BaseFileLock, FileLock, Timeout
from pydantic import BaseModel, ValidationError

from nimatlas.errors import InputError, quoted
from nimatlas.store.schemas import FORMAT, SCHEMAS
from nimatlas.store.writing import CERTIFICATES, OUR_NAME, STATE, write_text

if TYPE_CHECKING:
    import polars as pl

MANIFEST = "manifest.json"
Maker = Literal["run", "sweep"]


class _Versioned(BaseModel):
    format: int


class _Manifest(_Versioned):
    made_by: Maker
    tables: dict[str, list[str]]


@dataclass(frozen=True)
class Store:
    path: Path
    made_by: Maker
    tables: Mapping[str, list[str]]

    @classmethod
    def open(cls, path: Path) -> "Store":
        if not (path / MANIFEST).is_file():
            raise InputError(
                f"There are no finished results in {path}. "
                "Make them with `nimatlas run`, or name the folder that has them."
            )
        data = (path / MANIFEST).read_bytes()
        try:
            if (found := _Versioned.model_validate_json(data).format) > FORMAT:
                raise InputError(
                    f"The results in {path} have format {found}, newer than {FORMAT}: upgrade nimatlas."
                )
            manifest = _Manifest.model_validate_json(data)
        except ValidationError:
            raise InputError(
                f"{path / MANIFEST} is not a manifest of nimatlas: remove it, or use another folder."
            ) from None
        return cls(path, manifest.made_by, manifest.tables)

    def files(self, table: str) -> list[Path]:
        """The table's shards, each seen to be there and whole."""
        if table not in SCHEMAS:
            raise InputError(f"There is no table {quoted(table)}. The tables are: {', '.join(SCHEMAS)}.")
        files = [self.path / name for name in self.tables.get(table, [])]
        for file in files:
            try:
                pq.read_metadata(file)
            except (OSError, pa.ArrowInvalid):
                mend = f"Remove it if it is there, and repeat `nimatlas {self.made_by}`."
                raise InputError(f"{file} is missing or damaged. {mend}") from None
        return files

    def scan(self, table: str) -> "pl.LazyFrame":
        import polars as pl

        if files := self.files(table):
            return pl.scan_parquet(files, glob=False, hive_partitioning=False)
        return pl.DataFrame(SCHEMAS[table].empty_table()).lazy()


def require_writable(results: Path, maker: Maker) -> None:
    """A run and a sweep each replace the folder's tables, so neither may take the other's folder."""
    if results.exists() and not results.is_dir():
        raise InputError(f"{results} is a file: name a folder for the results.")
    if (results / MANIFEST).exists() and (other := Store.open(results).made_by) != maker:
        raise InputError(
            f"{results} holds the results of `nimatlas {other}`, which would be lost: name another folder."
        )


def take(results: Path) -> BaseFileLock:
    """Become the folder's one writer, and clear what a killed one left. The lock dies with its process."""
    (results / STATE).mkdir(parents=True, exist_ok=True)
    lock = FileLock(results / STATE / "lock", thread_local=False)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        print(f"Another run is writing to {results.resolve()}; waiting for it to end.", file=sys.stderr)
        lock.acquire()
    for left in (results / STATE).glob("unfinished-*"):
        shutil.rmtree(left) if left.is_dir() else left.unlink(missing_ok=True)
    return lock


def publish(results: Path, maker: Maker, shards: Collection[str], spared: Collection[str] = ()) -> None:
    """Make these shards the folder's tables, then remove the shards and certificates of earlier settings."""
    tables = {table: [name for name in shards if name.startswith(f"{table}/")] for table in SCHEMAS}
    write_text(
        results, MANIFEST, _Manifest(format=FORMAT, made_by=maker, tables=tables).model_dump_json(indent=1)
    )
    kept = {name for name in (*shards, *spared) if (results / name).exists()}
    for name in [name for name in kept if name.startswith("findings/")]:
        kept.update(pq.read_table(results / name, columns=["certificate"])["certificate"].to_pylist())
    for folder in (*SCHEMAS, CERTIFICATES):
        for file in (results / folder).glob("*"):
            if OUR_NAME.fullmatch(file.name) and f"{folder}/{file.name}" not in kept:
                file.unlink()
