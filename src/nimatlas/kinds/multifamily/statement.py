"""A theorem in several parameters, in words and in LaTeX. It is worded from its certificate alone."""

from collections.abc import Iterable, Iterator
from itertools import combinations

from nimatlas.algebra.formulas.parser import tree_of
from nimatlas.algebra.formulas.shapes import both, branches, is_bracketed, respelled
from nimatlas.algebra.formulas.tree import Node, Operation, Variable, as_number, walk
from nimatlas.algebra.printing.latex import latex
from nimatlas.claims.findings import Finding
from nimatlas.claims.prose import Prose, join, marked, say
from nimatlas.claims.terms import Convention, SequenceName, sequence_name
from nimatlas.claims.theorem import Theorem
from nimatlas.claims.wording import array, is_short
from nimatlas.claims.words import word_legend
from nimatlas.kinds.family.claims.answers import Case
from nimatlas.kinds.multifamily.claims.by_answer import counted, summary_json, summary_lines, told
from nimatlas.kinds.multifamily.claims.certificate import CENSUS_MOVE, RegionCertificate, Rest, Summary
from nimatlas.kinds.multifamily.claims.parts import summary_in
from nimatlas.kinds.multifamily.claims.shown import divisions_in, has_gaps, position_lines, shortened_word
from nimatlas.kinds.multifamily.prove.spelling.lines import case_words
from nimatlas.kinds.multifamily.rules import MultiFamily
from nimatlas.kinds.subtraction.statement import conjecture, subject

__all__ = ["conjecture", "findings", "subject"]  # what the registry asks for

RegionTheorem = Theorem[MultiFamily, RegionCertificate]

THEOREM = (
    "Proved by checking the recurrence symbolically on polyhedral regions of the parameters, "
    "with heaps written in a mixed radix."
)
_MOST_SHOWN = 16  # cases
_LONGEST_SHOWN = 600  # characters of a condition
_MOST_LINES, _LONGEST_READ = 40, 400  # of a theorem that needs no summary: subcases, and characters of one
_LONGEST_CELL = 160  # characters of a formula in a table


def findings(theorem: RegionTheorem) -> list[Finding]:
    """What the certificate leaves out is open."""
    claim = theorem.certificate
    return [region_finding(theorem.game, claim.convention, claim.sequence, claim.given, theorem)]


def region_finding(
    family: MultiFamily,
    convention: Convention,
    sequence: SequenceName,
    given: str | None,
    theorem: RegionTheorem | None,
) -> Finding:
    certificate = theorem.certificate if theorem else None
    cases, domain = cases_of(theorem, given, family.domain), both(family.domain, given)
    opening = say("the {}, whenever ${}$.", sequence_name(sequence), domain)
    about = {"sequence": sequence, "letters": family.parameters, "moves": family.formulas, "domain": domain}
    by_answer = certificate and summary_in(certificate)
    summary = {"summary": summary_json(by_answer)} if by_answer else {}
    said = subject(family, convention).says(
        f"{sequence}/given {given}" if given else sequence,
        region_statement(opening, family.parameters, certificate),
        {**about, "given": given, "share": None, "cases": [case.as_claim() for case in cases], **summary},
        region_latex(domain, family.parameters, certificate),
    )
    return said.by_cases(THEOREM, (case.status for case in cases), theorem)


def cases_of(theorem: RegionTheorem | None, given: str | None, domain: str) -> list[Case]:
    """Each condition includes the domain and `given`, so that a case is true by itself."""
    claims = theorem.certificate.cases if theorem else ()
    words = case_words(theorem.certificate) if theorem else []
    cases = [
        Case(
            both(domain, given, case.when),
            Theorem.status,
            case.preperiod,
            case.period,
            case.losing,
            word,
            theorem=theorem,
        )
        for case, word in zip(claims, words, strict=True)
    ]
    if theorem and theorem.certificate.complete:
        return cases
    rest = (theorem and theorem.certificate.rest) or [Rest(when="True", outside=tuple(range(len(claims))))]
    denials = ("".join(f" and not ({claims[place].when})" for place in part.outside) for part in rest)
    whens = (both(domain, given, part.when) + denial for part, denial in zip(rest, denials, strict=True))
    return [*cases, *(Case(when, "open") for when in whens)]


