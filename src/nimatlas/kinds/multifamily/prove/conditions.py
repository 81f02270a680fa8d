"""Conditions as cells. A theorem's cases share most of their comparisons, so each is translated once.

>>> system = Coordinates("ab")
>>> [cell.tests for cell in Conditions(system, system.space).cells("a % 2 == 1 and (b > a or b < 0)")]
[[(-1, -1, 1), Residue(place=0, modulus=2, residue=1)], [(-1, 0, -1), Residue(place=0, modulus=2, residue=1)]]
"""

import islpy as isl

from nimatlas.algebra.cells import Cell, Test
from nimatlas.algebra.formulas.formula import Formula
from nimatlas.algebra.formulas.tree import Condition, Junction
from nimatlas.algebra.printing.descriptions import cells_of
from nimatlas.algebra.verdict import Undecided
from nimatlas.kinds.multifamily.prove.coordinates import Coordinates

_MOST_CELLS = 5000  # of one condition


class Conditions:
    def __init__(self, system: Coordinates, wide: isl.Set) -> None:
        """Each condition is taken within `wide`, a part of the system's space."""
        self._system, self._wide, self.wide = system, wide, cells_of(wide)
        shared = (t for one in self.wide[:1] for t in one.tests if all(cell.implies(t) for cell in self.wide))
        everything = Cell.everything(system.size)
        self.context = everything.meeting(shared) or everything  # its tests go without saying
        self._options: dict[str, list[list[Test]]] = {}

    def cells(self, text: str) -> list[Cell]:
        """They make up exactly the points that meet the condition. They may overlap, or be empty."""
        condition = Formula.parse(text, self._system.parameters).condition
        try:
            return self._meeting(condition, text, self.wide)
        except Undecided:  # a comparison may be linear only where those before it hold
            return cells_of(self._system.holds(condition, self._system.space) & self._wide)

    def _meeting(self, node: Condition, text: str, cells: list[Cell]) -> list[Cell]:
        match node:
            case Junction("and", tests):
                for test in tests:
                    cells = self._meeting(test, text, cells)
            case Junction("or", tests):
                cells = [cell for test in tests for cell in self._meeting(test, text, cells)]
            case _:
                options = self._translated(node, text[slice(*node.span)])
                cells = [part for cell in cells for tests in options if (part := cell.meeting(tests))]
        if len(cells) > _MOST_CELLS:
            raise Undecided("a condition has too many alternatives")
        return cells

    def _translated(self, node: Condition, text: str) -> list[list[Test]]:
        """`text` is the node's own, or nothing if the parser made the node up."""
        if not text or text not in self._options:
            points = self._system.holds(node, self._system.space)
            self._options[text] = [
                [test for test in cell.tests if not self.context.implies(test)] for cell in cells_of(points)
            ]
        return self._options[text]
