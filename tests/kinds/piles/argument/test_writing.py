"""The proofs to read for pile games. Each table and each reason is tried against brute force."""

import re
from functools import reduce
from itertools import islice, product
from operator import xor

import pytest

import nimatlas
from fuzz.certificates import FOLDER
from nimatlas.algebra.numerations import NUMERATIONS
from nimatlas.claims.arguments import Row
from nimatlas.claims.proofs.text import argument_text
from nimatlas.kinds.piles.argument.parts import arithmetic, reasons
from nimatlas.kinds.piles.argument.parts.mexes import value_task
from nimatlas.kinds.piles.argument.parts.setting import Setting
from nimatlas.kinds.piles.argument.shapes.digits import last_place, moore_move
from nimatlas.kinds.piles.argument.shapes.largest import evening_move
from nimatlas.kinds.piles.argument.solutions import outcome_task
from nimatlas.kinds.piles.argument.tables.tidying import read, text_of
from nimatlas.kinds.piles.claims.certificate import PileCertificate
from nimatlas.kinds.piles.claims.sequences import listed_pairs
from nimatlas.kinds.piles.claims.values import ValueCertificate
from nimatlas.kinds.piles.prove.strategy.conditions import is_legal
from nimatlas.kinds.piles.prove.strategy.logic import Logic
from nimatlas.kinds.piles.rules.names import canonical_game
from nimatlas.registry.arguments import argument
from nimatlas.registry.certificates import load
from nimatlas.registry.checking import game_of
from oracles.parameters import brute_member
from oracles.piles import Brute
from oracles.splitting import Sums
from oracles.strategies import faults, move_by, run

slow = pytest.mark.slow
KNIGHT = "4*a - 3*b in (-2, 1, 4) or (4*a <= 3*b and a % 3 == 0) or (4*a >= 3*b + 7 and b % 2 == 0)"
_WHERE = "only the checker has shown that each row obeys the condition on positions."
OUTCOMES = [
    ("two-row-chomp", 2, "normal", "a == b + 1", 2),
    ("two-row-chomp", 2, "misere", "a + b == 2", 2),
    ("nim", 3, "normal", "a ^ b ^ c == 0", 1),
    ("a,b -> a-2,b-1; a,b -> a-1,b-3", 2, "normal", KNIGHT, 4),
    pytest.param("nim", 3, "misere", "a ^ b ^ c == (1 if max(a, b, c) <= 1 else 0)", 2, marks=slow),
    pytest.param("welter", 3, "normal", "(a + 1) ^ (b + 1) ^ (c + 1) == 0", 1, marks=slow),
    pytest.param("circular-nim(2)", 4, "normal", "a == c and b == d", 1, marks=slow),
]
VALUES = [
    ("yama-nim", "0 if abs(a - b) <= 1 else min(a, b) + 1"),
    ("nim", "a ^ b"),
    pytest.param("delete-nim", "v2((a | b) + 1)", marks=slow),
]


def claimed(name, piles, convention, losing):
    return PileCertificate(
        game=name, piles=piles, convention=convention, ranking=((1,) * piles,), solution=losing
    )


def solved(name, **options):
    finding = nimatlas.solve(name, **options).findings[0]
    return finding.certificate, argument(finding.certificate, "")


def tables(sections, first):
    for section in sections:
        yield from (x for x in section.blocks if x.kind == "table" and x.header[0] == first)
        yield from tables(section.sections, first)


def shown_rows(table):
    """As the reader sees them, with no images."""
    plain = {"always": "True", "otherwise": "True"}
    return [(plain.get(row[1], row[1]), row[2]) for row in table.rows]


def require_sound_example(written, brute):
    [table] = tables(written.sections, "you face")
    for faced, *_, moved, reply in (
        [eval(cell) if cell[0] == "(" else None for cell in row] for row in table.rows
    ):
        assert moved in brute.options(faced)
        assert brute.is_p(moved)
        assert reply in (brute.options(moved) or [None])


def require_sound_reasons(setting, brute, side, is_target):
    """Each move between two cases would meet all the tests of some line, and nothing meets those."""
    game, further = setting.task.game, setting.task.further
    for rule in setting.rules:
        clashes, names = reasons._clashes(setting, rule), game.variables + further + rule.picks
        assert sorted(pair for pairs in clashes.values() for pair in pairs) == list(
            product(range(len(setting.cases)), repeat=2)
        )
        code = {
            test: compile(text_of(test), "", "eval")
            for x in (*(x.tests for x in clashes), *setting.cases)
            for test in x
        }
        kept = {pair: arithmetic.difference(*pair) for x in clashes for pair in product(x.before, x.after)}
        code |= {test: compile(text_of(test), "", "eval") for test in kept.values() if test}
        for point in product(range(side), repeat=len(names)):
            here, rest = point[: game.piles], point[game.piles :]
            truth = {test: run(compiled, names, point) for test, compiled in code.items()}
            assert not any(all(map(truth.get, clash.tests)) for clash in clashes)
            assert all(truth[test] for (old, new), test in kept.items() if test and truth[old] and truth[new])
            to = tuple(run(result.text, names, point) for result in rule.results)
            picked = all(run(f"{pick} >= {int(pick not in 'ij')}", names, point) for pick in rule.picks)
            if (
                brute.legal(here)
                and brute.legal(to)
                and picked
                and run(rule.condition.text if rule.condition else "1", names, point)
            ):
                starts = [all(map(truth.get, case)) for case in setting.cases]
                ends = [all(run(code[test], names, (*to, *rest)) for test in case) for case in setting.cases]
                assert any(starts) == is_target(here, *rest[: len(further)])
                for clash, (i, j) in ((clash, pair) for clash, pairs in clashes.items() for pair in pairs):
                    needed = (*clash.own, *clash.before * starts[i], *clash.after * ends[j])
                    assert all(map(truth.get, needed))


