"""A family's members: their coordinate systems, samples away from a region's faces, and the small ones."""

import random
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import combinations_with_replacement, islice

import islpy as isl

from nimatlas.algebra.formulas.formula import Formula
from nimatlas.algebra.formulas.shapes import joined_by
from nimatlas.algebra.formulas.tree import Operation, walk
from nimatlas.algebra.polyhedra import SET, conjunctions, directions, pieces_of, polyhedron, row_of
from nimatlas.algebra.presburger import point_of
from nimatlas.algebra.rows import added, unit_row
from nimatlas.algebra.verdict import Undecided, bounded_work
from nimatlas.errors import InputError, quoted
from nimatlas.kinds.multifamily.claims.certificate import CENSUS_MOVE as CENSUS_MOVE
from nimatlas.kinds.multifamily.claims.certificate import Division
from nimatlas.kinds.multifamily.discover import mismatch
from nimatlas.kinds.multifamily.prove.census import coordinates as coordinates
from nimatlas.kinds.multifamily.prove.census import small_parameters as small_parameters
from nimatlas.kinds.multifamily.prove.checker import Members, members_of
from nimatlas.kinds.multifamily.rules import MultiFamily
from nimatlas.kinds.subtraction.rules import LARGEST_MOVE
from nimatlas.kinds.subtraction.solvers import tables as solver

_FAR_RATIO = 12  # of a move to the one before it, beyond which it is taken to be unbounded
_LARGE = 30  # a smaller move that stays below this is no better as a divisor than a number
_DIVISOR_SAMPLES = 12
_FAR_SPANS = (30, 100, 300, 1000)


def views_of(family: MultiFamily, given: str | None) -> list[Members]:
    """The coordinate systems to search: with a division, if one fits, and then the plain parameters."""
    plain = members_of(family, None, None)
    if plain.points.is_empty():
        raise InputError(
            f"No values of {', '.join(family.parameters)} give {family.domain}. "
            "With several parameters, write the moves in increasing order."
        )
    loose = plain.points
    for test in joined_by("and", Formula.parse(given, family.parameters).condition) if given else ():
        with suppress(Undecided), bounded_work():  # it may be linear once a parameter is divided
            loose = plain.system.holds(test, loose)
    views, reasons = [], []
    for division in dict.fromkeys([_division(family, loose), None]):
        try:
            views.append(members_of(family, given, division))
        except Undecided as reason:
            reasons.append(reason)
    if not (views := views or list(islice(_divided_as_given(family, given), 1))):
        raise InputError(
            f"The condition {quoted(given)} cannot be decided: {reasons[0]}. "
            "Use comparisons of sums, and % or // by a number. It may also divide later moves by one move, "
            "or by one sum of two moves."
        )
    if views[0].points.is_empty():
        raise InputError(f"No member of {{{family}}} meets {quoted(given)}: its moves obey {family.domain}.")
    forms = (form for view in views for tests in conjunctions(view.points) for form, _ in tests)
    if any(abs(number) > LARGEST_MOVE for form in forms for number in row_of(form)[0]):
        raise InputError(f"The condition {quoted(given)} has a number past the limit of {LARGEST_MOVE:,}.")
    return views


def _divided_as_given(family: MultiFamily, given: str | None) -> Iterator[Members]:
    """The divisions by a sum of two moves that make the condition linear, as 2a does b % (2*a) == a."""
    parts = walk(Formula.parse(given or "True", family.parameters).condition)
    divisors = (p.parts[1] for p in parts if isinstance(p, Operation) and p.operator in ("//", "%"))
    if not any(divisor.variables for divisor in divisors):
        return
    for last in range(len(family.moves)):
        earlier = family.moves[: last + 1]
        later = "".join(x for k, x in enumerate(family.parameters, 1) if not any(row[k] for row in earlier))
        for pair in ((first, last) for first in range(last + 1)):
            if later and any(family.total(pair)[1:]):
                with suppress(Undecided):
                    yield members_of(family, given, Division(letters=later, moves=pair))


