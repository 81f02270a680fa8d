"""Linear facts about a sequence of pairs, as `prove.pairs.play` lists them, with their proofs in Lean.

A *state* is a pair's number and its two piles. The `early` pairs, before number k, are taken one by one.

    known    what holds of each state from k on
    related  what holds of any two
    anchor   the state that a pile leads to
    claimed  a position is an early pair, or this state's
"""

from typing import Any

from nimatlas.algebra.formulas.parser import tree_of
from nimatlas.algebra.formulas.printer import printed
from nimatlas.algebra.formulas.tree import (
    Constant,
    Variable,
    substitute,
)
from nimatlas.kinds.piles.claims.pairs import Pairs
from nimatlas.kinds.piles.lean.linear.moves import Moves
from nimatlas.kinds.piles.lean.rules import Rules
from nimatlas.kinds.piles.lean.terms import balanced
from nimatlas.kinds.piles.prove.pairs.play import opening
from nimatlas.lean.linear.lemmas import Prover
from nimatlas.lean.linear.sentences import Definition, Sentence

_LISTS = "List.mem_cons, List.not_mem_nil, Prod.mk.injEq, or_false, false_or"


def state(number: int) -> list[str]:
    return [f"{name}{number}" for name in ("nth", "low", "high")]


def true_state(number: int) -> str:
    """The state of the pair whose number that variable holds."""
    return f"nth{number} (pair nth{number}).1 (pair nth{number}).2"


def defined(name: str, letters: str, variables: list[str], text: str) -> Definition:
    node: Any = substitute(tree_of(text), dict(zip(letters, map(Variable, variables), strict=True)))
    return Definition(name, variables, node if name == "claimed" else balanced(node))


class States:
    def __init__(self, rules: Rules, pairs: Pairs) -> None:
        self.rules, self.pairs = rules, pairs
        *self.early, (self.start, _) = opening(pairs)
        self.k, self.used = len(self.early), [pile for pair in reversed(self.early) for pile in pair]
        if pairs.quadratic:
            u, v, _ = pairs.quadratic
            rise = f"x + {u}*i + {v}"
            later = f"t == i + 1 and a == {rise} or t > i + 1 and a >= {rise} + {u}*t - {u} + {v}"
            fresh, anchor = "True", f"a <= x < a + {u}*t + {v} or x < {self.start} and t == {self.k}"
        else:
            later = "i < t and t - i <= a - x <= 2*(t - i) and a != y"
            fresh, anchor = f"a not in {self.used}", f"x in (a, b) or x in {self.used} and t == {self.k}"
        back = printed(substitute(tree_of(later), dict(zip("ixytab", map(Variable, "tabixy"), strict=True))))
        listed = [" or ".join(f"{x} == {p} and {y} == {q}" for p, q in self.early) for x, y in ("xy", "yx")]
        claimed = f"({listed[0]}) or ({listed[1]})" if self.early else "False"
        known = f"t >= {self.k} and b == {pairs.times}*a + {pairs.step}*t + {pairs.plus} and {fresh}"
        one, two = state(0), state(1)
        self.known = defined("known", "tab", one, known)
        related = f"i == t and x == a or {later} or {back}"
        self.related = defined("related", "ixytab", one + two, related)
        self.anchor = defined("anchor", "xtab", ["pile", *one], anchor)
        claimed = f"({claimed}) or a == x and b == y or a == y and b == x"
        self.claimed = defined("claimed", "tabxy", [*one, "left", "right"], claimed)
        self.moves = Moves(self.rules)
        self.definitions = [self.known, self.related, self.anchor, self.claimed, self.moves.chosen]
        self.prover = Prover(["legal", "rules", *(definition.name for definition in self.definitions)])

    def facts(self, made: str, said: str) -> str:
        """The theorems `facts` and `fromStart`, and `paired`, which restates what `main` has `said`."""
        k, piles, is_mex = self.k, " ".join(self.rules.before), not self.pairs.quadratic
        lemma = f"Pairs.of_{'mex' if is_mex else 'quadratic'} (pair := pair) {k} rfl (by decide +kernel)"
        used = f"have used : Pairs.earlier {made} {k} = {self.used} := by decide +kernel"
        lines = [f"have facts := {lemma}", *[used, f"simp only [used, {_LISTS}] at facts"] * is_mex]
        start = "\n  ".join([*lines, "have ⟨each, later, cover⟩ := facts", "clear facts"])
        cover, soon = "cover pile", "by unfold anchor; omega"
        if is_mex and not k:
            cover, soon = "(Or.inr (cover pile) : False ∨ _)", "soon.elim"
        return f"""set_option linter.unusedSimpArgs false

theorem facts : (∀ nth0, {k} ≤ nth0 → known {true_state(0)}) ∧
    (∀ nth0 nth1, {k} ≤ nth0 → {k} ≤ nth1 → related {true_state(0)} {true_state(1)}) ∧
    ∀ pile, ∃ nth0, {k} ≤ nth0 ∧ anchor pile {true_state(0)} := by
  {start}
  have start : (pair {k}).1 = {self.start} := by decide +kernel
  refine ⟨fun t h => ?_, fun i t early late => ?_, fun pile => ?_⟩
  · have := each t h; simp only [known, and_true, not_false_iff]; omega
  · rcases Nat.lt_trichotomy i t with less | rfl | less
    · have := later i t early less; unfold related; omega
    · unfold related; omega
    · have := later t i late less; unfold related; omega
  · obtain soon | ⟨t, late, _⟩ := {cover}
    · exact ⟨{k}, Nat.le_refl _, {soon}⟩
    · exact ⟨t, late, by simp only [anchor, false_and, or_false]; omega⟩

theorem fromStart (nth1) (late : {k} ≤ nth1) : related {" ".join(map(str, self._first))} {true_state(1)} := by
  have := facts.2.1 {k} nth1 (Nat.le_refl _) late
  rwa [show pair {k} = {self._first[1:]} by decide +kernel] at this

theorem paired ({piles} : Nat) : ({said}) ↔ ∃ nth0, {k} ≤ nth0 ∧ claimed {true_state(0)} {piles} := by
  rw [Pairs.split {k} (early := {self.early}) (by decide +kernel)]
  simp only [claimed, {_LISTS}]"""

    @property
    def _first(self) -> tuple[int, int, int]:
        return self.k, self.start, self.pairs.larger(self.k, self.start)

    def lemma(
        self, name: str, count: int, more: list[str], tests: list[tuple[Sentence, str]], conclusion: Sentence
    ) -> tuple[str, str]:
        """About so many states, each related to the first one and to pair k. Gives the lemma and its use."""
        known = list[tuple[Sentence, str]]()
        for j in range(count):
            known.append((self.known.at(*state(j)), f"(facts.1 _ late{j})"))
            known.append((self.related.at(*map(Constant, self._first), *state(j)), f"(fromStart _ late{j})"))
            known += [(self.related.at(*state(0), *state(j)), f"(facts.2.1 _ _ late0 late{j})")] * (j > 0)
        others, hypotheses = [*self.rules.before, *more], [*known, *tests]
        variables = [*(x for j in range(count) for x in state(j)), *others]
        text = self.prover.lemma(name, variables, [said for said, _ in hypotheses], conclusion)
        return text, " ".join(
            [name, *map(true_state, range(count)), *others, *(proof for _, proof in hypotheses)]
        )
