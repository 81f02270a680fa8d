"""Rows with a phase: the guesser, the checker and the proof to read, against the plain solver."""

import json
import random
from dataclasses import replace
from functools import cache
from itertools import groupby, product
from math import gcd

import pytest

import nimatlas
from fuzz.certificates import FOLDER
from nimatlas.algebra.formulas.formula import Formula
from nimatlas.algebra.multivariate import RING, of_row
from nimatlas.algebra.polyhedra import polyhedron
from nimatlas.algebra.rows import value_at
from nimatlas.algebra.verdict import NotProved
from nimatlas.errors import InputError
from nimatlas.kinds.multifamily.analysis.gcd_cases import period_formula
from nimatlas.kinds.multifamily.claims.rotation import Member
from nimatlas.kinds.multifamily.lean.export import export
from nimatlas.kinds.multifamily.prove import gcds
from nimatlas.kinds.multifamily.prove.coordinates import Coordinates
from nimatlas.kinds.multifamily.prove.gcds import basis
from nimatlas.kinds.multifamily.prove.words import Lengths
from nimatlas.kinds.subtraction.solvers.runs import first_runs
from nimatlas.lean.files import NotExportable
from nimatlas.registry.arguments import argument
from nimatlas.registry.certificates import read_certificate
from nimatlas.registry.checking import check
from nimatlas.registry.notation import parse_game
from nimatlas.reporting.exports.latex.theorems import answer_latex
from oracles import subtraction as oracle
from oracles.certificates import require_true
from oracles.mutants import changed, mutants

FLAT = ("a,b,a+b", "2*a < b < 3*a", "outcome", False)
ADDITIVE = ("a,b,a+b", None, "values", False)
SLOW = ("a,b,a+b", "b % a == 1", "outcome", True)
LATE = ("a,b,2a+2b,3a+2b", "2*b <= 3*a", "values", False)  # has a preperiod, and a period in no factors


@cache
def solved(game, given, sequence, misere):
    return nimatlas.solve(game, given=given, sequence=sequence, misere=misere)


def data_of(theorem):
    return json.loads(solved(*theorem).certificate.text())


def fault(data):
    try:
        check(read_certificate(json.dumps(data).encode()))
    except (NotProved, InputError) as reason:
        return str(reason)
    return None


def members(theorem, largest):
    family = parse_game(theorem[0])
    for a, b in product(range(1, largest), repeat=2):
        if oracle.python(f"{family.domain} and ({theorem[1] or True})", a=a, b=b):
            yield {"a": a, "b": b}, family.member((a, b)).moves


def test_runs_are_those_of_the_plain_table():
    chance = random.Random(0)
    for _ in range(60):
        moves = sorted(chance.sample(range(1, 30), chance.randint(1, 4)))
        sequence, cap = chance.choice([("outcome", 1), ("values", len(moves))])
        runs = [(k, len(list(run))) for k, run in groupby(oracle.symbols(moves, 400, sequence))][:-1]
        assert first_runs(moves, cap, len(runs)) == runs


def test_only_forms_with_one_gcd_have_one_basis():
    a, b = RING.gens[:2]
    assert basis([b - a, a]) == basis([a, b]) == basis([3 * a + 2 * b, -a - b])
    assert len({basis(forms) for forms in ([a, b], [2 * a, b], [a, 2 * b], [a + b, a - b], [a, b + 1])}) == 5


@pytest.mark.slow
@pytest.mark.parametrize("theorem", [FLAT, ADDITIVE, SLOW, LATE])
def test_a_rotation_is_proved_with_the_plain_solvers_lengths(theorem):
    answer = solved(*theorem)
    assert answer.certificate.complete and answer.certificate.phases
    for at, moves in members(theorem, 26):
        [case] = [case for case in answer.cases if oracle.python(case.when, **at)]
        stated = oracle.python(case.preperiod, **at), oracle.python(case.period, **at)
        assert stated == oracle.periodicity(moves, *theorem[2:]), at


