"""The proof to read of a theorem about a heap game.

>>> import nimatlas
>>> claim = nimatlas.solve("all but 2,3").certificate
>>> [(row.when, *row.to) for row in write(HeapGame.read("all but 2,3"), claim, "outcome").strategy or ()]
[('x == 3', '2'), ('True', '0')]
"""

from collections.abc import Iterator, Sequence
from functools import reduce
from operator import xor

from nimatlas.algebra.verdict import NotProved
from nimatlas.argument.heaps.cases import least_section, paragraph
from nimatlas.argument.heaps.frames import spelled
from nimatlas.argument.heaps.lengths import differ, least_lengths, least_preperiod, primes_of
from nimatlas.claims.arguments import Argument, Block, Board, Heaps, Paragraph, Row, Run, Section, Table, Word
from nimatlas.claims.prose import Prose, join, marked, say
from nimatlas.claims.record import ConjectureCertificate, basis_of
from nimatlas.kinds.heap.argument.periods import for_ever
from nimatlas.kinds.heap.argument.strategy import strategy
from nimatlas.kinds.heap.claims import HeapCertificate, ValuePeriodicity
from nimatlas.kinds.heap.prove.strategy import check_strategy
from nimatlas.kinds.heap.prove.tables import nim_values
from nimatlas.kinds.heap.rules import NOTHING, ONE_HEAP, TWO_HEAPS, HeapGame
from nimatlas.kinds.heap.statement import listed
from nimatlas.kinds.subtraction.argument.formulas import formula_section, table_formula
from nimatlas.kinds.subtraction.argument.games import ranged
from nimatlas.kinds.subtraction.argument.writing import left_to_checker
from nimatlas.kinds.subtraction.prove.strategy import parsed

_MOST_COMPUTED = 60_000  # heaps
_MOST_SHOWN = 800
_FIRST = 48  # heaps, that are shown of a longer table
_WIDEST = 36  # period, that is one row of the table
_LEFT = {NOTHING: "nothing", ONE_HEAP: "one heap", TWO_HEAPS: "two heaps"}


def write(
    game: HeapGame, claim: HeapCertificate | ConjectureCertificate[HeapCertificate], topic: str
) -> Argument:
    certificate, conjecture = basis_of(claim)
    outcomes = (claim.sequence if isinstance(claim, ConjectureCertificate) else topic) == "outcome"
    stated, (q, p) = certificate.values, certificate.values.periodicity
    wanted = q + 2 * p + 2 * max(len(game.numbers), *game.numbers) + 2
    values = (
        nim_values(game, max(wanted, _FIRST), certificate.mask).tolist() if wanted <= _MOST_COMPUTED else None
    )
    induction, needed = for_ever(game, stated, values)
    first = nim_values(game, max(needed if needed <= _MOST_SHOWN else 0, _FIRST)).tolist()
    sections = [_rules(game), _values(stated, first, needed), _sample(game, first), induction]
    missing = [f"the nim-values of the first {needed:,} heaps" if needed > _MOST_SHOWN else None]
    lengths = certificate.outcome.periodicity if outcomes else stated.periodicity
    if outcomes:
        sections.append(_outcomes(certificate, values))
    if values:
        sections.append(least_section(_least(values, certificate, outcomes)))
    else:
        missing.append("that the preperiod and the period are least")
    if conjecture:
        section, unshown = formula_section(conjecture, lengths, outcomes, 0 if outcomes else stated.saltus)
        sections, missing = [*sections, section], [*missing, unshown]
    found = strategy(game, stated.periodicity)
    try:
        if rows := [row for row, _ in found]:
            check_strategy(game, stated.periodicity, rows)
    except NotProved:
        found, rows = [], []
    worked, heap = _example(game, first, rows)
    value = table_formula(values, stated.periodicity, stated.saltus) if values else None
    losing = certificate.losing or (value and f"({value}) == 0")
    splits = tuple(rows) if rows and game.splits else None
    return Argument(
        sections=(*sections, _strategy(game, found), worked),
        strategy=tuple(rows) if rows and not game.splits else None,  # whose rows leave one heap
        board=Board(letters={"x": heap}, losing=losing, value=None if outcomes else value, rows=splits)
        if losing
        else None,
        missing=left_to_checker(missing),
    )


