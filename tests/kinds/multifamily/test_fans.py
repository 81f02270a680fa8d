"""Sectors, fans and theorems in parts, against the plain solver."""

import json
import random
from collections import Counter
from functools import cache
from itertools import product
from math import gcd
from pathlib import Path

import pytest
from pydantic import ValidationError

import nimatlas
from nimatlas.algebra.multivariate import value_at
from nimatlas.algebra.polyhedra import single
from nimatlas.algebra.verdict import NotProved, Rejected
from nimatlas.claims.theorem import certify
from nimatlas.kinds.multifamily.analysis.fan_members import fan_symbols
from nimatlas.kinds.multifamily.analysis.splitting import sides_of
from nimatlas.kinds.multifamily.claims.certificate import Fan, RegionCertificate
from nimatlas.kinds.multifamily.claims.parts import joined
from nimatlas.kinds.multifamily.prove import checker
from nimatlas.kinds.multifamily.prove.fans import checker as fans
from nimatlas.kinds.multifamily.prove.fans.landmarks import place_of
from nimatlas.kinds.multifamily.prove.fans.sectors import at, check_sector, total
from nimatlas.kinds.multifamily.prove.proofs import lengths_of
from nimatlas.kinds.multifamily.statement import cases_of
from nimatlas.kinds.subtraction.solvers import tables as solver
from nimatlas.registry.notation import parse_game
from oracles import subtraction as oracle
from oracles.certificates import require_true
from oracles.mutants import mutants

SEED = Path(__file__).parents[3] / "fuzz" / "seeds" / "regions-parts.json"
FAMILY, MOVES = parse_game("a,4a,c"), ((1, 0), (4, 0), (5, -1))


@cache
def below():
    """The outcomes of {a,4a,c} for c < 5a."""
    return nimatlas.solve("a,4a,c", given="c < 5*a")


def first_fan():
    [part] = below().certificate.parts
    return part.theorem.fans[0], checker.members_of(FAMILY, part.theorem.given, part.theorem.division)


def compare(answer, game, points, lengths):
    family = parse_game(game)
    for point in points:
        values = dict(zip(family.parameters, point, strict=True))
        [case] = [case for case in answer.cases if oracle.python(case.when, **values)]
        claimed = oracle.python(case.preperiod, **values), oracle.python(case.period, **values)
        assert claimed == lengths(family.member(point).moves), values


def test_a_fan_is_proved_and_right_at_small_members():
    assert below().status == "proved" and first_fan()[0].start < 12
    points = [(a, c) for a in range(2, 22) for c in range(4 * a + 1, 5 * a)]
    compare(below(), "a,4a,c", points, lambda moves: oracle.periodicity(moves, "outcome"))


def test_a_fan_is_right_on_both_sides_of_its_tilings_start():
    first, steps = first_fan()[0].first, ((1, 0), (2, 0), (2, 1), (3, 1), (3, 2), (7, 3))
    points = [(n * e + r, 5 * (n * e + r) - e) for n in range(first - 3, first + 4) for e, r in steps]
    compare(below(), "a,4a,c", points, lambda moves: solver.periodicity(moves, 1))


@pytest.mark.parametrize("moves", [MOVES, ((1, 0), (2, 1), (3, 1)), ((1, 1), (3, 0), (4, 3), (6, 1))])
def test_an_accepted_sector_is_right_inside(moves):
    """The forms are read off two members of each cone, whether or not the lengths are linear on it."""

    def lengths(point):
        return solver.periodicity([at(move, point) for move in moves], len(moves))

    verdicts, sides = Counter(), [(4, 1), (9, 2), (5, 1), (16, 3), (11, 2), (17, 3), (6, 1), (7, 1), (8, 1)]
    for u, v in product(sides, repeat=2):
        if v[0] * u[1] - u[0] * v[1] == 1:
            here, there = lengths(total(u, v)), lengths(total(u, u, v))
            ends = [(y - x, 2 * x - y) for x, y in zip(here, there, strict=True)]
            forms = [(y * u[1] - x * v[1], x * v[0] - y * u[0]) for x, y in ends]
            try:
                check_sector(moves, len(moves), (u, v), *forms)
            except Rejected:
                verdicts["refused"] += 1
                continue
            verdicts["compared"] += 1
            for i, j in ((i, j) for i, j in product(range(1, 9), repeat=2) if gcd(i, j) == 1):
                point = total(*[u] * i, *[v] * j)
                assert lengths(point) == tuple(at(form, point) for form in forms), point
    assert verdicts["refused"] or verdicts["compared"] > 5
    assert verdicts["compared"] or moves != MOVES


