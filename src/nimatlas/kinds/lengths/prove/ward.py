"""Derive Ward's conjecture on the cases of accepted theorems about the nim-values of three moves.

The period P obeys it when some of the sums a + b, a + c, b + c are multiples of P by quotients with no
common prime: a further multiple of P leaves their gcd at P. Most often P is one of the sums. Otherwise
a piece of a case is spread over a lattice, on which P and the sums are polynomials in free integers t.
A whole-number combination of the quotients that is a constant leaves finitely many primes, and each is
tried at every residue of t.

If c <= 3a, the nim-values of {a,2a,c} have the period a + c, which is one of the sums:

>>> import nimatlas
>>> theorem = nimatlas.solve("a,2a,c", given="c <= 3*a", sequence="values").theorem
>>> support = {"file": "one.json", "game": "a,2a,c", "given": "c <= 3*a", "cases": 1, "derived": (0,)}
>>> claim = WardCertificate(rests_on=(support,))
>>> check(game_of(claim), claim, supports={"one.json": theorem})
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import combinations, product
from math import gcd, lcm
from typing import Any

import islpy as isl
from sympy import ZZ, Matrix, primefactors
from sympy.matrices.normalforms import smith_normal_decomp

from nimatlas.algebra.multivariate import (
    RING,
    MultiPolynomial,
    denominator,
    of_row,
    value_at,
    vanishes,
    variables_of,
)
from nimatlas.algebra.pieces import lifted
from nimatlas.algebra.polyhedra import SET, equalities, pieces_of
from nimatlas.algebra.presburger import point_of
from nimatlas.algebra.verdict import NotProved, bounded_work, require
from nimatlas.claims.record import Certificate
from nimatlas.claims.theorem import Theorem
from nimatlas.kinds.lengths.claims import WardCertificate
from nimatlas.kinds.lengths.prove.cases import Cell, cases_of
from nimatlas.kinds.lengths.prove.quotients import OverGcd
from nimatlas.kinds.lengths.rules import Sets
from nimatlas.progress import Progress, silent

PERIOD = "values_period"
_MOST_RESIDUES = 20_000


def game_of(certificate: Certificate) -> Sets:
    return Sets.read(certificate.game)


def check(
    _: Sets,
    claim: WardCertificate,
    progress: Progress = silent,
    supports: Mapping[str, Theorem[Any, Any]] = {},
) -> None:
    """Return if the conjecture follows as claimed from the theorems, which are named by their files."""
    require(any(support.derived for support in claim.rests_on), "the certificate proves no case")
    families = {(support.game, support.given) for support in claim.rests_on}
    require(len(families) == len(claim.rests_on), "it counts one theorem twice")
    for done, support in enumerate(claim.rests_on):
        progress("derivations", done, len(families))
        cases = cases_of(supports[support.file])
        require(cases.knows(PERIOD), "Ward's conjecture rests only on theorems about nim-values")
        is_three = [low == high for low, high in cases.sets.spans] == [True] * 3
        require(is_three, f"{{{cases.sets}}} does not have three moves")
        cases.require_derived(support, [PERIOD], follows)


def obeys(moves: Sequence[int], period: int) -> bool:
    """Whether one set's period obeys the conjecture. True too for a set of which it says nothing.

    >>> obeys([2, 4, 7], 3), obeys([2, 4, 7], 2), obeys([1, 3, 4], 99)
    (True, False, True)
    """
    if len(set(moves)) < 3 or 2 * max(moves) == sum(moves):
        return True
    return gcd(*(a + b for a, b in combinations(moves, 2) if (a + b) % period == 0)) == period


def follows(cell: Cell) -> bool:
    """Whether the conjecture follows on a cell. False too past a budget, so the other cases stand."""
    period, system, sets = cell.lengths[PERIOD], cell.home.system, cell.home.sets
    moves = [of_row(low, list(system.values.values())) for low, _ in sets.spans]
    if isinstance(period, OverGcd):
        with suppress(NotProved), bounded_work():
            return all(_is_additive(moves, piece) for piece in pieces_of(cell.points))
        return False
    if any(a + b == period for a, b in combinations(moves, 2)):
        return True
    with suppress(NotProved), bounded_work():
        if cell.points.is_singleton():
            point = point_of(cell.points)
            return obeys(sets.member(system.parameters_at(point)), int(value_at(period, point)))
        return _on_lattices(moves, period, cell.points)
    return False


def _is_additive(moves: Sequence[MultiPolynomial], piece: isl.Set) -> bool:
    """Whether one move is the sum of the others. The conjecture says nothing of such a set."""
    return any(vanishes(sum(moves) - 2 * move, piece) for move in moves)


def _on_lattices(moves: Sequence[MultiPolynomial], period: MultiPolynomial, points: isl.Set) -> bool:
    sums = [a + b for a, b in combinations(moves, 2)]
    for piece in pieces_of(points):
        if _is_additive(moves, piece):
            continue
        for lattice in map(_lattice, lifted(piece)):
            length, *totals = (polynomial.compose(lattice) for polynomial in (period, *sums))
            quotients = [total // length for total in totals if length and not total % length]
            if not all(_coprime(each) for each in _by_residues(quotients)):
                return False
    return True


def _lattice(piece: isl.BasicSet) -> list[tuple[MultiPolynomial, MultiPolynomial]]:
    """Each coordinate as a form in free integers, so that every point of the piece is reached."""
    points = piece.to_set()
    size, origin, rows = points.dim(SET), point_of(points), equalities(points)
    require(size <= len(RING.gens), "a case has too many divisions")
    diagonal, _, change = smith_normal_decomp(Matrix([[0] * size, *(row[1:] for row in rows)]), ZZ)
    free = [k for k in range(size) if not any(diagonal[:, k])]
    return [(RING.gens[k], of_row([origin[k], *(int(change[k, j]) for j in free)])) for k in range(size)]


def _by_residues(quotients: Sequence[MultiPolynomial]) -> Iterator[list[MultiPolynomial]]:
    """For each class of t modulo the denominators, the quotients that are whole on it."""
    modulus, used = lcm(*map(denominator, quotients)), variables_of(*quotients)
    if modulus ** len(used) > _MOST_RESIDUES:
        yield []
        return
    for residues in product(range(modulus), repeat=len(used)):
        spread = [(RING.gens[k], modulus * RING.gens[k] + r) for k, r in zip(used, residues, strict=True)]
        moved = (quotient.compose(spread) if spread else quotient for quotient in quotients)
        yield [quotient for quotient in moved if denominator(quotient) == 1]


def _coprime(quotients: Sequence[MultiPolynomial]) -> bool:
    """True only if no prime divides them all, at any t."""
    terms = sorted({powers for quotient in quotients for powers in quotient if any(powers)})
    slopes = [[0] * len(quotients), *([int(q.get(powers, 0)) for q in quotients] for powers in terms)]
    constant, used = 0, variables_of(*quotients)
    for weights in Matrix(slopes).nullspace():
        scale = lcm(*(weight.q for weight in weights))
        total = sum((int(scale * w) * q for w, q in zip(weights, quotients, strict=True)), RING.zero)
        require(total.is_ground, "a combination of quotients is not constant")
        constant = gcd(constant, int(total.coeff(1)))
    if not constant or constant > _MOST_RESIDUES:
        return False
    for prime in primefactors(constant):
        if prime ** len(used) > _MOST_RESIDUES:
            return False
        for t in product(*(range(prime if k in used else 1) for k in range(len(RING.gens)))):
            if all(int(value_at(quotient, t)) % prime == 0 for quotient in quotients):
                return False
    return True