@pytest.mark.parametrize(("name", "piles", "convention", "losing", "most"), OUTCOMES)
def test_outcomes_get_a_whole_proof_that_brute_force_bears_out(name, piles, convention, losing, most):
    claim = claimed(name, piles, convention, losing)
    game, written = game_of(claim), argument(claim, "")
    brute, [table] = Brute(game.text, convention == "misere"), tables(written.sections, "row")
    assert written.missing == (_WHERE if name == "welter" else None)
    assert not faults(brute, written.strategy, {2: 16, 3: 8, 4: 5}[piles])
    assert 1 <= len(table.rows) <= most
    assert sum(table.stands_for, ()) == tuple(range(len(written.strategy)))
    for (when, to), (place, *_) in zip(shown_rows(table), table.stands_for, strict=True):
        assert written.strategy[place] == Row(when=when, to=tuple(re.split(r", (?![^(]*\))", to[1:-1])))
    require_sound_example(written, brute)
    require_sound_reasons(
        Setting(outcome_task(game, claim, losing)), brute, {2: 9, 3: 5, 4: 3}[piles], brute.is_p
    )
    board = written.board
    assert all(bool(run(board.losing, game.variables, x)) == brute.is_p(x) for x in brute.box(4))


def test_chomp_and_nim_have_the_textbooks_rows_and_reasons():
    chomp, nim = (argument(claimed(*case[:4]), "") for case in (OUTCOMES[0], OUTCOMES[2]))
    assert chomp.strategy == (Row(when="a == b", to=("a", "b - 1")), Row(when="a > b + 1", to=("b + 1", "b")))
    assert nim.strategy[0] == Row(when="(b ^ c) < a", to=("b ^ c", "b", "c"))
    said = " ".join(argument_text(nim).split())
    assert "the place of its leading binary digit" in said
    assert "just one term changes, from a to a - k, so the nim-sum changes" in said


@pytest.mark.parametrize(("name", "value"), VALUES)
def test_each_smaller_value_is_reached_by_the_table_that_is_shown(name, value):
    claim = ValueCertificate(game=name, piles=2, ranking=((1, 1),), solution=value, numeration="base-2")
    game, written = game_of(claim), argument(claim, "")
    brute, [table] = Brute(game.text), tables(written.sections, "row")
    assert written.missing is None
    assert not faults(brute, written.strategy, 10)
    for position in brute.box(10):
        for g in range(brute.value(position)):
            orders = ((when, to, order) for when, to in shown_rows(table) for order in (1, -1))
            _, to, order = next(x for x in orders if run(x[0], "abgh", (*position[:: x[2]], g, 2**g)))
            option = run(to, "abgh", (*position[::order], g, 2**g))[::order]
            assert option in brute.options(position)
            assert brute.value(option) == g
    if "v2" not in value:
        setting = Setting(value_task(game, Logic(game), is_legal(game), read(value)))
        require_sound_reasons(setting, brute, 5, lambda position, g: brute.value(position) == g)


def test_the_rules_in_words_win():
    for name, piles, side, move in [
        ("moore(2)", 3, 6, lambda x: moore_move(x, 2)),
        ("greedy-nim", 4, 4, evening_move),
        ("fibonacci-nim", 2, 22, lambda x: (x[0] - (z := last_place(x[0], NUMERATIONS["fibonacci"])), 2 * z)),
    ]:
        brute = Brute(canonical_game(name, piles).text)
        for position in (x for x in brute.box(side) if not brute.is_p(x)):
            assert move(position) in brute.options(position)
            assert brute.is_p(move(position))


@slow
def test_moores_rule_wins_on_more_piles():
    """There a chosen pile may need a 1."""
    for most, piles in product((1, 2, 3), (4, 5)):
        for position in product(range(8), repeat=piles) if piles == 4 else product((1, 2, 4, 7), repeat=5):
            after = moore_move(position, most)
            assert all(sum(x >> k & 1 for x in after) % (most + 1) == 0 for k in range(3))
            assert all(map(int.__le__, after, position))
            assert sum(map(int.__ne__, after, position)) <= most


