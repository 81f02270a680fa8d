import json
import random
from functools import cache
from itertools import product

import numpy as np
import pytest
from processes import command

import nimatlas
from nimatlas.claims.questions import Question
from nimatlas.errors import InputError
from nimatlas.kinds.multifamily.analysis import questions as multifamily
from nimatlas.kinds.multifamily.analysis.members import small_parameters, views_of
from nimatlas.registry.notation import parse_game
from oracles import subtraction as oracle

pytestmark = pytest.mark.slow

ZHANG = "a >= 3 and a % 2 == 1 and c % 2 == 1 and c > (a-1)*(2*a+1)"


@cache
def solved(game, given=None, sequence="values", misere=False):
    return nimatlas.solve(game, given=given, sequence=sequence, misere=misere)


def members(game, given, largest):
    """By trying every small value of the parameters, with Python's own `eval`."""
    family = parse_game(game)
    for values in product(range(-2, largest + 1), repeat=len(family.parameters)):
        at, moves = dict(zip(family.parameters, values, strict=True)), family.member(values).moves
        if moves[-1] <= largest and oracle.python(family.domain, **at) and oracle.python(given or "1", **at):
            yield at, moves


def lengths(solution, at):
    [case] = [case for case in solution.cases if oracle.python(case.when, **at)]
    return case.period and (oracle.python(case.preperiod, **at), oracle.python(case.period, **at))


def assert_true_of_small_members(solution, given, largest):
    """Returns how many of them are proved, and how many there are."""
    stated = [(lengths(solution, at), moves) for at, moves in members(solution.game, given, largest)]
    misere = solution.convention == "misere"
    for claimed, moves in stated:
        assert not claimed or claimed == oracle.periodicity(moves, solution.sequence, misere), moves
    return sum(bool(claimed) for claimed, _ in stated), len(stated)


def two_moves(a, b):
    return 2 * a if b % (2 * a) == a else a + b


def doubled(a, c):
    r = c % (3 * a)
    return 3 * a // 2 if 2 * r == a else 3 * a if a < 2 * r <= 4 * a else a + c


def neighbours(a, c):
    r = c % (2 * a + 1)
    return a + 1 + c if 0 < r < a else 2 * a + 1 if r in (a, a + 1) else a + c


@pytest.mark.parametrize(
    ("game", "given", "cases", "known"),
    [
        ("a,b", None, 2, two_moves),
        ("a,2a,c", None, 3, doubled),
        ("a,a+1,c", None, 3, neighbours),
        ("a,b,c", "c <= 2*a", 1, lambda a, b, c: a + c),
    ],
)
def test_published_periods_come_out_in_as_few_cases(game, given, cases, known):
    solution, chance = solved(game, given), random.Random(0)
    assert (solution.status, len(solution.cases), solution.share) == ("proved", cases, None)
    proved, count = assert_true_of_small_members(solution, given, 22)
    assert proved == count > 80
    family, tried = parse_game(game), 0
    while tried < 100:
        scale = 10 ** chance.randint(1, 12)
        at = {name: chance.randint(1, chance.choice((scale, scale, 10**12))) for name in family.parameters}
        if oracle.python(solution.domain, **at):
            assert lengths(solution, at)[1] == known(**at)
            tried += 1


def test_one_b_c_is_complete_in_few_cases():
    solution = solved("1,b,c")
    assert solution.status == "proved" and len(solution.cases) <= 12
    assert assert_true_of_small_members(solution, None, 45) == (946, 946)


def test_zhangs_conjecture_is_proved():
    solution = solved("a,2a+1,3a,c", ZHANG)
    [case] = solution.cases
    assert (solution.status, case.period) == ("proved", "2")
    for a, c in ((3, 15), (5, 45), (101, 10**9 + 1)):
        assert lengths(solution, {"a": a, "c": c}) == (c + 2 * a * a - 4 * a - 1, 2)
    proved, count = assert_true_of_small_members(solution, ZHANG, 100)
    assert proved == count > 50


@pytest.mark.parametrize(
    ("game", "given", "sequence", "misere"),
    [
        ("a,2a,c", None, "outcome", True),
        ("a,3a,c", None, "outcome", False),
        ("p,p+q", None, "values", False),
        ("a+2,2b", "b % 3 != 1", "outcome", True),
        ("a,a+b", "b // 2 > a", "outcome", False),
        ("a,a+1,c", "a % 6 == 3 or c // 2 > a", "values", False),
        ("3a,2b", "a % 4 == b % 4 or b % 2 != 1", "outcome", False),
        ("a,2a,3a,c", "c % (4*a) < a or c % 2 == 0", "values", False),
    ],
)
def test_other_families_agree_with_brute_force(game, given, sequence, misere):
    solution = solved(game, given, sequence, misere)
    assert solution.status == "proved"
    proved, count = assert_true_of_small_members(solution, given, 30)
    assert proved == count > 30


