"""The perfect player of a pile game. If the game is a sum of one-pile games, each pile is a part.

Each sort of player is imported where it is chosen, since a small position takes less time than that.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache, reduce
from typing import TYPE_CHECKING

import islpy as isl

from nimatlas.algebra.presburger import naturals
from nimatlas.algebra.verdict import NotProved, bounded_work
from nimatlas.analysis.player import Move, PerfectPlayer, Verdict, sizes
from nimatlas.analysis.theorems import NO_THEOREMS, Theorems
from nimatlas.errors import InputError, TooLarge, shortened
from nimatlas.kinds.piles.notation.parser import pile_game
from nimatlas.kinds.piles.player.refusals import require_count
from nimatlas.kinds.piles.rules.game import PileGame
from nimatlas.kinds.piles.rules.moves import Moves, moves_of, simple_enough
from nimatlas.kinds.piles.solvers.limits import MOST_PILES
from nimatlas.kinds.subtraction.rules import MOST_MOVES, Subtraction
from nimatlas.progress import Progress, silent
from nimatlas.rules.ruleset import Ruleset

if TYPE_CHECKING:
    from nimatlas.kinds.piles.player.position import PilePlayer


def placed(name: str, game: PileGame, state: str | None) -> tuple[str, PileGame, str | None]:
    """A file stays a file, and a name such as nim takes its number of piles from the state."""
    if game.resizable and state is not None:
        game = pile_game(str(game), min(len(sizes(state)), MOST_PILES))
    return name if name.lower().endswith(".game") else str(game), game, state


def player(game: PileGame, progress: Progress = silent, theorems: Theorems = NO_THEOREMS) -> PerfectPlayer:
    if game.splits:
        from nimatlas.kinds.piles.player.splitting import splitting_player

        return splitting_player(game, progress, theorems)
    if not game.linear:
        from nimatlas.kinds.piles.player.explored import ExploredPlayer

        return ExploredPlayer(game, progress)
    with simple_enough():
        if singles := _singles(moves_of(game)):
            return _SeparatePlayer(game, singles, progress, theorems)
        if game.where and not game.resizable and (one := _each_pile(game)):
            return _SeparatePlayer(game, [moves_of(one).relation] * game.piles, progress, theorems)
        from nimatlas.kinds.piles.player.position import PilePlayer
        from nimatlas.kinds.piles.player.values import ProvedValues
        from nimatlas.kinds.piles.solvers.tables import Tables

        return PilePlayer(game, Tables.of(game), progress, ProvedValues(game, progress, theorems), theorems)


def one_pile(game: PileGame) -> Ruleset | None:
    """Another game whose nim-values give this one's: what each pile plays, or the rules' octal code."""
    from nimatlas.kinds.piles.rules.codes import code_of

    if game.parameters or not game.linear:
        return None
    return code_of(game) if game.splits else _each_pile(game)


@lru_cache(maxsize=64)
def _each_pile(game: PileGame) -> PileGame | None:
    """The one game that every pile plays, if the game is such a sum."""
    from nimatlas.kinds.piles.prove.separation import require_copies
    from nimatlas.kinds.piles.rules.alone import alone

    with suppress(NotProved), bounded_work():
        require_copies(game, one := alone(game))
        return one if one.rules else None
    return None


def _singles(moves: Moves) -> list[isl.Map] | None:
    """The one-pile games of which the game is the sum, if it is one."""
    names = [f"v{k}" for k in range(moves.piles)]
    everywhere, singles, together = naturals(names), [], []
    if not moves.legal.is_equal(everywhere):
        return None
    for name in names:
        after = ", ".join("w" if other == name else other for other in names)
        only = isl.Map(f"{{ [{', '.join(names)}] -> [{after}] }}").intersect_domain(everywhere)
        pile = isl.Map(f"{{ [{', '.join(names)}] -> [{name}] }}")
        singles.append(moves.loose.intersect(only).apply_domain(pile).apply_range(pile).coalesce())
        together.append(singles[-1].apply_domain(pile.reverse()).apply_range(pile.reverse()).intersect(only))
    return singles if reduce(isl.Map.union, together).is_equal(moves.loose) else None


Pile = tuple[int, int]  # which one-pile game, and the size


class _SeparatePlayer(PerfectPlayer):
    def __init__(
        self, game: PileGame, singles: list[isl.Map], progress: Progress, theorems: Theorems
    ) -> None:
        self._game, self._progress, self._theorems = game, progress, theorems
        self._kinds = [next(k for k, other in enumerate(singles) if one.is_equal(other)) for one in singles]
        self._players = {
            kind: _one_pile(game, kind, singles[kind], progress, theorems) for kind in set(self._kinds)
        }
        self._whole: dict[int, PilePlayer | None] = {}

    def read(self, text: str) -> list[Pile]:
        found = sizes(text)
        require_count(self._game, len(found), len(self._players) == 1)
        if (where := self._game.where) and (one := _each_pile(self._game)) and one.where:
            for size in (size for size in found if not one.where(**{one.variables: size})):
                raise InputError(
                    f"A pile of {shortened(str(size))} is illegal: positions must have {where.text}."
                )
        return list(zip(self._kinds + [0] * len(found), found, strict=False))

    def write(self, parts: Sequence[Pile]) -> str:
        return ",".join(str(size) for _, size in parts)

    def label(self, state: Pile) -> str:
        return str(state[1]) if len(self._players) == 1 else f"{self._game.variables[state[0]]}={state[1]}"

    def moves(self, state: Pile) -> Iterator[Move]:
        return (self._move(state, *move.to) for move in self._players[state[0]].moves(state[1]))

    def options(self, state: Pile) -> Iterator[tuple[Pile]]:
        return (((state[0], left),) for (left,) in self._players[state[0]].options(state[1]))

    def can_move(self, state: Pile) -> bool:
        return self._players[state[0]].can_move(state[1])

    def value(self, state: Pile) -> int:
        return self._players[state[0]].value(state[1])

    def why(self, state: Pile) -> str:
        return self._players[state[0]].why(state[1])

    def moves_to(self, state: Pile, value: int) -> Iterator[Move]:
        return (self._move(state, *move.to) for move in self._players[state[0]].moves_to(state[1], value))

    def verdict(self, parts: Sequence[Pile], misere: bool) -> Verdict | None:
        """The piles are solved together under misère play, or if a nim-value is out of reach."""
        if not misere and not self._lacks_values(parts):
            return None
        if len(parts) not in self._whole:
            self._whole[len(parts)] = self._together(len(parts))
        if not (whole := self._whole[len(parts)]):
            return None
        verdict = whole.verdict([tuple(size for _, size in parts)], misere)
        assert verdict is not None
        winning = (
            (place, self._move(parts[place], left))
            for _, move in verdict.winning
            for place, left in enumerate(move.to[0])
            if left != parts[place][1]
        )
        return verdict._replace(winning=winning)

    def _lacks_values(self, parts: Sequence[Pile]) -> bool:
        """No theorem on nim-values is sought where one on outcomes is given."""
        if len(parts) == self._game.piles and self._theorems.about(self._game, "piles"):
            return any(isinstance(player, _TabulatedPile) for player in self._players.values())
        return not all(map(self._is_reached, parts))

    def _is_reached(self, state: Pile) -> bool:
        try:
            self.value(state)
        except TooLarge:
            return False
        return True

    def _together(self, count: int) -> "PilePlayer | None":
        """The game that is the sum of so many piles. Wythoff's game on two is no sum of that on one."""
        from nimatlas.kinds.piles.player.position import PilePlayer
        from nimatlas.kinds.piles.solvers.tables import Tables

        if count > MOST_PILES or (count != self._game.piles and not self._game.resizable):
            return None
        game = self._game if count == self._game.piles else pile_game(str(self._game), count)
        with simple_enough():
            is_given = game == self._game and any(one.game == game for one in self._theorems.accepted)
            if not (is_given or _singles(moves_of(game))):
                return None
            return PilePlayer(game, Tables.of(game), self._progress, given=self._theorems)

    def _move(self, state: Pile, left: int) -> Move:
        kind, size = state
        say = f"take {size - left} from" if left < size else f"add {left - size} to"
        if len(self._players) == 1:
            return Move(f"{say} the pile of {size}", f"{size - left} {size}", ((kind, left),))
        pile = self._game.variables[kind]
        return Move(f"{say} {pile} = {size}", f"{size - left} {size} {pile}", ((kind, left),))


