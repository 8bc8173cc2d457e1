"""The code that the user has typed, kept in local storage.

A draft is the JSON {"version": 1, "time": milliseconds since 1970, "code": text}, under playlife-code-TAB-TIME.
"""

import json
from typing import Any

import js

from playlife.app.page.shell.dom import is_embedded

_VERSION = 1
_PREFIX = "playlife-code-"
_CURRENT = "playlife-current-code"  # In session storage: the key of the draft that this tab last showed.


class Drafts:
    """Stores the console's code, one key for each draft.

    A tab writes only the drafts that it created. Editing another tab's draft makes a copy.
    """

    def __init__(self, tab: str) -> None:
        self._own_prefix = _PREFIX + tab + "-"
        self._drafts: dict[str, tuple[float, str]] = {}  # The time and the code, by key.
        self._current = ""
        self.read()

    def read(self) -> None:
        """Load the stored drafts, including any that other tabs have added."""
        index = 0
        while key := _storage("localStorage.key", index):
            index += 1
            # Prefer this tab's copy in memory, which is newer if a write failed.
            known = key in self._drafts and key.startswith(self._own_prefix)
            if key.startswith(_PREFIX) and not known and (draft := _parse(key)):
                self._drafts[key] = draft

    def resume(self) -> str:
        """The code that this tab last showed, or else the latest of any tab."""
        key = _storage("sessionStorage.getItem", _CURRENT)
        keys = [key] if key in self._drafts else self._newest_first()
        return self.open(keys[0]) if keys else ""

    def open(self, key: str) -> str:
        """Make this the draft that `write` changes, and give its code."""
        self._current = key
        _storage("sessionStorage.setItem", _CURRENT, key)
        return self._drafts[key][1]

    @property
    def code(self) -> str:
        return self._drafts[self._current][1] if self._current in self._drafts else ""

    def close(self) -> None:
        """Leave the current draft as it is. The next `write` begins another."""
        self._current = ""

    def write(self, code: str) -> bool:
        """Replace the current draft, or delete it if there is no code. Returns False if storage refused."""
        now = js.Date.now()
        if not self._current.startswith(self._own_prefix):
            self._current = self._own_prefix + str(now)
        key = self._current
        if not code.strip():
            self._drafts.pop(key, None)
            _storage("localStorage.removeItem", key)
            return True
        self._drafts[key] = now, code
        self.open(key)
        stored = json.dumps({"version": _VERSION, "time": now, "code": code})
        return not (is_embedded() or js.engine.attempt(js.window, "localStorage.setItem", key, stored).error)

    def others(self, shown: str) -> list[tuple[str, str]]:
        """Return the key and code of the other drafts, newest first, omitting any that a newer one extends."""
        listed: list[tuple[str, str]] = []
        for key in self._newest_first():
            code = self._drafts[key][1]
            longer = [self.code] if self.code == shown else []
            if code != shown and not any(
                _continues(each, code) for each in longer + [each for _, each in listed]
            ):
                listed.append((key, code))
        return listed

    def _newest_first(self) -> list[str]:
        return sorted(self._drafts, key=lambda key: -self._drafts[key][0])


def _continues(longer: str, code: str) -> bool:
    """Whether `longer` begins with all the lines of `code`."""
    return (longer + "\n").startswith(code.rstrip() + "\n")


def _parse(key: str) -> tuple[float, str] | None:
    """None for a damaged draft or one from a newer release, which stays in storage as it is."""
    stored = js.engine.attempt(js.JSON, "parse", _storage("localStorage.getItem", key)).value
    time, code = getattr(stored, "time", None), getattr(stored, "code", None)
    if (
        getattr(stored, "version", None) == _VERSION
        and isinstance(time, (int, float))
        and isinstance(code, str)
    ):
        return time, code
    return None


def _storage(method: str, *values: object) -> Any:
    return None if is_embedded() else js.engine.attempt(js.window, method, *values).value
