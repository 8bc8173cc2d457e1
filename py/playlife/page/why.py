"""Why? mode's card over the board: the legend, the reason for a cell, and the way out."""

import json

import js

from playlife import messages
from playlife.messages.learning import WHY, WHY_POINT
from playlife.messages.tools import PASTE, SELECT_ALL, STAMP
from playlife.page import keys, panel, reasons
from playlife.page.connection import Connection
from playlife.page.dom import by_id, listen, on_click, set_flag, text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_card: "_Card | None" = None


def switch(worker: Connection) -> None:
    global _card
    _card = _card or _Card(worker)
    _card.switch(not _card.on)


class _Card:
    def __init__(self, worker: Connection) -> None:
        self._worker, self.on = worker, False
        stage = js.document.querySelector(".stage")
        stage.append(by_id("why"))
        listen(stage, "pointermove", self._hover)
        on_click("leave-why", self._leave)
        keys.bind("escape", self._leave, "", lambda: self.on)
        worker.on_status("why", _show)
        worker.on_status("running", _quieten)
        # Whoever takes up a tool or a pattern wants to edit again.
        worker.on_send((messages.TOOL, PASTE, STAMP, SELECT_ALL), lambda _: self._leave())

    def switch(self, on: bool) -> None:
        self.on = on
        self._worker.setting(WHY, on=on)
        if on:
            self._worker.send(messages.PAUSE)
            panel.close_sheet()
        by_id("why").hidden = not on
        set_flag(by_id("switch-why"), "aria-pressed", on)
        by_id("board").focus()

    def _leave(self) -> None:
        if self.on:
            self.switch(False)

    def _hover(self, event: "Any") -> None:
        if self.on and not event.buttons and event.target.id == "board":
            self._worker.send(WHY_POINT, x=event.clientX, y=event.clientY)


def _quieten(running: bool) -> None:
    """A screen reader could not keep up with a new reason each generation."""
    by_id("why-reason").setAttribute("aria-live", "off" if running else "polite")


def _show(status: str) -> None:
    if not status:
        return
    facts = json.loads(status)
    if facts["cell"]:
        verdict, grounds = reasons.verdict(facts["cell"], facts["multistate"]), reasons.grounds(facts["cell"])
    elif facts["marked"]:
        verdict, grounds = text("Tap or point at a cell."), text("Drawing is off until you leave.")
    else:
        verdict, grounds = text("Zoom in to see the marks."), text("The cells are too small for them.")
    by_id("why-verdict").textContent = verdict
    by_id("why-grounds").textContent = grounds
    by_id("why-changes").hidden = not facts["multistate"]
