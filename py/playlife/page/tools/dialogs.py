"""The forms for a pattern's name, author and comments, and for a random fill."""

from typing import Any

from playlife.messages import tools as messages
from playlife.messages.document import NAME
from playlife.page.shell.connection import Connection
from playlife.page.shell.dom import by_id, listen, on_click, text


def wire(worker: Connection) -> None:
    name, author, comments = by_id("details-name"), by_id("details-author"), by_id("details-comments")

    def show_details(sent: messages.Details) -> None:
        name.value, author.value, comments.value = sent.name, sent.author, sent.comments
        _open("details-box", "details-name")

    def apply_details(event: Any) -> None:
        _close(event, "details-box")
        worker.send(messages.EditDetails(name=name.value, author=author.value, comments=comments.value))

    def fill(event: Any) -> None:
        _close(event, "fill-box")
        percent, seed = by_id("fill-percent").valueAsNumber, by_id("fill-seed").value
        worker.send(messages.Fill(percent=percent, seed=seed, symmetry=by_id("fill-symmetry").value))

    on_click("edit-details", lambda: worker.send(messages.AskDetails()))
    _label_opener(worker.status(NAME))
    worker.watch(NAME, _label_opener)
    worker.on(messages.Details, show_details)
    listen(by_id("details-form"), "submit", apply_details)
    on_click("show-fill", lambda: _open("fill-box", "fill-percent"))
    listen(by_id("fill-form"), "submit", fill)


def _label_opener(name: str) -> None:
    """The bare name would also be that of the pattern's card in the picker."""
    label = text("{name}: edit details", name=name or text("Untitled"))
    by_id("edit-details").setAttribute("aria-label", label)


def _open(box: str, field: str) -> None:
    by_id(box).togglePopover(True)
    by_id(field).focus()


def _close(submission: Any, box: str) -> None:
    submission.preventDefault()
    by_id(box).togglePopover(False)
