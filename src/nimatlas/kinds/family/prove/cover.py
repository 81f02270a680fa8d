"""A family's cases cover each n exactly once, and each n of a proved case has a proof.

A condition may compare n, or n modulo a number, with numbers. Past the largest such number and the
start of the last class, everything that is asked of n repeats with the lcm of all the moduli and
steps. So one whole such period settles all larger n. The certificate's `given` is such a condition
too, and nothing is asked or claimed of an n that fails it.

Each n pairs its case with the first class that holds it. The case's formulas are then checked on
that whole class, which asks more than the case claims, never less.
"""

from math import inf, lcm
from typing import NamedTuple

import numpy as np

from nimatlas.algebra.formulas import tree
from nimatlas.algebra.formulas.degrees import degree_bound
from nimatlas.algebra.formulas.evaluation import value_of
from nimatlas.algebra.formulas.formula import Formula
from nimatlas.algebra.formulas.tree import Constant, Node, Operation, Variable
from nimatlas.algebra.verdict import Rejected, require
from nimatlas.kinds.family.claims.certificate import MOST_VALUES, CaseClaim, ClassProof, FamilyCertificate
from nimatlas.kinds.family.rules import Family

_MOST_CASES = 5_000


class Cover(NamedTuple):
    """Every n of a proved case is a member, or lies in a class that is paired with its case."""

    members: list[tuple[int, CaseClaim]]  # in increasing order
    classes: list[tuple[ClassProof, CaseClaim]]


def cover(family: Family, certificate: FamilyCertificate) -> Cover:
    cases, classes = certificate.cases, certificate.classes
    texts = [*(case.when for case in cases), *certificate.unproved]
    require(len(texts) + len(classes) <= _MOST_CASES, "there are too many cases")
    conditions = [Formula.parse(text, family.parameter) for text in texts]
    given = Formula.parse("True" if certificate.given is None else certificate.given, family.parameter)
    horizons = [horizon(condition.tree, family.parameter) for condition in (given, *conditions)]
    horizons += [(proof.first, proof.step) for proof in classes]
    settled = max([family.least, *(threshold for threshold, _ in horizons)]) + 1
    end = settled + lcm(*(modulus for _, modulus in horizons))
    require(end - family.least <= MOST_VALUES, "the thresholds or the moduli are too large")

    ns = np.arange(family.least, end)
    ns = ns[given.holds(**{family.parameter: ns})]
    require(len(ns), f"no {family.parameter} meets the condition {given.text}")
    met, case_of = np.zeros(len(ns), int), np.zeros(len(ns), int)
    for number, condition in enumerate(conditions):
        held = condition.holds(**{family.parameter: ns})
        require(held.any(), f"no {family.parameter} meets the condition {condition.text}")
        met, case_of = met + held, np.where(held, number, case_of)
    for n, count in zip(ns[met != 1], met[met != 1], strict=True):
        raise Rejected(f"{family.parameter} = {n} lies in {count} cases, not in exactly one")

    found, unclassed = Cover([], []), case_of < len(cases)
    for proof in classes:
        inside = unclassed & (ns >= proof.first) & ((ns - proof.first) % proof.step == 0)
        found.classes.extend((proof, cases[number]) for number in np.unique(case_of[inside]))
        unclassed &= ~inside
    for n, number in zip(ns[unclassed].tolist(), case_of[unclassed], strict=True):
        require(
            n < settled, f"no word or tiling covers {family.parameter} = {n} and the larger numbers like it"
        )
        found.members.append((n, cases[number]))
    return found


def horizon(node: Node, parameter: str) -> tuple[int, int]:
    """(threshold, modulus): for n > threshold, the part's value depends only on n % modulus."""
    match node:
        case _ if not node.variables:
            return 0, 1
        case Operation("%", (left, Constant(modulus))) if modulus and degree_bound(left) < inf:
            return 0, modulus  # a polynomial's residue depends only on that of n
        case tree.Comparison() | tree.Membership():
            bounds = [part for part in node.parts if not isinstance(part, Variable)]
            if not any(bound.variables for bound in bounds):
                return max((value_of(bound, {}) for bound in bounds), default=0), 1
        case tree.Junction() | tree.Selection() | tree.Not() | tree.NonZero() | tree.Indicator():
            pass
        case _:
            raise Rejected(f"a condition may only compare {parameter} or {parameter} % m with numbers")
    found = [horizon(part, parameter) for part in node.parts]
    return max(threshold for threshold, _ in found), lcm(*(modulus for _, modulus in found))
