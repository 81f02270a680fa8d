"""Each case's `word`: a line for each of the first words that hold some of its members.

It is read off an accepted certificate. Of a theorem's thousands of regions, the widest come first.
"""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

import islpy as isl

from nimatlas.algebra.formulas.formula import Formula
from nimatlas.algebra.merging import coalesced
from nimatlas.algebra.multivariate import MultiPolynomial, degree
from nimatlas.algebra.polyhedra import directions, pieces_of, union
from nimatlas.algebra.printing.descriptions import spelled
from nimatlas.algebra.printing.words import Power, Product, Word, endless
from nimatlas.algebra.verdict import Undecided, bounded_work
from nimatlas.kinds.multifamily.claims.certificate import RegionCase, RegionCertificate, RegionWord
from nimatlas.kinds.multifamily.claims.shown import OTHERS
from nimatlas.kinds.multifamily.prove.checker import members_of
from nimatlas.kinds.multifamily.prove.explicit import MOST_WORDS, cell_count, first_words
from nimatlas.kinds.multifamily.prove.proofs import entries_of
from nimatlas.kinds.multifamily.prove.spelling.rows import rows_word
from nimatlas.kinds.multifamily.prove.spelling.sequences import Counts, Spelled, WordSequences
from nimatlas.kinds.multifamily.prove.spelling.stretches import Item
from nimatlas.kinds.multifamily.prove.words import OPERATIONS
from nimatlas.kinds.multifamily.rules import MultiFamily

_MOST_CASES = 40
_MOST_LINES = 24  # of a case
_MOST_CELLS = 400
_FEW_LETTERS = 4  # are written out


@lru_cache(maxsize=16)
def case_words(certificate: RegionCertificate) -> list[str | None]:
    """For each case of an accepted certificate."""
    if certificate.parts:
        return [word for part in certificate.parts for word in case_words(part.theorem)]
    words, cases = _CaseWords(MultiFamily.read(certificate.game), certificate), certificate.cases
    return [words.word(case) if place < _MOST_CASES else None for place, case in enumerate(cases)]


class _CaseWords:
    def __init__(self, family: MultiFamily, certificate: RegionCertificate) -> None:
        self._family, self._members = family, members_of(family, certificate.given, certificate.division)
        self._misere = certificate.convention == "misere"
        self._letters = "PN" if certificate.sequence == "outcome" else "0123456789"
        self._are_all = len(entries_of(certificate)) <= MOST_WORDS
        self._phases = certificate.phases[:_MOST_LINES]
        self._words: list[tuple[RegionWord, isl.Set]] = []
        with suppress(Undecided), bounded_work(OPERATIONS):
            self._words += (
                w for w in first_words(certificate, self._members) if cell_count(w[0]) <= _MOST_CELLS
            )

    def word(self, case: RegionCase) -> str | None:
        members, system, parts = self._members, self._members.system, dict[str, isl.Set]()
        when = Formula.parse(case.when, system.parameters).condition
        for rows in self._phases:
            with suppress(Undecided), bounded_work():
                if members.some_in(points := system.holds(when, system.points(rows.when, members.wide))):
                    lead = [Power("N", self._family.formulas[0])] * self._misere
                    prefix, cycle = rows_word(self._family, members, rows, points, self._letters)
                    text = endless([*lead, *prefix], cycle)
                    parts[text] = coalesced(parts.get(text, points) | points)
        for word, region in self._words:
            with suppress(Undecided), bounded_work():
                if len(parts) < _MOST_LINES and members.some_in(points := system.holds(when, region)):
                    for found in WordSequences(members, word, region, self._misere).on(
                        points, case.preperiod
                    ):
                        text = self._written(found)
                        parts[text] = coalesced(parts.get(text, found.members) | found.members)
        is_whole, context = False, members.points
        with suppress(Undecided), bounded_work(OPERATIONS // 3):
            if parts and self._are_all:
                points = system.holds(when, members.wide)
                is_whole = members.within(points, union(system.size, parts.values()))
                context = points & members.points
            parts = self._fewer(parts)
        if is_whole and len(parts) == 1:
            return next(iter(parts))
        with suppress(Undecided), bounded_work(OPERATIONS):
            lines = [
                f"For {spelled(part.gist(context), system.names)}: {text}" for text, part in parts.items()
            ]
            return "\n".join(lines + [OTHERS] * (not is_whole)) if lines else None
        return None

    def _fewer(self, parts: dict[str, isl.Set]) -> dict[str, isl.Set]:
        """Without each piece that the others cover, the thinnest first."""
        size = self._members.system.size
        kept = [(text, piece) for text, part in parts.items() for piece in pieces_of(part)]
        for one in sorted(kept, key=lambda pair: directions(pair[1])):
            others = [other for other in kept if other is not one]
            touched = (piece for _, piece in others if not piece.is_disjoint(one[1]))
            kept = others if self._members.within(one[1], union(size, touched)) else kept
        return {text: union(size, (piece for own, piece in kept if own == text)) for text, _ in kept}

    def _written(self, found: Spelled) -> str:
        counts = Counts(self._family, self._members, found.members)
        lead = [Power("N", self._family.formulas[0])] * self._misere
        return endless([*lead, *self._items(found.prefix, counts)], self._items(found.cycle, counts))

    def _items(self, items: Sequence[Item], counts: Counts) -> Word:
        word: list[Power | Product] = []
        for body, count, index in items:
            if index is not None and not isinstance(body, int):
                word.append(Product(self._items(body, counts), counts.index(index), counts.count(count)))
            elif not isinstance(body, int):
                word.append(Power(self._items(body, counts), counts.count(count)))
            elif times := _few(count):
                joins = word and word[-1].times == "1" and isinstance(word[-1][0], str)
                word.append(Power(f"{word.pop()[0] if joins else ''}{self._letters[body] * times}"))
            else:
                word.append(Power(self._letters[body], counts.count(count)))
        return word


def _few(count: MultiPolynomial) -> int:
    return 0 if degree(count) or count.coeff(1) > _FEW_LETTERS else int(count.coeff(1))
