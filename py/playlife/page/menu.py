"""The More menu. Open and Save join it where the top bar has no room for them."""

import js

from playlife.page.dom import by_id, is_within, listen, on_click

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

NARROW = "(max-width: 860px)"


def wire() -> None:
    menu, narrow = by_id("menu"), js.matchMedia(NARROW)

    def place_file_buttons(*_: object) -> None:
        if narrow.matches:
            menu.prepend(by_id("file-buttons"))
        else:
            by_id("share").before(by_id("file-buttons"))

    on_click("show-help", lambda: by_id("help").togglePopover(True))
    listen(menu, "click", _close_before_acting, capture=True)
    listen(narrow, "change", place_file_buttons)
    place_file_buttons()


def _close_before_acting(event: "Any") -> None:
    """Closing gives More the focus, so a pop-up that opens next will return it there."""
    if is_within(event, "button, a"):
        by_id("menu").togglePopover(False)
