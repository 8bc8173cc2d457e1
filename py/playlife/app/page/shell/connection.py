"""The page's connection to the worker."""

import json
from collections.abc import Callable
from typing import Any, TypeVar

import js
import jsffi

from playlife.app.messages.document import GENERATION
from playlife.app.messages.protocol import (
    STATUS,
    Command,
    ProtocolError,
    Reply,
    StatusField,
    fields_of,
    type_of,
)
from playlife.app.messages.starter import TookOver

Kind = TypeVar("Kind", bound=Reply)
Sent = TypeVar("Sent", bound=Command)
Value = TypeVar("Value")


class Connection:
    """Sends commands to the worker, routes its replies, and keeps a copy of its status for features to watch."""

    def __init__(self) -> None:
        self.ready = False
        """Whether the worker has taken over from the starter."""
        self._handlers: dict[str, tuple[type[Reply], Callable[[Any], object]]] = {}
        self._status: dict[str, Any] = {}
        # The worker's status, held back until it takes over from the starter.
        self._early_status: dict[str, Any] = {}
        # A running board's status, held back until the queued messages have been read.
        self._unshown: dict[str, Any] = {}
        self._show_later = jsffi.create_proxy(self._show_unshown)
        self._watchers: dict[str, list[Callable[[Any], object]]] = {}
        self._on_send: dict[type, list[Callable[[Any], object]]] = {}
        self._on_start: list[Callable[[], object]] = []
        self._on_ready: list[Callable[[], object]] = []
        self._on_restart: list[Callable[[], object]] = []
        self._settings: dict[type, Command] = {}
        self._held: list[Command] | None = None
        self.on(TookOver, self._become_ready)

    @property
    def started(self) -> bool:
        """Whether the worker has sent any status yet."""
        return self.ready or bool(self._early_status)

    def on(self, kind: type[Kind], handler: Callable[[Kind], object]) -> None:
        if type_of(kind) in self._handlers:
            raise ProtocolError(f"{kind.__name__} has a handler already.")
        self._handlers[type_of(kind)] = kind, handler

    def status(self, field: StatusField[Value]) -> Value:
        value: Value = self._status.get(field.name, field.initial)
        return value

    def watch(self, field: StatusField[Value], handler: Callable[[Value], object]) -> None:
        """Call `handler(value)` whenever the worker reports this field, and now if it already has."""
        self._watchers.setdefault(field.name, []).append(handler)
        if field.name in self._status:
            handler(self._status[field.name])

    def stand_in(self, values: dict[StatusField[Any], object]) -> None:
        """Set status fields on the worker's behalf. The starter uses this until the worker takes over."""
        self._update_status({field.name: value for field, value in values.items()})

    def on_send(self, kinds: tuple[type[Sent], ...], handler: Callable[[Sent], object]) -> None:
        """Call `handler(message)` whenever a message of one of these kinds goes to the worker."""
        for kind in kinds:
            self._on_send.setdefault(kind, []).append(handler)

    def on_start(self, handler: Callable[[], object]) -> None:
        self._on_start.append(handler)

    def on_ready(self, handler: Callable[[], object]) -> None:
        self._on_ready.append(handler)

    def on_restart(self, handler: Callable[[], object]) -> None:
        self._on_restart.append(handler)

    def start(self) -> None:
        """Begin receiving. Earlier messages are replayed, so call this after every part has subscribed."""
        js.engine.connect(jsffi.create_proxy(self._receive))

    def send(self, message: Command) -> None:
        if self._held is None:
            self._pass_on(message)
        else:
            self._held.append(message)

    def setting(self, message: Command) -> None:
        """Like `send`, and the latest of each kind is sent again to a restarted worker."""
        self._settings[type(message)] = message
        self._pass_on(message)

    def hold(self) -> None:
        """Queue all commands except settings until `release`, because their board is not open yet."""
        self._held = []

    def release(self, first: Command) -> None:
        """Send `first`, and then the queued commands."""
        held, self._held = self._held or [], None
        for message in [first] + held:  # noqa: RUF005 MicroPython cannot unpack into a list
            self._pass_on(message)

    def restart(self) -> None:
        """End the worker, whatever it is doing, and start another with the board as it was last saved."""
        self.ready, self._status, self._early_status, self._held = False, {}, {}, None
        self._unshown = {}
        js.engine.restart()
        for message in self._settings.values():
            _post(message)
        for handler in self._on_restart:
            handler()

    def _pass_on(self, message: Command) -> None:
        try:
            for handler in self._on_send.get(type(message), ()):
                handler(message)
        finally:  # Post last, because it transfers the message's data. Post even if a listener raised.
            _post(message)

    def _become_ready(self, _message: TookOver) -> None:
        self._update_status(self._early_status)
        self.ready = True
        for handler in self._on_ready:
            handler()

    def _receive(self, encoded: str, data: object = None) -> None:
        if "\\ud" in encoded:
            # MicroPython cannot decode an escaped surrogate pair, as in an emoji, so JavaScript does.
            encoded = js.JSON.stringify(js.JSON.parse(encoded))
        fields = json.loads(encoded)
        name = fields.pop("type")
        if name == STATUS and self.ready and GENERATION.name in fields:
            # These arrive with every frame. Merge them, or a slow page would fall further and further behind.
            if not self._unshown:
                js.setTimeout(self._show_later, 0)
            self._unshown.update(fields)
            return
        self._show_unshown()
        if name == STATUS and self.ready:
            self._update_status(fields)
        elif name == STATUS:
            self._keep_early_status(fields)
        elif name in self._handlers:
            kind, handler = self._handlers[name]
            if data is not None:
                fields["data"] = data
            handler(kind(**fields))
        else:
            raise ProtocolError(f"Nothing in the page handles the message {name}.")

    def _show_unshown(self) -> None:
        unshown, self._unshown = self._unshown, {}
        if unshown:
            self._update_status(unshown)

    def _keep_early_status(self, changed: dict[str, Any]) -> None:
        first = not self._early_status
        self._early_status.update(changed)
        for handler in self._on_start if first else ():
            handler()

    def _update_status(self, reported: dict[str, Any]) -> None:
        known = self._status
        changed = {
            name: value for name, value in reported.items() if name not in known or known[name] != value
        }
        self._status.update(changed)  # Update every field first, so that a watcher may read any of them.
        for name, value in changed.items():
            for handler in self._watchers.get(name, ()):
                handler(value)


def _post(message: Command) -> None:
    fields = fields_of(message)
    fields["type"] = type_of(type(message))
    data = fields.pop("data", None)
    js.engine.send(json.dumps(fields), data)
