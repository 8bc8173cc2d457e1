"""Which board a page shows: at the start, after Back or Forward, and after the worker has died."""

from typing import Any

import js
import jsffi

from playlife.app.messages.files import OpenLink
from playlife.app.messages.shell import Died
from playlife.app.messages.storage import Diverged, Opened
from playlife.app.page.shell import address
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import listen, text
from playlife.app.page.shell.notices import Notices
from playlife.app.page.storage.autosave import Autosave
from playlife.app.page.storage.database import Database
from playlife.app.page.storage.entries import is_readable
from playlife.app.page.storage.slow_start import SlowStart

_DEATHS_WITH_THE_BOARD = 2


class TabHistory:
    """Keeps the browser's history in step with the boards, and restarts a worker that dies.

    Each history entry holds its board's slot, which takes priority over the link in its URL.
    """

    def __init__(self, worker: Connection, notices: Notices, database: Database, autosave: Autosave) -> None:
        self._worker, self._notices, self._database, self._autosave = worker, notices, database, autosave
        self._deaths = 0  # How often the worker has died since it was last ready.
        self._skipped = False  # Whether this start skips the stored board.
        self._move = 0
        self._passed_over = ""  # The digest of the last edited board, which a new visit's link may replace.
        self._slow_start = SlowStart(worker, self._skip)
        worker.on(Opened, self._opened)
        worker.on(Diverged, lambda _: address.drop_link() if database.enabled else None)
        worker.on(Died, self._revive)
        worker.on_ready(self._settle)
        worker.on_restart(self._begin)
        listen(js.window, "popstate", self._moved)
        self._begin()

    def _begin(self) -> None:
        move = self._move

        def begin_with(entry: Any, own: bool) -> None:
            if entry and self._database.enabled and self._slow_start.killed_a_tab(entry.id):
                entry, self._skipped = None, True
                if own:  # Drop the link too, or it would open the same board.
                    address.drop_link()
            elif entry and self._database.enabled:
                self._slow_start.begin(entry.id)
            link = js.location.search + js.location.hash
            self._worker.release(_with_board(OpenLink(link=link, first=True, move=move), entry, own))
            self._report_if_newer(entry)

        def begin_afresh(latest: Any, _problem: str) -> None:
            if latest and is_readable(latest) and latest.edited:
                self._passed_over = latest.digest
            begin_with(latest, False)

        self._worker.hold()
        if self._skipped or self._deaths >= _DEATHS_WITH_THE_BOARD:
            begin_with(None, False)
        elif slot := _slot():
            self._autosave.find(slot, lambda entry: begin_with(entry, True))
        else:
            self._database.latest(begin_afresh)

    def _skip(self) -> None:
        self._skipped = True
        address.drop_link()
        self._worker.restart()

    def _settle(self) -> None:
        if self._skipped:
            self._notices.error(
                text("Your last board did not open. Any work in it is in the Mine tab, under Recent boards.")
            )
        elif self._deaths >= _DEATHS_WITH_THE_BOARD:
            self._notices.error(text("The engine stopped, and your board could not be opened again."))
        elif self._deaths:
            self._notices.notice(text("The engine stopped. It was restarted with your last saved board."))
        self._deaths, self._skipped, self._passed_over = 0, False, ""
        self._database.drop_spare_boards()

    def _revive(self, sent: Died) -> None:
        """Restart with the board; then without, in case the board is the cause; then give up."""
        self._deaths += 1
        if self._deaths > _DEATHS_WITH_THE_BOARD:
            js.engine.fail(sent.reason)
        else:
            self._worker.restart()

    def _moved(self, _event: object) -> None:
        self._move += 1
        slot, move = _slot(), self._move

        def arrive(entry: Any) -> None:
            if move != self._move:
                return  # The URL has changed again meanwhile.
            self._worker.send(_with_board(OpenLink(link=js.location.hash, move=move), entry, True))
            self._report_if_newer(entry)
            if slot and not entry and not js.location.hash:
                self._notices.notice(text("That board is no longer kept."))

        if slot:
            self._autosave.find(slot, arrive)
        else:
            arrive(None)

    def _opened(self, sent: Opened) -> None:
        state = jsffi.to_js({"slot": sent.slot})
        if sent.move is not None and hasattr(js.history.state, "reading"):
            state.reading = js.history.state.reading  # The Lexicon's card that is open over this board.
        if not self._database.enabled:  # An embedded page shares its history with its host.
            js.engine.attempt(js.history, "replaceState", state, "")
        elif sent.move is None:
            method = "replaceState" if sent.in_place or sent.slot == _slot() else "pushState"
            js.engine.attempt(js.history, method, state, "", address.without_link())
        elif sent.move == self._move:  # Otherwise the URL has changed again, and this answer is outdated.
            js.engine.attempt(js.history, "replaceState", state, "")
        left = sent.left or ("" if sent.restored or self._skipped else self._passed_over)
        if left and self._database.enabled:
            if self._autosave.problem:
                self._notices.notice(text("Undo brings your previous board back."))
            else:
                self._notices.notice(text("Your previous board is in the Mine tab, under Recent boards."))

    def _report_if_newer(self, entry: Any) -> None:
        if entry and not is_readable(entry):
            self._notices.error(
                text("Your board was saved by a newer version of Play Life, and is left as it is.")
            )


def _with_board(message: OpenLink, entry: Any, own: bool) -> OpenLink:
    if entry and is_readable(entry):
        message.data, message.own = entry.record.slice(0), own
        message.slot, message.digest, message.saved_as = (
            entry.id,
            entry.digest,
            getattr(entry, "saved_as", ""),
        )
    return message


def _slot() -> str:
    state = js.history.state
    return str(state.slot) if state and hasattr(state, "slot") else ""
