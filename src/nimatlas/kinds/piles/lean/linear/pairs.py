"""P-positions that are a sequence of pairs, by lemmas that hold of all `states` that obey some facts.

isl suggests the few pairs, one of which a position is or can reach.

>>> from nimatlas.kinds.piles.lean.rules import Rules
>>> from nimatlas.kinds.piles.rules.names import canonical_game
>>> game = {"game": "two-two-wythoff", "piles": 2, "convention": "normal", "ranking": ((1, 1),)}
>>> claim = PileCertificate(pairs=Pairs(times=2, step=2, plus=0), **game)
>>> print(by_pairs(Statement(Rules(canonical_game(claim.game, 2)), claim)).claim)
def pair : Nat → Nat × Nat := Pairs.byMex (Pairs.withSmaller [] 2 2 0)
"""

from typing import Any

import islpy as isl

from nimatlas.algebra.formulas.parser import tree_of
from nimatlas.algebra.formulas.tree import (
    Condition,
    Constant,
    Junction,
    Number,
    Operation,
    Variable,
    as_number,
    substitute,
)
from nimatlas.algebra.presburger import Translator, naturals
from nimatlas.algebra.verdict import NotProved, bounded_work
from nimatlas.kinds.piles.claims.certificate import PileCertificate
from nimatlas.kinds.piles.claims.pairs import Pairs
from nimatlas.kinds.piles.claims.sequences import is_beatty
from nimatlas.kinds.piles.lean.linear.states import States, defined, state, true_state
from nimatlas.kinds.piles.lean.statements import Route, Statement
from nimatlas.kinds.piles.lean.terms import every, replaced, tupled
from nimatlas.kinds.piles.prove.pairs.play import check_play, opening
from nimatlas.kinds.piles.rules.moves import moves_of
from nimatlas.lean.files import NotExportable
from nimatlas.lean.linear.lemmas import OPTIONS
from nimatlas.lean.linear.sentences import Sentence, argument, both, either, exists


def by_pairs(statement: Statement) -> Route:
    claim = statement.certificate
    assert isinstance(claim, PileCertificate) and claim.pairs
    try:
        with bounded_work():
            sure = check_play(moves_of(statement.rules.game), claim.pairs, claim.convention == "misere")
        with bounded_work():
            numbers = _few(claim.pairs, sure.flatten_domain())
    except NotProved as reason:
        raise NotExportable(str(reason)) from None
    names = dict(zip("abtx", map(Variable, [*statement.rules.before, *state(0)]), strict=False))
    return _Proof(statement, claim.pairs, [substitute(number, names) for number in numbers]).route()


def _few(pairs: Pairs, sure: isl.Map) -> list[Number]:
    """Some numbers of pairs that, with the anchor t, are `sure` to serve at each position.

    They are the anchor's neighbours, the first pairs, and those nearest to the position's slant.
    """
    k, points = len(opening(pairs)) - 1, naturals("abtx")
    slant = f"(max(a, b) - {pairs.times}*min(a, b) - {pairs.plus}) // {max(1, pairs.step)}"
    texts = ["t", slant, f"{slant} + 1", "t - 1", "t + 1", f"{slant} - 1", str(k), str(k + 1)]
    anchor, *others = (as_number(tree_of(f"max({k}, {text})")) for text in texts)
    served = {
        number: (sure & isl.Map.from_pw_aff(Translator.over("abtx").number(number, points))).domain()
        for number in (anchor, *others)
    }
    left, chosen = (sure.domain() & points) - served[anchor], list[Number]()
    for number in others:
        if not left.is_disjoint(served[number]):
            left, chosen = (left - served[number]).coalesce(), [*chosen, number]
    if not left.is_empty():
        raise NotExportable("no few pairs were found, one of which each position can reach")
    return chosen


