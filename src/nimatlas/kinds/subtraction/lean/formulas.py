"""That a formula in x gives the P-positions, or the nim-values, of a game on one heap.

It does if it repeats as they do, and is right to the end of that period.
"""

from dataclasses import replace
from math import lcm

import numpy as np

from nimatlas.algebra.formulas.evaluation import evaluate
from nimatlas.algebra.formulas.formula import Formula
from nimatlas.algebra.formulas.tree import Node, walk
from nimatlas.claims.terms import Periodicity
from nimatlas.kinds.subtraction.lean.drafts import KERNEL, MOST_HEAPS, Draft, Work, require_lengths
from nimatlas.kinds.subtraction.lean.repetition import Repetition, folded, repetition
from nimatlas.kinds.subtraction.lean.sequences import Outcomes, Values
from nimatlas.kinds.subtraction.lean.shapes import shape_of

_ELABORATION = 80  # the operations that it costs Lean to read a part of a formula


def state_losing(draft: Draft, outcomes: Outcomes, text: str, name: str) -> None:
    """It needs the theorem `losing`, that the table of outcomes is right."""
    node, (q, p) = folded(Formula.parse(text, "x").condition), outcomes.lengths
    shape, size = shape_of(node), len(list(walk(node)))
    if shape and (heaps := max(q, shape.start) + lcm(p, shape.period)) <= MOST_HEAPS:
        draft.spend(Work(_ELABORATION), size)
        draft.spend(Work(shape.operations, 2 * heaps // 3))
        said, proof = (
            draft.terms.condition(node),
            f"(Spelt.table outcomes {q} {p}).iff ({shape.term} :) {KERNEL}",
        )
    else:
        said, found = replace(draft.terms, lists=False).condition(node), repeats(draft, node, q, p, 0, name)
        test = f"fun x : Nat => decide ({outcomes.member} x ↔ {said})"
        _agrees(draft, name, test, found.start + found.turns * p, node, Work(10, (q + p) // 16))
        proof = (
            f"Cycles.iff_of_periodic ((member_periodic outcomes {q} {p}).map (· = true))\n    "
            f"(start := {found.start}) {found.turns} (by decide) (fun x late => {name}_repeats x _ late rfl)"
            f"\n    fun x low => of_decide_eq_true ({name}_agrees x low)"
        )
    draft.theorem(name, f"∀ x : Nat, {outcomes.member} x ↔ {said}", proof)
    draft.facts[f"∀ x : Nat, {outcomes.at('x')} ↔ {said}"] = f"fun x => (losing x).trans ({name} x)"


def prove_value(draft: Draft, values: Values, node: Node, name: str) -> str:
    """The theorem that `values x` is the formula, whose term is returned. It is an `Int` if it subtracts."""
    said, (q, p) = replace(draft.terms, lists=False).number(node := folded(node)), values.lengths
    found = repeats(draft, node, q, p, values.saltus, name)
    test = f"fun x : Nat => decide (values x = ({said}))"
    _agrees(draft, name, test, found.start + found.turns * p, node, values.lookup)
    lemma = "eq_int" if draft.terms.is_signed(node) else "eq"
    proof = (
        f"gains.{lemma} (start := {found.start}) {found.turns} (by decide) "
        f"(fun x late => {name}_repeats x _ late rfl)"
        f"\n    fun x low => of_decide_eq_true ({name}_agrees x low)"
    )
    draft.theorem(name, f"∀ x : Nat, values x = ({said})", proof)
    return said


def state_value(draft: Draft, values: Values, text: str, position: str) -> None:
    """It needs the theorem `solved`, that `values` are the nim-values."""
    node = Formula.parse(text, "x").number
    said = prove_value(draft, values, node, "conjectured")
    if draft.terms.is_signed(folded(node)):
        fact = f"∃ value : Nat, NimValue {position} value ∧ value = {said}"
        draft.facts[f"∀ x : Nat, {fact}"] = "fun x => ⟨_, solved x, conjectured x⟩"
    else:
        proof = "fun x => (congrArg _ (conjectured x)).mp (solved x)"
        draft.facts[f"∀ x : Nat, NimValue {position} ({said})"] = proof


def repeats(draft: Draft, node: Node, q: int, p: int, saltus: int, name: str) -> Repetition:
    """The theorem NAME_repeats."""
    found = repetition(node, Periodicity(q, p), saltus, replace(draft.terms, lists=False))
    draft.lemmas += ["Cycles", *["Residues"] * ("Residues." in found.proof)]
    draft.steps.append("set_option linter.unusedSimpArgs false\nset_option linter.unusedVariables false")
    draft.theorem(f"{name}_repeats", found.statement, found.proof)
    return found


def _agrees(draft: Draft, name: str, test: str, heaps: int, node: Node, lookup: Work) -> None:
    require_lengths(0, 1, heaps)
    each = Work(lookup.operations + 4 * len(list(walk(node))), lookup.bits)
    draft.below(f"{name}_agrees", test, heaps, each)
    evaluate(node, {"x": np.arange(heaps)}, Formula.of(node).text)  # Lean has a value where Python has none
