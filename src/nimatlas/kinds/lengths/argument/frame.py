"""A family's members as points, with the letters in which a proof speaks of them.

The quotient and the remainder by which a theorem sorts the members get letters of their own. Whatever a proof
prints in these letters is first put to `holds`, as it is printed.

>>> import nimatlas
>>> frame = Frame.of(nimatlas.solve("1,n").certificate)
>>> [(case.when, frame.holds("n % 2 == 1", case.points)) for case in frame.cases]
[('n % 2 == 0', False), ('n % 2 == 1', True)]
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from itertools import product
from typing import NamedTuple

import islpy as isl

from nimatlas.algebra.formulas.evaluation import value_of
from nimatlas.algebra.formulas.parser import tree_of
from nimatlas.algebra.formulas.shapes import branches
from nimatlas.algebra.formulas.tree import Condition, Number, as_condition, as_number
from nimatlas.algebra.multivariate import RING, value_at
from nimatlas.algebra.polyhedra import pieces_of, union
from nimatlas.algebra.polynomial import row_formula
from nimatlas.algebra.presburger import point_of
from nimatlas.algebra.printing.descriptions import describe
from nimatlas.algebra.verdict import NotProved, bounded_work
from nimatlas.claims.prose import Prose, join, moves, say
from nimatlas.errors import InputError
from nimatlas.kinds.family.claims.certificate import CaseClaim
from nimatlas.kinds.lengths.claims import Basis
from nimatlas.kinds.lengths.prove.possible import possible
from nimatlas.kinds.lengths.rules import Sets
from nimatlas.kinds.multifamily.claims.certificate import RegionCase, RegionCertificate
from nimatlas.kinds.multifamily.prove.checker import members_of
from nimatlas.kinds.multifamily.prove.coordinates import Coordinates
from nimatlas.kinds.multifamily.rules import MultiFamily
from nimatlas.kinds.multifamily.statement import shortened
from nimatlas.kinds.subtraction.claims import SetCertificate

LONGEST_CONDITION = 170  # characters, in a table's cell
_SAMPLES = 3
_MOST_CASES = 100  # of a theorem that a proof still goes through
_LONGEST_READ = 700  # characters of a theorem's formula that a proof still takes apart


def listed(parts: Sequence[str]) -> Prose:
    return join(" and ", filter(None, [join(", ", parts[:-1]), *parts[-1:]]))


class Case(NamedTuple):
    number: int  # from 1
    when: str
    points: isl.Set
    lengths: dict[str, str]  # by "period" and "preperiod"

    @property
    def is_intricate(self) -> bool:
        return len(self.when) > _LONGEST_READ or len(self.lengths["preperiod"]) > _LONGEST_READ


class Frame:
    def __init__(self, sets: Sets, theorems: Sequence[Basis] = ()) -> None:
        """The theorems are about the same members. The `cases` are those of the first."""
        self.sets, self._theorems, self.system = sets, theorems, Coordinates(sets.parameters)
        self.given: str | None = getattr(theorems[0], "given", None) if theorems else None
        if theorems and isinstance(first := theorems[0], RegionCertificate):
            found = members_of(MultiFamily.read(first.game), first.given, first.division)
            self.system, self.members = found.system, found.points
        self.everyone = self.system.points(sets.domain, self.system.space)
        if not hasattr(self, "members"):
            self.members = self.system.points(self.given or "True", self.everyone)
        self.short: dict[str, str] = {}  # the letter for each quotient and remainder
        for name in (name for name in self.system.names if len(name) > 1):
            letters = "qkmuvw" if "//" in name else "rstuvw"
            self.short[name] = next(c for c in letters if c not in (*sets.parameters, *self.short.values()))
        self.letters = [self.short.get(name, name) for name in self.system.names]  # of the coordinates
        self.values = dict(zip(self.letters, RING.gens, strict=False)) | self.system.values
        self._read: dict[int, list[Case]] = {}

    @staticmethod
    @lru_cache(maxsize=64)
    def of(*theorems: Basis) -> "Frame":
        """Many statements rest on the same theorems."""
        return Frame(Sets.read(theorems[0].game), theorems)

    @property
    def is_large(self) -> bool:
        """Whether its theorems have too many cases to go through, or parts with coordinates of their own."""
        return any(
            len(getattr(t, "cases", ())) > _MOST_CASES or getattr(t, "parts", ()) for t in self._theorems
        )

    @property
    def title(self) -> Prose:
        return moves(self.sets) + (say(" given ${}$", self.given) if self.given else "")

    def legend(self, texts: Iterable[str]) -> Prose:
        """A sentence on the quotients and remainders, with a space after it, if the texts use them."""
        formulas = " ".join(
            piece for text in texts for kind, piece in Prose(text).pieces() if kind == "formula"
        )
        if set(re.findall(r"\w+", formulas)).isdisjoint(self.short.values()):
            return Prose()
        divisor, named = self.system.divisor, iter(self.short.values())
        ways = [
            say("${} == {}*({}) + {}$ with $0 <= {} < {}$", letter, quotient, divisor, rest, rest, divisor)
            for letter in self.sets.parameters
            if letter in self.system.divided
            for quotient, rest in [(next(named), next(named))]
        ]
        return say("Write {}. ", join(", and ", ways))

    @property
    def moves(self) -> list[str]:
        """Where each span is one move."""
        return [row_formula(low, self.sets.parameters) for low, _ in self.sets.spans]

    def where(self, test: str | Condition, points: isl.Set, assuming: Sequence[Condition] = ()) -> isl.Set:
        """The points at which the test may hold. None at which it does is left out."""
        return self._possible(test, True, points, assuming)

    def holds(self, test: str | Condition, points: isl.Set, assuming: Sequence[Condition] = ()) -> bool:
        """True only if it does at each of the points."""
        node = as_condition(tree_of(test)) if isinstance(test, str) else test
        if self._fails_at_a_sample(node, points, assuming):
            return False
        return bool(self._possible(node, False, points, assuming).is_empty())

    def _fails_at_a_sample(self, test: Condition, points: isl.Set, assuming: Sequence[Condition]) -> bool:
        """A false polynomial inequality is slow to give up on, and quick to refute."""
        unknown = {name for node in (test, *assuming) for name in node.variables}
        with suppress(NotProved, InputError), bounded_work():
            for point, size in product(map(point_of, pieces_of(points)[:_SAMPLES]), (0, 1)):
                at = dict.fromkeys(unknown, size) | {
                    k: int(value_at(f, point)) for k, f in self.values.items()
                }
                if not value_of(test, at) and all(value_of(node, at) for node in assuming):
                    return True
        return False

    def _possible(
        self, test: str | Condition, truth: bool, points: isl.Set, assuming: Sequence[Condition]
    ) -> isl.Set:
        node = as_condition(tree_of(test)) if isinstance(test, str) else test
        with suppress(NotProved, InputError), bounded_work():
            return possible(self.system, self.values, [*((a, True) for a in assuming), (node, truth)], points)
        return points

    def described(self, points: isl.Set, context: isl.Set) -> str | None:
        """A short condition that picks out just these points of the context, if one is found."""
        with suppress(NotProved), bounded_work():
            text = describe(points, points, context, self.letters)[0]
            if len(text) <= LONGEST_CONDITION and self.holds(text, points):
                return text if self.where(text, context) <= points else None
        return None

    def union(self, parts: Sequence[isl.Set]) -> isl.Set:
        return union(self.system.size, parts).coalesce()

    def knows(self, length: str) -> bool:
        return self._place(length.partition("_")[0]) is not None

    @cached_property
    def cases(self) -> list[Case]:
        first = self._theorems[0]
        return self.cases_of(
            next(iter(first.patterns)) if isinstance(first, SetCertificate) else first.sequence
        )

    def cases_of(self, sequence: str) -> list[Case]:
        place = self._place(sequence)
        assert place is not None
        if isinstance(theorem := self._theorems[place], SetCertificate):
            lengths = getattr(theorem, sequence).model_dump()
            return [Case(1, "True", self.members, {part: str(size) for part, size in lengths.items()})]
        if place not in self._read:
            claims: Sequence[CaseClaim | RegionCase] = theorem.cases
            with bounded_work():
                self._read[place] = [
                    Case(
                        number,
                        shortened(case.when, self.short),
                        self.system.points(case.when, self.system.space) & self.members,
                        {"period": case.period, "preperiod": case.preperiod},
                    )
                    for number, case in enumerate(claims, 1)
                ]
        return self._read[place]

    def branches(self, formula: str, points: isl.Set) -> Iterator[tuple[isl.Set, Number]]:
        """Each value of a length's chain of conditions that some of the points take, with those points."""
        for test, value in branches(as_number(tree_of(formula))):
            with bounded_work():
                chosen = self.system.holds(test, self.system.space) & points
                points = (points - chosen).coalesce()
            if not chosen.is_empty():
                yield chosen, value

    def _place(self, sequence: str) -> int | None:
        named = (t.patterns if isinstance(t, SetCertificate) else [t.sequence] for t in self._theorems)
        return next((place for place, sequences in enumerate(named) if sequence in sequences), None)
