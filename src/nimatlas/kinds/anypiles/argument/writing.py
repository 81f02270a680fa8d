"""The proof to read for any number of piles: the nim-values of one pile, and then Bouton's argument."""

from collections.abc import Iterator, Mapping
from typing import Any

from nimatlas.algebra.formulas.formula import Formula
from nimatlas.algebra.formulas.tree import Variable
from nimatlas.claims.arguments import Argument, Board, Row, Section
from nimatlas.claims.prose import Prose, marked, say
from nimatlas.kinds.anypiles.argument.examples import example
from nimatlas.kinds.anypiles.claims.certificate import SumCertificate
from nimatlas.kinds.anypiles.prove.tameness import subtracts
from nimatlas.kinds.anypiles.rules.game import AnyPiles, Game
from nimatlas.kinds.heap.argument import writing as heap
from nimatlas.kinds.piles.argument import parameters, splitting, values
from nimatlas.kinds.piles.argument.parts.outcomes import CLAIM, FORMULA, finished, lemma, plan
from nimatlas.kinds.piles.argument.parts.setting import para, told
from nimatlas.kinds.piles.argument.shapes.bouton import misere_nim, normal_play, tame_play
from nimatlas.kinds.piles.argument.shapes.digits import has_moves
from nimatlas.kinds.piles.argument.tables.tidying import text_of
from nimatlas.kinds.piles.prove.checker import game_of
from nimatlas.kinds.piles.prove.strategy.conditions import is_legal
from nimatlas.kinds.piles.rules.game import PileGame
from nimatlas.kinds.subtraction.argument import writing as subtraction
from nimatlas.kinds.subtraction.rules import Subtraction

_WRITERS: dict[str, Any] = {
    "values": values,
    "splitting": splitting,
    "parameters": parameters,
    "subtraction": subtraction,
    "heap": heap,
}
_FERGUSON = (
    "The fickle piles are just the low ones, so only (iii) needs an argument, which is Ferguson's for any "
    "subtraction game. Let ${k}$ be the least move. We claim that $G(x) = 1$ just when $G(x - {k}) = 0$. "
    "Take the least $x >= {k}$ for which that fails. If $G(x - {k}) = 0$, then $G(x) > 1$, so some move "
    "${j}$ has $G(x - {j}) = 1$. The claim gives $G(x - {j} - {k}) = 0$, though that is an option of "
    "$x - {k}$. If instead $G(x) = 1$, then $G(x - {k}) > 0$, so some move ${j}$ has $G(x - {k} - {j}) = 0$. "
    "The claim gives $G(x - {j}) = 1$, though that is an option of $x$. So the claim holds. Now let $G(x) = "
    "0$ and $x >= {k}$. Then $G(x - {k}) > 0$, and just as before some move ${j}$ has $G(x - {j}) = 1$."
)


