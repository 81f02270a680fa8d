"""Rows with a phase that no guesser would draft: one member's table, cut at random."""

from collections import Counter
from itertools import groupby, product
from math import gcd
from random import Random

import pytest

from nimatlas.algebra.multivariate import RING, value_at
from nimatlas.algebra.polyhedra import single
from nimatlas.algebra.presburger import point_of
from nimatlas.algebra.verdict import Rejected
from nimatlas.claims.terms import cap_of
from nimatlas.kinds.multifamily.claims.certificate import PhaseRow, Power, RegionPhases
from nimatlas.kinds.multifamily.claims.rotation import Member
from nimatlas.kinds.multifamily.prove.phases import PhaseCheck
from oracles import subtraction as oracle

ROUNDS = 25


def cut(chance, moves, table, start, length):
    """Rows that make up `length` heaps from `start` on, if they can. Digits need not be normal."""
    shapes = [
        (m, d, short, long)
        for m, d, short, long in product(range(2, 5), range(1, 4), *[range(2, min(length, 20))] * 2)
        if d < m and gcd(m, d) == 1 and (m - d) * short + d * long == length
    ]
    if not shapes:
        return None
    (modulus, step, *lengths), unit = chance.choice(shapes), chance.choice([0, 0, 3, 4])

    def number(value):
        top = unit and value // unit + chance.choice([-1, 0, 0, 0, 1])
        return ((top,), (value - top * unit,)) if unit else ((value,),)

    def runs(symbols, written):
        return tuple(Power(symbol, written(len(list(run)))) for symbol, run in groupby(symbols))

    def word(symbols):
        if not unit or len(symbols) <= unit:
            return runs(symbols, number)
        body, passes = symbols[1 : 1 + unit], 1
        while symbols[1 + passes * unit :][:unit] == body:
            passes += 1
        loop = Power(runs(body, lambda value: ((value,),)), ((passes,),))
        return (*runs(symbols[:1], number), loop, *runs(symbols[1 + passes * unit :], number))

    rows, heap, first = {}, start, chance.randrange(modulus)
    for phase in ((first + k * step) % modulus for k in range(modulus)):
        rows[phase] = word(table[heap : (heap := heap + lengths[phase + step >= modulus])])
    return RegionPhases(
        when="True",
        unit=(unit,) if unit else None,
        moves=tuple(map(number, moves)),
        modulus=(modulus,),
        step=(step,),
        first=(first,),
        lengths=tuple(map(number, lengths)),
        prefix=word(table[:start]),
        rows=tuple(PhaseRow((3 * u - chance.randrange(3),), 3, rows[u]) for u in range(modulus)),
        probes=tuple(number(-k) for k in range(1, moves[-1] + 1)),
    )


@pytest.mark.slow
def test_rows_are_accepted_just_if_they_are_one_true_period():
    chance, seen = Random(0), Counter()
    while seen.total() < ROUNDS:
        sequence, fault = (
            chance.choice(["outcome", "values"]),
            chance.choice([0, 0, "twice", "early", "symbol"]),
        )
        sets = [sorted(chance.sample(range(1, 10), 3)) for _ in range(chance.choice([1, 12]))]
        moves = max(sets, key=lambda moves: oracle.periodicity(moves, sequence)[0])
        (preperiod, period), cap = oracle.periodicity(moves, sequence), cap_of(sequence, 3)
        start = preperiod - 1 if fault == "early" else preperiod + chance.choice([0, 1, 7])
        length, truth = period * (1 + (fault == "twice")), oracle.symbols(moves, 300, sequence)
        table = list(truth)
        if fault == "symbol":
            table[heap] = (table[heap := chance.randrange(start + length)] + 1) % (cap + 1)
        if start < 0 or not (entry := cut(chance, moves, table, start, length)):
            continue
        check = PhaseCheck(entry, list(map(RING, moves)), cap, single([0]))
        seen[fault or ("late" if preperiod else "pure")] += 1
        if fault:
            with pytest.raises(Rejected, match="shorter period" if fault == "twice" else "a heap has"):
                check.lengths()
            continue
        found = check.lengths()
        late = value_at(found.preperiod, point_of(found.late)) if found.pure.is_empty() else 0
        assert (late, found.period) == (preperiod, period), moves
        assert list(map(Member(entry, [0]).symbol, range(300))) == truth
    assert len(seen) == 5
