"""A rule in words about the piles' digits, as a fact whose text `main` can state."""

from nimatlas.algebra.formulas.parser import tree_of
from nimatlas.algebra.formulas.tree import as_number
from nimatlas.kinds.piles.claims.certificate import ColumnSums, LastPlace, Template
from nimatlas.lean.automata.facts import Fact, marked
from nimatlas.lean.automata.formulas import Formulas
from nimatlas.lean.automata.machines import columns, reader
from nimatlas.lean.files import NotExportable


def worded(formulas: Formulas, template: Template, piles: str) -> Fact:
    facts = formulas.facts
    if isinstance(template, ColumnSums):
        test = f"({' + '.join(map(marked, piles))}) % {template.modulus} = 0"
        return facts.columnwise(test, piles, lambda *column: sum(column) % template.modulus == 0)
    if len(piles) != 2:
        raise NotExportable("the rule in words is about two piles")
    facts.modules["WordedTables"], pairs, radix = None, columns(facts.numeration, 2), facts.numeration.radix
    if isinstance(template, LastPlace):
        text = "∀ place, numeration.digit ⟪x⟫ place ≠ 0 → ⟪y⟫ < numeration.place place"
        moves = [[0 if s == y == 0 else 1 if s < 2 and x == 0 else 2 for y, x in pairs] for s in range(3)]
        found = facts.checked(text, "yx", reader(moves, [0, 1]), "reads_lastPlace")
        return found.at({"x": piles[template.spelled], "y": piles[1 - template.spelled]})
    text = (
        "∀ place, numeration.digit ⟪low⟫ place ≠ 0 → (∀ lower < place, numeration.digit ⟪low⟫ lower = 0) → "
    )
    moves = [[after, *[1] * (radix - 1)] for after in (0, 2, 1)]
    even = facts.checked(text + "place % 2 = 0", ["low"], reader(moves, [0, 1]), "reads_zeros")
    text = "numeration.digit ⟪high⟫ 0 = 0 ∧\n      "
    text += "∀ place, numeration.digit ⟪high⟫ (place + 1) = numeration.digit ⟪low⟫ place"
    moves = [[(high + 1) * (state == low + 1) for high, low in pairs] for state in range(radix + 1)]
    shifted = facts.checked(text, ["high", "low"], reader(moves, [1], 1), "reads_shift")
    found = facts.cleaned(facts.joined("∧", even, shifted))
    for variable, name in (("low", "min"), ("high", "max")):
        found = formulas.put(found, variable, as_number(tree_of(f"{name}({', '.join(piles)})")))
    return found


def column_sums(piles: str, modulus: str) -> str:
    """The text of that rule, for a modulus that may hold a parameter."""
    return f"∀ place, ({' + '.join(f'numeration.digit {x} place' for x in piles)}) % ({modulus}) = 0"
