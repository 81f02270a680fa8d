"""The answer to `solve` for a family in several parameters."""

from collections.abc import Iterable
from dataclasses import dataclass

from nimatlas.claims.findings import Json
from nimatlas.kinds.family.claims.answers import FamilySolution


@dataclass(frozen=True)
class Share:
    """How many of the members with no move above `largest_move` lie in a proved case."""

    covered: int
    members: int
    largest_move: int

    @staticmethod
    def of_all(shares: Iterable["Share | None"]) -> "Share | None":
        """For disjoint parts of a family."""
        kept = list(filter(None, shares))
        covered, members = sum(one.covered for one in kept), sum(one.members for one in kept)
        return Share(covered, members, kept[0].largest_move) if kept else None

    def __str__(self) -> str:
        percent = 1000 * self.covered // self.members / 10  # rounded down, so 100% is every one
        return (
            f"The proved cases cover {percent:g}% of the {self.members:,} members "
            f"with no move above {self.largest_move}."
        )


@dataclass(frozen=True, kw_only=True)
class RegionSolution(FamilySolution):
    share: Share | None  # where the theorem is not complete
    summary: Json | None = None  # the cases grouped by their period, where they are too many for a page
