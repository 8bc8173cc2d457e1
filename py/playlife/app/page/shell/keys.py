"""The registry of keyboard shortcuts and gestures. Each feature adds its own, and Help lists them all."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import js

from playlife.app.page.shell.dom import is_typing, is_within, listen

if TYPE_CHECKING:
    Action = Callable[[], object]
    Condition = Callable[[], object]

_SPELLINGS = {" ": "space", "esc": "escape"}
# These ignore auto-repeat, which would flicker or open one dialog after another.
_ONCE_A_PRESS = ("enter", "escape", "?", "g", "k", "t", "w", "ctrl+o", "ctrl+s")
_COMPOSING_KEY_CODE = 229
_USING_ENTER_AND_SPACE = "button, a, summary, input:not([type=range]), :popover-open"

_bindings: "dict[str, list[tuple[Action, Condition | None]]]" = {}
described: list[tuple[str, str, bool]] = []
"""Each shortcut, its description, and whether it has a `when` condition."""
gestures: list[tuple[str, str]] = []


def bind(shortcut: str, action: "Action | None", description: str, when: "Condition | None" = None) -> None:
    """Call `action()` on a shortcut such as "f", "<", "shift+space" or "ctrl+shift+z". Ctrl is also Cmd.

    The latest binding whose `when()` is true wins. Shortcuts with one description share a line in Help, and
    an empty description leaves one out. With no action the key is only listed, and the browser keeps it.
    """
    key = split(shortcut)[-1]
    shortcut = shortcut[: -len(key)] + _SPELLINGS.get(key, key)
    if action:
        _bindings.setdefault(shortcut, []).insert(0, (action, when))
    if description:
        described.append((shortcut, description, when is not None))


def gesture(how: str, description: str) -> None:
    """List something done with the mouse or fingers in Help."""
    gestures.append((how, description))


def split(shortcut: str) -> list[str]:
    """Split a shortcut into its keys. The last key may itself be a plus sign."""
    keys = shortcut[:-1].split("+")
    keys[-1] += shortcut[-1]
    return keys


def wire() -> None:
    listen(js.window, "keydown", _leave_to_input_method, capture=True)
    listen(js.document, "keydown", _press)


def _leave_to_input_method(event: Any) -> None:
    """Hide key presses from other listeners while an input method, such as one for Chinese, is composing."""
    if not hasattr(event, "key"):
        return
    # Safari ends the composition before it sends the final key, so check the key code too.
    if event.isComposing or event.keyCode == _COMPOSING_KEY_CODE:
        event.stopImmediatePropagation()
        if event.key in ("Enter", "Escape"):  # They would submit the form, or close its pop-up.
            event.preventDefault()


def _press(event: Any) -> None:
    # Autofill sends a keydown event that has no key.
    if event.defaultPrevented or not hasattr(event, "key"):
        return
    key = _SPELLINGS.get(event.key, event.key.lower())
    if _belongs_to_focus(event, key):
        return
    shortcut = _shortcut(event, key)
    for action, when in _bindings.get(shortcut, ()):
        if when is None or when():
            event.preventDefault()
            if not (event.repeat and shortcut in _ONCE_A_PRESS):
                action()
            return


def _shortcut(event: Any, key: str) -> str:
    # Keyboards differ in which symbols need Shift, Option or AltGr, which Windows reports as Ctrl with Alt.
    is_symbol = len(key) == 1 and not key.isalpha()
    if event.altKey:
        return key if is_symbol else "alt+" + key
    command = "ctrl+" if event.ctrlKey or event.metaKey else ""
    return command + ("shift+" if event.shiftKey and not is_symbol else "") + key


def _belongs_to_focus(event: Any, key: str) -> bool:
    """Whether the focused element or an open pop-up should get this key instead of a shortcut.

    The selectors say `dialog:modal`, because a page in full screen matches `:modal` too.
    """
    if key == "escape":
        return bool(js.document.querySelector(":popover-open, dialog:modal"))
    if key in ("enter", "space") and is_within(event, _USING_ENTER_AND_SPACE):
        return True
    if key in ("a", "c") and is_within(event, "input[readonly]"):
        return True
    if key.startswith("arrow") and is_within(event, "input, #panel, :popover-open"):
        return True
    return is_typing(event) or is_within(event, "dialog:modal")
