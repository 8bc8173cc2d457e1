"""The More menu. Open joins it where the top bar has no room."""

from collections.abc import Callable
from typing import Any

import js

from playlife.app.page.shell import popups
from playlife.app.page.shell.dom import by_id, listen, on_click
from playlife.app.page.shell.lazy import lazy

NARROW = "(max-width: 860px)"


@lazy("playlife.app.page.shell.help")
def _help() -> Callable[[], None]:
    from playlife.app.page.shell.help import show

    return show


def wire() -> None:
    menu, narrow = by_id("menu"), js.matchMedia(NARROW)

    def place_file_buttons(*_: object) -> None:
        if narrow.matches:
            menu.prepend(by_id("file-buttons"))
        else:
            by_id("save").before(by_id("file-buttons"))

    on_click("show-help", lambda: _help.use(lambda show: show()))
    for popup in (menu, by_id("open-box"), by_id("save-box")):
        popups.close_on_choice(popup)
    listen(menu, "beforetoggle", _hide_duplicates)
    listen(menu, "keydown", _move_focus)
    listen(narrow, "change", place_file_buttons)
    place_file_buttons()


def _hide_duplicates(_event: object) -> None:
    """Hide each item whose `data-unless` names a control that is on screen and does the same."""
    for item in by_id("menu").querySelectorAll("[data-unless]"):
        item.hidden = by_id(item.getAttribute("data-unless")).getClientRects().length > 0


def _move_focus(event: Any) -> None:
    step = {"ArrowDown": 1, "ArrowUp": -1}.get(event.key)
    if step:
        event.preventDefault()
        entries = [each for each in by_id("menu").querySelectorAll("button:enabled, a") if each.offsetHeight]
        focused = [at for at, entry in enumerate(entries) if entry.matches(":focus")]
        entries[(focused[0] + step) % len(entries) if focused else min(step, 0)].focus()
