"""The browser's IndexedDB. Nothing else touches it, and a refusal is an answer, never an exception."""

from collections.abc import Callable
from typing import Any

import js
import jsffi

from playlife.messages.storage import Summary
from playlife.messages.storage.my_patterns import VERSION
from playlife.page.shell.dom import listen, text

BOARDS, PATTERNS = "boards", "patterns"
SPARE_BOARDS = 50  # Those with no work in them, which only Back and Forward need.
PATIENCE_MILLISECONDS = 10_000  # Some browsers never answer.


class Database:
    """Each answer comes with a problem: why there is no result, or "".

    With `enabled` false it reads nothing, keeps nothing and reports nothing.
    """

    def __init__(self, enabled: bool) -> None:
        self.enabled = enabled
        self._connection: Any = None
        self._waiting: list[Callable[[str], object]] = []  # For the connection to open.
        self._other_tabs = js.BroadcastChannel.new("playlife") if enabled else None

    def on_change_elsewhere(self, handler: Callable[[], object]) -> None:
        """Call `handler()` when another tab has used `change` or `delete`."""
        if self._other_tabs:
            listen(self._other_tabs, "message", lambda _: handler())

    def get(self, shelf: str, key: str, then: Callable[[Any, str], object]) -> None:
        def found(entries: Any, problem: str) -> None:
            then(entries.at(0) if entries and entries.length else None, problem)

        self._request(shelf, "getAll", key, found)

    def all(self, shelf: str, then: Callable[[list[Any], str], object]) -> None:
        """The shelf's entries, newest first."""

        def listed(found: Any, problem: str) -> None:
            then([found.at(-1 - at) for at in range(found.length)] if found else [], problem)

        self._request(shelf, "getAll", None, listed, index="time")

    def latest(self, then: Callable[[Any, str], object]) -> None:
        def keyed(keys: Any, problem: str) -> None:
            if keys and keys.length:
                self.get(BOARDS, keys.at(-1), then)
            else:
                then(None, problem)

        self._request(BOARDS, "getAllKeys", None, keyed, index="time")

    def put(self, shelf: str, entry: Any, then: Callable[[str], object]) -> None:
        self._request(shelf, "put", entry, lambda _, problem: then(problem))

    def change(
        self, shelf: str, decide: Callable[[list[Any]], list[Any]], then: Callable[[str], object]
    ) -> None:
        """Store what `decide` makes of the entries that this version can read. Nothing can come in between."""

        def start(transaction: Any, fail: Callable[[Any], None]) -> None:
            store = transaction.objectStore(shelf)
            request = store.getAll()

            def write(_event: object) -> None:
                for entry in decide([entry for entry in request.result if is_readable(entry)]):
                    if error := js.engine.attempt(store, "put", entry).error:
                        fail(error)
                        return

            listen(request, "success", write)

        self._transact(shelf, "readwrite", start, lambda problem: self._changed(problem, then))

    def delete(self, shelf: str, key: str, then: Callable[[str], object]) -> None:
        self._request(shelf, "delete", key, lambda _, problem: self._changed(problem, then))

    def drop_spare_boards(self) -> None:
        def drop(entry: Any, _problem: str) -> None:
            if entry and is_readable(entry) and hasattr(entry, "spare"):
                self._request(BOARDS, "delete", entry.id, lambda *_: None)

        def keyed(keys: Any, _problem: str) -> None:
            for at in range(keys.length - SPARE_BOARDS if keys else 0):
                self.get(BOARDS, keys.at(at), drop)

        self._request(BOARDS, "getAllKeys", None, keyed, index="spare")

    def _changed(self, problem: str, then: Callable[[str], object]) -> None:
        if self._other_tabs and not problem:
            self._other_tabs.postMessage("changed")
        then(problem)

    def _request(
        self, shelf: str, method: str, argument: object, then: Callable[[Any, str], object], index: str = ""
    ) -> None:
        reading = method.startswith("get")
        request: Any = None

        def start(transaction: Any, fail: Callable[[Any], None]) -> None:
            nonlocal request
            store = transaction.objectStore(shelf)
            made = js.engine.attempt(store.index(index) if index else store, method, argument)
            request = made.value
            if made.error:
                fail(made.error)
            elif not reading:  # Chromium completes a committed read before a large result is ready.
                js.engine.attempt(transaction, "commit")  # At once, since the page may be closing.

        def finish(problem: str) -> None:
            then(request.result if reading and request and not problem else None, problem)

        self._transact(shelf, "readonly" if reading else "readwrite", start, finish)

    def _transact(
        self,
        shelf: str,
        mode: str,
        start: Callable[[Any, Callable[[Any], None]], None],
        then: Callable[[str], object],
    ) -> None:
        """Call `start(transaction, fail)`, and `then(problem)` once the transaction has ended."""
        if not self.enabled:
            then("")
            return
        errors: list[Any] = []

        def run(transaction: Any) -> None:
            def fail(error: Any) -> None:
                errors.append(error)
                js.engine.attempt(transaction, "abort")

            def aborted(_event: object) -> None:
                self._let_go()  # The connection may be what failed.
                then(_explained(errors[0] if errors else transaction.error))

            listen(transaction, "complete", lambda _: then(""))
            listen(transaction, "abort", aborted)
            start(transaction, fail)

        def reopened(problem: str) -> None:
            made = None if problem else js.engine.attempt(self._connection, "transaction", shelf, mode)
            if made and made.value:
                run(made.value)
            else:
                then(problem or _explained(None))

        # A browser may drop the connection without a word, as WebKit does in a background tab.
        transaction = (
            self._connection and js.engine.attempt(self._connection, "transaction", shelf, mode).value
        )
        if transaction:
            run(transaction)
        else:
            self._let_go()
            self._open(reopened)

    def _open(self, then: Callable[[str], object]) -> None:
        """A failure holds only for those who are waiting. The next request tries again."""
        self._waiting.append(then)
        if len(self._waiting) > 1:
            return
        waiting = self._waiting

        def settle(connection: Any, error: Any) -> None:
            if waiting is not self._waiting:  # The answer has come too late.
                if connection:
                    connection.close()
                return
            js.clearTimeout(timer)
            self._connection, self._waiting = connection, []
            if connection:
                listen(connection, "versionchange", lambda _: connection.close())
            for each in waiting:
                each("" if connection else _explained(error))

        timer = js.setTimeout(jsffi.create_proxy(lambda: settle(None, None)), PATIENCE_MILLISECONDS)
        made = js.engine.attempt(js.window, "indexedDB.open", "playlife", 1)
        if made.error:
            settle(None, made.error)
            return
        request = made.value
        listen(request, "upgradeneeded", lambda _: _create_shelves(request.result))
        listen(request, "success", lambda _: settle(request.result, None))
        listen(request, "error", lambda _: settle(None, request.error))

    def _let_go(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None


def new_entry(key: str, summary: Summary, record: object) -> Any:
    """What is stored for a record that the worker has sent."""
    entry = jsffi.to_js(summary)
    entry.id, entry.version, entry.time, entry.record = key, VERSION, js.Date.new().toISOString(), record
    return entry


def new_id() -> str:
    return str(js.crypto.getRandomValues(js.Uint32Array.new(2)).join("x"))


def is_readable(entry: Any) -> bool:
    """If not, a newer version saved it, and it is left as it is."""
    return bool(entry.version <= VERSION)


def _create_shelves(connection: Any) -> None:
    options = jsffi.to_js({"keyPath": "id"})
    connection.createObjectStore(PATTERNS, options).createIndex("time", "time")
    boards = connection.createObjectStore(BOARDS, options)
    boards.createIndex("time", "time")
    boards.createIndex("spare", "spare")


def _explained(error: Any) -> str:
    name = error.name if error else ""
    if name == "QuotaExceededError":
        return text("The browser's storage is full, so your work is not being kept. Save it as a file.")
    if name == "VersionError":
        return text(
            "A newer version of Play Life uses this browser's storage. Reload to have your work kept."
        )
    return text("The browser does not allow storage here, so your work is not being kept. Save it as a file.")
