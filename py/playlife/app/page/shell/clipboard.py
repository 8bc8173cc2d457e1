"""Writing to the clipboard, which a browser allows only during a click or a key press, or just after it."""

from collections.abc import Callable
from typing import Any

import js
import jsffi

_TEXT = "text/plain"
_yes, _no = jsffi.create_proxy(lambda *_: True), jsffi.create_proxy(lambda *_: False)


def is_available() -> bool:
    """Whether the clipboard API exists. It does not over plain HTTP."""
    return hasattr(js.navigator, "clipboard")


def write(content: str, then: Callable[[bool], object]) -> None:
    """Call `then` with whether the text was copied."""
    if is_available():
        js.navigator.clipboard.writeText(content).then(_yes, _no).then(jsffi.create_proxy(then))
    else:
        then(False)


def copy_field(field: Any, then: Callable[[bool], object], writer: Callable[..., None] = write) -> None:
    """Copy a field's text, and leave it selected so that the user can copy it by hand if that fails."""
    field.focus()
    field.select()
    field.selectionDirection = "backward"
    field.scrollLeft = 0
    # execCommand works in some places where the clipboard API is refused.
    writer(field.value, lambda copied: then(copied or js.document.execCommand("copy")))


class AwaitedCopy:
    """Copies text that the worker has not sent yet.

    A copy must start during the click, and a busy worker answers too late for that. So `begin` gives the
    clipboard a promise, and `finish` resolves it.
    """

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
        elif self._outcome:  # Two copies were requested before either was answered. Write the later one last.
            self._outcome.then(jsffi.create_proxy(lambda _: write(content, then)))
        else:
            write(content, then)

    def _keep_supply(self, resolve: Any, _reject: object) -> None:
        self._supply = resolve
