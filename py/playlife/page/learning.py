"""The Learn tab and Why? mode. Both are loaded when first used."""

from playlife.page import keys, panel
from playlife.page.connection import Connection
from playlife.page.dom import load, on_click, text
from playlife.page.notices import Notices


def wire(worker: Connection, notices: Notices) -> None:
    def switch_why() -> None:
        load("playlife.page.why", lambda why: why.switch(worker))

    panel.on_show("learn", lambda: load("playlife.page.lesson", lambda lesson: lesson.show(worker)))
    on_click("switch-why", switch_why)
    keys.bind("w", switch_why, text("Why? mode on or off"))
