"""The limits on a table of a pile game, and what is said of a box that passes them."""

from decimal import Decimal

from nimatlas.errors import TooLarge

Sides = int | tuple[int, ...]  # of a cube, or of any box

MOST_PILES = 8  # of a game whose rule is sought
MOST_CELLS = 2**27  # a cell takes about 6 bytes, or 30 where the order has to be sorted
MOST_STEPS = 2**35  # of about a nanosecond


def too_many_moves(steps: int, side: Sides) -> TooLarge:
    return TooLarge(
        f"Piles up to {largest_of(side)} have too many moves to go through in the limit of {steps:,} "
        "steps: ask for smaller piles."
    )


def largest_of(side: Sides) -> str:
    return amount((side if isinstance(side, int) else max(side)) - 1)


def amount(number: int | Decimal, places: int = 0) -> str:
    exact = Decimal(number)
    return f"{exact:,.{places}f}" if number < 10**15 else f"about 10^{exact.log10():.0f}"
