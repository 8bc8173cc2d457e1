"""The transport bar's commands: Play, Step, Reset, Random, Clear, Undo and Redo."""

from collections.abc import Callable

from playlife.analysis.random_fill import soup, soup_area
from playlife.app.board.channel import Channel
from playlife.app.board.document.document import Document
from playlife.app.board.document.history import UndoStep
from playlife.app.board.document.opened_board import BoardState, OpenedBoard
from playlife.app.board.document.opener import Opener
from playlife.app.board.document.timeline import Timeline
from playlife.app.board.modes import Modes
from playlife.app.board.modes.mode import Player
from playlife.app.board.playback.playback import Playback
from playlife.app.board.preferences import UserPreferences
from playlife.app.board.view.navigation import Navigation
from playlife.app.messages import playback as messages
from playlife.app.messages.document import GENERATION, POPULATION
from playlife.formats.records.boards import Record
from playlife.quadtree import Rect
from playlife.snapshot import Snapshot

# Sizes of a cell in CSS pixels.
_TEEMING_CELL = 4  # The largest for Random. With larger cells, a screenful of soup dies out too soon.
_FINGER_CELL = 24
_SMALLEST_CLEARED_CELL = 8


class Transport:
    """Handles the transport bar. Commands go to the open lab if there is one, and otherwise to the board."""

    def __init__(
        self,
        channel: Channel,
        document: Document,
        opener: Opener,
        modes: Modes,
        navigation: Navigation,
        playback: Playback,
        preferences: UserPreferences,
    ) -> None:
        self._channel, self._document, self._opener, self._modes = channel, document, opener, modes
        self._navigation, self._viewport, self._playback = navigation, navigation.viewport, playback
        self._preferences = preferences
        self.on_clear: list[Callable[[], None]] = []
        self.on_reset: list[Callable[[], None]] = []
        channel.on(messages.Play, lambda _: self.player.play())
        channel.on(messages.Pause, lambda _: self.player.pause())
        channel.on(messages.Step, lambda _: self.player.step())
        channel.on(messages.Reset, lambda _: self.player.reset())
        channel.on(messages.Random, lambda _: self.player.randomise())
        channel.on(messages.Clear, lambda _: self._clear())
        channel.on(messages.Undo, lambda _: self._undo())
        channel.on(messages.Redo, lambda _: self._revisit(opener.redo))
        channel.report(messages.RUNNING, lambda: self.player.running)
        channel.report(GENERATION, lambda: str(self.player.figures[0]))
        channel.report(POPULATION, lambda: str(self.player.figures[1]))
        channel.report(
            messages.CAN_UNDO, lambda: bool(document.history.latest or document.floating_owner.floating)
        )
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
        if self._viewport.strayed:
            self._navigation.fit()
        else:
            self._navigation.find_pattern()
        for listener in self.on_reset:
            listener()
        if document.rule != rule:
            self._channel.notice(
                "The start has the rule {rule}, so Reset went back to it. Undo returns to {later}.",
                rule=document.rule,
                later=rule,
            )

    def randomise(self) -> None:
        """Replace the board with a random soup that fills the screen, within the grid and the size limit."""
        viewport, rule = self._viewport, self._document.rule
        left = self._zoom_to(_TEEMING_CELL) if viewport.cell_size > _TEEMING_CELL else None
        screenful = viewport.cells_on_canvas
        area = soup_area(screenful, rule.grid)
        if area != screenful:
            left = left or viewport.cells_in_view
            viewport.fit(area)
        record = Record(Snapshot(soup(area, rule), rule))
        self._opener.open(
            record, OpenedBoard(BoardState.SCRATCH), keep_view=True, keep_running=True, view_left=left
        )
        if area == screenful:
            viewport.hold()
        viewport.watching = None  # A soup fills the view, so there is nothing for the camera to track.

    @property
    def player(self) -> Player:
        return replacement.player if (replacement := self._modes.replacement) else self

    def _return_to_start(self) -> None:
        document, start = self._document, self._document.start
        if not document.timeline().edited_on_the_way:
            document.jump(start, document.slug, Timeline.starting(start))
        elif self._playback.replays_edits:
            document.jump(start, document.slug, document.timeline())
        else:  # Reset discards the later edits, so open a new board and leave this one in Recent boards.
            record = Record(
                start, slug=document.slug, edited=document.opened_board.edited and not document.slug
            )
            self._opener.open(record, OpenedBoard(saved_as=document.opened_board.saved_as), keep_view=True)

    def _clear(self) -> None:
        """Leave an empty board that is ready to draw on."""
        document, viewport = self._document, self._viewport
        self.pause()
        cramped = viewport.cell_size < _SMALLEST_CLEARED_CELL
        left = viewport.cells_in_view if cramped or self._preferences.touch else None
        if document.universe.population or any(document.span) or document.name or document.comments:
            blank = Record(Snapshot(rule=document.rule))
            self._opener.open(blank, OpenedBoard(BoardState.SCRATCH), keep_view=True, view_left=left)
        if cramped:
            self._navigation.fit()
        if self._preferences.touch and viewport.cell_size < _FINGER_CELL:
            viewport.zoom_to(_FINGER_CELL)
        viewport.watch_what_is_drawn()
        for listener in self.on_clear:
            listener()

    def _zoom_to(self, cell_size: float) -> Rect:
        """Zoom to a cell size, and return the previous view."""
        left = self._viewport.cells_in_view
        self._viewport.zoom_to(cell_size)
        return left

    def _undo(self) -> None:
        if self._document.floating_owner.floating:
            self._document.floating_owner.cancel()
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
