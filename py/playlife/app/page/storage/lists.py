"""The lists of the My patterns tab: patterns saved by name, recent boards, code, lab runs and soup searches."""

from collections.abc import Callable
from typing import Any

import js

from playlife.app.messages.labs import OpenLab
from playlife.app.messages.storage import SLOT
from playlife.app.messages.storage.my_patterns import Deleted, OpenRecord
from playlife.app.page.shell import panel
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import by_id, element, is_within, listen, named, on_click, text
from playlife.app.page.shell.figures import brief
from playlife.app.page.storage import code_list, runs, searches
from playlife.app.page.storage.database import Database
from playlife.app.page.storage.entries import is_damaged, is_readable
from playlife.app.page.storage.rows import date, new_row
from playlife.app.page.storage.transactions import BOARDS, PATTERNS, RUNS, SEARCHES, TABLES, UNREADABLE

_CODE = "code"  # Stands for a table in the list of deletions. Code is not in the database.


class Lists:
    """Shows the lists, and opens, renames and deletes their rows.

    It calls `listed()` whenever it has read the saved patterns.
    """

    def __init__(self, worker: Connection, database: Database, listed: Callable[[], None]) -> None:
        self._worker, self._database, self._listed = worker, database, listed
        self._entries: dict[str, list[Any]] = {table: [] for table in TABLES}
        self._shown: dict[str, list[Any]] = {table: [] for table in TABLES}
        self._deleted: list[tuple[str, list[Any]]] = []
        self._code = code_list.CodeList(self._code_deleted)

        for table in self._entries:
            self._wire(table)
        on_click("mine-undo", self._undo)
        database.on_change(lambda _: self.refresh())
        listen(js.window, "focus", lambda _: self.refresh())  # Another tab may have stored its board.

    def saved_pattern(self, key: str) -> Any:
        """Return the summary of the saved pattern with this id, or None."""
        found = [entry for entry in self._entries[PATTERNS] if is_readable(entry) and entry.id == key]
        return found[0] if found else None

    def refresh(self) -> None:
        def show_patterns(entries: list[Any], problem: str) -> None:
            self._entries[PATTERNS] = entries
            self._show(PATTERNS, entries, problem)
            self._listed()
            self._database.summaries(BOARDS, show_boards)

        def show_boards(entries: list[Any], problem: str) -> None:
            self._entries[BOARDS] = [entry for entry in entries if is_readable(entry)]
            seen = {entry.digest for entry in self._entries[PATTERNS] if is_readable(entry)}
            unsaved = []
            for entry in entries:
                if not is_readable(entry):
                    unsaved.append(entry)
                elif entry.edited and entry.digest not in seen and entry.id != self._worker.status(SLOT):
                    seen.add(entry.digest)
                    unsaved.append(entry)
            self._show(BOARDS, unsaved, problem)

        if by_id("pane-mine").offsetParent:
            self._code.refresh()
            self._database.summaries(PATTERNS, show_patterns)
            self._database.summaries(
                SEARCHES, lambda entries, problem: self._show(SEARCHES, entries, problem)
            )
            self._database.summaries(RUNS, lambda entries, problem: self._show(RUNS, entries, problem))

    def _show(self, table: str, entries: list[Any], problem: str) -> None:
        before, self._shown[table] = self._shown[table], entries
        note = by_id(f"mine-no-{table}")
        note.hidden = bool(entries) and not problem
        note.firstElementChild.hidden, note.lastElementChild.hidden = bool(problem), not problem
        if _keys(before) != _keys(entries):  # Rebuilding loses the focus, so do it only after a change.
            rows = by_id(f"mine-{table}")
            rows.replaceChildren()
            for at, entry in enumerate(entries):
                rows.append(_row(entry, at, table))

    def _wire(self, table: str) -> None:
        def click(event: Any) -> None:
            if is_within(event, "button"):
                row, action = event.target.closest("li"), event.target.closest("button").name
                entry = self._shown[table][int(row.dataset.at)]
                if action == "open":
                    self._database.get(
                        table, entry.id, lambda whole, problem: self._open(table, whole, problem)
                    )
                elif action == "rename":
                    self._rename(row, entry)
                else:
                    self._delete(table, entry)

        listen(by_id(f"mine-{table}"), "click", click)

    def _open(self, table: str, entry: Any, problem: str) -> None:
        if not (entry and is_readable(entry)):
            say(problem or text("That board is no longer kept."))
            self.refresh()
            return
        if table in (SEARCHES, RUNS):
            lab, run = entry.name if table == RUNS else "soups", js.TextDecoder.new().decode(entry.record)
            self._worker.send(OpenLab(lab=lab, stored=run, earlier=True))
            return
        name, saved_as = (entry.name, entry.id) if table == PATTERNS else ("", entry.saved_as)
        self._worker.send(OpenRecord(data=entry.record, digest=entry.digest, name=name, saved_as=saved_as))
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
            """Rename the stored summary, not the row's copy, since another tab may have updated the pattern."""
            found = [each for each in entries if each.id == entry.id]
            for each in found:
                each.name = entry.name
            return found

        def stored(problem: str, before: str) -> None:
            if problem:
                entry.name = before
            _label(row, entry, PATTERNS)
            say(problem or text("Renamed to “{name}”.", name=entry.name))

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

    def _delete(self, table: str, row: Any) -> None:
        """Delete a row.

        Its entries are read first so that Undo can restore them, but unreadable ones go too.
        """
        keys = [row.id]
        if table == BOARDS and not is_damaged(row):  # One row stands for all the copies that tabs have made.
            copies = [each.id for each in self._entries[BOARDS] if each.digest == row.digest]
            keys = [key for key in copies if key != self._worker.status(SLOT)]
        unread, entries = [] if is_damaged(row) else list(keys), []

        def go_on(entry: Any, problem: str) -> None:
            if entry:
                entries.append(entry)
            if problem not in ("", UNREADABLE):
                say(problem)
            elif unread:
                self._database.get(table, unread.pop(), go_on)
            else:
                self._database.delete(table, keys, deleted)

        def deleted(problem: str) -> None:
            say(problem or text("Deleted “{name}”.", name=_name(row, table)))
            if entries and not problem:
                self._deleted.append((table, entries))
                by_id("mine-undo").hidden = False
            by_id("mine-undo" if entries and not problem else "tab-mine").focus()
            if problem or is_damaged(row):
                return
            if table == SEARCHES:
                searches.forget(row.id)
            elif table != RUNS:
                self._worker.send(Deleted(id=row.id, digest=row.digest))

        go_on(None, "")

    def _code_deleted(self, deleted: list[Any]) -> None:
        say(text("Deleted “{name}”.", name=deleted[0].title))
        self._deleted.append((_CODE, deleted))
        by_id("mine-undo").hidden = False
        by_id("mine-undo").focus()

    def _undo(self) -> None:
        table, entries = self._deleted[-1]
        name = entries[0].title if table == _CODE else _name(entries[0], table)

        def restored(problem: str) -> None:
            if not problem and self._deleted and self._deleted[-1][1] is entries:
                self._deleted.pop()
            say(problem or text("Restored “{name}”.", name=name))
            if not self._deleted:
                by_id("mine-undo").hidden = True
                by_id("tab-mine").focus()

        def decide(present: list[Any]) -> list[Any]:
            """Do not overwrite a search that kept running and has been stored again with more results."""
            return [each for each in entries if table != SEARCHES or searches.is_news(each, present)]

        if table == _CODE:
            restored(code_list.restore(entries))
            self._code.refresh()
        else:
            self._database.change(table, decide, restored)