def write(
    game: AnyPiles, certificate: SumCertificate, topic: str, supports: Mapping[Any, Any] | None = None
) -> Argument:
    claim, misere, missing = certificate, certificate.convention == "misere", list[str]()
    one: Game = game_of(claim.one_heap) if isinstance(game.game, PileGame) else game.game
    is_plain = isinstance(one, PileGame) and not (one.splits or one.parameters or claim.firm)
    is_nim = isinstance(one, PileGame) and is_plain and has_moves(one, "y0 < x0")
    sections = [Section(heading=CLAIM, blocks=(para("{}", _claim(claim, is_nim)),))]
    if not is_nim:
        alone = _WRITERS[claim.one_heap.kind].write(one, claim.one_heap, "values")
        sections.append(Section(heading="The nim-values of one pile", sections=lemma(alone)))
        missing += (
            ["for one pile, " + Prose(alone.missing).cut(0, len(alone.missing.removesuffix(".")))]
            if alone.missing
            else []
        )
    taken = one.parameters if isinstance(one, PileGame) else ""
    spare = (letter for letter in "uvwyzpqr" if letter not in taken)
    s, t, j, k = (next(spare) if letter in taken else letter for letter in "stjk")
    if not misere:
        sections += normal_play(is_nim, "x", s, t)
    elif is_nim:
        sections += misere_nim()
    else:
        is_known = not claim.firm and subtracts(one)
        why = told(_FERGUSON, j=j, k=k) if is_known else "The checker has shown these for all piles."
        sections += tame_play(marked("formula", claim.firm or "G(x) > 1"), why, s)
        missing += [] if is_known else ["only the checker has shown the properties (i) to (iv) of one pile"]
    ends = (
        "Each move lowers the sum of the piles."
        if is_nim
        else "Each move is made in one pile, and play in one pile ends."
    )
    sections.append(Section(heading="Play ends", blocks=(para("{}", ends),)))
    if claim.conjecture:
        said = para(
            "The theorem's formula, `{}`, says the same. The checker has compared the two at all values "
            "that the nim-sum, the largest value and the sum of the values can take together.",
            claim.conjecture,
        )
        sections.append(Section(heading=FORMULA, blocks=(said,)))
    shown, start = example(one, claim, is_nim)
    return finished([*sections, *shown], missing, None, start and _board(one, claim, is_nim, *start))


def _claim(claim: SumCertificate, is_nim: bool) -> Prose:
    said = say(
        "A move makes one pile smaller, by any amount."
        if is_nim
        else "A move is made in one pile, by the same rules for each."
    )
    values = "the piles" if is_nim else say("the values $G(x)$ of the piles $x$")
    said += "" if is_nim else say(" Let $G(x)$ be the nim-value of one pile under normal play.")
    if claim.convention == "normal":
        return said + say(
            " We show that from a position at which the nim-sum of {} is not 0 there is a move that makes "
            "it 0, that no move keeps it, and that play ends. So, by induction, the P-positions are those "
            "where it is 0.",
            values,
        )
    some = "above 1" if is_nim else "firm, as defined below"
    return said + say(
        " Let $S$ be the set of positions at which the nim-sum of {} is 0 and some pile is {}, or it is 1 "
        "and none is. A position with no move has the nim-sum 0 and no such pile, so it is not in $S$. {}",
        values,
        some,
        plan(misere=True),
    )


def _board(
    one: Game, claim: SumCertificate, is_nim: bool, members: dict[str, int], piles: tuple[int, ...]
) -> Board | None:
    """For as many piles as the example has."""
    if not claim.heap_value:
        return None
    letters = [letter for letter in "abcdefg" if letter not in members][: len(piles)]

    def each(text: str, pile: str = "x") -> list[str]:
        formula = Formula.parse(text, [pile, *members])
        return [f"({formula.at({pile: Variable(letter)}).text})" for letter in letters]

    total = text_of(Formula.parse(" ^ ".join(each(claim.heap_value)), [*letters, *members]).tree)
    firm = " or ".join(each(claim.firm or f"({claim.heap_value}) > 1"))
    legal = each(text_of(is_legal(one)), one.variables) if isinstance(one, PileGame) else ["True"]
    misere = claim.convention == "misere"
    return Board(
        parameters=members,
        letters=dict(zip(letters, piles, strict=True)),
        domain=" and ".join(dict.fromkeys(legal)),
        losing=f"{total} == " + (f"(0 if {firm} else 1)" if misere else "0"),
        value=None if misere else total,
        options=tuple(_options(one, is_nim, letters)),
    )


def _options(one: Game, is_nim: bool, letters: list[str]) -> Iterator[Row]:
    """Where few moves can win, those. In Nim they make the nim-sum 0 or 1."""
    for pile in letters:
        others = " ^ ".join(letter for letter in letters if letter != pile)
        sizes = [f"{pile} - {move}" for move in one.moves] if isinstance(one, Subtraction) else []
        for size in [others, f"{others} ^ 1"] if is_nim else sizes:
            to = tuple(size if letter == pile else letter for letter in letters)
            yield Row(when=f"0 <= ({size}) < {pile}", to=to)
