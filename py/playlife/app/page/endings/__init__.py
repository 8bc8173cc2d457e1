"""The bar that says that the board has died out or settled. It loads when that first happens."""

from typing import TYPE_CHECKING

from playlife.app.messages.endings import ENDING
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.lazy import lazy

if TYPE_CHECKING:
    from playlife.app.page.endings.bar import EndingBar


def wire(worker: Connection) -> None:
    @lazy("playlife.app.page.endings.bar")
    def bar() -> "EndingBar":
        from playlife.app.page.endings.bar import EndingBar

        return EndingBar(worker)

    worker.watch(ENDING, lambda ending: bar.use(lambda made: made.refresh()) if ending or bar.part else None)