def _rules(game: HeapGame) -> Section:
    if game.rule == "octal":
        digits = game.digits(len(game.numbers))
        moves = [
            f"take {k} and leave {' or '.join(text for bit, text in _LEFT.items() if digit & bit)}"
            for k, digit in digits
        ]
        said = f"A move on one heap may {'; or '.join(moves)}." if moves else "There is no move."
    else:
        numbers = ", ".join(map(str, game.numbers))
        amount = "any positive number but" if game.rule == "all but" else "a power of"
        said = f"A move takes {amount} {numbers} from the heap."
    falls = (
        "Twice the number of tokens, less the number of heaps,"
        if game.rule == "octal" and game.numbers[0]
        else "The number of tokens"
    )
    value = say(
        "The nim-value $G(x)$ of a heap is the mex of its options' values: the least of 0, 1, 2, … that is "
        "not among them."
    )
    value += (
        " By Sprague and Grundy's theorem, the value of two heaps is the nim-sum of theirs." * game.splits
    )
    blocks = (
        paragraph("{} {} falls with each move, so play ends.", said, falls),
        Paragraph(text=value + " A position is P just when its value is 0."),
    )
    return Section(heading="Play ends", blocks=blocks)


def _values(claim: ValuePeriodicity, first: Sequence[int], needed: int) -> Section:
    (q, p), blocks = claim.periodicity, list[Block]()
    gain = f" + {claim.saltus}" if claim.saltus else ""
    blocks.append(
        paragraph("We claim that ${}$ = ${}$ for all ${}$.", f"G(x + {p})", f"G(x){gain}", f"x >= {q}")
    )
    if q + p <= min(len(first), 4 * _FIRST) and not claim.saltus:
        parts = [("A", first[:q], False), ("B" if q else "A", first[q : q + p], True)]
        runs = (
            Run(name=name, symbols=spelled(part, False), count="1", repeats=repeats)
            for name, part, repeats in parts
            if part
        )
        blocks.append(Word(runs=tuple(runs)))
    if needed > _MOST_SHOWN:
        blocks.append(paragraph("The proof needs the values of the first {:,} heaps, which begin:", needed))
        blocks.append(Heaps(symbols=tuple(map(str, first))))
    elif 4 < p <= _WIDEST:
        group = 1 if p <= _WIDEST // 2 else 5  # values in a cell
        periods = ((x, first[x:needed][:p]) for x in range(0, needed, p))
        rows = (
            (str(x), *(" ".join(map(str, row[k : k + group])) for k in range(0, p, group)))
            for x, row in periods
        )
        blocks.append(
            paragraph("The proof needs the values of the first {} heaps. Each row is one period:", needed)
        )
        blocks.append(Table(header=("heap", *(f"+{k}" for k in range(0, p, group))), rows=tuple(rows)))
    else:
        blocks.append(paragraph("The proof needs the values of the first {} heaps:", needed))
        blocks.append(Heaps(symbols=tuple(map(str, first[:needed]))))
    return Section(heading="The nim-values", blocks=tuple(blocks))


def _sum(values: Sequence[int], heaps: Sequence[int]) -> int:
    return reduce(xor, (values[heap] for heap in heaps), 0)


def _heaps(heaps: Sequence[object]) -> Prose:
    return join(" and ", (marked("formula", str(heap)) for heap in heaps)) or Prose("nothing")


