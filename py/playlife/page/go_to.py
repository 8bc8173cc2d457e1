"""Go to generation: the box that asks which, and the progress on the way."""

from playlife import messages
from playlife.page.connection import Connection
from playlife.page.dom import by_id, listen, on_click, text
from playlife.page.figures import brief

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def wire(worker: Connection) -> None:
    def submit(event: "Any") -> None:
        event.preventDefault()
        worker.send(messages.GO_TO, text=by_id("go-to-text").value)

    on_click("go-to", _ask)
    on_click("generation-button", _ask)
    on_click("cancel", lambda: worker.send(messages.PAUSE))
    listen(by_id("go-to-form"), "submit", submit)
    listen(by_id("go-to-text"), "input", lambda _: _show_problem(""))
    worker.on(messages.GO_TO_ACCEPTED, _put_away)
    worker.on(messages.GO_TO_REFUSED, lambda sent: _show_problem(text(sent["template"], **sent["values"])))
    worker.on_status("destination", _show_destination)
    worker.on_status("progress", lambda share: by_id("journey-bar").setAttribute("value", share))


def _ask() -> None:
    _show_problem("")
    by_id("go-to-box").togglePopover(True)
    by_id("go-to-text").focus()
    by_id("go-to-text").select()


def _put_away(_message: object) -> None:
    by_id("go-to-box").togglePopover(False)
    by_id("board").focus()


def _show_problem(sentence: str) -> None:
    by_id("go-to-problem").textContent = sentence


def _show_destination(digits: str) -> None:
    by_id("journey").hidden = not digits
    if digits:
        by_id("journey-text").textContent = text("Going to generation {target}", target=brief(digits))
