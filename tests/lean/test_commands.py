"""`--lean` on each command. A script stands in for Lean: it notes each file, and refuses the game {2,4,7}."""

import json
import sys
from pathlib import Path

import pytest
from processes import command

import nimatlas
from nimatlas.lean.files import MARK, NotExportable
from nimatlas.registry import lean as exporting
from nimatlas.reporting.entries import page_of

STAND_IN = """
import json, sys
if "--short-version" in sys.argv:
    sys.exit(print("4.33.0"))
text = sys.stdin.buffer.read()
open(sys.argv[0] + ".calls", "a").write("called\\n")
bad = b"{2,4,7}" in text
said = "<b>no</b>" if bad else "'main' depends on axioms: [propext]"
print(json.dumps({"severity": "error" if bad else "information", "pos": {"line": 7}, "data": said}))
sys.exit(bad)
"""


@pytest.fixture
def calls(tmp_path, monkeypatch):
    (program := tmp_path / "stand-in").write_text(f"#!{sys.executable}{STAND_IN}")
    program.chmod(0o755)
    monkeypatch.setenv("NIMATLAS_LEAN", str(program))
    (log := tmp_path / "stand-in.calls").touch()
    return lambda: len(log.read_text().split())


@pytest.fixture
def no_lean(monkeypatch):
    monkeypatch.setenv("NIMATLAS_LEAN", "no-such-lean")


def test_exporting_needs_no_lean(run, no_lean):
    answer = json.loads(run("solve", "1,3,4", "--lean", "game.lean", "--json"))
    assert answer["lean"] == {"file": "game.lean", "written": True, "reason": None, "left_out": None}
    text = Path("game.lean").read_text()
    assert text.startswith(MARK) and "\nimport " not in text
    assert "x % 7 in (0, 2)" in text.partition("## The theorem")[2].partition("theorem main")[0]
    assert "lean" not in json.loads(run("solve", "1,3,4", "--json"))


def test_only_an_export_is_replaced(run):
    Path("mine.lean").write_text("theorem mine : True := trivial\n")
    assert "would be lost" in run("solve", "1,2", "--lean", "mine.lean", status=2)
    assert Path("mine.lean").read_text() == "theorem mine : True := trivial\n"
    assert "two files" in run("solve", "1,2", "--lean", "both", "--certificate", "./both", status=2)
    assert "folder that exists" in run("solve", "1,2", "--lean", "nowhere/game.lean", status=2)
    for game in ("1,2", "1,3"):
        run("solve", game, "--lean", "game.lean")
        assert f"{{{game}}}" in Path("game.lean").read_text()


def test_with_nothing_to_write_the_old_file_stays(tmp_path, monkeypatch):
    nimatlas.solve("1,2", lean=(file := tmp_path / "game.lean"))
    before = file.read_bytes()
    assert nimatlas.check("1,2", "x % 2 == 0", lean=file).lean.reason == "nothing was proved"

    def refuse(*_):
        raise NotExportable("a lemma is missing")

    monkeypatch.setattr(exporting, "export", refuse)
    answer = nimatlas.solve("1,3", lean=file)
    assert (answer.status, str(answer.lean)) == ("proved", f"{file} was not written: a lemma is missing.")
    assert file.read_bytes() == before


def test_a_missing_lean_is_named_before_any_work(run, no_lean):
    run("solve", "1,2", "--certificate", "proof.json")
    for line in (["verify", "proof.json"], ["run", "--config", "quick"]):
        assert "micromamba create" in run(*line, "--lean", status=2)
    assert not Path("data").exists()


def test_verify_gives_lean_s_verdict(run, calls):
    run("solve", "1,2", "--certificate", "good.json")
    run("solve", "2,4,7", "--certificate", "bad.json")
    assert run("verify", "good.json", "--lean").endswith("Lean accepted: 1,2, normal play (good.json).\n")
    answer = json.loads(run("verify", "bad.json", "--lean", "--json", status=1))
    assert (answer["ok"], answer["rejected"], answer["lean"][0]["status"]) == (False, [], "rejected")
    assert "lean" not in json.loads(run("verify", "bad.json", "--json"))
    Path("good.json").write_text(Path("good.json").read_text().replace('"period": 3', '"period": 6'))
    assert "Lean" not in run("verify", "good.json", "--lean", status=1)
    assert calls() == 2


@pytest.mark.slow
def test_the_workflow_has_a_job_for_each_theorem(tmp_path, calls):
    config, results = tmp_path / "config.yaml", tmp_path / "results"
    config.write_text('subtraction: {games: ["1,3,4", "2,4,7"], conventions: normal}')

    def run(*options):
        done = command("run", "--config", config, "--results", results, "--cores", 2, *options)
        assert done.returncode == 0, done.stderr
        return done.stderr

    def page(game):
        return (results / "report" / page_of(f"{game}/normal/outcome")).read_text()

    assert "Lean rejected: 2,4,7" in run("--lean")
    assert calls() == len(list(results.glob(".state/logs/lean_theorem-*"))) == 2
    table = nimatlas.scan("lean", results).collect().sort("game")
    assert table.select("game", "status").rows() == [("1,3,4", "accepted"), ("2,4,7", "rejected")]
    file = f"lean/{Path(table['certificate'][0]).stem}.lean"
    assert f'href="../{file}"' in page("1,3,4") and "Lean ✓" in page("1,3,4")
    assert (results / "report" / file).read_text() == table["file"][0]
    assert "Lean ✓" not in page("2,4,7") and "&lt;b&gt;no" in page("2,4,7")
    assert [verdict.status for verdict in nimatlas.verify(results, lean=True).lean] == [
        "accepted",
        "rejected",
    ]

    run()
    assert nimatlas.scan("lean", results).collect().is_empty() and "Lean ✓" not in page("1,3,4")
    config.write_text('lean: true\nsubtraction: {games: ["1,3,4", "2,4,7", "1,2"], conventions: normal}')
    run()
    assert (calls(), nimatlas.scan("lean", results).collect().height) == (5, 3)
    assert not list(results.glob(".state/lean/*"))
