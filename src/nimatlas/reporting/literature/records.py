"""The published longest periods among all subtraction sets with each largest move, from 1 on.

They are only shown beside ours. `results` cites their sources.
"""

_OUTCOMES = "2 4 6 8 10 12 22 25 28 45 54 61 76 94 168 168 204 314 309 266 444 516 446"  # OEIS A389689
_FLAMMENKAMP = "1107 1036 1256 1937 3624 4896 5296"  # as others quote his thesis
_VALUES = "2 4 6 8 10 12 22 25 28 58 54 87 114 144 189 336 306 456 728 1178 1180 4464"  # OEIS A389690

PUBLISHED = {
    sequence: dict(enumerate(map(int, periods.split()), 1))
    for sequence, periods in (("outcome", f"{_OUTCOMES} {_FLAMMENKAMP}"), ("values", _VALUES))
}
