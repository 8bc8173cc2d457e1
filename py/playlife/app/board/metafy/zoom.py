"""The zoom between a drawing and the gliders inside its metapixels, and the speed that suits each depth."""

import math
from typing import Literal, NamedTuple

import numpy as np

from playlife.app.board.context import BoardContext
from playlife.catalogue import metapixels
from playlife.formats.links.generated import PITCH
from playlife.motion.boxes import contains
from playlife.quadtree import Quadtree, Rect
from playlife.render.regions import grown

Goal = Literal["drawing", "gliders"]

_GLIDERS = 2020, 1800  # A place in every metapixel, on or off, where gliders collide to make spaceships.
_CELLS_AMONG_GLIDERS = 90  # The number of cells across the view's shorter side when zoomed in.
_CLEAR_CELL = 12 / PITCH  # CSS pixels. To show metapixels this large, the empty ones may be left out of view.
_SMALLEST_CELL = 4 / PITCH  # Device pixels. The border of a smaller metapixel hides its state.
_SECONDS_A_DOUBLING = 0.9
_LEAST_SECONDS = 1

# Cell sizes in CSS pixels, and generations a second. Doubling from 15 gives leaps that suit HashLife.
_NEAR_CELL, _FAR_CELL = 4, 1 / 32
_SLOWEST, _DOUBLINGS = 15, 12


class Shot(NamedTuple):
    """A camera position: the point in the middle of the view, and the size of a cell."""

    x: float
    y: float
    size: float


class Glide(NamedTuple):
    """A zoom animation that is under way: where and when it began."""

    start: Shot
    began: float


