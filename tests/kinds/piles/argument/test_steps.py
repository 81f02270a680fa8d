"""The steps that a pile game's proof prints, read back from its text and tried by brute force."""

import re
from itertools import product

import pytest

from fuzz.certificates import FOLDER
from nimatlas.algebra.printing.latex import running
from nimatlas.algebra.verdict import NotProved
from nimatlas.claims.arguments import Paragraph, Row
from nimatlas.claims.proofs.text import argument_text, block_lines
from nimatlas.claims.prose import say
from nimatlas.errors import InputError
from nimatlas.kinds.piles.argument.parts import notation
from nimatlas.kinds.piles.argument.parts.arithmetic import by_cases, kind_of
from nimatlas.kinds.piles.argument.parts.outcomes import Frame, asked_about
from nimatlas.kinds.piles.argument.parts.setting import Setting, unused
from nimatlas.kinds.piles.argument.shapes.digits import column_sums
from nimatlas.kinds.piles.argument.shapes.reach import within_reach
from nimatlas.kinds.piles.argument.tables.lines import symmetry_of
from nimatlas.kinds.piles.argument.tables.tidying import read
from nimatlas.kinds.piles.argument.writing import ending_of
from nimatlas.kinds.piles.claims.certificate import PileCertificate
from nimatlas.kinds.piles.claims.pairs import Pairs
from nimatlas.kinds.piles.claims.parameters import Case, Unit
from nimatlas.kinds.piles.claims.values import ValueCertificate
from nimatlas.kinds.piles.prove.strategy.checker import Task, check
from nimatlas.kinds.piles.prove.strategy.logic import Logic, Reading
from nimatlas.kinds.piles.rules.names import canonical_game
from nimatlas.kinds.piles.rules.text import read_rules
from nimatlas.registry.arguments import argument
from nimatlas.registry.certificates import load
from oracles.piles import Brute
from oracles.strategies import faults, run

slow = pytest.mark.slow
SLOW_NIM = (
    "(a + b + c > 2*max(a, b, c) and (a + b + c) % 4 == 1) "
    "or (min(a, b + c) % 2 == 0 and min(b, a + c) % 2 == 0 and min(c, a + b) % 2 == 0)"
)


def written(name, piles, losing, convention="normal", **more):
    ranking = (tuple(range(1, piles + 1)) if "stair" in name else (1,) * piles,)
    claim = PileCertificate(
        game=name, piles=piles, convention=convention, ranking=ranking, solution=losing, **more
    )
    return argument(claim, "")


def said(proof):
    return " ".join(argument_text(proof).split())


def formulas(text):
    return [piece for kind, piece in text.pieces() if kind == "formula" and piece != "S"]


def parts(text, pattern):
    """The formulas in each group of each match."""
    for match in re.finditer(pattern, text):
        yield [formulas(text.cut(*match.span(k))) for k in range(1, 1 + match.re.groups)]


@pytest.mark.parametrize(
    ("name", "losing", "convention"),
    [
        ("two-row-chomp", "a == b + 1", "normal"),
        ("two-row-chomp", "a + b == 2", "misere"),
        (
            "a,b -> a-i-1,b if i < 2; a,b -> a,b-3",
            "(a % 3 == 0 and b % 6 < 3) or (a % 3 == 1 and b % 6 > 2)",
            "normal",
        ),
        pytest.param("ryuo-nim(3)", "abs(a - b) <= 1 and (a + b) % 3 == 0", "normal", marks=slow),
    ],
)
def test_what_is_said_of_each_row_is_true(name, losing, convention):
    proof = written(name, 2, losing, convention)
    brute = Brute(name if "->" in name else canonical_game(name, 2).text, convention == "misere")
    [table], [lines] = (
        [x for x in proof.sections[1].blocks if x.kind == kind] for kind in ("table", "lines")
    )
    assert proof.missing is None
    assert len(lines.lines) == len(table.rows)
    for row, line, (place, *_) in zip(table.rows, lines.lines, table.stands_for, strict=True):
        allowed = next(parts(line, "allowed if (.*?), which"), [["True"]])[0][0]
        lands = next(parts(line, r"lands .*? (?:if|as) (.*?)(?:, which|\.$)"))[0][0]
        for here in brute.box(9):
            to = run(row[2], "ab", here)
            if run(allowed, "ab", here):
                assert to in brute.options(here)
                assert brute.is_p(to) or not run(lands, "ab", here)
            earlier = next((k for k, x in enumerate(proof.strategy) if run(x.when, "ab", here)), None)
            is_used = earlier == place and not brute.is_p(here)
            for [need], facts in parts(line, r" if (.*?), which (follows from .*?\.|we know|is always so)"):
                holds = all(run(fact, "ab", here) for fact in facts)
                assert holds or not is_used
                assert run(need, "ab", here) or not (is_used or (facts and holds))


