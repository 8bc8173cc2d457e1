"""What the page says about the board: generation, population, name and rule."""

import js

from playlife.messages.document import GENERATION, NAME, POPULATION, RULE, SLUG
from playlife.messages.files import OpenLink
from playlife.messages.lexicon import OpenLexicon
from playlife.messages.rules import ShowRule
from playlife.page.shell.connection import Connection
from playlife.page.shell.dom import by_id, named, text
from playlife.page.shell.figures import brief, grouped


class Readout:
    def __init__(self, worker: Connection) -> None:
        self._worker = worker
        self._example = ""  # The rule whose example was last asked for.
        worker.watch(GENERATION, lambda digits: show_figure("generation", digits))
        worker.watch(POPULATION, lambda digits: show_figure("population", digits))
        worker.watch(NAME, self._show_name)
        worker.watch(SLUG, self._show_name)
        worker.watch(RULE, _show_rule)
        worker.on_send((ShowRule,), self._note_example)
        worker.on_send((OpenLink,), lambda sent: self._fade_poster() if sent.link else None)
        worker.on_send((OpenLexicon,), lambda _: self._fade_poster())

    @property
    def title(self) -> str:
        """The name of a Lexicon entry or a rule's example is translated, and one that the user gave is not."""
        name = self._worker.status(NAME)
        ours = name == self._example or _letters(name) == _letters(self._worker.status(SLUG))
        return (named(name) if ours else name) or text("Untitled")

    def _note_example(self, sent: ShowRule) -> None:
        self._example = sent.name

    def _show_name(self, _changed: str) -> None:
        node = by_id("pattern-name")
        node.textContent = node.title = title = self.title
        js.document.title = (
            text("{name} · Play Life", name=title) if self._worker.status(NAME) else "Play Life"
        )

    def _fade_poster(self) -> None:
        """While the engine loads, do not pass the opening pattern off as the one that was asked for."""
        if not self._worker.ready:
            by_id("poster").setAttribute("data-stale", "")
            by_id("pattern-name").textContent = text("Opening…")
            by_id("population").textContent = "…"


def show_figure(name: str, digits: str) -> None:
    node = by_id(name)
    node.setAttribute("data-value", digits)
    node.textContent, node.title = brief(digits), grouped(digits)


def _letters(name: str) -> list[str]:
    return [letter for letter in name.lower() if letter not in " -'()/."]


def _show_rule(rule: str) -> None:
    by_id("rule").textContent = rule
