"""That the nim-values of a one-heap game repeat for ever, by the library's theorem for its rule.

Each theorem asks that the table's first heaps obey the recurrence. The kernel tries one move from all of them
at once, so an octal game costs a shift of the table for each heap that a split may leave.

>>> solved = solve(Draft(), HeapGame.read("0.77"), Periodicity(71, 12), 0, 30)
>>> solved.definition, solved.position, len(solved.values.table)
('def move := octal [0, 7, 7]', '(sumOf move) [x]', 168)
"""

from itertools import count
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nimatlas.claims.terms import Periodicity
from nimatlas.kinds.heap.rules import NOTHING, ONE_HEAP, TWO_HEAPS, HeapGame
from nimatlas.kinds.heap.solvers.tables import HeapTable
from nimatlas.kinds.subtraction.lean.drafts import KERNEL, MOST_HEAPS, Draft, Work, listed, require_lengths
from nimatlas.kinds.subtraction.lean.sequences import Values
from nimatlas.lean.files import NotExportable

MOST_SPLIT = 2**20  # heaps in the table of a game that splits them
_MOST_STEPS = 2**32  # of the solver


class Solved(NamedTuple):
    """The draft has `values`, and the theorem `solved : ∀ x, NimValue POSITION (values x)`."""

    defines: tuple[str, ...]
    definition: str  # of `move`
    position: str  # the game and the one heap x
    values: Values


def solve(
    draft: Draft, game: HeapGame, lengths: Periodicity, saltus: int, mask: int, is_stated: bool = True
) -> Solved:
    """For an octal game there is also `solves`, which speaks of all sums. The `mask` only steers the work."""
    require_lengths(*lengths, sum(lengths))
    if not (0 < saltus <= lengths.period if game.rule == "all but" else saltus == 0):
        raise NotExportable("the game cannot have that saltus")
    if game.rule == "octal":
        return _octal(draft, game, lengths, mask, is_stated)
    if game.rule == "all but":
        allowed, (values, proof) = (
            f"(· ∉ {list(game.numbers)})",
            _all_but(draft, game, lengths, saltus, is_stated),
        )
    elif game.rule == "powers" and not lengths.preperiod:
        allowed, (values, proof) = (
            f"fun m => ∃ k, m = {game.numbers[0]} ^ k",
            _powers(draft, game, lengths, is_stated),
        )
    else:
        raise NotExportable("no theorem in the library covers such a period of this game")
    draft.theorem("solved", "∀ x, NimValue move x (values x)", proof)
    return Solved(("Subtracting",), f"def move := subtracting {allowed}", "move x", values)


def _table(game: HeapGame, heaps: int) -> NDArray[Any]:
    require_lengths(0, 1, heaps)
    table = HeapTable(game)
    table.search(heaps - 1, _MOST_STEPS)
    if table.last < heaps - 1 and not table.periodicity:
        raise NotExportable(f"a table of {heaps:,} heaps of this game is out of reach")
    return table.values_of(np.arange(heaps))


