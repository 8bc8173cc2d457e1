"""What the page keeps in IndexedDB: boards, saved patterns, soup searches and lab runs, each in a table.

A table is two stores, one of whole entries and one of their summaries. Lists read only the summaries.
"""

from collections.abc import Callable
from typing import Any

import js

from playlife.app.page.shell.dom import is_embedded, listen
from playlife.app.page.storage.entries import damaged, has_record, is_readable, repaired, summary_of
from playlife.app.page.storage.transactions import (
    BOARDS,
    SILENT,
    SUMMARIES,
    UNREADABLE,
    Transaction,
    Transactions,
)

SPARE_BOARDS = 50  # How many boards without edits are kept for Back and Forward.


class Database:
    """Reads and writes entries in IndexedDB.

    Every callback gets a `problem`: an error sentence, or "" on success. If `enabled` is false, nothing is
    read, stored or reported.
    """

    def __init__(self, enabled: bool) -> None:
        self.enabled = enabled
        self.transactions = Transactions()
        self.on_missed_board: Callable[[str], object] = lambda _problem: None
        """Called with the reason when `latest` could not read the newest board."""
        self._listeners: list[Callable[[str], object]] = []
        self._other_tabs = js.BroadcastChannel.new("playlife") if enabled else None
        if self._other_tabs:
            listen(self._other_tabs, "message", lambda event: self._tell(event.data))

    def on_change(self, listener: Callable[[str], object]) -> None:
        """Call `listener(table)` when any tab has used `change`, `replace` or `delete`."""
        self._listeners.append(listener)

    def get(self, table: str, key: object, then: Callable[[Any, str], object]) -> None:
        """Call `then(entry, problem)` with the whole entry, or None if there is none."""
        found: dict[str, Any] = {}

        def start(transaction: Transaction) -> None:
            transaction.read(table, "get", key, lambda value: found.update(entry=value))
            transaction.read(table + SUMMARIES, "get", key, lambda value: found.update(summary=value))

        def finish(problem: str) -> None:
            entry, summary = found.get("entry"), found.get("summary")
            if problem or not entry:
                then(None, problem)
            elif not isinstance(key, str) or (is_readable(repaired(entry)) and not has_record(entry)):
                then(None, UNREADABLE)
            else:
                if summary and is_readable(entry) and repaired(summary).time == entry.time:
                    js.Object.assign(entry, summary)  # The summary has any later change, such as a new name.
                then(entry, "")

        self._run(table, "readonly", start, finish)

    def summaries(self, table: str, then: Callable[[list[Any], str], object]) -> None:
        """Call `then(summaries, problem)`, newest first.

        Missing summaries, as in version 1, are created first.
        """
        listed: list[Any] = []
        lacking: list[Any] = []
        made: list[Any] = []

        def take(summaries: list[Any], keys: list[Any]) -> None:
            listed.extend(summaries)
            lacking.extend(keys)

        def summarise(entry: Any, problem: str) -> None:
            key = lacking.pop()
            if entry:
                made.append(summary_of(entry))
            elif problem in (UNREADABLE, SILENT):
                listed.append(damaged(key))
                problem = ""
            go_on(problem)

        def go_on(problem: str) -> None:
            if lacking and not problem:
                self.get(table, lacking[-1], summarise)
            elif made:
                self._run(table, "readwrite", add, lambda _: finish(problem))
            else:
                finish(problem)

        def add(transaction: Transaction) -> None:
            for summary in made:  # "add" never replaces one that another tab has written since.
                transaction.write(table + SUMMARIES, "add", summary)

        def finish(problem: str) -> None:
            then(sorted(listed + made, key=lambda each: (each.time, str(each.id)), reverse=True), problem)

        self._run(table, "readonly", lambda transaction: _read_summaries(transaction, table, take), go_on)

    def latest(self, then: Callable[[Any, str], object]) -> None:
        """Call `then(entry, problem)` with the newest board that can be read."""
        keys: list[Any] = []
        problems: list[str] = []

        def start(transaction: Transaction) -> None:
            transaction.read(BOARDS, "getAllKeys", None, lambda found: keys.extend(found), index="time")

        def go_on(entry: Any, problem: str) -> None:
            if problem:
                problems.append(problem)
            if keys and not entry and problem in ("", UNREADABLE):
                self.get(BOARDS, keys.pop(), go_on)
                return
            then(entry, problem)
            if problems:
                self.on_missed_board(problems[-1])

        self._run(BOARDS, "readonly", start, lambda problem: go_on(None, problem))

    def put(self, table: str, entry: Any, then: Callable[[str], object]) -> None:
        def start(transaction: Transaction) -> None:
            _put(transaction, table, entry)
            transaction.commit()

        self._run(table, "readwrite", start, then)

    def change(
        self, table: str, decide: Callable[[list[Any]], list[Any]], then: Callable[[str], object]
    ) -> None:
        """Call `decide(summaries)` and store the entries or summaries that it returns, in one transaction."""

        def write(transaction: Transaction, summaries: list[Any]) -> None:
            for entry in decide(summaries):
                _put(transaction, table, entry)

        self._revise(table, write, lambda problem: self._changed(table, problem, then))

    def replace(self, table: str, keys: list[Any], entries: list[Any], then: Callable[[str], object]) -> None:
        """Delete the entries with these keys and store others, in one transaction."""

        def start(transaction: Transaction) -> None:
            _delete(transaction, table, keys)
            for entry in entries:
                _put(transaction, table, entry)
            transaction.commit()

        self._run(table, "readwrite", start, lambda problem: self._changed(table, problem, then))

    def delete(self, table: str, keys: list[Any], then: Callable[[str], object]) -> None:
        self.replace(table, keys, [], then)

    def drop_spare_boards(self) -> None:
        def drop(transaction: Transaction, summaries: list[Any]) -> None:
            spare = sorted([(each.time, each.id) for each in summaries if hasattr(each, "spare")])
            _delete(transaction, BOARDS, [key for _, key in spare[:-SPARE_BOARDS]])

        self._revise(BOARDS, drop, lambda _: None)

    def _revise(
        self, table: str, write: Callable[[Transaction, list[Any]], None], then: Callable[[str], object]
    ) -> None:
        """Call `write(transaction, summaries)` with the summaries as they are inside that transaction."""

        def listed(earlier: list[Any], problem: str) -> None:
            def start(transaction: Transaction) -> None:
                def take(summaries: list[Any], lacking: list[Any]) -> None:
                    summaries += [each for each in earlier if each.id in lacking]
                    write(transaction, [each for each in summaries if is_readable(each)])

                _read_summaries(transaction, table, take)

            if problem:
                then(problem)
            else:
                self._run(table, "readwrite", start, then)

        self.summaries(table, listed)

    def _run(
        self, table: str, mode: str, start: Callable[[Transaction], object], then: Callable[[str], object]
    ) -> None:
        if self.enabled:
            self.transactions.run(table, mode, start, then)
        else:
            then("")

    def _changed(self, table: str, problem: str, then: Callable[[str], object]) -> None:
        then(problem)
        if self._other_tabs and not problem:
            self._other_tabs.postMessage(table)
            self._tell(table)

    def _tell(self, table: str) -> None:
        for listener in self._listeners:
            listener(table)


DATABASE = Database(enabled=not is_embedded())


def _read_summaries(
    transaction: Transaction, table: str, then: Callable[[list[Any], list[Any]], None]
) -> None:
    """Call `then` with the summaries that there are, and the keys of the entries that have none."""

    def with_keys(found: Any) -> None:
        keys = list(found or ())

        def with_summaries(summaries: Any) -> None:
            known = {each.id: each for each in summaries or () if isinstance(each.id, str)}
            lacking = [key for key in keys if not isinstance(key, str) or key not in known]
            then([repaired(known[key]) for key in keys if isinstance(key, str) and key in known], lacking)

        transaction.read(table + SUMMARIES, "getAll", None, with_summaries)

    transaction.read(table, "getAllKeys", None, with_keys)


def _put(transaction: Transaction, table: str, entry: Any) -> None:
    whole = hasattr(entry, "record")
    if whole:
        transaction.write(table, "put", entry)
    if not whole or table + SUMMARIES in transaction.stores:
        transaction.write(table + SUMMARIES, "put", summary_of(entry))


def _delete(transaction: Transaction, table: str, keys: list[Any]) -> None:
    for key in keys:
        transaction.write(table, "delete", key)
        transaction.write(table + SUMMARIES, "delete", key)
