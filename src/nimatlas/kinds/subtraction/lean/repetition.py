"""A proof in Lean that any formula in x repeats, or gains a saltus.

The period is widened until each division in the formula comes out even, and the start is put past each
comparison's last change. Then x lies only within *pieces*, which repeat one by one. A piece is linear in x
and in smaller pieces, so `omega` decides it, or it is the residue of a polynomial.

>>> found = repetition(Formula.parse("x % 4 == 1 and x > 9", "x").condition, Periodicity(0, 2), 0, Terms())
>>> found.start, found.turns
(10, 2)
>>> print(found.statement, ":=", found.proof)
∀ x y : Nat, 10 ≤ x → y = x + 4 → (y % 4 = 1 ∧ y > 9 ↔ x % 4 = 1 ∧ x > 9) := by
  intro x y late next
  have h0 : y % 4 = x % 4 := by omega
  have h1 : (y % 4 : Int) = (x % 4 : Int) := by omega
  have h2 : (y > 9) ↔ (x > 9) := by omega
  simp only [h0, h1, h2]
"""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from math import gcd
from typing import Any, NamedTuple

import islpy as isl

from nimatlas.algebra.affine import ZERO, form
from nimatlas.algebra.formulas.evaluation import value_of
from nimatlas.algebra.formulas.formula import Formula
from nimatlas.algebra.formulas.printer import printed
from nimatlas.algebra.formulas.tree import (
    Comparison,
    Condition,
    Constant,
    Node,
    Operation,
    Variable,
    as_number,
    fold,
    substitute,
    walk,
)
from nimatlas.algebra.presburger import point_of, points_of
from nimatlas.algebra.verdict import bounded_work
from nimatlas.claims.terms import Periodicity
from nimatlas.errors import InputError, shortened
from nimatlas.lean.files import NotExportable
from nimatlas.lean.formulas import Terms
from nimatlas.prove.drift import Drift

_LINEAR = ("+", "-", "+x", "-x", "min", "max", "abs", ".count")
_LEMMAS = ("add", "mul", "pow", "int_add", "int_sub", "int_mul", "int_pow")
_POLYNOMIAL = "repeat' first | omega | " + " | ".join(f"with_reducible apply Residues.{x}" for x in _LEMMAS)
_MOST_PIECES = 200


class Repetition(NamedTuple):
    start: int
    turns: int  # of the sequence's period, in one of the formula's
    statement: str
    proof: str  # it needs the module Residues


def folded(node: Node) -> Any:
    """With each part that has no letter, and is a natural number, as that number."""

    def rebuilt(old: Any, parts: list[Any]) -> Any:
        if isinstance(old, Operation) and not old.variables:
            with suppress(InputError):
                if 0 <= (value := value_of(old, {})) < 2**64:
                    return Constant(int(value))
        return replace(old, parts=tuple(parts)) if parts else old

    return fold(node, rebuilt)


def repetition(node: Node, known: Periodicity, saltus: int, terms: Terms) -> Repetition:
    """A condition is to repeat, and a number to gain the saltus in each of the `known` periods."""
    period = known.period
    for part in reversed(list(walk(node))):
        if (modulus := _modulus(part)) and (drift := _drift(period)).of(part) is None:
            wider = period * modulus // gcd((drift.of(part.parts[0]) or (period,))[0], modulus)
            period = wider if _drift(wider).of(part) is not None else period * modulus
    turns = period // known.period
    pieces = _Pieces(_drift(period), known.preperiod, terms)
    found = None if saltus else pieces.within(node)
    closing = pieces.linear(node, saltus * turns) if found is None else _rewritten(found)
    if len(pieces.lines) > _MOST_PIECES:
        raise NotExportable(f"the formula has more than {_MOST_PIECES} parts that must be shown to repeat")
    if isinstance(node, Condition):
        same = "({} ↔ {})".format(*(side.condition(node) for side in pieces.sides))
    else:
        same = "({}) = ({}) + {}".format(*(side.number(node) for side in pieces.sides), saltus * turns)
        closing += " <;> omega" * (found is not None)
    statement = f"∀ x y : Nat, {pieces.start} ≤ x → y = x + {period} → {same}"
    proof = "\n  ".join(["by", "intro x y late next", *pieces.lines, closing])
    return Repetition(pieces.start, turns, statement, proof)


def _drift(period: int) -> Drift:
    return Drift("n", ZERO, form(period))


def _modulus(node: Node) -> int:
    """Of a part that divides by a number, or reads only a residue. Otherwise 0."""
    match node:
        case Operation("%" | "//" | "gcd", (_, Constant(modulus))):
            return int(modulus)
        case Operation("&", (_, Constant(mask)) | (Constant(mask), _)):
            return 1 << int(mask).bit_length()
    return 0


