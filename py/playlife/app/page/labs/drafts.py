"""What the user typed into a lab's field, kept for the next visit and when the lab writes over it."""

from typing import Any

import js
import jsffi

from playlife.app.page.labs import widgets
from playlife.app.page.labs.lab import Lab
from playlife.app.page.shell import web_storage
from playlife.app.page.shell.dom import listen, text
from playlife.app.page.shell.web_storage import LOCAL, SESSION


class Draft:
    """Remembers a field's typed text. `node` is a button that restores it, shown while the field differs."""

    def __init__(self, lab: Lab, field: Any, setting: str = "") -> None:
        """If the field follows a `setting`, the draft ends once the run has taken it."""
        self._field, self._key = field, "playlife-draft-" + lab.name
        self._typed = field.value = web_storage.read(SESSION, self._key) or web_storage.read(LOCAL, self._key)
        self.node = widgets.row(widgets.button(text("Bring back what I typed"), self._bring_back))
        self.node.hidden = True
        listen(field, "input", lambda _: self._keep(field.value))
        if setting:
            lab.on_settings(
                lambda settings: self._keep("" if settings[setting] == self._typed else self._typed)
            )

    def show(self, value: str) -> None:
        """Put other text in the field."""
        self._field.value = value
        self._offer()

    def _keep(self, typed: str) -> None:
        if typed != self._typed:
            self._typed = typed
            for storage in (SESSION, LOCAL):  # This tab's own, and the latest of any tab.
                web_storage.write(storage, self._key, typed)
        self._offer()

    def _offer(self) -> None:
        self.node.hidden = self._typed in ("", self._field.value)

    def _bring_back(self) -> None:
        self.show(self._typed)
        self._field.dispatchEvent(js.Event.new("input", jsffi.to_js({"bubbles": True})))
        self._field.focus()
