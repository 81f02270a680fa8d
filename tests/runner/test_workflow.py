"""The workflow, through Snakemake."""

import json
import os
import subprocess
import sys
from itertools import combinations
from pathlib import Path

import polars as pl
import pyarrow.parquet as pq
import pytest
from processes import command
from reporting.site_stores import reached
from stores import copy_of, files_of

import nimatlas
from nimatlas.reporting.entries import page_of
from nimatlas.store import report as report_files
from nimatlas.store.query import EXAMPLES
from oracles import subtraction as oracle

pytestmark = pytest.mark.slow
ROOT = Path(__file__).parents[2]
SMALL = """
subtraction: {games: ["1,3,4"], conventions: normal, sweeps: {moves: 2, max: 9, sequences: outcome}}
piles: {games: {game: nim, piles: 2, max: 15}, conventions: normal}
trees: {staircases: 3}
"""


@pytest.fixture(scope="module")
def quick(tmp_path_factory):
    """The quick config, run by plain `snakemake`."""
    results = tmp_path_factory.mktemp("quick") / "results"
    line = [sys.executable, "-m", "snakemake", "--cores", "2", "--configfile", "workflow/configs/quick.yaml"]
    subprocess.run([*line, "--config", f"results={results}"], cwd=ROOT, check=True)
    return results


@pytest.fixture
def copy(quick, tmp_path):
    return copy_of(quick, tmp_path / "copy")


def shards(results):
    return {str(file.relative_to(results)): file.stat().st_mtime_ns for file in results.glob("*/*.parquet")}


def test_the_findings(quick):
    found = {row["id"]: row for row in nimatlas.scan("findings", quick).collect().to_dicts()}
    assert len(found) == nimatlas.scan("findings", quick).collect().height

    def claim(name, status):
        assert found[name]["status"] == status
        return json.loads(found[name]["claim"])

    assert claim("1,6,7/normal/outcome", "proved")["losing"] == "x % 12 in (0, 2, 4)"
    assert claim("1,3,4/misere/outcome", "proved")["losing"] == "x % 7 in (1, 3)"
    assert claim("all 3-move sets within 1..20/normal/outcome", "computed")["period_sum"] == 24_590
    assert claim("all subsets of 1..10/normal/outcome", "computed")["games"] == 1023
    assert [case["period"] for case in claim("1,n,n+1/normal/outcome", "proved")["cases"]] == [
        "2*n",
        "2*n + 1",
    ]
    assert claim("nim/normal/3-piles/outcome", "proved")["losing"] == "a ^ b ^ c == 0"
    assert claim("nim/normal/3-piles/given c == 1 and a > b/outcome", "proved")["losing"]
    assert json.loads(found["nim/normal/3-piles/guess-1"]["counterexample"]) == {"a": 3, "b": 5, "c": 6}
    assert (
        oracle.python(claim("nim/normal/equal-piles/positions", "proved")["formula"], n=10, k=10) == 184_756
    )
    assert oracle.python(claim("nim/normal/staircases/positions", "proved")["formula"], n=10) == 58_786
    assert "Catalan" in found["nim/normal/staircases/positions"]["evidence"]
    assert [row["status"] for row in found.values() if row["study"] == "census"] == ["proved"] * 12


def test_each_study_reaches_the_tables(quick):
    def rows(sql):
        return nimatlas.query(sql, quick).rows()

    statuses = dict(rows("SELECT id, status FROM findings"))
    assert [statuses[f"{game}/normal/values"] for game in ("0.77", "0.6")] == ["proved", "open"]
    assert statuses["two-row-chomp/normal/2-piles/outcome"] == "proved"
    assert statuses["all 3-move sets within 1..20/normal/ward"] == "checked"
    assert statuses["1,2,3/misere/learning/b-equals-f"] == statuses["1,3,4/normal/training/Q"] == "estimated"
    inside = "game = 'chomp' AND len(piles) <= 2 AND piles[1] <= 3"
    assert rows(f"SELECT piles FROM p_positions WHERE {inside} ORDER BY piles") == [
        ([1],),
        ([2, 1],),
        ([3, 2],),
    ]
    assert rows("SELECT count(*) FROM graph_positions WHERE convention = 'normal'") == [(5478,)]
    assert rows("SELECT count(*), max(games) FROM learning") == [(2 * 11 * 3 * 100, 100)]
    for kept in ("sum(period * games) FROM sweep_periods", "max(period) FROM sweep_records"):
        asked = "convention = 'normal' AND sequence = 'outcome' AND sweep LIKE '%3-move%'"
        assert rows(f"SELECT {kept} WHERE {asked}") == [(24_590 if "sum" in kept else 162,)]


def test_the_tables(quick):
    rows = pl.read_parquet(quick / "subtraction")
    assert len(rows) == len(rows.unique(["game", "convention", "sequence"])) == 3 * (1140 + 1023 - 120)
    triples = (
        "len(piles) = 3 AND 0 < piles[1] AND piles[1] < piles[2] AND piles[2] < piles[3] AND piles[3] <= 15"
    )
    assert len(nimatlas.query(f"FROM p_positions WHERE convention = 'normal' AND {triples}", quick)) == 35
    sizes = nimatlas.query("SELECT positions, tree_nodes FROM tree_sizes WHERE start = [4, 3, 2, 1]", quick)
    assert sizes.rows() == [("42", "28093")]
    assert pq.read_schema(next((quick / "heaps").iterdir())).metadata[b"nimatlas.format"] == b"1"


