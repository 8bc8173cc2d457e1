"""The side panel, which is a sheet over the board where the window is narrow."""

import js

from playlife import messages
from playlife.page.connection import Connection
from playlife.page.dom import by_id, listen, on_click, set_flag
from playlife.page.picker import Picker

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Panel:
    def __init__(self, worker: Connection) -> None:
        self._worker = worker
        self._node = by_id("panel")
        self._toggle = by_id("toggle-panel")
        self._picker = Picker(by_id("picker"), self._choose)
        worker.on_status("slug", self._picker.mark)
        on_click("toggle-panel", lambda: self._set_open(not self._is_open()))
        on_click("close-panel", lambda: self._set_open(False))
        on_click("scrim", lambda: self._set_open(False))
        listen(js.document, "keydown", self._close_sheet_on_escape)
        listen(js.window, "resize", lambda _: self._show_state())
        self._show_state()

    # The style sheet decides whether the panel starts open and whether it is a sheet, so ask it.
    def _is_open(self) -> bool:
        return bool(js.getComputedStyle(self._node).display != "none")

    def _is_sheet(self) -> bool:
        return bool(js.getComputedStyle(self._node).position == "fixed")

    def _set_open(self, is_open: bool) -> None:
        set_flag(self._node, "data-open", is_open)
        self._show_state()
        (self._node if is_open else self._toggle).focus()

    def _show_state(self) -> None:
        set_flag(self._toggle, "aria-expanded", self._is_open())

    def _choose(self, slug: str) -> None:
        self._picker.mark(slug)
        self._worker.send(messages.OPEN_LEXICON, slug=slug)
        if self._is_sheet():
            self._set_open(False)

    def _close_sheet_on_escape(self, event: "Any") -> None:
        if event.key == "Escape" and not event.defaultPrevented and self._is_sheet() and self._is_open():
            self._set_open(False)
