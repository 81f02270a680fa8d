"""Ward's conjecture is not written for Lean. The theorems that it rests on are, each in a file of its own."""

from collections.abc import Mapping

from nimatlas.claims.record import Certificate
from nimatlas.kinds.lengths.claims import WardCertificate
from nimatlas.kinds.lengths.rules import Sets
from nimatlas.lean.files import Export, NotExportable


def export(sets: Sets, certificate: WardCertificate, supports: Mapping[str, Certificate] = {}) -> Export:
    raise NotExportable(
        "the library has no lemma for the gcd of the sums that a period divides. "
        "The theorems that it rests on have files of their own"
    )
