"""A config turned into files for Snakemake to make. The Snakefile and its rules ask only this module."""

import json
import re
import sys
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from nimatlas.errors import InputError, quoted
from nimatlas.lean import kernel
from nimatlas.runner import pool
from nimatlas.runner.scope import Scope
from nimatlas.runner.shipped import DEFAULT_RESULTS, config_file
from nimatlas.store import publishing
from nimatlas.store import report as report_files
from nimatlas.store.folder import last_finished
from nimatlas.store.writing import BENCHMARKS, FIRST_PAGE, LEAN_JOB, LOGS, REPORT, STATE, digest, shard_name
from nimatlas.studies import proofs
from nimatlas.studies.config import read_config
from nimatlas.studies.jobs import Job, Task
from nimatlas.studies.sources import hash_of, source_hash

_SNAKEMAKE_MEGABYTES = 400  # on a node, two Snakemake processes stand above the job
_MARK = re.compile(r"(plan|listed|published|reported)-[0-9a-f]{12}(\.json|\.log|\.tsv)?")
_LOOKING = {"--lint", "--rulegraph", "--dag", "--filegraph"}  # a Snakefile is told only of --dry-run


class Plan:
    """The jobs of a config. With `only`, one study is run, and the others stay in the tables as they are."""

    def __init__(self, config: Path, results: Path, only: str | None = None, lean: bool = False) -> None:
        self._config = read_config(config).model_copy(update={"lean": True} if lean else {})
        studies = {study: jobs for study, jobs in self._config.jobs().items() if jobs}
        if only is not None and only not in studies:
            raise InputError(f"The config has no study {quoted(only)}. It has: {', '.join(studies)}.")
        publishing.require_writable(results, "run")
        self.results, self._only = results, only
        self._jobs = {job.shard: _described(job) for jobs in studies.values() for job in jobs}
        self._files = {study: [name for job in jobs for name in job.files] for study, jobs in studies.items()}
        self._held = ExitStack()
        self._read_folder()
        if any(not Path(self.path(name)).exists() for name in self.scope.shards if name.startswith("lean/")):
            kernel.version()  # which says how to install Lean

    def _read_folder(self) -> None:
        """What `only` keeps depends on the last run, so this is repeated once no other can be under way."""
        self.scope = Scope.of(self._config, self._files, self._only, last_finished(self.results))
        report = Path(__file__).parents[1] / "reporting"
        drawing = [hash_of(report.glob("templates/**/*.*")), source_hash("nimatlas.reporting.build")]
        identity = digest([self._files, self.scope.parts])
        marks = [f"plan-{identity}.json", f"published-{identity}", f"reported-{digest([identity, drawing])}"]
        self.file, self.published, self.reported = (self.path(f"{STATE}/{mark}") for mark in marks)
        self.shards = [self.path(name) for name in self.scope.shards]
        self.listed = self.path(f"{STATE}/listed-{identity}")

    @classmethod
    def for_snakemake(cls, workflow: Any) -> "Plan":
        """Read Snakemake's options, and take the results folder unless nothing will be run."""
        options: Mapping[str, Any] = workflow.config_settings.config
        files = workflow.overwrite_configfiles
        results = Path(str(options.get("results", DEFAULT_RESULTS)))
        if not workflow.is_main_process:
            return _PlanOnNode(results)
        try:
            if set(options) - {"results", "only", "lean"} or len(files or ()) > 1:
                raise InputError(
                    "Give one --configfile. --config can set only results=DIR, only=STUDY and lean=True."
                )
            config = Path(files[0]) if files else config_file(None)
            plan = cls(config, results, options.get("only"), str(options.get("lean")).lower() == "true")
            if not (workflow.output_settings.dryrun or _LOOKING & set(sys.argv)):
                plan._held.enter_context(publishing.taken(results))  # for as long as this process lives
                plan._prepare()
        except InputError as error:
            print(f"Error: {error}", file=sys.stderr)
            sys.exit(2)
        return plan

    def path(self, name: str) -> str:
        return str(self.results / name)

    def outputs(self, task: Task) -> list[str]:
        """The output patterns of a task's rule."""
        return [self.path(shard_name(table, f"{task.name}-{{shard}}")) for table in task.tables]

    def inputs(self, task: Task) -> Callable[[Any], list[str]]:
        """The plan, and the shards that a job reads. A finished job names only those that exist, for
        Snakemake deletes and redoes the outputs of a job whose input it makes."""

        def files(wildcards: Any) -> list[str]:
            shards = (shard_name(table, f"{task.name}-{wildcards.shard}") for table in task.tables)
            finished = all((self.results / name).exists() for name in shards)
            needs = [self.file, *map(self.path, self._job(task, wildcards)["needs"])]
            return [file for file in needs if not finished or Path(file).exists()]

        return files

    def verdict(self, theorem: str) -> str:
        """The output of Lean's job for one theorem."""
        return self.path(proofs.verdict_file(theorem, proofs.maker()))

    def unasked(self) -> list[str]:
        """The shards of findings that wait for Lean's verdicts."""
        waiting = (
            name for name in self.shards if Path(name).parent.name == "lean" and not Path(name).exists()
        )
        return [self.path(self._jobs[Path(name).stem]["settings"]["shard"]) for name in waiting]

    def verdicts(self, wildcards: Any, checkpoint: Any) -> list[str]:
        """Those that a job gathers. Until the findings are written, the checkpoint puts the question off."""
        job = self._job(proofs.VERDICTS, wildcards)
        if not Path(self.path(shard_name("lean", f"{proofs.VERDICTS.name}-{wildcards.shard}"))).exists():
            checkpoint.get()
            return list(map(self.verdict, proofs.theorems_of(self.results / job["settings"]["shard"])))
        return []

    def missing(self) -> list[str]:
        """The shards that have gone since they were published, for a dry run to show."""
        return [file for file in self.shards if Path(self.published).exists() and not Path(file).exists()]

    def log(self, output: str) -> str:
        """A job's log and its benchmark have the name of its output, hash and all."""
        return self.path(f"{LOGS}/{Path(output).stem}.log")

    def benchmark(self, output: str) -> str:
        return self.path(f"{BENCHMARKS}/{Path(output).stem}.tsv")

    def resources(self, task: Task | None = None, **own: int) -> dict[str, Callable[[Any, int], int]]:
        """What a rule asks of a cluster: its job's memory and time, doubled at each new attempt."""

        def asked(key: str, wildcards: Any, attempt: int) -> int:
            return int(self._job(task, wildcards)[key] if task else own.get(key, getattr(Task, key))) << (
                attempt - 1
            )

        return {
            "mem_mb": lambda wildcards, attempt: (
                _SNAKEMAKE_MEGABYTES + asked("megabytes", wildcards, attempt)
            ),
            "runtime": lambda wildcards, attempt: asked("minutes", wildcards, attempt),
        }

    def do(self, log: str, threads: int, benchmark: Any) -> None:
        """Do the job that has this log."""
        name = Path(log).stem
        job = self._jobs.get(name) or self._step(name, threads)
        pool.do(job | {"results": str(self.results.absolute())}, Path(log), threads, benchmark)

    def _step(self, log: str, threads: int) -> dict[str, Any]:
        """A job that belongs to no study. Its function, too, takes the results folder and settings."""
        mark, name = log.split("-", 1)
        label, function = "the report", "nimatlas.api.results:report"
        settings: dict[str, Any] = {"cores": threads}
        if mark == "plan":
            label, function = "the list of jobs", "nimatlas.store.writing:write_text"
            settings = {"name": f"{STATE}/{Path(self.file).name}", "text": json.dumps(self._jobs, indent=1)}
        elif mark == LEAN_JOB:
            label, function = f"Lean: {name}", "nimatlas.studies.proofs:ask_lean"
            settings = {"theorem": name, "made_by": proofs.maker()}
        elif mark == "published":
            label, function = "the manifest", "nimatlas.store.publishing:publish"
            settings = {"maker": "run", "parts": self.scope.parts}
            settings |= dict.fromkeys(("carried", "out_of_date"), self.scope.out_of_date)
        return {"label": label, "function": function, "settings": settings}

    def _job(self, task: Task, wildcards: Any) -> dict[str, Any]:
        return self._jobs[f"{task.name}-{wildcards.shard}"]

    def is_done(self) -> bool:
        """Whether the folder holds this plan's tables, undamaged, and their report.

        If not, it is ready for the run: a user's file in the report's way is refused here.
        """
        if not Path(self.reported).exists():
            report_files.require_free(self.results)
            return False
        with publishing.taken(self.results):
            return self._prepare()

    def _prepare(self) -> bool:
        """For the folder's writer: leave in place just those files and marks that Snakemake need not make.

        Return whether that is all of them.
        """
        self._read_folder()
        last = last_finished(self.results)
        published = last is not None and self.scope.is_published(last)
        reported = Path(self.reported).exists() and (self.results / REPORT / FIRST_PAGE).exists()
        if not (published and reported):
            report_files.require_free(self.results)
        publishing.gather(self.results, self.scope.shards)
        if not all(Path(file).exists() for file in self.shards):
            report_files.require_free(self.results)
            published = False
        marks = [self.file, self.published, self.reported][: 1 + published + (published and reported)]
        current = {Path(mark).stem for mark in marks}
        for folder in (STATE, LOGS, BENCHMARKS):
            for file in (self.results / folder).glob("*"):
                if _MARK.fullmatch(file.name) and file.stem not in current:
                    file.unlink()
        for file in (self.results / STATE / "lean").glob(f"{LEAN_JOB}-*"):
            if published or file.suffix != f".{proofs.maker()}":
                file.unlink()
        return published and reported


class _PlanOnNode(Plan):
    """A cluster job reads the Snakefile again. It follows the plan that `enumerate` wrote, whatever has
    become of the config since, and knows only the jobs: the run itself publishes and reports."""

    def __init__(self, results: Path) -> None:
        file = next(filter(lambda file: _MARK.fullmatch(file.name), (results / STATE).glob("plan-*")), None)
        if file is None:
            sys.exit(f"This node sees no plan in {results.resolve()}: is that folder on a shared disk?")
        self.results, self.file, self.shards = results, str(file), []
        self.published, self.reported = self.path(f"{STATE}/published"), self.path(f"{STATE}/reported")
        self.listed = self.path(f"{STATE}/listed")
        self._jobs = json.loads(file.read_bytes())


def _described(job: Job) -> dict[str, Any]:
    function = f"{job.task.function.__module__}:{job.task.function.__name__}"
    plain = {key: getattr(job, key) for key in ("label", "settings", "needs", "megabytes", "minutes")}
    return {"function": function, "tables": job.task.tables, **plain}
