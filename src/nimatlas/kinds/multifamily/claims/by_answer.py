"""A theorem with many cases, worded by its periods. All of it is in the certificate's summary."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from nimatlas.claims.findings import Json
from nimatlas.claims.prose import Prose, join, say
from nimatlas.kinds.multifamily.claims.certificate import CENSUS_MOVE, PeriodGroup, Shown, Summary

_SHARES = {"0%": "none", "100%": "all"}


class Told(NamedTuple):
    """One group of a summary, in words."""

    group: PeriodGroup
    period: Prose
    share: str  # nothing, if no member is small
    pure: str  # the share of the group's small members that have no preperiod
    is_rest: bool  # whether it has every member that is in no region of an earlier group


def told(sums: Sequence[str], summary: Summary, is_complete: bool) -> list[Told]:
    """`sums` are those of two of the family's moves. If only one group is not told in full, it comes last."""
    groups = list(summary.groups)
    if has_rest := is_complete and len(groups) > 1 and sum(not group.is_whole for group in groups) == 1:
        groups.sort(key=lambda group: not group.is_whole)
    return [
        Told(
            group,
            _period(sums, group),
            percent(group.members, summary.members),
            percent(group.pure, group.members),
            has_rest and group is groups[-1],
        )
        for group in groups
    ]


def summary_lines(sums: Sequence[str], summary: Summary, is_complete: bool) -> Iterator[Prose]:
    cases = sum(len(group.cases) for group in summary.groups)
    yield say(
        "  The periods follow. --json, the certificate and the table `family_cases` list all {} with {}.",
        counted(cases),
        "their preperiods" if cases > 1 else "its preperiod",
    )
    if summary.members:
        yield say("  {}", shares_note(summary))
    for group, period, share, pure, is_rest in told(sums, summary, is_complete):
        notes = [
            counted(len(group.cases)),
            share and f"{share} of the members",
            pure and f"preperiod 0 for {_SHARES.get(pure, pure)} of those",
        ]
        said = say("{} ({})", period, ", ".join(filter(None, notes)))
        if is_rest:
            yield say("  Otherwise the period is {}.", said)
            continue
        end = ":" if group.is_whole else ", for instance:" if group.shown else "."
        yield say("  The period is {}{}", said, end)
        for number, region in enumerate(group.shown, 1):
            yield say("    {}{}", _region(group, region), ";" if number < len(group.shown) else ".")


def summary_json(summary: Summary) -> Json:
    return {"largest_move": CENSUS_MOVE, **summary.model_dump(mode="json")}


def shares_note(summary: Summary) -> str:
    return f"Shares count the {summary.members:,} members with no move above {CENSUS_MOVE}."


def counted(cases: int) -> str:
    return f"{cases:,} case{'s' * (cases != 1)}"


def percent(part: int, whole: int) -> str:
    """To a tenth. It is 0% only for none, and 100% only for all.

    >>> [percent(part, 3000) for part in (0, 1, 1000, 2999, 3000)]
    ['0%', 'under 0.1%', '33.3%', 'over 99.9%', '100%']
    """
    if not whole:
        return ""
    tenths = (2000 * part + whole) // (2 * whole)
    if 0 < part < whole and tenths in (0, 1000):
        return "over 99.9%" if tenths else "under 0.1%"
    return f"{tenths / 10:g}%"


def _period(sums: Sequence[str], group: PeriodGroup) -> Prose:
    if group.period:
        return say("${}$", group.period)
    if not group.is_gcd:
        return Prose("given by another formula")
    return say("the gcd of some of {}", _listed(sums) if len(sums) <= 3 else "the sums of two moves")


def _listed(formulas: Sequence[str]) -> Prose:
    *first, last = (say("${}$", formula) for formula in formulas)
    return join(" and ", [join(", ", first), last]) if first else last


def _region(group: PeriodGroup, region: Shown) -> Prose:
    value = Prose() if group.period else say("${}$ ", region.period)
    where = Prose("always") if region.when == "True" else say("if ${}$", region.when)
    return value + where + (say(", with preperiod ${}$", region.preperiod) if region.preperiod else "")
