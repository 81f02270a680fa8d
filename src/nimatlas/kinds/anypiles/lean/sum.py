"""A sum of any number of piles in Lean. A position is a list, and a move is made on one of its piles.

The theorem on one pile gives `G`. The library has Sprague and Grundy's theorem, and Bouton's rule for misère
play in a tame game.

>>> from nimatlas.kinds.subtraction.claims import SetCertificate
>>> lengths = {"outcome": None, "values": {"preperiod": 0, "period": 3}, "losing": None}
>>> one = SetCertificate(game="1,2", convention="normal", **lengths)
>>> claim = SumCertificate(game="1,2", convention="misere", heap_value="x % 3", one_heap=one)
>>> print(export(AnyPiles.read("1,2"), claim, {}).statement)
(piles : List Nat) :
    (∀ x, NimValue game [x] (G x)) ∧
    (Losing .misere game piles ↔ nimSum (piles.map G) = if ∃ x ∈ piles, 1 < G x then 0 else 1)
"""

from dataclasses import dataclass, replace

from nimatlas.algebra.formulas.formula import Formula
from nimatlas.algebra.formulas.tree import Operation
from nimatlas.kinds.anypiles.claims.aggregates import Aggregated
from nimatlas.kinds.anypiles.claims.certificate import SumCertificate
from nimatlas.kinds.anypiles.lean import heaps, piles
from nimatlas.kinds.anypiles.lean.aggregates import Totals
from nimatlas.kinds.anypiles.lean.heaps import Pile, Wanted
from nimatlas.kinds.anypiles.rules.game import AnyPiles
from nimatlas.kinds.piles.rules.game import PileGame
from nimatlas.kinds.subtraction.lean.drafts import Draft
from nimatlas.lean.files import Export, NotExportable
from nimatlas.lean.formulas import Terms

_SOME = " (somePile : piles ≠ [])"


def export(game: AnyPiles, certificate: SumCertificate, supports: object) -> Export:
    """The one theorem that it rests on lies within the certificate."""
    letters, one = "x" + game.parameters, certificate.one_heap
    value, firm = (None if text is None else Formula.parse(text, letters) for text in certificate.formulas)
    wanted, draft = Wanted(value, firm, certificate.convention == "misere"), Draft(Terms())
    if one.convention != "normal" or (firm and not wanted.is_misere):
        raise NotExportable("it needs one pile's nim-values, and firm piles only under misère play")
    if isinstance(game.game, PileGame):
        pile = piles.pile(draft, game.game, one, wanted)
    else:
        pile = heaps.pile(draft, game.game, one, wanted)
    whole = _Sum(draft, pile, wanted)
    facts, binders = whole.rule(), whole.binders
    if certificate.conjecture is not None:
        conjecture = Aggregated.parse(certificate.conjecture, game.parameters)
        if not value:
            raise NotExportable("a conjecture needs a formula for a pile's nim-value")
        if conjecture.is_condition:
            facts = whole.deduced(
                conjecture, Totals(draft.terms, whole.values, value, firm), [*facts.values()][-1]
            )
            binders += _SOME
        elif wanted.is_misere or conjecture.tree != Operation("xor", (value.number,)):
            raise NotExportable("the library gives a sum no other nim-value than the nim-sum of its piles'")
    draft.facts = facts | draft.facts
    has_values = any("NimValue" in fact for fact in draft.facts)
    draft.vocabulary[:0] = [*["NimValue"] * has_values, "NimSum"]
    defines = ("Winning", *pile.defines)
    head = f"def game ({pile.fixed} : Nat)" if pile.fixed else "def game"
    move = pile.move if pile.move.isalpha() else f"({pile.move})"
    made = draft.exported(defines, f"{pile.definitions}\n{head} := sumOf {move}", binders)
    return replace(made, left_out=pile.left_out)


