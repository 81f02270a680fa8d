"""Strategies that are rules in words about digits: Moore's for column sums, and taking the last digit.

Each is a general argument whose conditions, on the rules and on the P-positions, are checked for the game.

>>> from nimatlas.algebra.numerations import NUMERATIONS
>>> moore_move((6, 11, 3, 5), 2), last_place(19, NUMERATIONS["fibonacci"])
((6, 7, 3, 5), 1)
"""

from contextlib import suppress
from itertools import combinations, product

import islpy as isl

from nimatlas.algebra.formulas.evaluation import value_of
from nimatlas.algebra.formulas.tree import Comparison, Constant, Variable, walk
from nimatlas.algebra.numerations import Numeration
from nimatlas.algebra.polynomial import sum_formula
from nimatlas.algebra.verdict import NotProved, bounded_work
from nimatlas.claims.arguments import Argument, Board, Lines, Section
from nimatlas.claims.prose import say
from nimatlas.kinds.piles.argument.parts.examples import digit_table, played
from nimatlas.kinds.piles.argument.parts.outcomes import (
    APART,
    CLAIM,
    FORMULA,
    STRATEGY,
    Frame,
    asked_about,
    finished,
    plan,
)
from nimatlas.kinds.piles.argument.parts.setting import listed, moves_said, para, shown, told, unused
from nimatlas.kinds.piles.argument.tables.tidying import chain, junction, read, tidy
from nimatlas.kinds.piles.rules.game import PileGame, Position
from nimatlas.kinds.piles.rules.moves import moves_of

_SIZES = (6, 11, 3, 5, 9, 2, 7, 4, 1, 8, 10, 12)


def has_moves(game: PileGame, *moves: str) -> bool:
    """Whether every position is legal, and the moves are just these, from piles x0, ... to piles y0, ...."""
    old, new = (", ".join(f"{letter}{k}" for k in range(game.piles)) for letter in "xy")
    bounds = " and ".join(f"x{k} >= 0 and y{k} >= 0" for k in range(game.piles))
    with suppress(NotProved), bounded_work():
        wanted = isl.Map("{" + "; ".join(f"[{old}] -> [{new}] : {bounds} and {move}" for move in moves) + "}")
        return not game.where and moves_of(game).relation.is_equal(wanted)
    return False


def moore_move(piles: Position, most: int) -> Position:
    """Mend the columns from the left. A pile that has been lowered may have any digits further right."""
    after, chosen = list(piles), list[int]()
    for place in (2**k for k in reversed(range(max(piles).bit_length()))):
        ones = [k for k, pile in enumerate(piles) if k not in chosen and pile & place]
        over = len(ones) % (most + 1)
        filled = most + 1 - over if over and most + 1 - over <= len(chosen) else 0
        chosen += [] if filled else ones[:over]
        for rank, k in enumerate(chosen):
            after[k] = after[k] & ~place | place * (rank < filled)
    return tuple(after)


def column_sums(game: PileGame, modulus: int, frame: Frame, losing: str | None) -> Argument | None:
    """If a move lowers from 1 to `modulus` - 1 piles, by any amounts."""
    most, places = modulus - 1, range(game.piles)
    lowered = (some for count in range(1, modulus) for some in combinations(places, count))
    moves = (" and ".join(f"y{k} {'<' if k in some else '='} x{k}" for k in places) for some in lowered)
    if frame.misere or not has_moves(game, *moves):
        return None
    claim = para(
        "So a move lowers at least 1 and at most {} of the piles, by any amounts. Write the piles in "
        "binary, one under another. Let $S$ be the set of positions in which each column has a multiple of "
        "{} ones. {}",
        most,
        modulus,
        plan(False),
    )
    [r], missing = unused(game, "r"), list[str]()
    steps = (
        say("If ${} = 0$, give each chosen pile a 0 in this column.", r),
        told(
            "If ${r} > 0$ and at least ${} - {r}$ piles are chosen, give that many of them a 1 in this "
            "column, and the other chosen piles a 0.",
            modulus,
            r=r,
        ),
        say("Otherwise choose ${}$ more piles that have a 1 here, and give every chosen pile a 0 here.", r),
    )
    strategy = (
        para(
            "From a position outside $S$, mend the columns from left to right. At first no pile is chosen. "
            "A pile that is not chosen keeps its digits. In each column, let ${}$ be the number of ones in "
            "the piles not yet chosen, modulo {}.",
            r,
            modulus,
        ),
        Lines(lines=steps),
        para(
            "Each column then has a multiple of {} ones. A pile is chosen when one of its ones becomes 0, "
            "so it ends up smaller, whatever digits follow. Only the last case chooses piles: it adds ${r}$ "
            "to fewer than ${} - {r}$, so at most {} are ever chosen. The first column that needs mending "
            "is in that case, so at least one is. Hence this is a move.",
            modulus,
            modulus,
            most,
            r=r,
        ),
    )
    apart = para(
        "Look at the highest column that a move changes. Piles only fall, so each change there turns a 1 "
        "into a 0. The column loses from 1 to {} ones, and so no longer has a multiple of {}.",
        most,
        modulus,
    )
    starts = ((first, *_SIZES[1 : game.piles]) for first in _SIZES)
    start = dict(zip(game.variables, next(x for x in starts if moore_move(x, most) != x), strict=True))
    digits = digit_table(
        [(say("${} = {}$", *pile), pile[1]) for pile in start.items()], f"ones, mod {modulus}", modulus
    )
    sections = [
        Section(heading=CLAIM, blocks=(*moves_said(game, game.rules), claim)),
        Section(heading=STRATEGY, blocks=strategy),
        Section(heading=APART, blocks=(apart,)),
        frame.ending,
        *(_by_columns(game, modulus, frame) or asked_about(frame, None, say("$S$"), missing)),
        played(game, start, lambda piles: ("", moore_move(piles, most)), False, [digits]),
    ]
    return finished(sections, missing, None, Board(letters=start, losing=losing, columns=str(modulus)))


