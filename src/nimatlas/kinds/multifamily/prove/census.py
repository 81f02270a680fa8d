"""A family's members with small moves, as arrays."""

from itertools import combinations

import numpy as np
from numpy.typing import NDArray
from sympy import Matrix

from nimatlas.algebra.polyhedra import contains, polyhedron
from nimatlas.algebra.rows import added
from nimatlas.kinds.multifamily.prove.coordinates import Coordinates
from nimatlas.kinds.multifamily.prove.members import Members
from nimatlas.kinds.multifamily.rules import MultiFamily


def small_parameters(family: MultiFamily, members: Members, largest: int) -> NDArray[np.int64]:
    """The parameters' values at each member with no move above `largest`, in order.

    They may be huge where the moves are small. So some moves that determine them are run through instead.
    """
    size = len(family.parameters)
    plain = Coordinates(family.parameters)
    domain = plain.points(family.domain, plain.space)
    box = domain & polyhedron(size, [added((largest,), family.moves[-1], -1)])
    rows = next(rows for rows in map(Matrix, combinations(family.moves, size)) if rows[:, 1:].det())
    constants, inverse = (
        np.array(part.tolist(), np.int64) for part in (rows[:, 0].T, rows[:, 1:].adjugate().T)
    )
    found, over = [np.zeros((0, size), np.int64)], int(rows[:, 1:].det())
    for first in range(1, largest):
        axes = [np.arange(first + 1, largest + 1)] * (size - 1)
        moves = np.stack(np.meshgrid([first], *axes, indexing="ij"), axis=-1).reshape(-1, size)
        values, rests = np.divmod((moves[moves[:, -2] < moves[:, -1]] - constants) @ inverse, over)
        found.append(values[~rests.any(axis=1) & contains(box, values)])
    parameters = np.concatenate(found)
    parameters = parameters[np.lexsort(parameters.T[::-1])]
    if members.division:
        constant, *slopes = members.system.divisor_row
        parameters = parameters[parameters @ slopes + constant > 0]
    return parameters[contains(members.points, coordinates(family, members, parameters))]


def coordinates(family: MultiFamily, members: Members, parameters: NDArray[np.int64]) -> NDArray[np.int64]:
    """The point in `members.system` for each row of values of the parameters."""
    if not members.division:
        return parameters
    constant, *slopes = members.system.divisor_row
    divisor, columns = parameters @ np.array(slopes) + constant, list[NDArray[np.int64]]()
    for parameter, values in zip(family.parameters, parameters.T, strict=True):
        if parameter in members.division.letters:
            columns += np.divmod(values, divisor)
        else:
            columns.append(divisor if parameter == members.system.replaced else values)
    return np.stack(columns, axis=1)
