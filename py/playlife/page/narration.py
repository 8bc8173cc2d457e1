"""The board's status for screen readers: one sentence when it comes to rest, and nothing while it runs."""

import js
import jsffi

from playlife import messages
from playlife.messages.time_travel import REDO
from playlife.messages.tools import PASTE
from playlife.page.connection import Connection
from playlife.page.dom import by_id, text
from playlife.page.notices import announce

REST_MILLISECONDS = 400  # Longer than a held key's repeat, so that a run of steps is one sentence.
REPLACING_THE_CELLS = (
    messages.OPEN_LINK,
    messages.OPEN_LEXICON,
    messages.OPEN_TEXT,
    messages.OPEN_FILE,
    messages.CLEAR,
    messages.RANDOM,
    messages.UNDO,
    REDO,
    PASTE,
)


class Narration:
    def __init__(self, worker: Connection) -> None:
        self._running = self._travelling = self._cells_awaited = False
        self._name = ""
        self._timer = 0
        self._speak_later = jsffi.create_proxy(self._speak)
        worker.on(messages.STATUS, self._follow)
        worker.on_send(REPLACING_THE_CELLS, self._await_cells)

    def _await_cells(self, _message: object) -> None:
        """Drawing changes the population too, but is not worth a sentence for each cell."""
        self._cells_awaited = True

    def _follow(self, status: dict[str, object]) -> None:
        self._running = bool(status.get("running", self._running))
        self._travelling = bool(status.get("destination", self._travelling))
        if status.get("running"):
            announce(text("Running."))
        if self._running or self._travelling:
            return
        is_news = any(field in status for field in ("running", "destination", "generation", "name"))
        if is_news or (self._cells_awaited and "population" in status):
            self._cells_awaited = False
            js.clearTimeout(self._timer)
            self._timer = js.setTimeout(self._speak_later, REST_MILLISECONDS)

    def _speak(self) -> None:
        if self._running or self._travelling:
            return
        name = by_id("pattern-name").textContent
        figures = {figure: by_id(figure).textContent for figure in ("generation", "population")}
        if name == self._name:
            announce(text("Generation {generation}, population {population}.", **figures))
        else:
            announce(text("{name}: generation {generation}, population {population}.", name=name, **figures))
        self._name = name