@pytest.mark.parametrize(
    "tests",
    [
        ["i < a", "a == b + 1", "i == min(b, i) + 1"],
        ["max(a, b) % 2 == 0", "max(a + 1, b + 1) % 2 == 0"],
        ["abs(a - b) % 2 == 0", "(a + b) % 2 == 1"],
        ["a + b > i", "(a + b + i) % 4 == 1", "min(a + b - 2, i) % 2 == 0", "(a + b) % 2 == 0"],
    ],
)
def test_the_cases_of_a_min_leave_nothing_out_and_each_is_impossible(tests):
    game = canonical_game("nim", 2)
    text = by_cases(Setting(Task.of_outcomes(game, Logic(game), read("a == b"), False)), [*map(read, tests)])
    cases = list(parts(text, r"If (.*?), we would have (.*?), which"))
    assert len(cases) == 2
    for point in product(range(7), repeat=3):
        true = [test for test in tests if run(test, "abi", point)]
        bounds = all(test in true for test in tests if "==" not in test)
        held = [all(run(x, "abi", point) for x in supposed) for supposed, _ in cases]
        assert any(held) or not bounds
        for is_held, (_, then) in zip(held, cases, strict=True):
            assert not any(name in x for x in then for name in ("min", "max", "abs"))
            failed = [x for x in then if not run(x, "abi", point)]
            assert failed
            assert not is_held or len(true) < len(tests)
    assert (
        by_cases(Setting(Task.of_outcomes(game, Logic(game), read("a == b"), False)), [*map(read, tests[1:])])
        is None
    )


@slow
def test_slow_nim_has_a_reason_for_each_two_cases():
    proof = written("slow-nim(2)", 3, SLOW_NIM)
    assert proof.missing == "only the checker has shown that the rows of the table are right."
    assert "we have min(a, b + c) == a, min(b, a + c) == b and min(c, a + b) == c" in said(proof)
    assert "If a + b == c + 1, we would have" in said(proof)


@pytest.mark.parametrize(
    ("tests", "kind"),
    [
        (["a // 2 <= 1", "(a - 2*k) // 2 >= 2"], "by size"),
        (["a in (1, 5)", "a in (2, 3)"], "for each listed value"),
        (["a % 2 == 0", "a % 4 == 1"], "modulo 4"),
    ],
)
def test_a_reason_is_named_after_what_it_uses(tests, kind):
    assert kind_of([*map(read, tests)]) == kind


@pytest.mark.parametrize("limit", ["2*k <= a", "3*k < a + 2", "2*k <= a and k != 2", "k <= a % 4"])
def test_p_positions_that_are_each_out_of_reach_of_the_last(limit):
    game = read_rules(f"a -> a-k if {limit}")
    proof, brute = within_reach(game, Frame(False, ending_of(game, [(1,)])), None), Brute(game.text)
    assert (proof is None) == ("!=" in limit)
    if proof:
        listed = eval(re.search(r"It starts (.*?)\.", said(proof))[1])
        lost = [heap for heap in range(40) if brute.is_p((heap,))][: len(listed)]
        assert lost == [heap for heap in listed if heap < 40]
        step = re.search(r"no move to s, which is (.*?)\. ", said(proof))
        assert step or "%" in limit
        assert not step or [run(step[1], "s", (heap,)) for heap in lost[:-1]] == lost[1:]
        for faced, moved, _ in proof.sections[-1].blocks[1].rows:
            assert (int(moved),) in brute.options((int(faced),))
            assert int(moved) in lost


def test_a_strategy_that_has_no_formula_is_given_in_words():
    proof = written("a -> a-k if 2 * k <= a", 1, "a & (a + 1) == 0")
    assert "which is 2*s + 1. It starts 0, 1, 3, 7, 15" in said(proof)
    assert proof.missing == "only the checker has compared the theorem's formula with S."


@slow
def test_a_remainder_beside_a_nim_sum_gets_a_table_for_each_value():
    value = "(a + b) % 3 + 3*((a // 3) ^ (b // 3))"
    claim = ValueCertificate(
        game="ryuo-nim(3)", piles=2, ranking=((1, 1),), solution=value, numeration="base-2"
    )
    proof, brute = argument(claim, ""), Brute(canonical_game("ryuo-nim(3)", 2).text)
    [table] = (x for x in proof.sections[1].blocks if x.kind == "table")
    assert not faults(brute, proof.strategy, 10)
    for here in brute.box(10):
        for g in range(brute.value(here)):
            rows = ((x[1].replace("otherwise", "1"), x[2], order) for x in table.rows for order in (1, -1))
            _, to, order = next(x for x in rows if run(x[0], "abg", (*here[:: x[2]], g)))
            option = run(to, "abg", (*here[::order], g))[::order]
            assert (option in brute.options(here), brute.value(option)) == (True, g)


