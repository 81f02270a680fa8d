"""The proof to read of a theorem in several parameters: a word for each region, and the shortest in full.

>>> import nimatlas
>>> claim = nimatlas.solve("a,b", given="b <= 2*a").certificate
>>> [row.to for row in write(MultiFamily.read("a,b"), claim, "outcome").strategy or ()]
[('x - a',), ('x - b',)]
"""

from collections.abc import Sequence
from functools import cache
from itertools import accumulate

import islpy as isl

from nimatlas.algebra.formulas.shapes import both
from nimatlas.algebra.polyhedra import polyhedron
from nimatlas.algebra.presburger import point_of
from nimatlas.algebra.rows import added, unit_row
from nimatlas.algebra.verdict import NotProved
from nimatlas.argument.heaps.cases import paragraph, play_ends
from nimatlas.claims.arguments import Argument, Board, Section, Table, taking
from nimatlas.claims.prose import Prose, join, marked, say
from nimatlas.claims.record import basis_of
from nimatlas.claims.terms import cap_of
from nimatlas.kinds.multifamily.argument.cases import Region
from nimatlas.kinds.multifamily.argument.letters import coordinate_letters
from nimatlas.kinds.multifamily.argument.phases import Rotation
from nimatlas.kinds.multifamily.argument.widening import fewest
from nimatlas.kinds.multifamily.claims.certificate import RegionCertificate, RegionPhases
from nimatlas.kinds.multifamily.prove.checker import Members, members_of
from nimatlas.kinds.multifamily.prove.layout import Layout
from nimatlas.kinds.multifamily.prove.positions import Claim
from nimatlas.kinds.multifamily.prove.proofs import entries_of
from nimatlas.kinds.multifamily.prove.strategy import check_strategy
from nimatlas.kinds.multifamily.rules import MultiFamily
from nimatlas.kinds.subtraction.argument.example import example

_FEW_CASES = 3  # are all shown in full
_MOST_LISTED = 40
_WORK = 2500  # for all the words that are worked out. Each costs its cells, squared, for each digit
_UNSHOWN = (
    "in {} of the {} cases, only the checker has seen that each heap of the word obeys the rule, and that "
    "the lengths are least."
)
_CONES = "on {:,} regions, only the checker has worked out the symbols and the least lengths."
_PARTS = (
    "near a ray there are infinitely many regions, which only the checker has gone through. "
    "With --given, a part of the theorem that keeps away from the ray can be written out."
)
_FORMULAS = Section(
    heading="The formulas",
    blocks=(
        paragraph("A case's formula lists the P-positions of its words. The checker has compared the two."),
    ),
)


def write(family: MultiFamily, claim: Claim, topic: str) -> Argument:
    certificate, conjecture = basis_of(claim)
    outcomes, misere = certificate.sequence == "outcome", certificate.convention == "misere"
    if certificate.parts:
        return Argument(sections=(play_ends(outcomes, misere),), missing=_PARTS)
    members = members_of(family, certificate.given, certificate.division)
    cap = cap_of(certificate.sequence, len(family.moves))
    runs = len(entries_of(certificate)) - len(certificate.words) - len(certificate.phases)
    cones = _CONES.format(runs) if runs else ""
    layouts = [Layout(members, word, cap) for word in certificate.words]
    region_of = cache(lambda layout: Region(family, layout, outcomes, misere))
    inhabited = [layout for layout in layouts if members.some_in(layout.where)]
    rotations = [
        Rotation(family, members, entry, outcomes, misere) for entry in _turning(certificate, members)
    ]
    if not inhabited and not rotations:
        return Argument(sections=(play_ends(outcomes, misere),), missing=cones)
    regions = list(map(region_of, fewest(inhabited, cap, lambda layout: region_of(layout).work_out())))
    by_size = sorted(regions, key=_cost)
    for place, spent in enumerate(accumulate(map(_cost, by_size))):
        if spent <= _WORK or (not place and spent <= 10 * _WORK):
            by_size[place].work_out()
    whole = _judge(family, certificate, regions)
    firsts = dict(
        zip(regions, accumulate((len(region.rules) for region in regions), initial=0), strict=False)
    )
    done = [region for region in regions if region.pieces]
    telling = (done or by_size)[:1]  # the certificate's first words have the widest regions
    shown = regions if len(regions) <= _FEW_CASES else telling
    turning = [rotation.section(place >= _FEW_CASES) for place, rotation in enumerate(rotations)]
    count, worked_out = len(regions) + len(rotations), len(done) + sum(one.is_whole for one in rotations)
    sections = [play_ends(outcomes, misere)]
    if count > 1 or certificate.division or cones:
        sections.append(_overview(members, [*rotations, *regions], worked_out, certificate))
    sections += turning
    for region in sorted(regions, key=lambda region: region not in shown):
        sections.append(region.section(firsts[region] if whole else None, region not in shown))
    sections += [_FORMULAS] * any(case.losing for case in certificate.cases if not conjecture)
    points = [one.layout.check.in_coordinates(one.layout.check.region) for one in telling]
    at = dict(zip(family.parameters, _sample(members, (points or [rotations[0].region])[0]), strict=True))
    ruled = [region.letters for region in telling if region.rules]
    pairs = (pair for letters in ruled for pair in zip(letters.names, letters.formulas, strict=True))
    rows = [row for region in telling for row in region.own_rows]
    letters = [(letter, formula) for letter, formula in pairs if formula not in (letter, "0")]
    worked, heap = example(family.member(list(at.values())), misere, outcomes, rows, at, [(None, letters)])
    left = count - worked_out
    missing = [Prose(_UNSHOWN.format(left, count))] if left else []
    if conjecture:
        missing.append(say("only the checker has seen that ${}$ agrees with each word.", conjecture))
    return Argument(
        sections=(*sections, worked),
        strategy=tuple(row for region in regions for row in region.rows) if whole else None,
        board=_board(family, certificate, done, at, heap) if done else None,
        missing=join(" Also, ", [cones] * bool(cones) + missing) or None,
    )


