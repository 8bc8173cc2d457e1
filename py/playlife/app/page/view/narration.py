"""The board's status for screen readers: one sentence when it comes to rest, and nothing while it runs."""

import js
import jsffi

from playlife.app.messages.document import GENERATION, NAME, POPULATION
from playlife.app.messages.files import OpenFile, OpenLink, OpenText
from playlife.app.messages.lexicon import OpenLexicon
from playlife.app.messages.playback import DESTINATION, RUNNING, Clear, Random, Redo, Undo
from playlife.app.messages.tools import Paste
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import text
from playlife.app.page.shell.figures import brief
from playlife.app.page.shell.notices import announce
from playlife.app.page.view.readout import Readout

REST_MILLISECONDS = 400  # Longer than a key's auto-repeat, so that holding Step gives one announcement.
REPLACING_THE_CELLS = (OpenLink, OpenLexicon, OpenText, OpenFile, Clear, Random, Undo, Redo, Paste)


class Narration:
    """Announces the generation and population to screen readers when the board stops."""

    def __init__(self, worker: Connection, readout: Readout) -> None:
        self._worker, self._readout = worker, readout
        self._population_awaited = False
        self._spoken_name = ""
        self._timer = 0
        self._speak_later = jsffi.create_proxy(self._speak)
        worker.watch(
            RUNNING, lambda running: announce(text("Running.")) if running else self._schedule_announcement()
        )
        for field in (DESTINATION, GENERATION, NAME):
            worker.watch(field, lambda _: self._schedule_announcement())
        worker.watch(
            POPULATION, lambda _: self._schedule_announcement() if self._population_awaited else None
        )
        worker.on_send(REPLACING_THE_CELLS, self._await_population)

    @property
    def _moving(self) -> bool:
        return self._worker.status(RUNNING) or bool(self._worker.status(DESTINATION))

    def _await_population(self, _message: object) -> None:
        """Announce the next change of population. Other changes, such as drawing, are not announced."""
        self._population_awaited = True

    def _schedule_announcement(self) -> None:
        if not self._moving:
            self._population_awaited = False
            js.clearTimeout(self._timer)
            self._timer = js.setTimeout(self._speak_later, REST_MILLISECONDS)

    def _speak(self) -> None:
        if self._moving or not self._worker.ready:
            return
        name, status = self._readout.title, self._worker.status
        figures = {"generation": brief(status(GENERATION)), "population": brief(status(POPULATION))}
        if name == self._spoken_name:
            announce(text("Generation {generation}, population {population}.", **figures))
        else:
            announce(text("{name}: generation {generation}, population {population}.", name=name, **figures))
        self._spoken_name = name
