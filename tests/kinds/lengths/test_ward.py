import json
from functools import cache
from math import comb
from types import SimpleNamespace

import numpy as np
import pytest

import nimatlas
from nimatlas.kinds.lengths.analysis import ward
from nimatlas.kinds.lengths.prove.cases import Cases
from nimatlas.kinds.lengths.prove.ward import PERIOD, follows, obeys
from nimatlas.kinds.multifamily.claims.certificate import RegionCase
from nimatlas.kinds.subtraction.analysis.tallies import against_ward
from nimatlas.kinds.subtraction.solvers.sweeps import Ranks, set_of_rank
from nimatlas.registry.certificates import load
from nimatlas.registry.checking import check
from nimatlas.registry.notation import parse_game

GAMES = ("a,2a,c", "3,5,n", "2,7,n")


@cache
def theorem(game, given=None):
    return nimatlas.solve(game, given=given, sequence="values").certificate


@pytest.fixture
def folder(tmp_path):
    files = [tmp_path / f"{k}.json" for k in range(len(GAMES))]
    for file, game in zip(files, GAMES, strict=True):
        file.write_text(theorem(game).text())
    [finding] = ward.findings({file.name: check(load(file)) for file in files})
    (tmp_path / "ward.json").write_text(finding.certificate.text())
    return tmp_path


def test_one_set_obeys_as_it_does_in_a_sweep():
    for period in range(1, 25):
        for rank in range(comb(12, 3)):
            failure = against_ward(Ranks(3, rank, rank + 1), np.array([period]))[1]
            assert (failure is None) == obeys(set_of_rank(3, rank), period)


@pytest.mark.parametrize(
    ("when", "period", "does"),
    [
        ("b % 2 == 1 and c % 2 == 1", "2", True),  # (b + 1) + (c + 1) - (b + c) = 2
        ("b % 2 == 1 and c % 4 == 1", "2", True),
        ("b % 2 == 1", "2", False),  # with c even, 2 divides b + 1 alone
        ("b % 4 == 3 and c % 4 == 3", "4", False),
        ("c == 3*b + 2", "b + 1", True),
        ("c == 3*b + 2 and b % 2 == 1", "(b + 1)//2", False),
        ("c == b + 1", "7", True),  # the conjecture says nothing
        ("c > b + 1", "b + 2", False),
        ("c == 3*b - 4 and b > 4", "b - 1", True),
        ("c == 5*b - 6 and b > 4", "b - 1", True),
        ("c == 5*b - 6 and b % 2 == 1", "(b - 1)//2", False),
    ],
)
def test_a_derivation_succeeds_just_where_every_member_obeys(when, period, does):
    """The cases are made up: the derivation does not ask whether they are true."""
    case = RegionCase(when=when, preperiod="0", period=period)
    made_up = theorem("1,b,c", "c < 2*b and b % 2 == 1").model_copy(update={"given": None, "cases": (case,)})
    cases = Cases(SimpleNamespace(game=parse_game("1,b,c"), certificate=made_up))
    assert cases.derived([PERIOD], follows) == (0,) * does
    members = [
        {"b": b, "c": c} for b in range(2, 30) for c in range(b + 1, 150) if eval(when, {"b": b, "c": c})
    ]
    assert all(obeys((1, at["b"], at["c"]), eval(period, dict(at))) for at in members) == does


def test_the_finding_names_its_theorems_and_verifies(folder):
    [statement] = nimatlas.verify(folder / "ward.json").accepted
    assert "holds on all" in statement and all(f"{{{game}}}" in statement for game in GAMES)


@pytest.mark.parametrize(
    "change",
    [
        {"game": "a,3a,c"},
        {"given": "a > 1"},
        {"cases": 4},
        {"derived": [0, 1, 2, 3]},
        {"derived": [0, 0, 1]},
        {"file": "1.json"},
        {"file": "ward.json"},
        {"file": "missing.json"},
    ],
)
def test_a_wrong_support_is_rejected(folder, change):
    data = json.loads((folder / "ward.json").read_text())
    data["rests_on"][0] |= change
    (folder / "ward.json").write_text(json.dumps(data))
    assert not nimatlas.verify(folder / "ward.json")


def test_a_false_theorem_underneath_is_rejected(folder):
    file = folder / "0.json"
    assert '"period": "a + c"' in file.read_text()
    file.write_text(file.read_text().replace('"period": "a + c"', '"period": "2*a + c"'))
    assert not nimatlas.verify(folder / "ward.json")