@pytest.mark.slow
def test_the_rows_spell_the_nim_values_of_small_and_of_huge_members():
    [rows] = solved(*ADDITIVE).certificate.phases
    for a, q, r in [(2, 1, 1), (6, 1, 4), (7, 3, 2)]:
        b = 2 * a * q + r
        assert list(map(Member(rows, (a, q, r)).symbol, range(900))) == oracle.symbols(
            (a, b, a + b), 900, "values"
        )
    chance = random.Random(0)
    a, q, r = 10**100 + 7, 10**90, chance.randrange(10**100)
    symbol, b = Member(rows, (a, q, r)).symbol, 2 * a * q + r
    for heap in (chance.randrange(10**300) for _ in range(10)):
        assert symbol(heap) == min({0, 1, 2, 3} - {symbol(heap - move) for move in (a, b, a + b)})


@pytest.mark.slow
@pytest.mark.parametrize("theorem", [FLAT, ("a,b,a+b", "0 < b % (2*a) < a", "outcome", False)])
def test_no_false_mutant_of_the_rows_is_accepted(theorem):
    data = data_of(theorem)
    [rows] = data["phases"]
    require_true(data, None)
    for _, other in mutants(rows, 50):
        if fault(mutant := {**data, "phases": [other]}) is None:
            require_true(mutant, None)


@pytest.mark.slow
@pytest.mark.parametrize(
    "period",
    [
        "a*(3*b - 2*a)",
        "a*(3*b - 2*a) // gcd(a, 2*b)",
        "a*(3*b - 2*a) // gcd(a, b + 1)",
        "(a + b) // gcd(a, b)",
    ],
)
def test_a_case_needs_the_right_gcd(period):
    data = data_of(FLAT)
    assert fault(changed(data, ("cases", 0, "period"), "a*(3*b - 2*a) // gcd(b - a, b)")) is None
    assert "shows the lengths" in fault(changed(data, ("cases", 0, "period"), period))


def test_a_word_gives_no_period_with_a_gcd():
    data = data_of(("a,b", "b <= 2*a", "outcome", False))
    assert "shows the lengths" in fault(changed(data, ("cases", 0, "period"), "(a + b) // gcd(a, b)"))


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({}, "shorter period"),
        ({"step": [0, 0, 1]}, "step is not between"),
        ({"first": [0, 0, 1]}, "first phase"),
        ({"lengths": [[[0, 1, 1]], [[1, 1, 1]]]}, "wrong length"),
        ({"rows": [[[0], 1, [[0, [[0, 1]]], [1, [[1, 0, 1]]], [1, [[-1]]]]]]}, "exponent is negative"),
        ({"rows": [[[0], 1, [[1, [[0, 0, 1]]], [0, [[0, 1]]]]]]}, "no option with some smaller"),
        ({"prefix": [[0, [[1]]]]}, "symbol of one of its options"),
        ({"moves": [[[0, 1]]]}, "not the family's"),
    ],
)
def test_rows_that_ignore_their_phase_are_rejected(changes, reason):
    """The rows P^a N^b are true, but their period is one row."""
    a, b, both = [0, 1], [0, 0, 1], [[0, 1, 1]]
    rows = {"when": "True", "unit": None, "moves": [[a], [b]], "modulus": b, "step": a, "first": [0]}
    rows |= {"lengths": [both, both], "prefix": [], "rows": [[[0], 1, [[0, [a]], [1, [b]]]]]}
    rows |= {"probes": [[[0]], [[-1]], [a], [b], both]}
    data = data_of(("a,b", "b <= 2*a", "outcome", False))
    data = changed(data, ("cases", 0, "period"), "b*(a + b) // gcd(a, b)")
    assert reason in fault({**data, "words": [], "phases": [rows | changes]})


def test_a_gcd_of_long_polynomials_is_refused_before_euclids_steps(monkeypatch):
    a, b = RING.gens[:2]
    line = polyhedron(2, [(-2, 1), (2, -1)])
    assert gcds.same_gcd([a * b, a], [2 * b + 2, a], line)
    monkeypatch.delattr(gcds, "basis")
    assert not gcds.same_gcd([a * b, a], [b, a], polyhedron(2, []))


@pytest.mark.parametrize(("modulus", "step"), [((0, 6), (0, 4)), ((10,), (4,)), ((0, -1, 1), (0, 1))])
def test_a_period_is_written_with_a_gcd_that_can_be_read(modulus, step):
    system, forms = Coordinates("ab"), (of_row(modulus), of_row(step))
    lengths = replace(Lengths.plain(system.space, RING.zero, forms[0] * RING.gens[1]), gcd_of=forms)
    m, d = (value_at(row, (6, 15)) for row in (modulus, step))
    assert Formula.parse(period_formula(system, lengths), "ab")(a=6, b=15) == m * 15 // gcd(m, d)


