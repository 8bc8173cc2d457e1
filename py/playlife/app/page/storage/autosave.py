"""Stores the records that the worker sends, and asks for one when the board has run or the view has moved."""

from collections.abc import Callable
from typing import Any

import js
import jsffi

from playlife.app.messages.playback import DESTINATION, RUNNING
from playlife.app.messages.storage import CHANGED, AskRecord, BoardRecord, Tab
from playlife.app.page.shell import web_storage
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import by_id, listen, text
from playlife.app.page.shell.notices import Notices
from playlife.app.page.storage import persistence
from playlife.app.page.storage.database import Database
from playlife.app.page.storage.entries import new_entry, new_id
from playlife.app.page.storage.transactions import BOARDS, UNREADABLE

# The least time between saves: in milliseconds, and as a multiple of what the last one took.
WHILE_EDITING = 50, 10
WHILE_LOOKING = 400, 20
WHILE_RUNNING = 2000, 200
_TAB_KEY = "playlife-tab"
_LARGEST_SPARE_CARRIED = 100_000  # Bytes. Browsers limit the size of a state in the tab's history.


class Autosave:
    """Writes the board's records to the database, and keeps them in memory for as long as that fails."""

    def __init__(self, worker: Connection, notices: Notices, database: Database) -> None:
        self._worker, self._notices, self._database = worker, notices, database
        self.problem = ""
        self._latest: Any = None  # The most recent entry for the board on screen.
        # Entries not written yet, by slot. Back finds them even without storage.
        self.unstored: dict[str, Any] = {}
        # Pairs of a slot and the digest of a board that it has superseded.
        self._outdated: set[tuple[str, str]] = set()
        self._missed_board = False  # Whether storage failed when a board was to be opened.
        self._after_record: Callable[[], None] | None = None
        self._timer = self._cost = 0
        self._last = 0.0
        self._ask = jsffi.create_proxy(lambda *_: worker.send(AskRecord()))
        worker.setting(Tab(tab=_claim_tab() if database.enabled else new_id()))
        worker.on(BoardRecord, self._receive)
        worker.watch(CHANGED, self._follow)
        worker.watch(RUNNING, lambda _: self._schedule())
        worker.watch(DESTINATION, lambda _: self._schedule())
        database.on_change(self._store_if_removed)
        database.on_missed_board = self._report_missed_board
        database.transactions.on_late_opening = self._store_again
        listen(js.document, "visibilitychange", self._flush)
        listen(js.window, "blur", self._flush)
        listen(js.window, "beforeunload", self._flush)
        self._take_carried_boards()

    def find(self, slot: str, then: Callable[[Any], object]) -> None:
        """Call `then` with the slot's entry, or with None."""

        def found(entry: Any, problem: str) -> None:
            then(entry)
            if problem:
                self._report_missed_board(problem)

        if slot in self.unstored:
            then(self.unstored[slot])
        else:
            self._database.get(BOARDS, slot, found)

    def carry_board(self, then: Callable[[Any], None]) -> None:
        """Call `then` with a state for the tab's history that holds whatever storage has not taken."""

        def deliver() -> None:
            state = js.Object.assign(js.Object.new(), js.history.state)
            if self._latest:
                state.slot = self._latest.id
            state.carried = js.Array.of(
                *[each for each in self.unstored.values() if self._is_worth_carrying(each)]
            )
            web_storage.carry(state)
            then(state)

        if self._worker.status(CHANGED):
            self._after_record = deliver
            self._worker.send(AskRecord())
        else:
            deliver()

    def _is_worth_carrying(self, entry: Any) -> bool:
        return bool(
            entry is self._latest or entry.edited or entry.record.byteLength <= _LARGEST_SPARE_CARRIED
        )

    def _take_carried_boards(self) -> None:
        """Take the boards that `carry_board` left in the tab's history, before the language changed."""
        state = js.history.state
        if hasattr(state, "carried"):
            for entry in js.Array.of(state.carried).flat():  # An earlier release left one board, not a list.
                self._store(entry)
            for name in ("carried", "refused"):  # They would be out of date after another reload.
                js.Reflect.deleteProperty(state, name)
            js.engine.attempt(js.history, "replaceState", state, "")

    def _flush(self, _event: object) -> None:
        if self._worker.status(CHANGED):
            self._worker.send(AskRecord())
        if self.problem:
            self._store_again()

    def _follow(self, changed: str) -> None:
        # If no record arrived, the board is too large to store, and the worker has told the user.
        if not changed:
            self._after_record = None
        self._schedule()

    def _schedule(self) -> None:
        js.clearTimeout(self._timer)
        status = self._worker.status
        if not (changed := status(CHANGED)):
            return
        if changed != "edit" and (status(RUNNING) or status(DESTINATION)):
            least, factor = WHILE_RUNNING
        else:
            least, factor = WHILE_LOOKING if changed == "view" else WHILE_EDITING
        wait = self._last + max(least, factor * self._cost) - js.performance.now()
        self._timer = js.setTimeout(self._ask, max(0, wait))

    def _receive(self, sent: BoardRecord) -> None:
        self._last, self._cost = js.performance.now(), sent.milliseconds
        entry = new_entry(sent.slot, sent.summary, sent.data)
        self._latest = entry
        entry.edited, entry.saved_as = sent.edited, sent.saved_as
        if sent.spare:
            entry.spare = entry.time
        self._store(entry, sent.outdates)
        self._schedule()
        deliver, self._after_record = self._after_record, None
        if deliver:
            deliver()

    def _store(self, entry: Any, outdates: str = "") -> None:
        slot = entry.id

        def stored(problem: str) -> None:
            if self._database.enabled and not problem:
                if entry.edited:
                    persistence.ask(by_name=False)
                if self.unstored.get(slot) is entry:
                    del self.unstored[slot]
                if outdates and (slot, outdates) not in self._outdated:
                    self._outdate(slot, outdates)
            self._report(problem)

        self.unstored[slot] = entry
        self._database.put(BOARDS, entry, stored)

    def _store_again(self) -> None:
        for entry in list(self.unstored.values()):
            self._store(entry)

    def _report(self, problem: str) -> None:
        before, self.problem = self.problem, problem
        if problem == before:
            return
        by_id("storage-problem").textContent = problem
        if problem:
            self._notices.error(problem)
        else:
            self._notices.withdraw(before)
            self._store_again()
            if self._missed_board:
                self._missed_board = False
                self._notices.error(
                    text(
                        "Your last board did not open. Any work in it is in the Mine tab, under Recent boards."
                    )
                )

    def _report_missed_board(self, problem: str) -> None:
        if problem == UNREADABLE:
            self._notices.error(text("A stored board could not be read. The others are in the Mine tab."))
        else:
            self._missed_board = True
            self._report(problem)

    def _outdate(self, slot: str, digest: str) -> None:
        """Remove earlier copies of this slot's board from Recent boards. Back can still open them."""

        def decide(entries: list[Any]) -> list[Any]:
            copies = [
                entry for entry in entries if entry.digest == digest and entry.id != slot and entry.edited
            ]
            for entry in copies:
                entry.edited, entry.spare = False, entry.time
            return copies

        self._outdated.add((slot, digest))
        self._database.change(BOARDS, decide, lambda _: None)

    def _store_if_removed(self, table: str) -> None:
        """Store the open board again if another tab has deleted or superseded its entry."""

        def compare(stored: Any, _problem: str) -> None:
            entry = self._latest
            if entry.edited and (not stored or not (stored.edited or hasattr(entry, "spare"))):
                self._store(entry)

        if self._latest and table == BOARDS:
            self._database.get(BOARDS, self._latest.id, compare)


def _claim_tab() -> str:
    """Return this tab's id, which survives a reload.

    Duplicating a tab copies its session storage, so the id is stored there only between unloading and
    loading.
    """

    def take(*_: object) -> None:
        js.engine.attempt(js.window, "sessionStorage.removeItem", _TAB_KEY)

    def leave(_event: object) -> None:
        js.engine.attempt(js.window, "sessionStorage.setItem", _TAB_KEY, name)

    name = js.engine.attempt(js.window, "sessionStorage.getItem", _TAB_KEY).value or new_id() + "t"
    take()
    listen(js.window, "pageshow", take)
    listen(js.window, "pagehide", leave)
    return str(name)
