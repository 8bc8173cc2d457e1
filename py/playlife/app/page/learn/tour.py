"""The buttons that start the tour. Its text appears in the ordinary caption card."""

from playlife.app.messages.learn import TOUR, TakeTour
from playlife.app.page.shell import panel
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import by_id, on_click


def wire(worker: Connection) -> None:
    def offer(button: str, stop: int) -> None:
        on_click(button, lambda: _go(worker, stop))

    offer("start-tour", 0)
    for stop, slug in enumerate(TOUR):
        offer("tour-" + slug, stop)


def _go(worker: Connection, stop: int) -> None:
    worker.send(TakeTour(stop=stop))
    panel.close_sheet()
    by_id("tour").setAttribute("data-focus", "")
