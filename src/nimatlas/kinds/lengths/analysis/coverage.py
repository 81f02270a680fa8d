"""How many of the three-move sets with small moves lie in a proved case of some theorem.

>>> import nimatlas
>>> print(finding([nimatlas.solve("a,2a,c", sequence="values").certificate], [], largest=10).statement)
Of the 120 sets of three moves a < b < c <= 10, 20 (16.6%) lie in a proved case of a theorem of the atlas.
"""

from collections.abc import Iterable
from itertools import count, takewhile
from math import comb

import numpy as np
from numpy.typing import NDArray

from nimatlas.algebra.formulas.formula import Formula
from nimatlas.claims.findings import Finding, Json
from nimatlas.claims.prose import say
from nimatlas.claims.subject import Subject
from nimatlas.claims.wording import percent
from nimatlas.kinds.family.claims.certificate import FamilyCertificate
from nimatlas.kinds.family.rules import Family
from nimatlas.kinds.lengths.rules import Sets
from nimatlas.kinds.multifamily.analysis.members import CENSUS_MOVE, coordinates, small_parameters
from nimatlas.kinds.multifamily.claims.certificate import RegionCertificate
from nimatlas.kinds.multifamily.claims.parts import leaves_of
from nimatlas.kinds.multifamily.prove.checker import game_of, partition_of

Integers = NDArray[np.int64]
Claim = FamilyCertificate | RegionCertificate

_METHOD = "Each set was looked up in the conditions of the proved cases."
_SCALING = (
    " Another {:,} are multiples of those. If each move is multiplied by d, heap x has the nim-value that "
    "heap ⌊x/d⌋ had, so both lengths are multiplied by d. With that lemma, which no checker has seen, "
    "the share is {}."
)


def proved_members(claim: Claim, largest: int) -> tuple[Integers, NDArray[np.intp]]:
    """The parameters of each member with no move above `largest` that is in a case, and that case's place."""
    if isinstance(claim, RegionCertificate) and claim.parts:
        found = [proved_members(leaf, largest) for leaf in leaves_of(claim)]
        starts = np.cumsum([0, *(len(leaf.cases) for leaf in leaves_of(claim))])
        shifted = [places + start for (_, places), start in zip(found, starts, strict=False)]
        return np.concatenate([values for values, _ in found]), np.concatenate(shifted)
    if isinstance(claim, RegionCertificate):
        family, partition = game_of(claim), partition_of(claim)
        values = small_parameters(family, partition.members, largest)
        cells = partition.index().places(coordinates(family, partition.members, values))
        return values[cells >= 0], np.array(partition.owners, np.intp)[cells[cells >= 0]]
    line = Family.read(claim.game)
    ns = np.array(list(takewhile(lambda n: line.member(n).moves[-1] <= largest, count(line.least))), np.int64)
    ns = ns[Formula.parse(claim.given or "True", line.parameter).holds(**{line.parameter: ns})]
    places = np.full(len(ns), -1)
    for place, case in enumerate(claim.cases):
        places[Formula.parse(case.when, line.parameter).holds(**{line.parameter: ns})] = place
    return ns[places >= 0, None], places[places >= 0]


def finding(theorems: Iterable[Claim], pairs: Iterable[Claim], largest: int = CENSUS_MOVE) -> Finding:
    """Each has three moves, and the `pairs` count as one. Each row `adds` most to those before it."""
    rows: list[tuple[Json, NDArray[np.bool_]]] = [
        ({"game": claim.game, "given": claim.given}, _covered([claim], largest)) for claim in theorems
    ]
    if (by_pairs := _covered(pairs, largest)).any():
        rows.append(({"game": None, "given": None}, by_pairs))
    covered, listed = np.zeros_like(by_pairs), []
    while rows:
        gains = [int(np.count_nonzero(sets > covered)) for _, sets in rows]
        name, sets = rows.pop(gains.index(max(gains)))
        listed.append(name | {"covers": int(np.count_nonzero(sets)), "adds": max(gains)})
        covered |= sets
    total, proved = comb(largest, 3), int(np.count_nonzero(covered))
    scaled = int(np.count_nonzero(_multiples(covered) > covered))
    said = say(
        "Of the {:,} sets of three moves $a < b < c <= {}$, {:,} ({}) lie in a proved case of "
        "a theorem of the atlas.",
        *(total, largest, proved, percent(proved, total)),
    )
    claim = {"largest_move": largest, "sets": total, "covered": proved, "scaled": scaled, "theorems": listed}
    evidence = _METHOD + _SCALING.format(scaled, percent(proved + scaled, total)) * bool(scaled)
    subject = Subject("coverage", "a,b,c", "normal", "The share of three-move sets with a proved period")
    return subject.states("coverage", said, claim).computed(evidence)


def _covered(claims: Iterable[Claim], largest: int) -> NDArray[np.bool_]:
    """By a, b and c."""
    covered = np.zeros((largest + 1,) * 3, bool)
    for claim in claims:
        values = proved_members(claim, largest)[0]
        rows = np.array([low for low, _ in Sets.read(claim.game).spans])
        a, b, c = np.sort(values @ rows[:, 1:].T + rows[:, 0]).T
        covered[a, b, c] |= (a < b) & (b < c)
    return covered


def _multiples(covered: NDArray[np.bool_]) -> NDArray[np.bool_]:
    found = np.zeros_like(covered)
    for factor in range(2, len(covered)):
        spread = found[::factor, ::factor, ::factor]
        spread |= covered[: len(spread), : len(spread), : len(spread)]
    return found
