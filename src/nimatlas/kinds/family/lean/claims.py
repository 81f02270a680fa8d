"""The twin of Lean's `Divisions`: a formula as data, and its sweep.

>>> from nimatlas.algebra.formulas.parser import tree_of
>>> print(text_of(reflected(tree_of("x % 2 != 0"))))
(.not (.eq (.mod .heap (.count (.num 2))) (.count (.num 0))))
"""

import operator
from collections.abc import Callable
from contextlib import suppress
from functools import partial, reduce
from typing import Any, NamedTuple

from nimatlas.algebra.affine import ONE, ZERO, Form, add, form, is_constant, subtract
from nimatlas.algebra.formulas import tree
from nimatlas.algebra.formulas.printer import printed
from nimatlas.kinds.family.lean.jobs import Past, on, read
from nimatlas.kinds.family.lean.sweeps import (
    Cone,
    Doubt,
    Part,
    Stuck,
    Sweep,
    Wave,
    Work,
    always,
    at_most,
    below,
    bind,
    branch,
    fail,
    give,
    holds,
    later,
    phase,
    times,
    zipped,
)
from nimatlas.lean.files import NotExportable

Data = tuple[Any, ...]  # a constructor's name, and its arguments
_OPERATIONS = {"+": "add", "-": "sub", "*": "mul", "//": "div", "%": "mod", "-x": "neg"}
_DEEPEST = 200  # quotients that are tried. Lean would try 256


def reflected(node: tree.Node) -> Data:
    """The condition, built as `lean.formulas.Terms` writes it."""
    match tree.as_condition(node):
        case tree.Truth(value):
            return ("yes" if value else "no",)
        case tree.NonZero((part,)):
            return _compared("!=", part, tree.Constant(0))
        case tree.Comparison(signs, parts):
            return _joined("and", list(map(_compared, signs, parts, parts[1:])))
        case tree.Membership(sign, _, (element, *members)):
            each, connective = ("==", "or") if sign == "in" else ("!=", "and")
            return _joined(connective, [_compared(each, element, member) for member in members])
        case tree.Junction(connective, parts):
            return _joined(connective, list(map(reflected, parts)))
        case other:
            return ("not" if isinstance(other, tree.Not) else "ite", *map(reflected, other.parts))


def _joined(connective: str, parts: list[Data]) -> Data:
    if not parts:
        return ("yes" if connective == "and" else "no",)
    return reduce(lambda rest, part: (connective, part, rest), reversed(parts))


def _compared(sign: str, left: tree.Number, right: tree.Number) -> Data:
    if not (left.variables or right.variables):
        raise NotExportable(f"a formula compares {printed(left)} with another number")
    a, b = (term(side) for side in ((right, left) if ">" in sign else (left, right)))
    found = ({"<": "lt", ">": "lt", "<=": "le", ">=": "le"}.get(sign, "eq"), a, b)
    return ("not", found) if sign == "!=" else found


def linear(node: tree.Node) -> Data | None:
    """The node as a `Count`, if it is written as one in the parameter."""
    match node:
        case tree.Constant(value):
            return ("num", int(value))
        case tree.Variable(name) if name != "x":
            return ("var", 0)
        case tree.Operation("*", (tree.Constant(value), part)) if found := linear(part):
            return ("mul", int(value), found)
        case tree.Operation("+" | "-" as sign, parts) if all(both := [linear(part) for part in parts]):
            return (_OPERATIONS[sign], *both)
    return None


def term(node: tree.Node) -> Data:
    if found := linear(node):
        return ("count", found)
    match node:
        case tree.Variable():
            return ("heap",)
        case tree.Operation("+x", (part,)):
            return term(part)
        case tree.Operation(name, parts) if name in _OPERATIONS:
            return (_OPERATIONS[name], *map(term, parts))
    raise NotExportable(f"a family's formula may use only + - * // and %, and {printed(node)} does not")


def text_of(data: Data) -> str:
    pieces: list[str] = []
    stack: list[Data | str] = [data]
    while stack:  # a long list of members is nested too deeply for recursion
        if not isinstance(item := stack.pop(), tuple):
            pieces.append(str(item))
        elif len(item) == 1:
            pieces.append(f".{item[0]}")
        else:
            stack += [")", *(piece for part in item[:0:-1] for piece in (part, " ")), f"(.{item[0]}"]
    return "".join(pieces)


class _Line(NamedTuple):
    """slope * x + rest"""

    slope: int
    rest: Form

    @property
    def is_fixed(self) -> bool:
        return not self.slope and is_constant(self.rest)

    def times(self, k: int) -> "_Line":
        return _Line(k * self.slope, times(self.rest, k))


