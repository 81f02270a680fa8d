"""What a job on conjectures reads and writes: other jobs' theorems, and its findings with their pictures."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pyarrow.parquet as pq

from nimatlas.claims.theorem import Theorem
from nimatlas.store.pictures import picture_rows
from nimatlas.store.writing import finding_rows
from nimatlas.studies.jobs import Output

if TYPE_CHECKING:  # isl, which reading a config does not need
    from nimatlas.mining.findings import Mined


class _Theorems(Mapping[str, Theorem[Any, Any]]):
    def __init__(self, files: Iterable[Path]) -> None:
        self._files, self._checked = {file.name: file for file in files}, dict[str, Theorem[Any, Any]]()

    def __getitem__(self, name: str) -> Theorem[Any, Any]:
        from nimatlas.registry.certificates import load
        from nimatlas.registry.checking import check

        if name not in self._checked:
            self._checked[name] = check(load(self._files[name]))
        return self._checked[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._files)

    def __len__(self) -> int:
        return len(self._files)


def theorems_in(results: Path, shards: Sequence[str]) -> Mapping[str, Theorem[Any, Any]]:
    """The certificates of these shards of `findings`, by file name. Each is checked when first used."""
    tables = (pq.read_table(results / shard, columns=["certificate"]) for shard in shards)
    return _Theorems(results / name for table in tables for name in table["certificate"].to_pylist() if name)


def mined_rows(results: Path, study: str, found: Sequence["Mined"]) -> Output:
    yield "findings", finding_rows(results, study, [mined.finding for mined in found])
    for finding, picture in found:
        if picture:
            yield "pictures", picture_rows(finding.id, partial(lambda drawn: drawn, picture))
