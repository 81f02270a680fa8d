"""A set of integer points, written as a short condition.

Each piece of the set is widened, by dropping or loosening one test at a time, for as long as it stays
among the points allowed. Pieces that others then cover are left out.

>>> everything, points = isl.Set("{ [a, b] : a > 0 }"), isl.Set("{ [a, b] : a > 0 and (b = 2a or b < a) }")
>>> describe(points, points, everything, "ab")[0]
'b < a or b == 2*a'
"""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import partial, reduce
from itertools import product
from math import gcd, lcm, prod
from operator import le, mul

import islpy as isl

from nimatlas.algebra.cells import Cell, Residue, Test, bounds_of, dot, passing, tightened
from nimatlas.algebra.merging import coalesced
from nimatlas.algebra.polyhedra import SET, conjunctions, directions, pieces_of, polyhedron, row_of, union
from nimatlas.algebra.polynomial import sum_formula
from nimatlas.algebra.presburger import point_of
from nimatlas.algebra.rows import Row, added
from nimatlas.algebra.verdict import Undecided

Within = Callable[[isl.Set, isl.Set], bool]

_LOOSENINGS = (1, 2, 3, 4, 6, 8)
_MOST_CLASSES = 20_000  # of residues, in one piece


_Chain = tuple[str, ...]
"""A comparison: terms, with signs between them."""


def describe(
    needed: isl.Set, allowed: isl.Set, context: isl.Set, names: Sequence[str], within: Within = le
) -> tuple[str, isl.Set]:
    """A condition and its points in `context`: they hold all of `needed`, and lie in `allowed`.

    `within` says whether one set lies in another. It may pass over points that do not matter.
    """
    size, found = context.dim(SET), list[tuple[list[Test], isl.Set]]()
    within = partial(_within_touched, within)
    hull = needed.remove_divs().simple_hull().to_set() & needed.affine_hull().to_set()
    pieces = sorted(pieces_of(coalesced(needed)), key=directions, reverse=True)
    for tests in (option for piece in [hull, *pieces] for option in _linear_tests(piece)):
        points = _meeting(tests, context)
        if not within(points, union(size, (part for _, part in found))) and within(points, allowed):
            tests = _widened(tests, allowed, context, within)
            found.append((tests, _meeting(tests, context)))
    for one in found[::-1]:
        kept = [other for other in found if other is not one]
        if within(one[1] & needed, union(size, (part for _, part in kept))):
            found = kept
    points = union(size, (part for _, part in found))
    if len(found) == 2:
        for row in (test for test in found[0][0] if not isinstance(test, Residue)):
            off = context - _on(edge := added(row, (1,)), size)
            if within(points, off) and within(off, points):
                return "{0} != {2}".format(*_comparison(edge, names, True)), off
    found.sort(key=lambda option: (len(option[0]), point_of(option[1])[::-1]))
    return _joined([_texts(tests, names, part) for tests, part in found]), points


def spelled(points: isl.Set, names: Sequence[str]) -> str:
    """The set's constraints as a condition, with nothing widened or left out."""
    everything = polyhedron(len(names), [])
    options = [tests for piece in pieces_of(points) for tests in _linear_tests(piece)]
    return _joined([_texts(tests, names, _meeting(tests, everything)) for tests in options])


def cells_of(points: isl.Set) -> list[Cell]:
    """Cells that make up exactly this set. Some may be empty, and they may overlap."""
    everything, cells = Cell.everything(points.dim(SET)), list[Cell | None]()
    for conjunction in points.get_basic_sets():
        piece = conjunction.to_set()
        around = everything.meeting(bounds_of(piece))
        if around and conjunction.dim(isl.dim_type.div) and not around.points.is_equal(piece):
            parts = [cell for tests in _linear_tests(piece) if (cell := everything.meeting(tests))]
            if not union(points.dim(SET), (cell.points for cell in parts)).is_equal(piece):
                raise Undecided("a set changed as it was cut into classes of residues")
            cells += parts
        else:
            cells.append(around)
    return [cell for cell in cells if cell]


