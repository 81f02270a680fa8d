"""The cases whose period is over a gcd. They are stated first, and the others keep clear of them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import islpy as isl

from nimatlas.algebra.merging import coalesced
from nimatlas.algebra.multivariate import RING, MultiPolynomial
from nimatlas.algebra.polyhedra import SET, padded, union
from nimatlas.kinds.multifamily.analysis.cases import state
from nimatlas.kinds.multifamily.analysis.parts import written
from nimatlas.kinds.multifamily.claims.certificate import RegionCase
from nimatlas.kinds.multifamily.prove.checker import Members
from nimatlas.kinds.multifamily.prove.coordinates import Coordinates
from nimatlas.kinds.multifamily.prove.gcds import basis, in_factors
from nimatlas.kinds.multifamily.prove.words import Lengths
from nimatlas.progress import Progress


def all_cases(
    members: Members, proved: Sequence[Lengths], lead: MultiPolynomial, progress: Progress
) -> list[RegionCase]:
    """`lead` is added to each preperiod that is not 0."""
    groups: dict[str, list[Lengths]] = defaultdict(list)
    for lengths in (lengths for lengths in proved if lengths.gcd_of):
        groups[period_formula(members.system, lengths)].append(replace(lengths, period=RING.one, gcd_of=()))
    groups[""] = [lengths for lengths in proved if not lengths.gcd_of]
    cases, taken = list[RegionCase](), union(members.system.size, [])
    for period, group in groups.items():
        for case in (
            state(members, [_outside(lengths, taken) for lengths in group], lead, progress) if group else ()
        ):
            cases.append(case.model_copy(update={"period": period or case.period}))
        if period:
            taken = coalesced(union(members.system.size, [taken, *(lengths.region for lengths in group)]))
    return cases


def period_formula(system: Coordinates, lengths: Lengths) -> str:
    def text(polynomial: MultiPolynomial) -> str:
        return written(system, polynomial, ())[1]

    forms = shorter if len(shorter := basis(lengths.gcd_of)) > 1 else lengths.gcd_of  # gcd takes two or more
    return f"{in_factors(lengths.period, text)} // gcd({', '.join(map(text, forms))})"


def _outside(lengths: Lengths, taken: isl.Set) -> Lengths:
    if lengths.region.is_disjoint(taken):
        return lengths
    late = lengths.late - padded(taken, lengths.late.dim(SET))
    return replace(lengths, region=lengths.region - taken, pure=lengths.pure - taken, late=late)
