"""Progress in challenges, kept in local storage with one key for each. docs/storage.md gives the format."""

import json
from collections.abc import Callable
from typing import Any

import js

from playlife.app.page.shell.dom import is_embedded, text

_VERSION = 1
_PREFIX = "playlife-challenge-"

listeners: "list[Callable[[], object]]" = []
"""Called when an import has changed the progress."""
_unstored: "dict[str, str]" = {}  # What local storage refused, by key.


def holds(storage_key: str | None) -> bool:
    return bool(storage_key and storage_key.startswith(_PREFIX))


def store(key: str, record: str) -> str:
    """Store a record. If the browser refuses, keep it in memory and return a sentence that says so."""
    newer = getattr(_parsed(_storage("getItem", _PREFIX + key)), "version", 0)
    if isinstance(newer, int) and newer > _VERSION:
        _unstored[key] = record
        return text("This was saved by a newer version of Play Life, and is left as it is.")
    if is_embedded() or js.engine.attempt(js.window, "localStorage.setItem", _PREFIX + key, record).error:
        _unstored[key] = record
        return text(
            "This browser is not keeping your progress. Use Export all in the Mine tab before you leave."
        )
    _unstored.pop(key, None)
    return ""


def read(key: str) -> "dict[str, Any]":
    """One challenge's record. It is empty if there is none, or if it is damaged or newer."""
    record = _text(key)
    return json.loads(record) if record else {}


def texts() -> list[str]:
    keys, index = set(_unstored), 0
    while name := _storage("key", index):
        index += 1
        if holds(name):
            keys.add(name[len(_PREFIX) :])
    return [record for record in map(_text, sorted(keys)) if record]


def merge(records: list[str]) -> tuple[int, str]:
    """Store the imported records that are further on than those here. Returns how many, and any problem."""
    added, problem = 0, ""
    for record in records:
        new = json.loads(record)
        if _rank(new) > _rank(read(new["key"])):
            added, problem = added + 1, store(new["key"], record) or problem
    for listener in listeners:
        listener()
    return added, problem


def _rank(record: "dict[str, Any]") -> tuple[bool, bool, int]:
    score = record.get("score") or 0
    return bool(record), bool(record.get("solved")), score if record.get("higher_is_better") else -score


def _text(key: str) -> str:
    record = _unstored.get(key) or _storage("getItem", _PREFIX + key)
    return str(record) if getattr(_parsed(record), "version", None) == _VERSION else ""


def _parsed(record: str | None) -> Any:
    return js.engine.attempt(js.JSON, "parse", record).value if record else None


def _storage(method: str, *values: object) -> Any:
    return None if is_embedded() else js.engine.attempt(js.window, "localStorage." + method, *values).value
