"""Games on any number of piles by a search of whole positions, with no theory of sums."""

import ast
import re
from functools import cache, reduce
from itertools import combinations_with_replacement, count, product
from operator import xor

from nimatlas.kinds.piles.rules.ranges import parameter_range
from nimatlas.registry.notation import parse_game
from oracles.piles import Brute
from oracles.splitting import Sums
from oracles.subtraction import python

_JOINS = {"xor": lambda terms: reduce(xor, terms), "count": lambda terms: sum(map(bool, terms))}
_JOINS |= {"sum": sum, "max": max, "min": min, "all": all, "any": any}


class _Comprehended(ast.NodeTransformer):
    def visit_Call(self, node):
        self.generic_visit(node)
        if node.func.id not in _JOINS or len(node.args) > 1:
            return node
        terms = f"[({ast.unparse(node.args[0])}) for i, x in enumerate(piles, 1)]"
        return ast.parse(f"joins[{node.func.id!r}]({terms})", mode="eval").body


@cache
def _code(text):
    return compile(ast.unparse(_Comprehended().visit(ast.parse(text, mode="eval"))), "rule", "eval")


def aggregated(text, piles, **values):
    """The value of a formula of aggregates, as Python has it."""

    def columns(modulus, base=2):
        return all(sum(pile // base**place % base for pile in piles) % modulus == 0 for place in range(20))

    bits = {"popcount": int.bit_count, "v2": lambda number: (number & -number).bit_length() - 1}
    return eval(
        _code(text), {"joins": _JOINS, "columns": columns, "piles": piles, "n": len(piles), **bits, **values}
    )


def with_numbers(text, values):
    lines = [line for line in text.split("; ") if not line.startswith("for ")]
    return re.sub(r"\b[a-z]\b", lambda letter: str(values.get(letter[0], letter[0])), "; ".join(lines))


class Heaps:
    """Any number of heaps of a game on one heap, which is given by its text."""

    def __init__(self, text, **values):
        game = parse_game(text)
        game = parse_game(text, 1) if getattr(game, "resizable", False) else game
        self.legal = lambda heap: True
        if game.kind == "subtraction":
            self.options = lambda heap: [(heap - move,) for move in game.moves if move <= heap]
        elif game.kind == "heap":
            self.options = lambda heap: list(game.options(heap))
        else:
            brute = Brute(rules := with_numbers(game.text, values), spare=3)
            self.options = Sums(rules).options if game.splits else lambda heap: brute.options((heap,))
            self.legal = lambda heap: brute.legal((heap,))
        self.options, self.is_p, self.value = cache(self.options), cache(self.is_p), cache(self.value)

    def after(self, heaps):
        rests = [(heap, heaps[:place] + heaps[place + 1 :]) for place, heap in enumerate(heaps)]
        return {tuple(sorted(rest + left)) for heap, rest in rests for left in self.options(heap)}

    def is_p(self, heaps, misere):
        options = self.after(heaps)
        return not any(self.is_p(option, misere) for option in options) if options else not misere

    def value(self, heaps):
        seen = set(map(self.value, self.after(heaps)))
        return next(value for value in count() if value not in seen)

    def positions(self, sides=(13, 8, 6, 4)):
        for piles, side in enumerate(sides, 1):
            yield from combinations_with_replacement(filter(self.legal, range(side)), piles)


def bouton(values, is_firm):
    return reduce(xor, values) == (0 if any(is_firm) else 1)


def require_true(data):
    game, misere = parse_game(data["game"]), data["convention"] == "misere"
    letters = getattr(game, "parameters", "")
    if data["kind"] == "sizes":
        for size in data["sizes"]:
            values = dict(zip(letters, size["values"], strict=True))
            if size["piles"] <= 4 and (game.resizable or size["piles"] == game.piles):
                brute = Brute(with_numbers(parse_game(data["game"], size["piles"]).text, values), misere)
                for piles in brute.box(4):
                    assert bool(aggregated(data["rule"], piles, **values)) == brute.is_p(piles), piles
        return
    for numbers in product((1, 2, 3), repeat=len(letters)):
        if not letters or python(parameter_range(game).text, **(dict(zip(letters, numbers, strict=True)))):
            _sum(data, game, misere, dict(zip(letters, numbers, strict=True)))


def _sum(data, game, misere, values):
    heaps, whole = Heaps(data["one_heap"]["game"], **values), None
    if game.kind == "piles" and not game.splits:
        whole = Brute(with_numbers(game.text, values), misere, spare=3)
    else:
        assert str(game) == data["one_heap"]["game"]
    for piles in [*heaps.positions(), *(whole.box(4) if whole and game.piles <= 3 else ())]:
        alone, ordered = [heaps.value((pile,)) for pile in piles], tuple(sorted(piles))
        is_p = whole.is_p(piles) if whole and len(piles) == game.piles else heaps.is_p(ordered, misere)
        if data["heap_value"]:
            assert alone == [aggregated(data["heap_value"], (), x=pile, **values) for pile in piles]
        firm = data.get("firm") and [aggregated(data["firm"], (), x=pile, **values) for pile in piles]
        assert is_p == (bouton(alone, firm or [g > 1 for g in alone]) if misere else not reduce(xor, alone))
        if data.get("conjecture"):
            said = aggregated(data["conjecture"], piles, **values)
            assert said == (is_p if isinstance(said, bool) else reduce(xor, alone)), piles
