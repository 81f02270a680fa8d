"""The printer of words, against a reader that shares nothing with it."""

import random

from nimatlas.algebra.printing.words import Power, Product, by_cases, compressed, endless, written
from nimatlas.claims.prose import marked
from nimatlas.reporting.exports.latex.prose import math
from nimatlas.reporting.site.typeset import printed
from oracles.words import readings, spelled

STAIRS = Product([Power([Power("P", "i"), Power("N")], "(n + 1)//2")], "i", "n - 1")


def test_compressed_letters_spell_what_they_came_from():
    rng = random.Random(0)
    for alphabet in ("PN", "012a") * 100:
        blocks = ("".join(rng.choice(alphabet) * rng.randint(1, 7) for _ in range(3)) for _ in range(6))
        letters = "".join(block[: rng.randint(0, 12)] * rng.randint(1, 6) for block in blocks)
        assert spelled(written(compressed(letters)), 10**6) == letters


def test_a_word_is_its_prefix_and_then_its_cycle_for_ever():
    text = endless([Power("PN", "0"), STAIRS], [Power("P"), Power("N", "n")])
    assert spelled(text, 15, n=3) == "NN" + "PNPN" + "PNNN" * 2 + "P"
    word = by_cases("n >= 2", [("n >= 3", text), ("n == 2", endless([], [Power("P")]))])
    assert readings(word, 3, n=2) == ["PPP"]


def test_it_is_typeset():
    text = endless([], [STAIRS])
    assert math("word", text).replace(r"\, \allowbreak", "") == (
        r"(\prod_{0 \le i < n - 1}[(\mathsf{P}^{i} \mathsf{N})^{\lfloor (n + 1) / 2 \rfloor}])^{\infty}"
    )
    assert printed(marked("word", text)) == (
        "([(P<sup>i</sup> N)<sup>(n+1)/2</sup> for i in range(n−1)])<sup>∞</sup>"
    )
