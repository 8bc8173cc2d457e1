"""Why? mode's card in the dock: the legend, the reason for a cell, and the Leave button."""

from typing import Any

import js

from playlife.app.messages.learn import WHY, Explanation, WhyPoint
from playlife.app.messages.modes import EnterMode, LeaveMode
from playlife.app.messages.playback import RUNNING, Pause
from playlife.app.page import modes
from playlife.app.page.learn import reasons
from playlife.app.page.shell import panel
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import AFTER_SENTENCE, by_id, listen, on_click, set_flag, text


class WhyCard:
    """Shows Why? mode's explanations, and tells the board where the mouse is."""

    def __init__(self, worker: Connection) -> None:
        self._worker = worker
        listen(js.document.querySelector(".stage"), "pointermove", self._hover)
        on_click("leave-why", lambda: worker.send(LeaveMode(mode="why")))
        modes.leave_on_escape(worker, "why")
        modes.follow(worker, "why", self._follow_mode)
        worker.watch(WHY, _show)
        worker.watch(RUNNING, _mute_while_running)

    def toggle(self) -> None:
        self._worker.send(EnterMode(mode="why", toggle=True))
        by_id("board").focus()

    def _follow_mode(self, active: bool) -> None:
        by_id("why").hidden = not active
        set_flag(by_id("switch-why"), "aria-pressed", active)
        if active:
            panel.close_sheet()
            by_id("board").focus()
            if not self._worker.ready:
                self._worker.send(Pause())  # The starter knows nothing of modes.

    def _hover(self, event: Any) -> None:
        if modes.is_active(self._worker, "why") and not event.buttons and event.target.id == "board":
            self._worker.send(WhyPoint(x=event.clientX, y=event.clientY))


def _mute_while_running(running: bool) -> None:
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
