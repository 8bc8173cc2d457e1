"""The browser's storage. Nothing else touches it, and a refusal is an answer, never an exception."""

import js
import jsffi

from playlife.messages.keeping import VERSION
from playlife.page.dom import listen, text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Answer = Callable[[Any, str], object]  # the result, and why there is none or ""

BOARDS, PATTERNS = "boards", "patterns"
SPARE_BOARDS = 50  # Those with no work in them, which only Back and Forward need.
PATIENCE_MILLISECONDS = 10_000  # Some browsers never answer.


class Store:
    """With `enabled` false it reads nothing, keeps nothing and reports nothing."""

    def __init__(self, enabled: bool) -> None:
        self.enabled = enabled
        self._database: Any = None
        self._problem = ""
        self._waiting: list[Callable[[], object]] | None = None

    def claim_tab(self) -> str:
        """This tab's name. A duplicate copies session storage, so the name is there only between pages."""
        name = js.crypto.getRandomValues(js.Uint32Array.new(2)).join("x") + "t"
        if not self.enabled:
            return str(name)

        def take(*_: object) -> None:
            js.engine.attempt(js.window, "sessionStorage.removeItem", "playlife-tab")

        def leave(_event: object) -> None:
            js.engine.attempt(js.window, "sessionStorage.setItem", "playlife-tab", name)

        name = js.engine.attempt(js.window, "sessionStorage.getItem", "playlife-tab").value or name
        take()
        listen(js.window, "pageshow", take)
        listen(js.window, "pagehide", leave)
        return str(name)

    def get(self, shelf: str, key: str, then: "Answer") -> None:
        self._request(shelf, "getAll", key, lambda found, problem: then(_only(found), problem))

    def all(self, shelf: str, then: "Answer") -> None:
        """The shelf's entries as a list, newest first."""

        def listed(found: "Any", problem: str) -> None:
            then([found.at(-1 - at) for at in range(found.length)] if found else [], problem)

        self._request(shelf, "getAll", None, listed, "time")

    def latest(self, then: "Answer") -> None:
        def keyed(keys: "Any", problem: str) -> None:
            if keys and keys.length:
                self.get(BOARDS, keys.at(-1), then)
            else:
                then(None, problem)

        self._request(BOARDS, "getAllKeys", None, keyed, "time")

    def put(self, shelf: str, entry: "Any", then: "Callable[[str], object]") -> None:
        self._request(shelf, "put", entry, lambda _, problem: then(problem))

    def delete(self, shelf: str, key: str, then: "Callable[[str], object]") -> None:
        self._request(shelf, "delete", key, lambda _, problem: then(problem))

    def drop_spare_boards(self) -> None:
        def drop(entry: "Any", _problem: str) -> None:
            if entry and entry.version <= VERSION:
                self.delete(BOARDS, entry.id, lambda _: None)

        def keyed(keys: "Any", _problem: str) -> None:
            for at in range(keys.length - SPARE_BOARDS if keys else 0):
                self.get(BOARDS, keys.at(at), drop)

        self._request(BOARDS, "getAllKeys", None, keyed, "spare")

    def _request(self, shelf: str, method: str, argument: object, then: "Answer", index: str = "") -> None:
        if not self.enabled or (self._problem and not self._database):
            then(None, self._problem)
            return
        if not self._database:
            self._open(lambda: self._request(shelf, method, argument, then, index))
            return
        mode = "readonly" if method.startswith("get") else "readwrite"
        made = js.engine.attempt(self._database, "transaction", shelf, mode)
        transaction = made.value
        if transaction:
            source = transaction.objectStore(shelf)
            made = js.engine.attempt(source.index(index) if index else source, method, argument)
        if made.error:
            then(None, _explained(made.error))
            return
        request = made.value
        listen(transaction, "complete", lambda _: then(request.result if mode == "readonly" else None, ""))
        listen(transaction, "abort", lambda _: then(None, _explained(transaction.error)))
        js.engine.attempt(transaction, "commit")  # At once, since the page may be closing.

    def _open(self, then: "Callable[[], object]") -> None:
        if self._waiting is not None:
            self._waiting.append(then)
            return
        waiting = self._waiting = [then]

        def settle(database: "Any", error: "Any") -> None:
            js.clearTimeout(timer)
            self._database, self._waiting = database, None
            self._problem = "" if database else _explained(error)
            if database:
                listen(database, "versionchange", self._let_go)
                listen(database, "close", self._let_go)
            while waiting:
                waiting.pop(0)()

        timer = js.setTimeout(jsffi.create_proxy(lambda: settle(None, None)), PATIENCE_MILLISECONDS)
        made = js.engine.attempt(js.window, "indexedDB.open", "playlife", 1)
        if made.error:
            settle(None, made.error)
            return
        request = made.value
        listen(request, "upgradeneeded", lambda _: _create_shelves(request.result))
        listen(request, "success", lambda _: settle(request.result, None))
        listen(request, "error", lambda _: settle(None, request.error))

    def _let_go(self, event: "Any") -> None:
        event.target.close()
        self._database = None


def new_entry(key: str, message: "Any", **fields: object) -> "Any":
    """What is stored for a record that the worker has sent."""
    fields.update(message["summary"], id=key, version=VERSION, time=js.Date.new().toISOString())
    entry = jsffi.to_js(fields)
    entry.record = message["data"]
    return entry


def _create_shelves(database: "Any") -> None:
    options = jsffi.to_js({"keyPath": "id"})
    database.createObjectStore(PATTERNS, options).createIndex("time", "time")
    boards = database.createObjectStore(BOARDS, options)
    boards.createIndex("time", "time")
    boards.createIndex("spare", "spare")


def _only(found: "Any") -> "Any":
    return found.at(0) if found and found.length else None


def _explained(error: "Any") -> str:
    name = error.name if error else ""
    if name == "QuotaExceededError":
        return text("The browser's storage is full, so your work is not being kept. Save it as a file.")
    if name == "VersionError":
        return text(
            "A newer version of Play Life uses this browser's storage. Reload to have your work kept."
        )
    return text("The browser does not allow storage here, so your work is not being kept. Save it as a file.")
