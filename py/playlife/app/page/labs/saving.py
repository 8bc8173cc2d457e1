"""Keeps a lab's long runs, and those with the user's changes, as rows of My patterns."""

from collections.abc import Callable
from typing import Any

from playlife.app.messages import labs
from playlife.app.page.labs import stored
from playlife.app.page.labs.lab import Lab
from playlife.app.page.shell.dom import text
from playlife.app.page.storage import persistence, runs


class RunSaver:
    """Keeps one row up to date for the run on screen. When a run is set aside, its row stays."""

    def __init__(self, lab: Lab) -> None:
        self._lab = lab
        self.key = ""
        """The row that the next store replaces, if any."""
        self._run = self._problem = ""
        self._saved = self._announced = False
        self._follow(stored.run_of(lab.name))
        lab.on(labs.Store, self._store)
        lab.on(labs.SetAside, self._set_aside)

    def latest(self, then: Callable[[str], object]) -> None:
        """Call `then` with this tab's run of the lab, or else the latest of any tab, or else ""."""

        def found(run: str) -> None:
            if not self._run:  # A link may have opened the lab meanwhile.
                self._follow(run)
            then(self._run)

        def listed(summaries: list[Any]) -> None:
            if summaries:
                runs.read(summaries[0].id, found)
            else:
                found("")

        if self._run:
            then(self._run)
        else:
            runs.of_lab(self._lab.name, listed)

    def _follow(self, run: str) -> None:
        """Note the run that the worker goes on from. Its row is replaced as soon as it changes."""
        self._run, self._saved = run, False
        self.key = runs.key_of(self._lab.name, run) if run else ""

    def _store(self, sent: labs.Store) -> None:
        if sent.text == self._run and self._saved and not self._problem:
            return
        self._run, self._saved = sent.text, True
        if sent.worth_listing:
            self._save(runs.entry_of(self._lab.name, sent.text))
        else:
            self.key = ""

    def _set_aside(self, sent: labs.SetAside) -> None:
        # A link may replace a run that this page has only read from session storage.
        entry = runs.entry_of(self._lab.name, self._run) if self.key else None
        if entry and (entry.edited or runs.steps(entry)):
            if sent.only_watched or not self._saved:
                entry.edited = entry.edited and not sent.only_watched
                self._save(entry)
            if not (self._announced or sent.reopened):
                self._lab.notices.notice(
                    text("The run before this one is kept in Earlier runs, under the controls.")
                )
            self._announced = True
        self._follow(sent.reopened)

    def _save(self, entry: Any) -> None:
        replaces, self.key = self.key, entry.id
        runs.store(entry, replaces, self._report)
        if entry.edited:
            persistence.ask(by_name=False)

    def _report(self, problem: str) -> None:
        warning = text("The browser would not store this run. To keep it, use Export all in the Mine tab.")
        if not problem:
            self._lab.notices.withdraw(warning)
        elif not self._problem:
            self._lab.notices.error(warning)
        self._problem = problem