def faces(cell: Cell, context: Cell) -> list[Test]:
    """Few tests that pick a cell out of a context that holds it: its equations, facets and residues."""
    zeros = {
        row: frozenset(
            k for k, ray in enumerate(cell.generators) if not dot(tightened(row, cell.classes), ray)
        )
        for row in cell.rows
    }
    proper = [face for face in zeros.values() if len(face) < len(cell.generators)]
    rows = [row for row in zeros if zeros[row] and not any(zeros[row] < face for face in proper)]
    rows.sort(key=lambda row: (zeros[row] in proper, sum(map(bool, row[1:])), sum(map(abs, row[1:])), row))
    tests: list[Test] = []
    for row in rows:
        tight = tightened(row, cell.classes)
        tests += [row] if zeros[row] in proper else [tight, added((), tight, -1)]
    kept: list[Test] = []
    for test in [*cell.residues, *tests, *cell.rows]:
        if not context.implies(test):
            kept.append(test)
            context = context.cut(test) or cell
    return kept


def cells_spelled(cells: Sequence[Cell], context: Cell, names: Sequence[str]) -> str:
    """A condition for the cells, within a context that holds them."""
    return _joined([_in_cell(faces(cell, context), names, cell) for cell in cells])


def condition_for(tests: Sequence[Test], names: Sequence[str], cell: Cell) -> str:
    """A condition for the tests, which pick out the cell."""
    return _joined([_in_cell(tests, names, cell)])


def _in_cell(tests: Sequence[Test], names: Sequence[str], cell: Cell) -> list[str]:
    return _chains(tests, names, lambda row: cell.implies(added((), row, -1)))


def _within_touched(within: Within, part: isl.Set, other: isl.Set) -> bool:
    """isl is slow to subtract many pieces with residues, even those that lie apart."""
    touched = (piece for piece in pieces_of(other) if not piece.is_disjoint(part))
    return within(part, union(part.dim(SET), touched))


def _linear_tests(points: isl.Set) -> Iterator[list[Test]]:
    """A floor is hard to read, so a set is cut into classes of residues, on each of which it is linear."""
    size = points.dim(SET)
    for forms in conjunctions(points):
        moduli = [lcm(*(_moduli(form, size)[k] for form, _ in forms)) for k in range(size)]
        if prod(moduli) > _MOST_CLASSES:
            raise Undecided("a condition has too many residues to be written")
        for residues in product(*map(range, moduli)):
            rows = [(_whole(_linear(form, residues)), is_equality) for form, is_equality in forms]
            tests = [added((), row, sign) for row, is_equality in rows for sign in (1, -1)[: 1 + is_equality]]
            if all(row[0] >= 0 for row in tests if not any(row[1:])):
                classes = [Residue(k, moduli[k], r) for k, r in enumerate(residues) if moduli[k] > 1]
                varying = {row for row in tests if any(row[1:])}
                tests = sorted(varying, key=lambda row: (-sum(map(abs, row[1:])), row))
                if not _meeting([*classes, *tests], polyhedron(size, [])).is_empty():
                    yield [*classes, *tests]


def _floors(form: isl.Aff) -> list[tuple[int, isl.Aff]]:
    times = row_of(form)[0][1 + form.dim(isl.dim_type.in_) :]
    return [(times[k], form.get_div(k)) for k in range(form.dim(isl.dim_type.div)) if times[k]]


def _moduli(form: isl.Aff, size: int) -> list[int]:
    """For each coordinate, a step that changes what is inside each floor by a whole number."""
    moduli = [1] * size
    for _, inner in _floors(form):
        slopes = _linear(inner, [0] * size)[1:]
        moduli = list(map(lcm, moduli, _moduli(inner, size), (slope.denominator for slope in slopes)))
    return moduli


def _linear(form: isl.Aff, residues: Sequence[int]) -> list[Fraction]:
    """The row that has the form's values on a class of residues."""
    row, over = row_of(form)
    total = [Fraction(c) for c in row[: len(residues) + 1]]
    for times, inner in _floors(form):
        floor = _linear(inner, residues)
        floor[0] -= sum(map(mul, floor, (1, *residues))) % 1
        total = [c + times * other for c, other in zip(total, floor, strict=True)]
    return [c / over for c in total]