@pytest.mark.parametrize("given", ["(a + c) % 2 == 0 and a % 3 == c % 3", "c % 20 == 7", "c // 3 > a"])
def test_a_narrower_question_takes_no_more_words(given):
    solution = solved("a,2a,c", given)
    proved, count = assert_true_of_small_members(solution, given, 40)
    assert solution.status == "proved" and proved == count > 10
    assert len(solution.certificate.words) <= len(solved("a,2a,c").certificate.words)


def test_what_is_left_is_one_open_case_with_the_share():
    family, given = parse_game("a,b,c"), "c <= 4*a and a <= 9"
    solution = multifamily.solve(family, Question(sequence="values", given=given), steps=12_000)
    *proved, rest = solution.cases
    assert (solution.status, rest.status, rest.period) == ("open", "open", None)
    assert {case.status for case in proved} == {"proved"} and "budget" in solution.reason
    share = solution.share
    assert assert_true_of_small_members(solution, given, 36) == (share.covered, share.members)
    assert 0 < share.covered < share.members and "cover" in str(solution)


def test_a_certificate_says_what_was_printed(tmp_path):
    file = tmp_path / "proof.json"
    answer = json.loads(command("solve", "{A, 2A, C}", "--json", "--certificate", file).stdout)
    assert (answer["kind"], answer["game"], answer["sequence"]) == ("family", "a,2a,c", "outcome")
    assert nimatlas.verify(file).accepted == (solved("a,2a,c", None, "outcome").findings[0].statement,)


@pytest.mark.parametrize(
    ("game", "given"), [("a,b-a", None), ("a,a+1,c", "c % (2*a+1) > 2"), ("a,2a+1,3a,c", ZHANG)]
)
def test_small_members_are_those_that_a_plain_search_finds(game, given):
    family = parse_game(game)
    found = small_parameters(family, views_of(family, given)[0], 20)
    plain = [tuple(at.values()) for at, moves in members(game, given, 40) if moves[-1] <= 20]
    assert plain and np.array_equal(found, plain)


@pytest.mark.parametrize(
    ("game", "given", "cause"),
    [
        ("a,b,c,d", None, "3 parameters"),
        ("a,b,a*b", None, "product"),
        ("a,b,ab", None, "product"),
        ("a,b(a+1)", None, "product"),
        ("a..b", None, "one parameter"),
        ("a+b,a+b+1", None, "do not determine"),
        ("2a,a,c", None, "increasing order"),
        ("a,b,c", "c < a", "No member"),
        ("a,b", "b // 2 > b", "No member"),
        ("a,b,c", "gcd(a, b) == 1", "cannot be decided"),
        ("a,b,c", "c < a*b", "cannot be decided"),
        ("a,b,c", "b % (3*a) == a", "one sum of two moves"),
        ("a,b,c", "b % (2*a) == 3*a", "No member"),
        ("a,b", "a < 10**30", "past the limit"),
        ("a,b", "n > 3", "may use only"),
    ],
)
def test_what_cannot_be_done_is_refused_with_its_cause(game, given, cause):
    with pytest.raises(InputError, match=cause):
        nimatlas.solve(game, given=given)


@pytest.mark.parametrize(
    ("game", "given"), [("a,b,c", "b % (2*a) == a"), ("a,b,a+b", "b % (2*a) == a"), ("a,b,a+b", "b % a == 0")]
)
def test_a_condition_may_divide_by_a_parameter(game, given):
    proved, listed = assert_true_of_small_members(solution := solved(game, given), given, 20)
    assert solution.status == "proved" and proved == listed > 10


def test_a_search_under_a_chosen_divisor_may_stay_open():
    given = "c % (a + b) in (a, b)"
    solution = multifamily.solve(parse_game("a,b,c"), Question(sequence="values", given=given), 8000)
    proved, listed = assert_true_of_small_members(solution, given, 20)
    assert solution.status == "open" and proved < listed


def test_check_table_and_plot_take_several_parameters(tmp_path):
    refuted = nimatlas.check("a,b", "x % (a + b) < a")
    assert refuted.counterexample == {"a": 1, "b": 3, "x": 2}
    assert nimatlas.check("a,b", "x % (a + b) < a", given="b <= 2*a and b < 15").status == "proved"
    rows = nimatlas.table("a,2a,c", 9).to_dicts()
    assert [row["game"] for row in rows[:3]] == ["1,2,3", "1,2,4", "1,2,5"] and len(rows) == 16
    for row in rows:
        moves = (row["a"], 2 * row["a"], row["c"])
        assert (row["values_preperiod"], row["values_period"]) == oracle.periodicity(moves, "values")
    assert nimatlas.plot("a,a+1,c", tmp_path / "line.png").stat().st_size > 5000


def test_a_formula_that_fails_only_on_large_members_is_refuted_with_a_small_one():
    found = nimatlas.check("a,b", "x % (a + b) < a and (a < 300 or x > 0)", given="b <= 2*a")
    assert found.counterexample == {"a": 300, "b": 301, "x": 0}
