"""The facts `z = f(x)` for the functions that are not linear: `^ & |`, a square root, and counts of digits.

For a root or a count, Python's own automaton is a hint. Lean has tables show that the hint obeys a
recurrence, and the library shows that the recurrence has one solution.

>>> surd(NUMERATIONS["fibonacci"].p, 5)
(2, 1, 1)
"""

from collections.abc import Callable
from math import gcd, isqrt, prod
from typing import cast

from nimatlas.algebra.automata import Digits
from nimatlas.algebra.formulas import tree
from nimatlas.algebra.formulas.operations import OPERATORS
from nimatlas.algebra.formulas.parser import tree_of
from nimatlas.algebra.formulas.printer import printed
from nimatlas.algebra.formulas.tree import Comparison, Constant, Number, Operation, Variable, walk
from nimatlas.algebra.numerations import NUMERATIONS, Numeration
from nimatlas.algebra.verdict import Undecided
from nimatlas.claims.automata import DigitAutomaton
from nimatlas.lean.automata.facts import Fact, definition, filled
from nimatlas.lean.automata.forms import ONE, compared, constant_of, form_of, is_count, is_opaque, replaced
from nimatlas.lean.automata.rewriting import Rewriter
from nimatlas.lean.files import NotExportable
from nimatlas.prove.automata.formulas import Compiler, factors_of

_BITWISE = {"^": ("^^^", "xor"), "&": ("&&&", "and"), "|": ("|||", "or")}
_MOST_COUNTED = 32  # of a modulus or a constant beside a count


def graph(formulas: Rewriter, node: Comparison) -> Fact | None:
    """If the comparison is `z == f(...)` for one of these functions."""
    match node:
        case Comparison(("==",), (Variable(z), Operation() as part)):
            pass
        case _:
            return None
    match part:
        case Operation("^" | "&" | "|" as sign, (Variable(x), Variable(y))):
            return formulas.once(sign, lambda: _bitwise(formulas, sign)).at({"z": z, "x": x, "y": y})
        case Operation("^" | "&" | "|", (first, _)):
            return named_argument(formulas, node, part, int(isinstance(first, Variable)))
        case Operation("isqrt", (square,)):
            radicand, side = _squared(square)
            found = formulas.once(("root", radicand), lambda: _multiple(formulas, radicand))
            return found.at({"z": z, "n": cast(Variable, side).name})
        case Operation("**", (Constant(2), Operation("v2") as count)) | Operation(
            "%" | "min", (Operation("v2" | "popcount") as count, Constant())
        ):
            if not isinstance(argument := count.parts[0], Variable):
                return named_argument(formulas, node, count, 0)
            of_x = replaced(part, argument, Variable("x"))
            return formulas.once(of_x, lambda: _halved(formulas, of_x)).at({"z": z, "x": argument.name})
    if is_opaque(part) and part.variables and not is_count(part):
        raise NotExportable(f"no automaton reads a part such as {printed(part)[:60]}")
    return None


def named_argument(formulas: Rewriter, node: Comparison, part: Number, place: int) -> Fact:
    """By way of a hidden track for that argument of the part."""
    assert isinstance(part, Operation)
    if formulas.terms.is_signed(argument := part.parts[place]) and part.operator == "v2":
        argument = Operation("abs", (argument,))

    def body(track: Variable) -> Comparison:
        return replaced(
            node, part, Operation(part.operator, (*part.parts[:place], track, *part.parts[place + 1 :]))
        )

    return formulas.hidden(node, argument, body)


