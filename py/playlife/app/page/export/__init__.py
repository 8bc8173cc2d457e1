"""The Picture choice in Save as. Its pop-up loads when first opened."""

from typing import TYPE_CHECKING

from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import on_click
from playlife.app.page.shell.lazy import lazy

if TYPE_CHECKING:
    from playlife.app.page.export.box import ExportBox


def wire(worker: Connection) -> None:
    @lazy("playlife.app.page.export.box")
    def box() -> "ExportBox":
        from playlife.app.page.export.box import ExportBox

        return ExportBox(worker)

    on_click("show-export", lambda: box.use(lambda made: made.show()))
