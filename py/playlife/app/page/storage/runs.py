"""Lab runs as rows of My patterns. docs/labs.md gives the layout of a run's text.

A row's key is a checksum of its text. As a run goes on, each new row replaces the one before. So two tabs that go on
from one run never overwrite each other.
"""

import json
from binascii import crc32
from collections.abc import Callable
from typing import Any

import js

from playlife.app.page.shell import web_storage
from playlife.app.page.shell.web_storage import SESSION
from playlife.app.page.storage.database import DATABASE
from playlife.app.page.storage.entries import is_readable, new_entry
from playlife.app.page.storage.transactions import RUNS

MOST_WATCHED = 10  # For each lab. A run with the user's changes stays until it is deleted.
_SESSION_LIST, _SESSION_RUN = "playlife-earlier-runs", "playlife-earlier-run-"

unstored: dict[str, Any] = {}
"""The entries that the database has not taken yet. A lab's list and Export all still have them."""
_outdated: set[str] = set()  # The keys of the rows that the next write deletes.
_waiting: list[Callable[[str], object]] = []  # The callbacks of the write under way, and of the next.


def key_of(lab: str, run: str) -> str:
    data = run.encode()
    return f"{lab}-{len(data)}-{crc32(data):08x}"


def entry_of(lab: str, run: str) -> Any:
    """The entry for a run's text, or None if that is no run."""
    parsed = js.engine.attempt(js.JSON, "parse", run).value
    # A run may take a megabyte, so JavaScript picks out the two fields.
    fields = json.loads(js.JSON.stringify(parsed, js.Array.of("steps", "made")))
    if not (isinstance(fields, dict) and isinstance(fields.get("steps"), int)):
        return None
    key = key_of(lab, run)
    summary = {"name": lab, "digest": key, "generation": str(fields["steps"])}
    entry = new_entry(key, summary, js.TextEncoder.new().encode(run).buffer)
    entry.edited = bool(fields.get("made", True))  # Version 1 does not say.
    return entry


def steps(summary: Any) -> int:
    count = getattr(summary, "generation", "")
    return int(count) if isinstance(count, str) and count.isdigit() else 0


def of_lab(lab: str, then: Callable[[list[Any]], object]) -> None:
    """Call `then` with the summaries of a lab's runs, newest first."""

    def listed(stored: list[Any], _problem: str) -> None:
        stored = [each for each in stored if is_readable(each) and each.id not in unstored]
        found = [each for each in stored + list(unstored.values()) if each.name == lab]
        then(sorted([each for each in found if each.id not in _outdated], key=lambda each: each.time)[::-1])

    DATABASE.summaries(RUNS, listed)


def read(key: str, then: Callable[[str], object]) -> None:
    """Call `then` with a run's text, or with "" if it is gone."""

    def found(entry: Any, _problem: str) -> None:
        then(str(js.TextDecoder.new().decode(entry.record)) if entry else "")

    if key in unstored:
        found(unstored[key], "")
    else:
        DATABASE.get(RUNS, key, found)


def store(entry: Any, replaces: str, then: Callable[[str], object]) -> None:
    """Store a run in place of the row `replaces`, if one is given, and call `then(problem)`."""
    if replaces:
        _remove(replaces)
    unstored[entry.id] = entry
    _outdated.discard(entry.id)
    _write_soon(then)
    if not replaces:
        of_lab(entry.name, _drop_shortest)


def adopt_session_runs() -> None:
    """Move the runs that an earlier release listed in session storage into the database."""
    listed = js.engine.attempt(js.JSON, "parse", web_storage.read(SESSION, _SESSION_LIST)).value
    keys = [_SESSION_LIST]

    def forget(problem: str) -> None:
        for key in [] if problem else keys:
            web_storage.write(SESSION, key, "")

    for each in getattr(listed, "runs", ()):
        keys.append(_SESSION_RUN + str(each.number))
        if entry := entry_of(each.lab, web_storage.read(SESSION, keys[-1])):
            entry.edited = each.made
            unstored[entry.id] = entry
    if listed:
        _write_soon(forget)


def _remove(key: str) -> None:
    unstored.pop(key, None)
    _outdated.add(key)


def _drop_shortest(summaries: list[Any]) -> None:
    """Limit the runs that were only watched. The newest stays, since it is on screen."""
    watched = sorted([each for each in summaries[1:] if not each.edited], key=steps, reverse=True)
    for each in watched[MOST_WATCHED - 1 :]:
        _remove(each.id)
    if len(watched) >= MOST_WATCHED:
        _write_soon(lambda _problem: None)


def _write_soon(then: Callable[[str], object]) -> None:
    """Make one write at a time, so that dragging a slider does not queue one for each frame."""
    _waiting.append(then)
    if len(_waiting) == 1:
        _write()


def _write() -> None:
    entries, keys, count = list(unstored.values()), list(_outdated), len(_waiting)

    def written(problem: str) -> None:
        if DATABASE.enabled and not problem:
            _outdated.difference_update(keys)
            for each in entries:
                if each.id in unstored and unstored[each.id] is each:
                    del unstored[each.id]
        callbacks, _waiting[:] = _waiting[:count], _waiting[count:]
        if _waiting:
            _write()
        for then in callbacks:
            then(problem)

    DATABASE.replace(RUNS, keys, entries, written)
