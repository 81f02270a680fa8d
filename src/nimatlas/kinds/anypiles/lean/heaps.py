"""The one pile of a sum in Lean, if it is a subtraction game or a game of the kind `heap`."""

from dataclasses import dataclass
from typing import NamedTuple

from nimatlas.algebra.formulas.formula import Formula
from nimatlas.algebra.formulas.tree import Variable
from nimatlas.kinds.anypiles.statement.wording import LONGEST_SHOWN
from nimatlas.kinds.heap.claims import HeapCertificate
from nimatlas.kinds.heap.lean import periods
from nimatlas.kinds.heap.rules import TWO_HEAPS, HeapGame
from nimatlas.kinds.subtraction.claims import SetCertificate
from nimatlas.kinds.subtraction.lean import export as sets
from nimatlas.kinds.subtraction.lean.drafts import KERNEL, Draft, Work
from nimatlas.kinds.subtraction.lean.formulas import prove_value, repeats
from nimatlas.kinds.subtraction.lean.repetition import folded
from nimatlas.kinds.subtraction.lean.sequences import Values
from nimatlas.kinds.subtraction.rules import Subtraction
from nimatlas.lean.files import NotExportable

_SLIDES = """by
  refine summed.tame_of_slides (fun _ _ ⟨_, _, _, _⟩ => by omega) fun x y d => ?_
  exact exists_congr fun _ => and_congr_right fun _ => and_congr_right fun _ => by omega"""


class Pile(NamedTuple):
    """The draft has `G`, `summed : Sums.Solves MOVE LEGAL G`, and for misère play `tame`."""

    defines: tuple[str, ...]
    definitions: str
    move: str  # which leaves a list of heaps
    legal: str | None = None  # of a pile x, unless all are
    binders: str = ""  # of any parameters, with their range
    fixed: str = ""  # the parameters, for a definition
    known: str = ""  # the parameters and their range, for a theorem
    left_out: str | None = None

    def named(self, definition: str) -> str:
        return f"({definition} {self.fixed})" if self.fixed else definition

    def proof(self, theorem: str) -> str:
        return f"({theorem} {self.known})" if self.known else theorem

    def state(self, draft: Draft, name: str, statement: str, proof: str) -> None:
        draft.theorem(f"{name} {self.binders}".strip(), statement, proof)

    def solves(self, draft: Draft, proof: str) -> None:
        legal = f"fun x => {self.legal}" if self.legal else "fun _ => True"
        self.state(draft, "summed", f"Sums.Solves ({self.move}) ({legal}) {self.named('G')}", proof)


@dataclass(frozen=True)
class Wanted:
    value: Formula | None  # G(x)
    firm: Formula | None
    is_misere: bool

    @property
    def is_plain(self) -> bool:
        """Then G is Nim's, and needs no name in `main`."""
        return bool(self.value and self.value.tree == Variable("x"))

    @property
    def has_lengths(self) -> bool:
        """Where no short formula gives G, its preperiod and period are printed instead."""
        return not self.value or len(self.value.text) > LONGEST_SHOWN

    def define(self, draft: Draft, pile: Pile, said: str, is_signed: bool) -> None:
        """`G`, from its term."""
        used = self.value.tree.variables if self.value else "x"
        letters = " ".join("_" * (x not in used) + x for x in [*pile.fixed.split(), "x"])
        text = f"def G ({letters} : Nat) : Nat := {'Int.toNat ' * is_signed}{said}"
        (draft.steps if self.is_plain else draft.claim).append(text)

    def is_firm(self, draft: Draft, pile: Pile) -> str:
        return draft.terms.condition(self.firm.tree) if self.firm else f"1 < {pile.named('G')} x"

    def tame(self, draft: Draft, pile: Pile, proof: str) -> None:
        said = f"Sums.Tame ({pile.move}) {pile.named('G')} (fun x => {self.is_firm(draft, pile)}) x"
        pile.state(draft, "tame", f"∀ x, {pile.legal or 'True'} → {said}", proof)


def pile(draft: Draft, game: Subtraction | HeapGame, claim: object, wanted: Wanted) -> Pile:
    is_stated, is_octal = wanted.has_lengths, isinstance(game, HeapGame) and game.rule == "octal"
    if isinstance(game, Subtraction) and isinstance(claim, SetCertificate) and claim.values:
        values = sets.solve(draft, game, claim.values, is_stated)
        one = Pile(("Subtraction",), sets.definition(game), "move")
    elif isinstance(game, HeapGame) and isinstance(claim, HeapCertificate):
        lengths, saltus = claim.values.periodicity, claim.values.saltus
        defines, definition, _, values = periods.solve(draft, game, lengths, saltus, claim.mask, is_stated)
        one = Pile(defines, definition, "move")
    else:
        raise NotExportable("it needs a theorem on one pile's nim-values")
    one = one if is_octal else one._replace(defines=(*one.defines, "Sums", "Single"), move="single move")
    _define(draft, one, values, wanted)
    if isinstance(game, HeapGame) and is_octal:
        one.solves(draft, "isG ▸ solves")
        if wanted.is_misere:
            _tame_octal(draft, one, game, *values.lengths, wanted)
        return one
    draft.lemmas.append("Ferguson" if wanted.is_misere else "Copies")
    one.solves(draft, "isG ▸ .of_values (fun _ _ _ _ => trivial) fun x _ => solved x")
    if wanted.firm:
        raise NotExportable("in a subtraction game, the library takes the heaps of value above 1 as firm")
    if wanted.is_misere:
        wanted.tame(draft, one, _SLIDES)
    return one


def _define(draft: Draft, one: Pile, values: Values, wanted: Wanted) -> None:
    """`G`, and the theorem `isG` that it is `values`."""
    if wanted.value:
        said = prove_value(draft, values, wanted.value.number, "printed")
        wanted.define(draft, one, said, is_signed := draft.terms.is_signed(folded(wanted.value.number)))
        same = "funext fun x => " + ("congrArg Int.toNat (printed x)" if is_signed else "printed x")
        if is_signed:
            draft.facts[f"∀ x : Nat, 0 ≤ {said}"] = "fun x => printed x ▸ Int.natCast_nonneg _"
    else:
        wanted.define(draft, one, "values x", False)
        same = "rfl"
    draft.theorem("isG", "values = G", same)
    if wanted.has_lengths:
        draft.facts |= {"values = G": "isG"} if wanted.value else {}
        values.state_lengths(draft)


def _tame_octal(draft: Draft, one: Pile, game: HeapGame, q: int, p: int, wanted: Wanted) -> None:
    draft.lemmas += ["Shapes", "TameOctal"]
    start, sorts = max(q, 1), "repeats.map fun g => decide (1 < g)"
    if wanted.firm:
        found = repeats(draft, wanted.firm.condition, start, p, 0, "firm")
        start, p = found.start, p * found.turns
        sorts = "⟨by decide, fun x late => decide_eq_decide.2 (firm_repeats x _ late rfl)⟩"
    proof = "isG ▸ gains.periodic.widen (by decide) (by decide) (by decide)"
    draft.theorem("repeats", f"Periodic G {start} {p}", proof)
    code, heaps = list(game.numbers), 2 * start + 2 * p + len(game.numbers)
    most = 100 * (len(code) + heaps * len(game.takes(TWO_HEAPS, len(code))))
    test = f"Octal.isTame {code} G fun x => {wanted.is_firm(draft, one)}"
    draft.below("sorted", test, heaps, Work(most // 2), Work(most))
    wanted.tame(draft, one, f"Octal.tame {start} {p} repeats ({sorts}) {KERNEL} sorted")
