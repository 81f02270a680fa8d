"""Cones against the plain solver, at every small member of their regions: so on faces and at corners too."""

import json
from bisect import bisect_right
from collections import Counter
from functools import cache
from itertools import pairwise, product
from random import Random

import numpy as np
import pytest

import nimatlas
from fuzz.certificates import FOLDER
from nimatlas.algebra.rows import value_at
from nimatlas.algebra.verdict import Budget, NotProved, Rejected
from nimatlas.claims.questions import Question
from nimatlas.claims.terms import cap_of
from nimatlas.errors import InputError
from nimatlas.kinds.multifamily.analysis import questions as multifamily
from nimatlas.kinds.multifamily.argument.writing import write
from nimatlas.kinds.multifamily.claims.certificate import Cone
from nimatlas.kinds.multifamily.lean.export import export
from nimatlas.kinds.multifamily.prove.cone_words import symbol_at, word_of
from nimatlas.kinds.multifamily.prove.cones import ConeCheck
from nimatlas.kinds.multifamily.prove.sieve import MOST_STEPS, MOST_TERMS, Sieve
from nimatlas.kinds.multifamily.rules import MultiFamily
from nimatlas.lean.files import NotExportable
from nimatlas.registry.certificates import load, read_certificate
from nimatlas.registry.checking import check
from oracles import subtraction as oracle
from oracles.certificates import require_true
from oracles.mutants import mutants

ABC = MultiFamily.read("a,b,c")
SEED = FOLDER / "regions-cones.json"
periodicity = cache(oracle.periodicity)


def members_of(moves, side):
    """Each point of a box at which the moves increase, with those moves."""
    box = np.array(list(product(range(1, side), repeat=len(moves[0]) - 1)))
    sizes = np.insert(box, 0, 1, axis=1) @ np.array(moves).T
    kept = (np.diff(sizes, prepend=0) > 0).all(axis=1) & (sizes[:, -1] <= 45)
    return box[kept], sizes[kept]


def cone_at(moves, sample, sequence):
    preperiod, period = periodicity(tuple(value_at(move, sample) for move in moves), sequence)
    cone = Cone(sample=tuple(sample), preperiod=preperiod, period=period)
    return ConeCheck(cone, moves, cap_of(sequence, len(moves)))


def inside(cone, points):
    return (np.insert(points, 0, 1, axis=1) @ np.array(cone.rows).T >= 0).all(axis=1)


def random_moves(chance):
    """Two to five moves in two or three letters. Half of the families have constants."""
    size, spread = chance.choice([2, 3]), chance.choice([0, 2])
    moves = [(0, *(int(j == k) for j in range(size))) for k in range(size)]
    for _ in range(chance.randint(0, 2)):
        move = (chance.randint(-spread, spread), *(chance.randint(-1, 2) for _ in range(size)))
        moves.insert(chance.randint(0, len(moves)), move)
    return moves


@pytest.mark.parametrize("sequence", ["outcome", "values"])
def test_a_cone_has_the_plain_solvers_lengths_and_symbols_on_all_of_its_region(sequence):
    chance, seen = Random(sequence), Counter()
    while seen["cones"] < 80:
        moves = random_moves(chance)
        points, sizes = members_of(moves, 22)
        if not len(points):
            continue
        some = chance.choices(range(len(points)), k=chance.choice([1, 6]))
        longest = max(some, key=lambda k: sum(periodicity(tuple(sizes[k].tolist()), sequence)))
        cone = cone_at(moves, points[longest].tolist(), sequence)
        word, held = word_of(cone), inside(cone, points)
        pairs = list(zip(points[held].tolist(), map(tuple, sizes[held].tolist()), strict=True))
        pairs.sort(key=lambda pair: -sum(not value_at(row, pair[0]) for row in cone.rows))
        for point, game in pairs[:6] + pairs[6::40]:
            lengths = value_at(cone.preperiod, point), value_at(cone.period, point)
            assert lengths == periodicity(game, sequence), (moves, cone.sample, point)
            offsets = [value - start for value, start in zip(point, word.sample, strict=True)]
            starts = [value_at(row, offsets) for row in (*(run.start for run in word.runs), word.end)]
            assert starts == sorted(starts) and starts[-1] >= sum(lengths) + game[-1]
            truth = oracle.symbols(game, starts[-1], sequence)
            assert [word.runs[bisect_right(starts, x) - 1].then for x in range(starts[-1])] == truth
            for x in chance.sample(range(starts[-1]), 3):
                assert symbol_at(cone, point, x + 10**40 * lengths[1] * (x >= lengths[0])) == truth[x]
            seen.update(empty=any(a == b for a, b in pairwise(starts)), late=lengths[0] > 0)
        seen["cones"] += 1
    assert min(seen.values()) > 20


