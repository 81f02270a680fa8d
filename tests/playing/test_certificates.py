"""`move` and `play` with a certificate: it is checked, used in place of a search, and refused by name."""

import json
import shlex
from math import isqrt
from pathlib import Path

import pytest
from click.testing import CliRunner

import nimatlas
from nimatlas.cli.main import app
from nimatlas.errors import InputError, TooLarge
from nimatlas.kinds.anypiles.analysis import sums
from nimatlas.kinds.heap import player as heap_player
from nimatlas.kinds.piles.analysis.search import RuleSearch
from nimatlas.kinds.piles.analysis.splitting.search import SplitSearch
from nimatlas.kinds.piles.analysis.values.search import ValueSearch
from nimatlas.kinds.subtraction.analysis import symbols
from nimatlas.kinds.subtraction.solvers import long_games
from nimatlas.registry.notation import parse_game
from oracles.piles import Brute

H = 10**12
HALVING = "a -> a-k if 2*k <= a"
THIRDS = "a -> a-k if k % 3 > 0"
BOTH = "a,b -> a-1,b; a,b -> a,b-1; a,b -> a-1,b-1"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def forbid_searches(monkeypatch):
    def searched(*_, **__):
        raise AssertionError("a theorem was sought")

    def forbid():
        for search in (RuleSearch, ValueSearch, SplitSearch):
            monkeypatch.setattr(search, "__init__", searched)
        monkeypatch.setattr(heap_player, "reach", searched)
        monkeypatch.setattr(long_games, "periodicity", searched)
        monkeypatch.setattr(sums, "solve_one", searched)

    return forbid


def proved(game, file="proof.json", **options):
    assert nimatlas.solve(game, certificate=file, **options).status == "proved"
    return file


def play_of(advice):
    return advice.outcome, {move.to for move in advice.winning_moves}


@pytest.mark.parametrize(
    ("game", "options", "positions"),
    [
        ("wythoff", {}, [f"wythoff:{H},{H + 7}"]),
        ("wythoff", {}, [f"{parse_game('wythoff').text}:{H},5"]),
        ("wythoff", {"misere": True}, [f"wythoff:{H},{H}"]),
        ("wythoff(5)", {}, [f"wythoff(5):{H},{3 * H}"]),
        (BOTH, {"sequence": "values"}, [f"{BOTH}:{H},{H + 1}"]),
        (BOTH, {"sequence": "values"}, [f"{BOTH}:{H},{H + 1}", "nim:2"]),
        (HALVING, {}, [f"{HALVING}:{H}"]),
        (THIRDS, {"sequence": "values"}, [f"{THIRDS}:{H},{H + 9}", "nim:2"]),
        (THIRDS, {"piles": "any"}, [f"{THIRDS}:{H},{H + 9},77"]),
        (THIRDS, {"piles": "any", "misere": True}, [f"{THIRDS}:{H},17,40000"]),
        ("lasker", {}, [f"lasker:{H},{H + 3}", "nim:1"]),
        ("kayles", {}, ["kayles:5000,80", "nim:3"]),
        ("kayles", {}, ["kayles:30"]),
        ("all but 2,3", {}, [f"all but 2,3:{H},5"]),
        ("kayles", {}, ["a -> i,a-i-1; a -> i,a-i-2:3001"]),
        ("a -> i,a-i-1; a -> i,a-i-2", {}, ["a -> i,a-i-1; a -> i,a-i-2:3001"]),
    ],
)
def test_a_certificate_gives_the_same_play_with_no_search(game, options, positions, forbid_searches):
    file, misere = proved(game, **options), options.get("misere", False)
    sought = nimatlas.move(*positions, misere=misere)
    forbid_searches()
    assert sought.complete
    assert play_of(nimatlas.move(*positions, misere=misere, certificate=file)) == play_of(sought)


@pytest.mark.parametrize("misere", [False, True])
def test_a_long_period_is_taken_from_its_certificate(misere, monkeypatch, forbid_searches):
    positions = [f"2,5,7:{H + k}" for k in range(8)]
    file, sought = proved("2,5,7", misere=misere), [nimatlas.move(one, misere=misere) for one in positions]
    monkeypatch.setattr(symbols.Symbols, "short", None)
    forbid_searches()
    assert [nimatlas.move(one, misere=misere, certificate=file) for one in positions] == sought


def test_each_game_of_a_sum_may_have_its_own(forbid_searches):
    files = [proved(BOTH, "both.json", sequence="values"), Path(proved("lasker"))]
    forbid_searches()
    advice = nimatlas.move(f"{BOTH}:{H + 1},{H + 1}", f"lasker:{H + 3}", certificate=files)
    assert advice.value == Brute(BOTH).value((7, 7)) ^ (H + 4)


