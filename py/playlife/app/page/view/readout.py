"""What the page says about the board: generation, population, name and rule."""

import js

from playlife.app.messages.document import GENERATION, NAME, POPULATION, RULE, SLUG
from playlife.app.messages.rules import ShowRule
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import by_id, text
from playlife.app.page.shell.figures import brief, grouped
from playlife.app.page.view import naming

UNKNOWN = "…"


class Readout:
    """Shows the board's generation, population, name and rule, and sets the page's title."""

    def __init__(self, worker: Connection) -> None:
        self._worker = worker
        worker.watch(GENERATION, lambda digits: show_figure("generation", digits))
        worker.watch(POPULATION, lambda digits: show_figure("population", digits))
        worker.watch(NAME, self._show_name)
        worker.watch(SLUG, self._show_name)
        worker.watch(POPULATION, lambda _: None if worker.ready else self._show_name(""))
        worker.watch(RULE, _show_rule)
        worker.on_send((ShowRule,), lambda sent: naming.note_example(sent.name))
        worker.on_ready(lambda: self._show_name(""))

    @property
    def title(self) -> str:
        known = self._worker.ready or self._worker.status(POPULATION)
        return naming.shown_name(self._worker) or (text("Untitled") if known else text("Opening…"))

    def _show_name(self, _changed: str) -> None:
        node = by_id("pattern-name")
        node.textContent = node.title = title = self.title
        js.document.title = (
            text("{name} · Play Life", name=title) if self._worker.status(NAME) else "Play Life"
        )


def show_figure(name: str, digits: str) -> None:
    """Show a number in an element, or an ellipsis if `digits` is empty."""
    node = by_id(name)
    node.setAttribute("data-value", digits or "0")
    node.textContent, node.title = brief(digits) or UNKNOWN, grouped(digits)


def _show_rule(rule: str) -> None:
    by_id("rule").textContent = rule or UNKNOWN
