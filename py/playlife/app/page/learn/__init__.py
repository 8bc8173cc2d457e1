"""The Learn tab and Why? mode. Both are loaded when first used."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from playlife.app.page.shell import keys, panel
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import by_id, on_click, text
from playlife.app.page.shell.lazy import lazy

if TYPE_CHECKING:
    from playlife.app.page.learn.lesson import Lesson
    from playlife.app.page.learn.why import WhyCard


def wire(worker: Connection, fill_glossary: Callable[[], None]) -> None:
    @lazy("playlife.app.page.learn.lesson")
    def lesson() -> "Lesson":
        from playlife.app.page.learn.lesson import Lesson

        return Lesson(worker)

    @lazy("playlife.app.page.learn.why")
    def why() -> "WhyCard":
        from playlife.app.page.learn.why import WhyCard

        return WhyCard(worker)

    def switch_why() -> None:
        why.use(lambda card: card.toggle())

    panel.on_show("learn", lambda: lesson.use(lambda _: fill_glossary()))
    on_click("watch-rules", lambda: panel.show("learn"))
    on_click("watch-tour", lambda: lesson.use(lambda _: by_id("start-tour").click()))
    on_click("switch-why", switch_why)
    keys.bind("w", switch_why, text("Why? mode on or off"))
