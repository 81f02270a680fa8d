"""The table that proves a statement on one family: its members in rows, each with its lengths and a reason.

The members are cut by one length after another, and only as long as the statement does not yet follow.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import islpy as isl

from nimatlas.algebra.formulas.parser import tree_of
from nimatlas.algebra.formulas.tree import Condition, Junction, Number, as_condition, substitute
from nimatlas.claims.arguments import Table
from nimatlas.claims.prose import Prose, marked, say
from nimatlas.kinds.lengths.argument.frame import LONGEST_CONDITION, Frame, listed
from nimatlas.kinds.lengths.argument.reasons import Reason, Reasoner, negated
from nimatlas.kinds.lengths.rules import LENGTHS

UNSHOWN = " (*)"  # marks a step that only the checker has made
_BY_CHECKER = Reason(Prose("the statement holds, by the theorem's formulas"), False)


class Line(NamedTuple):
    points: isl.Set
    lengths: Mapping[str, Number]
    reason: Reason
    is_general: bool = False  # whether the reason needs nothing of the points but their lengths


def members_named(frame: Frame, points: isl.Set, context: isl.Set) -> tuple[Prose, bool]:
    """Words for these points of the context, and whether they give the condition itself."""
    if context <= points:
        return Prose("always"), True
    touched = [case for case in frame.cases if not case.points.is_disjoint(points)]
    are_whole = bool(touched) and points.is_equal(frame.union([case.points for case in touched]) & context)
    own = " or ".join(case.when for case in touched) if are_whole else None
    if own and len(own) <= LONGEST_CONDITION and not touched[1:] and context.is_equal(frame.members):
        return marked("formula", own), True
    found = None if any(case.is_intricate for case in touched) else frame.described(points, context)
    text = min(filter(None, [own, found]), key=len, default="")
    if 0 < len(text) <= LONGEST_CONDITION:
        return marked("formula", text), True
    numbers = "s" * bool(touched[1:]) + " " + listed([str(case.number) for case in touched])
    return Prose(f"in {'' if are_whole else 'a part of '}the theorem's case{numbers}"), False


@dataclass(frozen=True)
class Tabulation:
    """That `conclusion` follows from `hypotheses`. Both are in the family's letters and the lengths."""

    frame: Frame
    context: isl.Set
    hypotheses: Sequence[Condition]
    conclusion: Condition

    @property
    def _named(self) -> list[str]:
        """The conclusion's lengths come first."""
        tests = (self.conclusion, *self.hypotheses)
        return list({name: 0 for test in tests for name in LENGTHS if name in test.variables})

    def lines(self, with_theorems: bool = True) -> list[Line]:
        """Where a length is not known, that of the nim-values bounds it."""
        known = (
            name if self.frame.knows(name) else name.replace("outcome", "values") for name in self._named
        )
        wanted = [name for name in dict.fromkeys(known) if self.frame.knows(name) and with_theorems]
        alike = defaultdict(list)
        for line in self._cut(self.context, {}, wanted):
            alike[tuple(line.lengths.items()), line.reason].append(line)
        lines = [
            same[0]._replace(points=self.frame.union([one.points for one in same])) for same in alike.values()
        ]
        return [line._replace(is_general=self._is_general(line)) for line in lines]

    def table(self, lines: Sequence[Line]) -> Table:
        """The general row with the most pieces comes last, and needs no condition."""
        names = list({name: 0 for line in lines for name in line.lengths})
        general = (line for line in lines if line.is_general and lines[2:])
        last = max(general, key=lambda line: line.points.n_basic_set(), default=None)
        rows = []
        for line in sorted(lines, key=lambda line: line is last):
            where, is_given = (
                (Prose("otherwise"), True)
                if line is last
                else members_named(self.frame, line.points, self.context)
            )
            texts = {name: Reasoner(self.frame, line.points).text(f) for name, f in line.lengths.items()}
            lengths = (marked("formula", texts[name]) if name in texts else "" for name in names)
            is_shown = line.reason.is_plain and (is_given or line.is_general)
            rows.append((where, *lengths, line.reason.text + UNSHOWN * (not is_shown)))
        return Table(header=("where", *(marked("formula", name) for name in names), "then"), rows=tuple(rows))

    def _cut(self, points: isl.Set, lengths: dict[str, Number], wanted: Sequence[str]) -> Iterator[Line]:
        if reason := self._reason(points, lengths, is_last=not (wanted and lengths)):
            yield Line(points, lengths, reason)
            return
        if not wanted:
            yield Line(points, lengths, _BY_CHECKER)
            return
        (sequence, _, part), left = wanted[0].partition("_"), points
        for case in self.frame.cases_of(sequence):
            if (inside := case.points & points).is_empty():
                continue
            left = (left - case.points).coalesce() if not case.is_intricate else self.frame.union([])
            if case.is_intricate and " if " in case.lengths[part]:
                yield Line(inside, lengths, _BY_CHECKER)
                continue
            for chosen, value in self.frame.branches(case.lengths[part], inside):
                yield from self._cut(chosen, lengths | {wanted[0]: value}, wanted[1:])
        if not left.is_empty():
            yield from self._cut(left, lengths, wanted[1:])

    def _facts(self, lengths: Mapping[str, Number]) -> list[Condition]:
        """Of the lengths that are not known."""
        facts = []
        for name in (name for name in self._named if name not in lengths):
            bound = name.replace("outcome", "values")
            fact = f"{int('_period' in name)} <= {name}" + f" <= {bound}" * (bound in lengths)
            facts.append(substitute(as_condition(tree_of(fact)), lengths))
        return facts

    def _reason(self, points: isl.Set, lengths: Mapping[str, Number], is_last: bool) -> Reason | None:
        conclusion, *hypotheses = (substitute(test, lengths) for test in (self.conclusion, *self.hypotheses))
        reasoner = Reasoner(self.frame, points, facts := self._facts(lengths), lengths)
        if reasoner.holds(conclusion):
            return self._bounded(reasoner, conclusion, facts)
        if failing := next(filter(reasoner.holds, map(negated, hypotheses)), None):
            text, is_plain = self._bounded(reasoner, failing, facts)
            return Reason("the hypothesis fails: " + text, is_plain)
        if (
            hypotheses
            and is_last
            and (further := Reasoner(self.frame, points, facts + hypotheses)).holds(conclusion)
        ):
            text, is_plain = self._bounded(further, conclusion, facts)
            return Reason(
                say("if ${}$, then {}", reasoner.text(Junction("and", tuple(hypotheses))), text), is_plain
            )
        return None

    def _bounded(self, reasoner: Reasoner, test: Condition, facts: Sequence[Condition]) -> Reason:
        """With any bound by the nim-values that it may need."""
        used = [fact for fact in facts if len(fact.parts) > 2 and fact.parts[1].variables <= test.variables]
        text, is_plain = reasoner.why(test)
        bounds = listed([marked("formula", reasoner.text(fact)) for fact in used])
        return Reason(bounds + ", so " + text if used else text, is_plain)

    def _is_general(self, line: Line) -> bool:
        conclusion = substitute(self.conclusion, line.lengths)
        return self.frame.holds(conclusion, self.frame.everyone, self._facts(line.lengths))
