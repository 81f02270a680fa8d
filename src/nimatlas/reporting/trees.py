"""The report's section on the sizes of game trees."""

from collections.abc import Iterator
from math import log10
from pathlib import Path

from matplotlib.ticker import FuncFormatter, MaxNLocator

from nimatlas.reporting import charts
from nimatlas.reporting.exhibits import Exhibit, chart
from nimatlas.store.folder import Store

Sizes = dict[int, tuple[int, int]]  # for each n: positions, tree nodes
_MOST_CURVES = 3  # for equal piles


def exhibits(store: Store, folder: Path) -> Iterator[Exhibit]:
    rows = store.scan("tree_sizes").select("start", "positions", "tree_nodes").collect().rows()
    stairs: Sizes = {}
    equal: dict[int, Sizes] = {}
    for start, positions, nodes in rows:
        if start == list(range(len(start), 0, -1)):
            stairs[len(start)] = int(positions), int(nodes)
        if len(set(start)) == 1:
            equal.setdefault(len(start), {})[start[0]] = int(positions), int(nodes)
    widest = sorted(equal, reverse=True)[: 2 * _MOST_CURVES : 2]
    curves = {
        "staircase n, ..., 1": stairs,
        **{f"{k} piles of n" if k > 1 else "1 pile of n": equal[k] for k in widest},
    }
    curves = {name: sizes for name, sizes in curves.items() if len(sizes) > 1}
    if curves:
        figure = charts.new_figure(4)
        for column, (axes, title) in enumerate(
            zip(figure.subplots(1, 2), ("Distinct positions", "Nodes of the unfolded tree"), strict=True)
        ):
            for (name, sizes), marker in zip(curves.items(), "osD^", strict=False):
                axes.plot(
                    list(sizes),
                    [log10(size[column]) for size in sizes.values()],
                    marker=marker,
                    markersize=4,
                    label=name,
                )
            axes.set(xlabel="n", title=title)
            axes.xaxis.set_major_locator(MaxNLocator(integer=True))
            axes.yaxis.set_major_locator(MaxNLocator(integer=True))
            axes.yaxis.set_major_formatter(FuncFormatter(lambda power, _: f"$10^{{{power:g}}}$"))
            axes.legend(frameon=False)
        yield chart(folder, "Tree growth, on logarithmic scales.", figure)
    if len(stairs) > 1:
        table = tuple((n, f"{positions:,}", f"{nodes:,}") for n, (positions, nodes) in stairs.items())
        yield Exhibit("The staircase n, n-1, ..., 1.", header=("n", "positions", "tree nodes"), rows=table)
