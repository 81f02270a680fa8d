"""Read the rules of a pile game.

>>> print(parse_rules("(A, B) → (A − 2k, B) if k≤3;  Symmetric"))
a,b -> a-2*k,b if k <= 3; symmetric
"""

import difflib
import re
from collections.abc import Iterable
from string import ascii_lowercase
from typing import cast, get_args

from nimatlas.algebra.formulas.formula import Formula
from nimatlas.algebra.formulas.operations import FUNCTIONS
from nimatlas.algebra.formulas.paper_signs import in_python
from nimatlas.algebra.formulas.reading import read
from nimatlas.algebra.formulas.truth import require_condition, require_tests
from nimatlas.algebra.formulas.typography import as_typed
from nimatlas.errors import InputError, quoted
from nimatlas.kinds.piles.notation.arrows import ARROW
from nimatlas.kinds.piles.rules.game import MOST_LEFT, MOST_PILES, PileGame, Rule, Symmetry
from nimatlas.kinds.piles.rules.text import depth, game_of, may_leave, rule_formula, rule_of, split

_KEYWORDS = (*get_args(Symmetry), "where", "misere", "normal", "loses", "wins")
_WORDS = {*(name.lstrip(".") for name in FUNCTIONS), "and", "or", "not", "in", "if", "else", "true", "false"}
_FOR = re.compile(r"for( all| each| every| any)? [^a-z]*[a-z]($| ?[,<>=!%≥≤≠+*-]| (and [a-z]|in)\b)")
_EXAMPLE = "A rule looks like: a,b -> a-k,b if k <= 3"


def parse_rules(text: str, file: str | None = None) -> PileGame:
    """Rules stand one a line, or are joined by `;`. A # starts a comment, and a file may have a title.

    Rules are also refused where they have a meaning that can hardly be meant. A certificate's are not.
    """
    lines = [
        (f"{file}, line {number}" if file else "", as_typed(ARROW.sub(" -> ", part)))
        for number, line in enumerate(text.splitlines(), 1)
        for part in line.partition("#")[0].split(";")
        if part.strip()
    ]
    if file and lines and _is_title(lines[0][1]):
        del lines[0]
    reader, sources = _Reader(), dict[Rule, tuple[str, str]]()
    # A `where` line may come before the first rule, which names the piles.
    for place, line in sorted(
        lines, key=lambda item: item[1].startswith("where") - item[1].startswith("for")
    ):
        try:
            reader.read(line)
        except InputError as error:
            raise _refusal(place, line, error) from None
        if reader.rules:
            sources.setdefault(reader.rules[-1], (place, line))
    if not reader.rules:
        raise InputError(f"{file or 'The text'} has no rule. {_EXAMPLE}")
    game = game_of(reader.variables, reader.rules, reader.symmetry, reader.wheres, reader.ranges)
    _require_letters_used(game)
    _require_no_idle_pick(game, sources.values())
    return game


def _refusal(place: str, line: str, cause: object) -> InputError:
    return InputError(f"{place and place + ': '}In {quoted(line, 100)}: {cause}")


def _require_letters_used(game: PileGame) -> None:
    if unused := set(game.parameters).difference(*(formula.tree.variables for formula in game.formulas)):
        raise InputError(f"No rule uses the parameter {min(unused)}: take it out of the `for` line.")


def _require_no_idle_pick(game: PileGame, sources: Iterable[tuple[str, str]]) -> None:
    from nimatlas.kinds.piles.notation.parameters import idle_in_members
    from nimatlas.kinds.piles.notation.picks import idle_pick  # isl, which a game's name does not need

    for rule, source in zip(game.rules, sources, strict=True):
        if pick := (idle_in_members if game.parameters else idle_pick)(game, rule):
            raise _refusal(
                *source,
                f"{pick} is no pile, so the player picks it at each move. It changes no pile and can always "
                "be picked to suit, so it restricts nothing. If it is a parameter, add the line "
                f"`for {pick}`. Or put a number in place of {pick}, or leave its test out.",
            )


def _is_title(line: str) -> bool:
    """Only words, none of which could be a keyword or a slip for one: nothing that matters is dropped."""
    words = re.findall(r"\w+", line)
    near = any(difflib.get_close_matches(word, _KEYWORDS, cutoff=0.75) for word in words)
    return not near and not _FOR.match(line) and not re.search(r"[<>=+*]|\b[a-z] ?[,-] ?[a-z0-9]\b", line)


