"""The transport bar: running, stepping, Undo and Redo, and the edits that change the whole board."""

from playlife.messages import playback as messages
from playlife.page.shell.connection import Connection
from playlife.page.shell.dom import by_id, on_click, set_flag, text


class Transport:
    def __init__(self, worker: Connection) -> None:
        self._worker = worker
        self._play = by_id("play")
        on_click("play", self._toggle)
        on_click("step", lambda: worker.send(messages.Step()))
        on_click("reset", lambda: worker.send(messages.Reset()))
        on_click("random", lambda: worker.send(messages.Random()))
        on_click("clear", lambda: worker.send(messages.Clear()))
        worker.on_ready(self._honour_early_click)
        worker.watch(messages.RUNNING, _show_running)

    def _toggle(self) -> None:
        if self._worker.ready:
            self._worker.send(messages.Pause() if self._worker.status(messages.RUNNING) else messages.Play())
        else:
            # Held back, because a pattern chosen in the meantime would open paused.
            set_flag(self._play, "data-early", not self._clicked_early())

    def _clicked_early(self) -> bool:
        return bool(self._play.getAttribute("data-early") == "true")

    def _honour_early_click(self) -> None:
        if self._clicked_early():
            self._worker.send(messages.Play())
        self._play.removeAttribute("data-early")


def _show_running(running: bool) -> None:
    by_id("play-label").textContent = text("Pause") if running else text("Play Life")
    by_id("play-icon").setAttribute("href", "static/icons.svg#" + ("pause" if running else "play"))
