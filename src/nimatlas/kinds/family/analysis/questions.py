"""A family of subtraction games: a theorem for every n, or the best that can be said."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from math import lcm

from nimatlas.algebra.verdict import NotProved, require
from nimatlas.analysis.protocol import Columns, Variables, rows_from
from nimatlas.analysis.trials import Trial, Trials
from nimatlas.claims.answers import Judgement
from nimatlas.claims.pictures import FAMILY_HEAPS, FAMILY_MEMBERS, FamilyPicture
from nimatlas.claims.prose import say
from nimatlas.claims.questions import Question
from nimatlas.claims.subject import narrowed
from nimatlas.claims.terms import cap_of, sequences_of
from nimatlas.claims.theorem import certify
from nimatlas.errors import InputError, TooLarge
from nimatlas.kinds.family.analysis.cases import Cases
from nimatlas.kinds.family.analysis.check import judge
from nimatlas.kinds.family.analysis.classes import Classes, find_classes
from nimatlas.kinds.family.analysis.domain import Allowed
from nimatlas.kinds.family.analysis.fits import fit_residues
from nimatlas.kinds.family.analysis.samples import Samples
from nimatlas.kinds.family.claims.answers import Case, FamilySolution
from nimatlas.kinds.family.claims.certificate import MOST_VALUES, FamilyCertificate
from nimatlas.kinds.family.claims.tilings import Tiling
from nimatlas.kinds.family.claims.words import ClassWord
from nimatlas.kinds.family.prove import checker
from nimatlas.kinds.family.rules import Family
from nimatlas.kinds.family.statement.wording import (
    THEOREM,
    family_domain,
    family_finding,
    proved_cases,
    true_alone,
)
from nimatlas.kinds.subtraction.analysis.questions import length_columns, trial
from nimatlas.kinds.subtraction.rules import LARGEST_MOVE, MOST_MOVES
from nimatlas.kinds.subtraction.solvers import tables as solver
from nimatlas.kinds.subtraction.statement import subject

MOST_MEMBERS = 2000  # in a table
_MEMBER_HEAPS = 10**11  # far more than the members below any threshold take
_TRIED_MEMBERS, _TRIED_HEAPS = 200, 5000  # on which a function is attacked
_FARTHEST = 100_000  # n, in the attack
_FAR_HEAPS = 2**25  # for the first far member; the others share half as many

_classes = lru_cache(maxsize=2)(find_classes)  # misère play uses the classes of normal play


def solve(family: Family, question: Question) -> FamilySolution:
    sequence = question.sequence or "outcome"
    if sequence == "values" and family.has_ranges:
        raise InputError(
            f"The nim-values of {family} grow with {family.parameter}: a range is solved for outcomes only."
        )
    allowed = Allowed.of(family, question.given)
    classes = _classes(family, cap_of(sequence, len(family.spans)), question.progress, allowed)
    classes = replace(
        classes,
        words=[word for word in classes.words if allowed.meets_class(word.first, word.step)],
        tilings=[tiling for tiling in classes.tilings if allowed.meets_class(tiling.first, tiling.step)],
    )
    span = max([family.least, *allowed.exceptions]) - family.least + lcm(classes.modulus, allowed.modulus)
    if allowed.given is not None and span >= MOST_VALUES:
        raise TooLarge(
            f"The condition {allowed.given} and the family's {classes.modulus} residue classes repeat "
            f"together only after {MOST_VALUES:,} values or more: choose a smaller modulus."
        )
    # A formula for the P-positions can be too much for the checker where the words are not.
    with suppress(NotProved):
        return _solution(family, question, allowed, classes, with_formulas=True)
    try:
        return _solution(family, question, allowed, classes, with_formulas=False)
    except NotProved as fault:
        classes = Classes(reason=str(fault))
    try:
        return _solution(family, question, allowed, classes, with_formulas=False)
    except NotProved as fault:
        if not allowed.extras:
            raise
        raise TooLarge(
            f"The members with {allowed.given} are too many or too long to solve singly: {fault}."
        ) from None


def check(family: Family, text: str, question: Question) -> Judgement:
    return judge(family, text, question, lambda: solve(family, replace(question, sequence="outcome")))


def trials(family: Family, question: Question) -> Trials:
    allowed, parameter = Allowed.of(family, question.given), family.parameter

    def members() -> Iterator[Trial]:
        for n in (ns := allowed.first(family.least, _TRIED_MEMBERS)):
            if n > ns[0] and not can_tabulate(family, n):
                return
            tried = narrowed(say("${} <= {} < {}$", ns[0], parameter, n + 1), allowed.given)
            tested = say("{}, for $x < {}$", tried, _TRIED_HEAPS)
            yield trial(family.member(n), {parameter: n}, _TRIED_HEAPS, question, tested)

    return Trials(subject(family, question.convention, allowed.given), parameter + "x", members())


def variables(family: Family, given: str | None) -> Variables:
    Allowed.of(family, given)
    return Variables(family.parameter, "x", f"{family.parameter} >= {family.least}")


def table(family: Family, first: int | None, last: int, question: Question) -> Columns:
    """One row for each n."""
    ns = rows_from(max(family.least, 1) if first is None else first, last, family.least, MOST_MEMBERS)
    if not can_tabulate(family, last):
        raise InputError(
            f"The members near {family.parameter} = {last} are too large to tabulate: use solve."
        )
    sequences = ("outcome",) if family.has_ranges else sequences_of(question.convention)
    return {family.parameter: list(ns), **length_columns(list(map(family.member, ns)), sequences, question)}


def can_tabulate(family: Family, n: int) -> bool:
    return family.count_moves(n) <= MOST_MOVES and family.largest(n) <= LARGEST_MOVE


def picture(family: Family, question: Question) -> FamilyPicture:
    allowed = Allowed.of(family, question.given)
    ns = tuple(allowed.first(family.least, FAMILY_MEMBERS))
    rows = tuple(first_outcomes(family, n, question.misere) for n in ns)
    title = subject(family, question.convention, allowed.given).opening
    return FamilyPicture(title, family.parameter, ns, rows)


def _solution(
    family: Family, question: Question, allowed: Allowed, classes: Classes, with_formulas: bool
) -> FamilySolution:
    sequence = question.sequence or "outcome"
    cap, parameter = cap_of(sequence, len(family.spans)), family.parameter
    assembled = Cases(family, Samples(family, cap, _MEMBER_HEAPS), question.misere, allowed)
    assembled.add_classes(classes.proofs, classes.modulus, with_formulas)
    unproved: list[Case] = []
    evidence, tested, support = THEOREM, None, None
    fitted = None if classes.fitted_to is None else say("${} <= {}$", parameter, classes.fitted_to)
    singles = [n for n in allowed.extras if not classes.covers(n)]
    require(len(singles) <= MOST_MEMBERS, f"there are more than {MOST_MEMBERS:,}")
    for n in singles:
        assembled.add_member(n)
    modulus = lcm(classes.modulus, allowed.modulus)
    if uncovered := {r for r in range(modulus) if allowed.recurs(r) and not classes.covers(r)}:
        fits = fit_residues(family, cap, question.misere, uncovered, modulus, allowed)
        for n in fits.exceptions:
            assembled.add_member(n)
        unproved, evidence = fits.cases, say("Not proved for every ${}$: {}.", parameter, classes.reason)
        fitted = fits.fitted or ("some members with " + fitted if fitted and classes.proofs else None)
        tested, support = fits.tested, fits.support

    cases, theorem = [], None
    if assembled.claims:
        certificate = FamilyCertificate(
            game=str(family),
            convention=question.convention,
            sequence=sequence,
            given=allowed.given,
            cases=tuple(assembled.claims),
            unproved=tuple(case.when for case in unproved),
            words=tuple(proof for proof in assembled.proofs if isinstance(proof, ClassWord)),
            tilings=tuple(proof for proof in assembled.proofs if isinstance(proof, Tiling)),
        )
        theorem = certify(family, certificate, checker.check, progress=question.progress)
        cases = proved_cases(theorem)
        if not tested and (far := _attack_far_members(family, cap, classes)) is not None:
            tested = say(
                "one more member of each {}class, up to ${} = {}$", "proved " * bool(unproved), parameter, far
            )
    cases[assembled.general : assembled.general] = [case for case in unproved if case.status == "checked"]
    cases += [case for case in unproved if case.status == "open"]
    finding = family_finding(family, question.convention, sequence, allowed.given, cases, evidence, theorem)
    return FamilySolution(
        findings=(replace(finding, fitted=fitted, tested=tested, support=support),),
        sequence=sequence,
        domain=family_domain(parameter, family.least, allowed.given),
        cases=true_alone(cases, allowed.given, theorem),
        reason=classes.reason if unproved else None,
        tested=tested,
    )


def _attack_far_members(family: Family, cap: int, classes: Classes) -> int | None:
    """A second opinion on each class: the solver's lengths at about the largest n that it can afford.

    Returns the largest n tried.
    """
    far: list[int] = []
    for proof in classes.proofs:
        t = (_FARTHEST // 100 if family.has_ranges else _FARTHEST) // proof.step
        while t and sum(proof.lengths(t)) > _FAR_HEAPS // (2 * len(classes.proofs) if far else 1):
            t = 3 * t // 4
        n, lengths = proof.first + proof.step * t, proof.lengths(t)
        far.append(n)
        found = solver.periodicity(family.member(n).moves, cap, budget=sum(lengths) + 2 * family.largest(n))
        require(found == lengths, f"the solver contradicts the proof at {family.parameter} = {n}")
    return max(far, default=None)


def first_outcomes(family: Family, n: int, misere: bool) -> str:
    """One row of a family's picture: a P or an N for each heap."""
    return "".join(
        "PN"[symbol] for symbol in solver.symbols(family.member(n).moves, 1, FAMILY_HEAPS, misere).tolist()
    )
