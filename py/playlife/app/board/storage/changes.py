"""Tracks what has happened to the board since its record was last sent to the page."""

from enum import Enum, auto
from typing import NamedTuple

from playlife.app.board.context import BoardContext
from playlife.app.board.document.document import Change
from playlife.app.messages import storage as messages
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


class ChangeTracker:
    """Says whether the board needs storing, and how soon."""

    def __init__(self, context: BoardContext) -> None:
        self._document, self._viewport, self._playback = context.document, context.viewport, context.playback
        self.pending = Pending.CHANGE
        self._sent: _Sent | None = None
        self._stroke: object = None  # The undo step that was last sent, while further edits may join it.
        self._document.listeners.append(self._hear)

    def mark_sent(self) -> None:
        document = self._document
        self._sent = _Sent(document.revision, self._viewport.cells_in_view, document.floating_owner.floating)
        self.pending, self._stroke = Pending.RUN, document.history.latest

    def mark_unsent(self) -> None:
        self._sent = self._stroke = None

    def unsent(self) -> messages.Change:
        """The most important kind of change that has not been sent, or "" if there is nothing to store now."""
        document, sent = self._document, self._sent
        if not document.opened_board.slot:
            return ""
        if sent and document.floating_owner.floating != sent.floating:
            return "edit"
        if sent and document.revision == sent.revision:
            return "" if self._viewport.cells_in_view == sent.view else "view"
        if self.pending in (Pending.EDIT, Pending.STROKE):
            return "edit"
        only_ran = sent and self.pending is Pending.RUN and self._playback.busy
        return "" if only_ran and document.universe.population > _LARGE else "board"

    @property
    def is_urgent(self) -> bool:
        """Whether the board was edited, or a floating pattern came or went. Its moves wait for the page's timer."""
        was_floating = bool(self._sent and self._sent.floating)
        return self.pending is Pending.EDIT or was_floating != bool(self._document.floating_owner.floating)

    def _hear(self, event: Change) -> None:
        if event == "finished":  # The stroke has ended.
            self._stroke = None
            if self.pending is Pending.STROKE:
                self.pending = Pending.EDIT
        elif not self._document.opened_board.edited:
            self.pending = Pending.CHANGE
        elif self._stroke and self._stroke is self._document.history.latest:
            self.pending = Pending.STROKE
        else:
            self.pending = Pending.EDIT
