"""Changes to the whole board: Clear, Random, Reset, Undo and Redo."""

from collections.abc import Callable

from playlife import messages
from playlife.board.channel import Channel
from playlife.board.document import Document
from playlife.board.history import Step
from playlife.board.navigation import Navigation
from playlife.board.playback import Playback
from playlife.board.soup import soup, soup_area
from playlife.board.viewport import Viewport
from playlife.messages.time_travel import REDO
from playlife.pattern import Pattern
from playlife.quadtree import Rect


class Editing:
    def __init__(
        self,
        channel: Channel,
        document: Document,
        viewport: Viewport,
        navigation: Navigation,
        playback: Playback,
    ) -> None:
        self._document = document
        self._viewport = viewport
        self._navigation = navigation
        self._playback = playback
        channel.on(messages.CLEAR, lambda _: self._clear())
        channel.on(messages.RANDOM, lambda _: self._randomise())
        channel.on(messages.RESET, lambda _: self._reset())
        channel.on(messages.UNDO, lambda _: self._revisit(document.undo))
        channel.on(REDO, lambda _: self._revisit(document.redo))
        channel.watch(
            can_undo=lambda: document.history.latest is not None,
            can_redo=lambda: document.history.next is not None,
        )

    def _clear(self) -> None:
        """Leave an empty board that is ready to draw on."""
        document, too_far_out = self._document, not self._viewport.drawable
        self._playback.pause()
        if document.universe.population or any(document.span) or document.name:
            leaving = self._viewport.cells_in_view if too_far_out else None
            document.load(Pattern(rule=document.rule), leaving=leaving)
        if too_far_out:
            self._navigation.fit()

    def _randomise(self) -> None:
        view, rule = self._viewport.cells_in_view, self._document.rule
        area = soup_area(view, rule.grid)
        self._document.load(Pattern(soup(area, rule), rule), leaving=None if area == view else view)
        if area == view:
            self._viewport.hold()
        else:
            self._viewport.fit(area)

    def _reset(self) -> None:
        self._playback.pause()
        self._document.reset()
        self._navigation.find_pattern()

    def _revisit(self, move: Callable[[Rect], Step | None]) -> None:
        self._playback.pause()
        generation = self._document.universe.generation
        step = move(self._viewport.cells_in_view)
        if step and step.view:
            self._viewport.show(step.view)
        elif self._document.universe.generation != generation:
            self._navigation.find_pattern()
