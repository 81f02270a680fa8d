"""Read a results folder. Readers see only the shards that its manifest names: those of the last run."""

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from pydantic import BaseModel, PositiveInt, ValidationError

from nimatlas.errors import InputError, quoted
from nimatlas.store.aside import ASIDE
from nimatlas.store.integrity import is_whole
from nimatlas.store.schemas import FORMAT, SCHEMAS

if TYPE_CHECKING:
    import polars as pl

MANIFEST = "manifest.json"
Maker = Literal["run", "sweep"]

WORDING = 2
"""Raise it in a release that changes the words, title or spans of a proved finding, or adds to its claim."""


class _Versioned(BaseModel):
    format: int


class Manifest(_Versioned):
    made_by: Maker
    wording: PositiveInt = 1
    tables: dict[str, list[str]]
    sha256: dict[str, str] = {}
    parts: dict[str, list[str]] = {}  # the shards of each study of a run, or of each sweep, oldest first
    out_of_date: list[str] = []  # the studies that `--only` left as an earlier config or source made them
    previous: list[str] | None = None  # the shards of `findings` after the run before


@dataclass(frozen=True)
class Store:
    """It reads the results of any release with its format: a table that they lack is empty, a column that
    they lack is null, and what they have besides is passed over."""

    path: Path
    manifest: Manifest
    _whole: set[str] = field(default_factory=set, compare=False)

    @classmethod
    def open(cls, path: Path) -> "Store":
        require_utf8(path)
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
            manifest = Manifest.model_validate_json(data)
        except ValidationError:
            raise InputError(
                f"{path / MANIFEST} is not a manifest of nimatlas: move it, or use another folder."
            ) from None
        return cls(path, manifest)

    @property
    def shards(self) -> list[str]:
        return [name for names in self.manifest.tables.values() for name in names]

    def previous(self) -> "Store":
        """The findings as they were before the last run that changed the tables."""
        if self.manifest.previous is None:
            raise InputError(
                f"Only one run has changed the tables in {self.path}, so there is no earlier one to compare "
                "with. To compare two folders, name both."
            )
        names = [
            name if (self.path / name).exists() else f"{ASIDE}/{name}" for name in self.manifest.previous
        ]
        if not all((self.path / name).exists() for name in names):
            raise InputError(
                f"The findings of the run before the last are no longer in {self.path / ASIDE}, "
                "which `nimatlas clean` empties."
            )
        return Store(
            self.path, self.manifest.model_copy(update={"tables": {"findings": names}, "sha256": {}})
        )

    def files(self, table: str) -> list[Path]:
        """The table's shards, each seen to be there and whole."""
        if table not in SCHEMAS:
            raise InputError(f"There is no table {quoted(table)}. The tables are: {', '.join(SCHEMAS)}.")
        names = self.manifest.tables.get(table, [])
        for name in names:
            if name not in self._whole and not is_whole(self.path / name, self.manifest.sha256.get(name)):
                part = next((f" ({key})" for key, files in self.manifest.parts.items() if name in files), "")
                raise InputError(
                    f"{self.path / name}{part} is missing or damaged. "
                    f"Repeat `nimatlas {self.manifest.made_by}` to mend it."
                )
            self._whole.add(name)
        return [self.path.resolve() / name for name in names]

    def scan(self, table: str) -> "pl.LazyFrame":
        import polars as pl

        files, empty = self.files(table), pl.DataFrame(SCHEMAS[table].empty_table())
        if not files:
            return empty.lazy()
        return pl.scan_parquet(
            files,
            glob=False,
            hive_partitioning=False,
            schema=empty.schema,
            missing_columns="insert",
            extra_columns="ignore",
        )


def last_finished(results: Path) -> Store | None:
    require_utf8(results)
    return Store.open(results) if os.path.lexists(results / MANIFEST) else None


def require_utf8(results: Path) -> None:
    """DuckDB and polars take a path as UTF-8, whatever the locale."""
    path = str(results.resolve())
    if os.fsencode(path) != path.encode(errors="replace"):
        raise InputError(
            f"The path {path!r} is not read as UTF-8 here. Set PYTHONUTF8=1, or name a plainer folder."
        )
