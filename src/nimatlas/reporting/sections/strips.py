"""The report's win strips: the first heaps of a one-heap game, under each convention that was studied."""

from collections.abc import Mapping
from dataclasses import replace

import polars as pl

from nimatlas.claims.pictures import STRIP_HEAPS, Strip, Strips
from nimatlas.claims.terms import play_name
from nimatlas.reporting.charts import pictures as charts
from nimatlas.reporting.exhibits import Exhibit, chart
from nimatlas.reporting.gallery import Gallery
from nimatlas.store.folder import Store


def stored_strips(store: Store, titles: Mapping[str, str]) -> dict[str, Strips]:
    """The strips of each game in `titles`. They are equally long, so that their heaps line up."""
    heaps = store.scan("heaps").filter(pl.col("heap") < STRIP_HEAPS, pl.col("game").is_in(list(titles)))
    last = pl.col("heap").max().over("game", "convention")
    heaps = heaps.with_columns(last=last).filter(pl.col("heap") <= pl.col("last").min().over("game"))
    heaps = heaps.sort("convention", descending=True, maintain_order=True)
    found: dict[str, list[Strip]] = {}
    for (game, convention), rows in heaps.collect().group_by("game", "convention", maintain_order=True):
        values = None if convention == "misere" else rows["value"].to_list()
        title = f"{titles[game]} under {play_name(convention)}"
        found.setdefault(game, []).append(Strip(title, "".join(rows["outcome"]), values))
    return {game: Strips(tuple(strips)) for game, strips in found.items()}


def strips_chart(gallery: Gallery, title: str, strips: Strips, subject: str) -> Exhibit:
    order = ", under normal play above and misère play below" * (len(strips.rows) == 2)
    caption = title + f": the first heaps{order}. The player to move loses at P, which is dark."
    caption += " Any other heap shows its nim-value, in normal play." * any(row.values for row in strips.rows)
    return replace(chart(gallery, caption, charts.draw(strips), subjects=[subject]), strips=strips.rows)
