"""The form for a random fill."""

from typing import Any

from playlife.app.messages.tools import Fill
from playlife.app.page.shell import fields
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import by_id, listen


class FillForm:
    def __init__(self, worker: Connection) -> None:
        self._worker = worker
        listen(by_id("fill-form"), "submit", self._submit)
        listen(by_id("fill-form"), "input", lambda _: fields.clear_error())

    def show(self) -> None:
        by_id("fill-box").togglePopover(True)
        by_id("fill-percent").focus()

    def _submit(self, event: Any) -> None:
        event.preventDefault()
        try:
            percent = fields.decimal_in(by_id("fill-percent"), 0, 100)
        except fields.InvalidField:
            return
        by_id("fill-box").togglePopover(False)
        seed, symmetry = by_id("fill-seed").value, by_id("fill-symmetry").value
        self._worker.send(Fill(percent=percent, seed=seed, symmetry=symmetry))
