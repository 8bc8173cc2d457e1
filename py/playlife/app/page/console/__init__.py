"""The menu item for the Python console, which loads when first opened."""

from typing import TYPE_CHECKING

from playlife.app.messages.storage import Tab
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import on_click
from playlife.app.page.shell.lazy import lazy

if TYPE_CHECKING:
    from playlife.app.page.console.console import Console


def wire(worker: Connection) -> None:
    tab: list[str] = []
    worker.on_send((Tab,), lambda sent: tab.append(sent.tab))

    @lazy("playlife.app.page.console.console")
    def console() -> "Console":
        from playlife.app.page.console.console import Console

        return Console(worker, tab[0])

    on_click("show-console", lambda: console.use(lambda made: made.show()))
