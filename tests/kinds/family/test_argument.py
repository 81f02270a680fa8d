"""The proofs to read for a family, and the checker of their strategies."""

import random
import re
from functools import cache
from pathlib import Path

import pytest

import nimatlas
from nimatlas.algebra import affine
from nimatlas.algebra.verdict import NotProved, Rejected, Undecided
from nimatlas.argument.heaps import search
from nimatlas.argument.heaps.blocks import ABSENT, is_endless
from nimatlas.argument.heaps.cases import worked_out
from nimatlas.argument.heaps.frames import Frame
from nimatlas.claims.arguments import Row
from nimatlas.claims.proofs.text import argument_text
from nimatlas.kinds.family.argument import parts, writing
from nimatlas.kinds.family.argument.lengths import _longest_run
from nimatlas.kinds.family.argument.sheets import sheet_of
from nimatlas.kinds.family.claims.powers import Loop, Power
from nimatlas.kinds.family.claims.words import ClassWord
from nimatlas.kinds.family.prove.strategy.checker import check_strategy
from nimatlas.kinds.family.rules import Family
from nimatlas.registry.arguments import argument
from nimatlas.registry.certificates import load
from oracles.referee import Referee, rows_by_case, strategy_errors, value
from oracles.subtraction import symbols

SEEDS = Path(__file__).parents[3] / "fuzz" / "seeds"


@cache
def proved(game, misere=False, sequence="outcome", given=None):
    certificate = nimatlas.solve(game, misere=misere, sequence=sequence, given=given).certificate
    return Family.read(certificate.game), certificate, argument(certificate, sequence)


def members(family, written, each):
    """The first few n of every case."""
    whens = [heading.removeprefix("The case ") for heading in rows_by_case(written)]
    ns = range(family.least, 100)
    return sorted({n for when in whens for n in [n for n in ns if value(when, {family.parameter: n})][:each]})


def refereed(game, misere, sequence, given=None, each=2):
    family, _, written = proved(game, misere, sequence, given)
    assert written.missing is None and written.strategy and written.board
    for n in members(family, written, each):
        referee = Referee(written, family.member(n).moves, sequence, misere, {family.parameter: n})
        assert referee.read() == []
        assert all(referee.seen[sort] for sort in ("word", "strategy", "json", "board"))


@pytest.mark.parametrize(
    "theorem",
    [
        ("1,n,n+1", False, "outcome"),
        ("1,r,r+1", True, "outcome"),
        ("1,n,n+1", False, "values"),
        ("1..n", True, "outcome"),
        ("n..2n", False, "outcome"),
        ("i,2i+1,3i+1", False, "outcome"),
        ("2,n", False, "outcome", "n % 3 == 0"),
    ],
)
def test_every_line_is_true(theorem):
    refereed(*theorem)


@pytest.mark.slow
@pytest.mark.parametrize(("misere", "sequence"), [(False, "outcome"), (True, "outcome"), (False, "values")])
@pytest.mark.parametrize("game", ["2,2n+1,3n-2", "n-2,n,2n-1", "1,4,3n-1", "n,2n+1,3n"])
def test_every_line_is_true_with_preperiods_and_loops(game, misere, sequence):
    refereed(game, misere, sequence, each=1)


@pytest.mark.parametrize(
    ("true", "false"),
    [
        ("r - n - 1", "r - n + 1"),
        ("is even at", "is odd at"),
        ("PNN occurs", "PN occurs"),
        ("n//2", "n//2 + 1"),
    ],
)
def test_the_referee_sees_a_false_line(true, false):
    written = proved("1,n,n+1")[2]
    changed = type(written).model_validate_json(written.model_dump_json().replace(true, false))
    assert Referee(changed, (1, 6, 7), "outcome", False, {"n": 6}).read()


def test_a_looped_cycle_is_shown_least_by_its_longest_run():
    written = proved("i,2i+1,3i+1")[2]
    assert "one run of N has the length 3*i + 1" in argument_text(written)
    false = type(written).model_validate_json(written.model_dump_json().replace("length 3*i", "length 2*i"))
    assert Referee(false, (3, 7, 10), "outcome", False, {"i": 3}).read()


