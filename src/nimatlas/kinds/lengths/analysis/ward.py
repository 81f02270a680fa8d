"""Ward's conjecture on some proved theorems: derive it on each case, and attack the other cases."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import cast

import numpy as np

from nimatlas.algebra.formulas.formula import Formula
from nimatlas.claims.findings import Finding
from nimatlas.claims.prose import marked, moves, say
from nimatlas.claims.subject import Subject
from nimatlas.claims.theorem import Theorem, certify
from nimatlas.kinds.family.claims.certificate import CaseClaim, FamilyCertificate
from nimatlas.kinds.family.rules import Family
from nimatlas.kinds.lengths import statement
from nimatlas.kinds.lengths.analysis.coverage import proved_members
from nimatlas.kinds.lengths.claims import WardCertificate, WardSupport
from nimatlas.kinds.lengths.prove.cases import cases_of
from nimatlas.kinds.lengths.prove.ward import PERIOD, check, follows, game_of, obeys
from nimatlas.kinds.lengths.rules import Sets
from nimatlas.kinds.multifamily.analysis.members import CENSUS_MOVE
from nimatlas.kinds.multifamily.claims.certificate import RegionCase, RegionCertificate
from nimatlas.kinds.multifamily.rules import MultiFamily
from nimatlas.kinds.subtraction.rules import Subtraction
from nimatlas.kinds.subtraction.solvers.tables import periodicity

_LAST_MOVE = 2000  # of a family in one parameter, in the attack


FamilyTheorem = Theorem[Family | MultiFamily, FamilyCertificate | RegionCertificate]


def findings(theorems: Mapping[str, FamilyTheorem]) -> list[Finding]:
    """From theorems on three moves, named by their files: where the conjecture holds, and where it fails."""
    supports, suspects = [], []
    for file, theorem in theorems.items():
        cases, claim = cases_of(theorem), theorem.certificate
        derived = cases.derived([PERIOD], follows)
        supports.append(
            WardSupport(file=file, game=claim.game, given=claim.given, cases=cases.count, derived=derived)
        )
        suspects += [] if len(derived) == cases.count else list(_against(theorem.game, claim, derived))
    found = [_refuted(min(suspects, key=lambda game: game.moves[::-1]))] if suspects else []
    if any(support.derived for support in supports):
        every = WardCertificate(rests_on=tuple(supports))
        found += statement.findings(certify(game_of(every), every, check, supports=theorems))
    return found


def _against(
    family: Family | MultiFamily, theorem: FamilyCertificate | RegionCertificate, derived: Sequence[int]
) -> Iterator[Subtraction]:
    """The small members whose stated period breaks the conjecture, in the cases with no derivation."""
    sets, cases = Sets(family), cast(Sequence[CaseClaim | RegionCase], theorem.cases)
    values, places = proved_members(theorem, CENSUS_MOVE if sets.parameters[1:] else _LAST_MOVE)
    periods = cache(lambda place: Formula.parse(cases[place].period, sets.parameters))
    rows = np.flatnonzero(~np.isin(places, derived))
    for at, place in zip(values[rows].tolist(), places[rows].tolist(), strict=True):
        if not obeys(taken := sets.member(at), periods(place)(**dict(zip(sets.parameters, at, strict=True)))):
            yield Subtraction(taken)


def _refuted(game: Subtraction) -> Finding:
    known = periodicity(game.moves, 3)
    assert known and not obeys(game.moves, known.period)
    said = marked("opening", "Ward's conjecture: ") + statement.WARD + "."
    ward = Subject("ward", "a,b,c", "normal", "Ward's conjecture")
    return ward.states("ward/counterexample", said, {"period": known.period}, statement.WARD_LATEX).refuted(
        say("The nim-values of {} have period {}, as their table confirms.", moves(game), known.period),
        dict(zip("abc", game.moves, strict=True)),
    )
