"""The two lists of the My patterns tab: patterns saved by name, and recent boards with unsaved work."""

import js

from playlife.messages import keeping
from playlife.page import panel
from playlife.page.autosave import Autosave
from playlife.page.connection import Connection
from playlife.page.dom import by_id, is_within, listen, on_click, text
from playlife.page.figures import brief
from playlife.page.store import BOARDS, PATTERNS, Store

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


WHEN = '{"month": "short", "day": "numeric", "hour": "numeric", "minute": "2-digit"}'


class Shelves:
    def __init__(self, worker: Connection, store: Store, autosave: Autosave) -> None:
        self._worker, self._store = worker, store
        self._entries: dict[str, list[Any]] = {PATTERNS: [], BOARDS: []}
        self._shown: dict[str, list[Any]] = {PATTERNS: [], BOARDS: []}
        self._deleted: list[tuple[str, list[Any]]] = []
        self._open_slot = autosave.latest.id if autosave.latest else ""
        for shelf in self._entries:
            self._wire(shelf)
        on_click("mine-undo", self._undo)
        worker.on(keeping.OPENED, self._note_opening)
        listen(js.window, "focus", lambda _: self.refresh())  # Another tab may have changed them.

    def refresh(self) -> None:
        def show_patterns(entries: "list[Any]", _problem: str) -> None:
            self._entries[PATTERNS] = entries
            self._show(PATTERNS, entries)
            self._store.all(BOARDS, show_boards)

        def show_boards(entries: "list[Any]", _problem: str) -> None:
            self._entries[BOARDS] = [entry for entry in entries if not _newer(entry)]
            seen = {entry.digest for entry in self._entries[PATTERNS] if not _newer(entry)}
            unsaved = []
            for entry in entries:
                if _newer(entry):
                    unsaved.append(entry)
                elif entry.edited and entry.digest not in seen and entry.id != self._open_slot:
                    seen.add(entry.digest)
                    unsaved.append(entry)
            self._show(BOARDS, unsaved)

        if by_id("pane-mine").offsetParent:
            self._store.all(PATTERNS, show_patterns)

    def _note_opening(self, message: "Any") -> None:
        self._open_slot = message["slot"]
        self.refresh()

    def _show(self, shelf: str, entries: "list[Any]") -> None:
        before, self._shown[shelf] = self._shown[shelf], entries
        by_id(f"mine-no-{shelf}").hidden = bool(entries)
        if _keys(before) != _keys(entries):  # Or the focus would be lost for nothing.
            rows = by_id(f"mine-{shelf}")
            rows.replaceChildren()
            for at, entry in enumerate(entries):
                rows.append(_row(entry, at, shelf))

    def _wire(self, shelf: str) -> None:
        def click(event: "Any") -> None:
            if is_within(event, "button"):
                row, action = event.target.closest("li"), event.target.closest("button").name
                entry = self._shown[shelf][int(row.dataset.at)]
                if action == "open":
                    name = entry.name if shelf == PATTERNS else ""
                    self._worker.send(keeping.OPEN_RECORD, entry.record.slice(0), name=name)
                    panel.close_sheet()
                elif action == "rename":
                    self._rename(row, entry)
                else:
                    self._delete(shelf, entry)

        listen(by_id(f"mine-{shelf}"), "click", click)

    def _rename(self, row: "Any", entry: "Any") -> None:
        field = by_id("mine-rename").content.firstElementChild.cloneNode(True)

        def finish(name: str) -> None:
            if not row.classList.contains("renaming"):
                return
            row.classList.remove("renaming")
            field.remove()
            if name and name != entry.name:
                before, entry.name = entry.name, name
                self._store.put(PATTERNS, entry, lambda problem: stored(problem, before))

        def stored(problem: str, before: str) -> None:
            if problem:
                entry.name = before
            _label(row, entry)
            say(problem or text("Renamed to “{name}”.", name=entry.name))
            self.refresh()

        def press(event: "Any") -> None:
            if event.key in ("Enter", "Escape") and not event.isComposing:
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

    def _delete(self, shelf: str, entry: "Any") -> None:
        # One row of recent boards stands for all the copies that tabs have made.
        copies = [each for each in self._entries[BOARDS] if each.digest == entry.digest]
        doomed = [entry] if shelf == PATTERNS else [each for each in copies if each.id != self._open_slot]

        def deleted(problem: str) -> None:
            say(problem or text("Deleted “{name}”.", name=_name(entry)))
            by_id("mine-undo").focus()
            self.refresh()

        self._deleted.append((shelf, doomed))
        by_id("mine-undo").hidden = False
        for each in doomed:
            self._store.delete(shelf, each.id, deleted)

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

        for entry in entries:
            self._store.put(shelf, entry, restored)


def say(sentence: str) -> None:
    """In the tab itself, since on a phone it covers the board's messages."""
    by_id("mine-status").textContent = sentence


def _newer(entry: "Any") -> bool:
    return bool(entry.version > keeping.VERSION)


def _name(entry: "Any") -> str:
    return entry.name or text("Untitled")


def _keys(entries: "list[Any]") -> "list[tuple[str, str]]":
    return [(entry.id, entry.time) for entry in entries]


def _row(entry: "Any", at: int, shelf: str) -> "Any":
    row = by_id("mine-row").content.firstElementChild.cloneNode(True)
    row.dataset.at = at
    if _newer(entry):
        row.className = "mine-note"
        row.textContent = text("Saved by a newer version of Play Life, and left as it is.")
        return row
    when = js.Date.new(entry.time).toLocaleString(js.navigator.language, js.JSON.parse(WHEN))
    row.querySelector("small").textContent = text(
        "Cells: {count} · {when}", count=brief(entry.population), when=when
    )
    row.querySelector("path").setAttribute("d", entry.thumbnail)
    row.querySelector("[name=rename]").hidden = shelf == BOARDS
    _label(row, entry)
    return row


def _label(row: "Any", entry: "Any") -> None:
    name = row.querySelector("strong").textContent = _name(entry)
    row.querySelector("[name=rename]").ariaLabel = text("Rename {name}", name=name)
    row.querySelector("[name=delete]").ariaLabel = text("Delete {name}", name=name)