class Setting(NamedTuple):
    """The parameter, and whole periods that are added to the heap: skipped = count * period."""

    n: Form
    skipped: Form = ZERO
    count_: Form = ZERO
    period: Form = ZERO

    def agrees(self, formula: Data, past: Past, low: Form, high: Form, work: Work, cone: Cone) -> None:
        """From `low` on, the formula holds just at the letters 0 of a past that ends at `high`."""
        claimed = Setting(*map(cone, self)).sweep(formula)
        same = zipped(lambda letter, truth: (letter == 0) == truth, read(on(cone, past), cone(high)), claimed)
        holds(same, cone(low), cone(high), work)

    def divisors(self, formula: Data) -> list[Form]:
        """Those that are positive, and affine in t."""
        found, stack = [], [formula]
        while stack:
            name, *parts = stack.pop()
            stack += parts * (name != "count")
            with suppress(Stuck):
                values = self._number(parts[1])(Part(ZERO, ONE, (), Work())) if name in ("div", "mod") else ()
                found += [value.rest for _, value in values if isinstance(value, _Line)]
        return [divisor for divisor in dict.fromkeys(found) if at_most(ONE, divisor)]

    def sweep(self, formula: Data) -> Sweep:
        name, *parts = formula
        if name in ("yes", "no"):
            return always(name == "yes")
        if name in ("lt", "le", "eq"):
            gap = self._number(("sub", *parts))
            if name == "eq":
                return bind(gap, lambda d: branch(_under(d, 0), always(False), _under(d, 1)))
            return bind(gap, lambda d: _under(d, name == "le"))
        a, *rest = (later(self.sweep, part) for part in parts)
        yes, no = always(True), always(False)
        return branch(a, *{"not": [no, yes], "and": [*rest, no], "or": [yes, *rest], "ite": rest}[name])

    def _number(self, data: Data) -> Sweep:
        match data:
            case ("count", part):
                return give(_Line(0, self._form(part)))
            case ("heap",):
                return give(_Line(1, self.skipped))
            case ("neg", part):
                return self._number(("sub", ("count", ("num", 0)), part))
        name, left, right = data
        second = self._number(right)
        return bind(self._number(left), lambda one: bind(second, partial(self._combined, name, one)))

    def _form(self, data: Data) -> Form:
        name, *parts = data
        if name in ("add", "sub"):
            return add(self._form(parts[0]), self._form(parts[1]), 1 if name == "add" else -1)
        return (
            times(self._form(parts[1]), parts[0])
            if name == "mul"
            else self.n
            if name == "var"
            else form(*parts)
        )

    def _combined(self, name: str, one: _Line | Wave, other: _Line | Wave) -> Sweep:
        divides = name in ("div", "mod")
        if isinstance(one, Wave) or isinstance(other, Wave):
            if divides and not (isinstance(other, _Line) and other.rest[0] > 0):
                return fail()  # Lean rounds otherwise than Python
            return zipped(getattr(operator, name.replace("div", "floordiv")), _wave(one), _wave(other))
        if name in ("add", "sub"):
            other = other.times(1 if name == "add" else -1)
            return give(_Line(one.slope + other.slope, add(one.rest, other.rest)))
        if name == "mul":
            one, other = (one, other) if one.is_fixed else (other, one)
            return give(other.times(one.rest[0])) if one.is_fixed else fail()
        divisor, m = other.rest, other.rest[0]
        if other.slope or m < 1 or not at_most(ZERO, divisor):
            return fail()
        if name == "div":
            return bind(self._divided(one, divisor), lambda found: give(_Line(0, found[0])))
        if one.slope == 1 and other.is_fixed and (m <= 16 or not is_constant(self.n)):
            cycles = 0 if any(c % m for c in self.period) else one.rest[3]
            return give(phase(add(times(one.rest, -1), self.skipped, cycles), m))
        return bind(self._divided(one, divisor), lambda found: give(_Line(one.slope, found[1])))

    def _divided(self, line: _Line, divisor: Form) -> Sweep:
        def ratio(f: Form) -> int:
            return f[1] // divisor[1] if divisor[1] else f[0] // divisor[0]

        def search(fuel: int, quotient: Form, left: Form) -> Sweep:
            if not fuel:
                return fail()
            found = give((add(quotient, self.count_, cycles * ratio(self.period)), left))
            more = later(search, fuel - 1, add(quotient, ONE), subtract(left, divisor))
            return _negative(
                line.slope, subtract(left, divisor), _negative(line.slope, left, fail(), found), more
            )

        def sweep(part: Part) -> Any:
            least = add(rest, part.p, line.slope)
            if not is_constant(divisor):
                k = min(least[0] // divisor[0], ratio(least))
                return search(_DEEPEST, form(k), add(rest, divisor, -k))(part)
            if least[1] % divisor[0]:
                unsteady = Doubt(form(0, least[1]), divisor[0])
                part = part._replace(doubts=(unsteady, *part.doubts))
            quotient = form(*(c // divisor[0] for c in least[:3]))
            return search(_DEEPEST, quotient, add(rest, quotient, -divisor[0]))(part)

        cycles = line.rest[3] if self.period == times(divisor, ratio(self.period)) else 0
        rest = add(line.rest, self.skipped, -cycles)
        return sweep


def _wave(value: _Line | Wave) -> Sweep:
    return give(value) if isinstance(value, Wave) else always(value.rest[0]) if value.is_fixed else fail()


def _under(value: _Line | Wave, bound: int) -> Sweep:
    if isinstance(value, Wave):
        less: Callable[[int], bool] = bound.__gt__
        return give(value.map(less))
    return _negative(value.slope, subtract(value.rest, form(bound)), always(True), always(False))


def _negative(slope: int, rest: Form, yes: Sweep, no: Sweep) -> Sweep:
    if abs(slope) == 1:
        return below(times(rest, -1), yes, no) if slope > 0 else below(add(rest, ONE), no, yes)
    if slope:
        return fail()
    return no if at_most(ZERO, rest) else yes if at_most(rest, form(-1)) else fail(Doubt(rest))
