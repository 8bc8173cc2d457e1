"""IndexedDB's connection and transactions. Each transaction calls back exactly once, even if the browser hangs.

MicroPython cannot catch JavaScript's exceptions, so every call that may throw goes through `attempt`.
"""

from collections.abc import Callable
from typing import Any

import js
import jsffi

from playlife.app.page.shell.dom import listen, text

TABLES = BOARDS, PATTERNS, SEARCHES, RUNS = "boards", "patterns", "searches", "runs"
SUMMARIES = "-summaries"  # Added to a table's name, it gives the name of its store of summaries.
DATABASE_VERSION = 3
PATIENCE_MILLISECONDS = 10_000

FULL = text("The browser's storage is full, so your work is not being kept. Save it as a file.")
FORBIDDEN = text(
    "The browser does not allow storage here, so your work is not being kept. Save it as a file."
)
NEWER = text("A newer version of Play Life uses this browser's storage. Reload to have your work kept.")
SILENT = text("The browser's storage does not answer, so your work is not being kept. Save it as a file.")
BLOCKED = text(
    "An older Play Life in another tab holds the browser's storage. Close it to have your work kept."
)
UNREADABLE = text("The browser could not read this from its storage.")


class Transaction:
    """Wraps one IndexedDB transaction. The first error aborts it, and is kept in `error`."""

    def __init__(self, native: Any, stores: list[str]) -> None:
        self._native = native
        self.stores = stores
        """The stores that it covers.

        A database that had no room to upgrade lacks some, which read as empty.
        """
        self.error: Any = None

    def read(
        self, store: str, method: str, key: object, then: Callable[[Any], object], index: str = ""
    ) -> None:
        """Call `then(result)`. Summaries can be made again, so a failure to read them only gives None."""
        if store not in self.stores:
            then(None)
            return

        def answered(event: Any) -> None:
            result = _result(event.target)
            if not result.error and event.type == "success":
                then(result.value)
            elif store.endswith(SUMMARIES):
                event.preventDefault()
                then(None)
            elif result.error:
                self._fail(result.error)

        if request := self._request(store, method, key, index):
            listen(request, "success", answered)
            listen(request, "error", answered)

    def write(self, store: str, method: str, value: object) -> None:
        if store in self.stores:
            self._request(store, method, value)
        elif method != "delete":
            self._fail(js.DOMException.new("", "QuotaExceededError"))

    def commit(self) -> None:
        """Commit a write early, in case the page is closing.

        Not for reads: Chromium would cut a large one short.
        """
        js.engine.attempt(self._native, "commit")

    def _request(self, store: str, method: str, argument: object, index: str = "") -> Any:
        made = js.engine.attempt(self._native, "objectStore", store)
        if index and not made.error:
            made = js.engine.attempt(made.value, "index", index)
        if not made.error:
            made = js.engine.attempt(made.value, method, argument)
        if made.error:
            self._fail(made.error)
        return made.value

    def _fail(self, error: Any) -> None:
        self.error = self.error or error
        js.engine.attempt(self._native, "abort")


