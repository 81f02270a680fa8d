"""Cover a family's members with regions: which sort of proof is sought, and for how long.

Rows with a phase come first, and then words, which a reader and Lean can follow. Where a few words do not
finish, traces take the rest if a parameter is divided, and cones if none is.

All work is counted in steps, so the answer does not depend on a machine's speed.
"""

from collections.abc import Iterator
from itertools import chain

from nimatlas.algebra.verdict import Budget
from nimatlas.kinds.multifamily.analysis import members as sampling
from nimatlas.kinds.multifamily.analysis.cones import ConeSearch, Found, scales
from nimatlas.kinds.multifamily.analysis.covering import TraceSearch
from nimatlas.kinds.multifamily.analysis.words import CELL_STEPS, WORD_STEPS, WordSearch
from nimatlas.kinds.multifamily.claims.answers import Share
from nimatlas.kinds.multifamily.claims.certificate import RegionWord
from nimatlas.kinds.multifamily.prove.proofs import Proof
from nimatlas.kinds.multifamily.rules import MultiFamily
from nimatlas.progress import Progress

STEPS = 1_200_000  # for one family; a step is about a ten-thousandth of a second
_KEPT, _KEPT_IF_AHEAD, _KEPT_IF_FLAT = 10, 50, 96  # percent of the steps, for cones
_FOR_WORDS = 50_000  # steps, before traces
_FEW_TRACES = 300
_SPELLED = 3  # of many cones, that become words


def best_search(
    family: MultiFamily, given: str | None, cap: int, budget: Budget, progress: Progress
) -> "RegionSearch":
    """The search that covers most. In three parameters a division seldom finishes, so cones are tried too."""
    searches: list[RegionSearch] = []
    views = sampling.views_of(family, given)[: 2 if len(family.parameters) > 2 else 1]
    for members in views:
        with budget.part(budget.steps if members is views[-1] else budget.steps // 4) as part:
            searches.append(search := RegionSearch(family, members, cap, part))
            search.run(progress)
        if search.complete:
            return search
    return max(searches, key=lambda search: (search.share or Share(0, 1, 0)).covered)


class RegionSearch(WordSearch):
    def run(self, progress: Progress) -> None:
        whole = self.budget.steps
        for _ in chain(self._long_periods(), self._divided() if self.members.division else self._undivided()):
            progress(f"regions ({len(self.proofs)} proved)", whole - max(self.budget.steps, 0), whole)
            if self.budget.steps <= 0:
                return

    def _divided(self) -> Iterator[None]:
        """Words where they finish, since proofs to read and Lean need them. Traces take what they leave.

        If a few traces finish, words probably can too, and get a second turn.
        """
        words = self._pieces()
        yield from self._for(min(_FOR_WORDS, self.budget.steps // 2), words)
        if self.complete:
            return
        left, count = [*(piece.points for piece in sorted(self._waiting)), *self._stuck], len(self.proofs)
        tracing = TraceSearch(self._family, self.members, self._cap, self._marks, self.budget)
        for proof in tracing.proofs(left):
            self.proofs += [proof] if proof else []
            self.complete = tracing.complete
            yield
        if self.complete and not self._stuck and len(self.proofs) < _FEW_TRACES:
            mixed, self.proofs = self.proofs, self.proofs[:count]
            for _ in self._for(min(4 * _FOR_WORDS, self.budget.steps), words):
                pass
            if not self.complete:
                self.proofs, self.complete = mixed, True

    def _for(self, steps: int, work: Iterator[None]) -> Iterator[None]:
        least = self.budget.steps - steps
        for _ in work:
            yield
            if self.budget.steps < least:
                return

    def _undivided(self) -> Iterator[None]:
        """Words where they finish, since proofs to read and Lean need them. Otherwise, cones as well."""
        whole, few, cost = self.budget.steps, list[Found](), 0
        for found in (trial := self._cone_search()).cones():
            few.append(found)
            if (cost := cost + WORD_STEPS + 2 * CELL_STEPS * found.runs) > whole // 2:
                break
        is_small = not (left := len(trial.left))
        is_flat = not is_small and scales(self._family, self.members.wide, self._small)
        yield from map(self._spell, few if is_small else ())
        for _ in self._pieces():
            yield
            kept = _KEPT_IF_FLAT if is_flat else _KEPT if len(self._left()) < left else _KEPT_IF_AHEAD
            if not is_small and self.budget.steps < whole * kept // 100:
                break
        if self.complete:
            return
        if is_flat:  # cones hold all that these words do, in simpler regions
            self.proofs = [proof for proof in self.proofs if not isinstance(proof.entry, RegionWord)]
            yield from map(self._spell, few[:_SPELLED])
        for found in (search := self._cone_search()).cones():
            lengths = found.check.lengths(self.members.wide)
            if self.members.wide.is_bounded() or not lengths.region.is_bounded():
                self.proofs.append(Proof(found.cone, lengths))
            yield
        if not is_small and not len(search.left):  # the regions may be many, and yet finitely many
            self._waiting, self._stuck, self._marks = [], [], search.left
            yield from self._pieces()

    def _cone_search(self) -> ConeSearch:
        return ConeSearch(self._family, self._cap, self.members.wide, self._left(), self.budget)

    def _spell(self, found: Found) -> None:
        self._prove(found.cone.sample, True, flat_steps=12 * found.runs + 200)
