"""The search for all P-positions of a pile game: tabulate, guess, attack on a larger box, prove.

Boxes double. An automaton that is learned from one must fit the next before the prover sees it, for
a wrong guess is cheap to refute and dear to decide. Pairs and formulas come before the largest boxes.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from nimatlas.algebra.automata import Truths
from nimatlas.algebra.formulas.arrays import values
from nimatlas.algebra.formulas.formula import Formula
from nimatlas.algebra.numerations import NUMERATIONS, Numeration
from nimatlas.algebra.presburger import points_of
from nimatlas.algebra.verdict import Budget, NotProved, Undecided, bounded_work
from nimatlas.claims.automata import DigitAutomaton
from nimatlas.claims.questions import Question
from nimatlas.claims.theorem import certify
from nimatlas.errors import InputError, TooLarge
from nimatlas.kinds.piles.claims.certificate import PileCertificate
from nimatlas.kinds.piles.claims.pairs import Pairs
from nimatlas.kinds.piles.discover.automata import accepts, learn, record_of, table_of
from nimatlas.kinds.piles.discover.forms.pairs import pair_rule, pair_table
from nimatlas.kinds.piles.discover.formulas import formulas
from nimatlas.kinds.piles.discover.table import PileTable, wanted_side
from nimatlas.kinds.piles.prove.automatic_sets import AutomaticSets
from nimatlas.kinds.piles.prove.checker import check, closed_part, sets_of
from nimatlas.kinds.piles.rules.endings import ranking_of
from nimatlas.kinds.piles.rules.game import PileGame
from nimatlas.kinds.piles.rules.moves import moves_of
from nimatlas.kinds.piles.rules.queries import Queries
from nimatlas.kinds.piles.solvers.explored.tables import ExploredTables
from nimatlas.kinds.piles.solvers.limits import MOST_PILES
from nimatlas.kinds.piles.solvers.tables import Tables, cells_of
from nimatlas.kinds.piles.statement.wording import PileTheorem

Guess = Formula | DigitAutomaton | Pairs

MOST_CELLS = 2**24  # of a box that is learned from
_WIDEST = 2**15
_FEWEST_CELLS = 1000
_STEPS_PER_CELL = 300
_ATTEMPT = 1_000_000  # steps of the checker's budget, for one guess
_MOST_UNTESTED = 500  # states
_GLANCE = 4096  # P-positions that a guess meets before the whole table
_FEW_RULES = 16  # with their symmetry; the checker is quick to read so few
_MOST_FAILURES = 3  # guesses that the prover may give up on


def require_few_piles(game: PileGame) -> None:
    if game.piles > MOST_PILES:
        raise InputError(f"A game is solved and drawn on at most {MOST_PILES} piles, not {game.piles}.")


def asked_in(tables: Tables | ExploredTables, variables: str, side: int, given: Formula | None) -> Truths:
    """The legal positions of a cube that meet `given`."""
    asked = tables.legal(side)
    if given and isinstance(tables, Tables):
        with suppress(Undecided, TooLarge), bounded_work():
            return cells_of(points_of(given, tables.moves.legal, variables), asked.shape)
    if given and asked.any():
        asked[asked] = values(given.condition, dict(zip(variables, asked.nonzero(), strict=True)))
    return asked


@dataclass
class RuleSearch:
    game: PileGame
    question: Question
    within: Formula | None = None  # a region that no move leaves
    cells: int = MOST_CELLS
    proofs_only: bool = False  # whether work is skipped that can only lead to a guess with no proof
    fitted: int = 0  # the side of the box that the last guess came from
    unproved: dict[Guess, int] = field(default_factory=dict)  # and their boxes' sides
    reason: str = "no automaton and no formula fits the table"
    is_p: Truths = field(init=False)  # the largest table so far

    def __post_init__(self) -> None:
        require_few_piles(self.game)
        game, within = self.game, self.within
        part = Queries.about(closed_part(game, within)) if within else None
        self.tables = Tables(part, ranking_of(game)) if part else Tables.of(game)
        self.is_p = self.tables.losing(2, self.question.misere)

    @cached_property
    def basis(self) -> PileTheorem | None:
        """The theorem that gives all P-positions, if a guess is proved."""
        if not self.game.linear:
            return None
        if self._bar_to_automata:  # so only formulas are left, and they need no larger box
            side = wanted_side(self.game.piles)
            for smaller in (side, *(s for s in reversed(self._sides()) if s < side)):
                if self.grow(smaller):
                    break
            return self._prove_formulas()
        guesses: list[DigitAutomaton] = []
        tried_formulas = False
        for side in self._sides():
            if not self.grow(side):
                break
            self.question.progress("cells searched for a rule", side**self.game.piles, self.cells)
            if found := self._prove_automata(guesses):
                return found
            if side >= wanted_side(self.game.piles) and (found := self._prove_pairs()):
                return found
            if side >= wanted_side(self.game.piles) and not tried_formulas:
                tried_formulas = True
                if found := self._prove_formulas():
                    return found
            guesses = [guess for n in NUMERATIONS.values() if (guess := learn(n, self.is_p))]
            self.fitted = side
        # No larger box has attacked the last guesses, so they count only if they are proved.
        attacked, reason = dict(self.unproved), self.reason
        small = [guess for guess in guesses if len(guess.moves) <= _MOST_UNTESTED]
        if not (found := self._prove_automata(small, _ATTEMPT // 4)):
            self.unproved, self.reason = attacked, reason
        return found or (None if tried_formulas else self._prove_formulas())

    def table(self, side: int, given: Formula | None = None, is_p: Truths | None = None) -> PileTable:
        """The corner of `is_p`, or of the largest table, with the legal positions that meet `given`."""
        is_p = (self.is_p if is_p is None else is_p)[(slice(side),) * self.game.piles]
        asked = asked_in(self.tables, self.game.variables, len(is_p), given)
        return PileTable(self.game.variables, is_p & asked, asked)

    def certificate(self, **parts: Any) -> PileCertificate:
        game, within = self.game, self.within.text if self.within else None
        parts |= {"convention": self.question.convention, "ranking": ranking_of(game), "within": within}
        return PileCertificate(game=str(game), piles=game.piles, **parts)

    def spellings(self, formula: Formula) -> Iterator[PileCertificate]:
        """Certificates, not yet checked, for "P is this formula": by isl, then as each automaton."""
        yield self.certificate(solution=formula.text)
        for numeration in NUMERATIONS.values():
            with suppress(Undecided):
                yield self.certificate(automaton=self._compiled(formula, numeration), losing=formula.text)

    def accept(self, certificate: PileCertificate, steps: int = _ATTEMPT) -> PileTheorem:
        """Raises `NotProved`. A proof for a region is checked as a claim about that region."""
        claim = certificate.model_copy(update={"given": certificate.given or certificate.within})
        return certify(self.game, claim, check, budget=Budget(steps))

    def prove(self, formula: Formula) -> PileTheorem:
        """Raises `Rejected` at the first refutation, and `Undecided` if no spelling is decided."""
        reasons = []
        for certificate in self.spellings(formula):
            try:
                return self.accept(certificate)
            except Undecided as reason:
                reasons.append(reason)
            if len(reasons) == _MOST_FAILURES:
                break
        raise reasons[-1]

    @cached_property
    def _bar_to_automata(self) -> str | None:
        """Why no automaton can be proved, if isl's budget does not even last for reading the moves."""
        if not self.proofs_only or self.game.piles <= 2 or len(moves_of(self.game).maps) <= _FEW_RULES:
            return None
        try:
            with bounded_work(), suppress(Undecided):
                _ = sets_of(self.game, self.within, NUMERATIONS["base-2"]).steps
        except Undecided as reason:
            return str(reason)
        return None

    def _compiled(self, formula: Formula, numeration: Numeration) -> DigitAutomaton:
        if self._bar_to_automata:
            raise Undecided(self._bar_to_automata)
        with bounded_work():
            sets = sets_of(self.game, self.within, numeration, Budget(_ATTEMPT // 4))
        assert isinstance(sets, AutomaticSets)
        return record_of(sets.where(formula))

    def _sides(self) -> list[int]:
        piles = self.game.piles
        widest = max(side for side in range(2, _WIDEST + 1) if side == 2 or side**piles <= self.cells)
        return sorted({min(2**k, widest) for k in range(2, 16) if 2 ** (k * piles) >= _FEWEST_CELLS})

    def grow(self, side: int) -> bool:
        """Tabulate a box, unless it is past the budget."""
        cells, steps = 4 * self.cells, _STEPS_PER_CELL * self.cells
        try:
            self.is_p = self.tables.losing(side, self.question.misere, cells, steps, self.question.progress)
        except TooLarge:
            return False
        self.unproved = {
            g: box for g, box in self.unproved.items() if isinstance(g, Formula) or self._fits(g)
        }
        return True

    def _fits(self, guess: DigitAutomaton | Pairs) -> bool:
        """Whether the guess matches the table. A few far P-positions, tried first, refute most automata."""
        side, piles = len(self.is_p), self.game.piles
        if isinstance(guess, Pairs):
            return np.array_equal(pair_table(guess, side) & self.tables.legal(side), self.is_p)
        rim = self.is_p[(start := side * 15 // 16) :]
        cells = np.flatnonzero(rim)
        far = np.transpose(np.unravel_index(cells[:: 1 + len(cells) // _GLANCE], rim.shape))
        far[:, 0] += start
        return all(accepts(guess, far, side)) and np.array_equal(table_of(guess, piles, side), self.is_p)

    def _prove_automata(self, guesses: list[DigitAutomaton], steps: int = _ATTEMPT) -> PileTheorem | None:
        for guess in sorted(guesses, key=lambda guess: len(guess.moves) * len(guess.moves[0])):
            if guess not in self.unproved and len(self.unproved) < _MOST_FAILURES and self._fits(guess):
                try:
                    return self.accept(self.certificate(automaton=guess), steps)
                except NotProved as reason:
                    self._note(guess, self.fitted, reason)
        return None

    def _prove_pairs(self) -> PileTheorem | None:
        side = len(self.is_p)
        if self.game.piles != 2 or self.within or np.count_nonzero(self.is_p) > 2 * side:
            return None
        if (guess := pair_rule(self.table(side))) and guess not in self.unproved:
            try:
                theorem = self.accept(self.certificate(pairs=guess))
                self.fitted = side
                return theorem
            except NotProved as reason:
                self._note(guess, side, reason)
        return None

    def _prove_formulas(self) -> PileTheorem | None:
        table = self.table(wanted_side(self.game.piles))
        for formula in (Formula.parse(text, self.game.variables) for text in formulas(table)):
            try:
                theorem = self.prove(formula)
                self.fitted = table.side
                return theorem
            except NotProved as reason:
                self._note(formula, table.side, reason)
        return None

    def _note(self, guess: Guess, side: int, reason: NotProved) -> None:
        if isinstance(reason, Undecided):
            self.unproved[guess] = side
            self.reason = str(reason)
        elif not self.unproved:
            self.reason = f"a guess fitted the table, but {reason}"


def settled(game: PileGame, question: Question, cells: int = MOST_CELLS) -> RuleSearch:
    """The search for the part that play from `given` stays in, or else for the whole game."""
    given = question.condition(game.variables)
    region = given and region_of(game, given)
    if region and (part := RuleSearch(game, question, region, cells)).basis:
        return part
    return RuleSearch(game, question, None, cells)


def region_of(game: PileGame, given: Formula) -> Formula | None:
    """Bounds on some piles, which hold for all that can be reached and which no move breaks."""
    if not game.linear:
        return None
    tables = Tables.linear(game)
    with suppress(NotProved), bounded_work():
        asked = points_of(given, tables.moves.legal, game.variables)
        if asked.is_empty():
            raise InputError(f"No legal position meets the condition {given.text}: loosen it.")
        tops = zip(game.variables, map(tables.reach(asked).dim_max_val, range(game.piles)), strict=True)
        if limits := [f"{pile} <= {top}" for pile, top in tops if top.is_int()]:
            closed_part(game, region := Formula.parse(" and ".join(limits), game.variables))
            return region
    return None
