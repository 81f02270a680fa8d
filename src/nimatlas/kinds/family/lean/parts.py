"""The classes and the members into which a family's proved cases fall, each with a word.

A member has its sequence written out. Where the certificate has no word for it, that comes from its table.
"""

from nimatlas.algebra.affine import ONE
from nimatlas.algebra.formulas.formula import Formula
from nimatlas.algebra.verdict import require
from nimatlas.claims.terms import cap_of
from nimatlas.kinds.family.claims.certificate import CaseClaim, FamilyCertificate
from nimatlas.kinds.family.claims.powers import ALPHABET, Power, has_loops, least_count, size, tail
from nimatlas.kinds.family.claims.words import ClassWord
from nimatlas.kinds.family.lean.classes import Class
from nimatlas.kinds.family.lean.probes import NoProbes
from nimatlas.kinds.family.lean.sweeps import Work
from nimatlas.kinds.family.prove.cover import cover
from nimatlas.kinds.family.prove.words.checker import check_shape
from nimatlas.kinds.family.rules import Family
from nimatlas.kinds.subtraction.prove.periodicity import plain_symbols
from nimatlas.lean.files import NotExportable

_LONGEST = 20_000  # letters of one member, or of a class's word at its first n, without its loops
_MOST_PEELED = 3  # first members of a class, which may be taken apart from it


class Parts:
    def __init__(self, family: Family, certificate: FamilyCertificate) -> None:
        if certificate.tilings:
            raise NotExportable("the library has no lemmas for a tiling")
        require(certificate.cases, "it proves no case")
        if certificate.sequence == "values":
            require(certificate.convention == "normal" and not family.has_ranges, "it has no nim-values")
        self._family, self._certificate, self._work = family, certificate, Work()
        self.cap = cap_of(certificate.sequence, len(family.spans))
        self.classes: list[Class] = []  # members too
        covered = cover(family, certificate)
        made = {word: self._classes(word) for word in certificate.words}
        self.stated = list(self.classes)  # those whose words `main` gives
        inside: dict[CaseClaim, list[Class]] = {case: [] for case in certificate.cases}
        for proof, case in covered.classes:
            assert isinstance(proof, ClassWord)
            inside[case] += made[proof]
        alone = {word.first: classes for word, classes in made.items() if not word.step}
        for n, case in covered.members:
            if n not in alone:
                alone[n] = self._classes(self._from_table(n, case))
                self.stated += alone[n] * (certificate.sequence == "values" or case.losing is None)
            inside[case] += alone[n]
        self.cases = list(inside.items())

    def _classes(self, word: ClassWord, peeled: int = 0) -> list[Class]:
        """The word's class. If it is too special at its first n, that is made a member."""
        items, certificate = word.prefix + word.cycle, self._certificate
        check_shape(items, self.cap)
        require(word.first >= self._family.least, "a move is not positive")
        require(word.step or not has_loops(items), "a word for one n has a loop")
        require(least_count(items, 0, loops_need=1) >= 0, "a count is too small")
        _require_short(sum(size(tail(part))[0] for part in (word.prefix, word.cycle)))
        if not word.step:
            word = _member(word.first, *word.symbols(0))
        spent, number = self._work.steps, len(self.classes) + 1
        try:
            found = Class(
                self._family, certificate.convention, certificate.sequence, word, number, self._work
            )
        except NoProbes:
            if not word.step or peeled == _MOST_PEELED:
                raise
            self._work.undo(spent)
            _require_short(sum(word.lengths(0)))
            first = self._classes(_member(word.first, *word.symbols(0)))
            return first + self._classes(word.starting_at(1), peeled + 1)
        self.classes.append(found)
        return [found]

    def _from_table(self, n: int, case: CaseClaim) -> ClassWord:
        """The normal sequence, cut at the lengths that the case claims."""
        at = {self._family.parameter: n}
        preperiod, period = (Formula.parse(text, at)(**at) for text in (case.preperiod, case.period))
        if self._certificate.convention == "misere":
            preperiod -= self._family.smallest(n)
        preperiod, period = max(0, preperiod), max(1, period)
        _require_short(max(preperiod + period, self._family.largest(n)))
        table = plain_symbols(self._family.member(n).moves, self.cap, False, preperiod + period)
        symbols = "".join(ALPHABET[value] for value in table)
        return _member(n, symbols[:preperiod], symbols[preperiod:])


def _member(n: int, prefix: str, cycle: str) -> ClassWord:
    start, rest = ((Power(symbols, ONE),) * bool(symbols) for symbols in (prefix, cycle))
    return ClassWord(first=n, step=0, prefix=start, cycle=rest)


def _require_short(letters: int) -> None:
    if letters > _LONGEST:
        raise NotExportable(
            f"a sequence must be written out for {letters:,} heaps, and the limit is {_LONGEST:,}"
        )
