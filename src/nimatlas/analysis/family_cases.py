"""Turn proved residue classes into the cases that a person would state.

Classes that share their formulas become one case. Each smaller n then joins the case of its
residue if the formulas are true of it, and is an exception otherwise. Nothing here is trusted:
the checker goes over the result.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from nimatlas.algebra.conditions import among, condition
from nimatlas.algebra.formula import Formula
from nimatlas.algebra.polynomial import Polynomial
from nimatlas.analysis.family_samples import Samples
from nimatlas.analysis.subtraction import losing_formula
from nimatlas.claims.certificates import CaseClaim
from nimatlas.claims.family_words import ClassWord
from nimatlas.claims.terms import Periodicity
from nimatlas.claims.wording import SHORT_FORMULA
from nimatlas.discover.losing import Description, for_class
from nimatlas.discover.parsing import Grain, TooRagged, parse
from nimatlas.games.subtraction import Family
from nimatlas.prove.losing import first_disagreement
from nimatlas.solvers import subtraction as solver

_LONGEST_FORMULA = 3000  # characters, for a case's P-positions
_LONGEST_MEMBER_WORD = 200  # stretches
_STEADY = 3  # members in a row that a formula must fit at the start of its class


@dataclass
class _Group:
    """Classes with the same formulas."""

    preperiod: str
    period: str
    description: Description | None
    words: list[ClassWord]
    losing: str | None = None
    left_out: set[int] = field(default_factory=set)


class Cases:
    """The cases for the classes given, and for the single members given."""

    def __init__(self, family: Family, samples: Samples, misere: bool) -> None:
        self._family, self._samples, self._misere = family, samples, misere
        self._exceptions: dict[tuple[str, str, str | None], list[int]] = defaultdict(list)
        self._claims: list[CaseClaim] = []
        self.words: list[ClassWord] = []

    @property
    def claims(self) -> list[CaseClaim]:
        exceptions = [
            CaseClaim(
                when=among(self._family.letter, sorted(ns)), preperiod=preperiod, period=period, losing=losing
            )
            for (preperiod, period, losing), ns in sorted(
                self._exceptions.items(), key=lambda item: min(item[1])
            )
        ]
        return self._claims + exceptions

    def add_classes(self, words: Sequence[ClassWord], modulus: int, with_formulas: bool) -> None:
        family, taken = self._family, set[int]()
        for group in self._grouped(words, with_formulas):
            residues = {
                r for word in group.words for r in range(word.first % word.step, modulus, word.step)
            } - taken
            taken |= residues
            formula = None if group.losing is None else Formula.parse(group.losing, family.letter + "x")
            lengths = [Formula.parse(text, family.letter) for text in (group.preperiod, group.period)]
            group.words = [self._raised(word, formula) for word in group.words]
            self.words += group.words
            for n in range(family.least, max(word.first for word in group.words)):
                if n % modulus in residues and not any(_reaches(word, n) for word in group.words):
                    claimed = tuple(length(**{family.letter: n}) for length in lengths)
                    if claimed == self._lengths(n) and self._fits(formula, n):
                        self._add_word(n, group.losing)
                    else:
                        group.left_out.add(n)
                        self.add_member(n)
            if residues:
                when = condition(family.letter, residues, modulus, family.least, group.left_out)
                claim = CaseClaim(
                    when=when, preperiod=group.preperiod, period=group.period, losing=group.losing
                )
                self._claims.append(claim)

    def add_member(self, n: int) -> None:
        """Make one n a case of its own."""
        known = self._lengths(n)
        losing = losing_formula(self._family.member(n), self._misere, known, _LONGEST_FORMULA)
        self._exceptions[str(known.preperiod), str(known.period), losing].append(n)
        self._add_word(n, losing)

    def _grouped(self, words: Sequence[ClassWord], with_formulas: bool) -> list[_Group]:
        groups: list[_Group] = []
        letter, smallest = self._family.letter, self._family.smallest_move
        for word in sorted(words, key=lambda word: (word.step, word.first % word.step)):
            ns = [word.first + word.step * t for t in range(4)]
            lengths = [self._played(word.lengths(t), n) for t, n in enumerate(ns)]
            formulas = [
                Polynomial.through(list(zip(ns, column, strict=True))).formula(letter)
                for column in zip(*lengths, strict=True)
            ]
            lead = (smallest(word.first), smallest.slope * word.step) if self._misere else (0, 0)
            described = for_class(word, lead) if with_formulas and not word.has_loops else None
            if described and len(described.formula(letter, *formulas)) > _LONGEST_FORMULA:
                described = None
            for group in groups:
                both = group.description and described and group.description.merged(described)
                if [group.preperiod, group.period] == formulas and (
                    both or not (described or group.description)
                ):
                    group.description = both
                    group.words.append(word)
                    break
            else:
                groups.append(_Group(formulas[0], formulas[1], described, [word]))
        for group in groups:
            if group.description:
                group.losing = group.description.formula(letter, group.preperiod, group.period)
        return groups

    def _raised(self, word: ClassWord, formula: Formula | None) -> ClassWord:
        """The class, begun where the formula starts to hold. That was read off a large n."""
        start = t = 0
        while formula and t < min(start + _STEADY, 50):
            t += 1
            if not self._fits(formula, word.first + word.step * (t - 1)):
                start = t
        return word.starting_at(start) if start else word

    def _fits(self, formula: Formula | None, n: int) -> bool:
        if formula is None:
            return True
        preperiod, period = self._lengths(n)
        lost = solver.letters(self._family.member(n).moves, 1, preperiod + 2 * period, self._misere) == 0
        return first_disagreement(formula, {self._family.letter: n}, lost) is None

    def _lengths(self, n: int) -> Periodicity:
        known = self._samples.lengths(n)
        if known is None:
            raise TooLong(n)
        return self._played(known, n)

    def _played(self, normal: Periodicity, n: int) -> Periodicity:
        return normal.under_misere(min(low(n) for low, _ in self._family.spans)) if self._misere else normal

    def _add_word(self, n: int, losing: str | None) -> None:
        """Spell out a member whose case has no short formula for its letters, if its word is short."""
        if losing and len(losing) <= SHORT_FORMULA and self._samples.cap == 1:
            return
        if sum(self._lengths(n)) <= _LONGEST_MEMBER_WORD * self._samples.window(n) and (
            texts := self._samples.letters(n)
        ):
            try:
                prefix, cycle = (parse(text, Grain(16, 4), window=len(text) + 1) for text in texts)
            except TooRagged:
                return
            if len(prefix + cycle) <= _LONGEST_MEMBER_WORD:
                self.words.append(ClassWord(first=n, step=0, prefix=prefix, cycle=cycle))


class TooLong(Exception):
    """A member's period is past the solver's reach."""


def _reaches(word: ClassWord, n: int) -> bool:
    return n >= word.first and (n - word.first) % word.step == 0
