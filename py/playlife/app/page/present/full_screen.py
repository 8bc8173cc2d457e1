"""Present mode: the page fills the screen while it is active."""

import js
import jsffi

from playlife.app.messages.modes import EnterMode, LeaveMode
from playlife.app.page import modes
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import by_id, listen, on_click

_IGNORE_REFUSAL = jsffi.create_proxy(lambda _reason: None)


def wire(worker: Connection) -> None:
    def leave_with_full_screen(_event: object) -> None:
        if not js.document.fullscreenElement:
            worker.send(LeaveMode(mode="present"))

    on_click("present", lambda: present(worker))
    on_click("leave-present", lambda: worker.send(LeaveMode(mode="present")))
    listen(js.document, "fullscreenchange", leave_with_full_screen)
    modes.follow(worker, "present", _follow_mode)
    modes.leave_on_escape(worker, "present")


def present(worker: Connection) -> None:
    """Call this from a click, since browsers grant full screen only then."""
    worker.send(EnterMode(mode="present"))
    # An iPhone has no full screen, and any browser may refuse it. The window is then filled instead.
    if hasattr(js.document.documentElement, "requestFullscreen"):
        js.document.documentElement.requestFullscreen().catch(_IGNORE_REFUSAL)
    by_id("board").focus()


def _follow_mode(active: bool) -> None:
    if not active and getattr(js.document, "fullscreenElement", None):
        js.document.exitFullscreen().catch(_IGNORE_REFUSAL)