def say(sentence: str) -> None:
    """Show a message inside the tab, because on a phone the tab covers the board's notices."""
    by_id("mine-status").textContent = sentence


def _name(entry: Any, table: str) -> str:
    if is_damaged(entry):
        return text("Damaged item")
    if table == RUNS and (lab := _in_labs_tab(entry)):
        return str(lab.querySelector("strong").textContent)
    return searches.name_of(entry) if entry.name else text("Untitled")


def _in_labs_tab(run: Any) -> Any:
    """The button of a run's lab, which has its title and picture. None if this version lacks the lab."""
    return by_id("lab-list").querySelector(f"[data-lab='{js.CSS.escape(run.name)}']")


def _keys(entries: list[Any]) -> list[tuple[str, str, str]]:
    return [(str(entry.id), entry.time, entry.name) for entry in entries]


def _row(entry: Any, at: int, table: str) -> Any:
    if not (is_readable(entry) or is_damaged(entry)):
        return element("li", "mine-note", text("Saved by a newer version of Play Life, and left as it is."))
    row = new_row(at, getattr(entry, "thumbnail", ""), _facts(entry, table))
    if table == RUNS and (lab := _in_labs_tab(entry)):
        row.querySelector("svg").replaceWith(lab.querySelector("img").cloneNode())
    row.querySelector("[name=open]").disabled = is_damaged(entry)
    row.querySelector("[name=rename]").hidden = table != PATTERNS or is_damaged(entry)
    _label(row, entry, table)
    return row


def _facts(entry: Any, table: str) -> str:
    if is_damaged(entry):
        return text("The browser cannot read it.")
    when = date(entry.time)
    if table == SEARCHES:
        return text("Soups: {count} · {when}", count=f"{searches.searched(entry):,}", when=when)
    if table == RUNS:
        when = text("{time}, with your changes", time=when) if entry.edited else when
        return text("Step {count} · {when}", count=brief(str(runs.steps(entry))), when=when)
    return text("Cells: {count} · {when}", count=brief(entry.population), when=when)


def _label(row: Any, entry: Any, table: str) -> None:
    # Translate a recent board's name, which may be a built-in one. A saved pattern's name is the user's own.
    name = named(_name(entry, table)) if table == BOARDS else _name(entry, table)
    row.querySelector("strong").textContent = name
    row.querySelector("[name=rename]").ariaLabel = text("Rename {name}", name=name)
    row.querySelector("[name=delete]").ariaLabel = text("Delete {name}", name=name)
