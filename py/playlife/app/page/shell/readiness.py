"""A button marked `data-needs-engine` is disabled whenever the engine is loading."""

import js

from playlife.app.page.shell.connection import Connection


def wire(worker: Connection) -> None:
    def enable(enabled: bool) -> None:
        for button in js.document.querySelectorAll("[data-needs-engine]"):
            button.disabled = not enabled

    worker.on_ready(lambda: enable(True))
    worker.on_restart(lambda: enable(False))
