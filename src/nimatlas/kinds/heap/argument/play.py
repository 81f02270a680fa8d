"""How a heap game is played and won: its moves, its strategy with the reason for each row, and an example.

>>> print(rules(HeapGame.read("0.77"), values=False).blocks[0].text.partition(" The")[0])
A move takes 1 or 2 from one heap, and leaves nothing, one heap or two heaps in its place.
"""

from collections.abc import Sequence
from functools import reduce
from operator import xor

from nimatlas.argument.heaps.cases import paragraph
from nimatlas.argument.heaps.frames import alternatives, spelled
from nimatlas.claims.arguments import Block, Heaps, Paragraph, Row, Section, Table
from nimatlas.claims.prose import Prose, join, marked, say
from nimatlas.kinds.heap.prove.tables import nim_values
from nimatlas.kinds.heap.rules import NOTHING, ONE_HEAP, TWO_HEAPS, HeapGame
from nimatlas.kinds.subtraction.prove.strategy import parsed

Found = Sequence[tuple[Row, str]]  # each row with the amount that it takes

_LEFT = {NOTHING: "nothing", ONE_HEAP: "one heap", TWO_HEAPS: "two heaps"}
_TYPICAL = 11  # heap, for an example


def nim_sum(values: Sequence[int], heaps: Sequence[int]) -> int:
    return reduce(xor, (values[heap] for heap in heaps), 0)


def heaps_left(heaps: Sequence[object]) -> Prose:
    return join(" and ", (marked("formula", str(heap)) for heap in heaps)) or Prose("nothing")


def _moves(game: HeapGame) -> str:
    if game.rule == "all but":
        return f"A move takes any positive number but {alternatives(game.numbers)} from the heap."
    if game.rule == "powers":
        base = game.numbers[0]
        return f"A move takes a power of {base} from the heap: 1, {base}, {base**2:,}, and so on."
    takes, ways = dict[int, list[int]](), list[str]()
    for take, digit in game.digits(len(game.numbers)):
        takes.setdefault(digit, []).append(take)
    for digit, some in takes.items():
        *others, last = (text for bit, text in _LEFT.items() if digit & bit)
        left = f"{', '.join(others)} or {last}" if others else last
        ways.append(
            f"takes {alternatives(some)} from one heap, and leaves {left} in its place"
            if not ways
            else f"takes {alternatives(some)} and leaves {left}"
        )
    return f"A move {'; or it '.join(ways)}."


def rules(game: HeapGame, values: bool) -> Section:
    """With what a nim-value is, if the proof uses `values`."""
    falls = (
        "Twice the number of tokens, less the number of heaps,"
        if game.rule == "octal" and game.numbers[0]
        else "The number of tokens"
    )
    said = Prose("A position is P if the player to move loses, and N if that player wins.")
    if values:
        said += say(
            " The nim-value $G(x)$ of a heap is the mex of its options' values: the least of 0, 1, 2, … that "
            "is not among them. A position is P just when its value is 0."
        )
    if values and game.splits:
        said += say(
            " By Sprague and Grundy's theorem, two heaps of the values $u$ and $v$ together have the value "
            "$u ^ v$, their nim-sum, which adds in binary without carrying."
        )
    ends = paragraph("{} {} falls with each move, so play ends.", _moves(game), falls)
    return Section(heading="Play ends", blocks=(ends, Paragraph(text=said)))


def _table(found: Found, reasons: Sequence[str] = ()) -> Table:
    last = "otherwise" if len(found) > 1 else "always"
    rows = tuple(
        (
            str(k + 1),
            last if row.when == "True" else marked("formula", row.when),
            marked("formula", take),
            heaps_left(row.to),
            *reasons[k : k + 1],
        )
        for k, (row, take) in enumerate(found)
    )
    header = ("row", "if", "take", "leave", *["which is P, since"] * bool(reasons))
    return Table(header=header, rows=rows, stands_for=tuple((k,) for k in range(len(rows))))


def mirror_sections(game: HeapGame, found: Found) -> list[Section]:
    """The whole proof that only heap 0 is P, where each row leaves nothing or two equal heaps."""
    copying = paragraph(
        "From two equal heaps, the second player answers each move with the same move on the other side. The "
        "two sides are then alike again, so the second player always has a move, and makes the last one."
    )
    said = paragraph(
        "Heap 0 has no move, so it is P. From any other heap, follow the first row that applies. It leaves "
        "{}, where a heap of 0 is no heap. So every other heap is N.",
        "two equal heaps or nothing" if any(len(row.to) > 1 for row, _ in found) else "nothing",
    )
    return [
        *[Section(heading="Two equal heaps are P", blocks=(copying,))] * game.splits,
        Section(heading="The strategy", blocks=(said, _table(found))),
    ]


def _reason(game: HeapGame, row: Row) -> Prose:
    first, *others = row.to
    if others == [first]:
        return Prose("equal heaps cancel")
    if not others:
        return say("${}$ = 0", f"G({first})")
    return say("${}$ = ${}$ = {}", f"G({others[0]})", f"G({first})", nim_values(game, int(first) + 1)[-1])


def strategy_section(game: HeapGame, found: Found) -> Section:
    blocks: list[Block] = [paragraph("From an N-position, move to an option of value 0.")]
    if found:
        said = paragraph(
            "From one heap that is N, follow the first row that applies. A heap of 0 is no heap. The last "
            "column can be read off the table of values, as it repeats."
        )
        blocks = [said, _table(found, [_reason(game, row) for row, _ in found])]
    if game.splits:
        several = (
            "With several heaps, let $s$ be the nim-sum of their values. If it is not 0, take a heap $x$ "
            "whose value has the leading binary digit of $s$. Then ${}$ is less than $G(x)$, so by the mex "
            "rule $x$ has a move to that value. It makes the nim-sum 0."
        )
        blocks.append(paragraph(several, "G(x) ^ s"))
    return Section(heading="The strategy", blocks=tuple(blocks))


def example(
    game: HeapGame, values: Sequence[int], rows: Sequence[Row], outcomes: bool
) -> tuple[Section, int]:
    """With its heap. It speaks of no value if the proof has only `outcomes`."""
    heap = min(range(len(values)), key=lambda x: (not values[x], abs(x - _TYPICAL)))
    said, move = say("Every heap up to {} has the value 0, and so is P.", len(values) - 1), None
    if values[heap]:
        number = next((k for k, row in enumerate(rows, 1) if parsed(row.when, "x")(x=heap)), None)
        left = next(option for option in game.options(heap) if not nim_sum(values, option))
        if number:
            left = tuple(filter(None, (parsed(to, "x")(x=heap) for to in rows[number - 1].to)))
        if not left:
            why = "The other player has no move."
        elif outcomes:
            why = "Then copy each move of the other player."
        else:
            why = f"{'Both have' if left[1:] else 'It has'} the value {values[left[0]]}, so that is P."
        said = say(
            "Heap {} {}is N. {} take {}, and leave {}. {}",
            *(heap, f"has the value {values[heap]}, so it " * (not outcomes)),
            *(f"Row {number} applies:" if number else "To win,", heap - sum(left), heaps_left(left), why),
        )
        move = (heap, sum(left)) if len(left) < 2 else None
    symbols = tuple(spelled([value], outcomes) for value in values[: max(heap + 2, 16)])
    blocks = Paragraph(text=said), Heaps(symbols=symbols, move=move)
    return Section(heading="A worked example", blocks=blocks), heap
