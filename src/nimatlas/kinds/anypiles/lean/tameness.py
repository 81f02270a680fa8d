"""That rules on one pile are tame, in Lean. `prove.tameness` has the four conditions.

A subtraction game is tame by Ferguson's pairing. For other rules the conditions are linear arithmetic, and
isl finds the moves that they ask for. Two heaps are a low option just when their values have the same half.
"""

from collections.abc import Sequence
from typing import NamedTuple

from nimatlas.algebra.formulas.tree import (
    Condition,
    Constant,
    Junction,
    Not,
    Number,
    Operation,
    Variable,
    substitute,
)
from nimatlas.algebra.verdict import bounded_work
from nimatlas.kinds.anypiles.lean.heaps import Pile, Wanted
from nimatlas.kinds.anypiles.lean.moves import Moves, pairs
from nimatlas.kinds.anypiles.prove.tameness import subtracts
from nimatlas.kinds.piles.lean.linear.witnesses import least
from nimatlas.kinds.piles.lean.rules import Rules
from nimatlas.kinds.piles.lean.terms import compared
from nimatlas.kinds.piles.rules.game import PileGame
from nimatlas.kinds.subtraction.lean.drafts import KERNEL, Draft
from nimatlas.lean.linear.sentences import Sentence, both, either, exists

_ZERO, _ONE = Constant(0), Constant(1)


def prove_tame(draft: Draft, pile: Pile, game: PileGame, wanted: Wanted) -> None:
    """The heap that moves is ξ, a move that is known leaves η and ω, and one that is claimed φ and ψ."""
    draft.lemmas.append("TameSplits" if game.splits else "TameRules")
    with bounded_work():
        is_subtraction = not wanted.firm and subtracts(game)
    if game.splits:
        moves, *same = pairs(draft, game)
        lemma, parts = _Sorts(draft, moves, wanted).of_pairs(same)
    elif is_subtraction:
        lemma, parts = _by_pairing(draft, Moves.of(Rules(game)))
    else:
        lemma, parts = _Sorts(draft, Moves.of(Rules(game)), wanted).of_one(pile)
    head = f"Sums.{lemma}" if game.splits else f"{pile.proof('summed')}.{lemma} (fun _ _ => One.move_iff)"
    wanted.tame(draft, pile, head + "".join(f"\n    ({part})" for part in parts))


def _by_pairing(draft: Draft, moves: Moves) -> tuple[str, list[str]]:
    x, y, u, v = map(Variable, "ξηχφ")
    falls = moves.of_any_move(draft, ("ξ", "η"), [], Sentence.of(compared(y, "<", x)))
    alike = Sentence.of(compared(Operation("+", (u, y)), "==", Operation("+", (v, x))))
    copies = moves.of_any_move(draft, ("ξ", "η"), [alike], moves.step("χ", "φ"), "χφ")
    return "tame_of_copies", [f"fun ξ η moved => {falls}", f"fun ξ η moved χ φ => {copies}"]


class _Test(NamedTuple):
    """One condition, for isl and in the library's own shape."""

    node: Condition
    said: Sentence

    @classmethod
    def of(cls, left: Number, sign: str, right: Number) -> "_Test":
        said = Sentence.number(left).compared({"==": "=", "<=": "≤", "<": "<"}[sign], Sentence.number(right))
        return cls(compared(left, sign, right), said)

    def negated(self) -> "_Test":
        return _Test(Not((self.node,)), self.said.negated())


