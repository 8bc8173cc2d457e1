"""Export all: one file with the saved patterns, the unsaved boards, code, lab runs, searches and challenges."""

import json
from collections.abc import Callable
from typing import Any

import js
import jsffi

from playlife.app.messages.storage.my_patterns import EXPORT_VERSION
from playlife.app.page.challenges import progress
from playlife.app.page.editor import drafts
from playlife.app.page.shell.dom import joined, text
from playlife.app.page.shell.downloads import download
from playlife.app.page.storage import stored_set
from playlife.app.page.storage.database import Database
from playlife.app.page.storage.entries import has_record, is_readable
from playlife.app.page.storage.transactions import BOARDS, PATTERNS, RUNS, SEARCHES


class Export:
    """One run of Export all: reads each entry, downloads the file, and then calls `say(sentence)`.

    `unstored` holds, by table, the entries that the database refused. They are exported too.
    """

    def __init__(
        self, database: Database, unstored: dict[str, dict[str, Any]], say: Callable[[str], None]
    ) -> None:
        self._database, self._unstored, self._say = database, unstored, say
        self._tables = [RUNS, BOARDS, SEARCHES, PATTERNS]  # Processed from last to first.
        self._table = self._problem = ""
        self._waiting: list[Any] = []
        self._digests: set[str] = set()
        self._parts = js.Array.of(f'{{"playlife": "patterns", "version": {EXPORT_VERSION}')
        self._written = self._on_table = self._left_out = 0
        self._next_table()

    def _next_table(self) -> None:
        if self._tables:
            self._table, self._on_table = self._tables.pop(), 0
            self._parts.push(f', "{self._table}": [')
            self._database.summaries(self._table, self._take)
        else:
            self._finish()

    def _take(self, summaries: list[Any], problem: str) -> None:
        self._problem = self._problem or problem
        unstored = self._unstored.get(self._table, {})
        summaries = list(unstored.values()) + [
            each for each in summaries if not (is_readable(each) and each.id in unstored)
        ]
        self._left_out += len([each for each in summaries if not is_readable(each)])
        self._waiting = [each for each in summaries if is_readable(each)]
        self._next_entry()

    def _next_entry(self) -> None:
        while self._waiting:
            summary = self._waiting.pop()
            if self._table == BOARDS and (not summary.edited or summary.digest in self._digests):
                continue
            if has_record(summary):
                self._check(summary, "")
            else:
                self._database.get(self._table, summary.id, self._check)
            return
        self._parts.push("\n]")
        self._next_table()

    def _check(self, entry: Any, _problem: str) -> None:
        """Add an entry if its record is valid JSON.

        Records are copied as they are, so a bad one would spoil the file.
        """
        record = entry.record if entry and is_readable(entry) else ""
        js.Response.new(record).json().then(
            jsffi.create_proxy(lambda _: self._add(entry)), jsffi.create_proxy(lambda _: self._leave_out())
        )

    def _add(self, entry: Any) -> None:
        fields = {"time": entry.time}
        if self._table == RUNS:
            fields.update(lab=entry.name)
        elif self._table != SEARCHES:
            fields.update(name=entry.name, thumbnail=entry.thumbnail)
        start = (",\n" if self._on_table else "\n") + json.dumps(fields)[:-1] + ', "record": '
        self._parts.push(start, entry.record, "}")
        self._digests.add(entry.digest)
        self._written, self._on_table = self._written + 1, self._on_table + 1
        self._next_entry()

    def _leave_out(self) -> None:
        self._left_out += 1
        self._next_entry()

    def _finish(self) -> None:
        said, code = [], [json.dumps(draft.fields()) for draft in reversed(drafts.listed())]
        self._parts.push(', "code": [\n' + ",\n".join(code) + "\n]")
        records = progress.texts()
        self._parts.push(', "challenges": [\n' + ",\n".join(records) + "\n]")
        own_set = stored_set.read()
        if own_set["challenges"]:
            self._parts.push(', "teaching": [' + json.dumps(own_set) + "]")
        self._written += len(code) + len(records) + len(own_set["challenges"])
        if self._written:
            self._parts.push("}\n")
            download("play-life-patterns.json", js.Blob.new(self._parts))
            said.append(text("Items exported: {count}.", count=self._written))
        elif not (self._problem or self._left_out):
            said.append(text("There is nothing to export yet."))
        self._say(joined(said + [left_out(self._left_out), self._problem]))  # noqa: RUF005 MicroPython cannot unpack here


def left_out(count: int) -> str:
    return text("Left out, as damaged or saved by a newer version: {count}.", count=count) if count else ""
