"""A sample of positions, and which of tens of thousands of simple tests each one passes.

A set of sampled positions is an integer, one bit a position. An *atom* is a test whose values form an
interval, or all but one value. The atoms' sets are the columns of one matrix of 64-bit words, so a
single sweep counts, for every atom, the positions of a set that pass it.

>>> sample = Sample("a", [Term("a", 0, 9).modulo(2)], Budget())
>>> odd = sample.add(np.arange(1, 128, 2)[:, None])
>>> sample.passing((0, frozenset({1}))) == odd, sample.counts(odd).tolist()
(True, [0, 64])
"""

from collections.abc import Sequence
from functools import cache, partial, reduce
from operator import or_
from weakref import proxy

import numpy as np
from numpy.typing import NDArray

from nimatlas.algebra.formulas.arrays import values
from nimatlas.algebra.verdict import Budget
from nimatlas.kinds.piles.discover import kernels
from nimatlas.kinds.piles.discover.table import Positions
from nimatlas.kinds.piles.discover.terms import Term

Test = tuple[int, frozenset[int]]  # a term's number, and the values that pass

_WORD = 64
_SWEEP = 8  # what choosing among the atoms costs, in words counted
_UNWRITABLE = 1000
JOINT = len(" and ")


class Sample:
    def __init__(self, variables: str, terms: Sequence[Term], budget: Budget) -> None:
        self.variables, self.terms, self.size = variables, terms, 0
        self.budget = budget  # of words swept; the search stops once it is overdrawn
        atoms = [_intervals(t.low, t.high, 3 < t.modulus <= (12 if len(t.base) == 1 else 8)) for t in terms]
        owners = np.repeat(np.arange(len(terms)), list(map(len, atoms)))
        self._atoms = np.column_stack([owners, np.concatenate(atoms)])
        self._values = np.empty((len(terms), 0), np.int16)
        self._words = np.empty((0, len(self._atoms)), np.uint64)
        own = proxy(self)  # with a cycle, the arrays would wait for the garbage collector
        self.passing = cache(partial(Sample._passing, own))
        self.by_value = cache(partial(Sample._by_value, own))
        self.text, self.cost = cache(partial(Sample._text, own)), cache(partial(Sample._cost, own))
        self.atom = cache(partial(Sample._atom, own))
        term, first, last, negated = self._atoms.T
        facts = np.array([(t.low, t.high, t.complexity_of(t.text), bool(t.sides)) for t in terms])
        low, high, length, sided = facts[term].T
        self.least_costs: list[int] = np.where(facts[:, 3], JOINT, JOINT + facts[:, 2]).tolist()  # by term
        constant = np.where(first == low, abs(last), abs(first))
        two_ended = (low < first) & (first < last) & (last < high)
        # Close to the complexity of the atom's text, with ties going to equations and small numbers.
        self.costs = JOINT + length + 5 + 5 * two_ended - 4 * sided * (constant == 0) + constant / 16
        self.costs += (first != last) / 4 + negated / 2 + high / 64

    def add(self, positions: Positions) -> int:
        """Take in these positions, and return them as a set."""
        if not len(positions):
            return 0
        padded = np.resize(positions, (-(-len(positions) // _WORD) * _WORD, len(self.variables)))
        columns = dict(zip(self.variables, padded.T, strict=True))
        bases = {base: values(base, columns).astype(np.int32) for base in {t.base for t in self.terms}}
        found = np.empty((len(self.terms), len(padded)), np.int16)
        for row, term in zip(found, self.terms, strict=True):
            base = bases[term.base]
            low, high = term.low, term.high
            row[:] = base % term.modulus if term.modulus else np.minimum(np.maximum(base, low), high)
        self._values = np.hstack([self._values, found])
        self._words = np.vstack([self._words, self._atom_words(found)])
        self.passing.cache_clear()
        self.by_value.cache_clear()
        start, self.size = self.size, self.size + len(padded)
        self.budget.steps -= 4 * self._words.size + 20_000 * len(self.terms)
        return ((1 << len(positions)) - 1) << start

    def _atom_words(self, found: NDArray[np.int16]) -> NDArray[np.uint64]:
        """Give each value of each term a slot. An interval's set is then a difference of running sums."""
        low, high = np.array([(term.low, term.high) for term in self.terms]).T
        zero = np.cumsum(high - low + 1) - high
        slots = np.zeros((found.shape[1] // _WORD, zero[-1] + high[-1] + 1), np.uint64)
        kernels.fill_slots(found, zero, slots)
        sums = np.bitwise_xor.accumulate(slots, axis=1)
        term, first, last, negated = self._atoms.T
        ends, starts = (sums.take(zero[term] + place, axis=1) for place in (last, first - 1))
        return np.asarray(ends ^ starts ^ (-negated).astype(np.uint64))

    def counts(self, chosen: int) -> NDArray[np.int64]:
        """For each atom, how many of the chosen positions pass it."""
        words = np.frombuffer(chosen.to_bytes(self.size // 8, "little"), np.uint64)
        self.budget.steps -= (int(np.count_nonzero(words)) + _SWEEP) * (len(self._atoms) + 4000)
        counts = np.zeros(len(self._atoms), np.int64)
        kernels.count(self._words, words, counts)
        return counts

    def _atom(self, number: int) -> Test:
        term, first, last, negated = self._atoms[number].tolist()
        interval = frozenset(range(first, last + 1))
        return term, self.terms[term].range - interval if negated else interval

    def _passing(self, test: Test) -> int:
        by_value = self.by_value(test[0])
        return reduce(or_, [by_value[value] for value in test[1] if value in by_value], 0)

    def _text(self, test: Test) -> str | None:
        return self.terms[test[0]].test(test[1])

    def _cost(self, test: Test) -> int:
        """Of its text, as one more test in a clause."""
        text = self.text(test)
        return JOINT + self.terms[test[0]].complexity_of(text) if text else _UNWRITABLE

    def _by_value(self, term: int) -> dict[int, int]:
        """The positions at which a term has each of its values."""
        taken = np.arange(self.terms[term].low, self.terms[term].high + 1, dtype=np.int16)
        rows = np.packbits(self._values[term] == taken[:, None], axis=1, bitorder="little")
        sets = (int.from_bytes(row.tobytes(), "little") for row in rows)
        return {value: one for value, one in zip(taken.tolist(), sets, strict=True) if one}


@cache
def _intervals(low: int, high: int, with_inner: bool) -> NDArray[np.int64]:
    """Each atom of a term: its first and last value, and whether it is negated."""
    atoms = []
    for value in range(low, high):
        atoms += [(low, value, False), (value + 1, high, False)]
        if value > low:
            atoms += [(value, value, False), (value, value, True)]
    if with_inner:
        atoms += [(first, last, False) for last in range(2, high) for first in range(1, last)]
    return np.array(atoms, np.int64).reshape(-1, 3)
