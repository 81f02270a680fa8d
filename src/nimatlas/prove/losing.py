"""Decide "heap x is P exactly when FORMULA", once the outcomes are known to be periodic.

Let the outcomes repeat every p heaps from heap q. The formula is right for all x if and only if

1. it is right for x < q + p, and
2. it has the same truth at x + p as at x, for all x >= q.

Any period p will do, least or not. If 1 holds, the least x + p at which 2 fails is the least
counterexample, however large it is.

For 2, each part of the formula that has drift 0 is first replaced by an unknown. Such a part has
one value at x and at x + p, so one unknown stands for both. Letting it take every value can only
add suspects, so none left means a proof. A suspect is then tried exactly, with n a plain number.
Before any of this, the formula is shown to have a value at every point.

With the outcomes P N N for ever, this formula is first wrong a long way out:

>>> formula = Formula.parse("x % 3 == 0 and x < 10**9", "x")
>>> least_mistake_in_set(formula, {}, np.array([True, False, False]), Periodicity(0, 3))
1000000002

A formula for the nim-values is decided alike: from x to x + p it must grow by the saltus.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from nimatlas.algebra.affine import ZERO, form
from nimatlas.algebra.formulas.evaluation import evaluate
from nimatlas.algebra.formulas.formula import Formula
from nimatlas.algebra.formulas.tree import Comparison, Constant, Operation, Variable, substitute
from nimatlas.algebra.verdict import Undecided, bounded_work
from nimatlas.claims.terms import Periodicity
from nimatlas.prove.drift import Drift

MOST_EVALUATED = 2**22  # heaps
_BLOCK = 2**16


def first_disagreement(formula: Formula, parameter: dict[str, int], table: NDArray[Any]) -> int | None:
    """The least heap at which the formula is wrong. The table says which are P, or holds the nim-values."""
    part = formula.condition if table.dtype == bool else formula.number
    for start in range(0, len(table), _BLOCK):
        truth = table[start : start + _BLOCK]
        said = evaluate(part, {"x": np.arange(start, start + len(truth)), **parameter}, formula.text)
        if len(wrong := np.flatnonzero(said != truth)):
            return start + int(wrong[0])
    return None


def least_mistake_in_set(
    formula: Formula, parameter: dict[str, int], losing: NDArray[Any], known: Periodicity
) -> int | None:
    """The least counterexample in one game, or None if there is none. `losing` has q + p heaps."""
    if (x := first_disagreement(formula, parameter, losing[:MOST_EVALUATED])) is not None:
        return x
    if len(losing) > MOST_EVALUATED:
        raise Undecided(f"the first period ends past heap {MOST_EVALUATED:,}, the limit for a formula")
    name, n = next(iter(parameter.items()), ("n", 0))
    drift, start = Drift(name, form(n), form(known.period)), form(known.preperiod)
    if drift.of(formula.condition) == ZERO:
        return None
    from nimatlas.prove.presburger import changes, first_change  # isl, which a plain residue does not need

    require_values(formula, drift)
    with bounded_work():
        if changes(formula, drift, start, abstract=True).is_empty():
            return None
        return first_change(formula, drift, start)


def least_wrong_value(
    formula: Formula, parameter: dict[str, int], values: NDArray[Any], known: Periodicity, saltus: int = 0
) -> int | None:
    """As `least_mistake_in_set`, for nim-values that gain `saltus` in each period."""
    if (x := first_disagreement(formula, parameter, values[: min(sum(known), MOST_EVALUATED)])) is not None:
        return x
    if sum(known) > min(len(values), MOST_EVALUATED):
        raise Undecided(f"the first period ends past heap {MOST_EVALUATED:,}, the limit for a formula")
    value = formula.at(parameter).number
    if Drift("n", form(0), form(known.period)).of(value) == form(saltus):
        return None
    import islpy as isl

    from nimatlas.algebra.presburger import point_of, points_of

    later = substitute(value, {"x": Operation("+", (Variable("x"), Constant(known.period)))})
    broken = Comparison(("!=",), (Operation("-", (later, value)), Constant(saltus)))
    with bounded_work():
        heaps = points_of(Formula.of(broken), isl.Set(f"{{ [x] : x >= {known.preperiod} }}"), "x")
        return None if heaps.is_empty() else point_of(heaps.lexmin())[0] + known.period


def require_values(formula: Formula, drift: Drift) -> None:
    if not drift.has_a_value(formula.tree):
        raise Undecided("the formula is not linear, or may have no value somewhere")
