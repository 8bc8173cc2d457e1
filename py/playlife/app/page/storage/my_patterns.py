"""The My patterns tab: saving by name and updating. It puts the lists, Export all and Import together."""

from typing import Any

from playlife.app.messages.document import NAME
from playlife.app.messages.labs import LAB, LeaveLab
from playlife.app.messages.storage import SLOT
from playlife.app.messages.storage import my_patterns as messages
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import by_id, listen, on_click, text
from playlife.app.page.storage import persistence, runs, searches
from playlife.app.page.storage.autosave import Autosave
from playlife.app.page.storage.database import Database
from playlife.app.page.storage.entries import identity, new_entry, new_id
from playlife.app.page.storage.exporting import Export
from playlife.app.page.storage.importing import Importer
from playlife.app.page.storage.lists import Lists, say
from playlife.app.page.storage.transactions import BOARDS, PATTERNS, RUNS, SEARCHES
from playlife.app.page.view.naming import shown_name


class MyPatterns:
    """Handles Save board and Update, and sets up the rest of the tab."""

    def __init__(self, worker: Connection, database: Database, autosave: Autosave) -> None:
        self._worker, self._database = worker, database
        self._lists = Lists(worker, database, self._follow_pattern)
        self.refresh = self._lists.refresh
        self._opened = "", ""  # The id and name of the saved pattern that is open on the board.
        searches.adopt_latest()
        runs.adopt_session_runs()
        Importer(worker, database, self.refresh)
        worker.on(messages.PatternRecord, self._store)
        worker.watch(LAB, lambda _: self._follow_pattern())
        worker.watch(NAME, lambda _: _suggest_name(shown_name(worker)))
        worker.watch(messages.SAVED_AS, lambda _: self._follow_pattern())
        worker.watch(SLOT, lambda _: self.refresh())
        listen(by_id("mine-form"), "submit", self._save)
        # Ignore the second click of a double click, which would save a running board twice.
        listen(by_id("mine-save"), "click", lambda event: event.detail > 1 and event.preventDefault())
        by_id("mine-save").disabled = not worker.ready
        worker.on_ready(lambda: setattr(by_id("mine-save"), "disabled", False))
        on_click("mine-update", self._update)
        unstored = {BOARDS: autosave.unstored, SEARCHES: searches.unstored, RUNS: runs.unstored}
        on_click("mine-export", lambda: Export(database, unstored, say))
        on_click("mine-leave-lab", lambda: worker.send(LeaveLab()))
        persistence.show_warning()

    def _opened_pattern(self) -> Any:
        return self._lists.saved_pattern(self._worker.status(messages.SAVED_AS))

    def _follow_pattern(self) -> None:
        """Show Update if the board is a saved pattern, and tell the worker if that pattern was renamed."""
        entry = self._opened_pattern()
        by_id("mine-update").hidden = not entry
        if entry:
            by_id("mine-update").firstElementChild.textContent = text("Update “{name}”", name=entry.name)
        # While a lab hides the board, the rename waits until the lab is left.
        if entry and not self._worker.status(LAB):
            (key, before), self._opened = self._opened, (entry.id, entry.name)
            if key == entry.id and before != entry.name:
                self._worker.send(messages.Renamed(id=key, before=before, name=entry.name))

    def _save(self, event: Any) -> None:
        event.preventDefault()
        self._worker.send(
            messages.SavePattern(id="", name=by_id("mine-name").value.strip() or text("Untitled"))
        )

    def _update(self) -> None:
        entry = self._opened_pattern()
        self._worker.send(messages.SavePattern(id=entry.id, name=entry.name))

    def _store(self, sent: messages.PatternRecord) -> None:
        entry = new_entry(sent.id or new_id(), sent.summary, sent.data)

        def decide(present: list[Any]) -> list[Any]:
            twins = [each for each in present if identity(each) == identity(entry)]
            if twins and not sent.id:
                entry.id = twins[0].id
            return [entry]

        def stored(problem: str) -> None:
            if not problem:
                persistence.ask(by_name=True)
                self._worker.send(messages.SavedAs(slot=sent.slot, id=entry.id))
            done = (
                text("Updated “{name}”.", name=entry.name)
                if sent.id
                else text("Saved “{name}”.", name=entry.name)
            )
            say(problem or done)

        self._database.change(PATTERNS, decide, stored)


def _suggest_name(name: str) -> None:
    if not by_id("mine-name").matches(":focus"):  # The user may be typing another.
        by_id("mine-name").value = name
