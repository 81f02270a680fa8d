"""The report's section on the learning-automata paper: its six figures, and its conclusions by reading."""

import re
from collections.abc import Iterator
from fractions import Fraction

import polars as pl
from matplotlib.figure import Figure

from nimatlas.reporting.charts.figures import heading, new_figure, set_title
from nimatlas.reporting.exhibits import Exhibit, chart
from nimatlas.reporting.gallery import Gallery
from nimatlas.reporting.sections.learning import best
from nimatlas.store.findings.claims import Learning
from nimatlas.store.findings.reader import read
from nimatlas.store.folder import Store

_Plan = tuple[str, list[str], str]  # of a chart: the opponent, the strategies and a caption

_Z = 1.96  # standard errors, for a 95% band
_COLOURS, _MARKERS = ("#1d3f6e", "#c2410c", "#15803d", "#86198f", "#57534e", "#0e7490"), "os^DvP"
_PAIRS = ("BC", "DE", "FG", "HI", "A")  # a strategy and its baited twin look alike
_FIGURES = (
    ("random", "BCDEFGHI", "Figure 1: baited and unbaited strategies"),
    ("suboptimal", "BCDEFGHI", "Figure 2: baited and unbaited strategies"),
    ("optimal", "BCDEFGHI", "Figure 3: baited and unbaited strategies"),
    ("random", "ABDFH", "Figure 4: unbaited strategies"),
    ("suboptimal", "ABDFH", "Figure 5: unbaited strategies"),
    ("optimal", "BEF", "Figure 6: the paper's best strategies"),
)
_MARKS = 8  # on a curve


def exhibits(store: Store, gallery: Gallery) -> Iterator[Exhibit]:
    findings = read(store, Learning, study="learning")
    by_id = {finding.id: finding.claim for finding in findings}
    if not (claims := list(by_id.values())):
        return
    yield from best.exhibits(store)
    if judged := [claim for claim in claims if claim.conclusion]:
        answers = {True: "yes", False: "no"}
        rows = tuple((claim.conclusion, *map(answers.get, claim.readings.values())) for claim in judged)
        caption = "Whether each of the paper's conclusions is reproduced, under each reading of its details."
        ids = tuple(key for key, claim in by_id.items() if claim.conclusion)
        yield Exhibit(
            caption,
            header=("conclusion", *judged[0].readings),
            rows=rows,
            subjects=ids,
            heading="The paper's conclusions",
        )
    ceilings = {claim.opponent or "": claim for claim in claims if claim.ceiling}
    titles = next(claim.titles for claim in claims if claim.titles)
    reading = next(iter(ceilings.values())).reading
    rates = store.scan("learning").filter(reading=reading).collect()
    plans = [
        (against, [name for name in names if name in titles], what)
        for against, names, what in _FIGURES
        if against in ceilings
    ]
    for opponent in ceilings:
        drawn = {name for against, names, _ in plans if against == opponent for name in names}
        if rest := [name for name in titles if name not in drawn and (name != "A" or not drawn)]:
            plans.append((opponent, rest, "Further strategies"))
    plans = [plan for plan in plans if plan[1]]
    discussed = {
        finding.id: _discussed(finding.claim.conclusion or finding.statement, plans)
        for finding in findings
        if not finding.claim.opponent
    }
    for plan in plans:
        opponent, names, what = plan
        curves = {name: rates.filter(opponent=opponent, strategy=name).sort("games") for name in names}
        ceiling = Fraction(ceilings[opponent].ceiling)
        caption = f"{what}, against the {opponent} opponent, with 95% bands. The reading is {reading}."
        ids = tuple(key for key in by_id if by_id[key].opponent == opponent or plan in discussed.get(key, ()))
        figure = _figure(curves, titles, ceiling, f"Against the {opponent} opponent")
        yield chart(gallery, caption, figure, "The learning curves" if plan is plans[0] else None, ids)


def _discussed(text: str, plans: list[_Plan]) -> list[_Plan]:
    """For each opponent that a text names, or else for all, the chart with most of its strategies.

    >>> plans = [("random", ["B", "D"], "1"), ("random", ["J"], "2"), ("optimal", ["B"], "3")]
    >>> [[plan[2] for plan in _discussed(text, plans)] for text in ("J loses to random play", "B learns")]
    [['2'], ['1', '3']]
    """
    words = set(re.findall(r"[\w-]+", text))
    opponents = list(dict.fromkeys(plan[0] for plan in plans))
    return [
        max(
            (plan for plan in plans if plan[0] == opponent), key=lambda plan: len(words.intersection(plan[1]))
        )
        for opponent in [against for against in opponents if against in words] or opponents
    ]


def _figure(curves: dict[str, pl.DataFrame], titles: dict[str, str], ceiling: Fraction, title: str) -> Figure:
    figure = new_figure(3.5)
    axes = figure.subplots()
    for number, (name, curve) in enumerate(curves.items()):
        pair = next((k for k, names in enumerate(_PAIRS) if name in set(names)), None)
        look = (number if pair is None else pair) % len(_COLOURS)
        colour, baited = _COLOURS[look], "baited" in titles[name]
        games, rates, errors = (curve[key].to_numpy() for key in ("games", "win_rate", "standard_error"))
        band = rates - _Z * errors, rates + _Z * errors
        axes.fill_between(games, *band, color=colour, alpha=0.15, linewidth=0)
        step = max(1, len(games) // _MARKS)
        axes.plot(
            games,
            rates,
            color=colour,
            linestyle="--" if baited else "-",
            linewidth=1.2,
            marker=_MARKERS[look],
            markersize=4.5,
            markevery=(step * (number + 1) // (len(curves) + 1), step),
            markerfacecolor="white" if baited else colour,
            label=heading(f" {name}: {titles[name]}"),
        )
    exact = str(ceiling) if len(str(ceiling)) < 20 else f"{float(ceiling):.4f}"
    label = f" best possible: {exact}"
    axes.axhline(float(ceiling), color="black", linestyle=":", linewidth=1.2, label=label)
    axes.set(xlabel="games played", ylabel="win rate")
    axes.margins(x=0)
    set_title(axes, title)
    axes.legend(frameon=False, fontsize=8, loc="center left", bbox_to_anchor=(1, 0.5))
    return figure
