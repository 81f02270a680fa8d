"""Which pictures belong to a finding. Each is drawn once, and every page that needs it shares the file."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from nimatlas.claims.pictures import FamilyPicture, Picture, ScatterPicture, Strips
from nimatlas.reporting.charts import pictures as charts
from nimatlas.reporting.entries import Entry
from nimatlas.reporting.exhibits import Exhibit, saved
from nimatlas.reporting.gallery import Gallery
from nimatlas.reporting.sections import families
from nimatlas.store.folder import Store
from nimatlas.store.pictures import decoded

_CORNER = 180  # heaps


class OutcomeMap(NamedTuple):
    """A family's outcomes as an image: pixel (x, n) is dark if heap x is P in member n."""

    image: str
    parameter: str
    first: int
    last: int
    where: str
    heaps: int
    intricacy: int  # the size of the compressed file
    corner: str  # the outcomes of the first heaps, member after member

    @classmethod
    def draw(cls, picture: FamilyPicture, gallery: Gallery) -> "OutcomeMap":
        name = gallery.name(repr(picture))
        charts.save_thumbnail(picture, gallery.folder / name)
        ends, size = (picture.numbers[0], picture.numbers[-1]), (gallery.folder / name).stat().st_size
        corner = "".join(row[:_CORNER] for row in picture.rows)
        return cls(name, picture.letter, *ends, picture.where, len(picture.rows[0]), size, corner)


class Pictures:
    def __init__(self, store: Store, gallery: Gallery, exhibits: Mapping[str, Sequence[Exhibit]]) -> None:
        self._of_family = {key: OutcomeMap.draw(p, gallery) for key, p in families.pictures(store).items()}
        self._exhibits: dict[tuple[str, str], list[Exhibit]] = {}
        for study, shown in exhibits.items():
            for exhibit in shown:
                for subject in exhibit.subjects:
                    self._exhibits.setdefault((study, subject), []).append(exhibit)
        self._of_finding: dict[str, OutcomeMap | Exhibit] = {}
        for kind_and_data, ids in store.scan("pictures").collect().rows_by_key(["kind", "data"]).items():
            if picture := decoded(*kind_and_data):
                drawn = _drawn(picture, gallery)
                self._of_finding |= {finding_id: drawn for (finding_id,) in ids}

    def outcome_map(self, entry: Entry) -> OutcomeMap | None:
        """The map stored for the finding, or else its family's, unless a condition narrows the finding."""
        if isinstance(stored := self._of_finding.get(entry.id), OutcomeMap):
            return stored
        return None if entry.claim.given else self._of_family.get((entry.game, entry.convention))

    def exhibits(self, entry: Entry) -> list[Exhibit]:
        """The picture stored for the finding, or else its study's exhibits (for all sets, the sweeps')."""
        if isinstance(stored := self._of_finding.get(entry.id), Exhibit):
            return [stored]
        study = "subtraction" if entry.kind == "all-sets" else entry.study
        prefixes = accumulate(entry.id.split("/"), "{}/{}".format)
        shown = (self._exhibits.get((study, subject), []) for subject in prefixes)
        return list(dict.fromkeys(exhibit for exhibits in shown for exhibit in exhibits))

    def image(self, entry: Entry) -> str | None:
        """The path of the finding's first chart."""
        return next((exhibit.image for exhibit in self.exhibits(entry) if exhibit.image), None)


def _drawn(picture: Picture, gallery: Gallery) -> OutcomeMap | Exhibit:
    if isinstance(picture, FamilyPicture):
        return OutcomeMap.draw(picture, gallery)
    caption = "The start of the game's table, as the solver finds it."
    if isinstance(picture, ScatterPicture):
        line = " On the line, the two sides of the conclusion are equal." * picture.diagonal
        caption = f"A sample of the cases that were tried.{line}"
    shown = saved(gallery, caption, charts.draw(picture), repr(picture))
    return replace(shown, strips=picture.rows) if isinstance(picture, Strips) else shown
