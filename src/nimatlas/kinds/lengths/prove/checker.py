"""The checker for a statement about lengths: each set that meets `given` meets `condition`.

It follows on a case of an accepted theorem if, on each of the case's cells, no point is `possible` that
meets `given` and fails `condition`. Measures become formulas in the parameters. Three facts are used:
the misère outcomes are the normal ones moved on by the smallest move, as the checker of a family explains;
a period is positive and a preperiod is not negative; and the nim-values decide the outcomes, whose lengths
are therefore no greater.

It holds for a whole family if the cases are complete, and it also follows, from no length, on the members
that the theorem leaves out. It holds for all sets if `given` bounds their size, and each set of such a
size on which it could fail is a member of one of those families. A statement about {a,b,c} is one about all
sets of three moves, so it may rest on other families too.

>>> import nimatlas
>>> claim = nimatlas.check("1,n", "outcome_period <= largest + 1").certificate
>>> supports = {claim.supports[0]: nimatlas.solve("1,n").theorem}
>>> check(game_of(claim), claim, supports=supports)
>>> check(game_of(claim), claim.model_copy(update={"condition": "outcome_period <= n"}), supports=supports)
Traceback (most recent call last):
nimatlas.algebra.verdict.Rejected: the statement does not follow on those cases of {1,n}
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import islpy as isl

from nimatlas.algebra.formulas.formula import Formula
from nimatlas.algebra.formulas.parser import tree_of
from nimatlas.algebra.formulas.shapes import both, joined_by
from nimatlas.algebra.formulas.tree import Condition, Junction, Number, as_condition, as_number, substitute
from nimatlas.algebra.polyhedra import affine_map, polyhedron, single, union
from nimatlas.algebra.presburger import Translator, point_of
from nimatlas.algebra.verdict import NotProved, bounded_work, require
from nimatlas.claims.record import Certificate
from nimatlas.claims.terms import Convention
from nimatlas.claims.theorem import Theorem
from nimatlas.errors import InputError
from nimatlas.kinds.lengths.claims import LengthsCertificate
from nimatlas.kinds.lengths.prove.cases import Cases, Cell, cases_of
from nimatlas.kinds.lengths.prove.possible import possible
from nimatlas.kinds.lengths.prove.quotients import Length
from nimatlas.kinds.lengths.rules import LENGTHS, MEASURES, MOVES, Sets, measures
from nimatlas.kinds.multifamily.prove.coordinates import Coordinates
from nimatlas.progress import Progress, silent

Tests = list[tuple[Condition, bool]]

_MANY = 12  # cells with the same lengths, from which on they are tried together

_MISERE = {
    "misere_period": "outcome_period",
    "misere_preperiod": "outcome_preperiod + smallest if outcome_preperiod > 0 else 0",
}


@dataclass(frozen=True)
class Statement:
    sets: Sets  # whose parameters it may name
    given: Formula | None
    condition: Formula

    @classmethod
    def of(cls, sets: Sets, claim: LengthsCertificate) -> "Statement":
        """In the form that the certificate's families need."""
        given = None if claim.given is None else Formula.parse(claim.given, sets.names)
        stated = cls(sets, given, Formula.parse(claim.condition, sets.names))
        is_own = all(ground.game == str(sets) for ground in claim.rests_on)
        return stated if is_own else stated.of_all_sets or stated

    @property
    def of_all_sets(self) -> "Statement | None":
        """The same statement, if its parameters are the moves."""
        if (size := len(self.sets.parameters)) < 2 or self.sets != Sets.of_size(size):
            return None
        given = Formula.parse(both(f"size == {size}", self.hypothesis), Sets(None).names)
        return Statement(Sets(None), given, self.condition)

    @property
    def hypothesis(self) -> str | None:
        return self.given.text if self.given else None

    @cached_property
    def written(self) -> list[str]:
        """The names that it uses."""
        used = self.condition.tree.variables | (self.given.tree.variables if self.given else set())
        return [name for name in self.sets.names if name in used]

    @property
    def convention(self) -> Convention:
        return "normal" if _MISERE.keys().isdisjoint(self.written) else "misere"

    @cached_property
    def failure(self) -> Tests:
        """What a counterexample meets and fails, in the lengths of normal play."""
        shift = {name: as_number(tree_of(text)) for name, text in _MISERE.items()}
        tests = [(self.given, True), (self.condition, False)]
        return [(substitute(formula.condition, shift), truth) for formula, truth in tests if formula]

    @cached_property
    def names(self) -> set[str]:
        return {name for test, _ in self.failure for name in test.variables}

    def lengths(self, cases: Cases) -> list[str]:
        """Those to read from the theorems. Where one is not known, the nim-values' own bounds it."""
        named = (name for name in LENGTHS if name in self.names)
        return list({name if cases.knows(name) else name.replace("outcome", "values"): 0 for name in named})

    def on(self, family: Sets, points: isl.Set) -> Iterator[tuple[isl.Set, Tests]]:
        """`failure` in the family's parameters. A member whose moves are not yet in order stands alone."""
        names = [name for name in MEASURES if name in self.names and name not in set(self.sets.parameters)]

        def written(values: Mapping[str, Number | int]) -> Tests:
            return [(substitute(test, values), truth) for test, truth in self.failure]

        if names and (first := family.in_order_from) is not None:
            early = points - (points := points & polyhedron(1, [(-first, 1)]))
            while not early.is_empty():
                early -= single(at := point_of(early.lexmin()))
                yield single(at), written({name: measures(family.member(at))[name] for name in names})
        if not points.is_empty():
            yield points, written({name: as_number(tree_of(family.measure(name))) for name in names})

    def doubt(
        self, family: Sets, system: Coordinates, points: isl.Set, lengths: Mapping[str, Length]
    ) -> isl.Set:
        """The points at which it may fail. Past a budget, or if a part may have no value, all of them."""
        facts = []
        for name in (name for name in LENGTHS if name in self.names and name not in lengths):
            bound = name.replace("outcome", "values")
            fact = f"{int('_period' in name)} <= {name}" + f" <= {bound}" * (bound in lengths)
            facts.append((as_condition(tree_of(fact)), True))
        try:
            with bounded_work():
                parts = self.on(family, points)
                return union(
                    system.size, (possible(system, lengths, facts + tests, part) for part, tests in parts)
                )
        except (NotProved, InputError):
            return points

    def follows(self, cell: Cell) -> bool:
        return bool(self.doubt(cell.home.sets, cell.home.system, cell.points, cell.lengths).is_empty())

    def is_whole(self, cases: Cases, derived: Sequence[int]) -> bool:
        """Whether it holds for every member of the family, if it does on the cases at these places."""
        return (
            cases.complete
            and len(derived) == cases.count
            and self.follows(Cell(0, cases.outside(), {}, cases))
        )

    def sizes(self) -> list[int] | None:
        """The sizes that those parts of `given` allow which name nothing else. None if they are unbounded."""
        tests = joined_by("and", self.given.condition) if self.given else ()
        about = Junction("and", tuple(test for test in tests if test.variables == {"size"}))
        with bounded_work():
            sizes = Translator.over(["size"]).holds(about, polyhedron(1, [(-1, 1)]))
        listed = [size for size in range(1, len(MOVES) + 1) if single([size]) <= sizes]
        return listed if sizes <= polyhedron(1, [(len(MOVES), -1)]) else None

    def unsettled(self, family: Sets) -> isl.Set:
        """The values of the parameters at which it may fail, for all that is known without a theorem."""
        system = Coordinates(family.parameters)
        return self.doubt(family, system, system.points(family.domain, system.space), {})

    def left(self, size: int, families: Sequence[Sets]) -> isl.Set:
        """The sets of this size, as increasing moves, on which it may fail and that are in no family."""
        points = self.unsettled(Sets.of_size(size))
        for family in families:
            if [low == high for low, high in family.spans] == [True] * size:
                with bounded_work():
                    points -= image(family)
        return points

    def is_complete(self, whole: Sequence[Sets]) -> bool:
        """Whether it holds everywhere, if it does for every member of these families."""
        if self.sets.game:
            return self.sets in whole or bool(self.unsettled(self.sets).is_empty())
        return (sizes := self.sizes()) is not None and all(
            self.left(size, whole).is_empty() for size in sizes
        )


