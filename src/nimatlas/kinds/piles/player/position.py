"""Perfect play in a pile game: from a table if the position is small, and else from the game's theorem."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import reduce
from itertools import groupby
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from nimatlas.algebra.verdict import Undecided, bounded_work
from nimatlas.analysis.player import MOST_LISTED, Move, PerfectPlayer, Verdict, sizes
from nimatlas.analysis.theorems import NO_THEOREMS, Theorems, seeking
from nimatlas.claims.questions import Question
from nimatlas.errors import InputError, TooLarge
from nimatlas.kinds.piles.player.refusals import require_count, require_within, unproved
from nimatlas.kinds.piles.player.values import ProvedValues
from nimatlas.kinds.piles.rules.game import PileGame, Position
from nimatlas.kinds.piles.solvers.limits import MOST_PILES
from nimatlas.kinds.piles.solvers.nests import Integers
from nimatlas.kinds.piles.solvers.tables import Tables
from nimatlas.progress import Progress

if TYPE_CHECKING:
    from nimatlas.kinds.piles.claims.certificate import PileCertificate
    from nimatlas.kinds.piles.solvers.explored.tables import ExploredTables

_CELLS, _STEPS = 2**24, 2**31  # of a table that is made for one position
_VALUE_STEPS = 2**26  # for a nim-value that the answer does not need
_LARGEST_LISTED = 2**30  # pile, whose moves the kernel lists
_SORTED_AT_ONCE = 2**17  # options, at first


@dataclass(eq=False)
class PilePlayer(PerfectPlayer):
    """A state is the piles."""

    game: PileGame
    tables: "Tables | ExploredTables"
    progress: Progress
    proved: ProvedValues | None = None  # for the nim-values that no table reaches
    given: Theorems = NO_THEOREMS
    _far: set[Position] = field(default_factory=set)  # the states that took it
    _values: NDArray[np.int32] | None = None
    _is_p: dict[bool, NDArray[np.bool_]] = field(default_factory=dict)
    _sought: "dict[bool, PileCertificate | None]" = field(default_factory=dict)

    def read(self, text: str) -> list[Position]:
        state = tuple(sizes(text))
        require_count(self.game, len(state), False)
        if self.game.where and not self.tables.moves.is_legal(state):
            raise InputError(f"{self.write([state])} is illegal: positions must have {self.game.where.text}.")
        return [state]

    def write(self, parts: Sequence[Position]) -> str:
        return ",".join(map(str, parts[0]))

    def moves(self, state: Position) -> Iterator[Move]:
        return (self._move(state, option) for option in largest_first(self._options(state)))

    def options(self, state: Position) -> Iterator[tuple[Position]]:
        rows = self._options(state)
        few = len(rows) <= _SORTED_AT_ONCE
        return zip(dict.fromkeys(map(tuple, rows.tolist())) if few else largest_first(rows), strict=True)

    def can_move(self, state: Position) -> bool:
        return self.tables.moves.can_move(state)

    def value(self, state: Position) -> int:
        try:
            return self._theorem().value(state) if state in self._far else self._tabulated(state)
        except TooLarge as limit:
            return self._past(limit, state).value(state)

    def why(self, state: Position) -> str:
        return self._theorem().why if state in self._far else super().why(state)

    def moves_to(self, state: Position, value: int) -> Iterator[Move]:
        try:
            if state not in self._far:
                return self._tabulated_moves(state, value)
        except TooLarge as limit:
            self._past(limit, state)
        return (self._move(state, option) for option in self._theorem().options(state, value))

    def _theorem(self) -> ProvedValues:
        assert self.proved
        return self.proved

    def _past(self, limit: TooLarge, state: Position) -> ProvedValues:
        """The theorem for a state that is past the limit of a table."""
        if not self.proved:
            raise limit
        self.proved.require(limit, state)
        self._far.add(state)
        return self.proved

    def _tabulated(self, state: Position, steps: int = _STEPS) -> int:
        if self._values is None or not _holds(self._values, state):
            self._values = self.tables.nim_values(_box(state), steps, self.progress)
        return int(self._values[state])

    def _tabulated_moves(self, state: Position, value: int) -> Iterator[Move]:
        options, corner = self._covering(state)
        self._tabulated(corner)
        assert self._values is not None
        wanted = options[self._values[tuple(options.T)] == value]
        return (self._move(state, option) for option in largest_first(wanted))

    def verdict(self, parts: Sequence[Position], misere: bool) -> Verdict | None:
        if len(parts) > 1:
            return None
        try:
            return self._from_table(parts[0], misere)
        except TooLarge as limit:
            theorem = self.given.about(self.game, "piles", "misere" if misere else "normal")
            if not theorem and not misere and self.proved and self.proved.given:
                return None
            theorem = theorem or self._seek(misere, limit)
        require_within(self.game, theorem.within, parts[0])
        return self._from_theorem(parts[0], theorem)

    def _seek(self, misere: bool, limit: TooLarge) -> "PileCertificate":
        if self.game.piles > MOST_PILES:
            raise TooLarge(f"No rule is sought for more than {MOST_PILES} piles. {limit}") from None
        if misere not in self._sought:
            from nimatlas.kinds.piles.analysis.search import RuleSearch

            question = Question("misere" if misere else "normal", progress=seeking(self.progress))
            found = RuleSearch(self.game, question, proofs_only=True).basis
            self._sought[misere] = found.certificate if found else None
        if not (theorem := self._sought[misere]):
            raise unproved(self.game, limit, misere) from None
        return theorem

    def _options(self, state: Position) -> Integers:
        """A row for each option. One that several rules allow comes several times."""
        if max(state) > _LARGEST_LISTED:
            raise TooLarge(
                f"Playing or searching this game lists all moves, up to the limit of {_LARGEST_LISTED:,} "
                "in a pile: take smaller piles."
            )
        return self.tables.options(np.array([state]))[1]

    def _covering(self, state: Position) -> tuple[Integers, Position]:
        """The options, and the corner of a box that holds them and the state."""
        self.tables.hull(_box(state), _CELLS)
        options = self._options(state)
        return options, tuple(int(pile.max(initial=n)) for pile, n in zip(options.T, state, strict=True))

    def _from_table(self, state: Position, misere: bool) -> Verdict:
        (options, corner), value = self._covering(state), None
        if misere not in self._is_p or not _holds(self._is_p[misere], corner):
            self._is_p[misere] = self.tables.losing(_box(corner), misere, _CELLS, _STEPS, self.progress)
        is_p = self._is_p[misere]
        options = options[is_p[tuple(options.T)]]
        with suppress(TooLarge):
            value = None if misere else 0 if is_p[state] else self._tabulated(state, _VALUE_STEPS)
        winning = ((0, self._move(state, option)) for option in largest_first(options))
        move = "No" if is_p[state] else "A winning"
        why = f"From the table of all positions that can follow. {move} move leaves a P-position."
        return Verdict("P" if is_p[state] else "N", winning, why, value)

    def _from_theorem(self, state: Position, theorem: "PileCertificate") -> Verdict:
        from nimatlas.kinds.piles.player.theorems import p_options

        try:
            with bounded_work():
                options = p_options(self.game, theorem, state, MOST_LISTED + 1, self.progress)
        except Undecided as reason:
            raise TooLarge(f"This position is past what the game's theorem can be asked: {reason}.") from None
        move = "A winning" if options else "No"
        why = f"From the P-positions that `solve` proves for this game. {move} move leaves one."
        if options is None:
            return Verdict("P", (), why, None if theorem.convention == "misere" else 0)
        has_value = theorem.convention == "normal" and self.proved and self.proved.is_at_hand(state)
        value = self._theorem().value(state) if has_value else None
        return Verdict("N", [(0, self._move(state, option)) for option in options], why, value)

    def _move(self, state: Position, option: Position) -> Move:
        changed = [place for place, old in enumerate(state) if option[place] != old]
        piles = [place for place in changed if place not in self.tables.moves.records] or changed
        variables, changes = self.game.variables, []
        for place in piles:
            pile, taken = variables[place], state[place] - option[place]
            changes.append(f"take {taken} from {pile}" if taken > 0 else f"add {-taken} to {pile}")
        changes += [f"set {variables[place]} to {option[place]}" for place in changed if place not in piles]
        say = f"{' and '.join(changes)}, leaving {self.write([option])}"
        return Move(say, " ".join(map(str, option)), (option,))


def largest_first(rows: Integers) -> Iterator[Position]:
    """Each row once, by falling sum. There may be millions, of which few are wanted."""
    sums, count = reduce(np.add, rows.T), _SORTED_AT_ONCE
    while len(rows):
        first = sums >= (np.partition(sums, -count)[-count] if len(rows) > count else 0)
        batch = rows[first]
        for row, _ in groupby(batch[np.lexsort((*batch.T[::-1], sums[first]))[::-1]].tolist()):
            yield tuple(row)
        rows, sums, count = rows[~first], sums[~first], 2 * count


def _box(state: Position) -> tuple[int, ...]:
    return tuple(size + 1 for size in state)


def _holds(table: NDArray[np.generic], state: Position) -> bool:
    return all(map(int.__lt__, state, table.shape))
