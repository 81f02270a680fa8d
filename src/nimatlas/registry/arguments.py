"""The proofs to read, from a certificate that has been accepted."""

from pathlib import Path

from nimatlas.claims.arguments import Argument
from nimatlas.claims.findings import Finding
from nimatlas.claims.proofs.proof import Proof
from nimatlas.claims.record import Certificate
from nimatlas.registry.checking import game_of, loaded, place_of
from nimatlas.registry.kinds import stage


def argument(certificate: Certificate, topic: str, folder: Path = Path()) -> Argument | None:
    """For the finding with this topic. None if the kind writes none.

    A kind's `argument` stage has `write(game, certificate, topic)`, and takes `supports` if there are any.
    """
    kind, name = place_of(certificate)
    if not (writer := stage(kind, "argument", name)):
        return None
    supports = {support: loaded(support, folder) for support in certificate.supports}
    options = {"supports": supports} if supports else {}
    written: Argument | None = writer.write(game_of(certificate), certificate, topic, **options)
    return written


def proof_of(finding: Finding, whole: bool = False) -> Proof:
    """A finding has an argument only if a checker has accepted its certificate."""
    theorem = finding.theorem
    return Proof(finding, argument(theorem.certificate, finding.topic) if theorem else None, whole)
