"""While the engine loads, buttons marked `data-needs-engine` are disabled and the board refuses clicks."""

import js

from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import by_id, listen, text
from playlife.app.page.shell.notices import Notices


def wire(worker: Connection, notices: Notices) -> None:
    def enable(enabled: bool) -> None:
        for button in js.document.querySelectorAll("[data-needs-engine]"):
            button.disabled = not enabled

    def refuse() -> None:
        notices.notice(text("Python is still loading. You can draw and move the board in a moment."))

    listen(by_id("clear-view"), "pointerdown", lambda _: None if worker.ready else refuse())
    worker.on_ready(lambda: enable(True))
    worker.on_restart(lambda: enable(False))
