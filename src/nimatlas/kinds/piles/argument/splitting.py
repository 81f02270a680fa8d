"""The proof to read for a game whose moves may split a heap.

The heap stands first among as many piles as a rule may leave, and the others are empty. That is a game on a
fixed number of piles, in which what a move leaves has the nim-sum of its heaps' values.

>>> from nimatlas.kinds.piles.rules.text import read_rules
>>> print(spread_out(read_rules("a -> a-k; a -> k,a-k if k < a")))
a,b -> a-k,0 if a >= 1; a,b -> k,a-k if a >= 1 and k < a
"""

from collections.abc import Iterable
from dataclasses import replace
from functools import reduce
from itertools import product
from operator import xor

from nimatlas.algebra.formulas.evaluation import value_of
from nimatlas.algebra.formulas.formula import Formula
from nimatlas.algebra.formulas.tree import (
    Choice,
    Condition,
    Constant,
    Number,
    Operation,
    Variable,
    substitute,
)
from nimatlas.algebra.verdict import Budget
from nimatlas.claims.arguments import Argument, Block, Board, Heaps, Row, Section, Table
from nimatlas.claims.prose import Prose, join, say
from nimatlas.kinds.piles.argument.parts import mexes
from nimatlas.kinds.piles.argument.parts.outcomes import CLAIM, Frame, asked_about, finished, unlinked
from nimatlas.kinds.piles.argument.parts.reasons import reasons
from nimatlas.kinds.piles.argument.parts.setting import (
    STEPS,
    Setting,
    moves_said,
    para,
    position,
    results_of,
    shown,
)
from nimatlas.kinds.piles.argument.parts.unwritten import unwritten
from nimatlas.kinds.piles.argument.shapes.octal import octal_argument
from nimatlas.kinds.piles.argument.solutions import condition
from nimatlas.kinds.piles.argument.tables.targets import free_letters
from nimatlas.kinds.piles.argument.tables.tidying import joined, junction, read, text_of, tidy
from nimatlas.kinds.piles.claims.splitting import SplitCertificate
from nimatlas.kinds.piles.prove.division.coordinates import compared
from nimatlas.kinds.piles.prove.strategy.conditions import allows, is_legal
from nimatlas.kinds.piles.prove.strategy.logic import Logic
from nimatlas.kinds.piles.rules.game import PileGame, Rule

_ENDING = Section(
    heading="Play ends",
    blocks=(para("Each heap that a move leaves is smaller than the one that it came from."),),
)
_MOST_CLASSES = 40  # of the residues of the heaps that a rule leaves
_ZERO = Constant(0)


def spread_out(game: PileGame) -> PileGame:
    heap, size = game.variables, max(len(rule.results) for rule in game.rules)
    piles = heap + "".join(free_letters(game)[::-1][: size - 1])
    rules = []
    for rule in game.rules:
        tests = [read(f"{heap} >= 1"), *([rule.condition.condition] if rule.condition else [])]
        tests += [substitute(is_legal(game), {heap: left}) for left in results_of(rule)]
        results = (*rule.results, *[Formula.of(_ZERO)] * (size - len(rule.results)))
        rules.append(Rule(results, Formula.of(junction("and", tests)), rule.picks))
    return PileGame(piles, tuple(rules))


def _heaps_shown(heaps: Iterable[object]) -> Prose:
    left = [position([heap]) for heap in heaps if heap not in (0, _ZERO)]
    return say("heaps {}", join(" and ", left)) if left[1:] else left[0] if left else position([0])


def _formula_of(game: PileGame, claim: SplitCertificate) -> str | None:
    """For all heaps. A short period is written as cases."""
    if (whole := claim.solution if claim.given else claim.stated) or not (periods := claim.periods):
        return whole
    if periods.period + len(periods.exceptions) > 10:
        return None
    heap, p = game.variables, periods.period
    usual = [text_of(tidy(read(f"{value} + {periods.saltus}*({heap} // {p})"))) for value in periods.cycle]
    cases = [f"{value} if {heap} == {size}" for size, value in periods.exceptions]
    return " else ".join(
        [*cases, *(f"{text} if {heap} % {p} == {r}" for r, text in enumerate(usual[:-1])), usual[-1]]
    )


