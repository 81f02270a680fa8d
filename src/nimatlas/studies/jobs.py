"""A job: one call of a study's function, which writes one shard of each of a few tables.

A shard's name holds a hash of the job's settings, of its inputs' names, and of all the source that its
function and `write_shards` import. So a file that exists is up to date, and Snakemake need only look.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pyarrow as pa

from nimatlas.store.writing import digest, shard_name, write_shards
from nimatlas.studies.sources import source_hash

Output = Iterable[tuple[str, pa.Table]]
"""What a job's function yields: rows, each batch with the name of its table."""


@dataclass(frozen=True)
class Task:
    """A kind of job, and so one Snakemake rule. The function takes the results folder and settings."""

    name: str
    function: Callable[..., Output]
    tables: tuple[str, ...]
    megabytes: int = 1000  # what a job asks of a cluster at its first attempt
    minutes: int = 10

    def job(
        self,
        label: str,
        needs: Iterable[str] = (),
        *,
        megabytes: int | None = None,
        minutes: int | None = None,
        **settings: Any,
    ) -> "Job":
        """One job may ask for other memory and time than the task's. They are no part of its shard's name."""
        return Job(self, label, settings, tuple(needs), megabytes or self.megabytes, minutes or self.minutes)


@dataclass(frozen=True)
class Job:
    task: Task
    label: str
    settings: dict[str, Any]  # plain JSON
    needs: tuple[str, ...]
    megabytes: int
    minutes: int

    @cached_property
    def shard(self) -> str:
        source = source_hash(self.task.function.__module__, write_shards.__module__)
        return f"{self.task.name}-{digest([self.settings, self.needs, source])}"

    @property
    def files(self) -> list[str]:
        return [shard_name(table, self.shard) for table in self.task.tables]
