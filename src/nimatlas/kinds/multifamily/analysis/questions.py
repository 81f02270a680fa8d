"""A family in two or three parameters: a theorem by cases, on as many regions as the budget reaches."""

from dataclasses import asdict, replace
from typing import TypeVar

import islpy as isl

from nimatlas.algebra.formulas.shapes import both
from nimatlas.algebra.multivariate import RING
from nimatlas.algebra.printing.descriptions import spelled
from nimatlas.algebra.verdict import NotProved
from nimatlas.analysis.protocol import Columns, Variables
from nimatlas.analysis.trials import Trials
from nimatlas.claims.answers import Judgement
from nimatlas.claims.pictures import FAMILY_HEAPS, FamilyPicture
from nimatlas.claims.prose import Prose, say
from nimatlas.claims.questions import Question
from nimatlas.claims.subject import narrowed
from nimatlas.claims.terms import cap_of, sequences_of
from nimatlas.claims.theorem import certify
from nimatlas.errors import InputError
from nimatlas.kinds.multifamily.analysis.attack import attack_cases, summed
from nimatlas.kinds.multifamily.analysis.check import judged
from nimatlas.kinds.multifamily.analysis.gcd_cases import all_cases
from nimatlas.kinds.multifamily.analysis.lines import line_through
from nimatlas.kinds.multifamily.analysis.losing import with_losing
from nimatlas.kinds.multifamily.analysis.members import CENSUS_MOVE, listed_members, smallest
from nimatlas.kinds.multifamily.analysis.rest import rest_of
from nimatlas.kinds.multifamily.analysis.search import STEPS, RegionSearch
from nimatlas.kinds.multifamily.analysis.splitting import Searches, searches_of
from nimatlas.kinds.multifamily.analysis.summary import with_summary
from nimatlas.kinds.multifamily.claims.answers import RegionSolution, Share
from nimatlas.kinds.multifamily.claims.certificate import (
    Cone,
    Fan,
    Part,
    RegionCertificate,
    RegionPhases,
    RegionWord,
    Sector,
    Single,
    Trace,
)
from nimatlas.kinds.multifamily.claims.parts import joined
from nimatlas.kinds.multifamily.prove import checker
from nimatlas.kinds.multifamily.rules import MultiFamily
from nimatlas.kinds.multifamily.statement import RegionTheorem, cases_of, fits_a_page, region_finding
from nimatlas.kinds.subtraction.analysis.questions import length_columns, trial
from nimatlas.kinds.subtraction.solvers import tables as solver
from nimatlas.kinds.subtraction.statement import subject

_TRIED_MEMBERS, _TRIED_HEAPS = 1000, 1000  # on which a function is attacked
_Named = TypeVar("_Named", RegionWord, RegionPhases)
_Outcome = tuple[RegionTheorem | None, str | None, str | None]  # what it was tried on; why it is not more
_WIDEST_PICTURE = 20 * FAMILY_HEAPS


def solve(family: MultiFamily, question: Question, steps: int = STEPS) -> RegionSolution:
    sequence, given = question.sequence or "outcome", _given(family, question)
    searches = searches_of(family, given, cap_of(sequence, len(family.moves)), steps, question.progress)
    theorem, tested, reason = _joined(family, question, given, searches)
    finding = region_finding(family, question.convention, sequence, given, theorem)
    share = None
    if search := next((search for _, search in searches if not search.complete), None):
        share = Share.of_all(search.share for _, search in searches)
        reason = reason or (
            f"the budget of {steps:,} steps ran out after {len(search.proofs)} regions"
            if search.budget.steps <= 0
            else "no word with few runs was found for the members that are left"
        )
        finding = replace(
            finding,
            statement=finding.statement + (f" {share}" if share else ""),
            claim={**finding.claim, "share": share and asdict(share)},
            evidence=say("Not proved for every member: {}.", reason),
        )
    return RegionSolution(
        kind="family",
        findings=(replace(finding, tested=Prose(tested) if tested else None),),
        sequence=sequence,
        domain=finding.claim["domain"],
        cases=tuple(cases_of(theorem, given, family.domain)),
        reason=reason,
        tested=tested,
        share=share,
        summary=finding.claim.get("summary"),
    )


def _joined(family: MultiFamily, question: Question, given: str | None, searches: Searches) -> _Outcome:
    """The theorem of the one search, or that of all the parts."""
    outcomes = [
        _most(family, question, both(when, given) if when else given, search) for when, search in searches
    ]
    if searches[0][0] is None:
        return outcomes[0]
    parts, some = [], next((theorem for theorem, _, _ in outcomes if theorem), None)
    reason = next((reason for _, _, reason in outcomes if reason), None)
    if not some:
        return None, None, reason
    for (when, _), (theorem, _, _) in zip(searches, outcomes, strict=True):
        about = {name: getattr(some.certificate, name) for name in ("game", "convention", "sequence")}
        empty = RegionCertificate(
            **about, given=both(when, given), division=None, cases=(), complete=False, words=()
        )
        parts.append(Part(when=when or "True", theorem=theorem.certificate if theorem else empty))
    if any(part.theorem.summary for part in parts) and all(part.theorem.cases for part in parts):
        parts = [
            Part(when=part.when, theorem=with_summary(part.theorem, question.progress)) for part in parts
        ]
    theorem = certify(family, joined(given, parts), checker.check, progress=question.progress)
    return theorem, summed([tested for _, tested, _ in outcomes if tested]), reason


