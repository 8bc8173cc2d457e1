"""The device's share sheet, which sends things to other apps. `shared` is the argument of navigator.share."""

from collections.abc import Callable
from typing import Any

import js
import jsffi


def takes(shared: Any) -> bool:
    return hasattr(js.navigator, "canShare") and bool(js.navigator.canShare(shared))


def show(shared: Any, refused: Callable[[], object]) -> None:
    """Open the share sheet.

    Calls `refused()` if the browser will not, as when the user has not just tapped.
    """

    def failed(problem: Any) -> None:
        if problem.name != "AbortError":  # AbortError means that the user closed the sheet.
            refused()

    js.navigator.share(shared).catch(jsffi.create_proxy(failed))
