"""A theorem in several letters, for Lean: each case's least lengths, and each region's word."""

from textwrap import fill

from nimatlas.algebra.formulas.tree import Condition, Number
from nimatlas.algebra.polyhedra import union
from nimatlas.algebra.verdict import Rejected, bounded_work
from nimatlas.claims.record import basis_of
from nimatlas.kinds.multifamily.claims.certificate import RegionCertificate
from nimatlas.kinds.multifamily.lean.hints import Work
from nimatlas.kinds.multifamily.lean.steps import LEMMAS, OPTIONS, Steps
from nimatlas.kinds.multifamily.lean.variables import TERMS, joined, term, whole
from nimatlas.kinds.multifamily.prove.positions import Claim
from nimatlas.kinds.multifamily.rules import MultiFamily
from nimatlas.lean.files import Export, NotExportable

_WIDTH = 110
_LONGEST = 70  # characters of a formula in `main`. A longer one gets a name
_WORDS = "-- A word gives the symbols of the heaps: {}."


def export(family: MultiFamily, claim: Claim) -> Export:
    certificate, conjecture = basis_of(claim)
    if conjecture is not None:
        raise NotExportable(
            "the library has no lemmas for a formula in several parameters; `solve` exports the words"
        )
    if runs := len(certificate.cones) + len(certificate.traces) + len(certificate.singles):
        raise NotExportable(
            f"it rests on {runs:,} cones, traces or single members, for which the library has no check"
        )
    if certificate.parts or certificate.fans or certificate.sectors:
        raise NotExportable("the library has no lemma for the infinitely many sectors near a ray")
    if certificate.phases:
        raise NotExportable("the library has no lemma for rows with a phase, whose period has a gcd")
    try:
        return _export(Steps(family, certificate, Work()), certificate)
    except Rejected as fault:
        raise NotExportable(f"its certificate is at fault, since {fault}") from None


def _export(steps: Steps, certificate: RegionCertificate) -> Export:
    setting, letters, definitions = steps.setting, steps.setting.letters, list[str]()

    def short(name: str, node: Condition | Number, always: bool = False) -> str:
        kind, text = ("Prop", TERMS.condition(node)) if isinstance(node, Condition) else ("Int", term(node))
        if len(text) <= _LONGEST and not always:
            is_plain = text.isalnum() or (kind == "Prop" and " ∨ " not in text)
            return text if is_plain else f"({text})"
        definitions.append(f"def {name} ({letters} : Int) : {kind} :=\n{wrapped(text)}")
        return f"{name} {letters}" if kind == "Prop" else f"({name} {letters})"

    claims, whens, regions = dict[str, str](), list[str](), list[str]()
    for n, case in enumerate(certificate.cases, 1):
        whens.append(short(f"condition{n}", setting.condition(case.when)))
        lengths = (
            short(f"preperiod{n}", setting.number(case.preperiod)),
            short(f"period{n}", setting.number(case.period)),
        )
        claims[f"({whens[-1]} → HasLengths ({steps.meaning.sequence}) {' '.join(lengths)})"] = (
            f"case{n} {letters} member"
        )
    for n, solving in enumerate(steps.solvings, 1):
        regions.append(short(f"region{n}", solving.word.when, always=True))
        definitions.append(solving.spelling.function(f"word{n}"))
        spells = steps.meaning.spells(f"word{n} {letters}")
        claims[f"({regions[-1]} → {spells})"] = f"fun holds => {steps.spells(n - 1)}"
    claims |= _coverage(steps, certificate, " ∨ ".join(whens) or "False", " ∨ ".join(regions) or "False")
    symbols = (
        "their nim-values" if certificate.sequence == "values" else "0 for P under normal play, and 1 for N"
    )
    return Export(
        defines=("Subtraction", "NimValue" if certificate.sequence == "values" else "Winning"),
        game=setting.game,
        vocabulary=("Runs",),
        claim="\n\n".join([OPTIONS, _WORDS.format(symbols), *definitions]),
        lemmas=LEMMAS,
        steps=f"open Regions\n\n{steps.text(spelled=True)}",
        statement=f"{setting.binders} :\n    "
        + " ∧\n    ".join(fill(claim, _WIDTH - 6, subsequent_indent=" " * 6) for claim in claims),
        left_out="the cases' formulas for the P-positions"
        if any(c.losing for c in certificate.cases)
        else None,
        proof="⟨\n  " + ",\n  ".join(claims.values()) + "⟩",
    )


def wrapped(text: str) -> str:
    """A line for each choice, and no line too long."""
    lines = text.replace(" else ", "\nelse ").split("\n")
    return "\n".join(fill(line, _WIDTH, initial_indent="  ", subsequent_indent="    ") for line in lines)


def _coverage(steps: Steps, certificate: RegionCertificate, cases: str, regions: str) -> dict[str, str]:
    """Each member of a case lies in some region, and if the theorem is complete each member is in a case."""
    setting, members, letters = steps.setting, steps.setting.members, steps.setting.letters
    system, always = members.system, joined("and", [])
    with bounded_work():
        in_case = union(system.size, (system.points(case.when, system.space) for case in certificate.cases))
        in_word = union(system.size, (system.holds(word.when, system.space) for word in steps.words))
        spelled, complete = (
            not members.some_in(gap) for gap in ((in_case & members.wide) - in_word, members.wide - in_case)
        )
    some_case = joined("or", list(map(whole, steps.whens)))
    some_region = joined("or", [whole(setting.variables.cond(word.when)) for word in steps.words])
    some_region = steps.named("someRegion", some_region)
    if not certificate.complete:
        steps.implication("inRegion", some_case, some_region, spelled)
        return {f"({cases} → {regions})": f"inRegion {letters} member"}
    steps.implication("inCase", always, some_case, complete)
    steps.implication("inRegion", always, some_region, spelled and complete)
    return {
        f"({cases})": f"inCase {letters} member trivial",
        f"({regions})": f"inRegion {letters} member trivial",
    }
