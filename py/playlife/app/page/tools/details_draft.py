"""Keeps what is typed in the About form, in case the page ends while the form is open."""

import json

import js

from playlife.app.messages.files import OpenLink
from playlife.app.messages.storage import SLOT
from playlife.app.messages.tools import EditDetails
from playlife.app.page.shell import address, web_storage
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.web_storage import LOCAL

_PREFIX = "playlife-details-v1-"  # And the board's slot.


class DetailsDraft:
    """Stores the form's text under the board's slot, and applies it when a later page starts with that board."""

    def __init__(self, worker: Connection) -> None:
        self._worker = worker
        self._key = ""
        worker.on_send((OpenLink,), self._note_first_board)
        worker.on_ready(self._apply)

    def store(self, edit: EditDetails) -> None:
        self._key = _PREFIX + self._worker.status(SLOT)
        web_storage.write(LOCAL, self._key, json.dumps([edit.name, edit.author, edit.comments]))

    def discard(self) -> None:
        if self._key:
            web_storage.write(LOCAL, self._key, "")
        self._key = ""

    def _note_first_board(self, sent: OpenLink) -> None:
        if sent.first:
            # On a new visit, a link opens in place of the latest board.
            opens = sent.own or js.location.pathname + sent.link == address.without_link()
            self._key = _PREFIX + sent.slot if sent.slot and opens else ""

    def _apply(self) -> None:
        if stored := self._key and web_storage.read(LOCAL, self._key):
            name, author, comments = json.loads(stored)
            self._worker.send(EditDetails(name=name, author=author, comments=comments))
        self.discard()
