"""Reasons for the nim-value v2((a | b) + 1), the *gap*: the lowest binary place where no pile has a 1."""

from nimatlas.claims.prose import Prose
from nimatlas.kinds.piles.argument.parts.setting import results_of, told
from nimatlas.kinds.piles.argument.tables.lines import Strategy
from nimatlas.kinds.piles.argument.tables.tidying import joined, read, tidy
from nimatlas.kinds.piles.prove.strategy.checker import Task
from nimatlas.kinds.piles.rules.game import Rule


def _is_gap(task: Task) -> bool:
    piles = task.game.variables
    if len(piles) != 2 or not task.further:
        return False
    return bool(tidy(task.target) == tidy(read(f"v2(({' | '.join(piles)}) + 1) == v2({task.further})")))


def gap_strategy(task: Task, strategy: Strategy) -> Prose | None:
    """Why the table is right, if its rows make a pile x with a 1 in the place h into h - 1 and x - h."""
    h, piles = task.further, task.game.variables
    if not _is_gap(task):
        return None
    wanted = {
        (tidy(read(f"{x} & {h} != 0")), frozenset(tidy(read(y)) for y in (f"{h} - 1", f"{x} - {h}")))
        for x in piles
    }
    if {(tidy(when), frozenset(to)) for orbit in strategy.orbits for when, to in orbit} != wanted:
        return None
    return told(
        "$G$ counts the binary places, from the right, before the first in which neither pile has a 1. As "
        "it is larger than the value that is wanted, some pile has a 1 in the place worth ${h}$: say that "
        "${}$ has. Then ${h} - 1$ has a 1 in every lower place, and neither it nor ${} - {h}$ has a 1 in "
        "that one.",
        piles[0],
        piles[0],
        h=h,
    )


def gap_reason(task: Task, rule: Rule) -> Prose | None:
    """Why the rule changes the value, if it leaves two piles whose sum is one less than an old pile."""
    h, total = task.further, tidy(joined("+", [*results_of(rule), read("1")]))
    if not _is_gap(task) or total not in map(read, task.game.variables):
        return None
    return told(
        "leaves two piles with the sum ${} - 1$. If they have the value, both have a 0 in the place ${h}$, "
        "and their lower digits add up to between ${h} - 1$ and $2*{h} - 2$. So ${}$ has a 1 in that place, "
        "and the value was another.",
        total.name,
        total.name,
        h=h,
    )
