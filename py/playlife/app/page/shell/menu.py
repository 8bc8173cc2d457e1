"""The More menu. Open and Save join it where the top bar has no room for them."""

from collections.abc import Callable
from typing import Any

import js

from playlife.app.page.shell.dom import by_id, is_within, listen, on_click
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
            by_id("share").before(by_id("file-buttons"))

    on_click("show-help", lambda: _help.use(lambda show: show()))
    listen(menu, "click", _close_before_acting, capture=True)
    listen(menu, "keydown", _walk)
    listen(narrow, "change", place_file_buttons)
    place_file_buttons()


def _close_before_acting(event: Any) -> None:
    """Close the menu first. That focuses More, so a pop-up that opens next returns the focus there."""
    if is_within(event, "button, a"):
        by_id("menu").togglePopover(False)


def _walk(event: Any) -> None:
    step = {"ArrowDown": 1, "ArrowUp": -1}.get(event.key)
    if step:
        event.preventDefault()
        entries = list(by_id("menu").querySelectorAll("button:enabled, a"))
        focused = [at for at, entry in enumerate(entries) if entry.matches(":focus")]
        entries[(focused[0] + step) % len(entries) if focused else min(step, 0)].focus()
