"""Misère play of a sum of tame heaps, of any number and size, by Bouton's rule.

Each heap is firm or fickle. The sum is P when its nim-sum is 0 and some heap is firm, or 1 and none is.
`kinds.anypiles.prove.tameness` has the proof, in which the heaps need not all be of one game.
"""

from collections.abc import Iterator
from functools import reduce
from itertools import chain, islice
from math import prod
from operator import xor

from nimatlas.analysis.player import MOST_LISTED, Move, PerfectPlayer, State, Verdict
from nimatlas.errors import TooLarge
from nimatlas.playing.positions import Position
from nimatlas.registry.analyses import firmness_of

_KINDS = ("piles", "heap", "subtraction")
_SEARCHED = 2**14  # a sum with no more positions than this is left to a search, which also counts its moves
_SEARCHED_TOKENS = 30  # but heaps that split have more positions than that


def verdict(position: Position) -> Verdict | None:
    """None if the position is small, or some game of it is not proved to be tame."""
    parts = list(position.parts())
    if any(summand.game.kind not in _KINDS for summand in position.summands):
        return None
    heaps = [_heap(player, state) for *_, player, state in parts]
    if None in heaps or _is_small(position, [heap or 0 for heap in heaps]):
        return None
    games = {summand.player: summand.game for summand in position.summands}
    found = (
        (player, firmness_of(game, position.progress, position.theorems)) for player, game in games.items()
    )
    tests = {player: test for player, test in found if test}
    try:
        values = [player.value(state) for *_, player, state in parts] if len(tests) == len(games) else None
    except TooLarge:
        return None
    if values is None:
        return None

    def is_firm(player: PerfectPlayer, state: State, value: int | None = None) -> bool:
        return bool(tests[player](_heap(player, state), player.value(state) if value is None else value))

    firm = {part for part, (*_, player, state) in enumerate(parts) if is_firm(player, state, values[part])}
    total, cut = reduce(xor, values), []

    def winning(part: int) -> Iterator[tuple[int, Move]]:
        """Beside a firm heap, to the nim-sum 0. Otherwise to a firm option of that, or a fickle one of 1."""
        (*_, player, state), others = parts[part], total ^ values[part]
        if len(firm) > (part in firm):
            yield from ((part, move) for move in player.moves_to(state, others))
            return
        for value, stays_firm in ((others ^ 1, False), (others, True)):
            moves = list(islice(player.moves_to(state, value), MOST_LISTED + 1))
            cut.append(len(moves) > MOST_LISTED)
            yield from ((part, m) for m in moves if any(is_firm(player, left) for left in m.to) == stays_firm)

    is_p = total == (not firm)
    alone = list(winning(*firm)) if len(firm) == 1 and not is_p else []
    rest = (part for part in range(len(parts)) if not is_p and firm != {part})
    moves = chain(alone, chain.from_iterable(map(winning, rest)))
    return Verdict("P" if is_p else "N", moves, _why(len(firm), total), complete=not any(cut))


def _heap(player: PerfectPlayer, state: State) -> int | None:
    """Its size, if the part is one heap."""
    text = player.write([state])
    return int(text) if text.isdigit() else None


def _is_small(position: Position, heaps: list[int]) -> bool:
    if any(getattr(summand.game, "splits", False) for summand in position.summands):
        return sum(heaps) <= _SEARCHED_TOKENS
    return len(heaps) == 1 or (len(heaps) <= 8 and prod(heap + 1 for heap in heaps) <= _SEARCHED)


def _why(firm: int, total: int) -> str:
    count = {0: "no heap is", 1: "one heap is"}.get(firm, f"{firm:,} heaps are")
    return (
        "By Bouton's rule, which is proved for this game: a position is P when the nim-sum of its heaps' "
        "nim-values is 0 and some heap is firm, or 1 and none is.\n"
        f"A heap is firm unless it plays as Nim's 0 or 1 does. Here {count} firm, and the nim-sum is {total}."
    )