def region_statement(
    opening: str, parameters: str, certificate: RegionCertificate | None, whole: bool = False
) -> Prose:
    """Unless `whole`, what is too long for a terminal is left out, and the statement says so."""
    if certificate is None:
        return say("{}\n  No case is proved.", opening)
    summary = summary_in(certificate)
    if certificate.parts and not summary:
        told = (
            region_statement(say("Where ${}$:", part.when), parameters, part.theorem, whole)
            if part.theorem.cases
            else say("Where ${}$: open.", part.when)
            for part in certificate.parts
        )
        return join("\n", [opening, *told])
    claims, lines = certificate.cases[: None if whole else _MOST_SHOWN], list[str]()
    words, shown = [] if summary else case_words(certificate), list[Prose]()
    if summary:
        claims, lines = (), [*summary_lines(sums_of(certificate.game), summary, certificate.complete)]
    for number, case in enumerate(claims, 1):
        last = certificate.complete and number == len(certificate.cases) > 1 and len(case.when) > 60
        start = "Always" if case.when == "True" else "Otherwise" if last else "If " + _cut(case.when, whole)
        *choices, (value, _) = _choices(case.preperiod)
        if choices:
            lines.append(say("  {}: period ${}$, and preperiod", start, case.period))
            for k, (preperiod, test) in enumerate(choices):
                lines.append(say("    {}${}$ if {},", "else " * bool(k), preperiod, _cut(test, whole)))
            lines.append(say("    else ${}$.", value))
        else:
            lines.append(say("  {}: preperiod ${}$, period ${}$.", start, value, case.period))
        positions = list(position_lines(certificate.sequence, case.losing, words[number - 1], whole))
        lines, shown = lines + ["    " + line for line in positions], shown + positions
    if not summary and (more := len(certificate.cases) - len(claims)):
        lines.append(say("  {} more cases are proved. --json prints them.", more))
    notes = list(word_legend(shown, certificate.convention))
    if summary or any(has_gaps(case.losing, word) for case, word in zip(claims, words, strict=False)):
        notes.append(say("For P-positions that are not shown, narrow the theorem with --given."))
    lines += ["  " + note for note in notes]
    lines += (
        [] if certificate.complete else ["  Outside those cases: open." if summary else "  Otherwise: open."]
    )
    pieces = list(join("\n", lines).pieces())
    texts = [text for kind, text in pieces if kind == "formula"]
    texts += (division for kind, text in pieces if kind == "word" for division in divisions_in(text))
    short = abbreviations(texts, parameters)
    legend = join(", ", (say("${} = {}$", name, text[1:-1]) for text, name in short.items()))
    pieces = [(kind, shortened(text, short) if kind == "formula" else text) for kind, text in pieces]
    pieces = [(kind, shortened_word(text, short) if kind == "word" else text) for kind, text in pieces]
    cases = join("", (marked(kind, text) if kind else text for kind, text in pieces))
    return join("\n", [opening, *[say("  Write {}.", legend)] * bool(short), cases])


def region_latex(domain: str, parameters: str, certificate: RegionCertificate | None) -> str:
    """A table of the cases that are short enough for one. The statement has the others."""
    if certificate is None:
        return ""
    if summary := summary_in(certificate):
        return _summary_latex(domain, certificate, summary)
    table = [(case.when, case.period, case.preperiod, case.losing or "") for case in certificate.cases]
    shown = [row for row in table if _length(row[0]) <= _LONGEST_CELL][:_MOST_SHOWN]
    short = abbreviations((text for row in shown for text in row), parameters)
    has_losing = bool(shown) and all(row[-1] and is_short(row[-1]) for row in shown)
    rows = [[rf"\text{{for }} {latex(domain)}", r"\text{period}", r"\text{preperiod}"]]
    rows[0] += [r"x \in \mathcal{P} \text{ exactly when}"] * has_losing
    for when, period, preperiod, losing in shown:
        choices = _choices(preperiod)
        fits = len(choices) == 1 or all(sum(map(_length, choice)) <= _LONGEST_CELL for choice in choices)
        first = r"\text{always}" if when == "True" else latex(shortened(when, short))
        last = latex(shortened(preperiod, short)) if fits else rf"\text{{in {len(choices)} subcases}}"
        rows.append([first, latex(shortened(period, short)), last])
        rows[-1] += [latex(shortened(losing, short))] if has_losing else []
    if more := len(table) - len(shown):
        rows.append([rf"\text{{{more} case{'s' * (more > 1)} not shown}}"])
    rows += [] if certificate.complete else [[r"\text{otherwise}", r"\text{open}"]]
    rows += [[rf"\text{{where }} {name} = {latex(text)}"] for text, name in short.items()]
    return array(rows)


