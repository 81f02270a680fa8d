"""The sizes of a game's trees over a grid of starts, and closed forms guessed from the numbers alone."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import product

from nimatlas.algebra.formula import Formula
from nimatlas.algebra.latex import latex
from nimatlas.claims.findings import Finding, point_text
from nimatlas.claims.terms import Status
from nimatlas.discover.closed_forms import FEWEST_COUNTS, Point, closed_form
from nimatlas.games.piles import Position
from nimatlas.solvers.trees import TreeSize

_MEASURES = {"positions": "distinct positions", "tree_nodes": "nodes of the unfolded tree"}

# Named only after a formula has been found: the guesser never sees this table.
_IN_THE_LITERATURE = {"the Catalan numbers (OEIS A000108)": "comb(2*n, n) // (n + 1)"}


@dataclass(frozen=True)
class Shape:
    """Starting positions, indexed by the values of some letters."""

    name: str
    words: str
    letters: str
    starts: Mapping[Point, Position]

    @classmethod
    def equal_piles(cls, most_piles: int, largest: int) -> "Shape":
        starts: dict[Point, Position] = {
            (n, k): (n,) * k for n in range(1, largest + 1) for k in range(1, most_piles + 1)
        }
        return cls("equal-piles", "k piles of n", "nk", starts)

    @classmethod
    def staircases(cls, most_piles: int) -> "Shape":
        starts: dict[Point, Position] = {(n,): tuple(range(n, 0, -1)) for n in range(1, most_piles + 1)}
        return cls("staircases", "the staircase n, n-1, ..., 1", "n", starts)


def findings(game: str, shape: Shape, sizes: Mapping[Position, TreeSize]) -> Iterator[Finding]:
    """One finding for each measure: fitted on the smaller half of the starts, tested on the rest."""
    points = sorted(shape.starts, key=sum)
    half = max(len(points) // 2, FEWEST_COUNTS)
    for measure, words in _MEASURES.items():
        counts = {point: getattr(sizes[shape.starts[point]], measure) for point in points}
        formula = (
            closed_form({point: counts[point] for point in points[:half]}, shape.letters)
            if points[half:]
            else None
        )
        named = [dict(zip(shape.letters, point, strict=True)) for point in points]
        status: Status = "open"
        claim, wrong = f"no formula for the number of {words} was found.", None
        evidence = (
            "No binomial times a ratio of linear forms fits."
            if points[half:]
            else "There are too few starts."
        )
        if formula:
            guess = Formula.parse(formula, shape.letters)
            wrong = next(
                (at for at, count in zip(named, counts.values(), strict=True) if guess(**at) != count), None
            )
            status, claim = "refuted" if wrong else "checked", f"the number of {words} is {formula}"
            evidence = (
                f"It fails first at {point_text(wrong)}."
                if wrong
                else "Guessed from the counts alone; no proof is attempted."
            )
            evidence += _name_of(counts) if not wrong else ""
        yield Finding(
            game=game,
            convention="normal",
            topic=f"{shape.name}/{measure}",
            status=status,
            statement=f"{game.capitalize()} from {shape.words}: {claim}",
            latex=latex(formula) if formula else "",
            claim={"shape": shape.name, "measure": measure, "formula": formula},
            evidence=evidence,
            fitted=f"the {len(points[:half])} smallest starts",
            tested=f"{len(points[half:])} more, up to {point_text(named[-1])}" if formula else None,
            counterexample=wrong,
        )


def _name_of(counts: Mapping[Point, int]) -> str:
    """A sentence that names the counts, if they are a known sequence from one of its first terms on."""
    for (name, text), shift in product(_IN_THE_LITERATURE.items(), range(3)):
        known = Formula.parse(text, "n")
        if all(len(point) == 1 and known(n=point[0] + shift) == count for point, count in counts.items()):
            return f" These are {name}."
    return ""
