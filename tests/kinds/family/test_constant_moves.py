"""Families {a,b,n} and the like, whose constant moves give them dozens of residue classes."""

import pytest

import nimatlas
from nimatlas.algebra.printing.conditions import condition
from oracles import subtraction as oracle


@pytest.mark.parametrize(
    ("game", "sequence", "last"),
    [
        ("2,5,n", "values", 40),
        ("1,12,n", "values", 80),
        ("19,29,n", "values", 150),
        ("7,16,n", "outcome", 90),
        ("5,9,n,n+4", "values", 50),
    ],
)
def test_every_case_agrees_with_brute_force(game, sequence, last):
    found = nimatlas.solve(game, sequence=sequence).as_json()
    assert found["status"] == "proved"
    ns = range(1, last + 1)
    assert all(any(oracle.python(case["when"], n=n) for n in ns) for case in found["cases"])
    assert oracle.case_errors(game, found["cases"], ns, sequence) == []


def test_classes_with_the_same_lengths_are_one_case_and_the_statement_is_short(tmp_path):
    solution = nimatlas.solve("31,32,n", sequence="values", certificate=tmp_path / "c.json")
    lengths = [(case.preperiod, case.period) for case in solution.cases if "%" in case.when]
    assert len(set(lengths)) == len(lengths) == 3
    assert solution.cases[0].when == "n % 63 >= 33 or n % 63 == 0"
    assert len(str(solution)) < 8000
    assert nimatlas.verify(tmp_path / "c.json").accepted == (solution.findings[0].statement,)


def test_words_past_the_room_of_a_statement_are_counted_and_kept():
    solution = nimatlas.solve("1,18,n", sequence="values")
    shown = str(solution).count("^inf") - 1  # the legend has one
    assert "Later cases whose words are left out" in str(solution)
    assert 0 < shown < sum(len(case.words) for case in solution.cases) >= len(solution.certificate.words)


def test_a_long_fixed_cycle_has_all_its_p_positions_in_the_formula():
    game = "13,30,43n+13"
    found = nimatlas.solve(game).as_json()
    assert [(case["period"], bool(case["losing"])) for case in found["cases"]] == [("43", True)]
    assert oracle.case_errors(game, found["cases"], range(3)) == []


@pytest.mark.parametrize("left_out", [set(), {0}, {3, 12, 45}, {29}])
@pytest.mark.parametrize("residues", [{*range(14)}, {*range(3, 13), 20}, {0, 3, *range(12, 30)}])
def test_a_condition_with_ranges_of_residues_means_its_set(residues, left_out):
    left_out = {n for n in left_out if n % 30 in residues}
    text = condition("n", residues, 30, 0, left_out)
    assert "n % 30 <= " in text or "n % 30 >= " in text
    meant = [n for n in range(100) if n % 30 in residues and n not in left_out]
    assert [n for n in range(100) if oracle.python(text, n=n)] == meant
