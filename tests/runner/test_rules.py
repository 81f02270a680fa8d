"""The rules, as Snakemake's own tools show them. No job is run."""

import re
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from nimatlas.studies import jobs, trees
from nimatlas.studies.sources import closure

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]


def snakemake(results, *options):
    line = [sys.executable, "-m", "snakemake", *options, "--config", f"results={results}"]
    done = subprocess.run(line, cwd=ROOT, check=False, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert not results.exists()
    return done.stdout + done.stderr


def test_the_linter_has_nothing_to_say(tmp_path):
    assert "in a good condition" in snakemake(tmp_path / "results", "--lint")


def test_the_manual_s_picture_has_the_rules_and_the_stages(tmp_path):
    """`make rulegraph` draws it again."""
    graph = snakemake(tmp_path / "results", "--rulegraph")
    rules = dict(re.findall(r'(\d+)\[label = "(\w+)"', graph))
    arrows = {(rules[tail], rules[head]) for tail, head in re.findall(r"(\d+) -> (\d+)", graph)}
    assert arrows >= {("enumerate", "sweep_shard"), ("sweep_shard", "sweep_mining"), ("publish", "report")}
    drawn = [text.text for text in ElementTree.parse(ROOT / "docs/rulegraph.svg").iterfind(".//{*}text")]
    assert sorted(drawn) == sorted([*rules.values(), "enumerate", "compute", "detect", "explain", "report"])


def test_every_job_has_a_log_a_benchmark_memory_and_time(tmp_path):
    options = ("--dry-run", "--quiet", "host", "--configfile", "workflow/configs/quick.yaml")
    jobs = re.findall(
        r"(?s)rule (?!all:)\w+:\n.*?resources: [^\n]*", snakemake(tmp_path / "results", *options)
    )
    assert len(jobs) > 10
    for wanted in (r"log: \S+/\.state/logs/", r"benchmark: \S+/\.state/bench", r"mem_mb=\d", r"runtime=\d"):
        assert [job for job in jobs if not re.search(wanted, job)] == []
    assert len({re.search("log: .*", job)[0] for job in jobs}) == len(jobs)


def test_a_job_s_source_has_what_writes_its_shards_and_none_of_the_runner(monkeypatch):
    hashed = set()
    monkeypatch.setattr(jobs, "source_hash", lambda *modules: hashed.update(closure(*modules)))
    assert trees.SIZES.job("a").shard
    assert hashed >= {"nimatlas.studies.trees", "nimatlas.store.writing", "nimatlas.store.schemas"}
    assert not [module for module in hashed if module.startswith("nimatlas.runner")]
