"""Which board a page shows: at the start, after Back or Forward, and after the worker has died."""

import js
import jsffi

from playlife import messages
from playlife.messages import keeping
from playlife.page.autosave import Autosave
from playlife.page.connection import Connection
from playlife.page.dom import listen, text
from playlife.page.notices import Notices
from playlife.page.store import Store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Visits:
    """Each entry of the tab's history holds the slot of its board, which outranks the link in its address."""

    def __init__(self, worker: Connection, notices: Notices, store: Store, autosave: Autosave) -> None:
        self._worker, self._notices, self._store, self._autosave = worker, notices, store, autosave
        self.named = ""
        """The digest of the board that was last saved by name."""
        self._deaths = 0  # Since the worker was last ready.
        self._move = 0
        self._passed_over = ""  # The digest of work that a new visit's link may take the place of.
        worker.on(keeping.OPENED, self._opened)
        worker.on(keeping.DIED, self._revive)
        worker.on(messages.READY, self._settle)
        worker.on_restart(self._begin)
        listen(js.window, "popstate", self._moved)
        self._begin()

    def _begin(self) -> None:
        def begin_with(entry: "Any", own: bool) -> None:
            fields = {"link": js.location.search + js.location.hash, "first": True, "move": move}
            if entry and _readable(entry):
                self._worker.release(
                    messages.OPEN_LINK, entry.record.slice(0), slot=entry.id, own=own, **fields
                )
            else:
                self._worker.release(messages.OPEN_LINK, None, **fields)
                if entry:
                    self._report_newer()

        def begin_afresh(latest: "Any", _problem: str) -> None:
            if latest and _readable(latest) and latest.edited:
                self._passed_over = latest.digest
            begin_with(latest, False)

        move = self._move
        self._worker.hold()
        if slot := _slot():
            self._autosave.find(slot, lambda entry: begin_with(entry if self._deaths < 2 else None, True))
        elif self._deaths < 2:
            self._store.latest(begin_afresh)
        else:
            begin_with(None, False)

    def _settle(self, _message: object) -> None:
        if self._deaths > 1:
            self._notices.error(text("The engine stopped, and your board could not be opened again."))
        elif self._deaths:
            self._notices.notice(text("The engine stopped. It was restarted with your last saved board."))
        self._deaths, self._passed_over = 0, ""
        self._store.drop_spare_boards()

    def _revive(self, message: "Any") -> None:
        """Restart with the board; then without, in case the board is the cause; then give up."""
        self._deaths += 1
        if self._deaths > 2:
            js.engine.fail(message["reason"])
        else:
            self._worker.restart()

    def _moved(self, _event: object) -> None:
        self._move += 1
        slot, move = _slot(), self._move

        def arrive(entry: "Any") -> None:
            if move != self._move:
                return  # The user has moved on.
            if entry and _readable(entry):
                record = entry.record.slice(0)
                self._worker.send(keeping.RETURN, record, slot=slot, move=move, link=js.location.hash)
                return
            self._worker.send(messages.OPEN_LINK, link=js.location.hash, first=False, move=move)
            if entry:
                self._report_newer()
            elif slot and not js.location.hash:
                self._notices.notice(text("That board is no longer kept."))

        if slot:
            self._autosave.find(slot, arrive)
        else:
            arrive(None)

    def _opened(self, message: "Any") -> None:
        state = jsffi.to_js({"slot": message["slot"]})
        if not self._store.enabled:  # An embedded page shares its history with its host.
            js.engine.attempt(js.history, "replaceState", state, "")
        elif message["move"] is None:
            js.engine.attempt(js.history, "pushState", state, "", js.location.pathname)
        elif message["move"] == self._move:  # Or the address has moved again since.
            js.engine.attempt(js.history, "replaceState", state, "")
        left = message["left"] or ("" if message["restored"] else self._passed_over)
        if left and left != self.named and self._store.enabled:
            if self._autosave.problem:
                self._notices.notice(text("Undo brings your previous board back."))
            else:
                self._notices.notice(text("Your previous board is in My patterns, under Recent boards."))

    def _report_newer(self) -> None:
        self._notices.error(
            text("Your board was saved by a newer version of Play Life, and is left as it is.")
        )


def _readable(entry: "Any") -> bool:
    return bool(entry.version <= keeping.VERSION)


def _slot() -> str:
    state = js.history.state
    return str(state.slot) if state and hasattr(state, "slot") else ""
