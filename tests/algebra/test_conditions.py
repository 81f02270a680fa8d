"""A condition as a paper writes it means what the paper means, and a number is never taken for one."""

from itertools import product

import pytest

import nimatlas
from nimatlas.algebra.formulas.reading import read_condition
from nimatlas.errors import InputError
from nimatlas.kinds.subtraction.analysis.sweeps import Sweep
from nimatlas.mining.sets import conditions as sweep_conjectures
from nimatlas.mining.sets.stated import read
from nimatlas.studies.config import read_config


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("x mod 4 = 0", lambda n, x: x % 4 == 0),
        (r"$x \bmod 4 = 0$", lambda n, x: x % 4 == 0),
        ("X MOD 2N < N", lambda n, x: x % (2 * n) < n),
        ("(x + 1) mod 4 ≠ 0", lambda n, x: x % 4 != 3),
        ("0 < x mod 4", lambda n, x: x % 4 > 0),
        ("x mod 2ⁿ = 1", lambda n, x: x % 2**n == 1),
        ("x mod 3 = n mod 3", lambda n, x: x % 3 == n % 3),
        ("x mod 7 ∈ {0, 2}", lambda n, x: x % 7 in (0, 2)),
        ("x ≡ 0 (mod 4)", lambda n, x: x % 4 == 0),
        ("x = 1 mod 4", lambda n, x: x % 4 == 1),
        ("x + 1 ≡ n (mod 3)", lambda n, x: (x + 1) % 3 == n % 3),
        ("x = n - 1 (mod 3)", lambda n, x: (x + 1) % 3 == n % 3),
        (r"x \equiv -1 \pmod{n+1}", lambda n, x: x % (n + 1) == n),
        (r"x \not\equiv 9 \pmod 4", lambda n, x: x % 4 != 1),
        ("x ≡ 0, 2 (mod 7) or x = 1", lambda n, x: x % 7 in (0, 2) or x == 1),
        ("x = 1 or x ≡ 2 (mod 4)", lambda n, x: x == 1 or x % 4 == 2),
        ("x ≢ 1, n + 3 (mod 2n)", lambda n, x: (x - 1) % (2 * n) > 0 < (x - n - 3) % (2 * n)),
        (r"x \in \{0, 2\} \pmod{7} \text{ and } x > 0", lambda n, x: x % 7 in (0, 2) and x > 0),
        ("n ⊕ x = 0", lambda n, x: n == x),
        (r"n \oplus x \oplus 3 = 0", lambda n, x: n ^ x == 3),
        ("2n XOR (x + 1) = 0", lambda n, x: 2 * n == x + 1),
        ("n mod 4 ⊕ x mod 4 = 0", lambda n, x: n % 4 == x % 4),
        ("(n = 1) xor (x = 0)", lambda n, x: (n == 1) != (x == 0)),
        ("(n > 1) + (x > 0) == 1", lambda n, x: (n > 1) != (x > 0)),
        ("x == (1 if n > 2 else 0)", lambda n, x: x == int(n > 2)),
        ("x < 3 if n < 3 else false", lambda n, x: max(n, x) < 3),
    ],
)
def test_a_condition_means_what_its_author_means(text, meant):
    formula, points = read_condition(text, "nx"), list(product(range(1, 6), range(30)))
    assert [bool(formula(n=n, x=x)) for n, x in points] == [meant(n, x) for n, x in points]
    assert read_condition(formula.text, "nx") == formula


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("x + 1 mod 4 = 0", "two ways"),
        (r"x - n \bmod 4 == 0", "two ways"),
        ("x mod n + 1 = 0", "two ways"),
        ("x mod 2*n = 0", "two ways"),
        ("x mod 2^n = 0", "two ways"),
        ("n ⊕ x + 1 = 0", "two ways"),
        ("n ⊕ x mod 4 = 0", "two ways"),
        ("n = 1 xor x = 0", "numbers or comparisons"),
        ("xor(n, x) = 0", "between its terms"),
        ("x = n mod 4", "remainder, or state a congruence"),
        ("x < 3 (mod 7)", "remainder, or state a congruence"),
        ("x ≡ 1", "its own modulus"),
        ("x ≡ 0 or 2 (mod 7)", "its own modulus"),
        ("x = 0 or 2 (mod 7)", "its own modulus"),
        ("x = 1 or x = 2 (mod 4)", "one equation or to both"),
        ("(x mod 4 = 0", "do not match"),
        ("(" * 9000 + "x = 0" + ")" * 9000, "nested more than"),
        ("x ≡ 0, 1 (mod (" * 50 + "n" + "))" * 50, "at most 100 characters"),
        ("n ^ x", "`n \\^ x == 0`"),
        ("n ⊕ x", "`n \\^ x == 0`"),
        ("x % 3 - 1 and x % 3 - 2", "'x % 3 - 1' is a number"),
        ("x > 0 and not x % 3", "'x % 3' is a number"),
        ("x % 7 == 0 or 2", r"x % 7 in \(0, 2\)"),
        ("x == 0 if n % 2 else x == 1", "'n % 2' is a number"),
        ("x == 0 if n > 2 else x % 2", "'x % 2' is a number"),
        ("x == (n or 2)", "'n' is a number"),
        ("(x > 0) & n", "is a number"),
        ("0", "true or false"),
    ],
    ids=lambda value: value[:30],
)
def test_what_could_be_misread_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        read_condition(text, "nx")


