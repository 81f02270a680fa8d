"""A pile game's rules in Lean, and the theorems that linear arithmetic proves."""

import json
import subprocess
from dataclasses import replace
from itertools import product

import pytest
from in_lean import evaluated, needs_lean, trusted

from fuzz.certificates import FOLDER
from nimatlas.kinds.anypiles.claims.sizes import Size, SizesCertificate
from nimatlas.kinds.piles.claims.certificate import PileCertificate
from nimatlas.kinds.piles.claims.pairs import Pairs
from nimatlas.kinds.piles.claims.parameters import Case, ParameterCertificate, Unit
from nimatlas.kinds.piles.lean.rules import Rules
from nimatlas.kinds.piles.rules.names import canonical_game
from nimatlas.lean import kernel
from nimatlas.lean.files import NotExportable, module
from nimatlas.registry.certificates import load
from nimatlas.registry.checking import game_of
from nimatlas.registry.lean import export
from oracles.parameters import brute_member


def seed(name, **changes):
    return load(FOLDER / f"{name}.json").model_copy(update=changes)


def but(certificate, **changes):
    return certificate.model_copy(update=changes)


def outcomes(game, solution, convention="normal", ranking=((1, 1),), **more):
    piles = len(ranking[0])
    return PileCertificate(
        game=game, piles=piles, convention=convention, ranking=ranking, solution=solution, **more
    )


CHOMP = outcomes("two-row-chomp", "a + b == 2", "misere")
RISING = outcomes("a -> a+k if k <= 2; where a <= 9", "a % 3 == 0", ranking=((-1,),))
SLOW = outcomes(
    "a,b,c,d,e,f -> a-1,b-1,c,d,e,f; symmetric",
    "min(a, b) % 2 == 0",
    losing="0 in (a, b)",
    ranking=((1,) * 6,),
    given="a + b < 4 and c + d + e + f == 0",
    within="c + d + e + f == 0",
)
MOST = ParameterCertificate(
    game="a -> a-k if k <= m; for m",
    piles=1,
    convention="misere",
    sequence="outcome",
    ranking=("a",),
    solution="a % (m + 1) == 1",
    cases=tuple(Case(when=when, units=(Unit(letters="a", unit="m + 1"),)) for when in ("m < 3", "m >= 3")),
)
GREEDY = SizesCertificate(
    game="greedy-nim",
    convention="normal",
    rule="max(x) == 0 or count(x == max(x)) % 2 == 0",
    sizes=tuple(Size(piles=piles, ranking=((1,) * piles,), numeration=None) for piles in (1, 2)),
)
MEX = PileCertificate(
    game="two-two-wythoff",
    piles=2,
    convention="normal",
    ranking=((1, 1),),
    pairs=Pairs(times=2, step=2, plus=0),
)
TRIANGULAR = but(
    MEX,
    game="triangular-wythoff",
    losing="(a - b)**2 == a + b",
    pairs=Pairs(quadratic=(1, 0, 0), times=1, step=1, plus=0),
)
TRUE = {
    "mex": MEX,
    "quadratic": TRIANGULAR,
    "misere": CHOMP,
    "rising": RISING,
    "generated": SLOW,
    "value": seed("values-formula"),
    "cases": MOST,
    "sum": seed("parameters-sum"),
    "members": seed("members-values"),
    "sizes": GREEDY,
}
FALSE = {
    "convention": but(CHOMP, convention="normal"),
    "pairs": but(MEX, ranking=((1, 0),)),
    "far": but(RISING, losing="a % 3 == 0 and a != 6"),
    "ending": but(RISING, ranking=((1,),)),
    "region": but(RISING, given="a == 3", within="a <= 6"),
    "values": seed("values-formula", value="b + 1 + (b == 1000)"),
    "parameter": but(MOST, claimed="a % (m + 1) == 1 and m != 50"),
    "gap": but(MOST, cases=MOST.cases[1:]),
    "member": seed("members-values", stated="a % (m + n) // n"),
    "size": but(GREEDY, rule="count(x == max(x)) % 2 == 0"),
}


def joined(certificates, text_of):
    """One library for all, and the text of each in its namespace. So Lean starts once."""
    exports = {name: export(certificate) for name, certificate in certificates.items()}
    modules = [x for one in exports.values() for x in (*one.defines, *one.vocabulary)]
    lemmas = [x for one in exports.values() for x in one.lemmas]
    empty = {"game": "", "claim": "", "steps": "", "statement": ": True", "proof": "trivial"}
    library = replace(export(RISING), defines=modules, lemmas=lemmas, **empty)
    texts = (f"namespace test_{x}\n{text_of(one)}\nend test_{x}\n" for x, one in exports.items())
    return library, "".join(texts)


@pytest.mark.parametrize(
    ("name", "piles"), [("nim", 5), ("moore(2)", 4), ("moore(2)", 5), ("moore(3)", 6), ("welter", 4)]
)
def test_the_game_and_winning_are_short(name, piles):
    text = module("Winning") + Rules(canonical_game(name, piles)).definitions
    assert len(text.splitlines()) < 30


def test_rules_that_differ_only_in_their_picks_are_one():
    assert len(Rules(canonical_game("moore(2)", 4)).clauses) == 4 + 6


@pytest.mark.parametrize(
    ("name", "statement"),
    [
        ("misere", "(a b : Nat) (isLegal : legal a b) : Losing .misere move (a, b) ↔ a + b = 2"),
        ("value", "(a b : Nat) (given : a > b + 1) : NimValue move (a, b) (b + 1)"),
        ("cases", "(m a : Nat) (isMember : m ≥ 1) : Losing .misere (move m) a ↔ a % (m + 1) = 1"),
        (
            "members",
            "(m n a : Nat) (isMember : (m, n) ∈ [(1, 1), (1, 2)]) : NimValue (move m n) a (a % (m + n) / m)",
        ),
    ],
)
def test_main_says_what_is_printed(name, statement):
    assert export(TRUE[name]).statement.split() == statement.split()


