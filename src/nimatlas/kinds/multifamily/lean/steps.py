"""The steps that prove a theorem in several letters: each word's checks, and from them each case."""

from collections.abc import Callable, Sequence
from functools import reduce

from nimatlas.algebra.formulas.shapes import branches
from nimatlas.algebra.formulas.tree import Condition, Number
from nimatlas.algebra.verdict import bounded_work
from nimatlas.kinds.multifamily.claims.certificate import RegionCase, RegionCertificate, RegionWord, Run
from nimatlas.kinds.multifamily.lean.covers import Covers, Leaf
from nimatlas.kinds.multifamily.lean.hints import KERNEL, Cond, Stuck, Work, implication
from nimatlas.kinds.multifamily.lean.setting import Setting
from nimatlas.kinds.multifamily.lean.solving import Meaning, Solving
from nimatlas.kinds.multifamily.lean.variables import TERMS, choice, compared, joined, term, whole
from nimatlas.kinds.multifamily.lean.words import Word
from nimatlas.kinds.multifamily.prove.checker import choices, exact_value
from nimatlas.kinds.multifamily.rules import MultiFamily
from nimatlas.lean.files import NotExportable

LEMMAS = ("RegionLengths", "RegionCases")
OPTIONS = """set_option linter.unusedVariables false
set_option maxRecDepth 100000
set_option maxHeartbeats 4000000
set_option Elab.async false"""


