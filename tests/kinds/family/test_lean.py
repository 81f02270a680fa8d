"""Families in Lean: true theorems are accepted, false ones rejected, and `main` says what we print."""

import json
import re
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest
from in_lean import evaluated, needs_lean, trusted
from pydantic import ValidationError

from nimatlas.claims.record import ConjectureCertificate
from nimatlas.errors import InputError
from nimatlas.kinds.family.claims.certificate import FamilyCertificate
from nimatlas.lean import kernel
from nimatlas.lean.files import Export, NotExportable
from nimatlas.registry.lean import export
from nimatlas.registry.notation import parse_game
from oracles import subtraction as oracle
from oracles.mutants import changed, mutants

SEEDS = Path(__file__).parents[3] / "fuzz" / "seeds"
VALUES, MISERE, GUESS, TILED = (
    json.loads((SEEDS / f"{name}.json").read_text())
    for name in ("family-values", "family-misere", "conjecture", "family-tiling")
)


def family(game, cases, words, **more):
    keys = ("when", "preperiod", "period", "losing"), ("first", "step", "prefix", "cycle")
    cases, words = (
        [dict(zip(k, row, strict=True)) for row in rows] for k, rows in zip(keys, (cases, words), strict=True)
    )
    return MISERE | {"game": game, "convention": "normal", "cases": cases, "words": words} | more


PASS = [["1", [7, 2]], ["0", [2, 1, -1]], ["1", [3, 1]], ["0", [2, 0, 1]]]
QUADRATIC = family(
    "n,2n+1,3n+1",
    [("n >= 1", "0", "4*n**2 + 3*n", None)],
    [(3, 1, [], [["0", [3, 1]], ["1", [3, 1]], ["0", [1]], [PASS, [2, 1]], ["1", [10, 3]]])],
)
TWO_PASSES = [[[["1", [7, 4]], ["0", [2, 2, -2, -1]], ["1", [3, 2]], ["0", [2, 0, 2, 1]]], [2]]]
NESTED = family(
    "n,2n+1,3n+1",
    [("n >= 3", "0", "(8*n**2 + 6*n)//2", None)],
    [(3, 2, [], [["0", [3, 2]], ["1", [3, 2]], ["0", [1]], [TWO_PASSES, [1, 1]], ["1", [10, 6]]])],
    given="n % 2 == 1 and n > 1",
)
RANGE = family(
    "t..2t",
    [("t >= 1", "0", "3*t", "t <= x % (3*t) < 2*t")],
    [(1, 1, [], [["0", [1, 1]], ["1", [2, 2]]])],
    convention="misere",
)
PARTIAL = MISERE | {"given": "n > 2", "cases": MISERE["cases"][:1], "unproved": ["n % 2 == 1"]}
PREFIXED = family(
    "2,4,n",
    [("n == 7", "6", "3", "x in (2, 3) if x < 6 else x % 3 == 2")],
    [],
    convention="misere",
    given="n == 7",
)
# Its cycle ends in another letter at the first n.
SPECIAL = family(
    "n+1,2n,3n",
    [("n >= 2", "0", "4*n + 1", None)],
    [(2, 1, [], [["0", [3, 1]], ["1", [3, 1]], ["2", [3, 1]], ["3", [0, 1]]])],
    sequence="values",
    given="n >= 2",
)
QUOTIENT = GUESS | {
    "formula": "x // n % 2 == 0",
    "basis": family("n", [("n >= 1", "0", "2*n", None)], [(1, 1, [], [["0", [1, 1]], ["1", [1, 1]]])]),
}
TRUE = [VALUES, MISERE, GUESS, QUADRATIC, NESTED, RANGE, PARTIAL, PREFIXED, SPECIAL, QUOTIENT]
TWICE = changed(RANGE, ("words", 0, "cycle"), 2 * RANGE["words"][0]["cycle"])
LATE = changed(RANGE, ("words", 0, "prefix"), RANGE["words"][0]["cycle"])
FALSE = {
    "a period": changed(RANGE, ("cases", 0, "period"), "3*t + 1"),
    "a period that is not least": changed(TWICE, ("cases", 0, "period"), "6*t"),
    "a preperiod that is not least": changed(LATE, ("cases", 0, "preperiod"), "4*t"),
    "a negative preperiod": changed(RANGE, ("cases", 0, "preperiod"), "0 - t"),
    "a formula": changed(RANGE, ("cases", 0, "losing"), "t <= x % (3*t) <= 2*t"),
    "a formula, at one far n": changed(RANGE, ("cases", 0, "losing"), "t <= x % (3*t) < 2*t and t != 40"),
    "the game": RANGE | {"game": "t..2t+1"},
    "the convention": RANGE | {"convention": "normal"},
    "a nim-value": changed(VALUES, ("words", 0, "cycle", 1, 0), "2"),
    "a member's preperiod": changed(PREFIXED, ("cases", 0, "preperiod"), "7"),
    "a quadratic period": changed(QUADRATIC, ("cases", 0, "period"), "4*n**2 + 3*n + (n-1)*(n-2)*(n-3)"),
    "a conjecture": GUESS | {"formula": "x % (n + 1) <= 1"},
}


def exported(data):
    model = ConjectureCertificate[FamilyCertificate] if "basis" in data else FamilyCertificate
    return export(model.model_validate_json(json.dumps(data)))


