"""A view's rules as rows, for a reader and for the checker, and where each row's N-positions go."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import lcm
from typing import NamedTuple

from nimatlas.algebra.affine import ZERO, Form, add, subtract
from nimatlas.algebra.printing.conditions import among
from nimatlas.argument.heaps.blocks import Block, Span, fixed, is_endless, moved, strips
from nimatlas.argument.heaps.frames import Frame, congruence, conjunction
from nimatlas.argument.heaps.landings import Landing, Reason, landings, reasons
from nimatlas.argument.heaps.samples import Rule
from nimatlas.argument.heaps.views import View, meant
from nimatlas.argument.heaps.zones import Unreadable
from nimatlas.claims.arguments import Row
from nimatlas.claims.prose import Prose, marked, say
from nimatlas.prove.zones import Zone


def _condition(rule: Rule, term: str, frame: Frame) -> str:
    tests = [frame.test(test) for test in rule.tests]
    if rule.places:
        return among(term, [frame.text(place) for place in rule.places])
    return conjunction(
        [*tests, frame.heaps(term, rule.start, rule.end), congruence(term, rule.modulus, rule.residues)]
    )


def shown(view: View, rule: Rule, alone: bool) -> tuple[str, str]:
    """Its condition, and the amount to take, in the view's letters."""
    condition, (amount, place) = _condition(rule, view.letter, view.frame), rule.move
    take = view.frame.plus(view.letter, subtract(ZERO, amount)) if place else view.frame.text(amount)
    return marked("formula", condition) or ("always" if alone else "otherwise"), marked("formula", take)


def row(view: View, rule: Rule) -> Row:
    """In x and the parameter alone."""
    (term, frame), (amount, place) = meant(view), rule.move
    to = frame.plus("x", subtract(ZERO, amount))
    if place:
        to = frame.text(amount) if term == "x" else frame.plus(f"x - {term}", amount)
    return Row(when=conjunction([view.until, _condition(rule, term, frame)]) or "True", to=(to,))


class _Share(NamedTuple):
    """Of the remainders that are `present` in a range, those whose heaps a rule serves."""

    start: Form
    end: Form
    present: set[int]
    served: set[int]

    def serves(self, symbol: int, remainder: int) -> bool:
        return symbol > 0 and remainder in self.served


def outcomes_of(view: View, zone: Zone, spans: Sequence[Span], rules: Sequence[Rule]) -> list[list[Reason]]:
    """For each rule, the N-positions that it is the first to meet, and the P-positions that they go to."""
    found, fixed_places = [list[Landing]() for _ in rules], [list[Reason]() for _ in rules]
    for block in view.body:
        modulus = lcm(1 if block.is_literal else len(block.symbols), *(rule.modulus for rule in rules))
        for k, shares in enumerate(_shares(zone, block, rules, modulus)):
            for share in shares:
                source, (amount, place) = block._replace(start=share.start, end=share.end), rules[k].move
                if place:
                    fixed_places[k] += _to_place(view, zone, source, amount, spans)
                    continue
                _require_legal(zone, amount, amount, spans)
                found[k] += landings(view, zone, source, amount, share.serves, modulus)
    return [
        reasons(view, some, losing=True) + others for some, others in zip(found, fixed_places, strict=True)
    ]


def _shares(zone: Zone, block: Block, rules: Sequence[Rule], modulus: int) -> list[list[_Share]]:
    """For each rule, the parts of the block that it serves, joined where they can be."""
    bounds = {bound for rule in rules for bound in (rule.start, rule.end) if bound is not None}
    bounds |= {moved(place, k) for rule in rules for place in rule.places for k in (0, 1)}
    inside = [
        cut for cut in bounds if not zone.ordered(cut, block.start) and not zone.ordered(block.end, cut)
    ]
    shares, reach = [list[_Share]() for _ in rules], dict[int, Form]()  # how far each last share could go
    for start, end in pairwise([block.start, *sorted(inside, key=_eventually), block.end]):
        zone.ordered(start, end)
        count = fixed(subtract(end, start))
        width = count if block.is_literal and count else min(count or modulus, modulus)
        first = zone.remainder(start, modulus)
        present = {(first + k) % modulus for k in range(width)}
        left = {(first + k) % modulus for k, symbol in enumerate(block.read(zone, start, width)) if symbol}
        for k, (rule, some) in enumerate(zip(rules, shares, strict=True)):
            served = {r for r in left if r % rule.modulus in rule.residues} if _holds(rule, start) else set()
            left -= served
            last = some[-1] if reach.get(k) == start else None
            if last and last.served & present == served & last.present:
                reach[k] = end
                some[-1] = _Share(
                    last.start, end if served else last.end, last.present | present, last.served | served
                )
            elif served:
                reach[k] = end
                some.append(_Share(start, end, present, served))
        if left:
            raise Unreadable
    return shares


def _eventually(place: Form) -> tuple[int, int]:
    return place[1], place[0]


def _holds(rule: Rule, place: Form) -> bool:
    """Whether its range or its list has the place. The zone has been asked for the order of its bounds."""
    if rule.places:
        return place in rule.places
    after = rule.start is None or _eventually(rule.start) <= _eventually(place)
    return after and (rule.end is None or _eventually(place) < _eventually(rule.end))


def _require_legal(zone: Zone, least: Form, most: Form, spans: Sequence[Span]) -> None:
    for low, high in spans:
        holds = _eventually(low) <= _eventually(least) and _eventually(most) <= _eventually(high)
        if holds and zone.ordered(low, least) and zone.ordered(most, high):
            return
    raise Unreadable


def _to_place(view: View, zone: Zone, source: Block, place: Form, spans: Sequence[Span]) -> Iterator[Reason]:
    frame, (start, end) = view.frame, (source.start, source.end)
    if is_endless(end):
        raise Unreadable
    if source.is_literal or fixed(subtract(end, start)):
        symbols = source.read(zone, start, subtract(end, start)[0])
        needy = [k for k, symbol in enumerate(symbols) if symbol]
        start, end = moved(start, needy[0]), moved(start, needy[-1] + 1)
    least, most = subtract(start, place), subtract(moved(end, -1), place)
    _require_legal(zone, least, most, spans)
    (strip,) = strips(view.row, zone, Block("", (0,), place, place, moved(place, 1)), [ZERO])
    if strip.reaches[0][0] != 0:
        raise Unreadable
    target, amounts = strip.targets[0], [frame.text(least), frame.text(most)]
    taken: Prose = say("${}$", amounts[0]) if least == most else say("between ${}$ and ${}$", *amounts)
    heaps, to = frame.heaps(view.letter, start, end), frame.text(add(place, target.shift))
    yield Reason(
        marked("formula", heaps), marked("formula", to), say("P in {}, by taking {}", target.name, taken)
    )
