"""The proof to read of a tree's size: its positions are partitions, whose recurrence the formula obeys.

The identities are worked out from the certificate's formulas, for this theorem's step.
"""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from itertools import combinations_with_replacement
from operator import le

import islpy as isl

from nimatlas.algebra.binomials import Term, parts_of, term_of
from nimatlas.algebra.formulas.formula import Formula
from nimatlas.algebra.multivariate import RING, MultiPolynomial, denominator, of_formula
from nimatlas.algebra.polynomial import sum_formula
from nimatlas.algebra.verdict import bounded_work, require
from nimatlas.claims.arguments import Argument, Lines, Paragraph, Section
from nimatlas.claims.prose import Prose, join, marked, say
from nimatlas.kinds.piles.claims.trees import TreeCertificate
from nimatlas.kinds.piles.rules.game import PileGame, Rule
from nimatlas.kinds.piles.rules.moves import map_of

_LETTERS = "skmn"
_S, _K, _M, _N = RING.gens[:4]
_MOST_LISTED = 16  # positions of the example


def write(game: PileGame, certificate: TreeCertificate, topic: str) -> Argument:
    step = RING.zero if certificate.shape == "equal-piles" else RING(certificate.step or _S)
    sections = (_positions(game, certificate), _recurrence(step), _solution(certificate, step))
    return Argument(sections=(*sections, _count(certificate, step), *_example(certificate)))


def _positions(game: PileGame, certificate: TreeCertificate) -> Section:
    with bounded_work():
        lines = [_rule_line(rule, game.variables) for rule in game.rules]
    more = "On more piles the same moves are made, on any of them"
    if game.resizable and certificate.most_piles:
        more = f"On up to {certificate.most_piles} piles these moves remain, and no other move raises a pile"
    blocks = (
        Paragraph(text=f"The order of the piles makes no difference, so sort them. {more}. The rules are:"),
        Lines(lines=tuple(lines)),
        Paragraph(
            text="Say that a position fits inside the start if, with both sorted, it is pile for pile no "
            "larger. No move raises a pile, so play stays inside the start. Conversely, take another "
            "position inside it, and add a token to the largest pile that falls short of the start's. That "
            "position still fits, and one token can be taken from it again. So by induction on the tokens "
            "that are missing, play reaches every partition that fits inside the start."
        ),
    )
    return Section(heading="The positions are the partitions inside the start", blocks=blocks)


def _rule_line(rule: Rule, piles: str) -> Prose:
    """The checker has shown that each rule raises no pile, once the piles are put in some order."""
    moves, before = map_of(rule, piles), ", ".join(piles)
    after = [f"{pile}1" for pile in piles]
    no_larger = " and ".join(map("{} <= {}".format, after, piles))
    is_plain = moves <= isl.Map(f"{{ [{before}] -> [{', '.join(after)}] : {no_larger} }}")
    said = marked("code", rule.text(piles)) + " raises no pile" + ", but for their order" * (not is_plain)
    natural = " and ".join(f"{pile} >= 0" for pile in piles)
    for pile in piles:
        lowered = ", ".join(f"{other} - {int(other == pile)}" for other in piles)
        if isl.Map(f"{{ [{before}] -> [{lowered}] : {natural} and {pile} > 0 }}") <= moves:
            return said + say(", and can take just one token from ${}$.", pile)
    return said + "."


def _f(piles: MultiPolynomial, least: MultiPolynomial, name: str = "f") -> str:
    return f"{name}({_text(RING(piles))}, {_text(RING(least))})"


def _recurrence(step: MultiPolynomial) -> Section:
    piles = say("$k$ piles of $m$")
    if step:
        last = "m + k - 1" if step == 1 else f"m + {_text(step)}*(k - 1)"
        piles = say("the $k$ piles $m$, ${}$, ..., ${}$", f"m + {_text(step)}", last)
    steps = (
        say("${} == 1$, for with no piles there is only the empty partition.", _f(0, _M)),
        say("${} == {}$, for a pile of 0 may be left out.", _f(_K + 1, 0), _f(_K, step)),
        say(
            "${} == {} + {}$. For either the smallest of the $k + 1$ parts is 0, and the rest fit inside the "
            "other piles, or 1 can be taken from every part.",
            _f(_K + 1, _M + 1),
            _f(_K, _M + 1 + step),
            _f(_K + 1, _M),
        ),
    )
    blocks = (
        Paragraph(text=say("Let $f(k, m)$ count the partitions inside {}. For all $k$, $m >= 0$:", piles)),
        Lines(lines=steps),
        Paragraph(text=say("These fix $f$, by induction on $k$, and for each $k$ by induction on $m$.")),
    )
    return Section(heading="Their recurrence", blocks=blocks)


