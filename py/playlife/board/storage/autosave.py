"""Sends the page records to store, and knows which slot each board belongs in.

An edit is sent at once. For anything else the page asks, as often as the status and the last save's cost allow.
"""

import time

from playlife.board.document.document import Change
from playlife.board.document.history import UndoStep
from playlife.board.document.origin import Origin
from playlife.board.parts import Parts
from playlife.board.storage.recorder import Recorder
from playlife.errors import PatternError
from playlife.messages import storage as messages

_LARGE = 100_000  # Cells. A snapshot of more would make a run stumble.


class Autosave:
    """The opener's `Keeper`."""

    def __init__(self, parts: Parts, recorder: Recorder) -> None:
        self._channel, self._document, self._viewport = parts.channel, parts.document, parts.viewport
        self._playback, self._recorder = parts.playback, recorder
        self._tab = ""
        self._arrived = -1  # The document's revision when this board came.
        self._refused: Origin | None = None  # The board that the user was last told is too large.
        self._address_holds = True  # Whether a link in the address may still open this board.
        # As of the last save:
        self._kept_revision = -1
        self._kept_view: object = None
        self._kept_step: UndoStep | None = None
        self._digest = ""
        # Since then:
        self._edit_waits = self._only_ran = False
        # Of the board that was last left:
        self._left_work = ""  # Its digest, if it held work.
        self._left_disposable: Origin | None = None
        self._document.listeners.append(self._hear)
        parts.after_each_message.append(self._keep_edit)
        self._channel.on(messages.Tab, self._start)
        self._channel.on(messages.Keep, lambda _: self._keep())
        self._channel.report(messages.CHANGED, self._changed)
        self._channel.report(messages.SLOT, lambda: self._document.origin.slot)

    @property
    def holds_work(self) -> bool:
        """Whether the board could not simply be opened again from where it came."""
        document, origin = self._document, self._document.origin
        own = origin.edited or origin.scratch or (self._has_changed and not document.slug)
        return own and bool(document.universe.population or not document.at_start)

    def keep_again(self) -> None:
        """What the entry says of the board has changed."""
        self._kept_revision, self._only_ran = -1, False
        self._keep()

    def leave(self) -> None:
        origin = self._document.origin
        origin.changed = self._has_changed
        self._only_ran = False
        self._keep()
        work = bool(origin.slot) and self.holds_work
        self._left_work = self._digest if work else ""
        disposable = not origin.edited and (origin.scratch or not work)
        self._left_disposable = origin if disposable and origin.slot else None

    def arrive(self, move: int | None) -> None:
        origin, last = self._document.origin, self._left_disposable
        restored, in_place = bool(origin.slot), False
        if origin.scratch and last:
            origin.slot, last.slot, in_place = last.slot, "", True
        elif restored and not origin.slot.startswith(self._tab):  # Another tab's slot is never written.
            origin.slot, origin.copy = "", True
        self._settle_in(move, in_place, restored, "" if restored or in_place else self._left_work)
        self._edit_waits = origin.edited and not origin.digest

    def come_back(self) -> None:
        self._settle_in(None, in_place=True, restored=True)

    def stay(self, move: int | None) -> None:
        self._tell_opened(move, in_place=False, restored=False, left="")

    @property
    def _has_changed(self) -> bool:
        return self._document.origin.changed or self._document.revision != self._arrived

    def _start(self, sent: messages.Tab) -> None:
        self._tab = sent.tab

    def _settle_in(self, move: int | None, in_place: bool, restored: bool, left: str = "") -> None:
        document = self._document
        self._arrived = document.revision
        if self._tab and not document.origin.slot:
            document.origin.slot = f"{self._tab}-{time.time_ns():x}-{document.revision}"
        self._tell_opened(move, in_place, restored, left)

    def _tell_opened(self, move: int | None, in_place: bool, restored: bool, left: str) -> None:
        self._address_holds = True
        if slot := self._document.origin.slot:
            self._channel.send(
                messages.Opened(slot=slot, move=move, in_place=in_place, restored=restored, left=left)
            )

    def _hear(self, event: Change) -> None:
        origin = self._document.origin
        if event == "finished":
            self._kept_step = None
            return
        self._only_ran = False
        self._edit_waits |= origin.edited
        if event == "edited" and origin.slot and self._address_holds:
            self._address_holds = False
            self._channel.send(messages.Diverged())

    def _changed(self) -> messages.Change:
        document = self._document
        if not document.origin.slot:
            return ""
        if document.revision == self._kept_revision:
            return "" if self._viewport.cells_in_view == self._kept_view else "view"
        if self._edit_waits:
            return "edit"
        # What the rule made can be made again, so on a large board it waits for a pause.
        can_wait = self._playback.busy and self._only_ran and document.universe.population > _LARGE
        return "" if can_wait else "board"

    def _keep_edit(self) -> None:
        """The middle of a stroke is left to the page's timer, or each move of the pointer would cost a save."""
        mid_stroke = self._kept_step is not None and self._kept_step is self._document.history.latest
        if self._changed() == "edit" and not mid_stroke:
            self._keep()

    def _keep(self) -> None:
        if not self._changed():
            return
        document, origin, began = self._document, self._document.origin, time.perf_counter()
        # First, so that a board that cannot be kept is not tried for ever.
        self._kept_revision, self._kept_view = document.revision, self._viewport.cells_in_view
        self._kept_step, self._digest = document.history.latest, ""
        self._edit_waits, self._only_ran = False, True
        work = self.holds_work
        try:
            data, summary = self._recorder.record(work)
        except PatternError as error:
            if self._refused is not origin:
                self._refused = origin
                self._channel.error(error)
            return
        self._digest = summary["digest"]
        grown = work and self._has_changed and self._digest != origin.digest
        kept = messages.Kept(
            slot=origin.slot,
            summary=summary,
            edited=work,
            spare=not work or (origin.copy and not self._has_changed),
            outdates=origin.digest if grown else "",
            saved_as=origin.saved_as,
            milliseconds=round((time.perf_counter() - began) * 1000),
            data=data,
        )
        self._channel.send(kept)
