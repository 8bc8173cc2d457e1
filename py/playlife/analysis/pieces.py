"""An object on the board, or a fragment of something that is still changing."""

from typing import NamedTuple

from playlife.analysis.cycles import Cycle
from playlife.analysis.names import name_of_code
from playlife.analysis.shapes import Cell
from playlife.rules import ParsedRule

UNSETTLED = "unsettled"


class Piece(NamedTuple):
    """One part of a split board: an object if it has a `cycle`, else a fragment. `cells` count from (x, y)."""

    x: int
    y: int
    cells: frozenset[Cell]
    cycle: Cycle | None

    def at(self, generation: int = 0) -> list[Cell]:
        """Its cells on the board, now or, if it has a cycle, that many generations later."""
        cells = self.cycle.at(generation) if self.cycle else self.cells
        return [(self.x + x, self.y + y) for x, y in cells]

    def label(self, rule: ParsedRule) -> str:
        """Return its Lexicon name, or else its apgcode, or "unsettled" for a fragment."""
        if not self.cycle:
            return UNSETTLED
        return name_of_code(self.cycle.apgcode, rule) or self.cycle.apgcode
