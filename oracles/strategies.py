"""Strategy tables by brute force: the printed rows are run by Python, and judged by the plain solver."""

from oracles.piles import _FUNCTIONS


def run(text, names, numbers):
    return eval(text, _FUNCTIONS | dict(zip(names, numbers, strict=True)))


def move_by(rows, names, numbers):
    """That of the first row whose condition holds, or None."""
    for row in rows:
        if run(row.when, names, numbers):
            return tuple(run(text, names, numbers) for text in row.to)
    return None


def faults(brute, rows, side, within="True", **parameters):
    """The N-positions of a box from which the table gives no winning move, or a move where there is none."""
    found = []
    for position in brute.box(side):
        point = [*brute.variables, *parameters], [*position, *parameters.values()]
        if run(within, *point) and not brute.is_p(position):
            wins = [option for option in brute.options(position) if brute.is_p(option)] or [None]
            found += [position] * (move_by(rows, *point) not in wins)
    return found
