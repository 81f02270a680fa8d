"""The proof for P-positions that are a sequence of pairs, in terms of the pairs' numbers.

The checker finds, for each position and the pair t that its smaller pile leads to, the pairs that it is sure
to have a move to. A row is a formula for such a pair's number, with a condition under which it is one.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import combinations, islice

import islpy as isl

from nimatlas.algebra.formulas.evaluation import value_of
from nimatlas.algebra.formulas.tree import Number, Variable
from nimatlas.algebra.polynomial import sum_formula
from nimatlas.algebra.presburger import Translator
from nimatlas.algebra.printing.descriptions import describe
from nimatlas.algebra.verdict import NotProved, bounded_work, require
from nimatlas.claims.arguments import Argument, Block, Board, Lines, Section, Table
from nimatlas.claims.prose import Prose, marked, say
from nimatlas.kinds.piles.argument.parts.examples import played
from nimatlas.kinds.piles.argument.parts.outcomes import (
    APART,
    CLAIM,
    STRATEGY,
    Frame,
    finished,
    outside,
    plan,
    stuck_positions,
)
from nimatlas.kinds.piles.argument.parts.setting import (
    listed,
    moves_said,
    para,
    position,
    shown,
    told,
    unused,
)
from nimatlas.kinds.piles.argument.tables.targets import pieces
from nimatlas.kinds.piles.argument.tables.tidying import read, text_of, tidy
from nimatlas.kinds.piles.claims.pairs import Pairs
from nimatlas.kinds.piles.claims.sequences import listed_pairs
from nimatlas.kinds.piles.prove.pairs.play import check_play, opening
from nimatlas.kinds.piles.prove.strategy.conditions import number_of
from nimatlas.kinds.piles.rules.game import PileGame, Position, Rule
from nimatlas.kinds.piles.rules.moves import map_of, moves_of
from nimatlas.kinds.piles.rules.queries import queries_of
from nimatlas.kinds.piles.statement.pairs import pair_words

Pair = tuple[int, int]
_LISTED = 200  # pairs, which reach well past any that are listed


def pair_reason(game: PileGame, pairs: Pairs, first: Sequence[Pair], rule: Rule) -> Prose | None:
    """Why the rule joins no two pairs. Past the `first`, the pairs follow their law."""
    move, (s, m) = map_of(rule, game.variables), (pairs.times, pairs.step)
    numbers = [number for pair in first for number in set(pair)]
    gaps = [high - low for low, high in first]

    def only(test: str) -> bool:
        return move.is_subset(isl.Map(f"{{ [a, b] -> [x, y] : {test} }}"))

    if not pairs.quadratic and len(set(numbers)) == len(numbers) and only("x = a or y = b"):
        return Prose(
            "keeps one pile and changes the other. Each number lies in only one pair, so it has one partner."
        )
    if s == 1 and all(abs(x - y) >= m for x, y in combinations(gaps, 2)):
        if only(f"x + y < a + b and -{m} < (a - b) - (x - y) < {m}"):
            changed = (
                "keeps the difference of the piles"
                if m == 1
                else f"changes the difference of the piles by less than {m}"
            )
            apart = (
                "Different pairs have different differences"
                if m == 1
                else f"The differences of two pairs are at least {m} apart"
            )
            return say("{}, and lowers their sum. {}.", changed, apart)
    elif (
        not pairs.first
        and m >= 0
        and only(f"x < a and y < b and a - x < {s}*(b - y) + {m} and b - y < {s}*(a - x) + {m}")
    ):
        return told(
            "lowers both piles, and if either falls by ${u}$ the other falls by less than ${most}$. But from "
            "one pair to an earlier one, if the smaller pile falls by ${u}$ the larger falls by ${most}$ or "
            "more. If the piles change places, the smaller falls by less, and the larger by more.",
            u=(u := unused(game, "tu")[1]),
            most=sum_formula([(s, u), (m, "")]),
        )
    return None


def pair_reasons(game: PileGame, reason: Callable[[Rule], Prose | None], missing: list[str]) -> list[Section]:
    found = {number: reason(rule) for number, rule in enumerate(game.rules, 1)}
    if unread := [str(number) for number, said in found.items() if not said]:
        missing.append(
            f"only the checker has shown that no move by rule {listed(unread, 'or')} joins two pairs"
        )
    lines = tuple(
        (f"Rule {number} " if game.rules[1:] else "A move ") + said for number, said in found.items() if said
    )
    return [Section(heading=APART, blocks=(Lines(lines=lines),))] if lines else []


def pair_table(first: Sequence[Pair]) -> Table:
    columns = [("smaller", "larger"), *((str(low), str(high)) for low, high in first)]
    return Table(header=("pair", *map(str, range(len(first)))), rows=tuple(zip(*columns, strict=True)))


def _usual(pairs: Pairs, a: str, b: str, t: str, u: str) -> list[tuple[str, Number, Prose]]:
    """The rows that a textbook has for a mex, each with what its move takes."""
    s, m, c = pairs.times, max(1, pairs.step), pairs.plus
    larger, rest = sum_formula([(s, "A"), (pairs.step, t), (c, "")]), tidy(read(f"{b} - {s}*{a} - ({c})"))
    partner = say("lowers ${}$ to the partner of ${}$, which is smaller.", b, a)
    earlier = told(
        "has ${a} = A$ and ${b} < {larger}$, so its pair comes before pair ${t}$. It takes some "
        "${u} >= 1$ from ${a}$, and {} from ${b}$.",
        shown(tidy(read(f"{s}*{u} + ({text_of(rest)}) % {m}"))),
        a=a,
        b=b,
        t=t,
        u=u,
        larger=larger,
    )
    return [
        (f"{a} != A or {b} >= {larger}", read(t), partner),
        (
            text_of(tidy(read(f"{text_of(rest)} >= 0"))),
            tidy(read(f"({text_of(rest)}) // {m}" if m > 1 else text_of(rest))),
            earlier,
        ),
        (
            "True",
            read("0"),
            say(
                "has {}, so the rules allow both piles to go down to pair 0.",
                shown(tidy(read(f"{text_of(rest)} < 0"))),
            ),
        ),
    ]


def _rows(pairs: Pairs, sure: isl.Map, a: str, b: str, t: str, u: str) -> Iterator[tuple[str, Number]]:
    """For the positions with the smaller pile first. The usual rows come first, as far as they are right."""
    sure = sure.flatten_domain().intersect_domain(isl.Set("{ [a, b, t, A] : a <= b }"))
    left, names, usual = sure.domain().coalesce(), [a, b, t, "A"], _usual(pairs, a, b, t, u)
    translator = Translator.over(names)

    def served(pair: Number) -> isl.Set:
        return (isl.Map.from_pw_aff(translator.number(pair, left)) & sure).domain().coalesce()

    for when, pair, _ in [] if pairs.quadratic else usual:
        if not (held := translator.holds(read(when), left)) <= served(pair):
            break
        left = (left - held).coalesce()
        if not held.is_empty():
            yield "True" if left.is_empty() else when, pair
    if left.is_empty():
        return
    guesses = [*(pair for _, pair, _ in usual), read(f"{t} - 1"), read(f"{t} + 1")]
    guesses += [
        number_of(forms.get_at(0), list(map(Variable, names))) for forms in pieces(sure.lexmax_pw_multi_aff())
    ]
    for pair in dict.fromkeys(map(tidy, guesses)):
        if not (held := served(pair)).is_empty():
            when, _ = describe(held, held, left, names)
            yield when, pair
            left = (left - translator.holds(read(when), left)).coalesce()
    require(left.is_empty(), "the rows leave a position out")


def pair_argument(game: PileGame, pairs: Pairs, frame: Frame, losing: str | None) -> Argument:
    first, missing, (a, b) = list(islice(listed_pairs(pairs), _LISTED)), list[str](), tuple(game.variables)
    (t, u), words = unused(game, "tu"), pair_words(pairs)
    claim = para(
        "Let $S$ be the set of positions at which, in either order, {}.",
        Prose(re.sub(r"\bt\b", t, words), words.spans),
    )
    blocks: list[Block] = [*moves_said(game, game.rules), claim, pair_table(first[:9])]
    blocks += stuck_positions(game, missing) if frame.misere else []
    sections = [Section(heading=CLAIM, blocks=(*blocks, para("{}", plan(frame.misere))))]
    rows: list[tuple[str, Number]] | None = None
    with suppress(NotProved), bounded_work():
        if queries_of(game).symmetric:
            rows = list(_rows(pairs, check_play(moves_of(game), pairs, frame.misere), a, b, t, u))
    early = opening(pairs)[:-1]
    if rows is None:
        missing.append(
            "no table was found, and only the checker has shown that each N-position has a winning move"
        )
    else:
        blocks, usual = (
            _table(pairs, early, rows, (a, b, t), frame.misere),
            _usual(pairs, a, b, t, u)[: len(rows)],
        )
        wanted = [
            *((when, pair) for when, pair, _ in usual[:-1]),
            *(("True", pair) for _, pair, _ in usual[-1:]),
        ]
        if rows == wanted and not (early or pairs.quadratic) and pairs.step >= 1:
            blocks.append(Lines(lines=tuple(f"Row {k} " + why for k, (_, _, why) in enumerate(usual, 1))))
        else:
            missing.append(
                "only the checker has shown that each row's move is legal, from how fast the pairs rise"
            )
        sections.append(Section(heading=STRATEGY, blocks=tuple(blocks)))
    with bounded_work():
        sections += pair_reasons(game, partial(pair_reason, game, pairs, first), missing)
    sections.append(frame.ending)
    if frame.stated:
        missing.append("only the checker has shown that the theorem's formula describes these pairs")
    moves = queries_of(game)

    def answer(piles: Position) -> tuple[str, Position] | None:
        return pair_move(game, pairs, rows or [], piles)

    starts = (x for x in ((6, 11), (7, 11), (6, 12), (11, 6)) if x not in first and x[::-1] not in first)
    start = next((dict(zip(game.variables, x, strict=True)) for x in starts if moves.can_move(x)), None)
    sections += [played(game, start, answer, frame.misere)] if start and rows is not None else []
    domain = game.where.text if game.where else "True"
    return finished(
        sections,
        missing,
        None,
        Board(letters=start, domain=domain, losing=losing) if start and losing else None,
    )


def _table(
    pairs: Pairs, early: list[Pair], rows: list[tuple[str, Number]], letters: tuple[str, ...], misere: bool
) -> list[Block]:
    a, b, t = letters
    anchor = (
        say("the last pair whose smaller pile is at most ${}$", a)
        if pairs.quadratic
        else say("the pair that holds ${}$", a)
    )
    cells = (
        [(say("there is a move to {}", listed(map(position, early), "or")), Prose("that pair"))]
        if early
        else []
    )
    cells += [
        (Prose("otherwise") if when == "True" else marked("formula", when), "pair " + shown(to))
        for when, to in rows
    ]
    said = para(
        "By symmetry let ${} <= {}$. Let pair ${}$ be {}{}, and let $A$ be its smaller pile. {}, use the "
        "first row that applies, and move to its pair in whichever order the rules allow.",
        a,
        b,
        t,
        anchor,
        say(", or pair {} if that is later", len(early)) if early else "",
        outside(misere),
    )
    numbered = tuple((str(number), *row) for number, row in enumerate(cells, 1))
    return [said, Table(header=("row", "if", "move to"), rows=numbered)]


def pair_move(
    game: PileGame, pairs: Pairs, rows: list[tuple[str, Number]], piles: Position
) -> tuple[str, Position] | None:
    """What the table says, for small piles."""
    first, early = list(islice(listed_pairs(pairs), _LISTED)), opening(pairs)[:-1]
    options, (low, high) = queries_of(game).options(piles), sorted(piles)
    if to := next((to for to in options if tuple(sorted(to)) in early), None):
        return "1", to
    held = [t for t, pair in enumerate(first) if (pair[0] <= low if pairs.quadratic else low in pair)]
    t = max([len(early), *held])
    point = dict(zip([*game.variables, unused(game, "tu")[0], "A"], (low, high, t, first[t][0]), strict=True))
    for number, (when, pair) in enumerate(rows, 1 + bool(early)):
        if value_of(read(when), point):
            reached = (to for to in options if tuple(sorted(to)) == first[value_of(pair, point)])
            return next(((str(number), to) for to in reached), None)
    return None
