"""Cover all large n of a family with residue classes, each guessed and then checked.

Rounds look at ever larger n, where longer runs and wider loops stand out, and each round takes up
only the residues that are still uncovered.
"""

from dataclasses import dataclass, field
from math import lcm
from typing import NamedTuple

from nimatlas.algebra.words import least_count
from nimatlas.analysis.family_samples import Samples
from nimatlas.claims.family_words import ClassWord
from nimatlas.discover.class_words import WordGuesser
from nimatlas.discover.parsing import Grain
from nimatlas.discover.samples import OutOfBudget
from nimatlas.games.subtraction import Family
from nimatlas.progress import Progress, silent
from nimatlas.prove.verdict import Budget, Rejected, Undecided
from nimatlas.prove.words import check_word

HEAPS = 4_000_000_000  # that the guessers may sample, for one family
STEPS = 2_000_000  # that the checker may take, for one family
LARGEST_MODULUS = 5040


class Round(NamedTuple):
    start: int  # the first n sampled
    grain: Grain
    largest_step: int


@dataclass
class Classes:
    """Classes that the checker has accepted. If they leave some large n out, `reason` says why."""

    words: list[ClassWord] = field(default_factory=list)
    reason: str | None = None

    @property
    def modulus(self) -> int:
        return lcm(*(word.step for word in self.words))

    def covers(self, residue: int) -> bool:
        return any((residue - word.first) % word.step == 0 for word in self.words)


def find_classes(family: Family, cap: int, progress: Progress = silent) -> Classes:
    found, samples, budget = Classes(), Samples(family, cap, HEAPS), Budget(STEPS)
    try:
        for start, grain, largest_step in _rounds(samples):
            guesser, n = WordGuesser(samples, grain), start
            while n < start + found.modulus:
                progress("residue classes", n - start, found.modulus)
                steps = [
                    step for step in range(1, largest_step + 1) if lcm(step, found.modulus) <= LARGEST_MODULUS
                ]
                steps.sort(key=lambda step: found.modulus % step != 0)
                if not found.covers(n):
                    checked = (_lowest_checked(word, samples, budget) for word in guesser.guesses(n, steps))
                    if not (word := next(filter(None, checked), None)):
                        break
                    found.words.append(word)
                n += 1
            else:
                return found
        found.reason = f"no word with exponents fits the tables near n = {n}"
    except OutOfBudget:
        found.reason = f"no word with exponents was found in {HEAPS:,} sampled heaps"
    except Undecided as error:
        found.reason = str(error)
    return found


def _rounds(samples: Samples) -> list[Round]:
    """Runs can have periods of twice a constant in the moves, and n must dwarf them.

    Words that grow like the cube of n can be sampled only at small n, where runs are short.
    """
    family = samples.family
    scale = max(1, -(-max(abs(end.offset) for span in family.spans for end in span) // 8))
    plain = [(150, 16, 12, 24), (500, 32, 16, 60), (1300, 48, 24, 84)]
    lengths = samples.lengths(family.least + 48)
    is_long = not lengths or sum(lengths) > 4 * samples.window(family.least + 48) ** 2
    small = [Round(family.least + 24, Grain(1, 1), 6), Round(family.least + 40, Grain(4, 6), 6)]
    return small * is_long + [
        Round(family.least + scale * start, Grain(scale * period, scale * shortest), scale * step)
        for start, period, shortest, step in plain
    ]


def _lowest_checked(word: ClassWord, samples: Samples, budget: Budget) -> ClassWord | None:
    """The word, begun at about the lowest n from which the checker accepts it."""

    def fits(t: int) -> bool:
        n = word.first + word.step * t
        return (
            n >= samples.family.least
            and least_count(word.prefix + word.cycle, t, loops_need=1) >= 0
            and word.lengths(t) == samples.lengths(n)
        )

    lowest = 0
    while fits(lowest - 1):
        lowest -= 1
    for t in sorted({min(lowest + rise, 0) for rise in (0, 1, 2, 4, 16, -lowest)}):
        lowered = word.starting_at(t)
        try:
            check_word(samples.family, samples.cap, lowered, budget)
        except Rejected:
            continue
        return lowered
    return None
