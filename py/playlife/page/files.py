"""Patterns as text and files: paste, open, drop and save."""

import js
import jsffi

from playlife import messages
from playlife.messages.tools import COPIED, PASTE
from playlife.page.connection import Connection
from playlife.page.dom import by_id, is_typing, listen, on_click, text
from playlife.page.notices import Notices

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

DOWNLOAD_MILLISECONDS = 60_000  # how long the browser is given to start a download


def wire(worker: Connection, notices: Notices) -> None:
    def receive(transfer: "Any") -> None:
        """Take whatever a paste or a drop carries."""
        if transfer.files.length:
            _open_file(worker, notices, transfer.files.item(0))
        elif content := transfer.getData("text/plain"):
            worker.send(PASTE, text=content)

    _wire_paste(worker, receive)
    _wire_clipboard(worker, notices)
    _wire_drop(receive)
    _wire_file_dialog(worker, notices)
    _wire_save(worker)


def _wire_save(worker: Connection) -> None:
    on_click("save", lambda: worker.send(messages.SAVE))
    on_click("save-macrocell", lambda: worker.send(messages.SAVE, format="mc"))
    worker.on(messages.FILE, lambda message: _download(message["name"], message["data"]))


def _wire_paste(worker: Connection, receive: "Callable[[Any], None]") -> None:
    box, field = by_id("paste-box"), by_id("paste-text")

    def load(kind: str, **fields: object) -> None:
        # The text stays in the box, to be mended if it is refused.
        box.togglePopover(False)
        worker.send(kind, text=field.value, **fields)

    def paste(event: "Any") -> None:
        if not is_typing(event):
            event.preventDefault()
            by_id("board").focus()
            receive(event.clipboardData)

    on_click("paste", _show_paste_box)
    on_click("load-pasted", lambda: load(messages.OPEN_TEXT))
    on_click("add-pasted", lambda: load(PASTE, floating=True))
    listen(js.document, "paste", paste)


def _show_paste_box() -> None:
    by_id("paste-box").togglePopover(True)
    by_id("paste-text").focus()
    by_id("paste-text").select()


def _wire_clipboard(worker: Connection, notices: Notices) -> None:
    """A browser may refuse the clipboard, and has none over plain HTTP. The paste box then stands in."""
    available = hasattr(js.navigator, "clipboard")
    copied = [""]

    def offer_by_hand(_problem: object = None) -> None:
        by_id("paste-text").value = copied[0]
        _show_paste_box()
        notices.notice(text("The browser refused the clipboard. Copy the text from this box."))

    written = jsffi.create_proxy(lambda *_: notices.notice(text("Copied to the clipboard.")))
    not_written = jsffi.create_proxy(offer_by_hand)
    was_read = jsffi.create_proxy(lambda content: worker.send(PASTE, text=content, floating=True))
    not_read = jsffi.create_proxy(lambda _: _show_paste_box())

    def write(message: "Any") -> None:
        copied[0] = message["text"]
        if available:
            js.navigator.clipboard.writeText(message["text"]).then(written, not_written)
        else:
            offer_by_hand()

    def read() -> None:
        if available:
            js.navigator.clipboard.readText().then(was_read, not_read)
        else:
            _show_paste_box()

    worker.on(COPIED, write)
    on_click("paste-held", read)


def _wire_drop(receive: "Callable[[Any], None]") -> None:
    zone = by_id("drop-zone")

    def wanted(event: "Any") -> bool:
        return bool(event.dataTransfer.types.includes("Files")) or not is_typing(event)

    def hover(event: "Any") -> None:
        zone.hidden = not wanted(event)
        if wanted(event):
            event.preventDefault()

    def leave(event: "Any") -> None:
        if not event.relatedTarget:
            zone.hidden = True

    def drop(event: "Any") -> None:
        zone.hidden = True
        if wanted(event):
            event.preventDefault()
            receive(event.dataTransfer)

    listen(js.document, "dragover", hover)
    listen(js.document, "dragleave", leave)
    listen(js.document, "drop", drop)
    # Otherwise a slip of the mouse on a thumbnail or on selected words would count as a drop.
    listen(js.document, "dragstart", lambda event: event.preventDefault())


def _wire_file_dialog(worker: Connection, notices: Notices) -> None:
    chooser = by_id("file")

    def chosen(_event: object) -> None:
        if chooser.files.length:
            _open_file(worker, notices, chooser.files.item(0))
        chooser.value = ""  # so that choosing the same file again is a change

    on_click("open", lambda: chooser.click())
    listen(chooser, "change", chosen)


def _open_file(worker: Connection, notices: Notices, file: "Any") -> None:
    def read(content: object) -> None:
        worker.send(messages.OPEN_FILE, content, name=file.name)

    def unreadable(problem: "Any") -> None:
        notices.error(text("{name} could not be read: {reason}", name=file.name, reason=problem.message))

    if file.size > messages.LARGEST_FILE:
        limit = messages.LARGEST_FILE >> 20
        notices.error(text("{name} is over the input limit of {limit} MiB.", name=file.name, limit=limit))
    else:
        file.arrayBuffer().then(jsffi.create_proxy(read), jsffi.create_proxy(unreadable))


def _download(name: str, content: object) -> None:
    link = js.document.createElement("a")
    link.href = js.URL.createObjectURL(js.Blob.new(js.Array.of(content)))
    link.download = name
    link.click()
    js.setTimeout(jsffi.create_proxy(lambda: js.URL.revokeObjectURL(link.href)), DOWNLOAD_MILLISECONDS)
