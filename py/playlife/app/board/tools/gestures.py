"""What pointers do on the board."""

import math

from playlife.app.board.context import BoardContext
from playlife.app.board.inspect import NameAt
from playlife.app.board.tools.drags import Drag
from playlife.app.board.tools.stroke import Stroke
from playlife.app.board.tools.toolbox import Toolbox, TooSmallError
from playlife.app.messages.tools import Pointer

Point = tuple[float, float]

_TAP_SLOP = 8  # CSS pixels that a finger may wander and still be tapping.
_HOLD_SLOP = 24  # A finger that has rested rolls further as it lifts.
_MAIN_BUTTON = 0


class Gestures:
    """Turns pointer events into tool drags, pans and pinches.

    A gesture lasts from the first pointer down to the last one up.

    It moves the view unless it is a press or a drag. A press is a finger that has not acted yet, because a
    second finger may be about to join it. A long press names the object under it, and is not a tap.
    """

    def __init__(self, context: BoardContext, toolbox: Toolbox, name_at: NameAt) -> None:
        self._channel, self._viewport, self._modes = context.channel, context.viewport, context.modes
        self._toolbox, self._name_at = toolbox, name_at
        self._pointers: dict[int, Point] = {}
        self._kind = ""
        self._press: Point | None = None
        self._still: Point | None = None  # Where the only pointer came down, until it wanders.
        self._held = False
        self._drag: Drag | None = None
        self._drag_window = self._viewport.window
        self._refused: Point | None = None  # Where the user tried to draw on cells too small to see.
        self._explained = False
        self._phases = {
            "down": self._down,
            "move": self._move,
            "hold": self._hold,
            "up": self._up,
            "cancel": self._cancel,
        }
        self._channel.on(Pointer, self._pointer)

    @property
    def under_way(self) -> bool:
        return bool(self._pointers)

    def _pointer(self, message: Pointer) -> None:
        if replacement := self._modes.replacement:
            replacement.point(message)
        elif message.phase == "down" or message.id in self._pointers:
            self._phases[message.phase](message, (message.x, message.y))

    def _down(self, message: Pointer, point: Point) -> None:
        if message.kind == self._kind == "touch" and self._pointers.keys() - {message.id}:
            self._pointers[message.id] = point
            self._abandon()
        elif not (message.kind == "touch" and self._kind == "pen" and self._pointers):  # A resting palm.
            self._begin(message, point)

    def _begin(self, message: Pointer, point: Point) -> None:
        self._pointers = {message.id: point}
        self._kind = message.kind
        self._finish()
        if mode := self._modes.taking_presses:
            mode.press(*point)
            return
        if message.button != _MAIN_BUTTON:
            return
        self._still = point
        if self._kind == "touch":
            self._press = point
        else:
            self._start_drag(point)

    def _move(self, message: Pointer, point: Point) -> None:
        before = list(self._pointers.values())
        self._pointers[message.id] = point
        if self._still and math.dist(self._still, point) > _TAP_SLOP:
            self._still = None
        if self._press and math.dist(self._press, point) > (_HOLD_SLOP if self._held else _TAP_SLOP):
            before = [self._press]
            self._start_drag(self._press)
        if self._drag:
            if self._viewport.window == self._drag_window:
                self._drag.extend(self._viewport.cell_at(*point))
            elif self._viewport.drawable or not isinstance(self._drag, Stroke):
                # The view moved, perhaps very far, and the pointer did not cross what lies between.
                self._drag_window = self._viewport.window
                self._drag.jump(self._viewport.cell_at(*point))
        elif not self._press:
            self._move_view(before, list(self._pointers.values()))

    def _hold(self, _message: Pointer, _point: Point) -> None:
        if point := self._still:
            self._abandon()  # A pen has drawn already.
            self._press, self._held = point, True
            self._name_at(*point, "hold")

    def _up(self, message: Pointer, point: Point) -> None:
        try:
            self._move(message, point)
            if self._press and not self._held:
                self._start_drag(self._press)
                if not self._drag and self._toolbox.tool == "pan":
                    self._channel.notice("Choose Draw to change the cells.")
            if self._refused:
                self._explain(tapped=math.dist(self._refused, point) <= _TAP_SLOP)
        finally:
            del self._pointers[message.id]
            self._finish()

    def _cancel(self, message: Pointer, _: Point) -> None:
        del self._pointers[message.id]
        self._abandon()

    def _start_drag(self, point: Point) -> None:
        self._press = None
        try:
            self._drag = self._toolbox.begin(self._viewport.cell_at(*point))
        except TooSmallError:
            self._refused = point
        if self._drag:
            self._explained = False
            self._viewport.hold()
            self._drag_window = self._viewport.window

    def _move_view(self, before: list[Point], after: list[Point]) -> None:
        """Keep the cells under the first two pointers."""
        before, after = before[:2], after[:2]
        if before == after:
            return
        (old_x, old_y), (x, y) = _middle(before), _middle(after)
        self._viewport.pan(x - old_x, y - old_y)
        old_spread, spread = math.dist(before[0], before[-1]), math.dist(after[0], after[-1])
        if old_spread and spread:
            self._viewport.zoom(spread / old_spread, (x, y))

    def _explain(self, tapped: bool) -> None:
        """Say that the cells are too small: after every tap, but only once for drags, which may be meant to pan."""
        if tapped or not self._explained:
            self._explained = True
            self._channel.notice("The cells are too small to draw on. Zoom in to draw.")

    def _finish(self) -> None:
        drag = self._drag
        self._forget()
        if drag:
            drag.finish()

    def _abandon(self) -> None:
        drag = self._drag
        self._forget()
        if drag:
            drag.retract()

    def _forget(self) -> None:
        self._press = self._still = self._drag = self._refused = None
        self._held = False


def _middle(points: list[Point]) -> Point:
    return (points[0][0] + points[-1][0]) / 2, (points[0][1] + points[-1][1]) / 2