@pytest.mark.parametrize(
    "ask",
    [
        lambda: nimatlas.check("1,2", "x % 3"),
        lambda: nimatlas.check("1,n", "x % 3"),
        lambda: nimatlas.check("a,b", "x % 3"),
        lambda: nimatlas.check("kayles", "x"),
        lambda: nimatlas.check("nim", "a ^ b", piles=2),
        lambda: nimatlas.check("nim", "a == b", given="c"),
        lambda: nimatlas.solve("nim", given="c % 2"),
        lambda: nimatlas.solve("1,n", given="n % 2"),
        lambda: nimatlas.solve("a,b", given="b % 2"),
        lambda: nimatlas.solve("a -> a-k if k % 2"),
        lambda: nimatlas.solve("a -> (a-1 if a % 3 else a-2)"),
        lambda: nimatlas.solve("a,b -> a-k,b; where a - b"),
    ],
)
def test_no_command_takes_a_number_for_a_condition(ask):
    with pytest.raises(InputError, match="is a number, where a condition is needed"):
        ask()


@pytest.mark.parametrize(
    "config",
    [
        'conjectures: [{game: "1,2", formula: "x % 3"}]',
        'conjectures: [{game: "1,n", formula: "x == 0", given: "n % 2"}]',
        'conjectures: [{sweep: {moves: 2, max: 5}, condition: "outcome_preperiod"}]',
        'conjectures: [{sweep: {moves: 2, max: 5}, condition: "a < b", given: "b % a"}]',
        'piles: {games: [{game: nim, given: "a ^ b"}]}',
        'atlas: {games: [{game: "a,b", given: "b % 2"}]}',
    ],
)
def test_nor_does_the_config(config, tmp_path):
    (tmp_path / "config.yaml").write_text(config)
    with pytest.raises(InputError, match="is a number, where a condition is needed"):
        read_config(tmp_path / "config.yaml")


@pytest.mark.parametrize(
    ("game", "misere"),
    [("2,4,7", False), ("1", True), ("kayles", False), ("nim", True), ("a,b -> a-1,b; a,b -> a,b-2", False)],
)
def test_a_formula_that_is_printed_is_taken_back(game, misere):
    assert nimatlas.check(game, nimatlas.solve(game, misere=misere).losing, misere=misere).status == "proved"


def test_a_case_that_is_printed_is_taken_back():
    for case in nimatlas.solve("1,n").cases:
        assert nimatlas.check("1,n", case.losing, given=case.when).status == "proved"


def test_a_paper_s_spelling_is_the_same_conjecture():
    ours, theirs = nimatlas.check("1..3", "x % 4 == 0"), nimatlas.check("{1,…,3}", "x ≡ 0 (mod 4)")
    assert theirs.status == "proved"
    assert theirs.findings[0].id == ours.findings[0].id


@pytest.mark.parametrize(
    ("game", "formula", "noted"),
    [("1,2", "x^2 % 3 == 0", True), ("1,n", "x == 2^n", True), ("nim", "a ^ b == 1000", False)],
)
def test_a_refuted_power_is_told_that_it_is_xor(game, formula, noted):
    judgement = nimatlas.check(game, formula)
    assert judgement.status == "refuted"
    assert ("^ is XOR" in str(judgement)) == noted


def test_so_is_a_condition_on_a_sweep():
    formulas = read(Sweep(2, 6), "outcome_period <= b^2", None)
    assert "^ is XOR" in sweep_conjectures.judged_on(Sweep(2, 6), *formulas).finding.evidence
