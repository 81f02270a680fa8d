"""Cells and their index, against a plain look at each point of a box."""

import random
from itertools import combinations, product

import islpy as isl
import numpy as np
import pytest

from nimatlas.algebra.cells import Cell, Residue
from nimatlas.algebra.growing import grown
from nimatlas.algebra.partitions import Index
from nimatlas.algebra.polyhedra import contains, union
from nimatlas.algebra.printing.descriptions import cells_of, cells_spelled
from oracles import subtraction as oracle

BOX = np.array(list(product(range(-6, 7), repeat=3)))
SPACE = Cell.everything(3)


def passing(tests):
    inside = np.ones(len(BOX), bool)
    for test in tests:
        if isinstance(test, Residue):
            inside &= BOX[:, test.place] % test.modulus == test.residue
        else:
            inside &= (
                BOX.astype(object) @ np.array(test[1:], object) + test[0] >= 0
                if max(map(abs, test)) > 99
                else BOX @ test[1:] + test[0] >= 0
            )
    return inside


def drawn(chance, scale=1):
    tests = []
    for _ in range(chance.randint(1, 5)):
        row = tuple(chance.randint(-3, 3) * scale + chance.randint(0, scale > 1) for _ in range(4))
        modulus = chance.choice((2, 3, 4, 6))
        residue = Residue(chance.randrange(3), modulus, chance.randrange(modulus))
        tests += chance.choice(([row], [row], [row], [residue], [row, tuple(-c for c in row)]))
    return tests


def some_cells(chance, count, scale=1):
    return [cell for _ in range(count) if (cell := SPACE.meeting(drawn(chance, scale)))]


def is_filled(cell):
    return not cell.points.is_empty()


def test_a_cell_is_sure_only_of_what_isl_confirms():
    chance, sure, empty = random.Random(0), 0, 0
    for _ in range(400):
        cell = SPACE.meeting(tests := drawn(chance) + drawn(chance))
        each = [one.points if (one := SPACE.cut(test)) else union(3, []) for test in tests]
        points = SPACE.points
        for part in each:
            points &= part
        assert points.is_equal(cell.points) if cell else points.is_empty()
        empty += not cell
        for test in drawn(chance) if cell else ():
            assert np.array_equal(passing(cell.tests), passing(tests))
            if cell.implies(test):
                sure += 1
                assert points <= SPACE.cut(test).points
    assert sure > 30 and empty > 30


@pytest.mark.parametrize(("seed", "scale"), [*((seed, 1) for seed in range(12)), (0, 10**7), (1, 10**20)])
def test_an_index_misses_no_overlap_no_gap_and_no_point(seed, scale):
    chance = random.Random(seed)
    cells = some_cells(chance, 9, scale)
    index, inside = Index(cells), [passing(cell.tests) for cell in cells]
    meeting = {(j, k) for j, k in combinations(range(len(cells)), 2) if (inside[j] & inside[k]).any()}
    assert meeting <= set(index.overlaps())
    gaps = sum(passing(gap.tests).astype(int) for gap in index.outside(SPACE))
    assert np.array_equal(gaps + np.any(inside, axis=0), np.ones(len(BOX)))
    assert np.array_equal(index.places(BOX), np.where(np.any(inside, axis=0), np.argmax(inside, axis=0), -1))


@pytest.mark.parametrize("seed", range(8))
def test_the_pieces_of_a_cell_grow_together_and_no_further(seed):
    chance = random.Random(seed)
    cells = some_cells(chance, 4)
    pieces = [*Index(cells[1:]).outside(cells[0]), *cells[1:]]
    wide = grown(pieces := list(filter(is_filled, pieces)), SPACE, is_filled)
    assert len(wide) <= len(pieces)
    truth = np.any([passing(cell.tests) for cell in cells], axis=0)
    assert np.array_equal(np.any([passing(cell.tests) for cell in wide], axis=0), truth)
    text = cells_spelled(wide, SPACE, "abc")
    for place in chance.sample(range(len(BOX)), 150):
        assert oracle.python(text, **dict(zip("abc", BOX[place].tolist(), strict=True))) == truth[place]


@pytest.mark.parametrize(
    "condition",
    [
        "a mod 4 = 1 and b > a",
        "(a + 2b) mod 3 = 1 or c = 2a",
        "a mod 5 < 2 and 2*floor(b/3) > c",
        "a = 3 and b mod 2 = 1",
    ],
)
def test_a_set_with_floors_is_cut_into_cells(condition):
    points = isl.Set(f"{{ [a, b, c] : {condition} }}")
    assert np.array_equal(
        np.any([passing(cell.tests) for cell in cells_of(points)], axis=0), contains(points, BOX)
    )
