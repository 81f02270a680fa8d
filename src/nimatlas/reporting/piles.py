"""The report's section on Nim with several piles."""

from collections.abc import Iterator
from pathlib import Path

import polars as pl

from nimatlas.claims.pictures import PICTURE_SIDE, PilePicture
from nimatlas.claims.terms import play_name
from nimatlas.reporting import charts
from nimatlas.reporting.exhibits import Exhibit, chart
from nimatlas.store.folder import Store

_LISTED_TO = 15  # the largest pile in the table of triples


def exhibits(store: Store, folder: Path) -> Iterator[Exhibit]:
    piles = pl.col("piles").list
    triples = store.scan("p_positions").filter(piles.len() == 3, piles.max() < PICTURE_SIDE).collect()
    for (game,), rows in triples.group_by("game", maintain_order=True):
        convention = rows["convention"].sort()[-1]
        positions = sorted(rows.filter(convention=convention)["piles"].to_list())
        title = f"{game.capitalize()} on 3 piles under {play_name(convention)}"
        caption = f"{title}. The pattern of the whole box repeats in its parts."
        yield chart(folder, caption, charts.draw(PilePicture(title, positions)))
        top = min(_LISTED_TO, max(position[-1] for position in positions))
        distinct = [(a, b, c) for a, b, c in positions if 0 < a < b < c <= top]
        table = tuple(
            (least, ";  ".join(f"{a} {b} {c}" for a, b, c in distinct if a == least))
            for least in sorted({a for a, _, _ in distinct})
        )
        caption = f"{title}: the {len(distinct)} P-positions with distinct piles within 1..{top}."
        yield Exhibit(caption, header=("smallest pile", "P-positions"), rows=table)
