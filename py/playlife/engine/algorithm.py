"""The interface of every algorithm. Other code asks an algorithm what it can do, not what type it is."""

from abc import ABC, abstractmethod

from playlife.engine.canvas_kernels import Canvas
from playlife.engine.leaf_list import LeafList
from playlife.quadtree import Quadtree
from playlife.quadtree.slices import Work


class Algorithm(ABC):
    """Holds a pattern's cells and its generation, and advances them.

    The cells and the generation must still agree if Ctrl-C interrupts any method.
    """

    can_advance = True
    """False if it only stores cells."""
    leaps = False
    """Whether it can skip generations. If not, its time is proportional to the generations run."""
    takes_edits = True
    """False if another algorithm must take over before `flip`."""
    outgrown = False
    """True once the pattern no longer suits it, so that another algorithm must take over before the next advance."""

    @property
    @abstractmethod
    def generation(self) -> int: ...

    @abstractmethod
    def population(self) -> int: ...

    @abstractmethod
    def cells(self) -> Quadtree: ...

    @abstractmethod
    def states(self, points: list[tuple[int, int]]) -> list[int]: ...

    def flip(self, cells: Quadtree) -> None:
        """Combine cells, all inside the grid, with those here by exclusive or. Needs `takes_edits` and `reaches`."""
        raise NotImplementedError

    @abstractmethod
    def draw(self, canvas: Canvas, left: int, top: int) -> None:
        """Draw on a clear canvas, whose corner is the sample (left, top)."""

    def advance(self, limit: int, share: float = 1) -> int:
        """Do about a millisecond of work, or that share of it, and return the generations finished, from 0 to `limit`.

        Needs `can_advance`. If it raises MemoryBudgetError, the cells are intact.
        """
        raise NotImplementedError

    @property
    def can_trace(self) -> bool:
        """Whether `trace` can be called now."""
        return False

    def trace(self, limit: int) -> list[int]:
        """Like `advance`, but return the population after each generation."""
        raise NotImplementedError

    def reaches(self, cells: Quadtree) -> bool:
        """False if only another algorithm could add these cells, as when they are very far away."""
        return True

    def leaf_list(self) -> LeafList:
        """The cells, for another algorithm to take over. One that `leaps` may hold too many to list."""
        raise NotImplementedError

    def copying_cells(self) -> Work[Quadtree]:
        """Like `cells`, in slices if the algorithm can. The result is the cells as they were at the first slice."""
        yield from ()
        return self.cells()
