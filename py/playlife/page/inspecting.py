"""What asks for Identify, a census or a name. What shows the answers loads when it is first needed."""

import js
import jsffi

from playlife.messages import inspecting as messages
from playlife.page import keys, panel
from playlife.page.connection import Connection
from playlife.page.dom import by_id, listen, load, on_click, text
from playlife.page.notices import Notices

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

REST_MILLISECONDS = 450


def wire(worker: Connection, notices: Notices) -> None:
    pane = label = None

    def inspect(task: str) -> None:
        def begin(module: "Any") -> None:
            nonlocal pane
            pane = pane or module.Pane(worker, notices)
            pane.begin(task)

        load("playlife.page.inspect_pane", begin)

    def identify_by_key() -> None:
        panel.show("inspect")
        inspect("identify")

    def name_by_key() -> None:
        by_id("board").focus()
        worker.send(messages.NAME_AT_CURSOR)

    def show_name(sent: "Any") -> None:
        def show(module: "Any") -> None:
            nonlocal label
            label = label or module.Label(worker)
            label.show(sent)

        if sent["by"] != "mouse" or (sent["kind"] and resting_at() == [sent["x"], sent["y"]]):
            load("playlife.page.name_label", show)

    resting_at = _ask_at_rest(worker)
    on_click("identify", lambda: inspect("identify"))
    on_click("census", lambda: inspect("census"))
    worker.on(messages.NAMED, show_name)
    keys.bind("i", identify_by_key, text("Identify the board or the selection"))
    keys.bind("n", name_by_key, text("Name the object at the cursor"))
    keys.gesture(text("Rest the mouse on an object, or long-press it"), text("Name it"))


def _ask_at_rest(worker: Connection) -> "Any":
    """Gives a function that tells where the mouse rests on the board, if it does."""
    point: list[int] = []
    timer = 0
    ask = jsffi.create_proxy(lambda: worker.send(messages.NAME_AT, x=point[0], y=point[1], by="mouse"))

    def stir(event: "Any") -> None:
        nonlocal point, timer
        js.clearTimeout(timer)
        hovers = event.type == "pointermove" and event.target.id == "board" and not event.buttons
        point = [round(event.clientX), round(event.clientY)] if hovers else []
        if hovers:
            timer = js.setTimeout(ask, REST_MILLISECONDS)

    for name in ("pointermove", "pointerdown", "pointerout"):
        listen(js.document.querySelector(".stage"), name, stir)
    return lambda: point
