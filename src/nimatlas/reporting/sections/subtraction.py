"""The report's section on subtraction sets: each listed set's strips, then the sweeps' charts."""

from collections.abc import Iterator

import numpy as np
import polars as pl
from matplotlib.colors import LogNorm
from matplotlib.figure import Figure

from nimatlas.claims.prose import moves, say
from nimatlas.claims.terms import Convention, play_name, sequence_name
from nimatlas.reporting.charts.figures import new_figure, whole_ticks
from nimatlas.reporting.exhibits import Exhibit, chart
from nimatlas.reporting.gallery import Gallery
from nimatlas.reporting.literature.records import PUBLISHED
from nimatlas.reporting.sections.strips import stored_strips, strips_chart
from nimatlas.store.folder import Store

_FEWEST_GAMES = 30  # for a chart
_MOST_PIXELS = 600  # along a side of the map
_NAMED = 10  # open games, in a row of a table
_MOVES = pl.col("moves").list


def exhibits(store: Store, gallery: Gallery) -> Iterator[Exhibit]:
    listed = store.scan("findings").filter(study="subtraction").select("game").collect()["game"]
    for game, strips in stored_strips(store, {game: f"{{{game}}}" for game in listed}).items():
        yield strips_chart(gallery, moves(game), strips, game)
    yield from _sweeps(store, gallery)


def _sweeps(store: Store, gallery: Gallery) -> Iterator[Exhibit]:
    """Under one convention only, since the misère periods are the normal ones."""
    every = store.scan("sweep_records").collect()
    convention: Convention = "normal" if "normal" in every["convention"] else "misere"
    records = every.filter(convention=convention).with_columns(largest=_MOVES.last())
    for (sequence,), swept in records.group_by("sequence", maintain_order=True):
        periods = store.scan("sweep_periods").filter(convention=convention, sequence=sequence)
        counts = periods.drop_nulls().collect()
        asked = f"{sequence_name(sequence)} under {play_name(convention)}"
        if counts["games"].sum() >= _FEWEST_GAMES:
            caption = f"The periods of {asked}, in each sweep."
            yield chart(gallery, caption, _periods(swept, counts), subjects=_ids(swept, sequence))
        subsets = swept.filter(pl.col("sweep").str.contains("subsets"))
        subsets = subsets.sort("largest", -pl.col("period"), _MOVES.len())
        if len(subsets):
            shards = store.scan("sweep_shards").filter(convention=convention, sequence=sequence)
            left = shards.select(pl.col("open").explode().drop_nulls()).collect()["open"].to_list()
            yield _longest(subsets, sequence, asked, left)
    for sequence in records["sequence"].unique(maintain_order=True).head(1):
        sets = store.scan("subtraction").filter(_MOVES.len() == 3, convention=convention, sequence=sequence)
        triples = sets.select(a=_MOVES.get(0), b=_MOVES.get(1), c=_MOVES.get(2), period="period").drop_nulls()
        sizes = triples.filter(pl.col("c") <= _MOST_PIXELS).group_by("c").len()
        for c in sizes.filter(pl.col("len") >= _FEWEST_GAMES).sort("len", "c").tail(1).collect()["c"]:
            name = sequence_name(sequence)
            caption = say("The period of the {} of ${{a,b,{}}}$, for every $a$ and $b$.", name, c)
            swept = records.filter(pl.col("sweep").str.contains(" 3-move"))
            subjects = (*_ids(swept, sequence), *_ids(swept, "ward"), "subtraction")
            yield chart(gallery, caption, _map(triples.filter(c=c).collect(), c), subjects=subjects)


def _longest(subsets: pl.DataFrame, sequence: str, asked: str, left: list[list[int]]) -> Exhibit:
    """`left` are the games whose periods were not found."""
    longest = subsets.unique("largest", keep="first", maintain_order=True).select("largest", "period", "game")
    rows = [(*row, PUBLISHED[sequence].get(row[0], "")) for row in longest.rows()]
    header: tuple[str, ...] = ("largest move", "period", "first set to have it", "published period")
    caption = f"The longest period of {asked}, among all sets with each largest move."
    unsolved = [sorted(",".join(map(str, game)) for game in left if game[-1] == row[0]) for row in rows]
    if any(unsolved):
        rows = [(*row, "; ".join(games[:_NAMED])) for row, games in zip(rows, unsolved, strict=True)]
        header += ("sets left open",)
        caption += " Where a set was left open, the period is a lower bound."
    return Exhibit(caption, header=header, rows=tuple(rows), subjects=_ids(subsets, sequence))


def _ids(records: pl.DataFrame, topic: str) -> tuple[str, ...]:
    """The ids of the findings on this topic, for the sweeps that these records come from."""
    sweeps = records["sweep"].unique(maintain_order=True)
    return tuple(f"{sweep}/{convention}/{topic}" for sweep in sweeps for convention in ("normal", "misere"))


def _periods(records: pl.DataFrame, counts: pl.DataFrame) -> Figure:
    figure = new_figure(4)
    left, right = figure.subplots(1, 2)
    longest = records.group_by("sweep", "largest", maintain_order=True).agg(pl.max("period")).sort("largest")
    for number, sweep in enumerate(records["sweep"].unique(maintain_order=True)):
        style = {"marker": "osD^vP"[number % 6], "label": sweep}
        tops, spread = longest.filter(sweep=sweep), counts.filter(sweep=sweep)
        left.plot(tops["largest"], tops["period"], markersize=3, linewidth=0.8, **style)
        right.plot(spread["period"], spread["games"], markersize=1.5, linewidth=0, **style)
    left.set(xlabel="largest move", ylabel="period", yscale="log", title="The longest period")
    whole_ticks(left.xaxis)
    left.legend(frameon=False, fontsize=9)
    right.set(
        xlabel="period", ylabel="sets", xscale="log", yscale="log", title="How many sets have each period"
    )
    return figure


def _map(triples: pl.DataFrame, c: int) -> Figure:
    figure, grid = new_figure(4.3), np.full((c, c), np.nan)
    axes = figure.subplots()
    grid[triples["b"].to_numpy(), triples["a"].to_numpy()] = triples["period"].to_numpy()
    image = axes.imshow(grid, origin="lower", norm=LogNorm(), cmap="viridis", interpolation="nearest")
    axes.set(xlabel="a", ylabel="b", title=f"The period of {{a, b, {c}}}")
    figure.colorbar(image, label="period")
    figure.set_layout_engine("compressed")  # or the bar pushes the square to the right edge
    return figure
