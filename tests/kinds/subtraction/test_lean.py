import re

import pytest
from in_lean import accepted, evaluated, needs_lean, trusted

import nimatlas
from nimatlas.claims.record import ConjectureCertificate, Pattern
from nimatlas.kinds.subtraction.claims import SetCertificate
from nimatlas.lean import kernel
from nimatlas.lean.files import NotExportable
from nimatlas.registry.lean import export
from oracles.subtraction import periodicity, symbols


def claim(moves, convention="normal", losing=None, **lengths):
    """True by brute force, but for the lengths that are given."""
    misere = convention == "misere"
    outcome = lengths.get("outcome") or periodicity(moves, misere=misere)
    values = lengths.get("values") or (None if misere else periodicity(moves, "values"))
    outcome, values = (pair and Pattern(preperiod=pair[0], period=pair[1]) for pair in (outcome, values))
    game = ",".join(map(str, moves))
    return SetCertificate(game=game, convention=convention, outcome=outcome, values=values, losing=losing)


def conjecture(moves, formula, sequence="outcome"):
    other = "values" if sequence == "outcome" else "outcome"
    basis = claim(moves).model_copy(update={other: None})
    return ConjectureCertificate(sequence=sequence, formula=formula, basis=basis)


def test_main_states_the_formula_the_sequence_and_the_lengths():
    made = export(claim((2, 4, 7), losing="x in (0, 1) if x < 4 else x % 3 == 0"))
    assert made.statement.split("\n    ")[1:] == [
        "(∀ x : Nat, Losing .normal move x ↔ if x < 4 then x ∈ [0, 1] else x % 3 = 0) ∧",
        "(LeastPeriodic (fun x => Losing .normal move x) 4 3) ∧",
        "(∀ x, NimValue move x (values x)) ∧",
        "(LeastPeriodic values 8 3)",
    ]
    assert str(symbols((2, 4, 7), 11, "values")) in made.claim
    assert made.left_out is None


@pytest.mark.parametrize(
    ("certificate", "reason"),
    [
        (claim((1, 2), outcome=(0, 0)), "a period at least 1"),
        (claim((1, 2), outcome=(-1, 3)), "at least 0"),
        (claim((1, 2), values=(0, 10**9)), "the limit in Lean is 16,777,216"),
        (claim((1, 2), "misere", values=(0, 3)), "misère"),
        (claim((1, 2), losing="x %"), "formula"),
        (conjecture((1, 2), "x % 3 == 0 and x < 10**9"), "the limit in Lean"),
        (conjecture((1, 2), "x % 3 == 0 and v2(x + 1) >= 0"), "v2"),
        (conjecture((1, 2), "x % 3 // (1 - x % 3 % 2 * 0 - (x % 3 == 0))", "values"), "zero|value"),
    ],
)
def test_what_lean_could_not_check_is_not_exported(certificate, reason):
    with pytest.raises(NotExportable, match=reason):
        export(certificate)


@pytest.mark.slow
@needs_lean
def test_lean_accepts_just_the_true_claims():
    wide = nimatlas.check("1,100000,100001", "x % 200000 < 100000 and x % 2 == 0").certificate
    true = [
        claim((2, 4, 7), "misere", "x in (2, 3) if x < 6 else x % 3 == 2"),
        conjecture((1, 2, 3), "(2 * x**3 + 3 * x) % 4 % 2 + (x & 2) + (x > 9) - (x >= 10)", "values"),
        conjecture((2, 4, 7), "x < 2 or (x >= 5 and (x - 3) % (2 * 3) in (0, 3) and gcd(x, 3) == 3)"),
        wide,
    ]
    false = [
        claim((2, 4, 7), "misere", "x in (2, 3) if x < 6 else x % 3 == 2 and x != 902"),
        claim((2, 4, 7), "misere", outcome=(7, 3)),
        claim((2, 4, 7), "misere", outcome=(5, 3)),
        claim((2, 4, 7), values=(8, 6)),
        claim((2, 4, 7), values=(7, 3)),
        conjecture((1, 2, 3), "x % 4 + x // 90", "values"),
        conjecture((1, 2), "x - 3 * (x // 3) == 0 and x + 1 < 90"),
    ]
    assert accepted([*map(export, true + false)]) == [True] * len(true) + [False] * len(false)


@pytest.mark.slow
@needs_lean
def test_a_packed_table_is_accepted_and_is_the_game():
    moves = (8, 17, 25)
    made = export(claim(moves))
    assert "packed" in made.claim
    assert kernel.check(made.text()).status == "accepted"
    losing = re.search(r"↔ (member .*? x)\)", made.statement)[1]
    decidable = "instance (x y) : Decidable (move x y) := by unfold move subtraction; infer_instance"
    terms = ["(List.range 700).map values", f"(List.range 700).map fun x => {losing}"]
    terms.append("(List.range 30).map fun x => (List.range 30).filter (move x ·)")
    values, is_p, options = evaluated(trusted(made) + decidable, terms)
    assert values == symbols(moves, 700, "values")
    assert is_p == [value == 0 for value in values]
    assert options == [sorted(x - move for move in moves if move <= x) for x in range(30)]
