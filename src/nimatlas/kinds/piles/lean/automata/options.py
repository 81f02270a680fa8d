"""That a position has a move to one of some sort, as a fact for automata."""

from collections.abc import Sequence
from typing import NamedTuple

from nimatlas.algebra.formulas.tree import Comparison, Condition, Variable
from nimatlas.kinds.piles.lean.rules import Rules
from nimatlas.kinds.piles.lean.terms import chosen, conjuncts, tupled
from nimatlas.lean.automata.facts import Fact, Facts, filled, marked
from nimatlas.lean.automata.formulas import Formulas


class Case(NamedTuple):
    """The moves by one rule, to piles of which a fact holds."""

    holds: Condition
    picks: str
    after: Sequence[str]  # the variables of the piles that it leaves
    there: Fact


class _Part(NamedTuple):
    fact: Fact
    pattern: str  # takes a proof of the fact apart, and also puts it together


class Options:
    def __init__(self, rules: Rules, formulas: Formulas) -> None:
        self._rules, self._formulas, facts = rules, formulas, formulas.facts
        self.position = tupled(list(map(marked, rules.before)))
        text = rules.applied("legal", *map(marked, rules.before))
        self.legal = facts.renamed(formulas.holds(rules.legal), text)
        after, before, primes = tupled(rules.after), " ".join(rules.before), " ".join(rules.after)
        listed = ", ".join(rules.after)
        facts.steps.append(f"""theorem options (P : {rules.type} → Prop) {{{before} : Nat}} :
    legal {before} ∧ (∃ {primes}, rules {before} {primes} ∧ legal {primes} ∧ P {after}) ↔
      ∃ next, move {rules.position} next ∧ P next :=
  ⟨fun ⟨here, {listed}, step, there, meets⟩ => ⟨_, move_iff.2 ⟨here, there, step⟩, meets⟩,
    fun ⟨{after}, step, meets⟩ => have ⟨here, there, step⟩ := move_iff.1 step
    ⟨here, {listed}, step, there, meets⟩⟩""")

    def into(self, target: Fact, text: str) -> Fact:
        """Some option is in the target. `text` says of the position `next` what that says of the piles."""
        rules, facts = self._rules, self._formulas.facts
        primed = dict(zip(rules.before, rules.after, strict=True))
        there = facts.joined("∧", self.legal, target).at(primed)
        cases = [Case(clause.holds, clause.rule.picks, rules.after, there) for clause in rules.clauses]
        move = rules.applied("rules", *map(marked, rules.before), *rules.after)
        said = f"∃ {' '.join(rules.after)}, {move} ∧ {filled(there.text, {x: x for x in rules.after})}"
        found = facts.joined("∧", self.legal, some_case(self._formulas, cases, said))
        return facts.restated(
            found, f"∃ next, move {self.position} next ∧ {text}", f"options fun next => {text}"
        )


def some_case(formulas: Formulas, cases: Sequence[Case], text: str, is_list: bool = False) -> Fact:
    """`text` is "there are piles that the rules allow, and which are `there`". They may be one list."""
    facts, parts, patterns = formulas.facts, [], []
    for holds, picks, after, there in cases:
        tests, names, same = [], ["_"] * (len(picks) + len(after) * is_list), {}
        for number, test in enumerate(conjuncts(holds)):
            if copy := _copied(test, after):
                same[copy[0]] = copy[1]
            else:
                tests.append(_Part(formulas.holds(test), f"h{number}"))
            names.append("rfl" if copy else f"h{number}")
        hidden = [name for name in [*picks, *after] if name not in same]
        parts.append(_bound(facts, hidden, [*tests, _Part(there.at(same), "there")]))
        patterns.append(_together(names + ["rfl"] * is_list))
    holes, count = "_" if is_list else ", ".join("_" * len(cases[0].after)), len(cases)
    lines = ["by", "constructor", f"rintro ({' | '.join(part.pattern for part in parts)})"]
    lines += [f"· exact ⟨{holes}, {chosen(k, count, flat)}, there⟩" for k, flat in enumerate(patterns)]
    lines += [f"rintro ⟨{holes}, ({' | '.join(patterns)}), there⟩"]
    lines += [f"· exact {chosen(k, count, part.pattern)}" for k, part in enumerate(parts)]
    return facts.restated(facts.chain("∨", [part.fact for part in parts]), text, "\n    ".join(lines))


def _together(patterns: Sequence[str]) -> str:
    return f"⟨{', '.join(patterns)}⟩" if patterns[1:] else patterns[0]


def _copied(test: Condition, after: Sequence[str]) -> tuple[str, str] | None:
    """A pile that gets another number as it is needs no track of its own."""
    match test:
        case Comparison(("==",), (Variable(new), Variable(old))) if new in after and old not in after:
            return new, old
    return None


def _bound(facts: Facts, hidden: list[str], parts: list[_Part]) -> _Part:
    """With each "there is" as far in as it will go. Small alphabets are dealt with first."""

    def company(variable: str) -> int:
        return len({x for part in parts if variable in part.fact.tracks for x in part.fact.tracks})

    while hidden:
        variable = hidden.pop(hidden.index(min(hidden, key=company)))
        inner = sorted((p for p in parts if variable in p.fact.tracks), key=lambda p: -len(p.fact.tracks))
        found = facts.exists(variable, *(part.fact for part in inner))
        parts = [part for part in parts if variable not in part.fact.tracks]
        parts.append(_Part(found, f"⟨_, {', '.join(part.pattern for part in inner)}⟩"))
    return _Part(facts.chain("∧", [part.fact for part in parts]), _together([part.pattern for part in parts]))
