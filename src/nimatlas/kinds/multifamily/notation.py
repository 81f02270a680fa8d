"""A list of moves in two or more parameters, or of numbers too large for a table."""

import re

from nimatlas.algebra.formulas.typography import as_typed
from nimatlas.errors import InputError
from nimatlas.kinds.multifamily.rules import MOST_MOVE_DIGITS, MOST_MULTIFAMILY_MOVES, LargeSet, MultiFamily
from nimatlas.kinds.subtraction.notation import read_moves
from nimatlas.kinds.subtraction.rules import LARGEST_MOVE
from nimatlas.rules.ruleset import Spelling


def parse(spelling: Spelling) -> MultiFamily | None:
    parameters, ends = read_moves(as_typed(spelling.text))
    if len(parameters) < 2:
        return None
    if any(low != high for low, high in ends):
        raise InputError("A range of moves needs a family with one parameter, such as n..2n.")
    return MultiFamily.of([low for low, _ in ends], parameters)


def large_set(text: str) -> LargeSet | None:
    """Plain numbers, of which some pass the limit of a game that is solved.

    >>> str(large_set("{30000000001, 2}")), large_set("2,3"), large_set("1,000,000,000")
    ('2,30000000001', None, None)
    """
    words = re.split("[,; ]+", re.sub(r"^[{(\[](.*)[})\]]$", r"\1", as_typed(text).strip()).strip(" ,;"))
    if not all(re.fullmatch("[1-9][0-9]*", word) for word in words):
        return None
    if max(map(len, words)) > MOST_MOVE_DIGITS:
        raise InputError(f"A move in a position has at most {MOST_MOVE_DIGITS:,} digits.")
    if (moves := sorted(set(map(int, words))))[-1] <= LARGEST_MOVE:
        return None
    if len(moves) > MOST_MULTIFAMILY_MOVES:
        raise InputError(f"A set with a move past {LARGEST_MOVE:,} may have {MOST_MULTIFAMILY_MOVES} moves.")
    return LargeSet(tuple(moves))
