"""The variables in which a condition speaks of a sweep's row: one set of moves, and its lengths.

| variable | stands for |
|---|---|
| `a`, `b`, ..., `h` | the first eight moves, in increasing order; 0 where the set has no such move |
| `size`, `smallest`, `largest` | the number of moves, the least and the greatest |
| `divisor` | the gcd of the moves |
| `gap` | the widest gap between neighbouring moves; 0 for one move |
| `odd` | how many moves are odd |
| `mirrored` | how many moves s have `smallest + largest - s` for a move too |
| `rauzy` | for three moves, the period that `rauzy.py` predicts |
| `outcome_period`, `outcome_preperiod` | of the outcomes under normal play |
| `values_period`, `values_preperiod` | of the nim-values |
| `misere_period`, `misere_preperiod` | of the outcomes under misère play |

>>> MEASURES["mirrored"].of(np.array([[1, 3, 4], [2, 4, 6]])).tolist()
[2, 3]
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np

from nimatlas.algebra.formulas.formula import Formula
from nimatlas.algebra.printing.latex import latex
from nimatlas.claims.terms import Convention, SequenceName
from nimatlas.kinds.lengths.rules import MOVES
from nimatlas.kinds.lengths.statement import SYMBOLS
from nimatlas.kinds.subtraction.solvers.sweeps import Ranks
from nimatlas.kinds.subtraction.solvers.tables import Integers
from nimatlas.mining.sets.rauzy import predicted_periods

Lengths = tuple[Integers, Integers]  # preperiods and periods; a period of 0 is not known

KINDS: dict[str, tuple[Convention, SequenceName]] = {
    "outcome": ("normal", "outcome"),
    "values": ("normal", "values"),
    "misere": ("misere", "outcome"),
}
_CELLS = 2**18  # sets times moves, held at once


@dataclass(frozen=True)
class Measure:
    """A number that depends on the moves alone."""

    of: Callable[[Integers], Integers]
    sql: str = ""  # of those that the miner may name
    place: int | None = None  # of the move that it is, if it is one


def _mirrored(sets: Integers) -> Integers:
    ends = sets[:, :1] + sets[:, -1:]
    return sum((sets == ends - move[:, None]).any(axis=1) for move in sets.T) + np.zeros(len(sets), np.int64)


def _move(place: int) -> Measure:
    return Measure(
        lambda sets: sets[:, place] if place < sets.shape[1] else np.zeros(len(sets), np.int64),
        f"coalesce(moves[{place + 1}], 0)",
        place,
    )


MEASURES = {variable: _move(place) for place, variable in enumerate(MOVES)} | {
    "size": Measure(lambda sets: np.full(len(sets), sets.shape[1]), "len(moves)"),
    "smallest": Measure(lambda sets: sets[:, 0], "moves[1]", 0),
    "largest": Measure(lambda sets: sets[:, -1], "moves[-1]", -1),
    "divisor": Measure(
        lambda sets: np.gcd.reduce(sets, axis=1), "list_reduce(moves, lambda s, t: gcd(s, t))"
    ),
    "gap": Measure(
        lambda sets: np.diff(sets).max(axis=1, initial=0),
        "coalesce(list_max([moves[i + 1] - moves[i] FOR i IN range(1, len(moves))]), 0)",
    ),
    "odd": Measure(
        lambda sets: (sets % 2).sum(axis=1),
        "len([s FOR s IN moves IF s % 2 = 1])",
    ),
    "mirrored": Measure(
        _mirrored,
        "len([s FOR s IN moves IF list_contains(moves, moves[1] + moves[-1] - s)])",
    ),
    "rauzy": Measure(predicted_periods),
}
LENGTHS = {f"{kind}_{part}": (kind, k) for kind in KINDS for k, part in enumerate(("preperiod", "period"))}
VARIABLES = (*MEASURES, *LENGTHS)


def names_for(moves: int | None) -> list[str]:
    """The variables that have a meaning for sets of so many moves (None: any number)."""
    lacking = [*(MOVES[moves:] if moves else ""), *["rauzy"] * (moves != 3)]
    return [variable for variable in VARIABLES if variable not in lacking]


@cache
def names_in(*formulas: Formula) -> tuple[str, ...]:
    names = {name for formula in formulas for name in formula.tree.variables}
    return tuple(variable for variable in VARIABLES if variable in names)


def kinds_in(*formulas: Formula) -> list[str]:
    """The sequences whose lengths the formulas speak of."""
    return list(dict.fromkeys(LENGTHS[name][0] for name in names_in(*formulas) if name in LENGTHS))


def typeset(text: str) -> str:
    return latex(text, SYMBOLS)


def pieces(ranks: Ranks) -> Iterator[Ranks]:
    """The same sets, in parts that are small enough to hold."""
    step = _CELLS // ranks.moves
    return (Ranks(ranks.moves, k, min(k + step, ranks.stop)) for k in range(ranks.start, ranks.stop, step))


def order(moves: Iterable[int]) -> tuple[int, int, list[int]]:
    """The least set has the smallest largest move, then the fewest moves, then the smallest from the top."""
    falling = sorted(moves, reverse=True)
    return falling[0], len(falling), falling
