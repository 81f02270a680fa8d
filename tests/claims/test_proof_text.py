"""Arguments as terminal text and as JSON, and what `proof=True` adds to an answer."""

import json
from dataclasses import replace

import pytest
from sample_arguments import ARGUMENT, WORD

import nimatlas
from nimatlas.claims.arguments import Heaps, Run, Table, Word
from nimatlas.claims.proofs.text import argument_text, block_lines
from nimatlas.claims.prose import say
from oracles.subtraction import python


@pytest.mark.parametrize("width", [40, 72, 100])
def test_no_line_passes_the_width(width):
    assert max(map(len, argument_text(ARGUMENT, width=width).splitlines())) <= width


def test_further_cases_are_counted_unless_all_are_asked_for():
    short, whole = argument_text(ARGUMENT), argument_text(ARGUMENT, whole=True)
    assert "2 further cases are left out. `--all-cases` prints them." in short
    assert "The first case." in short
    assert "Case 6." not in short
    assert "2.3. If n == 6\n   Case 6." in whole
    assert "further" not in whole


def test_a_word_has_its_names_under_its_blocks():
    assert block_lines(WORD, 80) == [
        "first:     P  [  N^(2*i+1)  P^(k-i)  for i = 0, ..., k - 1 ]",
        "           A     B          C",
        "for ever:  (PN)^(n//2)  N^n",
        "           D            E",
    ]


def test_a_long_block_is_broken_and_loses_nothing():
    lines = block_lines(Word(runs=(Run(name="", symbols="0123456" * 30, count="1", repeats=False),)), 50)
    assert "".join("".join(lines).split()) == "0123456" * 30
    assert max(map(len, lines)) <= 50


def test_a_wide_table_wraps_its_cells_but_no_short_formula():
    table = Table(
        header=("move", "why"), rows=(("1", say("it makes the heap odd, so $x % 2 == 1$ after it")),)
    )
    assert [line.rstrip() for line in block_lines(table, 30)] == [
        "move  why",
        "----  ------------------------",
        "1     it makes the heap odd,",
        "      so x % 2 == 1 after it",
    ]


def test_heaps_stand_under_their_numbers():
    lines = block_lines(Heaps(first=9, symbols=("P", "N", "N"), move=(11, 9)), 40)
    assert lines[:3] == ["heap   9 10 11", "       P  N  N", "       ^     *"]


def test_an_answer_prints_and_dumps_its_proofs_only_when_asked():
    plain, asked = nimatlas.check("1,2", "x % 3 == 0"), nimatlas.check("1,2", "x % 3 == 0", proof=True)
    assert not {"strategy", "proofs"} & set(plain.as_json())
    answer = asked.with_extras(proofs=(replace(asked.proofs[0], argument=ARGUMENT),))
    assert str(answer).startswith(f"{plain}\n\nProof.\n\n1. The strategy\n")
    dumped = json.loads(json.dumps(answer.as_json()))
    assert dumped["strategy"][1] == {"when": "x % 2 == 0", "to": ["x - n"]}
    assert dumped["proofs"][0]["sections"][0]["blocks"][0]["text"] == "Let r = x % (2*n)."


def test_what_is_not_proved_has_no_proof():
    refuted = nimatlas.check("1,2", "x % 2 == 0", proof=True)
    assert str(refuted).endswith("There is no proof: the statement is false.")
    assert refuted.as_json()["strategy"] is None
    checked = nimatlas.check("1,2", lambda x: x % 3 == 0, proof=True)
    assert str(checked).endswith("There is no proof: this finding is checked, not proved.")


@pytest.mark.slow
def test_the_commands_print_the_proof_in_each_format(run):
    short, whole = run("solve", "2,4,n", "--proof"), run("solve", "2,4,n", "--all-cases")
    assert short.startswith(run("solve", "2,4,n")) and "`--all-cases` prints them" in short
    assert "--all-cases" not in whole and len(whole) > len(short)
    assert run("check", "1,2", "x % 3 == 0", "--proof", "--format", "latex").count(r"\begin{proof}") == 1
    rows = json.loads(run("solve", "1,2", "--proof", "--json"))["strategy"]
    for x in (x for x in range(20) if x % 3):
        (to,) = next(row["to"] for row in rows if python(row["when"], x=x))
        assert python(to, x=x) == x - x % 3
