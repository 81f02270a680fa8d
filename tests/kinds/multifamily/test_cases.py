"""Many regions as cases: carved, checked, and with the open members in parts."""

import os
import subprocess
import sys
from functools import cache
from itertools import product

import pytest

import nimatlas
from nimatlas.algebra.verdict import Rejected
from nimatlas.claims.questions import Question
from nimatlas.claims.theorem import certify
from nimatlas.kinds.multifamily.analysis import attack, cases, questions
from nimatlas.kinds.multifamily.analysis.rest import rest_of
from nimatlas.kinds.multifamily.prove import checker
from nimatlas.kinds.multifamily.statement import cases_of
from nimatlas.registry.notation import parse_game
from oracles import subtraction as oracle

pytestmark = pytest.mark.slow


@cache
def carved(game, given=None, sequence="values", convention="normal", steps=200_000):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(cases, "_FEW_MERGED", 0)
        patch.setattr(attack, "_MOST_WITH_FACES", 1)
        return questions.solve(
            parse_game(game), Question(sequence=sequence, given=given, convention=convention), steps
        )


def partial():
    return carved("a,b,c", "c <= 4*a", steps=25_000)


def small_members(game, given, largest=20):
    family = parse_game(game)
    for values in product(range(1, largest), repeat=len(family.parameters)):
        at = dict(zip(family.parameters, values, strict=True))
        if oracle.python(family.domain, **at) and oracle.python(given or "1", **at):
            yield at, family.member(values).moves


def assert_true(game, given, stated, sequence="values", convention="normal"):
    for at, moves in small_members(game, given):
        [case] = [case for case in stated if oracle.python(case.when, **at)]
        if case.period:
            claimed = oracle.python(case.preperiod, **at), oracle.python(case.period, **at)
            assert claimed == oracle.periodicity(moves, sequence, convention == "misere"), at


@pytest.mark.parametrize(
    "asked",
    [
        ("a,b", None, "values", "normal"),
        ("a,2a,c", None, "outcome", "misere"),
        ("a,a+1,c", "a % 6 == 3 or c // 2 > a", "values", "normal"),
        ("a,2a,c", "(a + c) % 2 == 0", "values", "normal"),
    ],
)
def test_carved_cases_are_true_and_leave_nothing_out(asked):
    solution = carved(*asked)
    assert solution.status == "proved" and "far from it" in solution.tested
    assert_true(*asked[:2], solution.cases, *asked[2:])


def test_the_attack_finds_a_wrong_formula(monkeypatch):
    monkeypatch.setattr(attack, "_MOST_WITH_FACES", 1)
    claim = carved("a,b").certificate
    wrong = claim.cases[0].model_copy(update={"period": "a + b + (b > 3*a)"})
    claim = claim.model_copy(update={"cases": (wrong, *claim.cases[1:])})
    with pytest.raises(Rejected, match="contradicts"):
        attack.attack_cases(checker.game_of(claim), checker.partition_of(claim).members, claim, [None] * 2)


def with_rest():
    claim = partial().certificate
    longest = sum(len(case.when) for case in claim.cases) // 2
    return claim.model_copy(update={"rest": tuple(rest_of(claim, longest))})


def test_the_open_members_can_be_told_in_parts():
    claim, family = with_rest(), parse_game("a,b,c")
    assert len(claim.rest) > 2 and not partial().certificate.rest
    stated = cases_of(certify(family, claim, checker.check), claim.given, family.domain)
    assert_true("a,b,c", claim.given, stated)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda rest: rest[1:], "no case holds"),
        (lambda rest: (*rest, rest[0]), "two cases hold"),
        (lambda rest: tuple(part.model_copy(update={"outside": ()}) for part in rest), "called open"),
        (lambda rest: (rest[0].model_copy(update={"outside": (-1,)}), *rest[1:]), "no such case"),
    ],
)
def test_a_wrong_rest_is_rejected(change, reason):
    claim = with_rest()
    with pytest.raises(Rejected, match=reason):
        checker.check(checker.game_of(claim), claim.model_copy(update={"rest": change(claim.rest)}))


def test_the_cases_depend_on_no_hash_seed_and_no_earlier_work():
    asked = ("a,b", "a % 4 in (1, 2) or b % 3 == 0")
    script = (
        f"import nimatlas; print(nimatlas.solve({asked[0]!r}, given={asked[1]!r}).certificate.text(), end='')"
    )
    seeded = {**os.environ, "PYTHONHASHSEED": "7"}
    fresh = subprocess.run(
        [sys.executable, "-c", script], env=seeded, capture_output=True, text=True, check=True
    )
    carved("a,b")
    assert [nimatlas.solve(asked[0], given=asked[1]).certificate.text() for _ in range(2)] == [
        fresh.stdout
    ] * 2
