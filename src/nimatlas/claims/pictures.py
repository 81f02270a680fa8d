"""P-positions as data to be drawn. A solver or the store supplies them, and `report` draws them."""

from dataclasses import dataclass

STRIP_HEAPS = 48
FAMILY_HEAPS, FAMILY_MEMBERS = 360, 72  # more would blur
PICTURE_SIDE = 64  # of a box of piles


@dataclass(frozen=True)
class Strip:
    title: str
    outcomes: str  # a P or an N for each heap
    values: list[int] | None


@dataclass(frozen=True)
class Strips:
    rows: tuple[Strip, ...]


@dataclass(frozen=True)
class FamilyPicture:
    title: str
    letter: str
    first: int
    rows: tuple[str, ...]  # the outcomes of the members from `first` on


@dataclass(frozen=True)
class PilePicture:
    title: str
    positions: list[list[int]]  # of two or three piles, each in increasing order


Picture = Strips | FamilyPicture | PilePicture
