"""Statements on a theorem with many cases, and the count of the sets in them, against the plain solver."""

from functools import cache, partial
from itertools import combinations, islice
from pathlib import Path

import numpy as np
import pytest

import nimatlas
from nimatlas.algebra.formulas.formula import Formula
from nimatlas.algebra.polyhedra import contains
from nimatlas.algebra.verdict import Budget
from nimatlas.claims.questions import Question
from nimatlas.claims.terms import cap_of
from nimatlas.kinds.lengths.analysis import all_sets, coverage, ward
from nimatlas.kinds.lengths.analysis.all_sets import on_all_sets
from nimatlas.kinds.lengths.argument import frame
from nimatlas.kinds.lengths.prove.cases import cases_of
from nimatlas.kinds.lengths.prove.checker import Follower, Statement
from nimatlas.kinds.lengths.prove.quotients import length_at
from nimatlas.kinds.lengths.rules import Sets
from nimatlas.kinds.multifamily.analysis import cases as stating
from nimatlas.kinds.multifamily.analysis import questions
from nimatlas.kinds.multifamily.analysis.cones import ConeSearch
from nimatlas.kinds.multifamily.analysis.search import RegionSearch
from nimatlas.kinds.multifamily.prove.checker import members_of
from nimatlas.kinds.multifamily.prove.proofs import Proof
from nimatlas.kinds.multifamily.rules import MultiFamily
from nimatlas.lean.files import NotExportable
from nimatlas.registry.arguments import argument
from nimatlas.registry.certificates import load
from nimatlas.registry.checking import check
from nimatlas.registry.lean import export
from oracles.lengths import described
from oracles.subtraction import python

pytestmark = pytest.mark.slow

GIVEN = "c <= 4*a"
SETS = list(combinations(range(1, 25), 3))
NARROW = np.array([moves for moves in SETS if moves[2] <= 4 * moves[0]])


@cache
def theorem(sequence):
    """The first cones of a search, stated as thousands are."""
    family, question = MultiFamily.read("a,b,c"), Question(sequence=sequence, given=GIVEN)
    search = RegionSearch(family, members := members_of(family, GIVEN, None), cap_of(sequence, 3), Budget())
    cones = ConeSearch(family, cap_of(sequence, 3), members.wide, NARROW, Budget()).cones()
    search.proofs = [Proof(found.cone, found.check.lengths(members.wide)) for found in islice(cones, 90)]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(stating, "_MOST_MERGED", 0)
        return questions._theorem(family, question, GIVEN, search)[0]


def read(given, condition):
    return [text and Formula.parse(text, Sets(None).names) for text in (given, condition)]


def test_the_cells_of_two_theorems_have_the_true_lengths_and_lose_no_member():
    cases = cases_of(theorem("values"), theorem("outcome"))
    assert cases.count > 25 and len(theorem("outcome").certificate.cases) > 20
    held, compared = np.zeros(len(NARROW), bool), 0
    for cell in cases.cells("outcome_period", "outcome_preperiod", "values_preperiod"):
        held |= (inside := contains(cell.points, NARROW))
        for moves in map(tuple, NARROW[inside].tolist()):
            lengths = {name: length_at(length, moves) for name, length in cell.lengths.items()}
            assert lengths.items() <= described(moves).items(), moves
            compared += len(lengths) == 4
    assert held.tolist() == list(map(partial(is_proved, theorem("values").certificate), NARROW.tolist()))
    assert compared > len(NARROW) / 2


@pytest.mark.parametrize(
    ("given", "condition"),
    [
        ("b <= 2*a", "values_period == a + c"),
        (None, "values_preperiod == 0"),
        ("c % 2 == 0", "values_preperiod <= 2*values_period"),
        (None, "9*values_preperiod < c**2"),
    ],
)
def test_cells_that_are_tried_together_fare_as_they_do_alone(given, condition):
    statement, cases = Statement(Sets(None), *read(given, condition)), cases_of(theorem("values"))
    lengths = statement.lengths(cases)
    derived = cases.derived(lengths, Follower(statement, cases))
    assert derived == cases.derived(lengths, statement.follows)
    assert 0 < len(derived) < cases.count
    for cell in (cell for cell in cases.cells(*lengths) if cell.place in derived):
        for moves in map(tuple, NARROW[contains(cell.points, NARROW)].tolist()):
            assert python(f"not ({given or True}) or {condition}", **described(moves)), moves


