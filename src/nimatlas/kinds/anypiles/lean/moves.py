"""Lemmas of linear arithmetic about a pile game's moves, and the proof that written rules are a sum."""

from collections.abc import Sequence
from dataclasses import dataclass

from nimatlas.algebra.formulas.tree import Condition, Constant, Truth, Variable, substitute
from nimatlas.kinds.anypiles.lean.heaps import Pile
from nimatlas.kinds.piles.lean import splitting
from nimatlas.kinds.piles.lean.linear.witnesses import least
from nimatlas.kinds.piles.lean.rules import Rules
from nimatlas.kinds.piles.lean.statements import within
from nimatlas.kinds.piles.lean.terms import chosen, compared, conjuncts, every, tupled
from nimatlas.kinds.piles.rules.game import PileGame
from nimatlas.kinds.piles.rules.ranges import parameter_range
from nimatlas.kinds.subtraction.lean.drafts import Draft
from nimatlas.lean.files import NotExportable
from nimatlas.lean.linear.lemmas import OPTIONS, Prover
from nimatlas.lean.linear.sentences import Sentence, both, either, exists

_PICKS = "αβδεζθικμν"  # no user's letters


@dataclass(frozen=True)
class Moves:
    """A move is from the piles `before` to those `after`. `taken` takes a move apart, as `step` has it."""

    game: PileGame
    before: Sequence[str]
    after: Sequence[str]
    legal: Condition
    ways: Sequence[tuple[str, Condition]]  # each with its picks
    taken: str

    @classmethod
    def of(cls, rules: Rules, namespace: str = "One") -> "Moves":
        ways = [(clause.rule.picks, clause.holds) for clause in rules.clauses]
        return cls(rules.game, rules.before, rules.after, rules.legal, ways, f"{namespace}.move_iff.1 moved")

    def at(self, node: Condition, before: Sequence[str], after: Sequence[str] = ()) -> Condition:
        names = [*zip(self.before, before, strict=False), *zip(self.after, after, strict=False)]
        return substitute(node, {old: Variable(new) for old, new in names})

    def clauses(
        self, before: Sequence[str], after: Sequence[str], mark: str = ""
    ) -> list[tuple[list[str], Condition]]:
        """Each with its picks, which have the mark."""
        found = []
        for picks, holds in self.ways:
            names = {old: Variable(new + mark) for old, new in zip(picks, _PICKS, strict=False)}
            found.append(([x.name for x in names.values()], self.at(substitute(holds, names), before, after)))
        return found

    def step(self, before: Sequence[str], after: Sequence[str]) -> Sentence:
        """Both positions are legal, and some clause holds."""
        known = [*self.game.parameters, *before, *after]
        ways = (
            exists(picks, Sentence.of(holds), least([holds], known, picks) if picks else ())
            for picks, holds in self.clauses(before, after)
        )
        return both(*(Sentence.of(self.at(self.legal, piles)) for piles in (before, after)), either(*ways))

    def lemma(
        self, draft: Draft, variables: Sequence[str], hypotheses: Sequence[Sentence], conclusion: Sentence
    ) -> str:
        """Add it to the steps, and give its use. That needs `isMember`, and has yet to take the rest."""
        letters, name = [*self.game.parameters, *variables], f"arithmetic{len(draft.steps)}"
        members = [Sentence.of(parameter_range(self.game).tree)] * bool(self.game.parameters)
        text = Prover(keeps_false=True).lemma(name, letters, [*members, *hypotheses], conclusion)
        draft.lemmas.append("Arithmetic")
        draft.steps += [OPTIONS] * (OPTIONS not in draft.steps) + [text]
        return " ".join([name, *letters, *["isMember"] * bool(members)])

    def of_any_move(
        self,
        draft: Draft,
        piles: tuple[Sequence[str], Sequence[str]],
        hypotheses: Sequence[Sentence],
        conclusion: Sentence,
        further: Sequence[str] = (),
    ) -> str:
        """A proof that the hypotheses imply the conclusion, where `moved` is a move between the piles."""
        legal, clauses = [Sentence.of(self.at(self.legal, some)) for some in piles], self.clauses(*piles, "'")
        cases = " | ".join(_tuple([*picks, "step"]) for picks, _ in clauses)
        lines = [f"obtain ⟨here, there, {cases}⟩ := {self.taken}"]
        for picks, holds in clauses:
            names = list(dict.fromkeys([*piles[0], *piles[1], *further, *picks]))
            used = self.lemma(draft, names, [*legal, Sentence.of(holds), *hypotheses], conclusion)
            lines.append(f"· exact {used} here there step")
        return "\n      ".join(["by", *lines])


def _tuple(parts: Sequence[str]) -> str:
    return f"⟨{', '.join(parts)}⟩" if parts[1:] else parts[0]


