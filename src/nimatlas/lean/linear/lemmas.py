"""A lemma of linear arithmetic as a Lean theorem.

>>> from nimatlas.algebra.formulas.parser import tree_of
>>> small, half = (Sentence.of(tree_of(text)) for text in ("a < 2", "a // 2 == 0"))
>>> print(Prover().lemma("small", ["a"], [small], half).splitlines()[0])
theorem small (a : Nat) : (a < 2) → a / 2 = 0 := by
"""

import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import reduce

from nimatlas.lean.files import NotExportable
from nimatlas.lean.linear.facts import Form, Table, plain
from nimatlas.lean.linear.known import Place
from nimatlas.lean.linear.search import Satisfied, Search, Step
from nimatlas.lean.linear.sentences import ONE, ZERO, Expression, Sentence, joined, spelled

OPTIONS = "set_option maxRecDepth 20000\nset_option maxHeartbeats 2000000"  # for a file with such lemmas
MOST_STEPS = 6_000  # for one game. The kernel takes about 2 ms for each

_VARIABLES, _NAMED, _SCALED, _LIST = 40, 215, 256, 512  # the limits that the library has
_WEIGHT, _PART = 20, 52  # bits


@dataclass
class Prover:
    """For the lemmas of one file. If it `keeps_false` ones, it leaves them for Lean to reject."""

    definitions: Sequence[str] = ()  # to unfold
    keeps_false: bool = False
    unit: Sentence | None = None  # then each lemma's first hypothesis is that it is at least 0
    divided: Sequence[str] = ()  # the variables that are thought of as so many units and a rest
    steps: int = MOST_STEPS  # that are left
    work: int = 1_200 * MOST_STEPS

    def lemma(
        self, name: str, variables: Sequence[str], hypotheses: Sequence[Sentence], conclusion: Sentence
    ) -> str:
        unit = self.unit.formula if self.unit else ONE
        hypotheses = [Sentence("0", ZERO).compared("≤", self.unit), *hypotheses] if self.unit else hypotheses
        formula = joined("imp", [part.formula for part in (*hypotheses, conclusion)])
        table = self._table(variables)
        try:
            step = self._proof(table, formula)
        except Satisfied as model:
            if not self._is_false(model.values, conclusion.formula):
                raise NotExportable("no move was found, as a linear formula, for some positions") from None
            if not self.keeps_false:
                raise NotExportable(
                    "linear arithmetic does not show its formula to obey the rules, and no other route fits"
                ) from None
            step = Step("absurd")
        self.steps -= step.size
        if self.steps < 0:
            raise NotExportable("linear arithmetic would need too many cases")
        data = _Data(table, step, unit)
        parts = [
            f"[{', '.join(variables)}]",
            spelled(unit, data.number),
            data.named,
            spelled(formula, data.number),
        ]
        lines = [f"restate [{', '.join(self.definitions)}] {'fun denied => ' * bool(self.unit)}Linear.sound"]
        for part in (" ".join(parts), " ".join(data.proof(step, data.first))):
            lines += textwrap.wrap(part, 106, break_long_words=False)
        lines.append(f"(by decide +kernel) {'denied.1 denied' if self.unit else 'Int.one_nonneg'}")
        said = " → ".join([*(f"({part.text})" for part in hypotheses), conclusion.text])
        return f"theorem {name} ({' '.join(variables)} : Nat) : {said} := by\n  " + "\n    ".join(lines)

    def is_possible(self, variables: Sequence[str], condition: Sentence) -> bool:
        try:
            self._proof(self._table(variables), ("not", condition.formula))
        except Satisfied:
            return True
        return False

    def _table(self, variables: Sequence[str]) -> Table:
        divided = [name for name in self.divided if name in variables]
        return Table(variables, self.unit.formula if self.unit else ONE, divided)

    def _proof(self, table: Table, formula: Expression) -> Step:
        search = Search(table, self.work)
        try:
            return search.refuted(table.fact(formula, False))
        finally:
            self.work = search.work

    def _is_false(self, values: dict[str, int], conclusion: Expression) -> bool:
        """At a point where the hypotheses hold, and where the terms that were tried for an ∃ do not serve."""
        names: list[str] = []

        def opened(formula: Expression, bound: frozenset[str]) -> Expression:
            match formula:
                case ("ex", more, body, _):
                    names.extend(more)
                    return opened(body, bound.union(more))
                case ("var", name):
                    return formula if name in bound else ("num", values[name])
                case ("num", _):
                    return formula
            return (formula[0], *(opened(part, bound) for part in formula[1:]))

        condition = Sentence("", opened(conclusion, frozenset()))
        return not Prover(work=self.work).is_possible(list(dict.fromkeys(names)), condition)


