"""The controls for Identify, the census and naming. The code that shows results loads when first needed."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import js
import jsffi

from playlife.app.messages import inspect as messages
from playlife.app.messages.tools import NameAtCursor
from playlife.app.page.shell import keys, panel
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import by_id, listen, on_click, text
from playlife.app.page.shell.lazy import lazy
from playlife.app.page.shell.notices import Notices

if TYPE_CHECKING:
    from playlife.app.page.inspect.name_label import NameLabel
    from playlife.app.page.inspect.pane import Pane

REST_MILLISECONDS = 450


def wire(worker: Connection, notices: Notices, show_card: Callable[[str], None]) -> None:
    @lazy("playlife.app.page.inspect.pane")
    def pane() -> "Pane":
        from playlife.app.page.inspect.pane import Pane

        return Pane(worker, notices, show_card)

    @lazy("playlife.app.page.inspect.name_label")
    def label() -> "NameLabel":
        from playlife.app.page.inspect.name_label import NameLabel

        return NameLabel(worker)

    def inspect(task: messages.Task) -> None:
        pane.use(lambda made: made.begin(task))

    def identify_by_key() -> None:
        panel.show("inspect")
        inspect("identify")

    def name_by_key() -> None:
        by_id("board").focus()
        worker.send(NameAtCursor())

    def show_name(sent: messages.ObjectNamed) -> None:
        if sent.by != "mouse" or (sent.thing["kind"] and resting_at() == [sent.x, sent.y]):
            label.use(lambda made: made.show(sent))

    resting_at = _ask_at_rest(worker)
    on_click("identify", lambda: inspect("identify"))
    on_click("census", lambda: inspect("census"))
    worker.on(messages.ObjectNamed, show_name)
    keys.bind("i", identify_by_key, text("Identify the board or the selection"))
    keys.bind("n", name_by_key, text("Name the object at the cursor"))
    keys.gesture(text("Rest the mouse on an object, or long-press it"), text("Name it"))


def _ask_at_rest(worker: Connection) -> Callable[[], list[int]]:
    """Ask for a name whenever the mouse rests on the board.

    Returns a function that gives its position, or [].
    """
    point: list[int] = []
    timer = 0
    ask = jsffi.create_proxy(lambda: worker.send(messages.NameAt(x=point[0], y=point[1], by="mouse")))

    def restart_timer(event: Any) -> None:
        nonlocal point, timer
        js.clearTimeout(timer)
        hovers = event.type == "pointermove" and event.target.id == "board" and not event.buttons
        point = [round(event.clientX), round(event.clientY)] if hovers else []
        if hovers:
            timer = js.setTimeout(ask, REST_MILLISECONDS)

    for name in ("pointermove", "pointerdown", "pointerout"):
        listen(js.document.querySelector(".stage"), name, restart_timer)
    return lambda: point
