"""Formulas for the P-positions and the nim-values in several parameters, against the plain solver."""

import json
import random
import re
from functools import cache
from itertools import product

import islpy as isl
import numpy as np
import pytest

import nimatlas
from nimatlas.algebra.formulas.formula import Formula
from nimatlas.algebra.multivariate import RING
from nimatlas.algebra.polyhedra import contains
from nimatlas.algebra.verdict import Budget, NotProved, Undecided
from nimatlas.kinds.multifamily.analysis.mistakes import decision
from nimatlas.kinds.multifamily.prove.piecewise import Reading
from nimatlas.kinds.multifamily.prove.quotients import Arithmetic
from nimatlas.progress import silent
from nimatlas.registry.certificates import read_certificate
from nimatlas.registry.checking import check
from nimatlas.registry.notation import parse_game
from oracles import subtraction as oracle

TWO = "x % (a+b) < b and x % (a+b) // a % 2 == 0"
NEXT = (
    "x % (2*a+1) < a if a <= c % (2*a+1) <= a+1 else x % (a+c) % (2*a+1) < a and x % (a+c) < c "
    "if c % (2*a+1) == 0 or c % (2*a+1) > a else x % (a+c+1) % (2*a+1) < a and x % (a+c+1) < c"
)
LATE = "x % (3*a) < a if x < c - a else (2*x - 2*c - 2*a) % (3*a) < a"


def is_true(game, formula, given=None, misere=False, sequence="outcome", largest=14):
    family = parse_game(game)
    code = compile(formula, "formula", "eval")
    for values in product(range(1, largest), repeat=len(family.parameters)):
        at = dict(zip(family.parameters, values, strict=True))
        if oracle.python(family.domain, **at) and oracle.python(given or "1", **at):
            for x, symbol in enumerate(oracle.symbols(family.member(values).moves, 90, sequence, misere)):
                said = oracle.python(code, x=x, **at)
                if said != symbol if sequence == "values" else bool(said) == bool(symbol):
                    return False
    return True


def _term(chance, depth):
    if not depth:
        return chance.choice(["x", "x", "x", "a", "b", "1", "3"])
    one, other = _term(chance, depth - 1), _term(chance, chance.randrange(depth))
    by = chance.choice(["a", "(2*a)", "(a+b)", "2", "3", "11", "(b-a)"])
    forms = [f"{one} % {by}", f"{one} // {by}", f"{one} % (a+b)", f"{one} - {other}", f"{one} + {other}"]
    forms += [f"min({one}, {other})", f"abs({one})", f"{one} & 1", f"{one} or {other}", f"{one} * a"]
    forms += [f"{one} if {_test(chance, depth - 1)} else {other}", f"{one} % 2 ^ {other} % 3"]
    return f"({chance.choice(forms)})"


def _test(chance, depth):
    one, other, last = (_term(chance, k) for k in (depth, chance.randint(0, min(depth, 1)), 0))
    sign = chance.choice(["<", "<=", "==", "!=", ">", ">="])
    forms = [f"{one} {sign} {other}", f"{last} <= {one} {sign} {other}", f"{one} not in ({other}, {last})"]
    return chance.choice([*forms, f"not {one} or {other} {sign} {last}"])


def test_a_formula_is_read_as_python_reads_it():
    a, q, r, k, i, y = RING.gens[:6]
    b, chance, read = 2 * a * q + r, random.Random(0), 0
    where = isl.Set("{ [a, q, r, k, i, y, s, t] : 0 <= r, y < 2a and q >= 1 and 0 <= i < q and k >= 0 }")
    grid = np.array([[chance.randrange(7) for _ in range(6)] + [0, 0] for _ in range(600)])
    grid = grid[contains(where, grid)]
    for _ in range(60):
        text, arithmetic = _test(chance, 2), Arithmetic(8, [a + b, 2 * a], Budget(150))
        reading = Reading(arithmetic, {"a": a, "b": b, "x": k * (a + b) + 2 * a * i + y}, 6)
        try:
            yes, no = reading.split(Formula.parse(text, "abx").condition, where)
        except Undecided:
            continue
        read, truth = read + 1, []
        for point in grid.tolist():
            at = {"a": point[0], "b": 2 * point[0] * point[1] + point[2]}
            x = point[3] * (at["a"] + at["b"]) + 2 * at["a"] * point[4] + point[5]
            truth.append(bool(oracle.python(text, x=x, **at)))
        assert contains(yes, grid).tolist() == truth == (~contains(no, grid)).tolist(), text
    assert read > 15


@pytest.mark.parametrize(("word", "each"), [("and", "a"), ("or", "a - a")])
def test_a_long_chain_of_numbers_is_read(word, each):
    reading = Reading(Arithmetic(2, [], Budget()), dict(zip("ax", RING.gens, strict=False)), 2)
    formula = Formula.parse("(" + f"{each} {word} " * 600 + "x) + 1 == 3", "ax")
    yes, _ = reading.split(formula.condition, isl.Set("{ [a, x] : a > 0 }"))
    assert yes == isl.Set("{ [a, x] : a > 0 and x = 2 }")


