"""A short formula for each case's P-positions, where there is one. Nothing here is trusted.

Each word of the case suggests a formula, which says what its runs say. If its cycle starts with a repeated
block, it also suggests that block up to some move. The fewest that hold the case are joined by if and else.
"""

import random
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

import islpy as isl
import numpy as np

from nimatlas.algebra.formulas.formula import Formula
from nimatlas.algebra.merging import coalesced
from nimatlas.algebra.multivariate import RING, MultiPolynomial
from nimatlas.algebra.polyhedra import pieces_of, union
from nimatlas.algebra.printing.descriptions import describe
from nimatlas.algebra.verdict import Undecided, bounded_work
from nimatlas.claims.wording import is_short
from nimatlas.errors import InputError
from nimatlas.kinds.multifamily.analysis.members import roomy_point
from nimatlas.kinds.multifamily.claims.certificate import RegionCase, RegionCertificate, RegionWord
from nimatlas.kinds.multifamily.prove.explicit import MOST_WORDS, cell_count, worded
from nimatlas.kinds.multifamily.prove.formulas import EFFORT, WordFormula
from nimatlas.kinds.multifamily.prove.members import Members
from nimatlas.kinds.multifamily.prove.proofs import Proof
from nimatlas.kinds.multifamily.prove.spelling.sequences import Counts, Spelled, WordSequences
from nimatlas.kinds.multifamily.prove.spelling.stretches import Item
from nimatlas.kinds.multifamily.prove.words import OPERATIONS, Lengths
from nimatlas.kinds.multifamily.rules import MultiFamily
from nimatlas.kinds.subtraction.solvers import tables as solver

_MOST_CASES, _MOST_PARTS, _MOST_CELLS = 16, 14, 60  # that get a formula; words of one; cells of each
_SPAN, _HEAPS = 6, 600  # of the member on which a formula is first tried


class _Part(NamedTuple):
    word: RegionWord
    lengths: Lengths
    points: isl.Set


def with_losing(
    family: MultiFamily, members: Members, certificate: RegionCertificate, proofs: Sequence[Proof]
) -> RegionCertificate:
    if len(proofs) > MOST_WORDS:
        return certificate
    words, cases = list(worded(certificate, members, proofs)), list(certificate.cases)
    for place, case in enumerate(cases[:_MOST_CASES]):
        with suppress(Undecided), bounded_work(OPERATIONS):
            search = _Search(family, members, case, certificate.convention == "misere")
            cases[place] = case.model_copy(update={"losing": search.formula(words)})
    return certificate.model_copy(update={"cases": tuple(cases)})


