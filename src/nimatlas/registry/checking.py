"""Check a certificate from nothing but its text, with the checker for its kind."""

from hashlib import sha256
from pathlib import Path
from typing import Any

from nimatlas.algebra.verdict import Rejected, require
from nimatlas.claims.record import Certificate, basis_of
from nimatlas.claims.theorem import Theorem, certify
from nimatlas.errors import InputError
from nimatlas.progress import Progress, silent
from nimatlas.registry.certificates import kind_of, load
from nimatlas.registry.kinds import stage
from nimatlas.rules.ruleset import LONGEST_TEXT


def check(
    certificate: Certificate,
    progress: Progress = silent,
    folder: Path = Path(),
    accepted: dict[bytes, Theorem[Any, Any]] | None = None,
) -> Theorem[Any, Any]:
    """The theorem, if the certificate is true. Otherwise raise `Rejected` or `Undecided`, with the reason.

    The files that it rests on lie in `folder`. `accepted` keeps those that have passed, by hash.
    """
    accepted, digest = {} if accepted is None else accepted, digest_of(certificate)
    if digest in accepted:
        return accepted[digest]
    (kind, name), supports = place_of(certificate), {}
    try:
        for done, support in enumerate(listed := dict.fromkeys(certificate.supports)):
            progress("theorems", done, len(listed))
            supports[support] = check(loaded(support, folder), accepted=accepted)
        game = game_of(certificate)
    except InputError as error:  # its game has no meaning, or a file is no certificate
        raise Rejected(str(error)) from None
    options = {"supports": supports} if supports else {}
    checker = stage(kind, "prove", name).check
    return accepted.setdefault(digest, certify(game, certificate, checker, progress=progress, **options))


def digest_of(certificate: Certificate) -> bytes:
    return sha256(certificate.text().encode()).digest()


def place_of(certificate: Certificate) -> tuple[str, str]:
    """Its kind of game, and its own kind, which for a conjecture is that of its basis."""
    name = basis_of(certificate)[0].kind
    return kind_of(name), name


def game_of(certificate: Certificate) -> Any:
    require(
        len(certificate.game) <= LONGEST_TEXT, f"its game passes the limit of {LONGEST_TEXT:,} characters"
    )
    kind, name = place_of(certificate)
    return stage(kind, "prove", name).game_of(certificate)


def loaded(support: str | Certificate, folder: Path) -> Certificate:
    if isinstance(support, str):
        require((folder / support).is_file(), f"it rests on {support}, which is not in the same folder")
        support = load(folder / support)
    require(not support.supports, "it rests on a certificate that rests on others itself")
    return support
