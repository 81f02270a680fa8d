"""The proofs of tree sizes: each printed equation is tried on numbers, with partitions counted one by one."""

import json
import re
from fractions import Fraction
from itertools import combinations_with_replacement, product
from math import comb
from operator import le

import pytest

from fuzz.certificates import FOLDER
from nimatlas.claims.proofs.text import argument_text
from nimatlas.registry.arguments import argument
from nimatlas.registry.certificates import read_certificate

SEED = json.loads((FOLDER / "trees.json").read_text())
EQUAL = {"shape": "equal-piles", "count": "comb(n + k, k)"}


def written(**changes):
    return argument(read_certificate(json.dumps(SEED | changes).encode()), "")


@pytest.mark.parametrize(
    ("changes", "steps"),
    [({}, (1, 3)), (EQUAL, (0,)), ({"step": 2, "count": "comb(3*n + 3, n + 1) // (2*n + 3)"}, (2,))],
)
def test_every_equation_is_true_of_the_partitions(changes, steps):
    sections = written(**changes).sections[1:4]
    texts = [text for s in sections for b in s.blocks for text in getattr(b, "lines", None) or [b.text]]
    formulas = [piece for text in texts for kind, piece in text.pieces() if kind == "formula"]
    (divisor,) = (text[5:] for text in formulas if text.startswith("d == "))
    equations = [text for text in formulas if "==" in text and text != "f == g"]
    assert len(equations) >= 10
    for s, k, m in product(steps, range(3), range(3)):

        def count(piles, least, s=s):
            start = [least + s * place for place in range(piles)]
            sizes = combinations_with_replacement(range(least + s * piles + 1), piles)
            return Fraction(sum(all(map(le, position, start)) for position in sizes))

        names = {"f": count, "g": count, "comb": lambda *pair: Fraction(comb(*pair))}
        names |= {"s": s, "k": k, "m": m, "n": m + 1}
        names["d"] = eval(divisor, names)
        assert [text for text in equations if not eval(text, names)] == []
        for text in (text for text in texts if "turns both into" in text):
            sides = [piece.split("==")[-1] for kind, piece in text.pieces() if kind == "formula"]
            assert len({eval(side.strip(), names) for side in sides}) == 1


def test_the_example_lists_what_the_formula_counts():
    said = " ".join(argument_text(written(**EQUAL)).split()).partition("An example")[2]
    assert "gives 10" in said and len(set(re.findall(r"\(\d, \d\)", said))) == 10


def test_each_rule_is_described():
    said = argument_text(written(game="a,b -> b,a-k; a,b -> a-2,b; symmetric", piles=2))
    assert (
        "a,b -> b,a-k raises no pile, but for their order." in said and "a,b -> a-2,b raises no pile." in said
    )
    assert "can take just one token from a" in argument_text(written())
