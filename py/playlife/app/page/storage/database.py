"""What the page keeps in IndexedDB: boards, saved patterns and soup searches, each on a shelf.

A shelf is two stores, one of whole entries and one of their summaries. Lists read only the summaries.
"""

from collections.abc import Callable
from typing import Any

import js

from playlife.app.page.shell.dom import is_embedded, listen
from playlife.app.page.storage.entries import damaged, has_record, repaired, summary_of
from playlife.app.page.storage.entries import is_readable as is_readable
from playlife.app.page.storage.transactions import (
    BOARDS,
    SILENT,
    SUMMARIES,
    UNREADABLE,
    Transaction,
    Transactions,
)

SPARE_BOARDS = 50  # Those with no work in them, which only Back and Forward need.


class Database:
    """Each answer comes with a problem: why there is no result, or "".

    With `enabled` false it reads nothing, keeps nothing and reports nothing.
    """

    def __init__(self, enabled: bool) -> None:
        self.enabled = enabled
        self.transactions = Transactions()
        self.on_missed_board: Callable[[str], object] = lambda _problem: None
        """Hears why `latest` could not give the latest board."""
        self._listeners: list[Callable[[str], object]] = []
        self._other_tabs = js.BroadcastChannel.new("playlife") if enabled else None
        if self._other_tabs:
            listen(self._other_tabs, "message", lambda event: self._tell(event.data))

    def on_change(self, listener: Callable[[str], object]) -> None:
        """Call `listener(shelf)` when any tab has used `change` or `delete`."""
        self._listeners.append(listener)

    def get(self, shelf: str, key: object, then: Callable[[Any, str], object]) -> None:
        """A whole entry, or None."""
        found: dict[str, Any] = {}

        def start(transaction: Transaction) -> None:
            transaction.read(shelf, "get", key, lambda value: found.update(entry=value))
            transaction.read(shelf + SUMMARIES, "get", key, lambda value: found.update(summary=value))

        def finish(problem: str) -> None:
            entry, summary = found.get("entry"), found.get("summary")
            if problem or not entry:
                then(None, problem)
            elif not isinstance(key, str) or (is_readable(repaired(entry)) and not has_record(entry)):
                then(None, UNREADABLE)
            else:
                if summary and is_readable(entry) and repaired(summary).time == entry.time:
                    js.Object.assign(entry, summary)  # It has any later change, such as a new name.
                then(entry, "")

        self._run(shelf, "readonly", start, finish)

    def summaries(self, shelf: str, then: Callable[[list[Any], str], object]) -> None:
        """Newest first. An entry that lacks a summary, as all did in version 1, is read once to make it."""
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
                self.get(shelf, lacking[-1], summarise)
            elif made:
                self._run(shelf, "readwrite", add, lambda _: finish(problem))
            else:
                finish(problem)

        def add(transaction: Transaction) -> None:
            for summary in made:  # "add" never replaces one that another tab has written since.
                transaction.write(shelf + SUMMARIES, "add", summary)

        def finish(problem: str) -> None:
            then(sorted(listed + made, key=lambda each: (each.time, str(each.id)), reverse=True), problem)

        self._run(shelf, "readonly", lambda transaction: _read_summaries(transaction, shelf, take), go_on)

    def latest(self, then: Callable[[Any, str], object]) -> None:
        """The newest board that can be read."""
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

    def put(self, shelf: str, entry: Any, then: Callable[[str], object]) -> None:
        def start(transaction: Transaction) -> None:
            _put(transaction, shelf, entry)
            transaction.commit()

        self._run(shelf, "readwrite", start, then)

    def change(
        self, shelf: str, decide: Callable[[list[Any]], list[Any]], then: Callable[[str], object]
    ) -> None:
        """Store what `decide` makes of the readable summaries: whole entries, or changed summaries.

        Nothing can come in between.
        """

        def write(transaction: Transaction, summaries: list[Any]) -> None:
            for entry in decide(summaries):
                _put(transaction, shelf, entry)

        self._revise(shelf, write, lambda problem: self._changed(shelf, problem, then))

    def delete(self, shelf: str, keys: list[Any], then: Callable[[str], object]) -> None:
        self._run(
            shelf,
            "readwrite",
            lambda transaction: _delete(transaction, shelf, keys),
            lambda problem: self._changed(shelf, problem, then),
        )

    def drop_spare_boards(self) -> None:
        def drop(transaction: Transaction, summaries: list[Any]) -> None:
            spare = sorted([(each.time, each.id) for each in summaries if hasattr(each, "spare")])
            _delete(transaction, BOARDS, [key for _, key in spare[:-SPARE_BOARDS]])

        self._revise(BOARDS, drop, lambda _: None)

    def _revise(
        self, shelf: str, write: Callable[[Transaction, list[Any]], None], then: Callable[[str], object]
    ) -> None:
        """Call `write(transaction, summaries)` with the summaries as they are inside that transaction."""

        def listed(earlier: list[Any], problem: str) -> None:
            def start(transaction: Transaction) -> None:
                def take(summaries: list[Any], lacking: list[Any]) -> None:
                    summaries += [each for each in earlier if each.id in lacking]
                    write(transaction, [each for each in summaries if is_readable(each)])

                _read_summaries(transaction, shelf, take)

            if problem:
                then(problem)
            else:
                self._run(shelf, "readwrite", start, then)

        self.summaries(shelf, listed)

    def _run(
        self, shelf: str, mode: str, start: Callable[[Transaction], object], then: Callable[[str], object]
    ) -> None:
        if self.enabled:
            self.transactions.run(shelf, mode, start, then)
        else:
            then("")

    def _changed(self, shelf: str, problem: str, then: Callable[[str], object]) -> None:
        then(problem)
        if self._other_tabs and not problem:
            self._other_tabs.postMessage(shelf)
            self._tell(shelf)

    def _tell(self, shelf: str) -> None:
        for listener in self._listeners:
            listener(shelf)


DATABASE = Database(enabled=not is_embedded())


def _read_summaries(
    transaction: Transaction, shelf: str, then: Callable[[list[Any], list[Any]], None]
) -> None:
    """Call `then` with the summaries that there are, and the keys of the entries that have none."""

    def with_keys(found: Any) -> None:
        keys = list(found or ())

        def with_summaries(summaries: Any) -> None:
            known = {each.id: each for each in summaries or () if isinstance(each.id, str)}
            lacking = [key for key in keys if not isinstance(key, str) or key not in known]
            then([repaired(known[key]) for key in keys if isinstance(key, str) and key in known], lacking)

        transaction.read(shelf + SUMMARIES, "getAll", None, with_summaries)

    transaction.read(shelf, "getAllKeys", None, with_keys)


def _put(transaction: Transaction, shelf: str, entry: Any) -> None:
    whole = hasattr(entry, "record")
    if whole:
        transaction.write(shelf, "put", entry)
    if not whole or shelf + SUMMARIES in transaction.stores:
        transaction.write(shelf + SUMMARIES, "put", summary_of(entry))


def _delete(transaction: Transaction, shelf: str, keys: list[Any]) -> None:
    for key in keys:
        transaction.write(shelf, "delete", key)
        transaction.write(shelf + SUMMARIES, "delete", key)