def test_a_statement_on_outcomes_is_carried_to_many_cases(tmp_path, monkeypatch):
    monkeypatch.setattr(all_sets, "_FEW_CASES", 25)
    monkeypatch.setattr(frame, "_MOST_CASES", 25)
    theorems = {f"{sequence}.json": theorem(sequence) for sequence in ("values", "outcome")}
    for name, one in theorems.items():
        (tmp_path / name).write_text(one.certificate.text())
    found = on_all_sets(
        "mined-0123456789ab", *read("size == 3", "outcome_period == values_period"), theorems, {}
    )
    [part] = found.proved_on
    assert 5 < part["derived"] <= part["cases"]
    (tmp_path / "proof.json").write_text(found.theorem.certificate.text())
    assert nimatlas.verify(tmp_path / "proof.json").accepted
    assert "checker" in argument(found.theorem.certificate, "", tmp_path).missing
    with pytest.raises(NotExportable):
        export(found.theorem.certificate, tmp_path)
    [special] = ward.findings({"values.json": theorem("values")})
    assert "holds on all" in special.statement
    assert "is a sum" in argument(special.certificate, "ward", tmp_path).model_dump_json()


def is_proved(claim, moves):
    """By reading each condition with Python's own `eval`."""
    a, b, c = moves
    if claim.game == "a,b,c":
        points = [{"a": a, "b": b, "c": c}]
    elif claim.game == "a,2a,c":
        points = [{"a": a, "c": c}] * (b == 2 * a)
    else:
        points = [{"n": n} for n in moves if sorted([3, 5, n]) == list(moves)]
    allowed = (at for at in points if python(claim.given or "True", **at))
    return any(eval(compiled(case.when), dict(at)) for at in allowed for case in claim.cases)


compiled = cache(partial(compile, filename="when", mode="eval"))


def test_the_sets_in_proved_cases_are_counted():
    line, pair = (nimatlas.solve(game, sequence="values").certificate for game in ("a,2a,c", "3,5,n"))
    claims = [theorem("values").certificate, line, pair]
    inside = [{moves for moves in SETS if is_proved(claim, moves)} for claim in claims]
    covered = set().union(*inside)
    multiples = {tuple(d * s for s in moves) for moves in covered for d in range(2, 9)} & set(SETS)
    claim = coverage.finding([line, claims[0]], [pair], largest=24).claim
    assert (claim["sets"], claim["covered"]) == (len(SETS), len(covered))
    assert claim["scaled"] == len(multiples - covered) > 0
    assert [(row["game"], row["covers"], row["adds"]) for row in claim["theorems"]] == [
        ("a,b,c", len(inside[0]), len(inside[0])),
        ("a,2a,c", len(inside[1]), len(inside[1] - inside[0])),
        (None, len(inside[2]), len(inside[2] - inside[1] - inside[0])),
    ]


def test_each_part_of_a_theorem_is_read_in_its_own_coordinates(tmp_path):
    whole = check(load(Path(__file__).parents[3] / "fuzz/seeds/regions-parts.json"))
    (tmp_path / "parts.json").write_text((claim := whole.certificate).text())
    values, places = coverage.proved_members(claim, 60)
    points = [{"a": a, "c": c} for a in range(1, 13) for c in range(61) if python(claim.given, a=a, c=c)]
    assert sorted(values.tolist()) == [list(at.values()) for at in points]
    assert all(
        python(claim.cases[k].when, a=a, c=c) for (a, c), k in zip(values.tolist(), places, strict=True)
    )
    statement, cases = Statement(Sets(None), *read(None, "values_period <= 5*a")), cases_of(whole)
    derived = cases.derived(statement.lengths(cases), Follower(statement, cases))
    periods = [described((a, 4 * a, c))["values_period"] <= 5 * a for a, c in values.tolist()]
    assert set(derived) == set(places.tolist()) - set(places[~np.array(periods)].tolist()) != set()
    far = on_all_sets(
        "mined-0123456789ab", *read("c > 5*a", "values_period < 6*a + 3"), {"parts.json": whole}, {}
    )
    assert described(moves := far.counterexample.moves)["values_period"] >= 6 * moves[0] + 3
    [special] = ward.findings({"parts.json": whole})
    assert "holds on all" in special.statement and argument(special.certificate, "ward", tmp_path).sections
