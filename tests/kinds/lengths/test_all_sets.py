"""Statements about every subtraction set, and how a results folder holds them."""

import json
from dataclasses import replace
from itertools import combinations

import pytest

import nimatlas
from nimatlas.algebra.formulas.formula import Formula
from nimatlas.kinds.lengths.analysis.all_sets import on_all_sets
from nimatlas.kinds.lengths.rules import Sets
from nimatlas.kinds.lengths.statement import subject
from nimatlas.mining.findings import topic_of
from nimatlas.mining.sets.table import Sets as Table
from nimatlas.store.publishing import publish
from nimatlas.store.writing import digest, finding_rows, rows, shard_name, write_shards
from oracles.lengths import described
from oracles.subtraction import python

TOPIC = "mined-0123456789ab"
SMALL = [moves for size in (1, 2, 3) for moves in combinations(range(1, 13), size)]
CACHE = {}


def derived(given, condition, theorems=None):
    given, condition = (text and Formula.parse(text, Sets(None).names) for text in (given, condition))
    return on_all_sets(TOPIC, given, condition, theorems or {}, CACHE)


def fails(given, condition, moves):
    return python(given or "True", **described(moves)) and not python(condition, **described(moves))


@pytest.mark.parametrize(
    ("given", "condition", "games"),
    [
        ("size == 3 and b == a + 1", "values_preperiod == 0", ["a,a+1,c"]),
        ("size == 3 and smallest == 2 and c == b + 3", "values_period < 2*c", ["2,n,n+3"]),
        ("size <= 2", "misere_preperiod == 0", ["n", "a,b"]),
        ("size == 3 and 2*b == 3*a and c == 2*a", "outcome_period == a + c", ["2n,3n,4n"]),
        ("size == 3 and a == 2 and b == 4 and c in (7, 11)", "outcome_period < 14", ["2,4,7", "2,4,11"]),
        ("size == 3 and b % (2*a) == a", "values_preperiod == 0", ["a,b,c"]),
        ("size == 3 and c == a + b and b % smallest == 0", "values_preperiod == 0", ["a,b,a+b"]),
        ("size == 3 and b % (2*a) == a and largest <= 6*a", "values_period <= b + c", ["a,3a,c", "a,5a,c"]),
        ("size == 4", "gap < largest", []),
    ],
)
def test_a_hypothesis_names_its_families(given, condition, games, tmp_path):
    found = derived(given, condition)
    assert {part["game"] for part in found.proved_on} == set(games)
    assert found.finding.id == f"subtraction/{'misere' if 'misere' in condition else 'normal'}/{TOPIC}"
    assert not any(fails(given, condition, moves) for moves in SMALL)
    (tmp_path / "proof.json").write_text(found.theorem.certificate.text())
    assert nimatlas.verify(tmp_path / "proof.json").accepted == (found.finding.statement,)


@pytest.mark.parametrize(
    ("given", "wider", "rests_on"),
    [
        ("b == a + 1", "b <= a + 2", [("a,a+1,c", None)]),
        ("c == a + b and b % (2*a) == a", "c == a + b", [("a,b,a+b", "b % (2*a) == a")]),
        ("a == 2 and b == 3", "a == 2 and b == 3 or c == 7", [("2,3,n", None)]),
    ],
)
def test_check_takes_three_moves_to_the_family_that_is_named(given, wider, rests_on, tmp_path):
    found, file = nimatlas.check("a,b,c", "values_preperiod == 0", given=given), tmp_path / "proof.json"
    assert found.status == "proved" and found.findings[0].id.startswith("a,b,c/normal/")
    assert [(part["game"], part["given"]) for part in found.proved_on] == rests_on
    assert not any(fails(f"size == 3 and {given}", "values_preperiod == 0", moves) for moves in SMALL)
    file.write_text(found.certificate.text())
    assert nimatlas.verify(file).accepted == (found.findings[0].statement,)
    for change in ({"given": wider}, {"given": None}, {"game": "a,b,2c"}):
        file.write_text(json.dumps(json.loads(found.certificate.text()) | change))
        assert nimatlas.verify(file).rejected, change


def test_a_named_family_gives_its_counterexample_as_three_moves():
    found = nimatlas.check("a,b,c", "values_period < 1000*a", given="b == 2*a")
    assert (
        found.counterexample == {"a": 1, "b": 2, "c": 999} and described((1, 2, 999))["values_period"] == 1000
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("topic", "premise", "conclusion"),
    [
        ("mined-20b68311cd4a", "b % (2*a) == a", "values_preperiod == 0"),
        ("mined-09e167ae4252", "c == a + b", "values_preperiod == 0"),
        ("mined-5cfe8e12cd93", "b == a + 1", "outcome_preperiod == 0"),
    ],
)
def test_the_miner_proves_what_the_first_release_only_checked(topic, premise, conclusion):
    """The topics are those of that release's default run. No theorem is handed to the miner."""
    table = Table([])
    statement = table.statement(["size == 3", premise], conclusion)
    finding = table.prove(statement, topic_of(statement)).finding
    assert (finding.id, finding.status) == (f"subtraction/normal/{topic}", "proved")
    assert not any(fails(f"size == 3 and {premise}", conclusion, moves) for moves in SMALL)


