"""Gives each board a slot in the browser's storage, and tells the page what to put in the tab's history."""

import time
from typing import NamedTuple

from playlife.app.board.context import BoardContext
from playlife.app.board.document.document import Change
from playlife.app.board.document.opened_board import BoardState, OpenedBoard
from playlife.app.board.document.timeline import Timeline
from playlife.app.board.storage.autosave import Autosave
from playlife.app.board.storage.recorder import Recorder
from playlife.app.messages import storage as messages
from playlife.errors import PatternError


class _Left(NamedTuple):
    """The board that was on screen before this one."""

    opened_board: OpenedBoard
    new_work: bool
    """Whether it was edited while on screen. If so, the user is told where to find it."""


class Slots:
    """Assigns a slot, which is an autosave key, to each board that is opened.

    It is the opener's `Autosaver`.
    """

    def __init__(self, context: BoardContext, recorder: Recorder, autosave: Autosave) -> None:
        self._channel, self._document = context.channel, context.document
        self._recorder, self._autosave = recorder, autosave
        self._tab = ""
        self._edited = False  # Whether this board has been edited since it came on screen.
        self._link_holds = True  # Whether the link in the URL still matches this board.
        self._left = _Left(self._document.opened_board, False)
        self._document.listeners.append(self._hear)
        self._document.on_branch.append(self._store_branch)
        self._channel.on(messages.Tab, self._start)
        self._channel.report(messages.SLOT, lambda: self._document.opened_board.slot)

    def leave(self) -> None:
        self._autosave.send_before_leaving()
        self._left = _Left(self._document.opened_board, self._edited and self._autosave.holds_work)

    def arrive(self, move: int | None) -> None:
        opened_board, last = self._document.opened_board, self._left.opened_board
        restored = bool(opened_board.slot)
        in_place = opened_board.scratch and bool(last.slot) and not last.edited
        if in_place:
            opened_board.slot, last.slot = last.slot, ""
        elif restored and not opened_board.slot.startswith(self._tab):
            # Never write to another tab's slot: copy the board instead.
            opened_board.slot = ""
            if opened_board.edited:
                opened_board.state = BoardState.COPY
        self._begin(
            move,
            in_place,
            restored,
            new_work=opened_board.edited and not opened_board.digest and not restored,
        )

    def come_back(self) -> None:
        self._begin(None, in_place=False, restored=True, new_work=False)
        if self._document.opened_board.edited:  # Its slot may hold a later state, so overwrite that.
            self._autosave.send_changes()

    def resume(self) -> None:
        self._autosave.begin_board(urgent=False)

    def stay(self, move: int | None) -> None:
        self._tell_opened(move, in_place=False, restored=False, left=False)

    def _start(self, sent: messages.Tab) -> None:
        self._tab = sent.tab

    def _begin(self, move: int | None, in_place: bool, restored: bool, new_work: bool) -> None:
        document = self._document
        if self._tab and not document.opened_board.slot:
            document.opened_board.slot = f"{self._tab}-{time.time_ns():x}-{document.revision}"
        self._tell_opened(move, in_place, restored, left=self._left.new_work and not restored)
        self._edited = new_work
        self._autosave.begin_board(urgent=new_work)

    def _tell_opened(self, move: int | None, in_place: bool, restored: bool, left: bool) -> None:
        self._link_holds = True
        if slot := self._document.opened_board.slot:
            digest = self._autosave.digest if left else ""
            self._channel.send(
                messages.Opened(slot=slot, move=move, in_place=in_place, restored=restored, left=digest)
            )

    def _hear(self, event: Change) -> None:
        if event == "edited" and self._document.opened_board.slot:
            self._edited = True
            if self._link_holds:
                self._link_holds = False
                self._channel.send(messages.Diverged())

    def _store_branch(self, timeline: Timeline) -> None:
        """Store edits that are about to be discarded as a separate board, under Recent boards."""
        opened_board = self._document.opened_board
        if not (opened_board.slot and opened_board.edited):
            return
        try:
            data, summary = self._recorder.record_branch(timeline)
        except PatternError:  # It is too large to store, which Autosave has told the user.
            return
        message = messages.BoardRecord(
            slot=f"{self._tab}-{summary['digest']}",
            summary=summary,
            edited=True,
            spare=False,
            outdates="",
            saved_as=opened_board.saved_as,
            milliseconds=0,
            data=data,
        )
        self._channel.send(message)
        self._autosave.send_after_branch()
