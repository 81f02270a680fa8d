"""Positions of games whose moves are too large for a table, against the plain solver and the textbook."""

import random

import pytest

import nimatlas
from nimatlas.algebra.verdict import Budget, NotProved
from nimatlas.errors import InputError, TooLarge
from nimatlas.kinds.multifamily.analysis import large, radices
from nimatlas.kinds.multifamily.prove.traces.member import MemberTable
from nimatlas.kinds.subtraction.rules import Subtraction
from nimatlas.progress import silent
from oracles import subtraction as oracle

SHAPES = {
    "two": [(2, 30), (40, 900)],
    "alike": [(20, 90)] * 3,
    "four": [(10, 50)] * 4,
    "c far": [(8, 25), (8, 25), (300, 700)],
    "b far": [(4, 9), (150, 400), (150, 400)],
    "small a": [(1, 4), (20, 40), (300, 700)],
    "three sizes": [(4, 6), (40, 60), (400, 700)],
}


def digits(chance, count):
    return chance.randrange(10 ** (count - 1), 10**count)


def plain(moves, sequence, misere=False):
    """The symbol of any heap."""
    start, period = oracle.periodicity(moves, sequence, misere)
    table = oracle.symbols(moves, start + period, sequence, misere)
    return lambda heap: table[min(heap, start + (heap - start) % period)]


@pytest.mark.slow
@pytest.mark.parametrize("shape", SHAPES)
def test_each_shape_has_the_plain_solvers_symbols(shape, monkeypatch):
    monkeypatch.setattr(radices, "_LARGEST_GRAIN", 7)  # so that small moves get digits, as huge ones do
    chance, answered = random.Random(shape), 0
    for sequence, misere in [("values", False), ("outcome", True), ("outcome", False)]:
        factor = chance.choice([1, 1, 2])
        moves = tuple(sorted({factor * chance.randrange(*ends) for ends in SHAPES[shape]}))
        symbols = large.LargeSymbols(
            Subtraction(moves), len(moves) if sequence == "values" else 1, misere, silent
        )
        heaps = [10**30 + 1, *range(0, 3 * moves[-1], 7), *(digits(chance, k) for k in range(1, 60))]
        if symbols.reaches(heaps[0]):
            assert [symbols[heap] for heap in heaps] == list(map(plain(moves, sequence, misere), heaps)), (
                moves
            )
            answered += 1
    assert answered >= 2


@pytest.mark.slow
def test_a_period_is_kept_only_if_the_solver_has_it():
    moves, verdicts = (3, 16, 40), set()
    start, least = oracle.periodicity(moves, "values")
    for units in ([1], [6, 1], [19, 6, 1], [43, 2]):
        for period in range(1, 2 * least + 1):
            table = MemberTable(moves, units, 3, Budget())
            table.grow(40 + period + 3 * period % 170)
            if holds := table.try_period(period):
                assert period % least == 0 and table.repeats.preperiod >= start
            verdicts.add(holds)
    assert verdicts == {True, False}


def test_a_table_gives_no_symbol_past_its_end():
    table = MemberTable((30, 47, 111), [1], 3, Budget())
    table.grow(50)
    with pytest.raises(NotProved):
        table.symbol(table.reach)


def test_two_huge_moves_follow_the_textbook():
    chance = random.Random(0)
    for size in (100, 101, 150):
        a, b = sorted([digits(chance, 100), digits(chance, size)])
        for x in (digits(chance, 90), b, digits(chance, 300), 10**9 * (a + b) - 1):
            advice = nimatlas.move(f"{a},{b}:{x}")

            def is_p(x, a=a, b=b):
                return x % (a + b) < b and x % (a + b) // a % 2 == 0

            assert (advice.kind, advice.outcome) == ("subtraction", "P" if is_p(x) else "N")
            wins = [f"take {move} from the heap of {x}" for move in (a, b) if move <= x and is_p(x - move)]
            assert [good.say for good in advice.winning_moves] == wins


@pytest.mark.parametrize("sizes", [(100, 100, 100), (100, 100, 160), (50, 100, 100), (1, 100, 200)])
def test_huge_members_obey_the_recurrence(sizes):
    chance = random.Random(3)
    moves = tuple(sorted(digits(chance, size) for size in sizes))
    symbols = large.LargeSymbols(Subtraction(moves), 3, False, silent)
    for heap in [*(digits(chance, k) for k in range(1, 500, 5)), *(k * moves[-1] for k in range(40))]:
        reached = {symbols[heap - move] for move in moves if move <= heap}
        assert symbols[heap] == min(set(range(4)) - reached)


@pytest.mark.slow
def test_a_rotation_is_read_off_its_theorem():
    source = large._by_phases((37, 233, 270), 3)
    heaps = [*range(0, 30_000, 13), 10**40]
    assert list(map(source.symbol, heaps)) == list(map(plain((37, 233, 270), "values"), heaps))
    a, b = 10**100, 2 * 10**100 + 1
    assert "rotate" in nimatlas.move(f"{a},{b},{a + b}:{10**250}").why


def test_a_scaled_game_plays_as_the_small_one_in_sums_and_under_misere():
    unit = 10**100
    for heap in range(20):
        for others, misere in (([], True), (["nim:2", "1,2:4"], False)):
            small = nimatlas.move(f"2,5,7:{heap}", *others, misere=misere)
            huge = nimatlas.move(
                f"{2 * unit},{5 * unit},{7 * unit}:{heap * unit + 9}", *others, misere=misere
            )
            assert (huge.outcome, len(huge.winning_moves)) == (small.outcome, len(small.winning_moves))


def test_what_no_theorem_reaches_is_refused(monkeypatch):
    monkeypatch.setattr(large, "STEPS", 3000)
    monkeypatch.setattr(large, "_GLANCE", 1000)
    monkeypatch.setattr(large, "_OPTIONAL", 1000)
    chance = random.Random(1)
    game = ",".join(str(digits(chance, size)) for size in (20, 40, 60, 80, 100))
    with pytest.raises(TooLarge, match="No theorem was found for the outcomes"):
        nimatlas.move(f"{game}:{10**300}")
    assert nimatlas.move(f"{game}:{10**19 - 1}").outcome == "P"


@pytest.mark.parametrize(
    ("call", "text", "cause"),
    [
        (nimatlas.move, f"2,{10**1000}:5", "at most 1,000 digits"),
        (nimatlas.move, f"1,2,3,4,5,6,7,8,{10**20}:5", "may have 8 moves"),
        (nimatlas.move, f"1..{10**20}:5", "past the limit"),
        (nimatlas.solve, f"2,{10**20}", "past the limit"),
    ],
    ids=["digits", "moves", "range", "solve"],
)
def test_the_limits_are_named(call, text, cause):
    with pytest.raises(InputError, match=cause):
        call(text)
