"""The shortcuts for running and moving the view, as in Golly. A feature's own bindings take priority."""

from collections.abc import Callable

from playlife.app.messages.playback import DESTINATION
from playlife.app.messages.tools import Dismiss
from playlife.app.messages.view import Pan
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import by_id, text
from playlife.app.page.shell.keys import bind, gesture

PAN_PIXELS = 60
ARROWS = (("arrowleft", -1, 0), ("arrowup", 0, -1), ("arrowdown", 0, 1), ("arrowright", 1, 0))


def wire(worker: Connection, change_speed: Callable[[int], None]) -> None:
    def look(right: int, down: int) -> Callable[[], None]:
        return lambda: worker.send(Pan(dx=-right * PAN_PIXELS, dy=-down * PAN_PIXELS))

    bind("enter", _click("play"), text("Run or stop"))
    bind("space", _click("step"), text("One generation"))
    bind("-", lambda: change_speed(-1), text("Slower, faster"))
    bind("+", lambda: change_speed(1), text("Slower, faster"))
    bind("=", lambda: change_speed(1), "")
    bind("g", _click("go-to"), text("Go to a generation"))
    # Always send this, since the worker may have a selection that it has not reported yet.
    bind("escape", lambda: worker.send(Dismiss()), "")
    bind("escape", _click("cancel"), "", when=lambda: worker.status(DESTINATION))
    bind("[", _click("zoom-out"), text("Zoom out, zoom in"))
    bind("]", _click("zoom-in"), text("Zoom out, zoom in"))
    bind("f", _click("fit"), text("Show the whole pattern"))
    for arrow, right, down in ARROWS:
        bind(arrow, look(right, down), text("Look around"))
    bind("ctrl+o", _click("open"), text("Open a file"))
    bind("ctrl+s", _click("save"), text("Save a file"))
    bind("?", _click("show-help"), text("Show this help"))
    gesture(text("Click, tap or drag"), text("Use the chosen tool"))
    gesture(text("Wheel or pinch"), text("Zoom"))
    gesture(text("Right or middle drag, or two fingers"), text("Move the board"))


def _click(name: str) -> Callable[[], object]:
    return lambda: by_id(name).click()
