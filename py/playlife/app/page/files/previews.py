"""Thumbnails for a collection's files."""

from collections.abc import Callable
from typing import Any

import js
import jsffi

from playlife.app.messages.files import LARGEST_PREVIEWED, RULE_ARRIVALS, Preview, Previewed
from playlife.app.messages.playback import DESTINATION, RUNNING
from playlife.app.page.shell import uploads
from playlife.app.page.shell.connection import Connection


class Previews:
    """Asks the worker for previews of the visible rows, one at a time.

    It calls `paint(row, preview)` with each answer. A row's `value` is its file's path.
    """

    def __init__(self, worker: Connection, paint: Callable[[Any, Previewed], object]) -> None:
        self._worker, self._paint = worker, paint
        self._files: dict[str, Any] = {}
        self._known: dict[str, Previewed] = {}
        self._in_view: dict[str, Any] = {}
        # The path awaiting an answer, or "" if that answer is no longer wanted.
        self._asked: str | None = None
        self._ask_later = jsffi.create_proxy(self._ask)
        self._observer = js.IntersectionObserver.new(jsffi.create_proxy(self._notice))
        worker.on(Previewed, self._receive)
        worker.watch(RULE_ARRIVALS, lambda _: self._retry("refused"))
        worker.watch(RUNNING, lambda running: None if running else self._retry("busy"))
        worker.watch(DESTINATION, lambda destination: None if destination else self._retry("busy"))
        worker.on_restart(self._give_up)

    def start(self, files: dict[str, Any]) -> None:
        """Forget the last collection. A file is None if the worker holds it."""
        self._files, self._known = files, {}
        self._asked = self._asked and ""
        self.unwatch()

    def watch(self, row: Any) -> None:
        self._observer.observe(row)

    def unwatch(self) -> None:
        self._observer.disconnect()
        self._in_view = {}

    def _notice(self, changes: Any, _observer: object = None) -> None:
        for change in changes:
            row = change.target
            if change.isIntersecting and row.value in self._files:
                self._in_view[row.value] = row
                if row.value in self._known:
                    self._paint(row, self._known[row.value])
            else:
                self._in_view.pop(row.value, None)
        self._ask()

    def _retry(self, kind: str) -> None:
        self._known = {path: known for path, known in self._known.items() if known.kind != kind}
        self._ask()

    def _give_up(self) -> None:
        self._asked = None

    def _ask(self) -> None:
        wanted = [path for path in self._in_view if path not in self._known]
        if self._asked is not None or not wanted:
            return
        self._asked = path = min(wanted, key=str.lower)
        file = self._files[path]

        def unreadable(sentence: str) -> None:
            self._receive(Previewed(kind="refused", template="{why}", values={"why": sentence}))

        if file is None:
            self._worker.send(Preview(path=path))
        elif uploads.is_over(file, LARGEST_PREVIEWED):
            self._receive(Previewed(kind="large"))
        else:
            uploads.read(file, lambda data: self._worker.send(Preview(path=path, data=data)), unreadable)

    def _receive(self, preview: Previewed) -> None:
        path, self._asked = self._asked, None
        if path:
            self._known[path] = preview
            if path in self._in_view:
                self._paint(self._in_view[path], preview)
        js.setTimeout(self._ask_later, preview.rest)
