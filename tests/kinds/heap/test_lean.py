from functools import cache
from itertools import product

import pytest
from in_lean import accepted, evaluated, needs_lean, trusted

import nimatlas
from nimatlas.claims.record import ConjectureCertificate, Pattern
from nimatlas.lean.files import NotExportable
from nimatlas.registry.lean import export
from oracles.heap import game, plain_values

BOUNDED = """
instance (P : Nat → Prop) [DecidablePred P] : Decidable (∃ k, P k) :=
  decidable_of_iff ((List.range 20).any (P ·)) sorry
"""


@cache
def solved(text):
    return nimatlas.solve(text).certificate


def changed(text, **values):
    return solved(text).model_copy(update={"values": solved(text).values.model_copy(update=values)})


def test_main_has_the_published_exceptions_of_kayles():
    made = export(solved("kayles"))
    assert made.game == "def move := octal [0, 7, 7]"
    assert "LeastPeriodic values 71 12" in made.statement
    assert "= [0, 3, 6, 9, 11, 15, 18, 21, 22, 28, 34, 39, 57, 70]" in made.statement
    assert "[4, 1, 2, 8, 1, 4, 7, 2, 1, 8, 2, 7]" in made.claim


@pytest.mark.parametrize(
    ("text", "values", "reason"),
    [
        ("kayles", {"saltus": 1}, "saltus"),
        ("kayles", {"period": 0}, "at least 1"),
        ("kayles", {"preperiod": 10**6}, "the limit in Lean is 1,048,576"),
        ("kayles", {"cycle": (1, 2)}, "as long as the period"),
        ("kayles", {"exception_count": -1}, "never negative"),
        ("powers of 2", {"preperiod": 1}, "no theorem"),
    ],
)
def test_what_lean_could_not_check_is_not_exported(text, values, reason):
    with pytest.raises(NotExportable, match=reason):
        export(changed(text, **values))


@pytest.mark.slow
@needs_lean
def test_lean_accepts_just_the_true_claims():
    rising = ConjectureCertificate(
        sequence="values", formula="x - 3 * ((x + 3) // 6)", basis=solved("all but 3")
    )
    true = [solved("kayles"), solved("4.3"), rising, solved("all but 2,8,10"), solved("powers of 4")]
    early = changed("0.07", preperiod=0, period=4, cycle=(0, 0, 1, 1), exceptions=(), exception_count=0)
    false = [
        early.model_copy(update={"outcome": Pattern(preperiod=0, period=4), "losing": None}),
        changed("0.31", exceptions=(0, 2), exception_count=2),
        changed("0.31", exceptions=None, exception_count=2),
        changed("0.31", cycle=(0, 1)),
        changed("all but 2,3", period=8, saltus=4, cycle=None),
        changed("all but 2,3", period=2, saltus=1, cycle=None),
        solved("powers of 2").model_copy(update={"losing": "x % 6 == 0"}),
    ]
    assert accepted([*map(export, true + false)]) == [True] * len(true) + [False] * len(false)


@pytest.mark.slow
@needs_lean
@pytest.mark.parametrize("text", ["0.137", "all but 2,3", "powers of 4"])
def test_the_definitions_are_the_game(text):
    played, made = game(text), export(solved(text))
    if played.rule == "octal":
        lefts = [list(left) for size in range(4) for left in product(range(5), repeat=size)]
        expected = [
            [left for left in lefts if tuple(sorted(left)) in set(played.options(x))] for x in range(9)
        ]
        unfolded, candidates = "octal", lefts
    else:
        expected = [sorted(sum(left) for left in played.options(x)) for x in range(9)]
        unfolded, candidates = "subtracting", list(range(9))
    decidable = f"instance (x y) : Decidable (move x y) := by unfold move {unfolded}; infer_instance"
    terms = ["(List.range 150).map values", f"(List.range 9).map fun x => {candidates}.filter (move x ·)"]
    assert evaluated(trusted(made) + BOUNDED + decidable, terms) == [plain_values(played, 150), expected]
