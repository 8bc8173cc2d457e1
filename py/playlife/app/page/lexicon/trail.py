"""The cards that the user has read, as entries in the tab's history."""

from collections.abc import Callable
from typing import Any

import js
import jsffi

from playlife.app.messages.challenges import CHALLENGE
from playlife.app.messages.storage import SLOT
from playlife.app.page.shell import address
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import listen


class Trail:
    """Each card that is read gets a history entry, which has its board's slot and a `reading`.

    A move between two such entries of one board changes only the card. Make the trail before `TabHistory`,
    which would otherwise hear the move first and open the board again.
    """

    def __init__(self, worker: Connection, moved: Callable[[], None]) -> None:
        self._worker, self._moved = worker, moved
        self._on_trail = _reading() is not None
        listen(js.window, "popstate", self._pop)

    @property
    def slug(self) -> str:
        """The card that is being read over this board, or ""."""
        return str(_reading().slug) if self._is_here() else ""

    @property
    def can_go_back(self) -> bool:
        return bool(self.slug and _reading().back)

    def step(self, slug: str) -> None:
        if slug != self.slug:
            if not self._is_here():
                self._write("replaceState", "", False, None)
            self._write("pushState", slug, True, None)

    def start(self, slug: str) -> None:
        """Read the card that the address names."""
        self._write("replaceState", slug, False, address.without_link())

    def leave(self) -> None:
        if self.slug:
            self._write("replaceState", "", False, None)

    def _write(self, method: str, slug: str, back: bool, url: str | None) -> None:
        state = js.Object.assign(js.Object.new(), js.history.state)
        state.reading = jsffi.to_js({"slug": slug, "back": back, "challenge": self._challenge()})
        js.engine.attempt(js.history, method, state, "", url or js.location.href)
        self._on_trail = True

    def _is_here(self) -> bool:
        """Whether the present history entry is on the trail of the board, or the challenge, that is shown."""
        reading = _reading()
        if reading is None or getattr(reading, "challenge", "") != self._challenge():
            return False
        slot = getattr(js.history.state, "slot", "")
        return bool(self._challenge()) or slot in ("", self._worker.status(SLOT))

    def _challenge(self) -> str:
        """The open challenge's key. Its history entries have the slot of the user's own board."""
        brief = self._worker.status(CHALLENGE)
        return brief["key"] if brief else ""

    def _pop(self, event: Any) -> None:
        was_on_trail, self._on_trail = self._on_trail, _reading() is not None
        if was_on_trail and self._is_here():
            event.stopImmediatePropagation()
        if was_on_trail or self._on_trail:
            self._moved()


def _reading() -> Any:
    return getattr(js.history.state, "reading", None)
