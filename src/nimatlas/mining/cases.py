"""Cases: some rows of a table, such as sets of moves or octal codes, on which conditions are tested.

>>> n = np.arange(1, 5)
>>> [test] = Columns(list("wxyz"), n, {"n": n}).tested([Condition("n < 3", "")])
>>> test.holds.tolist()
[True, True, False, False]
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nimatlas.algebra.formulas.arrays import values as values_of
from nimatlas.algebra.formulas.evaluation import evaluate
from nimatlas.algebra.formulas.formula import Formula
from nimatlas.algebra.formulas.tree import Comparison
from nimatlas.claims.prose import Prose
from nimatlas.errors import InputError
from nimatlas.mining.grammar import Condition, Statement

Integers = NDArray[np.int64]
Truths = NDArray[np.bool_]


class Test(NamedTuple):
    asked: Truths
    holds: Truths  # within `asked`


class Sides(NamedTuple):
    """A condition as `left sign right`, with the value of each side at some rows."""

    sign: str
    names: tuple[str, str]  # formulas, or words
    left: NDArray[Any]
    right: NDArray[Any]


class Witness(NamedTuple):
    """One case, as it bears on one statement."""

    order: tuple[Any, ...]  # the least counterexample has the least
    name: Prose
    point: dict[str, int]  # what identifies it, and its `values`
    values: dict[str, int]  # those that are worth printing after its name


class Cases(ABC):
    """They lie in increasing `order`, except in an attack."""

    @property
    @abstractmethod
    def sizes(self) -> Integers:
        """How large each case is, such as a set's largest move."""

    @abstractmethod
    def __getitem__(self, variable: str) -> Integers: ...

    @abstractmethod
    def known(self, variables: Iterable[str]) -> Truths:
        """Where all these variables have values."""

    @abstractmethod
    def witness(self, row: int, statement: Statement) -> Witness: ...

    def __len__(self) -> int:
        return len(self.sizes)

    def tested(self, conditions: Sequence[Condition]) -> list[Test]:
        return [self._tested(condition) for condition in conditions]

    def _tested(self, condition: Condition) -> Test:
        asked = self.known(condition.formula.tree.variables)
        try:
            return Test(asked, self.meeting(condition.formula, asked))
        except InputError:  # such as a division by 0
            if not condition.within:
                raise
        asked &= self._tested(condition.within).holds
        return Test(asked, self.meeting(condition.formula, asked))

    def meeting(self, formula: Formula, among: Truths) -> Truths:
        """The formula is evaluated only `among` some rows."""
        met = among.copy()
        if met.any():
            met[among] = values_of(formula.condition, self._at(formula, among))
        return met

    def sides(self, condition: Condition, among: Truths) -> Sides | None:
        """None unless the condition is one comparison."""
        match condition.formula.tree:
            case Comparison((sign,), parts):
                columns, count = self._at(condition.formula, among), int(among.sum())
                left, right = (np.broadcast_to(evaluate(part, columns), count) for part in parts)
                one, other = (Formula.of(part).text for part in parts)
                return Sides(sign, (one, other), left, right)
        return None

    def _at(self, formula: Formula, among: Truths) -> dict[str, Integers]:
        return {variable: self[variable][among] for variable in formula.tree.variables}


@dataclass(frozen=True)
class Columns(Cases):
    """Cases whose variables are all at hand."""

    names: Sequence[str]
    size: Integers
    columns: Mapping[str, Integers]
    missing: Mapping[str, Truths] = field(default_factory=dict)  # where a column has no value
    keys: Sequence[str] = ()  # the columns that identify a case

    @property
    def sizes(self) -> Integers:
        return self.size

    def __getitem__(self, variable: str) -> Integers:
        return self.columns[variable]

    def known(self, variables: Iterable[str]) -> Truths:
        found = np.ones(len(self), bool)
        for variable in variables:
            found &= variable in self.columns and ~self.missing.get(variable, np.False_)
        return found

    def witness(self, row: int, statement: Statement) -> Witness:
        asked = statement.conclusion.formula.tree.variables - set(self.keys)
        values = {name: int(column[row]) for name, column in self.columns.items() if name in asked}
        point = {key: int(self[key][row]) for key in self.keys} | values
        return Witness((int(self.size[row]), self.names[row]), Prose(self.names[row]), point, values)
