"""What the kinds' statements share: limits on their length, and periods and P-positions in LaTeX."""

from collections.abc import Sequence

from nimatlas.algebra.printing.latex import latex
from nimatlas.claims.prose import Prose, say
from nimatlas.claims.terms import Periodicity, SequenceName

SHORT_FORMULA = 200  # characters; beyond that a case shows its word instead
LONGEST_SHOWN = 1500  # characters of a formula or a word in a statement


def percent(part: int, whole: int) -> str:
    """Rounded down, so 100% is every one."""
    return f"{1000 * part // whole / 10:g}%"


def is_short(formula: str | None) -> bool:
    return formula is not None and len(formula) <= SHORT_FORMULA


def set_latex(sequence: SequenceName, found: Periodicity, losing: str | None) -> str:
    name = "o" if sequence == "outcome" else r"\mathcal{G}"
    text = rf"{name}(x + {found.period}) = {name}(x) \text{{ for }} x \ge {found.preperiod}"
    return rf"{text}, \quad {losing_latex(losing)}" if losing and len(losing) <= SHORT_FORMULA else text


def losing_latex(formula: str, position: str = "x", given: str | None = None) -> str:
    return rf"{_given_latex(given)}{position} \in \mathcal{{P}} \iff {latex(formula)}"


def value_latex(formula: str, letters: str = "x", given: str | None = None) -> str:
    return rf"{_given_latex(given)}\mathcal{{G}}({', '.join(letters)}) = {latex(formula)}"


def value_said(formula: str, letters: str = "x") -> Prose:
    """
    >>> print(value_said("a ^ b", "ab"))
    the nim-value is G(a, b) = a ^ b
    """
    return say("the nim-value is ${}$ = ${}$", f"G({', '.join(letters)})", formula)


def _given_latex(given: str | None) -> str:
    return rf"\text{{given }} {latex(given)} \text{{:}} \quad " if given else ""


def array(rows: Sequence[Sequence[str]]) -> str:
    """A table for math mode. The first row says how many columns it has."""
    lines = (" & ".join([*row, *[""] * (len(rows[0]) - len(row))]).strip() for row in rows)
    return rf"\begin{{array}}{{{'l' * len(rows[0])}}} " + r" \\ ".join(lines) + r" \end{array}"
