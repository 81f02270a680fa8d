"""The one pile of a sum in Lean, if it is given by rules. Its own file goes into a namespace."""

from nimatlas.algebra.verdict import NotProved, bounded_work
from nimatlas.kinds.anypiles.claims.certificate import OneHeap
from nimatlas.kinds.anypiles.lean.heaps import Pile, Wanted
from nimatlas.kinds.anypiles.lean.moves import Moves, state_sum
from nimatlas.kinds.anypiles.lean.tameness import prove_tame
from nimatlas.kinds.piles.claims.parameters import ParameterCertificate
from nimatlas.kinds.piles.claims.splitting import SplitCertificate
from nimatlas.kinds.piles.claims.values import ValueCertificate
from nimatlas.kinds.piles.lean import export, parameters, splitting
from nimatlas.kinds.piles.lean.rules import Rules
from nimatlas.kinds.piles.lean.statements import as_lemma, within
from nimatlas.kinds.piles.prove.separation import require_sum
from nimatlas.kinds.piles.rules.alone import alone
from nimatlas.kinds.piles.rules.game import PileGame
from nimatlas.kinds.piles.rules.ranges import parameter_range
from nimatlas.kinds.subtraction.lean.drafts import Draft
from nimatlas.lean.files import Export, NotExportable

_SPLITS = """.of_alone (fun x left ok step y mem =>
    have ⟨pos, rule, all⟩ := (One.moves x left {legal}).1 step
    ⟨{also}, One.falls x left pos {legal} rule all y mem⟩) fun x ok => (valued x ok).1"""


def pile(draft: Draft, game: PileGame, claim: OneHeap, wanted: Wanted) -> Pile:
    with bounded_work():
        one = alone(game)
    if not wanted.value:
        hint = (
            f", so export the octal game {code} in its place"
            if (code := getattr(claim, "code", None))
            else ""
        )
        raise NotExportable(f"no formula gives the nim-values of one pile{hint}")
    made, fixed = _one_pile(one, claim), " ".join(one.parameters)
    move = f"move {fixed}".strip()
    found = Pile(
        defines=("Sums", *["Single"] * (not one.splits)),
        definitions=made.game,
        move=move if one.splits else f"single ({move})" if fixed else "single move",
        legal=" ".join(["legal", *one.parameters, "x"]) if one.where else None,
        binders=f"({fixed} : Nat) (isMember : {draft.terms.condition(parameter_range(one).tree)})"
        * bool(fixed),
        fixed=fixed,
        known=f"{fixed} isMember" * bool(fixed),
    )
    draft.lemmas += [*made.defines, *made.vocabulary, *made.lemmas, "Alone" if one.splits else "Copies"]
    draft.steps += [
        within("One", made.claim, made.steps, as_lemma(made)),
        "set_option linter.unusedVariables false",
    ]
    _prove_values(draft, one, found, wanted)
    if one.splits:
        legal, also = ("ok", "all y mem") if one.where else ("trivial", "trivial")
        found.solves(draft, _SPLITS.format(legal=legal, also=also))
    else:
        closed = "(One.move_iff.1 step).2.1" if one.where else "trivial"
        found.solves(
            draft, f".of_values (fun _ _ _ step => {closed}) fun x ok => ({found.proof('valued')} x ok).1"
        )
    if wanted.is_misere:
        prove_tame(draft, found, one, wanted)
    is_printed = wanted.has_lengths and getattr(claim, "periods", None)
    left_out = ["the preperiod and period of one pile's nim-values"] * bool(is_printed)
    if game.piles > 1 and not (game.resizable or game.where):
        state_sum(draft, found, Moves.of(Rules(one)), game)
    elif game.piles > 1 or game.resizable:
        _require_sum(game, one)
        if not game.resizable:
            left_out.append(f"that the rules on {game.piles} piles are the sum of those on one")
    return found._replace(left_out=", and ".join(left_out) or None)


def _one_pile(one: PileGame, claim: OneHeap) -> Export:
    """Its `main` says only that the nim-value is the formula."""
    if claim.game != str(one) or getattr(claim, "given", None) is not None:
        raise NotExportable("the theorem on one pile is about other rules, or leaves some piles out")
    if isinstance(claim, ValueCertificate) and claim.stated:
        return export.export(one, claim)
    if isinstance(claim, SplitCertificate) and claim.stated:
        return splitting.export(one, claim.model_copy(update={"losing": None}))
    if isinstance(claim, ParameterCertificate) and claim.sequence == "values":
        return parameters.export(one, claim)
    raise NotExportable("it needs a theorem that gives a formula for one pile's nim-values")


def _prove_values(draft: Draft, one: PileGame, found: Pile, wanted: Wanted) -> None:
    """`G`, and the theorem `valued` that it gives the nim-values and is the formula as an integer."""
    assert wanted.value
    said, is_signed = draft.terms.number(wanted.value.number), draft.terms.is_signed(wanted.value.number)
    wanted.define(draft, found, said, is_signed)
    result = " ".join(
        ["One.result", *one.parameters, "x", *["isMember"] * bool(found.fixed), *["ok"] * bool(one.where)]
    )
    position = f"(sumOf {found.move}) [x]" if one.splits else f"{found.named('move')} x"
    value = f"{found.named('G')} x"
    statement = f"∀ x, {found.legal or 'True'} → NimValue {position} ({value}) ∧ {value} = "
    if not is_signed:
        found.state(draft, "valued", f"{statement}(({said} : Nat) : Int)", f"fun x ok => ⟨{result}, rfl⟩")
        return
    proof = f"""fun x ok => by
  have ⟨value, valued, eq⟩ := {result}
  rw [show {value} = value from (congrArg Int.toNat eq).symm]
  exact ⟨valued, eq⟩"""
    found.state(draft, "valued", statement + said, proof)
    legal = f"{found.legal} → " * bool(found.legal)
    draft.facts[f"∀ x : Nat, {legal}{value} = {said}"] = (
        f"fun x {'ok ' * bool(legal)}=> ({found.proof('valued')} x {'ok' if legal else 'trivial'}).2"
    )


def _require_sum(game: PileGame, one: PileGame) -> None:
    """Where `main` takes the game to be the sum, there is no file unless it is one."""
    try:
        with bounded_work():
            require_sum(game, one)
    except NotProved as reason:
        raise NotExportable(f"the game is not shown to be a sum: {reason}") from None
