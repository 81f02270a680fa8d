"""The parts of a proved region that have one polynomial for each length, and how those are written."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import chain
from typing import NamedTuple

import islpy as isl

from nimatlas.algebra.multivariate import RING, MultiPolynomial, of_row, reduced, substitutions
from nimatlas.algebra.polyhedra import SET, conjunctions, pieces_of, shadow
from nimatlas.algebra.polynomial import sum_formula
from nimatlas.algebra.verdict import require
from nimatlas.kinds.multifamily.prove.coordinates import Coordinates
from nimatlas.kinds.multifamily.prove.words import Lengths

_THIN = 64  # values, that a floor may leave to a form


class Part(NamedTuple):
    points: isl.Set  # one conjunction
    preperiod: MultiPolynomial
    period: MultiPolynomial


def parts_of(lengths: Lengths, size: int, lead: MultiPolynomial) -> Iterator[Part]:
    for points in pieces_of(lengths.pure):
        yield Part(points, RING.zero, lengths.period)
    waiting = pieces_of(lengths.late)
    if lengths.late.dim(SET) == size:
        yield from (Part(points, lengths.preperiod + lead, lengths.period) for points in waiting)
        return
    while waiting:
        late = waiting.pop()
        preperiod = reduced(lengths.preperiod, substitutions(late))
        if not any(any(powers[size:]) for powers in preperiod.keys()):  # noqa: SIM118
            for points in pieces_of(shadow(late, size)):
                yield Part(points, preperiod + lead, lengths.period)
        else:
            waiting += _slices(late)


def _slices(piece: isl.Set) -> list[isl.Set]:
    """Where a digit is the floor of a fraction, a set for each remainder."""
    cuts = []
    for form, _ in chain.from_iterable(conjunctions(piece)):
        low, high = piece.min_val(form), piece.max_val(form)
        if low.is_int() and high.is_int() and 0 < high.to_python() - low.to_python() < _THIN:
            values = range(low.to_python(), high.to_python() + 1)
            cuts.append([(isl.PwAff.from_aff(form) - value).zero_set() for value in values])
    require(cuts, "a preperiod is no polynomial on any residue class")
    return [part for cut in min(cuts, key=len) for part in pieces_of(piece & cut)]


def written(
    system: Coordinates, formula: MultiPolynomial, known: Sequence[tuple[MultiPolynomial, MultiPolynomial]]
) -> tuple[MultiPolynomial, str]:
    """The formula spelled with the fewest terms, using the coordinates and the divided parameters."""
    whole = [(RING.gens[system.size + k], system.values[name]) for k, name in enumerate(system.divided)]
    plain = formula.rem([value - name for name, value in whole[::-1]]) if whole and formula else formula
    ways = [plain, reduced(plain, known), formula, reduced(formula, known)]
    names = [*system.names, *system.divided]
    if system.replaced and len(whole) == 1 and len(system.parameters) == 2:  # the divisor, multiplied out
        whole.append((RING.gens[len(names)], system.values[system.replaced]))
        letters = [whole[name == system.replaced][0] for name in system.parameters]
        ways.insert(0, plain.compose(system.unit, of_row(system.divisor_row, letters)))
        names.append(system.replaced)
    best = min(ways, key=len)
    terms = []
    for powers, c in best.terms():
        factors = (name + f"**{k}" * (k > 1) for name, k in zip(names, powers, strict=False) if k)
        terms.append((Fraction(int(c.numerator), int(c.denominator)), "*".join(factors)))
    return best.compose(whole) if whole else best, sum_formula(terms)
