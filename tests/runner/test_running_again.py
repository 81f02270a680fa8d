"""A second run loses nothing: neither what the first computed, nor what a user has put beside it."""

import json
import shutil

import pytest
from processes import command
from stores import FORMAT_1, contents, copy_of, files_of

import nimatlas
from nimatlas.store.ledger import LEDGER

pytestmark = pytest.mark.slow

CONFIG = """
subtraction: {games: [%s], heaps: 20, conventions: normal}
graphs: {games: edges.csv, conventions: %s}
"""
MINE = {
    "report/thesis.tex": b"my thesis",
    "report/charts/0123456789ab.png": b"my chart",
    "certificates/mine-202612291630.json": b"{}",
    "findings/notes.txt": b"my notes",
    "pictures/mine-202612291630.parquet": b"my table",
    "set-aside/findings/old-0123456789ab.parquet": b"my old table",
    ".state/plan-of-the-thesis.json": b"my plan",
    "logs/report.log": b"my log",
    "benchmarks/report.tsv": b"my benchmark",
    ".state/logs/game-202612291630.log": b"my hidden log",
    ".state/unfinished-chapter": b"my chapter",
}


def run(folder, games='"1,3,4"', graphs="normal", *options):
    (folder / "edges.csv").write_text("from,to\nstart,end\n")
    (folder / "config.yaml").write_text(CONFIG % (games, graphs))
    return command("run", "--results", ".", *options, cwd=folder)


def computed(folder):
    """Each shard and certificate in its place, with the time when it was written."""
    files = (*folder.glob("*/*.parquet"), *folder.glob("certificates/*"))
    return {str(file.relative_to(folder)): file.stat().st_mtime_ns for file in files}


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    folder = tmp_path_factory.mktemp("first")
    for name, data in MINE.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    done = run(folder)
    assert done.returncode == 0, done.stderr
    assert "Set aside" not in done.stderr
    return folder


@pytest.fixture
def folder(first, tmp_path):
    """The graph's job knows its file by path, so a copy starts by running that again."""
    return copy_of(first, tmp_path / "copy")


def test_another_config_sets_aside_and_going_back_computes_nothing(folder):
    assert run(folder).returncode == 0
    nimatlas.clean(folder)
    tables, files = contents(folder), computed(folder)
    [line] = [own for own in run(folder, '"1,2"').stderr.splitlines() if "aside" in own]
    assert "4 shards and 1 certificate" in line
    assert "nimatlas clean" in line
    assert set(nimatlas.query("SELECT game FROM heaps", folder)["game"]) == {"1,2"}
    assert len(list(folder.glob("heaps/*"))) == 1
    changes = json.loads(command("diff", "--results", folder, "--json").stdout)
    assert [own["id"] for own in changes["added"]] == ["1,2/normal/outcome", "1,2/normal/values"]
    assert [own["id"] for own in changes["removed"]] == ["1,3,4/normal/outcome", "1,3,4/normal/values"]
    assert "Nothing to do" in run(folder, '"1,2"').stderr
    assert nimatlas.diff(folder).as_json() == changes

    shutil.rmtree(folder / ".state/benchmarks")
    assert run(folder).returncode == 0
    assert (contents(folder), computed(folder)) == (tables, files)
    assert nimatlas.verify(folder)
    assert nimatlas.diff(results=folder).as_json()["added"] == changes["removed"]

    kept = {shard.stem for shard in folder.glob("heaps/*")} | {"game-202612291630"}
    assert len(list(folder.glob(".state/logs/game-*"))) == len(kept) + 1
    assert "5 files" in command("clean", "--results", folder).stdout
    assert not nimatlas.clean(folder).files
    assert {log.stem for log in folder.glob(".state/logs/game-*")} == kept
    assert len(list(folder.glob(".state/logs/published-*"))) == 1
    assert list(files_of(folder / "set-aside")) == ["findings/old-0123456789ab.parquet"]
    assert (contents(folder), computed(folder)) == (tables, files)
    assert {name: (folder / name).read_bytes() for name in MINE} == MINE
    with pytest.raises(nimatlas.InputError, match="no longer in"):
        nimatlas.diff(folder)


