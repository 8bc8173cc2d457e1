"""Sends the page a record of the board to store whenever it has changed.

An edit is sent at once. For anything else the page asks, as often as the status and the last save's cost allow.
"""

import time
from enum import Enum, auto
from typing import NamedTuple

from playlife.app.board.document.document import Change
from playlife.app.board.document.origin import BoardState
from playlife.app.board.parts import Parts
from playlife.app.board.storage.recorder import Recorder
from playlife.app.messages import storage as messages
from playlife.errors import PatternError
from playlife.formats.records.boards import Floating
from playlife.quadtree import Rect

_LARGE = 100_000  # Cells. A snapshot of more would make a run stumble.


class Pending(Enum):
    """What has happened to the board since it was last sent."""

    RUN = auto()
    """At most it has run, which the rule can do again."""
    CHANGE = auto()
    """It has been opened, or moved through time. It holds no work."""
    EDIT = auto()
    """The user's work has changed. It is sent after the message that changed it."""
    STROKE = auto()
    """A stroke goes on. The page's timer saves it, or each move of the pointer would cost a save."""


class _Sent(NamedTuple):
    """The board as it was when it was last sent."""

    revision: int
    view: Rect
    floating: Floating | None
    undo_step: object
    """That of a stroke which was under way."""
    digest: str


class Autosave:
    def __init__(self, parts: Parts, recorder: Recorder) -> None:
        self._channel, self._document, self._viewport = parts.channel, parts.document, parts.viewport
        self._playback, self._recorder = parts.playback, recorder
        self._pending = Pending.CHANGE
        self._sent: _Sent | None = None
        self._opened_revision = -1
        self._told_too_large = False
        self._document.listeners.append(self._hear)
        parts.after_each_message.append(self._send_edit)
        self._channel.on(messages.Keep, lambda _: self.send_changes())
        self._channel.report(messages.CHANGED, self._changed)

    @property
    def holds_work(self) -> bool:
        """Whether the board could not simply be opened again from where it came."""
        document = self._document
        first, last = document.span
        has_words = document.name or document.author or document.comments
        has_cells = document.universe.population or first < last or document.age
        return document.origin.edited and bool(has_cells or has_words)

    @property
    def digest(self) -> str:
        """Of the board as it was last sent."""
        return self._sent.digest if self._sent else ""

    def begin_board(self, urgent: bool) -> None:
        """Called when another board is on screen. An `urgent` one is sent at once."""
        self._opened_revision, self._sent, self._told_too_large = self._document.revision, None, False
        self._pending = Pending.EDIT if urgent else Pending.CHANGE

    def send_again(self) -> None:
        """Called when the board's cells are the same, but its state or what it was saved as has changed."""
        self._sent = None
        self.send_changes()

    def send_changes(self) -> None:
        if not self._changed():
            return
        document, origin, began = self._document, self._document.origin, time.perf_counter()
        changed = document.revision != self._opened_revision
        if changed and origin.state is BoardState.COPY:
            origin.state = BoardState.UNSAVED
        # Noted first, so that a board that cannot be recorded is not tried for ever.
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
        kept = messages.Kept(
            slot=origin.slot,
            summary=summary,
            edited=work,
            spare=not work or origin.state is BoardState.COPY,
            outdates=origin.digest if work and changed and self.digest != origin.digest else "",
            saved_as=origin.saved_as,
            milliseconds=round((time.perf_counter() - began) * 1000),
            data=data,
        )
        self._channel.send(kept)

    def send_after_branch(self) -> None:
        """The page takes the last record that it gets for the board on screen, so one must follow soon."""
        self._pending = Pending.EDIT

    def send_before_leaving(self) -> None:
        """Even a large board that is running is sent."""
        if self._pending is Pending.RUN:
            self._pending = Pending.CHANGE
        self.send_changes()

    def _hear(self, event: Change) -> None:
        document, sent = self._document, self._sent
        if event == "finished":
            self._sent = sent and sent._replace(undo_step=None)
            if self._pending is Pending.STROKE:
                self._pending = Pending.EDIT
        elif not document.origin.edited:
            self._pending = Pending.CHANGE
        elif sent and sent.undo_step and sent.undo_step is document.history.latest:
            self._pending = Pending.STROKE
        else:
            self._pending = Pending.EDIT

    def _changed(self) -> messages.Change:
        document, sent = self._document, self._sent
        if not document.origin.slot:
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
        """A floating pattern is sent when it comes or goes. Its moves are left to the page's timer."""
        was_floating = bool(self._sent and self._sent.floating)
        if self._pending is Pending.EDIT or was_floating != bool(self._document.floating_owner.floating):
            self.send_changes()