def test_a_shorter_period_on_one_ray_of_a_cone_is_noticed():
    """The outcomes of {A, E} have the period A + E for 2A < E < 4A, except at E = 3A."""
    moves = ((1, 0), (0, 1))
    assert check_sector(moves, 1, ((1, 3), (1, 2)), (0, 0), (1, 1))
    assert solver.periodicity([1, 3], 1) == (0, 2)
    with pytest.raises(Rejected, match="period is not least"):
        check_sector(moves, 1, ((0, 1), (1, 2)), (0, 0), (1, 1))


def test_a_preperiod_that_is_right_on_one_side_only_is_refused():
    fan, _ = first_fan()
    model, step = fans.Frame(first_fan()[1]).model, fan.tilings[0].step
    for n, sign in product((fan.first, fan.first + 1), (1, -1)):  # the form A - n*E is 0 on a side
        other = tuple(x + sign * y for x, y in zip(fan.preperiod, (1, -n, 0, -step), strict=True))
        with pytest.raises(Rejected, match=r"preperiod|order"):
            fans.check_large(fan.model_copy(update={"preperiod": other}), model, MOVES, 1)


def test_a_landmark_is_where_the_table_has_it_and_must_be_single():
    fan, _ = first_fan()
    tiling, t = fan.tilings[0], 5
    n, (_, row, column) = tiling.first + tiling.step * t, place_of(tiling, fan.landmark, True).at(t)
    (start, period), heap = tiling.lengths(t), row * n + column
    table = solver.symbols([at(move, (n, 1)) for move in MOVES], 1, start + 4 * period)

    def box(x):
        return tuple(
            tuple(table[x - q * n - r] for r in range(len(row))) for q, row in enumerate(fan.landmark)
        )

    cycle = range(start + 2 * period, start + 3 * period)
    assert [(x - heap) % period for x in cycle if box(x) == fan.landmark] == [0]
    with pytest.raises(Rejected, match="just once"):
        place_of(tiling, Counter(map(box, cycle)).most_common(1)[0][0], True)


@pytest.mark.parametrize(
    ("game", "given", "whens"),
    [
        ("a,4a,c", None, {"0 < c - 5*a < a", "0 < 5*a - c < a"}),
        ("a,4a,c", "c >= 6*a", set()),
        ("a,4a,c", "c < 100", set()),
        ("a,3a,c", None, set()),
        ("a,b", None, set()),
    ],
)
def test_a_family_is_split_only_at_a_fan(game, given, whens):
    assert {side.when for side in sides_of(parse_game(game), given, 3)} == whens


def test_parts_must_be_disjoint_and_cover_the_members_and_agree():
    whole = RegionCertificate.model_validate_json(SEED.read_text())
    checker.check(FAMILY, whole)
    one, other = whole.parts
    misere = other.model_copy(update={"theorem": other.theorem.model_copy(update={"convention": "misere"})})
    for parts, reason in (([one], "no case"), ([one, other, one], "two cases"), ([one, misere], "another")):
        with pytest.raises(Rejected, match=reason):
            checker.check(FAMILY, joined(whole.given, parts))
    with pytest.raises(Rejected, match="not that of its parts"):
        checker.check(FAMILY, whole.model_copy(update={"cases": whole.cases[::-1]}))


