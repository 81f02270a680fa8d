"""The proofs that a certificate lists. Each gives the least lengths on one region of the members."""

from collections.abc import Iterator
from typing import NamedTuple

from nimatlas.algebra.multivariate import RING, as_row, value_at
from nimatlas.algebra.polyhedra import single
from nimatlas.algebra.verdict import bounded_work, require
from nimatlas.claims.terms import Periodicity, cap_of
from nimatlas.kinds.multifamily.claims.certificate import (
    Cone,
    Fan,
    RegionCertificate,
    RegionPhases,
    RegionWord,
    Sector,
    Single,
    Trace,
)
from nimatlas.kinds.multifamily.prove.cones import ConeCheck
from nimatlas.kinds.multifamily.prove.fans.checker import fan_lengths, sector_lengths
from nimatlas.kinds.multifamily.prove.members import Members
from nimatlas.kinds.multifamily.prove.phases import PhaseCheck
from nimatlas.kinds.multifamily.prove.traces.checker import Traced, traced
from nimatlas.kinds.multifamily.prove.words import OPERATIONS, Lengths, WordCheck
from nimatlas.kinds.subtraction.prove.periodicity import check_without_table
from nimatlas.kinds.subtraction.rules import LARGEST_MOVE

Entry = RegionWord | Cone | RegionPhases | Trace | Single | Sector | Fan


class Proof(NamedTuple):
    entry: Entry
    lengths: Lengths


def entries_of(certificate: RegionCertificate) -> list[Entry]:
    lists = certificate.words, certificate.cones, certificate.phases, certificate.traces, certificate.singles
    return [entry for entries in (*lists, certificate.fans, certificate.sectors) for entry in entries]


def proofs_of(certificate: RegionCertificate, members: Members) -> Iterator[Proof]:
    """Check each entry in turn."""
    cap = cap_of(certificate.sequence, len(members.moves))
    for entry in entries_of(certificate):
        yield Proof(entry, lengths_of(entry, members, cap))


def lengths_of(entry: Entry, members: Members, cap: int) -> Lengths:
    """Return only if the entry is right on all of the region that it returns."""
    system = members.system
    if isinstance(entry, Fan):
        return fan_lengths(entry, members, cap)
    with bounded_work(OPERATIONS):
        if isinstance(entry, Cone):
            return cone_check(entry, members, cap).lengths(members.wide)
        if isinstance(entry, Single):
            return _of_one_member(entry, members, cap)
        if isinstance(entry, Sector):
            return sector_lengths(entry, members, cap)
        if isinstance(entry, Trace):
            found = trace_result(entry, members, cap)
            return Lengths.plain(found.region.points & members.wide, found.preperiod, found.period)
        region = system.points(entry.when, system.space) & members.wide
        if isinstance(entry, RegionPhases):
            return PhaseCheck(entry, members.moves, cap, region).lengths()
        return WordCheck(entry, members.moves, cap, region).lengths()


def cone_check(cone: Cone, members: Members, cap: int) -> ConeCheck:
    require(not members.division, "a cone has no division")
    return ConeCheck(cone, [as_row(move, members.system.size) for move in members.moves], cap)


def trace_result(trace: Trace, members: Members, cap: int) -> Traced:
    require(len(trace.layout.sample) == members.system.size, "a trace has the wrong number of coordinates")
    return traced(trace, tuple(members.moves), members.divisor, cap)


def _of_one_member(entry: Single, members: Members, cap: int) -> Lengths:
    require(len(entry.point) == members.system.size, "a member has the wrong number of coordinates")
    require((point := single(entry.point)) <= members.wide, "a point is no member")
    moves = [int(value_at(move, entry.point)) for move in members.moves]
    require(moves[-1] <= LARGEST_MOVE, "a member's move is past the limit")
    check_without_table(moves, cap, False, Periodicity(entry.preperiod, entry.period))
    return Lengths.plain(point, RING(entry.preperiod), RING(entry.period))
