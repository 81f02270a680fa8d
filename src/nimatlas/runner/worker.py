"""The process that does jobs for `runner.pool`: `python -m nimatlas.runner.worker`.

Each line of its input is a job, as JSON. It answers with the job's exit status and its use of resources.

Most jobs take less time than it takes to import their libraries and start numba. So a worker does that once,
and forks for each job. It computes nothing itself, and so no job sees what another has left in memory.
"""

import json
import os
import sys
import time
import traceback
import warnings
from contextlib import suppress
from functools import cache
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, NoReturn

from nimatlas.errors import InputError, RunError
from nimatlas.process import prepare


def serve() -> None:
    for job in map(json.loads, sys.stdin):
        with suppress(Exception):  # the job meets the same fault, and logs it
            resolve_name(job["function"])
            if "tables" in job:
                _start_numba()
        started = time.monotonic()
        with warnings.catch_warnings(action="ignore"):  # the only other threads are memory allocators'
            child = os.fork()
        if not child:
            _do(job)
        _, status, used = os.wait4(child, 0)
        megabytes = used.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        figures = time.monotonic() - started, used.ru_utime + used.ru_stime, megabytes
        print(json.dumps([os.waitstatus_to_exitcode(status), *figures]), flush=True)


@cache
def _start_numba() -> None:
    from numba import njit

    from nimatlas import compiling

    compiling.allowance = 0
    njit(lambda number: number)(0)


def _do(job: dict[str, Any]) -> NoReturn:
    """The last line that a failed job logs is the cause."""
    try:
        log = os.open(job["log"], os.O_WRONLY | os.O_APPEND)
        os.dup2(log, 1)
        os.dup2(log, 2)
        sys.stdout = sys.stderr  # which holds back no line
        results = Path(job["results"])
        output = resolve_name(job["function"])(results, **job["settings"])
        if "tables" in job:
            from nimatlas.store.writing import write_shards

            write_shards(results, Path(job["log"]).stem, job["tables"], output)
        os._exit(0)
    except Exception as error:
        traceback.print_exc()
        foreseen = isinstance(error, InputError | RunError | OSError | MemoryError)
        print(*((str(error) or "it ran out of memory.") if foreseen else repr(error)).split())
    finally:
        os._exit(1)


if __name__ == "__main__":
    prepare()
    serve()
