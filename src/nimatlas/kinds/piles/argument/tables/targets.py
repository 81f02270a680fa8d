"""Guess the positions that a row of a table might move to: a formula for each pile.

They are the smallest steps that the rules allow, the nearest and farthest solutions of the target's
equations, and whatever makes one term of a nim-sum equal to the nim-sum of the others.

>>> from nimatlas.kinds.piles.argument.tables.tidying import text_of
>>> [text_of(guess) for guess in solutions(read("a + 1"), "a", read("b ^ c"))]
['(b ^ c) - 1']
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice, product
from string import ascii_lowercase

import islpy as isl

from nimatlas.algebra.formulas import tree
from nimatlas.algebra.formulas.tree import Condition, Constant, Number, Operation, Variable, substitute, walk
from nimatlas.algebra.verdict import Undecided, bounded_work
from nimatlas.kinds.piles.argument.tables.tidying import (
    chain,
    combined,
    form_of,
    joined,
    read,
    sum_of,
    tidy,
)
from nimatlas.kinds.piles.prove.division.coordinates import compared
from nimatlas.kinds.piles.prove.strategy.checker import Task
from nimatlas.kinds.piles.prove.strategy.conditions import is_move, moved, number_of
from nimatlas.kinds.piles.prove.strategy.logic import BINARY, Reading, operators
from nimatlas.kinds.piles.rules.game import FROM_ZERO, PileGame, Rule

Target = tuple[Number, ...]

_MOST_STEPS = 40  # of one rule
_MOST_PIECES = 60  # of one rule's moves to the target
_MOST_OPERATIONS = 400_000  # of isl, for one rule


def free_letters(game: PileGame, used: str = "") -> list[str]:
    taken = game.variables + game.parameters + used + "".join(rule.picks for rule in game.rules)
    return [letter for letter in dict.fromkeys("ghuvwtsr" + ascii_lowercase[::-1]) if letter not in taken]


def targets(task: Task, rules: Sequence[Rule]) -> Iterator[Target]:
    """For these rules, the plainest first."""
    for rule in rules:
        yield from _steps(task, rule)
    yield from (balanced := list(_balanced(task)))
    yield from _with_remainders(task, balanced) if balanced else ()
    for rule in rules if not operators(task.target) & {"isqrt", *BINARY} else ():
        yield from _extremes(task, rule, task.target) if rule.picks else ()


def _steps(task: Task, rule: Rule) -> Iterator[Target]:
    """Each pick is small, or makes a pile one less, or empty, or equal to another letter."""
    piles = task.game.variables
    choices = []
    for pick in rule.picks:
        tried: list[Number] = [Constant(n + (pick not in FROM_ZERO)) for n in range(3)]
        for pile, result in zip(piles, rule.results, strict=True):
            wanted = [f"{pile} - 1", "0", "1", *(x for x in task.letters if x != pile)]
            wanted += [f"{task.further} - 1", f"{task.further} + 1"] if task.further else []
            wanted += (
                [f"2**v2({x})" for x in piles] if "v2" in operators(task.target) and not task.further else []
            )
            tried += [guess for text in wanted for guess in solutions(result.number, pick, read(text))]
        choices.append([guess for guess in dict.fromkeys(tried) if guess.variables <= set(task.letters)])
    by_size = sorted(product(*(range(len(each)) for each in choices[:3])), key=sum)
    for places in by_size[:_MOST_STEPS]:
        picks = {x: each[k] for x, each, k in zip(rule.picks, choices, [*places, *[0] * 12], strict=False)}
        yield tuple(tidy(substitute(result.number, picks)) for result in rule.results)


def solutions(term: Number, letter: str, value: Number) -> Iterator[Number]:
    """Guesses at what to put for the letter, so that the term has the value."""
    form = form_of(term)
    for part, times in form.items():
        if letter not in part.variables:
            continue
        wanted = sum_of(combined((1, form_of(value)), (-1, form), (times, {part: 1})))
        wanted = tidy(wanted if times > 0 else Operation("-x", (wanted,)))
        wanted = wanted if abs(times) == 1 else Operation("//", (wanted, Constant(abs(times))))
        inner: list[tuple[Number, str]] = []
        match part:
            case Variable():
                yield wanted
            case Operation("%", (whole, _)):
                inner = [(whole, "e - e % u + w"), (whole, "e - e % u + w - u"), (whole, "w")]
            case Operation("//", (whole, _)):
                inner = [(whole, "u*w"), (whole, "u*w + e % u"), (whole, "u*w + u - 1")]
            case Operation("*", factors):
                whole, times_by = factors if letter in factors[0].variables else factors[::-1]
                yield from solutions(whole, letter, Operation("//", (wanted, times_by)))
            case Operation("min" | "max", options) | tree.Choice((_, *options)):
                inner = [(option, "w") for option in options if isinstance(option, Number)]
        for whole, shape in inner:
            meant = {"e": whole, "w": wanted} | ({"u": part.parts[1]} if "u" in shape else {})
            yield from solutions(whole, letter, tidy(substitute(read(shape), meant)))  # type: ignore[arg-type]


def nim_sums(condition: Condition) -> Iterator[list[Number]]:
    """The terms of each equation that has a nim-sum, when all are brought to one side."""
    for node in walk(condition):
        if isinstance(node, tree.Comparison) and node.signs == ("==",) and "^" in operators(node):
            left, right = node.parts
            for side in right.parts[1:] if isinstance(right, tree.Choice) else [right]:
                terms = [term for term in chain(left, "^") + chain(side, "^") if term != Constant(0)]
                if len(terms) > 1 and not operators(*terms) & BINARY:
                    yield terms


def balances(condition: Condition) -> Iterator[tuple[Number, Number]]:
    """A term of a nim-sum, and what it must become."""
    for terms in nim_sums(condition):
        for k, term in enumerate(terms):
            yield term, tidy(joined("^", terms[:k] + terms[k + 1 :]))


def _balanced(task: Task) -> Iterator[Target]:
    game, [letter, *_] = task.game, free_letters(task.game, task.further)
    seen = set[Number]()
    for term, others in balances(task.target):
        for pile in sorted(term.variables.intersection(game.variables)):
            for guess in solutions(term, pile, others):
                yield tuple(guess if x == pile else Variable(x) for x in game.variables)
        for rule in game.rules if not game.symmetry else ():  # one may change other piles too
            results = dict(zip(game.variables, (result.number for result in rule.results), strict=True))
            for guess in (
                solutions(substitute(term, results), rule.picks, others) if len(rule.picks) == 1 else ()
            ):
                if rule.picks not in guess.variables:
                    yield tuple(tidy(substitute(pile, {rule.picks: guess})) for pile in results.values())
        if term.parts and term not in seen and not (game.symmetry and seen):
            seen.add(term)
            for rule in game.rules:
                for found in _extremes(task, rule, compared(term, "==", Variable(letter)), letter):
                    yield tuple(tidy(substitute(number, {letter: others})) for number in found)


def _with_remainders(task: Task, balanced: list[Target]) -> Iterator[Target]:
    """Where the target has a remainder beside its nim-sum, a pile is moved a little to mend that too."""
    game = task.game
    piles: Target = tuple(map(Variable, game.variables))
    for test, to in product(chain(task.target, "and"), [piles, *balanced]):
        match moved(game, test, to):
            case tree.Comparison(("==",), (Operation("%", (whole, size)), rest)) if "^" not in operators(
                test
            ):
                if isinstance(rest, Operation) and (rest.operator, *rest.parts[1:]) == ("%", size):
                    rest = rest.parts[0]
                over, short = (
                    Operation("%", (Operation("-", x), size)) for x in ((whole, rest), (rest, whole))
                )
                for k in (k for k, pile in enumerate(piles) if to == piles or to[k] != pile):
                    step = Operation("-", (to[k], over)) if to == piles else Operation("+", (to[k], short))
                    yield (*to[:k], tidy(step), *to[k + 1 :])


def _extremes(task: Task, rule: Rule, wanted: Condition, used: str = "") -> list[Target]:
    """The first and last position, in lexicographic order, that the rule reaches in each part of `wanted`."""
    game, found = task.game, list[Target]()
    free = iter(free_letters(game, task.further + used))
    changed = [
        x for x, result in zip(game.variables, rule.results, strict=True) if result.tree != Variable(x)
    ]
    new = dict(zip(changed, free, strict=False))
    to = [Variable(new.get(pile, pile)) for pile in game.variables]
    alone = PileGame(game.variables, (rule,), None, game.where, game.ranges)
    with suppress(Undecided, ValueError), bounded_work(_MOST_OPERATIONS):
        conditions = [task.region, is_move(alone, to), moved(game, wanted, to)]
        for readings in task.logic.readings(conditions):
            for reading in readings:
                with suppress(Undecided):
                    for after in _solved(task.logic.points(reading), reading, list(new.values())):
                        found.append(tuple(tidy(substitute(pile, after)) for pile in to))
                    break
    return found


def _solved(points: isl.Set, reading: Reading, unknowns: list[str]) -> Iterator[dict[str, Number]]:
    names, _, units = reading
    outs = [name for x in unknowns for name in names if name.lower() == x]
    ins = [name for name in names if name not in outs]
    places = (", ".join(f"v{names.index(name)}" for name in part) for part in (names, ins, outs))
    relation = points.apply(isl.Map("{{ [{}] -> [[{}] -> [{}]] }}".format(*places))).unwrap()
    terms = [
        Operation("%" if name.islower() else "//", (Variable(name.lower()), units[name.lower()]))
        if name.lower() in units
        else Variable(name)
        for name in ins
    ]
    for piece in islice(relation.get_basic_maps(), _MOST_PIECES):
        for extreme in (isl.Map.lexmax_pw_multi_aff, isl.Map.lexmin_pw_multi_aff):
            for forms in pieces(extreme(isl.Map.from_basic_map(piece))):
                at = {name: number_of(forms.get_at(k), terms) for k, name in enumerate(outs)}
                yield {x: _whole(at, x, units.get(x)) for x in unknowns}


def pieces(function: isl.PwMultiAff) -> list[isl.MultiAff]:
    found: list[isl.MultiAff] = []
    function.foreach_piece(lambda _, forms: found.append(forms))
    return found


def _whole(at: dict[str, Number], letter: str, unit: Number | None) -> Number:
    if not unit:
        return at[letter]
    quotient = form_of(at[letter.upper()])  # unit·(x // unit) is x - x % unit
    multiples = [
        (times, form_of(Operation("-", (term.parts[0], Operation("%", term.parts)))))
        if isinstance(term, Operation) and term.operator == "//" and term.parts[1] == tidy(unit)
        else (times, form_of(Operation("*", (unit, term))))
        for term, times in quotient.items()
    ]
    return sum_of(combined(*multiples, (1, form_of(at[letter]))))
