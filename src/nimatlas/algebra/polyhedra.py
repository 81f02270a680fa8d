"""Sets of integer points, built from rows and read back as rows.

>>> triangle = polyhedron(2, [(0, 1), (0, 0, 1), (3, -1, -1)])
>>> contains(triangle, np.array([[1, 2], [2, 2]])).tolist()
[True, False]
"""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache, reduce

import islpy as isl
import numpy as np
from numpy.typing import NDArray

from nimatlas.algebra.rows import Row, added

Constraint = tuple[isl.Aff, bool]  # a form that is at least 0, and whether it is 0
SET, DIV = isl.dim_type.set, isl.dim_type.div
_read_map = lru_cache(maxsize=1024)(isl.MultiAff)


def polyhedron(size: int, rows: Iterable[Sequence[int]]) -> isl.Set:
    """The points at which every row is at least 0."""
    return polyhedra(size, [rows])


def polyhedra(size: int, each: Iterable[Iterable[Sequence[int]]]) -> isl.Set:
    """Their union. It is written as PolyLib's matrices, which isl reads 15 times as fast as formulas."""
    matrices = [[_line(size, row) for row in rows] for rows in each]
    text = "".join(f"{len(lines)} {size + 2}\n{''.join(lines)}" for lines in matrices)
    return isl.Set(f"{len(matrices)}\n{text}") if matrices else _nothing(size)


def affine_map(size: int, rows: Iterable[Sequence[int]]) -> isl.MultiAff:
    return _read_map(f"{{ {_names(size)} -> [{', '.join(map(_text, rows))}] }}")


def single(point: Sequence[int]) -> isl.Set:
    return isl.Set(f"{{ [{', '.join(map(str, point))}] }}")


def union(size: int, sets: Iterable[isl.Set]) -> isl.Set:
    """islpy leaks 32 bytes for each set that an operation takes, so the empty ones are passed over."""
    parts = [part for part in sets if not part.plain_is_empty()]
    return reduce(isl.Set.union, parts) if parts else _nothing(size)


def pieces_of(points: isl.Set) -> list[isl.Set]:
    """The conjunctions that make up a set, without the empty ones."""
    return [piece.to_set() for piece in points.get_basic_sets() if not piece.is_empty()]


def conjunctions(points: isl.Set) -> list[list[Constraint]]:
    """The set as a union of lists of constraints, whose forms may have floors.

    isl may hold a set with a coordinate that is only said to exist, and no form can be read from that.
    Writing those as floors can split a conjunction, so even a piece may give several lists.
    """
    return [
        [(test.get_aff(), test.is_equality()) for test in piece.get_constraints()]
        for piece in points.compute_divs().get_basic_sets()
    ]


def shadow(points: isl.Set, size: int) -> isl.Set:
    """The projection of the points on their first `size` coordinates."""
    return points.project_out(SET, size, points.dim(SET) - size)


def padded(points: isl.Set, size: int) -> isl.Set:
    """The points, with any values in further coordinates."""
    return points.add_dims(SET, size - points.dim(SET))


def row_of(form: isl.Aff) -> tuple[Row, int]:
    """A form's row, in the coordinates and then in its floors, and its denominator."""
    denominator = form.get_denominator_val()
    form = form.scale_val(denominator)
    places = [(kind, k) for kind in (isl.dim_type.in_, DIV) for k in range(form.dim(kind))]
    values = [form.get_constant_val(), *(form.get_coefficient_val(*place) for place in places)]
    return tuple(value.to_python() for value in values), denominator.to_python()


def equalities(piece: isl.Set) -> list[Row]:
    """Rows that are 0 at every point of the set."""
    hull = piece.affine_hull().remove_divs()
    return [row_of(test.get_aff())[0] for test in hull.get_constraints() if test.is_equality()]


def directions(piece: isl.Set) -> int:
    """In how many independent directions a conjunction is unbounded."""
    rows: list[Row] = []
    for test in piece.remove_divs().get_basic_sets()[0].get_constraints():
        rows.append((0, *row_of(test.get_aff())[0][1:]))
        rows += [added((), rows[-1], -1)] * test.is_equality()
    return int(piece.dim(SET)) - len(polyhedron(piece.dim(SET), rows).affine_hull().get_constraints())


def contains(points: isl.Set, candidates: NDArray[np.int64]) -> NDArray[np.bool_]:
    """For each row of `candidates`, whether it is one of the points."""
    inside, reach = np.zeros(len(candidates), bool), int(np.abs(candidates).max(initial=0))
    for tests in conjunctions(points):
        left = np.flatnonzero(~inside)
        for form, is_equality in tests:
            rows = candidates if len(left) == len(inside) else candidates.take(left, axis=0)
            values = _values(form, rows, reach)
            left = left[values == 0 if is_equality else values >= 0]
        inside[left] = True
    return inside


def _values(form: isl.Aff, points: NDArray[np.int64], reach: int) -> NDArray[np.int64]:
    """No coordinate is larger in size than `reach`."""
    (row, denominator), size = row_of(form), points.shape[1]
    floors = [(c, _values(form.get_div(k), points, reach)) for k, c in enumerate(row[size + 1 :]) if c]
    largest = max([reach, *(int(np.abs(floor).max(initial=0)) for _, floor in floors)])
    dtype = exact_type((*row, denominator), largest)
    total: NDArray[np.int64] = points @ np.array(row[1 : size + 1], dtype) + row[0]
    for times, floor in floors:
        total += times * floor.astype(dtype, copy=False)
    return total // denominator


def exact_type(row: Sequence[int], largest: int) -> type:
    """A type of array in which the row's values at such numbers do not overflow."""
    return np.int64 if (1 + sum(map(abs, row))) * (1 + largest) < 2**62 else object


@cache
def _nothing(size: int) -> isl.Set:
    return isl.Set(f"{{ {_names(size)} : false }}")


def _names(size: int) -> str:
    return f"[{', '.join(f'v{k}' for k in range(size))}]"


def _line(size: int, row: Sequence[int]) -> str:
    """A 1, which marks an inequality, then a coefficient for each coordinate, and last the constant."""
    constant, *coefficients = *row, *[0] * (size + 1 - len(row))
    if any(coefficients[size:]):
        raise ValueError("a row has more coordinates than its set")
    return " ".join([f"{number:d}" for number in (1, *coefficients[:size], constant)]) + "\n"


def _text(row: Sequence[int]) -> str:
    return f"{row[0] if row else 0}" + "".join(f" {c:+}v{k}" for k, c in enumerate(row[1:]) if c)
