"""A pile game's rules as Lean definitions, and the proof that play ends.

>>> from nimatlas.kinds.piles.rules.text import read_rules
>>> print(Rules(read_rules("a,b -> a-k,b if k <= m; symmetric; where a != b; for m")).definitions)
-- a,b -> a-k,b if k <= m; symmetric; where a != b; for m
def legal (_m a b : Nat) : Prop := a ≠ b
def rules (m a b a' b' : Nat) : Prop :=
  (∃ k : Nat, k ≥ 1 ∧ k ≤ m ∧ a' + k = a ∧ b' = b) ∨
  (∃ k : Nat, k ≥ 1 ∧ k ≤ m ∧ a' = a ∧ b' + k = b)
def move (m : Nat) : Nat × Nat → Nat × Nat → Prop
  | (a, b), (a', b') => legal m a b ∧ legal m a' b' ∧ rules m a b a' b'

Where a symmetry has too many images to list, `move` is defined by the reorderings that generate it. A proof
need not mind that, nor whether there is a `where`. After the `steps` it has `legal`, `rules` with one part
for each of the `clauses`, and

    move_iff : move m (a, b) (a', b') ↔ legal m a b ∧ legal m a' b' ∧ rules m a b a' b'
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from nimatlas.algebra.formulas.parser import tree_of
from nimatlas.algebra.formulas.tree import Condition, Constant, Number, Truth, Variable, substitute, walk
from nimatlas.algebra.polynomial import sum_formula
from nimatlas.algebra.presburger import linear
from nimatlas.kinds.piles.lean.terms import alternatives, balanced, chosen, compared, every, tupled
from nimatlas.kinds.piles.rules.game import FROM_ZERO, PileGame, Rule
from nimatlas.kinds.piles.rules.images import image_of, rule_shape
from nimatlas.kinds.piles.rules.moves import MOST_MAPS, generators, moves_of
from nimatlas.lean.files import NotExportable, comment
from nimatlas.lean.formulas import Terms

_MOST_LISTED = 10  # images of the rules
_REORDERINGS = ("turn", "swap")  # as `generators` lists them


@dataclass
class Clause:
    """One rule, or an image of one under the symmetry."""

    rule: Rule
    holds: Condition  # on the parameters, the piles, the piles with primes, and the picks
    origin: tuple[int, int] | None  # of an image: the clause and the reordering that it comes from
    images: list[tuple[int, str]] = field(default_factory=list)  # by each reordering; and as whose picks


@dataclass(frozen=True)
class Rules:
    game: PileGame
    terms: Terms = field(default_factory=Terms)
    family: "tuple[Rules, Mapping[str, int]] | None" = None  # of a `member`, and its parameters' values

    def member(self, values: Mapping[str, int]) -> "Rules":
        """With the numbers put in and nothing worked out, so that Lean sees the same rules."""
        rules = tuple(_at(clause.rule, values) for clause in self.clauses[: len(self.game.rules)])
        where = self.game.where and self.game.where.at(values)
        return Rules(PileGame(self.game.variables, rules, self.game.symmetry, where), family=(self, values))

    @property
    def before(self) -> list[str]:
        return list(self.game.variables)

    @property
    def after(self) -> list[str]:
        return [pile + "'" for pile in self.game.variables]

    @property
    def position(self) -> str:
        return tupled(self.before)

    @property
    def type(self) -> str:
        return " × ".join(["Nat"] * self.game.piles)

    def applied(self, name: str, *piles: str) -> str:
        """A definition at the parameters, and then at these terms."""
        return " ".join([name, *self.game.parameters, *piles])

    def binders(self, *piles: str) -> str:
        return f"({self.applied('', *piles).strip()} : Nat)"

    @property
    def move(self) -> str:
        return f"({self.applied('move')})" if self.game.parameters else "move"

    @cached_property
    def legal(self) -> Condition:
        if self.family:
            return substitute(self.family[0].legal, self.family[1])
        return balanced(self.game.where.condition) if self.game.where else Truth(True)

    @cached_property
    def clauses(self) -> list[Clause]:
        """The rules as typed come first. Two that differ only in the names of their picks are one."""
        if self.family:
            rules, values = self.family
            return [
                replace(c, rule=_at(c.rule, values), holds=substitute(c.holds, values)) for c in rules.clauses
            ]
        game = self.game
        found = [Clause(rule, self._holds(rule), None) for rule in game.rules]
        known = {_shape(rule): place for place, rule in enumerate(game.rules)}
        for place, clause in enumerate(found):
            for number, order in enumerate(self._orders):
                image = image_of(clause.rule, game.variables, order)
                if (same := known.setdefault(_shape(image), len(found))) == len(found):
                    found.append(Clause(image, self._holds(image), (place, number)))
                ours = dict(zip(_in_order(found[same].rule), _in_order(image), strict=True))
                clause.images.append((same, "".join(ours[pick] for pick in found[same].rule.picks)))
            if len(found) > MOST_MAPS:
                raise NotExportable(f"with their symmetry, the rules pass the limit of {MOST_MAPS} moves")
        return found

    @cached_property
    def definitions(self) -> str:
        """What a reader trusts."""
        game, parameters = self.game, f"{self.binders()} " * bool(self.game.parameters)
        lines = [self._legal] * bool(game.where) + [self._listed if self._is_listed else self._generated]
        tests = [self.applied("legal", *piles) for piles in (self.before, self.after) if game.where]
        tests.append(self.applied("rules" if self._is_listed else "Rule", *self.before, *self.after))
        lines.append(f"def move {parameters}: {self.type} → {self.type} → Prop")
        lines.append(f"  | {self.position}, {tupled(self.after)} => {' ∧ '.join(tests)}")
        return comment(game.text) + "\n".join(lines)

    @cached_property
    def steps(self) -> str:
        game, both = self.game, [*self.before, *self.after]
        parts = ["set_option linter.unusedVariables false", *[self._legal] * (not game.where)]
        same = "Iff.rfl"
        if not self._is_listed:
            parts += [self._listed, self._same]
            same = "rule_iff"
        if game.where:
            proof = f"and_congr_right' (and_congr_right' {same})"
        else:
            proof = f"Iff.trans {same} ⟨fun step => ⟨trivial, trivial, step⟩, (·.2.2)⟩"
        tests = [self.applied("legal", *piles) for piles in (self.before, self.after)]
        said = f"{self.applied('move', self.position, tupled(self.after))} ↔ {' ∧ '.join(tests)}"
        binders = f"{{{self.binders(*both)[1:-1]}}}"
        parts.append(
            f"theorem move_iff {binders} :\n    {said} ∧ {self.applied('rules', *both)} :=\n  {proof}"
        )
        return "\n\n".join(parts)

    def pattern(self, piles: Sequence[str]) -> str:
        """For `rintro`."""
        return f"⟨{', '.join(piles)}⟩" if len(piles) > 1 else piles[0]

    def cases(self, name: str = "step") -> str:
        """A pattern that takes `rules` apart: in each case, the picks and then what holds."""
        return " | ".join(self.pattern([*clause.rule.picks, name]) for clause in self.clauses)

    def forms(self, ranking: Sequence[Sequence[int]]) -> list[Number]:
        """A certificate's weights as formulas, each raised so as not to fall from below 0."""
        if any(len(weights) != self.game.piles for weights in ranking):
            raise NotExportable("a form that shows play to end needs a weight for each pile")
        texts = [sum_formula(zip(weights, self.game.variables, strict=True)) for weights in ranking]
        if any(weight < 0 for weights in ranking for weight in weights):
            left = moves_of(self.game).relation
            for place, form in enumerate(map(linear, ranking)):
                least = form.intersect_domain(left.domain()).min_val()
                texts[place] += f" + {-least.to_python()}" if least.is_int() and least.is_neg() else ""
                left = left.intersect(form.eq_map(form))
        return [tree_of(text) for text in texts]  # type: ignore[misc]

    def ends(self, forms: Sequence[Number], hypothesis: str = "") -> str:
        """The theorem `ends : Ends move`, which needs the module Ranking."""
        listed = ", ".join(f"fun {self.position} => ({self.terms.number(form)} : Int)" for form in forms)
        binders = f"{self.binders()} {hypothesis}" * bool(self.game.parameters)
        return f"""theorem ends {binders}: Ends {self.move} := ends_of_ranking [{listed}] <| by
  rintro {self.pattern(self.before)} {self.pattern(self.after)} step
  obtain ⟨before, after, step⟩ := move_iff.1 step
  simp only [Falls, legal, and_false, or_false] at before after ⊢
  unfold rules at step
  obtain {self.cases()} := step <;> first | omega | grind"""

    def _holds(self, rule: Rule) -> Condition:
        tests = [compared(Variable(pick), ">=", Constant(1)) for pick in rule.picks if pick not in FROM_ZERO]
        tests += [rule.condition.condition] if rule.condition else []
        results = zip(self.after, rule.results, strict=True)
        return balanced(every([*tests, *(compared(Variable(x), "==", r.number) for x, r in results)]))

    def _clause(self, clause: Clause) -> str:
        picks = " ".join(clause.rule.picks)
        return f"∃ {picks} : Nat, " * bool(picks) + self.terms.condition(clause.holds)

    @property
    def _orders(self) -> list[list[int]]:
        return generators(self.game.piles, self.game.symmetry)

    @property
    def _is_listed(self) -> bool:
        return len(self.clauses) <= max(_MOST_LISTED, len(self.game.rules))

    def _used(self, names: Sequence[str], tests: Sequence[Condition]) -> str:
        used = {name for test in tests for name in test.variables}
        return f"({' '.join('_' * (x not in used) + x for x in [*self.game.parameters, *names])} : Nat)"

    @property
    def _legal(self) -> str:
        return (
            f"def legal {self._used(self.before, [self.legal])} : Prop := {self.terms.condition(self.legal)}"
        )

    @property
    def _listed(self) -> str:
        binders = self._used(self.before + self.after, [clause.holds for clause in self.clauses])
        return f"def rules {binders} : Prop :=\n" + alternatives([self._clause(c) for c in self.clauses])

    def _reordered(self, order: Sequence[int]) -> list[str]:
        """As a rule's image has them."""
        return [piles[order.index(k)] for piles in (self.before, self.after) for k in range(len(piles))]

    @property
    def _generated(self) -> str:
        both, parameters = self.before + self.after, f"{self.binders()} " * bool(self.game.parameters)
        names, rule = f"{{{' '.join(both)} : Nat}}", self.applied("Rule", *both)
        lines = [f"inductive Rule {parameters}: {'Nat → ' * len(both)}Prop"]
        for number, clause in enumerate(self.clauses[: len(self.game.rules)]):
            lines.append(f"  | rule{number} {names} : ({self._clause(clause)}) → {rule}")
        for name, order in zip(_REORDERINGS, self._orders, strict=False):
            lines.append(f"  | {name} {names} : {rule} → {self.applied('Rule', *self._reordered(order))}")
        return "\n".join(lines)

    @property
    def _same(self) -> str:
        """The listed images are closed under the reorderings, and each is reached by some."""
        both, count = self.before + self.after, len(self.clauses)
        lines = [
            f"theorem rule_iff {{{self.binders(*both)[1:-1]}}} :",
            f"    {self.applied('Rule', *both)} ↔ {self.applied('rules', *both)} := by",
            "  refine ⟨fun step => ?_, fun step => ?_⟩",
            "  · induction step with",
        ]
        lines += [
            f"    | rule{k} step => exact {chosen(k, count, 'step')}" for k in range(len(self.game.rules))
        ]
        for number, name in enumerate(_REORDERINGS[: len(self._orders)]):
            lines += [f"    | {name} _ step =>", f"      obtain {self.cases()} := step"]
            for clause in self.clauses:
                place, picks = clause.images[number]
                lines.append(f"      · exact {chosen(place, count, self.pattern([*picks, _REGROUPED]))}")
        lines.append(f"  · obtain {self.cases()} := step")
        for place, clause in enumerate(self.clauses):
            words, picks = list[str](), clause.rule.picks
            while origin := self.clauses[place].origin:
                place, words = origin[0], [*words, _REORDERINGS[origin[1]]]
            typed = f".rule{place} ({self.pattern([*picks, _REGROUPED])})"
            lines.append(f"    · exact {' <| '.join([*(f'.{word}' for word in words), typed])}")
        return "\n".join(lines)


_REGROUPED = "by first | (and_intros <;> simp only [step]; done) | omega | grind"


def _in_order(rule: Rule) -> list[str]:
    """Its picks, as they first occur."""
    formulas = [*rule.results, *filter(None, [rule.condition])]
    names = (node.name for formula in formulas for node in walk(formula.tree) if isinstance(node, Variable))
    return [name for name in dict.fromkeys(names) if name in rule.picks]


def _shape(rule: Rule) -> tuple[str, ...]:
    names = {x: Variable(f"{'zero' if x in FROM_ZERO else 'one'}{k}") for k, x in enumerate(_in_order(rule))}
    return rule_shape(_at(rule, names))


def _at(rule: Rule, values: Mapping[str, Number | int]) -> Rule:
    results = tuple(result.at(values) for result in rule.results)
    return Rule(results, rule.condition and rule.condition.at(values), rule.picks)