class Transactions:
    """Runs transactions, opening the database on demand.

    After a failure, the next transaction tries again.
    """

    def __init__(self) -> None:
        self.on_late_opening: Callable[[], object] = lambda: None
        """Called if the database opens after the wait for it has timed out."""
        self._connection: Any = None
        # Callbacks that are waiting for the connection to open.
        self._waiting: list[Callable[[str], object]] = []
        self._blocked = False

    def run(
        self, table: str, mode: str, start: Callable[[Transaction], object], then: Callable[[str], object]
    ) -> None:
        """Call `start(transaction)`, and at its end `then(problem)` with a sentence, or "" if all went well."""

        def opened(problem: str) -> None:
            if problem or not self._begin(table, mode, start, then):
                then(problem or FORBIDDEN)

        # A browser may drop the connection silently, as WebKit does in a background tab.
        if not self._begin(table, mode, start, then):
            self._close()
            self._open(opened)

    def _begin(
        self, table: str, mode: str, start: Callable[[Transaction], object], then: Callable[[str], object]
    ) -> bool:
        if not self._connection:
            return False
        present = self._connection.objectStoreNames
        stores = [store for store in (table, table + SUMMARIES) if present.contains(store)]
        scope = js.Array.of(*(stores or [BOARDS]))  # A transaction needs at least one store.
        native = js.engine.attempt(self._connection, "transaction", scope, mode).value
        if not native:
            return False
        transaction, reading, ended = Transaction(native, stores), mode == "readonly", False

        def end(problem: str) -> None:
            nonlocal ended
            if ended:
                return
            ended = True
            js.clearTimeout(timer)
            if problem:
                self._close()  # The connection may be what failed.
            # Abort a stuck read, which would block writes. Leave a slow write, which may still succeed.
            if problem and reading:
                js.engine.attempt(native, "abort")
            then(problem)

        def finished(event: Any) -> None:
            if event.type == "complete" and not transaction.error:
                end("")
            else:
                end(UNREADABLE if reading else _explained(transaction.error or native.error))

        timer = js.setTimeout(jsffi.create_proxy(lambda: end(SILENT)), PATIENCE_MILLISECONDS)
        listen(native, "complete", finished)
        listen(native, "abort", finished)
        start(transaction)
        return True

    def _open(self, then: Callable[[str], object]) -> None:
        self._waiting.append(then)
        if len(self._waiting) > 1:
            return
        waiting = self._waiting

        def settle(problem: str) -> None:
            if waiting is self._waiting:
                js.clearTimeout(timer)
                self._waiting = []
                for each in waiting:
                    each(problem)
            elif not problem:
                self.on_late_opening()

        def give_up() -> None:
            settle(BLOCKED if self._blocked else SILENT)

        timer = js.setTimeout(jsffi.create_proxy(give_up), PATIENCE_MILLISECONDS)
        self._ask_to_open(settle, upgrading=True)

    def _ask_to_open(self, then: Callable[[str], object], upgrading: bool) -> None:
        version = [DATABASE_VERSION] if upgrading else []
        made = js.engine.attempt(js.window, "indexedDB.open", "playlife", *version)
        if made.error:
            then(_explained(made.error))
            return
        request = made.value

        def succeeded(_event: object) -> None:
            result = _result(request)
            if connection := result.value:
                self._close()
                self._connection, self._blocked = connection, False
                listen(connection, "versionchange", lambda _: connection.close())
            then("" if connection else _explained(result.error))

        def failed(event: Any) -> None:
            event.preventDefault()  # Otherwise Firefox reports the error as uncaught.
            problem = _explained(request.error)
            if upgrading and problem != NEWER:
                # On a full disk, open the old version, so that entries can still be read, exported and
                # deleted.
                self._ask_to_open(lambda again: then(again and problem), upgrading=False)
            else:
                then(problem)

        listen(request, "upgradeneeded", lambda _: _add_stores(request, upgrading))
        listen(request, "blocked", lambda _: setattr(self, "_blocked", True))
        listen(request, "success", succeeded)
        listen(request, "error", failed)

    def _close(self) -> None:
        if self._connection:
            js.engine.attempt(self._connection, "close")
        self._connection = None


def _result(request: Any) -> Any:
    return js.engine.attempt(js.window, "Reflect.get", request, "result")


def _add_stores(request: Any, upgrading: bool) -> None:
    """The upgrade adds empty stores. It reads and moves nothing, so it cannot lose anything."""
    connection = _result(request).value
    if not (upgrading and connection and all(_add_table(connection, each) for each in TABLES)):
        js.engine.attempt(request, "transaction.abort")


def _add_table(connection: Any, table: str) -> bool:
    for store in (table, table + SUMMARIES):
        if not connection.objectStoreNames.contains(store):
            made = js.engine.attempt(connection, "createObjectStore", store, jsffi.to_js({"keyPath": "id"}))
            if store == BOARDS and not made.error:
                made = js.engine.attempt(made.value, "createIndex", "time", "time")
            if made.error:
                return False
    return True


def _explained(error: Any) -> str:
    return {"QuotaExceededError": FULL, "VersionError": NEWER}.get(getattr(error, "name", ""), FORBIDDEN)
