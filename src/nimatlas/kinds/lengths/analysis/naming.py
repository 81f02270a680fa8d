"""The families that a hypothesis names. Its equations are solved for the later moves, and the rest narrows.

>>> given = Formula.parse("size == 3 and c == a + b and b % (2*a) == a", Sets(None).names)
>>> [(str(game), rest) for game, rest in named(Statement(Sets(None), given, given), 3)]
[('a,b,a+b', 'b % (2*a) == a')]
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import product
from math import lcm

import islpy as isl

from nimatlas.algebra.formulas.formula import Formula
from nimatlas.algebra.formulas.parser import tree_of
from nimatlas.algebra.formulas.printer import printed
from nimatlas.algebra.formulas.shapes import both, joined_by
from nimatlas.algebra.formulas.tree import Junction, as_number, substitute
from nimatlas.algebra.multivariate import RING, as_row, denominator, reduced, substitutions, variables_of
from nimatlas.algebra.polyhedra import affine_map, pieces_of, polyhedron
from nimatlas.algebra.printing.descriptions import spelled
from nimatlas.algebra.verdict import NotProved, bounded_work
from nimatlas.errors import InputError
from nimatlas.kinds.family.rules import Family
from nimatlas.kinds.lengths.analysis.members import least
from nimatlas.kinds.lengths.prove.checker import Statement
from nimatlas.kinds.lengths.rules import MEASURES, MOVES, Game, Sets
from nimatlas.kinds.multifamily.analysis.members import views_of
from nimatlas.kinds.multifamily.prove.checker import members_of
from nimatlas.kinds.multifamily.prove.coordinates import Coordinates
from nimatlas.kinds.multifamily.rules import MOST_PARAMETERS, MultiFamily
from nimatlas.kinds.subtraction.rules import Subtraction

Scope = tuple[Game, str | None]  # a family, and a condition on its parameters

_WIDE = 12  # undivided, three parameters are searched only if no move can be so many times the smallest
_MOST_NAMED = 4  # families, for each size
_MOST_RESIDUES = 100


def named(statement: Statement, size: int) -> list[Scope]:
    """For a statement about all sets, families that hold each set of this size which meets its hypothesis."""
    with suppress(NotProved, InputError):
        points = replace(statement, condition=Formula.parse("False", "")).left(size, [])
        with bounded_work():
            pieces = pieces_of(points.coalesce())
            if len(pieces) > _MOST_NAMED or not all(map(substitutions, pieces)):
                pieces = [points] if pieces else []
            hulls = [(game, piece) for piece in pieces for game in _families(piece, size)]
        scopes = dict.fromkeys(scope for hull in hulls for scope in _narrowed(statement, *hull))
        return list(scopes) if len(scopes) <= _MOST_NAMED else []
    return []


def narrowing(statement: Statement, family: Sets) -> str | None:
    """Those parts of the hypothesis, between its `and`s, that `solve` takes at no loss of a divisor."""
    if not statement.given or not family.parameters:
        return None
    kept, game, is_own = None, family.game, family == statement.sets
    division = views_of(game, None)[0].division if isinstance(game, MultiFamily) else None
    for test in joined_by("and", statement.given.condition):
        if test.variables <= set(family.parameters if is_own else MEASURES):
            with suppress(InputError, NotProved):
                if not is_own:
                    test = substitute(
                        test, {k: as_number(tree_of(family.measure(k))) for k in test.variables}
                    )
                text = printed(Junction("and", (test,)), "*")
                if is_own or not _always(family, text):
                    least(family, longer := both(kept, text), 1)
                    if division and isinstance(game, MultiFamily):
                        members_of(game, longer, division)
                    kept = longer
    return kept


def _always(family: Sets, test: str) -> bool:
    return bool(Statement(family, None, Formula.parse(test, family.parameters)).unsettled(family).is_empty())


def _families(points: isl.Set, size: int) -> Iterator[Game]:
    """Those that fill the points' affine hull. A move that is a fraction of others splits it by residues."""
    moves = [reduced(move, substitutions(points)) for move in RING.gens[:size]]
    free, over = variables_of(*moves), lcm(*map(denominator, moves))
    if len(free) > MOST_PARAMETERS or over ** len(free) > _MOST_RESIDUES:
        return
    for residues in product(range(over), repeat=len(free)):
        spread = [(RING.gens[place], over * RING.gens[k] + residues[k]) for k, place in enumerate(free)]
        whole = [move.compose(spread) if spread else move for move in moves]
        if any(denominator(move) > 1 for move in whole):
            continue
        rows = [as_row(move, len(free)) for move in whole]
        if not free:
            yield Subtraction(tuple(row[0] for row in rows))
        elif len(free) == 1:
            yield Family.of([(row, row) for row in rows], "n")
        else:
            yield MultiFamily.of(rows, "".join(MOVES[place] for place in free))


def _narrowed(statement: Statement, game: Game, points: isl.Set) -> Iterator[Scope]:
    """No search finishes a whole family in three parameters: it must be bounded, or its divisor named."""
    if not isinstance(game, MultiFamily):
        yield game, None
        return
    given, letters, size = narrowing(statement, Sets(game)), game.parameters, len(game.moves)
    if len(letters) < MOST_PARAMETERS:
        yield game, given
    elif (points & polyhedron(size, [(-_WIDE, -_WIDE, *[0] * (size - 2), 1)])).is_empty():
        with bounded_work():
            inside = points.preimage_multi_aff(affine_map(len(letters), game.moves))
            hull, system = inside.remove_divs().simple_hull().to_set(), Coordinates(letters)
            yield game, spelled(hull.gist(system.points(game.domain, system.space)), letters)
    elif all(view.division for view in views_of(game, given)):
        yield game, given
