"""The checker for the strategy of one game: from each N-position with a move, the first row leads to P.

Let the outcomes have period p from heap q, and let M be the largest move. From q + M on, a heap's options
repeat with p too. So do the rows, past every number that they compare x with, if they read x only through
remainders by divisors of p. One period beyond both therefore settles every heap.

>>> rows = [Row(when="x % 3 == 1", to=("x - 1",)), Row(when="True", to=("x - 2",))]
>>> check_strategy((1, 2), False, Periodicity(0, 3), rows)
>>> check_strategy((1, 2), False, Periodicity(0, 3), rows[:1])
Traceback (most recent call last):
nimatlas.algebra.verdict.Rejected: no row applies at x = 2
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache

import numpy as np

from nimatlas.algebra.formulas.evaluation import evaluate, value_of
from nimatlas.algebra.formulas.formula import Formula
from nimatlas.algebra.formulas.shapes import joined_by
from nimatlas.algebra.formulas.tree import (
    Comparison,
    Condition,
    Constant,
    Membership,
    Node,
    Number,
    Operation,
    Variable,
)
from nimatlas.algebra.verdict import Rejected, Undecided, require
from nimatlas.claims.arguments import Row
from nimatlas.claims.terms import Periodicity
from nimatlas.kinds.subtraction.prove.periodicity import plain_symbols

MOST_HEAPS = 400_000
X = Variable("x")

parsed = lru_cache(maxsize=4096)(Formula.parse)


def check_strategy(
    moves: Sequence[int],
    misere: bool,
    known: Periodicity,
    rows: Sequence[Row],
    at: Mapping[str, int] | None = None,
) -> None:
    """Return if the rows win. `known` has been proved. `at` gives a family's letters their values."""
    at = dict(at or {})
    require(all(len(row.to) == 1 for row in rows), "a row leaves more than one heap")
    letters = "".join(at) + "x"
    read = [(parsed(row.when, letters).condition, parsed(row.to[0], letters).number) for row in rows]
    since = max([known.preperiod + moves[-1], *(_settles(*row, known.period, at) for row in read)])
    if since + known.period > MOST_HEAPS:
        raise Undecided(f"the strategy needs more than {MOST_HEAPS:,} heaps")
    is_p = plain_symbols(moves, 1, misere, since + known.period) == 0
    left = np.flatnonzero(~is_p[moves[0] :]) + moves[0]
    for number, (when, to) in enumerate(read, 1):
        chosen = evaluate(when, {**at, "x": left}) if len(left) else np.zeros(0, bool)
        heaps, left = left[chosen].tolist(), left[~chosen]
        for x, y in zip(heaps, evaluate(to, {**at, "x": heaps}).tolist() if heaps else (), strict=True):
            require(y >= 0 and x - y in moves and is_p[y], f"row {number} is no move to P at x = {x}")
    if len(left):
        raise Rejected(f"no row applies at x = {left[0]}")


def taken(to: Number) -> Number:
    """x - `to`, without that x if `to` is a sum that starts with it."""
    match to:
        case Variable("x"):
            return Constant(0)
        case Operation("+" | "-" as sign, (left, right)):
            return Operation("-" if sign == "+" else "+", (taken(left), right))
    return Operation("-", (X, to))


def _settles(when: Condition, to: Number, period: int, at: Mapping[str, int]) -> int:
    """A heap from which the row never applies, or repeats."""
    for test in joined_by("and", when):
        match test:
            case Comparison((*_, "<"), (*_, Variable("x"), bound)) if "x" not in bound.variables:
                return value_of(bound, at)
    return max(repeats_from(part, period, at) for part in (when, taken(to)))


def repeats_from(node: Node, period: int, at: Mapping[str, int]) -> int:
    """A heap from which the part has the same value at x and at x + period."""
    if "x" not in node.variables:
        return 0
    match node:
        case Variable():
            raise Undecided("a row is not seen to repeat with the period")
        case Operation("%", (left, by)) if "x" not in by.variables | taken(left).variables:
            if (divisor := value_of(by, at)) and period % divisor == 0:
                return 0
        case Comparison() | Membership():
            bounds = [part for part in node.parts if part != X]
            if not any("x" in bound.variables for bound in bounds):
                return 1 + max((value_of(bound, at) for bound in bounds), default=0)
    return max(repeats_from(part, period, at) for part in node.parts)
