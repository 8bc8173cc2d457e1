"""Stores each lab's run for after a reload, separately for each tab."""

from typing import Any

import js

from playlife.app.messages import labs
from playlife.app.page.labs import OPEN_LAB_KEY
from playlife.app.page.shell.dom import is_embedded

_RUN = "playlife-run-"
_LASTING = ("soups",)  # The browser keeps the latest of any tab too, for a new visit.


def keep(lab: str, sent: labs.Store) -> bool:
    """Store a run, and return whether the browser accepted it."""
    if sent.begun and lab in _LASTING:
        _attempt("localStorage.setItem", _RUN + lab, sent.text)
    mark_open(lab)
    return not _attempt("sessionStorage.setItem", _RUN + lab, sent.text).error


def run_of(lab: str) -> str:
    return _read("sessionStorage", _RUN + lab) or _read("localStorage", _RUN + lab)


def mark_open(lab: str) -> None:
    if not is_embedded():
        _attempt("sessionStorage.setItem", OPEN_LAB_KEY, lab)


def resumes() -> bool:
    """Whether this page takes up where the tab's last one stopped. A new visit goes where its link leads."""
    return bool(js.performance.getEntriesByType("navigation")[0].type != "navigate")


def read(key: str) -> str:
    """Read a value from this tab's storage."""
    return _read("sessionStorage", key)


def write(key: str, value: str) -> bool:
    """Store a value for this tab, and return whether that worked. An empty value removes the key."""
    if is_embedded():
        return False
    if not value:
        return not _attempt("sessionStorage.removeItem", key).error
    return not _attempt("sessionStorage.setItem", key, value).error


def _read(storage: str, key: str) -> str:
    return "" if is_embedded() else _attempt(storage + ".getItem", key).value or ""


def _attempt(method: str, *values: str) -> Any:
    return js.engine.attempt(js.window, method, *values)
