"""The one door: whatever puts another board in the document comes through here, and the user's work is kept first."""

from collections.abc import Callable, Container
from typing import Protocol

from playlife.app.board.channel import Channel
from playlife.app.board.document.document import Document
from playlife.app.board.document.history import UndoStep
from playlife.app.board.document.origin import Origin
from playlife.app.board.document.timeline import Timeline
from playlife.formats.records.boards import Record
from playlife.quadtree import Rect
from playlife.rules import ParsedRule


class Autosaver(Protocol):
    """Gives each board a slot in the browser's storage, and an entry in the tab's history."""

    def leave(self) -> None:
        """Called just before another board replaces this one."""

    def arrive(self, move: int | None) -> None:
        """Called when a board has been opened. `move` counts the URL's changes, if one of them led here."""

    def come_back(self) -> None:
        """Called when Undo, Redo or a restart has brought back a board that was here before."""

    def stay(self, move: int | None) -> None:
        """Called when the URL changed but no board was opened."""


class ViewControl(Protocol):
    @property
    def cells_in_view(self) -> Rect: ...

    def show(self, view: Rect | None) -> None:
        """Go to a view, or else to the whole pattern."""


class Opener:
    autosaver: Autosaver

    def __init__(
        self, channel: Channel, document: Document, view_control: ViewControl, pause: Callable[[], None]
    ) -> None:
        self._channel, self._document, self._view_control, self._pause = (
            channel,
            document,
            view_control,
            pause,
        )
        self.listeners: list[Callable[[Record, Origin], None]] = []
        """Told of each opening that brings something new to look at, which a return to the start does not."""

    def open(
        self,
        record: Record,
        origin: Origin | None = None,
        *,
        move: int | None = None,
        keep_view: bool = False,
        keep_running: bool = False,
        view_left: Rect | None = None,
    ) -> None:
        """One undo step. If the pattern cannot be run, nothing changes.

        A caller that has set the view itself keeps it, and gives the one for Undo to return to as `view_left`.
        """
        pattern, origin = record.pattern, origin or Origin()
        if record.edited and not origin.edited:
            origin.note_edit()
        self.autosaver.leave()
        leaving = view_left if keep_view else self._view_control.cells_in_view
        self._document.load(pattern, origin, record.slug, leaving, Timeline.from_record(record))
        if not keep_running:
            self._pause()
        if not keep_view:
            self._view_control.show(Rect(*record.view) if record.view else None)
        if origin.scratch or not keep_view:
            for listener in self.listeners:
                listener(record, origin)
        self.autosaver.arrive(move)
        if pattern.dropped:
            report_dropped(self._channel, pattern.rule, pattern.dropped)

    def undo(self) -> UndoStep | None:
        return self._revisit(self._document.history.latest, self._document.undo)

    def redo(self) -> UndoStep | None:
        return self._revisit(self._document.history.next, self._document.redo)

    def go_back_past(self, origins: Container[Origin]) -> None:
        """Return to the latest board that is none of these, as if they had never been opened."""
        history = self._document.history
        while history.latest and history.latest.origin in origins:
            history.drop_latest()
        if step := history.latest:
            self.autosaver.leave()
            self._document.retract()
            self._pause()
            self._view_control.show(step.view)
            self.autosaver.come_back()

    def resume(self, steps: list[UndoStep]) -> None:
        """Take up another worker's undo steps, of which the last is its board."""
        self.autosaver.leave()
        self._document.history.clear()
        for step in steps:
            self._document.history.push(step)
        self._document.retract()
        self._view_control.show(steps[-1].view)
        self.autosaver.come_back()

    def _revisit(self, step: UndoStep | None, move: Callable[[Rect], None]) -> UndoStep | None:
        if step:
            another_board = step.origin is not self._document.origin
            if another_board:
                self.autosaver.leave()
            move(self._view_control.cells_in_view)
            if another_board:
                self.autosaver.come_back()
        return step


def report_dropped(channel: Channel, rule: ParsedRule, count: int) -> None:
    channel.notice("Cells outside the grid of {rule} were left out: {count}.", rule=rule, count=f"{count:,}")
