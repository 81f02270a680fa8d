"""The proof to read of Ward's conjecture on some families: each period beside the three sums."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import combinations, permutations, product
from typing import Any

import islpy as isl

from nimatlas.algebra.formulas.parser import tree_of
from nimatlas.algebra.formulas.tree import as_number
from nimatlas.algebra.multivariate import RING, MultiPolynomial, reduced, substitutions
from nimatlas.algebra.polyhedra import pieces_of
from nimatlas.algebra.verdict import NotProved, bounded_work
from nimatlas.claims.arguments import Argument, Paragraph, Section, Table
from nimatlas.claims.prose import Prose, join, marked, say
from nimatlas.kinds.lengths.argument.frame import Frame, listed
from nimatlas.kinds.lengths.argument.reasons import Reasoner, spelled, written
from nimatlas.kinds.lengths.argument.rows import UNSHOWN, members_named
from nimatlas.kinds.lengths.argument.writing import cases_named, missing_from
from nimatlas.kinds.lengths.claims import WardCertificate, WardSupport
from nimatlas.kinds.lengths.prove.cases import is_complete
from nimatlas.kinds.lengths.rules import Sets
from nimatlas.kinds.multifamily.prove.checker import exact_value

_MOST_SHOWN = 3  # families, before the further ones
_WEIGHTS = (1, -1, 2, -2, 3, -3)
_ADDITIVE = Prose("one move is the sum of the others, so nothing is claimed")
_LEMMA = say(
    "Let $p$ be the least period of the nim-values. Call the sum of two of the three moves a sum. "
    "Suppose that $p$ divides some of the sums, and is a combination of those with whole coefficients. "
    "Then the gcd of all the sums that $p$ divides is a multiple of $p$, and divides $p$, so it is $p$. "
    "That is the conjecture. In particular it holds if $p$ is itself a sum."
)


def write(sets: Sets, certificate: WardCertificate, topic: str, supports: Mapping[str, Any]) -> Argument:
    used = [support for support in certificate.rests_on if support.derived]
    sections = (
        Section(heading="What is enough", blocks=(Paragraph(text=_LEMMA),)),
        *(_family(one, supports[one.file], place >= _MOST_SHOWN) for place, one in enumerate(used)),
    )
    return Argument(sections=sections, missing=missing_from(sections))


def _family(support: WardSupport, theorem: Any, further: bool) -> Section:
    frame, by_period = Frame.of(theorem), defaultdict(list)
    rows: list[tuple[str, ...]] = []
    if frame.holds("{} + ({}) == {}".format(*frame.moves), frame.members):
        rows = [(Prose("always"), Prose("any"), _ADDITIVE)]
    elif not frame.is_large:
        with suppress(NotProved):
            for case in map(frame.cases.__getitem__, support.derived):
                by_period[case.lengths["period"]].append(case.points)
            rows = [
                row for text, parts in by_period.items() for row in _rows(frame, text, frame.union(parts))
            ]
    rows = rows or list(_counted(frame, [theorem.cases[place].period for place in support.derived]))
    is_all = is_complete(theorem) and len(support.derived) == support.cases
    scope = "" if is_all else cases_named(frame, support.derived, support.cases)
    said = say("The sums are {}.", listed([marked("formula", total) for total in _sums(frame)]))
    said += scope + " Its theorem gives these periods."
    said = frame.legend([said, *(cell for row in rows for cell in row)]) + said
    blocks = Paragraph(text=said), Table(header=("where", say("$p$"), "then"), rows=tuple(rows))
    return Section(heading="The family " + frame.title, blocks=blocks, further=further)


def _sums(frame: Frame) -> list[str]:
    reasoner = Reasoner(frame, frame.members)
    return [reasoner.text(tree_of(f"{low} + ({high})")) for low, high in combinations(frame.moves, 2)]


def _counted(frame: Frame, periods: Sequence[str]) -> Iterator[tuple[str, ...]]:
    """For cases that are too many to list, a row for each sum, and one for all other periods."""
    counts, reasoner, others = Counter(periods), Reasoner(frame, frame.members), len(periods)
    sums = _sums(frame)
    for period, count in counts.most_common():
        if "gcd" not in period and (text := reasoner.text(tree_of(period))) in sums:
            others -= count
            yield Prose(f"in {count:,} of the cases"), marked("formula", text), say("$p$ is a sum")
    if others:
        yield (
            Prose(f"in {others:,} of the cases"),
            Prose("another formula"),
            Prose("the conjecture holds") + UNSHOWN,
        )


def _rows(frame: Frame, period: str, points: isl.Set) -> Iterator[tuple[str, ...]]:
    """One row if one reason serves all the points, and else one for each reason."""
    reasons = defaultdict(list)
    for branch, value in frame.branches(period, points):
        text = Reasoner(frame, branch).text(value)
        for piece in [branch] if (whole := _reason(frame, text, branch)) else pieces_of(branch):
            reasons[text, whole or _reason(frame, text, piece)].append(piece)
    for (text, reason), pieces in reasons.items():
        where, is_given = members_named(frame, frame.union(pieces), frame.members)
        is_shown = reason and (is_given or text in _sums(frame))
        yield where, marked("formula", text), (reason or "the conjecture holds") + UNSHOWN * (not is_shown)


def _reason(frame: Frame, period: str, points: isl.Set) -> Prose | None:
    sums = _sums(frame)
    if period in sums:
        return say("$p$ is a sum")
    if total := next((total for total in sums if frame.holds(f"{total} == {period}", points)), None):
        return say("$p$ is the sum ${}$", total)
    if any(
        frame.holds(f"{total} == {move}", points) for total, move in zip(sums, frame.moves[::-1], strict=True)
    ):
        return _ADDITIVE
    if any(frame.holds(f"{low} == {high}", points) for low, high in combinations(frame.moves, 2)):
        return Prose("two moves are the same, so nothing is claimed")
    try:
        with bounded_work():
            return _by_combination(frame, period, points)
    except NotProved:
        return None


def _by_combination(frame: Frame, period: str, points: isl.Set) -> Prose | None:
    """Each equation is tested as it is printed, so a quotient or a weight is whole."""
    known = substitutions(points)

    def polynomial(text: str) -> MultiPolynomial:
        plain = tree_of(_in_parameters(frame, text))
        return reduced(exact_value(frame.system, as_number(plain)), known)

    def times(f: MultiPolynomial, text: str) -> str:
        return spelled(tree_of(text if f == 1 else f"({written(f, frame.letters)})*({text})"))

    length, quotients = polynomial(period), {}
    for total in _sums(frame):
        quotient, rest = divmod(polynomial(total), length)
        if not rest and frame.holds(f"{total} == {times(quotient, period)}", points):
            quotients[total] = quotient
    for weights in _combinations(quotients):
        text = ""
        for total, weight in sorted(weights.items(), key=lambda term: term[1].LC < 0):
            sign, size = ("-", -weight) if weight.LC < 0 else ("+", weight)
            text += f" {sign} {f'({total})' if size == 1 else times(size, total)}"
        if frame.holds(f"0{text} == {period}", points):
            multiples = join(
                ", ", (say("${} == {}$", total, times(quotients[total], "p")) for total in weights)
            )
            if period.isdigit() and "//" in multiples:
                multiples = say("$p$ divides {}", listed([marked("formula", total) for total in weights]))
            return say("{}, and $p == {}$", multiples, text.removeprefix(" + ").strip())
    return None


def _in_parameters(frame: Frame, text: str) -> str:
    for name, letter in frame.short.items():
        text = text.replace(letter, name)
    return text


def _combinations(quotients: Mapping[str, MultiPolynomial]) -> Iterator[dict[str, MultiPolynomial]]:
    """Weights, by the sums, with which the quotients add up to 1. Numbers are tried before polynomials."""
    for count in (2, 3):
        for chosen, weights in product(combinations(quotients, count), product(_WEIGHTS, repeat=count)):
            if sum(weight * quotients[total] for total, weight in zip(chosen, weights, strict=True)) == 1:
                yield dict(zip(chosen, map(RING, weights), strict=True))
    for weight, (one, other) in product((*_WEIGHTS, 4, -4, 5, -5, 6, -6), permutations(quotients, 2)):
        partner, rest = divmod(1 - weight * quotients[one], quotients[other])
        if partner and not rest:
            yield {one: RING(weight), other: partner}