class Steps:
    """The theorem `case1` gives the first case's lengths, for a `member` of which its condition holds."""

    def __init__(self, family: MultiFamily, certificate: RegionCertificate, work: Work) -> None:
        work.expect(sum(map(size_of, certificate.words)))
        self.setting = setting = Setting(family, certificate.given, certificate.division)
        self.meaning, self._work = Meaning(setting, certificate.convention, certificate.sequence), work
        self.words = [Word(setting, word, self.meaning.cap) for word in certificate.words]
        self.solvings = [Solving(self.meaning, word, n) for n, word in enumerate(self.words, 1)]
        self._covers = Covers(setting, self.words, self.meaning.misere)
        self._letters, self._conditions = setting.letters, list[str]()
        self._inside = {
            (k, j): self.named(f"inside{k + 1}_{j + 1}", solving.inside(part))
            for k, solving in enumerate(self.solvings)
            for j, part in enumerate(solving.word.parts)
        }
        self.whens = list[Cond]()
        self._theorems: list[Callable[[], str]] = []  # which wait until all variables are there
        for number, case in enumerate(certificate.cases, 1):
            with bounded_work():
                self._case(number, case)

    def named(self, name: str, condition: Condition | Cond) -> Cond:
        cond = condition if isinstance(condition, Cond) else self.setting.variables.cond(condition)
        self._conditions.append(f"def {name} : Cond := {cond.text}")
        return cond._replace(text=name)

    def implication(self, name: str, premise: Cond, conclusion: Cond, true: bool = True) -> None:
        """A theorem of this name, on every member. One that is not `true` is left for Lean to reject."""

        def text() -> str:
            known, at = joined("and", [self.setting.known[0], premise]), f"(point {self._letters})"
            try:
                hints = implication(known, conclusion, len(self.setting.variables.nodes), self._work)
            except Stuck:
                if true:
                    raise NotExportable("no linear steps show which regions its members lie in") from None
                hints = "0"
            return (
                f"theorem {name} {self.setting.binders} (holds : Cond.at {premise.text} {at}) :\n"
                f"    Cond.at {conclusion.text} {at} :=\n"
                f"  implies {known.text} {conclusion.text} {hints}\n"
                f"    {KERNEL} {at} (Nat.le_of_ble_eq_true rfl) ⟨known {self._letters} member, holds⟩"
            )

        self._theorems.append(text)

    def spells(self, k: int) -> str:
        """The proof that a word gives the sequence, from `holds`: that a member is in its region."""
        parts = range(len(self.words[k].parts))
        cover = self.named(f"parts{k + 1}", _alternatives([self._inside[k, j] for j in parts]))
        self.implication(f"split{k + 1}", self.setting.variables.cond(self.words[k].when), cover)
        each = _eliminated([f"(solved{k + 1}_{j + 1} {self._letters} member inside).2" for j in parts])
        return self._given(cover.text, each, f"split{k + 1}")

    def text(self, spelled: bool) -> str:
        """If `spelled`, the file defines each word as a function, for the reader."""
        opening = [self.setting.known[1], "\n".join(self._conditions), self.meaning.theorem]
        words = [solving.text(self._work, spelled) for solving in self.solvings]
        return "\n\n".join([*self.setting.identities, *opening, *words, *(text() for text in self._theorems)])

    def _given(self, cover: str, each: str, covered: str) -> str:
        at = f"(point := point {self._letters}) (c := {cover})"
        return f"Gives.apply {at}\n    {each}\n    ({covered} {self._letters} member holds)"

    def _case(self, n: int, case: RegionCase) -> None:
        setting, system, sequence = self.setting, self.setting.system, self.meaning.sequence
        self.whens.append(self.named(f"when{n}", setting.condition(case.when)))
        preperiod, period = setting.number(case.preperiod), setting.number(case.period)
        points = system.points(case.when, system.space) & setting.members.wide
        near, true, chain = self._covers.near(points), True, []
        for (test, value), (part, exact) in zip(
            branches(preperiod), choices(system, preperiod, points), strict=True
        ):
            leaves, covered = self._covers.leaves(near, part, (exact, exact_value(system, period)))
            each = [self._leaf(leaf, value, period) for leaf in leaves]
            chain.append(
                (test, _alternatives([cond for cond, _ in each]), _eliminated([proof for _, proof in each]))
            )
            true &= covered
        (_, cover, proof), lengths = chain.pop(), f"(HasLengths ({sequence}) · ({term(period)}))"
        for test, cond, own in reversed(chain):
            cover = choice(whole(setting.variables.cond(test)), cond, cover)
            proof = f"(.choice {lengths} (T := {TERMS.condition(test)}) Iff.rfl\n    {own}\n    {proof})"
        self.implication(f"covered{n}", self.whens[-1], self.named(f"cover{n}", cover), true)
        self._theorems.append(
            lambda: (
                f"theorem case{n} {setting.binders} (holds : when{n}.at (point {self._letters})) :\n"
                f"    HasLengths ({sequence}) ({term(preperiod)}) ({term(period)}) :=\n"
                f"  {self._given(f'cover{n}', proof, f'covered{n}')}"
            )
        )

    def _leaf(self, leaf: Leaf, preperiod: Number, period: Number) -> tuple[Cond, str]:
        word, solving = self.words[leaf.word], self.solvings[leaf.word]
        zeros = [compared(row, word.variables, "==") for row in leaf.zeros]
        cond = joined("and", [*map(self.setting.variables.cond, zeros), self._inside[leaf.word, leaf.part]])
        start = solving.same(solving.preperiod(word.parts[leaf.part]), preperiod, zeros)
        cycle = solving.same(solving.spelling.amount(word.data.period), period, zeros)
        solved = f"(solved{leaf.word + 1}_{leaf.part + 1} {self._letters} member inside{'.2' * len(zeros)})"
        return cond, f"{solved}.1.cast {start} {cycle}"


def size_of(word: RegionWord) -> int:
    """About how many comparisons its checks take, with the time of its other steps counted as 1,500."""

    def cells(then: int | Sequence[Run]) -> int:
        return 1 if isinstance(then, int) else sum(cells(run.then) for run in then)

    return 1500 + 6 * cells(word.runs) * (len(word.radices) + 1) * (len(word.moves) + 1)


def _alternatives(conds: Sequence[Cond]) -> Cond:
    return joined("or", [*map(whole, conds), joined("or", [])])


def _eliminated(proofs: Sequence[str]) -> str:
    """Each proof may use `inside`, that its alternative holds."""
    return reduce(lambda rest, proof: f"(.or ⟨fun inside => {proof}⟩ {rest})", reversed(proofs), ".never")
