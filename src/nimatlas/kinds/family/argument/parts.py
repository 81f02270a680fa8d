"""The parts of a family's proof: classes of n that have one proof, and the members that they leave."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate
from math import lcm

import numpy as np

from nimatlas.algebra.formulas.shapes import both
from nimatlas.algebra.printing.conditions import condition
from nimatlas.argument.heaps import cases
from nimatlas.argument.heaps.cases import Case, paragraph
from nimatlas.argument.heaps.frames import Frame
from nimatlas.argument.heaps.views import Sheet
from nimatlas.argument.heaps.zones import Phase, Settling
from nimatlas.claims.arguments import Row, Section
from nimatlas.claims.prose import moves, say
from nimatlas.claims.terms import Periodicity
from nimatlas.kinds.family.argument.lengths import least_lines
from nimatlas.kinds.family.argument.sheets import sheet_of
from nimatlas.kinds.family.argument.tilings import tiling_sections
from nimatlas.kinds.family.claims.certificate import CaseClaim, ClassProof, FamilyCertificate
from nimatlas.kinds.family.claims.powers import Power, Word
from nimatlas.kinds.family.claims.tilings import Tiling
from nimatlas.kinds.family.claims.words import ClassWord
from nimatlas.kinds.family.prove.cover import cover, horizon
from nimatlas.kinds.family.rules import Family, on_class
from nimatlas.kinds.subtraction.argument.games import OneGame
from nimatlas.kinds.subtraction.prove.strategy import parsed

_FINEST = 24  # classes, into which one is split
_SYMBOLS = 12_000  # as they are written, in all the words that are worked out
_HEAPS = 400_000  # in the tables of all the members that are worked out
_OVERHEAD = 300  # heaps, that cost as much as a member's text
_UNWORKED = "every step"
_SHORT = 200  # characters of a formula that is repeated in the proof


@dataclass
class Part:
    when: str
    claim: CaseClaim
    sample: int  # its least n
    step: int = 0
    case: Case | None = None  # of a class with a word
    game: OneGame | None = None  # of a member
    further: list[Section] = field(default_factory=list)  # that end its proof
    unshown_ending: str | None = None  # what only the checker has seen of that

    @property
    def unshown(self) -> str | None:
        if self.game:
            return "the table of its heaps" if self.game.missing else None
        steps = [
            "that each heap obeys the rule" if self.case and not self.case.is_whole else None,
            self.unshown_ending,
        ]
        return " and ".join(filter(None, steps)) or None

    @property
    def own_rows(self) -> list[Row]:
        return self.game.rows if self.game else self.case.rows if self.case else []

    @property
    def rows(self) -> list[Row]:
        when = both(self.when, "x")[: -len(" and x")]
        return [
            Row(when=when if row.when == "True" else f"{when} and {row.when}", to=row.to)
            for row in self.own_rows
        ]

    @property
    def sheet(self) -> Sheet | None:
        case = self.game.case if self.game else self.case
        return case.sheet if case else None

    def drop_strategy(self) -> None:
        if proof := self.game or self.case:
            proof.drop_strategy()

    def section(self, family: Family, first: int | None, further: bool) -> Section:
        claim, name = self.claim, family.parameter
        said = paragraph(
            "We show that the preperiod is ${}$ and the period ${}$.", claim.preperiod, claim.period
        )
        formula = claim.losing if claim.losing and len(claim.losing) <= _SHORT else None
        inside = []
        if self.unshown_ending == _UNWORKED:
            said = paragraph("The preperiod is ${}$ and the period ${}$.", claim.preperiod, claim.period)
        if self.game:
            start, period = self.game.lengths
            game = moves(family.member(self.sample)) if len(self.game.moves) <= 12 else "one game"
            said = paragraph("This is {}, with preperiod {:,} and period {:,}.", game, start, period)
            inside = self.game.sections(first, formula if name not in (formula or "") else None)
        elif self.case:
            inside = [cases.the_word(self.case.sheet, formula), *cases.steps(self.case, first)]
        heading = say("The case ${}$", self.when)
        return Section(heading=heading, blocks=(said,), sections=(*inside, *self.further), further=further)


def parts_of(family: Family, certificate: FamilyCertificate) -> list[Part]:
    """The classes first. Each n of a proved case is in some part."""
    name, found = family.parameter, cover(family, certificate)
    outcomes, misere = certificate.sequence == "outcome", certificate.convention == "misere"
    parts, members = [], dict(found.members)
    worked = _afforded([_symbols(proof) for proof, _ in found.classes], _SYMBOLS)
    for place, (proof, claim) in enumerate(found.classes):
        limits = [text for text in (claim.when, certificate.given) if text]
        reach = [horizon(parsed(text, name).tree, name) for text in limits]
        end = (
            max(proof.first, *(last for last, _ in reach))
            + _FINEST * lcm(proof.step, *(step for _, step in reach))
            + 1
        )
        for part in (
            _tiled(family, proof, claim, outcomes)
            if isinstance(proof, Tiling)
            else _split(family, proof, claim, outcomes, misere)
            if place in worked
            else [Part("", claim, proof.first, proof.step, unshown_ending=_UNWORKED)]
        ):
            ns = np.arange(part.sample, max(end, part.sample + 1) + part.step, part.step)
            met = {text: parsed(text, name).holds(**{name: ns}) for text in limits}
            if len(inside := ns[np.all(list(met.values()), axis=0)]):
                earlier = range(part.sample - part.step, family.least - 1, -part.step)
                own = condition(name, {part.sample % part.step}, part.step, family.least, earlier)
                narrower = [text for text in limits if not met[text].all()]
                part.when = both(None if narrower and own == f"{name} >= {family.least}" else own, *narrower)
                parts.append(part)
            small = range(part.sample - part.step, proof.first - 1, -part.step)
            members |= {n: claim for n in small if all(parsed(text, name)(**{name: n}) for text in limits)}
            part.sample = int(inside[0]) if len(inside) else part.sample
    games = {}
    for n, claim in sorted(members.items()):
        lengths = Periodicity(*(parsed(text, name)(**{name: n}) for text in (claim.preperiod, claim.period)))
        games[n] = OneGame(family.member(n).moves, misere, outcomes, lengths)
    worked = _afforded([game.needed + _OVERHEAD for game in games.values()], _HEAPS)
    for place, (n, game) in enumerate(games.items()):
        own_part = Part(f"{name} == {n}", members[n], n, game=game)
        parts.append(own_part if place in worked else replace(own_part, game=None, unshown_ending=_UNWORKED))
    return parts


def _symbols(proof: ClassProof) -> int:
    def written(word: Word) -> int:
        return sum(len(item.symbols) if isinstance(item, Power) else written(item.body) for item in word)

    return 0 if isinstance(proof, Tiling) else written(proof.prefix + proof.cycle)


def _afforded(costs: Sequence[int], budget: int) -> set[int]:
    """The places of the cheapest, as far as the budget goes.

    >>> _afforded([5, 1, 9, 3], 8)
    {1, 3}
    """
    order = sorted(range(len(costs)), key=costs.__getitem__)
    return {k for k, spent in zip(order, accumulate(sorted(costs)), strict=True) if spent <= budget}


def _tiled(family: Family, tiling: Tiling, claim: CaseClaim, outcomes: bool) -> Iterator[Part]:
    sections = tiling_sections(family, tiling, outcomes)
    unshown = "that the patches obey the rule, agree, and leave no heap out, and that the lengths are least"
    yield Part("", claim, tiling.first, tiling.step, further=sections, unshown_ending=unshown)


def _split(
    family: Family, word: ClassWord, claim: CaseClaim, outcomes: bool, misere: bool, room: int = _FINEST
) -> Iterator[Part]:
    """Classes on which every step of the proof is the same. They may leave out the first few n."""
    sheet = sheet_of(family, word, outcomes, misere)
    try:
        case = cases.worked_out(sheet) if sheet.views else Case(sheet)
    except Phase as phase:
        if phase.modulus <= room:
            for residue in range(phase.modulus):
                finer = word.starting_at(residue, phase.modulus)
                yield from _split(family, finer, claim, outcomes, misere, room // phase.modulus)
            return
        case = Case(sheet)
    skipped = sheet.zone.threshold if isinstance(sheet.zone, Settling) else 0
    word = word.starting_at(skipped)
    frame = Frame(family.parameter, word.first, word.step)
    lead = on_class(family.smallest_move, word.first, word.step) if misere else (0, 0, 0, 0)
    lines = least_lines(word, frame, lead, on_class(family.largest_move, word.first, word.step), outcomes)
    unshown = "that the lengths are least" if lines is None else None
    ending = [cases.least_section(lines)] if lines else []
    yield Part("", claim, word.first, word.step, case, further=ending, unshown_ending=unshown)
