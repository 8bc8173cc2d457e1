"""Sends the page a record of the board to store whenever it has changed.

An edit is sent at once. For anything else the page asks, as often as the status and the last save's cost allow.
"""

import time
from enum import Enum, auto
from typing import NamedTuple

from playlife.app.board.context import BoardContext
from playlife.app.board.document.document import Change
from playlife.app.board.document.opened_board import BoardState
from playlife.app.board.storage.recorder import Recorder
from playlife.app.messages import storage as messages
from playlife.errors import PatternError
from playlife.formats.records.boards import Floating
from playlife.quadtree import Rect

# Cells. A larger board is not saved while it merely runs, because the snapshot would cause a stutter.
_LARGE = 100_000


class Pending(Enum):
    """What has happened to the board since it was last sent."""

    RUN = auto()
    """It has only run, or not changed at all. Running can be repeated, so saving is not urgent."""
    CHANGE = auto()
    """It was opened or moved through time, and has no edits."""
    EDIT = auto()
    """It was edited. It is sent as soon as the current message has been handled."""
    STROKE = auto()
    """A stroke is under way. The page's timer saves it, to avoid a save for every move of the pointer."""


class _Sent(NamedTuple):
    """The board as it was when it was last sent."""

    revision: int
    view: Rect
    floating: Floating | None
    undo_step: object
    """The latest undo step then. Further edits in the same step are part of one stroke."""
    digest: str


class Autosave:
    """Tracks whether the board has changed since it was last stored, and sends the page its record."""

    def __init__(self, context: BoardContext, recorder: Recorder) -> None:
        self._channel, self._document, self._viewport = context.channel, context.document, context.viewport
        self._playback, self._recorder = context.playback, recorder
        self._pending = Pending.CHANGE
        self._sent: _Sent | None = None
        self._opened_revision = -1
        self._told_too_large = False
        self._document.listeners.append(self._hear)
        context.after_each_message.append(self._send_edit)
        self._channel.on(messages.AskRecord, lambda _: self.send_changes())
        self._channel.report(messages.CHANGED, self._changed)

    @property
    def holds_work(self) -> bool:
        """Whether the board has edits that would be lost if it were not stored."""
        document = self._document
        first, last = document.span
        has_words = document.name or document.author or document.comments
        has_cells = document.universe.population or first < last or document.age
        return document.opened_board.edited and bool(has_cells or has_words)

    @property
    def digest(self) -> str:
        """The digest of the board as it was last sent."""
        return self._sent.digest if self._sent else ""

    def begin_board(self, urgent: bool) -> None:
        """Start tracking a newly opened board. If `urgent`, it is sent at once."""
        self._opened_revision, self._sent, self._told_too_large = self._document.revision, None, False
        self._pending = Pending.EDIT if urgent else Pending.CHANGE

    def send_again(self) -> None:
        """Send the board even though its cells are unchanged, because its saved state has changed."""
        self._sent = None
        self.send_changes()

    def send_changes(self) -> None:
        if not self._changed():
            return
        document, opened_board, began = self._document, self._document.opened_board, time.perf_counter()
        changed = document.revision != self._opened_revision
        if changed and opened_board.state is BoardState.COPY:
            opened_board.state = BoardState.UNSAVED
        # Mark it as sent first, so that a board that is too large to record is not retried for ever.
        view, floating = self._viewport.cells_in_view, document.floating_owner.floating
        self._sent = sent = _Sent(document.revision, view, floating, document.history.latest, "")
        self._pending, work = Pending.RUN, self.holds_work
        try:
            data, summary = self._recorder.record(work)
        except PatternError as error:
            if not self._told_too_large:
                self._told_too_large = True
                self._channel.error(error)
            return
        self._sent = sent._replace(digest=summary["digest"])
        message = messages.BoardRecord(
            slot=opened_board.slot,
            summary=summary,
            edited=work,
            spare=not work or opened_board.state is BoardState.COPY,
            outdates=opened_board.digest if work and changed and self.digest != opened_board.digest else "",
            saved_as=opened_board.saved_as,
            milliseconds=round((time.perf_counter() - began) * 1000),
            data=data,
        )
        self._channel.send(message)

    def send_after_branch(self) -> None:
        """Send the board again after a discarded branch was sent.

        The page assumes that the last record it received is the board on screen.
        """
        self._pending = Pending.EDIT

    def send_before_leaving(self) -> None:
        """Send any change before the board is replaced, even if it is large and running."""
        if self._pending is Pending.RUN:
            self._pending = Pending.CHANGE
        self.send_changes()

    def _hear(self, event: Change) -> None:
        document, sent = self._document, self._sent
        if event == "finished":
            self._sent = sent and sent._replace(undo_step=None)
            if self._pending is Pending.STROKE:
                self._pending = Pending.EDIT
        elif not document.opened_board.edited:
            self._pending = Pending.CHANGE
        elif sent and sent.undo_step and sent.undo_step is document.history.latest:
            self._pending = Pending.STROKE
        else:
            self._pending = Pending.EDIT

    def _changed(self) -> messages.Change:
        document, sent = self._document, self._sent
        if not document.opened_board.slot:
            return ""
        if sent and document.floating_owner.floating != sent.floating:
            return "edit"
        if sent and document.revision == sent.revision:
            return "" if self._viewport.cells_in_view == sent.view else "view"
        if self._pending in (Pending.EDIT, Pending.STROKE):
            return "edit"
        only_ran = sent and self._pending is Pending.RUN and self._playback.busy
        return "" if only_ran and document.universe.population > _LARGE else "board"

    def _send_edit(self) -> None:
        """Send an edit at once, and a floating pattern when it appears or goes.

        Its moves wait for the page's timer.
        """
        was_floating = bool(self._sent and self._sent.floating)
        if self._pending is Pending.EDIT or was_floating != bool(self._document.floating_owner.floating):
            self.send_changes()
