"""The guessers' fast paths, each beside a plain way to the same numbers."""

import random

import numpy as np
import pytest

from nimatlas.algebra.formulas.arrays import values
from nimatlas.algebra.numerations import NUMERATIONS
from nimatlas.algebra.verdict import Budget
from nimatlas.claims.automata import DigitAutomaton
from nimatlas.kinds.piles.discover import kernels
from nimatlas.kinds.piles.discover.automata import _block_hashes, accepts, children_of, sizes_of, table_of
from nimatlas.kinds.piles.discover.periods import periodic_terms
from nimatlas.kinds.piles.discover.sample import JOINT, Sample
from nimatlas.kinds.piles.discover.terms import Term, complexity, vocabulary

TERMS = [
    *vocabulary("abc", 30, symmetric=True, rich=True),
    *periodic_terms("a", 3, 40),
    Term("a - 2*min(a // 2, b // 3)", 0, 8),
    Term("(a, b, c).count(max(a, b, c))", 0, 3),
    Term("a ^ b == 0 and (c > 1 or a % 3 == 0)", 0, 1, is_condition=True),
]


def test_a_test_costs_what_its_parsed_text_does():
    chance, sample = random.Random(0), Sample("abc", TERMS, Budget())
    written = 0
    for number, term in enumerate(TERMS):
        whole = sorted(term.range)
        cut = chance.randrange(1, len(whole))
        for allowed in (whole[:cut], whole[cut:], [whole[cut]], whole[1:cut], chance.sample(whole, cut)):
            if text := sample.text(test := (number, frozenset(allowed))):
                assert sample.least_costs[number] <= sample.cost(test) == JOINT + complexity(text)
                written += 1
    assert written > 3 * len(TERMS)


def test_the_sets_of_a_terms_values_follow_the_sample_as_it_grows():
    points, sample = np.random.default_rng(0).integers(0, 30, (128, 3)), Sample("abc", TERMS, Budget())
    for count in (64, 128):
        sample.add(points[count - 64 : count])
        for number in range(0, len(TERMS), 17):
            term, expected = TERMS[number], {}
            found = values(term.text, dict(zip("abc", points[:count].T, strict=True))).astype(int)
            for place, value in enumerate(found.clip(term.low, term.high).tolist()):
                expected[value] = expected.get(value, 0) | 1 << place
            assert sample.by_value(number) == expected


@pytest.mark.parametrize("seed", range(20))
def test_the_highest_scores_are_those_of_a_stable_sort(seed):
    rng = np.random.default_rng(seed)
    scores, leaders = rng.integers(-5, 1 + 3 * seed, 30 * seed) / 7, np.empty(16, np.int64)
    order = np.argsort(-scores, kind="stable")
    expected = order[scores[order] > scores.max(initial=0) / 3][:16]
    assert leaders[: kernels.highest(scores, leaders)].tolist() == expected.tolist()


def test_an_atom_scores_by_its_cover_if_it_is_sound_and_otherwise_by_its_gain():
    rng = np.random.default_rng(0)
    p, q, costs = rng.integers(1, 40, 300), rng.integers(0, 4, 300), rng.uniform(5, 30, 300)
    logs, scores = np.log(np.arange(100) + 1e-9), np.empty((2, 300))
    kernels.score(p, q, 40, 25, 20, costs, 1 / costs, logs, scores)
    assert np.allclose(scores[0], np.where(q, 0, p / (20 + costs)))
    assert np.allclose(scores[1], np.where(q, p * np.log(p / (p + q) / (40 / 65)) / costs, 0))


@pytest.mark.parametrize("name", NUMERATIONS)
@pytest.mark.parametrize(("piles", "side"), [(1, 1), (1, 90), (2, 23), (3, 7)])
def test_an_automatons_table_is_what_it_says_of_each_position(name, piles, side):
    moves = np.random.default_rng(0).integers(0, 6, (6, NUMERATIONS[name].radix ** piles))
    moves[0, 0] = 0
    automaton = DigitAutomaton(numeration=name, moves=tuple(map(tuple, moves.tolist())), accepting=(0, 2, 5))
    positions = np.indices((side,) * piles).reshape(piles, -1).T
    assert table_of(automaton, piles, side).ravel().tolist() == accepts(automaton, positions, side).tolist()


@pytest.mark.parametrize("name", ["base-2", "fibonacci", "base-3", "pell"])
@pytest.mark.parametrize(("piles", "side"), [(1, 200), (2, 30), (3, 10)])
def test_blocks_have_equal_hashes_just_when_they_are_equal(name, piles, side):
    numeration, is_p = NUMERATIONS[name], np.random.default_rng(0).random((side,) * piles) < 0.1
    sizes = sizes_of(numeration, piles, side)
    children, blocks = (
        children_of(numeration, sizes[-1]),
        {tuple(p): True for p in np.argwhere(is_p).tolist()},
    )
    for level in _block_hashes(numeration, is_p, sizes)[1:]:
        below, blocks = blocks, {}
        for prefix in np.ndindex(level.shape):
            columns = np.ndindex((numeration.radix,) * piles)
            held = ((column, below.get(tuple(children[prefix, column].tolist()))) for column in columns)
            blocks[prefix] = tuple((column, block) for column, block in held if block)
        pairs = {(block, int(level[prefix])) for prefix, block in blocks.items()}
        assert len(pairs) == len({block for block, _ in pairs}) == len({hashed for _, hashed in pairs})
        assert all(bool(block) == bool(hashed) for block, hashed in pairs)