def test_one_run_has_no_difference_to_show(first):
    with pytest.raises(nimatlas.InputError, match="Only one run"):
        nimatlas.diff(first)


def test_only_leaves_the_other_studies_and_the_report_names_those_out_of_date(folder):
    def notices():
        pages = ("index.html", "study-subtraction.html", "report.md", "report.tex")
        return {
            "Out of date: the study subtraction" in (folder / "report" / own).read_text() for own in pages
        }

    tables = contents(folder)
    assert notices() == {False}
    done = run(folder, '"1,3,4", "1,2"', "misere", "--only", "graphs")
    assert "out of date: subtraction" in done.stderr
    assert [contents(folder)[table] for table in ("subtraction", "heaps")] == [
        tables["subtraction"],
        tables["heaps"],
    ]
    assert set(nimatlas.query("SELECT convention FROM graph_positions", folder)["convention"]) == {"misere"}
    assert notices() == {True}
    assert nimatlas.verify(folder)
    assert run(folder, '"1,3,4"', "misere", "--only", "graphs").returncode == 0
    assert notices() == {False}


def test_only_keeps_the_studies_of_a_folder_of_format_1(tmp_path):
    folder = copy_of(FORMAT_1, tmp_path / "old")
    assert run(folder, '"1,2"', "misere", "--only", "graphs").returncode == 0
    old, new = contents(FORMAT_1), contents(folder)
    assert {table for table in old if sorted(map(repr, old[table])) != sorted(map(repr, new[table]))} == {
        "findings",
        "graph_positions",
    }
    changes = nimatlas.diff(folder)
    assert {own.id.split("/")[0] for own in (*changes.added, *changes.removed)} == {"edges.csv"}


def test_the_report_leaves_a_pdf_and_will_not_replace_an_edited_file(folder):
    (folder / "report" / "report.pdf").write_bytes(b"%PDF")
    pages = files_of(folder / "report")
    nimatlas.report(folder)
    assert files_of(folder / "report") == pages
    (folder / "report" / "report.tex").write_text("my own words")
    with pytest.raises(nimatlas.InputError, match=r"report\.tex is in the way: it was changed"):
        nimatlas.report(folder)
    files = computed(folder)
    done = run(folder, '"1,2"')
    assert (done.returncode, computed(folder)) == (2, files)
    assert files_of(folder / "report") == pages | {"report.tex": b"my own words"}


def test_a_report_without_a_ledger_is_set_aside_and_not_deleted(folder):
    (folder / "report" / LEDGER).unlink()
    (folder / "report" / "report.tex").write_text("my own words")
    with (folder / "report" / "index.html").open("a") as page:
        page.write('<a href="thesis.tex">My thesis</a>')
    pages = files_of(folder / "report")
    mine = {name.removeprefix("report/") for name in MINE} & pages.keys()
    nimatlas.report(folder)
    assert files_of(folder / "set-aside" / "report") == {name: pages[name] for name in pages.keys() - mine}
    assert files_of(folder / "report").keys() == {LEDGER, *pages}


@pytest.mark.parametrize(
    "name", ["report/index.html", "report/report.tex", "report/findings", "report", "heaps", "manifest.json"]
)
def test_a_user_s_file_in_the_way_stops_a_run_before_any_work(tmp_path, name):
    (tmp_path / "config.yaml").write_text("trees: {staircases: 2}")
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text("mine")
    before = files_of(tmp_path)
    with pytest.raises(nimatlas.InputError, match=name):
        nimatlas.run(tmp_path / "config.yaml", results=tmp_path)
    assert files_of(tmp_path) == before