def test_the_textbook_formula_is_proved_and_verified(tmp_path):
    file = tmp_path / "two.json"
    found = nimatlas.check("a,b", TWO, certificate=file, lean=tmp_path / "two.lean", proof=True)
    assert found.status == "proved" and is_true("a,b", TWO)
    assert nimatlas.verify(file).accepted == (found.findings[0].statement,)
    assert "only the checker has seen" in str(found) and not (tmp_path / "two.lean").exists()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "formula", "options"),
    [
        ("a,b", "(x // a) % 2 == 0", {"given": "b % (2*a) == a"}),
        ("a,b", f"x % (2*a) < a if b % a == 0 and b // a % 2 == 1 else {TWO}", {}),
        ("a,b", f"x >= a and {TWO.replace('x', '(x - a)')}", {"misere": True, "given": "b > 5*a"}),
        ("a,b", "x % (a+b) // a", {"given": "b < 2*a", "sequence": "values"}),
        ("a,a+1,c", NEXT, {}),
        ("a,2a,c", LATE, {"given": "2*(c % (3*a)) == a"}),
        ("1,b,c", "x & 1 == 0", {"given": "b % 2 == 1 and c % 2 == 1"}),
        ("a,b,c", "x < a or x % (a+c) in (0, min(x % (a+c), a - 1))", {"given": "c <= 2*a"}),
    ],
)
def test_true_formulas_are_proved(game, formula, options, tmp_path):
    assert is_true(game, formula, **options)
    found = nimatlas.check(game, formula, certificate=tmp_path / "c.json", **options)
    assert found.status == "proved"
    assert nimatlas.verify(tmp_path / "c.json").accepted == (found.findings[0].statement,)


@cache
def _basis(game, given=None, **options):
    return nimatlas.solve(game, given=given, **options).certificate


@pytest.mark.slow
@pytest.mark.parametrize(
    "rare",
    ["a % 1000003 == 77777", "b > 10**12", "b == 50001*a + 17", "a*b > 10**40", "a*a > 10**30 and x > 5*b"],
)
def test_a_formula_that_fails_only_far_out_is_refuted(rare):
    formula = Formula.parse(f"{TWO} and not ({rare})", "abx")
    (a, b), x, symbol = decision(parse_game("a,b"), _basis("a,b"), formula, False, silent).mistake
    assert not symbol and a < b and oracle.python(f"{TWO} and {rare}", a=a, b=b, x=x)


@pytest.mark.slow
def test_check_reports_what_the_theorem_refutes_or_cannot_decide():
    found = nimatlas.check("a,b", "x % (a+b) < min(a, 10**15)", given="b <= 2*a")
    assert found.counterexample == {"a": 10**15 + 1, "b": 10**15 + 2, "x": 10**15}
    found = nimatlas.check("a,b", "x % (a+b) < a and gcd(a, b) > 0", given="b <= 2*a")
    assert found.status == "checked" and "gcd(a, b) is not linear" in str(found)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "given", "formula", "misere"),
    [
        ("a,b", None, TWO, False),
        ("a,2a,c", "2*(c % (3*a)) == a", LATE, False),
        ("a,2a,c", "2*(c % (3*a)) == a", f"x >= a and ({LATE.replace('x', '(x - a)')})", True),
    ],
)
def test_each_verdict_on_a_changed_formula_is_the_solvers(game, given, formula, misere):
    family, basis, chance = parse_game(game), _basis(game, given, misere=misere), random.Random(1)
    places, verdicts = [found.start() for found in re.finditer(r"\b[abcx]\b", formula)], set()
    for place in chance.choices(places, k=8):
        changed = chance.choice(["({} + 1)", "({} - 1)", "({} + a)", "max({}, 1)", "min({}, 40)", "abs({})"])
        text = formula[:place] + changed.format(formula[place]) + formula[place + 1 :]
        mistake, undecided = decision(family, basis, Formula.parse(text, "abcx"), False, silent)
        if mistake:
            at = dict(zip(family.parameters, mistake.parameters, strict=True))
            table = oracle.symbols(family.member(mistake.parameters).moves, mistake.x + 1, "outcome", misere)
            assert table[-1] == mistake.symbol and bool(oracle.python(text, x=mistake.x, **at)) == table[-1]
        elif not undecided:
            assert is_true(game, text, given, misere), text
        verdicts.add("refuted" if mistake else "open" if undecided else "proved")
    assert verdicts >= {"refuted", "proved"}


@pytest.mark.parametrize(
    "change",
    [
        {"formula": "x % (a+b) <= a"},
        {"formula": "x % (a+b) < a or x == 10**9*(a+b) + a"},
        {"formula": "x % (a+b) < a + 0 // (a - 12345)"},
        {"formula": "x % (a+b) >= a", "sequence": "values"},
        {"basis": {"given": None, "complete": False, "cases": [{"when": "b <= 2*a"}]}},
        {"basis": {"convention": "misere"}},
        {"basis": {"cases": [{"losing": "x % (a+b) < b"}]}},
    ],
)
def test_a_wrong_certificate_is_rejected(change):
    basis = json.loads(_basis("a,b", "b <= 2*a").text())
    data = {"kind": "conjecture", "formula": "x % (a+b) < a", "basis": basis}
    check(read_certificate(json.dumps(data).encode()))
    inner = change.get("basis", {})
    cases = [basis["cases"][0] | case for case in inner.get("cases", [{}])]
    with pytest.raises(NotProved):
        check(
            read_certificate(json.dumps(data | change | {"basis": basis | inner | {"cases": cases}}).encode())
        )
