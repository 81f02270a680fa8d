import json
from itertools import combinations

import polars as pl
import pytest
import yaml

import nimatlas
from nimatlas.store.publishing import publish
from nimatlas.store.writing import rows as table_rows
from nimatlas.store.writing import write_shards
from nimatlas.studies.config import read_config
from oracles.subtraction import python
from oracles.sweeps import sweep_variables

ENTRIES = [
    ({"name": "<script>a_b%$", "game": "{4, 1, 3}", "formula": "X % 7 in (0, 2)"}, "proved"),
    ({"game": "1,3,4", "formula": "x % 7 == 0"}, "refuted"),
    ({"game": "1,3,4", "formula": "x % 7 in (1, 3)", "convention": "misère"}, "proved"),
    ({"game": "1,3,4", "formula": "x % 7 in (0, 2) and 1 // (x - 5000) < 2"}, "open"),
    ({"game": "1,n", "formula": "x % 2 == 0", "given": "n % 2 == 1"}, "proved"),
    ({"game": "1,n", "formula": "x % 2 == 0"}, "refuted"),
    ({"game": "kayles", "formula": "x == 0"}, "proved"),
    ({"game": "nim", "piles": 2, "formula": "a == b"}, "proved"),
    ({"game": "nim", "piles": 3, "formula": "a == b"}, "refuted"),
    ({"game": "nim", "piles": 3, "formula": "a == b", "given": "c == 0"}, "proved"),
    ({"sweep": {"moves": 2, "max": 12}, "condition": "outcome_preperiod == 0"}, "proved"),
    ({"sweep": {"moves": 2, "max": 12}, "condition": "b == 0", "given": "a > 12"}, "refuted"),
    ({"sweep": {"moves": 4, "max": 9}, "condition": "outcome_period == 5", "given": "a > 10**6"}, "open"),
    ({"sweep": {"moves": 2, "max": 12}, "condition": "b % values_preperiod == 0"}, "open"),
    ({"sweep": {"moves": 4, "max": 9}, "condition": "outcome_period <= values_period"}, "checked"),
    ({"sweep": {"moves": 2, "max": 12}, "condition": "outcome_period < 10**30"}, "refuted"),
]


def stored(folder, entries):
    (folder / "config.yaml").write_text(yaml.safe_dump({"conjectures": entries}))
    jobs = list(read_config(folder / "config.yaml").conjectures.jobs())
    for job in jobs:
        write_shards(folder, job.shard, job.task.tables, job.task.function(folder, **job.settings))
    publish(folder, "run", {"all": [name for job in jobs for name in job.files]})
    return [pl.read_parquet(folder / job.files[0]).row(0, named=True) for job in jobs]


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder = tmp_path_factory.mktemp("conjectures")
    return folder, stored(folder, [entry for entry, _ in ENTRIES])


def test_each_entry_gets_its_own_finding(results):
    folder, rows = results
    assert [row["status"] for row in rows] == [status for _, status in ENTRIES]
    assert len({row["id"] for row in rows}) == len(rows)
    assert json.loads(rows[0]["claim"])["name"] == "<script>a_b%$"
    assert json.loads(rows[1]["counterexample"]) == {"x": 2}
    assert nimatlas.verify(folder).rejected == ()


def test_an_id_depends_on_neither_name_nor_spelling_nor_range(results, tmp_path):
    same = [
        {"game": "1,3,4", "formula": "x % 7 in (0, 2)"},
        {"sweep": {"moves": 2, "max": 5}, "condition": "outcome_preperiod == 0"},
    ]
    assert [row["id"] for row in stored(tmp_path, same)] == [results[1][k]["id"] for k in (0, 10)]


