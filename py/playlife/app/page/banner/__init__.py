"""The button for the flying message. Its pop-up loads when first opened."""

from typing import TYPE_CHECKING

from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import on_click
from playlife.app.page.shell.lazy import lazy

if TYPE_CHECKING:
    from playlife.app.page.banner.box import BannerBox


def wire(worker: Connection) -> None:
    @lazy("playlife.app.page.banner.box")
    def box() -> "BannerBox":
        from playlife.app.page.banner.box import BannerBox

        return BannerBox(worker)

    on_click("show-banner", lambda: box.use(lambda made: made.show()))
