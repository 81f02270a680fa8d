"""Theorems about pile games that Lean proves by automata."""

import json
import subprocess
from dataclasses import replace

import pytest
from in_lean import evaluated, needs_lean, trusted

from fuzz.certificates import FOLDER
from nimatlas.algebra.automata import Digits
from nimatlas.algebra.numerations import NUMERATIONS
from nimatlas.claims.automata import DigitAutomaton
from nimatlas.kinds.piles.claims.certificate import ColumnSums, LastPlace, PileCertificate, ShiftedPair
from nimatlas.kinds.piles.claims.pairs import Pairs
from nimatlas.kinds.piles.claims.splitting import SplitCertificate
from nimatlas.kinds.piles.claims.values import ValueCertificate
from nimatlas.kinds.piles.lean import splitting
from nimatlas.kinds.piles.lean.automata.route import by_automata
from nimatlas.kinds.piles.lean.rules import Rules
from nimatlas.kinds.piles.lean.statements import Statement
from nimatlas.kinds.piles.prove.automatic_sets import automaton_of
from nimatlas.kinds.piles.prove.checker import game_of
from nimatlas.lean import kernel
from nimatlas.lean.files import NotExportable
from oracles.piles import Brute
from oracles.splitting import Sums


def seed(kind, name):
    return kind.model_validate_json((FOLDER / f"{name}.json").read_text())


def but(certificate, **changes):
    return certificate.model_copy(update=changes)


def in_words(game, template, ranking):
    found = automaton_of(template, Digits(NUMERATIONS["fibonacci"]), "ab")
    moves, accepting = found.moves_over(("a", "b")).tolist(), found.accepting.nonzero()[0].tolist()
    automaton = DigitAutomaton(
        numeration="fibonacci", moves=tuple(map(tuple, moves)), accepting=tuple(accepting)
    )
    return PileCertificate(
        game=game, piles=2, convention="normal", template=template, ranking=(ranking,), automaton=automaton
    )


NIM, DELETE = seed(PileCertificate, "piles-automaton"), seed(ValueCertificate, "values-power")
FIBONACCI = in_words("fibonacci-nim", LastPlace(spelled=0), (1, 0))
WYTHOFF = but(
    in_words("wythoff", ShiftedPair(), (1, 1)),
    losing="min(a, b) == (abs(a - b) + isqrt(5 * (a - b)**2)) // 2",
)
HEAP = PileCertificate(
    game="a -> a-k if k <= 2", piles=1, convention="misere", ranking=((1,),), solution="a % 3 == 1"
)
PART = but(HEAP, given="a < 4", within="a <= 4", losing="a & 3 == 1", solution="a in (1, 4)")
VALUES = ValueCertificate(game="a -> a-1", piles=1, ranking=((1,),), solution="a & 1")
PARITY = DigitAutomaton(
    numeration="base-2", moves=((0, 3, 2, 1), (3, 3, 3, 3), (0, 3, 2, 1), (3, 3, 3, 3)), accepting=(0, 1)
)
BEATTY = Pairs(times=1, step=1, plus=0)
SPLITS = seed(SplitCertificate, "splitting-formula")
TRUE = {
    "splits": SPLITS,
    "fibonacci": FIBONACCI,
    "wythoff": WYTHOFF,
    "part": PART,
    "powers": DELETE,
    "drawn": but(VALUES, solution=None, automaton=PARITY),
    "signed": but(VALUES, value="1 - (a + 1) % 2"),
}
FALSE = {
    "sums": but(SPLITS, solution="min(a, 1)", losing=None),
    "formula": but(HEAP, losing="a % 3 == 1 and a != 13"),
    "convention": but(HEAP, convention="normal"),
    "region": but(HEAP, given="a == 4", within="a >= 4"),
    "words": but(FIBONACCI, template=LastPlace(spelled=1)),
    "value": but(VALUES, solution="a & 3"),
}


def exported(certificate):
    if isinstance(certificate, SplitCertificate):
        return splitting.export(game_of(certificate), certificate)
    statement = Statement(Rules(game_of(certificate)), certificate)
    return statement.exported(by_automata(statement))


def together(certificates, text_of):
    """An export with the modules of all, and the text of each in its namespace. So Lean starts once."""
    exports = {name: exported(certificate) for name, certificate in certificates.items()}
    texts = [f"namespace {name}\n{text_of(export)}\nend {name}" for name, export in exports.items()]
    modules = [name for export in exports.values() for name in (*export.defines, *export.vocabulary)]
    lemmas = [name for export in exports.values() for name in export.lemmas]
    return replace(
        exported(HEAP),
        defines=modules,
        game="",
        claim="",
        lemmas=lemmas,
        steps="",
        statement=": True",
        proof="trivial",
    ), "\n".join(texts)


def test_main_states_the_formula_and_the_words():
    export = exported(NIM)
    assert "↔ a ^^^ b ^^^ c = 0" in export.statement
    assert "numeration.digit c place) % 2 = 0" in export.statement
    assert "Automaton" not in trusted(export)


