"""The search for a short strategy on one view. It is not trusted: a kind's checker judges what it finds.

A rule takes one amount, on a range of places with some remainders, or at a few listed places. It need only be
right at the N-positions that earlier rules leave. Sets of heaps are the bits of a number, over some samples.
"""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from itertools import accumulate, islice, pairwise
from math import lcm
from typing import Any, NamedTuple

from nimatlas.algebra.affine import Form, Point, add, subtract, value
from nimatlas.argument.heaps.blocks import Span, Strip, fixed, is_endless, moved
from nimatlas.argument.heaps.views import View
from nimatlas.argument.heaps.zones import Unreadable
from nimatlas.prove.zones import Restriction

MOST_RULES = 80
_LONGEST_LIST = 60  # characters, roughly, of the places that a rule lists
_LARGEST_MODULUS = 12  # that is tried only as a common multiple
_BEAM = 3
_FEW_CUTS = 36


class Move(NamedTuple):
    """Take `amount`, or if it is a `place`, go there."""

    amount: Form
    place: bool = False


class Rule(NamedTuple):
    move: Move
    start: Form | None = None
    end: Form | None = None
    modulus: int = 1
    residues: tuple[int, ...] = (0,)
    places: tuple[Form, ...] = ()  # in place of a range
    tests: tuple[Restriction, ...] = ()


def rules(view: View, spans: Sequence[Span], forked: Sequence[Strip] = ()) -> list[Rule]:
    """For a loop, `forked` has its strips. Their tests part the passes where no range will do."""
    heaps = _Heaps(view, spans, forked)
    width = _BEAM if len(heaps.cuts) <= _FEW_CUTS else 1
    beam: dict[int, list[Rule]] = {heaps.needy: []}
    while 0 not in beam:
        found: dict[int, list[Rule]] = {}
        for left, so_far in beam.items():
            for gain, rule in heaps.best(left):
                found.setdefault(left & ~gain, [*so_far, rule])
        if not found or len(next(iter(found.values()))) > MOST_RULES:
            raise Unreadable
        beam = {left: found[left] for left in sorted(found, key=heaps.weight)[:width]}
    return heaps.plainest(beam[0])


