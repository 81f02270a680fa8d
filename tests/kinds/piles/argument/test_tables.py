"""The checker of strategy tables, against false tables and brute force; and the tidying of formulas."""

from contextlib import nullcontext
from itertools import product

import pytest
from hypothesis import given, settings

from nimatlas.algebra.numerations import NUMERATIONS
from nimatlas.algebra.verdict import Rejected
from nimatlas.claims.arguments import Row
from nimatlas.kinds.piles.argument.solutions import condition, rows_for
from nimatlas.kinds.piles.argument.tables.tidying import negated, read, text_of, tidy, tidy_condition
from nimatlas.kinds.piles.claims.certificate import PileCertificate
from nimatlas.kinds.piles.claims.parameters import Case, Unit
from nimatlas.kinds.piles.prove.strategy.checker import Task, check
from nimatlas.kinds.piles.prove.strategy.logic import Logic
from nimatlas.kinds.piles.rules.names import canonical_game
from nimatlas.kinds.piles.rules.text import read_rules
from oracles.formulas import conditions, linear_terms
from oracles.parameters import brute_member
from oracles.piles import Brute
from oracles.strategies import faults, run

CHOMP = ["a == b: a, b - 1", "a > b + 1: b + 1, b"]
NIM = ["(b ^ c) < a: b ^ c, b, c", "(a ^ c) < b: a, a ^ c, c", "(a ^ b) < c: a, b, a ^ b"]
MISERE = ["a > b >= 2: b, b", "b > a >= 2: a, a", "a >= 1 >= b: 1 - b, b", "b >= 1 >= a: a, 1 - a"]


def table(lines):
    return [Row(when=when, to=tuple(to.split(", "))) for when, to in (line.split(": ") for line in lines)]


@pytest.mark.parametrize(
    ("name", "losing", "misere", "lines", "fault"),
    [
        ("two-row-chomp", "a == b + 1", False, CHOMP, None),
        ("two-row-chomp", "a == b + 1", False, CHOMP[:1], "no row applies"),
        ("two-row-chomp", "a == b + 1", False, ["a == b: a + 1, b", CHOMP[1]], "row 1 is no move"),
        ("two-row-chomp", "a == b + 1", False, [CHOMP[0], "True: 1, 0"], "row 2 is no move"),
        ("two-row-chomp", "a == b + 1", False, [CHOMP[0], "True: a - 1, b"], "row 2 misses"),
        ("two-row-chomp", "a == b + 1", False, ["a == 7: a - 1, b", *CHOMP], "row 1 is no move"),
        ("nim", "a ^ b ^ c == 0", False, NIM, None),
        ("nim", "a ^ b ^ c == 0", False, NIM[:2], "no row applies"),
        ("nim", "a ^ b ^ c == 0", False, ["True: b ^ c, b, c"], "row 1 is no move"),
        ("nim", "a ^ b ^ c == 0", False, ["(b | c) < a: b | c, b, c", *NIM], "row 1 misses"),
        ("nim", "a + b == 1 or a == b >= 2", True, MISERE, None),
        ("nim", "a + b == 1 or a == b >= 2", True, [*MISERE[:3], "True: a, 1 - a"], "row 4 is no move"),
    ],
)
def test_the_checker_and_brute_force_agree_on_each_table(name, losing, misere, lines, fault):
    rows = table(lines)
    game = canonical_game(name, len(rows[0].to))
    task = Task.of_outcomes(game, Logic(game), condition(game, losing), misere)
    assert bool(faults(Brute(game.text, misere), rows, 24 // game.piles - 2)) == bool(fault)
    if fault:
        with pytest.raises(Rejected, match=fault):
            check(task, rows)
    else:
        check(task, rows)


def test_a_table_that_fails_only_far_out_is_rejected():
    game = canonical_game("two-row-chomp", 2)
    task = Task.of_outcomes(game, Logic(game), condition(game, "a == b + 1"), False)
    with pytest.raises(Rejected, match="no row applies at a = 1000000, b = 1000000"):
        check(task, table(["a == b != 10**6: a, b - 1", CHOMP[1]]))
    with pytest.raises(Rejected, match="a formula for each pile"):
        check(task, table(["a == b: a"]))


@pytest.mark.parametrize(("to", "is_right"), [("a - a % (m + 1)", True), ("a - 1", False), ("0", False)])
def test_a_table_is_checked_for_all_values_of_a_parameter(to, is_right):
    game, rows = canonical_game("bounded-nim(m)", 1), [Row(when="True", to=(to,))]
    logic = Logic(game, cases=[Case(units=(Unit(letters="a", unit="m + 1"),))])
    task = Task.of_outcomes(game, logic, condition(game, "a % (m + 1) == 0"), False)
    assert (not any(faults(brute_member(game.text, {"m": m}), rows, 15, m=m) for m in (1, 2, 5))) == is_right
    if is_right:
        check(task, rows)
    else:
        with pytest.raises(Rejected, match="row 1"):
            check(task, rows)


@pytest.mark.parametrize(("to", "is_right"), [("a % m", True), ("0", False), ("a - m", False)])
def test_a_guessed_pick_adds_no_move(to, is_right):
    game, rows = read_rules("a -> a-k*m; for m"), [Row(when="True", to=(to,))]
    logic = Logic(game, cases=[Case(units=(Unit(letters="a", unit="m"),))])
    task = Task.of_outcomes(game, logic, condition(game, "a < m"), False)
    assert (not faults(brute_member(game.text, {"m": 3}), rows, 15, m=3)) == is_right
    with nullcontext() if is_right else pytest.raises(Rejected, match="row 1"):
        check(task, rows)


@pytest.mark.parametrize(("numeration", "d"), [("fibonacci", 5), ("pell", 8)])
def test_a_root_that_is_worked_out_once_has_pythons_value(numeration, d):
    logic, root = Logic(canonical_game("nim", 2), NUMERATIONS[numeration]), f"isqrt({d}*(a - b)**2)"
    for a, b in [(0, 0), (2, 9), (13, 1)]:
        found = logic.example(read(f"g == {root}"), read(f"a == {a} and b == {b}"))
        assert found == {"a": a, "b": b, "g": run(root, "ab", (a, b))}


@pytest.mark.parametrize("losing", ["a >= b", "a == b + 2", "a == b + 1 < 9", "a * b == 2"])
def test_a_false_certificate_has_no_rows(losing):
    claim = PileCertificate(
        game="two-row-chomp", piles=2, convention="normal", ranking=((1, 1),), solution=losing
    )
    assert rows_for(canonical_game("two-row-chomp", 2), claim) is None


@settings(max_examples=30)
@given(linear_terms("ab"), conditions(linear_terms("ab"), bare=True))
def test_tidying_keeps_the_value(number, test):
    plain = tidy_condition(read(test))
    texts = text_of(tidy(read(number))), text_of(plain), text_of(negated(plain))
    for point in product((0, 1, 2, 7, 40), repeat=2):
        truth, (value, same, opposite) = bool(run(test, "ab", point)), (run(x, "ab", point) for x in texts)
        assert (value, bool(same), bool(opposite)) == (run(number, "ab", point), truth, not truth)
