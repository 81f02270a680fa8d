"""Why a preperiod and a period are least: the heaps that show it.

>>> for line in least_lengths([1, 0, 1, 1, 0, 1, 0, 1, 0], 3, 2, outcomes=True):
...     print(line)
The preperiod is no less than 3, since heap 2 is N and heap 4 is P.
The least period divides 2. It is not 1, since heap 3 is N and heap 4 is P.
"""

from collections.abc import Callable, Sequence

from nimatlas.argument.heaps.frames import alternatives
from nimatlas.claims.prose import Prose, join, say


def has(symbol: int, outcomes: bool) -> str:
    return f"is {'PN'[symbol > 0]}" if outcomes else f"has the value {symbol}"


def differ(heaps: Sequence[object], symbols: Sequence[int], outcomes: bool) -> Prose:
    pairs = zip(heaps, symbols, strict=True)
    return join(" and ", (say("heap ${}$ {}", heap, has(int(symbol), outcomes)) for heap, symbol in pairs))


def least_preperiod(preperiod: object, witness: str) -> Prose:
    return say("The preperiod is no less than ${}$, since {}.", preperiod, witness)


def primes_of(number: int) -> list[int]:
    found, divisor = [], 2
    while number > 1:
        divisor = divisor if divisor * divisor <= number else number
        found += [divisor] * (number % divisor == 0)
        while number % divisor == 0:
            number //= divisor
        divisor += 1
    return found


def least_period(cycle: Sequence[int], heap: Callable[[int], object], outcomes: bool) -> list[Prose]:
    """For a cycle of fixed length. `heap` names the heap at each place in it."""
    period, witnesses = len(cycle), []
    for prime in primes_of(period):
        shorter = period // prime
        k = next(k for k in range(period - shorter) if cycle[k] != cycle[k + shorter])
        witnesses.append(
            (shorter, differ([heap(k), heap(k + shorter)], [cycle[k], cycle[k + shorter]], outcomes))
        )
    return only_period(period, witnesses)


def only_period(period: int, witnesses: Sequence[tuple[int, str]]) -> list[Prose]:
    """From the reason why period / p is no period, for each prime p that divides it."""
    said = say("The least period divides {}. ", period)
    if [shorter for shorter, _ in witnesses] == [1]:
        return [said + say("It is not {}, since {}.", *witnesses[0])]
    shorter_ones = alternatives([shorter for shorter, _ in witnesses]) if witnesses else None
    lines = [say("The period is not {}, since {}.", *witness) for witness in witnesses]
    return [said + say("If it were less, {} would be a period.", shorter_ones), *lines] if lines else []


def cycle_from_zero(lead: str) -> Prose:
    """Under misère play, for a word with no prefix. It starts at the smallest move."""
    said = (
        "The preperiod is 0. The cycle starts with ${}$ P-positions. Taking ${}$ from them shows that it "
        "ends with as many N-positions, just like the heaps below ${}$."
    )
    return say(said, lead, lead, lead)


def least_lengths(symbols: Sequence[int], preperiod: int, period: int, outcomes: bool) -> list[Prose]:
    """Of one game, from the symbols of its prefix and one cycle."""
    lines = least_period(symbols[preperiod : preperiod + period], lambda k: preperiod + k, outcomes)
    if preperiod:
        heaps = preperiod - 1, preperiod + period - 1
        lines.insert(0, least_preperiod(preperiod, differ(heaps, [symbols[x] for x in heaps], outcomes)))
    return lines or [Prose("No period is shorter than 1, and no preperiod less than 0.")]
