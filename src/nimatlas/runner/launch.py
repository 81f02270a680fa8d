"""Run the workflow through Snakemake, once the config is known to be good."""

import os
import re
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import psutil

from nimatlas.errors import InputError, RunError
from nimatlas.lean import kernel
from nimatlas.process import interruptible
from nimatlas.runner.plan import Plan
from nimatlas.runner.pool import failure
from nimatlas.runner.shipped import PIPELINE
from nimatlas.store.writing import LOGS, NO_ROOM

_PROGRESS = re.compile(
    r"  \S.* \([\d.]+ s\)$|  (Lean rejected|No proof)|Another run|Set aside |Found .* damaged|"
    r"\d+ of \d+ steps"
)
_UP_TO_DATE = "Nothing to do: the results are up to date."
_REWORDED = {
    "Nothing to be done": _UP_TO_DATE,
    "Trying to restart job": "A job failed or was cancelled, and is tried again.",
}
_SNAKEMAKE = "import nimatlas.process as p; p.collect_seldom(); import snakemake.cli as s; s.main()"
_CANCELLING_SECONDS = 15


def launch(config: Path, results: Path, only: str | None, lean: bool, options: list[str]) -> None:
    """Snakemake works inside the results folder, so no character of that folder's name reaches a rule.

    With a safe path, nothing is imported from that folder, on a node either.
    """
    plan = Plan(config, results, only, lean)
    for note in plan.scope.notes:
        print(note, file=sys.stderr)
    if plan.is_done():
        print(_UP_TO_DATE, file=sys.stderr)
        return
    results.mkdir(parents=True, exist_ok=True)
    earlier = _logs(results)
    command = [sys.executable, "-c", _SNAKEMAKE, "--snakefile", str(PIPELINE / "Snakefile")]
    command += ["--workflow-profile", str(PIPELINE / "profiles" / "default"), *options]
    command += ["--configfile", str(config.resolve()), "--config", "results=."]
    command += [f"only={only}"] if only else []
    command += ["lean=True"] * lean
    variables = {"PYTHONSAFEPATH": "1", "PYTHONUTF8": "1"}
    with suppress(InputError):  # its path may start from this folder
        variables["NIMATLAS_LEAN"] = kernel.program()
    with (
        interruptible(),
        subprocess.Popen(
            command,
            cwd=results,
            env=os.environ | variables,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        ) as run,
    ):
        assert run.stdout is not None
        said = []
        try:
            for line in run.stdout:
                said.append(line)
                _show(line)
        except BaseException as stop:
            _stop(run, stop, on_cluster="--profile" in options)
            raise
    if run.returncode:
        cause = _cause([log for _, log in sorted(_logs(results) - earlier)], "".join(said), results)
        raise RunError(f"{cause} Finished shards are kept: the same command carries on.")


def _logs(results: Path) -> set[tuple[int, Path]]:
    """Each log, with the time when it was written."""
    with suppress(FileNotFoundError):  # another run is replacing one
        return {(log.stat().st_mtime_ns, log) for log in (results / LOGS).glob("*.log")}
    return set()


def _stop(run: "subprocess.Popen[str]", cause: BaseException, on_cluster: bool) -> None:
    """Leave no process behind. Only a cluster's jobs need Snakemake's help, for it must cancel them."""
    if on_cluster:
        if not isinstance(cause, KeyboardInterrupt) or cause.args == (signal.SIGTERM,):
            run.send_signal(signal.SIGINT)  # Ctrl-C reaches it without us
        with suppress(subprocess.TimeoutExpired, KeyboardInterrupt):
            run.communicate(timeout=_CANCELLING_SECONDS)
    if run.poll() is None:
        _kill(psutil.Process(run.pid))
    run.wait()


def _kill(process: psutil.Process) -> None:
    """It is halted first, so that it starts no other."""
    with suppress(psutil.NoSuchProcess):
        process.suspend()
        for child in process.children():
            _kill(child)
        process.kill()


def _show(line: str) -> None:
    if _PROGRESS.match(line):
        print(line, end="", file=sys.stderr, flush=True)
    for theirs, ours in _REWORDED.items():
        if line.startswith(theirs):
            print(ours, file=sys.stderr, flush=True)


def _cause(logs: list[Path], said: str, results: Path) -> str:
    """From the log of the first job that failed. With none, Snakemake itself failed, and said why."""
    failed = next(filter(None, map(failure, logs)), None)
    if reason := next((reason for reason in NO_ROOM.values() if reason in f"{failed}{said}"), None):
        return f"The run could not write its files ({reason}). Make room for {results}."
    if refusal := re.search(r"sbatch: error: .*|unrecognized arguments: .*", said):
        return f"{refusal[0]}\nThe run failed: check the profile."
    refusal = re.search(r"(?m)^Error: (.*)", said)
    last = refusal[1] if refusal else "\n".join(said.splitlines()[-40:])
    return f"{failed or last}\nThe run failed."
