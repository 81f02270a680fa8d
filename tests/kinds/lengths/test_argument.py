"""The proofs of statements about lengths: each printed row is read as a referee would, on small members."""

import re
from itertools import product
from math import gcd

import pytest

import nimatlas
from nimatlas.claims.arguments import Table
from nimatlas.claims.proofs.text import argument_text
from nimatlas.kinds.lengths.argument import ward
from nimatlas.kinds.lengths.argument.frame import Frame
from nimatlas.kinds.lengths.claims import WardCertificate, WardSupport
from nimatlas.kinds.lengths.rules import Sets
from oracles.subtraction import periodicity, python


def formulas(cell):
    return [text for kind, text in cell.pieces() if kind == "formula"]


def members(frame, most):
    """Each with the values of its letters, quotients and remainders too."""
    for values in product(range(1, most), repeat=len(letters := frame.sets.parameters)):
        at = dict(zip(letters, values, strict=True))
        if python(frame.sets.domain, **at) and python(frame.given or "True", **at):
            yield (
                frame.sets.member(values),
                at | {short: python(text, **at) for text, short in frame.short.items()},
            )


def row_for(table, at):
    (row, *others) = [row for row in table.rows if row[0] in ("always", "otherwise") or python(row[0], **at)]
    assert all(other[0] == "otherwise" for other in others)
    return row


def lengths_of(moves):
    found = {sequence: periodicity(moves, sequence) for sequence in ("outcome", "values")}
    return {
        f"{name}_{part}": pair[k]
        for name, pair in found.items()
        for k, part in enumerate(("preperiod", "period"))
    }


def tables(argument):
    return [block for section in argument.sections for block in section.blocks if isinstance(block, Table)]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "condition", "given"),
    [
        ("1,n,n+1", "outcome_period <= 2*n + 1", None),
        ("a,2a,c", "values_period < 2*c", None),
        ("a,2a,c", "values_preperiod == 0", "outcome_preperiod == 0"),
        ("1,n", "outcome_period**2 <= 2*n*n + 2", None),
    ],
)
def test_each_row_has_the_true_lengths_and_a_true_reason(game, condition, given):
    answer = nimatlas.check(game, condition, given=given, proof=True)
    argument, frame = answer.proofs[0].argument, Frame.of(*answer.certificate.supports)
    assert answer.status == "proved" and argument.missing is None
    (table,), met = tables(argument), set()
    for moves, at in members(frame, 16):
        known = at | lengths_of(moves)
        met.add(row := row_for(table, at))
        for name, cell in zip(table.header[1:-1], row[1:-1], strict=True):
            assert not cell or python(cell, **at) == known[name], (moves, row)
        claim, *quantities = formulas(row[-1])
        assert row[-1].startswith("both sides") or python(claim, **known), (moves, row)
        assert all(python(quantity, **known) >= 0 for quantity in quantities), (moves, row)
        assert not row[-1].startswith("the hypothesis fails") or not python(given, **known)
    assert len(met) == len(table.rows) > 1


@pytest.mark.slow
@pytest.mark.parametrize("game", ["a,2a,c", "2,4,n", "2,5,n"])
def test_wards_rows_have_the_true_period_and_true_equations(game):
    theorem = nimatlas.solve(game, sequence="values").certificate
    count = len(theorem.cases)
    support = WardSupport(file="f.json", game=game, given=None, cases=count, derived=tuple(range(count)))
    argument = ward.write(
        Sets.read("a,b,c"), WardCertificate(rests_on=(support,)), "ward", {"f.json": theorem}
    )
    (table,) = tables(argument)
    assert argument.missing is None
    for moves, at in members(Frame.of(theorem), 19):
        _, period, reason = row_for(table, at)
        assert python(period, **at) == (p := periodicity(moves, "values")[1])
        assert all(python(text, p=p, **at) for text in formulas(reason))
        sums = [low + high for low, high in product(moves, repeat=2) if low < high]
        if "nothing is claimed" in reason:
            assert len(moves) < 3 or moves[0] + moves[1] == moves[2]
        elif len(moves) == 3:
            assert gcd(*(total for total in sums if total % p == 0)) == p


def test_one_set_and_the_misere_shift_need_no_table():
    said = str(nimatlas.check("2,4,7", "misere_preperiod == outcome_preperiod + 2", proof=True))
    said = " ".join(said.split())
    assert "By Ferguson's theorem" in said and "outcome_preperiod == 4" in said and "both sides are 6" in said


def test_a_step_with_no_readable_reason_is_marked_and_named():
    answer = nimatlas.check("1,n", "gcd(outcome_period, n) == 1", proof=True)
    assert answer.status == "proved"
    assert re.search(r"gcd\(n \+ 1, n\) == 1 \(\*\)", argument_text(answer.proofs[0].argument))
    assert "(*)" in answer.proofs[0].argument.missing
