"""A user's conjecture about sets, read into a statement of the miner's grammar.

Its condition is a formula in the `variables`, or `ward`, or speaks of whole sequences:

>>> for text in ("values with 2a + c", "values(x) == 2 iff misere(x + c) == P"):
...     print(read(Sweep(3, 9), text, None)[0].words)
the extra move 2*a + c changes no nim-value
heap x + c is P under misère play exactly when heap x has nim-value 2
"""

import re
from collections.abc import Sequence
from contextlib import suppress

from nimatlas.algebra.formulas import reading
from nimatlas.algebra.formulas.formula import Formula
from nimatlas.algebra.formulas.shapes import joined_by
from nimatlas.algebra.formulas.tree import Number
from nimatlas.claims.prose import say
from nimatlas.errors import InputError, quoted
from nimatlas.kinds.subtraction.analysis.sweeps import Sweep
from nimatlas.mining.grammar import Condition, Scope, Statement
from nimatlas.mining.sets.grammar import WARD, ExtraMove, Mark, Shift
from nimatlas.mining.sets.variables import VARIABLES, names_for

_KIND = "(outcome|values|misere)"
_EXTRA_MOVE = re.compile(r"(outcome|values) with (.+)")
_SHIFT = re.compile(rf"{_KIND} ?\(x\) ?==? ?(\w+) iff {_KIND} ?\(x ?(?:\+(.+))?\) ?==? ?(\w+)")
_SHIFT_NAME = re.compile(rf"(.+) {_KIND} (\d+) {_KIND} (\d+)")


def read(sweep: Sweep, condition: str, given: str | None) -> tuple[Condition, Formula | None]:
    names, text = names_for(sweep.moves), " ".join(condition.lower().replace("è", "e").split())
    hypothesis = None if given is None else reading.read_condition(given, names)
    if text == "ward":
        if sweep.moves != 3 or hypothesis:
            raise InputError("Ward's conjecture is about three moves, and takes no `given`: it has its own.")
        return WARD.conclusion, WARD.premises[-1].formula
    if found := _EXTRA_MOVE.fullmatch(text):
        return _extra_move(found[1], _term(found[2], names)), hypothesis
    if found := _SHIFT.fullmatch(text):
        earlier, later = _mark(found[1], found[2]), _mark(found[3], found[5])
        return _shift(_term(found[4] or "0", names), earlier, later), hypothesis
    if re.search(rf"\b{_KIND}\b", text):
        raise InputError(
            f"{quoted(condition)} is no condition on whole sequences. Those look like "
            '"values with 2*a + c", or "values(x) == 2 iff misere(x + c) == P".'
        )
    return _plain(reading.read_condition(condition, names).text), hypothesis


def names_of(moves: int | None, condition: Condition, given: Formula | None) -> list[str]:
    """The names of a conjecture's premises and conclusion, from which `statement_of` makes it."""
    parts = [Formula.of(part).text for part in joined_by("and", given.condition)] if given else []
    return [*[f"size == {moves}"] * bool(moves), *parts, condition.name]


def statement_of(names: Sequence[str]) -> Statement:
    """Each condition need have a value only where those before it hold."""
    parts: list[Condition] = []
    for place, name in enumerate(names, 1):
        if place == len(names) and (fact := _fact(name)):
            parts.append(fact)
        else:
            text = Formula.parse(name, VARIABLES).text
            kind = Scope if place == 1 < len(names) and re.fullmatch(r"size == \d+", text) else Condition
            parts.append(kind(text, say("${}$", text), within=parts[-1] if parts else None))
    return Statement(tuple(parts[:-1]), parts[-1])


def written(condition: Condition) -> str:
    """As `read` takes it."""
    if not isinstance(condition, Shift):
        return condition.name
    sides = ((condition.earlier, "x"), (condition.later, _later(condition.text)))
    return " iff ".join(f"{m.kind}({x}) == {m.symbol if m.kind == 'values' else 'P'}" for m, x in sides)


def _fact(name: str) -> Condition | None:
    if found := _EXTRA_MOVE.fullmatch(name):
        return _extra_move(found[1], Formula.parse(found[2], VARIABLES).text)
    if found := _SHIFT_NAME.fullmatch(name):
        earlier, later = Mark(found[2], int(found[3])), Mark(found[4], int(found[5]))
        return _shift(Formula.parse(found[1], VARIABLES).text, earlier, later)
    return None


def _plain(text: str) -> Condition:
    return Condition(text, say("${}$", text))


def _term(text: str, names: Sequence[str]) -> str:
    if bracketed := re.fullmatch(r" ?\((.+)\) ?", text):
        with suppress(InputError):  # as in (a + b)*(a + c)
            return _term(bracketed[1], names)
    if not isinstance((formula := reading.read(text.strip(), names)).tree, Number):
        raise InputError(f"{quoted(formula.text)} is a condition, where a number of tokens is wanted.")
    return formula.text


def _mark(kind: str, symbol: str) -> Mark:
    if kind != "values" and symbol == "p":
        return Mark(kind, 0)
    if kind == "values" and re.fullmatch("[0-9]{1,2}", symbol):
        return Mark(kind, int(symbol))
    raise InputError(f"Compare {kind}(x) with {'a nim-value below 100' if kind == 'values' else 'P'}.")


def _extra_move(kind: str, term: str) -> ExtraMove:
    changed = "nim-value" if kind == "values" else "outcome"
    return ExtraMove(term, say("the extra move ${}$ changes no {}", term, changed), kind)


def _shift(term: str, earlier: Mark, later: Mark) -> Shift:
    words = say("heap ${}$ {} exactly when heap $x$ {}", _later(term), later.words, earlier.words)
    return Shift(term, words, earlier, later)


def _later(term: str) -> str:
    return "x" if term == "0" else f"x + {term}" if re.fullmatch(r"\w+", term) else f"x + ({term})"
