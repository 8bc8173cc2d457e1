"""The menu's way to exporting a picture. Its pop-up loads when first asked for."""

from playlife.page.connection import Connection
from playlife.page.dom import load, on_click
from playlife.page.notices import Notices

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def wire(worker: Connection, notices: Notices) -> None:
    box: Any = None

    def show(module: "Any") -> None:
        nonlocal box
        box = box or module.ExportBox(worker)
        box.show()

    on_click("show-export", lambda: load("playlife.page.export_box", show))