def _by_columns(game: PileGame, modulus: int, frame: Frame) -> list[Section]:
    """For a formula that is equations in ^, & and |, which hold just when they hold in each column."""
    tests = chain(frame.stated, "and") if frame.stated else []
    terms = [part for test in tests for term in test.parts for part in walk(term)]
    if not tests or not all(isinstance(test, Comparison) and {*test.signs} == {"=="} for test in tests):
        return []
    if not all(
        isinstance(x, Variable) or x == Constant(0) or getattr(x, "operator", "") in ("^", "&", "|")
        for x in terms
    ):
        return []
    for column in product((0, 1), repeat=game.piles):
        point = dict(zip(game.variables, column, strict=True))
        if all(value_of(test, point) for test in tests) != (sum(column) % modulus == 0):
            return []
    said = para(
        "The theorem's formula, {}, treats each binary column by itself. Of the {} possible columns, it "
        "holds for just those with {} ones. So it describes $S$.",
        shown(junction("and", tests)),
        2**game.piles,
        listed(map(str, range(0, game.piles + 1, modulus)), "or"),
    )
    return [Section(heading=FORMULA, blocks=(said,))]


def last_place(number: int, numeration: Numeration) -> int:
    """What the place of its last digit that is not 0 is worth."""
    digits = numeration.digits(number)[::-1]
    return next(
        weight for digit, weight in zip(digits, numeration.weights(len(digits)), strict=True) if digit
    )


def last_digit(game: PileGame, spelled: int, numeration: Numeration, frame: Frame) -> Argument | None:
    """If a move takes k from one pile, at most the other number, which then becomes k, 2k - 1 or 2k."""
    a, b = game.variables[spelled], game.variables[1 - spelled]
    limits = {"fibonacci": [(2, 0)], "base-2": [(1, 0), (2, 1)]}.get(numeration.name, [])
    taking = f"exists k: 1 <= k <= x{1 - spelled} and y{spelled} = x{spelled} - k and y{1 - spelled} = "
    fits = (limit for limit in limits if has_moves(game, "({}{}*k - {})".format(taking, *limit)))
    if frame.misere or not (limit := next(fits, None)):
        return None
    is_binary, times, less = numeration.name == "base-2", *limit
    (k, z), missing = unused(game, "kz"), list[str]()
    taken = tidy(read(f"{a} - ({game.rules[0].results[spelled].text})"))
    k = taken.name if isinstance(taken, Variable) and taken.name not in game.variables else k
    parts = "powers of 2" if is_binary else "Fibonacci numbers 1, 2, 3, 5, 8, ..., no two of them neighbours"
    allowed = sum_formula([(times, f"{z}({a})"), (-less, "")])
    claim = para(
        "Each number ${a} >= 1$ is in just one way a sum of different {parts}{}. Let ${z}({a})$ be the "
        "smallest part of that sum. Let $S$ be the set of positions with ${a} = 0$ or ${b} < {z}({a})$. {}",
        "" if is_binary else " (Zeckendorf)",
        plan(False),
        a=a,
        parts=parts,
        z=z,
        b=b,
    )
    strategy = para(
        "From a position outside $S$, take ${}({})$, which is allowed since it is at most ${}$. The "
        "opponent may then take up to ${}$. Either nothing is left, or the smallest part left is {}. So the "
        "move leads into $S$.",
        z,
        a,
        b,
        allowed,
        say("at least $2*{}({})$", z, a)
        if is_binary
        else say("at least two Fibonacci numbers further on, and so is above $2*{}({})$", z, a),
    )
    why = (
        told(
            "Below ${z}({a})$ the binary digits of ${a}$ are 0, so the last 1 of ${a} - {k}$ is in the same "
            "place as that of ${k}$, and ${z}({a} - {k}) <= {k}$.",
            z=z,
            a=a,
            k=k,
        )
        if is_binary
        else told(
            "The parts of ${a} - {k}$ are the larger parts of ${a}$ and those of ${z}({a}) - {k}$. Suppose "
            "that the smallest is above $2*{k}$. Then ${k}$ is less than the Fibonacci number before it, so "
            "the parts of ${z}({a}) - {k}$ and of ${k}$ together write ${z}({a})$ as a sum with no "
            "neighbours. But its only such sum is itself. Hence ${z}({a} - {k}) <= 2*{k}$.",
            a=a,
            k=k,
            z=z,
        )
    )
    apart = para(
        "A move from $S$ takes some ${k} <= {b} < {z}({a})$, so it leaves ${a} - {k} >= 1$. {why} The next "
        "player may take that much, so the position is outside $S$.",
        k=k,
        b=b,
        z=z,
        a=a,
        why=why,
    )

    def answer(piles: Position) -> tuple[str, Position]:
        taken = last_place(piles[spelled], numeration)
        return "", (piles[spelled] - taken, times * taken - less)[:: 1 - 2 * spelled]

    start = {a: 20 + 2 * is_binary, b: 6}
    digits = digit_table([(say("${} = {}$", a, start[a]), start[a])], numeration=numeration)
    sections = [
        Section(heading=CLAIM, blocks=(*moves_said(game, game.rules), claim)),
        Section(heading=STRATEGY, blocks=(strategy,)),
        Section(heading=APART, blocks=(apart,)),
        frame.ending,
        *asked_about(frame, None, say("$S$"), missing),
        played(game, start, answer, False, [digits]),
    ]
    return finished(sections, missing, None, None)
