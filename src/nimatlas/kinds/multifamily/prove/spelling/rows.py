"""Rows with a phase as a word: a product over as many rows as the modulus, after which the phase is back."""

from collections.abc import Sequence
from itertools import pairwise

import islpy as isl

from nimatlas.algebra.multivariate import RING, of_row
from nimatlas.algebra.printing import words
from nimatlas.algebra.rows import Row, added
from nimatlas.kinds.multifamily.claims.certificate import Power, RegionPhases
from nimatlas.kinds.multifamily.prove.members import Members
from nimatlas.kinds.multifamily.prove.mixed_radix import MixedRadix
from nimatlas.kinds.multifamily.prove.spelling.sequences import Counts
from nimatlas.kinds.multifamily.rules import MultiFamily


def rows_word(
    family: MultiFamily, members: Members, entry: RegionPhases, points: isl.Set, letters: str
) -> tuple[words.Word, words.Word]:
    """The prefix and a cycle, for some of the members of an accepted entry."""
    counts, size = Counts(family, members, points), members.system.size
    radix = MixedRadix(size + 1, [[entry.unit]] if entry.unit else [])
    phase, row = counts.index(size + 1), counts.index(size)
    variables = [*RING.gens[:size], RING.gens[size + 1]]

    def spelled(word: Sequence[Power]) -> words.Word:
        return [
            words.Power(
                letters[base] if isinstance(base, int) else spelled(base),
                counts.count(radix.value(exponent, variables)),
            )
            for base, exponent in word
        ]

    def least(start: Row, over: int) -> str:
        text = counts.formula(of_row(added(start, (over - 1,))))
        return text if over == 1 else f"({text})//{over}"

    turned = counts.formula(of_row(entry.first) + RING.gens[size] * of_row(entry.step))
    value = f"{_bracketed(turned)}%{_bracketed(counts.formula(of_row(entry.modulus)))}"
    cuts = [least(each.start, each.over) for each in entry.rows[1:]]
    tests = [f"{low}<={phase}<{high}" for low, high in pairwise(cuts)]
    tests = [f"{phase}<{cuts[0]}", *tests, f"{phase}>={cuts[-1]}"] if cuts else ["True"]
    each = zip(entry.rows, tests, strict=True)
    body = [words.Phased(spelled(one.word), phase, value, test) for one, test in each]
    return spelled(entry.prefix), [words.Product(body, row, counts.count(of_row(entry.modulus)))]


def _bracketed(formula: str) -> str:
    return formula if formula.isalpha() else f"({formula})"
