"""A worked example for a sum: three small piles, their values in binary, and the table's move."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, reduce
from itertools import count
from operator import xor

from nimatlas.algebra.formulas.formula import Formula
from nimatlas.algebra.verdict import NotProved, bounded_work
from nimatlas.claims.arguments import Section
from nimatlas.claims.prose import Prose, say
from nimatlas.errors import InputError
from nimatlas.kinds.anypiles.claims.certificate import SumCertificate
from nimatlas.kinds.anypiles.rules.game import Game
from nimatlas.kinds.piles.argument.parts.examples import digit_table, with_values
from nimatlas.kinds.piles.argument.parts.setting import listed, para
from nimatlas.kinds.piles.rules.game import PileGame
from nimatlas.kinds.piles.rules.members import first_values, member
from nimatlas.kinds.piles.rules.queries import queries_of
from nimatlas.kinds.piles.rules.splits import splits_of
from nimatlas.kinds.subtraction.rules import Subtraction

Piles = tuple[int, ...]
_STARTS = ((6, 11, 3), (5, 9, 2), (7, 4, 1), (8, 13, 2), (10, 12, 15), (1, 1, 2), (21, 30, 17))


def options_of(one: Game) -> Callable[[int], Sequence[Piles]]:
    if isinstance(one, Subtraction):
        return lambda pile: [(pile - move,) for move in one.moves if move <= pile]
    if not isinstance(one, PileGame):
        return lambda pile: [tuple(left) for left in one.options(pile)]
    return splits_of(one).options if one.splits else lambda pile: queries_of(one).options((pile,))


def example(
    one: Game, claim: SumCertificate, is_nim: bool
) -> tuple[list[Section], tuple[dict[str, int], Piles] | None]:
    """Its section, if some small position is won, with the parameters and the piles."""
    with suppress(NotProved, InputError, RecursionError), bounded_work():
        members = first_values(one, 3)[-1] if isinstance(one, PileGame) and one.parameters else {}
        played = member(one, members) if isinstance(one, PileGame) and members else one
        options = cache(options_of(played))

        def is_legal(pile: int) -> bool:
            where = played.where if isinstance(played, PileGame) else None
            return not where or bool(where(**dict.fromkeys(where.tree.variables, pile)))

        @cache
        def value(*piles: int) -> int:
            if len(piles) != 1:
                return reduce(xor, map(value, piles), 0)
            seen = {value(*left) for left in options(piles[0])}
            return next(number for number in count() if number not in seen)

        def is_firm(pile: int) -> bool:
            return (
                bool(Formula.parse(claim.firm, ["x", *members])(x=pile, **members))
                if claim.firm
                else value(pile) > 1
            )

        def is_lost(piles: Piles) -> bool:
            return value(*piles) == (claim.convention == "misere" and not any(map(is_firm, piles)))

        for piles in _STARTS:
            if not all(map(is_legal, piles)) or is_lost(piles):
                continue
            for k, pile in enumerate(piles):
                for left in (left for left in options(pile) if value(*left) < value(pile)):
                    if is_lost(after := (*piles[:k], *left, *piles[k + 1 :])):
                        names = (Prose(str(x)) if is_nim else say("$G({}) = {}$", x, value(x)) for x in piles)
                        digits = digit_table(list(zip(names, map(value, piles), strict=True)), "nim-sum")
                        start = para(
                            "{}ake piles of {}.", with_values(members, "T", "t"), listed(map(str, piles))
                        )
                        worth = "" if is_nim else f", of value {value(*left)}"
                        move = para(
                            "The nim-sum is {}. Move from {} to {}{}. That leaves the nim-sum {}, and a "
                            "P-position.",
                            value(*piles),
                            pile,
                            listed(map(str, left or [0])),
                            worth,
                            value(*after),
                        )
                        return [Section(heading="Example", blocks=(start, digits, move))], (members, piles)
    return [], None
