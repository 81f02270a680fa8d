"""The proof to read of a theorem for all values of a pile game's parameters. They keep their letters."""

from typing import Any

from nimatlas.algebra.formulas.formula import Formula
from nimatlas.algebra.formulas.tree import Constant, Number, Variable, substitute
from nimatlas.algebra.verdict import Budget
from nimatlas.claims.arguments import Argument, Section
from nimatlas.claims.prose import say
from nimatlas.kinds.piles.argument.parts.mexes import value_argument
from nimatlas.kinds.piles.argument.parts.outcomes import (
    CLAIM,
    STRATEGY,
    Frame,
    asked_about,
    board_of,
    example,
    finished,
    first_position,
    lemma,
    outcome_argument,
)
from nimatlas.kinds.piles.argument.parts.setting import STEPS, Setting, ending, para, shown, unused
from nimatlas.kinds.piles.argument.parts.strategies import places_of, strategy_blocks, strategy_for
from nimatlas.kinds.piles.argument.shapes.bouton import normal_play
from nimatlas.kinds.piles.argument.solutions import condition
from nimatlas.kinds.piles.argument.tables.tidying import junction
from nimatlas.kinds.piles.claims.parameters import ParameterCertificate
from nimatlas.kinds.piles.prove.division.coordinates import compared, every
from nimatlas.kinds.piles.prove.parameters import heaps_of
from nimatlas.kinds.piles.prove.strategy.checker import Task
from nimatlas.kinds.piles.prove.strategy.conditions import is_joint, is_legal
from nimatlas.kinds.piles.prove.strategy.logic import Logic
from nimatlas.kinds.piles.rules.game import PileGame


def write(game: PileGame, certificate: ParameterCertificate, topic: str) -> Argument:
    claim, letters = certificate, game.variables + game.parameters
    solution, stated = (Formula.parse(text, letters) for text in (claim.solution, claim.stated))
    members = junction("or", (condition(game, case.when) for case in claim.cases))
    of_values, misere = claim.sequence == "values", claim.convention == "misere"
    ends = ending(game, claim.ranking, claim.by_heaps)
    frame = Frame(
        misere, ends, members, condition(game, claim.given), stated.number if of_values else stated.condition
    )
    logic = Logic(game, cases=claim.cases, budget=Budget(STEPS))
    if of_values and claim.by_heaps and game.piles > 1:
        return _summed(game, claim, solution.number, frame, logic)
    if of_values:
        return value_argument(game, logic, every([is_legal(game), members]), solution.number, frame)
    excused = misere and is_joint(game)  # otherwise it is not known which positions have no move
    return outcome_argument(Task.of_outcomes(game, logic, solution.condition, excused, members), frame)


def _summed(
    game: PileGame, claim: ParameterCertificate, value: Number, frame: Frame, logic: Logic
) -> Argument:
    """The nim-values of each pile that is unlike the earlier ones, and then Bouton's argument."""
    heaps, terms = heaps_of(game) or [], list[Number]()
    rest: Any = value
    for _ in heaps[1:]:
        rest, terms = rest.parts[0], [rest.parts[1], *terms]
    parts, missing, seen = list[Section](), list[str](), set[object]()
    for heap, term, form in zip(heaps, [rest, *terms], claim.ranking, strict=True):
        alike = {heap.variables: Variable("#")}
        rules = {
            (rule.results[0].at(alike), rule.condition and rule.condition.at(alike)) for rule in heap.rules
        }
        if (key := (frozenset(rules), substitute(term, alike))) not in seen:
            seen.add(key)
            own = Logic(heap, cases=claim.cases, budget=logic.budget)
            region = every([is_legal(heap), frame.within])
            one = value_argument(heap, own, region, term, Frame(False, ending(heap, [form]), frame.within))
            parts.append(Section(heading=say("The pile ${}$ alone", heap.variables), sections=lemma(one)))
            missing += [one.missing[:-1]] if one.missing else []
    setting = Setting(
        task := Task.of_outcomes(game, logic, compared(value, "==", Constant(0)), False, frame.within)
    )
    said = para(
        "Each move changes one pile, and reads no other. We find the nim-value $G$ of a pile alone{}, and "
        "then show that a position's nim-value is the nim-sum of its piles', {}.",
        " (the other piles have the same rules)" * (len(parts) < len(heaps)),
        shown(value),
    )
    how, *others = normal_play(False, *unused(game, "xst"))
    strategy, start = strategy_for(setting), first_position(task, frame)
    if strategy:
        table = strategy_blocks(setting, strategy, say("If the nim-sum is not 0"), places_of(strategy))
        how = Section(heading=STRATEGY, blocks=tuple(table))
    sections = [Section(heading=CLAIM, blocks=(*setting.moves(), said)), *parts, how, *others, frame.ending]
    sections += asked_about(frame, value, "the nim-value", missing)
    sections += example(task, strategy, start, False) if strategy else []
    rows, board = strategy.rows if strategy else None, board_of(task, start, task.target, value)
    return finished(sections, [*missing, *setting.missing], rows, board)
