"""The proofs to read for one subtraction game, and the checker of their strategies."""

import random

import pytest

import nimatlas
from nimatlas.algebra.verdict import NotProved, Rejected, Undecided
from nimatlas.claims.arguments import Row
from nimatlas.claims.proofs.text import argument_text
from nimatlas.claims.terms import Periodicity
from nimatlas.kinds.subtraction.prove.strategy import check_strategy
from nimatlas.registry.arguments import argument
from nimatlas.registry.notation import parse_game
from oracles.referee import Referee, strategy_errors
from oracles.subtraction import periodicity


def rows(*pairs):
    return [Row(when=when, to=(to,)) for when, to in pairs]


def refereed(game, misere):
    certificate, moves = nimatlas.solve(game, misere=misere).certificate, parse_game(game).moves
    for sequence in certificate.patterns:
        written = argument(certificate, sequence)
        referee = Referee(written, moves, sequence, misere, {})
        assert (referee.read(), written.missing) == ([], None)
        assert referee.seen["json"] and referee.seen["word"] and referee.seen["strategy"]


@pytest.mark.parametrize("misere", [False, True])
@pytest.mark.parametrize("game", ["1", "2,4,7", "1,50,51", "10,205", "3..9,20", "1..9"])
def test_every_line_is_true(game, misere):
    refereed(game, misere)


@pytest.mark.slow
def test_every_line_is_true_of_random_games():
    chance = random.Random(18)
    for trial in range(60):
        moves = sorted(chance.sample(range(1, 20), chance.randint(2, 4)))
        refereed(",".join(map(str, moves)), trial % 2 == 1)


def test_a_proof_names_its_witnesses():
    text = " ".join(argument_text(argument(nimatlas.solve("2,4,7").certificate, "values")).split())
    assert (
        "The preperiod is no less than 8, since heap 7 has the value 3 and heap 10 has the value 2." in text
    )


def test_a_listed_heap_does_not_cut_a_range_in_two():
    text = " ".join(argument_text(argument(nimatlas.solve("2,4,7").certificate, "outcome")).split())
    assert "Row 2: from x in (2, 3) to 0, 1, which are P in A; from x >= 6 and x % 3 == 2 to x - 2," in text


def test_a_long_table_is_left_to_the_checker():
    written = argument(nimatlas.solve("1,8,31,38,39").certificate, "outcome")
    assert written.strategy is None
    assert "only the checker has seen that each of the first" in written.missing


def test_a_formula_that_does_not_visibly_repeat_is_left_to_the_checker():
    plain, hidden = (nimatlas.check("1,2", text).certificate for text in ("x % 3 == 0", "x == x // 3 * 3"))
    assert argument(plain, "conjecture").missing is None
    assert "the formula repeats" in argument(hidden, "conjecture").missing


@pytest.mark.parametrize(
    ("table", "fault"),
    [
        (rows(("True", "x - 1")), "no move to P at x = 2"),
        (rows(("x % 3 == 1", "x - 1")), "no row applies at x = 2"),
        (rows(("x == 4", "x - 4"), ("True", "x - x % 3")), "no move to P at x = 4"),  # P, but no move
        (rows(("x == 1000", "x - 2"), ("True", "x - x % 3")), "no move to P at x = 1000"),
        (rows(("x < 1000", "x - x % 3")), "no row applies at x = 1000"),
        ([Row(when="True", to=("x - x % 3", "0"))], "more than one heap"),
    ],
)
def test_false_tables_are_rejected(table, fault):
    with pytest.raises(Rejected, match=fault):
        check_strategy((1, 2), False, Periodicity(0, 3), table)


@pytest.mark.parametrize("when", ["x % 1000 == 998", "x // 500 == 1", "2*x == 1996"])
def test_a_row_that_goes_wrong_late_is_not_accepted(when):
    with pytest.raises(Undecided):
        check_strategy((1, 2), False, Periodicity(0, 3), rows((when, "x - 1"), ("True", "x - x % 3")))


def test_the_checker_agrees_with_brute_force():
    chance, verdicts = random.Random(5), set()
    for trial in range(200):
        moves, misere = sorted(chance.sample(range(1, 5), 2)), trial % 2 == 1
        known = Periodicity(*periodicity(moves, "outcome", misere))
        test = f"x % {known.period} in {tuple(chance.sample(range(8), 3))}"
        table = rows((test, f"x - {chance.choice(moves)}"), ("True", f"x - {chance.choice(moves)}"))
        try:
            check_strategy(moves, misere, known, table)
            accepted = True
        except NotProved:
            accepted = False
        assert accepted == (not strategy_errors(table, moves, misere, {}, 60))
        verdicts.add(accepted)
    assert verdicts == {False, True}
