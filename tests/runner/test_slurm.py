"""The real executor against mock Slurm programs. tests/slurm has the tests on a real Slurm."""

import asyncio
import os
from contextlib import nullcontext
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import MagicMock

import pytest
from processes import ended, started

import nimatlas

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
PROGRAMS = {
    # Each line of `fates` is what becomes of one job, as sacct and as squeue word it. Later jobs are run.
    "sbatch": """
        echo "$*" >> "$SLURM/submitted"; job=$(($(wc -l < "$SLURM/submitted"))); script=$(cat)
        fate=$(sed -n "${job}p" "$SLURM/fates")
        [ "$fate" ] || echo "$script" | SLURM_JOB_ID=$job sh >> "$SLURM/log" 2>&1
        : "${fate:=COMPLETED,COMPLETED}"
        [ "${fate%,*}" ] && echo "$job|${fate%,*}" >> "$SLURM/accounts"
        [ "${fate#*,}" ] && echo "$job|${fate#*,}" >> "$SLURM/queue"
        echo $job""",
    "sacct": 'case "$*" in *State*) echo sacct >> "$SLURM/asked"; cat "$SLURM/accounts";; esac',
    "squeue": 'echo squeue >> "$SLURM/asked"; cat "$SLURM/queue"',
    "srun": 'while [ "${1#-}" != "$1" ]; do case $1 in --cpus-per-task) shift;; esac; shift; done; exec "$@"',
    "sinfo": "echo 'main*'",
    "scontrol": "echo 'MinJobAge = 300 sec'",
    "scancel": "",
    "sacctmgr": "",
}


@pytest.fixture
def slurm(tmp_path, monkeypatch):
    folder = tmp_path / "slurm"
    folder.mkdir()
    for name, text in PROGRAMS.items():
        (folder / name).write_text(f"#!/bin/sh\n{text}\n")
        (folder / name).chmod(0o755)
    for name in ("accounts", "queue"):
        (folder / name).touch()
    monkeypatch.setenv("SLURM", str(folder))
    monkeypatch.setenv("PATH", f"{folder}{os.pathsep}{os.environ['PATH']}")
    return folder


def study(folder, status_command):
    """One job, and a profile that waits little."""
    (folder / "edges.csv").write_text("from,to\nstart,end\n")
    (folder / "config.yaml").write_text("graphs: {games: edges.csv, conventions: normal}")
    (folder / "site").mkdir()
    (folder / "site" / "config.v8+.yaml").write_text(
        f"slurm-status-command: {status_command}\nslurm-init-seconds-before-status-checks: 1\n"
        "seconds-between-status-checks: 1\nlatency-wait: 0\n"
    )


def test_a_cancelled_job_and_a_forgotten_one_are_tried_again(slurm, tmp_path):
    study(tmp_path, "sacct")
    (slurm / "fates").write_text("CANCELLED by 1000,\n,\n")
    with started("run", "--profile", "site", cwd=tmp_path) as run:
        status, said = ended(run)
    assert status == 0, said
    assert said.count("is tried again") == 2
    assert len((slurm / "submitted").read_text().splitlines()) == 3 + 1  # the last writes the proofs
    [benchmark] = (tmp_path / "data/results/.state/benchmarks").glob("graph-*.tsv")
    assert benchmark.read_text().splitlines()[1].split()[3] == "-"  # max_vms, which only Snakemake samples
    outcomes = nimatlas.query("SELECT position, outcome FROM graph_positions", tmp_path / "data/results")
    assert dict(outcomes.rows()) == {"start": "N", "end": "P"}


def test_plain_snakemake_ends_when_every_attempt_is_cancelled(slurm, tmp_path):
    study(tmp_path, "squeue")
    (slurm / "fates").write_text(",CANCELLED\n,PREEMPTED\n,CANCELLED by 0\n")
    line = ["--snakefile", ROOT / "Snakefile", "--configfile", "config.yaml"]
    line += ["--profile", ROOT / "profiles/slurm", "--profile", "site"]
    with started(*line, program=("-m", "snakemake"), cwd=tmp_path) as run:
        assert ended(run)[0] == 1
    assert len((slurm / "submitted").read_text().splitlines()) == 3
    assert set((slurm / "asked").read_text().split()) == {"squeue"}


def verdict(status_command, number="7", **resources):
    """What one check by the executor makes of a job."""
    from snakemake_executor_plugin_slurm import Executor, ExecutorSettings

    from nimatlas.runner.slurm import watch_jobs

    watch_jobs()
    executor = MagicMock(run_uuid="run", next_seconds_between_status_checks=1, _status_query_calls=0)
    executor.configure_mock(_status_query_min_seconds=0, _status_query_max_seconds=0)
    executor.workflow.executor_settings, executor.status_rate_limiter = ExecutorSettings(), nullcontext()
    executor.get_status_command.return_value = status_command
    job = SimpleNamespace(
        external_jobid=number, aux={"slurm_logfile": Path("7.log")}, job=SimpleNamespace(resources=resources)
    )

    async def check():
        return [own async for own in Executor.check_active_jobs(executor, [job])]

    waits = len(asyncio.run(check()))
    failed, over = executor.report_job_error.call_count, executor.report_job_success.call_count
    return "waits" * waits + "failed" * failed + "over" * over


# From Slurm's table of job state codes.
FAILED = "BOOT_FAIL CANCELLED DEADLINE FAILED NODE_FAIL OUT_OF_MEMORY PREEMPTED TIMEOUT"
ALIVE = """COMPLETING CONFIGURING PENDING REQUEUED REQUEUE_FED REQUEUE_HOLD RESIZING RESV_DEL_HOLD REVOKED
    RUNNING SIGNALING SPECIAL_EXIT STAGE_OUT STOPPED SUSPENDED"""


@pytest.mark.parametrize("status_command", ["sacct", "squeue"])
def test_every_state_is_understood(slurm, status_command):
    expected = dict.fromkeys([*FAILED.split(), "CANCELLED by 1000", "CANCELLED+"], "failed")
    expected |= dict.fromkeys(ALIVE.split(), "waits") | {"COMPLETED": "over"}
    for state, wanted in expected.items():
        for name in ("accounts", "queue"):
            (slurm / name).write_text(f"7|{state}\n")
        assert verdict(status_command) == wanted, state


@pytest.mark.parametrize(
    ("accounts", "queue", "job", "expected"),
    [
        ("7|PREEMPTED", "7|PENDING", {}, "waits"),
        ("7|PREEMPTED", "", {}, "failed"),
        ("", "7|PENDING", {}, "waits"),
        ("", "", {}, "over"),
        ("", "", {"clusters": "other"}, "waits"),
        ("", "7_[1-4]|PENDING", {"number": "7_2"}, "waits"),
        (None, "7|CANCELLED", {}, "failed"),
        (None, None, {}, "waits"),
        ("", None, {}, "waits"),
    ],
)
def test_the_queue_settles_what_the_accounts_leave_open(slurm, accounts, queue, job, expected):
    """None makes the command fail."""
    for file, text in ((slurm / "accounts", accounts), (slurm / "queue", queue)):
        file.unlink() if text is None else file.write_text(text)
    assert verdict("sacct", **job) == expected
