"""Turning, flipping, advancing, clearing and filling the selection or the ghost."""

import random
from collections.abc import Callable

from playlife.analysis.random_fill import seeded_soup
from playlife.app.board.context import BoardContext
from playlife.app.board.tools.ghost import Ghost
from playlife.app.board.tools.tool_state import ToolState
from playlife.app.messages import tools as messages
from playlife.engine.seams import extent

_SEEDS = 1_000_000  # Short enough to read out.


class Commands:
    """Handles the selection bar's commands."""

    def __init__(self, context: BoardContext, tool_state: ToolState) -> None:
        self._channel, self._document, self._viewport = context.channel, context.document, context.viewport
        self._tool_state = tool_state
        on = context.channel.on
        on(messages.SelectAll, lambda _: self._select_all())
        on(messages.Turn, lambda sent: self._change(lambda ghost: ghost.turned(sent.quarters)))
        on(messages.Flip, lambda sent: self._change(lambda ghost: ghost.flipped(sent.axis)))
        on(messages.Phase, self._rephase)
        on(messages.SetPasteMode, self._set_mode)
        on(messages.ClearInside, lambda _: clear_inside(tool_state))
        on(messages.ClearOutside, lambda _: self._clear_outside())
        on(messages.Fill, self._fill)

    def _select_all(self) -> None:
        self._tool_state.land()
        self._tool_state.select(self._document.universe.bounds or self._viewport.cells_in_view)
        self._tool_state.announce_selection()

    def _change(self, transform: Callable[[Ghost], Ghost]) -> None:
        if ghost := self._tool_state.lift():
            self._tool_state.change(transform(ghost))

    def _rephase(self, message: messages.Phase) -> None:
        rule, generation = self._document.rule, self._document.universe.generation
        self._change(lambda ghost: ghost.rephased(message.change, rule, generation))
        if ghost := self._tool_state.ghost:
            self._tool_state.announce("Phase {phase}.", phase=ghost.phase)

    def _set_mode(self, message: messages.SetPasteMode) -> None:
        self._tool_state.mode = message.mode
        if ghost := self._tool_state.ghost:
            self._tool_state.change(ghost)

    def _clear_outside(self) -> None:
        self._tool_state.land()
        if frame := self._tool_state.frame:
            self._tool_state.write(self._tool_state.board.cropped(frame))

    def _fill(self, message: messages.Fill) -> None:
        tool_state = self._tool_state
        tool_state.land()
        if not (frame := tool_state.frame):
            return
        area = frame.overlap(extent(self._document.rule.grid, frame)) or frame
        seed = message.seed.strip() or str(random.randrange(_SEEDS))
        cells = seeded_soup(area, message.percent, seed, message.symmetry, tool_state.pen)
        self._channel.notice("Filled with the seed {seed}.", seed=seed)
        tool_state.write(tool_state.board.without(area).combined(cells, "or"))


def clear_inside(tool_state: ToolState) -> None:
    """Delete the selection or the ghost, but not the cells under a ghost."""
    if tool_state.ghost:
        tool_state.cancel()
    if frame := tool_state.frame:
        tool_state.write(tool_state.board.without(frame))
