"""A theorem about a family, in words and in LaTeX. It is worded from its certificate alone."""

from collections.abc import Sequence
from dataclasses import replace
from math import inf

from nimatlas.algebra.formulas.shapes import both
from nimatlas.algebra.printing.latex import latex
from nimatlas.claims.findings import Finding
from nimatlas.claims.prose import Prose, join, marked, say
from nimatlas.claims.terms import Convention, SequenceName, sequence_name
from nimatlas.claims.theorem import Theorem
from nimatlas.claims.wording import LONGEST_SHOWN, SHORT_FORMULA, array, is_short
from nimatlas.claims.words import TILING, word_legend, word_line
from nimatlas.kinds.family.claims.answers import Case
from nimatlas.kinds.family.claims.certificate import FamilyCertificate
from nimatlas.kinds.family.rules import Family
from nimatlas.kinds.family.statement.words import spelled_cases
from nimatlas.kinds.subtraction.statement import conjecture, subject

__all__ = ["conjecture", "findings"]  # what the registry asks for

FamilyTheorem = Theorem[Family, FamilyCertificate]

THEOREM = (
    "Proved by checking the recurrence symbolically on each residue class, "
    "and by a repeated window for each smaller member."
)
_WORD_TEXT = 6000  # characters of words in a statement, after which no further case shows its words
_LEAST_SHARE = 700  # of those, for one case
_LONGEST_PATCH = 400  # characters in a line of a tiling


def findings(theorem: FamilyTheorem) -> list[Finding]:
    """What the certificate leaves out is open."""
    claim = theorem.certificate
    cases = proved_cases(theorem) + [Case(when, "open") for when in claim.unproved]
    return [
        family_finding(theorem.game, claim.convention, claim.sequence, claim.given, cases, THEOREM, theorem)
    ]


def true_alone(cases: list[Case], given: str | None, theorem: FamilyTheorem | None) -> tuple[Case, ...]:
    """The cases with `given` joined to each condition, so that each is true out of context, as in JSON."""
    return tuple(
        replace(case, when=both(given, case.when), theorem=theorem) if given else case for case in cases
    )


def family_finding(
    family: Family,
    convention: Convention,
    sequence: SequenceName,
    given: str | None,
    cases: list[Case],
    evidence: str,
    theorem: FamilyTheorem | None,
) -> Finding:
    domain = family_domain(family.parameter, family.least, given)
    rows = [case.as_claim() for case in true_alone(cases, given, theorem)]
    said = subject(family, convention).says(
        f"{sequence}/given {given}" if given else sequence,
        family_statement(convention, sequence, domain, cases),
        {"sequence": sequence, "domain": domain, "cases": rows},
        family_latex(domain, cases),
    )
    return said.by_cases(evidence, (case.status for case in cases), theorem)


def family_domain(parameter: str, least: int, given: str | None) -> str:
    """The n that a theorem speaks of, as one condition."""
    return both(f"{parameter} >= {least}", given)


def proved_cases(theorem: FamilyTheorem) -> list[Case]:
    """The certificate's cases, each with its sequence."""
    certificate = theorem.certificate
    wanted = [certificate.sequence == "values" or not is_short(case.losing) for case in certificate.cases]
    spelled = spelled_cases(theorem.game, certificate, wanted)
    return [
        Case(case.when, theorem.status, case.preperiod, case.period, case.losing, *words, theorem=theorem)
        for case, words in zip(certificate.cases, spelled, strict=True)
    ]


def family_statement(
    convention: Convention, sequence: SequenceName, domain: str, cases: Sequence[Case], whole: bool = False
) -> Prose:
    """Unless `whole`, what is too long for a terminal is left out, and the statement says so."""
    lines: list[str] = [say("the {}, for every ${}$.", sequence_name(sequence), domain)]
    words, left = list[Prose](), 0
    room, longest = (inf, inf) if whole else (_WORD_TEXT, LONGEST_SHOWN)
    spelled = sum(bool(case.word) and (sequence == "values" or not is_short(case.losing)) for case in cases)
    share = max(room / max(spelled, 1), _LEAST_SHARE)
    for case in cases:
        if case.status == "open":
            lines.append(say("  If ${}$: open.", case.when))
            continue
        mark = "" if case.status == "proved" else f" ({case.status}, not proved)"
        preperiod = marked("formula", case.preperiod) if case.preperiod else "unknown"
        lines.append(say("  If ${}$: preperiod {}, period ${}${}.", case.when, preperiod, case.period, mark))
        short = case.losing and len(case.losing) <= (SHORT_FORMULA if case.word else longest)
        if short:
            lines.append(say("    Heap $x$ is P exactly when ${}$", case.losing))
        if (sequence == "values" or not short) and case.word:
            shown = _shown(case.word, share) if room > 0 else []
            lines += ("    " + line for line in shown)
            words, room, left = words + shown, room - sum(map(len, shown)), left + (not shown)
        elif case.status == "proved" and case.losing and not short:
            lines.append(say("    The formula for the P-positions is too long to show. --json prints it."))
    if left:
        lines.append(say("  Later cases whose words are left out: {}. --json prints them.", left))
    if any(case.status == "proved" and not (case.losing or case.word) for case in cases):
        lines.append(say("  A member with no word is too long to spell: `table` lists its sequence."))
    return join("\n", [*lines, *("  " + line for line in word_legend(words, convention))])


def family_latex(domain: str, cases: Sequence[Case]) -> str:
    """A row for each case, with its P-positions if every case has a short formula for them."""
    solved = [case for case in cases if case.status != "open"]
    losing = bool(solved) and all(is_short(case.losing) for case in solved)
    rows = [[rf"\text{{for }} {latex(domain)}", r"\text{preperiod}", r"\text{period}"]]
    rows[0] += [r"x \in \mathcal{P} \text{ exactly when}"] * losing
    for case in cases:
        mark = r" \quad \text{(not proved)}" * (case.status not in ("proved", "open"))
        parts = (case.preperiod, case.period, case.losing)[: 2 + losing]
        cells = [latex(part) if part else r"\text{unknown}" for part in parts]
        rows.append([latex(case.when) + mark, *([r"\text{open}"] if case.status == "open" else cells)])
    return array(rows)


def _shown(word: str, room: float) -> list[Prose]:
    """The lines that fit, and at least one. Of tilings only the first, without its large tables."""
    lines, shown, tilings = word.splitlines(), list[str](), 0
    for line in lines:
        opens_tiling = bool(TILING.fullmatch(line))
        tilings += opens_tiling
        if (opens_tiling or line.startswith(" ")) and (tilings > 1 or len(line) > _LONGEST_PATCH):
            continue
        if len(line) + opens_tiling * _LONGEST_PATCH <= (room if shown else max(room, LONGEST_SHOWN)):
            shown.append(line)
            room -= len(line)
        else:
            tilings += opens_tiling
    left = say("Lines too long or too many to show here: {}. --json prints them.", len(lines) - len(shown))
    return [*map(word_line, shown), *[left] * (len(shown) < len(lines))]
