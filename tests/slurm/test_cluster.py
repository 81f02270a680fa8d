"""The workflow on a real Slurm, which `make test-slurm` starts."""

import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest
from processes import command

import nimatlas
from nimatlas.store.schemas import SCHEMAS
from nimatlas.studies import graphs, proofs

CONFIG = """
subtraction: {conventions: normal, sweeps: {moves: 2, max: 9, sequences: outcome}}
piles: {games: {game: mine.game, max: 15}, conventions: normal}
graphs: {games: edges.csv}
"""


@pytest.fixture
def folder(tmp_path):
    """A config that names files beside it. A test that fails leaves no job to the next."""
    folder = tmp_path / "my games"
    folder.mkdir()
    (folder / "config.yaml").write_text(CONFIG)
    (folder / "mine.game").write_text("a,b -> a-k,b\na,b -> a,b-k\n")
    (folder / "edges.csv").write_text("from,to\nstart,middle\nmiddle,end\n")
    yield folder
    subprocess.run(["scancel", "--me"], check=True)
    eventually(lambda: not queue("%i"))


def contents(results):
    return {table: nimatlas.scan(table, results).collect().rows() for table in SCHEMAS}


def queue(columns, *options):
    line = ["squeue", "--noheader", "--sort", "i", "--format", columns, *options]
    return subprocess.check_output(line, text=True).splitlines()


def eventually(look):
    for _ in range(1200):
        if seen := look():
            return seen
        time.sleep(0.1)
    pytest.fail("It did not happen.")


@contextmanager
def running(folder, *options):
    """A run of the study of graphs, which is one job, and that job's number once a node has it."""
    line = [sys.executable, "-m", "nimatlas", "run", "--only", "graphs", *options]
    with subprocess.Popen(line, cwd=folder, stderr=subprocess.PIPE, text=True, start_new_session=True) as run:
        eventually(lambda: run.poll() is not None or queue("%i", "--states", "running"))
        assert run.poll() is None, run.stderr.read()
        yield run, queue("%i")[0]


def test_the_tables_equal_a_local_runs(folder):
    results, before = "on the clüster's disk [1] {a}", queue("%i", "--states", "all")
    run = command("run", "--profile", "slurm", "--results", results, cwd=folder)
    assert run.returncode == 0, run.stderr
    shards = {file.name for file in (folder / results).glob("*/*.parquet")}
    assert len(queue("%i", "--states", "completed", "--jobs", ",".join(new_jobs(before)))) == len(shards) >= 4
    nimatlas.run(folder / "config.yaml", results=folder / "local", cores=1)
    assert contents(folder / results) == contents(folder / "local")
    assert len(nimatlas.query("FROM subtraction", folder / results)) == 36
    assert (folder / results / "report" / "index.html").is_file()
    assert nimatlas.verify(folder / results)


def new_jobs(before):
    return [job for job in queue("%i", "--states", "all") if job not in before]


def test_a_cancelled_job_is_retried_with_more_room_and_the_same_plan(folder):
    (folder / "site").mkdir()
    (folder / "site" / "profile.yaml").write_text("default-resources: {slurm_partition: other}")
    before = queue("%i", "--states", "all")
    with running(folder, "--profile", "site", "--cores", "1") as (run, job):
        subprocess.run(["scancel", job], check=True)
        (folder / "config.yaml").write_text("trees: {staircases: 2}")
        said = run.communicate()[1]
    assert run.returncode == 0, said
    assert "is tried again" in said
    megabytes, minutes = graphs.GRAPH.megabytes, graphs.GRAPH.minutes
    assert queue("%T %P %m %l", "--states", "all", "--jobs", ",".join(new_jobs(before))) == [
        f"CANCELLED other {400 + megabytes}M {minutes}:00",
        f"COMPLETED other {400 + 2 * megabytes}M {2 * minutes}:00",
        f"COMPLETED other {400 + proofs.ARGUMENTS.megabytes}M {proofs.ARGUMENTS.minutes}:00",
    ]
    (folder / "config.yaml").write_text(CONFIG)
    nimatlas.run(folder / "config.yaml", results=folder / "local", only="graphs")
    assert contents(folder / "data/results") == contents(folder / "local")
    assert len(nimatlas.query("FROM graph_positions", folder / "local")) == 6


def test_an_interrupted_run_cancels_its_jobs(folder):
    with running(folder, "--profile", "slurm") as (run, job):
        subprocess.run(["scontrol", "suspend", job], check=True)
        os.killpg(run.pid, signal.SIGINT)
        assert "Traceback" not in run.communicate()[1]
    assert queue("%T", "--states", "all", "--jobs", job) in (["COMPLETING"], ["CANCELLED"])


@pytest.mark.parametrize(
    ("profile", "cause"),
    [("default-resources: {slurm_partition: nowhere}", "invalid partition"), ("jbos: 3", "--jbos")],
)
def test_a_wrong_profile_gets_a_short_message(folder, profile, cause):
    (folder / "profile.yaml").write_text(profile)
    run = command("run", "--only", "graphs", "--profile", ".", cwd=folder)
    assert run.returncode == 1
    assert cause in run.stderr
    assert len(run.stderr) < 600
