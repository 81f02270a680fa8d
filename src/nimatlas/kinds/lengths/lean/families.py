"""What a statement must be shown for: the members of a family, or all the sets of one size."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise

from sympy import Matrix

from nimatlas.algebra.formulas import tree
from nimatlas.algebra.formulas.evaluation import value_of
from nimatlas.algebra.formulas.parser import tree_of
from nimatlas.algebra.formulas.tree import Condition, Constant, Number, Variable, as_number, substitute
from nimatlas.algebra.polynomial import row_formula, sum_formula
from nimatlas.algebra.verdict import require
from nimatlas.claims.record import Certificate
from nimatlas.kinds.family.claims.certificate import FamilyCertificate
from nimatlas.kinds.family.rules import Family
from nimatlas.kinds.lengths.claims import Ground
from nimatlas.kinds.lengths.lean.claims import Claim
from nimatlas.kinds.lengths.lean.derivations import Derivation
from nimatlas.kinds.lengths.lean.sources import InOneLetter, InSeveralLetters
from nimatlas.kinds.lengths.rules import Sets
from nimatlas.kinds.multifamily.claims.certificate import RegionCertificate
from nimatlas.kinds.multifamily.lean.background import Background
from nimatlas.kinds.multifamily.lean.variables import TERMS, every, some, term
from nimatlas.kinds.multifamily.prove.checker import members_of
from nimatlas.kinds.multifamily.prove.coordinates import Coordinates
from nimatlas.kinds.multifamily.rules import MultiFamily
from nimatlas.lean.files import NotExportable

_MOST_CASES = 300


def on_family(
    claim: Claim, family: Sets, ground: Ground | None, theorems: Sequence[Certificate], number: int
) -> Derivation:
    """Where the order of the moves matters, on the members whose moves increase."""
    game = family.game
    require(game and claim.statement.sets.game in (None, game), "it rests on another family")
    require(
        all((t.game, t.convention) == (str(family), "normal") for t in theorems),
        "a theorem is about another game",
    )
    if theorems and not family.parameters:
        raise NotExportable("the library has no lemma for a statement about one set")
    if any(low != high for low, high in family.spans):
        raise NotExportable("the library has no lemma for a statement about a range of moves")
    regions = [theorem for theorem in theorems if isinstance(theorem, RegionCertificate)]
    if any(len(theorem.cases) > _MOST_CASES or theorem.parts for theorem in regions):
        raise NotExportable(f"it rests on a theorem in parts, or with more than {_MOST_CASES} cases")
    members = (
        members_of(game, regions[0].given, regions[0].division)
        if regions and isinstance(game, MultiFamily)
        else None
    )
    system = members.system if members else Coordinates(family.parameters)
    reading = Background(system, system.points(family.domain, system.space))
    moves = [reading.number(row_formula(low, family.parameters)) for low, _ in family.spans]
    found = Derivation(claim, system, moves, {"domain": reading.condition(family.domain)})
    if isinstance(game, Family) and claim.needs_order and moves[1:]:
        found.hypotheses["increasing"] = _increasing(moves)
    if ground and not ground.whole:
        cases = getattr(theorems[0], "cases", ())
        require(all(0 <= place < len(cases) for place in ground.derived), "it names a case that is not there")
        found.hypotheses |= {"given": reading.condition(ground.given)} if ground.given else {}
        found.hypotheses["derived"] = some(reading.condition(cases[place].when) for place in ground.derived)
    if members and isinstance(game, MultiFamily):
        found.parts += [members.points, needed := found.needed(members.points)]
        found.offered += (InSeveralLetters(number, game, theorem, system, needed) for theorem in regions)
    elif isinstance(game, Family):
        found.offered += (InOneLetter(number, game, t) for t in theorems if isinstance(t, FamilyCertificate))
    return found


def out_of_order(claim: Claim, family: Sets, others: Derivation) -> Iterator[Derivation]:
    """Each member that `on_family` leaves out."""
    if isinstance(game := family.game, Family) and claim.needs_order and family.in_order_from is not None:
        for n in range(game.least, family.in_order_from):
            at = {game.parameter: n}
            if all(value_of(test, at) == (name != "increasing") for name, test in others.hypotheses.items()):
                moves = list(map(Constant, family.member([n])))
                yield Derivation(claim, Coordinates(""), moves, {}, at if claim.parameters else {})


def of_size(claim: Claim, size: int, whole: Sequence[tuple[Sets, Derivation, str]]) -> Derivation:
    """A set is a member of one of these families, each with its theorem's name, or else needs no theorem."""
    letters = Sets.of_size(size).parameters
    moves: list[Number] = list(map(Variable, letters))
    found = Derivation(claim, Coordinates(letters), moves, {"domain": _increasing([Constant(0), *moves])})
    for k, (family, own, name) in enumerate(one for one in whole if len(one[1].moves) == size):
        values = _parameters(family, letters)
        tests: list[Condition] = [
            tree.Comparison(("==",), (substitute(m, values), n))
            for m, n in zip(own.moves, moves, strict=True)
        ]
        tests += [substitute(test, values) for test in own.hypotheses.values()]
        inside, held = (
            every([*tests, tree.Truth(True)]),
            [f"member{k}{'.2' * j}.1" for j in range(len(tests))],
        )
        arguments = " ".join([*(f"({term(value)})" for value in values.values()), *held[size:]])
        same = "".join(f"cons_eq {proof} <| " for proof in held[:size]) + "rfl"
        found.opening += [
            f"by_cases member{k} : {TERMS.condition(inside)}",
            f"· exact Eq.subst (motive := Holds) ({same}) ({name} {arguments})",
        ]
        found.known.append((tree.Not((inside,)), f"member{k}"))
    return found


def _increasing(moves: Sequence[Number]) -> Condition:
    return every(tree.Comparison(("<",), (m, n)) for m, n in pairwise(moves) if m.variables or n.variables)


def _parameters(family: Sets, letters: str) -> dict[str, Number]:
    """From a member's moves, which have these letters."""
    rows = Matrix([low for low, _ in family.spans])
    places = list(rows[:, 1:].T.rref()[1])
    inverse, found = rows[places, 1:].inv(), {}
    for k, name in enumerate(family.parameters):
        terms = [
            (Fraction(int(w.p), int(w.q)), place) for w, place in zip(inverse.row(k), places, strict=True)
        ]
        start = -sum(weight * int(rows[place, 0]) for weight, place in terms)
        found[name] = as_number(
            tree_of(sum_formula([*((w, letters[place]) for w, place in terms), (start, "")]))
        )
    return found
