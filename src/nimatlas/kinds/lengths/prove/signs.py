"""Where a polynomial may be at least 0. The answer holds every point at which it is, and perhaps more.

On each convex piece of a set, the polynomial f is first reduced by the piece's equations. Then:

1. A linear f is one more constraint.
2. In one variable, f keeps its sign between its real roots.
3. The sign of a product follows from those of its factors.
4. A quadratic is negative if its bilinear form is so at each corner of the piece, and is positive on no pair
   of corners and rays.
5. Forms that are at least 0 on the piece have products that are so too. Take each monomial for an unknown
   of its own. If those products and f >= 0 then have no solution, f is negative throughout (Handelman).
6. A product near a multiple of the coordinates' divisor is decided by `Coordinates.not_negative`.
7. A few times, the points at which a variable is least are cut off, and both parts are tried again.

>>> system, (a, b) = Coordinates("ab"), RING.gens[:2]
>>> not_negative(system, a * a + 1 - a * b - b, system.points("0 < a < b", system.space)).is_empty()
True
"""

from contextlib import suppress
from functools import lru_cache
from itertools import combinations_with_replacement, pairwise
from math import ceil, comb, floor, prod

import islpy as isl
from sympy import Poly

from nimatlas.algebra.cells import Cell, around
from nimatlas.algebra.multivariate import (
    RING,
    MultiPolynomial,
    at_least_zero,
    degree,
    denominator,
    of_row,
    reduced,
    substitutions,
    variables_of,
)
from nimatlas.algebra.polyhedra import conjunctions, pieces_of, polyhedra, row_of, union
from nimatlas.algebra.presburger import axis
from nimatlas.algebra.rows import added, unit_row
from nimatlas.algebra.verdict import Undecided
from nimatlas.kinds.multifamily.prove.coordinates import Coordinates

_CUTS = 3
_MOST_PRODUCTS, _MOST_ENTRIES = 1500, 10_000  # isl counts a pivot as one operation, however large its table

_half_space = lru_cache(maxsize=4096)(at_least_zero)  # each cell of a theorem asks for the same ones


def not_negative(system: Coordinates, f: MultiPolynomial, where: isl.Set, cuts: int = _CUTS) -> isl.Set:
    """A part of `where` outside which f < 0."""
    if f.is_ground:
        return where if f.LC >= 0 else union(system.size, [])
    if degree(f) <= 1:
        return where & _half_space(f, system.size)
    return union(system.size, (_on_piece(system, f, piece, cuts) for piece in pieces_of(where))).coalesce()


def _on_piece(system: Coordinates, whole: MultiPolynomial, piece: isl.Set, cuts: int) -> isl.Set:
    f, size = reduced(whole, substitutions(piece)), system.size
    if degree(f) <= 1:
        return not_negative(system, f, piece)
    if len(used := variables_of(f)) == 1:
        return piece & _between_roots(f, used[0], size)
    if degree(f) == 2 and all(_is_negative_on(f, cell, size) for cell in around(piece)):
        return union(size, [])
    if degree(first := _first_factor(f)) < degree(f):
        sides = ((sign * f.exquo(first), not_negative(system, sign * first, piece, cuts)) for sign in (1, -1))
        return union(size, (not_negative(system, rest, side, cuts) for rest, side in sides))
    if _is_negative(f, piece, size):
        return union(size, [])
    with suppress(Undecided):
        if cuts == _CUTS:  # it is slow to fail
            return system.not_negative(whole * denominator(whole), piece)
    ends = [(piece.dim_min_val(k), k) for k in variables_of(RING({p: 1 for p in f if sum(p) > 1}))]
    if not cuts or not (least := [(low.to_python(), k) for low, k in ends if low.is_int()]):
        return piece
    rest = piece & at_least_zero(RING.gens[min(least)[1]] - min(least)[0] - 1, size)
    return union(size, (not_negative(system, whole, part, cuts - 1) for part in (piece - rest, rest)))


@lru_cache(maxsize=4096)
def _first_factor(f: MultiPolynomial) -> MultiPolynomial:
    return f.factor_list()[1][0][0]


def _between_roots(f: MultiPolynomial, place: int, size: int) -> isl.Set:
    """The `marks` are all the integers near a root, so the sign is the same from one up to the next."""
    plain = Poly(f.as_expr(), RING.symbols[place])
    roots = [ends for ends, _ in plain.intervals(eps=1)]
    marks = sorted({0, *(k for low, high in roots for k in range(floor(low) - 1, ceil(high) + 2))})
    above = {k: added(unit_row(place), (-k,)) for k in marks}  # at least k
    below = {k: added((k - 1,), unit_row(place), -1) for k in marks}  # less than k
    ranges = [(marks[0] - 1, [below[marks[0]]]), (marks[-1], [above[marks[-1]]])]
    ranges += [(low, [above[low], below[high]]) for low, high in pairwise(marks)]
    return polyhedra(size, (rows for sample, rows in ranges if plain.eval(sample) >= 0)).coalesce()


def _is_negative_on(f: MultiPolynomial, cell: Cell, size: int) -> bool:
    """Each (1, point) is a sum of generators, a corner among them. So f there is a sum of these values."""
    terms = []
    for powers, c in (f * denominator(f)).items():
        places = [k + 1 for k in range(size) for _ in range(powers[k])]
        terms.append((int(c), *(*places, 0, 0)[:2]))
    return all(
        sum(c * (u[j] * v[k] + u[k] * v[j]) for c, j, k in terms) <= -(u is v and u[0] > 0)
        for u, v in combinations_with_replacement(cell.generators, 2)
    )


def _is_negative(f: MultiPolynomial, piece: isl.Set, size: int) -> bool:
    """Each form is lowered by its least value on the piece, so it is at least 0 whatever it was."""
    forms = [form for tests in conjunctions(piece.remove_divs()) for form, _ in tests]
    forms += [axis(k, size).as_aff() for k in variables_of(f)]
    known, factors = substitutions(piece), {RING.one: None}
    for form in forms:
        row, over = row_of(form)
        if over == 1 and not any(row[size + 1 :]) and (least := piece.min_val(form)).is_int():
            factors[reduced(of_row(row) - least.to_python(), known) or RING.one] = None
    if comb(len(factors) + degree(f) - 1, degree(f)) > _MOST_PRODUCTS:
        return False
    facts: list[MultiPolynomial] = [f, *map(prod, combinations_with_replacement(factors, degree(f)))]
    names = {powers: f"m{k}" for k, powers in enumerate({p: None for fact in facts for p in fact if any(p)})}
    if len(facts) * len(names) > _MOST_ENTRIES:
        return False
    whole = (fact * denominator(fact) for fact in facts)
    tests = (
        "0" + "".join(f" {int(c):+}{names.get(p, '')}" for p, c in fact.items()) + " >= 0" for fact in whole
    )
    return isl.BasicSet(f"{{ rat: [{', '.join(names.values())}] : {' and '.join(tests)} }}").is_empty()
