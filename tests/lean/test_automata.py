"""The tables that Python offers to Lean read the formulas that they are said to."""

from itertools import product

import pytest

from nimatlas.algebra.formulas.evaluation import value_of
from nimatlas.algebra.formulas.parser import tree_of
from nimatlas.algebra.numerations import NUMERATIONS
from nimatlas.lean.automata.facts import Facts
from nimatlas.lean.automata.formulas import Formulas
from nimatlas.lean.files import NotExportable


def accepts(fact, numeration, numbers):
    spellings, state = [numeration.digits(numbers[track])[::-1] for track in fact.tracks], 0
    for place in reversed(range(9)):
        digits = [spelling[place] if place < len(spelling) else 0 for spelling in spellings]
        state = fact.table.moves[state][sum(d * numeration.radix**k for k, d in enumerate(digits))]
    return fact.table.finals[state]


@pytest.mark.parametrize(
    ("name", "formula"),
    [
        ("base-2", "(a - b) // 3 == (b - 2*a) % 3"),
        ("base-2", "min(a - b, 1) < (a if a > 2 else b - 1) + (b == 1)"),
        ("base-2", "(a, b).count(1) == (a and 2) or a not in ()  and 2 < a < b"),
        ("base-2", "a & max(a - 1, 0) == b ^ b or a | 1 == b"),
        ("base-2", "v2(a + 1) % 2 == 1 or 2*v2(a + 1) > 2*v2(b + 1) + 1"),
        ("base-2", "popcount(a) + popcount(b) == 3 or v2(a + 1) == b % 2"),
        ("base-2", "a - 100 >= -2**3 * b"),
        ("base-2", "sorted((a, b, 5))[1] == sorted((a, 2))[0] + 3"),
        ("base-3", "abs(a - b) % 2 == max(a, b, 4) // 5"),
        ("fibonacci", "min(a, b) == (abs(a - b) + isqrt(5 * (a - b)**2)) // 2"),
        ("pell", "b == isqrt(2 * a**2)"),
    ],
)
def test_a_table_reads_its_formula(name, formula):
    numeration, node = NUMERATIONS[name], tree_of(formula)
    fact = Formulas(Facts(numeration)).holds(node)
    points = [{"a": a, "b": b} for a, b in product(range(14), repeat=2)]
    expected = [bool(value_of(node, point)) for point in points]
    assert [accepts(fact, numeration, point) for point in points] == expected
    assert len(set(expected)) == 2


@pytest.mark.parametrize(
    ("name", "formula", "reason"),
    [
        ("base-2", "a * b == 6", "no automaton reads"),
        ("base-2", "2**a == b", "no automaton reads"),
        ("base-2", "a % b == 0", "no automaton reads"),
        ("base-2", "v2(a) == b", "only with a small number"),
        ("base-2", "b == isqrt(5 * a**2)", "no square root in base 2"),
        ("fibonacci", "b == isqrt(7 * a**2)", "does not go with"),
        ("fibonacci", "a ^ b == 0", "only in base 2"),
        ("base-2", "a == 99991 * b", "too large"),
        ("base-2", "a == 1 // 0", "has no value"),
    ],
)
def test_what_automata_cannot_read_is_named(name, formula, reason):
    with pytest.raises(NotExportable, match=reason):
        Formulas(Facts(NUMERATIONS[name])).holds(tree_of(formula))
