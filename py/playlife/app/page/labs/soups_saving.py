"""Keeps each soup search that has results as a row of My patterns."""

from playlife.app.messages import labs
from playlife.app.messages.labs import soups
from playlife.app.page.labs.lab import Lab
from playlife.app.page.shell.dom import is_embedded, text
from playlife.app.page.storage import persistence, searches


class SearchSaver:
    """Saves the search on screen to My patterns."""

    def __init__(self, lab: Lab) -> None:
        self._notices = lab.notices
        self._text = self._key = ""  # Of the last search that was kept, while it is on screen.
        self._continues = self._problem = ""
        searches.adopt_latest()
        lab.on(labs.Store, self._keep)
        lab.on(soups.Continued, self._note_continued)

    def _note_continued(self, _sent: soups.Continued) -> None:
        self._continues = self._key

    def _keep(self, sent: labs.Store) -> None:
        if is_embedded() or (sent.text == self._text and not self._problem):
            return
        continues, self._continues = self._continues, ""
        if sent.begun:
            entry = searches.entry_of(sent.text)
            self._text, self._key = sent.text, entry.id
            searches.keep(entry, self._report, continues)
        elif self._key:
            self._text = self._key = ""
            if not self._problem:
                self._notices.notice(text("Your previous search is in the Mine tab."))

    def _report(self, problem: str) -> None:
        warning = text("The browser would not store this search. To keep it, use Export all in the Mine tab.")
        if not problem:
            persistence.ask(by_name=False)
            self._notices.withdraw(warning)
        elif not self._problem:
            self._notices.error(warning)
        self._problem = problem
