"""The tour from block to gun. Its card is in the stage's dock, since on a phone the panel would hide the pattern."""

from playlife.messages.document import NAME, SLUG
from playlife.messages.lexicon import OpenLexicon
from playlife.page.shell import panel
from playlife.page.shell.connection import Connection
from playlife.page.shell.dom import by_id, on_click, text

_STOPS = ("block", "blinker", "glider", "gosper-glider-gun")


def _words() -> list[tuple[str, str]]:
    return [
        (
            text("The block stays still"),
            text("Press Step: nothing changes. Each cell has three neighbours, so all four survive."),
        ),
        (
            text("The blinker repeats"),
            text("Press Step twice. The ends die, two cells are born, and then it all happens again."),
        ),
        (
            text("The glider travels"),
            text("Press Step four times: the same shape, one cell further on. Play Life lets it fly."),
        ),
        (
            text("The gun makes gliders"),
            text("Press Play Life. A new glider leaves every 30 generations, for ever."),
        ),
    ]


class Tour:
    def __init__(self, worker: Connection) -> None:
        self._worker, self._at = worker, 0
        for at, slug in enumerate(_STOPS):
            self._offer(at, slug)
        on_click("start-tour", lambda: self._go(0))
        on_click("tour-previous", lambda: self._go(self._at - 1))
        on_click("tour-next", lambda: self._go(self._at + 1))
        on_click("end-tour", _end)
        worker.watch(SLUG, self._follow_slug)
        worker.watch(NAME, self._follow_name)

    def _offer(self, at: int, slug: str) -> None:
        on_click("tour-" + slug, lambda: self._go(at))

    def _go(self, at: int) -> None:
        if at == len(_STOPS):
            _end()
            return
        self._worker.send(OpenLexicon(slug=_STOPS[at]))
        panel.close_sheet()
        self._show(at)
        by_id("tour-next").focus()

    def _follow_slug(self, slug: str) -> None:
        """The card goes back with Undo."""
        if slug in _STOPS and not by_id("tour").hidden:
            self._show(_STOPS.index(slug))

    def _follow_name(self, _name: str) -> None:
        """It goes away when something else is opened."""
        if self._worker.status(SLUG) not in _STOPS:
            by_id("tour").hidden = True

    def _show(self, at: int) -> None:
        self._at = at
        by_id("tour").hidden = False
        by_id("tour-title").textContent, by_id("tour-text").textContent = _words()[at]
        by_id("tour-place").textContent = text("{number} of {count}", number=at + 1, count=len(_STOPS))
        by_id("tour-previous").disabled = not at
        by_id("tour-next").textContent = text("Next") if at + 1 < len(_STOPS) else text("Finish")


def _end() -> None:
    by_id("tour").hidden = True
    by_id("board").focus()
