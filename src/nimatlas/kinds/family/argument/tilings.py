"""What can be shown of a tiling: the moves as steps in rows of n heaps, its patches, and one member."""

from nimatlas.algebra.polynomial import row_formula
from nimatlas.argument.heaps.cases import paragraph
from nimatlas.argument.heaps.frames import spelled
from nimatlas.claims.arguments import Lines, Section, Table
from nimatlas.claims.prose import say
from nimatlas.kinds.family.claims.tilings import StoredPatch, Tiling
from nimatlas.kinds.family.rules import Family
from nimatlas.kinds.subtraction.prove.periodicity import plain_symbols

_ROWS, _COLUMNS = 16, 72  # that are drawn


def _patch(patch: StoredPatch) -> tuple[str, str, str]:
    sort = "a domain" if patch.tall and patch.wide else "a wall" if patch.tall or patch.wide else "a junction"
    down = f"{patch.height} down and {abs(patch.slant)} {'left' if patch.slant < 0 else 'right'}"
    shifts = [down] * patch.tall + [f"{patch.width} along"] * patch.wide
    return sort, f"{patch.height} by {patch.width}", ", and ".join(shifts) or "it does not"


def tiling_sections(family: Family, tiling: Tiling, outcomes: bool) -> list[Section]:
    name, n = family.parameter, tiling.first
    steps = [
        say(
            "Taking ${}$ goes {} up and {} {}.",
            row_formula((b, a), [name]),
            a,
            abs(b),
            "right" if b < 0 else "left",
        )
        for (b, a), _ in family.spans
    ]
    moves = family.member(n).moves
    symbols = plain_symbols(moves, 1 if outcomes else len(moves), False, _ROWS * n).tolist()
    rows = tuple((str(k * n), spelled(symbols[k * n :][: min(n, _COLUMNS)], outcomes)) for k in range(_ROWS))
    blocks = (
        paragraph(
            "Write the heaps of normal play in rows of ${}$. Each move is then the same step for every ${}$:",
            name,
            name,
        ),
        Lines(lines=tuple(steps)),
        paragraph("With ${}$ = {}, the first rows {}:", name, n, "are" if n <= _COLUMNS else "begin"),
        Table(header=("from heap", "outcomes" if outcomes else "values"), rows=rows),
        paragraph(
            "For every ${}$ of this case the picture is made of these {} patches. Each is a table that "
            "repeats over a convex region.",
            name,
            len(tiling.charts),
        ),
        Table(header=("patch", "table", "repeats after"), rows=tuple(map(_patch, tiling.charts))),
    )
    return [Section(heading="The picture", blocks=blocks)]