class _Sorts:
    def __init__(self, draft: Draft, moves: Moves, wanted: Wanted) -> None:
        assert wanted.value
        self.draft, self.moves, self.value, self.firm = draft, moves, wanted.value.number, wanted.firm
        self.known, self.claimed = "ηω"[: len(moves.after)], "φψ"[: len(moves.after)]

    def of_one(self, pile: Pile) -> tuple[str, list[str]]:
        cast = f"fun x ok => ({pile.proof('valued')} x ok).2"
        if not self.firm:
            return "tame_of_rises", [cast, self._rises([])]
        legal = Sentence.of(self.moves.at(self.moves.legal, "ξ"))
        return "tame_of_sorts", [cast, *self._conditions([legal], "ok" if pile.legal else "trivial")]

    def of_pairs(self, same: list[str]) -> tuple[str, list[str]]:
        half, cast = Sentence.number(self._half("ξ")).text, "fun x => (valued x trivial).2"
        same_value = "iff_of_eq (congrArg _ (valued x trivial).2)"
        by_value = f"fun x => decide_eq_true_iff.trans (Int.ofNat_lt.symm.trans ({same_value}))"
        firm = "fun _ => decide_eq_true_iff" if self.firm else by_value
        named = f"(V := fun ξ => {Sentence.number(self._value('ξ')).text})\n    (H := fun ξ => {half})"
        named += f"\n    (F := fun ξ => {self._firm('ξ').said.text})"
        return f"tame_of_pairs {named}", [
            cast,
            "fun _ => rfl",
            firm,
            KERNEL[1:-1],
            *same,
            *self._conditions([], ""),
        ]

    def _conditions(self, legal: list[Sentence], ok: str) -> list[str]:
        here, there, sort = self._firm("ξ").said, self._firm(self.known).said, self._firm(self.claimed)
        low, high = _Test.of(self._value("ξ"), "<=", _ONE).said, _Test.of(_ONE, "<", self._value("ξ")).said
        sorts = either(both(here, self._option([])), both(here.negated(), low))
        keeps = either(both(here, there), both(here.negated(), there.negated()))
        valued = [self._valued(self.claimed, value) for value in (0, 1)]
        alike = (both(*(self._option([one, *tests]) for tests in valued)) for one in (sort, sort.negated()))
        draft, moves, head = self.draft, self.moves, "fun ξ ok =>" if ok else "fun ξ =>"
        return [
            f"{head} {moves.lemma(draft, 'ξ', legal, sorts)} {ok}",
            self._of_any_move([low, self._low(self.known).said], keeps),
            self._rises([here.negated()]),
            f"{head} {moves.lemma(draft, 'ξ', [*legal, high], either(*alike))} {ok}",
        ]

    def _rises(self, fickle: list[Sentence]) -> str:
        zero = _Test.of(self._value("ξ"), "==", _ZERO).said
        return self._of_any_move([*fickle, zero], self._option(self._valued(self.claimed, 1)))

    def _of_any_move(self, hypotheses: Sequence[Sentence], conclusion: Sentence) -> str:
        proof = self.moves.of_any_move(self.draft, ("ξ", self.known), hypotheses, conclusion)
        return f"fun ξ {' '.join(self.known)} moved => {proof}"

    def _value(self, heap: str) -> Number:
        return substitute(self.value, {"x": Variable(heap)})

    def _half(self, heap: str) -> Number:
        return Operation("//", (self._value(heap), Constant(2)))

    def _firm(self, heaps: str) -> _Test:
        """That one of them is."""
        if heaps[1:]:
            nodes, said = zip(*map(self._firm, heaps), strict=True)
            return _Test(Junction("or", nodes), either(*said))
        if not self.firm:
            return _Test.of(_ONE, "<", self._value(heaps))
        return _Test(node := substitute(self.firm.condition, {"x": Variable(heaps)}), Sentence.of(node))

    def _low(self, heaps: str) -> _Test:
        if heaps[1:]:
            return _Test.of(self._half(heaps[0]), "==", self._half(heaps[1]))
        return _Test.of(self._value(heaps), "<=", _ONE)

    def _valued(self, heaps: str, value: int) -> list[_Test]:
        if not heaps[1:]:
            return [_Test.of(self._value(heaps), "==", Constant(value))]
        equal = _Test.of(self._value(heaps[0]), "==", self._value(heaps[1]))
        return [self._low(heaps), equal.negated()] if value else [equal]

    def _option(self, tests: Sequence[_Test]) -> Sentence:
        """That ξ has an option which passes the tests."""
        moves, left = self.moves, self.claimed
        known, nodes = [*moves.game.parameters, "ξ"], [moves.at(moves.legal, left), *(t.node for t in tests)]
        clauses = moves.clauses("ξ", left)
        tries = [move for picks, holds in clauses for move in least([holds, *nodes], known, left, picks)]
        return exists(left, both(moves.step("ξ", left), *(test.said for test in tests)), tries)
