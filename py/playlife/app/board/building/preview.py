"""A faint picture of what the board will become, if the floating part lands where it is."""

from collections.abc import Iterator

import numpy as np

from playlife.app.board.context import BoardContext
from playlife.app.board.job import Job
from playlife.app.board.tools.overlay import tinted_with, values_in
from playlife.app.board.tools.tool_state import ToolState
from playlife.app.messages.building import AHEAD, TOO_LARGE
from playlife.engine import Simulation
from playlife.engine.seams import extent
from playlife.errors import MEMORY_BUDGET, PatternError
from playlife.quadtree import Rect
from playlife.render.painter import Pixels
from playlife.render.theme import Theme
from playlife.render.viewport import Window
from playlife.snapshot import Snapshot

FARTHEST_AHEAD = 1_000_000

_MOST_LEAVES = 5000  # Squares of 16×16 cells. With more, setting up the preview would delay the next move.
_SLICE_SECONDS = 0.003


class Preview:
    """Computes and draws the preview. It is both a frame task and a layer.

    After the pattern moves, the move is drawn first, and computing starts in the next frame.
    """

    def __init__(self, context: BoardContext, tool_state: ToolState) -> None:
        self._document, self._playback, self._tool_state = context.document, context.playback, tool_state
        self.ahead = AHEAD.initial
        self.future: Simulation | None = None
        self._job = Job(lambda: False)
        self._computed_for: object = None
        self._too_large = False
        context.channel.report(AHEAD, lambda: self.ahead)
        context.channel.report(TOO_LARGE, lambda: self._too_large)

    @property
    def pending(self) -> bool:
        return self._job.pending or self._inputs != self._computed_for

    def tick(self) -> None:
        if self._inputs != self._computed_for:
            self._computed_for = self._inputs
            self._job.start(self._compute())
            if not self._computed_for:
                self._job.tick()
        elif self._job.pending:
            self._job.tick()
            if self._job.pending:
                # Only now is the old preview removed, so that a quick one replaces it without flicker.
                self.future = None

    def scene(self) -> object:
        return self.future

    def paint(self, pixels: Pixels, window: Window, ratio: float, theme: Theme) -> None:
        if future := self.future:
            picture, canvas = pixels.view(np.uint32)[..., 0], Rect(0, 0, window.width, window.height)
            live = values_in(canvas, window, lambda area: future.sample(*area, window.scale.shrink)) != 0
            picture[live] = tinted_with(tinted_with(picture[live], theme.accent), theme.accent)

    @property
    def _inputs(self) -> object:
        """Everything that the preview depends on, or None if no preview is wanted."""
        ghost = self._tool_state.ghost
        if not ghost or not self.ahead or self._playback.running:
            return None
        return ghost, self._tool_state.mode, self._document.revision, self.ahead

    def _compute(self) -> Iterator[float]:
        self._too_large = False
        try:
            future = self._start()
            left = self.ahead
            while future and left:
                left -= future.advance_within(left, _SLICE_SECONDS)
                yield 0
        except PatternError:  # The preview exceeded its memory budget.
            future, self._too_large = None, True
        self.future = future

    def _start(self) -> Simulation | None:
        tool_state, document = self._tool_state, self._document
        if not (self._computed_for and tool_state.ghost):
            return None
        if tool_state.ghost.cells.placed_leaves + tool_state.board.placed_leaves > _MOST_LEAVES:
            self._too_large = True
            return None
        cells = tool_state.outcome
        if cells.bounds:
            cells = cells.cropped(extent(document.rule.grid, cells.bounds))
        pattern = Snapshot(cells, document.rule, document.universe.generation)
        return Simulation(pattern, memory_budget=MEMORY_BUDGET // 8)
