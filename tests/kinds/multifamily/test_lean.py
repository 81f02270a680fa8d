"""Theorems in several letters as Lean files, and the search for their hints."""

import json
import random
from dataclasses import replace
from itertools import product
from pathlib import Path

import pytest
from in_lean import accepted, evaluated, needs_lean, trusted

from nimatlas.kinds.multifamily.claims.certificate import RegionCertificate
from nimatlas.kinds.multifamily.lean.facts import Facts, Sum, dot, opposite
from nimatlas.lean.files import NotExportable
from nimatlas.registry.lean import export
from oracles.subtraction import periodicity, symbols

SEEDS = Path(__file__).parents[3] / "fuzz" / "seeds"


def seed(name, **changes):
    return RegionCertificate.model_validate_json(
        json.dumps(json.loads((SEEDS / f"{name}.json").read_text()) | changes)
    )


def case(preperiod="0", period="a + c", when="True"):
    return [{"when": when, "preperiod": preperiod, "period": period}]


def has_no_point(facts, depth=0):
    """By splitting, as Lean is told to."""
    if isinstance(facts, Sum):
        return True
    assert depth < 30
    row = facts.cut()
    return all(has_no_point(facts.including(side), depth + 1) for side in (row, opposite(row)))


def test_facts_have_a_point_or_a_reason_why_not():
    rng, ends = random.Random(1), set()
    for _ in range(150):
        facts, rows = Facts.none(3), []
        while isinstance(facts, Facts) and facts.point:
            assert all(dot(row, facts.point) >= 0 for row in rows)
            thin = rows and rng.random() < 0.3
            rows.append(
                (-rows[-1][0], *(-c for c in rows[-1][1:])) if thin else tuple(rng.choices(range(-5, 6), k=4))
            )
            facts = facts.including(rows[-1])
        ends.add(type(facts))
        if isinstance(facts, Sum):
            total = [sum(times * rows[k][j] for k, times in facts.multipliers.items()) for j in range(4)]
            assert min(facts.multipliers.values()) > 0 and total[0] < 0 and not any(total[1:])
        else:
            assert has_no_point(facts.core())
            assert not any(all(dot(r, (1, *p)) >= 0 for r in rows) for p in product(range(-3, 4), repeat=3))
    assert ends == {Facts, Sum}


def test_main_has_each_case_and_each_word():
    made = export(claim := seed("regions-division"))
    assert "b % (2 * a) = a → HasLengths (Losing .normal (game a b)) 0 (2 * a)" in made.statement
    assert made.statement.count("Spells") == len(claim.words) and made.left_out is None


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"given": "c <= 3*a + 1"}, "at fault"),
        ({"convention": "misere"}, "misère play has no nim-values"),
        ({"given": "c <= 3*a and (a > 2) + (c > 7) > 0"}, "has no lemma"),
    ],
)
def test_what_is_missing_is_named(changes, reason):
    with pytest.raises(NotExportable, match=reason):
        export(seed("regions", **changes))


def test_too_many_words_are_refused_at_once():
    claim = seed("regions")
    with pytest.raises(NotExportable, match="280,000 comparisons"):
        export(claim.model_copy(update={"words": claim.words * 200}))


@pytest.mark.slow
@needs_lean
def test_the_words_and_the_moves_are_the_games():
    made = export(claim := seed("regions-division", convention="misere"))
    members = [(a, b) for a in range(1, 4) for b in range(a + 1, 17)]
    numbers = range(1, len(claim.words) + 1)
    text = trusted(made) + "".join(
        f"\ninstance : Decidable (region{n} a b) := by unfold region{n}; infer_instance" for n in numbers
    )
    text += "\ninstance : Decidable (game a b x y) := by unfold game subtraction; infer_instance"
    text += "\ndef heaps : List Int := (List.range 30).map Int.ofNat"
    words = ", ".join(f"if region{n} a b then [heaps.map (word{n} a b)] else []" for n in numbers)
    listed = f"({members} : List (Int × Int)).map fun (a, b) =>"
    spelled, options = evaluated(
        text,
        [f"{listed} [{words}].flatten", f"{listed} (List.range 21).filter fun y => decide (game a b 20 y)"],
    )
    for (a, b), found, reached in zip(members, spelled, options, strict=True):
        end = sum(periodicity((a, b), misere=True))
        assert found and reached == [20 - b, 20 - a]
        assert all(([1] * a + word)[:end] == symbols((a, b), end, misere=True) for word in found)


@pytest.mark.slow
@needs_lean
def test_lean_accepts_just_the_true_claims():
    true = export(seed("regions"))
    false = {
        "Period": export(seed("regions", cases=case(period="2*a + 2*c"))),
        "Preperiod": export(seed("regions", cases=case(preperiod="1 if c == 3*a else 0"))),
        "Complete": export(seed("regions", cases=case(when="c < 3*a"))),
        "Word": replace(true, claim=true.claim.replace("(3 * a, 2)", "(3 * a, 3)")),
    }
    divided = export(seed("regions-division", convention="misere"))
    assert accepted([true, divided, *false.values()]) == [True, True] + [False] * len(false)
