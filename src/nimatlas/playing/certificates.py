"""Certificates that come with a position. Each must be about one of its games, and pass its checker."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from nimatlas.algebra.verdict import NotProved
from nimatlas.analysis.theorems import Theorems
from nimatlas.claims.record import Certificate, basis_of
from nimatlas.claims.terms import Convention
from nimatlas.claims.theorem import Theorem
from nimatlas.errors import InputError, quoted, shortened
from nimatlas.progress import Progress
from nimatlas.registry.analyses import one_pile_of
from nimatlas.registry.certificates import load
from nimatlas.registry.checking import check, game_of
from nimatlas.rules.ruleset import Ruleset

_OF_ONE_PILE = ("values", "sum", "heap")  # the kinds that also serve a game which is a sum of such piles
_PLAYED = ("subtraction", "piles", "splitting", *_OF_ONE_PILE)
_CONVENTIONS = {"normal": "normal play: leave out --misere", "misere": "misère play: add --misere"}


def theorems_in(
    files: Sequence[Path], games: Sequence[Ruleset], convention: Convention, progress: Progress
) -> Theorems:
    """Every file is read and matched before any is checked, which may take a while."""
    claims = {file: _matched(file, games, convention) for file in files}
    accepted: dict[bytes, Theorem[Any, Any]] = {}
    for file, claim in claims.items():
        progress(f"checking the certificate {quoted(file)}", 0, 0)
        try:
            check(claim, progress, file.parent, accepted)
        except NotProved as fault:
            raise _refusal(file, f"is not accepted: {shortened(str(fault)).rstrip('.')}") from None
    return Theorems(tuple(accepted.values()))


def _matched(file: Path, games: Sequence[Ruleset], convention: Convention) -> Certificate:
    try:
        claim = load(file)
    except OSError as error:
        raise _refusal(file, f"cannot be read: {error.strerror}") from None
    except InputError as error:
        raise InputError(f"{quoted(file)}: {error}") from None
    basis: Any = basis_of(claim)[0]
    if basis.kind not in _PLAYED:
        raise _refusal(
            file,
            f"is a theorem of the kind {basis.kind!r} on {quoted(claim.game)}, and a move needs the outcomes "
            "or nim-values of one game: solve the game of this position",
        )
    try:
        subject = game_of(basis.one_heap if basis.kind == "sum" else claim)
    except (NotProved, InputError) as fault:
        raise _refusal(file, f"is not accepted: {shortened(str(fault)).rstrip('.')}") from None
    if subject not in games and not (basis.kind in _OF_ONE_PILE and subject in map(one_pile_of, games)):
        named = quoted(claim.game, 200) if basis.kind == "sum" else _named(subject)
        raise _refusal(file, f"is for {named}, and not for {shortened(' or '.join(map(_named, games)))}")
    if claim.convention != convention:
        raise _refusal(file, f"is for {quoted(claim.game)} under {_CONVENTIONS[claim.convention]}")
    return claim


def _named(game: Any) -> str:
    count = game.piles if getattr(game, "resizable", False) else None
    return quoted(game, 200) + (f" on {count} pile{'s' * (count > 1)}" if count else "")


def _refusal(file: Path, cause: str) -> InputError:
    return InputError(f"The certificate {quoted(file)} {cause}.")
