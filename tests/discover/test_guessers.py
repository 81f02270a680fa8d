from itertools import combinations_with_replacement
from math import comb

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracle import python

from nimatlas.discover.closed_forms import closed_form
from nimatlas.discover.losing import for_one_game
from nimatlas.discover.pile_rules import laws, simplest_rule
from nimatlas.discover.quasipolynomials import eventual_polynomial

TRIPLES = np.array(list(combinations_with_replacement(range(28), 3)))
WORDS = st.lists(st.tuples(st.text("01", min_size=1, max_size=5), st.integers(1, 12)), max_size=4).map(
    lambda stretches: "".join(letters * times for letters, times in stretches)
)


@given(WORDS, WORDS)
def test_a_formula_spells_its_word(prefix, cycle):
    cycle += "0"
    formula, word = for_one_game(prefix.encode(), cycle.encode(), 10_000), prefix + 3 * cycle
    assert "".join("10"[bool(python(formula, x=x))] for x in range(len(word))) == word


@pytest.mark.parametrize(
    "hidden",
    [
        "(a + b + c) % 5 == 3",
        "a + b == c",
        "all((a // 3**k % 3 + b // 3**k % 3 + c // 3**k % 3) % 3 == 0 for k in range(4))",
        "all(((a >> k & 1) + (b >> k & 1) + (c >> k & 1)) % 3 == 0 for k in range(5))",
        "(a + b + c) % 3 == 1 if c <= 2 else a ^ b ^ c == 0",
    ],
)
def test_a_rule_fitted_on_a_corner_holds_on_the_box(hidden):
    lost = np.array([python(hidden, a=a, b=b, c=c) for a, b, c in TRIPLES.tolist()])
    corner = TRIPLES[:, -1] < 14
    assert np.array_equal(simplest_rule(TRIPLES[corner], lost[corner]).holds(TRIPLES), lost)


def test_noise_has_no_rule():
    assert simplest_rule(TRIPLES, np.random.default_rng(0).random(len(TRIPLES)) < 0.1) is None


def test_a_law_s_formula_holds_in_any_order_of_the_piles():
    written = [law for law in laws(np.array([[1, 2, 3]])) if law.formula("abc")]
    assert len(written) > 50
    for law in written:
        assert [python(law.formula("abc"), a=b, b=c, c=a) for a, b, c in TRIPLES[::97].tolist()] == law.holds(
            TRIPLES[::97]
        ).tolist()


@pytest.mark.parametrize(
    "count",
    [lambda n: comb(3 * n, n) // (2 * n + 1), lambda n: n * comb(2 * n + 1, n), lambda n: comb(n + 3, 4)],
)
def test_a_closed_form_predicts_far_terms(count):
    assert python(closed_form({(n,): count(n) for n in range(1, 8)}, "n"), n=60) == count(60)


@pytest.mark.parametrize("terms", [[2, 3, 5, 7, 11, 13, 17], [1, 2, 5]])
def test_primes_and_too_few_terms_have_no_formula(terms):
    assert closed_form({(n,): term for n, term in enumerate(terms, 1)}, "n") is None
    assert eventual_polynomial(list(enumerate(terms))) is None