@pytest.mark.slow
def test_rows_that_hold_no_member_are_left_out_of_the_proof_to_read():
    def written(data):
        assert fault(data) is None
        return argument(read_certificate(json.dumps(data).encode()), data["sequence"])

    data = data_of(FLAT)
    idle = data["phases"][0] | {"when": "b < a", "step": [0], "rows": [[[0], 1, []]]}
    assert written({**data, "phases": [idle, *data["phases"]]}) == written(data)
    cones = json.loads((FOLDER / "regions-cones.json").read_text())
    moves = [[[0, 1]], [[0, 0, 1]], [[0, 0, 0, 1]]]
    assert written({**cones, "phases": [idle | {"moves": moves}]}) == written(cones)


def formulas(text):
    return [text[span.start : span.stop] for span in text.spans if span.kind == "formula"]


def blocks_of(word, at):
    """For each heap of a word: its block's name, its symbol, and its distance from the block's start."""
    heaps, firsts = [], {}
    for loop, runs in groupby(word.runs, key=lambda run: run.loop):
        for run in list(runs) * (oracle.python(formulas(loop)[0], **at) if loop else 1):
            first = firsts.setdefault(run.name, len(heaps))
            heaps += [
                (run.name, run.symbols, len(heaps) + k - first) for k in range(oracle.python(run.count, **at))
            ]
    return heaps


@pytest.mark.slow
def test_the_proof_to_read_is_true_of_small_members():
    written = argument(solved(*ADDITIVE).certificate, "values")
    [case] = [section for section in written.sections if "gcd" in getattr(section.blocks[0], "text", "")]
    claim, rule, *_ = case.sections
    said = [block for block in claim.blocks if block.kind == "paragraph"]
    words = [block for block in claim.blocks if block.kind == "word"]
    tests = [formulas(block.text)[0] for block in said if block.text.startswith("If")]
    first, after = next(formulas(block.text)[-3::2] for block in said if "has the phase" in block.text)
    lines = {row[0]: row[2:] for row in rule.blocks[1].rows}
    assert written.missing is None and written.strategy is None
    for a, q, r in [(2, 1, 1), (5, 1, 2), (5, 2, 4), (6, 3, 2)]:
        at = {"a": a, "q": q, "r": r, "b": 2 * a * q + r}
        moves = (a, at["b"], a + at["b"])
        heaps = [(*heap, None) for word in words[: -len(tests)] for heap in blocks_of(word, at)]
        start, u = len(heaps), oracle.python(first, **at)
        for _ in range(a + 2):
            [row] = [
                word
                for test, word in zip(tests, words[-len(tests) :], strict=True)
                if oracle.python(test, u=u, **at)
            ]
            heaps += [(*heap, u) for heap in blocks_of(row, at | {"u": u})]
            u = oracle.python(after, u=u, **at)
        assert [int(heap[1]) for heap in heaps] == oracle.symbols(moves, len(heaps), "values")
        for x in range(start + moves[-1], len(heaps)):
            name, symbol, offset, u = heaps[x]
            *reached, takes = lines[name]
            for move, cell in zip(moves, reached, strict=True):
                assert heaps[x - move][0] in cell.replace("'", "").replace(",", "").split()
            here = at | {"u": u, "i": offset // (2 * a), "j": offset % (2 * a)}
            chains = [
                part.partition(": ")[2].replace(", else", " else") for part in takes.split("; ") if part
            ]
            assert [int(heaps[x - oracle.python(chain, **here)][1]) for chain in chains] == list(
                range(int(symbol))
            )


@pytest.mark.slow
def test_lean_says_that_it_has_no_phases():
    certificate = solved(*FLAT).certificate
    with pytest.raises(NotExportable, match="gcd"):
        export(parse_game(FLAT[0]), certificate)


@pytest.mark.slow
def test_a_case_prints_its_rows_with_their_phases():
    answer = solved(*FLAT)
    assert "for j in [(" in str(answer) and "at that one phase" in str(answer)
    assert (
        r"]_{j = " in answer_latex(answer)
        and " for " not in answer_latex(answer).partition(r"\prod")[2][:200]
    )
