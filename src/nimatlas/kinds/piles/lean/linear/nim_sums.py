"""A formula with one nim-sum is linear in that sum, given two facts about it.

If one term changes, so does the sum. And for any smaller sum, some term can be lowered to give it (Bouton).

>>> from nimatlas.algebra.formulas.parser import tree_of
>>> from nimatlas.algebra.formulas.printer import printed
>>> found = NimSum.within(formula := tree_of("(a + b) % m + m*((a // m) ^ (b // m))"))
>>> list(map(printed, found.terms)), printed(found.hidden(formula))
(['a // m', 'b // m'], '(a + b) % m + m * ζ')
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from nimatlas.algebra.formulas.tree import (
    Branch,
    Condition,
    Constant,
    Junction,
    N,
    Node,
    Not,
    Number,
    Operation,
    Variable,
    walk,
)
from nimatlas.kinds.piles.lean.terms import chosen, compared, every, replaced
from nimatlas.lean.files import NotExportable
from nimatlas.lean.formulas import Terms
from nimatlas.lean.linear.sentences import Definition

SUM, WANTED = "ζ", "ω"  # no user's letter is Greek


@dataclass(frozen=True)
class NimSum:
    whole: Number
    terms: tuple[Number, ...]

    @classmethod
    def within(cls, formula: Node) -> Self | None:
        """The outermost nim-sum, if there is one."""
        whole = next((node for node in walk(formula) if _is_sum(node)), None)
        if not isinstance(whole, Number):
            return None
        terms = [whole]
        while _is_sum(terms[0]):
            terms[:1] = terms[0].parts  # type: ignore[assignment]
        if any(map(Terms().is_signed, terms)):
            raise NotExportable("a term of a nim-sum may be negative")
        return cls(whole, tuple(terms))

    def hidden(self, node: N) -> N:
        """With a variable in place of the sum."""
        return replaced(node, [self.whole], Variable(SUM))

    def names(self, letter: str) -> list[str]:
        return [f"{letter}{k}" for k in range(len(self.terms))]

    @cached_property
    def changes(self) -> Definition:
        """Of the terms and the sum, and then of the same after a move."""
        old, new, same = self.names("τ"), self.names("φ"), _equal([SUM], [WANTED])
        one = [Branch((_equal([x], [y]), same, Not((same,)))) for x, y in zip(old, new, strict=True)]
        others = [_equal(old[:k] + old[k + 1 :], new[:k] + new[k + 1 :]) for k in range(len(old))]
        facts = (Junction("or", (Not((kept,)), changed)) for kept, changed in zip(others, one, strict=True))
        return Definition("changes", [*old, SUM, *new, WANTED], every(facts))

    @cached_property
    def lowers(self) -> Definition:
        """Of the terms and the sum, and of what each term must become to give the sum that is wanted."""
        old, new = self.names("τ"), self.names("ψ")
        lower = [compared(Variable(y), "<", Variable(x)) for x, y in zip(old, new, strict=True)]
        less = Junction("or", (Not((compared(Variable(WANTED), "<", Variable(SUM)),)), *lower))
        same = Junction("or", (Not((_equal([WANTED], [SUM]),)), _equal(new[:1], old[:1])))
        return Definition("lowers", [*old, SUM, *new, WANTED], every([less, same]))

    @cached_property
    def hits(self) -> Definition:
        """Of the terms, of what each must become, and of the terms after a move: one has become that."""
        old, new, after = self.names("τ"), self.names("ψ"), self.names("φ")
        ways = (_equal(after, [*old[:k], new[k], *old[k + 1 :]]) for k in range(len(old)))
        return Definition("hits", [*old, *new, *after], Junction("or", tuple(ways)))

    @cached_property
    def zero(self) -> Definition:
        """Of the terms and the sum: as much as is linear of when it is 0."""
        old, nothing = self.names("τ"), compared(Variable(SUM), "==", Constant(0))
        fact = Branch((_equal(old[:1], old[1:2]), nothing, Not((nothing,))))
        return Definition("vanishes", [*old, SUM], every([fact] * (len(old) == 2)))

    @property
    def definitions(self) -> list[Definition]:
        return [self.changes, self.lowers, self.hits, self.zero]

    @property
    def steps(self) -> str:
        """Each definition holds of the true sums. They need the module NimSumLaws."""
        old, new, after = (self.names(letter) for letter in "τψφ")
        count, before, later = len(old), *(f"{' '.join(x)} ({' ^^^ '.join(x)})" for x in (old, after))
        lowered = chosen(0, count, "less")
        for k in range(1, count):
            last = chosen(k, count, "less")
            lowered = f"(NimSumLaws.lowers less).elim (fun less => {lowered}) fun less => {last}"
        rfls = f"⟨{', '.join(['rfl'] * count)}⟩"
        zero = "by unfold vanishes; split <;> simp only [NimSumLaws.eq_zero, *, not_false_iff]"
        return f"""theorem changes_of ({" ".join(old + after)} : Nat) : changes {before} {later} := by
  unfold changes
  and_intros <;> refine Decidable.imp_iff_not_or.1 fun kept => ?_ <;> split <;>
    simp only [*, NimSumLaws.left_cancel, NimSumLaws.right_cancel, not_false_iff]

theorem lowers_of ({" ".join(old)} {WANTED} : Nat) :
    ∃ {" ".join(new)}, lowers {before} {" ".join(new)} {WANTED} ∧
    ∀ {{{" ".join(after)}}}, hits {" ".join(old + new + after)} → {" ^^^ ".join(after)} = {WANTED} := by
  obtain ⟨δ, rfl⟩ := NimSumLaws.change ({" ^^^ ".join(old)}) {WANTED}
  refine ⟨{", ".join(f"{x} ^^^ δ" for x in old)}, ⟨Decidable.imp_iff_not_or.1 fun less => {lowered},
    Decidable.imp_iff_not_or.1 fun same => NimSumLaws.unchanged same _⟩, ?_⟩
  rintro {" ".join(after)} ({" | ".join([rfls] * count)}) <;> ac_rfl

theorem vanishes_of ({" ".join(old)} : Nat) : vanishes {before} := {zero if count == 2 else "trivial"}"""


def has_nim_sum(formula: Node) -> bool:
    return any(map(_is_sum, walk(formula)))


def _is_sum(node: Node) -> bool:
    return isinstance(node, Operation) and node.operator == "^"


def _equal(first: Sequence[str], second: Sequence[str]) -> Condition:
    return every(compared(Variable(x), "==", Variable(y)) for x, y in zip(first, second, strict=True))
