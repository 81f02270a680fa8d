"""Guesses about the piles' binary digits: nim-sums, powers of two, and conditions that every column meets.

>>> a, b, c = np.indices((16, 16, 16))
>>> next(nim_sums(PileTable("abc", a ^ (b + 1) ^ c % 3 == 0, a >= 0)))
'a ^ (b + 1) ^ (c % 3) == 0'
"""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import combinations, product
from operator import and_, or_, xor

import numpy as np

from nimatlas.algebra.formulas.arrays import values
from nimatlas.algebra.polynomial import sum_formula
from nimatlas.kinds.piles.discover.table import PileTable, Positions, Truths, spread
from nimatlas.kinds.piles.discover.terms import largest_of, operand, outermost

_SAMPLE = 128  # positions of each outcome
_SHAPES = ("{}", "{} + 1", "{} + 2", "{} // 2", "{} // 3", "({} + 1) // 2", "2*{}", "{} // 4", "{} + 3")
_MOST_MIXTURES = 40_000
_KEPT = 3
_DOUBLINGS = 5  # P-positions that must each be about twice the last


def nim_sums(table: PileTable) -> Iterator[str]:
    """The few equations "a nim-sum of functions of single piles is constant" that fit best, if any fits well.

    Each comes with its misère form too, in which the sum is 1 while no part is above 1.
    """
    p_positions, n_positions = spread(table.is_p, _SAMPLE), spread(table.asked & ~table.is_p, _SAMPLE)
    if table.piles < 2 or not len(p_positions) or not len(n_positions):
        return
    moduli = range(2, min(table.side, 41))
    shapes = ["0*{}", *_SHAPES, *(f"{{}} % {m}" for m in moduli)]
    shapes += [f"{{}} // 2 % {m}" for m in moduli[:3]] + [f"{{}} % {m} // 2" for m in moduli[1:6]]
    shapes += [f"{{}} % {m} % 2" for m in moduli[1:8:2]]
    points = np.vstack([p_positions, n_positions])
    parts = np.array([values(shape.format("x"), {"x": points.T}) for shape in shapes], np.int16)
    picks = _picks(table.piles, len(shapes))
    sums = reduce(xor, (parts[picks[:, pile], pile] for pile in range(table.piles)))
    small = reduce(and_, ((parts <= 1)[picks[:, pile], pile] for pile in range(table.piles)))
    on_p = sums[:, : len(p_positions)].astype(np.int32)  # which numpy sorts far faster than shorter numbers
    on_p.sort(axis=1)
    constant = on_p[:, len(p_positions) // 2].astype(np.int16)
    truth = np.arange(len(points)) < len(p_positions)
    errors = np.array([_count((sums == side) != truth) for side in (constant[:, None], small)])
    length = np.array([0, *map(len, shapes[1:])])[picks].sum(axis=1)
    rank = errors * 1000 + length + np.array([[0], [30]])
    for misere, row in zip(*np.divmod(np.argsort(rank, None, "stable")[:_KEPT], len(picks)), strict=True):
        if errors[misere, row] <= min(len(p_positions), len(n_positions)) // 2:
            terms = [shapes[k].format(x) for k, x in zip(picks[row], table.variables, strict=True) if k]
            right = f"(1 if {largest_of(terms)} <= 1 else 0)" if misere else constant[row]
            yield f"{' ^ '.join(term if len(term) == 1 else f'({term})' for term in terms)} == {right}"


def _count(rows: Truths) -> Positions:
    return np.asarray(np.bitwise_count(np.packbits(rows, axis=1)).sum(axis=1, dtype=np.int64))


def _picks(piles: int, shapes: int) -> Positions:
    """A shape for each pile, 0 for none: one shape for two or more piles, or any mixture of the first few."""
    mixed = max(k for k in range(1, shapes + 1) if k**piles <= _MOST_MIXTURES)
    subsets = np.indices((2,) * piles).reshape(piles, -1).T
    mixtures = np.indices((mixed,) * piles).reshape(piles, -1).T
    picks = np.vstack([mixtures, *(k * subsets for k in range(mixed, shapes))])
    return picks.compress(np.count_nonzero(picks, axis=1) >= 2, axis=0)


def doublings(table: PileTable) -> Iterator[str]:
    """For one pile: P-positions that lie just below the powers of two, or below a small multiple of them."""
    last = np.flatnonzero(table.is_p)[-_DOUBLINGS:]
    if len(last) < _DOUBLINGS or len(set(shifts := (last[1:] - 2 * last[:-1]).tolist())) > 1:
        return
    top = int(last[-1]) + shifts[0]
    odd = top // (top & -top)
    shifted = sum_formula([(1, table.variables), (shifts[0], "")])
    power = f"{operand(shifted)} // {odd}" if odd > 1 else shifted
    if shifts[0] >= 1 and odd == 1:
        below = sum_formula([(1, table.variables), (shifts[0] - 1, "")])
        yield f"{operand(below)} & ({shifted}) == 0"
    elif shifts[0] >= 0:
        whole = f"{operand(shifted)} % {odd} == 0 and " if odd > 1 else ""
        yield f"{whole}{power if len(power) == 1 else f'({power})'} & max({power} - 1, 0) == 0"


def column_rules(table: PileTable) -> Iterator[str]:
    """Equations between bit operations that allow just the binary columns seen in P-positions.

    Columns of positions with no pile above 1 are not counted, as misère play differs there.
    An expression is held as its truth table: one bit for each possible column.
    """
    p_positions, piles = np.argwhere(table.is_p & (table.largest > 1)), table.piles
    if piles < 3 or not len(p_positions):
        return
    bits = 1 << np.arange(piles)
    columns = (((p_positions >> place) & 1) @ bits for place in range(table.side.bit_length()))
    allowed = sum(1 << column for column in np.unique(np.concatenate(list(columns))).tolist())
    forbidden = (1 << 2**piles) - 1 - allowed
    alike: dict[int, list[tuple[int, str]]] = {}
    for truths, text in _bit_expressions(table.variables).items():
        alike.setdefault(truths & allowed, []).append((truths, text))
    chains = [
        (
            reduce(or_, (truths ^ chain[0][0] for truths, _ in chain)),
            " == ".join(
                sorted((text for _, text in chain), key=lambda text: (text == "0", -len(text), text))
            ),
        )
        for group in alike.values()
        for size in (2, 3)
        for chain in combinations(sorted(group, key=lambda item: len(item[1]))[:24], size)
    ]
    chosen: list[str] = []
    while forbidden and chains:
        excluded, text = max(chains, key=lambda c: (c[0] & forbidden).bit_count() ** 3 / len(c[1]))
        if not excluded & forbidden:
            return
        forbidden &= ~excluded
        chosen.append(text)
    if chosen:
        yield " and ".join(chosen)


def _bit_expressions(variables: str) -> dict[int, str]:
    """Expressions in ^, | and &, by their truth tables: all with few operands, and the symmetric ones."""
    columns = range(2 ** len(variables))
    by_size = [{sum((column >> k & 1) << column for column in columns): x for k, x in enumerate(variables)}]
    known = {0: "0", **by_size[0]}
    for size in range(1, 4 if len(variables) <= 4 else 2):
        new: dict[int, str] = {}
        for (sign, operation), left in product((("^", xor), ("|", or_), ("&", and_)), reversed(range(size))):
            for (f, x), (g, y) in product(by_size[left].items(), by_size[size - 1 - left].items()):
                if (truths := operation(f, g)) not in known:
                    known[truths] = new[truths] = _bitwise(sign, [x, y])
        by_size.append(new)
    known[sum(column.bit_count() % 2 << column for column in columns)] = " ^ ".join(variables)
    for count in range(1, len(variables) + 1):
        known.setdefault(sum((c.bit_count() >= count) << c for c in columns), _at_least(count, variables))
    return known


def _at_least(count: int, variables: str) -> str:
    """The bits that are set in at least `count` of the piles."""
    if count in (1, len(variables)):
        return _bitwise("|" if count == 1 else "&", variables)
    left, right = variables[: len(variables) // 2], variables[len(variables) // 2 :]
    shares = range(max(0, count - len(right)), min(count, len(left)) + 1)
    ways = [[_at_least(k, half) for k, half in ((j, left), (count - j, right)) if k] for j in shares]
    return _bitwise("|", [_bitwise("&", way) for way in ways])


def _bitwise(sign: str, parts: Sequence[str]) -> str:
    """Brackets go round every part that holds another operation, as few readers know their precedence."""
    plain = [len(parts) == 1 or not outermost(part) & (set("^&|") - {sign}) for part in parts]
    return f" {sign} ".join(part if bare else f"({part})" for part, bare in zip(parts, plain, strict=True))
