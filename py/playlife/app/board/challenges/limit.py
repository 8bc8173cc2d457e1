"""A challenge's limits, as a limit on editing."""

from dataclasses import dataclass

from playlife.app.board.document.edit_limit import EditLimit
from playlife.app.board.document.timeline import Timeline
from playlife.challenges.cells import FARTHEST, MOST_CELLS, cells_of, tree_of
from playlife.challenges.model import Terms
from playlife.errors import PatternError
from playlife.quadtree import Rect
from playlife.snapshot import Snapshot

_EVERYWHERE = Rect(-FARTHEST, -FARTHEST, 2 * FARTHEST, 2 * FARTHEST)


@dataclass(frozen=True)
class ChallengeLimit(EditLimit):
    only: str = ""
    """Either "add" or "remove", if cells may be changed only in that way."""
    locked: bool = False
    """Whether the board shows the solution or a case, and not the user's answer."""

    @classmethod
    def of(cls, terms: Terms, locked: bool = False) -> "ChallengeLimit":
        limits, start = terms.limits, Snapshot(tree_of(terms.start), terms.rule)
        only = "add" if limits.parts else limits.only
        return cls(start, limits.region or _EVERYWHERE, limits.cells, only, locked)

    def check(self, pattern: Snapshot) -> None:
        if self.locked:
            raise PatternError("Press Reset to go back to your answer.")
        if pattern.cells.population > MOST_CELLS:
            raise PatternError("That changes too many cells. The limit is {limit}.", limit=f"{MOST_CELLS:,}")
        super().check(pattern)
        if self.only == "add" and not cells_of(self.start.cells) <= cells_of(pattern.cells):
            raise PatternError("The cells of the start must stay. You may only add cells.")
        if self.only == "remove" and not cells_of(self.start.cells) >= cells_of(pattern.cells):
            raise PatternError("You may only remove cells here.")

    def allows(self, timeline: Timeline) -> bool:
        """A challenge has undo steps of its own, so Undo never leads out of it."""
        return True
