"""An object on the board, or a fragment of something that is still changing."""

from typing import NamedTuple

from playlife.analysis.cycles import Cycle
from playlife.analysis.names import name_of_code
from playlife.analysis.shapes import Cell
from playlife.rules import ParsedRule

UNSETTLED = "unsettled"


class Piece(NamedTuple):
    """`cells` count from (x, y). A piece with no cycle is a fragment of something that is still changing."""

    x: int
    y: int
    cells: frozenset[Cell]
    cycle: Cycle | None

    def at(self, generation: int = 0) -> list[Cell]:
        """Its cells on the board, now or, if it has a cycle, that many generations later."""
        cells = self.cycle.at(generation) if self.cycle else self.cells
        return [(self.x + x, self.y + y) for x, y in cells]

    def label(self, rule: ParsedRule) -> str:
        """Its name in the Lexicon, or its apgcode."""
        if not self.cycle:
            return UNSETTLED
        return name_of_code(self.cycle.apgcode, rule) or self.cycle.apgcode
