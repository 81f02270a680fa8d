"""The checker for one residue class of a family: a word with exponents, for every t >= 0.

The claim: with n = first + step * t, the symbols min(nim-value, cap) of heaps 0, 1, 2, ... under
normal play are the prefix and then the cycle for ever, and neither could be shorter.

The argument has three parts, each a function below. `docs/proofs.md` gives it at more length.

1. Every symbol obeys the game's recurrence, which has only one solution.
2. The prefix is absent, or ends in another symbol than the cycle. So the preperiod is least.
3. Some symbols occur only once round the cycle, or the symbols before its start come before no
   other place in it. So the period is least.

Negative heaps are given the symbol `cap`, which the recurrence ignores, as it must a missing option.

The word 0^n 1^n, with n = 1 + t, spells the outcomes of {n}:

>>> word = ClassWord.model_validate_json('{"first":1,"step":1,"prefix":[],"cycle":[["0",[1,1]],["1",[1,1]]]}')
>>> check_word(Family.read("n"), 1, word, Budget(10**6))
"""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import partial, reduce

import islpy as isl

from nimatlas.algebra.affine import EVERY_T, ONE, OUTER, ZERO, Form, Point, add, is_constant, subtract, value
from nimatlas.algebra.verdict import Budget, bounded_work, require
from nimatlas.kinds.family.claims import powers
from nimatlas.kinds.family.claims.powers import ALPHABET, Loop, Power, Word, expand, has_loops, size, tail
from nimatlas.kinds.family.claims.words import ClassWord
from nimatlas.kinds.family.prove.words.contexts import Context, Placed, contexts, isl_holds, lay_out
from nimatlas.kinds.family.prove.words.search import PatternSearch, Probe
from nimatlas.kinds.family.rules import Family, on_class
from nimatlas.prove.presburger import isl_form, isl_points

Span = tuple[Form, Form]
_MOST_PROBES = 200
_MOST_WRITTEN = 2_000_000  # symbols that are written out to try one landmark
_SYMBOLS_A_STEP = 2000
_MOST_COPIES = 10_000  # of a cycle, to make it as long as the largest move; also a fixed cycle's symbols


def check_word(family: Family, cap: int, word: ClassWord, budget: Budget, shortcuts: bool = True) -> None:
    """Return if the claim holds for every t >= 0. Without `shortcuts` it takes the general route alone."""
    require(word.step >= 1, "a class needs a step of at least 1")
    require(1 <= cap < len(ALPHABET), "too many moves")
    check_shape(word.prefix + word.cycle, cap)

    in_t = partial(on_class, first=word.first, step=word.step)
    spans = [(in_t(low), in_t(high)) for low, high in family.spans]
    smallest, largest = in_t(family.smallest_move), in_t(family.largest_move)
    for low, high in spans:
        chain = (ONE, smallest, low, high, largest)
        require(
            all(map(EVERY_T.surely_at_most, chain, chain[1:])), "the moves are not yet positive and in order"
        )

    negative = (Power(ALPHABET[cap], largest),)
    long = as_long_as(word.cycle, largest)
    before, window = tail(negative + word.prefix), tail(long)
    # The word is prefix, long, long, ...: each copy of `long` but the first follows another copy.
    found = [*contexts(negative, word.prefix), *contexts(before, long), *contexts(window, long)]
    for context in dict.fromkeys(found):
        require(
            context.domain.surely_at_most(largest, size(context.before)),
            "a pass is shorter than the largest move",
        )
        if shortcuts and not family.has_ranges:
            _obeys_recurrence(PatternSearch(context, budget), [low for low, _ in spans], cap)
        else:
            _obeys_recurrence_by_isl(context, spans, cap, budget)
    if word.prefix:
        require(_last_symbol(tail(word.prefix)) != _last_symbol(window), "the preperiod is not least")
    if not (shortcuts and _has_a_landmark(word.cycle, budget)):
        probes_of_start(word.cycle, window, budget)