def _summary_latex(domain: str, certificate: RegionCertificate, summary: Summary) -> str:
    family = MultiFamily.read(certificate.game)
    short = abbreviations(filter(None, summary.formulas), family.parameters)
    rows = [[r"\text{period}", r"\text{share}", rf"\text{{for }} {latex(domain)}"]]
    for group, _, share, _, is_rest in told(sums_of(certificate.game), summary, certificate.complete):
        kind = r"\text{a gcd of sums of two moves}" if group.is_gcd else r"\text{another formula}"
        start = [latex(shortened(group.period, short)) if group.period else kind, _text(share)]
        lines = [latex(shortened(region.when, short)) for region in group.shown if not is_rest]
        if not group.is_whole:
            lines.append(
                _text("otherwise" if is_rest else "and more" if lines else counted(len(group.cases)))
            )
        rows += [[*(["", ""] if k else start), line] for k, line in enumerate(lines)]
    rows += [] if certificate.complete else [[_text("open"), "", _text("outside the cases")]]
    rows += [["", "", rf"\text{{where }} {name} = {latex(text)}"] for text, name in short.items()]
    note = f"shares of the members with moves up to {CENSUS_MOVE}"
    return array(rows + [["", "", _text(note)]] * bool(summary.members))


def sums_of(game: str) -> list[str]:
    """The sums of two of a family's moves."""
    family = MultiFamily.read(game)
    return [family.formula(family.total(pair)) for pair in combinations(range(len(family.moves)), 2)]


def _text(words: str) -> str:
    return r"\text{" + words.replace("%", r"\%") + "}"


def fits_a_page(certificate: RegionCertificate) -> bool:
    """Whether it can be read case by case. Any other theorem gets a summary."""
    if len(certificate.cases) > _MOST_SHOWN:
        return False
    tests = [test for case in certificate.cases for _, test in _choices(case.preperiod)]
    texts = [*tests, *(case.when for case in certificate.cases)]
    return len(tests) <= _MOST_LINES and all(_length(text) <= _LONGEST_READ for text in texts if text)


def _choices(formula: str) -> list[tuple[str, str]]:
    """Each value with its condition. The last has none."""
    chain = branches(as_number(tree_of(formula)))
    return [(formula[slice(*value.span)], formula[slice(*test.span)]) for test, value in chain]


def _is_division(formula: str, part: Node) -> bool:
    """Whether the part is spelled as a coordinate that is a quotient or a remainder: (c // (2*a + 1))."""
    match part:
        case Operation("//" | "%", (Variable(), by)):
            return is_bracketed(formula, part) and is_bracketed(formula, by)
    return False


def _divisions(formula: str) -> Iterator[tuple[str, str]]:
    """The text and the operator of each such part."""
    for part in walk(tree_of(formula)) if "(" in formula else ():
        if isinstance(part, Operation) and _is_division(formula, part):
            yield f"({formula[slice(*part.span)]})", part.operator


def _length(formula: str) -> int:
    """The formula's length once each quotient and remainder has a one-character name."""
    return len(formula) - sum(len(text) - 1 for text, _ in _divisions(formula))


def _cut(condition: str, whole: bool) -> Prose:
    if whole or _length(condition) <= _LONGEST_SHOWN:
        return marked("formula", condition)
    return say("a condition of {:,} characters holds (--json prints it)", len(condition))


def abbreviations(texts: Iterable[str], parameters: str) -> dict[str, str]:
    """An unused name for each quotient and remainder by a parameter."""
    found = dict(division for text in texts for division in _divisions(text))
    free = {"//": "qkmnp", "%": "rstuv"}
    short: dict[str, str] = {}
    for text in sorted(found, key=lambda text: (text[1], found[text] == "%", len(text))):
        unused = [name for name in free[found[text]] if name not in (*parameters, *short.values())]
        short |= {text: unused[0]} if unused else {}
    return short


def shortened(text: str, short: dict[str, str]) -> str:
    names = {tree_of(part): name for part, name in short.items()}
    return respelled(text, names, lambda part: _is_division(text, part)) if short else text
