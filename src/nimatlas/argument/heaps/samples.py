"""A view's heaps at some values of t and i, as the bits of one number, and the rules that pick some of them.

A rule takes one amount, on a range of places with some remainders, or at a few listed places.
"""

from collections.abc import Sequence
from functools import cache
from itertools import accumulate, pairwise
from math import lcm
from typing import NamedTuple

from nimatlas.algebra.affine import Form, Point, add, value
from nimatlas.argument.heaps.blocks import Span, Strip, is_endless, moved
from nimatlas.argument.heaps.views import View
from nimatlas.prove.zones import Restriction

_LARGEST_MODULUS = 12  # that is tried only as a common multiple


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


class Sample:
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


def _bits(text: str) -> int:
    """Its first character is the lowest bit."""
    return int(text[::-1] or "0", 2)
