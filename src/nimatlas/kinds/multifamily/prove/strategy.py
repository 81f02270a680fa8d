"""The checker for a strategy in several parameters: from each N-position, the first row leads to P.

The certificate has been accepted, so its words are true, and hold every member of its cases. Other words may
stand in for them, and are first seen to do the same. The rows come in one group for each word, whose
condition they start with. A group must win on that word's whole region, so it does not matter which group a
member meets first. The rest of a row may read the heap only as `layout` folds it. The folded heap's digits
are then coordinates, in which the row is an isl set.

>>> import nimatlas
>>> claim = nimatlas.solve("a,b", given="b <= 2*a").certificate
>>> [when] = [word.when for word in claim.words]
>>> rows = [Row(when=f"{when} and x % (a + b) < 2*a", to=("x - a",)), Row(when=when, to=("x - b",))]
>>> check_strategy(MultiFamily.read("a,b"), claim, rows)
>>> check_strategy(MultiFamily.read("a,b"), claim, rows[1:])
Traceback (most recent call last):
nimatlas.algebra.verdict.Rejected: a row is no move to P
"""

from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from itertools import groupby
from typing import Any

import islpy as isl

from nimatlas.algebra.formulas.shapes import joined_by
from nimatlas.algebra.formulas.tree import Condition, Junction, Node, Operation, Truth, Variable
from nimatlas.algebra.merging import coalesced
from nimatlas.algebra.multivariate import RING
from nimatlas.algebra.polyhedra import padded, union
from nimatlas.algebra.verdict import Undecided, bounded_work, require
from nimatlas.claims.arguments import Row
from nimatlas.claims.terms import cap_of
from nimatlas.kinds.multifamily.claims.certificate import RegionCertificate, RegionWord
from nimatlas.kinds.multifamily.prove.checker import Members, members_of
from nimatlas.kinds.multifamily.prove.coordinates import Coordinates
from nimatlas.kinds.multifamily.prove.layout import Layout
from nimatlas.kinds.multifamily.prove.proofs import entries_of
from nimatlas.kinds.multifamily.rules import MultiFamily
from nimatlas.kinds.subtraction.prove.strategy import X, parsed, taken

_FOLDED = Variable("folded")


def check_strategy(
    family: MultiFamily,
    certificate: RegionCertificate,
    rows: Sequence[Row],
    whole: bool = True,
    words: Sequence[RegionWord] = (),
) -> None:
    """Return if the rows win. Unless `whole`, only the words that have rows are asked about."""
    require(not (whole and certificate.phases), "rows with a phase have no such table")
    require(not certificate.parts, "a theorem in parts has no such table")
    words = words or certificate.words
    require(not whole or len(entries_of(certificate)) == len(certificate.words), "some proof is no word")
    letters, members = family.parameters + "x", members_of(family, certificate.given, certificate.division)
    require(all(len(row.to) == 1 for row in rows), "a row leaves more than one heap")

    def tests(when: str) -> tuple[Condition, ...]:
        return tuple(
            test for test in joined_by("and", parsed(when, letters).condition) if test != Truth(True)
        )

    openings = [tests(word.when) for word in words]
    if whole and (dropped := [word for word in certificate.words if word not in words]):
        with bounded_work():
            left = _region(members, dropped) - _region(members, words)
            members.require_none(left, "no word holds the member")

    def word_of(row: Row) -> int:
        fitting = [k for k, opening in enumerate(openings) if tests(row.when)[: len(opening)] == opening]
        require(fitting, "a row starts with no word's condition")
        return max(fitting, key=lambda k: len(openings[k]))

    groups = [(k, list(group)) for k, group in groupby(rows, key=word_of)]
    require(not whole or {openings[k] for k, _ in groups} == set(openings), "some word has no rows")
    for k, group in groups:
        with bounded_work():
            layout = Layout(members, words[k], cap_of(certificate.sequence, len(family.moves)))
            layout.require_true(known=words[k] in certificate.words)
            lead = members.moves[0] if certificate.convention == "misere" else RING.zero
            system, left = _with_digits(layout), layout.folded - layout.losing
            for row in group:
                rest = tuple(_folded(test, layout, lead) for test in tests(row.when)[len(openings[k]) :])
                met = system.holds(Junction("and", rest), system.space).preimage_multi_aff(
                    layout.to_coordinates
                )
                take = _polynomial(layout, taken(parsed(row.to[0], letters).number))
                require(take in members.moves, "a row takes what is no move")
                require(
                    left & met <= layout.winning(layout.word.moves[members.moves.index(take)]),
                    "a row is no move to P",
                )
                left = coalesced(left - met)
            require(left.is_empty(), "no row applies to some N-position")


def _region(members: Members, words: Sequence[RegionWord]) -> isl.Set:
    system = members.system
    return union(system.size, (system.points(word.when, system.space) & members.wide for word in words))


def _polynomial(layout: Layout, node: Any) -> Any:
    return None if "x" in node.variables else layout.members.system.polynomial(node)


def _folded(node: Any, layout: Layout, lead: Any) -> Any:
    """With a variable for the folded heap. Under misère play, the word starts at heap `lead`."""
    period = layout.value(layout.word.period)

    def is_heap(part: Node) -> bool:
        match part:
            case Operation("-", (Variable("x"), shift)):
                return bool(_polynomial(layout, shift) == lead)
        return part == X and not lead

    match node:
        case _ if "x" not in node.variables:
            return node
        case Operation("%", (heap, by)) if (
            is_heap(heap) and _polynomial(layout, by) == period and layout.is_pure
        ):
            return _FOLDED
        case Operation("min", (heap, Operation("+", (start, Operation("%", (Operation("-", again), by)))))):
            known = [_polynomial(layout, part) for part in (start, by)] == [
                layout.value(layout.end) - period,
                period,
            ]
            if known and is_heap(heap) and again == (heap, start) and not layout.is_pure:
                return _FOLDED
        case Variable():
            raise Undecided("a row reads the heap before it is folded")
    return replace(node, parts=tuple(_folded(part, layout, lead) for part in node.parts))


def _with_digits(layout: Layout) -> Coordinates:
    """The family's coordinates, and then the folded heap's digits. In the first period, the top one is 0."""
    system, radix = copy(layout.members.system), layout.radix
    rests = [layout.value(radix.heap[place:]) for place in range(radix.length)]
    system.size, system.space = radix.size, padded(system.space, radix.size)
    system.values = {**system.values, _FOLDED.name: rests[layout.wraps]}
    system.divisions = dict(system.divisions)
    for place, unit in enumerate(layout.word.radices):
        system.divisions[rests[place], layout.value(unit)] = RING.gens[layout.count + place], rests[place + 1]
    return system
