"""Games on several piles, in which a move takes any positive multiple of one of a few vectors.

>>> sorted(PileGame.nim(2).options((1, 2)))
[(0, 2), (1, 0), (1, 1)]
"""

from collections.abc import Iterator
from dataclasses import dataclass
from string import ascii_lowercase
from typing import ClassVar

Position = tuple[int, ...]


@dataclass(frozen=True)
class PileGame:
    """A symmetric game: any reordering of a ray is a ray too."""

    kind: ClassVar[str] = "piles"
    name: str
    rays: tuple[Position, ...]  # no entry is negative, and no ray is zero

    @classmethod
    def nim(cls, piles: int) -> "PileGame":
        return cls("nim", tuple(tuple(int(i == j) for j in range(piles)) for i in range(piles)))

    def __str__(self) -> str:
        return self.name

    @property
    def piles(self) -> int:
        return len(self.rays[0])

    @property
    def letters(self) -> str:
        return ascii_lowercase[: self.piles]

    def options(self, position: Position) -> Iterator[Position]:
        for ray in self.rays:
            option = position
            while min(option := tuple(map(int.__sub__, option, ray))) >= 0:
                yield option
