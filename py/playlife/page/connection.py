"""The page's one line to the worker."""

import json

import js
import jsffi

from playlife import messages

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Handler = Callable[[Any], object]


class Connection:
    """Sends messages, and hands those that arrive to whichever parts of the page asked for them."""

    def __init__(self) -> None:
        self._on_message: dict[str, list[Handler]] = {}
        self._on_status: dict[str, list[Handler]] = {}
        self._on_send: dict[str, list[Handler]] = {}
        self._settings: dict[str, str] = {}
        self._on_restart: list[Callable[[], object]] = []
        self._held: list[tuple[str, object]] | None = None

    def on(self, kind: str, handler: "Handler") -> None:
        """Call `handler(message)` for each message of this kind. Its transferred object is under "data"."""
        self._on_message.setdefault(kind, []).append(handler)

    def on_status(self, field: str, handler: "Handler") -> None:
        """Call `handler(value)` whenever the worker reports this field of its status."""
        self._on_status.setdefault(field, []).append(handler)

    def on_send(self, kinds: tuple[str, ...], handler: "Handler") -> None:
        """Call `handler(message)` whenever the page sends a message of one of these kinds."""
        for kind in kinds:
            self._on_send.setdefault(kind, []).append(handler)

    def start(self) -> None:
        """Begin receiving. Earlier messages are replayed, so call this after every part has subscribed."""
        js.engine.connect(jsffi.create_proxy(self._receive))

    def send(self, message_type: str, data: object = None, **fields: object) -> None:
        fields["type"] = message_type
        if self._held is None:
            js.engine.send(json.dumps(fields), data)
        else:
            self._held.append((json.dumps(fields), data))
        _call(self._on_send, message_type, fields)

    def setting(self, message_type: str, **fields: object) -> None:
        """Like `send`, and the latest of each type is sent again to a restarted worker."""
        fields["type"] = message_type
        self._settings[message_type] = json.dumps(fields)
        js.engine.send(self._settings[message_type], None)
        _call(self._on_send, message_type, fields)

    def hold(self) -> None:
        """Keep back all but settings until `release`, since they are meant for a board that is not open yet."""
        self._held = []

    def release(self, message_type: str, data: object = None, **fields: object) -> None:
        """Send this message, and then those that were kept back."""
        held, self._held = self._held or [], None
        self.send(message_type, data, **fields)
        for encoded, attached in held:
            js.engine.send(encoded, attached)

    def on_restart(self, handler: "Callable[[], object]") -> None:
        self._on_restart.append(handler)

    def restart(self) -> None:
        """End the worker, whatever it is doing, and start another with the board as it was last saved."""
        self._held = None
        js.engine.restart()
        for encoded in self._settings.values():
            js.engine.send(encoded, None)
        for handler in self._on_restart:
            handler()

    def _receive(self, encoded: str, data: object = None) -> None:
        if "\\ud" in encoded:
            # MicroPython cannot join the two escapes that stand for an emoji, so JavaScript spells them out.
            encoded = js.JSON.stringify(js.JSON.parse(encoded))
        message = json.loads(encoded)
        if message["type"] == messages.STATUS:
            for field, value in message.items():
                _call(self._on_status, field, value)
        message["data"] = data
        _call(self._on_message, message["type"], message)


def _call(handlers: "dict[str, list[Handler]]", key: str, argument: object) -> None:
    for handler in handlers.get(key, ()):
        handler(argument)
