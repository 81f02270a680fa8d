"""The steps by which one word gives the sequence and its lengths, on each part of its region."""

from collections.abc import Sequence
from functools import reduce

from nimatlas.algebra.formulas.tree import Condition, Number
from nimatlas.algebra.multivariate import degree
from nimatlas.algebra.verdict import Rejected
from nimatlas.claims.terms import Convention, SequenceName, cap_of
from nimatlas.kinds.multifamily.lean.checks import Checks
from nimatlas.kinds.multifamily.lean.hints import KERNEL, Cond, Stuck, Work
from nimatlas.kinds.multifamily.lean.setting import Setting
from nimatlas.kinds.multifamily.lean.spelling import Spelling, free_letters
from nimatlas.kinds.multifamily.lean.variables import Variables, joined, term
from nimatlas.kinds.multifamily.lean.words import Part, Word
from nimatlas.kinds.multifamily.prove.checker import exact_value


class Meaning:
    """What the symbols say: the nim-values, or the outcomes under either convention."""

    def __init__(self, setting: Setting, convention: Convention, sequence: SequenceName) -> None:
        self.setting, self.misere, self._has_values = setting, convention == "misere", sequence == "values"
        if self.misere and self._has_values:
            raise Rejected("misère play has no nim-values")
        self.cap, self.least = cap_of(sequence, len(setting.moves)), f"({term(setting.moves[0])})"
        self.sequence = (
            f"{'NimValue' if self._has_values else f'Losing .{convention}'} (game {setting.letters})"
        )

    def spells(self, word: str) -> str:
        """That a function gives the symbols."""
        x, g, *_ = free_letters(self.setting, "xg")
        said = f"{g} = {word} {x}" if self._has_values else f"{word} {x} = 0"
        said = f"{self.least} ≤ ({x} : Int) ∧ {word} ({x} - {self.least}) = 0" if self.misere else said
        return f"Spells (fun {x}{f' {g}' * self._has_values} : Nat => {said}) ({self.sequence})"

    @property
    def theorem(self) -> str:
        moves = self.setting.moves
        preperiod = f"(bif late then start + {self.least} else start)" if self.misere else "start"
        least = f"⟨by omega{', List.forall_mem_cons.2 ⟨by omega' * len(moves[1:])}, nofun{'⟩' * len(moves)}"
        proof = (
            f"misere {least}" if self.misere else "values (Nat.le_refl _)" if self._has_values else "outcomes"
        )
        return (
            f"theorem meaning {self.setting.binders} {{word late start period}}\n"
            f"    (solves : Solves [{', '.join(map(term, moves))}] {self.cap} word late start period) :\n"
            f"    HasLengths ({self.sequence}) {preperiod} period ∧ {self.spells('word')} :=\n"
            f"  solves.{proof}"
        )


class Solving:
    """Its theorem `solved1_2` is about the second part of the first word, where `inside1_2` holds."""

    def __init__(self, meaning: Meaning, word: Word, number: int) -> None:
        self._meaning, self._setting, self.word, self._number = meaning, meaning.setting, word, number
        self.spelling = Spelling(meaning.setting, word)

    def inside(self, part: Part) -> Cond:
        cond = self._setting.variables.cond
        own = joined("and", [cond(self.word.region), cond(part.condition)])
        return joined("and", [own, joined("and", [*map(cond, self.word.lattice), joined("and", [])])])

    def preperiod(self, part: Part) -> str:
        start = self.spelling.amount(part.preperiod)
        return f"({start} + {self._meaning.least})" if self._meaning.misere and part.late else start

    def same(self, amount: str, printed: Number, zeros: Sequence[Condition] = ()) -> str:
        """A proof of their equality, from `inside`: that the `zeros` hold, and then that the part does."""
        word, system = self.word, self._setting.system
        linear = not word.data.radices and not system.divided and degree(exact_value(system, printed)) < 2
        places = [*range(len(zeros)), *(len(zeros) + 1 + k for k in range(len(word.lattice)))]
        proofs = [f"inside{'.2' * place}.1" for place in places]
        return self._setting.identity(amount, printed, [*zeros, *word.lattice], proofs, linear)

    def text(self, work: Work, spelled: bool) -> str:
        """If `spelled`, the file defines the word as a function, for the reader."""
        try:
            return "\n".join(self._lines(work, spelled))
        except Stuck:
            raise Rejected(f"word {self._number} is not the sequence with its least period") from None

    def _lines(self, work: Work, spelled: bool) -> list[str]:
        word, spelling, n, letters = self.word, self.spelling, self._number, self._setting.letters
        variables, data, own = Variables(word.variables), word.data, f"(own{n} {letters})"
        checks, region = (
            Checks(data, self._meaning.cap, len(word.variables), work),
            variables.cond(word.region),
        )
        units = f"[{', '.join(map(term, spelling.units))}]"
        function, same = f"fun heap => data{n}.runs.value {own} (digitsOf {units} heap)", "rfl"
        *batches, (_, last) = checks.obeys(region)
        lines = [
            f"noncomputable def data{n} : Word := {spelling.record(self._meaning.cap)}",
            f"def own{n} ({letters} : Int) : List Int := {variables.point}",
            f"def area{n} : Cond := {region.text}",
            f"theorem obeys{n} : data{n}.Obey area{n} data{n}.cells :=",
            *(f"  .first {count} {hints} {KERNEL} <|" for count, hints in batches),
            f"  .last {last} {KERNEL}",
        ]
        if spelled:
            lines.append(f"theorem spelled{n} : word{n} = fun {letters} => {function} := by eq_refl")
            function = f"word{n} {letters}"
            same = reduce("(congrFun {} {})".format, letters.split(), f"spelled{n}")
        for j, part in enumerate(word.parts, 1):
            inside = joined("and", [region, cond := variables.cond(part.condition)])
            lengths = f"{self.preperiod(part)} {spelling.amount(data.period)}"
            lines += [
                f"theorem solved{n}_{j} {self._setting.binders}",
                f"    (inside : inside{n}_{j}.at (point {letters})) :",
                f"    HasLengths ({self._meaning.sequence}) {lengths} ∧",
                f"    {self._meaning.spells(f'({function})')} :=",
                f"  (meaning {letters} member <| (Word.solves (part := {cond.text})",
                f"    (q := {spelling.number(part.preperiod)}) (p := {spelling.number(data.period)})",
                f"    (late := {str(part.late).lower()}) (probes := {spelling.numbers(data.probes)})",
                f"    (hints₁ := {checks.starts(inside, part.preperiod, part.late)})",
                f"    (hints₂ := {checks.repeats(inside, part.preperiod)})",
                f"    obeys{n} {KERNEL} {KERNEL} {own} rfl inside.1).printed (word := {function})",
                f"    (symbol := (data{n}.runs.value {own} ·)) (units' := {units})",
                f"    ⟨{self._alike(data.moves, self._setting.moves)},",
                f"    {self._alike(data.radices, spelling.units)}⟩ {same} :)",
            ]
        return lines

    def _alike(self, numbers: Sequence[Sequence[tuple[int, ...]]], printed: Sequence[Number]) -> str:
        same = map(self.same, map(self.spelling.amount, numbers), printed)
        return "".join(f"cons_eq {proof} <| " for proof in same) + "rfl"
