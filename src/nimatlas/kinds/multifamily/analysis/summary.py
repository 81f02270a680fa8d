"""A theorem with many cases, told by answer: each period, with its share and the widest regions that have it.

Nothing here is trusted: `prove.summary` goes over the result.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations
from typing import NamedTuple

from nimatlas.algebra.verdict import NotProved, Undecided
from nimatlas.kinds.multifamily.analysis.outlines import Outline, Outlines
from nimatlas.kinds.multifamily.analysis.parts import written
from nimatlas.kinds.multifamily.claims.certificate import PeriodGroup, RegionCertificate, Summary
from nimatlas.kinds.multifamily.prove.checker import game_of, partition_of
from nimatlas.kinds.multifamily.prove.summary import Census, check_summary, is_gcd
from nimatlas.progress import Progress, silent

_MOST_PERIODS = 12  # that have a group of their own
_RARE = 200  # a period has less than one in so many of the small members
_LINES = 36  # of all the groups, with a line for each region; a fifth more, if that settles every member
_EXAMPLES = 4  # regions, of a group that is not told in full


class _Group(NamedTuple):
    period: str | None
    cases: list[int]
    is_gcd: bool = False


def with_summary(certificate: RegionCertificate, progress: Progress) -> RegionCertificate:
    """A summary that is past a budget is left out, so that it never costs a theorem."""
    if not certificate.summary:
        with suppress(Undecided):
            summary = summary_of(certificate, progress)
            check_summary(game_of(certificate), partition_of(certificate), certificate.cases, summary)
            return certificate.model_copy(update={"summary": summary})
    return certificate


def summary_of(certificate: RegionCertificate, progress: Progress = silent) -> Summary:
    partition, cases = partition_of(certificate), certificate.cases
    census = Census(game_of(certificate), partition, cases)
    groups, outlines = list(_groups(certificate, census)), Outlines(certificate, partition, census)
    drawn, most = [], _LINES - len(groups) if certificate.complete else 2 * _EXAMPLES
    for done, group in enumerate(groups):
        progress("summing up", done, len(groups))
        regions = most if group.period or certificate.complete else _EXAMPLES
        drawn.append(outlines.of(group.cases, regions, group.is_gcd))
    told = [
        PeriodGroup(
            period=group.period,
            is_gcd=group.is_gcd,
            cases=tuple(group.cases),
            members=sum(census.members[place] for place in group.cases),
            pure=sum(census.pure[place] for place in group.cases),
            shown=tuple(outline.shown),
            is_whole=outline.is_whole,
        )
        for group, outline in zip(groups, _on_a_page(drawn, certificate.complete), strict=True)
    ]
    return Summary(members=len(census.points), groups=tuple(told))


def _groups(certificate: RegionCertificate, census: Census) -> Iterator[_Group]:
    """The commonest periods, then the other cases in which the period is a gcd, and then all the others."""
    partition, places = partition_of(certificate), defaultdict[str, list[int]](list)
    members, cases = partition.members, certificate.cases
    for place, case in enumerate(cases):
        places[case.period].append(place)
    weights = {period: sum(census.members[place] for place in some) for period, some in places.items()}
    sums = [written(members.system, one + other, ())[1] for one, other in combinations(members.moves, 2)]
    periods = sorted(places, key=lambda period: -weights[period])
    if len(periods) <= _MOST_PERIODS:
        yield from (_Group(period, places[period]) for period in periods)
        return
    gcds = set[int]()
    for place, case in enumerate(cases):
        with suppress(NotProved):  # the period is no polynomial
            if case.period not in sums and is_gcd(members, case.period, partition.cells[place]):
                gcds.add(place)
    common = (p for p in periods if p in sums or _RARE * weights[p] > len(census.points))
    named = [period for period in common if not gcds.issuperset(places[period])][:_MOST_PERIODS]
    yield from (_Group(period, places[period]) for period in named)
    others = [place for place, case in enumerate(cases) if case.period not in named]
    for are_gcds in (True, False):
        if some := [place for place in others if (place in gcds) == are_gcds]:
            first, *more = {cases[place].period for place in some}
            yield _Group(None, some, are_gcds) if more else _Group(first, some)


def _on_a_page(outlines: Sequence[Outline], is_complete: bool) -> list[Outline]:
    """The longest ones are cut to examples. If only one is, it needs none: it has the other members."""

    def cut(outline: Outline, most: int) -> Outline:
        return outline._replace(shown=outline.shown[: min(most, outline.telling, _EXAMPLES)], is_whole=False)

    outlines = [one if one.is_whole else cut(one, _EXAMPLES) for one in outlines]
    while True:
        has_rest = is_complete and sum(not one.is_whole for one in outlines) == 1
        longest = max(range(len(outlines)), key=lambda k: (len(outlines[k].shown), k))
        needs_rest = is_complete and all(one.is_whole for one in outlines) and len(outlines) > 1
        lines = sum(1 + len(one.shown) * (one.is_whole or not has_rest) for one in outlines)
        if lines <= _LINES + _LINES // 5 * has_rest and not (
            needs_rest and len(outlines[longest].shown) > _EXAMPLES
        ):
            return outlines
        outlines[longest] = cut(outlines[longest], len(outlines[longest].shown) - 1)