def test_what_a_part_leaves_is_open():
    whole = RegionCertificate.model_validate_json(SEED.read_text())
    parts = [
        part.model_copy(
            update={
                "theorem": part.theorem.model_copy(
                    update={"cases": part.theorem.cases[1:], "complete": False}
                )
            }
        )
        for part in whole.parts
    ]
    cases = cases_of(certify(FAMILY, joined(whole.given, parts), checker.check), whole.given, FAMILY.domain)
    for a, c, status in ((7, 35, "open"), (7, 40, "open"), (7, 39, "proved"), (6, 34, "proved")):
        assert [case.status for case in cases if oracle.python(case.when, a=a, c=c)] == [status]


def test_no_false_mutant_of_a_part_is_accepted():
    whole, verdicts = RegionCertificate.model_validate_json(SEED.read_text()), Counter()
    for _, mutant in mutants(whole.parts[1].theorem.model_dump(mode="json"), 100):
        try:
            claim = RegionCertificate.model_validate_json(json.dumps(mutant))
            checker.check(checker.game_of(claim), claim)
        except (ValidationError, NotProved, nimatlas.InputError):
            verdicts["refused"] += 1
        else:
            require_true(json.loads(claim.text()), SEED.parent)
    assert verdicts["refused"] > 70


@pytest.mark.slow
def test_no_false_mutant_of_a_fan_is_accepted():
    (fan, members), verdicts = first_fan(), Counter()
    for _, mutant in mutants(fan.model_dump(mode="json"), 80):
        try:
            found = lengths_of(claim := Fan.model_validate_json(json.dumps(mutant)), members, 1)
        except (ValidationError, NotProved):
            verdicts["refused"] += 1
            continue
        for n, (r, e) in product((claim.start, claim.first), ((0, 1), (1, 2), (2, 3))):
            if single(point := (n, r, e)) <= found.region:
                moves = FAMILY.member(members.system.parameters_at(point)).moves
                claimed = tuple(value_at(length, point) for length in (found.preperiod, found.period))
                assert solver.periodicity(moves, 1) == claimed
                verdicts["compared"] += 1
    assert verdicts["refused"] > 40 and verdicts["compared"]


@pytest.mark.slow
def test_the_nim_values_of_a_whole_slice():
    answer = nimatlas.solve("a,4a,c", sequence="values")
    assert answer.status == "proved" and len(answer.certificate.parts) == 3
    points = [(a, c) for a in range(1, 16) for c in range(4 * a + 1, 8 * a)]
    compare(answer, "a,4a,c", points, lambda moves: oracle.periodicity(moves, "values"))
    far = [(n * 5 + r, 25 * n + 5 * r + e) for n in (300, 301, 302) for r in (0, 2) for e in (5, -5)]
    compare(answer, "a,4a,c", far, lambda moves: solver.periodicity(moves, 3))


@pytest.mark.slow
@pytest.mark.parametrize(("a", "c"), [(7 * 200 + 3, 5 * 1403 - 7), (5 * 61 + 1, 5 * 306 + 5), (191, 956)])
def test_a_member_is_read_off_the_sides_of_its_fan(a, c):
    moves, chance = (a, 4 * a, c), random.Random(0)
    table, symbol = solver.symbols(moves, 3, 2 * sum(solver.periodicity(moves, 3))), fan_symbols(moves, 3)[1]
    heaps = [*range(0, 40 * a, 13), *chance.sample(range(len(table)), 2000)]
    assert [symbol(heap) for heap in heaps] == table[heaps].tolist()


@pytest.mark.slow
def test_a_member_of_a_hundred_digits_obeys_the_rule():
    a, chance = 10**100 + 7, random.Random(0)
    moves = (a, 4 * a, 5 * a - 10**40 - 1)
    symbol = fan_symbols(moves, 3)[1]
    for heap in (chance.randrange(10**digits) for digits in (101, 130, 160, 161, 162) for _ in range(60)):
        assert symbol(heap) == min({0, 1, 2, 3} - {symbol(heap - move) for move in moves if move <= heap})