def test_a_cone_leaves_out_just_the_faces_on_which_the_period_shrinks():
    """The period of {a,b} is a + b, but 2a where b/a is odd."""
    moves = [(0, 1, 0), (0, 0, 1)]
    points = members_of(moves, 46)[0]
    for sample, low, high in (((10, 25), 2, 3), ((10, 35), 3, 4)):
        expected = [low * a <= b <= high * a and b != 3 * a for a, b in points]
        assert inside(cone_at(moves, sample, "outcome"), points).tolist() == expected


@pytest.mark.parametrize("sequence", ["outcome", "values"])
def test_lengths_that_are_not_the_least_are_rejected(sequence):
    chance = Random(2)
    for sample in chance.sample(members_of(ABC.moves, 22)[0].tolist(), 150):
        preperiod, period = periodicity(tuple(sample), sequence)
        wrong = [(preperiod + k, period) for k in (-1, 1, period, sample[0], -preperiod) if k]
        wrong += [(preperiod, other) for other in (2 * period, 3 * period, period + 1, period // 2)]
        for first, length in wrong:
            cone = Cone(sample=tuple(sample), preperiod=first, period=length)
            with pytest.raises(Rejected):
                ConeCheck(cone, ABC.moves, cap_of(sequence, 3))


@pytest.mark.parametrize(
    ("sample", "period", "reason"),
    [((3, 3, 5), 8, "no member"), ((3, 4), 7, "coordinates"), ((3, 4, 5), 10**12, "too many runs")],
)
def test_a_malformed_cone_is_rejected(sample, period, reason):
    with pytest.raises(Rejected, match=reason):
        ConeCheck(Cone(sample=sample, preperiod=0, period=period), ABC.moves, 3)


def test_the_largest_forms_keep_their_fields_apart():
    sieve = Sieve([(0, 1, 0), (5, 999, -1000)], (7, 1), 1, 1, Budget())
    for times in (MOST_STEPS * MOST_TERMS, -MOST_STEPS * MOST_TERMS):
        assert sieve.row(times * sieve.moves[1]) == (5998 * times, 999 * times, -1000 * times)


@pytest.mark.slow
def test_an_accepted_mutant_is_true():
    data, verdicts = json.loads(SEED.read_text()), Counter()
    division = {"letters": "c", "moves": [0, 1]}
    for path, mutant in [*mutants(data, 200), (("cones", "divided"), {**data, "division": division})]:
        if path[:1] == ("cones",):
            try:
                check(read_certificate(json.dumps(mutant).encode()))
            except (NotProved, InputError):
                verdicts["rejected"] += 1
            else:
                require_true(mutant, FOLDER)
                verdicts["accepted"] += 1
    assert verdicts["rejected"] > 10 * verdicts["accepted"] > 0


@pytest.mark.slow
@pytest.mark.parametrize(("game", "sequence", "misere"), [("a,b,c", "values", 0), ("a,b+1,c", "outcome", 1)])
def test_cones_take_over_where_words_do_not_finish(game, sequence, misere):
    question = Question("misere" if misere else "normal", sequence=sequence, given="2*c <= 5*a")
    solution = multifamily.solve(MultiFamily.read(game), question, steps=9000)
    certificate = solution.certificate
    assert len(certificate.cones) > 5 and certificate.words and solution.status == "open"
    require_true(json.loads(certificate.text()), FOLDER)
    argument = write(MultiFamily.read(game), certificate, sequence)
    assert f"{len(certificate.cones)} regions" in argument.missing and argument.strategy is None
    assert "every member" not in str(argument.sections)


def test_a_few_shapes_become_words():
    certificate = nimatlas.solve("a,b", given="b <= 5*a", sequence="values").certificate
    assert certificate.complete and not certificate.cones and '"cones"' not in certificate.text()


def test_lean_and_the_proof_to_read_say_that_they_leave_cones_out():
    assert "2 regions, only the checker" in write(ABC, load(SEED), "values").missing
    with pytest.raises(NotExportable, match="2 cones"):
        export(ABC, load(SEED))
