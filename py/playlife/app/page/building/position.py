"""The form for the position and phase of the selection or floating pattern, and for the preview's generations."""

from typing import Any

from playlife.app.messages import building as messages
from playlife.app.messages.tools import HOLDING, PHASE
from playlife.app.page.shell import fields
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import by_id, listen, worded


class PositionForm:
    """The pop-up for typing an exact position and phase."""

    def __init__(self, worker: Connection) -> None:
        self._worker, self._box = worker, by_id("position-box")
        self._x, self._y = by_id("position-x"), by_id("position-y")
        self._phase, self._ahead = by_id("position-phase"), by_id("position-ahead")
        listen(by_id("position-form"), "submit", self._submit)
        listen(by_id("position-form"), "input", lambda _: fields.clear_error())
        worker.on(messages.PositionAccepted, self._close)
        worker.on(messages.PositionRefused, self._show_error)
        worker.watch(HOLDING, lambda held: held or self._box.togglePopover(False))

    def show(self) -> None:
        status = self._worker.status
        if corner := status(messages.HELD_AT):
            self._x.value, self._y.value = corner
            self._phase.value, self._ahead.value = str(status(PHASE)), str(status(messages.AHEAD))
            fields.clear_error()
            self._box.togglePopover(True)
            self._x.focus()
            self._x.select()

    def _submit(self, event: Any) -> None:
        event.preventDefault()
        self._worker.send(
            messages.Position(
                x=self._x.value, y=self._y.value, phase=self._phase.value, ahead=self._ahead.value
            )
        )

    def _show_error(self, sent: messages.PositionRefused) -> None:
        inputs = {"x": self._x, "y": self._y, "phase": self._phase, "ahead": self._ahead}
        field = inputs[str(sent.values.get("label", "phase"))]
        sent.values["label"] = fields.label_of(field)
        fields.show_error(field, worded(sent), focus=True)

    def _close(self, _message: object) -> None:
        self._box.togglePopover(False)
        by_id("board").focus()
