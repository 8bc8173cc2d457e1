"""The bar and the keys for a selection, a ghost and the keyboard's cursor."""

import json

import js

from playlife.messages import tools as messages
from playlife.page import keys, panel
from playlife.page.connection import Connection
from playlife.page.dom import by_id, is_within, listen, show_error, text
from playlife.page.notices import Notices

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

LONG_NUDGE = 10
_ARROWS = (("arrowleft", -1, 0), ("arrowright", 1, 0), ("arrowup", 0, -1), ("arrowdown", 0, 1))


class ContextBar:
    def __init__(self, worker: Connection, notices: Notices) -> None:
        self._worker, self._bar = worker, by_id("context")
        self._cursor = False
        mode = by_id("paste-mode")
        listen(self._bar, "click", self._click)
        # The board keeps the focus after a click, so that Enter places the ghost and does not turn it again.
        listen(self._bar, "mousedown", lambda event: is_within(event, "button") and event.preventDefault())
        listen(mode, "change", lambda _: worker.send(messages.MODE, mode=mode.value))
        listen(by_id("picker"), "click", self._stamp)
        worker.on_status("holding", self._show)
        worker.on_status("cursor", lambda on: setattr(self, "_cursor", on))
        worker.on_status("mode", lambda name: setattr(mode, "value", name))
        worker.on_status("held_size", lambda size: setattr(by_id("held-size"), "textContent", size))
        worker.on_status("openable", lambda openable: setattr(by_id("open-ghost"), "hidden", not openable))
        worker.on_status("phase", _show_phase)
        worker.on(messages.ANNOUNCE, lambda sent: notices.announce(text(sent["template"], **sent["values"])))
        worker.on_send((messages.PASTE, messages.STAMP, messages.FILL), lambda _: show_error(""))
        self._bind_keys()

    def _bind_keys(self) -> None:
        def send(kind: str, **fields: object) -> "Callable[[], None]":
            return lambda: self._worker.send(kind, **fields)

        def held() -> bool:
            return not self._bar.hidden

        def active() -> bool:
            return held() or self._cursor

        def confirmable() -> bool:
            return self._cursor or (held() and not by_id("ghost-row").hidden)

        def copyable() -> bool:
            return held() and js.getSelection().isCollapsed

        keys.bind("k", self._switch_cursor, text("Draw with the keyboard: cursor on or off"))
        keys.bind("ctrl+a", self._select_all, text("Select all"))
        for arrow, dx, dy in _ARROWS:
            keys.bind(
                arrow, send(messages.NUDGE, dx=dx, dy=dy), text("Move by a cell; with Shift, by ten"), active
            )
            keys.bind(
                "shift+" + arrow, send(messages.NUDGE, dx=dx * LONG_NUDGE, dy=dy * LONG_NUDGE), "", active
            )
        for key in ("enter", "space"):
            keys.bind(key, send(messages.CONFIRM), text("Place, or use the tool at the cursor"), confirmable)
        keys.bind("escape", send(messages.DISMISS), text("Cancel, or deselect"), active)
        for key, quarters in (("<", -1), (">", 1)):
            keys.bind(key, send(messages.TURN, quarters=quarters), text("Turn left, right"), held)
        for axis in ("x", "y"):
            keys.bind(axis, send(messages.FLIP, axis=axis), text("Flip"), held)
        for key, change in ((",", -1), (".", 1)):
            keys.bind(key, send(messages.PHASE, change=change), text("Previous, next phase"), held)
        keys.bind("ctrl+c", send(messages.COPY, cut=False), text("Copy"), copyable)
        keys.bind("ctrl+x", send(messages.COPY, cut=True), text("Cut"), held)
        keys.bind("ctrl+v", None, text("Paste"))
        keys.bind("delete", send(messages.CLEAR_INSIDE), text("Clear inside"), held)
        keys.bind("shift+delete", send(messages.CLEAR_OUTSIDE), text("Clear outside"), held)
        keys.bind("backspace", send(messages.CLEAR_INSIDE), "", held)
        keys.bind("shift+backspace", send(messages.CLEAR_OUTSIDE), "", held)
        keys.gesture(text("Drag a selection or a floating pattern"), text("Move it"))
        keys.gesture(text("Click or tap a floating pattern"), text("Place it"))

    def _switch_cursor(self) -> None:
        by_id("board").focus()
        self._cursor = not self._cursor  # The next key may come before the worker's answer.
        self._worker.send(messages.CURSOR)

    def _select_all(self) -> None:
        by_id("tool-select").click()
        by_id("board").focus()
        self._worker.send(messages.SELECT_ALL)

    def _click(self, event: "Any") -> None:
        if button := event.target.closest("[data-send]"):
            self._worker.send(button.getAttribute("data-send"), **json.loads(button.value or "{}"))

    def _stamp(self, event: "Any") -> None:
        if button := event.target.closest(".picker-stamp"):
            self._worker.send(messages.STAMP, slug=button.value)
            panel.close_sheet()
            by_id("board").focus()

    def _show(self, holding: str) -> None:
        focused = js.document.activeElement
        self._bar.hidden = not holding
        by_id("selection-row").hidden = holding != "selection"
        by_id("ghost-row").hidden = holding == "selection"
        js.document.querySelector(".stage").setAttribute("data-holding", holding)
        if self._bar.contains(focused) and focused.closest("[hidden]"):
            by_id("board").focus()


def _show_phase(phase: int) -> None:
    by_id("phase").textContent = str(phase)
    by_id("phase-back").disabled = not phase