class _Reader:
    def __init__(self) -> None:
        self.variables = ""
        self.rules: list[Rule] = []
        self.symmetry: Symmetry | None = None
        self.wheres: list[Formula] = []
        self.ranges: list[Formula] = []

    def read(self, line: str) -> None:
        if line in get_args(Symmetry):
            self.symmetry = cast(Symmetry, "symmetric" if self.symmetry == "symmetric" else line)
        elif re.match(r"where\b", line):
            if self.rules:
                letters = self.variables + "".join(sorted({p for r in self.ranges for p in r.tree.variables}))
                self.wheres.append(self._condition(line.removeprefix("where"), letters))
        elif re.match(r"for\b", line) and "->" not in line:
            from nimatlas.kinds.piles.notation.parameters import read_for  # isl

            self.ranges += read_for(line)
        elif "->" in line:
            self._read_rule(*line.split("->", 1))
        elif re.search(r"\b(mis[eè]re|normal|loses|wins)\b", line):
            raise InputError(
                "the rules leave the convention open. Drop this line, and use --misere if meant."
            )
        else:
            near = difflib.get_close_matches(line.split()[0], _KEYWORDS[:3], 1)
            hint = f"Did you mean {near[0]}?" if near else f"A title or comment starts with #. {_EXAMPLE}"
            raise InputError(f"there is no arrow. Commas part the piles, and ; parts the rules. {hint}")

    def _read_rule(self, left: str, right: str) -> None:
        if "->" in right:
            raise InputError("there are two arrows. Put a ; or a new line between rules.")
        self._read_piles(_items(left))
        cut = next((m for m in re.finditer(r"\bif\b", right) if not depth(right[: m.start()])), None)
        results = _items(right[: cut.start()] if cut else right)
        if not may_leave(piles := len(self.variables), len(results)):
            raise InputError(
                f"the numbers of piles differ: {piles} before the arrow, {len(results)} after it. "
                f"Only a rule on one heap may leave more, and at most {MOST_LEFT}."
            )
        after = tuple(_expression(result, ascii_lowercase) for result in results)
        for result in after:
            require_tests(result.tree)
        condition = self._condition(right[cut.end() :], ascii_lowercase) if cut else None
        self.rules.append(rule_of(self.variables, after, condition, len(self.rules)))

    def _condition(self, text: str, variables: str) -> Formula:
        condition = _expression(text, variables)
        require_condition(condition.tree)
        return condition

    def _read_piles(self, names: list[str]) -> None:
        variables = "".join(names)
        if not all(re.fullmatch("[a-z]", name) for name in names) or len(set(names)) < len(names):
            raise InputError(
                "before the arrow each pile is one letter of its own, with commas between. "
                f"Conditions go after an if. {_EXAMPLE}"
            )
        if len(names) > MOST_PILES:
            raise InputError(f"there are more than the limit of {MOST_PILES} piles.")
        if (first := len(self.variables)) and len(names) != first:
            raise InputError(f"the numbers of piles differ: {len(names)} in this rule, {first} in the first.")
        if self.variables not in ("", variables):
            raise InputError(f"name the piles as the first rule does: {','.join(self.variables)}.")
        self.variables = variables


def _items(text: str) -> list[str]:
    """The parts between commas that no bracket encloses, but for one pair round the whole."""
    text = text.strip()
    if depth(text):
        raise InputError(f"the brackets of {quoted(text)} do not match.")
    if text[:1] in ("(", "[") and all(depth(text[:end]) for end in range(1, len(text))):
        text = text[1:-1]
    return [item.strip() for item in split(text, ",")]


def _expression(text: str, variables: str) -> Formula:
    """An expression, respelled canonically."""
    if not text.strip():
        raise InputError("a pile or a condition is missing.")
    text = in_python(text)
    if word := next((w for w in re.findall(r"[^\W\d]\w+", text) if w not in _WORDS), None):
        raise InputError(f"{quoted(word)} is not one letter. Write a product with *, as in k*a.")
    return rule_formula(read(text, variables).tree)
