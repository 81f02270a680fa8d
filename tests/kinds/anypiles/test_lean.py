import re
from functools import cache
from itertools import product

import pytest
from in_lean import accepted, evaluated, needs_lean, trusted

import nimatlas
from nimatlas.lean import kernel
from nimatlas.lean.files import NotExportable
from nimatlas.registry.lean import export
from oracles.anypiles import Heaps

BOUTON = "sum(x) % 2 == 1 if all(x < 2) else xor(x) == 0"
FIRM = "a,b -> a-k,b if a % 3 != 0 or k == 1; symmetric"
BOUNDED = """
instance (P : Nat → Prop) [DecidablePred P] : Decidable (∃ k, P k) :=
  decidable_of_iff ((List.range 4).any (P ·)) sorry
instance (P : List Nat → Prop) [DecidablePred P] : Decidable (∃ s, P s) :=
  decidable_of_iff ([[], [0], [1], [2], [3]].any (P ·)) sorry
instance (x y) : Decidable (move x y) := by unfold move rules; infer_instance
instance (x left) : Decidable (single move x left) := by unfold single; infer_instance
instance (s t) : Decidable (game s t) := by unfold game sumOf; infer_instance
"""


@cache
def solved(text, misere=False):
    return nimatlas.solve(text, piles="any", misere=misere).certificate


def changed(text, misere=False, **keys):
    return solved(text, misere).model_copy(update=keys)


def test_main_is_boutons_theorem():
    assert export(solved("nim")).statement == (
        "(piles : List Nat) :\n"
        "    (NimValue game piles (nimSum piles)) ∧\n"
        "    (Losing .normal game piles ↔ nimSum piles = 0)"
    )
    assert export(solved("nim", True)).statement.endswith(
        "Losing .misere game piles ↔ nimSum piles = if ∃ x ∈ piles, 1 < x then 0 else 1"
    )


def test_main_says_that_g_is_the_nim_value_under_misere_play_too():
    assert "(∀ x, NimValue game [x] (G x))" in export(solved("1,3,4", True)).statement


def test_main_has_the_lengths_where_they_are_printed_for_a_long_formula():
    assert "(values = G) ∧\n    (LeastPeriodic values 71 12)" in export(solved("kayles")).statement


def test_main_says_that_written_rules_are_the_sum():
    made = export(solved("a,b -> a-k,b if k <= 2; symmetric"))
    assert "Written.move (a, b) (a', b') ↔ game [a, b] [a', b']" in made.statement
    assert made.left_out is None


@pytest.mark.parametrize(
    ("text", "keys", "reason"),
    [
        ("nim", {"firm": "x > 1"}, "only under misère play"),
        ("nim", {"conjecture": "min(x) == 0"}, "no lemma for min"),
        ("nim", {"conjecture": "sum(x)"}, "no other nim-value"),
        ("nim", {"game": "a -> a-1"}, "other rules"),
        ("nim", {"game": "moore(2)"}, "not shown to be a sum|other rules"),
        ("1,2", {"heap_value": None, "conjecture": "xor(x) == 0"}, "needs a formula"),
    ],
)
def test_what_lean_could_not_check_is_not_exported(text, keys, reason):
    with pytest.raises(NotExportable, match=reason):
        export(changed(text, **keys))


@pytest.mark.slow
@needs_lean
def test_lean_accepts_just_the_true_claims():
    true = [
        changed("nim", True, conjecture=BOUTON),
        changed("nim", conjecture="columns(2)"),
        solved("bounded-nim(m)", True),
        solved(FIRM, True),
        solved("1,3,4", True),
        changed("1,3,4", heap_value=None),
        solved("0.31", True),
        changed("1,2", heap_value=" if x % 3 == 7 else ".join(["x % 3"] * 7)),
    ]
    false = [
        changed("nim", conjecture=BOUTON),
        changed("nim", heap_value="x % 900"),
        changed("nim", True, firm="x > 2"),
        changed("1,2", heap_value="x % 3 % 2"),
        changed("0.31", True, firm=None),
    ]
    assert accepted([*map(export, true + false)]) == [True] * len(true) + [False] * len(false)


@pytest.mark.slow
@needs_lean
def test_misere_nim_is_accepted_and_its_definitions_are_the_game():
    made, brute = export(solved("nim", True)), Heaps("nim")
    assert kernel.check(made.text()).status == "accepted"
    pairs = [list(pair) for pair in product(range(3), repeat=2)]
    sums = [list(piles) for size in range(4) for piles in product(range(4), repeat=size)]
    rule = re.search("↔ (.*)", made.statement)[1]
    terms = [f"{pairs}.map fun s => {pairs}.filter (game s ·)", f"{sums}.map fun piles => decide ({rule})"]
    options, is_p = evaluated(trusted(made) + BOUNDED, terms)
    assert options == [
        [t for t in pairs if sum(t) < sum(s) and (s[0] == t[0] or s[1] == t[1])] for s in pairs
    ]
    assert is_p == [brute.is_p(tuple(sorted(piles)), True) for piles in sums]
