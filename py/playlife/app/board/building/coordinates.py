"""Reports coordinates to the page."""

from playlife.app.board.context import BoardContext
from playlife.app.board.tools.tool_state import ToolState
from playlife.app.messages import building as messages


class Coordinates:
    """Reports the cell under the pointer, and the top left cell of the selection or floating pattern."""

    def __init__(self, context: BoardContext, tool_state: ToolState) -> None:
        self._viewport, self._tool_state = context.viewport, tool_state
        self._point: tuple[float, float] | None = None
        context.channel.on(messages.Hover, lambda sent: self._hover((sent.x, sent.y)))
        context.channel.on(messages.Unhover, lambda _: self._hover(None))
        context.channel.report(messages.POINTED, self._pointed)
        context.channel.report(messages.HELD_AT, self._held_at)

    def _hover(self, point: tuple[float, float] | None) -> None:
        self._point = point

    def _pointed(self) -> tuple[str, ...]:
        cell = self._tool_state.cursor or (self._point and self._viewport.cell_at(*self._point))
        return tuple(map(str, cell or ()))

    def _held_at(self) -> tuple[str, ...]:
        frame = self._tool_state.frame
        return (str(frame.x), str(frame.y)) if frame else ()
