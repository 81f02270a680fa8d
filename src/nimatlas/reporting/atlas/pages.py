"""What the atlas's page shows. Preparing it writes the map."""

from dataclasses import dataclass

from nimatlas.claims.prose import join, say
from nimatlas.claims.wording import percent
from nimatlas.reporting.atlas.chart import draw_plane, parts
from nimatlas.reporting.atlas.plane import A, survey
from nimatlas.reporting.atlas.theorems import FOLDER, Theorem
from nimatlas.reporting.exhibits import Exhibit
from nimatlas.reporting.gallery import Gallery
from nimatlas.store.findings.claims import ByCases, Coverage, Ward
from nimatlas.store.findings.reader import Stored, read
from nimatlas.store.folder import Store

_ON_ALL_SETS = ("a,b,c/normal/ward", "a,b,c/normal/coverage")


@dataclass(frozen=True)
class Atlas:
    map: Exhibit | None
    families: list[Theorem]
    pairs: dict[tuple[int, int], Theorem]
    consequences: list[Stored[Ward]]
    coverage: Stored[Coverage] | None

    def share(self, sets: int) -> str:
        assert self.coverage
        return percent(sets, self.coverage.claim.sets)

    def theorem_on(self, game: str, given: str | None) -> Theorem | None:
        named = {(one.finding.game, one.finding.claim.given): one for one in self.families}
        return named.get((game, given))


def prepare(store: Store, gallery: Gallery) -> Atlas | None:
    """If the findings hold no atlas, nothing is written."""
    theorems = [Theorem(found) for study in ("atlas", "pairs") for found in read(store, ByCases, study=study)]
    consequences = [found for study in ("atlas", "pairs") for found in read(store, Ward, study=study)]
    if not theorems and not consequences:
        return None
    (gallery.folder / FOLDER).mkdir()
    families = [theorem for theorem in theorems if not theorem.pair]
    pairs = {theorem.pair: theorem for theorem in theorems if theorem.pair}
    coverage = next(iter(read(store, Coverage, study="atlas")), None)
    return Atlas(_map(families, gallery), families, pairs, consequences, coverage)


def _map(theorems: list[Theorem], gallery: Gallery) -> Exhibit | None:
    if not (plane := survey(theorems)):
        return None
    gallery.hang(draw_plane(plane), f"{FOLDER}/map.png")
    shares = join("; ", (part.name + f" ({part.share})" for part in parts(plane)))
    caption = say(
        "The proved period of the nim-values of ${{a,b,c}}$, for $a < b < c <= {}*a$. By area: {}. "
        "Each pixel is one set with $a$ = {:,}, so lines and the exceptions at small $a$ "
        "do not show: a set in an unproved part may still be covered by a theorem of the atlas. "
        "Any chequer is a part where the case depends on remainders of $b$ and $c$.",
        *(plane.top, shares, A),
    )
    drawn = [theorem.finding.id for theorem in theorems if len(theorem.parameters) == len(theorem.moves) == 3]
    return Exhibit(caption, f"{FOLDER}/map.png", subjects=(*drawn, *_ON_ALL_SETS))
