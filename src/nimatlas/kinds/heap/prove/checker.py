"""The checker for a one-heap game: G(x + p) = G(x) + saltus for all x >= q, and what follows from that.

It makes its own table, long enough for one of three arguments, and the equation must hold throughout.

*An octal game* (Guy and Smith). Let t be the place of the code's last nonzero digit, and s = max(q, 1).
If G(x + p) = G(x) for s <= x < 2s + p + t, then it holds for all x >= s. For a larger x, each move from
x + p leaves a heap of at least s + p, and each move from x one of at least s. Changing that heap by p
matches the moves, and keeps their values by induction. It needs s >= 1, for no heap that is left may
be empty, and it allows a move that takes nothing, for both heaps are then smaller than the first.

*All but a finite set*, whose largest member is m. Let A(x) be the values of the heaps below x - m, all
of which are options of x. G(x) and A(x + 1) depend only on A(x) and the m values before x. So if, at
one x >= q + m, A(x + p) is the numbers below the saltus together with A(x) + saltus, and those m values
are greater by the saltus, then G(x + p) = G(x) + saltus, and the same is true at x + 1.

*Powers of b*, with q = 0. Modulo p each power fixes the next, so all their residues occur among the
powers up to some M, the last before a residue recurs. While the equation holds below x, the options of
x >= M have values that depend only on x % p. So it holds for ever if it holds up to heap M + p.

A sequence with period p from q has a least period that divides p, with the same least preperiod. So p
is least if no p / d, for a prime d, holds over one period, and q is least if the equation fails at q - 1.

Subtracting powers of 2 gives the nim-values 0 1 2 0 1 2..., and Kayles repeats from heap 71:

>>> values = dict(preperiod=0, period=3, saltus=0, cycle=(0, 1, 2), exception_count=0, exceptions=())
>>> stated = {"values": values, "outcome": {"preperiod": 0, "period": 3}, "losing": "x % 3 == 0", "mask": 0}
>>> claim = HeapCertificate(game="powers of 2", convention="normal", **stated)
>>> check(game_of(claim), claim)
>>> check_periodicity(HeapGame.read("0.77"), Periodicity(71, 12))[71:83].tolist()
[7, 4, 1, 2, 8, 1, 4, 7, 2, 1, 8, 2]
>>> check_periodicity(HeapGame.read("0.77"), Periodicity(70, 12))
Traceback (most recent call last):
nimatlas.algebra.verdict.Rejected: the nim-values do not repeat as claimed
"""

from math import isqrt

import numpy as np
from numpy.typing import NDArray

from nimatlas.algebra.formulas.formula import Formula
from nimatlas.algebra.verdict import Undecided, require
from nimatlas.claims.record import Certificate, ConjectureCertificate, basis_of
from nimatlas.claims.terms import Periodicity
from nimatlas.kinds.heap.claims import HeapCertificate, ValuePeriodicity
from nimatlas.kinds.heap.prove.tables import MOST_STEPS, Table, nim_values
from nimatlas.kinds.heap.rules import LAST_HEAP, HeapGame
from nimatlas.progress import Progress, silent
from nimatlas.prove.losing import first_disagreement, least_mistake_in_set, least_wrong_value

_GLANCE = 4096  # heaps


def game_of(certificate: Certificate) -> HeapGame:
    return HeapGame.read(certificate.game)


def check(
    game: HeapGame,
    claim: HeapCertificate | ConjectureCertificate[HeapCertificate],
    progress: Progress = silent,
    steps: int = MOST_STEPS,
) -> None:
    """Return if the certificate is true."""
    certificate, conjecture = basis_of(claim)
    require(certificate.convention == "normal", "misère play has no nim-values")
    value = claim.stated if isinstance(claim, ConjectureCertificate) else None
    texts = (certificate.losing, conjecture if value is None else None)
    formulas = [Formula.parse(text, "x") for text in texts if text is not None]
    values, outcome = certificate.values, certificate.outcome.periodicity
    _glance(game, certificate, formulas)
    table = check_periodicity(game, values.periodicity, values.saltus, certificate.mask, steps, progress)
    _check_exceptions(table, values)
    is_p = _check_outcomes(table, values, outcome)
    for formula in formulas:
        x = least_mistake_in_set(formula, {}, is_p, outcome)
        require(x is None, f"the formula for the P-positions is wrong at x = {x}")
    if value is not None:
        x = least_wrong_value(Formula.parse(value, "x"), {}, table, values.periodicity, values.saltus)
        require(x is None, f"the formula for the nim-values is wrong at x = {x}")


