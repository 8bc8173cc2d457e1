"""A limit on where, and how much, the user may edit."""

from dataclasses import dataclass

from playlife.app.board.document.timeline import Timeline
from playlife.errors import PatternError
from playlife.quadtree import Quadtree, Rect
from playlife.snapshot import Snapshot


@dataclass(frozen=True)
class EditLimit:
    """Allows only patterns that differ from `start` inside a region, and in at most so many cells.

    The rule is fixed, and so is the generation at which edits are made. Running the board is not an edit.
    """

    start: Snapshot
    region: Rect
    most_cells: int | None = None

    def check(self, pattern: Snapshot) -> None:
        """Raise PatternError unless an edit may leave the board as this pattern."""
        start, region = self.start, self.region
        if pattern.rule != start.rule:
            raise PatternError("The rule cannot be changed here.")
        if pattern.generation != start.generation:
            raise PatternError("Only the start can be edited here. Press Reset first.")
        if pattern.cells.without(region) != start.cells.without(region):
            raise PatternError("Only the cells in the marked area can be changed.")
        if self.most_cells is not None and self.changed_cells(pattern.cells) > self.most_cells:
            raise PatternError("That changes too many cells. The limit is {limit}.", limit=self.most_cells)

    def allows(self, timeline: Timeline) -> bool:
        """Whether the timeline's start and all its edits are within the limit."""
        try:
            for pattern in (timeline.start, *timeline.edits):
                self.check(pattern)
        except PatternError:
            return False
        return True

    def changed_cells(self, cells: Quadtree) -> int:
        """How many cells of the region have another state than in `start`."""
        before, after = (
            set(map(tuple, each.cropped(self.region).cells())) for each in (self.start.cells, cells)
        )
        return len({(x, y) for x, y, _state in before ^ after})
