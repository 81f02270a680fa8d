"""A family's theorem in Lean: each case with its formulas, and each word that the certificate has.

The parameter is an integer, since a family such as n+3,2n+7 starts below 0.
"""

from math import lcm
from textwrap import TextWrapper

from nimatlas.algebra.affine import ONE, ZERO, form
from nimatlas.algebra.formulas import tree
from nimatlas.algebra.formulas.formula import Formula
from nimatlas.algebra.formulas.printer import printed
from nimatlas.algebra.verdict import Rejected, Undecided
from nimatlas.claims.record import ConjectureCertificate, basis_of
from nimatlas.errors import InputError
from nimatlas.kinds.family.claims.certificate import CaseClaim, FamilyCertificate
from nimatlas.kinds.family.lean.claims import Setting, reflected, text_of
from nimatlas.kinds.family.lean.classes import Class
from nimatlas.kinds.family.lean.hints import KERNEL, moves_of
from nimatlas.kinds.family.lean.parts import Parts
from nimatlas.kinds.family.lean.sweeps import Stuck, Work, holds
from nimatlas.kinds.family.lean.words import atom, count
from nimatlas.kinds.family.prove.cover import horizon
from nimatlas.kinds.family.rules import Family
from nimatlas.lean.files import Export, NotExportable
from nimatlas.lean.formulas import Terms

_TERMS = Terms(is_natural=lambda _: True)  # a sweep divides only by what is positive
_OPTIONS = "set_option maxRecDepth 100000\nset_option linter.unusedVariables false"

# One theorem at a time, so that the kernel frees each one's memory before the next.
_OPENING = "set_option Elab.async false\nset_option maxHeartbeats 4000000\nnamespace Steps\nopen Words"


def export(family: Family, claim: FamilyCertificate | ConjectureCertificate[FamilyCertificate]) -> Export:
    try:
        return _Theorem(family, *basis_of(claim)).export()
    except (Rejected, Undecided, InputError) as fault:
        raise NotExportable(f"its certificate is not in order: {fault}") from None
    except RecursionError:
        raise NotExportable("a word or a formula is too long") from None


