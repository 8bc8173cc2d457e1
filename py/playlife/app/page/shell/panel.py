"""The side panel and its tabs. Where the window is narrow it is a sheet over the board, and holds the focus."""

from collections.abc import Callable
from typing import Any

import js

from playlife.app.page.shell.dom import by_id, listen, on_click, set_flag

# What becomes inert while the panel covers the board: everything except messages.
_BEHIND_THE_SHEET = ".top-bar, .stage > :not(.scene, .toasts, #loading), .dock, .bars > :not(.problems)"

_watchers: list[tuple[str, Callable[[], object]]] = []
_showing = ""


def wire() -> None:
    on_click("toggle-panel", lambda: _set_open(not _is_open()))
    on_click("close-panel", lambda: _set_open(False))
    on_click("scrim", lambda: _set_open(False))
    listen(by_id("tabs"), "click", _click_tab)
    listen(by_id("tabs"), "keydown", _move_between_tabs)
    # On the body, so that it comes after the sheet's own fields and before the board's shortcuts.
    listen(js.document.body, "keydown", _close_sheet_on_escape)
    listen(js.window, "resize", lambda _: _refresh())
    _refresh()


def on_show(tab: str, callback: Callable[[], object]) -> None:
    """Call `callback()` each time this tab comes into view."""
    _watchers.append((tab, callback))


def show(tab: str) -> None:
    """Open the panel at a tab."""
    for button in _tabs():
        chosen = button.id == "tab-" + tab
        set_flag(button, "aria-selected", chosen)
        button.tabIndex = 0 if chosen else -1
        by_id(button.getAttribute("aria-controls")).hidden = not chosen
    _set_open(True)


def close_sheet() -> None:
    """Close the panel if it covers the board, as it does on a phone."""
    if _covers_board():
        _set_open(False)


def hide() -> bool:
    """Close the panel to make room for something else. Returns whether it was open beside the board."""
    was_beside = _is_open() and not _covers_board()
    set_flag(by_id("panel"), "data-open", False)
    _refresh()
    return was_beside


def unhide() -> None:
    _set_open(True)


def _tabs() -> list[Any]:
    return list(by_id("tabs").children)


def _chosen_tab() -> Any:
    return by_id("tabs").querySelector("[aria-selected=true]")


def _name(button: Any) -> str:
    return str(button.id[len("tab-") :])


# The style sheet decides whether the panel starts open and whether it covers the board.
def _is_open() -> bool:
    return bool(js.getComputedStyle(by_id("panel")).display != "none")


def _covers_board() -> bool:
    return _is_open() and js.getComputedStyle(by_id("panel")).position == "fixed"


def _set_open(is_open: bool) -> None:
    set_flag(by_id("panel"), "data-open", is_open)
    _refresh()
    (_chosen_tab() if is_open else by_id("toggle-panel")).focus()


def _refresh() -> None:
    global _showing
    set_flag(by_id("toggle-panel"), "aria-expanded", _is_open())
    covered = _covers_board()
    for behind in js.document.querySelectorAll(_BEHIND_THE_SHEET):
        behind.inert = covered
    before, _showing = _showing, _name(_chosen_tab()) if _is_open() else ""
    if before != _showing:
        for tab, callback in _watchers:
            if tab == _showing:
                callback()


def _click_tab(event: Any) -> None:
    if event.target.getAttribute("role") == "tab":
        show(_name(event.target))


def _move_between_tabs(event: Any) -> None:
    names = [_name(button) for button in _tabs()]
    at = names.index(_name(_chosen_tab()))
    to = {"ArrowLeft": at - 1, "ArrowRight": at + 1, "Home": 0, "End": -1}.get(event.key)
    if to is not None:
        event.preventDefault()
        show(names[to % len(names)])


def _close_sheet_on_escape(event: Any) -> None:
    if event.defaultPrevented or js.document.querySelector(":popover-open, dialog:modal"):
        return
    if hasattr(event, "key") and event.key == "Escape" and _covers_board():
        event.preventDefault()
        _set_open(False)