def test_an_automaton_that_is_printed_is_in_the_trusted_part():
    export = exported(but(NIM, losing=None, template=None))
    assert export.statement.endswith("↔ automaton.accepts numeration [a, b, c]")
    assert "[0, 1, 1, 0, 1, 0, 0, 1]" in trusted(export)


def test_what_is_left_out_is_said():
    cycle = but(seed(SplitCertificate, "splitting-periods"), value=None, given=None)
    assert exported(cycle).left_out == "that the lengths are least"
    assert "a % 4 = 3 ∧ value = 4 * (a / 4) + 4" in exported(cycle).statement
    assert "mex" in exported(but(WYTHOFF, automaton=None, template=None, pairs=BEATTY)).left_out


@pytest.mark.parametrize(
    ("certificate", "reason"),
    [
        (but(NIM, given="a < 0"), "no position meets"),
        (but(NIM, solution="a == 0"), "not both"),
        (but(NIM, template=ShiftedPair()), "two piles"),
        (but(NIM, automaton=FIBONACCI.automaton), "no table of 8 states"),
        (but(NIM, losing="a * b == c"), "no automaton reads"),
        (seed(PileCertificate, "piles-quadratic"), "pairs|square root"),
        (but(SPLITS, given="a < 0"), "no heap meets"),
        (but(SPLITS, solution="a * a", code="0.7"), "export the octal game 0.7"),
    ],
)
def test_what_is_missing_is_named(certificate, reason):
    with pytest.raises(NotExportable, match=reason):
        exported(certificate)


@pytest.mark.slow
@needs_lean
def test_a_file_stands_alone():
    assert kernel.check(exported(NIM).text()) == ("accepted", None)


@pytest.mark.slow
@needs_lean
def test_lean_accepts_the_true_and_rejects_the_false():
    library, theorems = together(
        TRUE | FALSE, lambda e: f"{e.game}\n{e.claim}\n{e.steps}\ntheorem main {e.statement} := {e.proof}"
    )
    text = library.text() + theorems
    command = [kernel.program(), "--stdin", "--json", "--threads=1"]
    done = subprocess.run(command, input=text, capture_output=True, encoding="utf-8", check=False)
    lines, messages = text.split("\n"), map(json.loads, done.stdout.split("\n")[:-1])
    faulty = {
        next(line for line in lines[message["pos"]["line"] :: -1] if line.startswith("namespace")).split()[1]
        for message in messages
    }
    assert faulty == set(FALSE)


@pytest.mark.slow
@needs_lean
def test_the_terms_of_main_agree_with_brute_force():
    """The places from 12 on are empty in these boxes."""
    games = {
        "sums": but(NIM, losing=None, template=ColumnSums(modulus=2)),
        "last": FIBONACCI,
        "pair": but(WYTHOFF, losing=None),
        "drawn": but(WYTHOFF, losing=None, template=None),
        "powers": but(DELETE, value=None),
    }
    library, claims = together(games, lambda export: export.claim)
    terms, expected = [], []
    for name, certificate in games.items():
        brute = Brute(game_of(certificate).text)
        box = brute.box(4 if certificate.piles == 3 else 9)
        said = (
            exported(certificate)
            .statement.partition("↔")[2]
            .replace("∀ place,", "∀ place : Nat, place < 12 →")
        )
        said = (
            f"(List.range 9).find? fun value => {said}"
            if name == "powers"
            else f"some (decide ({said})).toNat"
        )
        piles, space = ", ".join(brute.variables), " × ".join(["Nat"] * certificate.piles)
        terms.append(f"open {name} in ({box} : List ({space})).filterMap fun ({piles}) => {said}")
        expected.append([brute.value(p) if name == "powers" else int(brute.is_p(p)) for p in box])
    assert evaluated(trusted(library) + claims, terms) == expected


@pytest.mark.slow
@needs_lean
def test_the_moves_that_split_a_heap_agree_with_brute_force():
    claim = but(SPLITS, game="a -> a-k; a -> k,a-k if k < a; where a != 2", solution="a", losing=None)
    bounded = """set_option synthInstance.maxSize 4000
instance (P : Nat → Prop) [DecidablePred P] : Decidable (∃ k, P k) :=
  decidable_of_iff ((List.range 7).any (P ·) = true) sorry
instance (a left) : Decidable (move a left) := by unfold move rules legal; exact inferInstance"""
    lists = [[x] for x in range(7)] + [[x, y] for x in range(7) for y in range(7)]
    (found,) = evaluated(
        trusted(exported(claim)) + bounded, [f"(List.range 7).map fun a => {lists}.filter (move a ·)"]
    )
    brute = Sums(claim.game)
    assert [{tuple(sorted(filter(None, left))) for left in row} for row in found] == [
        set(brute.options(heap)) for heap in range(7)
    ]
