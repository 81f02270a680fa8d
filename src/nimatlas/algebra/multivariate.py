"""Polynomials in the coordinates of a set of points, with rational coefficients, as sympy's rings hold them.

>>> u, v = RING.gens[:2]
>>> vanishes(u * v - u**2, polyhedron(2, [(0, 1, -1), (0, -1, 1)])), vanishes(u * v, polyhedron(2, []))
(True, False)
"""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import islpy as isl
from sympy import QQ
from sympy.polys.orderings import grlex
from sympy.polys.rings import PolyRing

from nimatlas.algebra.formulas.tree import Constant, Number, Operation, Variable
from nimatlas.algebra.polyhedra import equalities, pieces_of, polyhedron
from nimatlas.algebra.rows import Row

MultiPolynomial = Any  # an element of RING

MOST_VARIABLES = 12
_LARGEST_DEGREE = 5  # of a formula that is multiplied out
RING = PolyRing([f"v{k}" for k in range(MOST_VARIABLES)], QQ, grlex)
_AFFINE = [term.LM for term in (RING.one, *RING.gens)]  # the exponents of a row's terms


def degree(polynomial: MultiPolynomial) -> int:
    return int(max(map(sum, polynomial.keys()), default=0))


def denominator(polynomial: MultiPolynomial) -> int:
    return math.lcm(*(int(coefficient.denominator) for coefficient in polynomial.values()))


def variables_of(*polynomials: MultiPolynomial) -> list[int]:
    return sorted({k for f in polynomials for powers in f for k, power in enumerate(powers) if power})


def of_row(row: Sequence[int], variables: Sequence[MultiPolynomial] = RING.gens) -> MultiPolynomial:
    if variables is RING.gens:
        return RING.dtype({powers: QQ.convert(c) for powers, c in zip(_AFFINE, row, strict=False) if c})
    return sum((c * v for c, v in zip(row, (RING.one, *variables), strict=False) if c), RING.zero)


def of_formula(
    node: Number,
    values: Mapping[str, MultiPolynomial],
    divisions: Mapping[tuple[MultiPolynomial, MultiPolynomial], Sequence[MultiPolynomial]] | None = None,
) -> MultiPolynomial | None:
    """The polynomial that a formula is, if it is written as one and its variables have these values.

    `divisions` has the quotient and the remainder for each numerator and divisor where they are known.
    """
    match node:
        case Constant(number):
            return RING(int(number))
        case Variable(name):
            return values[name]
    if not isinstance(node, Operation):
        return None
    parts = [of_formula(part, values, divisions) for part in node.parts]
    match node, [part for part in parts if part is not None]:
        case Operation("-x"), [f]:
            return -f
        case Operation("+" | "-" as sign), [f, g]:
            return f + g if sign == "+" else f - g
        case Operation("*"), [f, g] if degree(f) + degree(g) <= _LARGEST_DEGREE:
            return f * g
        case Operation("**", (_, Constant(power))), [f, _] if 0 < degree(f) * power <= _LARGEST_DEGREE:
            return f ** int(power)
        case Operation("//" | "%" as sign), [f, g] if divisions and (f, g) in divisions:
            return divisions[f, g][sign == "%"]
    return None


def as_row(affine: MultiPolynomial, size: int) -> Row:
    """The row of a polynomial of degree at most 1, with its denominators cleared."""
    times = denominator(affine)
    return tuple(int(affine[powers] * times) if powers in affine else 0 for powers in _AFFINE[: size + 1])


def value_at(polynomial: MultiPolynomial, point: Sequence[int]) -> Any:
    return sum(c * math.prod(map(pow, point, powers)) for powers, c in polynomial.items())


def at_least_zero(affine: MultiPolynomial, size: int) -> isl.Set:
    return polyhedron(size, [as_row(affine, size)])


def substitutions(piece: isl.Set) -> list[tuple[MultiPolynomial, MultiPolynomial]]:
    """Variables, each with its value on the set. No value has a variable that comes earlier in the list."""
    found: list[tuple[MultiPolynomial, MultiPolynomial]] = []
    for row in equalities(piece):
        zero = reduced(of_row(row), found)
        if last := next((v for v in reversed(RING.gens) if zero.coeff(v)), None):
            found.append((last, last - zero / zero.coeff(last)))
    return found


def reduced(
    polynomial: MultiPolynomial, known: Sequence[tuple[MultiPolynomial, MultiPolynomial]]
) -> MultiPolynomial:
    for variable, value in known:
        if polynomial.degree(variable) > 0:
            polynomial = polynomial.compose(variable, value)
    return polynomial


def vanishes(polynomial: MultiPolynomial, points: isl.Set) -> bool:
    """True only if the polynomial is 0 at every point: it must be so on each piece's affine hull."""
    return not polynomial or not any(reduced(polynomial, substitutions(piece)) for piece in pieces_of(points))