def pairs(draft: Draft, game: PileGame) -> tuple[Moves, str, str]:
    """Rules that split a heap, as moves that leave two. With them, proofs that each is one of the other."""
    if game.where or any(len(rule.results) > 2 for rule in game.rules):
        raise NotExportable(
            "the library shows no game tame that has a `where`, and splits, or leaves three heaps"
        )
    heap, ways, sound, complete = game.variables, [], [], []
    left, count = [heap + "₁", heap + "₂"], len(game.rules)
    for place, rule in enumerate(game.rules):
        tests, is_pair = conjuncts(splitting.allowed(heap, rule)), len(rule.results) == 2
        zero = [compared(Variable(left[1]), "==", Constant(0))] * (not is_pair)
        ways.append((rule.picks, every([compared(Constant(0), "<", Variable(heap)), *tests, *zero])))
        picks, known = list(_PICKS[: len(rule.picks)]), [f"h{k}" for k in range(len(tests))]
        theirs = _tuple([*picks, *["y", "z"][: len(rule.results)], *known, "rfl"])
        ours = _tuple([*picks, "pos", *known, *["rfl"] * (not is_pair)])
        step, move = (
            f"⟨trivial, trivial, {chosen(place, count, ours)}⟩",
            f"⟨pos, {chosen(place, count, theirs)}⟩",
        )
        sound.append((theirs, f"⟨y, z, {step}, .inl rfl⟩" if is_pair else f"⟨y, 0, {step}, .inr ⟨rfl, rfl⟩⟩"))
        complete.append((ours, f".inl {move}" if is_pair else f".inr ⟨rfl, {move}⟩"))
    moves = Moves(game, [heap], left, Truth(True), ways, "moved")
    proofs = {
        "leaves": (
            f"∀ ξ left, move ξ left → ∃ η ω, ({moves.step('ξ', 'ηω').text}) ∧\n    "
            "(left = [η, ω] ∨ ω = 0 ∧ left = [η])",
            "ξ _ ⟨pos, {}⟩",
            sound,
        ),
        "allows": (
            f"∀ ξ η ω, {moves.step('ξ', 'ηω').text} →\n    move ξ [η, ω] ∨ ω = 0 ∧ move ξ [η]",
            "ξ y z ⟨-, -, {}⟩",
            complete,
        ),
    }
    for name, (statement, pattern, cases) in proofs.items():
        lines = ["by", f"rintro {pattern.format(' | '.join(case for case, _ in cases))}"]
        draft.theorem(name, statement, "\n  ".join(lines + [f"· exact {proof}" for _, proof in cases]))
    return moves, "leaves", "allows"


def state_sum(draft: Draft, pile: Pile, one: Moves, game: PileGame) -> None:
    """That the moves of the rules as they are written are those of the sum, on so many piles."""
    rules = Rules(game, draft.terms)
    written, before, after = Moves.of(rules, "Written"), rules.before, rules.after
    draft.claim.append(within("Written", rules.definitions))
    draft.steps.append(within("Written", rules.steps))
    draft.lemmas.append("Separate")
    kept = [Sentence.of(compared(Variable(y), "==", Variable(x))) for x, y in zip(before, after, strict=True)]
    same = [f"same{place}" for place in range(game.piles)]
    ways, pattern = one.step(before[-1:], after[-1:]), "moved"
    for place in reversed(range(game.piles - 1)):
        moving = both(one.step([before[place]], [after[place]]), *kept[place + 1 :])
        ways = either(moving, both(kept[place], ways))
        pattern = f"({_tuple(['moved', *same[place + 1 :]])} | ⟨{same[place]}, {pattern}⟩)"
    lines = [
        f"intro {' '.join(before + after)}",
        "simp only [game, Sums.move_cons, Sums.no_move, List.cons.injEq, and_true, and_false, or_false]",
        "refine ⟨fun moved => ?_, ?_⟩",
        f"· simp only [One.move_iff]\n    exact {written.of_any_move(draft, (before, after), [], ways)}",
        f"rintro {pattern}",
    ]
    for place, (x, y) in enumerate(zip(before, after, strict=True)):
        others, step = kept[:place] + kept[place + 1 :], written.step(before, after)
        proof = one.of_any_move(draft, ([x], [y]), others, step, before + after)
        hypotheses = " ".join(same[:place] + same[place + 1 :])
        lines.append(f"· refine Written.move_iff.2 ?_\n    revert {hypotheses}\n    exact {proof}")
    said = f"∀ {' '.join(before + after)} : Nat,\n      "
    said += f"{pile.named('Written.move')} {tupled(before)} {tupled(after)} ↔ "
    said += f"{pile.named('game')} [{', '.join(before)}] [{', '.join(after)}]"
    pile.state(draft, "separate", said, "\n  ".join(["by", *lines]))
    draft.facts[said] = pile.proof("separate")
