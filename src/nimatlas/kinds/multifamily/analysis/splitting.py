"""Find the rays near which a family in two parameters needs infinitely many regions, and split it there.

Such a ray is where some relation E among the moves is 0. Its sign is that the members with E = 1 have a short
period, and a preperiod that grows like the square of their moves.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations, combinations_with_replacement, product
from typing import NamedTuple

from nimatlas.algebra.formulas.shapes import both
from nimatlas.algebra.multivariate import at_least_zero
from nimatlas.algebra.printing.descriptions import describe
from nimatlas.algebra.rows import added
from nimatlas.algebra.verdict import Budget, NotProved, bounded_work
from nimatlas.errors import InputError
from nimatlas.kinds.multifamily.analysis.fans import FanSearch
from nimatlas.kinds.multifamily.analysis.members import views_of
from nimatlas.kinds.multifamily.analysis.search import RegionSearch, best_search
from nimatlas.kinds.multifamily.claims.certificate import Division
from nimatlas.kinds.multifamily.prove.checker import Members, members_of
from nimatlas.kinds.multifamily.prove.fans.checker import Frame
from nimatlas.kinds.multifamily.prove.fans.sectors import at
from nimatlas.kinds.multifamily.rules import MultiFamily
from nimatlas.kinds.subtraction.solvers import tables as solver
from nimatlas.progress import Progress

_SAMPLED = (240, 720)  # values of n
_SHORT = 8  # times the largest move, for a period
_LONGEST = 8  # times n times the largest move, for a table
_FAR = 10**4  # a condition that allows no such n needs no fan
_WIDTHS = (1, 2, 3, 4, 6, 8)  # a part has the members with 0 < width * E < A


class Side(NamedTuple):
    """The members on one side of a ray."""

    when: str
    members: Members


Searches = list[tuple[str | None, RegionSearch]]  # each with its part's condition, if there are parts


def searches_of(family: MultiFamily, given: str | None, cap: int, steps: int, progress: Progress) -> Searches:
    """A side whose fans are not found stays with the other members. Each search has so many steps."""
    found: Searches = []
    for when, members in sides_of(family, given, cap):
        (search := FanSearch(family, members, cap, Budget(steps))).run(progress)
        found += [(when, search)] * bool(search.complete)
    if not found:
        return [(None, best_search(family, given, cap, Budget(steps), progress))]
    plain = members_of(family, None, None)
    left = plain.system.points(both(*(f"not ({when})" for when, _ in found)), plain.points)
    if not members_of(family, given, None).some_in(left):
        return found
    others = describe(left, left, plain.points, plain.system.names)[0]
    return [(others, best_search(family, both(others, given), cap, Budget(steps), progress)), *found]


def sides_of(family: MultiFamily, given: str | None, cap: int) -> Iterator[Side]:
    """Each is as wide as it can be, while it keeps clear of the others."""
    if len(family.parameters) != 2 or any(move[0] for move in family.moves):
        return
    divisions = {}
    for divisor, division in _relations(family):
        if divisor not in divisions:
            divisions[divisor] = division if _is_fan(family, division, divisor, given, cap) else None
    kept = [(divisor, division) for divisor, division in divisions.items() if division]
    if kept:
        views_of(family, given)  # which explains a bad condition
    for width in _WIDTHS:
        whens = [_near(family, divisor, division, width) for divisor, division in kept]
        if all(members_of(family, both(*pair), None).points.is_empty() for pair in combinations(whens, 2)):
            for when, (_, division) in zip(whens, kept, strict=True):
                with suppress(NotProved):
                    yield Side(when, members_of(family, both(when, given), division))
            return


def _relations(family: MultiFamily) -> Iterator[tuple[tuple[int, ...], Division]]:
    """Each difference of two sums of one or two moves, with a letter that it can divide."""
    sums = [ks for size in (1, 2) for ks in combinations_with_replacement(range(len(family.moves)), size)]
    for more, less in product(sums, repeat=2):
        divisor = added(family.total(more), family.total(less), -1)
        for letter, weight, other in zip(family.parameters, divisor[1:], divisor[:0:-1], strict=True):
            if weight and abs(other) == 1 and not set(more) & set(less):
                yield divisor, Division(letters=letter, moves=more, less=less)
                break


def _near(family: MultiFamily, divisor: tuple[int, ...], division: Division, width: int) -> str:
    text = family.formula(divisor)
    return f"0 < {text if width == 1 else f'{width}*({text})'} < {division.letters}"


def _is_fan(
    family: MultiFamily, division: Division, divisor: tuple[int, ...], given: str | None, cap: int
) -> bool:
    with suppress(NotProved, InputError), bounded_work():
        place = 1 + family.parameters.index(division.letters)
        sign = divisor[3 - place]  # of the other letter, which is sign * (E - divisor[place] * A)
        moves = [(m[place] - m[3 - place] * sign * divisor[place], m[3 - place] * sign) for m in family.moves]
        if moves != sorted(set(moves)) or moves[0][0] < 1 or not _grows(moves, cap):
            return False
        members_of(family, given, None)  # the checker compares the parts in the plain parameters
        members = members_of(family, both(_near(family, divisor, division, 1), given), division)
        frame = Frame(members)
        return bool(frame.model) and members.some_in(
            at_least_zero(frame.quotient - _FAR, members.system.size)
        )
    return False


def _grows(moves: list[tuple[int, int]], cap: int) -> bool:
    for n in _SAMPLED:
        sizes = [at(move, (n, 1)) for move in moves]
        if sizes != sorted(set(sizes)) or sizes[0] < 1 or sizes[-1] > n * _LONGEST**2:
            return False
        found = solver.periodicity(sizes, cap, budget=_LONGEST * n * sizes[-1])
        if not found or found.period > _SHORT * sizes[-1] or 8 * found.preperiod < n * sizes[-1]:
            return False
    return True
