"""The menu item for the Python console, which loads when first opened."""

from typing import TYPE_CHECKING

from playlife.app.page import editor
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import on_click
from playlife.app.page.shell.lazy import lazy

if TYPE_CHECKING:
    from playlife.app.page.console.console import Console


def wire(worker: Connection) -> None:
    @lazy("playlife.app.page.console.console")
    def console() -> "Console":
        from playlife.app.page.console.console import Console

        return Console(worker)

    def show() -> None:
        console.use(lambda made: made.show())

    on_click("show-console", show)
    editor.on_open("console", show)
