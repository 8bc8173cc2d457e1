"""A seed that runs, on a board that grows with it up to a limit, with the camera on its action."""

from typing import TYPE_CHECKING

from playlife.app.messages.view import Resize
from playlife.app.page.starter.lens import Lens
from playlife.app.page.starter.seeds import Seed
from playlife.motion.action import ActionTracker
from playlife.motion.bitboard import Bitboard
from playlife.motion.boxes import grown, longest_side
from playlife.motion.camera import CELL, DETAIL, Camera, middle_of

if TYPE_CHECKING:
    from playlife.app.messages.starter import Progress
    from playlife.motion.boxes import Box

MOST_CELLS = 640 * 640
_MARGIN = 16  # The board is cut afresh before a cell could cross it.


class Run:
    def __init__(self, seed: Seed, rows: list[int], screen: Resize) -> None:
        self._seed, self.generation = seed, seed.generation
        widest = max(rows)
        self.board = Bitboard((seed.x, seed.y, len(bin(widest)), len(rows)))
        self.cells = self.board.placed(rows, seed.x, seed.y)
        framed = seed.view or self.board.bounds(self.cells) or (0, 0, 1, 1)
        self.lens = Lens(framed, not seed.view, screen)
        self._camera, self._action = Camera(self.lens), ActionTracker(framed, not seed.view)
        self._kept: Box | None = None
        self._looked_at = self._moved_at = self.generation
        self._steps_left = 0
        self.outgrown = seed.scripted
        """Whether it must wait for the engine."""
        self.look()

    @property
    def population(self) -> int:
        return self.board.population(self.cells)

    @property
    def generations_run(self) -> int:
        return self.generation - self._seed.generation

    @property
    def look_due(self) -> bool:
        return self.generation - self._looked_at > longest_side(self._action.box) // DETAIL

    @property
    def gliding(self) -> bool:
        return self._camera.way_left * self.lens.pixels > CELL

    @property
    def progress(self) -> "Progress | None":
        if not self.generations_run:
            return None
        return {
            "generation": self.generation,
            "corner": [self.lens.left, self.lens.top],
            "pixels": self.lens.pixels,
            "action": list(self._action.box),
            "focus": self._action.focus,
            "chasing": self._camera.chasing,
        }

    def step(self) -> None:
        if not (self._steps_left or self.outgrown):
            self._make_room()
        if not self.outgrown:
            self.lens.let_run()
            self.cells = self.board.stepped(self.cells, self._seed.counts)
            self.generation, self._steps_left = self.generation + 1, self._steps_left - 1

    def look(self) -> None:
        bounds, self._looked_at = self.board.bounds(self.cells), self.generation
        self._kept = self._action.look(bounds, self._seed.counts, lambda to: to.taken(self.board, self.cells))

    def resize(self, screen: Resize) -> None:
        self.lens.resize(screen)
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
