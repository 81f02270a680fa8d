"""Decide "heap x is P exactly when FORMULA", once the outcomes are known to be periodic.

Let the outcomes repeat every p heaps from heap q. The formula is right for all x if and only if

1. it is right for x < q + p, and
2. it has the same truth at x + p as at x, for all x >= q.

If 1 holds, the least x + p at which 2 fails is the least counterexample, however large it is.
For 2, the parts of the formula that visibly repeat are first made unknowns. That can only add
suspects, so none left means a proof. A suspect is then tried exactly, with n a plain number.
"""

import ast
from functools import reduce
from typing import NamedTuple

import islpy as isl
import numpy as np
from numpy.typing import NDArray

from nimatlas.algebra.affine import EVERY_T, ZERO, Form, add, form, is_constant, value
from nimatlas.algebra.formula import Formula
from nimatlas.algebra.words import Stretch, expand, size, tail
from nimatlas.claims.family_words import ClassWord
from nimatlas.claims.terms import Periodicity
from nimatlas.prove.drift import Drift, as_division, exact_quotient
from nimatlas.prove.presburger import Translator, bounded_work, least_point
from nimatlas.prove.scenes import isl_form, isl_holds, isl_points, lay_out
from nimatlas.prove.verdict import Undecided

THEOREM = (
    "Proved: the formula is right up to the end of the first period, "
    "and Presburger arithmetic shows that it repeats from there."
)
MOST_EVALUATED = 2**22  # heaps
_BLOCK = 2**16
_MOST_SUSPECTS = 30
_LARGEST_MULTIPLE = 12  # of the period, tried as a common period of the game and the formula


class Mistake(NamedTuple):
    n: int
    x: int


def first_disagreement(formula: Formula, parameter: dict[str, int], losing: NDArray[np.bool_]) -> int | None:
    """The least heap of a table at which the formula is wrong."""
    for start in range(0, len(losing), _BLOCK):
        truth = losing[start : start + _BLOCK]
        wrong = np.flatnonzero(formula.holds(x=np.arange(start, start + len(truth)), **parameter) != truth)
        if len(wrong):
            return start + int(wrong[0])
    return None


def least_mistake_in_set(
    formula: Formula, parameter: dict[str, int], losing: NDArray[np.bool_], known: Periodicity
) -> int | None:
    """The least counterexample in one game, or None if there is none. `losing` has q + p heaps."""
    if (x := first_disagreement(formula, parameter, losing[:MOST_EVALUATED])) is not None:
        return x
    if len(losing) > MOST_EVALUATED:
        raise Undecided(f"the first period ends past heap {MOST_EVALUATED:,}, the limit for a formula")
    letter, n = next(iter(parameter.items()), ("n", 0))
    drift, start = Drift(letter, form(n), form(known.period)), form(known.preperiod)
    if drift.of(formula.tree) == ZERO:
        return None
    with bounded_work():
        if _changes(formula, drift, start, abstract=True).is_empty():
            return None
        return _first_change(formula, drift, start)


def least_mistake_in_class(formula: Formula, letter: str, word: ClassWord, lead: Form) -> Mistake | None:
    """The least counterexample (least n, then least x) on a checked word's class, or None.

    `lead` heaps, all N, come before the word: none in normal play, and min(S) in misère play.
    """
    if word.has_loops:
        raise Undecided("the outcomes are a word with loops, where no procedure here decides a formula")
    prefix, cycle = (Stretch("1", lead), *tail(word.prefix)), tail(word.cycle)
    n, start = form(word.first, word.step), size(prefix)
    drift = _common_period(formula, Drift(letter, n, size(cycle)))
    copies = exact_quotient(drift.period, size(cycle))
    assert copies is not None
    cycles = (Stretch(expand(cycle, 0), copies),) if is_constant(size(cycle)) else cycle * copies[0]
    with bounded_work():
        held = [isl_points(EVERY_T, isl_holds(stretch, "0")) for stretch in lay_out(prefix + cycles, ZERO)]
        truth = reduce(isl.Set.union, held)
        first_period = isl_points(EVERY_T, f"0 <= x < {isl_form(add(start, drift.period))}")
        early = least_point(_differences(truth, Translator(drift).holds(formula.tree, first_period)))
        suspects = _changes(formula, drift, start, abstract=True)
        for _ in range(_MOST_SUSPECTS):
            suspect = least_point(suspects)
            if suspect is None or (early and early[0] <= suspect[0]):
                return early and Mistake(value(n, (early[0], 0, 0)), early[1])
            n_there, period, start_there = (
                form(value(f, (suspect[0], 0, 0))) for f in (n, drift.period, start)
            )
            if (x := _first_change(formula, Drift(letter, n_there, period), start_there)) is not None:
                return Mistake(n_there[0], x)
            suspects = suspects.intersect(isl_points(EVERY_T, f"t > {suspect[0]}"))
    raise Undecided("the formula was not shown to repeat with the period")


def _common_period(formula: Formula, drift: Drift) -> Drift:
    """The multiple of the game's period with which the most divisions in the formula go."""
    divisions = [
        (node, found)
        for node in ast.walk(formula.tree)
        if isinstance(node, ast.expr) and (found := as_division(node))
    ]
    bases = dict.fromkeys([drift.period, *filter(None, (drift.divisor(found[1]) for _, found in divisions))])
    best, fewest = drift, len(divisions) + 1
    for times in range(1, _LARGEST_MULTIPLE + 1):
        for base in bases:
            tried = Drift(drift.letter, drift.n, add(ZERO, base, times))
            if exact_quotient(tried.period, drift.period):
                misfits = sum(tried.of(node) is None for node, _ in divisions)
                if misfits < fewest:
                    best, fewest = tried, misfits
        if not fewest or _repeats_after_guard(formula, best):
            break
    return best


def _repeats_after_guard(formula: Formula, drift: Drift) -> bool:
    return isinstance(formula.tree, ast.IfExp) and drift.of(formula.tree.orelse) == ZERO


def _changes(formula: Formula, drift: Drift, start: Form, abstract: bool) -> isl.Set:
    """The points with x >= start where the formula's truth differs from that at x + period."""
    later = isl_points(EVERY_T, f"x >= {isl_form(start)}" + (" and t = 0" if is_constant(drift.n) else ""))
    here = Translator(drift, abstract).holds(formula.tree, later)
    back = isl.Map(f"{{ [t, i, j, y] -> [t, i, j, x] : x = y - {isl_form(drift.period)} }}")
    return _differences(here, here.apply(back).intersect(later))


def _first_change(formula: Formula, drift: Drift, start: Form) -> int | None:
    """For one n: the least heap whose truth differs from that a period before."""
    change = least_point(_changes(formula, drift, start, abstract=False))
    return None if change is None else change[1] + drift.period[0]


def _differences(one: isl.Set, other: isl.Set) -> isl.Set:
    return one.subtract(other).union(other.subtract(one))
