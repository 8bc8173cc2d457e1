"""The two lists of the My patterns tab: patterns saved by name, and recent boards with unsaved work."""

from collections.abc import Callable
from typing import Any

import js

from playlife.messages.storage import SLOT
from playlife.messages.storage.my_patterns import Deleted, OpenRecord
from playlife.page.shell import panel
from playlife.page.shell.connection import Connection
from playlife.page.shell.dom import by_id, is_within, listen, named, on_click, text
from playlife.page.shell.figures import brief
from playlife.page.storage.database import BOARDS, PATTERNS, Database, is_readable

WHEN = '{"month": "short", "day": "numeric", "hour": "numeric", "minute": "2-digit"}'


class Lists:
    """Calls `listed()` whenever it has read the saved patterns."""

    def __init__(self, worker: Connection, database: Database, listed: Callable[[], None]) -> None:
        self._worker, self._database, self._listed = worker, database, listed
        self._entries: dict[str, list[Any]] = {PATTERNS: [], BOARDS: []}
        self._shown: dict[str, list[Any]] = {PATTERNS: [], BOARDS: []}
        self._deleted: list[tuple[str, list[Any]]] = []

        for shelf in self._entries:
            self._wire(shelf)
        on_click("mine-undo", self._undo)
        database.on_change_elsewhere(self.refresh)
        listen(js.window, "focus", lambda _: self.refresh())  # Another tab may have stored its board.

    def saved_pattern(self, key: str) -> Any:
        """Its entry, or None."""
        found = [entry for entry in self._entries[PATTERNS] if entry.id == key and is_readable(entry)]
        return found[0] if found else None

    def refresh(self) -> None:
        def show_patterns(entries: list[Any], _problem: str) -> None:
            self._entries[PATTERNS] = entries
            self._show(PATTERNS, entries)
            self._listed()
            self._database.all(BOARDS, show_boards)

        def show_boards(entries: list[Any], _problem: str) -> None:
            self._entries[BOARDS] = [entry for entry in entries if is_readable(entry)]
            seen = {entry.digest for entry in self._entries[PATTERNS] if is_readable(entry)}
            unsaved = []
            for entry in entries:
                if not is_readable(entry):
                    unsaved.append(entry)
                elif entry.edited and entry.digest not in seen and entry.id != self._worker.status(SLOT):
                    seen.add(entry.digest)
                    unsaved.append(entry)
            self._show(BOARDS, unsaved)

        if by_id("pane-mine").offsetParent:
            self._database.all(PATTERNS, show_patterns)

    def _show(self, shelf: str, entries: list[Any]) -> None:
        before, self._shown[shelf] = self._shown[shelf], entries
        by_id(f"mine-no-{shelf}").hidden = bool(entries)
        if _keys(before) != _keys(entries):  # Or the focus would be lost for nothing.
            rows = by_id(f"mine-{shelf}")
            rows.replaceChildren()
            for at, entry in enumerate(entries):
                rows.append(_row(entry, at, shelf))

    def _wire(self, shelf: str) -> None:
        def click(event: Any) -> None:
            if is_within(event, "button"):
                row, action = event.target.closest("li"), event.target.closest("button").name
                entry = self._shown[shelf][int(row.dataset.at)]
                if action == "open":
                    self._open(shelf, entry)
                elif action == "rename":
                    self._rename(row, entry)
                else:
                    self._delete(shelf, entry)

        listen(by_id(f"mine-{shelf}"), "click", click)

    def _open(self, shelf: str, entry: Any) -> None:
        if shelf == PATTERNS:
            name, saved_as = entry.name, entry.id
        else:
            name, saved_as = "", getattr(entry, "saved_as", "")
        self._worker.send(
            OpenRecord(data=entry.record.slice(0), digest=entry.digest, name=name, saved_as=saved_as)
        )
        panel.close_sheet()

    def _rename(self, row: Any, entry: Any) -> None:
        field = by_id("mine-rename").content.firstElementChild.cloneNode(True)

        def finish(name: str) -> None:
            if not row.classList.contains("renaming"):
                return
            row.classList.remove("renaming")
            field.remove()
            if name and name != entry.name:
                before, entry.name = entry.name, name
                self._database.change(PATTERNS, renamed, lambda problem: stored(problem, before))

        def renamed(entries: list[Any]) -> list[Any]:
            """Another tab may have updated the pattern since this row was made."""
            found = [each for each in entries if each.id == entry.id]
            for each in found:
                each.name = entry.name
            return found

        def stored(problem: str, before: str) -> None:
            if problem:
                entry.name = before
            _label(row, entry, PATTERNS)
            say(problem or text("Renamed to “{name}”.", name=entry.name))
            self.refresh()

        def press(event: Any) -> None:
            if event.key in ("Enter", "Escape"):
                event.preventDefault()
                finish(field.value.strip() if event.key == "Enter" else "")
                row.querySelector("[name=rename]").focus()

        row.classList.add("renaming")
        row.prepend(field)
        field.value = entry.name
        field.focus()
        field.select()
        listen(field, "keydown", press)
        listen(field, "blur", lambda _: finish(field.value.strip()))

    def _delete(self, shelf: str, entry: Any) -> None:
        # One row of recent boards stands for all the copies that tabs have made.
        copies = [each for each in self._entries[BOARDS] if each.digest == entry.digest]
        doomed = (
            [entry]
            if shelf == PATTERNS
            else [each for each in copies if each.id != self._worker.status(SLOT)]
        )

        def deleted(problem: str) -> None:
            say(problem or text("Deleted “{name}”.", name=_name(entry)))
            by_id("mine-undo").focus()
            self.refresh()

        self._deleted.append((shelf, doomed))
        by_id("mine-undo").hidden = False
        self._worker.send(Deleted(id=entry.id, digest=entry.digest))
        for each in doomed:
            self._database.delete(shelf, each.id, deleted)

    def _undo(self) -> None:
        shelf, entries = self._deleted[-1]

        def restored(problem: str) -> None:
            if not problem and self._deleted and self._deleted[-1][1] is entries:
                self._deleted.pop()
            say(problem or text("Restored “{name}”.", name=_name(entries[0])))
            if not self._deleted:
                by_id("mine-undo").hidden = True
                by_id("tab-mine").focus()
            self.refresh()

        self._database.change(shelf, lambda _: entries, restored)