def _one_pile(
    game: PileGame, pile: int, moves: isl.Map, progress: Progress, theorems: Theorems
) -> PerfectPlayer:
    """A player whose states are sizes. A subtraction game, or a pile of Nim, may be of any size."""
    if moves.is_equal(isl.Map("{ [a] -> [b] : 0 <= b < a }")):
        return _NimPile()
    from nimatlas.kinds.piles.player.position import PilePlayer
    from nimatlas.kinds.piles.player.values import ProvedValues
    from nimatlas.kinds.piles.rules.endings import ranking_for
    from nimatlas.kinds.piles.rules.queries import Queries
    from nimatlas.kinds.piles.solvers.tables import Tables, cells_of
    from nimatlas.kinds.subtraction.player import SubtractionPlayer

    amounts = moves.deltas().neg()
    if amounts.is_subset(isl.Set(f"{{ [k] : 1 <= k <= {MOST_MOVES} }}")) and not amounts.is_empty():
        taking = isl.Map("{ [[a] -> [b]] -> [a - b] : b >= 0 }").intersect_range(amounts).domain().unwrap()
        if taking.is_equal(moves):
            listed = cells_of(amounts, (MOST_MOVES + 1,)).nonzero()[0].tolist()
            return SubtractionPlayer(Subtraction(tuple(listed)), progress)
    proved = ProvedValues(game, progress, theorems, pile)
    if (one := _each_pile(game)) and (game.where or not proved.given):
        proved = ProvedValues(one, progress, theorems)
        return _TabulatedPile(PilePlayer(one, Tables.linear(one), progress, proved))
    single = Queries(naturals("a"), (moves,))
    return _TabulatedPile(PilePlayer(game, Tables(single, ranking_for(single)), progress, proved))


class _NimPile(PerfectPlayer):
    def read(self, text: str) -> list[int]:
        return sizes(text)

    def moves(self, state: int) -> Iterator[Move]:
        return (Move("", "", (left,)) for left in range(state - 1, -1, -1))

    def value(self, state: int) -> int:
        return state

    def why(self, state: int) -> str:
        return "from its size"

    def moves_to(self, state: int, value: int) -> Iterator[Move]:
        return iter([Move("", "", (value,))] if value < state else [])


class _TabulatedPile(PerfectPlayer):
    def __init__(self, inner: "PilePlayer") -> None:
        self._inner = inner

    def read(self, text: str) -> list[int]:
        return sizes(text)

    def moves(self, state: int) -> Iterator[Move]:
        return (move._replace(to=move.to[0]) for move in self._inner.moves((state,)))

    def can_move(self, state: int) -> bool:
        return self._inner.can_move((state,))

    def value(self, state: int) -> int:
        return self._inner.value((state,))

    def why(self, state: int) -> str:
        return self._inner.why((state,))

    def moves_to(self, state: int, value: int) -> Iterator[Move]:
        return (move._replace(to=move.to[0]) for move in self._inner.moves_to((state,), value))