def test_without_a_size_it_is_proved_in_part():
    theorems = {"pair.json": nimatlas.solve("1,2,n", sequence="values").theorem}
    found = derived("gap <= smallest", "values_preperiod == 0", theorems)
    assert found.finding is None and found.counterexample is None
    assert found.where == "It is proved for every set of one or two moves, and for {1,2,n}."
    assert [part["certificate"] for part in found.proved_on] == [None, None, "certificates/pair.json"]


def test_a_family_that_misses_the_hypothesis_is_not_named():
    assert derived("size > 2 and odd == size", "values_preperiod == 0").theorem is None


def test_a_proved_case_refutes_it():
    given, condition = "size == 3 and b == a + 1", "values_period < 10*a"
    assert fails(given, condition, derived(given, condition).counterexample.moves)


@pytest.mark.parametrize("bound", [10**5, 10**9, 10**40])
def test_a_formula_refutes_it_however_far_out(bound):
    found = nimatlas.attack(f"outcome_period < {bound}", given="a == 1", moves=2, effort=1)
    assert found.counterexample == {"a": 1, "b": bound, "outcome_period": bound + 1}  # b is even
    assert found.status == "refuted" and ("table confirms" in str(found)) == (bound == 10**5)


def test_a_counterexample_may_have_too_many_moves_to_list():
    theorems = {"range.json": nimatlas.solve("n..2n").theorem}
    found = derived("size > 2", "outcome_period < 3 * 10**9", theorems).counterexample
    assert (found.name, found.moves) == ("{1000000000..2000000000}", ())
    assert found.values == {"size": 10**9 + 1, "outcome_period": 3 * 10**9}


def test_a_move_that_a_set_may_lack_is_said_to_be_0():
    assert "(0 for a move that it lacks)" in derived("size <= 2", "c == 0").finding.statement


@pytest.mark.parametrize(
    "given",
    [
        None,
        "b == a + 1",
        "size >= 3 and b == a + 1",
        "size == 3 or b == a + 1",
        "size in (3, 9) and b == a + 1",
        "size in (3, 4) and b == a + 1",
        "size == 3 and b <= a + 2",
    ],
)
def test_a_wider_hypothesis_is_not_covered(given, tmp_path):
    data = json.loads(derived("size == 3 and b == a + 1", "values_preperiod == 0").theorem.certificate.text())
    (tmp_path / "proof.json").write_text(json.dumps(data | {"given": given}))
    assert "leave some sets out" in nimatlas.verify(tmp_path / "proof.json").rejected[0]


def verified(results, finding, **changes):
    records = [record | changes for record in finding_rows(results, "mined", [finding]).to_pylist()]
    shard = f"mined-{digest(records)}"
    write_shards(results, shard, ["findings"], [("findings", rows("findings", records))])
    publish(results, "run", {"all": [shard_name("findings", shard)]})
    return nimatlas.verify(results)


def test_a_stored_proof_may_have_a_name_and_notes_and_nothing_else(tmp_path):
    finding = derived("size == 1", "outcome_period == 2*a").finding
    assert verified(
        tmp_path, replace(finding, claim=finding.claim | {"name": "One move", "notes": {"rank": 1}})
    )
    assert not verified(tmp_path, replace(finding, claim=finding.claim | {"given": None}))


def test_where_a_stored_conjecture_is_proved_is_held_to_its_certificate(tmp_path):
    found = derived(None, "outcome_period % 2 == 0 or size > 1 and outcome_preperiod == 0")
    said = subject(Sets(None), "normal", None, found.theorem.certificate.condition, TOPIC)
    finding = replace(
        said.checked(found.where, "none", 1), theorem=found.theorem, claim={"proved_on": found.proved_on}
    )
    assert verified(tmp_path, finding)
    wider = [*found.proved_on, found.proved_on[0] | {"game": "a,b,c"}]
    assert not verified(tmp_path, finding, claim=json.dumps({"proved_on": wider}))
    assert not verified(tmp_path, finding, evidence="It is proved for every set of three moves.")
    assert not verified(tmp_path, finding, certificate=None)
    assert not verified(tmp_path, finding, id="subtraction/normal/mined-ba9876543210")
