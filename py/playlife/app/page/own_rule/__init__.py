"""The ways in to Your own rule, whose editor loads when it is first opened."""

from typing import TYPE_CHECKING

import js

from playlife.app.page import editor
from playlife.app.page.shell import address
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import by_id, is_embedded, listen, on_click
from playlife.app.page.shell.lazy import lazy

if TYPE_CHECKING:
    from playlife.app.page.own_rule.rule_editor import RuleEditor

_LINK = "#own-rule="


def wire(worker: Connection) -> None:
    @lazy("playlife.app.page.own_rule.rule_editor")
    def rule_editor() -> "RuleEditor":
        from playlife.app.page.own_rule.rule_editor import RuleEditor

        return RuleEditor(worker)

    def show(example: str = "") -> None:
        by_id("rule-box").togglePopover(False)
        rule_editor.use(lambda made: made.show(example))

    def follow_link(*_: object) -> None:
        place = js.location
        if worker.ready and place.hash.startswith(_LINK) and not is_embedded():
            show(place.hash[len(_LINK) :].split("&")[0])
            # Drop the link, so that a reload shows the user's edits and not the example again.
            address.drop_link()

    on_click("show-own-rule", show)
    on_click("make-rule", show)
    editor.on_open("rule", show)
    worker.on_ready(follow_link)
    listen(js.window, "hashchange", follow_link)
