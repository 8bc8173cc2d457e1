"""A challenge's card, and the course in the Learn tab. Both load when first needed."""

from typing import TYPE_CHECKING

from playlife.app.messages.challenges import CHALLENGE
from playlife.app.page.shell import panel
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import on_click
from playlife.app.page.shell.lazy import lazy

if TYPE_CHECKING:
    from playlife.app.page.challenges.screens import Screens


def wire(worker: Connection) -> None:
    @lazy("playlife.app.page.challenges.screens")
    def screens() -> "Screens":
        from playlife.app.page.challenges.screens import Screens

        return Screens(worker)

    def solve() -> None:
        panel.show("learn")
        screens.use(lambda made: made.course.reveal())

    on_click("solve", solve)
    worker.watch(CHALLENGE, lambda brief: screens.use(lambda _: None) if brief else None)
    panel.on_show("learn", lambda: screens.use(lambda made: made.course.show()))
    on_click("go-to-course", lambda: screens.use(lambda made: made.course.reveal()))
    on_click("tour-to-course", lambda: screens.use(lambda made: made.course.reveal_after_tour()))
