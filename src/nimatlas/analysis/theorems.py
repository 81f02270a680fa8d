"""The theorems that a player is given, and what it says of one that it has to seek."""

import os
import shlex
from itertools import chain, count
from typing import TYPE_CHECKING, Any, NamedTuple

from nimatlas.claims.terms import Convention
from nimatlas.progress import Progress

if TYPE_CHECKING:
    from nimatlas.claims.theorem import Theorem


class Theorems(NamedTuple):
    accepted: "tuple[Theorem[Any, Any], ...]" = ()

    def about(self, game: object, kind: str, convention: Convention = "normal") -> Any:
        """A certificate of this kind that a checker has accepted, or None. One for a region comes last."""
        claims = (
            getattr(one.certificate, "basis", one.certificate) for one in self.accepted if one.game == game
        )
        found = (claim for claim in claims if (claim.kind, claim.convention) == (kind, convention))
        return min(found, key=lambda claim: getattr(claim, "within", None) is not None, default=None)


NO_THEOREMS = Theorems()


def seeking(progress: Progress) -> Progress:
    """Announce a search for a theorem, and return what is to hear of it."""
    progress("looking for a theorem", 0, 0)
    return progress


def solve_command(game: object, *options: str) -> str:
    """For a shell. It writes a certificate, and over no file that is there now."""
    names = chain(["proof.json"], (f"proof-{number}.json" for number in count(2)))
    file = next(name for name in names if not os.path.lexists(name))
    return shlex.join(["nimatlas", "solve", str(game), *options, "--certificate", file])


def way_out(command: str) -> str:
    """The end of a refusal."""
    offer = "Or give `move` a theorem, with --certificate FILE. This writes one if it finds a proof:"
    return f"{offer}\n  {command}"
