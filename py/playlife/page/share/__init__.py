"""Share: the link, with a QR code if it is short and a warning if it is long."""

from typing import Any

import js
import jsffi

from playlife.messages.files import Save
from playlife.messages.labs import LAB
from playlife.messages.share import Link, MakeQr, Qr, Share
from playlife.page.shell.connection import Connection
from playlife.page.shell.dom import by_id, on_click, text

LONGEST_SAFE_LINK = 2000
IFRAME = '<iframe src="{}" width="640" height="400" title="Play Life" loading="lazy"></iframe>'


def wire(worker: Connection) -> None:
    def share() -> None:
        by_id("share-url").value = ""
        worker.send(Share())

    on_click("share", share)
    on_click("copy", lambda: _copy_link(worker))
    on_click("copy-embed", _copy_embed)
    on_click("share-file", lambda: worker.send(Save()))
    worker.on(Link, lambda sent: _offer(worker, sent.fragment))
    worker.on(Qr, _show_code)


def _offer(worker: Connection, fragment: str) -> None:
    page = js.location.origin + js.location.pathname
    link = by_id("share-url").value = page + "#" + fragment
    by_id("share-iframe").value = IFRAME.format((page + "?embed#" + fragment).replace("&", "&amp;"))
    long = len(link) > LONGEST_SAFE_LINK
    by_id("share-long").hidden, by_id("share-code").hidden = not long, long
    by_id("share-squares").removeAttribute("d")
    if long:
        by_id("share-warning").textContent = text(
            "This link has {count} characters, and some programs cut off links over {limit}. A file is safer.",
            count=f"{len(link):,}",
            limit=f"{LONGEST_SAFE_LINK:,}",
        )
    else:
        worker.send(MakeQr(link=link))
    by_id("share-title").textContent = (
        text("Send this run to a friend") if worker.status(LAB) else text("Send this board to a friend")
    )
    by_id("share-box").togglePopover(True)
    _copy_link(worker)


def _show_code(message: Qr) -> None:
    if message.link == by_id("share-url").value:
        by_id("share-qr").setAttribute("viewBox", f"0 0 {message.side} {message.side}")
        by_id("share-squares").setAttribute("d", message.path)


def _copy_link(worker: Connection) -> None:
    _copy(
        by_id("share-url"),
        text("Link copied. It holds the settings, and starts the same run from its beginning.")
        if worker.status(LAB)
        else text("Link copied. The board is inside the link, so nothing was uploaded."),
        text("The browser would not copy the link. It is selected: copy it from here."),
    )


def _copy_embed() -> None:
    _copy(
        by_id("share-iframe"),
        text("Code copied. Paste it into the HTML of your page."),
        text("The browser would not copy the code. It is selected: copy it from here."),
    )


def _copy(field: Any, success: str, failure: str) -> None:
    result = by_id("share-result")

    def copied(*_: object) -> None:
        result.textContent = success

    def refused(*_: object) -> None:
        # The older command is allowed in places where the clipboard is not, such as plain HTTP.
        if js.document.execCommand("copy"):
            copied()
        else:
            result.textContent = failure

    result.textContent = ""
    field.focus()
    field.setSelectionRange(0, len(field.value), "backward")
    field.scrollLeft = 0
    if hasattr(js.navigator, "clipboard"):
        written = js.navigator.clipboard.writeText(field.value)
        written.then(jsffi.create_proxy(copied), jsffi.create_proxy(refused))
    else:
        refused()