def counted(formulas: Rewriter, node: Comparison) -> Fact:
    """A linear comparison of counts with a number, or of one `v2` with another."""
    form = {term: weight for term, weight in form_of(Operation("-", node.parts)).items() if weight}
    constant, weights = form.pop(ONE, 0), list(form.values())
    if not all(map(is_count, form)) or abs(constant) > _MOST_COUNTED:
        raise NotExportable("automata compare v2 and popcount only with a small number, or v2 with v2")
    if not form:
        sides = Constant(max(constant, 0)), Constant(max(-constant, 0))
        return formulas.through(node, Comparison(node.signs, sides))
    if min(weights) > 0 or max(weights) < 0:
        first, most = next(iter(form)), abs(constant) + 1  # from which on a count settles the comparison
        if len(form) == 1:
            cut = Operation("min", (first, Constant(most)))
            return formulas.hidden(node, cut, lambda track: replaced(node, first, track))
        cases = (
            tree.Junction(
                "and", (compared(first, "==" if k < most else ">=", size), replaced(node, first, size))
            )
            for k, size in enumerate(map(Constant, range(most + 1)))
        )
        return formulas.through(node, tree.Junction("or", tuple(cases)))
    if len(form) != 2 or sum(weights) != 0 or any(cast(Operation, term).operator != "v2" for term in form):
        raise NotExportable("automata compare v2 and popcount only with a small number, or v2 with v2")
    high, low = sorted(form, key=form.__getitem__, reverse=True)
    least, most = -(constant // form[high]), -constant // form[high]  # of the difference, for >= and for <=
    above, below = _apart(formulas, high, low, least), _apart(formulas, low, high, -most)
    facts = formulas.facts
    found: dict[str, Callable[[], Fact]] = {
        ">=": above,
        "<=": below,
        "<": lambda: facts.denied(above()),
        ">": lambda: facts.denied(below()),
        "==": lambda: facts.joined("∧", above(), below()),
    }
    return facts.restated(found[node.signs[0]](), formulas.text(node))


def suited(node: tree.Node) -> Numeration | None:
    """The numeration in which automata read the formula's first square root."""
    roots = (part for part in walk(node) if isinstance(part, Operation) and part.operator == "isqrt")
    if not (root := next(roots, None)):
        return None
    radicand = _squared(root.parts[0])[0]
    return next((n for n in NUMERATIONS.values() if n.q and _is_square(radicand * (n.p**2 + 4))), None)


def _is_square(number: int) -> bool:
    return isqrt(number) ** 2 == number


def surd(p: int, radicand: int) -> tuple[int, int, int]:
    """The least a, b and c with which `below_root` turns y ≤ n·√radicand into b·y + c·n ≤ a·n·θ."""
    delta = p * p + 4
    if not _is_square(radicand * delta):
        raise NotExportable(f"the square root of {radicand} does not go with the numeration")
    root = isqrt(radicand * delta)
    common = gcd(2 * root, delta, p * root)
    return 2 * root // common, delta // common, p * root // common


def _apart(formulas: Rewriter, high: Number, low: Number, gap: int) -> Callable[[], Fact]:
    """That one `v2` exceeds the other by at least the gap."""
    sides = [(max(gap, 0), low), (max(-gap, 0), high)]
    powers = [Operation("*", (Constant(2**k), Operation("**", (Constant(2), count)))) for k, count in sides]
    text = " ≤ ".join(f"{k} + {formulas.text(count)}" for k, count in sides)
    proof = f"power_le {sides[0][0]} {sides[1][0]} _ _"
    return lambda: formulas.facts.restated(formulas.holds(compared(powers[0], "<=", powers[1])), text, proof)


def _require_binary(formulas: Rewriter) -> None:
    if formulas.facts.numeration.name != "base-2":
        raise NotExportable("automata read ^, &, |, v2 and popcount only in base 2")


def _bitwise(formulas: Rewriter, sign: str) -> Fact:
    _require_binary(formulas)
    facts, (symbol, name) = formulas.facts, _BITWISE[sign]
    facts.modules["BitTables"] = None
    test = f"⟪z⟫ = (Bool.{name} (⟪x⟫ == 1) (⟪y⟫ == 1)).toNat"
    columns = facts.columnwise(test, "zxy", lambda z, x, y: z == OPERATORS[sign](x, y))
    return facts.restated(columns, f"⟪z⟫ = ⟪x⟫ {symbol} ⟪y⟫", f"bitwise_iff Nat.testBit_{name} ..")


def _hint(formulas: Rewriter, formula: str, variables: str) -> tuple[Fact, str]:
    """The fact that an automaton for the formula accepts, and a name that no other hint has."""
    facts = formulas.facts
    try:
        found = Compiler(Digits(facts.numeration)).holds(tree.as_condition(tree_of(formula)))
    except Undecided as reason:
        raise NotExportable(str(reason)) from None
    accepting = tuple(found.accepting.nonzero()[0].tolist())
    moves = tuple(map(tuple, found.moves_over(tuple(variables)).tolist()))
    record, name = (
        DigitAutomaton(numeration=facts.numeration.name, moves=moves, accepting=accepting),
        f"hint{len(facts.steps)}",
    )
    facts.steps.append("noncomputable " + definition(name, record))
    return facts.read(name, record, variables), name


def _halved(formulas: Rewriter, part: Operation) -> Fact:
    """That z is the part, which is a count of x modulo a number or cut off at one, or is 2**v2(x)."""
    _require_binary(formulas)
    facts, holds = formulas.facts, formulas.parsed
    facts.modules["Halving"] = None
    if part.operator == "**":
        count, start, step, lemma = "v2", 1, "2*y if x % 2 == 0 else 1", "fun _ => power_half"
        said = f"z == {printed(part)}"
    else:
        count, size = cast(Operation, part.parts[0]).operator, cast(Constant, part.parts[1]).value
        if not 0 < size <= _MOST_COUNTED + 1:
            raise NotExportable("automata count digits only up to a small number, or modulo one")
        start, step = 0, "y + 1" if count == "v2" else "y + x % 2"
        step = f"({step}) % {size}" if part.operator == "%" else f"min({step}, {size})"
        step += " if x % 2 == 0 else 0" * (count == "v2")
        lemma = f"fun x pos => by rw [{count}_half pos]; {'split <;> ' * (count == 'v2')}omega"
        said = " or ".join(f"z == {value} == {printed(part)}" for value in range(size + 1))
    hint, name = _hint(formulas, f"({said}) if x > 0 else z == {start}", "xz")
    half = formulas.put(hint.at({"x": "h", "z": "y"}), "h", tree.as_number(tree_of("x // 2")))
    later = facts.joined("∧", holds("0 < x"), facts.exists("y", half, holds(f"z == ({step})")))
    law = facts.joined("↔", hint, facts.joined("∨", holds(f"x == 0 and z == {start}"), later))
    facts.prove(f"{name}_law", "xz", law)
    plain = {letter: letter for letter in "xy"}
    value, step = (filled(formulas.text(node), plain) for node in (part, tree.as_number(tree_of(step))))
    proof = f"graph_of_halving (f := fun x => {value}) (step := fun x y => {step})\n    {name}_law"
    proof += f" (by simp [{count}_zero]) ({lemma}) _ _"
    return facts.restated(hint, f"⟪z⟫ = {formulas.text(part)}", proof)


def _squared(square: Number) -> tuple[int, Number]:
    """D and e, for D·e²."""
    factors = list(factors_of(square))
    varying = [factor for factor in factors if factor.variables]
    radicand = prod(constant_of(factor) or 0 for factor in factors if not factor.variables)
    if len(varying) != 2 or varying[0] != varying[1] or radicand <= 0:
        raise NotExportable("automata read a square root only of a positive number times a square")
    return radicand, varying[0]


def named_side(formulas: Rewriter, node: Comparison, root: Operation) -> Fact | None:
    """With a hidden track n for |e| in isqrt(D·e²), unless that is already isqrt(D·(n·n))."""
    radicand, side = _squared(root.parts[0])

    def plain(n: Number) -> Number:
        return Operation("isqrt", (Operation("*", (Constant(radicand), Operation("*", (n, n)))),))

    if isinstance(side, Variable) and root == plain(side):
        return None
    size, said, square = Operation("abs", (side,)), formulas.text(side), formulas.text(root.parts[0])
    if formulas.terms.is_signed(side):
        same = f"toNat_square (D := {radicand}) (e := {said}) (square := {square}) (by grind)"
    else:
        same = f"show {square} = {radicand} * (({said}) * ({said})) by grind"
    proof = f"by rw [{same}] <;> first | omega | grind"
    if isinstance(side, Variable):
        return formulas.through(node, replaced(node, root, plain(side)), proof)
    return formulas.hidden(node, size, lambda n: replaced(replaced(node, root, plain(n)), size, n), proof)


def _multiple(formulas: Rewriter, radicand: int) -> Fact:
    """That z is the whole part of n·√radicand."""
    facts, holds = formulas.facts, formulas.parsed
    p = facts.numeration.p
    if not facts.numeration.q:
        raise NotExportable(f"automata read no square root in {facts.numeration.title}")
    a, b, c = surd(p, radicand)
    facts.modules["Surds"] = None
    hint, name = _hint(formulas, f"2*y <= {p}*m + isqrt({p * p + 4} * m**2)", "my")
    inner = facts.exists("u", holds(f"u + {p}*m == y"), facts.denied(hint.at({"m": "u", "y": "m"})))
    law = facts.joined("∨", holds(f"y <= {p}*m"), facts.joined("∧", holds("0 < m"), inner))
    facts.prove(f"{name}_law", "my", facts.joined("↔", hint, law))
    for variable, number in (("m", f"{a}*n"), ("y", f"{b}*z + {c}*n")):
        hint = formulas.put(hint, variable, tree.as_number(tree_of(number)))
    root = f"Nat.sqrt ({radicand} * (⟪n⟫ * ⟪n⟫))"
    below = facts.restated(
        hint, f"⟪z⟫ ≤ {root}", f"below_root {radicand} {a} {b} {c} {name}_law (by decide) _ _"
    )
    beyond = formulas.put(below.at({"z": "w"}), "w", Operation("+", (Variable("z"), ONE)))
    return facts.restated(facts.joined("∧ ¬", below, beyond), f"⟪z⟫ = {root}")