def _sample(game: HeapGame, values: Sequence[int]) -> Section:
    """The heap with the largest value among those with a few options."""
    heap = max(
        (x for x in range(_FIRST // 2) if len(list(game.options(x))) <= 8), key=lambda x: (values[x], -x)
    )

    def rows() -> Iterator[tuple[str, ...]]:
        for left in game.options(heap):
            total = str(_sum(values, left))
            worked = say("${}$ = {}", " ^ ".join(str(values[size]) for size in left), total)
            yield str(heap - sum(left)), _heaps(left), worked if len(left) > 1 else total

    seen = ranged({_sum(values, left) for left in game.options(heap)})
    blocks = (
        paragraph("Each value is found from earlier ones, as for heap {}:", heap),
        Table(header=("take", "leave", "value"), rows=tuple(rows())),
        paragraph("The options' values are {}, so ${}$ = {}.", seen, f"G({heap})", values[heap]),
    )
    return Section(heading="A sample mex", blocks=blocks)


def _outcomes(certificate: HeapCertificate, values: Sequence[int] | None) -> Section:
    claim, (start, period) = certificate.values, certificate.outcome.periodicity
    said = Prose("The P-positions are the heaps of value 0.")
    if claim.saltus:
        said += f" From heap {claim.preperiod + claim.period:,} on, each value is at least {claim.saltus}."
    if values:
        early = [x for x in range(start) if not values[x]]
        later = sorted(x % period for x in range(start, start + period) if not values[x])
        said += f" Below heap {start:,} they are: {listed(early)}." * (start > 0)
        remainders = say("they are the heaps at which ${}$ is {}", f"x % {period}", listed(later))
        said += say(" From heap {:,} on {}.", start, remainders if later else "there are none")
    said += f" So the outcomes repeat with period {period:,} from heap {start:,} on."
    return Section(heading="The outcomes", blocks=(Paragraph(text=said),))


def _least(values: Sequence[int], certificate: HeapCertificate, outcomes: bool) -> list[Prose]:
    (q, p), saltus = certificate.values.periodicity, certificate.values.saltus
    if outcomes:
        return least_lengths([min(value, 1) for value in values], *certificate.outcome.periodicity, True)
    if not saltus:
        return least_lengths(values, q, p, False)
    heaps = q - 1, q + p - 1
    witness = differ(heaps, [values[x] for x in heaps], False) + f", which is not {saltus} more"
    lines = [least_preperiod(q, witness)] if q else []
    for shorter in (p // prime for prime in primes_of(p)):
        gains = [values[x + shorter] - values[x] for x in range(q, q + p)]
        x = q + next(k for k, gain in enumerate(gains) if gain != gains[0])
        said = "The period is not {}: the value gains {} from heap {} to {}, and {} from {} to {}."
        lines.append(say(said, shorter, gains[0], q, q + shorter, gains[x - q], x, x + shorter))
    return [*lines, Prose(f"The least period divides {p}, so it is {p}.")]


def _strategy(game: HeapGame, found: Sequence[tuple[Row, str]]) -> Section:
    blocks: list[Block] = [paragraph("From an N-position, move to an option of value 0.")]
    if found:
        rows = tuple(
            (
                str(k),
                "otherwise" if row.when == "True" else marked("formula", row.when),
                marked("formula", take),
                _heaps(row.to),
            )
            for k, (row, take) in enumerate(found, 1)
        )
        stands_for = tuple((k,) for k in range(len(rows)))
        blocks = [
            paragraph(
                "From one heap that is N, follow the first row that applies. What is left has the value 0. "
                "A heap of 0 is no heap."
            ),
            Table(header=("row", "if", "take", "leave"), rows=rows, stands_for=stands_for),
        ]
    if game.splits:
        said = (
            "With several heaps, let $s$ be the nim-sum of their values. If it is not 0, some heap $x$ has "
            "${}$ less than $G(x)$. By the mex rule it has a move to that value, which makes the nim-sum 0."
        )
        blocks.append(paragraph(said, "G(x) ^ s"))
    return Section(heading="The strategy", blocks=tuple(blocks))


def _example(game: HeapGame, values: Sequence[int], rows: Sequence[Row]) -> tuple[Section, int]:
    heap = min(range(_FIRST), key=lambda x: (not values[x], abs(x - 11)))
    said, move = say("Every heap up to {} has the value 0, and so is P.", _FIRST - 1), None
    if values[heap]:
        number = next((k for k, row in enumerate(rows, 1) if parsed(row.when, "x")(x=heap)), None)
        left = next(option for option in game.options(heap) if not _sum(values, option))
        if number:
            left = tuple(filter(None, (parsed(to, "x")(x=heap) for to in rows[number - 1].to)))
        why = "the two heaps have one value, so their nim-sum is 0" if len(left) > 1 else "its value is 0"
        how = f"Row {number} applies:" if number else "To win,"
        said = say(
            "Heap {} has the value {}, so it is N. {} take {}, and leave {}. That is P, for {}.",
            heap,
            values[heap],
            how,
            heap - sum(left),
            _heaps(left),
            why,
        )
        move = (heap, sum(left)) if len(left) < 2 else None
    heaps = Heaps(symbols=tuple(map(str, values[: max(heap + 2, 16)])), move=move)
    return Section(heading="A worked example", blocks=(Paragraph(text=said), heaps)), heap