def _solution(certificate: TreeCertificate, step: MultiPolynomial) -> Section:
    formula = Formula.parse(certificate.refinement, "kms")

    def at(piles: MultiPolynomial, least: MultiPolynomial) -> dict[str, MultiPolynomial]:
        return {"k": RING(piles), "m": RING(least), "s": step}

    whole = term_of(formula, at(_K + 1, _M + 1))
    parts = [(_K, _M + 1 + step), (_K + 1, _M)]
    terms = [term_of(formula, at(*part)) for part in parts]
    shares = [(term.top * whole.bottom).cancel(term.bottom * whole.top) for term in terms]
    below = shares[0][1].lcm(shares[1][1])
    below *= denominator(below)
    first, second = (top * below.exquo(bottom) for top, bottom in shares)
    require(first + second == below, "the refinement breaks the recurrence")
    steps = (
        say("$g(0, m) == {} == 1$.", _at(formula, at(0, _M))),
        _alike(formula, at(_K + 1, 0), at(_K, step), _f(_K + 1, 0, "g"), _f(_K, step, "g")),
        say(
            "Let $d == {}$. Cancelling factorials gives ${}$ and ${}$. "
            "The two factors add up to 1, since ${}$.",
            _factored(below),
            *(
                f"{_f(*part, 'g')} == {_f(_K + 1, _M + 1, 'g')} * {_factored(top, True)} / d"
                for part, top in zip(parts, (first, second), strict=True)
            ),
            f"{_factored(first, True)} + {_factored(second, True)} == d",
        ),
    )
    opening = say("Let $g(k, m) == {}$. It obeys the same three equations:", _at(formula, at(_K, _M)))
    blocks = Paragraph(text=opening), Lines(lines=steps), Paragraph(text=say("So $f == g$."))
    return Section(heading="Its solution", blocks=blocks)


def _count(certificate: TreeCertificate, step: MultiPolynomial) -> Section:
    piles, least = (_K, _N) if certificate.shape == "equal-piles" else (_N, step)
    refinement, count = Formula.parse(certificate.refinement, "kms"), Formula.parse(certificate.count, "kns")
    found, stated = (
        _at(refinement, {"k": piles, "m": least, "s": step}),
        _at(count, {"k": _K, "n": _N, "s": _S}),
    )
    said = say("The start has ${} == {}$ partitions inside it.", _f(piles, least), found)
    if found != stated:
        common = _reduced(term_of(count, {"k": _K, "n": _N, "s": _S}))
        said += say(
            " That is the theorem's ${}$: cancelling factorials turns both into ${}$.", stated, common
        )
    return Section(heading="The count", blocks=(Paragraph(text=said),))


def _example(certificate: TreeCertificate) -> Iterator[Section]:
    """Counted one by one. There is none if even one pile has too many positions to list."""
    step = certificate.step or 2
    for piles in range(min(2, certificate.most_piles or 2), 0, -1):
        is_equal = certificate.shape == "equal-piles"
        start = [3] * piles if is_equal else [step * k for k in range(piles, 0, -1)]
        sizes = combinations_with_replacement(range(min(start[0], _MOST_LISTED), -1, -1), piles)
        inside = [position for position in sizes if all(map(le, position, start))]
        if len(inside) <= _MOST_LISTED:
            values = {"k": piles, "n": 3} if is_equal else {"n": piles}
            values |= {} if is_equal or certificate.step else {"s": step}
            said = say(
                "For {} the formula gives {}. The positions are {}.",
                join(" and ", (say("${} == {}$", *pair) for pair in values.items())),
                Formula.parse(certificate.count, values)(**values),
                join(", ", (say("$({})$", ", ".join(map(str, position))) for position in inside)),
            )
            yield Section(heading="An example", blocks=(Paragraph(text=said),))
            return


def _alike(
    formula: Formula, one: Mapping[str, MultiPolynomial], other: Mapping[str, MultiPolynomial], *names: str
) -> Prose:
    texts = [_at(formula, values) for values in (one, other)]
    return say(
        "${} == {}$ and ${} == {}$. Cancelling factorials turns both into ${}$.",
        *(names[0], texts[0], names[1], texts[1]),
        _reduced(term_of(formula, one)),
    )


def _at(formula: Formula, values: Mapping[str, MultiPolynomial]) -> str:
    high, low, up, down = (of_formula(part, values) for part in parts_of(formula))
    return _product(f"comb({_text(high)}, {_text(low)})", up, down)


def _reduced(term: Term) -> str:
    """With no constant in its binomial."""
    parts = sorted(term.binomial, key=lambda part: (len(_text(part)), _text(part)))
    binomial = f"comb({_text(parts[0] + parts[-1])}, {_text(parts[0])})" if parts else "1"
    return _product(binomial, term.top, term.bottom)


def _product(binomial: str, top: MultiPolynomial, bottom: MultiPolynomial) -> str:
    top, bottom = top.cancel(bottom)
    text = binomial + f" * {_factored(top, True)}" * (top != 1)
    below = _factored(bottom)
    return text if bottom == 1 else f"{text} / {below if below.isalnum() else f'({below})'}"


def _is_prime(f: MultiPolynomial) -> bool:
    scale, factors = f.factor_list()
    return bool(scale == 1 and [times for _, times in factors] == [1])


def _factored(f: MultiPolynomial, is_factor: bool = False) -> str:
    """`is_factor` if a product is to hold it."""
    if f.is_ground or (_is_prime(f) and not is_factor):
        return _text(f)
    scale, factors = f.factor_list()
    texts = [_text(g) if len(g) == 1 else f"({_text(g)})" for g, times in factors for _ in range(times)]
    return "*".join([str(scale)] * (scale != 1) + sorted(texts, key=len))


def _text(f: MultiPolynomial) -> str:
    def monomial(powers: tuple[int, ...]) -> str:
        return "*".join(letter + f"**{k}" * (k > 1) for letter, k in zip(_LETTERS, powers, strict=False) if k)

    return sum_formula((Fraction(int(c.numerator), int(c.denominator)), monomial(p)) for p, c in f.terms())
