"""The starter's simulation."""

from typing import TYPE_CHECKING

from playlife.app.messages.view import Resize
from playlife.app.page.starter.parsing import ParsedBoard
from playlife.app.page.starter.viewport import StarterViewport
from playlife.motion.action import ActionTracker
from playlife.motion.bitboard import Bitboard
from playlife.motion.boxes import grown, longest_side
from playlife.motion.camera import (
    CELL,
    DETAIL,
    FITTED_SHARE,
    LARGEST_CELL,
    LARGEST_FITTED_CELL,
    LARGEST_FITTED_ZOOM,
    Camera,
    middle_of,
)
from playlife.motion.linked_view import part_to_show

if TYPE_CHECKING:
    from playlife.app.messages.starter import Progress, ShownView
    from playlife.motion.boxes import Box

MOST_CELLS = 640 * 640
_MARGIN = 16  # Cells. The bitboard is resized before the pattern could cross this margin.


class Run:
    """Runs a pattern on a bitboard that grows with it up to a limit, and keeps its active region in view."""

    def __init__(self, parsed: ParsedBoard, rows: list[int], screen: Resize) -> None:
        self._parsed, self.generation = parsed, parsed.generation
        widest = max(rows)
        self.board = Bitboard((parsed.x, parsed.y, len(bin(widest)), len(rows)))
        self.cells = self.board.placed(rows, parsed.x, parsed.y)
        self._before = self.cells
        view, bounds = parsed.view, self.board.bounds(self.cells)
        if view and parsed.linked:
            view = part_to_show(view, bounds, self.board.bounds(self.cells & self.board.filled(view)))
        framed = view or bounds or (0, 0, 1, 1)
        if view:
            self.viewport = StarterViewport(framed, 1, LARGEST_CELL, screen)
        else:
            largest = LARGEST_FITTED_ZOOM if parsed.has_script else LARGEST_FITTED_CELL
            self.viewport = StarterViewport(framed, FITTED_SHARE, largest, screen)
        self._camera, self._action = Camera(self.viewport), ActionTracker(framed, not view)
        self._kept: Box | None = None
        self._looked_at = self._moved_at = self.generation
        self._steps_left = 0
        self.outgrown = parsed.has_script or parsed.has_timeline
        """Whether the pattern is too large or has a script or a timeline, so that only the engine can run it."""
        self.look()

    @property
    def population(self) -> int:
        return self.board.population(self.cells)

    @property
    def survivors(self) -> int:
        """The live cells that were not born in the last step."""
        return self.cells & self._before

    @property
    def generations_run(self) -> int:
        return self.generation - self._parsed.generation

    @property
    def look_due(self) -> bool:
        return self.generation - self._looked_at > longest_side(self._action.box) // DETAIL

    @property
    def gliding(self) -> bool:
        return self._camera.way_left * self.viewport.pixels > CELL

    @property
    def view(self) -> "ShownView":
        return {"corner": [self.viewport.left, self.viewport.top], "pixels": self.viewport.pixels}

    @property
    def progress(self) -> "Progress | None":
        if not self.generations_run:
            return None
        return {
            "generation": self.generation,
            "action": list(self._action.box),
            "focus": self._action.focus,
            "chasing": self._camera.chasing,
        }

    def step(self) -> None:
        if not (self._steps_left or self.outgrown):
            self._make_room()
        if not self.outgrown:
            self.viewport.let_run()
            self._before, self.cells = self.cells, self.board.stepped(self.cells, self._parsed.counts)
            self.generation, self._steps_left = self.generation + 1, self._steps_left - 1

    def look(self) -> None:
        bounds, self._looked_at = self.board.bounds(self.cells), self.generation
        self._kept = self._action.look(
            bounds, self._parsed.counts, lambda to: to.taken(self.board, self.cells)
        )

    def resize(self, screen: Resize) -> None:
        self.viewport.resize(screen)
        if self._kept:
            self._camera.use_room(self._kept[2:])

    def move_camera(self, calm: bool) -> None:
        generations, self._moved_at = self.generation - self._moved_at, self.generation
        if self._kept and self.generations_run:
            self._camera.keep(middle_of(self._kept), self._kept[2:], generations, calm)

    def _make_room(self) -> None:
        area = grown(self.board.bounds(self.cells) or (0, 0, 1, 1), _MARGIN)
        self.outgrown = area[2] * area[3] > MOST_CELLS
        if not self.outgrown:
            board = Bitboard(area)
            self.board, self.cells = board, board.taken(self.board, self.cells)
            self._steps_left = _MARGIN - 1
