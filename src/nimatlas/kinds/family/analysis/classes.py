"""Cover all large n of a family with residue classes, each guessed and then checked.

Rounds look at ever larger n, where longer runs and wider domains stand out, and each round takes up
only the residues that are still uncovered. Words come first, since a person can read them. Tilings
reach the families whose words would need loops of thousands of items. A quadratic period mostly has
a word, so tilings for those come last.

All work is counted in the checker's steps, so a family gets the same answer on every machine.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from math import lcm
from typing import NamedTuple

from nimatlas.algebra.verdict import Budget, Rejected, Undecided
from nimatlas.kinds.family.analysis.domain import EVERY_N, Allowed
from nimatlas.kinds.family.analysis.samples import Samples
from nimatlas.kinds.family.claims.certificate import ClassProof
from nimatlas.kinds.family.claims.powers import least_count, walk
from nimatlas.kinds.family.claims.tilings import Tiling
from nimatlas.kinds.family.claims.words import ClassWord
from nimatlas.kinds.family.discover.tilings.guess import guess_tiling
from nimatlas.kinds.family.discover.tilings.walls import NoTiling
from nimatlas.kinds.family.discover.words.guess import WordGuesser
from nimatlas.kinds.family.discover.words.parsing import Grain
from nimatlas.kinds.family.prove.tilings.checker import check_tiling
from nimatlas.kinds.family.prove.words.checker import check_word
from nimatlas.kinds.family.rules import Family
from nimatlas.progress import Progress, silent

STEPS = 2_200_000  # of sampling, guessing and checking, for one family
WORK_A_STEP = 10_000  # units of a guesser's work in one of the checker's steps
HEAPS = 10**11  # that may be sampled; the steps run out first
LARGEST_MODULUS = 5040
MOST_HEAPS_BELOW = 2_500_000_000  # in the prefixes and cycles of all the n below the tilings' classes
_SHORT = 16  # windows
_SINGLY = 24  # up to this n, an allowed n outside the allowed residues needs no class
_LAYOUT_STEPS = 300  # for each junction
_LOWERED_TO = (0.15, 0.3, 0.45, 0.6, 0.75, 1)  # of the n at which a tiling was guessed


class Round(NamedTuple):
    start: int  # the first n sampled
    grain: Grain
    largest_step: int  # of a word
    steps: int  # that the round may take
    failures: int = 6  # after so many more failures than successes, it ends
    pictures: bool = False  # whether it seeks tilings, and words only for short members
    long_cycles: bool = False  # whether those tilings are to have a quadratic period


@dataclass
class Classes:
    """Classes that a checker has accepted. If they leave some large n out, `reason` says why."""

    words: list[ClassWord] = field(default_factory=list)
    reason: str | None = None
    tilings: list[Tiling] = field(default_factory=list)
    fitted_to: int | None = None  # the largest n whose table was sampled
    sought: Allowed = EVERY_N  # only its residues need a class

    @property
    def proofs(self) -> list[ClassProof]:
        return [*self.words, *self.tilings]

    @property
    def modulus(self) -> int:
        return lcm(*(proof.step for proof in self.proofs))

    def covers(self, residue: int) -> bool:
        return any((residue - proof.first) % proof.step == 0 for proof in self.proofs)

    def uncovered(self, start: int, at_least: int = 0) -> Iterator[int]:
        """The n from `start` on that need a class, through one modulus. Classes may be added meanwhile."""
        n = start
        while n < start + max(lcm(self.modulus, self.sought.modulus), at_least * self.sought.modulus):
            if self.sought.recurs(n) and not self.covers(n):
                yield n
            n += 1

    def add(self, proof: ClassProof) -> None:
        """Take a class in, and drop those that lie inside it."""

        def adds_some_n(other: ClassProof) -> bool:
            return bool(other.step % proof.step or (other.first - proof.first) % proof.step)

        self.words = list(filter(adds_some_n, self.words))
        self.tilings = list(filter(adds_some_n, self.tilings))
        if isinstance(proof, Tiling):
            self.tilings.append(proof)
        else:
            self.words.append(proof)


def find_classes(
    family: Family, cap: int, progress: Progress = silent, allowed: Allowed = EVERY_N, steps: int = STEPS
) -> Classes:
    search = _ClassSearch(family, cap, Budget(steps))
    found, extras = search.found, {n % allowed.modulus for n in allowed.extras if n > _SINGLY}
    found.sought = Allowed(None, allowed.modulus, allowed.residues | extras)
    for one in _rounds(search.samples, steps):
        search.run(one, progress)
        found.fitted_to = search.samples.largest
        if next(found.uncovered(one.start), None) is None:
            return found
    missed = next(found.uncovered(family.least))
    where = f"n = {missed % found.modulus} (mod {found.modulus})" if found.proofs else "large n"
    if search.budget.steps <= 0:
        found.reason = f"the budget of {steps:,} steps ran out before a pattern was proved for {where}"
    else:
        found.reason = f"no word with exponents and no tiling was found to fit the tables for {where}"
    return found


def find_tilings(family: Family, cap: int, budget: Budget) -> Classes:
    """Only the rounds that read pictures of a short cycle. A short member may still get a word."""
    search = _ClassSearch(family, cap, budget)
    for one in _rounds(search.samples, budget.steps):
        if one.pictures and not one.long_cycles and next(search.found.uncovered(one.start), None) is not None:
            search.run(one, silent)
    return search.found


def _rounds(samples: Samples, total: int) -> list[Round]:
    """The rounds of the search. They scale with the longest period that a run is likely to have.

    That is the constant moves' period, or twice a constant in a move, and n must dwarf it.
    Words that grow like the cube of n can be sampled only at small n, where runs are short.
    """
    family = samples.family
    offset = max(abs(end[0]) for span in family.spans for end in span)
    scale = max(1, -(-max(2 * offset, samples.background_period()) // 16))

    def words(start: int, period: int, shortest: int, largest_step: int, steps: int) -> Round:
        grain = Grain(scale * period, scale * shortest)
        return Round(family.least + scale * start, grain, scale * largest_step, min(scale * steps, total))

    small = [(24, Grain(1, 1)), (40, Grain(4, 6))] * _looks_cubic(samples, total // 20)
    pictures = () if family.has_ranges else (1200, 2200, 3600)
    return [
        *(Round(family.least + start, grain, 6, total // 5, failures=1) for start, grain in small),
        words(150, 16, 12, 24, total // 8),
        words(500, 32, 16, 60, total // 10),
        *(Round(family.least + start, Grain(48, 24), 60, total, pictures=True) for start in pictures),
        words(500, 32, 16, 60, total),
        words(1300, 48, 24, 84, total // 2),
        *(
            Round(family.least + start // 2, Grain(48, 24), 60, total, 2, True, True)
            for start in pictures[:2]
        ),
    ]


def _looks_cubic(samples: Samples, steps: int) -> bool:
    n, samples.work = samples.family.least + 48, Budget(steps * WORK_A_STEP)
    try:
        lengths = samples.lengths(n)
    except Undecided:
        return True
    return not lengths or sum(lengths) > 4 * samples.window(n) ** 2


class _ClassSearch:
    def __init__(self, family: Family, cap: int, budget: Budget) -> None:
        self.found, self.samples, self.budget = Classes(), Samples(family, cap, HEAPS), budget
        self._checking = Budget()  # for one class
        self._lowering = 0  # the entry of _LOWERED_TO that served last

    def run(self, one: Round, progress: Progress) -> None:
        """Add what classes the round finds before it has failed too often or used up its steps."""
        allowed, failures = min(one.steps, self.budget.steps), 0
        guesser = WordGuesser(self.samples, one.grain)
        # A picture's step is known only once it is read, so one that fails says little of its neighbours.
        for n in self.found.uncovered(one.start, at_least=one.failures * one.pictures):
            if allowed <= 0 or failures >= one.failures:
                return
            progress("residue classes", min(n - one.start, self.found.modulus), self.found.modulus)
            self._checking, self.samples.work = Budget(allowed), Budget(allowed * WORK_A_STEP)
            try:
                wants_word = not one.pictures or (not one.long_cycles and self._is_short(n))
                proof: ClassProof | None = self._word(guesser, n, one.largest_step) if wants_word else None
                if one.pictures and not proof:
                    proof = self._tiling(n, one.long_cycles)
            except (Undecided, NoTiling):
                proof = None
            spent = 2 * allowed - self._checking.steps - self.samples.work.steps // WORK_A_STEP
            allowed, self.budget.steps = allowed - spent, self.budget.steps - spent
            failures = max(failures - 1, 0) if proof else failures + 1
            if proof:
                self.found.add(proof)

    def _is_short(self, n: int) -> bool:
        """Whether a member looks as if its word needs no loops."""
        lengths = self.samples.lengths(n)
        return lengths is not None and sum(lengths) <= _SHORT * self.samples.window(n)

    def _word(self, guesser: WordGuesser, n: int, largest_step: int) -> ClassWord | None:
        modulus = self.found.modulus
        steps = [step for step in range(1, largest_step + 1) if lcm(step, modulus) <= LARGEST_MODULUS]
        steps.sort(key=lambda step: modulus % step != 0)
        for word in guesser.guesses(n, steps):
            lowest = self._lowest(word)
            for t in sorted({min(lowest + rise, 0) for rise in (0, 1, 2, 4, 16, -lowest)}):
                if self._accepts(lowered := word.starting_at(t)):
                    return lowered
        return None

    def _tiling(self, n: int, long_cycle: bool) -> Tiling | None:
        """A checked tiling, begun at a low n: cores collide below some n, much the same for each class."""
        guess = guess_tiling(self.samples, n, long_cycle)
        if lcm(guess.step, self.found.modulus) > LARGEST_MODULUS:
            return None
        room = MOST_HEAPS_BELOW - sum(map(_heaps_below, self.found.tilings))
        tried = set()
        for k in range(self._lowering, len(_LOWERED_TO)):
            t = -int(n * (1 - _LOWERED_TO[k]) / guess.step)
            if t in tried:
                continue
            tried.add(t)
            self._checking.spend(_LAYOUT_STEPS * len(guess.junctions))
            tiling = guess.starting_at(t)
            fits = tiling.lengths(0) == self.samples.lengths(tiling.first) and _heaps_below(tiling) <= room
            if fits and self._accepts(tiling):
                self._lowering = k - 1 if k and len(self.found.tilings) % 4 == 3 else k
                return tiling
        return None

    def _lowest(self, word: ClassWord) -> int:
        """The least t down to which the word has the right lengths."""
        t, items, family = 0, word.prefix + word.cycle, self.samples.family
        work = 3 * sum(1 for _ in walk(items))
        while (n := word.first + word.step * (t - 1)) >= family.least and family.is_in_order(n):
            self.samples.work.spend(work * 1000)
            if least_count(items, t - 1, loops_need=1) < 0 or word.lengths(t - 1) != self.samples.lengths(n):
                break
            t -= 1
        return t

    def _accepts(self, proof: ClassProof) -> bool:
        family, cap = self.samples.family, self.samples.cap
        try:
            if isinstance(proof, Tiling):
                check_tiling(family, cap, proof, self._checking)
            else:
                check_word(family, cap, proof, self._checking)
        except Rejected:
            return False
        return True


def _heaps_below(tiling: Tiling) -> int:
    """About how many heaps the earlier members of its residue class need, if each is solved singly."""
    return sum(tiling.lengths(0)) * tiling.first // (3 * tiling.step)
