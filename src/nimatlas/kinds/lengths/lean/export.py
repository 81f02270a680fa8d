"""A statement about lengths, for Lean: that it `Holds` on each family, or on all sets of some sizes.

Each family takes from its theorems only what the statement's hypothesis leaves, and often nothing.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

from nimatlas.algebra.verdict import Rejected
from nimatlas.claims.record import Certificate
from nimatlas.kinds.lengths.claims import Ground, LengthsCertificate
from nimatlas.kinds.lengths.lean.claims import GAME, Claim
from nimatlas.kinds.lengths.lean.derivations import Derivation
from nimatlas.kinds.lengths.lean.families import of_size, on_family, out_of_order
from nimatlas.kinds.lengths.lean.sources import Source
from nimatlas.kinds.lengths.rules import Sets
from nimatlas.kinds.multifamily.lean.export import wrapped
from nimatlas.kinds.multifamily.lean.hints import Stuck, Work
from nimatlas.kinds.multifamily.lean.steps import OPTIONS
from nimatlas.kinds.multifamily.lean.variables import TERMS
from nimatlas.lean.files import Export, NotExportable

MOST_STEPS = 80_000  # comparisons. Many statements rest on the same theorems, and each file has them again


def export(
    sets: Sets, certificate: LengthsCertificate, supports: Mapping[str | Certificate, Certificate] = {}
) -> Export:
    try:
        claim = Claim(sets, certificate)
        return _File(claim, supports).export(claim.statement.sets, certificate)
    except Rejected as fault:
        raise NotExportable(f"its certificate is at fault, since {fault}") from None


class _File:
    def __init__(self, claim: Claim, supports: Mapping[str | Certificate, Certificate]) -> None:
        self._claim, self._supports, self._work = claim, supports, Work(MOST_STEPS)
        self._definitions, self._sources, self._theorems = list[str](), list[Source](), list[str]()
        self._whole: list[tuple[Sets, Derivation, str]] = []

    def export(self, sets: Sets, certificate: LengthsCertificate) -> Export:
        said = [
            one for ground in certificate.rests_on for one in self._family(Sets.read(ground.game), ground)
        ]
        if certificate.complete and not sets.game:
            sizes = self._claim.statement.sizes() or ()
            said = [self._theorem(of_size(self._claim, size, self._whole)) for size in sizes]
        elif certificate.complete and all(family != sets for family, _, _ in self._whole):
            said = list(self._family(sets, None))
        if not said:
            raise NotExportable("it is about no set, or about sets of every size")
        modules, steps = ["LengthFacts"], list[str]()
        for source in self._sources:
            needed, texts = source.steps(self._work)
            modules += needed
            steps += [f"namespace {source.name}", *texts, f"end {source.name}"]
        names = [name for name, _ in said]
        return Export(
            defines=("Subtraction", "Winning", "NimValue"),
            game=GAME,
            vocabulary=("HasLengths", "Measures"),
            claim="\n\n".join([OPTIONS, self._claim.definition, *self._definitions]),
            lemmas=tuple(dict.fromkeys(modules)),
            steps="\n\n".join([*steps, "open Regions", *self._theorems]),
            statement=":\n    " + " ∧\n    ".join(f"({text})" for _, text in said),
            proof=f"⟨{', '.join(names)}⟩" if names[1:] else names[0],
        )

    def _family(self, family: Sets, ground: Ground | None) -> Iterator[tuple[str, str]]:
        theorems = [self._supports[name] for name in ground.theorems] if ground else []
        derivation = on_family(self._claim, family, ground, theorems, len(self._theorems) + 1)
        yield (said := self._theorem(derivation))
        if ground and ground.whole:
            self._whole.append((family, derivation, said[0]))
        yield from map(self._theorem, out_of_order(self._claim, family, derivation))

    def _theorem(self, derivation: Derivation) -> tuple[str, str]:
        """Its name, and what it says."""
        name, letters = f"Family{len(self._theorems) + 1}", " ".join(derivation.system.parameters)
        stated = {key: TERMS.condition(test) for key, test in derivation.hypotheses.items()}
        if "derived" in stated:  # which may be long
            cases = f"provedCases{len(self._definitions) + 1}"
            self._definitions.append(f"def {cases} ({letters} : Int) : Prop :=\n{wrapped(stated['derived'])}")
            stated["derived"] = f"{cases} {letters}"
        text = f"∀ {letters} : Int, " * bool(letters) + " → ".join([*stated.values(), derivation.holds])
        lemmas, proof = self._proof(derivation)
        lines = [
            *[f"intro {' '.join([letters, *stated])}"] * bool(letters or stated),
            *derivation.opening,
            proof,
        ]
        theorem = "\n  ".join([f"theorem holds : {text} := by", *lines])
        self._theorems.append("\n\n".join([f"namespace {name}", *lemmas, theorem, f"end {name}"]))
        return f"{name}.holds", text

    def _proof(self, derivation: Derivation) -> tuple[Sequence[str], str]:
        """With the fewest theorems that will do. A statement that they refute is left for Lean to reject."""
        for count in range(len(derivation.offered) + 1):
            for sources in combinations(derivation.offered, count):
                self._work.expect(sum(source.size for source in (*self._sources, *sources)))
                try:
                    found = derivation.proof(sources, self._work)
                except Stuck as stuck:
                    if derivation.is_false(stuck.point):
                        return [], 'fail "the formulas for the lengths refute it"'
                else:
                    self._sources += sources
                    return found
        raise NotExportable(f"on {derivation.listed} it does not follow from the lengths by linear steps")
