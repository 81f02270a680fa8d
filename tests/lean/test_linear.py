"""Lemmas of linear arithmetic: the search against brute force, and its proofs against Lean."""

import random
import re
from itertools import product

import pytest
from in_lean import needs_lean

from nimatlas.algebra.formulas.formula import Formula
from nimatlas.algebra.formulas.parser import tree_of
from nimatlas.lean import kernel
from nimatlas.lean.files import Export, NotExportable
from nimatlas.lean.linear.lemmas import OPTIONS, Prover
from nimatlas.lean.linear.sentences import Sentence, exists
from nimatlas.lean.linear.simplex import Corner

SIDE = 6
BOX = f"a < {SIDE} and b < {SIDE} and m < 4 and m > 0"


def said(text):
    return Sentence.of(tree_of(text))


def conditions(seed, count, divisors=("2", "3", "4")):
    pick = random.Random(seed).choice

    def term(depth):
        if not depth:
            return pick(["a", "b", "a", "b", "0", "1", "2", "5"])
        shapes = ["{} + {}", "{} - {}", "3*{}", "-{}", "min({}, {})", "max({}, {})", "abs({} - {})"]
        shapes += [f"{{}} {sign} {divisor}" for sign in ("%", "//") for divisor in divisors]
        shapes += ["{} if a > b else {}", "({}, {}).count(1)"]
        return "(" + pick(shapes).format(term(depth - 1), term(pick(range(depth)))) + ")"

    def test():
        return f"{term(2)} {pick(['==', '==', '!=', '<', '>='])} {term(1)}"

    shapes = ["{} and {} and {}", "{} and not ({} or {})", "({} if {} else False) and {}"]
    return [f"{BOX} and {pick(shapes).format(test(), test(), test())}" for _ in range(count)]


def is_possible(text):
    holds = Formula.parse(text, "abm")
    return any(holds(a=a, b=b, m=m) for a, b, m in product(range(SIDE), range(SIDE), range(1, 4)))


def test_the_search_agrees_with_brute_force():
    found = [(Prover().is_possible("abm", said(text)), text) for text in conditions(0, 80)]
    assert found == [(is_possible(text), text) for _, text in found]
    assert 20 < sum(possible for possible, _ in found) < 60


def test_it_divides_by_a_unit():
    def prover():
        return Prover(unit=Sentence.number(tree_of("m + 1")), divided="ab")

    for text in conditions(1, 25, divisors=("(m + 1)", "(2*m + 2)")):
        assert prover().is_possible("abm", said(text)) == is_possible(text), text
    assert not prover().is_possible("abm", said("a % (m + 1) == b % (m + 1) and b < a <= b + m"))


def test_whole_numbers_are_told_from_fractions_in_an_unbounded_strip():
    assert not Prover().is_possible("abc", said("1 <= 3*a - 6*b + 9*c <= 2"))
    assert not Prover().is_possible("abc", said("a % 6 == 1 and (a + 4*b) % 4 == 2"))
    assert Prover().is_possible("abc", said("101*a == 103*b + 1"))


def test_the_weights_of_rows_that_have_no_corner_add_to_a_negative_number():
    pick, refuted = random.Random(2).randint, 0
    for _ in range(200):
        rows = [{i: pick(-4, 4) for i in range(4)} for _ in range(7)]
        if isinstance(found := Corner().moved(rows), dict):
            total = [sum(weight * rows[k][i] for k, weight in found.items()) for i in range(4)]
            assert min(found.values()) > 0 > total[0] and total[1:] == [0, 0, 0]
            refuted += 1
        else:
            assert all(found.at(row) >= 0 for row in rows)
    assert 50 < refuted < 190


@pytest.mark.parametrize(
    ("prover", "conclusion", "reason"),
    [
        (Prover(), said("a < 7"), "does not show its formula"),
        (Prover(), said("a * a >= a"), "no multiple of one unit"),
        (Prover(keeps_false=True), exists("b", said("b == a"), [[tree_of("0")]]), "no move was found"),
        (Prover(steps=2), said("a % 2 == 0 or (a + 1) % 2 == 0"), "too many cases"),
        (Prover(work=2), said("a % 2 == 0 or (a + 1) % 2 == 0"), "too many cases"),
    ],
)
def test_what_is_not_proved_is_named(prover, conclusion, reason):
    with pytest.raises(NotExportable, match=reason):
        prover.lemma("it", "a", [], conclusion)


@pytest.mark.slow
@needs_lean
def test_lean_accepts_each_refutation_and_none_for_a_changed_statement():
    lemmas = []
    for unit, divisors in (None, ("2", "3", "4")), (Sentence.number(tree_of("m + 1")), ("(m + 1)",)):
        for text in [text for text in conditions(3, 14, divisors) if not is_possible(text)]:
            prover = Prover(unit=unit, divided="ab" * bool(unit))
            lemmas.append(prover.lemma(f"lemma{len(lemmas)}", "abm", [said(text)], said("False")))
    assert len(lemmas) > 8
    true = Prover().lemma("changed", "a", [said("a % 6 == 1")], said("a % 3 == 1"))
    false = re.sub(r"(% |num )6", r"\g<1>7", true)
    steps = "\n".join([OPTIONS, *lemmas, false])
    text = Export(
        defines=(), game="", lemmas=("Arithmetic",), steps=steps, statement=": True", proof="trivial"
    ).text()
    status, reason = kernel.check(text)
    assert status == "rejected"
    assert int(reason.split()[1][:-1]) > text.partition("theorem changed")[0].count("\n")
