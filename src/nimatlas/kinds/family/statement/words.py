"""The sequence itself in each case of an accepted certificate: its classes' words, and its small members'."""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nimatlas.algebra.affine import OUTER, Form
from nimatlas.algebra.formulas.formula import Formula
from nimatlas.algebra.polynomial import row_formula, sum_formula
from nimatlas.algebra.printing import words as printed
from nimatlas.algebra.printing.conditions import among, condition
from nimatlas.kinds.family.claims.answers import CaseWord
from nimatlas.kinds.family.claims.certificate import MOST_VALUES, CaseClaim, ClassProof, FamilyCertificate
from nimatlas.kinds.family.claims.powers import ALPHABET, Power, Word
from nimatlas.kinds.family.claims.tilings import Tiling
from nimatlas.kinds.family.claims.words import ClassWord
from nimatlas.kinds.family.rules import Family
from nimatlas.kinds.family.statement.tilings import tiling_lines
from nimatlas.rules import reference

# Heaps times moves, for the members that the certificate does not spell:
_LOOKUPS = 5_000_000  # in the cases that have nothing else to show
_FURTHER_LOOKUPS = 60_000  # in the others


class Spelled(NamedTuple):
    word: str | None
    words: tuple[CaseWord, ...]


def spelled_cases(family: Family, certificate: FamilyCertificate, wanted: list[bool]) -> Iterator[Spelled]:
    """For each case. Where `wanted`, the members that have no word get one from the rules, if they are short.

    As in the checker, each n belongs to the first class that holds it, and all but finitely many have one.
    """
    ns = _members(family.parameter, family.least, certificate.given)
    speller, classes = _Speller(family, certificate), certificate.classes
    owners = np.full(len(ns), -1)
    for k, proof in reversed(list(enumerate(classes))):
        owners[(ns >= proof.first) & ((ns - proof.first) % proof.step == 0)] = k
    for case, is_wanted in zip(certificate.cases, wanted, strict=True):
        inside = _inside(case.when, family.parameter, family.least, certificate.given)
        own = [classes[k] for k in np.unique(owners[inside]) if k >= 0]
        yield speller.case(case, own, ns[inside & (owners < 0)].tolist(), is_wanted)


@lru_cache(maxsize=16)
def _members(parameter: str, least: int, given: str | None) -> NDArray[np.int64]:
    ns = np.arange(least, least + MOST_VALUES)
    return ns[Formula.parse(given or "True", parameter).holds(**{parameter: ns})]


@lru_cache(maxsize=512)  # many families have the same cases
def _inside(when: str, parameter: str, least: int, given: str | None) -> NDArray[np.bool_]:
    return Formula.parse(when, parameter).holds(**{parameter: _members(parameter, least, given)})


class _Speller:
    def __init__(self, family: Family, certificate: FamilyCertificate) -> None:
        self._family, self._is_misere = family, certificate.convention == "misere"
        self._letters = "PN" if certificate.sequence == "outcome" else ALPHABET
        self._stored = {word.first: word for word in certificate.words if not word.step}
        self._lookups = {True: _LOOKUPS, False: _FURTHER_LOOKUPS}

    def case(self, case: CaseClaim, classes: list[ClassProof], members: list[int], wanted: bool) -> Spelled:
        family, name = self._family, self._family.parameter
        lead = row_formula(family.smallest_move, [name]) if self._is_misere else "0"
        found = [(self._when(word), lead, *self._parts(word)) for word in classes if type(word) is ClassWord]
        general, left = len(found), list[int]()
        lengths = [Formula.parse(text, name) for text in (case.preperiod, case.period)]
        for n in members:
            shift = family.smallest(n) if self._is_misere else 0
            if n in self._stored:
                found.append((among(name, [n]), str(shift), *self._parts(self._stored[n])))
            elif wanted:
                preperiod, period = (length(**{name: n}) for length in lengths)
                parts = self._played(n, max(preperiod - shift, 0), period, is_alone=not classes)
                found += [(among(name, [n]), str(shift), *parts)] if parts else []
                left += [] if parts else [n]
        words = [
            (when, printed.endless([printed.Power("N", count), *prefix], cycle))
            for when, count, prefix, cycle in found
        ]
        lines = [printed.by_cases(case.when, words[:general])]
        for tiling in (proof for proof in classes if isinstance(proof, Tiling)):
            lines += tiling_lines(tiling, self._when(tiling), name, lead, self._letters)
        lines.append(printed.by_cases(case.when, words[general:]))
        if left and any(lines):
            lines.append(f"Members too long to spell: {len(left)}, all with {name} <= {left[-1]}.")
        kept = (CaseWord(when, *map(printed.written, parts)) for when, _, *parts in found)
        return Spelled("\n".join(filter(None, lines)) or None, tuple(kept))

    def _when(self, proof: ClassProof) -> str:
        first, step, least = proof.first, proof.step, self._family.least
        earlier = range(first - step, least - 1, -step)
        return condition(self._family.parameter, {first % step}, step, least, earlier)

    def _parts(self, word: ClassWord) -> tuple[printed.Word, printed.Word]:
        name, letters = self._family.parameter, str.maketrans(ALPHABET[: len(self._letters)], self._letters)
        indices = [index for index in "ijk" if index != name]

        def count(times: Form) -> str:
            slope = Fraction(times[1], word.step or 1)
            weights = slope, times[2], times[3], times[0] - slope * word.first
            return sum_formula(zip(weights, (name, *indices[:2], ""), strict=True))

        def items(part: Word, slot: int = OUTER) -> printed.Word:
            return [
                printed.Power(item.symbols.translate(letters), count(item.times))
                if isinstance(item, Power)
                else printed.Product(items(item.body, slot + 1), indices[slot - OUTER], count(item.times))
                for item in part
            ]

        return items(word.prefix), items(word.cycle)

    def _played(
        self, n: int, preperiod: int, period: int, is_alone: bool
    ) -> tuple[printed.Word, printed.Word] | None:
        """A member's prefix and cycle under normal play, by the definition. Its lengths are proved."""
        heaps = range(preperiod + period)
        if (lookups := len(heaps) * self._family.count_moves(n)) > self._lookups[is_alone]:
            return None
        self._lookups[is_alone] -= lookups
        member = self._family.member(n)
        if self._letters == ALPHABET:
            text = "".join(ALPHABET[value] for value in reference.nim_values(member.options, heaps).values())
        else:
            text = _outcomes(member.moves, heaps)
        return printed.compressed(text[:preperiod]), printed.compressed(text[preperiod:])


def _outcomes(moves: tuple[int, ...], heaps: range) -> str:
    """A heap is N exactly when it lies one move above a heap that is P."""
    letters = ["P"] * (len(heaps) + moves[-1])
    for heap in heaps:
        if letters[heap] == "P":
            for move in moves:
                letters[heap + move] = "N"
    return "".join(letters[: len(heaps)])
