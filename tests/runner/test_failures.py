"""Runs that are interrupted, killed, doubled or damaged end in the right tables or a clear message."""

import os
import random
import re
import shutil
import signal
import subprocess
import sys
import time
from base64 import urlsafe_b64encode
from contextlib import ExitStack
from pathlib import Path

import pytest
from processes import command, ended, job_of, started
from stores import ODD_NAME, contents, copy_of, files_of

import nimatlas
from nimatlas.store.publishing import taken

pytestmark = pytest.mark.slow

SMALL = """
subtraction:
  games: ["1,3,4"]
  conventions: normal
  sweeps: {moves: 2, max: 9, sequences: outcome, keep: totals}
"""
ENDLESS = """
subtraction: {conventions: normal, sweeps: {moves: 4, max: 900, sequences: outcome, keep: totals, shards: 1}}
"""


@pytest.fixture(scope="module")
def config(tmp_path_factory):
    file = tmp_path_factory.mktemp("small") / f"{ODD_NAME}.yaml"
    file.write_text(SMALL)
    return file


@pytest.fixture(scope="module")
def finished(config):
    return nimatlas.run(config, results=config.parent / "results", cores=1).parents[1]


@pytest.fixture
def copy(finished, tmp_path):
    return copy_of(finished, tmp_path / "results")


def test_a_killed_run_and_then_two_at_once_give_the_same_tables(config, finished, tmp_path):
    results = tmp_path / ODD_NAME
    line = ("run", "--config", config, "--results", ODD_NAME, "--cores", 2)
    with started(*line, cwd=tmp_path) as run:
        next(said for said in run.stderr if said.startswith("2 of "))  # the first study job is done
        time.sleep(random.Random(0).uniform(0, 0.3))
        os.killpg(run.pid, signal.SIGKILL)
        ended(run)
    assert not (results / "manifest.json").exists() or contents(results) == contents(finished)
    lock = ExitStack()
    lock.enter_context(taken(results))
    with started(*line, cwd=tmp_path) as first, started(*line, cwd=tmp_path) as second:
        for run in (first, second):
            assert "Another run is writing" in run.stderr.readline()
        lock.close()
        ends = [ended(first), ended(second)]
    assert [status for status, _ in ends] == [0, 0]
    assert any(said.startswith("Nothing to do") for _, said in ends)
    assert contents(results) == contents(finished)
    assert nimatlas.query("SELECT sum(games) FROM sweep_periods", results).item() == 9 * 8 // 2
    assert files_of(results / "report").keys() == files_of(finished / "report").keys()
    assert nimatlas.verify(results)


@pytest.mark.parametrize(
    ("stop", "status", "message"),
    [
        (lambda run, job: os.killpg(run.pid, signal.SIGINT), 130, ""),
        pytest.param(lambda run, job: run.terminate(), 130, "", marks=pytest.mark.slow),
        (lambda run, job: job.kill(), 1, "all 4-move sets within 1..900"),
    ],
    ids=["ctrl-c", "kill", "a job dies"],
)
def test_a_run_that_is_stopped_leaves_the_last_results(copy, finished, tmp_path, stop, status, message):
    (tmp_path / "config.yaml").write_text(ENDLESS)
    with started("run", "--results", copy, cwd=tmp_path) as run:
        stop(run, job_of(run, copy, "tally"))
        found, said = ended(run)
    assert found == status, said
    assert message in said
    complaint = [line for line in said.splitlines() if not re.match(r"  the list of jobs|1 of ", line)]
    assert len(complaint) == 3 * bool(message)
    if message:
        assert "signal 9" in Path(complaint[1].removeprefix("Its log is ")).read_text()
    assert contents(copy) == contents(finished)
    assert files_of(copy / "report") == files_of(finished / "report")