class _Theorem:
    def __init__(self, family: Family, certificate: FamilyCertificate, conjecture: str | None) -> None:
        self._family, self._certificate, self._conjecture = family, certificate, conjecture
        self._n, self._parts = family.parameter, Parts(family, certificate)
        self._claim: list[str] = []
        self._steps: list[str] = []

    def export(self) -> Export:
        certificate, parts = self._certificate, self._parts
        if self._conjecture is None:
            stated = parts.stated
            said = [self._case(k, case, classes) for k, (case, classes) in enumerate(parts.cases, 1)]
            said += [self._theorem(f"word{one.number}", *one.sequence()) for one in stated]
        else:
            stated, said = [], [self._guess(self._conjecture)]
        has_values, is_misere = certificate.sequence == "values", certificate.convention == "misere"
        lemmas = {
            "Claims": True,
            "Misere": is_misere,
            "Ranges": self._family.has_ranges,
            "Loops": any(one.word.has_loops for one in parts.classes),
        }
        claim = [_OPTIONS, *self._claim, *(one.definitions() for one in stated)]
        steps = [self._rules(), *(one.steps(one in stated) for one in parts.classes), *self._steps]
        statements, names = zip(*said, strict=True)
        return Export(
            defines=(
                "Winning",
                *["NimValue"] * has_values,
                "Subtraction",
                *["Span"] * self._family.has_ranges,
            ),
            game=self._game(),
            vocabulary=("Spelling",) * (self._conjecture is None),
            claim=_wrapped("\n\n".join(claim)),
            lemmas=tuple(name for name, is_needed in lemmas.items() if is_needed),
            steps=_wrapped("\n\n".join([_OPENING, *steps, "end Steps"])),
            statement=":\n" + _wrapped(" ∧\n".join(f"    ({text})" for text in statements), 6),
            proof=_wrapped("⟨\n  " + ", ".join(names) + "⟩") if names[1:] else names[0],
        )

    def _game(self) -> str:
        n, (ranges, singles) = self._n, moves_of(self._family)
        lists = [f"List.map Int.toNat [{', '.join(count(m, n).plain for m, _ in singles)}]"] * bool(singles)
        lists += ["span " + " ".join(atom(count(end, n).plain) for end in span) for span in reversed(ranges)]
        return _wrapped(
            f"def moves ({n} : Int) : List Nat := {' ++ '.join(lists)}\n"
            f"def game ({n} : Int) : Nat → Nat → Prop := subtraction (moves {n})"
        )

    def _rules(self) -> str:
        ranges, singles = (
            [[count(end, "n").data for end in span] for span in spans] for spans in moves_of(self._family)
        )
        rules, pairs = "Rules.of singles", ", ".join(f"({low}, {high})" for low, high in ranges)
        for low, high in reversed(ranges):
            rules = f"Rules.span {low} {high} ({rules})"
        return (
            f"def singles : List Count := [{', '.join(low for low, _ in singles)}]\n"
            f"def ranges : List (Count × Count) := [{pairs}]\n"
            f"noncomputable def rules : Rules moves {self._parts.cap} := {rules}"
        )

    def _theorem(self, name: str, statement: str, proof: str) -> tuple[str, str]:
        self._steps.append(f"theorem {name} : {statement} := {proof}")
        return statement, f"Steps.{name}"

    def _case(self, k: int, case: CaseClaim, classes: list[Class]) -> tuple[str, str]:
        n, lengths = self._n, [Formula.parse(text, self._n).number for text in (case.preperiod, case.period)]
        sequence = "NimValue" if self._certificate.sequence == "values" else self._losing
        said = f"HasLengths ({sequence} (game {n})) " + " ".join(atom(_polynomial(one)) for one in lengths)
        proofs = [one.lengths(*lengths) for one in classes]
        if case.losing is not None:
            formula, each = self._formula(f"losing{k}", case.losing, classes)
            said, proofs = (
                f"{said} ∧\n      {formula}",
                [f"⟨{a},\n    {b}⟩" for a, b in zip(proofs, each, strict=True)],
            )
        return self._for_all(f"case{k}", [case.when], said, classes, proofs)

    def _guess(self, conjecture: str) -> tuple[str, str]:
        classes = self._parts.classes
        said, proofs = self._formula("conjecture", conjecture, classes)
        return self._for_all("everywhere", [], said, classes, proofs)

    @property
    def _losing(self) -> str:
        return f"Losing .{self._certificate.convention}"

    def _formula(self, name: str, text: str, classes: list[Class]) -> tuple[str, list[str]]:
        """That the formula gives the P-positions, and a proof on each class."""
        n, formula = self._n, Formula.parse(text, self._n + "x").condition
        data = reflected(formula)
        self._claim.append(f"def {name} ({n} x : Int) : Prop := {_TERMS.condition(formula)}")
        self._steps.append(
            f"noncomputable def {name}Data : Formula := {text_of(data)}\n"
            f"theorem {name}_eq : {name}Data.Holds = {name} := by eq_refl"
        )
        proofs = [f"fun x => {name}_eq ▸ ({one.losing(data, name + 'Data')} :)" for one in classes]
        return f"∀ x : Nat, {self._losing} (game {n}) x ↔ {name} {n} x", proofs

    def _for_all(
        self, name: str, texts: list[str], said: str, classes: list[Class], proofs: list[str]
    ) -> tuple[str, str]:
        """What is `said` holds for each n that meets the conditions, since it does on each class."""
        n, least, given = self._n, self._family.least, self._certificate.given
        conditions = [
            Formula.parse(text, n).condition for text in [given] * (given is not None) + texts if text
        ]
        data = reflected(tree.Junction("and", (*conditions, tree.Truth(True))))
        horizons = [horizon(condition, n) for condition in conditions]
        horizons += [(one.word.first, one.word.step or 1) for one in classes]
        settled, period = max(least, *(h[0] for h in horizons)) + 1, lcm(*(h[1] for h in horizons))
        work = Work()
        for line in (*map(form, range(least, settled)), *(form(settled + r, period) for r in range(period))):
            work.spend(6 + len(classes))
            try:
                holds(Setting(line).sweep(data), ZERO, ONE, work)
            except Stuck as stuck:
                if not stuck.is_false:
                    raise NotExportable(f"a condition on {n} is not linear") from None
        pairs = ", ".join(f"({one.word.first}, {one.word.step})" for one in classes)
        hypotheses = [f"{n} ≥ {least}", *(_hypothesis(condition) for condition in conditions)]
        held = [f"held{k}" for k in range(len(conditions))]
        met = f"⟨{', '.join(held)}, trivial⟩" if held else "trivial"
        each = "".join(f"\n  fun t => {proof}," for proof in proofs)
        proof = (
            f"fun {n} large {' '.join(held)} =>\n  Formula.cases (P := fun {n} => {said}) "
            f"(classes := [{pairs}]) "
            f"{text_of(data)} {atom(least)} {settled - least} {period} {KERNEL} "
            f"⟨{each} trivial⟩ {n} large {met}"
        )
        return self._theorem(name, f"∀ {n} : Int, {' → '.join(hypotheses)} → {said}", proof)


def _hypothesis(condition: tree.Condition) -> str:
    text = _TERMS.condition(condition)
    return f"({text})" if text.startswith("if") else text


def _polynomial(node: tree.Number) -> str:
    """A length, which is a polynomial, or one over a number."""
    match node:
        case tree.Operation("//", (above, tree.Constant(under))) if under:
            parts = tree.walk(above)
        case _:
            parts = tree.walk(node)
    for part in parts:
        match part:
            case tree.Constant() | tree.Variable() | tree.Operation("+" | "-" | "*" | "-x"):
                pass
            case tree.Operation("**", (_, tree.Constant(0 | 1 | 2 | 3))):
                pass
            case _:
                raise NotExportable(f"the length {printed(node)} is no cubic polynomial over a number")
    text = _TERMS.number(node)
    return text[1:].removesuffix(" : Int)") if _TERMS.is_signed(node) else text


def _wrapped(text: str, indent: int = 4) -> str:
    """Lines with several tactics stay whole, since their columns count."""
    wrapper = TextWrapper(110, subsequent_indent=" " * indent, break_long_words=False, break_on_hyphens=False)
    lines = text.replace(KERNEL, KERNEL.replace(" ", "\0")).split("\n")
    return "\n".join(line if ";" in line else wrapper.fill(line) for line in lines).replace("\0", " ")