class _Proof(States):
    def __init__(self, statement: Statement, pairs: Pairs, numbers: list[Number]) -> None:
        super().__init__(statement.rules, pairs)
        self.statement, self.numbers = statement, numbers

    def route(self) -> Route:
        statement, rules, pairs = self.statement, self.rules, self.pairs
        asked = Junction("and", (rules.legal, statement.given.condition if statement.given else every([])))
        if not self.prover.is_possible(rules.before, Sentence.of(asked)):
            raise NotExportable("no position meets the condition given")
        numbers = " ".join(f"({n})" if n < 0 else str(n) for n in pairs.quadratic or ())
        smaller = " ".join(f"({n})" if n < 0 else str(n) for n in (pairs.times, pairs.step, pairs.plus))
        made = f"(Pairs.withSmaller {list(pairs.first)} {smaller})"
        sequence = f"Pairs.byQuadratic {numbers} {made}" if pairs.quadratic else f"Pairs.byMex {made}"
        a, b = rules.before
        said = f"∃ nth, pair nth = ({a}, {b}) ∨ pair nth = ({b}, {a})"
        steps = [OPTIONS, *(definition.text for definition in self.definitions), self.moves.picked]
        steps += [self.facts(made, said), self._solved()]
        solved = f"(solved {rules.position} {'isLegal' if rules.game.where else 'trivial'})"
        proof = f"{solved}.trans (paired {a} {b}).symm"
        if statement.printed:
            lemmas, closed = self._formula(statement.printed.condition, asked)
            steps, proof = [*steps, *lemmas], f"⟨{solved}.trans <| {closed},\n  {proof}⟩"
        return Route(
            vocabulary=("PairSequences",),
            claim=f"def pair : Nat → Nat × Nat := {sequence}",
            further=(f"{statement.losing} ↔ {said}",),
            lemmas=("Arithmetic", "Laws", "PairFacts"),
            steps="\n\n".join(steps),
            proof=proof,
            left_out="the closed form of A" if is_beatty(pairs) and not pairs.plus else None,
        )

    def _formula(self, printed: Condition, asked: Condition) -> tuple[list[str], str]:
        """It is linear in the square of the piles' difference, and at a pair that is linear in the state."""
        pairs, k, (a, b) = self.pairs, self.k, self.rules.before
        squares: Any = [tree_of(f"({x} - {y})**2") for x, y in ((a, b), (b, a))]
        hidden: Any = replaced(printed, squares, tree_of("square - 0"))
        if not pairs.quadratic or pairs.times != 1 or hidden == printed:
            raise NotExportable("no lemma shows that its formula describes its sequence of pairs")
        (u, v, w), m, c = pairs.quadratic, pairs.step, pairs.plus
        line = f"{u}*s == {m * m}*(2*a + {u - 2 * v}*t - {2 * w}) + {2 * u * m * c}*t + {u * c * c}"
        small = [f"(x != y + {d} and y != x + {d} or s == {d * d})" for d in range(m * k + c)]
        tied = " and ".join([f"(x + a != y + b and y + a != x + b or {line})", *small])
        curve = defined("curve", "tabxys", [*state(0), a, b, "square"], tied)
        self.prover.definitions = [*self.prover.definitions, "curve"]
        same = f"({a} - {b} : Int) ^ 2 = (square - 0 : Int)"
        ties = ["Pairs.on_curve same this", *(f"Pairs.square_eq same {d}" for d in range(len(small)))]
        lemma = f"""theorem onCurve (nth0 {a} {b} square : Nat) (late0 : {k} ≤ nth0) (same : {same}) :
    curve {true_state(0)} {a} {b} square := by
  have := (Pairs.of_quadratic (pair := pair) {k} rfl (by decide +kernel)).1 nth0 late0
  unfold curve
  exact {self.rules.pattern([f"(by have := {tie}; omega)" for tie in ties])}"""
        slant = substitute(
            tree_of(f"max({k}, (abs(x - y) - {c}) // {m})"), {"x": Variable(a), "y": Variable(b)}
        )
        nth = Sentence.number(as_number(slant))
        known = [(Sentence.of(asked), "asked"), (curve.at(), f"(onCurve _ {a} {b} _ late0 same)")]
        claimed, holds = self.claimed.at(*state(0), a, b), Sentence.of(hidden)
        onto, used = self.lemma("onto", 1, ["square"], [*known, (claimed, "lost")], holds)
        known.append((Sentence.number(Variable("nth0")).compared("=", nth), "is0"))
        back, other = self.lemma("back", 1, ["square"], [*known, (holds, "holds")], claimed)
        is_legal, given = (
            ("isLegal" if self.rules.game.where else "trivial"),
            "given" if self.statement.given else "trivial",
        )
        proof = f"""by
    have asked : {Sentence.of(asked).text} := ⟨{is_legal}, {given}⟩
    have ⟨square, same⟩ : ∃ square : Nat, {same} := Pairs.square _
    simp only [same, show ({b} - {a} : Int) ^ 2 = (square - 0 : Int) by grind]
    have ⟨nth, late, is0⟩ := Pairs.raised {k} {nth.text} (by omega)
    exact ⟨fun ⟨nth0, late0, lost⟩ => {used},
      fun holds => let nth0 := nth; have late0 : {k} ≤ nth0 := late; ⟨nth0, late0, {other}⟩⟩"""
        return [curve.text, lemma, onto, back], f"({proof})"

    def _solved(self) -> str:
        rules, moves, is_misere = self.rules, self.moves, self.statement.certificate.convention == "misere"
        here, there, k, stepped = rules.position, tupled(rules.after), self.k, [*rules.after, *moves.picks]
        legal, step = (moves.legal(rules.before), "isLegal"), (moves.chosen.at(), "step")
        lost = (self.claimed.at(*state(0), *rules.before), "lost")
        tests = [legal, step, lost]
        avoids, avoided = self.lemma(
            "avoids", 2, stepped, tests, self.claimed.at(*state(1), *rules.after).negated()
        )

        count, pile = len(self.numbers) + 1, Operation("min", tuple(map(Variable, rules.before)))
        tests = [legal, (self.anchor.at(pile, *state(0)), "near"), *[step] * is_misere]
        lines = [f"have ⟨nth0, late0, near⟩ := facts.2.2 {argument(pile)}"]
        for j, number in enumerate(self.numbers, 1):
            tests.append(
                (Sentence.number(Variable(f"nth{j}")).compared("=", Sentence.number(number)), f"is{j}")
            )
            true = Sentence.number(number).text
            lines.append(f"have ⟨nth{j}, late{j}, is{j}⟩ := Pairs.raised {k} {true} (by omega)")
        tests += [
            (self.claimed.at(*state(j), *rules.before).negated(), f"(fun h => owed ⟨_, late{j}, h⟩)")
            for j in range(count)
        ]
        reached = either(*(self.claimed.at(*state(j), *rules.after) for j in range(count)))
        pairs = [[*map(Constant, pair)] for pair in self.early] + [
            [*map(Variable, state(j)[1:])] for j in range(count)
        ]
        tries: Any = [order for pair in pairs for order in (pair, pair[::-1])]
        goal = exists(rules.after, both(moves.move, reached), tries)
        enters, entered = self.lemma("enters", count, stepped * is_misere, tests, goal)
        lines += [
            f"have ⟨{', '.join(rules.after)}, step, reached⟩ := {entered}",
            f"⟨{there}, move_iff.2 step, by",
        ]
        lines += [
            f"  obtain {' | '.join(['h'] * count)} := reached",
            *(f"  · exact ⟨_, late{j}, h⟩" for j in range(count)),
        ]
        start = f"{there} isLegal owed step => {moves.apart}" if is_misere else "isLegal owed =>"
        parts = [
            f"fun {here} => {legal[0].text}",
            f"fun {here} => ∃ nth0, {k} ≤ nth0 ∧ claimed {true_state(0)} {' '.join(rules.before)}",
            f"fun {here} {there} isLegal step => ⟨(move_iff.1 step).2.1,"
            "\n    fun ⟨⟨nth0, late0, lost⟩, nth1, late1, h⟩ =>"
            f"\n    {moves.apart}\n    {avoided} h⟩",
            "\n    ".join([f"fun {here} {start}", *lines]) + "⟩",
        ]
        lemmas = [avoids, enters]
        if is_misere:
            movable, moved = self.lemma("movable", 1, [], [legal, lost], moves.some(every([])))
            lemmas.append(movable)
            found = f"have ⟨{', '.join(rules.after)}, step⟩ := {moved}\n    ⟨{there}, move_iff.2 step⟩"
            parts.append(f"fun {here} isLegal ⟨nth0, late0, lost⟩ => {found}")
        law = f"Laws.{self.statement.certificate.convention} ends" + "".join(
            f"\n  ({part})" for part in parts
        )
        return "\n\n".join([*lemmas, f"set_option linter.defProp false in\ndef solved := {law}"])
