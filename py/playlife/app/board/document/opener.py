"""Replacing the board. Everything that does so goes through `Opener`, which saves the user's work first."""

from collections.abc import Callable, Container
from typing import Protocol

from playlife.app.board.channel import Channel
from playlife.app.board.document.document import Document, starting_step
from playlife.app.board.document.history import UndoHistory, UndoStep
from playlife.app.board.document.opened_board import OpenedBoard
from playlife.app.board.document.timeline import Timeline
from playlife.formats.records.boards import Record
from playlife.quadtree import Rect
from playlife.rules import ParsedRule
from playlife.snapshot import Snapshot


class Autosaver(Protocol):
    """Gives each board a slot in the browser's storage, and an entry in the tab's history."""

    def leave(self) -> None:
        """Called just before another board replaces this one."""

    def arrive(self, move: int | None) -> None:
        """Called when a board has been opened. `move` counts the URL's changes, if one of them led here."""

    def come_back(self) -> None:
        """Called when Undo, Redo or a restart has brought back a board that was here before."""

    def resume(self) -> None:
        """Called when the user's board is back in place of a temporary one."""

    def stay(self, move: int | None) -> None:
        """Called when the URL changed but no board was opened."""


class ViewControl(Protocol):
    """What the opener needs in order to read and set the view."""

    @property
    def cells_in_view(self) -> Rect: ...

    def show(self, view: Rect | None) -> None:
        """Show that area, or fit the whole pattern if it is None."""


class Opener:
    """Switches the document to another board, and updates the autosave, the view and playback to match."""

    autosaver: Autosaver

    def __init__(
        self, channel: Channel, document: Document, view_control: ViewControl, pause: Callable[[], None]
    ) -> None:
        self._channel, self._document = channel, document
        self._view_control, self._pause = view_control, pause
        self.listeners: list[Callable[[Record, OpenedBoard], None]] = []
        """Called when a new pattern is opened, but not when Reset returns to the start."""
        self._set_aside: tuple[UndoStep, UndoHistory] | None = None

    def open(
        self,
        record: Record,
        opened_board: OpenedBoard | None = None,
        *,
        move: int | None = None,
        keep_view: bool = False,
        keep_running: bool = False,
        view_left: Rect | None = None,
    ) -> None:
        """Open a record, as one undo step. If the pattern cannot be run, nothing changes.

        A caller that has already set the view passes `keep_view`, and gives the previous view as `view_left`
        for Undo.
        """
        pattern, opened_board = record.pattern, opened_board or OpenedBoard()
        if record.edited and not opened_board.edited:
            opened_board.note_edit()
        self.close_temporary()
        self.autosaver.leave()
        leaving = view_left if keep_view else self._view_control.cells_in_view
        self._document.load(pattern, opened_board, record.slug, leaving, Timeline.from_record(record))
        if not keep_running:
            self._pause()
        if not keep_view:
            self._view_control.show(Rect(*record.view) if record.view else None)
        if opened_board.scratch or not keep_view:
            for listener in self.listeners:
                listener(record, opened_board)
        self.autosaver.arrive(move)
        if pattern.dropped:
            report_dropped(self._channel, pattern.rule, pattern.dropped)

    def open_temporary(self, pattern: Snapshot) -> None:
        """Show a board that is never stored, and has undo steps of its own. The caller sets the view.

        The user's board and its undo steps are set aside until `close_temporary`, or until a board is opened.
        """
        document = self._document
        self.autosaver.leave()
        aside = self._set_aside or (document.present(self._view_control.cells_in_view), document.history)
        document.switch_to(starting_step(pattern), UndoHistory())
        self._set_aside = aside
        self._pause()

    def close_temporary(self) -> None:
        """Bring back the user's board, if it was set aside."""
        if self._set_aside:
            (step, history), self._set_aside = self._set_aside, None
            self._document.switch_to(step, history)
            self._pause()
            self._view_control.show(step.view)
            self.autosaver.resume()

    def undo(self) -> UndoStep | None:
        return self._revisit(self._document.history.latest, self._document.undo)

    def redo(self) -> UndoStep | None:
        return self._revisit(self._document.history.next, self._document.redo)

    def go_back_past(self, boards: Container[OpenedBoard]) -> None:
        """Return to the latest board that is not in `boards`, and drop the undo steps in between."""
        history = self._document.history
        while history.latest and history.latest.opened_board in boards:
            history.drop_latest()
        if step := history.latest:
            self.autosaver.leave()
            self._document.retract()
            self._pause()
            self._view_control.show(step.view)
            self.autosaver.come_back()

    def resume(self, steps: list[UndoStep]) -> None:
        """Restore the undo steps of a worker that was restarted. The last step is its board."""
        self.close_temporary()
        self.autosaver.leave()
        self._document.history.clear()
        for step in steps:
            self._document.history.push(step)
        self._document.retract()
        self._view_control.show(steps[-1].view)
        self.autosaver.come_back()

    def _revisit(self, step: UndoStep | None, move: Callable[[Rect], None]) -> UndoStep | None:
        if step:
            another_board = step.opened_board is not self._document.opened_board
            if another_board:
                self.autosaver.leave()
            move(self._view_control.cells_in_view)
            if another_board:
                self.autosaver.come_back()
        return step


def report_dropped(channel: Channel, rule: ParsedRule, count: int) -> None:
    channel.notice("Cells outside the grid of {rule} were left out: {count}.", rule=rule, count=f"{count:,}")
