"""Help's lists of gestures and keys, rebuilt from `keys` each time it opens."""

from typing import Any

import js

from playlife.app.page.shell import keys
from playlife.app.page.shell.dom import by_id, element, text


def show() -> None:
    _fill("help-gestures", [([how], description) for how, description in keys.gestures])
    _fill("help-keys", _lines(at_times=False))
    _fill("help-keys-at-times", _lines(at_times=True))
    by_id("help").togglePopover(True)


def _lines(at_times: bool) -> list[tuple[list[Any], str]]:
    # MicroPython's dictionaries do not keep insertion order.
    order: list[str] = []
    shortcuts: dict[str, list[str]] = {}
    for shortcut, description, conditional in keys.described:
        if conditional == at_times and shortcut not in shortcuts.get(description, ()):
            if description not in shortcuts:
                order.append(description)
            shortcuts.setdefault(description, []).append(shortcut)
    return [([element("kbd", content=_label(one)) for one in shortcuts[what]], what) for what in order]


def _label(shortcut: str) -> str:
    is_apple = js.navigator.platform.startswith(("Mac", "iP"))
    names = {
        "ctrl": "⌘" if is_apple else "Ctrl",
        "escape": "Esc",
        "space": text("Space"),
        "arrowleft": "←",
        "arrowup": "↑",
        "arrowdown": "↓",
        "arrowright": "→",
    }
    return "+".join(names.get(key, key[0].upper() + key[1:]) for key in keys.split(shortcut))


def _fill(name: str, lines: list[tuple[list[Any], str]]) -> None:
    listing = by_id(name)
    listing.replaceChildren()
    for how, description in lines:
        term = element("dt")
        term.append(*how)
        listing.append(term, element("dd", content=description))
