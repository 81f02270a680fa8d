"""Views: a word's heaps in a few stretches, on each of which every place is linear.

A cycle of fixed length is one block without an end. Any other is seen twice: in the first heaps, from which
a move may reach the prefix, and then by a heap's place r in its period, which stands for all later heaps.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from nimatlas.algebra.affine import EVERY_T, ZERO, Domain, Form, add, subtract
from nimatlas.argument.heaps.blocks import ABSENT, ENDLESS, Block, Power, Span, fixed, laid, size
from nimatlas.argument.heaps.frames import Cubic, Frame, bracketed, cubic, less, remainder
from nimatlas.argument.heaps.zones import Unreadable
from nimatlas.claims.arguments import Lines, Word
from nimatlas.claims.prose import Prose, join, say
from nimatlas.prove.zones import Zone

_MOST_COPIES = 40  # of a cycle, that the largest move passes over
_LONGEST_PATTERN = 400


@dataclass(frozen=True)
class View:
    letter: str  # of a heap's place
    before: tuple[Block, ...]
    body: tuple[Block, ...]
    frame: Frame
    meanings: dict[str, str] = field(default_factory=dict)  # of its letters, as formulas in x
    until: str | None = None  # the test that leaves out the later views' heaps
    domain: Domain = EVERY_T
    wraps: bool = False  # whether it is every period from the first, in which the heaps `before` are absent
    title: str = ""  # which heaps it has, in a word with loops

    @property
    def row(self) -> tuple[Block, ...]:
        return self.before + self.body


@dataclass(frozen=True)
class Sheet:
    """One game, or one class of a family, as its proof sees it."""

    frame: Frame
    spans: tuple[Span, ...]
    outcomes: bool  # or else nim-values
    lead: Form  # heaps that have no move and are N, which come before the word under misère play
    word: Word | Lines
    views: tuple[View, ...]
    zone: Zone | None  # of all the views, if the word has no loop
    explicit: bool = True  # whether every view's letters are formulas in x


def absent(end: Form) -> Block:
    far = subtract(ZERO, ENDLESS)
    return Block("", (ABSENT,), far, far, end)


def behind(powers: Sequence[Power], shift: Form = ZERO) -> tuple[Block, ...]:
    """Laid out so that they end at place 0."""
    blocks = laid(powers, subtract(ZERO, size(powers)))
    return tuple(block._replace(earlier=True, shift=shift) for block in blocks)


def opening(frame: Frame, lead: Form, body: Sequence[Power]) -> View:
    """The first heaps, by their own numbers."""
    return View("x", (absent(lead),), tuple(laid(body, lead)), frame)


def closing(
    view: View, origin: Cubic, cycle: Sequence[Power], largest: Form, zone: Zone, by_place: bool = False
) -> list[View]:
    """The last of the prefix's views, whose place 0 is heap `origin`, with a cycle after it.

    With `by_place`, even a cycle of fixed length is seen by the places in its period.
    """
    end, period = view.row[-1].end, size(cycle)
    if (length := fixed(period)) and not by_place:
        if length > _LONGEST_PATTERN:
            raise Unreadable
        symbols = tuple(symbol for power in cycle for symbol in power.symbols * power.times[0])
        return [replace(view, body=(*view.body, Block(cycle[0].name, symbols, end, end, ENDLESS)))]
    copies = max(-(-largest[k] // period[k]) for k in range(2) if period[k])
    if copies > _MOST_COPIES:
        raise Unreadable
    frame, letter = view.frame, view.frame.letter("ru")
    before = [
        block._replace(earlier=True, shift=add(ZERO, period, back))
        for back in range(copies, 0, -1)
        for block in laid(cycle, add(ZERO, period, -back))
    ]
    meaning = remainder(less("x", frame.cubic(cubic(end, origin))), frame.text(period))
    pure = not view.body and not view.before[-1].name
    steady = View(letter, tuple(before), tuple(laid(cycle, ZERO)), frame, {letter: meaning}, wraps=pure)
    if pure:
        return [steady]
    last, early = add(end, largest), list(view.body)
    for block in laid([*cycle] * copies, end):
        early.append(block._replace(end=last) if (done := zone.ordered(last, block.end)) else block)
        if done:
            break
    return [replace(view, body=tuple(early), until=f"x < {frame.cubic(cubic(last, origin))}"), steady]


def meant(view: View) -> tuple[str, Frame]:
    """The view's place and its frame, with formulas in x for their letters."""
    term = view.meanings.get(view.letter, view.letter)
    index = bracketed(view.meanings.get(view.frame.indices[0], "i"))
    frame = replace(view.frame, indices=(index, view.frame.indices[1]))
    return (term if (term.endswith(")") and " % " in term) or term.isalnum() else bracketed(term)), frame


def place_in_period(sheet: Sheet) -> tuple[str, str] | None:
    """The letter and the formula of a heap's place, if several views share out each period."""
    first, *others = sheet.views
    return (first.letter, first.meanings[first.letter]) if first.wraps and others else None


def about(view: View, alone: bool, place: tuple[str, str] | None = None) -> Prose:
    """The start of a sentence, which says what the view's heaps and letters are. `place` is known already."""

    def short(formula: str) -> str:
        return formula.replace(f"({place[1]})", place[0]).replace(place[1], place[0]) if place else formula

    where = view.title or ("For the first heaps" if view.until else "For all later heaps")
    where += say(", while ${}$", short(view.until)) if view.until else ""
    meanings = (pair for pair in view.meanings.items() if pair != place)
    letters = join(" and ", (say("${}$ = ${}$", letter, short(formula)) for letter, formula in meanings))
    if alone:
        return say("With {}", letters) if letters else Prose()
    return say("{}, with {}", where, letters) if letters else Prose(where)


def letters_of(sheet: Sheet | None) -> list[tuple[str | None, list[tuple[str, str]]]]:
    """For each view, its test and its letters with their meanings."""
    return (
        [(view.until, list(view.meanings.items())) for view in sheet.views]
        if sheet and sheet.explicit
        else []
    )