def _octal(draft: Draft, game: HeapGame, lengths: Periodicity, mask: int, is_stated: bool) -> Solved:
    start, code = max(lengths.preperiod, 1), list(game.numbers)
    heaps, splits = 2 * start + 2 * lengths.period + len(code) - 1, game.takes(TWO_HEAPS, len(code))
    if splits and heaps > MOST_SPLIT:
        raise NotExportable(f"its table would have {heaps:,} heaps, and the limit in Lean is {MOST_SPLIT:,}")
    values = Values(_table(game, heaps), lengths)
    values.define(draft, is_stated)
    draft.lemmas.append("OctalTables")
    mask = mask if 0 <= mask < 2**20 else 0
    half, rare = _tried(values.table, mask, splits)
    test, each = f"Octal.splitsDiffer {code} {heaps} table", Work(7 * values.depth * len(splits) + 5, heaps)
    draft.steps.append(f"def rare : List Nat := {listed(rare)}")
    draft.below("small", test, half, each)
    draft.below("large", f"fun i => {test} (rare.getD i 0)", len(rare), each)
    hints = [_hints(game, values.table, value) for value in range(values.table.max())]
    draft.steps.append(
        "noncomputable def hints : List (List Nat) := [" + ",\n    ".join(map(listed, hints)) + "]"
    )
    costs = [
        len(row) * (3 * values.depth + 8) + min(len(row), len(hints)) * 3 * values.depth for row in hints
    ]
    mean, most = (cost + 4 * len(code) for cost in (sum(costs) // 2**values.depth, max(costs, default=0)))
    values.reaches(draft, f"Octal.toValue {code} {heaps} table hints", mean, most)
    draft.spend(Work(len(code) * (5 * values.depth + 5) + 2 * len(rare) * len(splits), heaps))
    proof = f"Octal.solves_of_table {start} {mask} (rare := rare) tabled gains.periodic\n    "
    proof += f"{KERNEL} {KERNEL} {KERNEL} small large lower"
    draft.theorem("solves", "Sums.Solves move (fun _ => True) values", proof)
    draft.theorem("solved", "∀ x, NimValue (sumOf move) [x] (values x)", "(solves.alone · trivial)")
    return Solved(("Sums", "Octal"), f"def move := octal {code}", "(sumOf move) [x]", values)


def _tried(table: NDArray[Any], mask: int, splits: list[int]) -> tuple[int, list[int]]:
    """A split is tried if it leaves a heap up to half the last rare one, or a rare one. Each is less 1."""
    heaps, is_rare = np.arange(len(table)), np.zeros(len(table), bool)
    for take in splits:
        is_rare |= np.bitwise_count((2 * table + (heaps + take) % 2) & mask) % 2 == 0
    half = int(heaps[is_rare].max(initial=0)) // 2
    return half, (heaps[is_rare & (heaps > half) & (heaps + half + 1 < len(table))] - 1).tolist()


def _hints(game: HeapGame, table: NDArray[Any], value: int) -> list[int]:
    """A few heaps, each less 1, of which every heap that must split to reach the value can leave one.

    For the first heap that is still wanting, the part is taken whose partner has the most common value.
    """
    heaps, often, hints = len(table), np.bincount(table), []
    wanting, splits = table > value, game.takes(TWO_HEAPS, heaps - 1)
    wanting[game.takes(NOTHING, heaps - 1)] &= value > 0
    for take in game.takes(ONE_HEAP, heaps - 1):
        wanting[take + 1 :] &= table[1 : heaps - take] != value
    while wanting[heap := int(wanting.argmax())]:
        wanting[heap] = False
        rests = [table[1 : heap - take] for take in splits if take < heap]
        parts = np.concatenate(
            [np.flatnonzero(rest ^ rest[::-1] == value) + 1 for rest in [table[:0], *rests]]
        )
        if len(parts):
            hints.append((part := int(parts[often[table[parts] ^ value].argmax()])) - 1)
            others = table[1:] != table[part] ^ value
            for take in splits:
                wanting[part + take + 1 :] &= others[: max(heaps - part - take - 1, 0)]
    return hints


def _all_but(
    draft: Draft, game: HeapGame, lengths: Periodicity, saltus: int, is_stated: bool
) -> tuple[Values, str]:
    (q, p), barred = lengths, list(game.numbers)
    first = _table(game, q + p)
    turns = (first.max() + saltus - first[q:].max()) // saltus + 1
    high = int(q + first[q:].argmax() + turns * p)  # a heap whose value passes the first ones by the saltus
    values = Values(_table(game, heaps := high + barred[-1] + p), lengths, saltus)
    values.define(draft, is_stated)
    draft.lemmas.append("AllBut")
    draft.steps.append(f"def barred : List Nat := {listed(barred)}")
    tests = {
        "high": (f"fun y => values y + {saltus} < values {high}", q + p, values.lookup),
        "differ": (
            f"fun m => avoids {heaps} table 0 m 0 || (0 :: barred).contains m",
            heaps,
            Work(5 * values.depth + 5, heaps),
        ),
    }
    for name, (test, below, each) in tests.items():
        draft.below(name, test, below, each)
    values.reaches(
        draft,
        f"toValueWithout {heaps} table barred",
        (4 * heaps.bit_length() + 10) * int(np.bincount(values.table).max()),
    )
    return (
        values,
        f"tabled.of_all_but (barred := barred) {high} {barred[-1]} gains {KERNEL} high differ lower",
    )


def _powers(draft: Draft, game: HeapGame, lengths: Periodicity, is_stated: bool) -> tuple[Values, str]:
    base, p, last = game.numbers[0], lengths.period, 0
    while base**last <= MOST_HEAPS and pow(base, last + 1, p) not in {
        pow(base, k, p) for k in range(last + 1)
    }:
        last += 1
    values = Values(_table(game, heaps := base**last + p), lengths)
    values.define(draft, is_stated)
    draft.lemmas.append("Powers")
    powers = next(k for k in count() if base**k >= heaps)
    values.reaches(draft, f"toValue {heaps} table ((List.range {powers}).map ({base} ^ ·))", 2 * powers)
    lemma = f"Tabled.of_powers (b := {base}) (p := {p}) {last} {powers}"
    return values, f"{lemma} tabled gains.periodic {KERNEL} {KERNEL} lower"