class Follower:
    """Whether a statement follows on a cell. What many cells share is decided once, on all the members.

    A cell that misses the points in doubt there needs no more, since it has the lengths that were assumed.
    """

    def __init__(self, statement: Statement, cases: Cases) -> None:
        self._statement, self._named = statement, statement.lengths(cases)
        self._counts = Counter(known for cell in cases.cells(*self._named) for known in self._assumed(cell))
        self._doubts, self._answers = dict[object, isl.Set](), dict[int, tuple[Cell, bool]]()

    def __call__(self, cell: Cell) -> bool:
        if id(cell) not in self._answers:
            self._answers[id(cell)] = cell, self._is_clear(cell) or self._statement.follows(cell)
        return self._answers[id(cell)][1]

    def _assumed(self, cell: Cell) -> set[tuple[tuple[str, Length], ...]]:
        return {(), tuple((name, cell.lengths[name]) for name in self._named if name in cell.lengths)}

    def _is_clear(self, cell: Cell) -> bool:
        cases = cell.home
        for known in sorted(self._assumed(cell), key=len, reverse=True):
            if cases.members and self._counts[known] >= _MANY:
                if (cases, known) not in self._doubts:
                    wide = cases.members.wide
                    self._doubts[cases, known] = self._statement.doubt(
                        cases.sets, cases.system, wide, dict(known)
                    )
                with suppress(NotProved), bounded_work():
                    if cell.points.is_disjoint(self._doubts[cases, known]):
                        return True
        return False