class MetapixelZoom:
    """Animates the zoom into and out of metapixels, and sets the speed to suit the zoom level."""

    def __init__(self, context: BoardContext) -> None:
        self._context, self._viewport, self._playback = context, context.viewport, context.playback
        self._array: Quadtree | None = None
        self._lit = np.zeros((0, 2), int)  # The corner of each metapixel that starts on.
        self._drawn = Rect(0, 0, 1, 1)  # The bounding box of those metapixels.
        self._goal: Goal | None = None  # Cleared when the user moves the view.
        self._spot = 0, 0  # The cell to zoom in on.
        self._drawing_due = self._glide_due = False
        self._glide: Glide | None = None
        self._open_area = self._viewport.open_area
        context.after_each_message.append(self._after_message)

    def watch(self, array: Quadtree | None) -> None:
        """Set the board's array of metapixels, or None if the board is something else."""
        self._array, self._goal, self._glide, self._glide_due = array, None, None, False
        if array:
            grid, _ = metapixels.read(array, self._bounds)
            self._lit = np.argwhere(grid.T if grid.any() else grid.T + 1) * PITCH
            corner, end = self._lit.min(axis=0), self._lit.max(axis=0) + PITCH
            self._drawn = Rect(*corner.tolist(), *(end - corner).tolist())
        elif self._playback.rate:
            self._playback.suit_speed(None)

    def holds_drawing(self, view: Rect) -> bool:
        return contains(view, self._drawn)

    def show_drawing(self) -> None:
        """Show the drawing after this message, since the last board's script holds the view until then."""
        self._drawing_due = True

    def dive(self, goal: Goal) -> None:
        """Zoom to the goal. The speed follows the zoom again, even if the user had chosen one."""
        if goal == "gliders":
            self._spot = self._nearest_gliders()
        self._goal, self._glide = goal, None
        self._glide_due = not self._context.preferences.reduced_motion
        self._viewport.look_at(*(self._present() if self._glide_due else self._shot(goal)), self._glide_due)
        self._playback.run_at(self._rate())

    @property
    def pending(self) -> bool:
        resized = self._open_area != self._viewport.open_area
        return self._goal is not None and (self._glide_due or self._glide is not None or resized)

    def tick(self) -> None:
        if not self._viewport.directed:
            self._goal, self._glide, self._glide_due = None, None, False
        if self._goal and self.pending:
            self._move(self._shot(self._goal), self._context.clock.now)
        self._open_area = self._viewport.open_area
        self._match_speed()

    def _after_message(self) -> None:
        if self._drawing_due and self._array:
            self._goal = "drawing"
            self._viewport.look_at(*self._shot("drawing"))
        self._drawing_due = False
        self._match_speed()

    def _move(self, end: Shot, now: float) -> None:
        if self._glide_due:  # Start timing here, because the clock only advances during frames.
            self._glide, self._glide_due = Glide(self._present(), now), False
        if self._glide:
            start, began = self._glide
            seconds = max(_LEAST_SECONDS, _SECONDS_A_DOUBLING * abs(math.log2(end.size / start.size)))
            if now - began < seconds:
                self._viewport.look_at(*between(start, end, (now - began) / seconds), gliding=True)
                return
        self._glide = None
        self._viewport.look_at(*end)

    def _match_speed(self) -> None:
        scripted = self._viewport.directed and not self._goal
        if self._array and not self._playback.speed_is_users and not scripted:
            self._playback.run_at(self._rate())

    def _rate(self) -> int:
        far = max(_FAR_CELL, self._shot("drawing").size)
        height = math.log(_NEAR_CELL / self._present().size) / math.log(_NEAR_CELL / far)
        return _SLOWEST << round(_DOUBLINGS * max(0, min(height, 1)))

    @property
    def _bounds(self) -> Rect:
        assert self._array and self._array.bounds
        return self._array.bounds

    def _present(self) -> Shot:
        viewport = self._viewport
        pixels, shrink = viewport.window.scale
        return Shot(
            *viewport.point_in_middle, math.ldexp(pixels * viewport.stretch / viewport.ratio, -shrink)
        )

    def _shot(self, goal: Goal) -> Shot:
        viewport = self._viewport
        if goal == "gliders":
            size = min(viewport.open_area[2:]) / viewport.ratio / _CELLS_AMONG_GLIDERS
            return Shot(*self._spot, viewport.sharp_size(max(_NEAR_CELL, size)))
        whole, drawn, room = self._bounds, grown(self._drawn, PITCH), viewport.open_area
        width, height = room.width / viewport.ratio, room.height / viewport.ratio
        # Sharp sizes are powers of two, so take the nearest to the array's, as long as the drawing still fits.
        wanted = viewport.sharp_size(max(min(width / whole.width, height / whole.height), _CLEAR_CELL))
        largest = max(min(width / drawn.width, height / drawn.height), _SMALLEST_CELL / viewport.ratio)
        size = min(wanted, viewport.sharp_size(largest, at_most=True))
        return Shot(
            _middle(whole.x + whole.width / 2, drawn.x, drawn.width, width / size),
            _middle(whole.y + whole.height / 2, drawn.y, drawn.height, height / size),
            size,
        )

    def _nearest_gliders(self) -> tuple[int, int]:
        """Return where the gliders are in the lit metapixel nearest the middle of the view."""
        spots = self._lit + _GLIDERS
        x, y = spots[np.hypot(*(spots - self._present()[:2]).T).argmin()].tolist()
        return x, y


def _middle(wanted: float, start: int, length: int, room: float) -> float:
    """On one axis, the middle of the view that is nearest to `wanted` and keeps a span in view."""
    middle, slack = start + length / 2, max(0, room - length) / 2
    return max(middle - slack, min(wanted, middle + slack))


def between(start: Shot, end: Shot, share: float) -> Shot:
    """Interpolate between two camera positions, easing in and out. `share` runs from 0 to 1."""
    eased = share * share * (3 - 2 * share)
    size = start.size * (end.size / start.size) ** eased
    # Pan in proportion to the view's width. At a constant rate, the close-up's target would leave the screen.
    widths = 1 / end.size - 1 / start.size
    moved = eased if math.isclose(start.size, end.size) else (1 / size - 1 / start.size) / widths
    return Shot(start.x + (end.x - start.x) * moved, start.y + (end.y - start.y) * moved, size)
