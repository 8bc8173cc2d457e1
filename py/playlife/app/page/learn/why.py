"""Why? mode's card in the dock: the legend, the reason for a cell, and the way out."""

from typing import Any

import js

from playlife.app.messages.learn import WHY, Explanation, Why, WhyPoint
from playlife.app.messages.playback import RUNNING, Pause
from playlife.app.messages.tools import Paste, SelectAll, Stamp, Tool
from playlife.app.page.learn import reasons
from playlife.app.page.shell import keys, modes, panel
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import AFTER_SENTENCE, by_id, listen, on_click, set_flag, text


class WhyCard:
    def __init__(self, worker: Connection) -> None:
        self._worker, self.on = worker, False
        listen(js.document.querySelector(".stage"), "pointermove", self._hover)
        on_click("leave-why", self._leave)
        keys.bind("escape", self._leave, "", lambda: self.on)
        worker.watch(WHY, _show)
        worker.watch(RUNNING, _quieten)
        # Whoever takes up a tool or a pattern wants to edit again.
        worker.on_send((Tool, Paste, Stamp, SelectAll), lambda _: self._leave())

    def toggle(self) -> None:
        on = self.on = not self.on
        if on:
            modes.enter("why", self._leave)
        self._worker.setting(Why(on=on))
        if on:
            self._worker.send(Pause())
            panel.close_sheet()
        by_id("why").hidden = not on
        set_flag(by_id("switch-why"), "aria-pressed", on)
        by_id("board").focus()

    def _leave(self) -> None:
        if self.on:
            self.toggle()

    def _hover(self, event: Any) -> None:
        if self.on and not event.buttons and event.target.id == "board":
            self._worker.send(WhyPoint(x=event.clientX, y=event.clientY))


def _quieten(running: bool) -> None:
    """A screen reader could not keep up with a new reason each generation."""
    by_id("why-reason").setAttribute("aria-live", "off" if running else "polite")


def _show(facts: Explanation | None) -> None:
    if not facts:
        return
    if facts["cell"]:
        verdict, grounds = reasons.verdict(facts["cell"], facts["multistate"]), reasons.grounds(facts["cell"])
    elif facts["marked"]:
        verdict, grounds = text("Tap or point at a cell."), text("Drawing is off until you leave.")
    else:
        verdict, grounds = text("Zoom in to see the marks."), text("The cells are too small for them.")
    by_id("why-verdict").textContent = verdict
    by_id("why-grounds").textContent = AFTER_SENTENCE + grounds
    by_id("why-changes").hidden = not facts["multistate"]
