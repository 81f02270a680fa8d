"""Search a one-heap game for a period within a budget."""

from functools import lru_cache

from nimatlas.algebra.verdict import NotProved
from nimatlas.claims.terms import Periodicity
from nimatlas.errors import TooLarge
from nimatlas.kinds.heap.rules import LAST_HEAP, HeapGame
from nimatlas.kinds.heap.solvers.tables import BYTES_PER_HEAP, HeapTable
from nimatlas.progress import Progress, silent

USUAL_LAST, USUAL_STEPS = 2**20, 2**31  # of a search that is given no last heap
MOST_STEPS = 2**38
_FIRST_FORECAST = 2**14  # heaps, before their cost is taken as a guide
_SLACK = 1.25  # a heap may cost a little less than the mean of those before it


def searched(game: HeapGame, last: int | None, progress: Progress = silent) -> HeapTable:
    """The table up to its period, or else up to heap `last`, or else as far as the usual budget goes."""
    if last is not None and last > LAST_HEAP:
        raise _too_large(f"A search to heap {_number(last)}", last)
    table = HeapTable(game)
    table.search(*((USUAL_LAST, USUAL_STEPS) if last is None else (last, MOST_STEPS)), progress)
    return table


def reach(
    table: HeapTable,
    heap: int,
    progress: Progress = silent,
    steps: int = MOST_STEPS,
    search: int = USUAL_STEPS,
) -> None:
    """Grow the table until it gives this heap's value, or raise `TooLarge`. A period gets `search` steps."""
    game = table.game

    def futile() -> bool:
        """Whether the heap is too far even at the mean cost so far, and no period can come in time."""
        affordable = (
            table.last < _FIRST_FORECAST or table.steps * min(heap, LAST_HEAP) <= _SLACK * steps * table.last
        )
        if heap <= LAST_HEAP and affordable:
            return False
        if game.rule != "octal":
            from nimatlas.kinds.heap.statement import THEOREMS

            return game.rule not in THEOREMS
        soonest = table.soonest_period()
        return soonest > USUAL_LAST or table.steps_to(soonest) > search

    table.search(min(heap, USUAL_LAST), search, progress, futile)
    if heap <= table.last or is_settled(table):
        return
    if heap > LAST_HEAP:
        raise _too_large(f"No period of {game} is within reach, and a table to heap {_number(heap)}", heap)
    if table.steps_to(heap) <= steps:
        table.search(heap, steps, progress)
    if heap > table.last and not is_settled(table):
        raise TooLarge(
            f"No period of {game} was found up to heap {table.last:,}. A table to heap {heap:,} would need "
            f"{heap * BYTES_PER_HEAP / 1e6:,.0f} MB, and more than the limit of {steps:,} steps."
        )


def is_settled(table: HeapTable) -> bool:
    """Whether the table's period is proved. An octal game's search meets the theorem's bound itself."""
    if table.periodicity and table.game.rule != "octal":
        return _passes(table.game, *table.periodicity)
    return bool(table.periodicity) and table.game.rule == "octal"


@lru_cache(maxsize=64)
def _passes(game: HeapGame, preperiod: int, period: int, saltus: int) -> bool:
    from nimatlas.kinds.heap.prove.checker import check_periodicity

    try:
        check_periodicity(game, Periodicity(preperiod, period), saltus)
    except NotProved:
        return False
    return True


def _number(heap: int) -> str:
    return f"{heap:,}" if heap < 10**30 else f"10^{len(str(heap)) - 1} or more"


def _too_large(what: str, heap: int) -> TooLarge:
    memory = f"{heap * BYTES_PER_HEAP / 1e9:,.1f} GB" if heap < 10**14 else "over a million GB"
    return TooLarge(f"{what} would need {memory} of memory. The limit is heap {LAST_HEAP:,}.")
