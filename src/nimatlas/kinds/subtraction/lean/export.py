"""One subtraction game in Lean: its outcomes and nim-values, their least lengths, and each formula.

The file has the table of a preperiod and one period. Lean extends it by a window of max(S) heaps, and checks
the recurrence for all those heaps at once, by a shift of the table for each move.

>>> lengths = {"outcome": {"preperiod": 0, "period": 7}, "values": None, "losing": "x % 7 in (0, 2)"}
>>> claim = SetCertificate(game="1,3,4", convention="normal", **lengths)
>>> print(export(Subtraction((1, 3, 4)), claim).statement)
:
    (∀ x : Nat, Losing .normal move x ↔ x % 7 ∈ [0, 2]) ∧
    (LeastPeriodic (fun x => Losing .normal move x) 0 7)
"""

from nimatlas.claims.record import ConjectureCertificate, Pattern, basis_of
from nimatlas.claims.terms import Convention
from nimatlas.discover.losing import for_one_game
from nimatlas.kinds.subtraction.claims import SetCertificate
from nimatlas.kinds.subtraction.lean import formulas
from nimatlas.kinds.subtraction.lean.drafts import KERNEL, Draft, Work, listed, require_lengths
from nimatlas.kinds.subtraction.lean.sequences import LONGEST_LISTED, Outcomes, Values
from nimatlas.kinds.subtraction.rules import Subtraction
from nimatlas.kinds.subtraction.solvers.tables import symbols
from nimatlas.lean.files import Export, NotExportable


def export(game: Subtraction, claim: SetCertificate | ConjectureCertificate[SetCertificate]) -> Export:
    (certificate, conjecture), draft = basis_of(claim), Draft()
    value = claim.stated if isinstance(claim, ConjectureCertificate) else None
    texts = {"conjectured": conjecture if value is None else None, "printed": certificate.losing}
    losing = {name: text for name, text in texts.items() if text is not None}
    if (losing and not certificate.outcome) or (value is not None and not certificate.values):
        raise NotExportable("a formula needs the period of its sequence")
    if not certificate.patterns or (certificate.values and certificate.convention == "misere"):
        raise NotExportable("the certificate claims nothing, or nim-values under misère play")
    if certificate.outcome:
        _state_outcomes(draft, game, certificate.convention, certificate.outcome, losing)
    if certificate.values:
        values = solve(draft, game, certificate.values)
        if value is not None:
            formulas.state_value(draft, values, value, "move x")
        draft.facts["∀ x, NimValue move x (values x)"] = "solved"
        values.state_lengths(draft)
    needed = {"Winning": certificate.outcome, "NimValue": certificate.values, "Subtraction": True}
    return draft.exported(filter(needed.get, needed), definition(game))


def definition(game: Subtraction) -> str:
    return f"def move := subtraction {list(game.moves)}"


def solve(draft: Draft, game: Subtraction, claim: Pattern, is_stated: bool = True) -> Values:
    """`values`, and the theorem `solved` that they are the nim-values."""
    (q, p), count, width = claim.periodicity, len(game.moves), game.moves[-1]
    require_lengths(q, p, heaps := q + width + p)
    draft.spend(Work(3 * count, heaps))
    values = Values(symbols(game.moves, count, heaps), claim.periodicity)
    draft.spend(Work(count * (3 * values.depth + 5), heaps))
    values.define(draft, is_stated)
    draft.lemmas.append("SetValues")
    draft.steps.append(f"def moves : List Nat := {listed(game.moves)}")
    values.reaches(draft, f"toValue {heaps} table moves", 2 * count)
    lengths = f"(moves := moves) (q := {q}) (p := {p}) (width := {width})"
    proof = f"Tabled.of_set {lengths} tabled gains.periodic\n    {KERNEL} {KERNEL} lower"
    draft.theorem("solved", "∀ x, NimValue move x (values x)", proof)
    return values


def _state_outcomes(
    draft: Draft, game: Subtraction, convention: Convention, claim: Pattern, texts: dict[str, str]
) -> None:
    (q, p), width = claim.periodicity, game.moves[-1]
    require_lengths(q, p, q + width + p)
    draft.spend(Work(4 * len(game.moves) + 30, q + width + p))
    is_p = symbols(game.moves, 1, q + p, convention == "misere") == 0
    outcomes = Outcomes(f"Losing .{convention} move ·", is_p, claim.periodicity)
    if not texts and q + p <= LONGEST_LISTED and (text := for_one_game(is_p, q, 2 * LONGEST_LISTED)):
        texts = {"described": text}
    (draft.steps if texts else draft.claim).append(outcomes.definition)
    draft.lemmas.append("Outcomes")
    by_table = f"∀ x, {outcomes.at('x')} ↔ {outcomes.member} x"
    draft.theorem("losing", by_table, f"Bitsets.outcomes .{convention} {width} {KERNEL}")
    for name, text in texts.items():
        formulas.state_losing(draft, outcomes, text, name)
    if not texts:
        draft.vocabulary.append("Member")
        draft.facts[by_table] = "losing"
    outcomes.state_lengths(draft)