def _glance(game: HeapGame, certificate: HeapCertificate, formulas: list[Formula]) -> None:
    """Reject a long claim that the first heaps contradict, before its table is made. It proves nothing."""
    values, (start, length) = certificate.values, certificate.outcome.periodicity
    q, p = values.periodicity
    if min(q, p - 1, start, length - 1) < 0 or not 2 * _GLANCE < q + p <= LAST_HEAP:
        return
    table = nim_values(game, _GLANCE, certificate.mask)
    is_p, heaps = table == 0, np.arange(_GLANCE)
    for formula in formulas:
        x = first_disagreement(formula, {}, is_p)
        require(x is None, f"the formula for the P-positions is wrong at x = {x}")
    later = is_p[start + length :]
    require((later == is_p[start : start + len(later)]).all(), "the outcomes do not repeat as claimed")
    if values.cycle is not None:
        require(len(values.cycle) == p, "the cycle of nim-values is wrong")
        expected = np.array(values.cycle)[heaps % p] + values.saltus * (heaps // p)
        odd = np.flatnonzero(table != expected).tolist()
        listed = odd if values.exceptions is None else [heap for heap in values.exceptions if heap < _GLANCE]
        require(len(odd) <= values.exception_count and odd == listed, "an exception is wrong")
    if game.rule == "octal":
        half = (_GLANCE - len(game.numbers)) // 2  # s + p of a period that the theorem proves on these heaps
        for period in range(1, half):
            repeats = np.array_equal(table[half:], table[half - period : -period])
            require(not repeats, f"the nim-values have the period {period} before heap {half:,} already")


def check_periodicity(
    game: HeapGame,
    claim: Periodicity,
    saltus: int = 0,
    mask: int = 0,
    steps: int = MOST_STEPS,
    progress: Progress = silent,
) -> Table:
    """If the claim is true, with least preperiod and period, return the values of at least q + 2p heaps."""
    q, p = claim
    require(q >= 0 and p >= 1, "a preperiod is at least 0, and a period at least 1")
    require(0 < saltus <= p if game.rule == "all but" else saltus == 0, "the game cannot have that saltus")
    table = nim_values(game, _heaps_needed(game, q, p), mask, steps, progress)
    require((table[q + p :] == table[q:-p] + saltus).all(), "the nim-values do not repeat as claimed")
    if game.rule == "all but":
        cut = len(table) - p - game.numbers[-1]  # x - m, for x = len(table) - p
        expected = np.union1d(np.arange(saltus), table[:cut] + saltus)
        require(np.array_equal(np.unique(table[: cut + p]), expected), "the far options do not repeat")
    require(q == 0 or table[q - 1 + p] != table[q - 1] + saltus, "the preperiod is not least")
    _require_least_period(np.diff(table[q : q + p + 1]), "the period is not least")
    return table


def _heaps_needed(game: HeapGame, q: int, p: int) -> int:
    if game.rule == "octal":
        return 2 * max(q, 1) + 2 * p + len(game.numbers) - 1
    if game.rule == "all but":
        return q + 2 * p + 2 * game.numbers[-1] + 1
    if game.rule != "powers" or q:
        raise Undecided("no theorem here covers such a period of this game")
    power, residues = 1, {1 % p}
    while (residue := power * game.numbers[0] % p) not in residues and power <= LAST_HEAP:
        residues.add(residue)
        power *= game.numbers[0]
    return power + 2 * p


def _require_least_period(cycle: Table | NDArray[np.bool_], fault: str) -> None:
    """`cycle` is one whole period. Of nim-values it holds the differences, which a saltus leaves alone."""
    rest = len(cycle)
    for divisor in [*range(2, isqrt(rest) + 1), None]:  # None: the prime that is left, if any
        prime = divisor or rest
        if prime > 1 and rest % prime == 0:
            require(not np.array_equal(cycle, np.roll(cycle, len(cycle) // prime)), fault)
            while rest % prime == 0:
                rest //= prime


def _check_exceptions(table: Table, values: ValuePeriodicity) -> None:
    q, p = values.periodicity
    late = q + (np.arange(p) - q) % p  # for each residue, its heap in the first period
    cycle = table[late] - values.saltus * (late // p)
    early = np.arange(q)
    exceptions = np.flatnonzero(table[:q] != cycle[early % p] + values.saltus * (early // p)).tolist()
    require(values.cycle is None or list(values.cycle) == cycle.tolist(), "the cycle of nim-values is wrong")
    require(values.exception_count == len(exceptions), "the number of exceptions is wrong")
    require(values.exceptions is None or list(values.exceptions) == exceptions, "an exception is wrong")


def _check_outcomes(table: Table, values: ValuePeriodicity, claim: Periodicity) -> NDArray[np.bool_]:
    """Return which heaps are P, over the outcomes' preperiod and one period."""
    # With a saltus, no heap after the first period has the value 0.
    start, length = (values.preperiod + values.period, 1) if values.saltus else values.periodicity
    q, p = claim
    require(0 <= q <= start and p >= 1 and length % p == 0, "the outcomes' preperiod or period is not least")
    is_p: NDArray[np.bool_] = table[: start + 2 * length] == 0
    require(len(is_p) == start + 2 * length, "the table is too short")
    require((is_p[q + p :] == is_p[q:-p]).all(), "the outcomes do not repeat as claimed")
    require(q == 0 or is_p[q - 1] != is_p[q - 1 + p], "the outcomes' preperiod is not least")
    _require_least_period(is_p[q : q + p], "the outcomes' period is not least")
    return is_p[: q + p]
