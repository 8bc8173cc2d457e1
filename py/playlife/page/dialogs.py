"""The forms for a pattern's name, author and comments, and for a random fill."""

from playlife.messages import tools as messages
from playlife.page.connection import Connection
from playlife.page.dom import by_id, listen, on_click, text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_DETAILS = ("name", "author", "comments")


def wire(worker: Connection) -> None:
    def show_details(message: "Any") -> None:
        for name in _DETAILS:
            by_id("details-" + name).value = message[name]
        _open("details-box", "details-name")

    def apply_details(event: "Any") -> None:
        _close(event, "details-box")
        worker.send(messages.DETAILS, **{name: by_id("details-" + name).value for name in _DETAILS})

    def fill(event: "Any") -> None:
        _close(event, "fill-box")
        worker.send(
            messages.FILL,
            percent=by_id("fill-percent").valueAsNumber,
            seed=by_id("fill-seed").value,
            symmetry=by_id("fill-symmetry").value,
        )

    on_click("edit-details", lambda: worker.send(messages.ASK_DETAILS))
    _label_opener(by_id("pattern-name").textContent)
    worker.on_status("name", _label_opener)
    worker.on(messages.DETAILS, show_details)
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


def _close(submission: "Any", box: str) -> None:
    submission.preventDefault()
    by_id(box).togglePopover(False)
