"""The transport bar's commands. Those that a lab has too go to it while it covers the board."""

from collections.abc import Callable

from playlife.analysis.soups import soup, soup_area
from playlife.board.channel import Channel
from playlife.board.document.document import Document
from playlife.board.document.history import UndoStep
from playlife.board.document.opener import Opener
from playlife.board.document.origin import Origin
from playlife.board.document.timeline import Timeline
from playlife.board.playback.playback import Playback
from playlife.board.view.navigation import Navigation
from playlife.board.view.screen import Player, Screen
from playlife.formats.records import Record
from playlife.messages import playback as messages
from playlife.messages.document import GENERATION, POPULATION
from playlife.pattern import Pattern


class Transport:
    """It is also the board's own `Player`."""

    def __init__(
        self,
        channel: Channel,
        document: Document,
        opener: Opener,
        screen: Screen,
        navigation: Navigation,
        playback: Playback,
    ) -> None:
        self._channel, self._document, self._opener, self._screen = channel, document, opener, screen
        self._navigation, self._viewport, self._playback = navigation, navigation.viewport, playback
        channel.on(messages.Play, lambda _: self._player.play())
        channel.on(messages.Pause, lambda _: self._player.pause())
        channel.on(messages.Step, lambda _: self._player.step())
        channel.on(messages.Reset, lambda _: self._player.reset())
        channel.on(messages.Random, lambda _: self._player.randomise())
        channel.on(messages.Clear, lambda _: self._clear())
        channel.on(messages.Undo, lambda _: self._undo())
        channel.on(messages.Redo, lambda _: self._revisit(opener.redo))
        channel.report(messages.RUNNING, lambda: self._player.running)
        channel.report(GENERATION, lambda: str(self._player.figures[0]))
        channel.report(POPULATION, lambda: str(self._player.figures[1]))
        channel.report(messages.CAN_UNDO, lambda: bool(document.history.latest or document.holder.floating))
        channel.report(messages.CAN_REDO, lambda: bool(document.history.next))

    @property
    def running(self) -> bool:
        return self._playback.running

    @property
    def figures(self) -> tuple[int, int]:
        return self._document.universe.generation, self._document.universe.population

    def play(self) -> None:
        self._playback.play()

    def pause(self) -> None:
        self._playback.pause()

    def step(self) -> None:
        self._playback.step()

    def reset(self) -> None:
        document, rule = self._document, self._document.rule
        self.pause()
        if not document.at_start:
            self._return_to_start()
        self._navigation.find_pattern()
        if document.rule != rule:
            self._channel.notice(
                "The start has the rule {rule}, so Reset went back to it. Undo returns to {later}.",
                rule=document.rule,
                later=rule,
            )

    def randomise(self) -> None:
        view, rule = self._viewport.cells_in_view, self._document.rule
        area = soup_area(view, rule.grid)
        record = Record(Pattern(soup(area, rule), rule))
        self._opener.open(record, Origin(scratch=True), keep_view=area == view, keep_running=True)
        if area == view:
            self._viewport.hold()
        else:
            self._viewport.fit(area)

    @property
    def _player(self) -> Player:
        return self._screen.cover.player if self._screen.cover else self

    def _return_to_start(self) -> None:
        document, start = self._document, self._document.start
        if document.timeline().edited_on_the_way:  # Those edits are left behind, so their board is kept.
            origin = Origin(edited=not document.slug, saved_as=document.origin.saved_as)
            self._opener.open(Record(start, slug=document.slug), origin, keep_view=True)
        else:
            document.jump(start, document.slug, Timeline.starting(start))

    def _clear(self) -> None:
        """Leave an empty board that is ready to draw on."""
        document, drawable = self._document, self._viewport.drawable
        self.pause()
        if document.universe.population or any(document.span) or document.name:
            self._opener.open(Record(Pattern(rule=document.rule)), Origin(scratch=True), keep_view=drawable)
        elif not drawable:
            self._navigation.fit()

    def _undo(self) -> None:
        if self._document.holder.floating:
            self._document.holder.cancel()
        else:
            self._revisit(self._opener.undo)

    def _revisit(self, move: Callable[[], UndoStep | None]) -> None:
        self.pause()
        generation = self._document.universe.generation
        step = move()
        if step and step.view:
            self._viewport.show(step.view)
        elif self._document.universe.generation != generation:
            self._navigation.find_pattern()