def test_a_step_that_a_reader_cannot_check_is_not_printed_as_a_reason():
    proof = written(
        "a -> a-k if 2 * k <= a",
        1,
        "a == 2 or (a >= 5 and popcount((a + 1) // 3) == 1 and a % 3 == 2)",
        "misere",
    )
    assert "impossible" not in said(proof)
    assert "no move joins two P-positions" in proof.missing


@pytest.mark.parametrize(
    ("given", "stated", "is_shown"),
    [("a == b", "c == 0", True), ("c == 1 and a > b", "a == b + 1 and b % 2 == 0", False)],
)
def test_a_comparison_of_formulas_is_shown_or_is_said_to_be_missing(given, stated, is_shown):
    missing, frame = [], Frame(False, None, given=read(given), stated=read(stated))
    asked_about(frame, read("a ^ b ^ c == 0"), "S", missing)
    assert bool(missing) != is_shown


@pytest.mark.parametrize(
    ("stated", "is_shown"), [("a == b == c", True), ("a == b & c", False), ("a + b == 2*c", False)]
)
def test_moores_formula_is_tried_on_each_column(stated, is_shown):
    game = read_rules("a,b,c -> a-r,b,c; a,b,c -> a-r,b-l,c; symmetric")
    proof = column_sums(game, 3, Frame(False, ending_of(game, [(1, 1, 1)]), stated=read(stated)), stated)
    assert ("just those with 0 or 3 ones" in said(proof), proof.missing is None) == (is_shown, is_shown)
    assert "let r be" not in said(proof)


@pytest.mark.parametrize(
    ("name", "piles", "losing"),
    [("nim", 3, "a ^ b == c"), pytest.param("staircase-nim", 5, "a ^ c ^ e == 0", marks=slow)],
)
def test_boutons_argument_is_found_however_the_nim_sum_stands(name, piles, losing):
    proof = written(name, piles, losing)
    assert proof.missing is None
    assert "leading binary digit" in said(proof)
    assert not faults(Brute(canonical_game(name, piles).text), proof.strategy, 8 - piles)


def test_a_symmetry_that_fails_only_far_out_is_not_offered_to_the_reader():
    game = read_rules("a,b -> a-k,b; symmetric")
    near, far = (
        Task.of_outcomes(game, Logic(game), read(x), False) for x in ("a == b", "a == b or a == 5000")
    )
    assert (symmetry_of(near), symmetry_of(far)) == ("symmetric", None)


@pytest.mark.parametrize("to", ["a - 4", "a // 0", "a - v2(a - 1) - 1", "b", "-1"])
def test_a_move_that_is_negative_or_has_no_value_does_not_pass(to):
    game = read_rules("a -> a-k if k % 2 == 1")
    task = Task.of_outcomes(game, Logic(game), read("a % 2 == 0"), False)
    check(task, [Row(when="True", to=("a - 1",))])
    with pytest.raises((NotProved, InputError), match=r"no move|no procedure|zero|\bb\b"):
        check(task, [Row(when="a == 1", to=(to,)), Row(when="True", to=("a - 1",))])


def test_a_point_is_read_where_a_primed_letter_has_no_quotient(monkeypatch):
    logic = Logic(read_rules("a -> a-k if k <= m; for m"), cases=[Case(units=(Unit(letters="a", unit="m"),))])
    reading = Reading(("m", "a", "a'"), (read("m == 2 and a == 3"),), {"a'": read("m")})
    monkeypatch.setattr(logic, "readings", lambda _: [iter([reading])])
    assert logic.example() == {"m": 2, "a": 3, "a'": 0}


def test_the_proofs_own_letters_avoid_those_of_the_rules():
    game = read_rules("d,t -> d-u,t if u <= n; for n")
    assert len({*unused(game, "dtur"), *"dtun"}) == 8
    assert unused(game, "dtur")[3] == "r"


@slow
def test_pairs_get_their_table_whatever_the_piles_are_called():
    rules = "t,u -> t-k,u; t,u -> t-k,u-l if k <= l < 2 * k + 2; symmetric"
    proof = written(rules, 2, None, pairs=Pairs(times=2, step=2, plus=0))
    assert proof.missing is None
    assert not re.search(r"pair [tu]\b", said(proof))


def test_each_sign_is_explained_once_before_it_is_used_and_by_a_true_example():
    for meaning in notation._MEANINGS.values():
        assert run(formulas(meaning)[0].replace(" = ", " == "), "", ())
    for proof in (argument(load(FOLDER / f"{seed}.json"), "") for seed in ("sum-conjecture", "sum-firm")):
        assert said(proof).count("Notation: ") == 1
        assert "is the nim-sum" in proof.sections[0].blocks[0].text
        assert "so makes the last move" not in said(proof)


def test_a_long_formula_stays_on_one_line_and_the_golden_ratio_is_typeset():
    formula = "min(a, b) == (abs(a - b) + isqrt(5*(a - b)**2)) // 2"
    assert block_lines(Paragraph(text=say("{}${}$.", "word " * 10, formula)), 97)[1] == formula + "."
    assert running("t*φ") == r"t \varphi"
