"""The sheet of one class: its word with named blocks, and its views, which follow the checker's stretches.

A loop's first pass is seen with the blocks before it, and each later pass after the one before.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from typing import NamedTuple

from nimatlas.algebra.affine import EVERY_T, ONE, OUTER, ZERO, Domain, Form, add, substitute, variable
from nimatlas.argument.heaps.blocks import Power, laid, size
from nimatlas.argument.heaps.frames import Cubic, Frame, cubic, less, remainder
from nimatlas.argument.heaps.views import Sheet, View, behind, closing, opening
from nimatlas.argument.heaps.words import LONGEST_LITERAL, Repeat, drawn, names, run_of, tidy
from nimatlas.argument.heaps.zones import Settling, Unreadable
from nimatlas.claims.arguments import Run
from nimatlas.claims.prose import say
from nimatlas.kinds.family.claims import powers
from nimatlas.kinds.family.claims.powers import ALPHABET
from nimatlas.kinds.family.claims.words import ClassWord
from nimatlas.kinds.family.rules import Family, on_class
from nimatlas.prove.zones import Zone


class Loop(NamedTuple):
    body: "Items"
    times: Form
    length: Cubic  # of all its passes, if it lies in no other


Items = list[Power | Loop]


def named(word: powers.Word, naming: Iterator[str], outer: bool = True) -> Items:
    items: Items = []
    for _, group in groupby(word, key=type):
        some = list(group)
        flat = (
            Power(tuple(map(ALPHABET.index, p.symbols)), p.times) for p in some if isinstance(p, powers.Power)
        )
        items += tidy(flat, naming, LONGEST_LITERAL)
        for loop in (item for item in some if isinstance(item, powers.Loop)):
            length = tuple(powers.length((loop,), t) if outer else 0 for t in range(4))
            items.append(Loop(named(loop.body, naming, False), loop.times, length))
    return items


def _put(items: Items, slot: int, index: Form) -> Items:
    return [
        item._replace(times=substitute(item.times, slot, index))
        if isinstance(item, Power)
        else Loop(_put(item.body, slot, index), substitute(item.times, slot, index), item.length)
        for item in items
    ]


def _tail(items: Items, slot: int = OUTER) -> list[Power]:
    """The last pass of the last loop, and what follows it."""
    suffix: list[Power] = []
    for item in reversed(items):
        if isinstance(item, Loop):
            return _tail(_put(item.body, slot, add(item.times, ONE, -1)), slot + 1) + suffix
        suffix.insert(0, item)
    return suffix


def _runs(items: Items, frame: Frame, outcomes: bool, depth: int = 0) -> list[Run | Repeat]:
    return [
        run_of(item, frame, outcomes)
        if isinstance(item, Power)
        else Repeat(
            _runs(item.body, frame, outcomes, depth + 1),
            say("for ${}$ = 0, …, ${}$", frame.indices[depth], frame.text(add(item.times, ONE, -1))),
        )
        for item in items
    ]


def _names(items: Items) -> list[str]:
    return [
        name for item in items for name in ([item.name] if isinstance(item, Power) else _names(item.body))
    ]


def _range(items: Items) -> str:
    every = _names(items)
    return f"block {every[0]}" if len(every) == 1 else f"blocks {every[0]} to {every[-1]}"


@dataclass
class _Walk:
    """Views of a word with loops. While each has its place as a formula in `term`, `origin` is not None."""

    frame: Frame
    term: str
    origin: Cubic | None
    view: View
    views: list[View]

    def fresh(self, before: list[Power], title: str, domain: Domain = EVERY_T, letters: str = "yw") -> View:
        letter = self.frame.letter(letters)
        meanings = {letter: less(self.term, self.frame.cubic(self.origin))} if self.origin else {}
        title = title if meanings else title + say(", with ${}$ counted from the first of them", letter)
        return View(
            letter, behind(before), (), replace(self.frame, later=True), meanings, None, domain, False, title
        )

    def close(self, end: Cubic | None) -> None:
        until = f"{self.term} < {self.frame.cubic(end)}" if end else None
        self.views += [replace(self.view, until=until)] * bool(self.view.body)

    def over(self, items: Items, domain: Domain = EVERY_T, slot: int = OUTER) -> None:
        for item in items:
            end = self.view.row[-1].end
            if isinstance(item, Power):
                self.view = replace(self.view, body=(*self.view.body, *laid([item], end)))
                continue
            flat = [power for power in item.body if isinstance(power, Power)]
            step, index = size(flat), self.frame.indices[slot - OUTER]
            if len(flat) < len(item.body) or step[OUTER]:
                self.origin = None
            begun = self.origin and cubic(end, self.origin)
            self.over(_put(item.body, slot, ZERO), domain, slot + 1)
            through = say(", to the end of the pass ${}$ = 0 of {}", index, _range(item.body))
            self.view = replace(self.view, title=(self.view.title or "For the first heaps") + through)
            self.close(begun and cubic(step, begun))
            last = add(item.times, ONE, -2)
            inside = Domain(last) if slot == OUTER else Domain(domain.last_i, last)
            passes = f"{index} <= {replace(self.frame, later=True).text(add(last, ONE))}"
            self.view = self.fresh(
                _tail(item.body, slot + 1),
                say("In each later pass, ${}$", f"1 <= {passes}"),
                inside,
            )
            if begun:
                offset, unit = less(self.term, self.frame.cubic(begun)), self.frame.text(step)
                meanings = {self.view.letter: remainder(offset, unit), index: remainder(offset, unit, "//")}
                self.view = replace(self.view, meanings=meanings)
                self.origin = tuple(map(sum, zip(begun, item.length, strict=True)))
            self.over(_put(item.body, slot, add(variable(slot), ONE)), inside, slot + 1)
            self.close(self.origin)
            self.view = self.fresh(_tail([item], slot), f"After the last pass of {_range(item.body)}", domain)


def sheet_of(family: Family, word: ClassWord, outcomes: bool, misere: bool) -> Sheet:
    naming, letters = names(), [letter for letter in "ijk" if letter != family.parameter]
    frame = Frame(family.parameter, word.first, word.step, (letters[0], letters[1]))
    prefix, cycle = named(word.prefix, naming), named(word.cycle, naming)
    spans = tuple(
        (on_class(low, word.first, word.step), on_class(high, word.first, word.step))
        for low, high in family.spans
    )
    largest = on_class(family.largest_move, word.first, word.step)
    lead = on_class(family.smallest_move, word.first, word.step) if misere else ZERO
    runs = drawn(_runs(prefix, frame, outcomes), _runs(cycle, frame, outcomes))
    zone = None if word.has_loops else Settling()
    try:
        views, explicit = _views(frame, word, prefix, cycle, lead, largest, zone)
    except Unreadable:
        views, explicit = [], False
    return Sheet(frame, spans, outcomes, lead, runs, tuple(views), zone, explicit)


def _views(
    frame: Frame, word: ClassWord, prefix: Items, cycle: Items, lead: Form, largest: Form, zone: Zone | None
) -> tuple[list[View], bool]:
    walk = _Walk(frame, "x", cubic(ZERO), opening(frame, lead, []), [])
    walk.over(prefix)
    if not powers.has_loops(word.cycle):
        origin = walk.origin or cubic(ZERO)
        *early, last = closing(walk.view, origin, _tail(cycle), largest, zone or Settling())
        if not walk.origin:
            early = [replace(view, until=None) for view in early]
            last = (
                replace(
                    last, meanings={}, title=say("In each later period, by the place ${}$ in it", last.letter)
                )
                if early
                else last
            )
        return [*walk.views, *early, last], bool(walk.origin)
    first: list[View] = []
    if prefix:  # the cycle's first view is needed twice: after the prefix, and after the cycle
        walk.origin, done = None, len(walk.views)
        walk.over(cycle)
        first = walk.views[: done + 1]
    period = frame.cubic(tuple(powers.length(word.cycle, t) for t in range(4)))
    term = remainder(less("x", frame.text(lead)), period)
    walk = _Walk(frame, term, None if prefix else cubic(ZERO), walk.view, [])
    start = walk.fresh(_tail(cycle), "From the start of a period", letters="ru")
    walk.view = replace(start, wraps=not prefix)
    walk.over(cycle)
    walk.close(None)
    return first + walk.views, bool(walk.origin)
