"""The switch between English and Chinese. It reloads the page, and carries the board over."""

import js
import jsffi

from playlife.messages import keeping
from playlife.page.connection import Connection
from playlife.page.dom import ENGLISH, by_id, on_click, text
from playlife.page.notices import Notices
from playlife.page.store import new_entry

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def wire(worker: Connection, notices: Notices) -> None:
    _Switch(worker, notices)


class _Switch:
    """The board rides in the tab's history, which works where storage is full or forbidden."""

    def __init__(self, worker: Connection, notices: Notices) -> None:
        self._worker, self._notices = worker, notices
        self._kept: Any = None
        self._changed = self._waiting = False
        if not ENGLISH:
            label = by_id("switch-language").lastElementChild
            label.textContent, label.lang = "English", "en"
        worker.on(keeping.KEPT, self._keep)
        worker.on_status("changed", self._follow)
        on_click("switch-language", self._ask)

    def _ask(self) -> None:
        if self._changed:
            self._waiting = True
            self._worker.send(keeping.KEEP)
        else:
            self._reload()

    def _follow(self, changed: str) -> None:
        self._changed = bool(changed)
        if not changed:  # If no record came first, the board is too large, and the worker has said so.
            self._waiting = False

    def _keep(self, message: "Any") -> None:
        self._kept = message
        if self._waiting:
            self._waiting = False
            self._reload()

    def _reload(self) -> None:
        state, kept = js.history.state, self._kept
        if kept:
            state = jsffi.to_js({"slot": kept["slot"]})
            state.carried = new_entry(kept["slot"], kept, edited=kept["edited"])
        address = js.language.choose("zh-CN" if ENGLISH else "en")
        if js.engine.attempt(js.history, "replaceState", state, "", address).error:
            self._notices.error(text("Save your board as a file, then reload to change the language."))
        else:
            js.location.reload()