def _rewritten(names: list[str]) -> str:
    return f"simp only [{', '.join(dict.fromkeys(names))}]" if names else "rfl"


@dataclass
class _Pieces:
    drift: Drift
    start: int
    terms: Terms
    lines: list[str] = field(default_factory=list)
    found: dict[Node, list[str] | None] = field(default_factory=dict)

    @property
    def sides(self) -> list[Terms]:
        return [replace(self.terms, names={"x": name}) for name in "yx"]

    def within(self, node: Node) -> list[str] | None:
        """The names of the pieces that hold each x of a part that repeats. None if it does not repeat."""
        if node not in self.found:
            self.found[node] = self._within(node)
        return self.found[node]

    def _within(self, node: Node) -> list[str] | None:
        if isinstance(node, Variable):
            return None
        inner = list(map(self.within, node.parts))
        if None not in inner:
            return [name for names in inner for name in names or ()]
        if isinstance(node, Condition):
            tactic = self.linear(node, 0)
            return [self._have("({}) ↔ ({})".format(*(side.condition(node) for side in self.sides)), tactic)]
        if self.drift.of(node) != ZERO:
            return None
        tactic, sides = self._residue(node) or self.linear(node, 0), [s.number(node) for s in self.sides]
        names = [self._have("{} = {}".format(*sides), tactic)]
        if not self.terms.is_signed(node) and isinstance(node, Operation) and node.operator in "%//+*":
            names.append(self._have("({} : Int) = ({} : Int)".format(*sides), tactic))  # beside a difference
        return names

    def _have(self, statement: str, tactic: str) -> str:
        self.lines.append(f"have h{len(self.lines)} : {statement} := by {tactic}")
        return f"h{len(self.lines) - 1}"

    def _residue(self, node: Node) -> str | None:
        """A tactic for a part that reads the residue of a polynomial, or that `omega` does not know."""
        if not (modulus := _modulus(node)) or not isinstance(node, Operation) or node.operator == "//":
            return None
        part, other = sorted(node.parts, key=lambda part: isinstance(part, Constant))
        is_linear = self.drift.of(part) is not None
        if node.operator == "%" and is_linear:
            return None
        if node.operator != "%" and self.terms.is_signed(part):
            raise NotExportable(f"the library has no lemma for {printed(node)}, which holds a difference")
        turned, bits = "'" * (other is node.parts[0]), modulus.bit_length() - 1
        lemma = {"gcd": "apply Residues.gcd; ", "&": f"apply Residues.mask{turned} {bits} (by decide); "}
        names = self._atoms(part, polynomial=not is_linear)
        tactic = lemma.get(node.operator, "") + _POLYNOMIAL
        return f"{_rewritten(names)} <;> ({tactic})" if names else tactic

    def linear(self, node: Node, gain: int) -> str:
        """A tactic for a part that repeats, or gains so much, from the start. That is moved on as needed."""
        names = [name for part in node.parts for name in self._atoms(part, polynomial=False)]
        self._require_linear(node, polynomial=False)
        if self.drift.of(node) != form(gain):
            now, x = as_number(node), Operation("+", (Variable("x"), Constant(self.drift.period[0])))
            broken = Comparison(("!=",), (substitute(now, {"x": x}), Operation("+", (now, Constant(gain)))))
            with bounded_work():
                heaps = points_of(Formula.of(broken), isl.Set(f"{{ [x] : x >= {self.start} }}"), "x")
                if (
                    not heaps.is_empty() and heaps.is_bounded()
                ):  # or else the claim is false, as Lean will say
                    self.start = point_of(heaps.lexmax())[0] + 1
        branches = "if " in self.terms.number(node) if not isinstance(node, Condition) else None
        branches = "if " in self.terms.condition(node) if branches is None else branches
        return " <;> ".join([*[_rewritten(names)] * bool(names), *["(repeat' split)"] * branches, "omega"])

    def _atoms(self, node: Node, polynomial: bool) -> list[str]:
        """The pieces in the largest parts that repeat. Above those, the node must be linear."""
        if (names := self.within(node)) is not None:
            return names
        self._require_linear(node, polynomial)
        return [name for part in node.parts for name in self._atoms(part, polynomial)]

    def _require_linear(self, node: Node, polynomial: bool) -> None:
        if not isinstance(node, Operation) or node.operator in _LINEAR:
            return
        scales = node.operator == "*" and not all(part.variables for part in node.parts)
        divides = node.operator in ("%", "//") and _modulus(node)
        if not (scales or divides or (polynomial and node.operator in ("*", "**"))):
            raise NotExportable(f"the library cannot show how {shortened(printed(node))} changes in a period")
