"""The lengths that a statement takes from a theorem, with that theorem's steps in a namespace of its own."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from functools import cached_property

import islpy as isl

from nimatlas.algebra.affine import form
from nimatlas.algebra.formulas.formula import Formula
from nimatlas.algebra.formulas.printer import printed
from nimatlas.algebra.formulas.shapes import branches
from nimatlas.algebra.polyhedra import affine_map
from nimatlas.algebra.printing.descriptions import spelled
from nimatlas.algebra.rows import added, unit_row
from nimatlas.algebra.verdict import bounded_work
from nimatlas.kinds.family.claims.certificate import CaseClaim, FamilyCertificate
from nimatlas.kinds.family.lean.export import export as export_family
from nimatlas.kinds.family.lean.words import count
from nimatlas.kinds.family.rules import Family
from nimatlas.kinds.lengths.lean.claims import SEQUENCES
from nimatlas.kinds.multifamily.claims.certificate import RegionCase, RegionCertificate, RegionWord
from nimatlas.kinds.multifamily.lean.hints import Work
from nimatlas.kinds.multifamily.lean.steps import LEMMAS, Steps, size_of
from nimatlas.kinds.multifamily.prove.checker import choices
from nimatlas.kinds.multifamily.prove.coordinates import Coordinates
from nimatlas.kinds.multifamily.prove.proofs import entries_of
from nimatlas.kinds.multifamily.rules import MultiFamily
from nimatlas.lean.files import NotExportable


def cases_of(theorem: FamilyCertificate | RegionCertificate) -> Sequence[CaseClaim | RegionCase]:
    return theorem.cases


class Source(ABC):
    def __init__(self, number: int, theorem: FamilyCertificate | RegionCertificate) -> None:
        self.name, self.theorem = f"{theorem.sequence.title()}{number}", theorem

    @property
    def size(self) -> int:
        """About how many comparisons its words take."""
        return 0

    @property
    @abstractmethod
    def kept(self) -> FamilyCertificate | RegionCertificate:
        """What the statement needs of the theorem."""

    @abstractmethod
    def lengths(self, number: int, moves: str) -> str:
        """A proof of a kept case's lengths, from `domain` and from `holds`: the `given`, and its own test."""

    @abstractmethod
    def steps(self, work: Work) -> tuple[Sequence[str], Sequence[str]]:
        """The modules that they need, and their texts."""


class InOneLetter(Source):
    def __init__(self, number: int, family: Family, theorem: FamilyCertificate) -> None:
        super().__init__(number, theorem)
        cases = tuple(case.model_copy(update={"losing": None}) for case in theorem.cases)
        self._family, self._kept = family, theorem.model_copy(update={"cases": cases})

    @property
    def kept(self) -> FamilyCertificate:
        return self._kept

    def lengths(self, number: int, moves: str) -> str:
        n, held = self._family.parameter, "holds.1 holds.2" if self.kept.given else "holds.2"
        own = ", ".join(count(form(*low), n).plain for low, _ in self._family.spans)
        same = "cons_eq (by omega) <| " * len(self._family.spans) + "rfl"
        return (
            f"(same_moves (s := {SEQUENCES[self.kept.sequence]}) (moves := [{own}]) (moves' := {moves}) "
            f"({self.name}.Steps.case{number} {n} domain {held}) ({same}))"
        )

    def steps(self, work: Work) -> tuple[Sequence[str], Sequence[str]]:
        made = export_family(self._family, self.kept)
        return (*made.defines, *made.vocabulary, *made.lemmas), (made.game, made.claim, made.steps)


class InSeveralLetters(Source):
    """Only those words, and those choices of a preperiod, are kept that the `needed` members have."""

    def __init__(
        self,
        number: int,
        family: MultiFamily,
        theorem: RegionCertificate,
        system: Coordinates,
        needed: isl.Set,
    ) -> None:
        super().__init__(number, theorem)
        self._family, self._theorem, self._system, self._needed = family, theorem, system, needed

    @property
    def size(self) -> int:
        return sum(map(size_of, self._words))

    @cached_property
    def kept(self) -> RegionCertificate:
        with bounded_work():
            given = spelled(self._needed, self._system.names)
        same = {name: getattr(self._theorem, name) for name in ("game", "convention", "sequence", "division")}
        return RegionCertificate(
            **same, given=given, words=self._words, cases=tuple(self._cases()), complete=False
        )

    def lengths(self, number: int, moves: str) -> str:
        return f"({self.name}.case{number} {' '.join(self._family.parameters)} ⟨domain, holds.1⟩ holds.2)"

    def steps(self, work: Work) -> tuple[Sequence[str], Sequence[str]]:
        steps = Steps(self._family, self.kept, work)
        return LEMMAS, ("open Regions", steps.setting.game, steps.text(spelled=False))

    @cached_property
    def _words(self) -> tuple[RegionWord, ...]:
        system, left, words = self._system, self._needed, []
        for word in self._theorem.words:
            lattice = enumerate(zip(word.sample, word.steps, strict=True))
            scaled = affine_map(system.size, [added((at,), unit_row(k), step) for k, (at, step) in lattice])
            with bounded_work():
                region = system.points(word.when, system.space) & isl.Map.from_multi_aff(scaled).range()
                if not region.is_disjoint(left):
                    left = (left - region).coalesce()
                    words.append(word)
        if len(entries_of(self._theorem)) > len(self._theorem.words) and not left.is_empty():
            raise NotExportable(f"the library checks only words, and it needs more of {{{self._family}}}")
        return tuple(words)

    def _cases(self) -> Iterator[RegionCase]:
        system = self._system
        for case in self._theorem.cases:
            preperiod = Formula.parse(case.preperiod, system.parameters).number
            parts = choices(system, preperiod, system.points(case.when, system.space) & self._needed)
            for (_, value), (points, _) in zip(branches(preperiod), parts, strict=True):
                if not points.is_empty():
                    with bounded_work():
                        when = spelled(points.coalesce().gist(self._needed), system.names)
                    yield RegionCase(when=when, preperiod=printed(value), period=case.period)
