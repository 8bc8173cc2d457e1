"""The switch between English and Chinese. It reloads the page, and carries the board over."""

from collections.abc import Callable
from typing import Any

import js

from playlife.app.page.shell.dom import ENGLISH, by_id, on_click, text
from playlife.app.page.shell.notices import Notices


def wire(notices: Notices, carry_board: Callable[[Callable[[Any], None]], None]) -> None:
    """`carry_board(then)` calls `then` with a state for the tab's history that holds the board."""

    def reload(state: Any) -> None:
        address = js.language.choose("zh-CN" if ENGLISH else "en")
        if js.engine.attempt(js.history, "replaceState", state, "", address).error:
            notices.error(text("Save your board as a file, then reload to change the language."))
        else:
            js.location.reload()

    if not ENGLISH:
        label = by_id("switch-language").lastElementChild
        label.textContent, label.lang = "English", "en"
    on_click("switch-language", lambda: carry_board(reload))
