"""The proof for a claim about how many piles are largest, where a move lowers a largest pile by any amount.

>>> evening_move((6, 11, 3)), evening_move((4, 4, 9)), evening_move((5, 5, 5))
((6, 6, 3), (4, 4, 0), (0, 5, 5))
"""

from nimatlas.algebra.formulas.tree import Condition
from nimatlas.claims.arguments import Argument, Board, Section, Table
from nimatlas.kinds.piles.argument.parts.examples import played
from nimatlas.kinds.piles.argument.parts.outcomes import APART, CLAIM, STRATEGY, Frame, finished, plan
from nimatlas.kinds.piles.argument.parts.setting import moves_said, para
from nimatlas.kinds.piles.argument.shapes.digits import has_moves
from nimatlas.kinds.piles.argument.tables.tidying import text_of
from nimatlas.kinds.piles.rules.game import PileGame, Position

_ROWS = (
    ("1", "three or more piles are largest", "empty one of them"),
    ("2", "the next size is that of an odd number of piles", "lower the largest pile to that size"),
    ("3", "otherwise", "empty the largest pile"),
)


def _row(piles: Position) -> int:
    *others, top = sorted(piles)
    return 1 if top in others else 2 if others and others.count(others[-1]) % 2 else 3


def evening_move(piles: Position) -> Position:
    place = piles.index(max(piles))
    return (*piles[:place], sorted(piles)[-2] if _row(piles) == 2 else 0, *piles[place + 1 :])


def largest_piles(game: PileGame, losing: Condition, frame: Frame) -> Argument | None:
    """The argument proves its own rule, so an accepted theorem's formula for the game is that rule."""
    places = range(game.piles)
    moves = (
        " and ".join(f"y{k} < x{k}" if k == top else f"y{k} = x{k} <= x{top}" for k in places)
        for top in places
    )
    if frame.misere or not has_moves(game, *moves):
        return None
    claim = para(
        "So a move lowers a largest pile by any amount. Let $S$ be the set of positions in which all piles "
        "are empty, or an even number of them are largest. {}",
        plan(misere=False),
    )
    strategy = (
        para(
            "Outside $S$, an odd number of piles are largest, and they are not empty. Use the first row "
            "that applies."
        ),
        Table(header=("row", "if", "move"), rows=_ROWS),
        para(
            "Row 1 leaves an even number of largest piles. In rows 2 and 3 just one pile is largest, so "
            "after the move the next size is the largest. Row 2 adds a pile to the odd number of that size. "
            "Row 3 leaves their number even, or leaves all piles empty."
        ),
    )
    apart = para(
        "From $S$, a move lowers one of an even number of largest piles. The others are still largest and "
        "not empty, and their number is odd."
    )
    start = dict(zip(game.variables, (9, 6, 6, 2, 4, 1, 3, 5, 2, 1, 3, 4), strict=False))
    sections = [
        Section(heading=CLAIM, blocks=(*moves_said(game, game.rules), claim)),
        Section(heading=STRATEGY, blocks=strategy),
        Section(heading=APART, blocks=(apart,)),
        frame.ending,
        played(game, start, lambda piles: (str(_row(piles)), evening_move(piles)), False),
    ]
    return finished(sections, [], None, Board(letters=start, losing=text_of(losing)))
