"""A formula as an isl set of integer points.

isl decides Presburger arithmetic: sums, constant multiples, constant divisors and comparisons. Any
other part raises `Undecided`, unless Python would skip it at every point. So a formula that is
translated has a value everywhere.

>>> point_of(points_of(Formula.parse("abs(a - b) % 3 == 1", "ab"), naturals("ab"), "ab").lexmin())
(0, 1)
"""

from collections.abc import Callable, Mapping, Sequence, Sized
from functools import cache, lru_cache, reduce
from math import lcm
from typing import Any

import islpy as isl

from nimatlas.algebra.formulas import tree
from nimatlas.algebra.formulas.evaluation import value_of
from nimatlas.algebra.formulas.formula import Formula
from nimatlas.algebra.formulas.printer import printed
from nimatlas.algebra.formulas.tree import Condition, Number, Operation, as_condition
from nimatlas.algebra.verdict import Undecided

_MOST_DIVISIONS = 6  # in one conjunction; isl's time grows exponentially with them
_SMALL_DIVISOR = 200
_LARGEST_MODULUS = 30_030
_RELATIONS: dict[str, Callable[[isl.PwAff, isl.PwAff], isl.Set]] = {
    "==": isl.PwAff.eq_set,
    "!=": isl.PwAff.ne_set,
    "<": isl.PwAff.lt_set,
    "<=": isl.PwAff.le_set,
    ">": isl.PwAff.gt_set,
    ">=": isl.PwAff.ge_set,
}


def linear(weights: Sequence[int], constant: int = 0) -> isl.PwAff:
    return _linear(constant, *weights)


@lru_cache(maxsize=1024)
def _linear(constant: int, *weights: int) -> isl.PwAff:
    """Term by term: isl's parser would spend so much of a budget that a verdict could depend on the cache."""
    form = _zero(len(weights)).set_constant_val(isl.Val(str(constant)))
    for place, weight in enumerate(weights):
        form = form.set_coefficient_val(isl.dim_type.in_, place, isl.Val(str(weight))) if weight else form
    return isl.PwAff.from_aff(form)


@cache
def _zero(size: int) -> isl.Aff:
    return isl.Aff(f"{{ [{', '.join(f'v{k}' for k in range(size))}] -> [0] }}")


@cache
def axis(place: int, size: int) -> isl.PwAff:
    return linear([int(k == place) for k in range(size)])


def naturals(variables: Sized) -> isl.Set:
    return reduce(isl.Set.intersect, (axis(k, len(variables)).nonneg_set() for k in range(len(variables))))


def point_of(points: isl.Set) -> tuple[int, ...]:
    """Some point of a set that has one."""
    point, size = points.sample_point(), points.dim(isl.dim_type.set)
    return tuple(point.get_coordinate_val(isl.dim_type.set, k).to_python() for k in range(size))


def points_of(formula: Formula, where: isl.Set, variables: Sequence[str]) -> isl.Set:
    """The points of `where`, whose coordinates are the `variables`, at which the formula holds."""
    return Translator.over(variables).holds(formula.condition, where)


