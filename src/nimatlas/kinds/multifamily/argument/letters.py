"""How a word in several parameters is written: with a letter for each quotient, remainder and digit."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import combinations_with_replacement

import islpy as isl

from nimatlas.algebra.multivariate import MultiPolynomial
from nimatlas.algebra.polyhedra import DIV, row_of
from nimatlas.algebra.polynomial import sum_formula
from nimatlas.algebra.rows import Row, added
from nimatlas.argument.heaps.frames import Terms, bracketed, conjunction, inequality, less, remainder
from nimatlas.argument.heaps.zones import Unreadable
from nimatlas.kinds.multifamily.prove.coordinates import Coordinates
from nimatlas.kinds.multifamily.prove.layout import Layout
from nimatlas.kinds.multifamily.rules import MultiFamily


def coordinate_letters(system: Coordinates) -> list[str]:
    spare = (letter for letter in "qrstuvw" if letter not in system.parameters)
    return [name if name.isalpha() else next(spare) for name in system.names]


def in_letters(text: str, system: Coordinates) -> str:
    for name, letter in zip(system.names, coordinate_letters(system), strict=True):
        text = text.replace(name, letter)
    return text


def rows_of(piece: isl.BasicSet) -> list[Row]:
    """Each is at least 0."""
    if piece.dim(DIV):
        raise Unreadable
    found = [(row_of(test.get_aff())[0], test.is_equality()) for test in piece.get_constraints()]
    return [each for row, is_equality in found for each in (row, added((), row, -1))[: 1 + is_equality]]


class Letters:
    def __init__(self, family: MultiFamily, layout: Layout, misere: bool) -> None:
        self._family, self._layout, system = family, layout, layout.members.system
        self.lead = family.formulas[0] if misere else "0"
        self.shift = layout.members.moves[0] if misere else 0  # the same, as a polynomial
        coordinates = coordinate_letters(system)
        spare = [letter for letter in "yzijklmnoph" if letter not in (*family.parameters, *coordinates)]
        self.place, last, *others = spare[1], spare[0], *spare[2:]
        self.digits = [*others[: layout.radix.length - 1], last]
        self.names = [*coordinates, *self.digits]

    @cached_property
    def _sums(self) -> dict[MultiPolynomial, str]:
        """Small sums of moves, which read better in the parameters than in quotients and remainders."""
        family, moves, found = self._family, self._layout.members.moves, {}
        for count in (3, 2, 1):
            for places in combinations_with_replacement(range(len(family.moves)), count):
                found[sum(moves[k] for k in places)] = family.formula(family.total(places))
        return found

    def polynomial(self, value: MultiPolynomial, names: Sequence[str] = ()) -> str:
        names = names or self.names
        if value in self._sums:
            return self._sums[value]
        terms = [
            (
                Fraction(int(c.numerator), int(c.denominator)),
                "*".join(name for name, k in zip(names, powers, strict=False) for _ in range(k)),
            )
            for powers, c in value.terms()
        ]
        return sum_formula(terms)

    def number(self, digits: Sequence[Row]) -> str:
        return self.polynomial(self._layout.value(digits))

    def _terms(self, row: Row, names: Sequence[str]) -> Terms:
        word = self._layout.word
        constant, *weights = added(row, [0] * (len(names) + 1))
        scaled: list[Fraction | int] = [
            Fraction(w, step) for w, step in zip(weights, word.steps, strict=False)
        ]
        start = constant - sum(w * sample for w, sample in zip(scaled, word.sample, strict=True))
        return [*zip([*scaled, *weights[len(scaled) :]], names, strict=True), (start, "")]

    def row(self, row: Row, names: Sequence[str] = ()) -> str:
        return sum_formula(self._terms(row, names or self.names))

    def condition(self, rows: Iterable[Row], names: Sequence[str] = ()) -> str:
        """That each row is at least 0, as bounds on the last digit that it has."""
        names, count = names or self.names, self._layout.count
        lows, highs, others = dict[int, list[Row]](), dict[int, list[Row]](), []
        for row in rows:
            last = max(k for k, weight in enumerate(row) if weight or not k)
            if last <= count or abs(row[last]) > 1:
                others.append(inequality(self._terms(row, names)))
            elif row[last] > 0:
                lows.setdefault(last, []).append(added((), row[:last], -1))
            else:
                highs.setdefault(last, []).append(added(row[:last], (1,)))
        tests = []
        for last in sorted({*lows, *highs}):
            digit, low, high = names[last - 1], lows.get(last, []), highs.get(last, [])
            if low and high:
                start, end = low.pop(), high.pop()
                single = not any(added(added(end, start, -1), (-1,)))
                tests.append(
                    f"{digit} == {self.row(start, names)}"
                    if single
                    else f"{self.row(start, names)} <= {digit} < {self.row(end, names)}"
                )
            tests += [
                f"{digit} {sign} {self.row(row, names)}"
                for sign, some in ((">=", low), ("<", high))
                for row in some
            ]
        return conjunction([*others, *tests])

    def fold(self, names: Sequence[str] = ()) -> str:
        """The heap that stands for x."""
        layout, heap = self._layout, less("x", self.lead)
        period = layout.value(layout.word.period)
        if layout.is_pure:
            return remainder(heap, self.polynomial(period, names))
        start = self.polynomial(layout.value(layout.end) - period, names)
        later = remainder(f"{heap} - {bracketed(start)}", self.polynomial(period, names))
        return f"min({heap}, {start} + {later})"

    def _digits_of(self, heap: str, names: Sequence[str]) -> list[str]:
        """As formulas. A top digit that only counts periods is left at 0."""
        layout, digits = self._layout, ["0"] * self._layout.wraps
        for unit in layout.word.radices[layout.wraps :]:
            by = bracketed(self.polynomial(layout.value(unit), names))
            digits, heap = [*digits, f"({heap} // {by})"], f"{heap} % {by}"
        return [*digits, f"({heap})"]

    @cached_property
    def formulas(self) -> list[str]:
        """In place of `names`: each in x and the parameters."""
        coordinates = self._layout.members.system.names
        return [*coordinates, *self._digits_of(self.fold(coordinates), coordinates)]

    @property
    def meanings(self) -> list[tuple[str, str]]:
        """Of the letters in a strategy."""
        if self._layout.radix.length - self._layout.wraps == 1:
            return [(self.digits[-1], self.fold())]
        digits = zip(self.digits, self._digits_of(self.place, self.names), strict=True)
        return [(self.place, self.fold()), *((letter, text[1:-1]) for letter, text in digits if text != "0")]
