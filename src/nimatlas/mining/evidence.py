"""What an attack shows of one statement: its support, a counterexample or a near miss, and a picture.

A *near miss* of an inequality is the case that comes closest to the bound. For any other conclusion it is
a case that breaks it, and that misses just one premise, by the least margin.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nimatlas.claims.pictures import ScatterPicture
from nimatlas.mining.cases import Cases, Sides, Truths, Witness
from nimatlas.mining.grammar import Condition, Statement

_PLOTTED = 1200  # cases of each colour
INEQUALITIES = {"<": 1, "<=": 1, ">": -1, ">=": -1}


class NearMiss(NamedTuple):
    distance: tuple[Any, ...]
    case: Witness
    missed: Condition | None  # the premise, where the conclusion fails


class Trial(NamedTuple):
    """A statement on some cases."""

    met: Truths  # the cases that meet the hypothesis, and of which the conclusion can be asked
    fails: Truths  # the cases that break the conclusion, whether they meet the hypothesis or not
    asked: Truths
    missed: NDArray[np.bool_]  # for each premise, the cases that do not meet it

    @classmethod
    def of(cls, statement: Statement, cases: Cases) -> "Trial":
        *premises, (asked, holds) = cases.tested([*statement.premises, statement.conclusion])
        missed = np.array([~premise.holds for premise in premises], bool).reshape(len(premises), len(cases))
        return cls(asked & ~missed.any(axis=0), asked & ~holds, asked, missed)


def tightness(sides: Sides | None) -> NDArray[np.float64] | None:
    """For an inequality, how near each case is to the bound: 0 is on it, and -1 is far within."""
    if not sides or sides.sign not in INEQUALITIES:
        return None
    gap, scale = sides.left - sides.right, np.maximum(np.maximum(abs(sides.left), abs(sides.right)), 1)
    return np.asarray(INEQUALITIES[sides.sign] * gap / scale, float)


@dataclass
class Evidence:
    """Each count is of cases that meet the hypothesis."""

    statement: Statement
    fitted: int = 0
    stored: int = 0  # in the table, beyond those fitted
    far: int = 0  # beyond the table
    largest_fitted: int = 1
    largest: int = 0
    counterexample: Witness | None = None
    first_found: Witness | None = None  # beyond the table, before it was shrunk
    near_miss: NearMiss | None = None
    _axes: tuple[str, str, bool] = ("", "", False)
    _dots: list[NDArray[np.float64]] = field(default_factory=list)  # rows of x, y and a colour

    @property
    def support(self) -> int:
        return self.stored + self.far

    def note(self, witness: Witness) -> None:
        self.counterexample = min(witness, self.counterexample or witness, key=lambda case: case.order)

    def attack(self, parts: Iterable[Cases]) -> None:
        """Try cases beyond the table, until some break the statement."""
        for cases in parts:
            trial = self.look(cases)
            self.far += int(trial.met.sum())
            for row in np.flatnonzero(trial.met & trial.fails).tolist():
                self.note(cases.witness(row, self.statement))
            if self.counterexample:
                self.first_found = self.counterexample
                return

    def look(self, cases: Cases) -> Trial:
        """Seek the near miss among these cases, and keep some for the picture."""
        trial = Trial.of(self.statement, cases)
        self.largest = max(self.largest, int(cases.sizes[trial.met].max(initial=0)))
        if trial.asked.any():
            sides = cases.sides(self.statement.conclusion, trial.asked)
            misses = filter(None, [self.near_miss, *self._misses(cases, trial, sides)])
            self.near_miss = min(misses, key=lambda miss: miss.distance, default=None)
            self._plot(cases, trial, sides)
        return trial

    def _misses(self, cases: Cases, trial: Trial, sides: Sides | None) -> Iterable[NearMiss]:
        rows = np.flatnonzero(trial.asked)
        if (tight := tightness(sides)) is not None and sides and sides.right.any() and trial.met.any():
            best = int(np.where(trial.met[rows], tight, -np.inf).argmax())
            yield NearMiss((0, -tight[best]), cases.witness(int(rows[best]), self.statement), None)
        for premise, missed in zip(self.statement.premises, trial.missed, strict=True):
            near = missed & trial.fails & (trial.missed.sum(axis=0) == 1) & cases.tested([premise])[0].asked
            if near.any():
                by = cases.sides(premise, near)
                margins = abs(by.left - by.right) if by else np.ones(near.sum())
                best = np.lexsort((cases.sizes[near], margins))[0]
                case = cases.witness(int(np.flatnonzero(near)[best]), self.statement)
                yield NearMiss((1, margins[best], case.order), case, premise)

    def _plot(self, cases: Cases, trial: Trial, sides: Sides | None) -> None:
        sizes, fails, met = (column[trial.asked] for column in (cases.sizes, trial.fails, trial.met))
        x, y, self._axes = sizes, fails, ("", "1 where the conclusion fails", False)
        if sides and all(abs(side).max() < 2**53 for side in (sides.left, sides.right)):
            both_vary = not sides.names[1].lstrip("-").isdigit()
            x, y = sides.right if both_vary else sizes, sides.left
            self._axes = (sides.names[1] if both_vary else "", sides.names[0], both_vary)
        self._dots.append(np.array([x, y, np.where(met, 3 * fails, 1 + fails)], float).T)

    def picture(self, size: str, words: Mapping[str, str]) -> ScatterPicture | None:
        """The two sides of the conclusion, or the one that varies against the `size` of a case."""
        if not self._dots:
            return None
        dots = np.concatenate(self._dots).astype(np.int64)
        colours = []
        for colour in range(4):
            points = np.unique(dots[dots[:, 2] == colour, :2], axis=0)
            colours.append(np.random.default_rng(0).permutation(points)[:_PLOTTED].tolist())
        across, up, diagonal = self._axes
        return ScatterPicture(words.get(across, across) or size, words.get(up, up), diagonal, *colours)
