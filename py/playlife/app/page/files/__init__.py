"""Patterns as text and files: paste, open, drop and save."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import js
import jsffi

from playlife.app.messages.files import SCRIPT_HAS_RUN, Listed, OpenFile, OpenText, Save
from playlife.app.messages.protocol import Command
from playlife.app.messages.shell import File
from playlife.app.messages.tools import Copied, Copy, Paste
from playlife.app.page import editor
from playlife.app.page.shell import clipboard, device, uploads
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import by_id, is_typing, listen, on_click, show_error, text
from playlife.app.page.shell.downloads import download
from playlife.app.page.shell.lazy import lazy
from playlife.app.page.shell.notices import Notices

if TYPE_CHECKING:
    from playlife.app.page.files.folders import Folders


def wire(worker: Connection, notices: Notices) -> None:
    @lazy("playlife.app.page.files.folders")
    def folders() -> "Folders":
        from playlife.app.page.files.folders import Folders

        return Folders(worker)

    def open_files(given: Any) -> None:
        if given.length == 1 and given.item(0).name.lower().endswith((".py", ".py.txt")):
            editor.open_file(given.item(0))
        elif given.length == 1:
            file = given.item(0)
            uploads.read(file, lambda data: worker.send(OpenFile(name=file.name, data=data)), show_error)
        else:
            files = {file.webkitRelativePath or file.name: file for file in given}
            folders.use(lambda made: made.take(files))

    def receive(transfer: Any) -> None:
        """Open the folder, files or text of a paste or a drop."""
        # The entries can be read only while the event is being handled.
        entries = [item.webkitGetAsEntry() for item in transfer.items]
        if any(entry and entry.isDirectory for entry in entries):
            folders.use(lambda made: made.take_entries(list(filter(None, entries))))
        elif transfer.files.length:
            open_files(transfer.files)
        elif content := transfer.getData("text/plain"):
            worker.send(Paste(text=content))

    _wire_paste(worker, receive)
    _wire_clipboard(worker, notices)
    _wire_drop(receive)
    on_click("show-open", lambda: by_id("open-box").togglePopover(True))
    _wire_chooser("open", "file", open_files)
    if device.picks_folders():
        _wire_chooser("open-folder", "folder", open_files)
    else:
        advice = text("This browser cannot pick a folder. Use Open to choose a zip, or several files.")
        on_click("open-folder", lambda: show_error(advice))
    _wire_save(worker)
    worker.on(Listed, lambda sent: folders.use(lambda made: made.show_zip(sent)))


def _wire_save(worker: Connection) -> None:
    box = by_id("save-box")

    def save_as(event: Any) -> None:
        if button := event.target.closest("button[value]"):
            worker.send(Save(format=button.value, start=bool(by_id("save-start").checked)))

    def offer_start(offered: bool) -> None:
        by_id("save-start-row").hidden, by_id("save-start").checked = not offered, False

    on_click("save", lambda: worker.send(Save()))
    on_click("save-as", lambda: box.togglePopover(True))
    listen(box, "click", save_as)
    worker.watch(SCRIPT_HAS_RUN, offer_start)
    worker.on(File, lambda sent: download(sent.name, sent.data))


def _wire_paste(worker: Connection, receive: Callable[[Any], None]) -> None:
    box, field = by_id("paste-box"), by_id("paste-text")

    def submit(command: Command) -> None:
        # Leave the text in the box, so that the user can correct it after an error.
        box.togglePopover(False)
        worker.send(command)

    def paste(event: Any) -> None:
        if not is_typing(event):
            event.preventDefault()
            by_id("board").focus()
            receive(event.clipboardData)

    on_click("paste", _show_paste_box)
    on_click("load-pasted", lambda: submit(OpenText(text=field.value)))
    on_click("add-pasted", lambda: submit(Paste(text=field.value, floating=True)))
    listen(js.document, "paste", paste)


def _show_paste_box() -> None:
    by_id("paste-box").togglePopover(True)
    by_id("paste-text").focus()
    by_id("paste-text").select()


def _wire_clipboard(worker: Connection, notices: Notices) -> None:
    """Wire Copy and Paste. If the clipboard is refused or missing, as over plain HTTP, use the paste box."""
    copy = clipboard.AwaitedCopy()
    was_read = jsffi.create_proxy(lambda content: worker.send(Paste(text=content, floating=True)))
    not_read = jsffi.create_proxy(lambda _: _show_paste_box())

    def report(content: str, copied: bool) -> None:
        if copied:
            notices.notice(text("Copied to the clipboard."))
        else:
            by_id("paste-text").value = content
            _show_paste_box()
            notices.notice(text("The browser refused the clipboard. Copy the text from this box."))

    def read() -> None:
        if clipboard.is_available():
            js.navigator.clipboard.readText().then(was_read, not_read)
        else:
            _show_paste_box()

    worker.on_send((Copy,), lambda _: copy.begin())
    worker.on(Copied, lambda sent: copy.finish(sent.text, lambda copied: report(sent.text, copied)))
    on_click("paste-held", read)


def _wire_drop(receive: Callable[[Any], None]) -> None:
    zone = by_id("drop-zone")

    def wanted(event: Any) -> bool:
        return bool(event.dataTransfer.types.includes("Files")) or not is_typing(event)

    def hover(event: Any) -> None:
        zone.hidden = not wanted(event)
        if wanted(event):
            event.preventDefault()

    def leave(event: Any) -> None:
        if not event.relatedTarget:
            zone.hidden = True

    def drop(event: Any) -> None:
        zone.hidden = True
        if wanted(event):
            event.preventDefault()
            receive(event.dataTransfer)

    listen(js.document, "dragover", hover)
    listen(js.document, "dragleave", leave)
    listen(js.document, "drop", drop)
    # Otherwise a slip of the mouse on a thumbnail or on selected words would count as a drop.
    listen(js.document, "dragstart", lambda event: event.preventDefault())


def _wire_chooser(button: str, field: str, open_files: Callable[[Any], None]) -> None:
    chooser = by_id(field)

    def chosen(_event: object) -> None:
        if chooser.files.length:
            open_files(chooser.files)
        chooser.value = ""  # so that choosing the same file again is a change

    on_click(button, lambda: chooser.click())
    listen(chooser, "change", chosen)
