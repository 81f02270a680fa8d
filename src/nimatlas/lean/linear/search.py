"""Find a refutation of some facts, or whole numbers that meet them.

A *model* meets the inequalities that are known so far. Some "or" that it breaks is split into its cases, and
first the one with the fewest that can hold. A split that one of its cases does not use is dropped.

>>> table = Table(["a"])
>>> half = ("eq", ("mul", ("num", 2), ("var", "a")), ("num", 1))
>>> Search(table).refuted(table.fact(half, True)).kind
'split'
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace

from nimatlas.lean.files import NotExportable
from nimatlas.lean.linear.facts import (
    Both,
    Either,
    Fact,
    Form,
    Inequality,
    Instance,
    Table,
    combined,
    opposite,
    scaled,
)
from nimatlas.lean.linear.known import Known, Model, Place
from nimatlas.lean.linear.simplex import Corner

_MOST_CUTS = 40  # in a row, to reach whole numbers
_DEEPEST = 200
_TOO_MANY = "linear arithmetic would need too many cases"


@dataclass(frozen=True)
class Step:
    """One constructor of a `Proof`."""

    kind: str
    facts: tuple[tuple[Place, int], ...] = ()  # with their weights
    form: Form = field(default_factory=dict)
    cases: tuple[tuple[object, "Step"], ...] = ()  # each with the holder of its new fact
    holders: frozenset[object] = frozenset()  # that it rests on
    unknowns: frozenset[int] = frozenset()  # that Lean meets in it
    size: int = 1


class Satisfied(Exception):
    """The facts hold at these values of the variables, as far as each "for all" was tried."""

    def __init__(self, values: dict[str, int]) -> None:
        self.values = values


def _guard(fact: Either | Instance) -> Fact:
    return (isinstance(fact, Instance) and fact.guard) or []


class Search:
    """The holders of the first facts are "goal", "unit", and each unknown."""

    def __init__(self, table: Table, work: int = 1_000_000) -> None:
        self._table, self.work = table, work

    def refuted(self, fact: Fact) -> Step:
        """Or raise `Satisfied`, or `NotExportable` if it takes too much work."""
        known = Known([], [], {frozenset(): 0}, {0}, Corner())
        if set(self._table.unit) != {0}:
            self._assume(known, self._table.unit_fact, Place("unit"))
        self._meet(known, range(1, len(self._table.variables) + 1))
        self._assume(known, fact, Place("goal"))
        return self._refuted(known)

    def _assume(self, known: Known, fact: Fact, place: Place, is_aside: bool = False) -> None:
        match fact:
            case Inequality():
                direction, _, least = fact.bound
                is_cut = known.corner.at(fact.row) < 0  # a known row may have this bound only once rounded
                if not known.has(fact) or (known.least[direction] == least and is_cut):
                    known.least[direction] = least
                    known.inequalities.append((fact, place))
                    self._meet(known, fact.row)
            case Both():
                self._assume(known, fact.first, place.side(0), is_aside or fact.is_aside)
                self._assume(known, fact.second, place.side(1), is_aside)
            case _ if not is_aside:
                known.waiting += [(one, place) for one in ([fact] if isinstance(fact, Either) else fact)]

    def _meet(self, known: Known, unknowns: Iterable[int]) -> None:
        for unknown in (max(i, ~i) for i in unknowns):
            if unknown not in known.unknowns:
                known.unknowns.add(unknown)
                if unknown in self._table.facts:
                    self._assume(known, self._table.facts[unknown], Place(unknown))
                self._meet(known, filter(None, [self._table.quotients.get(unknown)]))

    def _refuted(self, known: Known) -> Step:
        rests = [one for one in known.waiting if one[0] is self._table.facts.get(one[1].holder)]  # type: ignore[call-overload]
        if known.depth > _DEEPEST:
            raise NotExportable(_TOO_MANY)
        if isinstance(model := self._model(known, _MOST_CUTS, not rests), Step):
            return model
        advised = (one for one in known.waiting if model.holds(_guard(one[0])))
        broken = rests or model.broken(advised) or model.broken(known.waiting)
        if not broken:
            raise Satisfied({name: model.at(form) for name, form in self._table.variables.items()})
        counted: dict[object, int] = {}
        fact, place = chosen = (
            min(broken, key=lambda one: known.ways(one[0], counted)) if broken[1:] else broken[0]
        )
        self.work -= len(model.truths) + len(counted)
        cases: Sequence[Fact]
        if test := next((test for test in model.reasons(_guard(fact)) if not known.has(test)), None):
            step, cases = Step("split", form=test.form), [test, Inequality(opposite(test.form))]
        elif isinstance(fact, Instance):
            step, cases = Step("put", ((place, 1),), fact.form), [fact.fact]
        else:
            step, cases = Step("cases", ((place, 1),)), [fact.first, fact.second]
        if not test:
            known.waiting.remove(chosen)
        found = self._split(known, step, cases, self._refuted)
        assert isinstance(found, Step)
        return found

    def _split(
        self,
        known: Known,
        step: Step,
        cases: Sequence[Fact],
        go_on: Callable[[Known], Step | Model],
        scales: bool = False,
    ) -> Step | Model:
        holders, unknowns, done = {place.holder for place, _ in step.facts}, set(step.form), []
        for case in cases:
            holder, further = object(), known.copy()
            self._assume(further, case, Place(holder))
            if scales and isinstance(case, Inequality):
                self._assume(further, Inequality(scaled(case.form)), Place(holder, is_scaled=True))
            if isinstance(found := go_on(further), Model) or holder not in found.holders:
                return found
            holders, unknowns = holders | found.holders - {holder}, unknowns | found.unknowns
            done.append((holder, found))
        size = 1 + sum(found.size for _, found in done)
        return replace(
            step, cases=tuple(done), holders=frozenset(holders), unknowns=frozenset(unknowns), size=size
        )

    def _model(self, known: Known, cuts: int, is_exact: bool) -> Step | Model:
        """A model, which unless it `is_exact` may be a fraction rounded, and have wrong products."""
        self.work -= 3 * len(known.inequalities) + len(known.unknowns) ** 2
        if self.work < 0 or not cuts:
            raise NotExportable(_TOO_MANY)
        rows = [inequality.row for inequality, _ in known.inequalities]
        if isinstance(corner := known.corner.moved(rows), dict):
            facts = tuple((known.inequalities[k][1], weight) for k, weight in corner.items())
            met = frozenset(i for k in corner for i in known.inequalities[k][0].form)
            return Step("absurd", facts, holders=frozenset(place.holder for place, _ in facts), unknowns=met)
        known.corner = corner
        if direction := is_exact and corner.fraction(self._thin(known, rows)):
            floor = corner.at(direction) // corner.denominator
            form, scales = combined((-1, direction), (floor, {0: 1})), False
            form = form if floor >= 0 else opposite(form)
        else:
            model = self._whole(known)
            row = next((row for row in rows if model.at(row) < 0), None) if is_exact else None
            if row is None:
                return model
            units, unit = self._table.quotient(row), model.at(self._table.unit)
            if unit < 1:
                raise NotExportable("a unit is not shown to be positive")
            most = model.at(units) + (-model.at(row) - 1) // unit  # with so many units, the row still fails
            form, scales = combined((-1, units), (most, {0: 1})), True
        cases = [Inequality(form), Inequality(opposite(form))]
        return self._split(
            known, Step("split", form=form), cases, lambda more: self._model(more, cuts - 1, is_exact), scales
        )

    def _thin(self, known: Known, rows: list[Form]) -> Iterable[Form]:
        """The directions that are bounded on both sides, narrowest first; then the rows that are 0."""
        bounds = (inequality.bound for inequality, _ in known.inequalities)
        widths = {d: -known.least[back] - known.least[d] for d, back, _ in bounds if back in known.least}
        yield from (dict(sorted(direction)) for direction in sorted(widths, key=widths.__getitem__))
        yield from (row for row in rows if not known.corner.at(row))

    def _whole(self, known: Known) -> Model:
        """The corner's rests and quotients, put together with true products."""
        corner, table = known.corner, self._table
        values = {i: n // corner.denominator for i, n in corner.numerators.items()}
        model = Model(table, {i: values.get(i, 0) for i in known.unknowns})
        for unknown in known.unknowns.intersection(table.quotients):
            product = ~table.quotients[unknown]
            model[unknown] += model[product] - values.get(product, 0)
        return model