class _Heaps:
    def __init__(self, view: View, spans: Sequence[Span], forked: Sequence[Strip]) -> None:
        self._view, self._forked = view, forked
        widths = {len(block.symbols) for block in view.body if not block.is_literal}
        widths |= {common if (common := lcm(*widths)) <= _LARGEST_MODULUS else 1}
        self._moduli = [d for d in range(1, max(widths) + 1) if any(width % d == 0 for width in widths)]
        self._edges = {edge for block in view.body for edge in (block.start, block.end)}
        self._moves = self._moves_of(spans)
        takes = [end for span in spans for end in span]
        cuts = self._edges | {add(block.end, take) for block in view.row for take in takes}
        cuts |= {moved(add(m.amount, s), k) for m in self._moves if m.place for s in takes for k in (0, 1)}
        cuts = {cut for cut in cuts if not is_endless(cut)}
        first, last, longest = view.body[0].start, view.body[-1].end, self._moduli[-1]
        if is_endless(last):
            last = moved(add(view.body[-1].start, max(takes, key=lambda f: f[1::-1])), longest)
        self._first, self._last = first, last
        self._sample([*cuts, last], longest)
        typical = self._points[len(self._points) - 1 - value(view.domain.last_i, self._points[-1]) * 2 // 3]
        inside = [cut for cut in cuts if value(first, typical) < value(cut, typical) < value(last, typical)]
        self.cuts = [first, *sorted(inside, key=lambda cut: (value(cut, typical), cut)), last]
        self.below, self.residue = cache(self._below), cache(self._residue)
        self._lower = [self.below(cut) for cut in self.cuts]
        self._cells = [end & ~start for start, end in pairwise(self._lower)]
        self._marks = 0
        for start, end in pairwise(self.cuts):
            self._marks |= self.below(end) & self.below(moved(start, longest)) & ~self.below(start)
        self._solve(spans)

    def _moves_of(self, spans: Sequence[Span]) -> list[Move]:
        """From a range of moves one may take little, or go to the last P-position of a run."""
        moves = [Move(low) for low, _ in spans]
        if ranges := [span for span in spans if span[0] != span[1]]:
            moves += [Move(moved(low, k)) for low, _ in ranges for k in range(1, self._moduli[-1])]
            moves += [Move(high) for _, high in ranges]
            for block in self._view.row:
                width = len(block.symbols)
                ends = [
                    k for k in range(width) if block.symbols[k] == 0 and block.symbols[k + 1 : k + 2] != (0,)
                ]
                moves += [Move(moved(block.end, k - width), True) for k in ends]
        return moves

    def _sample(self, cuts: Sequence[Form], longest: int) -> None:
        """One t at which the cuts are in their final order and far apart. With loops, the first few too."""
        lines = sorted({cut[1::-1] for cut in cuts})
        large = 0
        while any(
            b[0] > a[0] and b[1] - a[1] + (b[0] - a[0]) * large < longest + 2 for a, b in pairwise(lines)
        ):
            large += 1
        ts = sorted({*range(4), min(max(large, 7), 12)}) if self._forked else [large]
        self._points: list[Point] = [point for t in ts for point in self._view.domain.points(t)]
        self._ranges = [(value(self._first, point), value(self._last, point)) for point in self._points]
        self._offsets = [0, *accumulate(end - start for start, end in self._ranges)]
        self._all = (1 << self._offsets[-1]) - 1

    def _below(self, cut: Form) -> int:
        mask = 0
        for point, (start, end), offset in zip(self._points, self._ranges, self._offsets, strict=False):
            mask |= (1 << min(max(value(cut, point), start), end) - start) - 1 << offset
        return mask

    def _residue(self, modulus: int, residues: int) -> int:
        """`residues` has a bit for each."""
        pattern = "".join("01"[residues >> k & 1] for k in range(modulus))
        each = [
            (pattern * ((end - start) // modulus + 2))[start % modulus :][: end - start]
            for start, end in self._ranges
        ]
        return _bits("".join(each))

    def _solve(self, spans: Sequence[Span]) -> None:
        """Which heaps need a move, and from which each move reaches a P-position."""
        self.needy, self._wins = 0, dict.fromkeys(self._moves, 0)
        for point, (start, end), offset in zip(self._points, self._ranges, self._offsets, strict=False):
            ends = [(value(low, point), value(high, point)) for low, high in spans]
            floor, losing = start - max(high for _, high in ends), 0
            for block in self._view.body if self._view.wraps else self._view.row:
                low, high = max(value(block.start, point), floor), min(value(block.end, point), end)
                if low < high and 0 in block.symbols:
                    pattern = "".join("01"[symbol == 0] for symbol in block.symbols)
                    phase = (low - value(block.origin, point)) % len(pattern)
                    losing |= (
                        _bits((pattern * ((high - low) // len(pattern) + 2))[phase:][: high - low])
                        << low - floor
                    )
            window = (1 << end - start) - 1
            self.needy |= (~losing >> start - floor & window) << offset
            for move in self._moves:
                amount, wins = value(move.amount, point), 0
                if not move.place and any(low <= amount <= high for low, high in ends):
                    wins = losing << amount
                elif move.place and amount >= floor and losing >> amount - floor & 1:
                    for low, high in ends:
                        wins |= (1 << high - low + 1) - 1 << amount + low - floor
                self._wins[move] |= (wins >> start - floor & window) << offset

    def weight(self, heaps: int) -> tuple[int, int]:
        """A short strip takes as long to write as a long one, so only the first heaps of each count."""
        return (heaps & self._marks).bit_count(), heaps.bit_count()

    def mask(self, rule: Rule) -> int:
        mask = self.residue(rule.modulus, sum(1 << residue for residue in rule.residues))
        mask &= self._all if rule.start is None else ~self.below(rule.start)
        mask &= self._all if rule.end is None else self.below(rule.end)
        if rule.places:
            mask = 0
            for place in rule.places:
                mask |= self.below(moved(place, 1)) & ~self.below(place)
        for point, (low, high) in (
            zip(self._points, pairwise(self._offsets), strict=True) if rule.tests else ()
        ):
            if not all(value(f, point) % m == 0 if m else value(f, point) >= 0 for f, m in rule.tests):
                mask &= ~((1 << high) - (1 << low))
        return mask

    def best(self, left: int) -> list[tuple[int, Rule]]:
        """For each move, the rule that serves most of these heaps, after the heaps that it serves."""
        found = []
        for move, wins in self._wins.items():
            if not left & ~wins:
                return [(left, Rule(move))]
            if left & wins:
                options = (self._ranged(move, left), self._listed(move, left))
                clean = [(gain, rule) for rule in options if rule and (gain := self.mask(rule) & left)]
                found += [max(clean, key=lambda option: self.weight(option[0]))] if clean else []
        return found or list(self._by_strips(left))

    def _ranged(self, move: Move, left: int) -> Rule | None:
        """The best of the widest ranges, for each set of remainders, in which the move always wins."""
        losses, wanted, last = left & ~self._wins[move], left & self._wins[move], len(self._cells)
        lost = [(place, losses & cell) for place, cell in enumerate(self._cells) if losses & cell]
        best, most = None, (0, 0)
        for modulus in self._moduli:
            classes = [(1 << k, self.residue(modulus, 1 << k)) for k in range(modulus)]
            useful = sum(bit for bit, mask in classes if wanted & mask)
            walls = [(place, sum(bit for bit, mask in classes if heaps & mask)) for place, heaps in lost]
            stop = last if self._goes_on(modulus) else last - 1
            walls = [
                (-1, useful),
                *(wall for wall in walls if wall[0] < stop and wall[1] & useful),
                (stop, useful),
            ]
            for first, (low, behind) in enumerate(walls, 1):
                kept, after = useful, left & ~self._lower[min(low + 1, last)]
                for high, ahead in islice(walls, first, None):
                    gain = kept & ahead and after & self._lower[high] & self.residue(modulus, kept)
                    if gain and not gain & losses and (weight := self.weight(gain)) > most:
                        best, most = (low + 1, high, modulus, kept), weight
                    if not (kept := kept & ~ahead) & behind:
                        break
        if not best:
            return None
        low, high, modulus, kept = best
        residues = tuple(k for k in range(modulus) if kept >> k & 1)
        return Rule(move, self.cuts[low], None if high == last else self.cuts[high], modulus, residues)

    def _goes_on(self, modulus: int) -> bool:
        """Whether a rule by such remainders may have no end."""
        last = self._view.body[-1]
        return not is_endless(last.end) or len(last.symbols) % modulus == 0

    @cached_property
    def _singles(self) -> list[tuple[Form, int, int]]:
        """The places in cells of fixed length, each with its heaps and the room that it takes in a list."""
        cells = list(pairwise(self.cuts))[: -1 if is_endless(self._view.body[-1].end) else None]
        counts = ((start, min(fixed(subtract(end, start)) or 0, _LONGEST_LIST)) for start, end in cells)
        places = [moved(start, k) for start, count in counts for k in range(count)]
        return [
            (p, self.below(moved(p, 1)) & ~self.below(p), 2 + len(self._view.frame.text(p))) for p in places
        ]

    def _listed(self, move: Move, left: int) -> Rule | None:
        places, room, losses = [], _LONGEST_LIST, left & ~self._wins[move]
        for place, heaps, cost in self._singles:
            if heaps & left and not heaps & losses:
                if (room := room - cost) < 0:
                    break
                places.append(place)
        return Rule(move, places=tuple(places)) if places else None

    def _by_strips(self, left: int) -> Iterator[tuple[int, Rule]]:
        for strip in self._forked:
            for move, wins in self._wins.items():
                whole = Rule(move, strip.start, strip.end, tests=strip.zone.tests)
                if (inside := self.mask(whole) & left) & wins:
                    modulus = self._moduli[-1]
                    kept = [k for k in range(modulus) if not self.residue(modulus, 1 << k) & inside & ~wins]
                    rule = whole._replace(modulus=modulus, residues=tuple(kept))
                    if gain := self.mask(rule) & left:
                        yield gain, rule

    def _served(self, some: Sequence[Rule]) -> list[int] | None:
        """The heaps that each rule serves, if the rules win."""
        left, served = self.needy, []
        for rule in some:
            served.append(self.mask(rule) & left)
            if served[-1] & ~self._wins[rule.move]:
                return None
            left &= ~served[-1]
        return None if left else served

    def plainest(self, found: list[Rule]) -> list[Rule]:
        """Without the rules and the tests that it can spare, and with ranges that end where blocks do."""
        for k in reversed(range(len(found) - 1)):
            if self._served(shorter := found[:k] + found[k + 1 :]) is not None:
                found = shorter
        for k, served in enumerate(self._served(found) or ()):
            later = self.needy & ~served
            for earlier in found[:k]:
                later &= ~self.mask(earlier)
            for change in self._changes(found[k], served):
                if (
                    mask := self.mask(tried := found[k]._replace(**change))
                ) & served == served and not mask & later:
                    found[k] = tried
        return found

    def _changes(self, rule: Rule, served: int) -> Iterator[dict[str, Any]]:
        """Each is kept if the rule then serves the same heaps, so the plainest come last."""
        edges = sorted((edge for edge in self._edges if not is_endless(edge)), key=lambda f: (f[1], f[0], f))
        if rule.places:
            yield {"places": tuple(p for p in rule.places if self.mask(rule._replace(places=(p,))) & served)}
            return
        yield {"residues": tuple(k for k in rule.residues if self.residue(rule.modulus, 1 << k) & served)}
        yield from ({"start": edge} for edge in edges if rule.start is not None)
        yield from ({"end": edge} for edge in reversed(edges) if rule.end is not None)
        for modulus in reversed(self._moduli):
            if rule.modulus % modulus == 0:
                residues = tuple(k for k in range(modulus) if self.residue(modulus, 1 << k) & served)
                yield {"modulus": modulus, "residues": residues}
        yield from ({"start": None}, {"tests": ()})
        if self._goes_on(rule.modulus):
            yield {"end": None}


def _bits(text: str) -> int:
    """Its first character is the lowest bit."""
    return int(text[::-1] or "0", 2)
