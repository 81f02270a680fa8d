"""A symmetric pile game: solve a box from the rules, guess on a corner of it, and attack on the rest."""

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations_with_replacement

import numpy as np

from nimatlas.algebra.formula import Formula
from nimatlas.analysis.judging import Conjecture
from nimatlas.analysis.protocol import MOST_ROWS, Columns, Question, rows_from
from nimatlas.claims.answers import Judgement, PileSolution
from nimatlas.claims.findings import Finding
from nimatlas.claims.pictures import PICTURE_SIDE, PilePicture
from nimatlas.claims.terms import Convention, play_name
from nimatlas.claims.wording import losing_latex
from nimatlas.discover.pile_rules import plausible_laws, simplest_rule
from nimatlas.discover.pile_tests import Positions, Test, Truths
from nimatlas.errors import InputError
from nimatlas.games.piles import PileGame
from nimatlas.solvers import piles as solver

MOST_CELLS = 2**27
SMALLEST_BOX = 9
_USUAL_CELLS = 2**25
_CHECKED_CELLS = 2**21  # on which a user's formula is evaluated
_NO_PROOF = "pile games have no proof procedure"


def largest_pile(piles: int, cells: int) -> int:
    """The largest pile, up to 255, of a box with at most so many cells."""
    return max(largest for largest in range(256) if (largest + 1) ** piles <= cells)


@dataclass(frozen=True)
class Box:
    """The positions with no pile above `largest`: piles in increasing order, by sum and then as words."""

    game: PileGame
    convention: Convention
    largest: int

    @cached_property
    def positions(self) -> Positions:
        rows = np.array(list(combinations_with_replacement(range(self.largest + 1), self.game.piles)))
        ordered: Positions = rows[np.argsort(rows.sum(axis=1), kind="stable")]
        return ordered

    @cached_property
    def lost(self) -> Truths:
        table = solver.losing(self.game, self.largest, self.convention == "misere")
        lost: Truths = table[tuple(self.positions.T)]
        return lost


def solve(game: PileGame, question: Question) -> PileSolution:
    if question.sequence == "values":
        raise InputError(f"For {game}, solve finds the P-positions; table gives nim-values.")
    return solve_box(Box(game, question.convention, largest_pile(game.piles, _USUAL_CELLS)))


