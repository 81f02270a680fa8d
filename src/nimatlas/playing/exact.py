"""Solve a position by listing everything that can follow it. That needs no theory of sums.

A node is the parts of a position in sorted order, so positions that differ only in order are one.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING

import numpy as np

from nimatlas.analysis.player import Move, PerfectPlayer, State, Verdict, by_distance
from nimatlas.claims.terms import Convention, Outcome, play_name
from nimatlas.errors import InputError, TooLarge
from nimatlas.playing.positions import Position
from nimatlas.solvers import graphs

if TYPE_CHECKING:
    from nimatlas.claims.pictures import GraphPicture

MOST_POSITIONS = 100_000
MOVES_A_POSITION = 20  # the limit on moves, as a multiple of that on positions
_PARTS_A_MOVE = 8  # a move counts once more for every so many parts of its position

Node = tuple[int, ...]  # each part as a number


class _Parts:
    """The parts met so far, numbered, with their moves."""

    def __init__(self, most: int) -> None:
        self.parts: list[tuple[PerfectPlayer, State]] = []
        self._numbers: dict[tuple[PerfectPlayer, State], int] = {}
        self._options: dict[int, list[Node]] = {}
        self._most = most

    def numbers(self, player: PerfectPlayer, states: tuple[State, ...]) -> Node:
        found = []
        for state in states:
            found.append(number := self._numbers.setdefault((player, state), len(self.parts)))
            if number == len(self.parts):
                self.parts.append((player, state))
        return tuple(found)

    def node(self, position: Position) -> Node:
        return tuple(sorted(n for game in position.summands for n in self.numbers(game.player, game.parts)))

    def options(self, node: Node) -> Iterator[Node]:
        for place, part in enumerate(node):
            if part not in self._options:
                player, state = self.parts[part]
                options = islice(player.options(state), self._most + 1)
                self._options[part] = [self.numbers(player, option) for option in options]
            if not place or part != node[place - 1]:
                rest = node[:place] + node[place + 1 :]
                yield from (tuple(sorted(rest + after)) for after in self._options[part])


@dataclass(frozen=True)
class PositionSearch:
    position: Position
    parts: _Parts
    numbers: dict[Node, int]
    edges: list[list[int]]  # the sources, and the targets
    solved: graphs.Solved

    @classmethod
    def of(cls, position: Position, misere: bool, most: int = MOST_POSITIONS) -> "PositionSearch":
        parts = _Parts(most)
        nodes = [parts.node(position)]
        numbers, sources, targets = {nodes[0]: 0}, list[int](), list[int]()
        ends: dict[int, Outcome] = {}
        most_moves = MOVES_A_POSITION * max(most, 1000)
        for number, node in enumerate(nodes):
            position.progress("moves searched", len(targets), most_moves)
            reached: dict[int, None] = {}
            room = most_moves // (1 + len(node) // _PARTS_A_MOVE) - len(targets)
            for option in parts.options(node):
                reached[target := numbers.setdefault(option, len(nodes))] = None
                if target == len(nodes):
                    nodes.append(option)
                if len(nodes) > most or len(reached) > room:
                    raise TooLarge(
                        "This position needs an exact search, and more can follow it than the limit of "
                        f"{most:,} positions or {room + len(targets):,} moves: take a smaller one."
                    )
            sources += [number] * len(reached)
            targets += reached
            for player, state in map(parts.parts.__getitem__, node):
                if (ending := player.ending(state, misere)) and len(node) > 1:
                    raise InputError(
                        f"A game with an end that is set as drawn or won, such as {player.write([state])}, "
                        "cannot be part of a sum: ask about that game alone."
                    )
                ends |= {number: ending} if ending else {}
        solved = graphs.solve(len(nodes), np.array(sources, int), np.array(targets, int), ends, misere)
        return cls(position, parts, numbers, [sources, targets], solved)

    def verdict(self) -> Verdict:
        """The verdict on the position, whose parts are numbered through the whole sum."""
        options: list[tuple[tuple[int, Move], int]] = [
            ((part, move), self.numbers[self.parts.node(self.position.step(which, place, move).after)])
            for part, (which, place, player, state) in enumerate(self.position.parts())
            for move in player.moves(state)
        ]
        why = f"Found by an exact search of the {len(self.numbers):,} positions that can follow."
        return by_distance(self.solved, 0, options, why)


def picture(position: Position, convention: Convention) -> "GraphPicture":
    from nimatlas.claims.pictures import MOST_NODES, GraphPicture

    try:
        search = PositionSearch.of(position, convention == "misere", MOST_NODES)
    except TooLarge:
        raise TooLarge(
            f"A game graph shows at most {MOST_NODES} positions, and more can follow this one."
        ) from None
    players = list(dict.fromkeys(summand.player for summand in position.summands))

    def label(node: Node) -> str:
        parts = [search.parts.parts[part] for part in node]
        groups = []
        for player in players:
            states = sorted((state for owner, state in parts if owner is player), reverse=True)
            groups.append([player.label(state) for state in states] or ["0"])
        drawn = any("\n" in text for texts in groups for text in texts)
        return ("\n+\n" if drawn else " + ").join(map(("\n+\n" if drawn else " ").join, groups))

    values = [None if value < 0 else value for value in search.solved.values.tolist()]
    edges = [list(edge) for edge in zip(*search.edges, strict=True)]
    title = f"{position} under {play_name(convention)}"
    return GraphPicture(title, list(map(label, search.numbers)), edges, search.solved.outcomes, values)
