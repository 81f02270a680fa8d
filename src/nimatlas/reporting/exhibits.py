"""What a study's section of the report shows."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from matplotlib.figure import Figure

from nimatlas.claims.pictures import Strip
from nimatlas.reporting.charts import phones
from nimatlas.reporting.gallery import Gallery


@dataclass(frozen=True)
class Exhibit:
    """A chart, or else a table, with its caption."""

    caption: str
    image: str | None = None  # a path within the report's folder
    header: tuple[str, ...] = ()
    rows: tuple[tuple[object, ...], ...] = ()
    heading: str | None = None  # of a part of the section that starts here
    subjects: tuple[str, ...] = ()  # the findings that it illustrates: their ids, or the first parts of them
    # A phone shows the chart's `narrow` image, or its `strips` as text, or else scrolls over this `width`.
    narrow: str | None = None
    strips: tuple[Strip, ...] = field(default=(), compare=False)
    width: int | None = None  # in pixels of the page


def chart(
    gallery: Gallery, caption: str, figure: Figure, heading: str | None = None, subjects: Iterable[str] = ()
) -> Exhibit:
    return replace(saved(gallery, caption, figure, caption), heading=heading, subjects=tuple(subjects))


def saved(gallery: Gallery, caption: str, figure: Figure, key: str) -> Exhibit:
    """`key` tells this chart from all others."""
    name, narrow = gallery.name(key), gallery.name(f"narrow {key}") if phones.can_narrow(figure) else None
    gallery.hang(figure, name, narrow)
    width = None if narrow else round(figure.get_figwidth() * phones.PIXELS_AN_INCH)
    return Exhibit(caption, name, narrow=narrow, width=width)
