"""Import: the worker reads the file, and this stores what is not here yet."""

from collections.abc import Callable
from typing import Any

from playlife.app.messages.storage import my_patterns as messages
from playlife.app.page.challenges import progress
from playlife.app.page.editor import drafts
from playlife.app.page.editor.drafts import Draft
from playlife.app.page.shell import uploads
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import by_id, joined, listen, on_click, text, worded
from playlife.app.page.storage import persistence, runs, searches, stored_set
from playlife.app.page.storage.database import Database
from playlife.app.page.storage.entries import identity, new_entry, new_id
from playlife.app.page.storage.exporting import left_out
from playlife.app.page.storage.lists import say
from playlife.app.page.storage.transactions import BOARDS, PATTERNS, RUNS, SEARCHES, TABLES


class Importer:
    """Collects the entries that the worker reads from an export, and stores those that are new.

    It then calls `stored()`.
    """

    def __init__(self, worker: Connection, database: Database, stored: Callable[[], None]) -> None:
        self._worker, self._database, self._stored = worker, database, stored
        self._begin()
        worker.on(messages.ImportedPattern, self._collect_pattern)
        worker.on(
            messages.ImportedSearch,
            lambda sent: self._collect(SEARCHES, searches.entry_of(sent.text), sent.time),
        )
        worker.on(
            messages.ImportedRun,
            lambda sent: self._collect(RUNS, runs.entry_of(sent.lab, sent.text), sent.time),
        )
        worker.on(messages.ImportedCode, self._collect_code)
        worker.on(messages.ImportedSet, lambda sent: self._sets.append(sent))
        worker.on(messages.Imported, self._store)
        worker.on(messages.ImportRefused, lambda sent: say(worded(sent)))
        listen(by_id("mine-file"), "change", self._read)
        on_click("mine-import", lambda: by_id("mine-file").click())

    def _begin(self) -> None:
        self._arriving: dict[str, list[Any]] = {table: [] for table in TABLES}
        self._old_digests: dict[str, str] = {}
        self._code: list[Draft] = []
        self._sets: list[messages.ImportedSet] = []
        self._id, self._damaged = new_id(), 0

    def _read(self, event: Any) -> None:
        file = event.target.files.item(0)
        event.target.value = ""  # so that choosing the same file again is a change
        if file:
            uploads.read_any_size(file, lambda content: self._worker.send(messages.Import(data=content)), say)

    def _collect_pattern(self, sent: messages.ImportedPattern) -> None:
        arriving = self._arriving[PATTERNS if sent.saved else BOARDS]
        # Entries with the same time are sorted by id, so numbered ids keep the file's order.
        entry = new_entry(f"{self._id}-{len(arriving):07d}", sent.summary, sent.data)
        entry.time, entry.edited = sent.time or entry.time, True
        arriving.append(entry)
        self._old_digests[entry.id] = sent.old_digest

    def _collect(self, table: str, entry: Any, time: str) -> None:
        if entry:
            entry.time = time or entry.time
            self._arriving[table].append(entry)
        else:
            self._damaged += 1

    def _collect_code(self, sent: messages.ImportedCode) -> None:
        self._code.append(Draft(sent.kind, sent.name, sent.code, sent.time))

    def _store(self, sent: messages.Imported) -> None:
        waiting = [(table, entries) for table, entries in self._arriving.items() if entries]
        total, damaged = sum([len(entries) for _, entries in waiting]), sent.left_out + self._damaged
        total += len(self._code) + len(sent.progress)
        known = {(each.kind, each.name, each.code) for each in drafts.read_all()}
        added: list[Any] = [each for each in self._code if (each.kind, each.name, each.code) not in known]
        merged, refusal = progress.merge(sent.progress)
        for each in self._sets:
            count, problem = stored_set.merge(each.title, each.challenges)
            total, merged, refusal = total + len(each.challenges), merged + count, refusal or problem
        refusal = max([refusal] + [drafts.store(each) for each in added])
        old_digests = self._old_digests
        self._begin()

        def decide(present: list[Any]) -> list[Any]:
            new = _new(*waiting.pop(), present=present, old_digests=old_digests)
            added.extend(new)
            return new

        def go_on(problem: str) -> None:
            if waiting and not problem:
                self._database.change(waiting[-1][0], decide, go_on)
                return
            if added and not problem:
                persistence.ask(by_name=True)
            counts = {"added": len(added) + merged, "known": total - len(added) - merged}
            done = text("Items imported: {added}. Already here: {known}.", **counts)
            say(problem or joined([done, left_out(damaged), refusal]))
            self._stored()

        go_on("")


def _new(table: str, arrived: list[Any], present: list[Any], old_digests: dict[str, str]) -> list[Any]:
    if table == SEARCHES:
        return [entry for entry in arrived if searches.is_news(entry, present)]
    known = {identity(entry) for entry in present if table != BOARDS or entry.edited}
    return [
        entry
        for entry in arrived
        if identity(entry) not in known and (entry.name, old_digests.get(entry.id)) not in known
    ]
