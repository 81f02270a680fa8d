"""The proof to read of a theorem about a family in one parameter.

>>> import nimatlas
>>> claim = nimatlas.solve("1,n,n+1", given="n % 2 == 0").certificate
>>> for row in write(Family.read("1,n,n+1"), claim, "outcome").strategy or ():
...     print(row.when, "->", *row.to)
n % 2 == 0 and x % (2*n) % 2 == 0 -> x - n
n % 2 == 0 and x % (2*n) < n -> x - 1
n % 2 == 0 -> x - n - 1
"""

from collections.abc import Mapping, Sequence
from itertools import accumulate

from nimatlas.algebra.formulas.shapes import both, joined_by
from nimatlas.algebra.formulas.tree import Condition
from nimatlas.algebra.polynomial import row_formula
from nimatlas.algebra.verdict import NotProved
from nimatlas.argument.heaps.cases import paragraph, play_ends
from nimatlas.argument.heaps.losing import heaps_with
from nimatlas.argument.heaps.views import letters_of
from nimatlas.claims.arguments import Argument, Board, Section, Table, taking
from nimatlas.claims.prose import Prose, join, marked, say
from nimatlas.claims.record import ConjectureCertificate, basis_of
from nimatlas.kinds.family.argument.parts import Part, parts_of
from nimatlas.kinds.family.claims.certificate import FamilyCertificate
from nimatlas.kinds.family.prove.strategy.checker import check_strategy
from nimatlas.kinds.family.rules import Family
from nimatlas.kinds.family.statement.wording import family_domain
from nimatlas.kinds.subtraction.argument.example import example
from nimatlas.kinds.subtraction.argument.games import ranged
from nimatlas.kinds.subtraction.prove.strategy import parsed

_FEW_CASES = 2  # are all shown in full
_MOST_LISTED = 60  # members
_MOST_NAMED = 6  # cases, in a sentence
_LONGEST_FORMULA = 50_000  # characters, for a page


def write(
    family: Family, claim: FamilyCertificate | ConjectureCertificate[FamilyCertificate], topic: str
) -> Argument:
    certificate, conjecture = basis_of(claim)
    outcomes, misere = certificate.sequence == "outcome", certificate.convention == "misere"
    parts = parts_of(family, certificate)
    whole = _judge(family, certificate, parts)
    firsts = [0, *accumulate(len(part.own_rows) for part in parts)]
    telling = _telling(parts)
    shown = parts if len(parts) <= _FEW_CASES else [telling]
    order = sorted(range(len(parts)), key=lambda k: not any(parts[k] is part for part in shown))
    sections = [play_ends(outcomes, misere), *_overview(family, certificate, parts, telling)]
    sections += [
        parts[k].section(family, firsts[k] if whole else None, place >= len(shown))
        for place, k in enumerate(order)
    ]
    missing = _missing(parts)
    stated = {case.losing and _unordered(family, case.losing) for case in certificate.cases}
    if conjecture and stated != {_unordered(family, conjecture)}:
        missing.append(say("that ${}$ holds at just the P-positions of each word", conjecture))
    n = _sample(family, certificate, telling)
    at, letters = {family.parameter: n}, letters_of(telling.sheet)
    worked, heap = example(family.member(n), misere, outcomes, telling.own_rows, at, letters)
    return Argument(
        sections=(*sections, worked),
        strategy=tuple(row for part in parts for row in part.rows) if whole else None,
        board=_board(family, certificate, parts, at, heap),
        missing="only the checker has seen " + join("; ", missing) + "." if missing else None,
    )


def _unordered(family: Family, condition: str) -> frozenset[frozenset[Condition]]:
    """Its alternatives and their tests, whose order is of no account."""
    ways = joined_by("or", parsed(condition, family.parameter + "x").condition)
    return frozenset(frozenset(joined_by("and", way)) for way in ways)


def _judge(family: Family, certificate: FamilyCertificate, parts: Sequence[Part]) -> bool:
    """Drop every strategy that the checker does not accept. Say whether each n still has one."""
    try:
        whole = all(part.own_rows for part in parts)
        check_strategy(family, certificate, [row for part in parts for row in part.rows], whole)
        return whole
    except NotProved:
        pass
    for part in parts:
        try:
            check_strategy(family, certificate, part.rows, whole=False)
        except NotProved:
            part.drop_strategy()
    return False


