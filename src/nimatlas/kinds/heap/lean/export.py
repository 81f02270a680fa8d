"""A one-heap game in Lean: its nim-values with their cycle and exceptions, its outcomes, and each formula.

An octal game is played on lists of heaps, so that Lean proves the rule for sums and does not assume it.

>>> values = dict(preperiod=0, period=3, saltus=0, cycle=None, exception_count=0, exceptions=())
>>> stated = {"values": values, "outcome": {"preperiod": 0, "period": 3}, "losing": "x % 3 == 0", "mask": 0}
>>> claim = HeapCertificate(game="powers of 2", convention="normal", **stated)
>>> print(export(HeapGame.read(claim.game), claim).statement)
:
    (∀ x : Nat, Losing .normal move x ↔ x % 3 = 0) ∧
    (LeastPeriodic (fun x => Losing .normal move x) 0 3) ∧
    (∀ x, NimValue move x (values x)) ∧
    (LeastPeriodic values 0 3) ∧
    (exceptions values 0 3 0 = []) ∧
    ((exceptions values 0 3 0).length = 0)
"""

import numpy as np

from nimatlas.claims.record import ConjectureCertificate, Pattern, basis_of
from nimatlas.kinds.heap.claims import HeapCertificate, ValuePeriodicity
from nimatlas.kinds.heap.lean.periods import Solved, solve
from nimatlas.kinds.heap.rules import HeapGame
from nimatlas.kinds.subtraction.lean import formulas
from nimatlas.kinds.subtraction.lean.drafts import KERNEL, Draft, Work, in_parts, listed, require_lengths
from nimatlas.kinds.subtraction.lean.sequences import LONGEST_LISTED, Outcomes, Values
from nimatlas.lean.files import Export, NotExportable


def export(game: HeapGame, claim: HeapCertificate | ConjectureCertificate[HeapCertificate]) -> Export:
    (certificate, conjecture), draft = basis_of(claim), Draft()
    if certificate.convention != "normal":
        raise NotExportable("misère play has no nim-values")
    value = claim.stated if isinstance(claim, ConjectureCertificate) else None
    solved = solve(draft, game, certificate.values.periodicity, certificate.values.saltus, certificate.mask)
    if value is not None:
        formulas.state_value(draft, solved.values, value, solved.position)
    texts = {"conjectured": conjecture if value is None else None, "printed": certificate.losing}
    outcomes = prove_outcomes(draft, solved, certificate.outcome)
    for name, text in texts.items():
        if text is not None:
            formulas.state_losing(draft, outcomes, text, name)
    if set(texts.values()) == {None}:
        draft.facts[f"∀ x, {outcomes.at('x')} ↔ values x = 0"] = "fun x => (solved x).losing_iff_zero"
    outcomes.state_lengths(draft)
    draft.facts[f"∀ x, NimValue {solved.position} (values x)"] = "solved"
    solved.values.state_lengths(draft)
    _state_exceptions(draft, solved.values, certificate.values)
    return draft.exported(("Winning", "NimValue", *solved.defines), solved.definition)


def prove_outcomes(draft: Draft, solved: Solved, claim: Pattern) -> Outcomes:
    """The theorem `losing`. The P-positions are the heaps of value 0."""
    values, (q, p) = solved.values, claim.periodicity
    start, length = (sum(values.lengths), 1) if values.saltus else values.lengths
    require_lengths(q, p, max(q, start) + length * p // int(np.gcd(length, p or 1)))
    heaps = np.arange(q + p)
    is_p = values.table[np.where(heaps < start, heaps, start + (heaps - start) % length)] == 0
    outcomes = Outcomes(f"Losing .normal {solved.position.replace('x', '·')}", is_p, claim.periodicity)
    draft.lemmas.append("Zeros")
    draft.steps.append(outcomes.definition)
    same = f"(tabled.zeros gains.zeros (by decide)).iff (Spelt.table outcomes {q} {p}) {KERNEL} x"
    proof = f"fun x => (solved x).losing_iff_zero.trans\n    ({same})"
    draft.theorem("losing", f"∀ x, {outcomes.at('x')} ↔ {outcomes.member} x", proof)
    return outcomes


def state_cycle(draft: Draft, values: Values, cycle: tuple[int, ...]) -> None:
    """With a saltus and a preperiod, a term of the cycle may be negative."""
    (q, p), rise = values.lengths, values.saltus
    if len(cycle) != p:
        raise NotExportable("the cycle is not as long as the period")
    draft.spend(Work(p * (values.lookup.operations + p // 2), values.lookup.bits))
    draft.claim.append(f"def cycle : List Int := {listed(cycle)}")
    usual = f"cycle.getD (x % {p}) 0" + f" + ({rise} * (x / {p}) : Nat)" * bool(rise)
    proof = f"gains.cycle cycle {KERNEL}"
    draft.facts[f"∀ x, {q} ≤ x → values x = {usual}"] = proof if rise else f"by simpa using {proof}"


def _state_exceptions(draft: Draft, values: Values, claim: ValuePeriodicity) -> None:
    (q, p), rise, count = values.lengths, values.saltus, claim.exception_count
    if min([count, *(claim.exceptions or ())]) < 0:
        raise NotExportable("a heap or a number of heaps is never negative")
    if claim.cycle is not None:
        state_cycle(draft, values, claim.cycle)
    early = np.arange(q)
    late = q + (early - q) % p
    is_odd = values.table[late] - rise * (late // p) != values.table[:q] - rise * (early // p)
    term, turns, heaps = f"exceptions values {q} {p} {rise}", -(-q // p), len(values.table)
    if rise or not q:
        test, each = f"fun x => values (x + {p} * {q}) != values x + {rise} * {q}", values.lookup
        each, same = each._replace(operations=2 * each.operations), "rfl"
    else:
        test, each = f"(unusual {heaps} table {p} ({p} * {turns})).testBit", Work(5, heaps)
        same = f"tabled.exceptions gains.periodic {turns} (by decide)"
    draft.vocabulary.append("Exceptions")
    draft.theorem("tested", f"{term} = (List.range {q}).filter ({test})", same)
    counts = np.cumsum([0, *is_odd])
    parts, counted = [f"{end} {counts[end]}" for end in draft.parts(q, each)], f"({term}).length = {count}"
    if claim.exceptions is None:
        end = "(congrArg List.length tested).trans h"
        proof = in_parts(f"Counted.zero (test := {test})", [*parts[:-1], f"{q} {count}"], end)
        draft.facts[counted] = draft.theorem("counted", counted, proof)
    else:
        said = f"{term} = {listed(claim.exceptions)}"
        if is_long := len(claim.exceptions) > LONGEST_LISTED:
            said = f"{term} = exceptional"
        (draft.claim if is_long else draft.steps).append(
            f"def exceptional : List Nat := {listed(claim.exceptions)}"
        )
        proof = in_parts(
            f"Listed.zero (test := {test}) (list := exceptional)", parts, f"tested.trans (h.all {KERNEL})"
        )
        draft.facts[said] = draft.theorem("listed", f"{term} = exceptional", proof)
        draft.facts[counted] = f"(congrArg List.length listed).trans {KERNEL}"
