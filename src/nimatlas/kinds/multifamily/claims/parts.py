"""A theorem in parts, each of which has its own coordinates."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import zip_longest

from nimatlas.algebra.formulas.shapes import both
from nimatlas.kinds.multifamily.claims.certificate import (
    Part,
    PeriodGroup,
    RegionCase,
    RegionCertificate,
    Rest,
    Summary,
)

_REGIONS = 28  # that are shown, of all the periods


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


def summary_in(certificate: RegionCertificate) -> Summary | None:
    """Its own summary, or those of all its parts as one. The checker has read each part that has a case."""
    parts = certificate.parts
    summaries = [part.theorem.summary for part in parts if part.theorem.cases and part.theorem.summary]
    if not parts or len(summaries) < len(parts):
        return certificate.summary
    alike, before = defaultdict[tuple[str | None, bool], list[PeriodGroup]](list), 0
    for part, summary in zip(parts, summaries, strict=True):
        for group in summary.groups:
            shown = (
                one.model_copy(update={"when": both(part.when, one.when) or "True"}) for one in group.shown
            )
            moved = {"cases": tuple(before + place for place in group.cases), "shown": tuple(shown)}
            alike[group.period, group.is_gcd].append(group.model_copy(update=moved))
        before += len(part.theorem.cases)
    most = max(1, _REGIONS // len(alike))
    groups = sorted(
        (_united(some, most) for some in alike.values()), key=lambda g: (not g.period, -g.members)
    )
    return Summary(members=sum(summary.members for summary in summaries), groups=tuple(groups))


def _united(groups: list[PeriodGroup], most: int) -> PeriodGroup:
    """With at most so many regions. The groups take turns to give theirs, the largest first."""
    turns = zip_longest(*(group.shown for group in sorted(groups, key=lambda group: -group.members)))
    shown = [region for turn in turns for region in turn if region]
    return PeriodGroup(
        period=groups[0].period,
        is_gcd=groups[0].is_gcd,
        cases=tuple(place for group in groups for place in group.cases),
        members=sum(group.members for group in groups),
        pure=sum(group.pure for group in groups),
        shown=tuple(shown[:most]),
        is_whole=len(shown) <= most and all(group.is_whole for group in groups),
    )
