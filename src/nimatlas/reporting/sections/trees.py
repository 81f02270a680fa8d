"""The report's section on the sizes of game trees."""

from collections.abc import Iterator
from math import log10

from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator

from nimatlas.algebra.digits import digits, from_digits
from nimatlas.claims.prose import say
from nimatlas.kinds.piles.statement.trees import start_of, topic_of
from nimatlas.reporting.charts.figures import INK, PAPER, new_figure, whole_ticks
from nimatlas.reporting.exhibits import Exhibit, chart
from nimatlas.reporting.gallery import Gallery
from nimatlas.store.folder import Store

Sizes = dict[int, tuple[int, ...]]  # for each n, a count for each measure

MEASURES = {
    "positions": "distinct positions",
    "tree_nodes": "tree nodes",
    "p_positions": "P-positions",
    "plays": "complete plays",
}
_MOST_CURVES = 3  # for equal piles
_MOST_ROWS = 10  # of the triangle, below its tip
_WIDEST_COUNT = 30  # digits in a table; a longer count is rounded


def exhibits(store: Store, gallery: Gallery) -> Iterator[Exhibit]:
    for game, stairs, equal in shapes(store):
        yield from _exhibits_of(game, stairs, equal, gallery)


def shapes(store: Store) -> Iterator[tuple[str, dict[int, Sizes], dict[int, Sizes]]]:
    """Each game, with the sizes from its staircases by their step, and from equal piles by their number."""
    table = store.scan("tree_sizes").select("game", "start", *MEASURES).collect()
    games: dict[str, dict[tuple[int, ...], tuple[int, ...]]] = {}
    for game, start, *counts in table.rows():
        if None not in counts:
            games.setdefault(game, {})[tuple(filter(None, start))] = tuple(map(from_digits, counts))
    for game in sorted(games, key=lambda text: (len(text), text)):
        stairs: dict[int, Sizes] = {}
        equal: dict[int, Sizes] = {}
        for start, sizes in sorted(games[game].items()):
            if start == tuple(range(start[-1] * len(start), 0, -start[-1])):
                stairs.setdefault(start[-1], {})[len(start)] = sizes
            if len(set(start)) == 1:
                equal.setdefault(len(start), {})[start[0]] = sizes
        yield game, {s: sizes for s, sizes in stairs.items() if len(sizes) > 1}, equal


def _exhibits_of(
    game: str, stairs: dict[int, Sizes], equal: dict[int, Sizes], gallery: Gallery
) -> Iterator[Exhibit]:
    if len(equal) > 1:
        caption = game + say(
            ": distinct positions from $k$ piles of $n$, laid out as Pascal's triangle, with $n + k$ fixed "
            "along a row. A dark count is the sum of the two above it. On the edges there is nothing to take."
        )
        yield chart(gallery, caption, _triangle(equal), subjects=[f"{game}/normal/equal-piles/positions"])
    curves = {staircase(step): sizes for step, sizes in stairs.items()}
    for k in sorted(equal, reverse=True)[: 2 * _MOST_CURVES : 2]:
        if len(equal[k]) > 1 and (k > 1 or len(equal) > 1 or not stairs):
            curves[f"{k} pile{'s' * (k > 1)} of n"] = equal[k]
    if curves:
        caption = say("{}: growth, on logarithmic scales.", game)
        yield chart(gallery, caption, _growth(curves), subjects=[f"{game}/normal"])
    for step, sizes in stairs.items():
        if len(sizes) > 2:
            rows = tuple((n, *map(_count, counts)) for n, counts in sizes.items())
            shape = f"{game}/normal/{topic_of('staircases', step)}"
            subjects = (shape, f"{game}/normal/{topic_of('staircases', None)}", f"{game}/normal/no-formula")
            caption = say("{}: the {}.", game, staircase(step))
            yield Exhibit(caption, header=(say("$n$"), *MEASURES.values()), rows=rows, subjects=subjects)


def staircase(step: int) -> str:
    start = start_of("staircases", step)
    return start.cut(len("the "), len(start))


def _count(count: int) -> str:
    text = digits(count)
    return f"{count:,}" if len(text) <= _WIDEST_COUNT else f"{text[0]}.{text[1:4]}… × 10^{len(text) - 1}"


def _triangle(equal: dict[int, Sizes]) -> Figure:
    cells = {(n, k): sizes[0] for k, row in equal.items() for n, sizes in row.items() if n + k <= _MOST_ROWS}
    widest, most = max(n for n, _ in cells), max(k for _, k in cells)
    edges = {(n, 0): 1 for n in range(widest + 1)} | {(0, k): 1 for k in range(most + 1)}
    known, depth = edges | cells, max(map(sum, cells))
    figure = new_figure(1 + 0.42 * depth)
    axes = figure.subplots()
    for (n, k), count in known.items():
        summed = count == known.get((n - 1, k), 0) + known.get((n, k - 1), 0)
        edge = (n, k) in edges
        face, ink = (INK, "white") if summed and not edge else (PAPER, "black")
        box = {"boxstyle": "round,pad=0.35", "facecolor": "white" if edge else face, "edgecolor": PAPER}
        axes.text(n - k, n + k, f"{count:,}", ha="center", va="center", color=ink, bbox=box)
    for k in range(1, most + 1):
        axes.text(-k - 0.6, k, f"k = {k}", ha="right", va="center", size=8, color="dimgray")
    for n in range(1, widest + 1):
        axes.text(n + 0.6, n, f"n = {n}", ha="left", va="center", size=8, color="dimgray")
    axes.set(xlim=(-max(most, 6) - 2, max(widest, 6) + 2), ylim=(depth + 0.6, -0.6))
    axes.set_axis_off()
    return figure


def _growth(curves: dict[str, Sizes]) -> Figure:
    figure = new_figure(6)
    panels = figure.subplots(2, 2).flat
    for column, (axes, title) in enumerate(zip(panels, MEASURES.values(), strict=True)):
        for place, (name, sizes) in enumerate(curves.items()):
            heights = [log10(counts[column]) for counts in sizes.values()]
            axes.plot(list(sizes), heights, marker="osD^v"[place % 5], markersize=4, label=name)
        axes.set(xlabel="n", title=title[0].upper() + title[1:])
        axes.set_ylim(top=max(axes.get_ylim()[1], 1.05))
        whole_ticks(axes.xaxis)
        axes.yaxis.set_major_locator(MaxNLocator(6, integer=True))
        axes.yaxis.set_major_formatter(FuncFormatter(_power_of_ten))
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=3, frameon=False)
    return figure


def _power_of_ten(exponent: float, _: object) -> str:
    return f"$10^{{{exponent:g}}}$"
