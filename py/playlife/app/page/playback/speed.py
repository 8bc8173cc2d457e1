"""The speed slider."""

from collections.abc import Callable
from typing import Any

from playlife.app.messages import playback as messages
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import by_id, listen, text
from playlife.app.page.shell.figures import grouped, raised

# The everyday speeds get most of the track, and the powers of two share its end.
WIDE_NOTCH = 3
PLACES = [index + (WIDE_NOTCH - 1) * min(index, messages.FLAT_OUT) for index in range(len(messages.SPEEDS))]
NOTCHES_BY_KEY = {"ArrowLeft": -1, "ArrowDown": -1, "ArrowRight": 1, "ArrowUp": 1}
LARGEST_LEAP_IN_FULL = 1 << 16


class SpeedSlider:
    """The speed slider and its label. A lab can borrow it for speeds of its own."""

    def __init__(self, worker: Connection) -> None:
        self._worker = worker
        self._slider = by_id("speed")
        self._loan: tuple[list[str], Callable[[int], object]] | None = None
        self._slider.disabled = False
        self._show(messages.DEFAULT_SPEED)
        listen(self._slider, "input", lambda _: self.change(0))
        listen(self._slider, "keydown", self._press)
        worker.watch(messages.SPEED, lambda _: self._show_status())
        worker.watch(messages.RATE, lambda _: self._show_status())

    def lend(self, labels: list[str], index: int, chosen: Callable[[int], object]) -> None:
        """Show these speeds instead of the board's, and call `chosen(index)` on a change, until `take_back`."""
        self._loan = labels, chosen
        self._place(index, len(labels) - 1, labels[index], labels[index])

    def take_back(self) -> None:
        self._loan = None
        self._show_status()

    def change(self, notches: int) -> None:
        """Run at the slider's speed, moved by this many notches."""
        if self._loan:
            labels, chosen = self._loan
            index = max(0, min(len(labels) - 1, int(self._slider.value) + notches))
            self.lend(labels, index, chosen)
            chosen(index)
            return
        distances = [abs(place - int(self._slider.value)) for place in PLACES]
        index = max(0, min(len(PLACES) - 1, distances.index(min(distances)) + notches))
        self._show(index)
        self._worker.setting(messages.Speed(index=index))

    def _press(self, event: Any) -> None:
        if event.key in NOTCHES_BY_KEY:
            event.preventDefault()
            self.change(NOTCHES_BY_KEY[event.key])

    def _show_status(self) -> None:
        self._show(self._worker.status(messages.SPEED), self._worker.status(messages.RATE))

    def _show(self, index: int, rate: str = "") -> None:
        speed = messages.SPEEDS[index]
        count = grouped(rate or str(speed))
        if rate or index < messages.FLAT_OUT:
            short = text("{count} gen/s", count=count)
            spoken = text("Generations a second: {count}", count=count)
        elif index == messages.FLAT_OUT:
            short = spoken = text("Flat out")
        else:
            power = "2" + raised(len(bin(speed)) - len("0b1"))
            short = text("{count} gen/frame", count=count if speed <= LARGEST_LEAP_IN_FULL else power)
            spoken = text("Generations a frame: {count}", count=count)
        if not self._loan:
            self._place(PLACES[index], PLACES[-1], short, spoken)

    def _place(self, place: int, last: int, short: str, spoken: str) -> None:
        self._slider.max = last
        self._slider.value = place
        self._slider.style.setProperty("--share", place / last)
        self._slider.setAttribute("aria-valuetext", spoken)
        by_id("speed-text").textContent = short
        by_id("speed-text").title = spoken
