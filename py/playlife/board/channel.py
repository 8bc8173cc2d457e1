"""The board's end of the conversation with the page."""

from collections.abc import Callable
from typing import Any

from playlife import messages
from playlife.errors import PatternError

Message = dict[str, Any]
"""A message's fields. What was transferred with it is under "data", as bytes."""


class Channel:
    """Each feature registers the messages that it handles and the status fields that it owns."""

    def __init__(self, post: Callable[[Message], None]) -> None:
        self._post = post
        self._handlers: dict[str, Callable[[Message], None]] = {}
        self._status_fields: dict[str, Callable[[], object]] = {}
        self._sent_status: dict[str, object] = {}
        self._diverted: dict[str, Callable[[Message], None]] = {}
        self._diverted_fields: dict[str, Callable[[], object]] = {}

    def on(self, kind: str, handler: Callable[[Message], None]) -> None:
        self._handlers[kind] = handler

    def handler(self, kind: str) -> Callable[[Message], None]:
        return self._handlers[kind]

    def watch(self, **fields: Callable[[], object]) -> None:
        self._status_fields.update(fields)

    def divert(
        self, handlers: dict[str, Callable[[Message], None]], fields: dict[str, Callable[[], object]]
    ) -> None:
        """Put these before the registered handlers and status fields, until the next call."""
        self._diverted, self._diverted_fields = handlers, fields

    def dispatch(self, message: Message) -> None:
        (self._diverted.get(message["type"]) or self._handlers[message["type"]])(message)

    def send(self, kind: str, /, **fields: object) -> None:
        self._post({"type": kind, **fields})

    def send_status(self) -> None:
        """Send the status fields that changed since they were last sent."""
        status = {name: read() for name, read in (self._status_fields | self._diverted_fields).items()}
        if changed := dict(status.items() - self._sent_status.items()):
            self._sent_status = status
            self.send(messages.STATUS, **changed)

    def notice(self, template: str, /, **values: object) -> None:
        self._say(messages.NOTICE, template, values)

    def error(self, error: PatternError, kind: str = messages.ERROR) -> None:
        self._say(kind, error.template, error.values)

    def _say(self, kind: str, template: str, values: dict[str, object]) -> None:
        self.send(kind, **_spelled(template, values))


def _spelled(template: str, values: dict[str, object]) -> Message:
    """Values travel as text, but for an error within an error, which the page has to translate too."""
    return {
        "template": template,
        "values": {
            name: _spelled(value.template, value.values) if isinstance(value, PatternError) else str(value)
            for name, value in values.items()
        },
    }
