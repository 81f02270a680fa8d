"""The search for a short strategy on one view. It is not trusted: a kind's checker judges what it finds.

A rule need only be right at the N-positions that earlier rules leave. Each step adds the rule that serves
most of those, for each move, and a few of the best lists go on.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice, pairwise
from typing import Any

from nimatlas.algebra.affine import Form, subtract
from nimatlas.argument.heaps.blocks import Span, Strip, fixed, is_endless, moved
from nimatlas.argument.heaps.samples import Move, Rule, Sample
from nimatlas.argument.heaps.views import View
from nimatlas.argument.heaps.zones import Unreadable

MOST_RULES = 80
_LONGEST_LIST = 60  # characters, roughly, of the places that a rule lists
_BEAM = 3
_FEW_CUTS = 36
_WORK = 40_000_000  # for one view. A step is one operation on a few thousand bits


def rules(view: View, spans: Sequence[Span], forked: Sequence[Strip] = ()) -> list[Rule]:
    """For a loop, `forked` has its strips. Their tests part the passes where no range will do."""
    heaps = _Heaps(view, spans, forked)
    width = _BEAM if len(heaps.cuts) <= _FEW_CUTS else 1
    beam: dict[int, list[Rule]] = {heaps.needy: []}
    work = _WORK
    while 0 not in beam:
        if (work := work - len(beam) * heaps.cost) < 0:
            raise Unreadable
        found: dict[int, list[Rule]] = {}
        for left, so_far in beam.items():
            for gain, rule in heaps.best(left):
                found.setdefault(left & ~gain, [*so_far, rule])
        if not found or len(next(iter(found.values()))) > MOST_RULES:
            raise Unreadable
        beam = {left: found[left] for left in sorted(found, key=heaps.weight)[:width]}
    return heaps.plainest(beam[0])


class _Heaps(Sample):
    @property
    def cost(self) -> int:
        """Of `best`, at most."""
        cells = len(self._cells)
        return len(self._wins) * cells * (cells + sum(self._moduli)) * (1 + self._offsets[-1] // 8192)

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
