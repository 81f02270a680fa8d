"""The proof to read of a statement about lengths: family by family, a table of cases with their reasons.

It rests on the theorems that give each family's lengths, and does not repeat their proofs.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import islpy as isl

from nimatlas.algebra.formulas.evaluation import value_of
from nimatlas.algebra.formulas.parser import tree_of
from nimatlas.algebra.formulas.shapes import joined_by
from nimatlas.algebra.formulas.tree import Condition, Constant, Junction, Number, as_number, substitute
from nimatlas.algebra.polyhedra import polyhedron, single
from nimatlas.algebra.presburger import point_of
from nimatlas.algebra.verdict import NotProved, Undecided, bounded_work
from nimatlas.claims.arguments import Argument, Block, Paragraph, Section
from nimatlas.claims.prose import Prose, join, marked, moves, say
from nimatlas.claims.record import Certificate
from nimatlas.errors import InputError
from nimatlas.kinds.lengths.argument import terms
from nimatlas.kinds.lengths.argument.frame import Frame, listed
from nimatlas.kinds.lengths.argument.reasons import EXPAND, Reasoner, spelled
from nimatlas.kinds.lengths.argument.rows import UNSHOWN, Tabulation
from nimatlas.kinds.lengths.claims import Ground, LengthsCertificate
from nimatlas.kinds.lengths.prove.cases import is_complete
from nimatlas.kinds.lengths.prove.checker import Statement, image
from nimatlas.kinds.lengths.rules import LENGTHS, MEASURES, Sets, measures

BY_CHECKER = "the steps marked (*), which only the checker has made."
_MOST_SHOWN = 3  # families, before the further ones
_MOST_PIECES = 12  # of a set of members that is described anew
_LONGEST_MEASURE = 40  # characters of a measure's formula that is spelled out
_EXPANSION = Prose(
    "To expand is to write the difference of the two sides as a polynomial in the quantities named, none of "
    "which is negative there. Its terms then have one sign, and for a strict inequality one is constant."
)


def write(
    sets: Sets, certificate: LengthsCertificate, topic: str, supports: Mapping[str | Certificate, Any] = {}
) -> Argument:
    writer = _Writer(statement := Statement.of(sets, certificate))
    frames = [Frame.of(*(supports[name] for name in ground.theorems)) for ground in certificate.rests_on]
    families = [
        writer.family(frame, ground, is_complete(supports[ground.theorems[0]]), place >= _MOST_SHOWN)
        for place, (frame, ground) in enumerate(zip(frames, certificate.rests_on, strict=True))
    ]
    families += writer.others([frame.sets for frame in frames]) if certificate.complete else []
    sections = (terms.opening(statement, frames), *families, *writer.example)
    return Argument(sections=sections, missing=missing_from(sections))


def missing_from(sections: Sequence[Section]) -> str | None:
    return BY_CHECKER if any(UNSHOWN in section.model_dump_json() for section in sections) else None


def cases_named(frame: Frame, derived: Sequence[int], count: int) -> Prose:
    """A sentence, with a space before it, on the cases that a proof is about."""
    if len(derived) == count:
        return Prose(" Only the proved cases of its theorem are meant.")
    if frame.is_large:
        return Prose(f" Only {len(derived):,} of its theorem's cases are meant: the certificate lists them.")
    named = [say("${}$", case.when) for case in map(frame.cases.__getitem__, derived)]
    if sum(map(len, named)) <= 4 * _LONGEST_MEASURE:
        return say(" Only the members with {} are meant.", join(", or with ", named))
    return say(" Only these cases of its theorem are meant: {}.", listed([str(k + 1) for k in derived]))


class _Writer:
    def __init__(self, statement: Statement) -> None:
        self._statement = statement
        *given, (self._conclusion, _) = statement.failure
        tests = [test for hypothesis, _ in given for test in joined_by("and", hypothesis)]
        self._on_moves = [test for test in tests if test.variables.isdisjoint(LENGTHS)]
        self._on_lengths = [test for test in tests if test not in self._on_moves]
        hidden = set(statement.sets.parameters)
        self._measures = [name for name in MEASURES if name in statement.names - hidden]
        self.example: list[Section] = []

    def family(self, frame: Frame, ground: Ground, is_complete: bool, further: bool) -> Section:
        is_all = is_complete and len(ground.derived) == ground.cases
        try:
            if frame.is_large:
                raise Undecided("its cases are too many to list")
            with bounded_work():
                chosen = (
                    frame.members if is_all else frame.union([frame.cases[k].points for k in ground.derived])
                )
                outside = frame.everyone - frame.members if ground.whole and frame.given else frame.union([])
            scope = Prose() if is_all else cases_named(frame, ground.derived, ground.cases)
            blocks = list(self._on(frame, chosen, scope, True))
            on_letters = [test for test in self._on_moves if test.variables.isdisjoint(self._measures)]
            if not frame.holds("False", outside, on_letters):
                rest = say(
                    " Now take the members that fail ${}$, of which its theorem says nothing.", frame.given
                )
                blocks += self._on(frame, outside, rest, False)
        except (NotProved, InputError):
            blocks = [Paragraph(text="The statement holds on the cases that are named above." + UNSHOWN)]
        noun = "The family " if frame.sets.parameters else "The game "
        title = moves(frame.sets) if ground.whole else frame.title
        return Section(heading=noun + title, blocks=tuple(blocks), further=further)

    def others(self, families: Sequence[Sets]) -> Iterator[Section]:
        """The sets that are in none of the families."""
        if (sets := self._statement.sets).game and families:
            return
        sizes = [] if sets.game else self._statement.sizes() or []
        if not sets.game:
            said = join(" or ", map(str, sizes)) + " moves" if sizes != [1] else "one move"
            text = (
                say("The hypothesis allows only sets of {}.", said)
                if sizes
                else "No set meets the hypothesis."
            )
            yield Section(heading="The size of the set", blocks=(Paragraph(text=text),))
        for frame in map(Frame, [sets] if sets.game else map(Sets.of_size, sizes)):
            alike = [
                one
                for one in families
                if [low == high for low, high in one.spans] == [True] * len(frame.moves)
            ]
            try:
                with bounded_work():
                    left = frame.everyone - frame.union(list(map(image, alike)))
                opening = say(" Take a set that is not of the form {}.", join(" or ", map(moves, alike)))
                blocks = tuple(self._on(frame, left, opening if alike else Prose(), False))
            except (NotProved, InputError):
                blocks = (Paragraph(text="The statement holds for them." + UNSHOWN),)
            yield Section(heading=("The other sets " if alike else "The sets ") + frame.title, blocks=blocks)

    def _on(self, frame: Frame, points: isl.Set, opening: Prose, with_theorems: bool) -> Iterator[Block]:
        """A member whose moves are not yet in order stands alone."""
        family, early = frame.sets, []
        if self._measures and (first := family.in_order_from) is not None:
            few = points - (points := points & polyhedron(1, [(-first, 1)]))
            while not few.is_empty():
                few -= single(at := point_of(few.lexmin()))
                early.append(at)
            if early and not points.is_empty():
                opening += say(
                    " First let ${} >= {}$, so that the moves are in order.", family.parameters, first
                )
        if not points.is_empty():
            values = {name: as_number(tree_of(family.measure(name))) for name in self._measures}
            yield from self._tabulated(frame, points, values, opening, with_theorems)
        elif opening or not early:
            yield Paragraph(text=_trimmed(opening + " There is none." * (not early)))
        for at in early:
            member = family.member(at)
            numbers = {name: Constant(measures(member)[name]) for name in self._measures}
            opening = say(" For ${} == {}$ the set is {}.", family.parameters, at[0], _braced(member))
            yield from self._tabulated(frame, single(at), numbers, opening, with_theorems)

    def _tabulated(
        self, frame: Frame, points: isl.Set, values: Mapping[str, Number], said: Prose, with_theorems: bool
    ) -> Iterator[Block]:
        """`values` are the measures, in the family's letters."""
        on_moves = [test for test in self._on_moves if not frame.holds(substitute(test, values), points)]
        used = {name for test in (*on_moves, *self._on_lengths, self._conclusion) for name in test.variables}
        texts = {name: Reasoner(frame, points).text(value) for name, value in values.items() if name in used}
        if shown := [
            pair for pair in texts.items() if pair[0] != pair[1] and len(pair[1]) <= _LONGEST_MEASURE
        ]:
            said += say(" Here the statement's {}.", listed([say("${}$ is ${}$", *pair) for pair in shown]))
        points, sentence = _narrowed(frame, points, [substitute(test, values) for test in on_moves])
        said, tables = said + sentence, []
        if not points.is_empty():
            conclusion, *tests = (
                substitute(t, values) for t in (self._conclusion, *on_moves, *self._on_lengths)
            )
            tabulation = Tabulation(
                frame, points, [t for t in tests if not frame.holds(t, points)], conclusion
            )
            first, *others = lines = tabulation.lines(with_theorems)
            if others:
                said, tables = said + " Its theorem gives these lengths.", [tabulation.table(lines)]
            else:
                opening = " Whatever the lengths, " if first.reason.is_plain else " Then "
                found = [
                    say("${} == {}$", k, Reasoner(frame, points).text(f)) for k, f in first.lengths.items()
                ]
                said += say(" Its theorem gives {}. Then ", listed(found)) if found else opening
                said += first.reason.text + "." + UNSHOWN * (not first.reason.is_plain)
            for line in lines:
                self.example = self.example or list(self._example(frame, line.points, line.lengths))
        cells = [said, *(cell for table in tables for row in table.rows for cell in row)]
        yield Paragraph(text=frame.legend(cells) + _trimmed(said))
        yield from tables
        yield from [Paragraph(text=_EXPANSION)] * any(EXPAND in cell for cell in cells)

    def _example(self, frame: Frame, points: isl.Set, lengths: Mapping[str, Number]) -> Iterator[Section]:
        """The row's first member, if it meets the hypothesis and all its lengths are known."""
        if not frame.sets.parameters or not set(LENGTHS) & self._statement.names <= set(lengths):
            return
        values = frame.system.parameters_at(point_of(points.lexmin()))
        member, at = frame.sets.member(values), dict(zip(frame.sets.parameters, values, strict=True))
        numbers = {name: value_of(length, at) for name, length in lengths.items()}
        known = measures(member) | (at if self._statement.sets.game else {}) | numbers
        if (
            member[1:]
            and any(numbers.values())
            and all(value_of(test, known) for test in (*self._on_moves, *self._on_lengths))
        ):
            found = [say("${} == {}$", name, number) for name, number in numbers.items()]
            text = say(
                "The set {}{}{} So the conclusion reads ${}$.",
                _braced(member),
                " meets the hypothesis, and" * bool(self._statement.given and found),
                say(" has {}.", listed(found)) if found else " is a member.",
                spelled(substitute(self._conclusion, known)),
            )
            yield Section(heading="An example", blocks=(Paragraph(text=text),))


def _braced(member: Sequence[int]) -> Prose:
    return marked("moves", "{" + ",".join(map(str, member)) + "}")


def _trimmed(said: Prose) -> Prose:
    """Without the space before its first sentence."""
    return said.cut(1, len(said))


def _narrowed(frame: Frame, points: isl.Set, tests: Sequence[Condition]) -> tuple[isl.Set, Prose]:
    """The points that may meet what the hypothesis says of the moves, and a sentence on them."""
    if not tests:
        return points, Prose()
    narrowed = frame.where(wanted := Junction("and", tuple(tests)), points).coalesce()
    plain = Reasoner(frame, frame.everyone).text(wanted)
    if narrowed.is_empty():
        return narrowed, say(" The hypothesis needs ${}$, which never holds here.", plain)
    is_simple = narrowed.n_basic_set() <= _MOST_PIECES and "!=" not in plain and frame.holds(wanted, narrowed)
    described = frame.described(narrowed, points) if is_simple else None
    if described and len(plain) > 2 * _LONGEST_MEASURE:
        return narrowed, say(" The hypothesis on the moves comes to ${}$.", described)
    also = say(", that is, ${}$", described) if described and described != plain else ""
    return narrowed, say(" By the hypothesis, ${}${}.", plain, also)
