"""What perfect misère play of a sum needs to know of each game in it: which of its heaps are firm."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from nimatlas.algebra.formulas.formula import Formula
from nimatlas.algebra.verdict import NotProved, bounded_work
from nimatlas.analysis.theorems import Theorems, seeking
from nimatlas.claims.questions import Question
from nimatlas.errors import InputError
from nimatlas.kinds.anypiles.analysis import sums
from nimatlas.kinds.anypiles.claims.certificate import SumCertificate
from nimatlas.kinds.anypiles.prove.tameness import subtracts
from nimatlas.kinds.anypiles.rules.game import AnyPiles
from nimatlas.kinds.piles.rules.game import PileGame
from nimatlas.progress import Progress
from nimatlas.rules.ruleset import Ruleset

Firmness = Callable[[int, int], bool]  # of a heap, and its nim-value


def firmness(game: Ruleset, progress: Progress, theorems: Theorems) -> Firmness | None:
    """None unless the game is a sum of its heaps, and is proved to be tame."""
    if isinstance(game, PileGame):  # on its own piles, whatever its name means on more
        game = replace(game, name=None, fewest_piles=None)
    with suppress(InputError, NotProved):
        one, firm = sums.one_pile(played := AnyPiles.of(game)), None
        with bounded_work():
            is_plain = subtracts(one)
        if given := _tameness(one, theorems):
            firm = given.firm
        elif not is_plain:
            if (isinstance(one, PileGame) and not one.linear) or sums.is_wild(one):
                return None
            inner = sums.solve_one(one, Question(progress=seeking(progress)))
            if inner.status != "proved" or not inner.theorem:
                return None
            firm = sums.proved(played, inner.theorem, "misere", None).certificate.firm
        formula = Formula.parse(firm, "x") if firm else None
        return lambda heap, value: bool(formula(x=heap)) if formula else value > 1
    return None


def _tameness(one: Ruleset, theorems: Theorems) -> SumCertificate | None:
    """A theorem on misère sums of this game on one pile."""
    on_one = [theorem.certificate for theorem in theorems.accepted if theorem.game == one]
    claims = (t.certificate for t in theorems.accepted if isinstance(t.certificate, SumCertificate))
    return next(
        (claim for claim in claims if claim.convention == "misere" and claim.one_heap in on_one), None
    )
