"""A conjecture on the P-positions or nim-values of a family in several parameters.

It is attacked on the members with the smallest moves, and then on seeded ones with moves into the thousands.
If it stands, it is decided on the words of the family's theorem.
"""

from collections.abc import Callable
from itertools import product

from nimatlas.algebra.formulas.formula import Formula
from nimatlas.algebra.formulas.shapes import both
from nimatlas.algebra.verdict import Undecided, require
from nimatlas.claims.answers import Judgement
from nimatlas.claims.conjectures import conjecture_for
from nimatlas.claims.findings import point_text
from nimatlas.claims.prose import say
from nimatlas.claims.questions import Question
from nimatlas.claims.record import ConjectureCertificate
from nimatlas.claims.subject import narrowed
from nimatlas.claims.theorem import certify
from nimatlas.kinds.multifamily.analysis.members import far_members, smallest
from nimatlas.kinds.multifamily.analysis.mistakes import Decision, decision
from nimatlas.kinds.multifamily.claims.answers import RegionSolution
from nimatlas.kinds.multifamily.claims.certificate import RegionCertificate
from nimatlas.kinds.multifamily.prove import checker
from nimatlas.kinds.multifamily.rules import MultiFamily
from nimatlas.kinds.subtraction.analysis.questions import Attack, attack
from nimatlas.kinds.subtraction.statement import subject

_SMALL_MEMBERS, _FAR_MEMBERS = 1500, 150
_FAR_MOVE = 10_000  # at most
_HEAPS_EACH = 2000  # at least, where a member cannot be decided
_NO_MISTAKE = "the formula is right at a point that was taken for its counterexample"

Member = tuple[int, ...]


def judged(
    family: MultiFamily,
    formula: Formula,
    given: str | None,
    question: Question,
    solve: Callable[[], RegionSolution],
) -> Judgement:
    def at(values: Member) -> dict[str, int]:
        return dict(zip(family.parameters, values, strict=True))

    def largest(values: Member) -> int:
        return family.member(values).moves[-1]

    def attacked(values: Member) -> Attack:
        return attack(family.member(values), question, formula.at(at(values)), {}, _HEAPS_EACH)

    conjecture = conjecture_for(question.sequence, subject(family, question.convention, given), formula)
    allowed = Formula.parse(both(family.domain, given), family.parameters)
    small, undecided = smallest(family, given, _SMALL_MEMBERS), False
    top = largest(small[-1])
    far = sorted(
        (m for m in far_members(family, given, _FAR_MEMBERS) if top < largest(m) <= _FAR_MOVE), key=largest
    )

    def shrunk(values: Member) -> Judgement:
        values = _shrunk(values, lambda m: bool(allowed(**at(m))) and attacked(m).heap is not None)
        return refuted(
            values, f"No member with moves up to {top} fails, and this one was shrunk from a larger."
        )

    def refuted(values: Member, caveat: str) -> Judgement:
        return conjecture.refuted({**at(values), "x": attacked(values).heap or 0}, caveat)

    for done, values in enumerate([*small, *far]):
        question.progress("attacking members", done, len(small) + len(far))
        if (found := attacked(values)).heap is None:
            undecided = undecided or bool(found.undecided)
        elif done < len(small):
            return refuted(values, "That is the first counterexample, in order of the largest move.")
        else:
            return shrunk(values)
    basis, is_value = solve().certificate, question.sequence == "values"
    mistake, reason = Decision(None, Undecided("the family itself is not proved"))
    if isinstance(basis, RegionCertificate):
        mistake, reason = decision(family, basis, formula, is_value, question.progress)
        if not (mistake or reason):
            claim = ConjectureCertificate(sequence=basis.sequence, formula=formula.text, basis=basis)
            return conjecture.proved(certify(family, claim, checker.check, progress=question.progress))
    if mistake:
        values, point = mistake.parameters, {**at(mistake.parameters), "x": mistake.x}
        said = formula(**point)
        require(said != mistake.symbol if is_value else bool(said) == bool(mistake.symbol), _NO_MISTAKE)
        if largest(values) <= _FAR_MOVE and attacked(values).heap is not None:
            return shrunk(values)
        caveat = f"That is read off the family's theorem. No member with moves up to {top} fails."
        return conjecture.refuted(point, caveat, mistake.symbol if is_value else None)
    tried = say("all {:,} members with no move above {}", len(small), top)
    if len(small) == 1:
        tried = "the member " + point_text(at(small[0]))
    tried += f", and {len(far):,} more with moves up to {largest(far[-1]):,}" if far else ""
    reach = say("at least $x < {}$", _HEAPS_EACH) if undecided else say("every $x$")
    return conjecture.checked(say("{}, for {}", narrowed(tried, given), reach), len(small) + len(far), reason)


def _shrunk(values: Member, fails: Callable[[Member], bool]) -> Member:
    """Lower some of the parameters by one step for as long as that still fails, and then halve the step."""
    step, ways = 1 << max(values).bit_length(), list(product((1, 0), repeat=len(values)))[:-1]
    while step:
        lower = (tuple(v - step * down for v, down in zip(values, way, strict=True)) for way in ways)
        if found := next((member for member in lower if min(member) >= 0 and fails(member)), None):
            values = found
        else:
            step //= 2
    return values
