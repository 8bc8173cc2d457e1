"""The shortcuts for running and looking, after Golly's. Features bind their own later, and so outrank these."""

from playlife import messages
from playlife.page.connection import Connection
from playlife.page.dom import by_id, text
from playlife.page.keys import bind, gesture
from playlife.page.speed import Speed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

PAN_PIXELS = 60


def wire(worker: Connection, speed: Speed) -> None:
    def look(right: int, down: int) -> "Callable[[], None]":
        return lambda: worker.send(messages.PAN, dx=-right * PAN_PIXELS, dy=-down * PAN_PIXELS)

    bind("enter", _click("play"), text("Run or stop"))
    bind("space", _click("step"), text("One generation"))
    bind("-", lambda: speed.change(-1), text("Slower, faster"))
    bind("+", lambda: speed.change(1), text("Slower, faster"))
    bind("=", lambda: speed.change(1), "")
    bind("g", _click("go-to"), text("Go to a generation"))
    bind("escape", _click("cancel"), "", when=lambda: not by_id("journey").hidden)
    bind("[", _click("zoom-out"), text("Zoom out, zoom in"))
    bind("]", _click("zoom-in"), text("Zoom out, zoom in"))
    bind("f", _click("fit"), text("Show the whole pattern"))
    for arrow, right, down in (("left", -1, 0), ("up", 0, -1), ("down", 0, 1), ("right", 1, 0)):
        bind("arrow" + arrow, look(right, down), text("Look around"))
    bind("ctrl+o", _click("open"), text("Open a file"))
    bind("ctrl+s", _click("save"), text("Save a file"))
    bind("?", _click("show-help"), text("Show this help"))
    gesture(text("Click, tap or drag"), text("Use the chosen tool"))
    gesture(text("Wheel or pinch"), text("Zoom"))
    gesture(text("Right-drag, or two fingers"), text("Move the board"))


def _click(name: str) -> "Callable[[], object]":
    return lambda: by_id(name).click()
