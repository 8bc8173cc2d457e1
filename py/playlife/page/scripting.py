"""The menu's way to the Python console, which loads when first asked for."""

from playlife.page.connection import Connection
from playlife.page.dom import load, on_click
from playlife.page.notices import Notices

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def wire(worker: Connection, notices: Notices) -> None:
    console: Any = None

    def show(module: "Any") -> None:
        nonlocal console
        console = console or module.Console(worker)
        console.show()

    on_click("show-console", lambda: load("playlife.page.console", show))
