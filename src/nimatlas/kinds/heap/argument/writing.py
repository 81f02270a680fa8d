"""The proof to read of a theorem about a heap game.

>>> import nimatlas
>>> claim = nimatlas.solve("all but 2,3").certificate
>>> [(row.when, *row.to) for row in write(HeapGame.read("all but 2,3"), claim, "outcome").strategy or ()]
[('x == 3', '2'), ('True', '0')]
"""

from collections.abc import Iterator, Sequence

from nimatlas.algebra.verdict import NotProved
from nimatlas.argument.heaps.cases import least_section, paragraph
from nimatlas.argument.heaps.frames import spelled
from nimatlas.argument.heaps.lengths import differ, least_lengths, least_preperiod, only_period, primes_of
from nimatlas.claims.arguments import Argument, Block, Board, Heaps, Paragraph, Run, Section, Table, Word
from nimatlas.claims.prose import Prose, join, say
from nimatlas.claims.record import ConjectureCertificate, basis_of
from nimatlas.kinds.heap.argument.periods import for_ever
from nimatlas.kinds.heap.argument.play import (
    example,
    heaps_left,
    mirror_sections,
    nim_sum,
    rules,
    strategy_section,
)
from nimatlas.kinds.heap.argument.strategy import strategy
from nimatlas.kinds.heap.claims import HeapCertificate, ValuePeriodicity
from nimatlas.kinds.heap.prove.strategy import check_strategy
from nimatlas.kinds.heap.prove.tables import nim_values
from nimatlas.kinds.heap.rules import HeapGame
from nimatlas.kinds.heap.statement import listed
from nimatlas.kinds.subtraction.argument.formulas import formula_section, table_formula
from nimatlas.kinds.subtraction.argument.games import ranged
from nimatlas.kinds.subtraction.argument.writing import left_to_checker

_MOST_COMPUTED = 60_000  # heaps
_MOST_SHOWN = 800
_FIRST = 48  # heaps, that are shown of a longer table
_WIDEST = 36  # period, that is one row of the table
_NO_MOVE = "There is no move. So every heap has the nim-value 0, and is P: the player to move loses."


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
    found = strategy(game, stated.periodicity)
    try:
        if rows := [row for row, _ in found]:
            check_strategy(game, stated.periodicity, rows)
    except NotProved:
        found, rows = [], []
    induction, needed = for_ever(game, stated, values)
    first = nim_values(game, max(needed if needed <= _MOST_SHOWN else 0, _FIRST)).tolist()
    lengths = certificate.outcome.periodicity if outcomes else stated.periodicity
    mirrored = bool(outcomes and rows and lengths == (1, 1) and first[1]) and all(
        len(set(row.to)) == 1 for row in rows
    )
    missing: list[str | None] = []
    if not any(game.numbers):
        sections = [Section(heading="Play ends", blocks=(paragraph("{}", _NO_MOVE),))]
    elif mirrored:
        sections = [rules(game, False), *mirror_sections(game, found)]
    else:
        sections = [
            rules(game, True),
            _values(stated, first, needed),
            _sample(game, first, needed),
            induction,
        ]
        sections += [_outcomes(certificate, values)] if outcomes else []
        sections.append(strategy_section(game, found))
        missing.append(f"the nim-values of the first {needed:,} heaps" if needed > _MOST_SHOWN else None)
    if values:
        sections.append(least_section(_least(values, certificate, outcomes)))
    else:
        missing.append("that the preperiod and the period are least")
    if conjecture:
        section, unshown = formula_section(conjecture, lengths, outcomes, 0 if outcomes else stated.saltus)
        sections, missing = [*sections, section], [*missing, unshown]
    worked, heap = example(game, first, rows, mirrored)
    value = table_formula(values, stated.periodicity, stated.saltus) if values else None
    losing = certificate.losing or (value and f"({value}) == 0")
    splitting = tuple(rows) if any(len(row.to) > 1 for row in rows) else None  # which only a page can play
    return Argument(
        sections=(*sections, worked),
        strategy=None if splitting else tuple(rows) or None,
        board=Board(letters={"x": heap}, losing=losing, value=None if outcomes else value, rows=splitting)
        if losing
        else None,
        missing=left_to_checker(missing),
    )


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


def _sample(game: HeapGame, values: Sequence[int], needed: int) -> Section:
    """The heap of the table with the largest value, among the first ones with a few options."""
    options = {x: len(list(game.options(x))) for x in range(min(needed, len(values)))}
    few = [x for x, count in options.items() if 0 < count <= 8] or [0]
    heap = max(few[: _FIRST // 2], key=lambda x: (values[x], -x))

    def rows() -> Iterator[tuple[str, ...]]:
        for left in game.options(heap):
            total = str(nim_sum(values, left))
            worked = say("${}$ = {}", " ^ ".join(str(values[size]) for size in left), total)
            yield str(heap - sum(left)), heaps_left(left), worked if len(left) > 1 else total

    seen = ranged({nim_sum(values, left) for left in game.options(heap)})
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
        parts = [
            Prose(f"{'the heaps' if early[1:] else 'just heap' if not later else 'heap'} {listed(early)}")
        ] * bool(early)
        if later:
            rest = say(" with ${}$ = {}", f"x % {period}", listed(later)) if period > 1 else ""
            parts.append(say("the heaps ${}${}", f"x >= {start}" if start else "x", rest))
        source = "the table" if claim.saltus else "the table and its period"
        said += say(" By {}, they are {}.", source, join(", and ", parts))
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
    reasons = []
    for shorter in (p // prime for prime in primes_of(p)):
        gains = [values[x + shorter] - values[x] for x in range(q, q + p)]
        x = q + next(k for k, gain in enumerate(gains) if gain != gains[0])
        ends = (f"G({heap + shorter}) - G({heap})" for heap in (q, x))
        reasons.append(
            (shorter, say("${}$ = {} but ${}$ = {}", next(ends), gains[0], next(ends), gains[x - q]))
        )
    return [*lines, *only_period(p, reasons)] or [Prose("No period is shorter than 1.")]
