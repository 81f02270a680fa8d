"""Terms to try for the numbers that an ∃ asks for: the position that a move leaves, and its picks.

>>> from nimatlas.algebra.formulas.printer import printed
>>> from nimatlas.kinds.piles.rules.text import read_rules
>>> clause = Rules(read_rules("a -> a-k-1")).clauses[0]
>>> [printed(k) for (k,) in least([clause.holds], ["a", "a'"], ["k"])]
["-1 + a - a'"]
"""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress

import islpy as isl

from nimatlas.algebra.formulas.tree import Condition, Number, Operation, Variable, substitute
from nimatlas.algebra.presburger import Translator, naturals, point_of
from nimatlas.algebra.verdict import Undecided, bounded_work
from nimatlas.kinds.piles.lean.rules import Clause, Rules
from nimatlas.kinds.piles.lean.terms import conjuncts
from nimatlas.kinds.piles.prove.division.coordinates import Coordinates
from nimatlas.kinds.piles.prove.strategy.conditions import number_of
from nimatlas.lean.files import NotExportable

Terms = tuple[Number, ...]

_MOST_PICKED = 12  # ways to pick, that are tried one by one
_MOST_OPERATIONS = 3_000_000  # of isl


def least(
    conditions: Iterable[Condition],
    known: Sequence[str],
    wanted: Sequence[str],
    hidden: Sequence[str] = (),
    coordinates: Coordinates | None = None,
) -> list[Terms]:
    """The pieces of the first solution for the `wanted` numbers. A part that is not linear is left out."""
    units = coordinates.units if coordinates else {}
    ins, outs, rest = (coordinates.names(x) if coordinates else list(x) for x in (known, wanted, hidden))
    names = [*ins, *outs, *rest]
    terms = [_coordinate(name, units) for name in ins]
    found: list[isl.MultiAff] = []
    try:
        with bounded_work(_MOST_OPERATIONS):
            translator, points = Translator.over(names), naturals(names)
            points = translator.holds(coordinates.ranges(names), points) if coordinates else points
            for test in (test for condition in conditions for test in conjuncts(condition)):
                with suppress(Undecided):
                    points = translator.holds(
                        coordinates.condition(test) if coordinates else test, points
                    ).coalesce()
            points = points.project_out(isl.dim_type.set, len(ins) + len(outs), len(rest)).coalesce()
            relation = isl.Map.from_range(points).move_dims(
                isl.dim_type.in_, 0, isl.dim_type.out, 0, len(ins)
            )
            for piece in relation.get_basic_maps():
                isl.Map.from_basic_map(piece).lexmin_pw_multi_aff().foreach_piece(
                    lambda _, f: found.append(f)
                )
    except Undecided:
        raise NotExportable("no short list of winning moves was found") from None
    solutions = ({name: number_of(forms.get_at(k), terms) for k, name in enumerate(outs)} for forms in found)
    return list(dict.fromkeys(tuple(_whole(x, at, units) for x in wanted) for at in solutions))


def _coordinate(name: str, units: Mapping[str, Number]) -> Number:
    whole = Variable(name.lower())
    unit = units.get(whole.name[0])
    return Operation("%" if name == whole.name else "//", (whole, unit)) if unit else whole


def _whole(name: str, at: Mapping[str, Number], units: Mapping[str, Number]) -> Number:
    if name[0] not in units:
        return at[name]
    return Operation("+", (Operation("*", (units[name[0]], at[name.upper()])), at[name]))


def few_moves(rules: Rules, clause: Clause) -> list[Terms] | None:
    """All that the clause leaves, if there are only a few ways to pick."""
    picks = clause.rule.picks
    names, points = [*picks, *rules.game.parameters, *rules.before, *rules.after], list[isl.Point]()
    if picks:
        try:
            with bounded_work(_MOST_OPERATIONS):
                ways = Translator.over(names).holds(clause.holds, naturals(names))
                ways = ways.project_out(isl.dim_type.set, len(picks), len(names) - len(picks))
                if not ways.is_bounded() or ways.count_val().to_python() > _MOST_PICKED:
                    return None
                ways.foreach_point(points.append)
        except Undecided:
            return None
    values = sorted(point_of(isl.Set.from_point(point)) for point in points) if picks else [()]
    chosen = (dict(zip(picks, numbers, strict=True)) for numbers in values)
    return [tuple(substitute(result.number, at) for result in clause.rule.results) for at in chosen]
