"""The ways in which the fact for one condition comes from the facts for simpler ones. See `formulas`."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from nimatlas.algebra.formulas import tree
from nimatlas.algebra.formulas.parser import tree_of
from nimatlas.algebra.formulas.tree import Condition, Constant, Node, Number, Operation, Variable, walk
from nimatlas.lean.automata.facts import ARITHMETIC, Fact, Facts, filled, marked
from nimatlas.lean.automata.forms import compared, replaced, spelled_out
from nimatlas.lean.formulas import Terms


@dataclass
class Rewriter(ABC):
    facts: Facts
    terms: Terms = field(default_factory=Terms)
    _known: dict[object, Fact] = field(default_factory=dict)

    def text(self, node: Node) -> str:
        terms = replace(self.terms, names={x: marked(x) for x in node.variables}, modules=self.facts.modules)
        return terms.condition(node) if isinstance(node, Condition) else terms.number(node)

    def once(self, key: object, make: Callable[[], Fact]) -> Fact:
        if key not in self._known:
            self._known[key] = make()
        return self._known[key]

    def holds(self, node: Node) -> Fact:
        """Formulas that differ only in the names of their variables share their steps."""
        met = dict.fromkeys(part.name for part in walk(node) if isinstance(part, Variable))
        names = {name: f"_{place}" for place, name in enumerate(met)}
        plain = spelled_out(tree.as_condition(node))
        alike = tree.substitute(plain, {old: Variable(new) for old, new in names.items()})
        return self.once(alike, lambda: self._holds(alike)).at({new: old for old, new in names.items()})

    def parsed(self, text: str) -> Fact:
        return self.holds(tree_of(text))

    def hidden(
        self,
        node: Condition,
        part: Number,
        body: Callable[[Variable], Condition] | None = None,
        proof: str = ARITHMETIC,
    ) -> Fact:
        """There is a number that equals the part, and with which in its place the condition holds.

        `body` puts it there, if that takes more than replacing it. A negative part counts as 0.
        """
        track = Variable(f"_{len(node.variables)}")
        rest = self.holds(body(track) if body else replaced(node, part, track))
        if self.terms.is_signed(part):
            equal = self.holds(compared(track, "==", Operation("max", (part, Constant(0)))))
            equal = self.facts.restated(equal, f"{marked(track.name)} = Int.toNat {self.text(part)}")
        else:
            equal = self.holds(compared(track, "==", part))
        found = self.facts.exists(track.name, equal, rest)
        return self.facts.restated(found, self.text(node), f"exists_eq_left.trans ({proof})")

    def through(self, node: Condition, same: Condition, proof: str = ARITHMETIC) -> Fact:
        """By way of an equivalent condition."""
        return self.facts.restated(self.holds(same), self.text(node), proof)

    def put(self, fact: Fact, variable: str, number: Number) -> Fact:
        """With a natural number that does not mention the variable in its place."""
        found = self.facts.exists(variable, self.holds(compared(Variable(variable), "==", number)), fact)
        text = filled(fact.text, {variable: f"({self.text(number)})"})
        return self.facts.restated(found, text, "exists_eq_left")

    @abstractmethod
    def _holds(self, node: Condition) -> Fact:
        """Its variables are `_0`, `_1` and so on, with no gap."""