def solve_box(box: Box, with_dead_guesses: bool = False) -> PileSolution:
    """The rule is fitted on piles up to half the box's, and at most 15."""
    fitted = min(box.largest // 2, 15)
    seen = box.positions[:, -1] <= fitted
    rule = simplest_rule(box.positions[seen], box.lost[seen])
    findings = [_attacked(box, rule, fitted, "outcome", exact=True) if rule else _no_rule(box, fitted)]
    if with_dead_guesses:
        for law, largest in plausible_laws(box.positions[seen], box.lost[seen]).items():
            finding = _attacked(box, law, largest, f"guess-{len(findings)}", exact=False)
            findings += [finding] if finding.status == "refuted" else []
    return PileSolution(
        kind=box.game.kind,
        game=str(box.game),
        convention=box.convention,
        findings=tuple(findings),
        piles=box.game.piles,
        losing=findings[0].claim["losing"] if findings[0].status == "checked" else None,
    )


def check(game: PileGame, text: str, question: Question) -> Judgement:
    formula, largest = Formula.parse(text, game.letters), largest_pile(game.piles, _CHECKED_CELLS)
    conjecture = Conjecture(
        game, question.convention, _opening(game, question.convention), _position(game), formula
    )
    lost = solver.losing(game, largest, question.misere)
    piles = np.indices(lost.shape).reshape(game.piles, -1)
    sums = piles.sum(axis=0)
    for total in range(game.piles * largest + 1):
        level = piles[:, sums == total]
        wrong = formula.holds(**dict(zip(game.letters, level, strict=True))) != lost[tuple(level)]
        if wrong.any():
            point = dict(zip(game.letters, level[:, wrong.argmax()].tolist(), strict=True))
            return conjecture.refuted(point, _caveat(total, largest))
    return conjecture.checked(f"piles up to {largest}", _NO_PROOF)


def table(game: PileGame, first: int | None, last: int, question: Question) -> Columns:
    """One row for each position whose piles all lie from `first` to `last`."""
    sizes = rows_from(first or 0, last, 0)
    if (last + 1) ** game.piles > MOST_ROWS or (last + 1) ** (game.piles + 1) > 1000 * MOST_ROWS:
        raise InputError(f"A box of {game.piles} piles up to {last} is too large for a table: lower its end.")
    piles = np.indices((len(sizes),) * game.piles).reshape(game.piles, -1) + sizes.start
    columns: Columns = dict(zip(game.letters, piles, strict=True))
    columns["outcome"] = np.where(solver.losing(game, last, question.misere)[tuple(piles)], "P", "N")
    return columns if question.misere else {**columns, "value": solver.nim_values(game, last)[tuple(piles)]}


def picture(game: PileGame, question: Question) -> PilePicture:
    if game.piles not in (2, 3):
        raise InputError(f"A picture shows 2 or 3 piles, not {game.piles}.")
    box = Box(game, question.convention, PICTURE_SIDE - 1)
    return PilePicture(_opening(game, question.convention), box.positions[box.lost].tolist())


def _attacked(box: Box, test: Test, fitted: int, topic: str, exact: bool) -> Finding:
    """A rule (`exact`) claims the P-positions exactly. A law claims only that they all meet it."""
    game, held = box.game, test.holds(box.positions)
    wrong = held != box.lost if exact else box.lost & ~held
    formula, words = test.formula(game.letters), test.words(game.letters)
    if exact:
        claim = f"a position is P exactly when {words}." + (f"\n  As a formula: {formula}" if formula else "")
    else:
        claim = f"in a P-position (B-position), {words}."
    latex = losing_latex(formula, _position(game)) if formula else ""
    point, evidence = None, f"No counterexample, and no proof: {_NO_PROOF}."
    if wrong.any():
        piles = box.positions[wrong.argmax()].tolist()
        point = dict(zip(game.letters, piles, strict=True))
        evidence = (
            f"It fails first at {' '.join(map(str, piles))}. {_caveat(sum(piles), box.largest) or ''}".strip()
        )
    return Finding(
        game=str(game),
        convention=box.convention,
        topic=f"{game.piles}-piles/{topic}",
        status="refuted" if point else "checked",
        statement=f"{_opening(game, box.convention)}: {claim}",
        latex=latex if exact else latex.replace(r"\iff", r"\implies"),
        claim={"piles": game.piles, "losing" if exact else "necessary": formula},
        evidence=evidence,
        fitted=f"piles up to {fitted}",
        tested=f"piles up to {box.largest}",
        counterexample=point,
    )


def _no_rule(box: Box, fitted: int) -> Finding:
    return Finding(
        game=str(box.game),
        convention=box.convention,
        topic=f"{box.game.piles}-piles/outcome",
        status="open",
        statement=f"{_opening(box.game, box.convention)}: no rule for the P-positions was found.",
        latex="",
        claim={"piles": box.game.piles, "losing": None},
        evidence="No linear relation or digit sum fits, even with an exception for small piles.",
        fitted=f"piles up to {fitted}",
    )


def _caveat(total: int, largest: int) -> str | None:
    """The box holds every position with a smaller sum only while the sum is at most its side."""
    return None if total <= largest else f"That is the least counterexample with piles up to {largest}."


def _opening(game: PileGame, convention: Convention) -> str:
    piles = "1 pile" if game.piles == 1 else f"{game.piles} piles"
    return f"{str(game).capitalize()} on {piles} under {play_name(convention)}"


def _position(game: PileGame) -> str:
    return f"({', '.join(game.letters)})"
