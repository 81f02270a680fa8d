"""Decide "heap x is P exactly when FORMULA" on a residue class of n. `prove/losing` has the argument."""

from functools import reduce
from itertools import product
from math import lcm
from typing import NamedTuple

import islpy as isl

from nimatlas.algebra.affine import EVERY_T, ZERO, Form, T, add, form, is_constant, substitute, value
from nimatlas.algebra.formulas.formula import Formula
from nimatlas.algebra.formulas.tree import Branch, Constant, Node, Number, walk
from nimatlas.algebra.verdict import Undecided, bounded_work
from nimatlas.kinds.family.claims.certificate import ClassProof
from nimatlas.kinds.family.claims.powers import Power, expand, put, size, tail
from nimatlas.kinds.family.claims.words import ClassWord
from nimatlas.kinds.family.prove.words.contexts import isl_holds, lay_out
from nimatlas.prove.drift import Drift, as_division, exact_quotient
from nimatlas.prove.losing import require_values
from nimatlas.prove.presburger import (
    Translator,
    changes,
    differences,
    first_change,
    isl_form,
    isl_points,
    least_point,
)

_MOST_SUSPECTS = 30
_MOST_CYCLES = 50  # in the period that is used
_LARGEST_MULTIPLE = 12  # of the period, tried as a common period of the game and the formula


class Mistake(NamedTuple):
    n: int
    x: int


def mistakes_in_class(
    formula: Formula, parameter: str, word: ClassProof, lead: Form
) -> list[Mistake | Undecided]:
    """Nothing if the formula is right on a checked word's class, and else its least counterexample.

    If it cannot be decided, the reason comes too, and a counterexample need not be the least.
    `lead` heaps, all N, come before the word: none in normal play, and min(S) in misère play.
    """
    if not isinstance(word, ClassWord) or word.has_loops:
        return [Undecided("the family's preperiod or period is not linear in its parameter")]
    whole = (Power("1", lead), *tail(word.prefix)), tail(word.cycle), form(word.first, word.step)
    found = _mistakes(formula, parameter, *whole)
    moduli = [divisor for part, divisor in _divisions(formula) if "x" not in part.variables]
    split = lcm(*(d.value for d in moduli if isinstance(d, Constant)))
    if not (1 < split <= _LARGEST_MULTIPLE and any(isinstance(item, Undecided) for item in found)):
        return found
    found = []
    for line in (form(residue, split) for residue in range(split)):  # the formula may tell these apart
        prefix, cycle = (tail(put(part, T, line)) for part in whole[:2])
        found += _mistakes(formula, parameter, prefix, cycle, substitute(whole[2], T, line))
    return found


def _mistakes(
    formula: Formula, parameter: str, prefix: tuple[Power, ...], cycle: tuple[Power, ...], n: Form
) -> list[Mistake | Undecided]:
    start, drift = size(prefix), _common_period(formula, Drift(parameter, n, size(cycle)))
    copies = exact_quotient(drift.period, size(cycle))
    assert copies is not None
    cycles = (Power(expand(cycle, 0), copies),) if is_constant(size(cycle)) else cycle * copies[0]
    early: list[Mistake | Undecided] = []
    try:
        require_values(formula, drift)
        with bounded_work():
            held = [isl_points(EVERY_T, isl_holds(power, "0")) for power in lay_out(prefix + cycles, ZERO)]
            first_period = isl_points(EVERY_T, f"0 <= x < {isl_form(add(start, drift.period))}")
            claimed = Translator(drift).holds(formula.condition, first_period)
            suspects = isl_points(EVERY_T, "true")
            if wrong := least_point(differences(reduce(isl.Set.union, held), claimed)):
                early = [Mistake(n[0] + n[1] * wrong[0], wrong[1])]
                suspects = isl_points(EVERY_T, f"t < {wrong[0]}")
            suspects = suspects.intersect(changes(formula, drift, start, abstract=True))
            for _ in range(_MOST_SUSPECTS):
                if not (suspect := least_point(suspects)):
                    return early
                here, period, since = (form(value(f, (suspect[0], 0, 0))) for f in (n, drift.period, start))
                if (x := first_change(formula, Drift(parameter, here, period), since)) is not None:
                    return [Mistake(here[0], x)]
                suspects = suspects.intersect(isl_points(EVERY_T, f"t > {suspect[0]}"))
        raise Undecided("the formula was not shown to repeat with the period")
    except Undecided as reason:
        return [*early, reason]


def _divisions(formula: Formula) -> list[tuple[Node, Number]]:
    """Each part that divides, with its divisor."""
    return [(part, division[1]) for part in walk(formula.tree) if (division := as_division(part))]


def _common_period(formula: Formula, drift: Drift) -> Drift:
    """A multiple of the game's period that suits the formula. The choice has no bearing on the proof."""
    divisions = _divisions(formula)
    bases = dict.fromkeys([drift.period, *filter(None, (drift.divisor(divisor) for _, divisor in divisions))])
    match formula.condition:
        case Branch((test, _, beyond)) if "x" in test.variables and drift.of(beyond) == ZERO:
            return drift  # a prefix, and then something that repeats
    best, fewest = drift, len(divisions) + 1
    for times, base in product(range(1, _LARGEST_MULTIPLE + 1), bases):
        tried = Drift(drift.parameter, drift.n, add(ZERO, base, times))
        copies = exact_quotient(tried.period, drift.period)
        if copies and (is_constant(drift.period) or copies[0] <= _MOST_CYCLES):
            if (misfits := sum(tried.of(part) is None for part, _ in divisions)) < fewest:
                best, fewest = tried, misfits
            if not fewest:
                break
    return best
