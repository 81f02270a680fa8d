"""A length that is a polynomial over the gcd of some others, and what that gcd is known to divide.

>>> a, q, r = RING.gens[:3]
>>> normal([a, 2 * a * q + r]), list(multiples_in(a * (4 * a * q + 3 * r) * (q + 1), (a, r)))
((v0, v2), [v0, 4*v0*v1 + 3*v2])
"""

from collections.abc import Iterator, Sequence
from math import gcd
from typing import NamedTuple

from nimatlas.algebra.multivariate import RING, MultiPolynomial, degree, denominator, value_at
from nimatlas.kinds.multifamily.prove.gcds import basis

Forms = tuple[MultiPolynomial, ...]


class OverGcd(NamedTuple):
    above: MultiPolynomial
    forms: Forms


Length = MultiPolynomial | OverGcd


def length_at(length: Length, point: Sequence[int]) -> int:
    if isinstance(length, OverGcd):
        return int(value_at(length.above, point)) // gcd(*(int(value_at(f, point)) for f in length.forms))
    return int(value_at(length, point))


def normal(forms: Sequence[MultiPolynomial]) -> Forms:
    """Simpler forms, with the same gcd at each point where these are whole. Each step is one of Euclid's."""
    left = list(basis(forms))
    for k, form in enumerate(left):
        left[k] = _less_multiples(form, [*left[:k], *left[k + 1 :]])
    return basis(left)


def multiples_in(product: MultiPolynomial, forms: Forms) -> Iterator[MultiPolynomial]:
    """Factors that the gcd of the forms divides, and whose cofactors are whole. The simplest come first."""
    content, factors = product.factor_list()
    for factor in sorted((factor for factor, _ in factors), key=degree):
        for scaled in dict.fromkeys([factor, factor * RING(content)]):
            if not _less_multiples(scaled, forms) and denominator(product.exquo(scaled)) == 1:
                yield scaled
                break


def _less_multiples(form: MultiPolynomial, others: Sequence[MultiPolynomial]) -> MultiPolynomial:
    """The form less multiples of the others, by polynomials with whole coefficients."""
    for other in filter(None, others):
        times = RING({powers: c for powers, c in (form // other).items() if c.denominator == 1})
        form -= times * other
    return form
