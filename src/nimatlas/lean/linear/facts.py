"""What follows from a formula: inequalities joined by "and", "or" and "for all", as `Formula.fact` has it.

A *form* maps each unknown to its coefficient. Unknown 0 is the number 1, and then come the variables and the
*named* quotients, minima and maxima. Unknown ~i is unknown i times the *unit*, which a formula may divide by.
A form keeps a coefficient 0 for each named unknown that Lean meets on the way to it.

>>> table = Table(["a"])
>>> table.form(("mod", ("var", "a"), ("num", 3))), table.named
({1: 1, 2: -3, 0: 0}, {2: ('div', {1: 1}, {0: 3})})
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import gcd

from nimatlas.lean.files import NotExportable
from nimatlas.lean.linear.sentences import ONE, Expression

Form = dict[int, int]
Variables = Mapping[str, Form]

_MOST_INEQUALITIES = 40_000


def combined(*multiples: tuple[int, Form]) -> Form:
    total: Form = {}
    for times, form in multiples:
        for unknown, coefficient in form.items():
            total[unknown] = total.get(unknown, 0) + times * coefficient
    return total


def plain(form: Form) -> Form:
    return {unknown: coefficient for unknown, coefficient in form.items() if coefficient}


def opposite(form: Form) -> Form:
    """It is at least 0 just where the form is not."""
    return combined((-1, form), (-1, {0: 1}))


def scaled(form: Form) -> Form:
    """Times the unit."""
    if any(unknown < 0 for unknown in plain(form)):
        raise NotExportable("a formula multiplies by a parameter twice")
    return {~max(unknown, ~unknown): 0 for unknown in form} | {~i: c for i, c in plain(form).items()}


@dataclass(eq=False)
class Inequality:
    """The form is at least 0."""

    form: Form

    @cached_property
    def row(self) -> Form:
        return plain(self.form)

    @cached_property
    def bound(self) -> tuple[frozenset[tuple[int, int]], frozenset[tuple[int, int]], int]:
        """A direction with no common factor, its opposite, and the least value that the first has."""
        factor = gcd(*(c for i, c in self.row.items() if i)) or 1
        direction = frozenset((i, c // factor) for i, c in self.row.items() if i)
        return direction, frozenset((i, -c) for i, c in direction), -(self.row.get(0, 0) // factor)


@dataclass(eq=False)
class Both:
    first: "Fact"
    second: "Fact"
    is_aside: bool = False  # the first says only that an earlier case fails, and need not be taken apart


@dataclass(eq=False)
class Either:
    first: "Fact"
    second: "Fact"


@dataclass(eq=False)
class Instance:
    """What a "for all" says of one form."""

    form: Form
    fact: "Fact"
    guard: "Fact | None" = None  # where it should be of use. Lean is not told


Fact = Inequality | Both | Either | list[Instance]


def _le(f: Form, g: Form, truth: bool = True) -> Inequality:
    difference = combined((1, g), (-1, f))
    return Inequality(difference if truth else opposite(difference))


class Table:
    """The unknowns of one lemma. One that is `divided` is thought of as so many units and a rest."""

    def __init__(self, variables: Sequence[str], unit: Expression = ONE, divided: Iterable[str] = ()) -> None:
        self.variables = {name: {place: 1} for place, name in enumerate(variables, 1)}
        self.named: dict[int, tuple[str, Form, Form]] = {}
        self.facts: dict[int, Fact] = {i: Inequality({i: 1}) for i in range(1, len(variables) + 1)}  # of each
        self.quotients: dict[int, int] = {}  # by the unit, of each unknown that is divided
        self._found: dict[object, int] = {}
        self._left = _MOST_INEQUALITIES
        self.unit: Form = {0: 1}
        self.unit = plain(self.form(unit))
        self.unit_fact = Both(_le(self.unit, {~0: 1}), _le({~0: 1}, self.unit))
        for name in divided:
            self._divide(*self.variables[name])

    def quotient(self, form: Form) -> Form:
        """The form is this many units, and a rest."""
        parts = (
            (c, {~i if i < 0 else self.quotients[i]: 1})
            for i, c in form.items()
            if i < 0 or i in self.quotients
        )
        return plain(combined(*parts))

    def form(self, term: Expression, variables: Variables | None = None) -> Form:
        """Of a term with no `if`."""
        if term[0] == "num":
            return {0: term[1]}
        if term[0] == "var":
            return (variables or self.variables)[term[1]]
        return self.operate(term[0], self.form(term[1], variables), self.form(term[2], variables))

    def fact(self, formula: Expression, truth: bool, variables: Variables | None = None) -> Fact:
        return _Reading(self, variables or self.variables).fact(formula, truth)

    def charge(self) -> None:
        self._left -= 1
        if self._left < 0:
            raise NotExportable("the formula has too many cases for linear arithmetic")

    def operate(self, name: str, f: Form, g: Form) -> Form:
        match name:
            case "add" | "sub":
                return combined((1, f), (1 if name == "add" else -1, g))
            case "mul":
                return self._product(f, g)
            case "mod":
                return combined((1, f), (-1, self._product(g, self.operate("div", f, g))))
        return combined((1, {self._name(name, plain(f), plain(g)): 1}), (0, f), (0, g))

    def _product(self, f: Form, g: Form) -> Form:
        for part, times in (({0: 1}, dict), (self.unit, scaled)):
            for factor, other in ((f, g), (g, f)):
                unknown, coefficient = next(iter(part.items()), (0, 1))
                ratio = factor.get(unknown, 0) // coefficient
                if not plain(combined((1, factor), (-ratio, part))):
                    return combined((ratio, times(other)), (0, factor))
        raise NotExportable("a formula has a factor or a divisor that is no multiple of one unit")

    def _name(self, name: str, f: Form, g: Form) -> int:
        if (key := (name, frozenset(f.items()), frozenset(g.items()))) in self._found:
            return self._found[key]
        self._found[key] = unknown = 1 + len(self.variables) + len(self.named)
        self.named[unknown], result = (name, f, g), {unknown: 1}
        is_constant = set(g) == {0} and g[0] > 0
        if name == "div":
            rest = combined((1, f), (-1, self._product(g, result)))
            fact: Fact = Both(Inequality(rest), _le(g, rest, False))
            self.facts[unknown] = fact if is_constant else Either(_le(g, {}), fact)
        else:
            pairs = [(result, x) if name == "min" else (x, result) for x in (f, g)]
            self.facts[unknown] = Both(
                _le(*pairs[0]), Both(_le(*pairs[1]), Either(*(_le(y, x) for x, y in pairs)))
            )
        if (name != "div" or is_constant) and any(set(self.quotient(x)) - {0} for x in (f, g)):
            self._divide(unknown)
        return unknown

    def _divide(self, unknown: int) -> None:
        self.quotients[unknown] = self._name("div", {unknown: 1}, self.unit)


class _Reading:
    """Of formulas, with these forms for the variables."""

    def __init__(self, table: Table, variables: Variables) -> None:
        self._table, self._variables, self._done = (
            table,
            variables,
            dict[tuple[int, bool], tuple[object, Fact]](),
        )

    def fact(self, formula: Expression, truth: bool) -> Fact:
        if (key := (id(formula), truth)) not in self._done:
            self._done[key] = formula, self._fact(formula, truth)
        return self._done[key][1]

    def _fact(self, formula: Expression, truth: bool) -> Fact:
        match formula:
            case ("le" | "lt" | "eq" as name, x, y):
                return self._cases(x, lambda f: self._cases(y, lambda g: self._compared(name, f, g, truth)))
            case ("not", part):
                return self.fact(part, not truth)
            case ("and" | "or" | "imp" as name, first, second):
                goes_on = name != "or"  # the first part's truth, if the second decides
                later = self.fact(second, truth)
                if truth == (name == "and"):
                    return Both(self.fact(first, goes_on), later)
                return Either(self.fact(first, not goes_on), Both(self.fact(first, goes_on), later, True))
        _, names, body, tries = formula
        return [] if truth else [self._instance(names, body, *one) for one in tries]

    def _instance(
        self, names: Sequence[str], body: Expression, terms: Sequence[Expression], guard: Expression | None
    ) -> Instance:
        forms = [plain(self._table.form(term, self._variables)) for term in terms]
        fact = self._table.fact(body, False, {**self._variables, **dict(zip(names, forms, strict=True))})
        for form in reversed(forms):
            instance = Instance(form, Either(Inequality(opposite(form)), Both(Inequality(form), fact)))
            fact = [instance]
        instance.guard = self.fact(guard, True) if guard else None
        return instance

    def _compared(self, name: str, f: Form, g: Form, truth: bool) -> Fact:
        self._table.charge()
        if name == "eq":
            return (Both if truth else Either)(_le(f, g, truth), _le(g, f, truth))
        return _le(combined((1, f), (name == "lt", {0: 1})), g, truth)

    def _cases(self, term: Expression, then: Callable[[Form], Fact]) -> Fact:
        match term:
            case ("num" | "var", _):
                return then(self._table.form(term, self._variables))
            case ("ite", test, *branches):
                ways = zip((True, False), branches, strict=True)
                return Either(*(Both(self.fact(test, truth), self._cases(x, then)) for truth, x in ways))
        name, x, y = term
        return self._cases(x, lambda f: self._cases(y, lambda g: then(self._table.operate(name, f, g))))
