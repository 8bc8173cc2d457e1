"""Sends the page a record of the board to store whenever it has changed.

An edit is sent at once. For anything else the page asks, as often as the status and the last save's cost allow.
"""

import time

from playlife.app.board.context import BoardContext
from playlife.app.board.document.opened_board import BoardState
from playlife.app.board.storage.changes import ChangeTracker, Pending
from playlife.app.board.storage.recorder import Recorder
from playlife.app.messages import storage as messages
from playlife.errors import PatternError


class Autosave:
    """Sends the board's record, and says whether it holds work and which stored board it supersedes."""

    def __init__(self, context: BoardContext, recorder: Recorder) -> None:
        self._channel, self._document, self._recorder = context.channel, context.document, recorder
        self._changes = ChangeTracker(context)
        self.digest = ""
        """The digest of the board as it was last sent."""
        self._opened_revision = -1
        self._told_too_large = False
        context.after_each_message.append(self._send_if_urgent)
        self._channel.on(messages.AskRecord, lambda _: self.send_changes())
        self._channel.report(messages.CHANGED, self._changes.unsent)

    @property
    def holds_work(self) -> bool:
        """Whether the board has edits that would be lost if it were not stored."""
        document = self._document
        first, last = document.span
        has_words = document.name or document.author or document.comments
        has_cells = document.universe.population or first < last or document.age
        return document.opened_board.edited and bool(has_cells or has_words)

    def begin_board(self, urgent: bool) -> None:
        """Start tracking a newly opened board. If `urgent`, it is sent at once."""
        self._opened_revision, self.digest, self._told_too_large = self._document.revision, "", False
        self._changes.mark_unsent()
        self._changes.pending = Pending.EDIT if urgent else Pending.CHANGE

    def send_changes(self) -> None:
        if self._changes.unsent():
            # Mark it first, so that a board that is too large to record is not retried for ever.
            self._changes.mark_sent()
            self._send_record()

    def send_again(self) -> None:
        """Send the board even though its cells are unchanged, because its saved state has changed."""
        self._changes.mark_unsent()
        self.send_changes()

    def send_after_branch(self) -> None:
        """Send the board again after a discarded branch was sent.

        The page assumes that the last record it received is the board on screen.
        """
        self._changes.pending = Pending.EDIT

    def send_before_leaving(self) -> None:
        """Send any change before the board is replaced, even if it is large and running."""
        if self._changes.pending is Pending.RUN:
            self._changes.pending = Pending.CHANGE
        self.send_changes()

    def _send_if_urgent(self) -> None:
        if self._changes.is_urgent:
            self.send_changes()

    def _send_record(self) -> None:
        board, began = self._document.opened_board, time.perf_counter()
        changed = self._document.revision != self._opened_revision
        if changed and board.state is BoardState.COPY:
            board.state = BoardState.UNSAVED
        work, self.digest = self.holds_work, ""
        try:
            data, summary = self._recorder.record(work)
        except PatternError as error:
            if not self._told_too_large:
                self._told_too_large = True
                self._channel.error(error)
            return
        self.digest = summary["digest"]
        message = messages.BoardRecord(
            slot=board.slot,
            summary=summary,
            edited=work,
            spare=not work or board.state is BoardState.COPY,
            outdates=board.digest if work and changed and self.digest != board.digest else "",
            saved_as=board.saved_as,
            milliseconds=round((time.perf_counter() - began) * 1000),
            data=data,
        )
        self._channel.send(message)
