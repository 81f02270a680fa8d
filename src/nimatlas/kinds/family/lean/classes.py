"""The Lean theorems about one residue class of a family. One member is a class with step 0.

`right` says that the word is the game's sequence, with least lengths. The other terms here follow from it,
and speak of n = first + step * t for a natural number t.
"""

from nimatlas.algebra.affine import Form, add, form
from nimatlas.algebra.formulas import tree
from nimatlas.claims.terms import Convention, SequenceName, cap_of
from nimatlas.kinds.family.claims.powers import Loop, Word, has_loops, size, tail
from nimatlas.kinds.family.claims.words import ClassWord
from nimatlas.kinds.family.lean.claims import Data, linear, text_of
from nimatlas.kinds.family.lean.hints import KERNEL, Hints
from nimatlas.kinds.family.lean.sweeps import Work
from nimatlas.kinds.family.lean.words import Written, atom, count, written
from nimatlas.kinds.family.rules import Family
from nimatlas.lean.files import NotExportable


class Class:
    """Its names in Lean end in `number`. Making one finds the hints, or raises `NotExportable`."""

    def __init__(
        self,
        family: Family,
        convention: Convention,
        sequence: SequenceName,
        word: ClassWord,
        number: int,
        work: Work,
    ) -> None:
        self.word, self.number, self._n = word, number, form(word.first, word.step)
        self._is_misere, self._has_values = convention == "misere", sequence == "values"
        self._cap = cap_of(sequence, len(family.spans))
        self._hints = hints = Hints(family, self._cap, self._is_misere, word, work)
        self._start, self._cycle, self._lead = hints.start, hints.cycle, hints.lead
        self.start, self.cycle = written(self._start), written(self._cycle)
        self._right = f"(right{number} t)"
        self._fields, self._decided = hints.for_word()

    def definitions(self) -> str:
        """Of the words, for a reader."""
        lines = []
        for name, (plain, _) in (("start", self.start), ("cycle", self.cycle)):
            if self.word.step:
                lines.append(f"def {name}{self.number} (t : Int) : List Nat := {plain}")
            else:
                letters = plain.removeprefix("power ").removesuffix(" 1")
                lines.append(f"def {name}{self.number} : List Nat := {letters}")
        return "\n".join(lines)

    def steps(self, is_defined: bool) -> str:
        """If it `is_defined`, a member's letters need not be written again."""
        k, (first, step, *_) = self.number, self._n
        lines = []
        for name, word in (("start", self.start), ("cycle", self.cycle)):
            again = is_defined and not step and word.data != ".nil"
            data = f".power {name}{k} (.num 1)" if again else word.data
            lines.append(f"noncomputable def {name}Word{k} : Word := {data}")
        words = f"startWord{k} cycleWord{k}"
        return "\n".join(lines) + (
            f"\nnoncomputable def class{k} : Class := .mk {atom(first)} {step} {words} {self._fields}"
            f"\ntheorem right{k} (t : Nat) : Right (moves ({_line(self._n).plain})) {self._cap} {words} t :="
            f"\n  class{k}.right (rules := rules) {self._decided} t"
        )

    def sequence(self) -> tuple[str, str]:
        """The statement that the words are the sequence, and its proof."""
        k, lead, names = self.number, count(self._lead), ("start", "cycle")
        if self.word.step:
            binders, t, words = "t x", "t", f"(start{k} t) (cycle{k} t)"
            alike = (f"(fun t => {name}Word{k}.spell [t]) = {name}{k}" for name in names)
            same = [f"(congrFun (show {one} by eq_refl) _)" for one in alike]
        else:
            binders, t, words = "x", "0", f"start{k} cycle{k}"
            same = [f"(power_one start{k})" if self._start else "rfl", f"(power_one cycle{k})"]
        n, right = _line(self._n), f"(right{k} {t})"
        if self.word.step < 2 or not self.word.first:
            n = count(self._n)
            right = f"({right}.at_ {atom(n.plain)} (by {'omega' if self.word.step else 'decide'}))"
        game = f"(game {atom(n.plain)})"
        if self._has_values:
            said, proof = f"NimValue {game} x (spelled {words} x)", "nimValues rfl"
        elif self._is_misere:
            said = f"Losing .misere {game} x ↔ ({lead.plain} : Int) ≤ x ∧ "
            said += f"spelled {words} (x - {atom(lead.plain)} : Int).toNat = 0"
            proof = f"misere {_least(n, lead, t)}"
        else:
            said, proof = f"Losing .normal {game} x ↔ spelled {words} x = 0", "outcomes Nat.one_pos"
        return f"∀ {binders} : Nat, {said}", f"fun {binders} => {right}.{proof} {' '.join(same)} x"

    def lengths(self, preperiod: tree.Number, period: tree.Number) -> str:
        """A proof of `HasLengths`, for these formulas."""
        lemma = "valueLengths rfl" if self._has_values else "outcomeLengths"
        start = self._length(1, self._start, preperiod)
        if self._is_misere:
            lemma = f"{'misereLengths' if self._start else 'misereCycle'} {self._least} rfl"
            start = start if self._start else "rfl" if preperiod == tree.Constant(0) else self._simply
        return f"{self._right}.{lemma}\n    {start}\n    {self._length(2, self._cycle, period)}"

    @property
    def _least(self) -> str:
        return _least(_line(self._n), _line(self._lead), "t")

    @property
    def _simply(self) -> str:
        """A proof that a formula has the value that it plainly has."""
        at_once = "(by simp only [Int.natCast_zero, Int.zero_mul]; decide +kernel)"
        return "(by grind)" if self.word.step else at_once

    def _length(self, which: int, word: Word, formula: tree.Number) -> str:
        """That the formula is the word's length, with the lead before a start."""
        proper, name = f"{self._right}.proper.{which}", f"{('start', 'cycle')[which - 1]}Word{self.number}"
        if has_loops(word):
            depth = 1 + any(has_loops(item.body) for item in word if isinstance(item, Loop))
            known, exactly = f"{name}.bulk_eq (depth := {depth}) {proper} (by polynomials {name})", ""
            match formula:
                case tree.Operation("//", (_, tree.Constant(under))):
                    exactly = f"apply exact_quotient {under} (by decide); "
            return f"(by {exactly}have size := {known}; revert size; polynomials {name})"
        has_lead, n = self._is_misere and which == 1, _line(self._n).data
        lead, data = _line(self._lead).data if has_lead else "(.num 0)", linear(formula)
        if data is None:  # the true length stands in for it
            length = _line(add(size(tail(word)), self._lead, has_lead))
            proof = f"(Word.measures {proper} (.var 0) {lead} {length.data} {KERNEL})"
            proof = f"({proof}.trans (show {length.plain} = (_ : Int) from {self._simply}))"
        else:
            proof = f"(Word.measures {proper} {n} {lead} {text_of(data)} {KERNEL})"
        return proof if has_lead else f"((Int.add_zero _).symm.trans {proof})"

    def losing(self, formula: Data, name: str) -> str:
        """A proof that heap x is P exactly when the formula, which has this name, holds."""
        if self.word.has_loops:
            raise NotExportable("the library has no formula for the P-positions of a word with loops")
        block, early, late = self._hints.for_formula(formula)
        given = f"(e := {name}) (c := class{self.number}) (block := {block}) "
        given += f"(early := {early}) (late := {late})"
        if not self._is_misere:
            return f"{self._right}.losing {given} (Nat.succ_pos _) {KERNEL} x"
        given += f" (lead := {self._lead[0]}) (leadSlope := {self._lead[1]})"
        shifted = f"({self._right}.misere {self._least} rfl rfl x)"
        return f"{shifted}.trans ({self._right}.formula {given} {KERNEL} x)"


def _line(f: Form) -> Written:
    """The form in t, with both its terms."""
    return Written(f"{f[0]} + {f[1]} * t", f"(.add (.num {atom(f[0])}) (.mul {f[1]} (.var 0)))")


def _least(n: Written, lead: Written, t: str) -> str:
    return f"(lead := {lead.plain}) (least_move singles ranges {n.data} {lead.data} {t} {KERNEL})"
