"""The census of octal games: every code of a few digits, each searched to the same heap.

>>> len(codes(3)), [str(game) for game in codes(1)[6:10]]
(1024, ['0.6', '0.7', '4.0', '4.1'])
"""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from nimatlas.algebra.verdict import Undecided
from nimatlas.claims.findings import Finding
from nimatlas.claims.prose import say
from nimatlas.claims.subject import Subject
from nimatlas.claims.terms import Status
from nimatlas.claims.theorem import certify
from nimatlas.kinds.heap.analysis.certificates import claim_of
from nimatlas.kinds.heap.analysis.periods import searched
from nimatlas.kinds.heap.prove.checker import check
from nimatlas.kinds.heap.rules import HeapGame
from nimatlas.kinds.heap.statement import listed


class CensusRow(NamedTuple):
    """Of the nim-values. A row with a period is its own certificate, with `mask` as the checker's hint."""

    game: str
    status: Status
    preperiod: int | None
    period: int | None
    exceptions: int | None
    largest_value: int
    searched_to: int
    mask: int


def codes(digits: int) -> list[HeapGame]:
    """Those with at most this many digits after the point."""
    games = []
    for whole, *places in product((0, 4), *[range(8)] * digits):
        while places and not places[-1]:
            places.pop()
        games.append(HeapGame("octal", (whole, *places)))
    return games


def census_row(game: HeapGame, last: int) -> CensusRow:
    table = searched(game, last)
    seen = int(table.values.max()), table.last, table.mask
    if not table.periodicity:
        return CensusRow(str(game), "open", None, None, None, *seen)
    claim = claim_of(table, with_formula=False)
    try:
        status: Status = certify(game, claim, check).status
    except Undecided:
        status = "computed"
    return CensusRow(str(game), status, *claim.values.periodicity, claim.values.exception_count, *seen)


def summary(rows: Sequence[CensusRow], digits: int, last: int) -> Finding:
    solved = [row for row in rows if row.period]
    unsolved = sorted((row.game for row in rows if not row.period), key=lambda code: (len(code), code))
    name = f"octal codes of up to {digits} digit{'s' * (digits > 1)}"
    lines = [
        f"Of the {len(rows):,} {name}, {len(solved):,} have periodic nim-values under normal play, "
        f"and {len(unsolved):,} show no period up to heap {last:,}."
    ]
    if solved:
        longest = max(solved, key=lambda row: row.period or 0)
        latest = max(solved, key=lambda row: row.preperiod or 0)
        lines.append(
            f"The longest period found is {longest.period:,} ({longest.game}), "
            f"and the longest preperiod {latest.preperiod:,} ({latest.game})."
        )
    if short := [code for code in unsolved if len(code) <= len("0.00")]:
        lines.append(f"Of up to two digits, these show none: {listed(short)}.")
    claim = {"games": len(rows), "periodic": len(solved), "open": len(unsolved), "searched_to": last}
    census = Subject("census", name, "normal", name.capitalize()).states("census", "\n  ".join(lines), claim)
    return census.computed(
        say("The table `octal` has each code, with the status of its period by Guy and Smith's theorem.")
    )
