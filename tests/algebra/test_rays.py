"""The double description, against isl."""

from random import Random

import pytest

from nimatlas.algebra.polyhedra import polyhedron
from nimatlas.algebra.rays import Rays, dot
from nimatlas.algebra.verdict import Rejected


def cone_of(size, rows):
    return polyhedron(size, [(0, *row) for row in rows])


@pytest.mark.parametrize("size", [2, 3, 4])
def test_the_rows_that_are_kept_give_the_same_cone_and_each_point_lies_inside_one_face(size):
    chance, dimensions = Random(size), set()
    for _ in range(60):
        rows = [tuple(int(j == k) for j in range(size)) for k in range(size)]
        rows += [tuple(chance.randint(-2, 3) for _ in range(size)) for _ in range(chance.randint(0, 7))]
        rows += [tuple(-c for c in rows[-1])] * (chance.random() < 0.2)
        chance.shuffle(rows)
        cone = Rays(size, rows)
        assert cone_of(size, cone.rows).is_equal(cone_of(size, rows))
        insides = [tuple(map(sum, zip(*face, strict=True))) for face in cone.faces()]
        flats = [[not dot(row, inside) for row in rows] for inside in insides]
        assert len(set(map(tuple, flats))) == len(flats)
        for point in (tuple(chance.randint(0, 3) for _ in range(size)) for _ in range(60)):
            if any(point) and all(dot(row, point) >= 0 for row in rows):
                assert [not dot(row, point) for row in rows] in flats
        assert all(dot(row, ray) >= 0 for row in rows for ray in cone.rays)
        dimensions.add(min(len(cone.rays), size))
    assert dimensions == set(range(size + 1))


def test_a_cone_that_holds_a_line_is_refused():
    with pytest.raises(Rejected, match="line"):
        Rays(3, [(1, 0, 0), (0, 1, 0), (1, 1, 0)])
