"""The My patterns tab: saving by name, updating, export and import."""

import json
from typing import Any

import js

from playlife.messages.document import NAME
from playlife.messages.storage import SLOT
from playlife.messages.storage import my_patterns as messages
from playlife.page.shell import uploads
from playlife.page.shell.connection import Connection
from playlife.page.shell.dom import by_id, listen, on_click, text, worded
from playlife.page.shell.downloads import download
from playlife.page.storage import persistence
from playlife.page.storage.database import PATTERNS, Database, is_readable, new_entry, new_id
from playlife.page.storage.lists import Lists, say
from playlife.page.storage.tab_history import TabHistory
from playlife.page.view.naming import shown_name


class MyPatterns:
    def __init__(self, worker: Connection, database: Database, tab_history: TabHistory) -> None:
        self._worker, self._database, self._tab_history = worker, database, tab_history
        self._lists = Lists(worker, database, self._offer_update)
        self.refresh = self._lists.refresh
        self._arriving: list[Any] = []
        self._import_id = new_id()
        worker.on(messages.Named, self._store)
        worker.on(messages.ImportedPattern, self._collect)
        worker.on(messages.Imported, lambda _: self._finish_import())
        worker.on(messages.ImportRefused, lambda sent: say(worded(sent)))
        worker.watch(NAME, lambda _: _suggest_name(shown_name(worker)))
        worker.watch(messages.SAVED_AS, lambda _: self._offer_update())
        worker.watch(SLOT, lambda _: self.refresh())
        listen(by_id("mine-form"), "submit", self._save)
        # A running board would differ between the two clicks of a double click.
        listen(by_id("mine-save"), "click", lambda event: event.detail > 1 and event.preventDefault())
        listen(by_id("mine-file"), "change", self._import)
        by_id("mine-save").disabled = not worker.ready
        worker.on_ready(lambda: setattr(by_id("mine-save"), "disabled", False))
        on_click("mine-update", self._update)
        on_click("mine-export", lambda: database.all(PATTERNS, _export))
        on_click("mine-import", lambda: by_id("mine-file").click())
        persistence.show_warning()

    def _opened_pattern(self) -> Any:
        return self._lists.saved_pattern(self._worker.status(messages.SAVED_AS))

    def _offer_update(self) -> None:
        entry = self._opened_pattern()
        by_id("mine-update").hidden = not entry
        if entry:
            by_id("mine-update").firstElementChild.textContent = text("Update “{name}”", name=entry.name)

    def _save(self, event: Any) -> None:
        event.preventDefault()
        self._worker.send(messages.KeepAs(id="", name=by_id("mine-name").value.strip() or text("Untitled")))

    def _update(self) -> None:
        entry = self._opened_pattern()
        self._worker.send(messages.KeepAs(id=entry.id, name=entry.name))

    def _store(self, sent: messages.Named) -> None:
        entry = new_entry(sent.id or new_id(), sent.summary, sent.data)

        def decide(present: list[Any]) -> list[Any]:
            twins = [each for each in present if _identity(each) == _identity(entry)]
            if twins and not sent.id:
                entry.id = twins[0].id
            return [entry]

        def stored(problem: str) -> None:
            if not problem:
                persistence.ask(by_name=True)
                self._tab_history.named = entry.digest
                self._worker.send(messages.SavedAs(slot=sent.slot, id=entry.id))
            done = (
                text("Updated “{name}”.", name=entry.name)
                if sent.id
                else text("Saved “{name}”.", name=entry.name)
            )
            say(problem or done)
            self.refresh()

        self._database.change(PATTERNS, decide, stored)

    def _import(self, event: Any) -> None:
        file = event.target.files.item(0)
        event.target.value = ""  # so that choosing the same file again is a change
        if file:
            uploads.read_any_size(file, lambda content: self._worker.send(messages.Import(data=content)), say)

    def _collect(self, sent: messages.ImportedPattern) -> None:
        # Entries of one time are listed by their ids, so these keep the file's order.
        entry = new_entry(f"{self._import_id}-{len(self._arriving):07d}", sent.summary, sent.data)
        entry.time = sent.time or entry.time
        self._arriving.append(entry)

    def _finish_import(self) -> None:
        arrived, self._arriving, self._import_id = self._arriving, [], new_id()
        new: list[Any] = []

        def decide(present: list[Any]) -> list[Any]:
            known = {_identity(entry) for entry in present}
            new.extend([entry for entry in arrived if _identity(entry) not in known])
            return new

        def stored(problem: str) -> None:
            if new and not problem:
                persistence.ask(by_name=True)
            counts = {"added": len(new), "known": len(arrived) - len(new)}
            say(problem or text("Patterns imported: {added}. Already here: {known}.", **counts))
            self.refresh()

        self._database.change(PATTERNS, decide, stored)


def _suggest_name(name: str) -> None:
    if not by_id("mine-name").matches(":focus"):  # The user may be typing another.
        by_id("mine-name").value = name


def _identity(entry: Any) -> tuple[str, str]:
    return entry.name, entry.digest


def _export(entries: list[Any], problem: str) -> None:
    known = [entry for entry in reversed(entries) if is_readable(entry)]
    if not known:
        say(problem or text("There are no patterns to export yet."))
        return
    # Records are JSON already, so they go in unread.
    parts = js.Array.of(f'{{"playlife": "patterns", "version": {messages.VERSION}, "patterns": [')
    for at, entry in enumerate(known):
        fields = json.dumps({"name": entry.name, "thumbnail": entry.thumbnail, "time": entry.time})
        parts.push((",\n" if at else "\n") + fields[:-1] + ', "record": ', entry.record, "}")
    parts.push("\n]}\n")
    download("play-life-patterns.json", js.Blob.new(parts))
    if len(known) < len(entries):
        say(text("Left out, since a newer version saved them: {count}.", count=len(entries) - len(known)))
