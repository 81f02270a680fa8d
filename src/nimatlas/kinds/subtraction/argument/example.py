"""A worked example: one game's numbered heaps, and a winning move among them."""

from collections.abc import Mapping, Sequence

from nimatlas.argument.heaps.frames import spelled
from nimatlas.claims.arguments import Heaps, Paragraph, Row, Section
from nimatlas.claims.prose import Prose, join, moves, say
from nimatlas.kinds.subtraction.argument.games import ranged
from nimatlas.kinds.subtraction.prove.periodicity import plain_symbols
from nimatlas.kinds.subtraction.prove.strategy import parsed
from nimatlas.kinds.subtraction.rules import Subtraction

_SHOWN = 48  # heaps
_FARTHEST = 5000  # heap


def _listed(numbers: Sequence[int]) -> str:
    return ranged(set(numbers)) if len(numbers) > 8 else ", ".join(map(str, numbers))


def example(
    game: Subtraction,
    misere: bool,
    outcomes: bool,
    rows: Sequence[Row],
    at: Mapping[str, int],
    views: Sequence[tuple[str | None, Sequence[tuple[str, str]]]] = (),
) -> tuple[Section, int]:
    """With its heap. `rows` are its case's strategy, in the letters of the first view that holds."""
    takes, names = game.moves, "".join(at) + "x"
    wanted = min(
        2 * takes[-1] + takes[0], max(_SHOWN - 4, min(takes[-1] + takes[0], _FARTHEST), 2 * takes[0])
    )
    symbols = plain_symbols(takes, 1 if outcomes else len(takes), misere, wanted + 3 * takes[0] + 4).tolist()
    near = sorted(
        range(max(takes[0], wanted - 2 * takes[0] - 8), len(symbols)),
        key=lambda x: (x < wanted, abs(x - wanted)),
    )
    heap = next(x for x in near if symbols[x])
    number = next(
        (k for k, row in enumerate(rows, 1) if parsed(row.when, names).holds(**at, x=heap)[0]), None
    )
    left = (
        parsed(rows[number - 1].to[0], names)(**at, x=heap)
        if number
        else next(y for y in game.options(heap) if not symbols[y])
    )
    said: list[str] = []
    if at:
        values = join(", ", (say("${}$ = {}", *pair) for pair in at.items()))
        said.append(
            say(
                "With {} the game is {}.", values, moves(_listed(takes).replace(" ", "").replace(",…,", ".."))
            )
        )
    options = game.options(heap)
    if outcomes:
        said.append(f"Heap {heap} is N.")
    else:
        values_seen = _listed([symbols[y] for y in options])
        said.append(
            f"Heap {heap} has the options {_listed(options)}, with the values {values_seen}. Their mex is "
            f"{symbols[heap]}."
        )
    letters = next((some for until, some in views if not until or parsed(until, names)(**at, x=heap)), ())
    known = join(
        "", (say("${}$ = {}, ", letter, parsed(text, names)(**at, x=heap)) for letter, text in letters)
    )
    said.append(
        say("Here {}so row {} applies:", known, number)
        if known and number
        else f"Row {number} applies:"
        if number
        else "To win,"
    )
    said.append(f"take {heap - left}, and leave {left}, which {'is P' if outcomes else 'has the value 0'}.")
    if replies := game.options(left):
        said.append(
            f"The other player can only leave {_listed(replies)}: "
            f"{'it is' if len(replies) == 1 else 'each is'} N."
        )
    else:
        said.append("The other player has no move.")
    first = 0 if heap < _SHOWN else max(min(left, heap - _SHOWN // 2), heap - 2 * _SHOWN)
    drawn = tuple(spelled([symbol], outcomes) for symbol in symbols[first : heap + 2])
    heaps = Heaps(first=first, symbols=drawn, move=(heap, left) if left >= first else None)
    return Section(heading="A worked example", blocks=(Paragraph(text=Prose(" ").join(said)), heaps)), heap
