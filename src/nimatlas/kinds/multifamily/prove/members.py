"""The members of a family that a theorem is about, and the value of a length at them."""

from typing import NamedTuple

import islpy as isl

from nimatlas.algebra.cells import Cell
from nimatlas.algebra.formulas.tree import Constant, Number, Operation
from nimatlas.algebra.multivariate import RING, MultiPolynomial
from nimatlas.algebra.presburger import point_of
from nimatlas.algebra.verdict import Rejected, bounded_work
from nimatlas.kinds.multifamily.claims.certificate import Division
from nimatlas.kinds.multifamily.prove.coordinates import Coordinates


class Members(NamedTuple):
    """A family's members, as points.

    Residues cut a set into many pieces, and the time to subtract such a set is exponential in their number.
    So words and cases are taken as parts of `wide`: the family's members that meet those parts of the
    condition, between its `and`s, that divide by no number. `points` is only ever intersected with them.
    """

    system: Coordinates
    points: isl.Set
    wide: isl.Set
    moves: list[MultiPolynomial]
    division: Division | None

    @property
    def divisor(self) -> MultiPolynomial:
        """That of the division, or 0."""
        return self.system.unit if self.division else RING.zero

    def some_in(self, part: isl.Set) -> bool:
        return not part.is_disjoint(self.points)

    def some_of(self, cell: Cell) -> bool:
        with bounded_work():
            return self.some_in(cell.points)

    def within(self, part: isl.Set, other: isl.Set) -> bool:
        """Whether each member in a part of `wide` is in the other set."""
        return part <= other or (self.wide is not self.points and not self.some_in(part - other))

    def require_none(self, part: isl.Set, reason: str) -> None:
        if self.some_in(part):
            values = self.system.parameters_at(point_of(part & self.points))
            at = (f"{name} = {value}" for name, value in zip(self.system.parameters, values, strict=True))
            raise Rejected(f"{reason} at {', '.join(at)}")


def exact_value(system: Coordinates, node: Number) -> MultiPolynomial:
    """The polynomial f for the formula f, or f/k for f // k. Where f/k is whole, the two are equal."""
    if (value := system.polynomial(node)) is not None:
        return value
    match node:
        case Operation("//", (above, Constant(over))) if over:
            if (value := system.polynomial(above)) is not None:
                return value / int(over)
    raise Rejected("a preperiod or a period is not written as a polynomial over a number")
