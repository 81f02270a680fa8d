"""Time a whole command, and watch the memory of all its processes together."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Container, Mapping
from contextlib import suppress
from typing import NamedTuple

import psutil

NIMATLAS = (sys.executable, "-m", "nimatlas")


class Measured(NamedTuple):
    seconds: float
    megabytes: float
    output: str


def measure(
    *command: object, environment: Mapping[str, str] | None = None, statuses: Container[int] = (0,)
) -> Measured:
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        started, peak = time.perf_counter(), 0
        variables = {**os.environ, **(environment or {})}
        process = psutil.Popen(list(map(str, command)), stdout=output, stderr=errors, env=variables)
        while process.poll() is None:
            with suppress(psutil.Error, subprocess.TimeoutExpired):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(member.memory_info().rss for member in family))
                process.wait(0.3)
        seconds = time.perf_counter() - started
        output.seek(0)
        errors.seek(0)
        if process.returncode not in statuses:
            sys.exit(f"{' '.join(map(str, command))} failed:\n{errors.read()}")
        return Measured(seconds, peak / 1e6, output.read())


def verdict(text: str, met: bool) -> bool:
    print(f"{'met   ' if met else 'MISSED'} {text}", flush=True)
    return met
