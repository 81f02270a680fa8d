"""What every proof about a pile game starts and ends with: the rules, the claim's cases, and why play ends.

>>> from nimatlas.kinds.piles.argument.tables.tidying import read
>>> [[text_of(test) for test in case] for case in cases_of(read("a ^ b == (1 if max(a, b) <= 1 else 0)"))]
[['max(a, b) <= 1', 'a ^ b == 1'], ['max(a, b) >= 2', 'a ^ b == 0']]
"""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import product
from math import prod
from string import ascii_uppercase

from nimatlas.algebra.formulas import tree
from nimatlas.algebra.formulas.tree import Condition, Node, Number
from nimatlas.algebra.polynomial import sum_formula
from nimatlas.algebra.presburger import linear
from nimatlas.algebra.verdict import NotProved, Undecided, bounded_work
from nimatlas.claims.arguments import Block, Lines, Paragraph, Section
from nimatlas.claims.prose import Prose, join, marked, say
from nimatlas.errors import InputError
from nimatlas.kinds.piles.argument.tables.lines import is_kept
from nimatlas.kinds.piles.argument.tables.targets import free_letters
from nimatlas.kinds.piles.argument.tables.tidying import chain, negated, text_of, tidy
from nimatlas.kinds.piles.prove.division.games import every_rule
from nimatlas.kinds.piles.prove.strategy.checker import Task
from nimatlas.kinds.piles.prove.strategy.conditions import joint_moves
from nimatlas.kinds.piles.prove.strategy.logic import BINARY, operators
from nimatlas.kinds.piles.rules.game import FROM_ZERO, PileGame, Rule
from nimatlas.kinds.piles.rules.moves import generators
from nimatlas.kinds.piles.rules.ranges import parameter_range

Case = tuple[Condition, ...]

STEPS = 600_000  # of a `Budget`, for one part of an argument
_MOST_CASES = 12
ORDERS = {"symmetric": "in any order", "cyclic": "in any rotation"}


def shown(node: Node) -> Prose:
    return marked("formula", text_of(node))


def position(piles: Iterable[object]) -> Prose:
    texts = [text_of(pile) if isinstance(pile, Node) else str(pile) for pile in piles]
    return marked("formula", f"({', '.join(texts)})" if texts[1:] else texts[0])


def listed(parts: Iterable[str], word: str = "and") -> Prose:
    *others, last = parts
    return join(f" {word} ", [join(", ", others), last]) if others else Prose(last)


def told(template: str, /, *values: object, **named: object) -> Prose:
    """As `say`, where a value that is wanted often may have a name."""
    unnamed, fields = iter(values), re.compile(r"\{([a-z_]*)\}")
    return say(
        fields.sub("{}", template), *(named[x] if x else next(unnamed) for x in fields.findall(template))
    )


def para(template: str, /, *values: object, **named: object) -> Paragraph:
    return Paragraph(text=told(template, *values, **named))


def unused(game: PileGame, wished: str) -> list[str]:
    """For each letter that a proof would like to bring in: that one, or another if the rules have it."""
    free = free_letters(game)
    spare = (letter for letter in [*(x for x in "nvwzyqp" if x in free), *free] if letter not in wished)
    others = iter(dict.fromkeys(spare))
    return [letter if letter in free else next(others, letter) for letter in wished]


def label(place: int) -> str:
    return f"({ascii_uppercase[place]})"


def is_by_digits(node: Node) -> bool:
    """Whether it has a square root, or a function of binary digits other than a nim-sum with a number."""
    hard = (part for part in tree.walk(node) if getattr(part, "operator", "") in {"isqrt", *BINARY})
    return any(operators(part) & BINARY != {"^"} or all(x.variables for x in part.parts) for part in hard)


def cases_of(condition: Condition) -> list[Case]:
    """Lists of tests, such that the condition holds just when all the tests of some list do."""
    found: list[Case] = [(condition,)]
    match condition:
        case tree.Junction("or", parts):
            found = [case for part in parts for case in cases_of(part)]
        case tree.Junction("and", parts):
            each = [cases_of(part) for part in parts]
            each = each if prod(map(len, each)) <= 4 else [[(part,)] for part in parts]
            found = [sum(cases, ()) for cases in product(*each)]
        case tree.Branch((test, then, otherwise)):
            branches = ((test, then), (negated(test), otherwise))
            found = [(*chain(held, "and"), *case) for held, part in branches for case in cases_of(part)]
        case tree.Comparison((_,), (tree.Choice((test, *options)), other)):
            sides = (replace(condition, parts=(option, other)) for option in options)
            found = cases_of(tree.Branch((test, *sides)))  # type: ignore[arg-type]
        case tree.Comparison((_,), (other, tree.Choice((test, *options)))):
            sides = (replace(condition, parts=(other, option)) for option in options)
            found = cases_of(tree.Branch((test, *sides)))  # type: ignore[arg-type]
        case tree.Comparison(signs) if signs[1:]:
            found = [tuple(chain(tidy(condition), "and"))]
    found = [case for case in found if tree.Truth(False) not in case]
    return found if len(found) <= _MOST_CASES else [(condition,)]


