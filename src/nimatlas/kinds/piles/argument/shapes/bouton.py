"""Bouton's argument for a sum of piles, from the nim-value G of one pile, under normal and misère play.

>>> winning_pile([6, 11, 3]), winning_pile([1, 2, 3])
((1, 5), None)
"""

from collections.abc import Sequence
from functools import reduce
from operator import xor

from nimatlas.claims.arguments import Block, Lines, Paragraph, Section, Table
from nimatlas.claims.prose import Prose, say
from nimatlas.kinds.piles.argument.parts.mexes import KEPT, SMALLER
from nimatlas.kinds.piles.argument.parts.outcomes import APART, STRATEGY
from nimatlas.kinds.piles.argument.parts.setting import para, told


def winning_pile(values: Sequence[int], wanted: int = 0) -> tuple[int, int] | None:
    """The first pile that can lower its value so that the nim-sum is the one wanted, and that value."""
    change = reduce(xor, values, wanted)
    return next(((k, value ^ change) for k, value in enumerate(values) if value ^ change < value), None)


def _rows(*rows: tuple[str, str]) -> Table:
    return Table(header=("row", "if", "move"), rows=tuple((str(k), *row) for k, row in enumerate(rows, 1)))


def normal_play(is_nim: bool, x: str = "x", s: str = "s", t: str = "t") -> list[Section]:
    """With `is_nim`, a move lowers one pile by any amount, so that a pile is its own value."""
    value, its = (say("${}$", x), "pile") if is_nim else (say("$G({})$", x), "value")
    new = say("${} ^ {}$", value, s)
    move = say("make ${}$ into {}", x, new) if is_nim else say("move ${}$ to the value {}", x, new)
    allowed = "A pile may be made any smaller number" if is_nim else "A pile has a move to each smaller value"
    strategy = (
        para("Let ${}$ be the nim-sum of the {}s, and suppose that it is not 0.", s, its),
        _rows((say("some pile ${}$ has $({}) < {}$", x, new, value), move)),
        para(
            "There is such a pile. In the place of the leading binary digit of ${s}$, an odd number of the "
            "{}s have a 1. If {} is one of them, {} has a 0 there and the same digits above, so it is "
            "smaller. {}, and the new nim-sum is ${s} ^ {s} = 0$.",
            its,
            value,
            new,
            allowed,
            s=s,
        ),
    )
    changed = (
        "one pile"
        if is_nim
        else "the value of one pile, since no option has a pile's own value, and keeps the others"
    )
    kept = para(
        "A move changes {}. In a binary place where that {} changes, the nim-sum changes too. So no move "
        "leads from the nim-sum 0 to 0.",
        changed,
        its,
    )
    smaller = para(
        "Let the nim-sum be ${s}$, and let ${t} < {s}$. At the highest binary place where they differ, ${s}$ "
        "has a 1, and so has some {value}. Then ${value} ^ {s} ^ {t}$ is smaller than {value}, and a move to "
        "it makes the nim-sum ${t}$. As no move keeps the nim-sum, it is the least number that no option "
        "has: the nim-value.",
        value=value,
        s=s,
        t=t,
    )
    return [
        Section(heading=STRATEGY, blocks=strategy),
        Section(heading=KEPT.replace("value", "nim-sum"), blocks=(kept,)),
        Section(heading=SMALLER, blocks=(smaller,)),
    ]


