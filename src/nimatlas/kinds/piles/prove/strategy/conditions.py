"""The rules of a pile game as conditions on its letters.

>>> from nimatlas.algebra.formulas.parser import tree_of
>>> from nimatlas.kinds.piles.rules.text import read_rules
>>> move = is_move(read_rules("a -> a-k if k <= m; for m"), [tree_of("a // 2")])
>>> [Formula.of(move)(a=a, m=2) for a in range(6)]
[0, 1, 1, 1, 1, 0]
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, reduce

import islpy as isl

from nimatlas.algebra.formulas.formula import Formula
from nimatlas.algebra.formulas.tree import (
    Condition,
    Constant,
    Junction,
    Number,
    Operation,
    Truth,
    Variable,
    substitute,
)
from nimatlas.algebra.polyhedra import conjunctions, row_of
from nimatlas.kinds.piles.prove.division.coordinates import compared, every
from nimatlas.kinds.piles.prove.division.games import every_rule
from nimatlas.kinds.piles.rules.game import FROM_ZERO, PileGame, Rule
from nimatlas.kinds.piles.rules.linearity import is_linear
from nimatlas.kinds.piles.rules.moves import Moves, moves_of
from nimatlas.kinds.piles.rules.ranges import parameter_range


def is_legal(game: PileGame) -> Condition:
    parts = (parameter_range(game) if game.parameters else None, game.where)
    return every(part.condition for part in parts if part)


def is_joint(game: PileGame) -> bool:
    """Whether the rules are linear in the piles and the parameters together, as isl needs."""
    return all(is_linear(formula.tree, "") for formula in game.formulas)


@lru_cache(maxsize=64)
def joint_moves(game: PileGame) -> Moves:
    """On the piles and then the parameters, which are piles that no move changes."""
    if not game.parameters:
        return moves_of(game)
    kept = tuple(Formula.of(Variable(letter)) for letter in game.parameters)
    rules = tuple(replace(rule, results=rule.results + kept) for rule in every_rule(game))
    return moves_of(PileGame(game.variables + game.parameters, rules, None, Formula.of(is_legal(game))))


def is_move(game: PileGame, to: Sequence[Number]) -> Condition:
    """That a rule leads from the position to the piles `to`, and that those are legal."""
    before = [Variable(letter) for letter in game.variables + game.parameters]
    if not is_joint(game):
        return Junction("or", tuple(_with_picks(game, rule, to) for rule in every_rule(game)))
    after, moves = [*to, *before[game.piles :]], joint_moves(game).loose
    for place, (old, new) in enumerate(zip(before, after, strict=True)):
        if old == new:
            moves = moves.equate(isl.dim_type.in_, place, isl.dim_type.out, place)
    allowed = condition_of(moves.coalesce().wrap().flatten(), [*before, *after])
    return every([allowed, moved(game, game.where.condition, to)]) if game.where else allowed


def _with_picks(game: PileGame, rule: Rule, to: Sequence[Number]) -> Condition:
    """For rules that multiply by a parameter. Picks are guessed, so it may miss a move, and adds none."""
    picks: dict[str, Number] = dict.fromkeys(rule.picks, Constant(1))
    for result, pile in zip(rule.results, to, strict=True):
        match result.number:
            case Variable(name) if name in picks:
                picks[name] = pile
            case Operation("-", (old, Variable(name))) if name in picks:
                picks[name] = Operation("-", (old, pile))
            case Operation("-", (old, Operation("*", (Variable(name), times) | (times, Variable(name))))):
                name, times = (name, times) if name in picks else (getattr(times, "name", ""), Variable(name))
                picks |= (
                    {name: Operation("//", (Operation("-", (old, pile)), times))} if name in picks else {}
                )
    picks = {name: number for name, number in picks.items() if number.variables.isdisjoint(rule.picks)}
    picks = dict.fromkeys(rule.picks, Constant(1)) | picks
    tests = [compared(Variable(pick), ">=", Constant(0)) for pick in rule.picks] + [allows(game, rule)]
    reached = (compared(substitute(x.number, picks), "==", y) for x, y in zip(rule.results, to, strict=True))
    return every([substitute(every(tests), picks), *reached])


def allows(game: PileGame, rule: Rule) -> Condition:
    """That the picks make a legal move by this rule."""
    to = [result.number for result in rule.results]
    tests = [compared(Variable(pick), ">=", Constant(1)) for pick in rule.picks if pick not in FROM_ZERO]
    tests += [rule.condition.condition] if rule.condition else []
    tests += [compared(pile, ">=", Constant(0)) for pile in to if pile.parts]
    return every([*tests, moved(game, game.where.condition, to)] if game.where else tests)


def can_move(game: PileGame) -> Condition:
    """For rules that are `is_joint`."""
    letters = [Variable(letter) for letter in game.variables + game.parameters]
    return condition_of(joint_moves(game).relation.domain().coalesce(), letters)


def moved(game: PileGame, condition: Condition, to: Sequence[Number]) -> Condition:
    """That the condition holds at the piles `to`."""
    return substitute(condition, dict(zip(game.variables, to, strict=True)))


def condition_of(points: isl.Set, terms: Sequence[Number]) -> Condition:
    """That the terms are the coordinates of one of the points."""
    options = [
        every(
            compared(number_of(form, terms), "==" if is_zero else ">=", Constant(0))
            for form, is_zero in tests
        )
        for tests in conjunctions(points)
    ]
    return Junction("or", tuple(options)) if options[1:] else options[0] if options else Truth(False)


def number_of(form: isl.Aff, terms: Sequence[Number]) -> Number:
    """The form, rounded down, at these coordinates."""
    (constant, *row), denominator = row_of(form)
    parts = [
        (times, terms[k] if k < len(terms) else number_of(form.get_div(k - len(terms)), terms))
        for k, times in enumerate(row)
        if times
    ]

    def added(total: Number, part: tuple[int, Number]) -> Number:
        times, term = part
        multiple = term if abs(times) == 1 else Operation("*", (Constant(abs(times)), term))
        return Operation("+" if times > 0 else "-", (total, multiple))

    first: Number = substitute(Variable("n"), {"n": constant})
    total = reduce(added, parts, first)
    return Operation("//", (total, Constant(denominator))) if denominator > 1 else total
