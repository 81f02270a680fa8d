"""Ask a pile game's proved nim-values about one position, of any size. `theorems` runs the automata."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING

from nimatlas.algebra.formulas.formula import Formula
from nimatlas.algebra.verdict import Undecided, bounded_work
from nimatlas.analysis.player import MOST_LISTED
from nimatlas.analysis.theorems import Theorems, seeking
from nimatlas.claims.questions import Question
from nimatlas.errors import TooLarge
from nimatlas.kinds.piles.player.refusals import require_within, unproved
from nimatlas.kinds.piles.rules.game import PileGame, Position
from nimatlas.kinds.piles.rules.queries import queries_of
from nimatlas.kinds.piles.solvers.limits import MOST_PILES
from nimatlas.progress import Progress

if TYPE_CHECKING:
    from nimatlas.kinds.piles.analysis.values.search import ValueSearch
    from nimatlas.kinds.piles.claims.values import ValueCertificate

_MOST_GAINED = 64  # binary digits, by a pile in one move of a game that could be tabulated


@dataclass
class ProvedValues:
    """With a `pile`, a state is that pile alone, in a game that is the sum of its piles."""

    game: PileGame
    progress: Progress
    theorems: Theorems
    pile: int | None = None

    @cached_property
    def given(self) -> "ValueCertificate | None":
        found: ValueCertificate | None = self.theorems.about(self.game, "values")
        return found if found and self._applies else None

    @cached_property
    def _applies(self) -> bool:
        """Beside a pile that is alone, the empty piles must have no move."""
        return self.pile is None or not queries_of(self.game).can_move((0,) * self.game.piles)

    @cached_property
    def _search(self) -> "ValueSearch | None":
        from nimatlas.kinds.piles.analysis.values.search import ValueSearch

        if self.game.piles > MOST_PILES or not self._applies:
            return None
        return ValueSearch(self.game, Question(sequence="values", progress=seeking(self.progress)))

    def require(self, limit: TooLarge, state: Position) -> None:
        """Raise the `limit` of a table, unless there is a theorem."""
        if self.given:
            require_within(self.game, self.given.within, self._whole(state))
        elif not self._search:
            raise TooLarge(f"No rule is sought for this game's nim-values, so they need a table. {limit}")
        elif not self._search.basis:
            raise unproved(self.game, limit, values=True)

    def is_at_hand(self, state: Position) -> bool:
        """Whether a nim-value takes far less than `require` may. Beside a given theorem, none is sought."""
        if self.given:
            with suppress(TooLarge):
                require_within(self.game, self.given.within, self._whole(state))
                return True
            return False
        return not self.theorems.about(self.game, "piles") and bool(self._search and self._search.by_formula)

    @property
    def why(self) -> str:
        formula = self._theorem.solution
        is_brief = formula and len(formula) <= 60 and self.pile is None
        return f"from the theorem G = {formula}" if is_brief else "from the nim-values that `solve` proves"

    def value(self, state: Position) -> int:
        from nimatlas.kinds.piles.player.theorems import completions
        from nimatlas.kinds.piles.prove.values import graph_of

        theorem, known = self._theorem, dict(zip(self.game.variables, self._whole(state), strict=True))
        if theorem.solution:
            return Formula.parse(theorem.solution, self.game.variables)(**known)
        with _within_reach():
            graphs, graph = graph_of(self.game, theorem)
            (held,) = next(completions(known, [graphs.letter], [graphs.letter], [graph]))
        return held.bit_length() - 1 if theorem.track == "power" else held

    def options(self, state: Position, value: int) -> list[Position]:
        """Those with this nim-value, the largest first. There is one more than are listed, at most."""
        from nimatlas.kinds.piles.player.theorems import options_in
        from nimatlas.kinds.piles.prove.values import graph_of

        theorem, found = self._theorem, set[Position]()
        with _within_reach():
            graphs, graph = graph_of(self.game, theorem)
            # 2**G outruns the piles by fewer digits than its automaton has states.
            if theorem.track == "power" and value > max(state).bit_length() + _MOST_GAINED + len(graph):
                return []
            pair = (*self._whole(state), 2**value if theorem.track == "power" else value)
            fresh = (
                option[:-1] for option in options_in(graphs.sets, graph, pair) if option[:-1] not in found
            )
            for option in islice(fresh, MOST_LISTED + 1):
                found.add(option)
                self.progress("winning moves listed", len(found), MOST_LISTED + 1)
        options = sorted(found, key=lambda option: (sum(option), option), reverse=True)
        return options if self.pile is None else [(option[self.pile],) for option in options]

    @property
    def _theorem(self) -> "ValueCertificate":
        if self.given:
            return self.given
        assert self._search and self._search.basis
        return self._search.basis.certificate

    def _whole(self, state: Position) -> Position:
        piles = range(self.game.piles)
        return state if self.pile is None else tuple(state[0] * (k == self.pile) for k in piles)


@contextmanager
def _within_reach() -> Iterator[None]:
    try:
        with bounded_work():
            yield
    except Undecided as reason:
        raise TooLarge(f"This position is past what the game's theorem can be asked: {reason}.") from None