def test_a_theorem_on_a_region_answers_there_and_nowhere_else(forbid_searches):
    file = proved("three-row-chomp", given="c <= 0")
    forbid_searches()
    advice = nimatlas.move(f"three-row-chomp:{H},5,0", certificate=file)
    assert play_of(advice) == ("N", {("three-row-chomp:6,5,0",)})
    with pytest.raises(TooLarge, match=r"only for positions with .*c <= 0"):
        nimatlas.move(f"three-row-chomp:{H},{H},1", certificate=file)


@pytest.mark.parametrize(
    ("game", "options", "position", "misere", "said"),
    [
        ("wythoff", {}, f"maharaja:{H},{H}", False, "is for 'wythoff' on 2 piles, and not for 'maharaja'"),
        ("nim", {"piles": 2}, "nim:1,2,3", False, "is for 'nim' on 2 piles, and not for 'nim' on 3 piles"),
        ("wythoff", {}, "wythoff:3,4", True, "under normal play: leave out --misere"),
        ("1,3,4", {"misere": True}, "1,3,4:9", False, "under misère play: add --misere"),
        ("1,3,4", {}, "chomp:3x3", False, "is for '1,3,4', and not for 'chomp'"),
        ("1,n", {}, "1,4:9", False, "of the kind 'family' on '1,n'"),
    ],
)
def test_one_for_another_game_or_convention_is_refused_by_name(game, options, position, misere, said):
    with pytest.raises(InputError, match=f"The certificate 'proof.json' .*{said}"):
        nimatlas.move(position, misere=misere, certificate=proved(game, **options))


@pytest.mark.parametrize(
    ("game", "position", "change"),
    [
        (BOTH, f"{BOTH}:{H},{H}", {"solution": "a == b", "automaton": None, "losing": None}),
        ("1,3,4", "1,3,4:5", {"values": {"preperiod": 0, "period": 5}}),
    ],
)
def test_a_false_one_is_refused(game, position, change):
    file = Path(proved(game))
    file.write_text(json.dumps(json.loads(file.read_text()) | change))
    with pytest.raises(InputError, match=r"'proof.json' is not accepted"):
        nimatlas.move(position, certificate=file)


@pytest.mark.parametrize(
    ("given", "said"), [("absent.json", "cannot be read"), ("notes.txt", "not a well-formed"), (3, "name of")]
)
def test_what_is_no_certificate_is_refused(given, said):
    Path("notes.txt").write_text("1 2 3")
    with pytest.raises(InputError, match=said):
        nimatlas.move("nim:3", certificate=given)


@pytest.mark.parametrize(
    ("search", "arguments"),
    [
        (RuleSearch, [f"wythoff:{H},{H}", "--misere"]),
        (ValueSearch, [f"{BOTH}:{H},{H + 1}", "nim:2"]),
        (ValueSearch, [f"{THIRDS}:{H},{H + 1}"]),
        (SplitSearch, [f"lasker:{H}"]),
    ],
)
def test_a_refusal_names_a_command_that_leads_to_the_answer(search, arguments, monkeypatch):
    Path("proof.json").write_text("mine")
    with monkeypatch.context() as failing:
        failing.setattr(search, "basis", None)
        refusal = str(CliRunner().invoke(app, ["move", *arguments]).exception)
    [command] = (shlex.split(line) for line in refusal.splitlines() if line.startswith("  nimatlas "))
    assert CliRunner().invoke(app, command[1:]).exit_code == 0 and Path("proof.json").read_text() == "mine"
    monkeypatch.setattr(search, "basis", None)
    answer = CliRunner().invoke(app, ["move", *arguments, *command[-2:], "--json"])
    assert json.loads(answer.stdout)["winning_moves"]


def test_play_takes_one_too():
    arguments = ["play", "wythoff:3,4", "--second", "--certificate", proved("wythoff")]
    assert "leaving 1,2" in CliRunner().invoke(app, arguments, input="quit\n").stdout
    assert "normal play" in str(CliRunner().invoke(app, [*arguments, "--misere"]).exception)


def test_the_search_is_announced_before_any_of_its_work():
    reports, low = [], (H + isqrt(5 * H * H)) // 2
    assert nimatlas.move(f"wythoff:{low},{low + H}", progress=lambda *r: reports.append(r)).outcome == "P"
    assert reports[0] == ("looking for a theorem", 0, 0) and reports[1:]
