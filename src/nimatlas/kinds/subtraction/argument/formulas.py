"""The last step of a proof about one game: a formula that is right over one period is right for ever."""

from collections.abc import Sequence

from nimatlas.algebra.verdict import Undecided
from nimatlas.argument.heaps.cases import paragraph
from nimatlas.claims.arguments import Section
from nimatlas.claims.terms import Periodicity
from nimatlas.kinds.subtraction.prove.strategy import parsed, repeats_from

_MOST_COMPARED = 400  # heaps
_DEEPEST = 60  # choices, in a formula for a page


def formula_section(
    formula: str, lengths: Periodicity, outcomes: bool, saltus: int = 0
) -> tuple[Section, str | None]:
    """With what is left to the checker, which has accepted the formula."""
    said = "holds at just the P-positions" if outcomes else "gives the nim-values"
    try:
        since = max(repeats_from(parsed(formula, "x").tree, lengths.period, {}), lengths.preperiod)
        reason = paragraph(
            "From heap {:,} on, the formula depends only on ${}$, since {}each modulus in it divides {:,}. "
            "So it goes on repeating as the game does.",
            since,
            f"x % {lengths.period}",
            "the heap is past any number that it is compared with, and " * (since > 0),
            lengths.period,
        )
        missing = None
    except Undecided:
        since, gain = lengths.preperiod, f"gains {saltus} in" if saltus else "repeats with"
        reason = paragraph("From there on it {} each period, as the game does.", gain)
        missing = f"that the formula {gain} each period"
    end = since + lengths.period
    if end > _MOST_COMPARED:
        missing = " and ".join(
            filter(None, [f"that the formula is right on the first {end:,} heaps", missing])
        )
    first = paragraph("Put each ${}$ into the formula ${}$: it {}.", f"x < {end}", formula, said)
    return Section(heading="The formula", blocks=(first, reason)), missing


def table_formula(symbols: Sequence[int], lengths: Periodicity, saltus: int = 0) -> str | None:
    """For a page to evaluate, from the symbols of a prefix and a cycle, if they are few.

    >>> table_formula([2, 0, 1, 1], Periodicity(1, 3))
    '2 if x in (0,) else 0 if x % 3 in (1,) else 1'
    """
    start, period = lengths
    cycle = {x % period: symbols[x] - saltus * (x // period) for x in range(start, start + period)}
    odd = {x: symbols[x] - saltus * (x // period) for x in range(start)}
    odd = {x: value for x, value in odd.items() if value != cycle[x % period]}
    choices = [
        (value, f"{term} in {tuple(sorted(key for key in table if table[key] == value))}")
        for term, table in (("x", odd), (f"x % {period}", cycle))
        for value in sorted(set(table.values()))
    ]
    if len(choices) > _DEEPEST or len(cycle) + len(odd) > _MOST_COMPARED:
        return None
    chain = " else ".join([*(f"{value} if {test}" for value, test in choices[:-1]), str(choices[-1][0])])
    return f"({chain}) + {saltus} * (x // {period})" if saltus else chain