def check_shape(word: Word, cap: int, slot: int = OUTER) -> None:
    """Symbols are in the alphabet, loops nest at most twice, and a count uses only enclosing indices."""
    for item in word:
        require(not any(item.times[slot:]), "a count uses the index of a loop that is not around it")
        if isinstance(item, Loop):
            require(item.body and slot < len(ZERO), "a loop is empty, or nested more than twice")
            check_shape(item.body, cap, slot + 1)
        else:
            require(item.symbols, "a power has no symbols")
            require(set(item.symbols) <= set(ALPHABET[: cap + 1]), "a symbol is outside the alphabet")


def as_long_as(cycle: Word, largest: Form) -> Word:
    """Whole copies of the cycle, as long as the largest move. The cycle is never empty.

    A cycle with loops is left as it is: only its tail stands before a body, and is measured later.
    """
    end = tail(cycle)
    require(all(EVERY_T.surely_at_most(ZERO, power.times) for power in end), "an exponent may be negative")
    period = size(end)
    require(period[0] > 0, "the cycle may be empty")
    if has_loops(cycle):
        return cycle
    if is_constant(period):
        require(period[0] <= _MOST_COPIES, "a cycle of fixed length is too long")
        return (Power(expand(cycle, 0), largest),)
    copies = max(-(-largest[0] // period[0]), -(-largest[1] // period[1]))
    require(copies * len(cycle) <= _MOST_COPIES, "the cycle is too short beside the largest move")
    return cycle * copies


def _obeys_recurrence(search: PatternSearch, moves: Sequence[Form], cap: int) -> None:
    """For each v < cap: no heap with symbol v has an option with v, and each with a higher symbol has one."""
    alphabet = ALPHABET[: cap + 1]
    for v, symbol in enumerate(alphabet[:cap]):
        faults = [(symbol, [Probe(move, symbol)]) for move in moves]
        faults.append((alphabet[v + 1 :], [Probe(move, alphabet.replace(symbol, "")) for move in moves]))
        for wanted, probes in faults:
            for power in search.body:
                require(search.find(power, wanted, probes) is None, "a symbol breaks the game's recurrence")


@bounded_work()
def _obeys_recurrence_by_isl(context: Context, spans: Sequence[Span], cap: int, budget: Budget) -> None:
    """The same, on whole sets of positions. It is slower, and it allows ranges of moves."""
    row = lay_out(context.before + context.body, subtract(ZERO, size(context.before)))
    symbols = sum(len(power.symbols) for power in row)
    budget.spend(cap * len(spans) * (20 * len(row) + symbols * symbols // 4))
    moves = " or ".join(f"{isl_form(low)} <= y - x <= {isl_form(high)}" for low, high in spans)
    moves_back = isl.Map(f"{{ [t, i, j, x] -> [t, i, j, y] : {moves} }}")
    body = rest = isl_points(context.domain, f"0 <= x < {isl_form(size(context.body))}")
    for symbol in ALPHABET[:cap]:  # `rest` is the part of the body that has no lower symbol
        marked = reduce(isl.Set.union, (isl_points(context.domain, isl_holds(part, symbol)) for part in row))
        expected = rest.subtract(marked.apply(moves_back))
        require(expected.is_equal(marked.intersect(body)), "a symbol breaks the game's recurrence")
        rest = rest.subtract(marked)


def _last_symbol(row: Sequence[Power]) -> str:
    """The symbol that ends a row of powers for every t."""
    present = [power for power in row if power.times != ZERO]
    require(present and EVERY_T.surely_at_most(ONE, present[-1].times), "a last symbol depends on n")
    return present[-1].symbols[-1]


def _has_a_landmark(cycle: Word, budget: Budget) -> bool:
    """True only if the cycle, whose exponents are never negative, is for no t a shorter word repeated.

    A *landmark* is a factor that occurs exactly once round the cycle, which a repeated word cannot
    have. Let a power u^e be as long as the landmark. One more copy of u then adds occurrences only of
    factors of uuu..., and takes none away. So a landmark that is no such factor for any power that
    grows stays one for all larger t. Each smaller t is written out.

    What joins two growing powers is tried as the landmark. The choice has no bearing on the proof.
    """
    if has_loops(cycle):
        return False
    row = tail(cycle)
    growing = [k for k, power in enumerate(row) if power.times[1]]
    for one, other in zip(growing, growing[1:] + growing[:1], strict=True):
        budget.spend(1 + len(row) // 2)
        between = row[one + 1 : other] if one < other else row[one + 1 :] + row[:other]
        width = 2 * len(row[one].symbols) + size(between)[0] + 2 * len(row[other].symbols)
        shortfalls = [(width - size([row[k]])[0], size([row[k]])[1]) for k in growing]
        start = max(0, *(-(-missing // gain) for missing, gain in shortfalls))
        if (written := (start + 1) * powers.length(cycle, start) + width * len(growing)) > _MOST_WRITTEN:
            continue
        budget.spend(start * len(row) // 20 + written // _SYMBOLS_A_STEP)
        landmark = 2 * row[one].symbols + expand(between, 0) + 2 * row[other].symbols
        if any(landmark in row[k].symbols * (width // len(row[k].symbols) + 2) for k in growing):
            continue
        symbols = expand(cycle, start)
        ring = symbols + symbols[: width - 1]
        if 0 <= ring.find(landmark) == ring.rfind(landmark):
            return all(is_primitive(expand(cycle, t)) for t in range(start))
    return False


def is_primitive(symbols: str) -> bool:
    return (2 * symbols).find(symbols, 1) == len(symbols)


def probes_of_start(cycle: Word, window: tuple[Power, ...], budget: Budget) -> list[Probe]:
    """Repeat the cycle both ways. A shorter period is a place p > 0 in it with the same past as place 0.

    `window` is a suffix of that past. So it is enough that each place but the start fails some probe
    that the start passes. Probes are added as places turn up that need them. Which are chosen has no
    bearing on the proof.
    """
    if not has_loops(cycle) and is_constant(size(tail(cycle))):
        require(is_primitive(expand(cycle, 0)), "the period is not least")
        return []
    useful: list[Probe] = []
    for number, context in enumerate(contexts(window, cycle)):
        search = PatternSearch(context, budget)
        places = search.body if number else _without_first_place(search.body)
        probes = [probe for probe in useful if search.sees(probe.distance)]
        for place in places:
            while found := search.find(place, place.symbols, probes):
                t, i, j, x = found
                failed = (p for p in _probes_passed(window) if _fails(search, (t, i, j), x, p))
                probe = next(failed, None)
                shown = probe and probe not in probes and len(probes) < _MOST_PROBES
                require(shown, "the period is not shown to be least")
                assert probe is not None
                probes.insert(0, probe)
                useful.append(probe)
    return useful


def _probes_passed(window: tuple[Power, ...]) -> Iterator[Probe]:
    """Symbols known to precede the cycle: the first and last copy in each power that is never empty."""
    for symbols, start, end in reversed(lay_out(window, subtract(ZERO, size(window)))):
        if EVERY_T.surely_at_most(add(start, ONE), end):
            for copy in (add(end, ONE, -len(symbols)), start):
                for offset in reversed(range(len(symbols))):
                    yield Probe(subtract(ZERO, add(copy, ONE, offset)), symbols[offset])


def _without_first_place(body: list[Placed]) -> list[Placed]:
    """The places of a cycle's first context, less place 0. Only their extent matters, not their symbols.

    If the first power is empty for some t, place 0 survives in a later one, and the word is rejected.
    """
    return [Placed("?", ONE, body[0].end), *body[1:]] if body else []


def _fails(search: PatternSearch, point: Point, x: int, probe: Probe) -> bool:
    search.budget.spend(1)
    if not search.sees(probe.distance):
        return False
    place = x - value(probe.distance, point)
    symbols, start, _ = search.row[bisect_right(search.row, place, key=lambda one: value(one.end, point))]
    return symbols[(place - value(start, point)) % len(symbols)] != probe.wanted
