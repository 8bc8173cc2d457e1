"""Shows the console's `board` while code is changing it.

A browser shows the worker's canvas only when the worker is idle, so these frames go to the page as messages.
"""

import copy
import time
from contextlib import suppress

from playlife.app.board.appearance import copied_shaders
from playlife.app.board.console.script_board import RecordedSimulation
from playlife.app.board.context import BoardContext
from playlife.app.messages.console import ScriptFrame, ScriptFramesEnded
from playlife.app.messages.document import GENERATION, POPULATION
from playlife.errors import PatternError
from playlife.quadtree import Rect
from playlife.render.painter import Painter
from playlife.render.rule_lattice import lattice_of

_FIRST_FRAME_SECONDS = 0.1  # A quicker run shows only its result.
_FRAME_SECONDS = 1 / 40
_DRAWING_SHARE = 0.1  # Of the time of a loop that never sleeps.
_BOUNDS_SECONDS = 0.01  # A pattern whose bounds take longer to find is not followed.


class LiveView:
    """Sends one run's frames and figures. It moves a copy of the view, since the run may yet fail."""

    def __init__(self, context: BoardContext, simulation: RecordedSimulation) -> None:
        self._context, self._simulation = context, simulation
        self._viewport, self._painter = copy.copy(context.viewport), Painter()
        self._painter.ruled = context.screen.painter.has_lines
        self._painter.shaders = copied_shaders(context, lambda: simulation.generation, trails=True)
        self._drawn = simulation.revision
        self._frames = 0
        self._cost = self._earliest = 0.0
        self._due = time.perf_counter() + _FIRST_FRAME_SECONDS
        self.view: Rect | None = None
        """The cells in view, if the view has moved to follow the pattern."""

    def update(self, spare: float) -> None:
        """Draw if a frame is due, or if it can be drawn in the `spare` seconds that the code will sleep."""
        began = time.perf_counter()
        affordable = began >= self._due or (spare > self._cost and began >= self._earliest)
        if not affordable or self._drawn == self._simulation.revision or self._context.modes.replacement:
            return
        with suppress(PatternError):  # A board that cannot be drawn is reported when the run ends.
            self._draw()
        self._drawn, self._cost = self._simulation.revision, time.perf_counter() - began
        self._earliest = began + _FRAME_SECONDS
        # The first frame is slow because it sets things up, so it says little about the next.
        self._due = self._earliest + (self._cost / _DRAWING_SHARE if self._frames > 1 else 0)

    def close(self) -> None:
        if self._frames:
            self._context.channel.send(ScriptFramesEnded())

    def _draw(self) -> None:
        simulation, rule, channel = (
            self._simulation.load(),
            self._simulation.board._rule,
            self._context.channel,
        )
        self._viewport.set_lattice(lattice_of(rule))
        if simulation.snapshot_within(_BOUNDS_SECONDS) and (bounds := simulation.bounds):
            self._follow(bounds)
        pixels = self._context.screen.paint_cells(self._painter, simulation.sample, rule, self._viewport)
        if pixels is not None:
            self._frames += 1
            channel.send(ScriptFrame(width=pixels.shape[1], height=pixels.shape[0], data=pixels.tobytes()))
        channel.send_status({GENERATION: str(simulation.generation), POPULATION: str(simulation.population)})

    def _follow(self, bounds: Rect) -> None:
        """Fit a pattern that has left the view. Unless the user chose the view, keep all of it in sight."""
        viewport = self._viewport
        place = viewport.footprint(bounds)
        seen = place.overlap(viewport.picture_in_view)
        automatic = viewport.following or viewport.watching or self._simulation.assignments
        if not seen or (automatic and seen != place):
            margin = max(bounds.width, bounds.height) // 4
            x, y, width, height = bounds
            viewport.fit(Rect(x - margin, y - margin, width + 2 * margin, height + 2 * margin))
            self.view = viewport.cells_in_view
