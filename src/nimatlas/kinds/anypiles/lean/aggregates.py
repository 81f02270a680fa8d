"""A user's formula of aggregates in Lean, and the lines that deduce it from the rule for a sum.

It may speak of the nim-sum, the largest and the sum of the piles' nim-values, of whether some or all of them
pass a bound, and of whether some pile is firm. `omega` compares it with the rule at all such totals.

>>> rule = Aggregated.parse("sum(x) % 2 == 1 if all(x < 2) else xor(x) == 0")
>>> Totals(Terms(), "piles", Formula.parse("x", "x"), None).condition(rule)
'if (∀ value ∈ piles, value < 2) then (List.sum piles) % 2 = 1 else (nimSum piles) = 0'
"""

from dataclasses import dataclass, field, replace
from typing import Any

from nimatlas.algebra.formulas.formula import Formula
from nimatlas.algebra.formulas.printer import printed
from nimatlas.algebra.formulas.tree import Constant, Node, Operation, Variable, as_condition, walk
from nimatlas.errors import shortened
from nimatlas.kinds.anypiles.claims.aggregates import COLUMNS, Aggregated, reads_piles
from nimatlas.kinds.subtraction.lean.repetition import folded
from nimatlas.lean.files import NotExportable
from nimatlas.lean.formulas import Terms

_TOTALS = {"xor": "nimSum", "max": "greatest", "sum": "List.sum"}
_CLOSE = "(repeat' split) <;> omega"


@dataclass
class Totals:
    terms: Terms
    values: str  # the list of the piles' nim-values, as a term
    value: Formula
    firm: Formula | None
    names: dict[str, str] = field(default_factory=lambda: {"n": "piles.length"})
    tests: dict[str, str] = field(default_factory=dict)
    rewrites: list[str] = field(default_factory=list)

    def condition(self, claim: Aggregated) -> str:
        node = folded(self._in_totals(claim.tree))
        return replace(self.terms, names=self.names, tests=self.tests, lists=False).condition(node)

    def deduction(self, rewrites: list[str]) -> list[str]:
        """For a goal that compares the rule with the condition, where `some` says that there is a pile."""
        every = ", ".join([*rewrites, *self.rewrites])
        totals = f"have ⟨⟨_, _⟩, _⟩ := Sums.totals {self.values}"
        return [totals, *[f"try simp only [{every}]"] * bool(every), f"all_goals ({_CLOSE})"]

    def _in_totals(self, node: Any) -> Any:
        if not reads_piles(node):
            return replace(node, parts=tuple(map(self._in_totals, node.parts))) if node.parts else node
        name, part = f"total {len(self.names) + len(self.tests)}", self._in_values(node.parts[0])
        if node == Operation(COLUMNS, (Constant(2),)) and self.value.tree == Variable("x"):
            self.terms.modules["Columns"] = None
            self.tests[name] = f"(EvenColumns {self.values})"
            self.rewrites.append("Sums.evenColumns_iff")
        elif self.firm and node.operator == "any" and as_condition(node.parts[0]) == self.firm.condition:
            self.tests[name] = f"(∃ x ∈ piles, {self.terms.condition(self.firm.tree)})"
        elif node.operator in _TOTALS and part == Variable("value"):
            self.terms.modules.update({"Largest": None} if node.operator == "max" else {})
            self.names[name] = f"({_TOTALS[node.operator]} {self.values})"
        elif (
            node.operator in ("any", "all")
            and part.variables == {"value"}
            and not any(map(reads_piles, walk(part)))
        ):
            test, is_any = replace(self.terms, lists=False).condition(folded(part)), node.operator == "any"
            self.tests[name] = f"({'∃' if is_any else '∀'} value ∈ {self.values}, {test})"
            lemma = f"Sums.{'some' if is_any else 'all'}_iff some (fun value => {test})"
            self.rewrites.append(f"{lemma} (by intro _ _ _; {_CLOSE})")
        else:
            raise NotExportable(f"the library has no lemma for {shortened(printed(node))} in a sum")
        return Variable(name)

    def _in_values(self, node: Any) -> Node:
        if node == self.value.number:
            return Variable("value")
        found: Node = replace(node, parts=tuple(map(self._in_values, node.parts))) if node.parts else node
        return found
