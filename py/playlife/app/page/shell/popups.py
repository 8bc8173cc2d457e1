"""Keyboard focus in every pop-up: it goes in when one opens, and back to where it was when it closes."""

from typing import Any

import js

from playlife.app.page.shell.dom import by_id, is_within, listen

_OPEN = "[popover]:not([popover=manual]):popover-open"


def wire() -> None:
    # Toggle events do not bubble.
    listen(js.document, "toggle", _follow_toggle, capture=True)
    listen(js.document, "keyup", _close_when_tabbed_out)


def close_on_choice(popup: Any) -> None:
    """Close a list before the chosen button acts. That focuses its opener, so the next pop-up returns there."""

    def close(event: Any) -> None:
        if is_within(event, "button, a"):
            popup.togglePopover(False)

    listen(popup, "click", close, capture=True)


def _follow_toggle(event: Any) -> None:
    popup = event.target
    if popup.matches(_OPEN):
        if not popup.matches(":focus-within"):
            popup.tabIndex = -1
            popup.focus()
    elif popup.matches("[popover], dialog") and not js.document.querySelector(":focus"):
        # The browser returns the focus itself, unless the opener has since been hidden or disabled.
        by_id("panel" if by_id("board").inert else "board").focus()


def _close_when_tabbed_out(event: Any) -> None:
    """Close a pop-up when Tab leaves it, so that it cannot hide the focused control."""
    if hasattr(event, "key") and event.key == "Tab":
        for popup in js.document.querySelectorAll(_OPEN + ":not(:focus-within)"):
            popup.togglePopover(False)
