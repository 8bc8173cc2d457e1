"""Keeps a selection or a floating pattern clear of the bars, which grow when one is held."""

from playlife.app.board.parts import Parts
from playlife.app.board.tools.gestures import Gestures
from playlife.app.board.tools.holding import Holding
from playlife.quadtree import Rect


class Clearance:
    """It acts when what is held or the open area changes, so the user can still pan it out of sight."""

    def __init__(self, parts: Parts, holding: Holding, gestures: Gestures) -> None:
        self._viewport, self._holding, self._gestures = parts.viewport, holding, gestures
        self._cleared: tuple[Rect | None, Rect] | None = None

    @property
    def pending(self) -> bool:
        return bool(self._holding.frame) and not self._gestures.under_way and self._layout != self._cleared

    def tick(self) -> None:
        if not self.pending:
            return
        self._cleared = self._layout
        frame = self._holding.frame
        if frame and self._viewport.cells_on_canvas.overlap(frame) == frame:
            self._viewport.reveal(frame)

    @property
    def _layout(self) -> tuple[Rect | None, Rect]:
        return self._holding.frame, self._viewport.open_area
