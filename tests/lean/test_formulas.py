from contextlib import suppress
from itertools import product

import pytest
from hypothesis import given, settings
from in_lean import evaluated, needs_lean

from nimatlas.algebra.formulas.parser import tree_of
from nimatlas.algebra.formulas.tree import Condition
from nimatlas.errors import InputError
from nimatlas.lean.files import NotExportable, module
from nimatlas.lean.formulas import Terms
from oracles.formulas import any_formulas, mixed_formulas
from oracles.subtraction import python

POINTS = list(product((0, 1, 6), (0, 3, 7)))
LISTED = [
    "a - b + 1 < a ^ b",
    "(a - b) % 3 + (a - 4) // (b - 5) + a % (b - 5)",
    "-a ** 2 + 2 ** b - (a ^ b) + (a & b | a) * 2",
    "max(a - b, a, b + 1) - min(a, 2) + gcd(a - b, 6, b) + isqrt(5 * (a - b)**2)",
    "(a if a > b else a - b) // 2 + (1 if a else 0)",
    "v2(a + b + 1) + popcount(a | b) + comb(b, a) + factorial(a) + (a, b, 0).count(0)",
    "a ^ b ^ 1 == (1 if max(a, b) <= 1 else 0) or not 0 < a <= b - 1",
    "a in (0, b - 1) if a < 4 else a - b not in (3, -1)",
    "1 + (0 if a == 0 else a ^ b if b == 3 else (a - b if b else 2) if a == 1 else b - a) // 2",
    "((a ^ b if a else b) if b else a - 7) * (a - 2 if b else 1) ** 2 - -(1 if a else b - 9)",
    "max(a - b if a else 1, 2 if b else a) > (a - 3 if b else 0)",
    "1 - 2 + (a and b or 5)",
    "sorted((a, b, 4))[1] + sorted((a - b, b))[0] + (a & max(b - 2, 0))",
]


@pytest.mark.slow
@needs_lean
def test_a_term_has_the_value_of_its_formula():
    texts = [*LISTED]

    @settings(max_examples=40)
    @given(any_formulas("ab") | mixed_formulas("ab"))
    def collect(text):
        texts.append(text)

    collect()
    terms, asked, expected = Terms(), [], []
    for text in texts:
        values = {}
        for a, b in POINTS:
            with suppress(ZeroDivisionError, ValueError):
                values[a, b] = python(text, a=a, b=b)
        with suppress(*(() if text in LISTED else (NotExportable, InputError))):
            tree = tree_of(text)
            is_truth = isinstance(tree, Condition)
            body = f"decide ({terms.condition(tree)})" if is_truth else terms.number(tree)
            asked.append(f"({list(values)} : List (Nat × Nat)).map fun ((a, b) : Nat × Nat) => {body}")
            expected.append([bool(value) if is_truth else int(value) for value in values.values()])
    assert len(asked) > 25
    found = evaluated("".join(map(module, terms.modules)), asked)
    assert list(zip(asked, found, strict=True)) == list(zip(asked, expected, strict=True))
