"""The user's code, kept in local storage with one key for each piece. docs/storage.md gives the format."""

import json
from typing import Any

import js

from playlife.app.page import editor
from playlife.app.page.shell.dom import is_embedded, text

_VERSION = 2
_KINDS = ("console", "rule", "lab")
_PREFIX = "playlife-code-"
_LONGEST_TITLE = 60

_unstored: "dict[str, Draft]" = {}  # What local storage refused, by key.


class Draft:
    """One piece of code. `name` is that of its file, if it came from one, and `time` is "" if it is unknown."""

    def __init__(self, kind: str, name: str, code: str, time: str = "", key: str = "") -> None:
        self.kind, self.name, self.code, self.time = kind, name, code, time
        self.key = (
            key or f"{_PREFIX}{editor.tab}-{js.crypto.getRandomValues(js.Uint32Array.new(2)).join('x')}"
        )
        self.order: float = 0  # Sorts the drafts of version 1, which have no usable time.

    @property
    def is_this_tabs(self) -> bool:
        """A tab changes only the drafts that it made, so that two tabs never overwrite each other."""
        return self.key.startswith(f"{_PREFIX}{editor.tab}-")

    @property
    def title(self) -> str:
        return self.name or self.code.strip().split("\n")[0][:_LONGEST_TITLE]

    def fields(self) -> dict[str, object]:
        return {"time": self.time, "kind": self.kind, "name": self.name, "code": self.code}

    def covers(self, other: "Draft") -> bool:
        """Whether this draft begins with all the lines of `other`, which then needs no row of its own."""
        same = (self.kind, self.name) == (other.kind, other.name)
        return same and (self.code + "\n").startswith(other.code.rstrip() + "\n")


def now() -> str:
    return str(js.Date.new().toISOString())


def store(draft: Draft) -> str:
    """Store a draft. If the browser refuses, keep it in memory and return a sentence that says so."""
    fields = draft.fields()
    fields["version"] = _VERSION
    if (
        is_embedded()
        or js.engine.attempt(js.window, "localStorage.setItem", draft.key, json.dumps(fields)).error
    ):
        _unstored[draft.key] = draft
        return text("This browser is not keeping your code. Save it as a file before you leave.")
    _unstored.pop(draft.key, None)
    return ""


def is_stored(draft: Draft) -> bool:
    return draft.key not in _unstored


def delete(draft: Draft) -> None:
    _unstored.pop(draft.key, None)
    _storage("localStorage.removeItem", draft.key)


def from_file(kind: str, name: str, code: str) -> Draft:
    draft = Draft(kind, name, code, now())
    store(draft)
    return draft


def read_all() -> list[Draft]:
    """Every draft of every tab, newest first."""
    found, index = dict(_unstored), 0
    while key := _storage("localStorage.key", index):
        index += 1
        if key.startswith(_PREFIX) and key not in found and (draft := _read(key)):
            found[key] = draft
    return sorted(found.values(), key=lambda draft: (draft.time, draft.order, draft.key), reverse=True)


def listed() -> list[Draft]:
    """The drafts, newest first, without those that a newer one covers."""
    kept: list[Draft] = []
    for draft in read_all():
        if not any(each.covers(draft) for each in kept):
            kept.append(draft)
    return kept


def last_shown(kind: str) -> str:
    """The key of the draft, or the slug of the example, that this tab last showed in an editor."""
    return str(_storage("sessionStorage.getItem", _shown_key(kind)) or "")


def note_shown(kind: str, key_or_slug: str) -> None:
    _storage("sessionStorage.setItem", _shown_key(kind), key_or_slug)


def _shown_key(kind: str) -> str:
    return "playlife-current-" + ("code" if kind == "console" else kind)


def _read(key: str) -> Draft | None:
    """None for a damaged draft or one from a newer release, which stays in storage as it is."""
    stored = js.engine.attempt(js.JSON, "parse", _storage("localStorage.getItem", key)).value
    version, time, kind, name, code = (
        getattr(stored, field, None) for field in ("version", "time", "kind", "name", "code")
    )
    if not isinstance(code, str):
        return None
    if version == 1 and isinstance(time, (int, float)):
        draft = Draft("console", "", code, key=key)
        draft.order = time  # Version 1 kept only the low 32 bits of the time.
        return draft
    if version == _VERSION and kind in _KINDS and isinstance(name, str) and isinstance(time, str):
        return Draft(str(kind), name, code, time, key)
    return None


def _storage(method: str, *values: object) -> Any:
    return None if is_embedded() else js.engine.attempt(js.window, method, *values).value
