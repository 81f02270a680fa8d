"""Cases for thousands of regions, which may overlap.

Neighbours with one answer are joined where they fill a wider cell. Then the widest cell comes first, and each
later one keeps what is not yet taken. A few cells with one answer make a case. Nothing here is trusted.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import combinations
from math import prod
from operator import mul

from nimatlas.algebra.cells import Cell
from nimatlas.algebra.growing import grown
from nimatlas.algebra.multivariate import RING, MultiPolynomial, reduced, substitutions
from nimatlas.algebra.partitions import Index
from nimatlas.algebra.printing.descriptions import cells_of, cells_spelled
from nimatlas.kinds.multifamily.analysis.parts import Part, written
from nimatlas.kinds.multifamily.claims.certificate import RegionCase
from nimatlas.kinds.multifamily.prove.checker import Members
from nimatlas.kinds.multifamily.prove.conditions import Conditions
from nimatlas.progress import Progress, silent

Answer = tuple[str, str]  # the preperiod and the period

_MOST_TRIED = 60  # formulas of wider regions, on a thin one
_MOST_IN_A_CASE = 3  # cells
_PARTS_OF_A_SUM = (2, 3, 4)  # a new period is written as a sum of two moves over one of these, if it is one
_PRIME = 2**61 - 1


class _Formula:
    def __init__(self, polynomial: MultiPolynomial, text: str = "") -> None:
        self.polynomial, self.text = polynomial, text
        self._terms = [
            (
                int(c.numerator) * pow(int(c.denominator), -1, _PRIME),
                [k for k, power in enumerate(powers) for _ in range(power)],
            )
            for powers, c in polynomial.items()
        ]

    def __call__(self, point: Sequence[int]) -> int:
        return sum([c * prod([point[k] for k in places]) for c, places in self._terms]) % _PRIME


class _Hull:
    """A cell's affine hull, and a point of it modulo a prime, at which few polynomials vanish by chance."""

    def __init__(self, cell: Cell) -> None:
        weights = [pow(7, (k + 5) ** 3, _PRIME) for k in range(len(cell.generators))]
        scale, *point = (sum(map(mul, weights, column)) for column in zip(*cell.generators, strict=True))
        self._cell, self.point = cell, [c * pow(scale, -1, _PRIME) % _PRIME for c in point]

    @cached_property
    def known(self) -> list[tuple[MultiPolynomial, MultiPolynomial]]:
        is_full = -self._cell.thinness[0] > len(self.point)
        return [] if is_full else substitutions(self._cell.points)


class _Formulas:
    """Writes one of the two lengths. A formula that was read off a wide region also takes thin ones."""

    def __init__(
        self, members: Members, favoured: Sequence[MultiPolynomial], spare: Sequence[MultiPolynomial] = ()
    ) -> None:
        """The `favoured` formulas are tried before those of wider regions, and the `spare` ones after."""
        self._system, self._uses = members.system, Counter[_Formula]()
        self._favoured = [_Formula(*written(self._system, formula, ())) for formula in favoured]
        self._spare = [_Formula(*written(self._system, formula, ())) for formula in spare]
        self._known = {formula.polynomial: formula for formula in (*self._spare, *self._favoured)}
        self._common, self._count = list[_Formula](), 0

    def text(self, polynomial: MultiPolynomial, hull: _Hull) -> str:
        self._count += 1
        if self._count < _MOST_TRIED**2 // 10 or not self._count % _MOST_TRIED:
            self._common = [formula for formula, _ in self._uses.most_common(_MOST_TRIED)]
        value = _Formula(polynomial)(hull.point)
        for formula in (*self._favoured, *self._common, *self._spare):
            if formula(hull.point) == value and (
                formula.polynomial == polynomial or not reduced(formula.polynomial - polynomial, hull.known)
            ):
                break
        else:
            forms = dict.fromkeys((polynomial, reduced(polynomial, hull.known)))
            spellings = (written(self._system, form, hull.known) for form in forms)
            simple, text = min(spellings, key=lambda spelling: len(spelling[1]))
            formula = self._known.setdefault(simple, _Formula(simple, text))
        self._uses[formula] += 1
        return formula.text


def carved(members: Members, parts: Sequence[Part], progress: Progress = silent) -> list[RegionCase]:
    context, matters = Conditions(members.system, members.wide).context, members.some_of
    answers, wide = _by_answer(members, parts), list[tuple[Cell, Answer]]()
    for done, (answer, cells) in enumerate(answers.items()):
        progress("merging regions", done, len(answers))
        wide += [(cell, answer) for cell in grown(cells, context, matters)]
    wide.sort(key=lambda pair: pair[0].thinness)
    index, kept = Index([cell for cell, _ in wide]), defaultdict[Answer, list[Cell]](list)
    for place, (cell, answer) in enumerate(wide):
        progress("separating regions", place, len(wide))
        kept[answer] += filter(matters, index.outside(cell, (1 << place) - 1))
    cases = []
    for (preperiod, period), cells in kept.items():
        cells.sort(key=lambda cell: cell.thinness)
        for start in range(0, len(cells), _MOST_IN_A_CASE):
            when = cells_spelled(cells[start : start + _MOST_IN_A_CASE], context, members.system.names)
            cases.append((cells[start].thinness, RegionCase(when=when, preperiod=preperiod, period=period)))
    return [case for _, case in sorted(cases, key=lambda pair: pair[0])]


def _by_answer(members: Members, parts: Sequence[Part]) -> dict[Answer, list[Cell]]:
    regions = [(cell, part) for part in parts for cell in cells_of(part.points & members.wide)]
    sums = [one + other for one, other in combinations(members.moves, 2)]
    periods = _Formulas(members, sums, [total / k for k in _PARTS_OF_A_SUM for total in sums])
    preperiods, answers = _Formulas(members, [RING.zero]), defaultdict[Answer, list[Cell]](list)
    for cell, part in sorted(regions, key=lambda pair: pair[0].thinness):
        if members.some_of(cell):
            hull = _Hull(cell)
            answers[preperiods.text(part.preperiod, hull), periods.text(part.period, hull)].append(cell)
    return answers
