"""The symmetry of rules that are not linear, as far as their spelling shows it.

A rule's *image* is the same rule for the piles in another order.

>>> from nimatlas.kinds.piles.rules.text import read_rules
>>> game = read_rules("a,b -> a,b-k*a; symmetric; where min(a, b) >= 1")
>>> [image.text("ab") for image, _ in images(game)], is_symmetric(game)
(['a,b -> a,b-k*a', 'a,b -> a-k*b,b'], True)
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from nimatlas.algebra.formulas.formula import Formula
from nimatlas.algebra.formulas.printer import printed
from nimatlas.algebra.formulas.tree import Comparison, Junction, Node, Operation, Variable
from nimatlas.errors import InputError
from nimatlas.kinds.piles.rules.game import PileGame, Rule
from nimatlas.kinds.piles.rules.moves import MOST_MAPS, generators
from nimatlas.kinds.piles.rules.queries import queries_of

_COMMUTING = ("+", "*", "^", "&", "|", "min", "max", "gcd", "and", "or", "==", "!=")


@lru_cache(maxsize=64)
def images(game: PileGame) -> list[tuple[Rule, Rule]]:
    """Each rule that the game's symmetry gives, with the one that was typed."""
    found, seen = [], set[object]()
    for typed in game.rules:
        waiting = [typed]
        for rule in waiting:
            if (shape := rule_shape(rule)) not in seen:
                seen.add(shape)
                found.append((rule, typed))
                waiting += [image_of(rule, game.variables, o) for o in generators(game.piles, game.symmetry)]
            if len(found) > MOST_MAPS:
                raise InputError(f"With their symmetry, the rules pass the limit of {MOST_MAPS} moves.")
    return found


def is_symmetric(game: PileGame) -> bool:
    """Whether the order of the piles is known to make no difference."""
    if game.piles == 1:
        return True
    if game.linear:
        return queries_of(game).symmetric
    return all(is_kept_by(game, order) for order in generators(game.piles, "symmetric"))


def is_kept_by(game: PileGame, order: Sequence[int]) -> bool:
    """Whether the rules read the same once pile k is put in place `order[k]`."""
    if not game.rules:
        return list(order) == sorted(order)
    rules = [rule for rule, _ in images(game)]
    turned = (image_of(rule, game.variables, order) for rule in rules)
    return set(map(rule_shape, rules)) == set(map(rule_shape, turned)) and (
        not game.where or _shape(game.where.tree) == _shape(_renamed(game.where, game.variables, order).tree)
    )


def _renamed(formula: Formula, piles: str, order: Sequence[int]) -> Formula:
    return formula.at({pile: Variable(piles[place]) for pile, place in zip(piles, order, strict=True)})


def image_of(rule: Rule, piles: str, order: Sequence[int]) -> Rule:
    if len(piles) == 1:
        return rule
    results = tuple(_renamed(rule.results[order.index(k)], piles, order) for k in range(len(piles)))
    return Rule(results, rule.condition and _renamed(rule.condition, piles, order), rule.picks)


def rule_shape(rule: Rule) -> tuple[str, ...]:
    return tuple(_shape(formula.tree) if formula else "" for formula in (*rule.results, rule.condition))


def _shape(node: Node) -> str:
    """A text that is the same for a + b and b + a."""
    if not (sign := _sign(node)):
        return printed(node)
    parts = [_shape(part) for part in _operands(node, sign)]
    return f"{sign}[{', '.join(sorted(parts) if sign in _COMMUTING else parts)}]"


def _sign(node: Node) -> str | None:
    match node:
        case Operation(sign) | Junction(sign) | Comparison((sign,)):
            return sign
    return None


def _operands(node: Node, sign: str) -> Iterator[Node]:
    for part in node.parts:
        is_nested = sign in _COMMUTING and "=" not in sign and _sign(part) == sign
        yield from _operands(part, sign) if is_nested else [part]