def _telling(parts: Sequence[Part]) -> Part:
    """A class with a whole proof, and of those a short one whose period grows, if there is one."""

    def length(part: Part) -> tuple[bool, bool, bool, int]:
        blocks = sum(len(view.body) for view in part.case.sheet.views) if part.case else 0
        return not part.step, bool(part.unshown), part.claim.period.isdigit() and blocks < 3, blocks

    return min(parts, key=length)


def _overview(
    family: Family, certificate: FamilyCertificate, parts: Sequence[Part], telling: Part
) -> list[Section]:
    if len(parts) <= _FEW_CASES and not certificate.unproved:
        return []
    classes, members = [part for part in parts if part.step], [part for part in parts if not part.step]
    said = Prose(f"The proof has {len(parts)} case{'s' * (len(parts) > 1)}")
    if members:
        ns = [part.sample for part in members]
        values = ranged(set(ns)) if len(ns) <= _MOST_LISTED else f"{ns[0]}, …, {ns[-1]} that no class holds"
        said += say(
            ": {}the single game{} with ${}$ = {}",
            "the classes below, and " * bool(classes),
            "s" * (len(members) > 1),
            family.parameter,
            values,
        )
    said += say(". The case ${}$ is shown first.", telling.when) if len(parts) > _FEW_CASES else "."
    if certificate.unproved:
        said += say(
            " Nothing is claimed where {}.",
            join(" or ", (marked("formula", when) for when in certificate.unproved)),
        )
    rows = tuple(
        tuple(marked("formula", text) for text in (part.when, part.claim.preperiod, part.claim.period))
        for part in classes
    )
    table = [Table(header=("case", "preperiod", "period"), rows=rows)] if rows else []
    return [Section(heading="The cases", blocks=(paragraph("{}", said), *table))]


def _missing(parts: Sequence[Part]) -> list[Prose]:
    said = []
    for step in dict.fromkeys(part.unshown for part in parts if part.unshown):
        whens = [marked("formula", part.when) for part in parts if part.unshown == step]
        others = f", and in {len(whens) - _MOST_NAMED} more cases" * (len(whens) > _MOST_NAMED)
        said.append(say("{}, where {}{}", step, join(" or ", whens[:_MOST_NAMED]), others))
    return said


def _sample(family: Family, certificate: FamilyCertificate, part: Part) -> int:
    """A small member of the part, if possible one whose moves are not too close to tell apart."""
    name = family.parameter
    tried = [part.sample + part.step * t for t in range(4)]
    met = parsed(part.when, name).holds(**{name: tried})
    return next((n for n, held in zip(tried, met, strict=True) if held and n >= 4), part.sample)


def _board(
    family: Family, certificate: FamilyCertificate, parts: Sequence[Part], at: dict[str, int], heap: int
) -> Board | None:
    """The theorem's own formulas where it has them, and else its words'."""
    sheets = {part.when: sheet for part in parts if (sheet := part.sheet) and sheet.explicit}
    losing = {case.when: case.losing for case in certificate.cases if case.losing}
    losing |= {
        part.when: heaps_with(sheets[part.when], 0)
        for part in parts
        if part.when in sheets and not part.claim.losing
    }
    left_out = [part.when for part in parts if not (part.claim.losing or part.when in sheets)]
    limits = [f"not ({when})" for when in (*certificate.unproved, *left_out)]
    domain, value = both(family_domain(family.parameter, family.least, certificate.given), *limits), None
    if certificate.sequence == "values" and len(sheets) == len(parts):
        symbols = range(1, len(family.spans) + 1)
        tests = (_by_cases({when: heaps_with(sheet, v) for when, sheet in sheets.items()}) for v in symbols)
        value = "".join(f"{v} if {test} else " for v, test in zip(symbols, tests, strict=True)) + "0"
    if not losing or len(_by_cases(losing)) > _LONGEST_FORMULA or not parsed(domain, family.parameter)(**at):
        return None
    value = value if value and len(value) <= _LONGEST_FORMULA else None
    single = taking(row_formula(low, family.parameter) for low, high in family.spans if low == high)
    return Board(
        parameters=at,
        letters={"x": heap},
        domain=domain,
        losing=_by_cases(losing),
        value=value,
        options=single,
    )


def _by_cases(conditions: Mapping[str, str]) -> str:
    return " or ".join(f"({when}) and ({condition})" for when, condition in conditions.items())
