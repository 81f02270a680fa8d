"""The report's section on octal games and other one-heap games."""

from collections.abc import Iterator

import numpy as np
import polars as pl
from matplotlib import colormaps
from matplotlib.colors import LogNorm
from matplotlib.figure import Figure

from nimatlas.claims.pictures import PICTURE_HEAPS, HeapPicture
from nimatlas.claims.terms import Periodicity
from nimatlas.reporting.charts import figures
from nimatlas.reporting.charts.heap import draw_heaps
from nimatlas.reporting.exhibits import Exhibit, chart
from nimatlas.reporting.gallery import Gallery
from nimatlas.reporting.sections.strips import stored_strips, strips_chart
from nimatlas.store.findings.claims import Claim, Periodic
from nimatlas.store.findings.reader import read
from nimatlas.store.folder import Store

_LONGEST_SHOWN = 12  # rows of the census


def exhibits(store: Store, gallery: Gallery) -> Iterator[Exhibit]:
    findings = read(store, Periodic, study="heaps")
    claims = {finding.id: finding.claim for finding in findings}
    titles = {finding.game: finding.title for finding in findings}
    strips = stored_strips(store, titles)
    for text, title in titles.items():
        if claim := claims.get(f"{text}/normal/values"):
            caption = f"{title}: the nim-values of the first heaps."
            figure = draw_heaps(_values(store, text, title, claim))
            yield chart(gallery, caption, figure, subjects=[f"{text}/normal"])
        if f"{text}/misere/outcome" in claims and text in strips:
            yield strips_chart(gallery, title, strips[text], f"{text}/misere")

    census = store.scan("octal").collect()
    if len(census):
        caption = (
            f"The periods of {len(census):,} octal codes. A grey code shows none up to heap "
            f"{census.select(pl.max('searched_to')).item():,}."
        )
        ids = [finding.id for finding in read(store, Claim, study="heaps") if finding.kind == "census"]
        yield chart(gallery, caption, _census(census), "The census of octal codes", ids)
        columns = ("game", "preperiod", "period", "exceptions", "largest_value", "status")
        longest = census.drop_nulls("period").sort(-(pl.col("preperiod") + pl.col("period")), "game")
        yield Exhibit(
            "The codes that take longest to complete their first period.",
            header=tuple(name.replace("_", " ") for name in columns),
            rows=tuple(longest.head(_LONGEST_SHOWN).select(columns).rows()),
            subjects=tuple(ids),
        )


def _values(store: Store, game: str, title: str, claim: Periodic) -> HeapPicture:
    stored = store.scan("heaps").filter(game=game, convention="normal").sort("heap").select("value")
    values = stored.head(PICTURE_HEAPS).collect()["value"].to_list()
    if not claim.period:
        return HeapPicture(title, values)
    known = Periodicity(claim.preperiod, claim.period)
    shown = values[: max(60, known.preperiod * 3 // 2 + 3 * known.period)]
    return HeapPicture(title, shown, known, claim.exceptions or ())


def _census(census: pl.DataFrame) -> Figure:
    """A row for each code's start, such as 0.7, and a column for the digits that follow."""
    more = max(map(len, census["game"])) - len("0.0")
    grid = np.full((16, 8**more), np.nan)
    for code, period in census.drop_nulls("period").select("game", "period").iter_rows():
        grid[2 * int(code[0]) + int(code[2]), int(code[3:].ljust(more, "0") or "0", 8)] = period
    figure = figures.new_figure(3.8)
    axes = figure.subplots()
    colours = colormaps["viridis"].with_extremes(bad="#d9d9d9")
    scale = LogNorm(1, max(10, np.nanmax(grid, initial=1)))
    image = axes.imshow(grid, cmap=colours, norm=scale, aspect="auto", interpolation="nearest")
    ticks = range(0, 8**more, 8 ** (more - 1)) if more else range(0)
    axes.set_xticks(ticks, [f"…{tick:0{more}o}" for tick in ticks])
    axes.set_yticks(range(16), [f"{whole}.{digit}" for whole in (0, 4) for digit in range(8)])
    axes.set(xlabel="the digits that follow", ylabel="the code's start")
    figure.colorbar(image, label="period of the nim-values")
    return figure