def _turning(certificate: RegionCertificate, members: Members) -> list[RegionPhases]:
    """The checker asks nothing of rows that hold no member, so they may be nonsense."""
    system = members.system
    return [rows for rows in certificate.phases if members.some_in(system.points(rows.when, system.space))]


def _cost(region: Region) -> int:
    return len(region.layout.cells) ** 2 * region.layout.radix.length


def _judge(family: MultiFamily, certificate: RegionCertificate, regions: Sequence[Region]) -> bool:
    """Drop every strategy that the checker does not accept. Say whether each member still has one."""
    whole, words = all(region.rules for region in regions), [region.layout.word for region in regions]
    try:
        check_strategy(family, certificate, [row for region in regions for row in region.rows], whole, words)
        return whole
    except NotProved:
        pass
    for region in regions:
        try:
            check_strategy(family, certificate, region.rows, False, words)
        except NotProved:
            region.rules = []
    return False


def _overview(
    members: Members, regions: Sequence[Region | Rotation], done: int, certificate: RegionCertificate
) -> Section:
    system, said = members.system, Prose()
    letters = [
        (letter, name[1:-1])
        for letter, name in zip(coordinate_letters(system), system.names, strict=True)
        if letter != name
    ]
    if letters:
        said += say("Let {}. ", join(" and ", (say("${}$ = ${}$", *pair) for pair in letters)))
    cases = f"{len(regions)} case{'s' * (len(regions) > 1)}, each with one word"
    if len(entries_of(certificate)) > len(certificate.words) + len(certificate.phases):
        said += f"The part of the proof that is written out has {cases}."
    else:
        said += f"The proof has {cases}. Together they hold every member"
        said += "." if certificate.complete else " of which the theorem speaks."
    if done < len(regions):
        said += f" {done} of them {'is' if done == 1 else 'are'} worked out, and the others show their words."
    rows = tuple((marked("formula", region.when), marked("formula", region.period)) for region in regions)
    table = [Table(header=("case", "period"), rows=rows)] * (1 < len(regions) <= _MOST_LISTED)
    return Section(heading="The cases", blocks=(paragraph("{}", said), *table))


def _sample(members: Members, region: isl.Set) -> tuple[int, ...]:
    """A small member, whose coordinates are at least 2 where they can be."""
    points, size = region & members.points, members.system.size
    for place in range(size):
        for least in (2, 1, 0, -(10**4)):
            if not (higher := points & polyhedron(size, [added((-least,), unit_row(place))])).is_empty():
                points = higher
                break
    return members.system.parameters_at(point_of(points.lexmin()))


def _board(
    family: MultiFamily,
    certificate: RegionCertificate,
    regions: Sequence[Region],
    at: dict[str, int],
    heap: int,
) -> Board:
    whens = [region.layout.word.when for region in regions]

    def heaps_with(symbol: int) -> str:
        return " or ".join(
            f"({when}) and {region.heaps_with(symbol)}" for when, region in zip(whens, regions, strict=True)
        )

    values = (
        "".join(f"{value} if {heaps_with(value)} else " for value in range(1, len(family.moves) + 1)) + "0"
    )
    return Board(
        parameters=at,
        letters={"x": heap},
        domain=both(family.domain, certificate.given, " or ".join(whens)),
        losing=heaps_with(0),
        options=taking(family.formulas),
        value=values if certificate.sequence == "values" else None,
    )