@pytest.mark.parametrize(
    "cycle",
    [
        (Power("1", (3, 3, 0, 0)), Power("0", (1, 0, 0, 0))) * 2,  # two runs alike
        (Power("1", (3, 3, 0, 0)), Loop((Power("0", (1, 0, 0, 0)), Power("1", (2, 2, 0, 0))), (1, 1, 0, 0))),
        (
            Power("1", (3, 3, 0, 0)),
            Power("0", (0, 1, 0, 0)),
            Power("1", (1, 0, 0, 0)),
            Power("0", (1, 1, 0, 0)),
        ),
    ],
)
def test_no_run_is_called_the_longest_if_it_may_tie_or_join_another(cycle):
    assert "run of N" not in (_longest_run(cycle, Frame("n", 1, 1), True) or "")


def test_a_condition_replaces_the_least_member():
    assert list(rows_by_case(proved("n,2n", given="n > 5")[2])) == ["The case n > 5"]


@pytest.mark.parametrize(
    ("formula", "is_shown"), [("x % 2 == 0 and x % (2*n) < n", True), ("x % (2*n) < n and x % 2 != 1", False)]
)
def test_a_conjecture_is_the_theorem_s_formula_in_any_order(formula, is_shown):
    certificate = nimatlas.check("1,n,n+1", formula, given="n % 2 == 0").certificate
    assert (argument(certificate, "conjecture").missing is None) == is_shown


def test_cases_beyond_the_budget_are_left_to_the_checker(monkeypatch):
    family, certificate, whole = proved("2,n")
    monkeypatch.setattr(parts, "_SYMBOLS", 12)
    monkeypatch.setattr(parts, "_HEAPS", 0)
    written = writing.write(family, certificate, "outcome")
    cases = [section for section in written.sections if section.heading.startswith("The case n")]
    assert cases[0].sections and not cases[-1].sections
    assert whole.strategy and written.strategy is None and "seen every step, where n" in written.missing
    for n in range(family.least, 20):
        assert Referee(written, family.member(n).moves, "outcome", False, {"n": n}).read() == []


def test_a_search_for_rows_stops_at_its_budget(monkeypatch):
    monkeypatch.setattr(search, "_WORK", 10)
    written = writing.write(*proved("1,n,n+1")[:2], "outcome")
    assert written.strategy is None and "each heap obeys the rule" in written.missing


def test_the_textbook_case_has_three_rows():
    rows = rows_by_case(proved("1,n,n+1")[2])["The case n % 2 == 0"]
    assert sorted(take for _, _, take in rows) == ["1", "n", "n + 1"]


def test_each_shown_row_stands_for_its_own_row_of_the_json():
    written = proved("2,n")[2]
    for case in written.sections:
        for table in (
            block for inner in case.sections for block in inner.blocks if getattr(block, "stands_for", ())
        ):
            for (_, _, take), (place,) in zip(table.rows, table.stands_for, strict=True):
                row = written.strategy[place]
                assert row.when.startswith(case.heading.removeprefix("The case "))
                assert value(row.to[0], {"n": 9, "x": 0}) == -value(take, {"n": 9})


def test_many_cases_are_counted_and_one_is_shown():
    written = proved("2,n")[2]
    cases = [section for section in written.sections if section.sections]
    assert [case.further for case in cases] == [False, *[True] * (len(cases) - 1)]
    assert f"The proof has {len(cases)} cases" in argument_text(written)


@pytest.mark.slow
def test_a_tiling_says_what_only_the_checker_did():
    written = argument(load(SEEDS / "family-tiling.json"), "outcome")
    assert written.strategy is None
    assert "the patches obey the rule" in written.missing
    assert "a wall" in argument_text(written, whole=True)


def test_a_row_that_the_checker_refuses_is_not_shown(monkeypatch):
    family, certificate, _ = proved("1,n,n+1")

    def refuse_odd(family, certificate, rows, whole):
        if any(row.when.startswith("n % 2 == 1") for row in rows):
            raise Undecided("too hard")

    monkeypatch.setattr(writing, "check_strategy", refuse_odd)
    written = writing.write(family, certificate, "outcome")
    assert [len(rows) for rows in rows_by_case(written).values()] == [3, 0]
    assert written.strategy is None and "n % 2 == 1" in written.missing


