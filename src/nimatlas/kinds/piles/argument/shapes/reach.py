"""The proof for one heap from which a player may take any number up to a limit, which depends on the heap.

Each P-position is the first heap that is out of reach of the one before. The winning move is to the largest
P-position below the heap, for which there may be no formula.

>>> from nimatlas.kinds.piles.rules.text import read_rules
>>> _first(_successors(read_rules("a -> a-k if 2*k <= a")))[:6]
[0, 1, 3, 7, 15, 31]
"""

from contextlib import suppress

import islpy as isl

from nimatlas.algebra.formulas.tree import Variable
from nimatlas.algebra.presburger import point_of
from nimatlas.algebra.verdict import NotProved, bounded_work
from nimatlas.claims.arguments import Argument, Board, Section
from nimatlas.claims.prose import say
from nimatlas.kinds.piles.argument.parts import outcomes
from nimatlas.kinds.piles.argument.parts.examples import played
from nimatlas.kinds.piles.argument.parts.setting import moves_said, para, shown, unused
from nimatlas.kinds.piles.argument.tables.targets import pieces
from nimatlas.kinds.piles.argument.tables.tidying import tidy
from nimatlas.kinds.piles.prove.strategy.conditions import number_of
from nimatlas.kinds.piles.rules.game import PileGame, Position
from nimatlas.kinds.piles.rules.moves import moves_of, single

_LISTED, _START = 8, 20  # P-positions; and the heap from which an example is sought


def _successors(game: PileGame) -> isl.Map | None:
    """From a heap to the least larger one that has no move to it. None unless the moves have that form."""
    moves, lower = moves_of(game).relation, isl.Map("{ [x] -> [y] : 0 <= y < x }")
    if not moves <= lower or not (moves.apply_range(lower.reverse()) & lower) <= moves:
        return None
    return (lower - moves).reverse().lexmin()


def _first(successors: isl.Map) -> list[int]:
    heaps = [0]
    while len(heaps) < _LISTED and not (later := single(heaps[-1:]).apply(successors)).is_empty():
        heaps += point_of(later)
    return heaps


def within_reach(game: PileGame, frame: outcomes.Frame, losing: str | None) -> Argument | None:
    if game.piles != 1 or game.where or frame.misere:
        return None
    with suppress(NotProved), bounded_work():
        if (successors := _successors(game)) is not None:
            return _argument(game, frame, losing, successors)
    return None


def _argument(game: PileGame, frame: outcomes.Frame, losing: str | None, successors: isl.Map) -> Argument:
    [s], first, missing = unused(game, "s"), _first(successors), list[str]()
    forms = pieces(successors.lexmin_pw_multi_aff().coalesce())
    is_plain = len(forms) == 1 and successors.domain().is_equal(moves_of(game).legal)
    claim = para(
        "So whoever may take some number may also take any smaller one. Let $S$ hold 0 and, with each of its "
        "heaps ${s}$, the least larger heap that has no move to ${s}${}. It starts {}. {}",
        say(", which is {}", shown(tidy(number_of(forms[0].get_at(0), [Variable(s)])))) if is_plain else "",
        ", ".join(map(str, first)),
        outcomes.plan(misere=False),
        s=s,
    )
    strategy = para(
        "From a heap outside $S$, move to the largest smaller heap ${s}$ of $S$. That is allowed: no heap "
        "from there up to this one is in $S$, so each has a move to ${s}$.",
        s=s,
    )
    apart = para(
        "A heap of $S$ has no move to the one before it. So it has none to an earlier one, for which it "
        "would have to take more."
    )
    sections = [
        Section(heading=outcomes.CLAIM, blocks=(*moves_said(game, game.rules), claim)),
        Section(heading=outcomes.STRATEGY, blocks=(strategy,)),
        Section(heading=outcomes.APART, blocks=(apart,)),
        frame.ending,
        *outcomes.asked_about(frame, None, say("$S$"), missing),
    ]

    def answer(piles: Position) -> tuple[str, Position]:
        return "", (max(heap for heap in first if heap < piles[0]),)

    heaps = (heap for heap in range(min(_START, first[-1]), 0, -1) if heap not in first)
    start = next(({game.variables: heap} for heap in heaps), None)
    sections += [played(game, start, answer, False)] if start else []
    board = Board(letters=start, losing=losing) if start and losing else None
    return outcomes.finished(sections, missing, None, board)
