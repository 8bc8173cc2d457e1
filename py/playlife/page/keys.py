"""Keyboard shortcuts, after Golly's."""

import js

from playlife import messages
from playlife.page.connection import Connection
from playlife.page.dom import by_id, is_typing, is_within, listen
from playlife.page.speed import Speed
from playlife.page.transport import Transport

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Action = Callable[[], object]

PAN_PIXELS = 60
# Holding one of these down would flicker or open dialog after dialog.
ONCE_A_PRESS = ("enter", "?", "g", "o", "s")


def wire(worker: Connection, transport: Transport, speed: Speed) -> None:
    def click(name: str) -> "Action":
        return lambda: by_id(name).click()

    def look(right: int, down: int) -> "Action":
        return lambda: worker.send(messages.PAN, dx=-right * PAN_PIXELS, dy=-down * PAN_PIXELS)

    plain: dict[str, Action] = {
        "enter": transport.toggle,
        " ": click("step"),
        "[": click("zoom-out"),
        "]": click("zoom-in"),
        "f": click("fit"),
        "g": click("go-to"),
        "-": lambda: speed.change(-1),
        "+": lambda: speed.change(1),
        "=": lambda: speed.change(1),
        "arrowleft": look(-1, 0),
        "arrowright": look(1, 0),
        "arrowup": look(0, -1),
        "arrowdown": look(0, 1),
        "?": click("show-help"),
    }
    with_command: dict[str, Action] = {
        "z": lambda: worker.send(messages.UNDO),
        "o": click("open"),
        "s": click("save"),
    }

    def press(event: "Any") -> None:
        key = event.key.lower()
        if key == "escape" and not (by_id("journey").hidden or js.document.querySelector(":popover-open")):
            by_id("cancel").click()
        if event.defaultPrevented or _belongs_to_focus(event, key):
            return
        # Windows reports AltGr, which many keyboards need for the brackets, as Ctrl with Alt.
        if (event.ctrlKey or event.metaKey) and not event.altKey:
            action = None if event.shiftKey else with_command.get(key)
        else:
            action = None if event.altKey and key not in ("[", "]") else plain.get(key)
        if action:
            event.preventDefault()
            if not (event.repeat and key in ONCE_A_PRESS):
                action()

    listen(js.document, "keydown", press)


def _belongs_to_focus(event: "Any", key: str) -> bool:
    if key in ("enter", " ") and is_within(event, "button, a, summary"):
        return True
    if key.startswith("arrow") and is_within(event, "input, #panel, :popover-open"):
        return True
    return is_typing(event)
