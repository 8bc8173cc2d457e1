"""Asks the browser for persistent storage, and warns if Safari may still delete the user's work."""

import js
import jsffi

from playlife.app.page.shell import device
from playlife.app.page.shell.dom import by_id

_ASKED_KEY = "playlife.asked-to-persist"
_asked = False


def ask(by_name: bool) -> None:
    """Request persistent storage after storing work.

    `by_name` is true for Save board and Import, not autosave.
    """
    global _asked
    if _asked or not _has_manager():
        return
    if device.is_firefox():  # Firefox prompts the user, so ask only once, and only after a deliberate save.
        if not by_name or js.engine.attempt(js.window, "localStorage.getItem", _ASKED_KEY).value:
            return
        js.engine.attempt(js.window, "localStorage.setItem", _ASKED_KEY, "1")
    _asked = True
    js.navigator.storage.persist().then(_warn_unless, _on_refusal)


def show_warning() -> None:
    if _has_manager():
        js.navigator.storage.persisted().then(_warn_unless, _on_refusal)
    else:
        _warn(persistent=False)


def _has_manager() -> bool:
    """Whether navigator.storage exists. It does not over plain HTTP."""
    return hasattr(js.navigator, "storage")


def _warn(persistent: bool) -> None:
    by_id("mine-seven-days").hidden = persistent or not device.is_webkit() or device.is_on_home_screen()


_warn_unless = jsffi.create_proxy(_warn)
_on_refusal = jsffi.create_proxy(lambda _problem: _warn(persistent=False))