class _Search:
    def __init__(self, family: MultiFamily, members: Members, case: RegionCase, misere: bool) -> None:
        self._family, self._members, self._case, self._misere = family, members, case, misere
        self._points = members.system.points(case.when, members.system.space) & members.wide
        self._verdicts: dict[tuple[str, int], bool] = {}

    def formula(self, words: Sequence[tuple[RegionWord, Lengths]]) -> str | None:
        members, size = self._members, self._members.system.size
        parts = [_Part(word, lengths, lengths.region & self._points) for word, lengths in words]
        parts = [part for part in parts if members.some_in(part.points)]
        if len(parts) > _MOST_PARTS or any(cell_count(part.word) > _MOST_CELLS for part in parts):
            return None
        if not members.within(self._points, union(size, (part.points for part in parts))):
            return None
        chosen, left = list[tuple[str, isl.Set]](), self._points
        while members.some_in(left):
            part = next(part for part in parts if members.some_in(part.points & left))
            texts = sorted(filter(is_short, dict.fromkeys(self._suggested(part))), key=len)
            right = ((text, [each for each in parts if self._is_right(text, each)]) for text in texts)
            held = [(text, found) for text, found in right if any(each is part for each in found)]
            if not held:
                return None
            text, found = max(held, key=lambda pair: len(pair[1]))
            chosen.append((text, coalesced(union(size, (each.points for each in found)))))
            left = coalesced(left - chosen[-1][1])
            if not is_short("".join(text for text, _ in chosen)):
                return None
        text = self._joined(chosen)
        return text if is_short(text) and all(self._is_right(text, part) for part in parts) else None

    def _joined(self, chosen: Sequence[tuple[str, isl.Set]]) -> str:
        members, text, left = self._members, "", self._points
        for place, (formula, allowed) in enumerate(chosen[:-1]):
            later = union(members.system.size, (points for _, points in chosen[place + 1 :]))
            if members.some_in(needed := left - later):
                when, points = describe(needed, allowed, left, members.system.names, members.within)
                text += f"{f'({formula})' if ' if ' in formula else formula} if {when} else "
                left = coalesced(left - points)
        return text + chosen[-1][0]

    def _is_right(self, text: str, part: _Part) -> bool:
        if (key := (text, id(part))) not in self._verdicts:
            self._verdicts[key] = self._decided(text, part)
        return self._verdicts[key]

    def _decided(self, text: str, part: _Part) -> bool:
        members, family = self._members, self._family
        formula, points = Formula.parse(text, family.parameters + "x"), part.points & members.points
        point = roomy_point(pieces_of(points)[0], [_SPAN] * members.system.size, random.Random(0))
        values = members.system.parameters_at(point)
        moves = family.member(values).moves
        with suppress(Undecided, InputError):
            if moves[-1] < 10 * _HEAPS:
                table = solver.symbols(moves, 1, _HEAPS + 4 * moves[-1], self._misere)
                at = dict(zip(family.parameters, values, strict=True))
                if (formula.holds(x=np.arange(len(table)), **at) == table.astype(bool)).any():
                    return False
            decider = WordFormula(members, part.word, part.lengths, formula, self._misere, effort=EFFORT // 8)
            return decider.mistake(points) is None
        return False

    def _suggested(self, part: _Part) -> Iterator[str]:
        sequences = WordSequences(self._members, part.word, part.lengths.region, self._misere)
        for spelled in sequences.on(self._points, self._case.preperiod):
            with suppress(Undecided):
                yield from self._formulas(spelled, Counts(self._family, self._members, spelled.members))

    def _formulas(self, spelled: Spelled, counts: Counts) -> Iterator[str]:
        lead = self._members.moves[0] if self._misere else RING.zero
        start = lead + _length(spelled.prefix)
        place = f"{_less('x', start, counts)} % {_factor(self._case.period)}"
        cycle = _zeros(spelled.cycle, place, counts)
        if spelled.prefix:
            prefix = _zeros((*[Item(1, lead)] * bool(lead), *spelled.prefix), "x", counts)
            yield f"{prefix} if x < {counts.formula(start)} else {cycle}"
            return
        yield cycle
        if not isinstance(block := spelled.cycle[0].body, int):
            inner = _zeros(block, f"{place} % {_factor(counts.formula(_length(block)))}", counts)
            yield from (f"{place} < {move} and {_bracketed(inner)}" for move in self._family.formulas[1:])


def _length(items: Sequence[Item]) -> MultiPolynomial:
    if any(item.loop is not None for item in items):
        raise Undecided("a product has no short formula")
    return sum(
        (count * (1 if isinstance(body, int) else _length(body)) for body, count, _ in items), RING.zero
    )


def _zeros(items: Sequence[Item], place: str, counts: Counts) -> str:
    """That a place among the items has the symbol 0."""
    start, total, ways = RING.zero, _length(items), []
    for item in items:
        stop = start + _length([item])
        bounds = f"{counts.formula(start)} <= " * bool(start) + place + f" < {counts.formula(stop)}"
        if start and stop == total:
            bounds = f"{place} >= {counts.formula(start)}"
        if item.body == 0:
            ways.append(f"{place} == {counts.formula(start)}" if item.times == 1 else bounds)
        elif not isinstance(item.body, int):
            within = f"{_less(place, start, counts)} % {_factor(counts.formula(_length(item.body)))}"
            if (inner := _zeros(item.body, within, counts)) != "False":
                ways.append(f"{bounds} and {_bracketed(inner)}" if len(items) > 1 else inner)
        start = stop
    return " or ".join(ways) or "False"


def _less(place: str, start: MultiPolynomial, counts: Counts) -> str:
    text = counts.formula(start)
    return f"({place} - {_factor(text) if ' + ' in text or ' - ' in text else text})" if start else place


def _factor(text: str) -> str:
    return text if text.isalnum() else f"({text})"


def _bracketed(condition: str) -> str:
    return f"({condition})" if " or " in condition else condition
