"""Keeps a selection or a floating pattern clear of the bars, which grow when one is held."""

from playlife.app.board.context import BoardContext
from playlife.app.board.tools.gestures import Gestures
from playlife.app.board.tools.tool_state import ToolState
from playlife.quadtree import Rect


class SelectionRevealer:
    """Pans a selection out from under the bars when it or the layout changes. The user can still pan it away."""

    def __init__(self, context: BoardContext, tool_state: ToolState, gestures: Gestures) -> None:
        self._viewport, self._tool_state, self._gestures = context.viewport, tool_state, gestures
        self._revealed: tuple[Rect | None, Rect] | None = None

    @property
    def pending(self) -> bool:
        return (
            bool(self._tool_state.frame) and not self._gestures.under_way and self._layout != self._revealed
        )

    def tick(self) -> None:
        if not self.pending:
            return
        self._revealed = self._layout
        frame = self._tool_state.frame
        if frame and self._viewport.cells_on_canvas.overlap(frame) == frame:
            self._viewport.reveal(frame)

    @property
    def _layout(self) -> tuple[Rect | None, Rect]:
        return self._tool_state.frame, self._viewport.open_area
