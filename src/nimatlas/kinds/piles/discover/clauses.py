"""Separate two sets of sampled positions by a short union of clauses, each an `and` of tests.

Clauses are grown by a beam search on information gain, as in Quinlan's FOIL. The union is then shortened
as in the Espresso minimiser: a clause, or a pair of them, gives way to the cheapest clause that covers
what it alone covered.

>>> from nimatlas.algebra.verdict import Budget
>>> from nimatlas.kinds.piles.discover.terms import vocabulary
>>> sample, heaps = Sample("a", vocabulary("a", 40, False, False), Budget(10**9)), np.arange(40)[:, None]
>>> yes, no = sample.add(heaps[::3]), sample.add(np.vstack([heaps[1::3], heaps[2::3]]))
>>> [[sample.text(test) for test in clause] for clause in Separation(sample, yes, no).cover([], 99)]
[['a % 3 == 0']]
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nimatlas.kinds.piles.discover import kernels
from nimatlas.kinds.piles.discover.sample import Sample, Test

Clause = tuple[Test, ...]

_MOST_TESTS = 7  # in a clause
_OVERHEAD = 20  # characters added to a clause's cost, so that few wide clauses beat many narrow ones
_REWRITING = 60_000  # the work of trying other values in one test, in words swept


@dataclass(frozen=True)
class Separation:
    """The clauses must cover all of `yes`. One is *sound* if it covers none of `no`."""

    sample: Sample
    yes: int
    no: int
    beam: int = 3

    def cover(self, known: Iterable[Clause], longest: int) -> list[Clause] | None:
        """Those of the known clauses that are still sound, and new ones for the rest of `yes`."""
        clauses = [clause for clause in known if not self._covered(clause) & self.no]
        while wanted := self.yes & ~self._union(clauses):
            if self._spent or (best := self._widest(wanted)) is None:
                return None
            clauses = self._irredundant([*clauses, best])
            if self.cost(*clauses) > longest:
                return None
        return clauses

    def shortened(self, clauses: list[Clause]) -> list[Clause]:
        tried: set[tuple[Clause, ...]] = set()
        while not self._spent:
            groups = [*combinations(clauses, 1), *combinations(clauses, 2)]
            if (group := next((group for group in groups if group not in tried), None)) is None:
                break
            tried.add(group)
            others = [clause for clause in clauses if clause not in group]
            if better := self._cheapest(self.yes & ~self._union(others), self.cost(*group)):
                clauses = self._irredundant([*others, better])
        for clause in clauses:
            others = [other for other in clauses if other != clause]
            clauses = [*others, self._trimmed(clause, self.yes & ~self._union(others))]
        return clauses

    def cost(self, *clauses: Clause) -> int:
        return sum(map(self.sample.cost, chain(*clauses)))

    @cached_property
    def _all(self) -> int:
        return self.yes | self.no

    @property
    def _spent(self) -> bool:
        return self.sample.budget.steps < 0

    def _covered(self, clause: Clause) -> int:
        covered, passing = self._all, self.sample.passing
        for test in clause:
            covered &= passing(test)
        return covered

    def _union(self, clauses: Iterable[Clause]) -> int:
        union = 0
        for clause in clauses:
            union |= self._covered(clause)
        return union

    def _irredundant(self, clauses: list[Clause]) -> list[Clause]:
        for clause in sorted(clauses, key=self.cost, reverse=True):
            others = [other for other in clauses if other is not clause]
            if not self._covered(clause) & ~self._union(others):
                clauses = others
        return clauses

    def _merit(self, clause: Clause, wanted: int) -> float:
        return (self._covered(clause) & wanted).bit_count() / (self.cost(clause) + _OVERHEAD)

    def _widest(self, wanted: int) -> Clause | None:
        """A sound clause that covers much of `wanted` for its length."""
        costs = self.sample.costs
        discount, logs = 1 / (costs + 3 * _OVERHEAD), np.log(np.arange(self.sample.size + 1) + 1e-9)
        prior = np.log(wanted.bit_count() / (wanted | self.no).bit_count())
        scores = np.empty((2, len(costs)))
        beam: list[Clause] = [()]
        best, record = None, 0.0
        for _ in range(_MOST_TESTS):
            grown: dict[int, tuple[float, Clause]] = {}
            for clause in beam:
                covered, spent = self._covered(clause), self.cost(clause) + _OVERHEAD
                good, bad = (covered & wanted).bit_count(), (covered & self.no).bit_count()
                if good / (spent + 10) <= record:
                    continue
                p, q = self.sample.counts(covered & wanted), self.sample.counts(covered & self.no)
                kernels.score(p, q, good, bad, spent, costs, discount, logs, scores)
                for atom in _best(scores[0], [p], 2):
                    found = self._widened(self._pruned((*clause, self.sample.atom(atom))), wanted)
                    if (merit := self._merit(found, wanted)) > record:
                        best, record = found, merit
                for atom in _best(scores[1], [p, q], self.beam):
                    longer = (*clause, self.sample.atom(atom))
                    purity = logs[p[atom]] - logs[p[atom] + q[atom]]
                    promise = p[atom] * (purity - prior) / (spent + costs[atom] + 2 * _OVERHEAD)
                    grown.setdefault(self._covered(longer), (promise, longer))
            beam = [clause for _, clause in sorted(grown.values(), key=lambda item: -item[0])[: self.beam]]
        return best

    def _cheapest(self, needed: int, bound: int) -> Clause | None:
        """A sound clause that covers all of `needed` and costs less than `bound`."""
        usable = np.flatnonzero(self.sample.counts(needed) == needed.bit_count())
        costs, best = self.sample.costs[usable], None
        beam: list[Clause] = [()]
        for _ in range(_MOST_TESTS):
            grown: dict[int, tuple[float, Clause]] = {}
            for clause in beam:
                bad = self._covered(clause) & self.no
                q, spent = self.sample.counts(bad)[usable], self.cost(clause)
                for atom in _best((q == 0) / costs, [costs], 1):
                    found = self._pruned((*clause, self.sample.atom(usable[atom])))
                    if self.cost(found) < bound:
                        best, bound = found, self.cost(found)
                progress = np.log((bad.bit_count() + 1) / (q + 1)) * (q > 0) * (spent + costs + 10 < bound)
                for atom in _best(progress / costs, [q], self.beam):
                    longer = (*clause, self.sample.atom(usable[atom]))
                    promise = np.log((self.no.bit_count() + 1) / (q[atom] + 1)) / (spent + costs[atom])
                    grown.setdefault(self._covered(longer) & self.no, (promise, longer))
            beam = [clause for _, clause in sorted(grown.values(), key=lambda item: -item[0])[: self.beam]]
        return best

    def _pruned(self, clause: Clause) -> Clause:
        """Without the tests that it does not need."""
        for test in sorted(clause, key=self.sample.cost, reverse=True):
            rest = tuple(other for other in clause if other != test)
            if not self._covered(rest) & self.no:
                clause = rest
        return clause

    def _trimmed(self, clause: Clause, needed: int) -> Clause:
        """The clause without the listed values that no position of `needed` takes, if that is shorter."""
        for term in dict.fromkeys(term for term, _ in clause):
            written = (new for new, _ in self._rewritten(clause, term, needed) if self.sample.text(new[-1]))
            clause = min([clause, *written], key=self.cost)
        return self._pruned(clause)

    def _widened(self, clause: Clause, wanted: int) -> Clause:
        """The clause with a term's tests replaced by the list of values that keep it sound, if that pays."""
        self.sample.budget.steps -= _REWRITING * len(clause)
        merit = self._merit(clause, wanted)
        for term in dict.fromkeys(term for term, _ in clause):
            for wider, covered in self._rewritten(clause, term, wanted):
                count = covered.bit_count()
                if count / (self.cost(wider[:-1]) + self.sample.least_costs[term] + _OVERHEAD) <= merit:
                    continue  # before the dear work of writing the test
                if self.sample.text(wider[-1]) and (better := count / (self.cost(wider) + _OVERHEAD)) > merit:
                    clause, merit = wider, better
        return clause

    def _rewritten(self, clause: Clause, term: int, wanted: int) -> list[tuple[Clause, int]]:
        """With one test for this term, which may have no text. Each comes with what it covers of `wanted`."""
        rest = tuple([test for test in clause if test[0] != term])
        covered = self._covered(rest)
        unsafe, useful = covered & self.no, covered & wanted
        by_value, kept, unwanted = self.sample.by_value(term), 0, set[int]()
        needed = []
        for value, positions in by_value.items():
            if positions & unsafe:
                unwanted.add(value)
            elif gained := positions & useful:
                needed.append(value)
                kept |= gained
        choices = (frozenset(needed), self.sample.terms[term].range - unwanted)
        return [((*rest, (term, allowed)), kept) for allowed in choices]


def _best(scores: NDArray[np.float64], kinds: Sequence[NDArray[Any]], count: int) -> list[int]:
    """The indices of the `count` highest positive scores, no two with the same entries in all `kinds`."""
    near, chosen = np.empty(16 * count, np.int64), dict[tuple[float, ...], int]()
    near = near[: kernels.highest(scores, near)]
    for index, *kind in zip(near.tolist(), *(column[near].tolist() for column in kinds), strict=True):
        chosen.setdefault(tuple(kind), index)
    return list(chosen.values())[:count]
