"""One word in its own variables, with the parts of its region where the preperiod's digits are affine."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import lcm

import islpy as isl

from nimatlas.algebra.formulas import tree
from nimatlas.algebra.formulas.tree import Condition, Constant, Operation
from nimatlas.algebra.merging import coalesced
from nimatlas.algebra.multivariate import RING, MultiPolynomial
from nimatlas.algebra.polyhedra import SET, affine_map, conjunctions, padded, polyhedron, row_of
from nimatlas.algebra.rows import Row, added, unit_row, value_at
from nimatlas.algebra.verdict import bounded_work
from nimatlas.kinds.multifamily.claims.certificate import RegionWord, Run
from nimatlas.kinds.multifamily.lean.setting import Setting
from nimatlas.kinds.multifamily.lean.variables import compared, every, some, sum_of
from nimatlas.kinds.multifamily.prove.mixed_radix import MixedRadix, minus
from nimatlas.kinds.multifamily.prove.words import OPERATIONS, WordCheck


class _LastDifference(WordCheck):
    """Only finds the last heap that differs from the heap a period before. Lean does the checking."""

    def _check_recurrence(self) -> None:
        pass

    def _check_least_period(self) -> None:
        pass


@dataclass(frozen=True)
class Part:
    points: isl.Set  # in the word's coordinates
    condition: Condition  # which says so, inside the region
    preperiod: tuple[Row, ...]  # its digits, under normal play
    late: bool  # whether it is positive


class Word:
    """Its coordinates are the family's, each divided by its step. Its `variables` are those, then floors."""

    def __init__(self, setting: Setting, word: RegionWord, cap: int) -> None:
        system, self._count = setting.system, setting.system.size
        with bounded_work(OPERATIONS):
            where = system.points(word.when, system.space) & setting.members.wide
            found = _LastDifference(word, setting.members.moves, cap, where).lengths()
        lattice = list(zip(setting.coordinates, word.sample, word.steps, strict=True))
        self.variables = [
            node if step == 1 else Operation("//", (node, Constant(step))) for node, _, step in lattice
        ]
        self.scaled = [
            added((start % step,), unit_row(k), step) for k, (_, start, step) in enumerate(lattice)
        ]
        self.lattice: list[Condition] = [
            tree.Comparison(("==",), (node, sum_of(row, self.variables)))
            for (node, _, step), row in zip(lattice, self.scaled, strict=True)
            if step > 1
        ]
        residues = (
            tree.Comparison(("==",), (Operation("%", (node, Constant(step))), Constant(start % step)))
            for node, start, step in lattice
            if step > 1
        )
        implied = where.is_subset(found.region)
        self.when = every([*(() if implied else residues), setting.condition(word.when)])
        self._floors: list[tuple[Row, int]] = []
        self._shift = [start // step for _, start, step in lattice]
        self._region = coalesced(self.inside(found.region))
        self.region = self._condition(self._region)
        period = [self._rebased(row) for row in word.period]
        self.parts = [
            Part(points, self._condition(points.gist(self._region), *digits), digits, late)
            for points, digits, late in self._parts(found.pure, found.late, period)
        ]
        self.data = self._data(word)
        self._radix = MixedRadix(len(self.variables), self.data.radices)

    def inside(self, points: isl.Set) -> isl.Set:
        """A set in the family's coordinates, perhaps with a heap's digits, in the word's."""
        size = points.dim(SET)
        return points.preimage_multi_aff(
            affine_map(size, [*self.scaled, *map(unit_row, range(self._count, size))])
        )

    def lifted(self, points: isl.Set) -> isl.Set:
        """A set in the word's coordinates, in all its variables."""
        bounds = [row for k in range(len(self._floors)) for row in self._bounds(k)]
        return padded(points, size := len(self.variables)) & polyhedron(size, bounds)

    def outside(self, points: isl.Set) -> isl.Set:
        """A set in the word's variables, in the family's coordinates."""
        return points.apply(isl.Map.from_multi_aff(affine_map(len(self.variables), self.scaled)))

    def value(self, digits: Sequence[Row]) -> MultiPolynomial:
        return self._radix.value(digits, RING.gens)

    def _parts(
        self, pure: isl.Set, late: isl.Set, period: list[Row]
    ) -> Iterator[tuple[isl.Set, tuple[Row, ...], bool]]:
        if not pure.is_empty():
            yield coalesced(self.inside(pure)), ((0,),) * len(period), False
        last = isl.Map.from_range(self.inside(late)).move_dims(isl.dim_type.in_, 0, SET, 0, self._count)
        pieces: list[tuple[isl.Set, isl.MultiAff]] = []
        last.lexmax_pw_multi_aff().coalesce().foreach_piece(lambda *piece: pieces.append(piece))
        for points, heap in pieces:
            *high, low = minus([self._floor(heap.get_aff(k)) for k in range(len(period))], period)
            yield coalesced(points), (*high, added(low, (1,))), True

    def _floor(self, form: isl.Aff) -> Row:
        """The floor of a form as a row, in which each floor is a variable."""
        row, over = row_of(form)
        total = row[: 1 + self._count]
        for k, times in enumerate(row[1 + self._count :]):
            total = added(total, self._floor(form.get_div(k)), times) if times else total
        if over == 1:
            return total
        if (total, over) not in self._floors:
            self._floors.append((total, over))
            self.variables.append(Operation("//", (sum_of(total, self.variables), Constant(over))))
        return unit_row(self._count + self._floors.index((total, over)))

    def _bounds(self, floor: int) -> list[Row]:
        row, over = self._floors[floor]
        rest = added(row, unit_row(self._count + floor), -over)
        return [rest, added((over - 1,), rest, -1)]

    def _condition(self, points: isl.Set, *also: Row) -> Condition:
        """It starts with what defines the floors, if it or the further rows have any."""
        options = [[(self._floor(form), equal) for form, equal in tests] for tests in conjunctions(points)]
        floors = max(
            (len(row) - 1 - self._count for row in (*also, *(row for tests in options for row, _ in tests))),
            default=0,
        )
        bounds = [compared(row, self.variables, "<=") for k in range(floors) for row in self._bounds(k)]
        each = (
            every(compared(row, self.variables, "==" if equal else "<=") for row, equal in tests)
            for tests in options
        )
        return every([*bounds, some(each)])

    def _rebased(self, row: Row) -> Row:
        """A row of the certificate, which counts from the sample, in the word's variables and digits."""
        own, digits = row[: 1 + self._count], row[1 + self._count :]
        start = 2 * own[0] - value_at(own, self._shift)
        return (start, *own[1:], *[0] * len(self._floors) * bool(digits), *digits)

    def _data(self, word: RegionWord) -> RegionWord:
        def number(digits: Sequence[Row]) -> tuple[Row, ...]:
            return tuple(map(self._rebased, digits))

        def runs(listed: Sequence[Run]) -> tuple[Run, ...]:
            over = lcm(*(run.over for run in listed[1:]))
            return tuple(
                Run(
                    added((), self._rebased(start), over // own),
                    over,
                    then if isinstance(then, int) else runs(then),
                )
                for start, own, then in listed
            )

        lists = {name: tuple(map(number, getattr(word, name))) for name in ("radices", "moves", "probes")}
        return word.model_copy(
            update={
                **lists,
                "period": number(word.period),
                "end": self._rebased(word.end),
                "runs": runs(word.runs),
            }
        )
