"""A lab on the screen, in place of the board."""

import numpy as np

from playlife.app.board.labs.experiment import Touch
from playlife.app.board.labs.painter import LabPainter
from playlife.app.board.labs.runner import LabRunner
from playlife.app.board.modes.mode import Mode
from playlife.app.messages.labs import Left
from playlife.app.messages.tools import Pointer
from playlife.quadtree import Rect
from playlife.render.painter import Pixels
from playlife.render.theme import Theme
from playlife.render.viewport import Viewport


class LabMode(Mode):
    """Shows a lab in place of the board, and passes it the pointer and the transport bar's commands."""

    name = "lab"

    def __init__(self, player: LabRunner, viewport: Viewport) -> None:
        self.player, self._viewport = player, viewport
        self._painter: LabPainter | None = None
        self._pointer: int | None = None
        self.replacement = self

    def stays_under(self, other: Mode) -> bool:
        return other.name == "present"

    @property
    def pending(self) -> bool:
        return self.player.pending

    def tick(self, now: float) -> None:
        self.player.tick(now)

    def scene(self) -> object:
        return self, self.player.revision, self._viewport.open_area, self.player.reduced_motion

    def paint(self, width: int, height: int, ratio: float, theme: Theme) -> Pixels:
        if self._painter and self._painter.pixels.shape == (height, width):
            pixels = self._painter.pixels
        else:
            pixels = np.empty((height, width), np.uint32)
        pixels.fill(theme.packed("background"))
        if area := self._viewport.open_area.overlap(Rect(0, 0, width, height)):
            self._painter = LabPainter(pixels, area, ratio, theme)
            self.player.experiment.paint(self._painter)
        return pixels.view(np.uint8).reshape(height, width, 4)

    def point(self, pointer: Pointer) -> None:
        """Only the latest pointer to go down counts, so that two fingers do not make one stroke."""
        phase, painter = pointer.phase, self._painter
        if phase == "down" and not pointer.button:
            self._pointer = pointer.id
        if painter and phase != "hold" and pointer.id == self._pointer:
            if phase in ("up", "cancel"):
                self._pointer = None
                self.player.note_change()
            x, y = pointer.x * painter.ratio, pointer.y * painter.ratio
            self.player.revision += 1
            self.player.experiment.touch(Touch(phase, painter.cell_at(x, y), x, y))

    def link(self) -> str:
        return self.player.experiment.link(self.player.lab)

    @property
    def link_repeats_run(self) -> bool:
        return self.player.experiment.link_repeats_run

    def on_leave(self) -> None:
        self.player.store()
        self.player.send(Left())