def test_one_select_tests_a_conjecture(quick):
    sql = EXAMPLES["Three-move sets whose period divides no sum of two moves"].removesuffix("LIMIT 5")
    periods = {moves: oracle.periodicity(moves, "values")[1] for moves in combinations(range(1, 21), 3)}
    expected = [
        moves for moves, period in periods.items() if all((a + b) % period for a, b in combinations(moves, 2))
    ]
    assert (
        nimatlas.query(sql, quick)["game"].to_list()
        == [",".join(map(str, moves)) for moves in expected]
        != []
    )


def test_the_report_needs_only_its_own_folder(quick):
    report = (quick / "report").resolve()
    assert reached(report) >= {
        report / "census.html",
        *(report / page_of(key) for key in nimatlas.query("SELECT id FROM findings", quick)["id"]),
    }


def test_every_finding_s_page_has_a_picture(quick):
    ids = nimatlas.query("SELECT id FROM findings", quick)["id"]
    assert [key for key in ids if "<img" not in (quick / "report" / page_of(key)).read_text("utf-8")] == []


def test_the_store_verifies(quick):
    assert command("verify", quick).returncode == 0


def test_the_names_of_the_report_are_known_before_any_work(quick):
    names = [file.name for file in (quick / "report").glob("[!.]*.*")]
    assert [name for name in names if not report_files.FIXED_NAMES.fullmatch(name)] == []
    folders = {file.name for file in (quick / "report").iterdir() if file.is_dir()}
    assert folders | {"lean"} == set(report_files.FOLDERS)  # that one needs `run --lean`


def test_a_damaged_store_gets_a_message(copy):
    next((copy / "certificates").iterdir()).unlink()
    assert "No such file" in str(nimatlas.verify(copy))
    next((copy / "heaps").iterdir()).write_bytes(b"PAR1")
    with pytest.raises(nimatlas.InputError, match="missing or damaged"):
        nimatlas.report(copy)
    assert (copy / "report" / "index.html").exists()


def test_a_second_run_and_a_bad_config_touch_nothing(copy, tmp_path):
    before = shards(copy), (copy / "report" / "index.html").stat().st_mtime_ns
    assert "Nothing to do" in command("run", "--config", "quick", "--results", copy).stderr
    (tmp_path / "bad.yaml").write_text("trees: {stairs: 3}")
    assert command("run", "--config", tmp_path / "bad.yaml", "--results", copy).returncode == 2
    assert command("sweep", "--moves", 2, "--max", 5, "--out", copy).returncode == 2
    assert (shards(copy), (copy / "report" / "index.html").stat().st_mtime_ns) == before


def test_one_study_then_another_config_and_back_again(copy, quick, tmp_path):
    config = tmp_path / "config.yaml"
    config.write_text(
        (ROOT / "workflow/configs/quick.yaml").read_text().replace("staircases: 6", "staircases: 5")
    )
    before = shards(copy)
    nimatlas.run(config, results=copy, only="trees")
    assert {name.split("/")[1][:5] for name, _ in shards(copy).items() ^ before.items()} == {"sizes", "argum"}
    config.write_text("trees: {staircases: 2}")
    nimatlas.run(config, results=copy)
    assert len(shards(copy)) == 3
    assert [json.loads(file.read_text())["kind"] for file in (copy / "certificates").iterdir()] == [
        "trees"
    ] * 2
    assert len(nimatlas.query("FROM subtraction", copy)) == 0
    assert "1,6,7" not in (copy / "report" / "index.html").read_text()
    nimatlas.run("quick", results=copy)
    assert shards(copy) == before
    assert files_of(copy / "certificates") == files_of(quick / "certificates")


def test_a_wheel_runs_in_an_empty_folder_and_notices_changed_source(tmp_path):
    site, folder = tmp_path / "site", tmp_path / "empty"
    pip = [
        sys.executable,
        "-m",
        "pip",
        "install",
        "--quiet",
        "--no-deps",
        "--no-index",
        "--no-build-isolation",
    ]
    subprocess.run([*pip, "--target", site, ROOT], check=True)
    folder.mkdir()
    options = {"cwd": folder, "env": {**os.environ, "PYTHONPATH": str(site)}}
    assert command("init", **options).returncode == 0
    (folder / "config.yaml").write_text(SMALL)
    assert command("run", **options).returncode == 0
    before = shards(folder / "data/results")
    with (site / "nimatlas/discover/sequences/closed_forms.py").open("a") as source:
        source.write("\nCHANGED = True\n")
    assert command("run", **options).returncode == 0
    changed = shards(folder / "data/results").items() ^ before.items()
    assert {name.split("/")[1][:5] for name, _ in changed} == {"sizes", "piles", "argum"}
