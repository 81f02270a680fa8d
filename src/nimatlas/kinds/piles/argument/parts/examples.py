"""A worked example: a few rounds of play on small numbers."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress

import numpy as np

from nimatlas.algebra.formulas.evaluation import value_of
from nimatlas.algebra.formulas.tree import Node
from nimatlas.algebra.numerations import NUMERATIONS, Numeration
from nimatlas.claims.arguments import Block, Section, Table
from nimatlas.claims.prose import Prose, say
from nimatlas.errors import InputError
from nimatlas.kinds.piles.argument.parts.setting import para, position
from nimatlas.kinds.piles.argument.tables.lines import Strategy
from nimatlas.kinds.piles.argument.tables.sample import only, spread
from nimatlas.kinds.piles.rules.game import PileGame, Position
from nimatlas.kinds.piles.rules.members import member
from nimatlas.kinds.piles.rules.queries import queries_of

Answer = Callable[[Position], tuple[str, Position] | None]  # the row that applies, and its move

_ROUNDS = 3
_SIZES = (6, 11, 3, 5, 9, 2, 7, 4)  # the piles that an example would like


def start_of(game: PileGame, letters: str, *conditions: Node) -> dict[str, int] | None:
    """A small point that meets the conditions, with unequal piles and parameters near 3 if it can."""
    columns = only(spread(letters), *conditions)
    liked = dict(zip(game.variables, _SIZES * 2, strict=False)) | {
        game.variables[0]: 6 + 5 * (game.piles == 1)
    }
    liked |= {letter: 3 + 2 * k for k, letter in enumerate(game.parameters)}
    distance = sum(abs(columns[x] - liked.get(x, 1)) * (1 + 3 * (x in game.parameters)) for x in letters)
    if not np.size(distance):
        return None
    return {letter: int(columns[letter][np.argmin(distance)]) for letter in letters}


def applied(game: PileGame, strategy: Strategy, point: Mapping[str, int]) -> tuple[str, Position] | None:
    for number, orbit in enumerate(strategy.orbits, 1):
        for when, to in orbit:
            if value_of(when, point):
                return str(number), tuple(value_of(pile, point) for pile in to)
    return None


def played(
    game: PileGame, start: Mapping[str, int], answer: Answer, misere: bool, digits: Sequence[Block] = ()
) -> Section:
    """The opponent's move is the one halfway down the list of options."""
    values = {letter: start[letter] for letter in game.parameters}
    here, rows, last = tuple(start[pile] for pile in game.variables), list[tuple[str, ...]](), ""
    with suppress(InputError):
        moves = queries_of(member(game, values) if values else game)
        while len(rows) < _ROUNDS and (found := answer(here)):
            row, to = found
            options = sorted(moves.options(to), key=sum)
            reply = options[2 * len(options) // 3] if options else None
            rows.append((position(here), row, position(to), position(reply) if reply else "none"))
            if not reply or not moves.can_move(reply):
                last = (
                    "The opponent has made the last move, and loses."
                    if misere
                    else "The opponent cannot move, and loses."
                )
                break
            here = reply
    table = Table(header=("you face", "row", "you move to", "a reply"), rows=tuple(rows))
    if not any(row[1] for row in rows):
        table = Table(
            header=table.header[:1] + table.header[2:], rows=tuple(row[:1] + row[2:] for row in rows)
        )
    ending = last or "Go on in this way: whatever the opponent does, you can move back to a P-position."
    opening = para(
        "{}tart from {}.", with_values(values, "S", "s"), position(start[x] for x in game.variables)
    )
    return Section(heading="Example", blocks=(opening, *digits, table, para("{}", ending)))


def with_values(values: Mapping[str, int], alone: str, after: str) -> Prose:
    """The opening of a sentence: the parameters' values and the word `after`, or else the word `alone`."""
    said = Prose(", ").join(say("${} = {}$", letter, number) for letter, number in values.items())
    return say("With {}, {}", said, after) if values else Prose(alone)


def digit_table(
    numbers: Sequence[tuple[str, int]],
    total: str = "",
    modulus: int = 2,
    numeration: Numeration = NUMERATIONS["base-2"],
) -> Table:
    """Numbers written out, one under another, and perhaps the `total` of each column by the modulus."""
    spelled = [numeration.digits(number) for _, number in numbers]
    width = max(1, *map(len, spelled))
    spelled = [[0] * (width - len(digits)) + digits for digits in spelled]
    rows = [(name, *map(str, digits)) for (name, _), digits in zip(numbers, spelled, strict=True)]
    rows += [(total, *(str(sum(column) % modulus) for column in zip(*spelled, strict=True)))] if total else []
    return Table(header=("place", *map(str, numeration.weights(width)[::-1])), rows=tuple(rows))
