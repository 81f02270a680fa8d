"""The report's pictures of families."""

from collections.abc import Iterator

from nimatlas.claims.pictures import FAMILY_MEMBERS, FamilyPicture
from nimatlas.claims.prose import moves
from nimatlas.claims.terms import Convention, play_name
from nimatlas.reporting.charts import pictures as charts
from nimatlas.reporting.exhibits import Exhibit, chart
from nimatlas.reporting.gallery import Gallery
from nimatlas.store.folder import Store


def exhibits(store: Store, gallery: Gallery) -> Iterator[Exhibit]:
    """Under normal play if it was studied: the misère picture is the same, moved on by the smallest move."""
    drawn = pictures(store)
    for game in store.scan("findings").filter(study="families").collect()["game"].unique(maintain_order=True):
        if picture := drawn.get((game, "normal")) or drawn.get((game, "misere")):
            yield chart(
                gallery, picture.title + ". Each row is one member's win table.", charts.draw(picture)
            )


def pictures(store: Store) -> dict[tuple[str, Convention], FamilyPicture]:
    members = store.scan("family_members").drop_nulls("first_outcomes").sort("n")
    members = members.select("game", "convention", "n", "first_outcomes")
    found = {}
    for (game, convention), rows in members.collect().group_by("game", "convention"):
        _, _, numbers, outcomes = map(tuple, rows.head(FAMILY_MEMBERS))
        title, parameter = moves(game) + f" under {play_name(convention)}", next(filter(str.isalpha, game))
        found[game, convention] = FamilyPicture(title, parameter, numbers, outcomes)
    return found
