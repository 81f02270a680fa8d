"""A theorem about a family, in words and in LaTeX. It is worded from its certificate alone."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from math import inf

from nimatlas.algebra.affine import ONE, OUTER, ZERO, Form
from nimatlas.algebra.formulas.formula import Formula
from nimatlas.algebra.formulas.shapes import both
from nimatlas.algebra.polynomial import sum_formula
from nimatlas.algebra.printing.conditions import among, condition
from nimatlas.algebra.printing.latex import latex
from nimatlas.claims.findings import Finding
from nimatlas.claims.prose import Prose, join, marked, say
from nimatlas.claims.terms import Convention, SequenceName, sequence_name
from nimatlas.claims.theorem import Theorem
from nimatlas.claims.wording import LONGEST_SHOWN, SHORT_FORMULA, array
from nimatlas.kinds.family.claims.answers import Case, CaseWord
from nimatlas.kinds.family.claims.certificate import FamilyCertificate
from nimatlas.kinds.family.claims.powers import Power, Word
from nimatlas.kinds.family.claims.words import ClassWord
from nimatlas.kinds.family.rules import Family
from nimatlas.kinds.subtraction.statement import conjecture, subject

__all__ = ["conjecture", "findings"]  # what the registry asks for

FamilyTheorem = Theorem[Family, FamilyCertificate]

THEOREM = (
    "Proved by checking the recurrence symbolically on each residue class, "
    "and by a repeated window for each smaller member."
)
_MOST_WORDS_SHOWN = 12  # in a case
_WORD_TEXT = 6000  # characters of words in a statement, after which no further case shows its words
_OUTCOMES = str.maketrans("01", "PN")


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
    """The certificate's cases, each with the words that fall in it."""
    certificate, parameter, least = theorem.certificate, theorem.game.parameter, theorem.game.least
    firsts = [word.first for word in certificate.words]
    cases = []
    for claim in certificate.cases:
        inside = Formula.parse(claim.when, parameter).holds(**{parameter: firsts}) if firsts else ()
        words = [word for word, held in zip(certificate.words, inside, strict=True) if held]
        shown = tuple(_case_word(word, parameter, least, certificate.sequence) for word in words)
        formulas = claim.preperiod, claim.period, claim.losing
        cases.append(Case(claim.when, theorem.status, *formulas, words=shown, theorem=theorem))
    return cases


def family_statement(
    convention: Convention, sequence: SequenceName, domain: str, cases: Sequence[Case], whole: bool = False
) -> Prose:
    """Unless `whole`, what is too long for a terminal is left out, and the statement says so."""
    lines: list[str] = [say("the {}, for every ${}$.", sequence_name(sequence), domain)]
    has_words, left = False, 0
    room, longest = (inf, inf) if whole else (_WORD_TEXT, LONGEST_SHOWN)
    for case in cases:
        if case.status == "open":
            lines.append(say("  If ${}$: open.", case.when))
            continue
        mark = "" if case.status == "proved" else f" ({case.status}, not proved)"
        preperiod = marked("formula", case.preperiod) if case.preperiod else "unknown"
        lines.append(say("  If ${}$: preperiod {}, period ${}${}.", case.when, preperiod, case.period, mark))
        short = case.losing and len(case.losing) <= (SHORT_FORMULA if case.words else longest)
        if short:
            lines.append(say("    Heap $x$ is P exactly when ${}$", case.losing))
        if (sequence == "values" or not short) and case.words:
            shown = _word_lines(case, whole) if room > 0 else []
            lines += shown
            has_words, room, left = True, room - sum(map(len, shown)), left + (not shown)
    if left:
        lines.append(say("  Later cases whose words are left out: {}. --json prints them.", left))
    if any(case.status == "proved" and not (case.losing or case.words) for case in cases):
        lines.append(
            say("  Where no P-positions are shown, they are too intricate to print; `plot` draws them.")
        )
    if has_words:
        start = "heap 0" if convention == "normal" else "the smallest move (smaller heaps are N)"
        power = marked("word", "u^k") + say(" is $u$, $k$ times; a cycle repeats for ever.")
        lines.append(f"  A word gives one letter a heap, from {start}. " + power)
    return join("\n", lines)


def family_latex(domain: str, cases: Sequence[Case]) -> str:
    """A row for each case, with its P-positions if every case has a short formula for them."""
    solved = [case for case in cases if case.status != "open"]
    losing = bool(solved) and all(case.losing and len(case.losing) <= SHORT_FORMULA for case in solved)
    rows = [[rf"\text{{for }} {latex(domain)}", r"\text{preperiod}", r"\text{period}"]]
    rows[0] += [r"x \in \mathcal{P} \text{ exactly when}"] * losing
    for case in cases:
        mark = r" \quad \text{(not proved)}" * (case.status not in ("proved", "open"))
        parts = (case.preperiod, case.period, case.losing)[: 2 + losing]
        cells = [latex(part) if part else r"\text{unknown}" for part in parts]
        rows.append([latex(case.when) + mark, *([r"\text{open}"] if case.status == "open" else cells)])
    return array(rows)


def _word_lines(case: Case, whole: bool) -> list[Prose]:
    short = [word for word in case.words if len(word.prefix + word.cycle) <= LONGEST_SHOWN]
    shown = case.words if whole else short[:_MOST_WORDS_SHOWN]
    lines = []
    for word in shown:
        opening = "" if word.when == case.when else say("For ${}$: ", word.when)
        prefix = say("prefix {}; ", marked("word", word.prefix)) if word.prefix else ""
        lines.append(say("    {}{}cycle {}", opening, prefix, marked("word", word.cycle)))
    if left := len(case.words) - len(shown):
        lines.append(say("    Words too long or too many to show here: {}. --json prints them.", left))
    return lines


def _case_word(word: ClassWord, parameter: str, least: int, sequence: SequenceName) -> CaseWord:
    def count(times: Form) -> str:
        slope = Fraction(times[1], word.step or 1)
        weights = slope, times[2], times[3], times[0] - slope * word.first
        return sum_formula(zip(weights, (parameter, *indices[:2], ""), strict=True)).replace(" ", "")

    def written(items: Word, slot: int = OUTER) -> str:
        parts = []
        for item in items:
            times = count(item.times)
            if not isinstance(item, Power):
                body = written(item.body, slot + 1)
                parts.append(f"[{body} for {indices[slot - OUTER]} in range({times})]")
            elif item.times != ZERO:
                symbols = item.symbols.translate(_OUTCOMES) if sequence == "outcome" else item.symbols
                base = symbols if len(symbols) == 1 else f"({symbols})"
                exponent = times if times.isdigit() or times.isalpha() else f"({times})"
                parts.append(symbols if item.times == ONE else f"{base}^{exponent}")
        return " ".join(parts)

    indices = [index for index in "ijk" if index != parameter]
    when = among(parameter, [word.first])
    if word.step:
        earlier = range(word.first - word.step, least - 1, -word.step)
        when = condition(parameter, {word.first % word.step}, word.step, least, earlier)
    return CaseWord(when, written(word.prefix), written(word.cycle))
