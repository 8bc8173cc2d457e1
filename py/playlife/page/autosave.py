"""Asks the worker for the board when it has changed, and stores the answer."""

import js
import jsffi

from playlife.messages import keeping
from playlife.page.connection import Connection
from playlife.page.dom import by_id, listen
from playlife.page.notices import Notices
from playlife.page.store import BOARDS, Store, new_entry

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

# The least time between saves: in milliseconds, and as a multiple of what the last one took.
EDITING = 50, 10
LOOKING = 400, 20
RUNNING = 2000, 200


class Autosave:
    def __init__(self, worker: Connection, notices: Notices, store: Store) -> None:
        self._worker, self._notices, self._store = worker, notices, store
        self.latest: Any = None
        """The entry of the board as it last was."""
        self.problem = ""
        self._unstored: dict[str, Any] = {}  # So that Back works without storage too.
        self._status = {"changed": "", "running": False, "destination": ""}
        self._timer = self._cost = 0
        self._last = 0.0
        # A hidden tab has no frames to spread the writing over.
        self._ask = jsffi.create_proxy(lambda *_: worker.send(keeping.KEEP, unhurried=not js.document.hidden))
        worker.setting(keeping.TAB, tab=store.claim_tab())
        worker.on(keeping.KEPT, self._keep)
        for field in self._status:
            self._follow(field)
        listen(js.document, "visibilitychange", lambda _: self.flush())
        listen(js.window, "blur", lambda _: self.flush())
        listen(js.window, "beforeunload", lambda _: self.flush())

    def flush(self) -> None:
        if self._status["changed"]:
            self._worker.send(keeping.KEEP)

    def find(self, slot: str, then: "Callable[[Any], object]") -> None:
        """Call `then` with the slot's entry, or with None."""
        state = js.history.state
        if slot in self._unstored:
            then(self._unstored[slot])
        elif state and hasattr(state, "carried") and state.carried.id == slot:
            then(state.carried)  # Over the reload that changes the language.
        else:
            self._store.get(BOARDS, slot, lambda entry, _: then(entry))

    def _follow(self, field: str) -> None:
        def note(value: object) -> None:
            self._status[field] = value
            self._schedule()

        self._worker.on_status(field, note)

    def _schedule(self) -> None:
        js.clearTimeout(self._timer)
        status = self._status
        if status["changed"]:
            running = status["running"] or status["destination"]
            least, factor = RUNNING if running else EDITING if status["changed"] == "board" else LOOKING
            wait = self._last + max(least, factor * self._cost) - js.performance.now()
            self._timer = js.setTimeout(self._ask, max(0, wait))

    def _keep(self, message: "Any") -> None:
        slot = message["slot"]
        self._last, self._cost = js.performance.now(), message["milliseconds"]
        entry = self.latest = self._unstored[slot] = new_entry(slot, message, edited=message["edited"])
        if message["spare"]:
            entry.spare = entry.time

        def stored(problem: str) -> None:
            if self._store.enabled and not problem and self._unstored.get(slot) is entry:
                del self._unstored[slot]
            if problem != self.problem:
                self.problem = by_id("storage-problem").textContent = problem
                if problem:
                    self._notices.error(problem)

        self._store.put(BOARDS, entry, stored)
        self._schedule()
