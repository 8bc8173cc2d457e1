"""What a universe asks of whatever holds its cells."""

from typing import Protocol

from playlife.engine.canvas_kernels import Canvas
from playlife.quadtree import Quadtree


class Holder(Protocol):
    """Cells at a generation. An interrupt of any method leaves the two in agreement."""

    @property
    def generation(self) -> int: ...

    def population(self) -> int: ...

    def cells(self) -> Quadtree: ...

    def states(self, points: list[tuple[int, int]]) -> list[int]: ...

    def flip(self, cells: Quadtree) -> None:
        """Combine cells, all inside the grid, with those here by exclusive or."""

    def draw(self, canvas: Canvas, left: int, top: int) -> None:
        """Draw on a clear canvas, whose corner is the sample (left, top)."""


class Algorithm(Holder, Protocol):
    def advance(self, limit: int) -> int:
        """Do about a millisecond of work, and give the generations finished: `limit` at most, and perhaps none.

        It raises MemoryBudgetError with the cells intact.
        """
