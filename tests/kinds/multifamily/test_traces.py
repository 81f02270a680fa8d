"""Traces: whatever the checker returns is true on all of its region, by the plain solver."""

import json
import random
from collections import Counter
from functools import cache
from itertools import product

import numpy as np
import pytest
from pydantic import ValidationError

from nimatlas.algebra.lattices import congruences
from nimatlas.algebra.multivariate import value_at
from nimatlas.algebra.polyhedra import contains, directions, pieces_of
from nimatlas.algebra.verdict import Budget, NotProved, Rejected, Undecided
from nimatlas.kinds.multifamily.analysis.covering import TraceSearch
from nimatlas.kinds.multifamily.analysis.members import coordinates, small_parameters, views_of
from nimatlas.kinds.multifamily.analysis.samples import Sample
from nimatlas.kinds.multifamily.analysis.tracing import Tracing
from nimatlas.kinds.multifamily.claims.certificate import Division, Single, Trace, TraceLayout
from nimatlas.kinds.multifamily.prove.checker import members_of
from nimatlas.kinds.multifamily.prove.proofs import lengths_of, trace_result
from nimatlas.kinds.multifamily.prove.traces.checker import Tracer, follow
from nimatlas.kinds.multifamily.prove.traces.forms import Forms
from nimatlas.kinds.multifamily.prove.traces.reading import reader
from nimatlas.registry.notation import parse_game
from oracles import subtraction as oracle
from oracles.mutants import mutants

DRIFTING = (89, 10, 20)  # {2,89,930}: a wall moves from row to row, and from block to block


@cache
def setting(game, given=None, largest=130):
    family = parse_game(game)
    members = views_of(family, given)[0]
    return family, members, coordinates(family, members, small_parameters(family, members, largest))


def trace_for(game, point, row, grain, cap):
    family, members, _ = setting(game)
    layout = TraceLayout(sample=tuple(point), ties=(), row=row, grain=grain)
    return Tracing(Sample(family, members, cap, point), layout, Budget(6000)).trace()


