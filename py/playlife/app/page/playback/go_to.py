"""Go to generation: the box that asks which, and the progress on the way."""

from typing import Any

from playlife.app.messages import playback as messages
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import by_id, listen, on_click, text, worded
from playlife.app.page.shell.figures import brief


def wire(worker: Connection) -> None:
    def submit(event: Any) -> None:
        event.preventDefault()
        worker.send(messages.GoTo(text=by_id("go-to-text").value))

    on_click("go-to", _ask)
    on_click("generation-button", _ask)
    on_click("cancel", lambda: worker.send(messages.Pause()))
    listen(by_id("go-to-form"), "submit", submit)
    listen(by_id("go-to-text"), "input", lambda _: _show_problem(""))
    worker.on(messages.GoToAccepted, _close)
    worker.on(messages.GoToRefused, lambda sent: _show_problem(worded(sent)))
    worker.watch(messages.DESTINATION, _show_destination)
    worker.watch(messages.PROGRESS, lambda share: by_id("journey-bar").setAttribute("value", share))


def _ask() -> None:
    _show_problem("")
    by_id("go-to-box").togglePopover(True)
    by_id("go-to-text").focus()
    by_id("go-to-text").select()


def _close(_message: object) -> None:
    by_id("go-to-box").togglePopover(False)
    by_id("board").focus()


def _show_problem(sentence: str) -> None:
    by_id("go-to-problem").textContent = sentence
    by_id("go-to-past").hidden = True  # page/backwards shows this button when it applies.


def _show_destination(digits: str) -> None:
    by_id("journey").hidden = not digits
    if digits:
        by_id("journey-text").textContent = text("Going to generation {target}", target=brief(digits))
