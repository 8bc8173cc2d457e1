"""The transport bar: running, stepping, Undo and Redo, and the edits that change the whole board."""

import js

from playlife.app.messages import playback as messages
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import by_id, on_click, text


def wire(worker: Connection) -> None:
    def toggle() -> None:
        worker.send(messages.Pause() if worker.status(messages.RUNNING) else messages.Play())

    on_click("play", toggle)
    on_click("step", lambda: worker.send(messages.Step()))
    on_click("reset", lambda: worker.send(messages.Reset()))
    on_click("random", lambda: worker.send(messages.Random()))
    on_click("clear", lambda: worker.send(messages.Clear()))
    worker.watch(messages.RUNNING, _show_running)


def _show_running(running: bool) -> None:
    js.document.documentElement.toggleAttribute("data-running", running)
    by_id("play-label").textContent = text("Pause") if running else text("Play Life")
    by_id("play-icon").setAttribute("href", "static/icons.svg#" + ("pause" if running else "play"))
