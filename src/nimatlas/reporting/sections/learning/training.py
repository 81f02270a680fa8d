"""The section on training partners: a sentence and a chart for all, then heat maps of regret by x and y."""

from collections.abc import Iterator

import numpy as np
import polars as pl
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from nimatlas.claims.prose import join, say
from nimatlas.claims.terms import play_name
from nimatlas.learn.summary import best_partners
from nimatlas.reporting.charts.figures import heading, new_figure, set_title
from nimatlas.reporting.exhibits import Exhibit, chart
from nimatlas.reporting.gallery import Gallery
from nimatlas.store.findings.claims import Training
from nimatlas.store.findings.reader import read
from nimatlas.store.folder import Store

_MOST_TICKS = 6


def answer(store: Store) -> str:
    table = store.scan("training").filter(pl.col("games") == pl.col("games").max()).collect()
    if table.is_empty():
        return ""
    learners = {name: rows for (name,), rows in table.group_by("strategy", maintain_order=True)}
    text = say(
        "For {:,} games of training, taking every game, learner and opponent together, ", table["games"][0]
    )
    text += say("the best partner is right {}% of the time", best_partners(table))
    if len(learners) > 1:
        each = (f"{name}: {best_partners(rows)}" for name, rows in learners.items())
        text += say(" (by learner, {})", join("; ", each))
    return text + "."


def exhibits(store: Store, gallery: Gallery) -> Iterator[Exhibit]:
    table = store.scan("training").collect()
    findings = store.scan("findings").filter(study="training").select("id", "game").collect()
    of_all = findings.filter(~pl.col("game").is_in(table["game"].unique().to_list()))["id"]
    if len(table):
        titles = {
            found.claim.strategy: found.claim.title for found in read(store, Training, study="training")
        }
        longest = table.filter(pl.col("games") == pl.col("games").max())
        caption = say(
            "The regret after {:,} games against $x$-players, as a mean over the games and over $y$, "
            "on the fresh runs. A large mark is an $x$ that neither set of runs could tell from the best.",
            longest["games"][0],
        )
        yield chart(gallery, caption, _summary(longest, titles), subjects=of_all)
    for place, ((game, convention), rows) in enumerate(
        table.group_by("game", "convention", maintain_order=True)
    ):
        title = f"{game} under {play_name(convention)}"
        caption = title + say(
            ": the regret against y-players after training against x-players, on the fresh "
            "runs. In each row, dots mark the $x$ that neither set of runs could tell from the best."
        )
        yield chart(
            gallery, caption, _figure(rows, title), None if place else "Each game", [f"{game}/{convention}"]
        )


def _summary(table: pl.DataFrame, titles: dict[str, str]) -> Figure:
    figure = new_figure(3.8)
    axes, curves = (
        figure.subplots(),
        [
            (f" {name}: {titles.get(name, '')}", rows)
            for (name,), rows in table.group_by("strategy", maintain_order=True)
        ],
    )
    for place, (name, rows) in enumerate(curves + [(" all learners", table)] * (len(curves) > 1)):
        means = rows.filter(seeds="fresh").group_by("x").agg(pl.mean("regret")).sort("x")
        best = means.filter(pl.col("x").is_in(best_partners(rows).confirmed))
        look = ("black", "*", 2.4) if rows is table else (f"C{place}", "osD^vP"[place % 6], 1.2)
        colour, marker, width = look
        axes.plot(*means, color=colour, linewidth=width, marker=marker, markersize=3, label=heading(name))
        axes.plot(*best, marker, color=colour, markersize=7 + 5 * (rows is table))
    axes.set(xlabel="x: how often the training partner is right (%)", ylabel="regret (less is better)")
    axes.set_ylim(bottom=0)
    set_title(axes, "Against whom to train")
    axes.legend(frameon=False, loc="center left", bbox_to_anchor=(1, 0.5))
    return figure


def _figure(rows: pl.DataFrame, title: str) -> Figure:
    strategies, lengths = rows["strategy"].unique(maintain_order=True), rows["games"].unique().sort()
    height = 0.8 + min(1.7, 8 / len(lengths)) * len(strategies)
    figure = new_figure(height)
    figure.set_layout_engine("none")  # fitting so many panels would take longer than drawing them
    margins = {"left": 0.075, "right": 0.89, "bottom": 0.58 / height, "top": 1 - 0.55 / height}
    gaps = {"wspace": 0.06, "hspace": 0.2}
    grid = figure.subplots(len(strategies), len(lengths), squeeze=False, gridspec_kw=margins | gaps)
    for strategy, row in zip(strategies, grid, strict=True):
        regrets = rows.filter(strategy=strategy).sort("y", "x", maintain_order=True)
        worst = float(regrets["regret"].to_numpy().max()) or 1
        for length, axes in zip(lengths, row, strict=True):
            _map(axes, regrets.filter(games=length), worst, strategy == strategies[-1], length == lengths[0])
            axes.set_title(heading(f"{strategy}, after {length:,} games"), size=9, pad=3, y=1)
        last = row[-1].get_position()
        figure.colorbar(row[0].images[0], figure.add_axes((0.9, last.y0, 0.012, last.height)), label="regret")
    figure.suptitle(heading(title), x=0.01, y=1 - 0.07 / height, ha="left", size=11)
    figure.supxlabel("x: how often the training partner is right (%)", y=0.07 / height, size=10)
    figure.supylabel("y: the opponent is right (%)", x=0.012, size=10)
    return figure


def _map(axes: Axes, rows: pl.DataFrame, worst: float, is_lowest: bool, is_leftmost: bool) -> None:
    xs, ys = (rows[name].unique().sort().to_list() for name in "xy")
    first, fresh = (rows.filter(seeds=seeds) for seeds in ("first", "fresh"))
    regrets = fresh["regret"].to_numpy().reshape(len(ys), len(xs))
    axes.imshow(regrets, cmap="YlGnBu", vmin=0, vmax=worst, origin="lower", aspect="auto")
    up, across = np.nonzero((first["among_best"] & fresh["among_best"]).to_numpy().reshape(regrets.shape))
    axes.plot(across, up, "o", markersize=3, color="black", markeredgecolor="white", markeredgewidth=0.4)
    for axis, values, is_outer in ((axes.xaxis, xs, is_lowest), (axes.yaxis, ys, is_leftmost)):
        ticks = range(0, len(values) * is_outer, -(-len(values) // _MOST_TICKS))
        axis.set_ticks(ticks, [f"{values[tick]:g}" for tick in ticks], size=8)
