"""The transport bar: running, stepping, and the edits that change the whole board."""

from playlife import messages
from playlife.page.connection import Connection
from playlife.page.dom import by_id, on_click, set_flag, text


class Transport:
    def __init__(self, worker: Connection) -> None:
        self._worker = worker
        self._ready = False
        self._running = False
        self._play = by_id("play")

        on_click("play", self.toggle)
        on_click("step", lambda: worker.send(messages.STEP))
        on_click("reset", lambda: worker.send(messages.RESET))
        on_click("random", lambda: worker.send(messages.RANDOM))
        on_click("clear", lambda: worker.send(messages.CLEAR))

        worker.on(messages.READY, self._honour_early_click)
        worker.on_status("running", self._show_running)

    def toggle(self) -> None:
        if self._ready:
            self._worker.send(messages.PAUSE if self._running else messages.PLAY)
        else:
            # Held back, because a pattern chosen in the meantime would open paused.
            set_flag(self._play, "data-early", not self._clicked_early())

    def _clicked_early(self) -> bool:
        return bool(self._play.getAttribute("data-early") == "true")

    def _honour_early_click(self, _message: object) -> None:
        self._ready = True
        if self._clicked_early():
            self._worker.send(messages.PLAY)
        self._play.removeAttribute("data-early")

    def _show_running(self, running: bool) -> None:
        self._running = running
        by_id("play-label").textContent = text("Pause") if running else text("Play Life")
        by_id("play-icon").setAttribute("href", "static/icons.svg#" + ("pause" if running else "play"))
