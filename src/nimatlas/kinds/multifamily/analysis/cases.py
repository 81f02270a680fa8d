"""Turn proved regions into the cases that a person would state.

Regions that share a period become one case, in which the preperiod chooses between formulas. A formula
that was read off a wide region also takes the thin ones on which it is right. Where the regions
are too many for that, `carving` states them. Nothing here is trusted: the checker goes over the result.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from itertools import combinations

import islpy as isl

from nimatlas.algebra.merging import coalesced
from nimatlas.algebra.multivariate import RING, MultiPolynomial, reduced, substitutions, value_at
from nimatlas.algebra.polyhedra import directions, union
from nimatlas.algebra.presburger import point_of
from nimatlas.algebra.printing.descriptions import describe
from nimatlas.algebra.verdict import Undecided, bounded_work
from nimatlas.kinds.multifamily.analysis.carving import carved
from nimatlas.kinds.multifamily.analysis.parts import parts_of, written
from nimatlas.kinds.multifamily.claims.certificate import RegionCase
from nimatlas.kinds.multifamily.prove.checker import Members
from nimatlas.kinds.multifamily.prove.coordinates import Coordinates
from nimatlas.kinds.multifamily.prove.words import Lengths
from nimatlas.progress import Progress, silent

_MOST_CHOICES = 40  # in one preperiod; a period with more gets a case for each
_OPERATIONS = 200_000_000  # of isl, to word one case
_FEW_MERGED, _MOST_MERGED = 36, 150  # parts; isl's time grows with their square at least
_LONGEST = 1000  # characters of a merged condition, beyond which several short ones are better


@dataclass(eq=False)
class _Piece:
    """Members with one polynomial for each length."""

    points: isl.Set
    preperiod: MultiPolynomial
    period: MultiPolynomial

    def __post_init__(self) -> None:
        self.known, self._sample = substitutions(self.points), point_of(self.points)
        self._values = {name: value_at(getattr(self, name), self._sample) for name in ("preperiod", "period")}

    def has(self, length: str, formula: MultiPolynomial) -> bool:
        if value_at(formula, self._sample) != self._values[length]:
            return False
        return not reduced(getattr(self, length) - formula, self.known)


@dataclass
class _Group:
    formula: MultiPolynomial
    text: str
    pieces: list[_Piece] = field(default_factory=list)  # on which it is right


def state(
    members: Members, proved: Sequence[Lengths], lead: MultiPolynomial, progress: Progress = silent
) -> list[RegionCase]:
    """The cases, the widest first. `lead` is added to each preperiod that is not 0."""
    parts = [part for lengths in proved for part in parts_of(lengths, members.system.size, lead)]
    parts = [part for part in parts if members.some_in(part.points)]
    plain = cache(lambda: carved(members, parts, progress))
    if len(parts) <= _FEW_MERGED or (len(parts) <= _MOST_MERGED and len(plain()) <= _FEW_MERGED):
        with suppress(Undecided):
            cases = _merged(members, [_Piece(*part) for part in parts])
            if len(parts) <= _FEW_MERGED or all(len(case.when) <= _LONGEST for case in cases):
                return cases
    return plain()


def _merged(members: Members, pieces: list[_Piece]) -> list[RegionCase]:
    system, size = members.system, members.system.size
    pieces.sort(key=lambda piece: (len(piece.known), -directions(piece.points)))
    cases, taken = list[tuple[int, RegionCase]](), union(size, [])

    def case_for(chosen: Sequence[_Piece]) -> tuple[str, isl.Set] | None:
        nonlocal taken
        if not members.some_in(points := coalesced(_points(chosen, size) - taken)):
            return None
        taken |= points
        return describe(points, points, members.wide, system.names, members.within)[0], points

    sums = [one + other for one, other in combinations(members.moves, 2)]
    for period in _groups(system, pieces, "period", sums):
        choices = _groups(system, period.pieces, "preperiod", [RING.zero])
        for options in [[choice] for choice in choices] if len(choices) > _MOST_CHOICES else [choices]:
            with bounded_work(_OPERATIONS):
                if case := case_for([piece for choice in options for piece in choice.pieces]):
                    preperiod = _chosen(members, options, case[1])
                    claim = RegionCase(when=case[0], preperiod=preperiod, period=period.text)
                    cases.append((pieces.index(options[0].pieces[0]), claim))
    return [claim for _, claim in sorted(cases, key=lambda pair: pair[0])]


def _groups(
    system: Coordinates, pieces: Sequence[_Piece], length: str, favoured: Sequence[MultiPolynomial]
) -> list[_Group]:
    groups: list[_Group] = []
    for piece in pieces:
        if not any(piece.has(length, group.formula) for group in groups):
            simple = next((formula for formula in favoured if piece.has(length, formula)), None)
            formula = getattr(piece, length) if simple is None else simple
            groups.append(_Group(*written(system, formula, () if simple else piece.known)))
    for group in groups:
        group.pieces = [piece for piece in pieces if piece.has(length, group.formula)]
    return groups


def _chosen(members: Members, choices: list[_Group], points: isl.Set) -> str:
    """The preperiod as an if-else chain. Thin choices come first, so the wide ones get simple conditions."""
    system, text, waiting = members.system, "", choices[::-1]
    while True:
        choice = waiting.pop(0)
        allowed = _points(choice.pieces, system.size)
        if members.within(points, allowed):
            return text + choice.text
        needed = points - _points([piece for other in waiting for piece in other.pieces], system.size)
        if members.some_in(needed):
            condition, chosen = describe(needed, allowed, points, system.names, members.within)
            text, points = f"{text}{choice.text} if {condition} else ", coalesced(points - chosen)


def _points(pieces: Sequence[_Piece], size: int) -> isl.Set:
    return coalesced(union(size, (piece.points for piece in dict.fromkeys(pieces))))
