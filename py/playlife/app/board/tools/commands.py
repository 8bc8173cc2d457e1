"""Turning, flipping, advancing, clearing and filling what is held."""

import random
from collections.abc import Callable

from playlife.analysis.random_fill import seeded_soup
from playlife.app.board.parts import Parts
from playlife.app.board.tools.ghost import Ghost
from playlife.app.board.tools.holding import Holding
from playlife.app.messages import tools as messages
from playlife.engine.seams import extent

_SEEDS = 1_000_000  # Short enough to read out.


class Commands:
    def __init__(self, parts: Parts, holding: Holding) -> None:
        self._channel, self._document, self._viewport = parts.channel, parts.document, parts.viewport
        self._holding = holding
        on = parts.channel.on
        on(messages.SelectAll, lambda _: self._select_all())
        on(messages.Turn, lambda sent: self._change(lambda ghost: ghost.turned(sent.quarters)))
        on(messages.Flip, lambda sent: self._change(lambda ghost: ghost.flipped(sent.axis)))
        on(messages.Phase, self._rephase)
        on(messages.SetPasteMode, self._set_mode)
        on(messages.ClearInside, lambda _: clear_inside(holding))
        on(messages.ClearOutside, lambda _: self._clear_outside())
        on(messages.Fill, self._fill)

    def _select_all(self) -> None:
        self._holding.land()
        frame = self._document.universe.bounds or self._viewport.cells_in_view
        self._holding.select(frame)
        self._holding.announce("Selected {width} by {height} cells.", width=frame.width, height=frame.height)

    def _change(self, transform: Callable[[Ghost], Ghost]) -> None:
        if ghost := self._holding.lift():
            self._holding.change(transform(ghost))

    def _rephase(self, message: messages.Phase) -> None:
        rule, generation = self._document.rule, self._document.universe.generation
        self._change(lambda ghost: ghost.rephased(message.change, rule, generation))
        if ghost := self._holding.ghost:
            self._holding.announce("Phase {phase}.", phase=ghost.phase)

    def _set_mode(self, message: messages.SetPasteMode) -> None:
        self._holding.mode = message.mode
        if ghost := self._holding.ghost:
            self._holding.change(ghost)

    def _clear_outside(self) -> None:
        self._holding.land()
        if frame := self._holding.frame:
            self._holding.write(self._holding.board.cropped(frame))

    def _fill(self, message: messages.Fill) -> None:
        holding = self._holding
        holding.land()
        if not holding.frame:
            return
        area = holding.frame.overlap(extent(self._document.rule.grid, holding.frame)) or holding.frame
        seed = message.seed.strip() or str(random.randrange(_SEEDS))
        cells = seeded_soup(area, message.percent, seed, message.symmetry, holding.state)
        self._channel.notice("Filled with the seed {seed}.", seed=seed)
        holding.write(holding.board.without(area).combined(cells, "or"))


def clear_inside(holding: Holding) -> None:
    """Remove what is held, and none of what it was carried over."""
    if holding.ghost:
        holding.cancel()
    if frame := holding.frame:
        holding.write(holding.board.without(frame))
