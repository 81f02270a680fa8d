"""A pile game: its P-positions for all positions, its table and its picture.

Each other sort of rules or of question has its own analysis, which is imported when it is asked for.
"""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from nimatlas.algebra.formulas.formula import Formula
from nimatlas.algebra.formulas.reading import read_condition
from nimatlas.algebra.printing.grids import Grid
from nimatlas.algebra.verdict import NotProved
from nimatlas.analysis.protocol import Variables
from nimatlas.analysis.trials import Trials
from nimatlas.claims.answers import Judgement
from nimatlas.claims.findings import Finding
from nimatlas.claims.pictures import GRID_SIDE, Picture, PilePicture, needed_automaton, picture_side
from nimatlas.claims.questions import Question
from nimatlas.errors import InputError, TooLarge
from nimatlas.kinds.piles.analysis.findings import (
    box_text,
    guessed_rule,
    invariant_findings,
    unsolved_finding,
)
from nimatlas.kinds.piles.analysis.search import RuleSearch, region_of, require_few_piles, settled
from nimatlas.kinds.piles.analysis.simplest import simplest
from nimatlas.kinds.piles.analysis.table import table as table
from nimatlas.kinds.piles.discover.forms.beatty import curve_rules
from nimatlas.kinds.piles.discover.formulas import formulas
from nimatlas.kinds.piles.discover.table import mistakes, wanted_side
from nimatlas.kinds.piles.rules.game import PileGame
from nimatlas.kinds.piles.rules.ranges import parameter_range
from nimatlas.kinds.piles.solvers.splits import tables_of
from nimatlas.kinds.piles.solvers.tables import Tables
from nimatlas.kinds.piles.statement import wording

__all__ = ["check", "findings", "picture", "require_solvable", "solve", "table", "trials"]

_ATTACKED_SIDE = 2048  # of the box on which a formula for two piles is attacked, if the search went so far
_PICTURE_CELLS = 2**18  # searched for an automaton to draw


def solve(game: PileGame, question: Question) -> wording.PileSolution:
    if game.parameters:
        from nimatlas.kinds.piles.analysis.parameters.solve import solve as solve_family
        from nimatlas.kinds.piles.analysis.parameters.tables import Members

        return solve_family(Members(game, question), check)
    if game.splits and (game.linear or question.misere):
        from nimatlas.kinds.piles.analysis.splitting import questions as splitting

        return splitting.solve(game, question)
    if not game.linear:
        from nimatlas.kinds.piles.analysis.explored import questions as explored

        return explored.solve(game, question)
    if question.sequence == "values":
        from nimatlas.kinds.piles.analysis.values.solve import solve as solve_values

        return solve_values(game, question)
    search = settled(game, question)
    found = findings(search)
    claim = found[0].claim
    return wording.PileSolution(
        findings=tuple(found),
        piles=game.piles,
        rules=game.text,
        given=claim["given"],
        losing=claim["losing"],
        words=claim.get("words"),
        automaton=claim.get("automaton"),
        pairs=claim.get("pairs"),
        laws=tuple(finding.claim["words"] for finding in found[1:]),
        fitted_to=search.fitted - 1 if found[0].fitted else None,
        searched_to=claim.get("searched_to"),
    )


def check(game: PileGame, text: str, question: Question) -> Judgement:
    if game.parameters:
        from nimatlas.kinds.piles.analysis.parameters.check import check as check_family
        from nimatlas.kinds.piles.analysis.parameters.tables import Members

        return check_family(Members(game, question), text, check)
    if game.splits and (game.linear or question.misere):
        from nimatlas.kinds.piles.analysis.splitting import questions as splitting

        return splitting.check(game, text, question)
    if not game.linear:
        from nimatlas.kinds.piles.analysis.explored import check as attacked

        return attacked.check(game, text, question)
    from nimatlas.kinds.piles.analysis.check import check as check_outcomes
    from nimatlas.kinds.piles.analysis.values.check import check as check_values

    return (check_values if question.sequence == "values" else check_outcomes)(game, text, question)


def trials(game: PileGame, question: Question) -> Trials:
    from nimatlas.kinds.piles.analysis.explored import check as attacked
    from nimatlas.kinds.piles.analysis.parameters import views as family

    return (family.trials if game.parameters else attacked.trials)(game, question)


def require_solvable(game: PileGame, largest: int, conditions: list[str]) -> None:
    """Refuse at once what `solve` or a box up to `largest` would refuse later."""
    if game.parameters:
        from nimatlas.kinds.piles.analysis.parameters.tables import Members

        for condition in (None, *conditions):
            Members(game, Question(given=condition)).first(1)
        return
    if game.splits:
        tables_of(game).require_within_reach(largest + 1)
        return
    require_few_piles(game)
    Tables.of(game).hull(largest + 1)
    for text in conditions:
        region_of(game, Formula.parse(text, game.variables))


