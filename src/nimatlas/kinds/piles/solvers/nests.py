"""An isl relation between positions, turned into nests of loops that a compiled kernel can run.

A relation is a union of polyhedra. For each, a change of the unknowns (unimodular, so no integer
point is gained or lost) puts first those that the equations fix. Eliminating the later unknowns
then bounds each one by the earlier ones. The fixed ones need no loop, and the last loop walks along a ray
of positions. The rules thus reach the kernel as numbers: no code is generated.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache, reduce
from itertools import chain
from typing import NamedTuple

import islpy as isl
import numpy as np
from numpy.typing import NDArray

from nimatlas.algebra.pieces import lifted, rows_of
from nimatlas.algebra.presburger import linear
from nimatlas.algebra.rows import Row, added
from nimatlas.errors import InputError

Integers = NDArray[np.int64]

_LARGEST = 2**28  # of a coefficient, so that sums of products stay within 64 bits


class Loops(NamedTuple):
    """The *values* are 1, the origin's piles and the unknowns. A *row* is a sum that must be at least 0."""

    rows: Integers  # its constant, the weight of its level's unknown, and the range of its other terms
    terms: Integers  # a place among the values, and a weight
    starts: Integers  # [nest, level]: the first row that bounds that level's unknown
    depths: Integers  # [nest]: how many unknowns have a loop
    solved: Integers  # [nest]: how many have none
    parallel: NDArray[np.bool_]  # [nest]: whether the last unknown's bounds ignore the one before it
    bases: Integers  # [nest, pile, value]: the position reached, from the values


class _Nest(NamedTuple):
    """Rows have a constant, the box's largest piles, the origin's piles, and the unknowns."""

    levels: list[list[Row]]
    reached: list[Row]  # one for each pile
    solved: int = 0


@dataclass(frozen=True)
class Nests:
    """The positions that a relation gives for an origin. Both lie in a box that is named later."""

    loops: Loops
    box_columns: Integers

    @classmethod
    def of(cls, relation: isl.Map) -> "Nests":
        piles = relation.dim(isl.dim_type.out)
        nests = [_shortened(_nest(piece, piles), piles) for piece in lifted(relation.wrap().flatten())]
        widest = max((len(nest.levels) for nest in nests), default=1)
        rows: list[Row] = []
        terms: list[Row] = []
        box_columns: list[Row] = []
        starts = np.zeros((len(nests), widest + 1), int)
        bases = np.zeros((len(nests), piles, 1 + piles + widest), int)
        for number, (levels, reached, _) in enumerate(nests):
            if _too_large(*levels):
                raise InputError("The numbers in these rules are too large to tabulate the game.")
            for level, bounds in enumerate(levels):
                for row in bounds:
                    *earlier, weight = row[1 + piles : 2 + 2 * piles + level]
                    first = len(terms)
                    terms += [(place, factor) for place, factor in enumerate(earlier, 1) if factor]
                    rows.append((row[0], weight, first, len(terms)))
                    box_columns.append(row[1 : 1 + piles])
                starts[number, level : level + 2] = len(rows) - len(bounds), len(rows)
            bases[number, :, : 1 + piles + len(levels)] = [(row[0], *row[1 + piles :]) for row in reached]
        loops = Loops(
            _table(rows, 4),
            _table(terms, 2),
            starts,
            np.array([len(nest.levels) for nest in nests], int),
            np.array([nest.solved for nest in nests], int),
            np.array([len(n.levels) > 1 and not any(row[-2] for row in n.levels[-1]) for n in nests], bool),
            bases,
        )
        return cls(loops, _table(box_columns, piles))

    def within(self, shape: tuple[int, ...]) -> Loops:
        rows = self.loops.rows.copy()
        rows[:, 0] += self.box_columns @ (np.array(shape) - 1)
        return self.loops._replace(rows=rows)


def _too_large(*groups: list[Row]) -> bool:
    return any(max(map(abs, row)) > _LARGEST for row in chain(*groups))


def _table(rows: Sequence[Row], width: int) -> Integers:
    return np.array(rows, int).reshape(-1, width)


@lru_cache(maxsize=4096)
def _half_space(row: Row) -> isl.Set:
    """The images of a rule under a symmetry share most of their rows, and isl is slow to read one."""
    return linear(row[1:], row[0]).nonneg_set()


def _nest(piece: isl.BasicSet, piles: int) -> _Nest:
    known, unknowns = 1 + 2 * piles, piece.dim(isl.dim_type.set) - piles
    equal, above = ([(row[0], *[0] * piles, *row[1:]) for row in rows] for rows in rows_of(piece))
    basis = _echelon([row[known:] for row in equal], unknowns)
    above += equal + [added((), row, -1) for row in equal]
    above += [
        tuple((k == 1 + pile) - (k == known + pile) for k in range(known + unknowns)) for pile in range(piles)
    ]
    rows = [(*row[:known], *(np.array(row[known:], object) @ basis)) for row in above]
    shadow = reduce(isl.Set.intersect, map(_half_space, rows))
    for level in range(unknowns - 1, 0, -1):
        shadow = (
            shadow.remove_dims(isl.dim_type.set, known - 1 + level, 1).remove_divs().remove_redundancies()
        )
        for part in shadow.get_basic_sets():
            equal, above = rows_of(part)
            above += equal + [added((), row, -1) for row in equal]
            rows += [row + (0,) * (unknowns - level) for row in above if row[-1]]
    levels: list[list[Row]] = [[] for _ in range(unknowns)]
    for row in dict.fromkeys(rows):
        levels[max((k for k in range(unknowns) if row[known + k]), default=0)].append(row)
    return _Nest(levels, [(*[0] * known, *row) for row in basis[:piles]])


def _shortened(nest: _Nest, piles: int) -> _Nest:
    """Without the outer loops whose unknowns the origin fixes, or rows that hold for every origin."""
    (levels, reached, solved), known = nest, 1 + 2 * piles

    def put(row: Row, equation: Row) -> Row:
        row = added(row, equation, -row[known])
        return row[:known] + row[known + 1 :]

    def is_idle(row: Row) -> bool:
        box, origin = row[1 : 1 + piles], row[1 + piles : known]
        return not any(row[known:]) and min(row[0], *box, *added(box, origin)) >= 0

    while len(levels) > 1:
        equations = [row for row in levels[0] if row[known] == 1 and added((), row, -1) in levels[0]]
        if not equations or any(equations[0][1 : 1 + piles]):
            break
        groups = (reached, levels[0] + levels[1], *levels[2:])
        if _too_large(*(shorter := [[put(row, equations[0]) for row in rows] for rows in groups])):
            break
        (reached, *levels), solved = shorter, solved + 1
    levels = [[row for row in dict.fromkeys(rows) if not is_idle(row)] for rows in levels]
    return _Nest(levels, reached, solved)


def _echelon(equations: list[Row], unknowns: int) -> NDArray[np.object_]:
    """A unimodular matrix that brings the equations to echelon form, by Euclid's steps on columns."""
    matrix = np.array([*equations, *np.eye(unknowns, dtype=int).tolist()], object)
    fixed = 0
    for row in matrix[: len(equations)]:
        for column in range(fixed + 1, unknowns):
            while row[column]:
                matrix[:, fixed] -= row[fixed] // row[column] * matrix[:, column]
                matrix[:, [fixed, column]] = matrix[:, [column, fixed]]
        fixed += fixed < unknowns and row[fixed] != 0
    return matrix[len(equations) :]