class _Data:
    """A proof in the library's numbers. Only the named unknowns that it needs are listed."""

    def __init__(self, table: Table, step: Step, unit: Expression) -> None:
        self._table, self._unit, self._numbers = (
            table,
            unit,
            {name: k for k, name in enumerate(table.variables)},
        )
        needed = {max(i, ~i) for i in (*step.unknowns, *step.holders) if isinstance(i, int)}
        for unknown, (_, f, g) in reversed(table.named.items()):
            needed |= {max(i, ~i) for i in (*f, *g) if unknown in needed}
        self._listed = [unknown for unknown in table.named if unknown in needed]
        self._places = {i: i for i in range(1 + len(table.variables))}
        self._places |= {unknown: 1 + _VARIABLES + k for k, unknown in enumerate(self._listed)}
        self.first: list[object] = [
            *range(len(table.variables), 0, -1),
            *self._listed,
            "unit",
            "goal",
        ]  # Lean's list, from its end
        _require_room(len(table.variables) <= _VARIABLES and len(self._listed) <= _NAMED)

    def number(self, variable: str) -> int:
        return self._numbers.setdefault(variable, len(self._numbers))

    @property
    def named(self) -> str:
        entries = (self._table.named[unknown] for unknown in self._listed)
        texts = (
            f"(.{name}, {', '.join(spelled(self._term(f), self.number) for f in forms)})"
            for name, *forms in entries
        )
        return f"[{', '.join(texts)}]"

    def _term(self, form: Form) -> Expression:
        def one(unknown: int) -> Expression:
            if unknown in self._table.named:
                name, f, g = self._table.named[unknown]
                return (name, self._term(f), self._term(g))
            return ("var", list(self._table.variables)[unknown - 1]) if unknown else ONE

        def added(total: Expression, unknown: int) -> Expression:
            times = ("num", abs(form[unknown]))
            part = times if not unknown else one(unknown) if times == ONE else ("mul", times, one(unknown))
            return (
                ("sub", total, part) if form[unknown] < 0 else part if total == ZERO else ("add", total, part)
            )

        rest: Expression = reduce(added, (i for i in form if i >= 0), ZERO)
        if not (units := {~i: c for i, c in form.items() if i < 0}):
            return rest
        if set(units) == {0}:  # a number times the unit would be read as a plain form
            units, rest = units | {1: 1}, ("sub", rest, self._term({~1: 1}))
        return ("add", rest, ("mul", self._unit, self._term(units)))

    def proof(self, step: Step, holders: list[object]) -> Iterator[str]:
        _require_room(len(holders) <= _LIST)

        def fact(place: Place) -> int:
            return len(holders) - 1 - holders.index(place.holder) + _LIST * place.way

        if step.kind == "absurd":
            numbers = [_total([(weight, 2 * fact(place) + place.is_scaled) for place, weight in step.facts])]
        else:
            parts = ((c, self._places[max(i, ~i)] + _SCALED * (i < 0)) for i, c in plain(step.form).items())
            numbers = [fact(place) for place, _ in step.facts]
            numbers += [_total([(abs(c), 2 * i + (c < 0)) for c, i in parts])] * (step.kind != "cases")
        words = [f"(.{step.kind}", *map(str, numbers)]
        for holder, case in step.cases:
            words += self.proof(case, [*holders, holder])
        yield from (*words[:-1], words[-1] + ")")


def _total(parts: Sequence[tuple[int, int]]) -> int:
    _require_room(all(weight < 1 << _WEIGHT and part < 1 << _PART for weight, part in parts))
    return sum((weight | part << _WEIGHT) << (_WEIGHT + _PART) * k for k, (weight, part) in enumerate(parts))


def _require_room(has_room: bool) -> None:
    if not has_room:
        raise NotExportable("the proof passes the limits of the checker of linear arithmetic")
