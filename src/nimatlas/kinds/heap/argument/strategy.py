"""The search for a strategy on one heap. It is not trusted: `prove.strategy` judges its rows."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from nimatlas.algebra.printing.conditions import among
from nimatlas.argument.heaps.frames import congruence, less
from nimatlas.claims.arguments import Row
from nimatlas.claims.terms import Periodicity
from nimatlas.kinds.heap.prove.tables import nim_values
from nimatlas.kinds.heap.rules import NOTHING, ONE_HEAP, TWO_HEAPS, HeapGame

_LONGEST = 700  # preperiod and period together
_LONGEST_UNSPLIT = 8000
_MOST_ROWS = 30
_MOST_LISTED = 14  # numbers in a row
_MOST_PARTS = 60  # sizes of the fixed heap that a split leaves


class Plan(NamedTuple):
    """A way to move from many heaps."""

    take: str
    to: tuple[str, ...]
    wins: frozenset[int]


def _plans(game: HeapGame, values: Sequence[int]) -> Iterator[Plan]:
    end, digits = len(values), dict(game.digits(len(values)))

    def plan(take: str, to: tuple[str, ...], left: Mapping[int, tuple[int, ...]]) -> Plan:
        def wins(x: int, sizes: tuple[int, ...]) -> bool:
            kept = [values[size] for size in sizes if size]
            legal = digits.get(x - sum(sizes), 0) & (NOTHING, ONE_HEAP, TWO_HEAPS)[len(kept)]
            return bool(legal) and len(set(kept + [0] * (len(kept) < 2))) == 1

        return Plan(take, to, frozenset(x for x, sizes in left.items() if wins(x, sizes)))

    if game.rule == "all but":
        for goal in (x for x, value in enumerate(values) if not value):
            yield plan(less("x", str(goal)), (str(goal),), dict.fromkeys(range(goal, end), (goal,)))
        return
    for k, digit in digits.items():
        rest = less("x", str(k))
        if digit & TWO_HEAPS:
            half = f"({rest})//2" if k else "x//2"
            yield plan(str(k), (half, half), {x: ((x - k) // 2,) * 2 for x in range(k, end, 2)})
        yield plan(str(k), (rest,), {x: (x - k,) for x in range(k, end)})
    for k in game.takes(TWO_HEAPS, end):
        for part in range(1, _MOST_PARTS):
            left = {x: (part, x - k - part) for x in range(k + part, end)}
            yield plan(str(k), (str(part), f"x - {k + part}"), left)


def strategy(game: HeapGame, lengths: Periodicity) -> list[tuple[Row, str]]:
    """Rows, each with the amount that it takes: listed heaps first, and then remainders. It may be empty.

    Rows that split the heap are used only if there is no strategy without them.
    """
    if sum(lengths) > (_LONGEST if game.splits else _LONGEST_UNSPLIT):
        return []
    period = 2 * lengths.period
    late = lengths.preperiod + period + sum(game.numbers) + _MOST_PARTS
    values = nim_values(game, late + period).tolist()
    plans, needy = list(_plans(game, values)), {x for x, value in enumerate(values) if value}
    unsplit = [plan for plan in plans if len(plan.to) == 1]
    return _chosen(unsplit, needy, late, period) or _chosen(plans, needy, late, period)


def _chosen(plans: Sequence[Plan], needy: set[int], late: int, period: int) -> list[tuple[Row, str]]:
    """The heaps from `late` on stand for their remainders."""
    last, odd, rows = {x for x in needy if x >= late}, set[int](), []
    while last and plans:
        plan = max(plans, key=lambda plan: (len(plan.wins & last), len(plan.wins & needy)))
        if not (classes := {x % period for x in plan.wins & last}):
            return []
        last -= plan.wins
        served = {x for x in needy if x % period in classes or not last}
        rows.append((congruence("x", period, classes) if last else "True", plan))
        needy, odd = needy - served, odd | served - plan.wins
    listed, odd = list[tuple[str, Plan]](), odd | needy
    while odd and plans and len(rows + listed) <= _MOST_ROWS:
        plan = max(plans, key=lambda plan: len(plan.wins & odd))
        if not (heaps := sorted(plan.wins & odd)[:_MOST_LISTED]):
            return []
        listed.append((among("x", heaps), plan))
        odd -= set(heaps)
    found = [(Row(when=when, to=plan.to), plan.take) for when, plan in listed + rows]
    return found if len(found) <= _MOST_ROWS else []
