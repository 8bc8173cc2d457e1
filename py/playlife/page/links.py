"""Links in and out: the address bar, and Share."""

import js
import jsffi

from playlife import messages
from playlife.page.connection import Connection
from playlife.page.dom import by_id, listen, on_click, text


def wire(worker: Connection) -> None:
    def share() -> None:
        by_id("share-url").value = ""
        worker.send(messages.SHARE)

    def follow_hash(_event: object) -> None:
        worker.send(messages.OPEN_LINK, link=js.location.hash, first=False)

    worker.send(messages.OPEN_LINK, link=js.location.search + js.location.hash, first=True)
    listen(js.window, "hashchange", follow_hash)
    on_click("share", share)
    on_click("copy", _copy)
    worker.on(messages.LINK, lambda message: _offer(message["fragment"]))


def _offer(fragment: str) -> None:
    by_id("share-url").value = js.location.origin + js.location.pathname + "#" + fragment
    by_id("share-box").togglePopover(True)
    _copy()


def _copy() -> None:
    field, result = by_id("share-url"), by_id("share-result")

    def copied(*_: object) -> None:
        result.textContent = text("Link copied. The board is inside the link, so nothing was uploaded.")

    def refused(*_: object) -> None:
        # The older command is allowed in places where the clipboard is not, such as plain HTTP.
        if js.document.execCommand("copy"):
            copied()
        else:
            result.textContent = text(
                "The browser would not copy the link. It is selected: copy it from here."
            )

    result.textContent = ""
    field.focus()
    field.setSelectionRange(0, len(field.value), "backward")
    field.scrollLeft = 0
    if hasattr(js.navigator, "clipboard"):
        written = js.navigator.clipboard.writeText(field.value)
        written.then(jsffi.create_proxy(copied), jsffi.create_proxy(refused))
    else:
        refused()