def write(game: PileGame, certificate: SplitCertificate, topic: str) -> Argument:
    claim, heap, wide = certificate, game.variables, spread_out(game)
    text = _formula_of(game, claim)
    if not text and claim.code and claim.periods:
        return octal_argument(game, claim, claim.code, claim.periods)
    if not text:
        return unwritten(game, _ENDING, of_values=True)
    value = Formula.parse(text, heap).number
    counted = Choice((read(f"{heap} == 0"), _ZERO, value)) if game.where else value
    left = joined("^", (substitute(counted, {heap: Variable(pile)}) for pile in wide.variables))
    region = junction("and", [is_legal(game), *(read(f"{pile} == 0") for pile in wide.variables[1:])])
    logic = Logic(wide, budget=Budget(STEPS))
    setting = Setting(task := mexes.value_task(wide, logic, region, value, left))
    one = Setting(
        mexes.value_task(game, Logic(game, budget=logic.budget), is_legal(game), value), setting.missing
    )
    sums = para(
        "Several heaps have the nim-sum of their values (Sprague and Grundy), and an empty heap has no move."
    )
    opening = (*moves_said(game, game.rules), sums, *mexes.definition(one, value))
    strategy, rows, smaller = mexes.smaller_values(setting, move_shown=_heaps_shown)
    stated = Formula.parse(claim.stated, heap).number if claim.stated else None
    frame = Frame(False, _ENDING, given=condition(game, claim.given), stated=stated)
    sections = [Section(heading=CLAIM, blocks=opening), *smaller, _kept(one, value), _ENDING]
    sections += asked_about(frame, value, say("$G$"), setting.missing)
    if claim.losing:
        where = say("Where {}, that", shown(frame.given)) if claim.given else "That"
        said = para("A heap is P when its value is 0. {} is so just when ${}$.", where, claim.losing)
        sections.append(Section(heading="The P-positions", blocks=(said,)))
    start, board = mexes.valued_position(task, frame, region, value), None
    if strategy and start:
        named = replace(task, game=replace(wide, variables=heap))
        example = mexes.value_example(named, strategy, start, value, _heaps_shown)
        drawn = (
            [] if game.where else [Heaps(symbols=tuple(str(value_of(value, {heap: x})) for x in range(16)))]
        )
        sections.append(example.model_copy(update={"blocks": (*drawn, *example.blocks)}))
        board = Board(
            letters={heap: start[heap]}, domain=text_of(is_legal(game)), losing=f"({text}) == 0", value=text
        )
    whole = None if rows is None else [_on_one_heap(row, wide) for row in rows]
    if whole is not None and all(whole):
        table = tuple(filter(None, whole))
        if not any(row.to[1:] for row in table):
            return finished(sections, setting.missing, table, board)
        if board:
            return finished(sections, setting.missing, None, board.model_copy(update={"rows": table}))
    return finished(list(map(unlinked, sections)), setting.missing, None, board)


def _on_one_heap(row: Row, wide: PileGame) -> Row | None:
    left = [text for text in row.to if text != "0"] or ["0"]
    is_plain = all(read(text).variables <= {wide.variables[0]} for text in (row.when, *left))
    return Row(when=row.when, to=tuple(left)) if is_plain else None


def _kept(setting: Setting, value: Number) -> Section:
    """A rule that leaves one heap is treated as in any game. One that splits it changes the last digits."""
    game, tables = setting.task.game, list[Block]()

    def split(rule: Rule) -> Prose | None:
        if len(rule.results) == 1:
            return None
        if not (found := _last_digits(setting, rule, value)):
            setting.missing.append(
                f"only the checker has shown that rule {game.rules.index(rule) + 1} changes the value"
            )
            return Prose("leaves several heaps. No short reason was found for it.")
        tables.append(found[1])
        return found[0]

    return mexes.kept_section(setting.task, [*reasons(setting, split), *tables])


def _last_digits(setting: Setting, rule: Rule, value: Number) -> tuple[Prose, Table] | None:
    """The value's last binary digits depend on the heap's residue alone, and the move always changes them."""
    game, heap, left = setting.task.game, setting.task.game.variables, results_of(rule)
    if game.where:
        return None
    move = junction("and", [read(f"{heap} >= 1"), allows(game, rule)])
    for modulus, period in sorted(product((2, 4, 8), (2, 3, 4, 6, 8)), key=lambda pair: pair[::-1]):
        ends = [value_of(value, {heap: x}) % modulus for x in range(4 * period + 1)]
        rest = Operation("%", (value, Constant(modulus)))
        later = substitute(rest, {heap: read(f"{heap} + {period}")})
        if ends[1:-period] != ends[1 + period :] or (period + 1) ** (len(left) + 1) > 30 * _MOST_CLASSES:
            continue
        if not setting.never(read(f"{heap} >= 1"), compared(rest, "!=", later)):
            continue
        classes = range(ends[0] == ends[period], period + 1)  # the empty heap may be a class of its own

        def among(number: Number, r: int, period: int = period, apart: bool = 0 in classes) -> Condition:
            text = "x == 0" if not r else f"x % {period} == {r % period}" + " and x >= 1" * apart
            return substitute(read(text), {"x": number})  # type: ignore[no-any-return]

        met = dict.fromkeys(
            (whole, tuple(sorted(parts)))
            for whole, *parts in product(classes, repeat=len(left) + 1)
            if not setting.never(move, *map(among, [Variable(heap), *left], [whole, *parts]))
        )
        sums = {key: reduce(xor, (ends[r] for r in key[1])) for key in met}
        if len(met) <= _MOST_CLASSES and all(total != ends[whole] for (whole, _), total in sums.items()):
            name = ["empty", *map(str, range(1, period)), "0"]
            rows = tuple(
                (
                    name[whole],
                    str(ends[whole]),
                    ", ".join(name[r] for r in parts),
                    say("${} = {}$", " ^ ".join(str(ends[r]) for r in parts), total),
                )
                for (whole, parts), total in sums.items()
            )
            header = (
                f"heap mod {period}",
                f"its value mod {modulus}",
                f"heaps left mod {period}",
                f"their nim-sum mod {modulus}",
            )
            said = say(
                "changes the value modulo {}, which depends only on the heap modulo {}. The table has every "
                "case.",
                modulus,
                period,
            )
            return said, Table(header=header, rows=rows)
    return None
