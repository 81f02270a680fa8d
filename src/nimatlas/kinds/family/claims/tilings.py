"""The claim that some periodic patches show a family's sequence, on one residue class of n.

A patch's table is stored as its bytes, row by row, deflated by zlib and written in base 64. numpy sees
only t = 0, where row shifts take a coordinate to about 10^9 at most. Coefficients are at most 10^7, so
sums of products fit in 64 bits.
"""

import base64
import zlib
from typing import Annotated

import numpy as np
from pydantic import Field

from nimatlas.algebra.affine import T, form, substitute
from nimatlas.claims.record import Record, Whole
from nimatlas.claims.terms import Periodicity
from nimatlas.kinds.family.claims.patches import Patch, Ray
from nimatlas.kinds.family.claims.powers import ALPHABET

LARGEST_COORDINATE = 10**7
MOST_CELLS = 4_000_000  # in all the tables of a tiling
MOST_PATCHES = 400
WALL_COLUMNS = 48  # right of a tiling's `wall`, in which the checker looks for it
MOST_ROW_SHIFTS = 100  # that a patch may lie to either side of column 0

Small = Annotated[int, Field(ge=-LARGEST_COORDINATE, le=LARGEST_COORDINATE)]
Positive = Annotated[int, Field(ge=1, le=LARGEST_COORDINATE)]
StoredRay = tuple[Small, Small, Small, Small]  # row, column, and how each grows with t
Growing = tuple[Small, Small]  # a number, and how it grows with t


class StoredPatch(Record):
    height: Positive
    width: Positive
    slant: Small
    corner: StoredRay
    tall: bool
    wide: bool
    cuts: Annotated[tuple[tuple[Whole, Whole, Small, Small], ...], Field(max_length=12)]
    table: Annotated[str, Field(max_length=2 * MOST_CELLS)]

    @classmethod
    def of(cls, patch: Patch) -> "StoredPatch":
        return cls(
            height=patch.height,
            width=patch.width,
            slant=patch.slant,
            corner=(*patch.corner,),
            tall=patch.tall,
            wide=patch.wide,
            cuts=patch.cuts,
            table=base64.b64encode(zlib.compress(patch.table.tobytes())).decode(),
        )

    def unpacked(self) -> Patch:
        """Raises ValueError unless the table has exactly the size stated."""
        cells, reader = min(self.height * self.width, MOST_CELLS), zlib.decompressobj()
        try:
            symbols = reader.decompress(base64.b64decode(self.table, validate=True), cells + 1)
        except zlib.error as error:
            raise ValueError("a table is not in zlib's format") from error
        if len(symbols) != self.height * self.width or not reader.eof or reader.unused_data:
            raise ValueError("a table does not have the size stated")
        table = np.frombuffer(symbols, np.uint8).reshape(self.height, self.width)
        return Patch(table, self.slant, Ray(*self.corner), self.tall, self.wide, self.cuts)


class Tiling(Record):
    """For n = first + step * t and each t >= 0, the patches give the first `rows` rows of n symbols.

    The least preperiod is the heap at `settled`. The least period is the heap at `period`: so many rows and
    columns, which may grow with t. The last three fields only tell the checker where to see that a growing
    period is least. For a quadratic one, `wall` is the point of a landmark, and the other two are not used.
    """

    first: Positive
    step: Positive
    charts: Annotated[tuple[StoredPatch, ...], Field(max_length=MOST_PATCHES)]
    rows: Growing
    settled: StoredRay
    period: tuple[Small, Small] | StoredRay
    wall: StoredRay  # a point of the cycle, just left of where a wall breaks a domain's pattern
    run: StoredRay  # a point of the cycle, from which that pattern goes on along the row
    run_length: Growing

    def lengths(self, t: int) -> Periodicity:
        """Both are polynomials in t of degree at most 2."""
        points = (Ray(*ray).at(t) for ray in (self.settled, self.period))
        return Periodicity(*(q * (self.first + self.step * t) + r for _, q, r in points))

    def symbols(self, t: int) -> tuple[str, str]:
        """The prefix and the cycle of a tiling that the checker has accepted."""
        n, (preperiod, period) = self.first + self.step * t, self.lengths(t)
        symbols = np.zeros(preperiod + period, np.uint8)
        rows = range(-MOST_ROW_SHIFTS - 1, len(symbols) // n + MOST_ROW_SHIFTS + 2)
        for patch in map(StoredPatch.unpacked, self.charts):
            extent = (column.tolist() for column in patch.rows_at(t, rows, (MOST_ROW_SHIFTS + 1) * n))
            for q, start, stop in zip(*extent, strict=True):
                start, stop = max(start, -q * n), min(stop, len(symbols) - q * n)
                if start < stop:
                    one = patch.symbol((t, q, np.arange(start, min(stop, start + patch.width))))
                    copies = one.tobytes() * ((stop - start) // len(one) + 1)
                    symbols[q * n + start : q * n + stop] = np.frombuffer(copies, np.uint8, stop - start)
        text = np.frombuffer(ALPHABET.encode(), np.uint8)[symbols].tobytes().decode()
        return text[:preperiod], text[preperiod:]

    def starting_at(self, t: int) -> "Tiling":
        """The same tiling, with its class begun at what was t."""

        def later(ray: StoredRay) -> StoredRay:
            return (*Ray(*ray).at(t)[1:], *ray[2:])

        def begun(patch: StoredPatch) -> StoredPatch:
            cuts = tuple(substitute(cut, T, form(t, 1)) for cut in patch.cuts)
            return StoredPatch(**{**dict(patch), "corner": later(patch.corner), "cuts": cuts})

        return Tiling(
            first=self.first + self.step * t,
            step=self.step,
            charts=tuple(map(begun, self.charts)),
            rows=(self.rows[0] + self.rows[1] * t, self.rows[1]),
            settled=later(self.settled),
            period=self.period if len(self.period) == 2 else later(self.period),
            wall=later(self.wall),
            run=later(self.run),
            run_length=(self.run_length[0] + self.run_length[1] * t, self.run_length[1]),
        )