def misere_nim() -> list[Section]:
    strategy = (
        para("Let $s$ be the nim-sum of the piles. From a position outside $S$ that has a move:"),
        _rows(
            ("two or more piles are above 1", say("make some pile $x$ into $x ^ s$, where that is smaller")),
            ("just one pile is above 1", "make it 0 or 1, so as to leave an odd number of 1s"),
            ("no pile is above 1", "take a pile of 1"),
        ),
        para(
            "In row 1, $s$ is not 0, as the position is outside $S$. An odd number of piles have a 1 in the "
            "place of the leading binary digit of $s$. For any such $x$, $x ^ s$ has a 0 there and the same "
            "digits above, so it is smaller. The nim-sum becomes $s ^ s = 0$, and another pile is still "
            "above 1. In row 3 the number of 1s is even, as the position is outside $S$, and is not 0, as "
            "there is a move. So it becomes odd. Rows 2 and 3 thus leave the nim-sum 1, with no pile above 1."
        ),
    )
    lines = (
        "From 0 to 0, or from 1 to 1: a move changes one pile, and in a binary place where that pile "
        "changes, the nim-sum changes too.",
        "From 1 to 0: no pile is above 1 before the move, so none is after it.",
        "From 0 to 1: some pile is above 1, and then two are, since the leading digit of the largest must "
        "cancel. One of them is left after the move.",
    )
    apart = (para("In $S$ the nim-sum is 0 or 1. No move within $S$ can lead:"), Lines(lines=lines))
    return [Section(heading=STRATEGY, blocks=strategy), Section(heading=APART, blocks=apart)]


def tame_play(firm: Prose, why: str, s: str = "s") -> list[Section]:
    """`firm` says when a pile x is firm, and `why` why the game on one pile has the four properties."""
    properties: tuple[Block, ...] = (
        para(
            "Call a pile $x$ firm if {}, and otherwise fickle. Several piles are firm if one of them is. "
            "Call a pile or an option low if its value is 0 or 1. One pile has these properties:",
            firm,
        ),
        Lines(
            lines=(
                "(i) A fickle pile is low, and a pile with no move is fickle.",
                "(ii) A low option of a low pile is of that pile's sort, firm or fickle.",
                "(iii) A fickle pile of value 0 that has a move has one to the value 1.",
                "(iv) A pile that is not low has options of the values 0 and 1 that are of one sort.",
            )
        ),
        Paragraph(text=why),
    )
    strategy = (
        para(
            "Let ${}$ be the nim-sum of the values. From a position outside $S$ that has a move, use the "
            "first row that applies.",
            s,
        ),
        _rows(
            (
                "two or more piles are firm",
                say("move some $x$ to the value $G(x) ^ {}$, where that is smaller", s),
            ),
            ("one pile is not low", say("move it to the value 0 or 1, so as to reach $S$")),
            ("some pile has the value 1", "move it to the value 0"),
            ("otherwise", "move any pile that can move to the value 1"),
        ),
        Lines(
            lines=(
                told(
                    "Row 1: ${s}$ is not 0, and some $G(x)$ has a 1 in the place of its leading binary "
                    "digit. Then $G(x) ^ {s}$ is smaller, so $x$ has a move to it. The nim-sum becomes 0, "
                    "and another firm pile is left.",
                    s=s,
                ),
                "Row 2: the other piles are fickle, so their nim-sum is 0 or 1. If the two options of (iv) "
                "are firm, take the one that makes the nim-sum 0, and if they are fickle, the one that "
                "makes it 1.",
                "Row 3: all piles are low, so the position is firm with the nim-sum 1, or fickle with 0. "
                "The move swaps those nim-sums, and by (ii) it keeps the sort.",
                "Row 4: the nim-sum is 0, so the position is fickle. By (iii) there is such a move, and by "
                "(ii) it leaves a fickle position, of nim-sum 1.",
            )
        ),
    )
    apart = para(
        "A move changes the value of one pile, and so the nim-sum. A move within $S$ would therefore swap "
        "the nim-sums 0 and 1, and change the position's sort. Then the other piles are fickle, hence low "
        "by (i). So the pile that moves and its option are both low, and of different sorts, against (ii)."
    )
    return [
        Section(heading="Firm and fickle piles", blocks=properties),
        Section(heading=STRATEGY, blocks=strategy),
        Section(heading=APART, blocks=(apart,)),
    ]
