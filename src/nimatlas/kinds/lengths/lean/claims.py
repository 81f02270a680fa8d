"""A statement about lengths as the Lean definition `Holds`, and what it unfolds to on a list of moves."""

from collections.abc import Mapping, Sequence
from functools import reduce
from itertools import pairwise

from nimatlas.algebra.formulas import tree
from nimatlas.algebra.formulas.tree import Condition, Constant, Number, Operation, as_condition, substitute
from nimatlas.kinds.lengths.claims import LengthsCertificate
from nimatlas.kinds.lengths.prove.checker import Statement
from nimatlas.kinds.lengths.rules import LENGTHS, MEASURES, MOVES, Sets
from nimatlas.kinds.multifamily.lean.background import plain
from nimatlas.lean.files import NotExportable
from nimatlas.lean.formulas import Terms

GAME = "def game (moves : List Int) := subtraction (moves.map Int.toNat)"
SEQUENCES = {"outcome": "Losing .normal", "values": "NimValue", "misere": "Losing .misere"}


def lengths_of(sequence: str) -> tuple[str, str]:
    return f"{sequence}_preperiod", f"{sequence}_period"


class Claim:
    def __init__(self, sets: Sets, certificate: LengthsCertificate) -> None:
        self.statement = Statement.of(sets, certificate)
        sets, given = self.statement.sets, self.statement.given
        self.parameters, written = sets.parameters, self.statement.written
        self.sequences = [name for name in SEQUENCES if not set(lengths_of(name)).isdisjoint(written)]
        self._measures = [name for name in written if name in MEASURES and name not in set(sets.parameters)]
        if "divisor" in self._measures:
            raise NotExportable("the library has no lemma for the moves' greatest common divisor")
        self.given, self.condition = (
            as_condition(plain(formula.condition, lambda _: True)) if formula else tree.Truth(True)
            for formula in (given, self.statement.condition)
        )

    @property
    def needs_order(self) -> bool:
        """Whether it names something that `library/Measures.lean` reads from increasing moves."""
        return bool({*self._measures} - {"smallest", "largest"})

    @property
    def definition(self) -> str:
        names = {
            name: f"(moves.getD {MOVES.index(name)} 0)" if len(name) == 1 else f"({name} moves)"
            for name in self._measures
        }
        terms, letters = Terms(names, is_natural=lambda _: True), " ".join(self.parameters)
        lengths = " ".join(name for sequence in self.sequences for name in lengths_of(sequence))
        lines = [f"def Holds {f'({letters} : Int) ' * bool(letters)}(moves : List Int) : Prop :="]
        lines += [f"∀ {lengths} : Int,"] * bool(lengths)
        lines += [
            f"HasLengths ({SEQUENCES[s]} (game moves)) {' '.join(lengths_of(s))} →" for s in self.sequences
        ]
        return "\n  ".join([*lines, f"{terms.condition(self.given)} →", terms.condition(self.condition)])

    def on(self, test: Condition, moves: Sequence[Number], values: Mapping[str, int] = {}) -> Condition:
        """With each measure as Lean unfolds it, and perhaps with values for the parameters."""
        return substitute(test, {name: measure(name, moves) for name in self._measures} | dict(values))

    def is_about_moves(self, test: Condition) -> bool:
        return test.variables.isdisjoint(LENGTHS)


def measure(name: str, moves: Sequence[Number]) -> Number:
    def folded(operator: str, parts: Sequence[Number]) -> Number:
        return reduce(lambda rest, part: Operation(operator, (part, rest)), reversed(parts[:-1]), parts[-1])

    def mirrors(one: Number, other: Number) -> Number:
        sums = Operation("+", (one, other)), Operation("+", (moves[0], moves[-1]))
        return tree.Choice((tree.Comparison(("==",), sums), Constant(1), zero))

    zero = Constant(0)
    match name:
        case "smallest" | "largest":
            return folded("min" if name == "smallest" else "max", moves)
        case "size":
            return Constant(len(moves))
        case "gap":
            return folded("max", [*(Operation("-", (high, low)) for low, high in pairwise(moves)), zero])
        case "odd":
            return folded("+", [*(Operation("%", (move, Constant(2))) for move in moves), zero])
        case "mirrored":
            return folded("+", [*(folded("+", [*(mirrors(m, n) for n in moves), zero]) for m in moves), zero])
    return moves[place] if (place := MOVES.index(name)) < len(moves) else zero
