"""What the rows of every list in My patterns share."""

from typing import Any

import js

from playlife.app.page.shell.dom import ENGLISH, by_id

_WHEN = '{"month": "short", "day": "numeric", "hour": "numeric", "minute": "2-digit"}'


def new_row(at: int, picture: str, facts: str) -> Any:
    """A row with its place in the list, an SVG path and a line of facts."""
    row = by_id("mine-row").content.firstElementChild.cloneNode(True)
    row.dataset.at = at
    row.querySelector("path").setAttribute("d", picture)
    row.querySelector("small").textContent = facts
    return row


def date(time: str) -> str:
    # No locale means the user's own. `navigator.language` may be one that dates refuse, such as "C".
    locales = js.Array.of() if ENGLISH else js.document.documentElement.lang
    return str(js.Date.new(time).toLocaleString(locales, js.JSON.parse(_WHEN)))
