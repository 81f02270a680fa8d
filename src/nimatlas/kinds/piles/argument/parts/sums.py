"""Bouton's argument, for a claim that is a nim-sum: the conditions of its rows, and why one of them holds.

>>> from nimatlas.kinds.piles.argument.tables.tidying import text_of
>>> [text_of(when) for when in bouton(read("a ^ b ^ c == 0"), "").whens]
['(b ^ c) < a', '(a ^ c) < b', '(a ^ b) < c']
"""

from typing import NamedTuple

from nimatlas.algebra.formulas import tree
from nimatlas.algebra.formulas.tree import Condition, Constant, Number, Operation, Variable
from nimatlas.claims.prose import Prose, say
from nimatlas.kinds.piles.argument.parts.setting import shown, told
from nimatlas.kinds.piles.argument.tables.tidying import chain, joined, junction, negated, read, tidy
from nimatlas.kinds.piles.prove.division.coordinates import compared
from nimatlas.kinds.piles.prove.strategy.logic import BINARY, operators


class Bouton(NamedTuple):
    terms: list[Number]
    whens: list[Condition]
    noun: str  # for a term
    reason: Prose  # that some row applies, if the rows have those conditions
    is_misere: bool = False  # then they leave out the positions at which every term is 0

    @property
    def lowered(self) -> list[Number]:
        """The term that each condition speaks of."""
        return self.terms * (1 + self.is_misere)


def bouton(target: Condition, further: str) -> Bouton | None:
    """For a nim-sum that is 0, or the value that is wanted, or 1 just when no term is above 1."""
    if not isinstance(target, tree.Comparison) or target.signs != ("==",):
        return None
    total, wanted = target.parts
    if isinstance(total, tree.Choice) or (further and total == Variable(further)):
        total, wanted = wanted, total
    if not further and not isinstance(wanted, tree.Choice) and "^" in operators(target):
        total, wanted = tidy(Operation("^", (total, wanted))), Constant(0)
    terms = [tidy(term) for term in chain(total, "^")]
    if len(terms) < 2 or operators(*terms) & BINARY:
        return None
    splits = [(term, terms[:k] + terms[k + 1 :]) for k, term in enumerate(terms)]
    noun, first = "term" if any(term.parts for term in terms) else "pile", terms[0]

    def lowering(term: Number, rest: list[Number]) -> Condition:
        return tidy(compared(joined("^", rest), "<", term))  # type: ignore[no-any-return]

    def small(rest: list[Number]) -> Condition:
        return tidy(compared(Operation("max", tuple(rest)), "<=", Constant(1)))  # type: ignore[no-any-return]

    new = shown(tidy(joined("^", terms[1:] + [Variable(further)] * bool(further))))
    above = say(
        "Then {} agrees with {} above that place and has a 0 there, so it is smaller.", new, shown(first)
    )
    if wanted == Constant(0):
        reason = say(
            "Some row applies. The nim-sum {} is not 0, so look at the place of its leading binary digit. "
            "An odd number of the {}s have a 1 there: say that {} has. {}",
            shown(total),
            noun,
            shown(first),
            above,
        )
        return Bouton(terms, [lowering(*split) for split in splits], noun, reason)
    if further and wanted == Variable(further):
        reason = say(
            "Some row applies. At the highest binary place where {} and ${}$ differ, the nim-sum has a 1, "
            "since it is the larger. So one of its {}s has a 1 there: say that {} has. {}",
            shown(total),
            further,
            noun,
            shown(first),
            above,
        )
        return Bouton(terms, [lowering(term, [*rest, wanted]) for term, rest in splits], noun, reason)
    if tidy(wanted) != tree.Choice((small(terms), read("1"), read("0"))):
        return None
    whens = [junction("and", [negated(small(rest)), lowering(term, rest)]) for term, rest in splits]
    whens += [junction("and", [small(rest), lowering(term, [*rest, read("1")])]) for term, rest in splits]
    reason = told(
        "Some row applies. If two or more {noun}s are above 1, the nim-sum is not 0, and some {noun} has a 1 "
        "in the place of its leading binary digit: say that {} has. {above} Another {noun} stays above 1, "
        "and the nim-sum becomes 0. If just one {noun} is above 1, it can become 0 or 1, and one of those "
        "leaves an odd number of 1s. If none is, the number of 1s is even: make one of them 0.",
        shown(first),
        noun=noun,
        above=above,
    )
    return Bouton(terms, whens, noun, reason, is_misere=True)