def messages_on(exports):
    """What Lean says of each. They share one file, so that the library is read once."""
    modules = [name for one in exports for name in (*one.defines, *one.vocabulary, *one.lemmas)]
    lines = Export(defines=tuple(modules), game="", statement=": True", proof="trivial").text().split("\n")
    owners = [None] * len(lines)
    for k, one in enumerate(exports):
        own = replace(one, defines=(), vocabulary=(), lemmas=()).text()
        lines += f"namespace Test{k}\n{own}\n#print axioms main\nend Test{k}".split("\n")
        owners += [k] * (len(lines) - len(owners))
    command = [kernel.program(), "--stdin", "--json", "--threads=1"]
    done = subprocess.run(command, input="\n".join(lines), capture_output=True, encoding="utf-8", check=False)
    said = {k: [] for k in (None, *range(len(exports)))}
    for message in map(json.loads, done.stdout.splitlines()):
        said[owners[message["pos"]["line"] - 1]].append(message)
    assert said.pop(None) == []
    return list(said.values())


@pytest.mark.slow
@needs_lean
def test_lean_accepts_the_true_and_rejects_the_false():
    said = messages_on([exported(data) for data in (*TRUE, *FALSE.values())])
    for messages in said[: len(TRUE)]:
        *others, axioms = [message["data"] for message in messages]
        assert others == []
        assert set(re.findall(r"[\w.]+", axioms.partition("[")[2])) <= kernel.STANDARD_AXIOMS
    for fault, messages in zip(FALSE, said[len(TRUE) :], strict=True):
        assert "sorryAx" in messages[-1]["data"], fault
        assert re.search("decide|[Tt]ype mismatch|grind", messages[0]["data"]), fault


@pytest.mark.slow
@needs_lean
@pytest.mark.parametrize("data", [VALUES, RANGE, QUADRATIC], ids=lambda data: data["game"])
def test_the_definitions_agree_with_brute_force(data):
    game, misere, asked = parse_game(data["game"]), data["convention"] == "misere", {}
    for n in range(1, 7):
        moves = game.member(n).moves
        moved = f"@decide (game {n} 40 y) (by unfold game subtraction; infer_instance)"
        asked[f"(List.range 50).filter fun y => {moved}"] = sorted(40 - move for move in moves)
        symbols = oracle.symbols(moves, 200, data["sequence"], misere)
        for k, case in enumerate(data["cases"], 1):
            if case["losing"] and oracle.python(case["when"], **{game.parameter: n}):
                holds = f"@decide (losing{k} {n} x) (by unfold losing{k}; infer_instance)"
                asked[f"(List.range 200).map fun x : Nat => {holds}"] = [one == 0 for one in symbols]
    for k, word in enumerate(data["words"], 1):
        for t in range(3 if word["step"] else 1):
            words = f"(start{k} {t}) (cycle{k} {t})" if word["step"] else f"start{k} cycle{k}"
            moves = game.member(word["first"] + word["step"] * t).moves
            asked[f"(List.range 200).map (spelled {words})"] = oracle.symbols(moves, 200, data["sequence"])
    assert evaluated(trusted(exported(data)), list(asked)) == list(asked.values())


def test_main_has_each_case_and_each_word():
    one = exported(MISERE)
    assert " ".join(one.statement.split()).split(") ∧ (∀")[::2] == [
        ": (∀ n : Int, n ≥ 1 → n % 2 = 0 → HasLengths (Losing .misere (game n)) 0 (2 * n) ∧ "
        "∀ x : Nat, Losing .misere (game n) x ↔ losing1 n x",
        " t x : Nat, Losing .misere (game (2 + 2 * t)) x ↔ (1 : Int) ≤ x ∧ "
        "spelled (start1 t) (cycle1 t) (x - 1 : Int).toNat = 0",
    ]
    assert "def losing1 (n x : Int) : Prop := x % (2 * n) < n ∧ x % 2 = 1" in one.claim
    assert "def cycle1 (t : Int) : List Nat := power [0, 1] (t + 1) ++ power [1] (2 * t + 2)" in one.claim
    assert one.left_out is None


def test_main_has_the_sequence_of_a_member_without_a_formula():
    one = exported(QUADRATIC)
    assert "def cycle2 : List Nat := [0, 1, 0, 1, 1, 1, 1]" in one.claim
    assert "Losing .normal (game 1) x ↔ spelled start2 cycle2 x = 0" in one.statement


def test_a_partial_theorem_has_its_given_and_only_its_proved_cases():
    statement = exported(PARTIAL).statement
    assert "n ≥ 1 → n > 2 → n % 2 = 0 →" in statement
    assert statement.count("HasLengths") == 1


@pytest.mark.parametrize("data", TRUE)
def test_the_game_and_winning_take_under_30_lines(data):
    first = exported(data).text().partition("/-! ## The other terms")[0]
    assert len([line for line in first.splitlines() if line]) < 30


@pytest.mark.parametrize(
    ("data", "missing"),
    [
        (TILED, "a tiling"),
        (GUESS | {"formula": "x & 1 == 0"}, "x & 1 does not"),
        (GUESS | {"formula": "x % (n + 1) == 0 or x * x < 0"}, "formula for the P-positions"),
        (MISERE | {"given": "n * n % 4 == 1", "cases": MISERE["cases"][1:]}, "not linear"),
        (MISERE | {"words": MISERE["words"][:1]}, "no word or tiling covers"),
        (changed(PREFIXED, ("cases", 0, "period"), "3000000"), "the limit is 20,000"),
    ],
)
def test_what_is_not_exported_is_named(data, missing):
    with pytest.raises(NotExportable, match=re.escape(missing)):
        exported(data)


@pytest.mark.parametrize("data", [VALUES, RANGE, QUADRATIC, PREFIXED])
def test_no_mutant_gives_a_traceback(data):
    outcomes = set()
    for _, mutant in mutants(data, 60):
        try:
            outcomes.add(bool(exported(mutant).statement))
        except (NotExportable, ValidationError, InputError):
            outcomes.add(False)
    assert outcomes == {True, False}
