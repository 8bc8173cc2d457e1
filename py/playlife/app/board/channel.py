"""Messages between the board and the page. The board's features call each other directly instead."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from playlife.app.board.decoding import decode
from playlife.app.messages.protocol import (
    STATUS,
    Command,
    ProtocolError,
    Reply,
    Sentence,
    StatusField,
    fields_of,
    type_of,
)
from playlife.app.messages.shell import Announce, Error, Notice
from playlife.errors import PatternError, PatternWarning
from playlife.rules import ParsedRule
from playlife.text.excerpt import Listed

RawMessage = dict[str, Any]
"""A message as a dictionary: its "type" and its fields."""

Kind = TypeVar("Kind", bound=Command)
Value = TypeVar("Value")


class Channel:
    """Routes the page's commands to handlers, and sends replies and status back.

    Each feature registers its commands with `on`, and its status fields with `report`.
    """

    def __init__(self, post: Callable[[RawMessage], None]) -> None:
        self._post = post
        self._handlers: dict[str, tuple[type[Command], Callable[[Any], object]]] = {}
        self._readers: dict[str, Callable[[], object]] = {}
        self._sent_status: dict[str, object] = {}

    def on(self, kind: type[Kind], handler: Callable[[Kind], object]) -> None:
        if type_of(kind) in self._handlers:
            raise ProtocolError(f"{kind.__name__} has a handler already.")
        self._handlers[type_of(kind)] = kind, handler

    def report(self, field: StatusField[Value], read: Callable[[], Value]) -> None:
        if field.name in self._readers:
            raise ProtocolError(f"The status field {field.name!r} has an owner already.")
        self._readers[field.name] = read

    def receive(self, raw: RawMessage) -> tuple[Command, Callable[[Any], object]]:
        """Decode a raw message, and return it with its handler."""
        fields = dict(raw)
        name = fields.pop("type", None)
        if name not in self._handlers:
            raise ProtocolError(f"There is no message {name!r}.")
        kind, handler = self._handlers[name]
        return decode(kind, fields), handler

    def send(self, reply: Reply) -> None:
        self._post({"type": type_of(type(reply)), **fields_of(reply)})

    def send_status(self, overrides: dict[StatusField[Any], object] | None = None) -> None:
        """Send the status fields that changed since they were last sent. `overrides` hold until the next call."""
        status, sent = {name: read() for name, read in self._readers.items()}, self._sent_status
        status.update({field.name: value for field, value in (overrides or {}).items()})
        if changed := {
            name: value for name, value in status.items() if name not in sent or sent[name] != value
        }:
            self._sent_status = status
            self._post({"type": STATUS, **changed})

    def notice(self, template: str, /, **values: object) -> None:
        self.send(Notice(template=template, values=spelled(values)))

    def notices(self, warnings: Sequence[PatternWarning]) -> None:
        """Send several warnings as one notice, because each notice replaces the previous one."""
        sentences = {f"sentence{number}": warning for number, warning in enumerate(warnings)}
        self.notice(" ".join(f"{{{name}}}" for name in sentences), **sentences)

    def announce(self, template: str, /, **values: object) -> None:
        self.send(Announce(template=template, values=spelled(values)))

    def error(self, error: PatternError, kind: type[Sentence] = Error) -> None:
        self.send(kind(template=error.template, values=spelled(error.values)))


def spelled(values: dict[str, object]) -> dict[str, object]:
    """Convert a sentence's values to text.

    Nested sentences and rule names keep their parts for translation.
    """
    return {name: _spelled(value) for name, value in values.items()}


def _spelled(value: object) -> object:
    if isinstance(value, PatternError | PatternWarning):
        return {"template": value.template, "values": spelled(value.values)}
    if isinstance(value, ParsedRule) and value.common_name:
        return {"name": value.common_name, "suffix": str(value.grid)}
    if isinstance(value, Listed):
        return list(value)
    return str(value)
