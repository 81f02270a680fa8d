"""Each case's `losing` and `word`, read back by Python and compared with the plain solver."""

from functools import cache
from itertools import product

import pytest

import nimatlas
from nimatlas.kinds.multifamily.claims.shown import OTHERS
from nimatlas.kinds.multifamily.prove import explicit
from nimatlas.kinds.multifamily.prove.spelling.lines import case_words
from nimatlas.registry.notation import parse_game
from nimatlas.reporting.exports.latex.theorems import answer_latex
from oracles import subtraction as oracle
from oracles.words import readings

HEAPS = 260


@cache
def solved(game, given=None, **options):
    return nimatlas.solve(game, given=given, **options)


def members(game, case, largest):
    family = parse_game(game)
    for values in product(*(range(1, top) for top in largest)):
        at = dict(zip(family.parameters, values, strict=True))
        if oracle.python(case["when"], **at):
            yield at, family.member(values).moves


@pytest.mark.parametrize(
    ("game", "given", "options", "largest"),
    [
        ("a,b", None, {"sequence": "values"}, (6, 30)),
        pytest.param("a,b,a+b", None, {"sequence": "values"}, (6, 24), marks=pytest.mark.slow),
        pytest.param("a,b,a+b", "2*a < b < 3*a", {"misere": True}, (9, 24), marks=pytest.mark.slow),
        pytest.param("a,2a,c", None, {"misere": True}, (6, 40), marks=pytest.mark.slow),
        pytest.param(
            "a,b,c",
            "3*a <= 2*b < 4*a and 4*c <= 9*a",
            {"sequence": "values"},
            (12, 22, 26),
            marks=pytest.mark.slow,
        ),
        pytest.param("1,b,c", "b % 2 == 0 and c % (b + 1) == b - 10", {}, (19, 130), marks=pytest.mark.slow),
    ],
)
def test_what_a_case_prints_is_the_sequence_of_each_member(game, given, options, largest):
    solution, sequence = solved(game, given, **options), options.get("sequence", "outcome")
    letters, tried = "PN" if sequence == "outcome" else "0123", 0
    for case in solution.as_json()["cases"]:
        for at, moves in members(game, case, largest) if case["status"] == "proved" else ():
            table = oracle.symbols(moves, HEAPS, sequence, options.get("misere", False))
            read = set(readings(case["word"].removesuffix(OTHERS).strip(), HEAPS, **at))
            assert read <= {"".join(letters[symbol] for symbol in table)}, at
            assert read or case["word"].endswith(OTHERS)
            if case["losing"]:
                code = compile(case["losing"], "losing", "eval")
                assert [not oracle.python(code, x=x, **at) for x in range(HEAPS)] == list(map(bool, table)), (
                    at
                )
            tried += bool(read)
    assert tried > 20


def test_the_formula_and_the_word_are_printed_with_short_names():
    solution = solved("a,b", sequence="values")
    assert all(case.losing for case in solution.cases)
    assert "Heap x is P exactly when x % (2*a) < a" in str(solution)
    assert "For r > a: ((0^a 1^a)^(q+1) 2^(r-a))^inf" in str(solution)
    assert r"\mathsf{2}^{r - a})^{\infty}" in answer_latex(solution)


def test_a_case_says_if_some_of_its_words_are_not_printed(monkeypatch):
    certificate = solved("a,b", sequence="values").certificate
    monkeypatch.setattr(explicit, "MOST_WORDS", 1)
    first, second = case_words.__wrapped__(certificate)
    assert first.startswith("For ") and first.endswith(OTHERS) and second is None