def compared(game, trace, cap, points):
    """How many of the points are members in the trace's region. Each must have its lengths and symbols."""
    family, members, _ = setting(game)
    found, count = trace_result(trace, members, cap), 0
    for point in points:
        at = dict(zip(family.parameters, members.system.parameters_at(point), strict=True))
        if found.region.holds(point) and oracle.python(family.domain, **at) and count < 5:
            moves, sequence = family.member(list(at.values())).moves, "values" if cap > 1 else "outcome"
            lengths = oracle.periodicity(moves, sequence)
            assert (value_at(found.preperiod, point), value_at(found.period, point)) == lengths, at
            table = oracle.symbols(moves, sum(lengths), sequence)
            symbol = reader(follow(trace, members.moves, members.divisor, cap)[0], point)
            heaps = range(0, len(table), 1 + len(table) // 150)
            assert [symbol(heap) for heap in heaps] == [table[heap] for heap in heaps], at
            count += 1
    return count


def test_congruences_say_what_their_fractions_do():
    chance = random.Random(0)
    for _ in range(100):
        fractions = [((0, *chance.choices(range(-5, 6), k=2)), chance.randint(1, 6)) for _ in range(3)]
        found = congruences(fractions, (3, 4))
        for x, y in product(range(12), repeat=2):
            whole = all((a * (x - 3) + b * (y - 4)) % over == 0 for (_, a, b), over in fractions)
            assert whole == all((c + a * x + b * y) % modulus == 0 for (c, a, b), modulus in found)


def test_a_form_never_overflows_into_its_neighbour():
    forms = Forms([5, 7])
    with pytest.raises(Undecided, match="too large"):
        forms.read((0, 2**40, 0))
    with pytest.raises(Undecided, match="too large"):
        forms.combined((0, 2**19), [forms.read((0, 2**19, 0))])
    assert forms.written(forms.read((3, -(2**19), 2**19))) == ((3, -(2**19), 2**19), 1)


@pytest.mark.parametrize("game", ["2,b,c", "3,b,c", "a,2a,c", "1,4,b,c", "a,a+2,c", "a,b,c"])
def test_any_layout_at_any_sample_gives_true_lengths(game):
    """The smallest members of a region lie on its faces, where runs are empty and loops make no turn."""
    family, _, small = setting(game, largest=40 if game == "a,b,c" else 130)
    chance, top, count = random.Random(game), len(family.moves) - 1, 0
    ordered = small[np.argsort(small.sum(axis=1), kind="stable")].tolist()
    for _ in range(8):
        point, cap = chance.choice(ordered[len(ordered) // 2 :]), chance.choice([1, top + 1])
        row, grain = chance.choice([(), (0, top), (top - 1, top), (top,)]), chance.choice([1, 2, 4, 6])
        try:
            count += compared(game, trace_for(game, point, row, grain, cap), cap, ordered)
        except Undecided:
            continue
    assert count >= 8


def test_a_drift_is_one_region_with_a_cubic_preperiod():
    trace, members = trace_for("2,b,c", DRIFTING, (1, 2), 4, 3), setting("2,b,c")[1]
    found = trace_result(trace, members, 3)
    assert directions(found.region.points) >= 2 and max(map(sum, found.preperiod.monoms())) == 3
    points = product(range(90), range(12), range(40))
    assert compared("2,b,c", trace, 3, points) == 5


def tracer_at(point, grain):
    members, layout = setting("2,b,c")[1], TraceLayout(sample=point, ties=(), row=(1, 2), grain=grain)
    return Tracer(layout, members.moves, members.divisor, 3, Budget(6000))


def test_a_hint_that_is_a_fraction_at_some_member_leaves_that_member_out():
    """A hint's own notes are thrown away. This one starts at the block q/2, and nothing else halves q."""
    tracer = tracer_at((62, 10, 16), 4)
    one, half = tracer.forms.one, Forms((62, 10, 16)).read((0, 0, 1), 2)
    tracer.last_difference((0, half, 0, 0), (0, 0, one, 0), (one, 0, 0, 0))
    region = tracer.forms.conjunction()
    assert [region.holds((62, q, 16)) for q in (10, 11, 12, 13)] == [True, False, True, False]


def test_probes_that_cut_the_rows_into_very_many_zones_are_refused(monkeypatch):
    """A plan is made before any step is counted. This one would take gigabytes."""
    monkeypatch.setattr("nimatlas.kinds.multifamily.prove.traces.radix._MOST_READS", 100_000)
    tracer, chance = tracer_at((120_002, 500, 24_016), 240), random.Random(0)
    one = tracer.forms.one
    gaps = [(0, *(chance.randrange(240) * one for _ in range(3))) for _ in range(40)]
    with pytest.raises(Undecided, match="budget"):
        tracer.require_least(0, (2 * one, 0, 0, 0), [(gap, 0) for gap in gaps])
    assert tracer.blocks.budget.steps > 0


def test_a_period_that_is_not_least_is_rejected():
    trace = trace_for("2,b,c", (62, 3, 16), (1, 2), 4, 3)
    twice = tuple(digit._replace(row=tuple(2 * c for c in digit.row)) for digit in trace.period)
    with pytest.raises(Rejected, match="shorter period"):
        trace_result(trace.model_copy(update={"period": twice}), setting("2,b,c")[1], 3)


@pytest.mark.slow
@pytest.mark.parametrize("point", [(41, 2, 8), (30, 3, 6)])
def test_no_false_mutant_is_accepted(point):
    data, verdicts = trace_for("2,b,c", point, (1, 2), 4, 3).model_dump(mode="json"), Counter()
    near = [tuple(np.add(point, step).tolist()) for step in product((-4, 0, 1, 4), (-1, 0, 1), (-4, 0, 4))]
    for _, mutant in mutants(data, 120):
        try:
            trace = Trace.model_validate_json(json.dumps(mutant))
            verdicts["compared"] += compared("2,b,c", trace, 3, near)
        except (ValidationError, NotProved):
            verdicts["refused"] += 1
    assert verdicts["refused"] > 40 and verdicts["compared"]


@pytest.mark.slow
def test_a_cover_leaves_no_member_out():
    family, members, small = setting("2,b,c", "b % 4 == 2")
    search = TraceSearch(family, members, 3, small, Budget(10**6))
    proofs = list(filter(None, search.proofs(pieces_of(members.wide))))
    assert (
        search.complete and np.any([contains(lengths.region, small) for _, lengths in proofs], axis=0).all()
    )


def test_a_single_member_needs_its_least_lengths():
    members, (preperiod, period) = setting("2,b,c")[1], oracle.periodicity((2, 4, 7), "values")
    true = Single(point=(4, 1, 1), preperiod=preperiod, period=period)
    assert lengths_of(true, members, 3).period == period
    for change in [
        {"period": 2 * period},
        {"preperiod": preperiod + 1},
        {"point": (4, 0, 7)},
        {"point": (4, 7)},
    ]:
        with pytest.raises(Rejected):
            lengths_of(true.model_copy(update=change), members, 3)


def test_a_divisor_that_is_not_positive_at_every_member_is_rejected():
    family, division = parse_game("a,4a,c"), Division(letters="a", moves=(2,), less=(0, 1))
    system = members_of(family, "c > 5*a", division).system
    assert system.parameters_at((3, 2, 7)) == (23, 122)
    with pytest.raises(Rejected, match="not positive"):
        members_of(family, "c >= 5*a", division)
