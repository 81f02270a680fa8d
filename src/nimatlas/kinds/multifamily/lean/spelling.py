"""A word as Lean text: a plain function for the reader, and the same runs as data for the check."""

import textwrap
from collections.abc import Callable, Iterator, Sequence
from string import ascii_lowercase

from nimatlas.algebra.formulas.printer import printed
from nimatlas.algebra.formulas.tree import Constant, Number, Operation, Variable, as_number
from nimatlas.algebra.multivariate import RING, as_row, degree, denominator
from nimatlas.algebra.rows import Row, added, unit_row
from nimatlas.kinds.multifamily.claims.certificate import Run
from nimatlas.kinds.multifamily.lean.setting import Setting
from nimatlas.kinds.multifamily.lean.variables import Variables, sum_of, term
from nimatlas.kinds.multifamily.lean.words import Word

_WIDTH = 106


def free_letters(setting: Setting, wanted: str) -> Iterator[str]:
    return (
        letter
        for letter in dict.fromkeys(wanted + ascii_lowercase)
        if letter not in setting.family.parameters
    )


class Spelling:
    def __init__(self, setting: Setting, word: Word) -> None:
        self._setting, self._word, self._data = setting, word, word.data
        self._digits = [Variable(f"digit{k}") for k in range(len(word.data.radices) + 1)]
        self._forms = Variables([*word.variables, *self._digits])

    def amount(self, digits: Sequence[Row]) -> str:
        """What Lean's `amount` unfolds to."""
        first = f"({term(sum_of(digits[0], self._word.variables))})"
        if len(digits) == 1:
            return first
        return f"({first} * {self.amount(self._data.radices[1 - len(digits)])} + {self.amount(digits[1:])})"

    @property
    def units(self) -> list[Number]:
        """Each is written in the family's letters, if it is linear in them."""
        system, found = self._setting.system, list[Number]()
        for radix in reversed(self._data.radices):
            value = self._word.value(radix)
            for v, (start, *steps) in zip(RING.gens, self._word.scaled, strict=False):
                value = value.compose(v, (v - start) / steps[-1])
            for letter in system.divided:  # the remainder's place now stands for the letter
                rest = system.digits[letter][1]
                value = value.compose(rest, 2 * rest - system.values[letter])
            names = [
                as_number(node.parts[0]) if "%" in printed(node) else node
                for node in self._setting.coordinates
            ]
            if degree(value) < 2 and denominator(value) == 1:
                found.insert(0, sum_of(as_row(value, system.size), names))
            else:
                *high, total = (sum_of(row, self._word.variables) for row in radix)
                for digit, unit in reversed(list(zip(high, found, strict=True))):
                    total = Operation("+", (Operation("*", (digit, unit)), total))
                found.insert(0, total)
        return found

    def function(self, name: str) -> str:
        free = free_letters(self._setting, "xijklqrstuv")
        heap, *digits = (next(free) for _ in range(5))
        lets, names = list[str](), dict[Number, Number]()
        for node in self._setting.coordinates:
            names[node] = node if isinstance(node, Variable) else Variable(next(free))
        for node in self._word.variables:
            if node not in names:
                inner = names.get(as_number(node.parts[0]))
                names[node] = Variable(f"{inner.name}'" if isinstance(inner, Variable) else next(free))
        lets = [f"let {term(short)} := {term(node)}" for node, short in names.items() if node != short]
        rest = heap
        for digit, unit in zip(digits, self.units, strict=False):
            by = term(unit) if isinstance(unit, Variable | Constant) else f"({term(unit)})"
            lets, rest = [*lets, f"let {digit} := {rest} / {by}"], f"{rest} % {by}"
        if (length := len(self._digits)) > 1:
            lets.append(f"let {digits[length - 1]} := {rest}")
        variables = [names[node] for node in self._word.variables] + [
            Variable(d) for d in (digits if length > 1 else [heap])
        ]
        body = self._runs(
            self._data.runs, 0, "runs", lambda row: term(sum_of(row, variables)).replace(" ", "\0"), str
        )
        lines = textwrap.wrap("; ".join(let.replace(" ", "\0") for let in lets), _WIDTH)
        lines = [line.rstrip(";") for line in lines] + textwrap.wrap(body, _WIDTH, subsequent_indent="  ")
        opening = f"def {name} ({self._setting.letters} {heap} : Int) : Nat :="
        return "\n  ".join([opening, *lines]).replace("\0", " ")

    def number(self, digits: Sequence[Row]) -> str:
        return f"[{', '.join(map(self._form, digits))}]"

    def numbers(self, each: Sequence[Sequence[Row]]) -> str:
        return f"[{', '.join(map(self.number, each))}]"

    def record(self, cap: int) -> str:
        runs = self._runs(self._data.runs, 0, ".of", self._bound, ".symbol {}".format).replace("\0", " ")
        radices, moves = self.numbers(self._data.radices), self.numbers(self._data.moves)
        return f"⟨{cap}, {radices},\n  {moves}, {self._form(self._data.end)},\n  {runs}⟩"

    def _form(self, row: Row) -> str:
        text = self._forms.form(sum_of(row, self._forms.nodes)).text
        for k in range(len(self._digits)):
            text = text.replace(f"(.var {len(self._word.variables) + k})", f"(.digit {k})")
        return text

    def _bound(self, row: Row) -> str:
        """One without digits is marked, so that the kernel packs it only once."""
        text = self._form(row)
        return text if ".digit" in text or text.count("(") == 1 else f"(.fixed {text})"

    def _runs(
        self,
        then: int | Sequence[Run],
        place: int,
        call: str,
        form: Callable[[Row], str],
        symbol: Callable[[int], str],
    ) -> str:
        if isinstance(then, int):
            return symbol(then)
        *inner, last = (self._runs(run.then, place + 1, call, form, symbol) for run in then)
        if not inner:
            return last
        key = form(added((), unit_row(len(self._word.variables) + place), then[-1].over))
        pairs = ", ".join(f"({form(run.start)},\0{text})" for run, text in zip(then[1:], inner, strict=True))
        key, last = (text if text.isalnum() or text[0] == "(" else f"({text})" for text in (key, last))
        return f"{call} {key} [{pairs}] {last}"