def test_a_false_claim_is_left_for_lean_to_reject():
    assert all("Linear.sound" in export(certificate).steps for certificate in FALSE.values())


def test_a_true_nim_sum_that_arithmetic_cannot_show_goes_to_automata():
    misere = "a ^ b == (1 if max(a, b) <= 1 else 0)"
    assert "Arithmetic" not in export(outcomes("a,b -> a-k,b; symmetric", misere, "misere")).lemmas


@pytest.mark.parametrize(
    ("certificate", "reason"),
    [
        (but(CHOMP, given="a < b"), "no position meets"),
        (but(CHOMP, ranking=((1,),)), "a weight for each pile"),
        (but(MEX, pairs=Pairs(times=2, step=1, plus=0)), "what is known of the pairs"),
        (but(TRIANGULAR, losing="(a - b)**2 == a + b + 1"), "does not show its formula"),
        (but(MEX, losing="a == b"), "describes its sequence"),
        (but(MOST, given="m == 0"), "no position meets"),
        (but(MOST, cases=()), "no case"),
        (but(MOST, cases=(Case(),)), "no multiple of one unit"),
        (seed("members-values", sequence="outcome"), "about something else"),
        (seed("sizes", rule="columns(m + 1) or max(x) > 9"), "on 2 piles, no lemma joins"),
    ],
)
def test_what_is_missing_is_named(certificate, reason):
    with pytest.raises(NotExportable, match=reason):
        export(certificate)


@pytest.mark.slow
@needs_lean
def test_lean_accepts_the_true_and_rejects_the_false():
    library, theorems = joined(
        TRUE | FALSE, lambda e: f"{e.game}\n{e.claim}\n{e.steps}\ntheorem main {e.statement} := {e.proof}"
    )
    command = [kernel.program(), "--stdin", "--json", "--threads=1"]
    text = library.text() + theorems
    done = subprocess.run(command, input=text, capture_output=True, encoding="utf-8", check=False)
    lines, messages = text.split("\n"), map(json.loads, done.stdout.split("\n")[:-1])
    faulty = {
        next(line for line in lines[message["pos"]["line"] :: -1] if line.startswith("namespace test_"))
        for message in messages
    }
    assert faulty == {f"namespace test_{name}" for name in FALSE}


@pytest.mark.slow
@needs_lean
def test_the_pairs_of_main_are_the_p_positions():
    library, claims = joined({"mex": MEX, "quadratic": TRIANGULAR}, lambda e: e.claim)
    listed = "(List.range 9).map fun t => [(pair t).1, (pair t).2]"
    found = evaluated(trusted(library) + claims, [f"open test_{x} in {listed}" for x in ("mex", "quadratic")])
    for pairs, claim in zip(found, (MEX, TRIANGULAR), strict=True):
        brute = brute_member(game_of(claim).text, {})
        assert [[a, b] for a, b in brute.box(13) if a <= b and brute.is_p((a, b))] == [
            pair for pair in pairs if pair[1] < 13
        ]


@pytest.mark.slow
@needs_lean
def test_the_moves_and_the_claim_agree_with_brute_force():
    """No pick is above 9 in these boxes."""
    games = {name: TRUE[name] for name in ("misere", "rising", "value", "cases", "sum", "members")}
    games["ring"] = outcomes("circular-nim(2)", "a == c and b == d", ranking=((1, 1, 1, 1),))
    bounded = """set_option synthInstance.maxSize 9000
instance (P : Nat → Prop) [DecidablePred P] : Decidable (∃ k, P k) :=
  decidable_of_iff ((List.range 10).any (P ·) = true) sorry\n"""
    library, definitions = joined(games, lambda e: e.game.replace("def ", "abbrev "))
    terms, expected = [], []
    for name, claim in games.items():
        game, made = game_of(claim), export(claim)
        at = {letter: k for k, letter in enumerate(game.parameters, 4 - 2 * len(game.parameters) or 1)}
        brute = brute_member(game.text, at, claim.convention == "misere")
        brute.spare = 2
        side, rules = {1: 12, 2: 5, 4: 2}[game.piles], Rules(game)
        box = list(product(range(side), repeat=game.piles))
        listed = f"({[p if p[1:] else p[0] for p in box]} : List ({rules.type}))"
        start = f"open test_{name} in " + "".join(f"let {x} := {n}; " for x, n in at.items())
        after = f"({', '.join(rules.after)})"
        move = f"decide ({rules.move} {rules.position} {after})"
        terms.append(f"{start}{listed}.map fun {rules.position} => {listed}.map fun {after} => {move}")
        legal = set(brute.box(side))
        expected.append([[p in legal and q in brute.options(p) for q in box] for p in box])
        said = made.statement.rpartition(f"{rules.move} {rules.position} ")[2].removeprefix("↔")
        is_value, asked = "NimValue" in made.statement, sorted(legal)
        asked = [p for p in asked if name != "value" or p[0] > p[1] + 1]
        points = f"({[p if p[1:] else p[0] for p in asked]} : List ({rules.type}))"
        terms.append(
            f"{start}{points}.map fun {rules.position} => {said if is_value else f'decide ({said})'}"
        )
        expected.append([brute.value(p) if is_value else brute.is_p(p) for p in asked])
    assert evaluated(trusted(library) + bounded + definitions, terms) == expected
