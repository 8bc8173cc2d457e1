"""Soup searches as rows of My patterns. docs/storage.md gives the layout of a search's text.

Equal settings give equal results, so the settings are a search's key, and the row keeps the one that got furthest.
"""

from collections.abc import Callable
from typing import Any

import js

from playlife.app.messages.storage.my_patterns import CHANGED_SYMMETRIES, OLD
from playlife.app.page.shell import web_storage
from playlife.app.page.shell.web_storage import LOCAL, SESSION
from playlife.app.page.storage.database import DATABASE
from playlife.app.page.storage.entries import new_entry
from playlife.app.page.storage.transactions import SEARCHES

_LATEST_KEY = "playlife-run-soups"  # In local and in session storage: what the Labs tab opens.
_PICTURE = (
    "M4 4h8v4h-8zM20 4h4v8h-4zM28 4h8v4h-8zM8 8h4v8h-4zM32 8h4v8h-4zM12 16h12v4h-12zM4 20h4v8h-4z"
    "M28 20h8v4h-8zM16 20h4v8h-4zM24 28h8v4h-8zM8 32h12v4h-12zM32 32h4v4h-4z"
)
unstored: dict[str, Any] = {}
"""The entries that the database has not taken yet. Export all still has them."""


def entry_of(search: object) -> Any:
    """The entry for a search's text, or None if that is no search."""
    fields = js.engine.attempt(js.window, "JSON.parse", search).value
    settings = getattr(fields, "settings", None)
    left: Any = getattr(fields, "left", None)
    rule, symmetry, root = (getattr(settings, name, None) for name in ("rule", "symmetry", "root"))
    soups: Any = getattr(settings, "soups", None)
    if not all(isinstance(each, str) for each in (rule, symmetry, root)) or not js.Array.isArray(left):
        return None
    ends = list(left.flat())
    if not all(isinstance(each, int) for each in ends + [soups]):  # noqa: RUF005 MicroPython cannot unpack here
        return None
    searched = soups + sum([-end if at % 2 else end for at, end in enumerate(ends)])
    key = f"{rule} {_in_key(symmetry, getattr(fields, 'version', 1))} {soups} {root}"
    summary = {"name": f"{root} · {rule} · {symmetry}", "digest": key, "thumbnail": _PICTURE}
    entry = new_entry(key, summary, js.TextEncoder.new().encode(search).buffer)
    entry.searched, entry.soups = searched, soups
    return entry


def _in_key(symmetry: Any, version: object) -> str:
    """A search of old soups keeps the key that it had in version 1, so one of today's soups needs another."""
    if symmetry.endswith(OLD):
        return str(symmetry[: -len(OLD)])
    return f"{symmetry}/2" if version != 1 and symmetry in CHANGED_SYMMETRIES else str(symmetry)


def name_of(entry: Any) -> str:
    """An entry's name. That of a version 1 search lacks the ending that marks old soups."""
    name, words = str(entry.name), str(entry.id).split(" ")
    unmarked = len(words) > 1 and words[1] in CHANGED_SYMMETRIES and name.endswith(words[1])
    return name + OLD if unmarked else name


def searched(summary: Any) -> int:
    count = getattr(summary, "searched", 0)
    return count if isinstance(count, int) else 0


def is_news(entry: Any, present: list[Any]) -> bool:
    return not any(each.id == entry.id and searched(each) >= entry.searched for each in present)


def keep(entry: Any, then: Callable[[str], object], continues: str = "") -> None:
    """Store a search. `continues` is the key of an earlier search that it extends, whose row is deleted."""
    unstored[entry.id] = entry
    entries = list(unstored.values())
    outdated: list[str] = []

    def decide(present: list[Any]) -> list[Any]:
        outdated.extend(
            [each.id for each in present if each.id == continues and searched(each) <= entry.searched]
        )
        return [each for each in entries if is_news(each, present)]

    def stored(problem: str) -> None:
        for each in [] if problem else entries:
            if each.id in unstored and unstored[each.id] is each:
                del unstored[each.id]
        if outdated and not problem:
            DATABASE.delete(SEARCHES, outdated, then)
        else:
            then(problem)

    DATABASE.change(SEARCHES, decide, stored)


def adopt_latest() -> None:
    """Copy the latest search from local storage into the database, where the first release did not keep it."""
    if DATABASE.enabled and (entry := _latest(LOCAL)):
        keep(entry, lambda _problem: None)


def forget(key: str) -> None:
    """Remove a deleted search from local and session storage, so that the Labs tab does not restore it."""
    for storage in (LOCAL, SESSION):
        if (entry := _latest(storage)) and entry.id == key:
            web_storage.write(storage, _LATEST_KEY, "")


def _latest(storage: str) -> Any:
    search = web_storage.read(storage, _LATEST_KEY)
    return entry_of(search) if search else None
