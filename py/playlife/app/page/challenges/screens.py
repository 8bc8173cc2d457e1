"""Builds the card and the course, and keeps the address and the stored progress in step with the board."""

from collections.abc import Callable

import js
import jsffi

from playlife.app.messages.challenges import CHALLENGE, Brief, KnowProgress, StoreProgress
from playlife.app.page.challenges import progress
from playlife.app.page.challenges.card import ChallengeCard
from playlife.app.page.challenges.course import CourseList
from playlife.app.page.shell import address
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import element, is_embedded, listen, show_error


class Screens:
    def __init__(self, worker: Connection) -> None:
        self._worker, self._was_open, self._warned = worker, False, False
        self.course = CourseList(worker)
        progress.listeners.append(self._send_progress)
        self._send_progress()
        worker.on(StoreProgress, self._store)
        worker.on_restart(self._send_progress)
        worker.watch(CHALLENGE, self._set_address)
        listen(
            js.window, "storage", lambda event: self._send_progress() if progress.holds(event.key) else None
        )
        _load_style_and_words(self._begin)

    def _begin(self) -> None:
        ChallengeCard(self._worker)
        self.course.begin()

    def _send_progress(self) -> None:
        self._worker.send(KnowProgress(records=progress.texts()))
        self.course.mark()

    def _store(self, sent: StoreProgress) -> None:
        problem = progress.store(sent.key, sent.text)
        if problem and not (self._warned or is_embedded()):
            self._warned = True
            show_error(problem)
        self.course.mark()

    def _set_address(self, brief: Brief | None) -> None:
        """A run of challenges is one entry of the tab's history. It keeps the slot of the user's own board."""
        was_open, self._was_open = self._was_open, bool(brief)
        at_challenge, link = js.location.hash.startswith("#challenge"), brief["link"] if brief else ""
        if is_embedded():
            return
        state = js.Object.assign(js.Object.new(), js.history.state)
        js.Reflect.deleteProperty(state, "reading")  # A Lexicon card belongs to the board that is being left.
        if link:
            method = "replaceState" if at_challenge else "pushState"
            js.engine.attempt(js.history, method, state, "", address.without_link() + "#" + link)
        elif was_open and (at_challenge or (not brief and js.location.hash.startswith("#answer"))):
            js.engine.attempt(js.history, "pushState", state, "", address.without_link())


def _load_style_and_words(then: Callable[[], object]) -> None:
    def load_words(_event: object) -> None:
        js.language.add("course").then(jsffi.create_proxy(lambda *_: then()))

    link = element("link", rel="stylesheet", href="static/challenges/challenges.css")
    for event in ("load", "error"):
        listen(link, event, load_words)
    js.document.head.append(link)
