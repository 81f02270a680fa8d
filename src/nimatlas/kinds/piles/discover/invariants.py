"""Invariants: statements that all P-positions meet, though other positions may meet them too.

Some hold on a small table and fail on a larger one. Others are all that can be said of a
game with no formula.

>>> a, b, c = np.indices((16, 16, 16))
>>> guess = dead_guesses(PileTable("abc", a ^ b ^ c == 0, a >= 0))[0]
>>> guess.words, guess.counterexample
('in a P-position, the largest pile is the sum of the other two', (3, 5, 6))
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import combinations, pairwise

import numpy as np

from nimatlas.algebra.formulas.arrays import values
from nimatlas.algebra.polynomial import sum_formula
from nimatlas.claims.prose import join, marked, say
from nimatlas.kinds.piles.discover.relations import Alone, DigitSums, Relation, Unmoved, relations
from nimatlas.kinds.piles.discover.table import PileTable, Positions, Truths
from nimatlas.kinds.piles.discover.terms import vocabulary

_MOST_INVARIANTS = 4
_FEWEST_WITNESSES = 6  # P-positions that make an invariant plausible
_LOOKS = range(3, 16)  # the largest piles of the tables on which a person would guess
_LEAST_SHARE = 0.1  # of the positions still allowed, that an invariant must rule out
_LONGEST_BASE = 16  # characters of a term whose residues are worth stating
_SAMPLE = 4096
_OPENING = "in a P-position, "


@dataclass(frozen=True)
class Invariant:
    words: str
    formula: str | None  # a condition that every P-position is said to meet
    fitted: int  # the largest pile of the table on which it came up
    counterexample: tuple[int, ...] | None  # the least in the table: by sum, and then as a word
    test: Relation | DigitSums | Alone | Unmoved | None = None  # for where there is no formula


def dead_guesses(table: PileTable) -> list[Invariant]:
    """What one would guess while the table grows, and where each guess first fails.

    A guess is plausible once enough P-positions meet it, if it rules out a position that no simpler
    guess of that time does.
    """
    p_positions, guesses = _positions(table, table.is_p), dict[Relation | DigitSums, int]()
    small = _positions(table, table.asked & (table.largest <= _LOOKS[-1]))
    for largest in _LOOKS[: max(0, table.side - 1 - _LOOKS[0])]:
        seen, allowed = p_positions[p_positions.max(axis=1) <= largest], small[small.max(axis=1) <= largest]
        for guess in relations(seen, table.symmetric) if len(seen) >= _FEWEST_WITNESSES else ():
            if not (held := guess.holds(allowed)).all():
                guesses.setdefault(guess, largest)
                allowed = allowed[held]
    dead: list[Invariant] = []
    for guess, largest in guesses.items():
        if len(dead) < _MOST_INVARIANTS and len(against := p_positions[~guess.holds(p_positions)]):
            least = tuple(against[against.sum(axis=1).argmin()].tolist())
            words, formula = guess.words(table.variables), guess.formula(table.variables)
            dead.append(Invariant(_OPENING + words, formula, largest, least))
    return dead


def invariants(table: PileTable) -> list[Invariant]:
    """Statements fitted on the inner half of the table that hold on all of it, the strongest first.

    Each needs P-positions in the outer half to bear it out.
    """
    inner = table.corner(table.side // 2)
    if min(inner.is_p.sum(), table.is_p.sum() - inner.is_p.sum()) < _FEWEST_WITNESSES:
        return []
    said: tuple[tuple[str, Alone | Unmoved], ...] = (*_lines(table, inner), *_symmetry(table))
    shapes = [Invariant(words, None, inner.side - 1, None, test) for words, test in said]
    return [*_conditions(table, inner)[: _MOST_INVARIANTS - len(shapes)], *shapes]


def _positions(table: PileTable, cube: Truths) -> Positions:
    """In dictionary order, and with the piles in increasing order if their order does not matter."""
    for smaller, larger in pairwise(table.grid.values()) if table.symmetric else ():
        cube = cube & (smaller <= larger)
    return np.argwhere(cube)


def _conditions(table: PileTable, inner: PileTable) -> list[Invariant]:
    """Conditions that all P-positions meet, chosen greedily by the share of positions newly ruled out."""
    seen, p_positions = _positions(inner, inner.is_p), np.argwhere(table.is_p)
    asked, variables = np.flatnonzero(table.asked), table.variables
    sample = np.transpose(np.unravel_index(np.random.default_rng(0).choice(asked, _SAMPLE), table.is_p.shape))
    allows: dict[tuple[str, str | None, Relation | DigitSums | None], Truths] = {}
    every = _positions(table, table.is_p) if table.symmetric else p_positions
    for relation in relations(_positions(table, table.is_p & (table.largest < inner.side)), table.symmetric):
        if relation.holds(every).all():
            allows[relation.words(variables), relation.formula(variables), relation] = relation.holds(sample)
    for words, formula in (*_bands(inner, seen), *((say("${}$", text), text) for text in _bounds(inner))):
        if values(formula, table.columns(p_positions)).all():
            allows[words, formula, None] = values(formula, table.columns(sample))
    chosen, allowed = list[Invariant](), np.ones(_SAMPLE, bool)
    while allows:
        best = max(allows, key=lambda said: (allowed & ~allows[said]).sum() / (len(said[0]) + 200))
        held = allows.pop(best)
        if (allowed & ~held).sum() < _LEAST_SHARE * max(allowed.sum(), _SAMPLE / 8):
            break
        chosen.append(Invariant(_OPENING + best[0], best[1], inner.side - 1, None, best[2]))
        allowed &= held
    return chosen


def _bounds(table: PileTable) -> Iterator[str]:
    """Residues that P-positions avoid, and bounds on terms that hold near the origin and further out."""
    p_positions = np.argwhere(table.is_p)
    far, columns = table.largest[table.is_p] >= table.side // 2, table.columns(p_positions)
    if not 0 < far.mean() < 1:
        return

    @cache
    def taken(base: str) -> list[Positions]:
        """The values of a term's base: near the origin, and further out."""
        least = (found := values(base, columns).astype(np.int64, copy=False)).min()
        seen = np.bincount(2 * (found - least) + far).nonzero()[0]
        return [seen[seen % 2 == is_far] // 2 + least for is_far in (0, 1)]

    for term in vocabulary(table.variables, table.side, table.symmetric, rich=False):
        inner, outer = taken(term.base)
        if term.modulus:
            residues = frozenset((np.concatenate([inner, outer]) % term.modulus).tolist())
            is_plausible = len(p_positions) >= _FEWEST_WITNESSES * term.modulus
            sets = [residues] if is_plausible and len(term.base) < _LONGEST_BASE else []
        else:
            ends = [(inner.max(), outer.max(), 1), (inner.min(), outer.min(), -1)]
            sets = [
                frozenset(value for value in term.range if sign * value <= sign * near)
                for near, distant, sign in ends
                if sign * distant <= sign * near
                and (term.low < near or not term.open_below)
                and near < term.high
            ]
        yield from filter(None, map(term.test, sets))


def _bands(table: PileTable, p_positions: Positions) -> Iterator[tuple[str, str]]:
    """For two piles, a narrow wedge that holds the P-positions. It widens, as no table fixes a slope."""
    if table.piles != 2:
        return
    a, b = [marked("formula", variable) for variable in table.variables]
    views = [(np.sort(p_positions), f"min({a}, {b})", f"max({a}, {b})", "the smaller", "the larger pile")]
    for pairs, x, y, x_words, y_words in views if table.symmetric else [(p_positions, a, b, a, b), *views]:
        run, rise = pairs.T
        if len(np.unique(run)) < _FEWEST_WITNESSES:
            continue
        slope = np.polyfit(run, rise, 1)[0]
        width = math.ceil(1.5 * np.abs(rise - slope * run).max())
        if slope > 0.1 and 0 < width <= rise.max() / 6:
            doubt = width / run.max() / 2
            least, most = math.floor(100 * (slope - doubt)), math.ceil(100 * (slope + doubt))
            low, high = (sum_formula([(k, x), (100 * c, "")]) for k, c in ((least, -width), (most, width)))
            words = y_words + f" is {least / 100:.2f} to {most / 100:.2f} times " + x_words
            yield words + f", give or take {width}", f"{low} <= 100*{y} <= {high}"
            return


def _lines(table: PileTable, inner: PileTable) -> Iterator[tuple[str, Alone]]:
    """Says which piles of a P-position the other piles determine."""
    fixed = [
        pile
        for pile in range(table.piles)
        if table.is_p.sum(axis=pile).max() == 1 and inner.asked.sum(axis=pile).max() > 1
    ]
    test = Alone(tuple(tuple(int(k == pile) for k in range(table.piles)) for pile in fixed))
    others = "the other pile" if table.piles == 2 else "the other piles"
    if len(fixed) == table.piles:
        yield "no two P-positions differ in just one pile", test
    elif fixed:
        names = join(" or of ", (marked("formula", table.variables[pile]) for pile in fixed))
        yield say("given {}, at most one value of {} makes a P-position", others, names), test


def _symmetry(table: PileTable) -> Iterator[tuple[str, Unmoved]]:
    pairs = tuple(pair for pair in combinations(range(table.piles), 2) if table.unchanged_by_swap(*pair))
    swaps = [say("${}$ with ${}$", table.variables[i], table.variables[j]) for i, j in pairs]
    if table.symmetric:
        yield "a P-position stays one when its piles are put in another order", Unmoved(pairs)
    elif swaps:
        yield "a P-position stays one after swapping " + join(", or ", swaps), Unmoved(pairs)