def _division(family: MultiFamily, points: isl.Set) -> Division | None:
    """A parameter that can dwarf the smaller moves is divided by their period, as is each later one."""
    names = family.parameters
    firsts = [next(k for k, move in enumerate(family.moves) if move[j + 1]) for j in range(len(names))]
    divisions = []
    for place in sorted(set(firsts))[1:]:
        move, before = family.moves[place], family.moves[place - 1]
        far = points & polyhedron(len(firsts), [added(move, before, -_FAR_RATIO), added(before, (-_LARGE,))])
        if not far.is_empty():
            divided = "".join(name for name, first in zip(names, firsts, strict=True) if first >= place)
            divisions.append(Division(letters=divided, moves=_best_divisor(family, place, far)))
    return divisions[0] if len(divisions) == 1 else None


def _best_divisor(family: MultiFamily, count: int, points: isl.Set) -> tuple[int, int]:
    """The sum of two of the first moves at which the tables of those moves alone repeat best."""
    pairs = [pair for pair in combinations_with_replacement(range(count), 2) if any(family.total(pair)[1:])]
    misses, chance, pieces = dict.fromkeys(pairs, 0.0), random.Random(0), pieces_of(points)
    for _ in range(_DIVISOR_SAMPLES):
        point = roomy_point(chance.choice(pieces), [2000] * len(family.parameters), chance)
        moves = family.member(point).moves[:count]
        if moves[-1] <= LARGEST_MOVE:
            table = solver.symbols(moves, count, 12 * moves[-1])
            for i, j in pairs:
                misses[i, j] += mismatch(table, moves[i] + moves[j])
    return min(pairs, key=misses.__getitem__)


def members_in(piece: isl.Set, members: Members) -> list[isl.Set]:
    """The members among the points of a conjunction, as conjunctions. The roomiest come first."""
    if members.wide is members.points:
        return [piece]
    return sorted(pieces_of(piece & members.points), key=directions, reverse=True)


def roomy_point(
    piece: isl.Set, spans: Sequence[int], chance: random.Random, margin: float = 0.25
) -> tuple[int, ...]:
    """A point of a conjunction that keeps away from its faces, about `spans` from its corner."""
    size, corner = piece.dim(SET), point_of(piece)
    for k, span in enumerate(spans):
        low, high, reach = piece.dim_min_val(k), piece.dim_max_val(k), 2 * span
        top = high.to_python() if high.is_int() else corner[k]
        first = low.to_python() if low.is_int() else top - reach
        room = top - first if high.is_int() else max(reach, abs(first))
        aim = first + round(room * chance.uniform(margin, 1 - margin))
        value = (piece & polyhedron(size, [added(unit_row(k), (-aim,))])).dim_min_val(k)
        piece = piece.fix_val(SET, k, value)
    return point_of(piece)


def listed_members(family: MultiFamily, given: str | None, largest: int) -> list[tuple[int, ...]]:
    """The parameters' values at each member with no move above `largest`, in order of the largest move."""
    listed = small_parameters(family, views_of(family, given)[0], largest).tolist()
    return sorted(map(tuple, listed), key=lambda values: family.member(values).moves[::-1])


def smallest(family: MultiFamily, given: str | None, count: int) -> list[tuple[int, ...]]:
    """The first `count` members, and all that share the last one's largest move. One, if none is small."""
    for largest in (12, 25, 50, 100, CENSUS_MOVE):
        if len(listed := listed_members(family, given, largest)) >= count:
            break
    if not listed:
        members = views_of(family, given)[0]
        return [members.system.parameters_at(point_of(members.points))]
    top = family.member(listed[:count][-1]).moves[-1]
    return [values for values in listed if family.member(values).moves[-1] <= top]


def far_members(family: MultiFamily, given: str | None, count: int) -> list[tuple[int, ...]]:
    """Up to so many seeded members, with parameters into the thousands."""
    chance, members = random.Random(0), views_of(family, given)[-1]
    pieces, size = pieces_of(members.points), members.system.size
    points = (
        roomy_point(chance.choice(pieces), chance.choices(_FAR_SPANS, k=size), chance, 0)
        for _ in range(count)
    )
    return list(dict.fromkeys(map(members.system.parameters_at, points)))