@pytest.mark.parametrize(("false", "true"), [(1, 0), (5, 4), (8, 9), (8, 7), (14, 0), (14, 10), (11, 10)])
def test_a_conjecture_cannot_borrow_a_certificate(results, tmp_path, false, true):
    folder, rows = results
    name = rows[true]["certificate"]
    (tmp_path / name).parent.mkdir()
    (tmp_path / name).write_bytes((folder / name).read_bytes())
    for row, accepted in (
        (rows[true], True),
        (rows[false] | {"status": "proved", "certificate": name}, False),
    ):
        write_shards(tmp_path, "own", ["findings"], [("findings", table_rows("findings", [row]))])
        publish(tmp_path, "run", {"all": ["findings/own.parquet"]})
        assert nimatlas.verify(tmp_path).ok == accepted


@pytest.mark.parametrize(
    ("moves", "given", "condition"),
    [
        (3, "True", "outcome_period == values_period"),
        (3, "c == a * b", "outcome_period <= b + c"),
        ("all", "gap > 1 and odd < size", "mirrored < size or divisor > 1 or misere_period < 2*largest - 2"),
        ("all", "d == 0 and smallest > 1", "misere_preperiod == values_preperiod"),
    ],
)
def test_a_condition_agrees_with_brute_force(tmp_path, moves, given, condition):
    sets = [
        taken
        for k in (range(1, 10) if moves == "all" else [moves])
        for taken in combinations(range(1, 10), k)
    ]
    sets.sort(key=lambda taken: (taken[-1], len(taken), taken[::-1]))
    asked = [taken for taken in sets if python(given, **sweep_variables(taken))]
    wrong = next((taken for taken in asked if not python(condition, **sweep_variables(taken))), None)
    [row] = stored(tmp_path, [{"sweep": {"moves": moves, "max": 9}, "given": given, "condition": condition}])
    if wrong:
        point = json.loads(row["counterexample"])
        assert tuple(move for name, move in point.items() if len(name) == 1) == wrong
        assert point.items() <= sweep_variables(wrong).items()
    else:
        assert row["status"] == "checked" and f": {len(asked)} among all " in row["tested"]


SWEEP = {"moves": 3, "max": 9}


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ({"formula": "x == 0"}, "either a game"),
        ({"game": "1,2"}, "formula is missing"),
        ({"game": "1,2", "formula": "n == 0"}, "may use only: x"),
        ({"game": "1,2", "formula": "3 // x == 1"}, "no value at x = 0"),
        ({"game": "1,2", "formula": "x", "given": "x > 1"}, "leave it out"),
        ({"game": "1,2", "formual": "x"}, "Did you mean formula"),
        ({"game": "1,n", "formula": "x", "given": "n < 0"}, "No n >= 1"),
        ({"game": "nim", "formula": "a", "given": "a < 0"}, "No legal position"),
        ({"game": "chomp", "formula": "x"}, "has neither"),
        ({"game": "1,2", "condition": "x"}, "takes no condition"),
        ({"sweep": SWEEP}, "condition is missing"),
        ({"sweep": SWEEP, "condition": "d > 1"}, "uses 'd'"),
        ({"sweep": SWEEP, "condition": "__import__('os')"}, "cannot hold"),
        ({"sweep": SWEEP, "condition": "a", "convention": "misere"}, "takes no convention"),
        ({"sweep": {"moves": "all", "max": 45}, "condition": "a"}, "passes the limit"),
        ({"sweep": SWEEP | {"mox": 1}, "condition": "a"}, "Did you mean max"),
    ],
)
def test_a_bad_entry_is_refused_with_its_place(tmp_path, entry, cause):
    with pytest.raises(nimatlas.InputError, match=rf"conjectures\[2\].*{cause}"):
        stored(tmp_path, [ENTRIES[0][0], entry])


def test_one_conjecture_is_listed_once(tmp_path):
    with pytest.raises(nimatlas.InputError, match="Entries 1 and 2 state the same"):
        stored(tmp_path, [ENTRIES[0][0], {"game": "1,3,4", "formula": "x % 7 in (0, 2)"}])
