"""Local and session storage. What the browser refuses stays in memory, and is carried over a change of language."""

import json
from typing import Any

import js

from playlife.app.page.shell.dom import is_embedded

LOCAL, SESSION = "localStorage", "sessionStorage"

# By storage and key. The page before this one may have left some in the tab's history.
_refused: dict[str, str] = json.loads(getattr(js.history.state, "refused", "{}"))


def read(storage: str, key: str) -> str:
    """Return the value, or "" if there is none."""
    value = _refused.get(storage + key)
    if value is None and not is_embedded():
        value = js.engine.attempt(js.window, storage + ".getItem", key).value
    return value or ""


def write(storage: str, key: str, value: str) -> bool:
    """Store a value, and return whether the browser took it. An empty value removes the key."""
    _refused.pop(storage + key, None)
    if not is_embedded():  # An embedded page never uses storage.
        if value and not js.engine.attempt(js.window, storage + ".setItem", key, value).error:
            return True
        js.engine.attempt(js.window, storage + ".removeItem", key)  # An earlier value would be out of date.
    if value:
        _refused[storage + key] = value
    return not value


def carry(state: Any) -> None:
    """Put the refused values in a state for the tab's history, where the next page finds them."""
    state.refused = json.dumps(_refused)
