"""Writing to the clipboard, which a browser allows only during a click or a key press, or just after it."""

from collections.abc import Callable
from typing import Any

import js
import jsffi

_TEXT = "text/plain"
_yes, _no = jsffi.create_proxy(lambda *_: True), jsffi.create_proxy(lambda *_: False)


def is_available() -> bool:
    """Plain HTTP has no clipboard."""
    return hasattr(js.navigator, "clipboard")


def write(content: str, then: Callable[[bool], object]) -> None:
    """Call `then` with whether the text was copied."""
    if is_available():
        js.navigator.clipboard.writeText(content).then(_yes, _no).then(jsffi.create_proxy(then))
    else:
        then(False)


def copy_field(field: Any, then: Callable[[bool], object], writer: Callable[..., None] = write) -> None:
    """Like `write`, and the field's text is left selected, to be copied by hand if need be."""
    field.focus()
    field.select()
    field.selectionDirection = "backward"
    field.scrollLeft = 0
    # The older command is allowed in places where the clipboard is not.
    writer(field.value, lambda copied: then(copied or js.document.execCommand("copy")))


class AwaitedCopy:
    """A copy of text that the worker has yet to send. A busy worker would answer too late to begin one."""

    def __init__(self) -> None:
        self._supply: Any = None
        self._outcome: Any = None

    def begin(self) -> None:
        """Call it within the click. If no text follows, the clipboard stays as it is."""
        if is_available() and hasattr(js, "ClipboardItem"):  # Firefox has it from 127.
            forms = js.Object.new()
            setattr(forms, _TEXT, js.Promise.new(jsffi.create_proxy(self._keep_supply)))
            items = js.Array.of(js.ClipboardItem.new(forms))
            self._outcome = js.navigator.clipboard.write(items).then(_yes, _no)

    def finish(self, content: str, then: Callable[[bool], object]) -> None:
        supply, self._supply = self._supply, None
        if supply:
            supply(js.Blob.new(js.Array.of(content), jsffi.to_js({"type": _TEXT})))
            self._outcome.then(jsffi.create_proxy(then))
        elif self._outcome:  # Two were asked for before either was answered, and the later text must win.
            self._outcome.then(jsffi.create_proxy(lambda _: write(content, then)))
        else:
            write(content, then)

    def _keep_supply(self, resolve: Any, _reject: object) -> None:
        self._supply = resolve
