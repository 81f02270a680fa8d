"""A family's members with small moves, as arrays."""

import numpy as np
from numpy.typing import NDArray

from nimatlas.algebra.polyhedra import contains, polyhedron
from nimatlas.algebra.rows import added
from nimatlas.kinds.multifamily.prove.coordinates import Coordinates
from nimatlas.kinds.multifamily.prove.members import Members
from nimatlas.kinds.multifamily.rules import MultiFamily


def small_parameters(family: MultiFamily, members: Members, largest: int) -> NDArray[np.int64]:
    """The parameters' values at each member with no move above `largest`. They are finitely many."""
    size = len(family.parameters)
    plain = Coordinates(family.parameters)
    domain = plain.points(family.domain, plain.space)
    box = domain & polyhedron(size, [added((largest,), family.moves[-1], -1)])
    if box.is_empty():
        return np.zeros((0, size), np.int64)
    ends = ((box.dim_min_val(k), box.dim_max_val(k)) for k in range(size))
    axes = [np.arange(low.to_python(), high.to_python() + 1) for low, high in ends]
    found = []
    for first in axes[0]:
        grid = np.stack(np.meshgrid([first], *axes[1:], indexing="ij"), axis=-1).reshape(-1, size)
        found.append(grid[contains(box, grid)])
    parameters = np.concatenate(found)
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
