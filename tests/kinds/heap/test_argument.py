"""The proofs to read for a heap game, and the checker of their strategies."""

import re
from functools import reduce
from operator import xor

import pytest

import nimatlas
from nimatlas.algebra.verdict import Rejected, Undecided
from nimatlas.claims.arguments import Row
from nimatlas.claims.proofs.text import argument_text
from nimatlas.claims.terms import Periodicity
from nimatlas.kinds.heap.prove.strategy import check_strategy
from nimatlas.registry.arguments import argument
from oracles.heap import game as game_of
from oracles.heap import plain_values
from oracles.referee import rows_by_case, value

GAMES = ["0.77", "0.137", "4.07", "0.3033", "all but 2,3", "all but 1,5,7", "powers of 4"]


def written_for(name, topic):
    return argument(nimatlas.solve(name).certificate, topic)


@pytest.mark.parametrize("name", GAMES)
def test_the_shown_strategy_wins_and_the_witnesses_are_true(name):
    game = game_of(name)
    values, written = plain_values(game, 300), written_for(name, "values")
    (rows,) = rows_by_case(written).values()
    for x in (x for x in range(300) if values[x]):
        _, _, take, leave, why = next(
            row for row in rows if row[1] in ("otherwise", "always") or value(row[1], {"x": x})
        )
        known = {"x": x, "G": values.__getitem__}
        assert value(
            why.replace(" = ", " == ").replace("equal heaps cancel", leave.replace("and", "==")), known
        )
        left = tuple(sorted(filter(None, (value(heap, {"x": x}) for heap in leave.split(" and ")))))
        assert left in game.options(x) and x - sum(left) == value(take, {"x": x})
        assert reduce(xor, (values[heap] for heap in left), 0) == 0
    text = " ".join(argument_text(written).split())
    said = re.findall(r"[Hh]eap (\d+) has the value (\d+)", text) + re.findall(
        r"(?<!- )G\((\d+)\) = (\d+)", text
    )
    for later, heap, gain in re.findall(r"G\((\d+)\) - G\((\d+)\) = (-?\d+)", text):
        assert values[int(later)] - values[int(heap)] == int(gain)
    assert len(said) > 1 and all(values[int(heap)] == int(stated) for heap, stated in said)
    assert [value(written.board.value, {"x": x}) for x in range(300)] == values
    assert written.missing is None and (written.strategy is None) == bool(written.board.rows)


def test_guy_and_smith_with_the_numbers_of_kayles():
    text = " ".join(argument_text(written_for("0.77", "values")).split())
    assert "The table has G(x + 12) = G(x) for 71 <= x < 156." in text
    assert "the values of the first 168 heaps" in text


@pytest.mark.parametrize(("name", "copies"), [("0.77", True), ("4.7", True), ("0.07", False), ("4.3", False)])
def test_copying_is_the_whole_proof_just_where_it_wins_every_heap(name, copies):
    text = argument_text(written_for(name, "outcome"))
    assert ("Two equal heaps are P" in text) == ("G(x)" not in text) == copies
    assert all(plain_values(game_of(name), 100)[1:]) == copies


@pytest.mark.parametrize("name", ["0.7", pytest.param("all but 400", marks=pytest.mark.slow)])
def test_the_json_has_a_strategy_wherever_one_need_not_split(name):
    game, rows = game_of(name), written_for(name, "outcome").strategy
    values = plain_values(game, 450)
    for x in (x for x in range(450) if values[x]):
        left = next(value(row.to[0], {"x": x}) for row in rows if value(row.when, {"x": x}))
        assert not values[left] and (left,) * (left > 0) in game.options(x)


def test_a_game_with_no_move_has_no_empty_table():
    written = written_for("0.0", "outcome")
    assert not any(block.kind == "table" for section in written.sections for block in section.blocks)


@pytest.mark.slow
def test_a_long_table_is_left_to_the_checker():
    assert "the first 93,167 heaps" in written_for("0.127", "values").missing


@pytest.mark.parametrize(
    ("name", "lengths", "rows", "fault"),
    [
        ("0.77", (71, 12), [("True", "x - 1")], Rejected),
        (
            "0.77",
            (71, 12),
            [("x % 2 == 0", "x//2", "x//2"), ("True", "x//2", "x//2")],
            Rejected,
        ),  # takes nothing
        ("0.3", (0, 2), [("x == 901", "x - 2"), ("True", "x - 1")], Rejected),
        ("0.3", (0, 2), [("x // 900 == 1", "x - 2"), ("True", "x - 1")], Undecided),
        ("0.3", (0, 2), [("True", "x - 1 - x // 900")], Undecided),
        ("all but 2,3", (0, 4), [("True", "0")], Rejected),
    ],
)
def test_false_tables_are_not_accepted(name, lengths, rows, fault):
    with pytest.raises(fault):
        check_strategy(game_of(name), Periodicity(*lengths), [Row(when=when, to=to) for when, *to in rows])
