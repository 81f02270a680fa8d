"""Check that a sequence of pairs is the P-positions of a game on two piles, with no formula for it.

The sequence is not Presburger, but some *facts* about any two of its pairs are. A *state* (t, A) stands for
pair t, if its smaller pile is A. isl decides the two properties of the P-positions for all states that
obey the facts, and so for the true ones:

1. No move joins two pairs.
2. A position's smaller pile leads to a pair t, its *anchor*. From the position and that state one can name
   an i such that, whatever the facts allow pair i to be, the position is that pair or has a move to it.

Pairs before some number k are taken one by one. For k <= i < t the facts are these.

- A mex is above each listed pile from k on. A rises, so B rises by at least times + step >= 2, and
  B >= A stays true. No two neighbouring numbers are then both a B, so A rises by 1 or 2. No A is another
  pair's B: not an earlier one's, as it is a mex, nor a later one's, which is larger. Each number is in some
  pair, which is the anchor.
- A quadratic rises by u·t + v >= 0 from pair t to the next. The anchor is the last pair whose A is at most
  the pile.

>>> from nimatlas.kinds.piles.rules.moves import moves_of
>>> from nimatlas.kinds.piles.rules.text import read_rules
>>> queen = moves_of(read_rules("a,b -> a-k,b; a,b -> a-k,b-k; symmetric"))
>>> sure = check_play(queen, Pairs(times=1, step=1, plus=0), misere=False)
>>> check_play(queen, Pairs(times=1, step=2, plus=0), misere=False)
Traceback (most recent call last):
nimatlas.algebra.verdict.Undecided: what is known of the pairs does not give each other position a move to one
"""

from collections.abc import Iterable
from itertools import islice

import islpy as isl

from nimatlas.algebra.verdict import Undecided, require
from nimatlas.kinds.piles.claims.pairs import Pairs
from nimatlas.kinds.piles.claims.sequences import listed_pairs
from nimatlas.kinds.piles.rules.moves import Moves

_MOST_EARLY = 64  # pairs that are taken one by one


def check_play(moves: Moves, pairs: Pairs, misere: bool) -> isl.Map:
    """If the legal pairs are the P-positions, in a game that ends: the numbers i of 2, for each anchor."""
    require(moves.piles == 2, "pairs are positions of two piles")
    *early, (start, _) = opening(pairs)
    states, facts, anchors = _known(pairs, early, start)
    move, listed = moves.relation, both_orders(early)
    position = positions(pairs).intersect_domain(states)
    claimed = (listed | position.range()) & moves.legal
    joined = position.apply_range(move).apply_range(position.reverse()) & facts
    apart = (listed.apply(move) & claimed).is_empty() and (claimed.apply(move) & listed).is_empty()
    _need(apart and joined.is_empty(), "rule out a move between two of them")
    _need(not misere or claimed.is_subset(move.domain()), "give each of them a move")

    left = (move.domain() if misere else moves.legal) - listed - listed.apply(move.reverse())
    cases = anchors.intersect_domain(left).intersect_range(states)
    reached = (move | moves.legal.identity()).apply_range(position.reverse())
    missed = cases.range_map().apply_range(facts) - cases.domain_map().apply_range(reached)
    numbers = isl.Map.from_domain_and_range(cases.wrap(), isl.Set(f"{{ [i] : i >= {len(early)} }}"))
    sure = numbers - missed.apply_range(isl.Map("{ [i, X] -> [i] }"))
    _need(cases.wrap().is_subset(sure.domain()), "give each other position a move to one")
    return sure


def opening(pairs: Pairs) -> list[tuple[int, int]]:
    """The pairs up to number k, once the conditions of the facts are checked."""
    known, k = list(islice(listed_pairs(pairs), _MOST_EARLY)), len(pairs.first)
    require(all(0 <= low <= high for low, high in known), "a pair does not have 0 <= A <= B")
    require(pairs.times >= 1 and pairs.times + pairs.step >= 2, "B must rise faster than A")
    if pairs.quadratic:
        u, v, _ = pairs.quadratic
        require(u >= 1 and u * k + v >= 0 and pairs.step >= 0, "a quadratic sequence must rise")
        return known[: k + 1]
    top = max((high for _, high in pairs.first), default=-1)
    _need(known[-1][0] > top, "reach past the listed ones")
    return known[: next(t for t in range(k, len(known)) if known[t][0] > top) + 1]


def positions(pairs: Pairs) -> isl.Map:
    """From a state to its pair, in both orders."""
    larger = _larger(pairs, "t", "A")
    return isl.Map(f"{{ [t, A] -> [A, {larger}]; [t, A] -> [{larger}, A] }}")


def both_orders(listed: Iterable[tuple[int, int]]) -> isl.Set:
    points = "".join(f"[{low}, {high}]; [{high}, {low}]; " for low, high in listed)
    return isl.Set(f"{{ {points}[a, b] : false }}")


def _known(pairs: Pairs, early: list[tuple[int, int]], start: int) -> tuple[isl.Set, isl.Map, isl.Map]:
    """The states from pair k on; which two can both be true; and which can be a position's anchor."""
    lone = f"x < {start}"  # the piles that get pair k as their anchor
    if pairs.quadratic:
        u, v, _ = pairs.quadratic
        after, before = f"{u}*i + {v}", f"{u}*(t - 1) + {v}"
        later = f"t = i + 1 and A = X + {after} or t > i + 1 and A >= X + {after} + {before}"
        fresh, anchor = "true", f"A <= x < A + {u}*t + {v}"
    else:
        distinct = f"A != {_larger(pairs, 'i', 'X')}"
        later = f"t > i and t - i <= A - X <= 2*(t - i) and {distinct}"
        used = [high for _, high in early if high > start]
        fresh = " and ".join(["true", *(f"A != {high}" for high in used)])
        anchor = f"x = A or x = {_larger(pairs, 't', 'A')}"
        lone += "".join(f" or x = {high}" for high in used)
    forward = isl.Map(f"{{ [i, X] -> [t, A] : ({later}) or t = i and A = X }}")
    states = isl.Set(f"{{ [{len(early)}, {start}] }}").apply(forward) & isl.Set(f"{{ [t, A] : {fresh} }}")
    facts = (forward | forward.reverse()).intersect_domain(states).intersect_range(states)
    anchors = isl.Map(f"{{ [x] -> [t, A] : ({anchor}) or ({lone}) and t = {len(early)} and A = {start} }}")
    return states, facts.coalesce(), isl.Map("{ [a, b] -> [min(a, b)] }").apply_range(anchors)


def _larger(pairs: Pairs, number: str, smaller: str) -> str:
    return f"{pairs.times}*{smaller} + {pairs.step}*{number} + {pairs.plus}"


def _need(condition: bool, what: str) -> None:
    """The facts are not all that is true, so a failure refutes nothing."""
    if not condition:
        raise Undecided(f"what is known of the pairs does not {what}")
