"""Turning, flipping, advancing, clearing and filling what is held."""

import random
from collections.abc import Callable

from playlife.board.channel import Message
from playlife.board.parts import Parts
from playlife.board.soup import seeded_soup
from playlife.board.tools.bench import Bench
from playlife.board.tools.ghost import Ghost
from playlife.engine.seams import extent
from playlife.messages import tools as messages


class Commands:
    def __init__(self, parts: Parts, bench: Bench) -> None:
        self._channel, self._document, self._viewport = parts.channel, parts.document, parts.viewport
        self._bench = bench
        on = parts.channel.on
        on(messages.SELECT_ALL, lambda _: self._select_all())
        on(messages.TURN, lambda sent: self._change(lambda ghost: ghost.turned(sent["quarters"])))
        on(messages.FLIP, lambda sent: self._change(lambda ghost: ghost.flipped(sent["axis"])))
        on(messages.PHASE, self._rephase)
        on(messages.MODE, self._set_mode)
        on(messages.CLEAR_INSIDE, lambda _: clear_inside(bench))
        on(messages.CLEAR_OUTSIDE, lambda _: self._clear_outside())
        on(messages.FILL, self._fill)

    def _select_all(self) -> None:
        self._bench.land()
        frame = self._document.universe.bounds or self._viewport.cells_in_view
        self._bench.select(frame)
        self._bench.announce("Selected {width} by {height} cells.", width=frame.width, height=frame.height)

    def _change(self, transform: Callable[[Ghost], Ghost]) -> None:
        if ghost := self._bench.lift():
            self._bench.change(transform(ghost))

    def _rephase(self, message: Message) -> None:
        rule, generation = self._document.rule, self._document.universe.generation
        self._change(lambda ghost: ghost.rephased(message["change"], rule, generation))
        if ghost := self._bench.ghost:
            self._bench.announce("Phase {phase}.", phase=ghost.phase)

    def _set_mode(self, message: Message) -> None:
        self._bench.mode = message["mode"]
        if ghost := self._bench.ghost:
            self._bench.change(ghost)

    def _clear_outside(self) -> None:
        self._bench.land()
        if frame := self._bench.frame:
            self._bench.write(self._bench.board.cropped(frame))

    def _fill(self, message: Message) -> None:
        bench = self._bench
        bench.land()
        if not bench.frame:
            return
        area = bench.frame.overlap(extent(self._document.rule.grid, bench.frame)) or bench.frame
        seed = message["seed"].strip() or str(random.randrange(1_000_000))
        cells = seeded_soup(area, message["percent"], seed, message["symmetry"], bench.state)
        self._channel.notice("Filled with the seed {seed}.", seed=seed)
        bench.write(bench.board.without(area).combined(cells, "or"))


def clear_inside(bench: Bench) -> None:
    """Remove what is held, and none of what it was carried over."""
    if bench.ghost:
        bench.cancel()
    if frame := bench.frame:
        bench.write(bench.board.without(frame))
