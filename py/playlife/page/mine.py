"""The My patterns tab: saving by name, export and import."""

import json

import js

from playlife.messages import keeping
from playlife.page import uploads
from playlife.page.autosave import Autosave
from playlife.page.connection import Connection
from playlife.page.dom import by_id, listen, on_click, text
from playlife.page.downloads import download
from playlife.page.shelves import Shelves, say
from playlife.page.store import PATTERNS, Store, new_entry
from playlife.page.visits import Visits

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Mine:
    def __init__(self, worker: Connection, store: Store, autosave: Autosave, visits: Visits) -> None:
        self._worker, self._store, self._visits = worker, store, visits
        self._shelves = Shelves(worker, store, autosave)
        self.refresh = self._shelves.refresh
        self._arriving: list[Any] = []
        worker.on(keeping.NAMED, self._receive)
        worker.on(keeping.IMPORTED, lambda _: store.all(PATTERNS, self._finish_import))
        worker.on(keeping.IMPORT_REFUSED, lambda sent: say(text(sent["template"], **sent["values"])))
        listen(by_id("mine-form"), "submit", self._save)
        listen(by_id("mine-file"), "change", self._import)
        by_id("mine-save").disabled = False
        on_click("mine-export", lambda: store.all(PATTERNS, _export))
        on_click("mine-import", lambda: by_id("mine-file").click())

    def suggest(self, name: str) -> None:
        by_id("mine-name").value = name

    def _save(self, event: "Any") -> None:
        event.preventDefault()
        self._worker.send(keeping.KEEP_AS, name=by_id("mine-name").value.strip() or text("Untitled"))

    def _receive(self, message: "Any") -> None:
        entry = new_entry(js.crypto.getRandomValues(js.Uint32Array.new(2)).join("x"), message)

        def stored(problem: str) -> None:
            if not problem:
                self._visits.named = entry.digest
            say(problem or text("Saved “{name}”.", name=entry.name))
            self.refresh()

        if message["imported"]:
            self._arriving.append(entry)
        else:
            self._store.put(PATTERNS, entry, stored)

    def _import(self, event: "Any") -> None:
        file = event.target.files.item(0)
        event.target.value = ""  # so that choosing the same file again is a change
        if file:
            uploads.read(file, lambda content: self._worker.send(keeping.IMPORT, content), say)

    def _finish_import(self, present: "list[Any]", _problem: str) -> None:
        arrived, self._arriving = self._arriving, []
        known = {(entry.name, entry.digest) for entry in present if entry.version <= keeping.VERSION}
        new = [entry for entry in arrived if (entry.name, entry.digest) not in known]
        answers: list[str] = []

        def report() -> None:
            counts = {"added": len(new), "known": len(arrived) - len(new)}
            say(
                max(answers, default="")
                or text("Patterns imported: {added}. Already here: {known}.", **counts)
            )
            self.refresh()

        def stored(problem: str) -> None:
            answers.append(problem)
            if len(answers) == len(new):
                report()

        for entry in new:
            self._store.put(PATTERNS, entry, stored)
        if not new:
            report()


def _export(entries: "list[Any]", problem: str) -> None:
    known = [entry for entry in reversed(entries) if entry.version <= keeping.VERSION]
    if not known:
        say(problem or text("There are no patterns to export yet."))
        return
    # Records are JSON already, so they go in unread.
    parts = js.Array.of(f'{{"playlife": "patterns", "version": {keeping.VERSION}, "patterns": [')
    for at, entry in enumerate(known):
        fields = json.dumps({"name": entry.name, "thumbnail": entry.thumbnail})
        parts.push((",\n" if at else "\n") + fields[:-1] + ', "record": ', entry.record, "}")
    parts.push("\n]}\n")
    download("play-life-patterns.json", js.Blob.new(parts))
    if len(known) < len(entries):
        say(text("Left out, since a newer version saved them: {count}.", count=len(entries) - len(known)))
