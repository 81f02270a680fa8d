"""That a statement holds on one list of moves: a linear consequence of what is known of its lengths."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property

import islpy as isl

from nimatlas.algebra.formulas import tree
from nimatlas.algebra.formulas.evaluation import value_of
from nimatlas.algebra.formulas.parser import tree_of
from nimatlas.algebra.formulas.shapes import joined_by
from nimatlas.algebra.formulas.tree import Condition, Number, Variable, as_condition, substitute
from nimatlas.algebra.printing.descriptions import spelled
from nimatlas.algebra.rows import Row
from nimatlas.algebra.verdict import Undecided, bounded_work
from nimatlas.kinds.lengths.lean.claims import Claim, lengths_of, measure
from nimatlas.kinds.lengths.lean.sources import Source, cases_of
from nimatlas.kinds.multifamily.lean.background import Background, require_positive
from nimatlas.kinds.multifamily.lean.hints import KERNEL, Work, implication
from nimatlas.kinds.multifamily.lean.variables import TERMS, Variables, every, term
from nimatlas.kinds.multifamily.prove.coordinates import Coordinates

_SHIFT = (
    "misere_period == outcome_period and (outcome_preperiod == 0 and misere_preperiod == 0 or "
    "0 < outcome_preperiod and misere_preperiod == outcome_preperiod + smallest)"
)
_COARSER = "outcome_preperiod <= values_preperiod and outcome_period <= values_period"


@dataclass
class Derivation:
    """For all values of the system's letters that meet the `hypotheses`, which are keyed by their names."""

    claim: Claim
    system: Coordinates
    moves: Sequence[Number]
    hypotheses: dict[str, Condition]
    values: Mapping[str, int] = field(default_factory=dict)  # of the statement's parameters, for one member
    offered: list[Source] = field(default_factory=list)
    parts: list[isl.Set] = field(default_factory=list)  # of the domain, which matter
    opening: list[str] = field(default_factory=list)  # tactics that settle some members
    known: list[tuple[Condition, str]] = field(default_factory=list)  # of the others, with the proofs

    @property
    def listed(self) -> str:
        return f"[{', '.join(map(term, self.moves))}]"

    @property
    def holds(self) -> str:
        return " ".join(
            [
                "Holds",
                *(f"({self.values[n]})" if self.values else n for n in self.claim.parameters),
                self.listed,
            ]
        )

    @cached_property
    def domain(self) -> isl.Set:
        return self.system.holds(self.hypotheses.get("domain", tree.Truth(True)), self.system.space)

    def needed(self, points: isl.Set) -> isl.Set:
        """Without those that fail a part of the statement's hypothesis, whatever their lengths."""
        for test in filter(self.claim.is_about_moves, joined_by("and", self.claim.given)):
            with suppress(Undecided), bounded_work():
                points = self._meeting(self.claim.on(test, self.moves, self.values), points)
        return points.coalesce()

    def _meeting(self, test: Condition, points: isl.Set) -> isl.Set:
        """A maximum is linear only in the letters, so it is first written as cases."""
        with suppress(Undecided):
            return self.system.holds(test, points)
        letters = Coordinates(self.system.parameters)
        inside = letters.holds(test, letters.holds(self.hypotheses["domain"], letters.space))
        return self.system.points(spelled(inside.coalesce(), letters.names), points)

    def proof(self, sources: Sequence[Source], work: Work) -> tuple[list[str], str]:
        """Tactics, after the lemmas that they need. `Stuck` has the letters at which they fail, after a 1."""
        claim, background = self.claim, Background(self.system, self.domain, *self.parts)
        given, conclusion = (
            claim.on(test, self.moves, self.values) for test in (claim.given, claim.condition)
        )
        for part in (*tree.walk(given), *tree.walk(conclusion)):
            require_positive(part, background.is_positive)
        variables, sequences = Variables(map(Variable, self.system.parameters)), list(claim.sequences)
        names = [name for s in sequences for name in lengths_of(s)] + [f"has_{s}" for s in sequences]
        lines = [f"intro {' '.join(names)} hypothesis"]
        if "misere" in sequences:
            lines.append(f"have positive : 0 < smallest {self.listed} := by simp only [smallest]; omega")
        if "misere" in sequences and "outcome" not in sequences:
            found = ", ".join(lengths_of("outcome"))
            lines.append(f"have ⟨{found}, has_outcome⟩ := outcomes_of_misere positive has_misere")
            sequences.append("outcome")
        premises = [(test, name) for name, test in self.hypotheses.items() if name != "derived"]
        premises += [(given, "hypothesis"), *self._general(sequences)]
        rest = [
            *self.known,
            *([(self.hypotheses["derived"], "derived")] if sources and "derived" in self.hypotheses else []),
        ]
        rest += [fact for source in sources for fact in self._cases(background, source, sequences)]
        for test in (conclusion, *(test for test, _ in premises + rest)):
            variables.cond(test)
        premises += [*background.facts(variables).items(), *rest]
        premise, goal = (
            variables.cond(every([*(test for test, _ in premises), tree.Truth(True)])),
            variables.cond(conclusion),
        )
        hints = implication(premise, goal, len(variables.nodes), work)
        proofs = ",\n    ".join(proof for _, proof in premises) + ", trivial"
        lines.append(
            f"exact implies {premise.text}\n    {goal.text} {hints}\n"
            f"    {KERNEL} {variables.point} (Nat.le_of_ble_eq_true rfl) ⟨{proofs}⟩"
        )
        return background.identities, "\n  ".join(lines)

    def _general(self, sequences: Sequence[str]) -> Iterator[tuple[Condition, str]]:
        """What holds of the lengths of every set."""
        for s in sequences:
            yield _read("0 <= {} and 0 < {}".format(*lengths_of(s))), f"has_{s}.signs"
        if "misere" in sequences:
            shift = substitute(_read(_SHIFT), {"smallest": measure("smallest", self.moves)})
            yield shift, "shifted positive has_outcome has_misere"
        if "outcome" in sequences and "values" in sequences:
            yield _read(_COARSER), "outcomes_le_values has_outcome has_values"

    def _cases(
        self, background: Background, source: Source, sequences: Sequence[str]
    ) -> Iterator[tuple[Condition, str]]:
        """A theorem gives its own sequence's lengths. Those of the nim-values also bound the outcomes'."""
        theorem, cases = source.kept, cases_of(source.kept)
        if (own := theorem.sequence in sequences) or (
            theorem.sequence == "values" and "outcome" in sequences
        ):
            names = lengths_of(theorem.sequence if own else "outcome")
            lemma = f"has_{theorem.sequence}.unique" if own else "outcomes_le_values has_outcome"
            for number, case in enumerate(cases, 1):
                holds = every(background.condition(text or "True") for text in (theorem.given, case.when))
                lengths = every(
                    tree.Comparison(("==" if own else "<=",), (Variable(name), background.number(text)))
                    for name, text in zip(names, (case.preperiod, case.period), strict=True)
                )
                proof = f"{lemma} {source.lengths(number, self.listed)}"
                said = f"unless_of (P := {TERMS.condition(holds)}) fun holds => {proof}"
                yield tree.Junction("or", (tree.Not((holds,)), lengths)), said

    def is_false(self, point: Row) -> bool:
        """Whether the theorems' own formulas refute the statement, at the letters that follow the 1."""
        at = dict(zip(self.system.parameters, point[1:], strict=False))
        if not all(value_of(test, at) for test in self.hypotheses.values()):
            return False
        for theorem in (source.theorem for source in self.offered):
            for case in cases_of(theorem):
                if all(value_of(_read(text or "True"), at) for text in (theorem.given, case.when)):
                    found = (value_of(tree_of(text), at) for text in (case.preperiod, case.period))
                    at |= zip(lengths_of(theorem.sequence), found, strict=True)
        at["smallest"] = min(value_of(move, at) for move in self.moves)
        tests = [
            (self.claim.on(test, self.moves, self.values), truth)
            for test, truth in self.claim.statement.failure
        ]
        return all(test.variables <= at.keys() and bool(value_of(test, at)) == truth for test, truth in tests)


def _read(text: str) -> Condition:
    return as_condition(tree_of(text))