def _most(family: MultiFamily, question: Question, given: str | None, search: RegionSearch) -> _Outcome:
    reason = None
    while search.proofs:
        try:
            return *_theorem(family, question, given, search), reason
        except NotProved as fault:  # the later regions are the more intricate
            search.proofs, search.complete = search.proofs[: len(search.proofs) // 2], False
            reason = f"only {len(search.proofs)} regions could be checked together ({fault})"
    return None, None, reason


def _theorem(
    family: MultiFamily, question: Question, given: str | None, search: RegionSearch
) -> tuple[RegionTheorem, str]:
    """The theorem, and what the solver tried it on."""
    members, proved = search.members, [proof.lengths for proof in search.proofs]
    question.progress("merging regions", 0, len(proved))

    def named(entry: _Named, region: isl.Set) -> _Named:
        return entry.model_copy(update={"when": spelled(region.gist(members.wide), members.system.names)})

    certificate = RegionCertificate(
        game=str(family),
        convention=question.convention,
        sequence=question.sequence or "outcome",
        given=given,
        division=members.division,
        cases=tuple(
            all_cases(members, proved, members.moves[0] if question.misere else RING.zero, question.progress)
        ),
        complete=search.complete,
        words=tuple(named(entry, at.region) for entry, at in search.proofs if isinstance(entry, RegionWord)),
        cones=tuple(entry for entry, _ in search.proofs if isinstance(entry, Cone)),
        phases=tuple(named(rows, at.region) for rows, at in search.proofs if isinstance(rows, RegionPhases)),
        traces=tuple(entry for entry, _ in search.proofs if isinstance(entry, Trace)),
        singles=tuple(entry for entry, _ in search.proofs if isinstance(entry, Single)),
        sectors=tuple(entry for entry, _ in search.proofs if isinstance(entry, Sector)),
        fans=tuple(entry for entry, _ in search.proofs if isinstance(entry, Fan)),
    )
    certificate = certificate.model_copy(update={"rest": tuple(rest_of(certificate))})
    certificate = with_losing(family, members, certificate, search.proofs)
    if not fits_a_page(certificate):
        certificate = with_summary(certificate, question.progress)
    theorem = certify(family, certificate, checker.check, progress=question.progress)
    return theorem, attack_cases(family, members, certificate, proved)


def check(family: MultiFamily, text: str, question: Question) -> Judgement:
    formula, given = question.conjectured(text, family.parameters + "x"), _given(family, question)
    return judged(family, formula, given, question, lambda: solve(family, question))


def trials(family: MultiFamily, question: Question) -> Trials:
    members = smallest(family, given := _given(family, question), _TRIED_MEMBERS)
    tried = say("all {:,} members with no move above {}", len(members), family.member(members[-1]).moves[-1])
    tested = say("{}, for $x < {}$", narrowed(tried, given), _TRIED_HEAPS)
    batches = (
        trial(
            family.member(at), dict(zip(family.parameters, at, strict=True)), _TRIED_HEAPS, question, tested
        )
        for at in members
    )
    return Trials(subject(family, question.convention, given), family.parameters + "x", batches)


def variables(family: MultiFamily, given: str | None) -> Variables:
    return Variables(family.parameters, "x", family.domain)


def table(family: MultiFamily, first: int | None, last: int, question: Question) -> Columns:
    """One row for each member whose largest move is from `first` to `last`."""
    if last > CENSUS_MOVE:
        raise InputError(f"A table in several parameters ends at a largest move of {CENSUS_MOVE} at most.")
    listed = [at for at in listed_members(family, None, last) if family.member(at).moves[-1] >= (first or 0)]
    if not listed:
        raise InputError(f"No member of {{{family}}} has its largest move in that range: raise --to.")
    games = [family.member(values) for values in listed]
    columns: Columns = dict(zip(family.parameters, map(list, zip(*listed, strict=True)), strict=True))
    return columns | length_columns(games, sequences_of(question.convention), question)


def picture(family: MultiFamily, question: Question) -> FamilyPicture:
    """One line through the members that meet the condition."""
    line = line_through(family, given := _given(family, question))
    sets = [family.member(values).moves for values in line.members]
    heaps = min(max(FAMILY_HEAPS, 6 * sets[0][0]), _WIDEST_PICTURE)  # all is P below the smallest move
    tables = (solver.symbols(moves, 1, heaps, question.misere).tolist() for moves in sets)
    return FamilyPicture(
        subject(family, question.convention, given).opening,
        line.parameter,
        tuple(values[family.parameters.index(line.parameter)] for values in line.members),
        tuple("".join("PN"[symbol] for symbol in table) for table in tables),
        line.where,
    )


def _given(family: MultiFamily, question: Question) -> str | None:
    formula = question.condition(family.parameters)
    return formula.text if formula else None
