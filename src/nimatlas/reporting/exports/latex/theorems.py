r"""A finding as a numberless theorem, which needs no package but amsmath."""

import re
from dataclasses import replace
from itertools import chain

from nimatlas.claims.answers import Answer
from nimatlas.claims.findings import Finding, Worded
from nimatlas.claims.prose import Prose
from nimatlas.claims.terms import Status
from nimatlas.kinds.family.claims.answers import FamilySolution
from nimatlas.kinds.family.statement.wording import family_statement
from nimatlas.kinds.multifamily.claims.answers import RegionSolution
from nimatlas.kinds.multifamily.claims.certificate import RegionCertificate
from nimatlas.kinds.multifamily.statement import region_statement
from nimatlas.kinds.subtraction.statement import findings as set_findings
from nimatlas.reporting.exports.latex.arguments import PROOF_ENVIRONMENT, proof_latex
from nimatlas.reporting.exports.latex.prose import prose
from nimatlas.reporting.exports.latex.text import escaped, wrapped

_HEADINGS: dict[Status, str] = {
    "proved": "Theorem",
    "computed": "Computation",
    "checked": "Conjecture",
    "estimated": "Estimate",
    "open": "Open",
    "refuted": "False conjecture",
}


def answer_latex(answer: Answer) -> str:
    """Every finding of `solve` or `check`, with what the terminal leaves out for length."""
    findings = (replace(finding, statement=_unabridged(answer, finding)) for finding in answer.findings)
    partial = any(case.status == "proved" for case in getattr(answer, "cases", ()))
    blocks = [theorem(finding, partial) for finding in findings]
    if answer.proofs:
        proofs = map(proof_latex, answer.proofs)
        blocks = [PROOF_ENVIRONMENT, *chain.from_iterable(zip(blocks, proofs, strict=True))]
    return "% Needs \\usepackage{amsmath}\n" + "\n\n".join(blocks)


def _unabridged(answer: Answer, finding: Finding) -> Prose:
    if isinstance(finding.certificate, RegionCertificate) and isinstance(answer, RegionSolution):
        opening = finding.statement.lines()[0][1]
        return region_statement(opening, finding.claim["letters"], finding.certificate, whole=True)
    if isinstance(answer, FamilySolution) and not isinstance(answer, RegionSolution):
        said = family_statement(finding.convention, answer.sequence, answer.domain, answer.cases, whole=True)
        return finding.statement.part("opening") + said
    if finding.kind == "subtraction" and finding.theorem and finding.topic == "outcome":
        return set_findings(finding.theorem, whole=True)[0].statement
    return finding.statement


def theorem(finding: Worded, partial: bool, name: str | None = None, after: str = "") -> str:
    """`partial` if some case is proved. `name` is the user's, and `after` is LaTeX to follow the evidence."""
    (_, first), *rest = finding.statement.lines()
    heading = (
        "Partial theorem" if partial and finding.status == "open" else _HEADINGS[finding.status]
    ) + f" ({name})" * bool(name)
    opening = "The subtraction game " * first.startswith(f"{{{finding.game}}}")
    if any(kind == "word" and "[" in text for kind, text in finding.statement.pieces()):
        rest.append((0, Prose("A product joins its words in order of the index.")))
    lines = [
        rf"\par\medskip{{\raggedright\noindent\textbf{{{escaped(heading)}.}} {opening}{_closed(first)}",
        *_items(rest),
        rf"\par\noindent\small {' '.join(map(prose, finding.grounds))}{after}\par}}",
    ]
    return wrapped(re.sub(r"(?<=period) (?=\d)", "~", "\n".join(lines)))


def _closed(sentence: Prose) -> str:
    """A sentence that ends in a formula or a word gets its full stop."""
    ends = (span.stop for span in sentence.spans if span.kind in ("formula", "word"))
    return prose(sentence) + "." * (len(sentence) in ends)


def _items(lines: list[tuple[int, Prose]]) -> list[str]:
    """A list, in which a line that is indented further belongs to the item above."""
    items: list[str] = []
    for indent, line in lines:
        if items and indent > 2:
            items[-1] += rf"\par {_closed(line)}"
        else:
            items.append(rf"\item{{}} {_closed(line)}")
    return [r"\begin{itemize}", *items, r"\end{itemize}"] if items else []
