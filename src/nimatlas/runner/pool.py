"""The workers of one Snakemake process: one for each job that runs at a time. All end with it.

They are reached by pipes. `multiprocessing`'s fork server would import Snakemake's script again in each job,
and leave its socket behind after a kill.
"""

import atexit
import json
import os
import subprocess
import sys
from collections import defaultdict
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import Any

from nimatlas.errors import RunError

_THREADS = ("POLARS_MAX_THREADS", "NUMBA_NUM_THREADS", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS")
_DONE = "Done in "
_idle: defaultdict[int, list["subprocess.Popen[bytes]"]] = defaultdict(list)  # by their number of threads


def do(job: dict[str, Any], log: Path, threads: int, benchmark: Any) -> None:
    """Return when the job is done, with Snakemake's `BenchmarkRecord` filled in. Threads may call at once.

    The log has the job's label, then all that it said, and last how it ended.
    """
    log.write_text(f"{job['label']}\n", encoding="utf-8")
    try:
        worker = _idle[threads].pop()
    except IndexError:
        _dismiss()  # the others have another number of threads, and their memory is better spent on this one
        command = [sys.executable, "-P", "-m", "nimatlas.runner.worker"]
        variables = os.environ | dict.fromkeys(_THREADS, str(threads))
        worker = subprocess.Popen(command, 0, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=variables)
    assert worker.stdin and worker.stdout
    with suppress(BrokenPipeError):
        worker.stdin.write(f"{json.dumps(job | {'log': str(log.absolute())})}\n".encode())
    if answer := worker.stdout.readline():
        _idle[threads].append(worker)
    status, seconds, cpu_seconds, megabytes = json.loads(answer) if answer else (worker.wait(), 0, 0, 0)
    said = _lines(log)[1:]
    with log.open("a") as file:
        if status < 0:
            print(f"\nit was ended by signal {-status}. Is memory short?", file=file)
        elif answer and not status:
            print(f"\n{_DONE}{seconds:.1f} s.", file=file)
    if cause := failure(log):
        print(cause, file=sys.stderr)
        raise RunError(cause)
    sys.stderr.write("\n".join([*said, f"  {job['label']} ({seconds:.1f} s)\n"]))
    benchmark.running_time, benchmark.cpu_time, benchmark.max_rss = seconds, cpu_seconds, megabytes
    benchmark.cpu_usage, benchmark.data_collected = 100 * cpu_seconds, True


def failure(log: Path) -> str | None:
    """A message that names the job, its cause and its log, unless the job ended well."""
    label, *said = _lines(log) or [log.stem]
    cause = said[-1] if said else "it was stopped."
    if cause.startswith(_DONE):
        return None
    return f"A job could not finish: {label}: {cause}\nIts log is {log.resolve()}"


def _lines(log: Path) -> list[str]:
    return log.read_text(encoding="utf-8", errors="replace").splitlines()


def benchmark_jobs() -> None:
    """For the Snakefile. Around a `run:` Snakemake would measure its own process, and every job under it."""
    from snakemake import benchmark

    vars(benchmark)["benchmarked"] = lambda: nullcontext(benchmark.BenchmarkRecord())


@atexit.register
def _dismiss() -> None:
    """A worker ends when its input does."""
    for workers in list(_idle.values()):
        with suppress(IndexError):
            while True:
                workers.pop().communicate()
