"""Periods of the form f // gcd(g, h), for polynomials f, g and h.

>>> a, b = RING.gens[:2]
>>> basis([b - a, 3 * a - b]), basis([2 * a, b + 4 * a])
((v0 + v1, 2*v1), (2*v0, v1))
"""

from collections.abc import Callable, Sequence

import islpy as isl

from nimatlas.algebra.formulas.tree import Number, Operation
from nimatlas.algebra.multivariate import RING, MultiPolynomial, degree, reduced, substitutions
from nimatlas.algebra.verdict import require
from nimatlas.kinds.multifamily.prove.coordinates import Coordinates

Forms = Sequence[MultiPolynomial]


def over_gcd(system: Coordinates, node: Number) -> tuple[Number, Forms]:
    """What is divided, and the polynomials by whose gcd it is. There are none in any other formula."""
    match node:
        case Operation("//", (above, Operation("gcd", parts))):
            forms = [system.polynomial(part) for part in parts]
            require(all(form is not None for form in forms), "a period has a gcd of other than polynomials")
            return above, forms
    return node, ()


def basis(forms: Forms) -> tuple[MultiPolynomial, ...]:
    """Hermite's normal form. Only Euclid's steps lead to it, so it has the gcd of the forms at each point."""
    left, found = list(forms), list[MultiPolynomial]()
    for term in sorted({term for form in forms for term in form}, reverse=True):
        pivot = RING.zero
        for k, form in enumerate(left):
            while form.get(term):
                pivot, form = form, _rest(pivot, form, term)
            left[k] = form
        if pivot:
            pivot = pivot if pivot[term] > 0 else -pivot
            found = [*(_rest(form, pivot, term) for form in found), pivot]
    return tuple(found)


def _rest(form: MultiPolynomial, by: MultiPolynomial, term: tuple[int, ...]) -> MultiPolynomial:
    """The form less a whole multiple of the other, which brings one coefficient below the other's."""
    ratio = form.get(term, RING.domain.zero) / by[term]
    return form - int(ratio.numerator) // int(ratio.denominator) * by


def in_factors(polynomial: MultiPolynomial, text: Callable[[MultiPolynomial], str]) -> str:
    """A product, given how a sum is written."""
    content, factors = polynomial.factor_list()
    *terms, last = sorted((factor for factor, times in factors for _ in range(times)), key=len) or [RING.one]
    terms = [RING(abs(content))] * (abs(content) != 1) + [*terms, last if content > 0 else -last]
    return "*".join(text(term) if len(term) == 1 else f"({text(term)})" for term in terms)


def same_gcd(forms: Forms, others: Forms, piece: isl.Set) -> bool:
    """True only if both lists are empty, or have one gcd at each point of a conjunction.

    The others are linear. Forms that are not cannot have their basis, and Euclid's steps on those are slow.
    """
    if not forms or not others:
        return not forms and not others
    known = substitutions(piece)
    forms, others = ([reduced(form, known) for form in each] for each in (forms, others))
    return max(map(degree, forms)) <= 1 and basis(forms) == basis(others)