@pytest.mark.parametrize("in_prefix", [False, True])
def test_loops_with_no_formula_for_their_passes_still_have_true_views(in_prefix):
    """The outcomes of {n}, spelt with a loop within a loop. They need not be the least word for this."""
    period = (Power("0", (1, 1, 0, 0)), Power("1", (1, 1, 0, 0)))
    nested = (Loop((*period, Loop(period, (1, 0, 1, 0))), (2, 1, 0, 0)),)
    word = ClassWord.model_construct(first=1, step=1, prefix=nested * in_prefix, cycle=nested)
    case = worked_out(sheet_of(Family.read("n"), word, True, False))
    assert case.is_whole and not case.rows
    for view in case.sheet.views:
        for point in view.domain.points(2):
            blocks = [block for block in view.row if block.symbols != (ABSENT,) and not is_endless(block.end)]
            lengths = [affine.value(block.end, point) - affine.value(block.start, point) for block in blocks]
            spelt = "".join(
                str(block.symbols[0]) * length for block, length in zip(blocks, lengths, strict=True)
            )
            assert spelt in "".join(map(str, symbols([3], 600)))


def rows(*pairs):
    return [Row(when=when, to=(to,)) for when, to in pairs]


@pytest.mark.parametrize(
    ("table", "fault"),
    [
        (rows(("x % (3*n) < 2*n", "x - n")), "no row applies"),
        (rows(("x % (3*n) <= 2*n", "x - n"), ("True", "x - 2*n")), "no move to P"),
        (
            rows(("x % (3*n) == n + 70", "x - 2*n"), ("x % (3*n) < 2*n", "x - n"), ("True", "x - 2*n")),
            "no move",
        ),
        (rows(("n < 500 and x % (3*n) < 2*n", "x - n"), ("True", "x - 2*n")), "no move to P"),
        (rows(("n % 7 != 3 and x % (3*n) < 2*n", "x - n"), ("n % 7 != 3", "x - 2*n")), "no row applies"),
        (rows(("True", "x - x % (3*n)")), "no move to P"),  # P, but no move
    ],
)
def test_false_tables_are_rejected(table, fault):
    with pytest.raises(Rejected, match=fault):
        check_strategy(*proved("n,2n")[:2], table)


@pytest.mark.parametrize(
    "when", ["x == 1000*n + 1", "x % (3*n + 1) == 77", "x // (3*n) == 9", "x % (3*n) * n == 5"]
)
def test_a_row_that_reads_the_heap_in_another_way_is_not_accepted(when):
    with pytest.raises(Undecided):
        check_strategy(
            *proved("n,2n")[:2], rows((when, "x - 1"), ("x % (3*n) < 2*n", "x - n"), ("True", "x - 2*n"))
        )


def mutant(table, chance):
    """With one number changed by 1, or one row left out."""
    place = chance.randrange(len(table))
    text = f"{table[place].when};{table[place].to[0]}"
    if not (numbers := list(re.finditer(r"(?<!\*\*)\b\d+", text))) or chance.random() < 0.1:
        return table[:place] + table[place + 1 :]
    number = chance.choice(numbers)
    step = chance.choice([1, -1]) if int(number[0]) > 1 else 1
    changed = f"{text[: number.start()]}{int(number[0]) + step}{text[number.end() :]}"
    return (*table[:place], *rows(changed.split(";")), *table[place + 1 :])


@pytest.mark.slow
@pytest.mark.parametrize("theorem", [("2,2n+1,3n-2", True), ("n-2,n,2n-1", False), ("n,2n+1,3n+1", True)])
def test_the_checker_accepts_no_mutant_that_brute_force_refutes(theorem):
    (family, certificate, written), chance, accepted = proved(*theorem), random.Random(3), 0
    for table in [written.strategy, *(mutant(written.strategy, chance) for _ in range(25))]:
        try:
            check_strategy(family, certificate, table)
        except NotProved:
            continue
        accepted += 1
        for n in range(family.least, 17):
            assert strategy_errors(table, family.member(n).moves, theorem[1], {"n": n}, 5 * n * n + 30) == []
    assert 0 < accepted < 18