@dataclass(frozen=True)
class _Sum:
    """Its methods add a theorem to the draft, and give the facts that follow, each with its proof."""

    draft: Draft
    pile: Pile
    wanted: Wanted

    @property
    def values(self) -> str:
        return "piles" if self.wanted.is_plain else f"(piles.map {self.pile.named('G')})"

    @property
    def binders(self) -> str:
        legal = f" (areLegal : ∀ x ∈ piles, {self.pile.legal})" * bool(self.pile.legal)
        return f"{self.pile.binders} (piles : List Nat){legal}".lstrip()

    @property
    def _losing(self) -> str:
        return f"Losing .{'misere' if self.wanted.is_misere else 'normal'} {self.pile.named('game')} piles"

    def _used(self, name: str) -> str:
        return " ".join([name, *self.pile.known.split(), "piles", *["areLegal"] * bool(self.pile.legal)])

    def _plainly(self, hypothesis: str) -> list[str]:
        same = f"show piles.map {self.pile.named('G')} = piles from piles.map_id"
        return [f"rw [{same}] at {hypothesis}"] * self.wanted.is_plain

    def _theorem(self, name: str, binders: str, statement: str, lines: list[str]) -> None:
        self.draft.steps.append("\n  ".join([f"theorem {name} {binders} :", f"  {statement} := by", *lines]))

    def rule(self) -> dict[str, str]:
        """The last fact is about the P-positions."""
        pile, wanted, used = self.pile, self.wanted, self._used("rule")
        summed, legal = pile.proof("summed"), "areLegal" if pile.legal else "fun _ _ => trivial"
        if wanted.is_misere:
            firm = "1 < x" if wanted.is_plain and not wanted.firm else wanted.is_firm(self.draft, pile)
            rule = f"{self._losing} ↔ nimSum {self.values} = if ∃ x ∈ piles, {firm} then 0 else 1"
            lines = [f"have rule := {summed}.misere {pile.proof('tame')} piles {legal}"]
            lines.append("simp only [List.any_eq_true, decide_eq_true_eq] at rule")
            alone = f"∀ x, {f'{pile.legal} → ' * bool(pile.legal)}NimValue {pile.named('game')} [x] "
            valued = f"{summed}.alone" if pile.legal else f"({summed}.alone · trivial)"
            facts = ({} if wanted.is_plain else {f"{alone}({pile.named('G')} x)": valued}) | {rule: used}
        else:
            rule = f"NimValue {pile.named('game')} piles (nimSum {self.values})"
            lines = [f"have rule := {summed}.nimValue piles {legal}"]
            facts = {rule: used, f"{self._losing} ↔ nimSum {self.values} = 0": f"({used}).losing_iff_zero"}
        self._theorem("rule", self.binders, rule, [*lines, *self._plainly("rule"), "exact rule"])
        return facts

    def deduced(self, conjecture: Aggregated, totals: Totals, rule: str) -> dict[str, str]:
        said, wanted = f"{self._losing} ↔ {totals.condition(conjecture)}", self.wanted
        mapped, rewrites = "mt List.map_eq_nil_iff.1 somePile", []
        lines = [
            f"have some : {self.values} ≠ [] := {'somePile' if wanted.is_plain else mapped}",
            f"rw [{rule}]",
        ]
        if wanted.firm:
            legal = "(areLegal x mem)" if self.pile.legal else "trivial"
            tame = f"fun x mem => {self.pile.proof('tame')} x {legal}"
            lines += [f"have ⟨_, isFirm, high⟩ := Sums.firm_count ({mapped}) {tame}", *self._plainly("high")]
            rewrites.append("isFirm")
        elif wanted.is_misere:
            rewrites.append(
                "Sums.some_iff some (1 < ·) (by omega)" if wanted.is_plain else "Sums.high_iff some"
            )
        self.draft.lemmas.append("Totals")
        self.draft.steps.append(
            "set_option linter.unusedSimpArgs false\nset_option linter.unusedVariables false"
        )
        self._theorem("deduced", self.binders + _SOME, said, [*lines, *totals.deduction(rewrites)])
        return {said: f"{self._used('deduced')} somePile"}
