"""A theorem in parts, each of which has its own coordinates."""

from collections.abc import Sequence

from nimatlas.algebra.formulas.shapes import both
from nimatlas.kinds.multifamily.claims.certificate import Part, RegionCase, RegionCertificate, Rest


def joined(given: str | None, parts: Sequence[Part]) -> RegionCertificate:
    """The cases of all the parts, and the members that they leave open, each under its part's condition."""
    cases, rest, first = list[RegionCase](), list[Rest](), parts[0].theorem
    for when, theorem in ((part.when, part.theorem) for part in parts):
        others = Rest(when="True", outside=tuple(range(len(theorem.cases))))
        for left in () if theorem.complete else theorem.rest or [others]:
            outside = tuple(len(cases) + place for place in left.outside)
            rest.append(Rest(when=both(when, left.when), outside=outside))
        cases += (case.model_copy(update={"when": both(when, case.when)}) for case in theorem.cases)
    return RegionCertificate(
        game=first.game,
        convention=first.convention,
        sequence=first.sequence,
        given=given,
        division=None,
        cases=tuple(cases),
        complete=not rest,
        rest=tuple(rest),
        words=(),
        parts=tuple(parts),
    )


def leaves_of(certificate: RegionCertificate) -> list[RegionCertificate]:
    """The certificates that hold the proofs, in the order of the cases."""
    return [part.theorem for part in certificate.parts] or [certificate]
