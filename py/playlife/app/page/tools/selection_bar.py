"""The bar and the keys for a selection, a ghost and the keyboard's cursor."""

import json
from collections.abc import Callable
from typing import Any

import js

from playlife.app.messages import tools as messages
from playlife.app.messages.labs import LAB
from playlife.app.messages.protocol import Command, type_of
from playlife.app.page.shell import keys, panel
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import by_id, is_within, listen, text
from playlife.app.page.shell.shortcuts import ARROWS, PAN_PIXELS

LONG_NUDGE = 10
DOUBLE_CLICK_MILLISECONDS = 500
DOUBLE_CLICK_PIXELS = 16


class SelectionBar:
    """Shows the buttons for a selection or a ghost, and binds their keys."""

    def __init__(self, worker: Connection) -> None:
        self._worker, self._bar = worker, by_id("context")
        self._closing_click: Any = None  # The click that last placed, cancelled or deselected.
        mode = by_id("paste-mode")
        for name in ("pointerdown", "click"):
            listen(js.document.querySelector(".stage"), name, self._swallow_second_click, capture=True)
        listen(self._bar, "click", self._click)
        listen(by_id("held"), "click", self._click)
        # The board keeps the focus after a click, so that Enter places the ghost and does not turn it again.
        listen(self._bar, "mousedown", lambda event: is_within(event, "button") and event.preventDefault())
        listen(mode, "change", lambda _: worker.send(messages.SetPasteMode(mode=mode.value)))
        listen(by_id("picker"), "click", self._stamp)
        worker.watch(messages.HOLDING, self._show)
        worker.watch(messages.PASTE_MODE, lambda name: setattr(mode, "value", name))
        worker.watch(messages.HELD_SIZE, lambda size: setattr(by_id("held-size"), "textContent", size))
        worker.watch(messages.OPENABLE, lambda openable: setattr(by_id("open-ghost"), "hidden", not openable))
        worker.watch(messages.PHASE, lambda phase: setattr(by_id("phase"), "textContent", str(phase)))
        self._bind_keys()

    def _bind_keys(self) -> None:
        """The status lags behind a busy worker, so what a key does with nothing held is for the worker to decide."""
        worker = self._worker

        def on_board() -> bool:
            return worker.ready and not worker.status(LAB)

        def bind(key: str, command: Command, description: str, when: Callable[[], object] = on_board) -> None:
            keys.bind(key, lambda: worker.send(command), description, when)

        def dismissable() -> bool:
            return bool(worker.status(messages.HOLDING)) or worker.status(messages.CURSOR)

        keys.bind("k", self._switch_cursor, text("Draw with the keyboard: cursor on or off"))
        keys.bind("ctrl+a", self._select_all, text("Select all"))
        for arrow, dx, dy in ARROWS:
            nudge = messages.Nudge(dx=dx, dy=dy, otherwise_pan=PAN_PIXELS)
            bind(arrow, nudge, text("Move by a cell; with Shift, by ten"))
            bind("shift+" + arrow, messages.Nudge(dx=dx * LONG_NUDGE, dy=dy * LONG_NUDGE), "")
        bind("enter", messages.Confirm(otherwise="play"), text("Place, or use the tool at the cursor"))
        bind("space", messages.Confirm(otherwise="step"), text("Place, or use the tool at the cursor"))
        bind("escape", messages.Dismiss(), text("Cancel, or deselect"), dismissable)
        bind("<", messages.Turn(quarters=-1), text("Turn left, right"))
        bind(">", messages.Turn(quarters=1), text("Turn left, right"))
        bind("x", messages.Flip(axis="x"), text("Flip"))
        bind("y", messages.Flip(axis="y"), text("Flip"))
        bind(",", messages.Phase(change=-1), text("Previous, next phase"))
        bind(".", messages.Phase(change=1), text("Previous, next phase"))
        bind(
            "ctrl+c",
            messages.Copy(cut=False),
            text("Copy"),
            lambda: on_board() and js.getSelection().isCollapsed,
        )
        bind("ctrl+x", messages.Copy(cut=True), text("Cut"))
        keys.bind("ctrl+v", None, text("Paste"))
        bind("delete", messages.ClearInside(), text("Clear inside"))
        bind("shift+delete", messages.ClearOutside(), text("Clear outside"))
        bind("backspace", messages.ClearInside(), "")
        bind("shift+backspace", messages.ClearOutside(), "")
        keys.gesture(text("Drag a selection or a floating pattern"), text("Move it"))
        keys.gesture(text("Click or tap a floating pattern"), text("Place it"))

    def _switch_cursor(self) -> None:
        by_id("board").focus()
        self._worker.send(messages.Cursor())

    def _select_all(self) -> None:
        by_id("tool-select").click()
        by_id("board").focus()
        self._worker.send(messages.SelectAll())

    def _click(self, event: Any) -> None:
        if button := event.target.closest("[data-send]"):
            kinds = {type_of(kind): kind for kind in messages.FROM_BUTTONS}
            message = kinds[button.getAttribute("data-send")](**json.loads(button.value or "{}"))
            if isinstance(message, (messages.Confirm, messages.Dismiss)):
                self._closing_click = event
            self._worker.send(message)

    def _swallow_second_click(self, event: Any) -> None:
        """Place, Cancel and Deselect hide their buttons, so ignore the second half of a double click on one."""
        first = self._closing_click
        if not first or event.timeStamp - first.timeStamp > DOUBLE_CLICK_MILLISECONDS:
            return
        near = (
            max(abs(event.clientX - first.clientX), abs(event.clientY - first.clientY)) < DOUBLE_CLICK_PIXELS
        )
        if near and (event.detail > 1 or event.target.id == "board"):
            event.stopPropagation()

    def _stamp(self, event: Any) -> None:
        if button := event.target.closest(".picker-stamp"):
            self._worker.send(messages.Stamp(slug=button.value))
            panel.close_sheet()
            by_id("board").focus()

    def _show(self, holding: str) -> None:
        focused = js.document.activeElement
        self._bar.hidden = not holding
        by_id("selection-row").hidden = holding != "selection"
        by_id("ghost-row").hidden = holding == "selection"
        js.document.querySelector(".stage").setAttribute("data-holding", holding)
        if self._bar.contains(focused) and focused.closest("[hidden]"):
            by_id("phase-on" if holding and focused.id == "advance" else "board").focus()