def test_a_run_mends_a_shard_and_a_certificate(config, copy, finished):
    [shard], [certificate] = copy.glob("sweep_shards/*"), copy.glob("certificates/*")
    shard.write_bytes(shard.read_bytes()[:-100])
    certificate.write_text(certificate.read_text().replace('"period": 7', '"period": 8'))
    assert not nimatlas.verify(copy)
    run = command("run", "--config", config, "--results", copy)
    assert run.returncode == 0
    assert shard.name in run.stderr
    assert certificate.name in run.stderr
    assert contents(copy) == contents(finished)
    assert files_of(copy / "report").keys() == files_of(finished / "report").keys()
    assert nimatlas.verify(copy)


FROM_PYTHON = """
import numba, nimatlas
assert nimatlas.table("edges.csv")["outcome"].to_list() == ["N", "P"]
nimatlas.plot("edges.csv", "edges.png"), nimatlas.run(), nimatlas.report()
"""


@pytest.mark.parametrize("program", [("-m", "nimatlas", "run"), ("-c", FROM_PYTHON)], ids=["command", "API"])
def test_a_read_only_install_with_no_home_runs(tmp_path, program):
    """It compiles from nothing, so its config asks for one small kernel."""
    if not shutil.which("unshare") or subprocess.run(["unshare", "-rm", "true"], check=False).returncode:
        pytest.skip("needs a mount namespace")
    root, work = Path(nimatlas.__file__).parents[2], tmp_path / "work"
    work.mkdir()
    (work / "edges.csv").write_text("from,to\nstart,end\n")
    (work / "config.yaml").write_text("graphs: {games: edges.csv, conventions: misere}")
    script = 'mount -o bind,ro "$0" "$0" && ! test -w "$0" && exec "$@"'
    own = {key: value for key, value in os.environ.items() if not key.startswith(("XDG_", "NUMBA_", "MPL"))}
    run = subprocess.run(
        ["unshare", "-rm", "sh", "-c", script, root, sys.executable, *program],
        cwd=work,
        env=own | {"HOME": str(root), "TMPDIR": str(tmp_path)},
        capture_output=True,
        text=True,
        check=False,
    )
    assert run.returncode == 0, run.stderr
    outcomes = nimatlas.query("SELECT position, outcome FROM graph_positions", work / "data/results")
    assert dict(outcomes.rows()) == {"start": "P", "end": "N"}
    assert not list(tmp_path.glob("nimatlas-*"))


def test_only_the_job_that_lacks_a_shard_is_done_again_and_its_others_are_kept(config, copy, finished):
    """Snakemake would redo the totals, whose input it makes."""
    [tally], [heaps] = copy.glob("sweep_shards/*"), copy.glob("heaps/*")
    totals = {file: file.stat().st_mtime_ns for file in copy.glob("*/totals-*.parquet")}
    tally.unlink()
    heaps.unlink()
    others = {str(file.relative_to(copy)): file.read_bytes() for file in copy.glob(f"*/{heaps.name}")}
    assert command("run", "--config", config, "--results", copy).returncode == 0
    assert totals and totals == {file: file.stat().st_mtime_ns for file in totals}
    assert others and others == files_of(copy / "set-aside" / "damaged")
    assert contents(copy) == contents(finished)


def test_a_shard_is_kept_whatever_its_date_and_though_snakemake_never_saw_its_job_end(config, copy):
    """A copy of a folder has new dates in any order, and a cluster's jobs outlive a killed run."""
    [tally], [heaps] = copy.glob("sweep_shards/*"), copy.glob("heaps/*")
    shutil.rmtree(copy / ".snakemake")
    (copy / ".snakemake/incomplete").mkdir(parents=True)
    mark = urlsafe_b64encode(f"heaps/{heaps.name}".encode()).decode()
    (copy / ".snakemake/incomplete" / mark).write_text('{"external_jobid": null}')
    tally.touch()
    (copy / "report" / "index.html").unlink()
    dates = {file: file.stat().st_mtime_ns for file in copy.glob("*/*.parquet")}
    assert command("run", "--config", config, "--results", copy).returncode == 0
    assert dates == {file: file.stat().st_mtime_ns for file in dates}
