"""What the database holds. An entry is a JavaScript object, and its summary is the same without `record`."""

from typing import Any

import js
import jsffi

from playlife.app.messages.storage.my_patterns import VERSION

_LONG_AGO = "1970-01-01T00:00:00.000Z"
_PATH = js.RegExp.new("^[Mhvz0-9 -]*$")


def new_entry(key: str, summary: object, record: object) -> Any:
    entry = jsffi.to_js(summary)
    entry.id, entry.version, entry.time, entry.record = key, VERSION, js.Date.new().toISOString(), record
    return entry


def new_id() -> str:
    return str(js.crypto.getRandomValues(js.Uint32Array.new(2)).join("x"))


def is_readable(entry: Any) -> bool:
    """Whether the entry can be opened: it is neither damaged nor from a newer version."""
    return bool(entry.version <= VERSION) and not is_damaged(entry)


def is_damaged(summary: Any) -> bool:
    return hasattr(summary, "damaged")


def damaged(key: object) -> Any:
    """Return a placeholder summary for an entry that could not be read."""
    summary = jsffi.to_js({"version": VERSION, "time": _LONG_AGO, "name": "", "damaged": True})
    summary.id = key
    return summary


def identity(entry: Any) -> tuple[str, str]:
    """Return a key that is equal for duplicate entries."""
    return entry.name, entry.digest


def has_record(entry: Any) -> bool:
    record = getattr(entry, "record", None)
    return not js.engine.attempt(js.window, "ArrayBuffer.prototype.slice.call", record, 0, 0).error


def summary_of(entry: Any) -> Any:
    summary = js.Object.assign(js.Object.new(), entry)
    js.Reflect.deleteProperty(summary, "record")
    return summary


def repaired(entry: Any) -> Any:
    """Fills in whatever is missing or of the wrong kind, so that the record can still be listed and opened."""
    defaults = {
        "version": VERSION,
        "time": _LONG_AGO,
        "name": "",
        "population": "0",
        "digest": entry.id,
        "thumbnail": "",
        "edited": True,
        "saved_as": "",
    }
    for name, default in defaults.items():
        if type(getattr(entry, name, None)) is not type(default):
            setattr(entry, name, default)
    if not entry.population.isdigit():
        entry.population = "0"
    if not _PATH.test(entry.thumbnail):
        entry.thumbnail = ""
    entry.time = js.Date.new(entry.time).toJSON() or _LONG_AGO
    return entry
