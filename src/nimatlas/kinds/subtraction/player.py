"""Perfect play in one subtraction game. A state is a heap, of any size once the period is proved."""

from collections.abc import Callable, Iterator, Sequence
from typing import Protocol

from nimatlas.analysis.player import Move, PerfectPlayer, Verdict, sizes
from nimatlas.analysis.theorems import NO_THEOREMS, Theorems
from nimatlas.claims.terms import Outcome, Periodicity
from nimatlas.kinds.subtraction.analysis.symbols import Symbols
from nimatlas.kinds.subtraction.rules import Subtraction
from nimatlas.progress import Progress, silent


class Heaps(Protocol):
    """What play asks of `Symbols`."""

    def reaches(self, heap: int) -> bool: ...
    def why(self, heap: int) -> str: ...
    def __getitem__(self, heap: int) -> int: ...


class SubtractionPlayer(PerfectPlayer):
    def __init__(
        self,
        game: Subtraction,
        progress: Progress,
        source: Callable[..., Heaps] = Symbols,
        theorems: Theorems = NO_THEOREMS,
    ) -> None:
        self._game, self._progress, self._source, self._theorems = game, progress, source, theorems
        self._symbols: dict[tuple[int, bool], Heaps] = {}

    def read(self, text: str) -> list[int]:
        return sizes(text)

    def moves(self, state: int) -> Iterator[Move]:
        for left in self._game.options(state):
            yield Move(f"take {state - left} from the heap of {state}", f"{state - left} {state}", (left,))

    def options(self, state: int) -> Iterator[tuple[int]]:
        return ((left,) for left in self._game.options(state))

    def value(self, state: int) -> int:
        return self._sequence(len(self._game.moves), False)[state]

    def why(self, state: int) -> str:
        return self._sequence(len(self._game.moves), False).why(state)

    def verdict(self, parts: Sequence[int], misere: bool) -> Verdict | None:
        """A lone heap needs only outcomes: under misère play, or where its nim-value is out of reach."""
        if len(parts) > 1 or (not misere and self._has_value(parts[0])):
            return None
        symbols = self._sequence(1, misere)
        outcome: Outcome = "N" if symbols[parts[0]] else "P"
        winning = ((0, move) for move in self.moves(parts[0]) if not symbols[move.to[0]])
        unknown = "" if misere or self._given(1, False) else " No period of the nim-values was found."
        return Verdict(outcome, winning, f"Its outcome comes {symbols.why(parts[0])}.{unknown}")

    def _has_value(self, heap: int) -> bool:
        """Where only the outcomes' period is given, no long search is made for that of the nim-values."""
        cap = len(self._game.moves)
        values = self._sequence(cap, False)
        if isinstance(values, Symbols) and self._given(1, False) and not self._given(cap, False):
            return values.short is not None
        return values.reaches(heap)

    def _given(self, cap: int, misere: bool) -> Periodicity | None:
        claim = self._theorems.about(self._game, "subtraction", "misere" if misere else "normal")
        pattern = claim and (claim.outcome if cap == 1 else claim.values)
        return pattern.periodicity if pattern else None

    def _sequence(self, cap: int, misere: bool) -> Heaps:
        if (cap, misere) not in self._symbols:
            given = [period] if (period := self._given(cap, misere)) else []
            self._symbols[cap, misere] = self._source(self._game, cap, misere, self._progress, *given)
        return self._symbols[cap, misere]


def player(
    game: Subtraction, progress: Progress = silent, theorems: Theorems = NO_THEOREMS
) -> SubtractionPlayer:
    return SubtractionPlayer(game, progress, Symbols, theorems)
