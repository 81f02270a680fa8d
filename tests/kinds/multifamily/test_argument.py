"""The proofs to read in several parameters, and the checker of their strategies."""

from functools import cache
from itertools import product

import pytest

import nimatlas
from nimatlas.algebra.verdict import Rejected, Undecided
from nimatlas.claims.arguments import Row
from nimatlas.claims.proofs.text import argument_text
from nimatlas.kinds.multifamily.prove.strategy import check_strategy
from nimatlas.kinds.multifamily.rules import MultiFamily
from nimatlas.registry.arguments import argument
from oracles.referee import Referee, rows_by_case, strategy_errors, value


@cache
def proved(game, misere=False, sequence="outcome", given=None):
    certificate = nimatlas.solve(game, misere=misere, sequence=sequence, given=given).certificate
    return MultiFamily.read(certificate.game), certificate, argument(certificate, sequence)


@pytest.mark.parametrize(
    "theorem",
    [
        ("a,b", True, "outcome", "b <= 2*a"),
        pytest.param(("a,b", True, "outcome", None), marks=pytest.mark.slow),
        pytest.param(("a,b", False, "values", None), marks=pytest.mark.slow),
        pytest.param(("a,2a,c", False, "values", None), marks=pytest.mark.slow),
    ],
)
def test_every_line_is_true(theorem):
    family, _, written = proved(*theorem)
    assert written.missing is None and written.strategy
    for values in product(range(1, 5), range(2, 18)):
        at = dict(zip(family.parameters, values, strict=True))
        if value(family.domain, at) and value(theorem[3] or "True", at):
            referee = Referee(written, family.member(values).moves, theorem[2], theorem[1], at)
            assert referee.read() == []
            assert all(referee.seen[sort] for sort in ("word", "reach", "strategy", "json", "board"))


@pytest.mark.slow
def test_two_moves_show_their_word_and_two_rows():
    text = " ".join(argument_text(proved("a,b", False, "values")[2]).split())
    assert "[ 0^a 1^a for j = 0, …, q ] 2^(r-a)" in text
    assert "1 y >= a a 2 otherwise b" in text


@pytest.mark.slow
def test_two_moves_have_the_three_cases_of_the_textbook():
    _, certificate, written = proved("a,b", True, "outcome", None)
    assert len(certificate.words) > 3
    assert list(rows_by_case(written)) == ["The case r > a", "The case r < a", "The case r == a"]
    assert " ".join(argument_text(written).split()).count("The preperiod is 0. The cycle starts") == 3


@pytest.mark.parametrize(
    ("given", "when", "fault"),
    [("b <= 2*a", "b < 2*a", "no word holds the member"), ("b <= 3*a", "b <= 3*a", "a heap has no option")],
)
def test_a_word_that_stands_in_must_be_true_and_leave_no_member_out(given, when, fault):
    family, certificate, _ = proved("a,b", False, "outcome", "b <= 2*a")
    word = certificate.words[0].model_copy(update={"when": when})
    table = [Row(when=f"{when} and x % (a + b) < 2*a", to=("x - a",)), Row(when=when, to=("x - b",))]
    with pytest.raises(Rejected, match=fault):
        check_strategy(family, certificate.model_copy(update={"given": given}), table, words=[word])


@pytest.mark.parametrize(
    ("rows", "fault"),
    [
        ([("x % (a + b) < 2*a", "x - a")], Rejected),
        ([("x % (a + b) <= 2*a", "x - a"), ("True", "x - b")], Rejected),
        ([("x % (a + b) < b - 1", "x - a"), ("True", "x - b")], Rejected),
        ([("True", "x - x % (a + b)")], Rejected),
        ([("a == 3", "x - a"), ("x % (a + b) < 2*a", "x - a"), ("True", "x - b")], Rejected),
        ([("x < 2*a", "x - a"), ("True", "x - b")], Undecided),  # right in the first period alone
    ],
)
def test_false_tables_are_not_accepted(rows, fault):
    family, certificate, _ = proved("a,b", False, "outcome", "b <= 2*a")
    table = [Row(when=f"{certificate.words[0].when} and {when}", to=(to,)) for when, to in rows]
    assert strategy_errors(table, (3, 5), False, {"a": 3, "b": 5}, 40)
    with pytest.raises(fault):
        check_strategy(family, certificate, table)
