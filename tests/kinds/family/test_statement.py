"""What a case prints of its sequence, read back and compared with the plain solver."""

from functools import cache

import pytest

import nimatlas
from nimatlas.claims.theorem import certify
from nimatlas.claims.words import word_line
from nimatlas.kinds.family.analysis.cases import Cases
from nimatlas.kinds.family.analysis.domain import Allowed
from nimatlas.kinds.family.analysis.samples import Samples
from nimatlas.kinds.family.claims.certificate import FamilyCertificate
from nimatlas.kinds.family.discover.tilings.guess import guess_tiling
from nimatlas.kinds.family.prove import checker
from nimatlas.kinds.family.statement.wording import findings
from nimatlas.registry.notation import parse_game
from nimatlas.reporting.exports.latex.prose import math
from nimatlas.reporting.site.typeset import word_lines
from oracles import subtraction as oracle
from oracles.words import readings, tiled


def truth(game, n, heaps, sequence, misere):
    symbols = oracle.symbols(parse_game(game).member(n).moves, heaps, sequence, misere)
    return "".join(("PN" if sequence == "outcome" else "0123456789")[symbol] for symbol in symbols)


@pytest.mark.parametrize(
    ("game", "sequence", "misere"),
    [
        ("n,2n+1,3n+1", "outcome", False),
        ("n-2,n,2n-1", "outcome", True),
        ("6,i,i+1", "values", False),
        ("n,4n,12n+1,16n+1", "outcome", False),
    ],
)
def test_each_member_has_a_short_formula_or_a_true_word(game, sequence, misere):
    cases, family = (
        nimatlas.solve(game, sequence=sequence, misere=misere).as_json()["cases"],
        parse_game(game),
    )
    for n in range(family.least, 9 if "16n" in game else 40):
        at = {family.parameter: n}
        [case] = [case for case in cases if oracle.python(case["when"], **at)]
        heaps = oracle.python(f"{case['preperiod']} + 2*({case['period']})", **at)
        said = readings(case["word"] or "", heaps, **at)
        assert said or (sequence == "outcome" and len(case["losing"]) <= 200)
        assert set(said) <= {truth(game, n, heaps, sequence, misere)}


@cache
def by_a_tiling(game, n, sequence, misere):
    """The finding for one class, which is proved by a tiling even where a word would do."""
    family = parse_game(game)
    samples = Samples(family, 3 if sequence == "values" else 1, 10**12)
    tiling, name = guess_tiling(samples, n).starting_at(0), family.parameter
    allowed = Allowed.of(family, f"{name} % {tiling.step} == {n % tiling.step} and {name} >= {n - 60}")
    cases = Cases(family, samples, misere, allowed)
    cases.add_classes([tiling], tiling.step, with_formulas=False)
    said = {"game": game, "convention": "misere" if misere else "normal", "sequence": sequence}
    proof = {"cases": tuple(cases.claims), "unproved": (), "words": (), "tilings": (tiling,)}
    theorem = certify(family, FamilyCertificate(**said, **proof, given=allowed.given), checker.check)
    return findings(theorem)[0], tiling


@pytest.mark.parametrize(
    ("game", "first", "sequence", "misere"),
    [
        ("3,q,2q+1", 301, "outcome", True),
        ("n-2,n,2n-1", 300, "outcome", False),
        ("n,2n+1,3n", 300, "values", False),
    ],
)
def test_the_lines_of_a_tiling_give_each_heap_its_letter(game, first, sequence, misere):
    (finding, tiling), family = by_a_tiling(game, first, sequence, misere), parse_game(game)
    [case] = finding.claim["cases"]
    for t in (0, 3):
        n = first + t * tiling.step
        lead, heaps = family.smallest(n) * misere, sum(tiling.lengths(t))
        said = set(tiled(case["word"], range(-5, heaps // n + 5), **{family.parameter: n}))
        assert said == set(list(enumerate(truth(game, n, lead + heaps, sequence, misere)))[lead:])


def test_a_tiling_is_shown_in_the_terminal_for_a_paper_and_on_a_page():
    finding, _ = by_a_tiling("n-2,n,2n-1", 300, "outcome", False)
    word = finding.claim["cases"][0]["word"]
    opening, domain, *_ = word.splitlines()
    assert opening in finding.statement and domain in finding.statement
    assert "Letters and words count from 0" in finding.statement and len(finding.statement) < 8000
    pieces = [piece for line in word.splitlines() for piece in word_line(line).pieces() if piece[0]]
    assert {kind for kind, _ in pieces} == {"formula", "word"} and all(math(*piece) for piece in pieces)
    assert "<sup>" in word_lines(word) and "^" not in word_lines(word)


def test_members_that_are_too_long_to_spell_are_counted():
    finding, tiling = by_a_tiling("n-2,n,2n-1", 300, "outcome", False)
    word, members = finding.claim["cases"][0]["word"], range(240, 300, tiling.step)
    left = [n for n in members if not readings(word, 1, n=n)]
    assert word.endswith(f"Members too long to spell: {len(left)}, all with n <= {left[-1]}.")