@dataclass
class Setting:
    """A task, and the steps of its proof that only the checker has done so far."""

    task: Task
    missing: list[str] = field(default_factory=list)

    def afresh(self) -> None:
        """A search that failed must not leave the next part without a budget."""
        self.task.logic.budget.steps = STEPS

    def never(self, *conditions: Node) -> bool:
        """At a position that the proof speaks of. False, too, if that cannot be decided."""
        with suppress(NotProved, InputError):
            return self.task.logic.never(self.task.region, *conditions)
        return False

    @property
    def value_letter(self) -> str:
        """Of the nim-value that is wanted. The task's own letter may be 2 to that power."""
        return free_letters(self.task.game)[0]

    @cached_property
    def cases(self) -> list[Case]:
        """Of the target, each without the tests that follow from its others."""
        found = []
        for case in cases_of(self.task.target):
            for test in [test for test in case[:-1] if not operators(*case) & {"isqrt", *BINARY}]:
                others = tuple(other for other in case if other != test)
                plain = [other for other in others if other.variables.isdisjoint(self.task.further)]
                case = others if self.never(*plain, tree.Not((test,))) else case
            found.append(case)
        return found

    @cached_property
    def is_symmetric(self) -> bool:
        """Whether the game's own symmetry keeps the region and the target, so that one order will do."""
        task, orders = self.task, generators(self.task.game.piles, self.task.game.symmetry)
        return all(is_kept(task, test, order) for order in orders for test in (task.region, task.target))

    @cached_property
    def rules(self) -> Sequence[Rule]:
        with suppress(Undecided):
            return self.task.game.rules if self.is_symmetric else every_rule(self.task.game)
        return self.task.game.rules

    def moves(self) -> list[Block]:
        return moves_said(self.task.game, self.rules)


def moves_said(game: PileGame, rules: Sequence[Rule]) -> list[Block]:
    said = say("Let ${}$. ", parameter_range(game).text) if game.parameters else Prose()
    said += say("A position is {}", position(game.variables))
    said += say(", where {}", shown(game.where.tree)) if game.where else ""
    said += say(". A move leads from it to:")
    lines = [
        f"rule {number}: " * (len(rules) > 1)
        + position(result.tree for result in rule.results)
        + (say(", if {}", shown(rule.condition.tree)) if rule.condition else "")
        for number, rule in enumerate(rules, 1)
    ]
    picks = sorted({pick for rule in rules for pick in rule.picks})
    bounds = [say("${} >= {}$", pick, int(pick not in FROM_ZERO)) for pick in picks]
    notes = [say("The player picks {}.", listed(bounds))] if picks else []
    if game.symmetry and len(rules) == len(game.rules) and game.piles > 1:
        notes.append(say("The letters may stand for the piles {}.", ORDERS[game.symmetry]))
    legal = ", and what is left must obey the condition on positions" * bool(game.where)
    notes.append(say("No {} may go below 0{}.", "heap" if game.splits else "pile", legal))
    return [Paragraph(text=said), Lines(lines=tuple(lines)), Paragraph(text=join(" ", notes))]


def ending(game: PileGame, forms: Sequence[str], of_heaps: bool = False) -> Section:
    """One plain sum that falls, or else the certificate's `forms`, which may be one for each heap."""
    size, piles = game.piles, game.variables
    plain = [[1] * size, *([int(k == pile) for k in range(size)] for pile in range(size))]
    said = None
    with suppress(NotProved, InputError), bounded_work():
        moves = joint_moves(game)
        for weights in (*plain, list(range(1, size + 1)), list(range(size, 0, -1))):
            form = linear([*weights, *[0] * len(game.parameters)])
            if moves.loose.is_subset(lower := form.gt_map(form)) or moves.relation.is_subset(lower):
                total = sum_formula(zip(weights, piles, strict=True))
                said = para("Each move lowers ${}$, which is never below 0.", total)
                break
    texts = [marked("formula", form) for form in forms]
    if not said and of_heaps:
        said = para("Each move lowers one of {} and keeps the others. None can fall for ever.", listed(texts))
    elif not said and len(forms) == 1:
        said = para("Each move lowers {}, which is bounded below.", texts[0])
    elif not said:
        falling = join(", or keeps that and lowers ", texts)
        said = para("Each move lowers {}. Each of these is bounded below where it falls.", falling)
    return Section(heading="Play ends", blocks=(said,))


def results_of(rule: Rule) -> list[Number]:
    return [result.number for result in rule.results]