follower = lru_cache(maxsize=64)(Follower)
"""The search asks first, and then the checker."""


def image(family: Sets) -> isl.Set:
    """The moves as they are written, at any values of the parameters. Those that increase are members."""
    moves = affine_map(len(family.parameters), [low for low, _ in family.spans])
    return isl.Map.from_multi_aff(moves).range()


def game_of(certificate: Certificate) -> Sets:
    return Sets.read(certificate.game)


def check(
    sets: Sets,
    claim: LengthsCertificate,
    progress: Progress = silent,
    supports: Mapping[str | Certificate, Theorem[Any, Any]] = {},
) -> None:
    """Return if the statement follows as claimed from the accepted theorems."""
    statement = Statement.of(sets, claim)
    require(claim.convention == statement.convention, "its convention is not that of its lengths")
    require((claim.topic is None) == bool(sets.game), "just the statements about all sets have a topic")
    families = {(ground.game, ground.given) for ground in claim.rests_on}
    require(len(families) == len(claim.rests_on), "it counts one theorem twice")
    require(claim.rests_on or claim.complete, "the certificate proves nothing")
    whole = []
    for done, ground in enumerate(claim.rests_on):
        progress("derivations", done, len(families))
        cases = cases_of(*(supports[theorem] for theorem in ground.theorems))
        require(ground.derived, f"it proves no case of {{{cases.sets}}}")
        require(statement.sets in (Sets(None), cases.sets), "it rests on a theorem about another family")
        cases.require_derived(ground, statement.lengths(cases), follower(statement, cases))
        require(ground.whole or not claim.complete, f"a full proof lists only a part of {{{cases.sets}}}")
        if ground.whole:
            require(statement.is_whole(cases, ground.derived), f"its cases are not all of {{{cases.sets}}}")
            whole.append(cases.sets)
    require(not claim.complete or statement.is_complete(whole), "its families leave some sets out")