def say(sentence: str) -> None:
    """In the tab itself, since on a phone it covers the board's messages."""
    by_id("mine-status").textContent = sentence


def _name(entry: Any) -> str:
    return entry.name or text("Untitled")


def _keys(entries: list[Any]) -> list[tuple[str, str, str]]:
    return [(entry.id, entry.time, getattr(entry, "name", "")) for entry in entries]


def _row(entry: Any, at: int, shelf: str) -> Any:
    row = by_id("mine-row").content.firstElementChild.cloneNode(True)
    row.dataset.at = at
    if not is_readable(entry):
        row.className = "mine-note"
        row.textContent = text("Saved by a newer version of Play Life, and left as it is.")
        return row
    when = js.Date.new(entry.time).toLocaleString(js.navigator.language, js.JSON.parse(WHEN))
    row.querySelector("small").textContent = text(
        "Cells: {count} · {when}", count=brief(entry.population), when=when
    )
    row.querySelector("path").setAttribute("d", entry.thumbnail)
    row.querySelector("[name=rename]").hidden = shelf == BOARDS
    _label(row, entry, shelf)
    return row


def _label(row: Any, entry: Any, shelf: str) -> None:
    # A recent board has the name that it was opened with, and a saved one the user's own.
    name = row.querySelector("strong").textContent = named(_name(entry)) if shelf == BOARDS else _name(entry)
    row.querySelector("[name=rename]").ariaLabel = text("Rename {name}", name=name)
    row.querySelector("[name=delete]").ariaLabel = text("Delete {name}", name=name)
