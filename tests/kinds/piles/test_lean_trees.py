"""The sizes of trees as Lean files."""

from itertools import permutations, product

import pytest
from in_lean import accepted, evaluated, needs_lean, trusted

from nimatlas.kinds.piles.claims.trees import TreeCertificate
from nimatlas.lean.files import NotExportable
from nimatlas.registry.lean import export

BALLOT = "comb(s*k + k + m, k) * (m + 1) // (s*k + m + 1)"
FUSS = "comb((s + 1)*(n + 1), n + 1) // (s*(n + 1) + 1)"


def claim(game="nim", piles=1, most_piles=None, shape="staircases", step=None, count=FUSS):
    return TreeCertificate(
        game=game, piles=piles, most_piles=most_piles, shape=shape, step=step, count=count, refinement=BALLOT
    )


def test_a_name_keeps_the_rules_that_it_has_on_more_piles():
    made = export(claim("wythoff", most_piles=3))
    assert made.game.count("| rule") == 3 and "n ≤ 3" in made.statement


def test_a_game_that_cannot_take_one_token_is_not_exported():
    with pytest.raises(NotExportable, match="one token can be taken"):
        export(claim("a -> a-2"))


@pytest.mark.slow
@needs_lean
def test_lean_accepts_just_the_true_counts():
    true = [
        claim(),
        claim("wythoff", most_piles=4, shape="equal-piles", count="comb(n + k, n)"),
        claim("a,b -> b,a-k; symmetric", 2, step=1, count="comb(2*n + 2, n + 1) // (n + 2)"),
    ]
    false = [
        claim(step=2, count="comb(3*n + 3, n + 1) // (2*n + 2)"),
        claim(shape="equal-piles", count="comb(n + k + 1, k)"),
        claim("a -> a-k; a -> a+1 if a == 3"),
    ]
    assert accepted(list(map(export, true + false))) == [True] * len(true) + [False] * len(false)


@pytest.mark.slow
@needs_lean
def test_the_start_and_the_moves_are_the_games():
    made = export(claim("wythoff", most_piles=2))
    text = (
        trusted(made)
        + """
def test (a b a' b' : Nat) : Bool := decide (∃ k ≤ a, k ≥ 1 ∧ a' + k = a ∧ (b' = b ∨ b' + k = b))
example {a b a' b'} : Move [a, b] [a', b'] ↔ test a b a' b' := by
  simp only [test, decide_eq_true_eq]
  constructor
  · rintro (⟨_, _, k⟩ | ⟨_, _, _, _, k⟩) <;> exact ⟨k, by omega⟩
  · rintro ⟨k, _, one, two, rfl | three⟩
    · exact .rule1 _ _ k _ ⟨one, two⟩
    · exact .rule2 _ _ _ _ k _ ⟨one, two, three⟩
"""
    )
    pairs = "(List.range 5).flatMap fun a => (List.range 5).map fun b => [a, b]"
    start, first, second = evaluated(
        text,
        [
            "start 2 2",
            *(f"({pairs}).filter fun p => test {x} {y} p[0]! p[1]!" for x, y in permutations((2, 4))),
        ],
    )
    options = {(a, b) for a, b in product(range(3), range(5)) if (a == 2) != (b == 4) or 2 - a == 4 - b > 0}
    assert start == [2, 4]
    assert {*map(tuple, first)} | {(a, b) for b, a in second} == options
