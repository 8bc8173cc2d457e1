"""The transport bar: running, stepping, speed, and the edits that change the whole board."""

from playlife import messages
from playlife.page.connection import Connection
from playlife.page.dom import by_id, listen, on_click, set_flag, text
from playlife.page.readout import grouped


class Transport:
    def __init__(self, worker: Connection) -> None:
        self._worker = worker
        self._ready = False
        self._running = False
        self._play = by_id("play")
        self._speed = by_id("speed")

        on_click("play", self.toggle)
        on_click("step", lambda: worker.send(messages.STEP))
        on_click("reset", lambda: worker.send(messages.RESET))
        on_click("random", lambda: worker.send(messages.RANDOM))
        on_click("clear", lambda: worker.send(messages.CLEAR))
        on_click("undo", lambda: worker.send(messages.UNDO))
        self._show_can_undo(False)

        self._speed.max = len(messages.SPEEDS) - 1
        self._speed.disabled = False
        self._show_speed(messages.DEFAULT_SPEED)
        listen(self._speed, "input", lambda _: self.change_speed(0))

        worker.on(messages.READY, self._honour_early_click)
        worker.on_status("running", self._show_running)
        worker.on_status("speed", self._show_speed)
        worker.on_status("can_undo", self._show_can_undo)

    def toggle(self) -> None:
        if self._ready:
            self._worker.send(messages.PAUSE if self._running else messages.PLAY)
        else:
            # Held back, because a pattern chosen in the meantime would open paused.
            set_flag(self._play, "data-early", not self._clicked_early())

    def change_speed(self, notches: int) -> None:
        """Run at the slider's speed, moved by this many notches."""
        index = max(0, min(len(messages.SPEEDS) - 1, int(self._speed.value) + notches))
        self._show_speed(index)
        self._worker.send(messages.SPEED, index=index)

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

    def _show_speed(self, index: int) -> None:
        speed = messages.SPEEDS[index]
        if speed == messages.FLAT_OUT:
            short = spoken = text("Flat out")
        else:
            short = text("{count} gen/s", count=grouped(str(speed)))
            spoken = text("Generations a second: {count}", count=speed)
        self._speed.value = index
        self._speed.style.setProperty("--share", index / (len(messages.SPEEDS) - 1))
        self._speed.setAttribute("aria-valuetext", spoken)
        by_id("speed-text").textContent = short

    def _show_can_undo(self, can_undo: bool) -> None:
        by_id("undo").disabled = not can_undo
