"""The entry points of Run backwards and Search a box. Their forms load when one is first opened."""

from typing import TYPE_CHECKING, Any

import js

from playlife.app.messages.playback import BeforeTheStart
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import by_id, is_embedded, listen, on_click
from playlife.app.page.shell.lazy import lazy
from playlife.app.page.shell.notices import Notices

if TYPE_CHECKING:
    from playlife.app.page.backwards.forms import Forms


def wire(worker: Connection, notices: Notices) -> None:
    @lazy("playlife.app.page.backwards.forms")
    def forms() -> "Forms":
        from playlife.app.page.backwards.forms import Forms

        return Forms(worker, notices)

    def offer(sent: BeforeTheStart) -> None:
        by_id("go-to-past").value = sent.generations
        by_id("go-to-past").hidden = is_embedded()

    def take_picture(event: Any) -> None:
        files = event.dataTransfer.files
        if files.length == 1 and files.item(0).type.startswith("image/") and not is_embedded():
            event.preventDefault()
            event.stopPropagation()  # Keep the file from also being opened as a pattern.
            by_id("drop-zone").hidden = True
            picture = files.item(0)
            forms.use(lambda made: made.take_picture(picture))

    for name in ("run-backwards", "search-box"):
        listen(by_id(name), "toggle", lambda _: forms.use(lambda _made: None))
    for name in ("past-form", "box-form"):
        listen(by_id(name), "submit", lambda event: event.preventDefault())
    worker.on(BeforeTheStart, offer)
    on_click("go-to-past", lambda: forms.use(lambda made: made.look_before_start(by_id("go-to-past").value)))
    on_click("make-word", lambda: forms.use(lambda made: made.ask_for_word()))
    listen(js.document, "drop", take_picture, capture=True)