class Translator:
    merged: Callable[[Any], Any] = staticmethod(lambda whole: whole.coalesce())

    def __init__(self, variables: Mapping[str, isl.PwAff]) -> None:
        """A subclass may translate further variables."""
        self._variables = variables
        self._large_divisors: set[int] = set()
        self._modulus = 1  # the lcm of the small ones

    @classmethod
    def over(cls, variables: Sequence[str]) -> "Translator":
        return cls({variable: axis(k, len(variables)) for k, variable in enumerate(variables)})

    def holds(self, node: Condition, where: isl.Set) -> isl.Set:
        """The points of `where` at which the condition holds."""
        points = where if where.is_empty() else self._holds(node, where)
        if any(piece.dim(isl.dim_type.div) > _MOST_DIVISIONS for piece in points.get_basic_sets()):
            raise Undecided(f"one condition of the formula has more than {_MOST_DIVISIONS} divisions")
        return points

    def _holds(self, node: Condition, where: isl.Set) -> isl.Set:
        match node:
            case tree.Junction("and", tests):
                return reduce(lambda rest, test: self.holds(test, rest), tests, where)
            case tree.Junction("or", tests):
                return reduce(isl.Set.union, [self.holds(test, where) for test in tests])
            case tree.Not((test,)):
                return where.subtract(self.holds(test, where))
            case tree.Branch((test, then, otherwise)):
                chosen = self.holds(test, where)
                return self.holds(then, chosen).union(self.holds(otherwise, where.subtract(chosen)))
            case tree.Membership(sign, _, parts):
                left, *members = [self.number(part, where) for part in parts]
                among = self.merged(reduce(isl.Set.union, map(left.eq_set, members), where.subtract(where)))
                return among if sign == "in" else where.subtract(among)
            case tree.Comparison(signs, parts):
                terms = [self.number(part, where) for part in parts]
                links = [_RELATIONS[sign](*terms[k : k + 2]) for k, sign in enumerate(signs)]
                return reduce(isl.Set.intersect, links)
            case tree.Truth(value):
                return where if value else where.subtract(where)
        assert isinstance(node, tree.NonZero)
        return self.number(node.parts[0], where).non_zero_set()

    def number(self, node: Number, where: isl.Set) -> isl.PwAff:
        """The value of the part, at exactly the points of `where`."""
        if where.is_empty() or not node.variables:
            return _constant(0 if where.is_empty() else value_of(node, {}), where)
        match node:
            case tree.Variable(name) if name in self._variables:
                return self._variables[name].intersect_domain(where)
            case tree.Indicator((test,)):
                return self.holds(test, where).indicator_function().intersect_domain(where)
            case Operation("-x" | "+x" | "abs" as name, (part,)):
                term = self.number(part, where)
                return term if name == "+x" else term.neg() if name == "-x" else term.max(term.neg())
            case Operation("+" | "-" | "*" as sign, parts):
                left, right = (self.number(part, where) for part in parts)
                if sign != "*":
                    return left.add(right) if sign == "+" else left.sub(right)
                if left.is_cst() or right.is_cst():
                    return left.mul(right)
            case Operation("//" | "%" as sign, (part, by)) if not by.variables:
                if (size := value_of(by, {})) > 0:
                    self._admit(size)
                    left, divisor = self.number(part, where), _constant(size, where)
                    quotient = left.scale_down_val(isl.Val(str(size))).floor()
                    return left.sub(quotient.mul(divisor)) if sign == "%" else quotient
            case Operation(".count", parts):
                value, *members = (self.number(part, where) for part in parts)
                ones = (self.merged(value.eq_set(member)).indicator_function() for member in members)
                return reduce(lambda total, one: self.merged(total.add(one)), ones, _constant(0, where))
            case Operation(".sorted", (tree.Constant(place), *members)):
                least = [self.number(member, where) for member in members]
                for done in range(place + 1):  # a pass of bubble sort brings the next one to its place
                    for k in reversed(range(done, len(least) - 1)):
                        least[k : k + 2] = (
                            self.merged(least[k].min(least[k + 1])),
                            self.merged(least[k].max(least[k + 1])),
                        )
                return least[place]
            case Operation("min" | "max" as name, parts):
                terms = [self.number(part, where) for part in parts]
                return reduce(isl.PwAff.min if name == "min" else isl.PwAff.max, terms)
            case tree.Choice((test, then, otherwise)):
                chosen = self.holds(test, where)
                return self.number(then, chosen).union_add(self.number(otherwise, where.subtract(chosen)))
            case tree.Selection(connective, (*earlier, last)):
                terms = []
                for part in earlier:
                    held = self.holds(as_condition(part), where)
                    failed = where.subtract(held)
                    settled, where = (failed, held) if connective == "and" else (held, failed)
                    terms.append(self.number(part, settled))
                return reduce(isl.PwAff.union_add, terms, self.number(last, where))
        raise Undecided(f"the part {printed(node)[:60]} is not linear, so no procedure here decides it")

    def _admit(self, divisor: int) -> None:
        """In several variables, large unrelated divisors keep isl busy for minutes within one operation."""
        self._modulus = lcm(self._modulus, divisor if divisor <= _SMALL_DIVISOR else 1)
        if self._modulus > _LARGEST_MODULUS and len(self._variables) > 1:
            raise Undecided(f"the formula's divisors have a common multiple above {_LARGEST_MODULUS:,}")
        if divisor > _SMALL_DIVISOR and len(self._variables) > 1:
            self._large_divisors.add(divisor)
            if len(self._large_divisors) > 1:
                raise Undecided(f"the formula has several divisors above {_SMALL_DIVISOR}")


def _constant(value: int, where: isl.Set) -> isl.PwAff:
    return isl.PwAff.val_on_domain(where, isl.Val(str(value)))
