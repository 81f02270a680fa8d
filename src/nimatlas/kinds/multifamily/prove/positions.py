"""The checker for the formulas about heaps: a user's conjecture, and each case's `losing`.

The proofs have been accepted. Each member that a formula speaks of must lie in the region of some word,
and `formulas` decides it on each such region.

>>> import nimatlas
>>> from nimatlas.kinds.multifamily.prove.checker import check, game_of
>>> claim = nimatlas.check("a,b", "x % (a + b) < a", given="b <= 2*a").certificate
>>> check(game_of(claim), claim.model_copy(update={"formula": "x % (a + b) < a and a < 10**9"}))
Traceback (most recent call last):
nimatlas.algebra.verdict.Rejected: the formula fails at a = 1000000000, b = 1000000001, x = 0
"""

from collections.abc import Iterable, Iterator, Sequence

import islpy as isl

from nimatlas.algebra.formulas.formula import Formula
from nimatlas.algebra.merging import coalesced
from nimatlas.algebra.verdict import Rejected, Undecided, bounded_work, require
from nimatlas.claims.record import ConjectureCertificate, basis_of
from nimatlas.kinds.multifamily.claims.certificate import RegionCertificate, RegionWord
from nimatlas.kinds.multifamily.prove.explicit import worded
from nimatlas.kinds.multifamily.prove.formulas import WordFormula
from nimatlas.kinds.multifamily.prove.members import Members
from nimatlas.kinds.multifamily.prove.proofs import Proof
from nimatlas.kinds.multifamily.prove.words import Lengths

Claim = RegionCertificate | ConjectureCertificate[RegionCertificate]


def check_formulas(members: Members, claim: Claim, proofs: Sequence[Proof]) -> None:
    certificate, conjecture = basis_of(claim)
    system, misere = members.system, certificate.convention == "misere"
    values = isinstance(claim, ConjectureCertificate) and claim.sequence == "values"
    require(not values or certificate.sequence == "values", "its basis is not about the nim-values")
    stated = [(case.losing, case.when, False) for case in certificate.cases if case.losing is not None]
    for text, when, is_value in stated + ([] if conjecture is None else [(conjecture, "True", values)]):
        formula = Formula.parse(text, system.parameters + "x")
        with bounded_work():
            where = system.points(when, system.space) & members.wide
        for word, lengths in words_of(members, worded(certificate, members, proofs), where):
            if found := WordFormula(members, word, lengths, formula, misere, is_value).mistake(
                where & members.points
            ):
                at = zip([*system.parameters, "x"], [*found.parameters, found.x], strict=True)
                raise Rejected("the formula fails at " + ", ".join(f"{name} = {value}" for name, value in at))


def words_of(
    members: Members, words: Iterable[tuple[RegionWord, Lengths]], where: isl.Set
) -> Iterator[tuple[RegionWord, Lengths]]:
    """Each word that holds some further members of `where`. At the end, `Undecided` if some are left."""
    left = where
    for word, lengths in words:
        with bounded_work():
            if not members.some_in(left & lengths.region):
                continue
            left = coalesced(left - lengths.region)
        yield word, lengths
    with bounded_work():
        if members.some_in(left):
            raise Undecided("the family's words do not hold all of its members")