def invariant_side(game: PileGame) -> int:
    """Of the cube in which invariants are sought, if the search for a rule has gone so far."""
    return 2 * wanted_side(game.piles)


def findings(search: RuleSearch) -> list[Finding]:
    """The proved rule; failing that a checked guess; failing that some P-positions and their invariants."""
    game, given = search.game, search.question.condition(search.game.variables)
    subject = wording.subject(game, search.question.convention, given.text if given else None)
    basis, reason = search.basis, search.reason
    if basis:
        try:
            fitted = box_text(search.fitted)
            tested = box_text(len(search.is_p)) if len(search.is_p) > search.fitted else None
            [proved] = wording.findings(simplest(search, basis, given))
            return [replace(proved, fitted=fitted, tested=tested)]
        except NotProved as fault:  # the condition given is beyond the prover
            reason = str(fault)
            search.grow(wanted_side(game.piles))
            if pairs := basis.certificate.pairs:
                search.unproved = {pairs: search.fitted}
                search.grow(2 * search.fitted)
    corner = search.table(invariant_side(game), given)
    if not corner.asked.any():
        raise InputError(
            f"No legal position with {box_text(corner.side)} is asked about: loosen the condition."
        )
    far = search.table(_ATTACKED_SIDE, given) if game.piles == 2 else corner
    guesses = {guess: side for guess, side in search.unproved.items() if side < len(search.is_p)}
    inner, words = corner.corner(3 * corner.side // 4), dict[str, str]()
    if (
        (given or search.unproved)
        and not guesses
        and inner.asked.any()
        and (text := next(formulas(inner), None))
    ):
        guesses[Formula.parse(text, game.variables)] = inner.side
    if game.piles == 2 and all(isinstance(guess, Formula) for guess in guesses):
        for text, said in curve_rules(near := far.corner(far.side // 2)):
            words.setdefault(text, said)
            guesses.setdefault(Formula.parse(text, game.variables), near.side)
    for guess, side in guesses.items():
        # The search has attacked an automaton on each of its boxes, and a formula on none.
        box = far if isinstance(guess, Formula) else search.table(len(search.is_p), given)
        if isinstance(guess, Formula) and mistakes(guess.text, box).any():
            reason = "a formula fitted a smaller table, and fails on this one"
        elif beyond := int(box.asked.sum() - box.corner(side).asked.sum()):
            rule = guessed_rule(subject, guess, words)
            evidence = f"No counterexample, and no proof: {reason}."
            return [rule.checked(evidence, box_text(box.side), beyond, box_text(side))]
        else:
            reason = "a guess fits the table, but no position beyond it could be tried"
    return [unsolved_finding(subject, corner, len(search.is_p), reason), *invariant_findings(subject, corner)]


def variables(game: PileGame, given: str | None) -> Variables:
    if game.parameters:
        from nimatlas.kinds.piles.analysis.parameters.tables import Members

        Members(game, Question(given=given)).first(1)
        domain = " and ".join(f"({test.text})" for test in (parameter_range(game), game.where) if test)
        return Variables(game.parameters + game.variables, "", domain)
    require_few_piles(game)
    condition = None if given is None else read_condition(given, game.variables)
    if condition and not game.splits:
        region_of(game, condition)
    return Variables(game.variables, "", game.where.text if game.where else None)


def picture(game: PileGame, question: Question) -> Picture:
    """With the automaton too, if that is the only statement of the rule."""
    if game.parameters:
        from nimatlas.kinds.piles.analysis.parameters import views as family

        return family.picture(game, question)
    if game.splits:
        from nimatlas.kinds.piles.analysis.splitting import questions as splitting

        return splitting.picture(game, question)
    side = picture_side(game.piles)
    if game.linear:
        automaton = needed_automaton(findings(settled(game, question, _PICTURE_CELLS))[0].claim)
        p_positions = np.argwhere(Tables.of(game).losing(side, question.misere)).tolist()
    else:
        from nimatlas.kinds.piles.analysis.explored import questions as explored

        side, p_positions, automaton = explored.drawn(game, question, side)
    title = wording.subject(game, question.convention).opening
    return PilePicture(title, game.variables, side, p_positions, automaton, _grid(game, question))


def _grid(game: PileGame, question: Question) -> Grid | None:
    """The corner of two piles, if it holds a legal position."""
    with suppress(TooLarge):
        columns = table(game, 0, GRID_SIDE - 1, question) if game.piles == 2 else {}
        if rows := list(zip(*(column.tolist() for column in columns.values()), strict=True)):
            return Grid.of(list(columns), rows)
    return None