@slow
@pytest.mark.parametrize(
    ("name", "options", "phrase"),
    [
        ("t,r -> t,r-k; t,r -> t-k,r; t,r -> t-k,r-k", {}, "golden ratio"),
        ("wythoff", {"misere": True}, "put (2, 2) and (0, 1) in place of"),
        ("nim", {"given": "a == b"}, "says the same as the theorem's formula"),
        ("fibonacci-nim", {}, "Zeckendorf"),
        ("a,b -> a-k,k if k <= b", {}, "powers of 2"),
        ("moore(2)", {}, "mend the columns"),
    ],
)
def test_a_proof_follows_the_shape_of_the_theorem(name, options, phrase):
    claim, written = solved(name, **options)
    game = game_of(claim)
    brute = Brute(game.text, "misere" in options)
    assert written.missing is None
    assert phrase in " ".join(argument_text(written).split())
    assert bool(written.strategy) == (claim.formula is not None and "moore" not in name)
    assert not written.strategy or not faults(brute, written.strategy, 24 if game.piles == 2 else 7)
    if "moore" not in name:  # whose options are too many for brute force
        require_sound_example(written, brute)


@slow
@pytest.mark.parametrize("seed", ["piles-mex", "piles-quadratic", None])
def test_rows_about_pairs_win(seed):
    claim = load(FOLDER / f"{seed}.json") if seed else solved("two-two-wythoff")[0]
    written, pairs = argument(claim, ""), list(islice(listed_pairs(claim.pairs), 40))
    brute, [table] = Brute(game_of(claim).text, claim.convention == "misere"), tables(written.sections, "row")
    assert (written.missing is None) == (seed is None)
    for a, b in (
        (a, b) for a, b in brute.box(10) if a <= b and brute.options((a, b)) and not brute.is_p((a, b))
    ):
        options = {tuple(sorted(option)) for option in brute.options((a, b))}
        rows = shown_rows(table)
        if rows[0][1] == "that pair" and options & {*map(eval, re.findall(r"\(.*?\)", rows.pop(0)[0]))}:
            continue
        t = max(t for t, pair in enumerate(pairs) if (pair[0] <= a if claim.pairs.quadratic else a in pair))
        point = "abtA", (a, b, t, pairs[t][0])
        number = next(run(to.removeprefix("pair "), *point) for when, to in rows if run(when, *point))
        assert pairs[number] in options
        assert brute.is_p(pairs[number])


@slow
@pytest.mark.parametrize("sequence", ["outcome", "values"])
def test_a_table_keeps_the_parameters_letter(sequence):
    claim, written = solved("bounded-nim(m)", piles=2, sequence=sequence)
    assert written.missing is None
    for m in (1, 2, 4):
        assert not faults(brute_member(game_of(claim).text, {"m": m}), written.strategy, 12, m=m)


@slow
@pytest.mark.parametrize(
    ("name", "options", "letter"),
    [("a,b -> a-k*m,b; a,b -> a,b-k; for m", {}, "m"), ("all but a", {"sequence": "values"}, "a")],
)
def test_rules_may_multiply_by_a_parameter_or_skip_it(name, options, letter):
    claim, written = solved(name, **options)
    for size in (1, 3):
        assert not faults(
            brute_member(game_of(claim).text, {letter: size}), written.strategy, 12, **{letter: size}
        )


@slow
def test_a_split_is_shown_to_change_the_last_digits():
    claim = load(FOLDER / "splitting-periods.json")
    written, sums = argument(claim, ""), Sums(game_of(claim).text)
    [table], [digits] = tables(written.sections, "row"), tables(written.sections, "heap mod 4")
    listed = {(int(row[0]), int(row[1]), frozenset(eval(row[2])), int(row[3][-1])) for row in digits.rows}
    met = set()
    for heap in range(1, 25):
        for left in (option for option in sums.options(heap) if option[1:]):
            met.add(
                (
                    heap % 4,
                    sums.value(heap) % 4,
                    frozenset(x % 4 for x in left),
                    reduce(xor, map(sums.value, left)) % 4,
                )
            )
        for g in range(sums.value(heap)):
            to = next(to for when, to in shown_rows(table) if run(when, "ag", (heap, g)))
            left = tuple(
                sorted(
                    filter(None, (run(x, "ag", (heap, g)) for x in to.removeprefix("heaps ").split(" and ")))
                )
            )
            assert left in sums.options(heap)
            assert reduce(xor, map(sums.value, left), 0) == g
        assert move_by(written.strategy, "a", (heap,)) == (0,)
    assert listed == met


@slow
def test_rules_that_are_an_octal_game_get_its_proof():
    claim = load(FOLDER / "splitting-code.json")
    written, sums = argument(claim, ""), Sums(claim.game)
    assert "the moves of the octal game 0.77" in " ".join(argument_text(written).split())
    assert [run(written.board.value, "a", (heap,)) for heap in range(30)] == list(map(sums.value, range(30)))


def test_without_a_formula_it_says_what_only_the_checker_has_done():
    claim = load(FOLDER / "piles-automaton.json").model_copy(update={"losing": None, "template": None})
    written = argument(claim, "")
    assert (written.strategy, written.board) == (None, None)
    assert "only the checker has shown that no move joins two P-positions" in written.missing
