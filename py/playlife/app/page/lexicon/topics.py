"""Opens the search results that are not patterns: terms, rules, labs and challenges. browse.py lists them."""

from collections.abc import Callable
from typing import Any

from playlife.app.messages.challenges import OpenChallenge
from playlife.app.messages.playback import Play
from playlife.app.messages.rules import ShowRule
from playlife.app.page.shell import panel
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import by_id, listen


def wire(worker: Connection, read: Callable[[str], None]) -> None:
    """`read(slug)` shows a term's card."""

    def click(event: Any) -> None:
        if not (row := event.target.closest(".picker-topic")):
            return
        kind, key = row.name, row.value
        if kind == "lab":
            by_id("lab-list").querySelector(f'[data-lab="{key}"]').click()
            return
        if kind == "term":
            read(key)
        elif kind == "rule":
            worker.send(ShowRule(name=key))
            worker.send(Play())
        else:
            worker.send(OpenChallenge(link="challenge=" + key))
        panel.close_sheet()

    listen(by_id("picker"), "click", click)
