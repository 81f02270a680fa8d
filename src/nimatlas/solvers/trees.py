"""How large a pile game is from a start, when the order of the piles does not matter.

>>> GameGraph(PileGame.nim(3)).size((3, 2, 1))
TreeSize(positions=14, tree_nodes=209)
"""

from typing import NamedTuple

from nimatlas.games.piles import PileGame, Position


class TreeSize(NamedTuple):
    positions: int  # distinct ones, the start and the end included
    tree_nodes: int  # of the unfolded tree, with one child for each distinct option


class GameGraph:
    """The positions met so far, numbered, so that many starts share the work."""

    def __init__(self, game: PileGame) -> None:
        self._game = game
        self._numbers: dict[Position, int] = {}
        self._children: list[tuple[int, ...]] = []
        self._nodes: list[int] = []

    def size(self, start: Position) -> TreeSize:
        root = self._number(tuple(sorted((0,) * (self._game.piles - len(start)) + start)))
        reached, newest = {root}, {root}
        while newest:
            newest = set().union(*(self._children[number] for number in newest)) - reached
            reached |= newest
        return TreeSize(len(reached), self._nodes[root])

    def _number(self, position: Position) -> int:
        if position not in self._numbers:
            options = {tuple(sorted(option)) for option in self._game.options(position)}
            children = tuple(map(self._number, sorted(options)))
            self._numbers[position] = len(self._children)
            self._children.append(children)
            self._nodes.append(1 + sum(self._nodes[child] for child in children))
        return self._numbers[position]