def _whole(row: Sequence[Fraction]) -> Row:
    scaled = [int(c * lcm(*(entry.denominator for entry in row))) for c in row]
    return tuple(c // (gcd(*scaled) or 1) for c in scaled)


def _widened(tests: list[Test], allowed: isl.Set, context: isl.Set, within: Within) -> list[Test]:
    for test in list(tests):
        if within(_meeting(others := [other for other in tests if other is not test], context), allowed):
            tests = others
    for place, test in enumerate(list(tests)):
        for loose in looser(test):
            wider = [*tests[:place], loose, *tests[place + 1 :]]
            if within(points := _meeting(wider, context), allowed):
                tests = tests if within(points, _meeting(tests, context)) else wider
            elif not isinstance(test, Residue):
                break
    return tests


def looser(test: Test) -> Iterator[Test]:
    if isinstance(test, Residue):
        divisors = (d for d in range(test.modulus - 1, 1, -1) if test.modulus % d == 0)
        yield from (Residue(test.place, d, test.residue % d) for d in divisors)
    else:
        yield from (added(test, (slack,)) for slack in _LOOSENINGS)


def _meeting(tests: Sequence[Test], context: isl.Set) -> isl.Set:
    return reduce(isl.Set.intersect, (passing(test, context.dim(SET)) for test in tests), context)


def _on(row: Row, size: int) -> isl.Set:
    return polyhedron(size, [row, added((), row, -1)])


def _joined(options: list[list[str]]) -> str:
    if not options:
        return "False"
    common = [text for text in options[0] if all(text in option for option in options)]
    rest = [" and ".join(text for text in option if text not in common) for option in options]
    either = " or ".join(rest) if all(rest) else ""
    return " and ".join([*common, *([f"({either})" if common else either] if either else [])]) or "True"


def _texts(tests: Sequence[Test], names: Sequence[str], points: isl.Set) -> list[str]:
    return _chains(tests, names, lambda row: points <= _on(row, len(names)))


def _chains(tests: Sequence[Test], names: Sequence[str], is_tight: Callable[[Row], bool]) -> list[str]:
    """A test that is tight at all the points is written as an equation."""
    residues = (test for test in tests if isinstance(test, Residue))
    rows = [test for test in tests if not isinstance(test, Residue)]
    rows.sort(key=lambda row: -row[1:].count(0))
    chains: list[_Chain] = [(f"{names[k]} % {modulus}", "==", str(r)) for k, modulus, r in residues]
    chains += [_comparison(row, names, is_tight(row)) for row in rows]
    return _chained(list(dict.fromkeys(chains)))


def _chained(chains: list[_Chain]) -> list[str]:
    """Two bounds on one term become one comparison, and lower bounds come before upper ones.

    >>> _chained([("r", "<=", "a + 1"), ("q", "<", "3"), ("r", ">", "a")])
    ['a < r <= a + 1', 'q < 3']
    """
    for lower in [chain for chain in chains if chain[1][0] == ">"]:
        term, sign, bound = lower
        if upper := next((chain for chain in chains if _is_upper(chain) and chain[0] == term), None):
            joined = (bound, "<" if sign == ">" else "<=", *upper)
            chains = [joined if chain == upper else chain for chain in chains if chain != lower]
    return [" ".join(chain) for chain in sorted(chains, key=_is_upper)]


def _is_upper(chain: _Chain) -> bool:
    return len(chain) == 3 and chain[1][0] == "<"


def _comparison(row: Row, names: Sequence[str], is_equality: bool) -> _Chain:
    """With the last coordinate on the left, and no negative term."""
    constant, terms = row[0], [(times, name) for times, name in zip(row[1:], names, strict=True) if times]
    flip = -1 if terms and terms[-1][0] < 0 else 1
    strict = not is_equality and constant == -1 and any(times < 0 for times, _ in terms)
    left = [(flip * times, name) for times, name in terms if flip * times > 0]
    right = [(-flip * times, name) for times, name in terms if flip * times < 0]
    sign = "==" if is_equality else ("<" if flip < 0 else ">") + "=" * (not strict)
    return sum_formula(left), sign, sum_formula([*right, (-flip * (constant + strict), "")])
