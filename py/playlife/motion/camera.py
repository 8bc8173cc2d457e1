"""The camera that keeps a moving or growing pattern in view, and the constants for fitting cells on screen."""

from typing import TYPE_CHECKING

# A position keeps fractions of a cell, so that zooming out and in again returns to the same pixel.
FRACTION_BITS = 16
CELL = 1 << FRACTION_BITS
"""The side of a cell, in the units of a position."""

# Sizes of a cell in CSS pixels.
LARGEST_CELL = 80
LARGEST_FITTED_CELL = 16
LARGEST_FITTED_ZOOM = 32  # In place of LARGEST_FITTED_CELL, for a pattern that has a script.
SMALLEST_RULED_CELL = 4

FITTED_SHARE = 0.85  # Of the open area's width or height.
DETAIL = 32  # Re-examine a pattern after its size / DETAIL generations.

_STEP_BACK = 0.8  # The zoom factor of one step out.
_ALL_THE_WAY = 1000
_EASING = 70  # Thousandths of the remaining distance covered in each frame.
_HURRY = 3000  # Extra thousandths when a frame's generations equal the view's width in cells.
_LEASH = 45  # How far the pattern may be off centre, in per cent of the spare room.
_FULLEST = 90  # Per cent of the view that the pattern may take.
# Ignore small moves, such as an oscillator's: up to two cells, or a sixth of the pattern's size.
_LEAST_SLACK = 2 * CELL
_SLACK_PART = 6

if TYPE_CHECKING:
    from typing import Protocol

    Pair = tuple[int, int]

    class MovableView(Protocol):
        """What the camera needs of the view that it moves."""

        @property
        def centre(self) -> Pair:
            """The position in the middle of the open area."""

        @property
        def room(self) -> Pair:
            """The open area's width and height, in cells."""

        def centre_on(self, x: int, y: int) -> None: ...

        def magnify(self, factor: float) -> bool:
            """Zoom about the middle. Returns False at the zoom limit."""


class Axis:
    """The camera's position on one axis. It eases twice, which smooths a spaceship's hops into steady motion."""

    def __init__(self, position: int) -> None:
        self.position = self._lead = self._goal = position

    def aim(self, middle: int, slack: int) -> None:
        self._goal = _within(self._goal, middle, slack)

    def glide(self, thousandths: int) -> None:
        self._lead += (self._goal - self._lead) * thousandths // _ALL_THE_WAY
        self.position += (self._lead - self.position) * thousandths // _ALL_THE_WAY

    def tether(self, middle: int, reach: int) -> None:
        self.position, self._lead = _within(self.position, middle, reach), _within(self._lead, middle, reach)

    @property
    def way_left(self) -> int:
        return max(abs(self._goal - self.position), abs(self._goal - self._lead))


class Camera:
    """Pans and zooms a view, frame by frame, to keep a box of cells on screen."""

    def __init__(self, view: "MovableView") -> None:
        self._view = view
        self._axes = Axis(0), Axis(0)
        self._steps_back = 0
        self.chasing = False
        """Whether the camera has started moving. It stays still until the box nears an edge."""

    @property
    def way_left(self) -> int:
        return max(axis.way_left for axis in self._axes) if self.chasing else 0

    def fits(self, size: "Pair") -> bool:
        width, height = self._view.room
        return 100 * size[0] <= _FULLEST * width and 100 * size[1] <= _FULLEST * height

    def use_room(self, size: "Pair") -> None:
        """After the open area changes, undo any steps out that are no longer needed."""
        closer = int(size[0] / _STEP_BACK) + 1, int(size[1] / _STEP_BACK) + 1
        while self._steps_back and self.fits(closer) and self._view.magnify(1 / _STEP_BACK):
            self._steps_back -= 1

    def keep(self, middle: "Pair", size: "Pair", generations: int, calm: bool) -> None:
        """Move for one frame, in which `generations` have passed. With `calm`, jump when needed and never glide."""
        while not self.fits(size) and self._view.magnify(_STEP_BACK):
            self._steps_back += 1
        room, centre = self._view.room, self._view.centre
        if centre != self._position:
            self._axes = Axis(centre[0]), Axis(centre[1])
        reach = [max(0, room[at] - size[at]) * CELL * _LEASH // 100 for at in (0, 1)]
        astray = [abs(centre[at] - middle[at]) > reach[at] for at in (0, 1)]
        self.chasing = self.chasing or any(astray)
        if not self.chasing:
            return
        # Ease faster when there are many generations per frame.
        easing = min(_ALL_THE_WAY, _EASING + _HURRY * max(0, generations - 1) // min(room))
        slack = max(_LEAST_SLACK, max(size) * CELL // _SLACK_PART)
        for at, axis in enumerate(self._axes):
            if not calm:
                axis.aim(middle[at], min(slack, reach[at] // 2))
                axis.glide(easing)
                axis.tether(middle[at], reach[at])
            elif astray[at]:
                axis.aim(middle[at], 0)
                axis.tether(middle[at], 0)
        if self._position != centre:
            self._view.centre_on(*self._position)

    @property
    def _position(self) -> "Pair":
        return self._axes[0].position, self._axes[1].position


def middle_of(box: tuple[int, int, int, int]) -> "Pair":
    x, y, width, height = box
    return (2 * x + width) * CELL // 2, (2 * y + height) * CELL // 2


def _within(value: int, middle: int, reach: int) -> int:
    return max(middle - reach, min(value, middle + reach))
