"""Where a printed preperiod and period are a word's, as polynomials: on an affine hull inside some part."""

from collections.abc import Sequence
from typing import NamedTuple

import islpy as isl

from nimatlas.algebra.merging import coalesced
from nimatlas.algebra.multivariate import RING, MultiPolynomial, of_row, value_at, vanishes
from nimatlas.algebra.polyhedra import SET, equalities, pieces_of, polyhedron, single
from nimatlas.algebra.presburger import point_of
from nimatlas.algebra.rows import Row, added
from nimatlas.kinds.multifamily.lean.setting import Setting
from nimatlas.kinds.multifamily.lean.words import Word
from nimatlas.lean.files import NotExportable

_MOST_POINTS = 40  # that are taken one at a time


class Leaf(NamedTuple):
    word: int
    part: int
    zeros: tuple[Row, ...]  # in the word's variables


class Covers:
    def __init__(self, setting: Setting, words: Sequence[Word], misere: bool) -> None:
        self._setting, self._words, self._misere = setting, words, misere
        self._parts = {
            (k, j): word.outside(word.lifted(part.points))
            for k, word in enumerate(words)
            for j, part in enumerate(word.parts)
        }

    def near(self, points: isl.Set) -> list[tuple[int, int]]:
        return [place for place, part in self._parts.items() if not part.is_disjoint(points)]

    def leaves(
        self, near: list[tuple[int, int]], points: isl.Set, lengths: Sequence[MultiPolynomial]
    ) -> tuple[list[Leaf], bool]:
        """With whether they hold every member of the points. If not, the claim is false or has no word."""
        found, members = list[Leaf](), self._setting.members
        for k, j in near:
            for piece in self._pieces(k, j, points):
                if all(vanishes(gap, piece) for gap in self._gaps(k, j, lengths)):
                    points -= self._take(found, k, j, piece, lengths)
        for _ in range(_MOST_POINTS):
            if not members.some_in(points):
                return found, True
            one = single(point_of(points & members.points))
            if not (holding := [(k, j, piece) for k, j in near for piece in self._pieces(k, j, one)]):
                return found, False
            k, j, piece = holding[0]
            points -= self._take(found, k, j, piece, lengths)
            if any(value_at(gap, point_of(piece)) for gap in self._gaps(k, j, lengths)):
                return found, False
        raise NotExportable("on some piece of a case, its lengths are not a word's as polynomials")

    def _pieces(self, k: int, j: int, points: isl.Set) -> list[isl.Set]:
        word, shared = self._words[k], points & self._parts[k, j]
        return [] if shared.is_empty() else pieces_of(coalesced(word.lifted(word.inside(shared))))

    def _gaps(self, k: int, j: int, lengths: Sequence[MultiPolynomial]) -> list[MultiPolynomial]:
        word, part = self._words[k], self._words[k].parts[j]
        lead = word.value(word.data.moves[0]) * (self._misere and part.late)
        scaled = list(zip(RING.gens, map(of_row, word.scaled), strict=False))
        own = word.value(part.preperiod) + lead, word.value(word.data.period)
        return [length.compose(scaled) - value for length, value in zip(lengths, own, strict=True)]

    def _take(
        self, found: list[Leaf], k: int, j: int, piece: isl.Set, lengths: Sequence[MultiPolynomial]
    ) -> isl.Set:
        word, zeros = self._words[k], tuple(equalities(piece)) if any(self._gaps(k, j, lengths)) else ()
        if (leaf := Leaf(k, j, zeros)) not in found:
            found.append(leaf)
        hull = polyhedron(piece.dim(SET), [added((), row, sign) for row in zeros for sign in (1, -1)])
        return word.outside(word.lifted(word.parts[j].points) & hull)
